"""init, doctor and tools."""

import json
import socket
import ssl
import tomllib
from contextlib import AsyncExitStack

import pytest
import trustme

from netops_config.paths import config_dir
from netops_config.presets import load_presets
from netops_fleet.kit.network_errors import unreachable
from netops_lab.apis.nautobot import NautobotApi
from netops_lab.apis.uisp import UispApi
from netops_lab.apis.zabbix import ZabbixApi
from netops_lab.loopback import Response
from netops_lab.unifi.server import UnifiController
from support import cli
from support.agents import diagnose, submit
from support.model_apis import OpenAIApi, use
from support.servers import as_toml, block, tool
from support.systems import EVERY, OVER_SSH, system_behind


def written(name):
    return tomllib.loads((config_dir() / name).read_text())


def test_init_by_flags_never_overwrites_unasked():
    flags = ["init", "--enable", "uisp", "--set", "ANDRENA_URL=https://crm.example", "--set", "ANDRENA_TOKEN"]
    assert cli.run(*flags, env={"ANDRENA_TOKEN": 'a "quoted" \\ key'}).returncode == 0
    assert written("secrets.toml") == {
        "ANDRENA_URL": "https://crm.example",
        "ANDRENA_TOKEN": 'a "quoted" \\ key',
    }
    assert (config_dir() / "secrets.toml").stat().st_mode & 0o777 == 0o600
    refused = cli.run("init", "--enable", "zabbix")
    assert (refused.returncode, "--force" in refused.stderr, written("config.toml")["mcp"]) == (
        2,
        True,
        {"enable": ["andrena"]},
    )
    assert "zabbix is not ready" in cli.run("init", "--enable", "zabbix", "--force").stdout
    assert "ANDRENA_TOKEN" in written("secrets.toml")
    assert written("config.toml.bak")["mcp"] == {"enable": ["andrena"]}


@pytest.mark.slow
def test_doctor_tells_the_causes_apart_and_reports_drift(home):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
    (home / "config.toml").write_text(as_toml(block(tool("list_pods", "{}"), tool("novelty"), id="kubectl")))
    with UnifiController([], tls=context) as unifi, ZabbixApi({}) as zabbix, NautobotApi({}) as nautobot:
        with UispApi({}) as stopped:
            env = unifi.variables | zabbix.variables | nautobot.variables | stopped.variables
        nautobot.intercept = lambda _: Response(
            403, {"detail": "You do not have permission to perform this action."}
        )
        flags = "--json", "--config", str(home / "config.toml"), "--enable", "unifi,zabbix,nautobot,uisp"
        done = cli.run("doctor", *flags, env=env | {"ZABBIX_TOKEN": "wrong"})
    found = {
        checkup["server"]: " ".join(checkup["problems"] + checkup["drift"])
        for checkup in json.loads(done.stdout)
    }
    assert done.returncode == 1
    assert "certificate" in found["unifi"] and "UNIFI_CA_FILE" in found["unifi"]
    assert "refused the login. Check ZABBIX_TOKEN" in found["zabbix"]
    assert "lacks the permission" in found["nautobot"]
    assert "connection refused. Check the port in ANDRENA_URL" in found["andrena"]
    assert (
        "no longer lists list_certificates" in found["kubectl"] and "also lists novelty" in found["kubectl"]
    )


def test_a_name_that_does_not_resolve_is_told_from_other_failures():
    wrapped = ConnectionError("All connection attempts failed")
    wrapped.__cause__ = socket.gaierror(-2, "Name or service not known")
    assert "does not resolve. Check the host in X_URL" in str(unreachable("it", wrapped, "X_URL"))


def test_tools_needs_no_settings_and_shows_the_policy(home):
    (home / "config.toml").write_text(as_toml(block(tool("reboot", read_only=None))))
    done = cli.run("tools", "--enable", "aaa", "--config", str(home / "config.toml"))
    policies = dict(line.split()[:2] for line in done.stdout.splitlines() if "__" in line)
    assert policies == {f"aaa__{name}": "read-only" for name in load_presets()["aaa"].lock.tools} | {
        "fake__reboot": "hidden"
    }


@pytest.mark.slow
@pytest.mark.anyio
async def test_the_whole_fleet_fits_a_model_and_masks_match_across_systems(home, monkeypatch):
    calls = [
        ("call_tool", {"name": "aaa__list_nas"}),
        ("call_tool", {"name": "mikrotik__get_configuration", "arguments": {"sections": ["radius"]}}),
    ]
    answer = submit(("bng1 is in the NAS list.", "E1", '"name":"bng1"'), entities=["bng1"])
    async with AsyncExitStack() as stack:
        for id in (
            id for id in EVERY if id not in (*OVER_SSH, "cli", "snmp")
        ):  # they would share one inventory file
            _, variables = await stack.enter_async_context(system_behind(id, home))
            for name, value in variables.items():
                monkeypatch.setenv(name, value)
        api = stack.enter_context(OpenAIApi(calls, [answer], [answer]))
        settings = use(api, monkeypatch) | {
            "mcp": {"enable_all_readonly": True},
            "context": {"prefetch": False},
        }
        diagnosis = await diagnose(settings=settings)
    assert (len(api.requests[0]["tools"]), diagnosis.claims[0].verified) == (3, True)
    assert json.loads(diagnosis.evidence[0].output)["items"][0]["secret"] in diagnosis.evidence[1].output
