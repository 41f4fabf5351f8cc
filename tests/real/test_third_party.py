"""The third-party presets, downloaded by uvx at their pinned versions. They only list their tools here."""

import ssl
import subprocess
from pathlib import Path

import pytest
import trustme

from netops_config.presets import load_presets
from netops_lab.apis.zabbix import ZabbixApi
from netops_lab.loopback import Loopback, Response
from support.agents import served
from support.real.machine import MACHINE_ENV

pytestmark = [pytest.mark.real, pytest.mark.anyio]


class StandIn(Loopback):
    """Just enough of a CML controller for cml-mcp to start."""

    def respond(self, request):
        return Response(200, "token" if request.method == "POST" else {"version": "2.9.0", "ready": True})


@pytest.mark.parametrize("id", ["cml", "zabbix-community"])
async def test_it_lists_the_locked_tools_and_no_other_even_when_writes_are_allowed(id, monkeypatch):
    uv = Path(MACHINE_ENV["UV"])
    monkeypatch.setenv("PATH", f"{uv.parent}:{MACHINE_ENV['PATH']}")
    monkeypatch.setenv("HOME", MACHINE_ENV["HOME"])
    python = subprocess.run(
        [uv, "python", "find", "--no-project", ">=3.12"], env=MACHINE_ENV, capture_output=True, text=True
    ).stdout.strip()
    if id == "cml" and not python:
        pytest.skip("cml-mcp needs Python 3.12 or later")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    with ZabbixApi({}) as system, StandIn(context) as lab:
        cml = {
            "CML_URL": lab.url,
            "CML_VERIFY_SSL": "false",
            "CML_USERNAME": "netops",
            "CML_PASSWORD": "unused",
        }
        async with served(
            id, MACHINE_ENV | system.variables | cml | ({"UV_PYTHON": python} if python else {}), writes=True
        ) as call:
            assert sorted(call.tools) == load_presets()[id].lock.tools
            assert all(tool.read_only for tool in call.tools.values())
