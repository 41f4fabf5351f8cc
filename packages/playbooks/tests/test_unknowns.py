"""What a system leaves unsaid is neither a fault nor health. Each case is run whole, and with one field missing."""

import json
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from netops_context.ticket import parse_ticket
from netops_network.tables import Provider, Seen
from netops_playbooks.case import Account, Case, Router
from netops_playbooks.checks import backhaul
from netops_playbooks.checks.billing import check_billing
from netops_playbooks.checks.certificates import check_certificates
from netops_playbooks.checks.cluster import check_cluster
from netops_playbooks.checks.devices import check_slowness
from netops_playbooks.checks.firmware import check_firmware
from netops_playbooks.checks.gateway import check_gateway
from netops_playbooks.checks.provisioning import check_provisioning
from netops_playbooks.checks.swaps import check_swaps
from netops_playbooks.checks.trunks import check_trunks
from netops_playbooks.scope import Scope
from netops_types.facts import Device, Site
from netops_types.subscriber_facts import Service

pytestmark = pytest.mark.anyio


class Canned:
    """One server. A capability's records may be a function of the arguments, or None for a call that fails."""

    def __init__(self, records):
        self._records = {"sites": [], **records}

    def providers(self, capability):
        return [
            SimpleNamespace(
                server="unifi", name=capability, patterns={"workload": "unifi"}, commands={}, preset="unifi"
            )
        ] * (capability in self._records)

    def could_not_use(self, tool, evidence):
        """The verdict is not tested here."""

    async def ask(self, tool, arguments, *, is_optional=False):
        found = self._records[tool.name]
        found = found(arguments) if callable(found) else found
        listing = {"total": len(found or ()), "counts": {"access_point_online": 1}, "items": found}
        return SimpleNamespace(id="E1", is_error=found is None, failure=None, output=json.dumps(listing))


def case_of(records):
    system, site = Provider(Canned(records), "unifi"), Site(name="Elm", id="1")
    service = {"id": "1", "status": "suspended"}
    return Case(
        parse_ticket("Look at Elm", datetime.now(UTC)),
        [system],
        site="Elm",
        scopes=[Scope(system, site)],
        planned_scopes=[Scope(system, site)],
        routers=[Router(system, Device(name="gw"))],
        account=Account(service=Seen(Service(**service), "E1", service), username="ann"),
    )


async def verdict(check, records):
    survey = await check.run(case_of(records))
    assert " None" not in str([claim.text for found in survey.findings for claim in found.claims])
    if survey.findings:
        return survey.findings[0].kind, survey.findings[0].confidence
    return (
        "clear"
        if survey.all_clear and not survey.blind_spots
        else "unknown"
        if survey.blind_spots
        else "nothing"
    )


def ap(name, **fields):
    return {"name": name, "kind": "access_point", "state": "online", **fields}


def trunk(up):
    ports = [{"port": "ether2", "up": up, "vlans": [10]}, {"port": "vlan20", "addresses": ["10.0.0.1/24"]}]
    return {
        "planned_devices": [{"name": "gw"}],
        "planned_ports": [{"device": "gw", "port": "ether2", "vlans": [10, 20]}],
        "router_ports": [{"device": "gw", **port} for port in ports],
    }


def nat(enabled):
    ports = {"wan": "203.0.113.2/30", "lan": "10.0.0.1/24"}
    rule = {"table": "nat", "chain": "srcnat", "rule": "1", "action": "masquerade", "enabled": enabled}
    return {
        "router_ports": [{"device": "gw", "port": port, "addresses": [own]} for port, own in ports.items()],
        "routes": [{"device": "gw", "prefix": "0.0.0.0/0", "next_hops": [{"interface": "wan"}]}],
        "resolvers": [{"device": "gw", "servers": ["192.0.2.53"]}],
        "pools": [{"device": "gw", "name": "lan", "interface": "lan"}],
        "ping": lambda asked: [{**asked, "sent": 2, "received": 0 if "source" in asked else 2}],
        "firewall": [{"device": "gw", **rule}],
    }


def invoices(unpaid):
    owed = [
        {"number": "1", "overdue": True, "unpaid": 10},
        {"number": "2", "overdue": True, "unpaid": unpaid},
    ]
    return {"invoices": owed, "payments": [{"amount": 20, "unapplied": 20}]}


def certificates(days_left):
    first = {"name": "ap-1", "expires": "2100-01-01T00:00:00Z"}
    return {
        "device_certificates": [first | {"days_left": 300}, first | {"name": "ap-2", "days_left": days_left}]
    }


def pods(healthy):
    return {"pods": [{"name": "unifi-0", "kind": "pod", "healthy": healthy}], "endpoints": []}


def versions(model):
    return {"devices": [ap(f"ap-{n}", model=model, firmware=f"{n}.0") for n in (6, 7)]}


def plan(cables):
    return {
        "planned_devices": [ap("ap-1"), ap("ap-2", status="Planned")],
        "devices": [ap("ap-1")],
        "cables": cables,
    }


def misfiled(site):
    unit = ap("ap-1", serial="S1")
    return {
        "planned_devices": [unit | {"site": "Elm"}],
        "devices": [],
        "device_search": [unit | {"site": site}],
    }


def radio(own):
    busy = {"device": "ap-1", "airtime_pct": 90, "own_airtime_pct": own, "retry_pct": 20, "clients": 5}
    return {"devices": [], "radios": [busy]}


@pytest.mark.parametrize(
    ("check", "world", "value", "known", "unknown"),
    [
        (check_trunks, trunk, True, ("vlan-missing", "high"), ("vlan-missing", "medium")),
        (check_gateway, nat, False, ("nat-missing", "high"), ("nat-missing", "medium")),
        (check_billing, invoices, 10, ("paid-but-suspended", "high"), ("suspended-for-debt", "medium")),
        (check_certificates, certificates, 200, "clear", "unknown"),
        (check_cluster, pods, True, "clear", "unknown"),
        (check_firmware, versions, "U6", ("firmware-behind", "high"), "unknown"),
        (check_provisioning, plan, [], ("not-cabled", "high"), "unknown"),
        (check_swaps, misfiled, "Oak", ("wrong-site", "high"), ("wrong-site", "medium")),
        (check_slowness, radio, 80, ("airtime-congestion", "high"), ("airtime-congestion", "medium")),
    ],
)
async def test_a_missing_field_is_no_sure_fault_and_no_all_clear(check, world, value, known, unknown):
    assert await verdict(check, world(value)) == known
    assert await verdict(check, world(None)) == unknown


async def test_a_management_table_is_no_way_out_for_clients():
    world = nat(True)
    world["routes"][0]["table"] = "mgmt_junos.inet.0"
    assert await verdict(check_gateway, world) == ("no-default-route", "high")


async def test_a_port_is_found_in_a_router_and_a_monitor_that_spell_it_otherwise():
    port, load = (
        {"device": "gw", "port": "Gi0/1"},
        {"device": "gw", "name": "Interface Gi0/1: Bits received", "units": "bps", "mean": 9},
    )
    case = case_of(
        {
            "router_ports": lambda asked: [port] * ("Gi0/1" in asked.get("ports", ["Gi0/1"])),
            "metric_history": lambda asked: [load] * (asked["containing"] in load["name"]),
        }
    )
    assert (await case.routers[0].port("GigabitEthernet0/1")).fields == port
    assert await case.routers[0].port("GigabitEthernet0/11") is None
    assert [seen.fields for seen in await backhaul.loads_on(case, ["gw"], "GigabitEthernet0/1", {})] == [load]
