"""What the playbooks make of a probe that is not sent, on two simulated RouterOS routers."""

from contextlib import ExitStack

import pytest

from netops_agent_core import probes
from netops_lab.apis.routeros import RouterOsApi
from netops_llm.scripted import ScriptedModel
from support.agents import GIVE_UP, InProcess, diagnose, toolbox_of
from support.systems import routeros_variables

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


async def ask(home, **options):
    pings = []

    def ping(body):
        pings.append(body)
        return [{"sent": body["count"], "received": body["count"]}]

    def router(own, other):
        addresses = {"lo": f"10.255.0.{own}/32", "e1": f"10.0.12.{own}/30"}
        menus = {
            "system/resource": [{}],
            "interface": [{"name": port, "running": "true", "disabled": "false"} for port in addresses],
            "ip/address": [{"interface": port, "address": address} for port, address in addresses.items()],
            "ip/route": [
                {"dst-address": f"10.255.0.{other}/32", "gateway": f"10.0.12.{other}", "active": "true"}
            ],
        }
        return stack.enter_context(RouterOsApi(f"r{own}", menus, ping))

    with ExitStack() as stack:
        toolbox = toolbox_of("mikrotik", routeros_variables(home, router(1, 2), router(2, 1)))
        diagnosis = await diagnose("r1 cannot reach r2", tools=InProcess(toolbox, "mikrotik"), **options)
        await toolbox.aclose()
    return diagnosis, pings


async def test_with_probes_off_they_say_so_and_clear_nothing(home):
    assert (await ask(home))[0].status == "no_fault_found"
    diagnosis, pings = await ask(home, settings={"probes": {"enabled": False}})
    assert (diagnosis.status, diagnosis.root_cause, pings) == ("inconclusive", None, [])
    assert any("probes are off" in gap.reason for gap in diagnosis.not_checked)
    assert not any("ping" in item.tool for item in diagnosis.evidence)


async def test_a_refused_probe_is_a_gap_and_no_loss(home, monkeypatch):
    monkeypatch.setattr(probes, "MAX_PACKETS", 10)
    diagnosis, pings = await ask(home)
    assert sum(int(body["count"]) for body in pings) <= 10
    assert (diagnosis.status, diagnosis.root_cause) == ("inconclusive", None)
    assert any("only 10 packets" in gap.reason for gap in diagnosis.not_checked)


async def test_their_readings_leave_a_model_its_own(home):
    first = (await ask(home))[0].evidence[0]
    model = ScriptedModel([*[[(first.tool, first.arguments)]] * 3, [GIVE_UP]])
    diagnosis, _ = await ask(home, model=model)
    assert [(item.tool, item.is_error) for item in diagnosis.evidence[-3:]] == [(first.tool, False)] * 3
