"""The campus with switches that answer only SNMP, by a real snmpd and lldpd. A fault on one is placed on its port."""

import asyncio
import json
import re
import tomllib
from pathlib import Path

import pytest

from netops_agent_build import load_settings
from netops_eval.bundled import BundledTools, diagnose_in_process, specs_of
from netops_eval.campus import SYSTEMS
from netops_lab.campus import nodes, snmp_switches
from netops_lab.campus.cases import Campuses
from netops_lab.campus.faults import FAULTS
from netops_lab.campus.network import within
from netops_lab.campus.probes import CampusUser
from support.real.machine import need_packages

pytestmark = pytest.mark.real

SEED = 0


@pytest.fixture(scope="module")
def campuses():
    need_packages(*nodes.PACKAGES.values(), *snmp_switches.PACKAGES.values())
    with Campuses(snmp_only_switches=True) as campuses:
        yield campuses


def read(case, tool, switch):
    async def call():
        spec = next(each for each in specs_of("snmp") if each.real_name == tool)
        async with BundledTools(["snmp"], case.variables) as tools:
            return await tools.call(spec, {"devices": [switch]})

    result = asyncio.run(call())
    assert not result.is_error, result.text
    return {row["port"]: row for row in json.loads(result.text)["items"]}


def assert_placed(case, switch, port, *, enabled, far_end):
    def is_shown():  # snmpd keeps its table of ports for some seconds
        row = read(case, "list_ports", switch)[port]
        return (row["up"], row["enabled"]) == (False, enabled)

    assert within(20, is_shown)
    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    diagnosis = asyncio.run(diagnose_in_process(settings, case.ticket, [*SYSTEMS, "snmp"], case.variables))
    cause = diagnosis.root_cause
    answer = f"{case.ticket} ({switch} {port}): {diagnosis.status}, {diagnosis.confidence}, {cause}: {diagnosis.summary}"
    assert cause and {switch} <= set(cause.entities) <= {switch, far_end}, answer
    assert cause.kind == ("link-down" if enabled else "port-disabled"), answer
    assert re.search(rf"\b{port}\b", diagnosis.summary), answer


def test_a_switch_has_only_snmp_and_hears_its_router(campuses):
    with campuses.case(SEED, "switch-port-shut", healthy=True) as case:
        plan, lan = case.campus.plan, case.campus.plan.lans[0]
        devices = tomllib.loads(Path(case.variables["NETOPS_INVENTORY"]).read_text())["device"]
        switches = [(each["name"], each["platform"]) for each in devices if each["name"] in plan.switches]
        assert switches == [(switch, "snmp") for switch in plan.switches]
        uplink = plan.port(lan.switch, lan.router).name
        assert within(20, lambda: uplink in read(case, "list_neighbors", lan.switch))
        assert read(case, "list_neighbors", lan.switch)[uplink]["peer"] == lan.router


def test_a_shut_port_is_placed(campuses):
    with campuses.case(SEED, "switch-port-shut") as case:
        (switch,), (pc,) = case.culprits, case.others
        assert_placed(case, switch, case.campus.plan.port(switch, pc).name, enabled=False, far_end=pc)


def test_a_port_that_lost_its_link_is_placed(campuses):
    """The servers' switch loses its end of the circuit to their gateway, whose own end stays up."""
    with campuses.case(SEED, "server-powered-off", healthy=True) as case:
        campus, plan = case.campus, case.campus.plan
        switch, router = plan.server_lan.switch, plan.server_gateway
        port = plan.port(switch, router)
        cable = next(each for each in plan.cables if port in each)
        hidden_end = campus.circuit(switch, router) + "ab"[cable.index(port)]
        campus.run(None, f"ip link set {hidden_end} down", undo=f"ip link set {hidden_end} up")
        scene = FAULTS["server-powered-off"].draw_scene(plan, SEED)
        assert within(20, lambda: scene.symptom.is_seen(CampusUser(campus.lab, scene.pc), scene.site, plan))
        assert_placed(case, switch, port.name, enabled=True, far_end=router)
