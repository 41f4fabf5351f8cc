"""Paths through simulated RouterOS routers, which have no kernel table or traceroute. FRR's are in tests/real."""

from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from netops_fleet.mikrotik import routing
from netops_lab.apis.routeros import RouterOsApi
from netops_lab.loopback import Response
from netops_network.tables import Seen
from netops_playbooks.paths.links import mtu_mismatch
from netops_routing.running.policy import judge
from netops_types.facts import Port
from netops_types.router_facts import ConfigSection, NextHop
from support.agents import InProcess, diagnose, toolbox_of
from support.systems import routeros_variables

pytestmark = pytest.mark.anyio

ADDRESSES = {
    "r1": {"lo": "10.255.0.1/32", "e2": "10.0.12.1/30"},
    "r2": {"lo": "10.255.0.2/32", "e1": "10.0.12.2/30", "e3": "10.0.23.1/30"},
    "r3": {"lo": "10.255.0.3/32", "e2": "10.0.23.2/30"},
}
ROUTES = {"r1": {3: "10.0.12.2"}, "r2": {1: "10.0.12.1", 3: "10.0.23.2"}, "r3": {1: "10.0.23.1"}}


@pytest.fixture
def ask(home):
    async def ask(ticket, change=lambda routers: None, *, answers=False):
        def ping(body):
            return [{"sent": body["count"], "received": body["count"] if answers else "0"}]

        with ExitStack() as stack:
            routers = {}
            for name, ports in ADDRESSES.items():
                menus = {
                    "system/resource": [{}],
                    "interface": [{"name": port, "running": "true", "disabled": "false"} for port in ports],
                    "ip/address": [
                        {"interface": port, "address": address} for port, address in ports.items()
                    ],
                    "ip/route": [
                        {"dst-address": f"10.255.0.{to}/32", "gateway": via, "active": "true", "ospf": "true"}
                        for to, via in ROUTES[name].items()
                    ],
                }
                routers[name] = stack.enter_context(RouterOsApi(name, menus, ping))
            variables = routeros_variables(home, *routers.values())
            change(routers)
            toolbox = toolbox_of("mikrotik", variables)
            diagnosis = await diagnose(ticket, tools=InProcess(toolbox, "mikrotik"))
            await toolbox.aclose()
        assert all(claim.verified for claim in diagnosis.claims)
        cause = diagnosis.root_cause
        return (cause.kind, cause.entities, diagnosis.confidence) if cause else diagnosis.status

    return ask


async def test_a_healthy_path_and_a_ticket_that_names_no_path(ask):
    assert await ask("r1 cannot reach r3", answers=True) == "no_fault_found"
    assert await ask("nothing is reachable") == "inconclusive"


async def test_a_fault_on_the_way_back(ask):
    def discard(routers):
        routers["r2"].menus["ip/route"][0] |= {"blackhole": "", "ospf": "false", "static": "true"}

    assert await ask("r1 cannot reach 10.255.0.3", discard) == ("blackhole-route", ["r2"], "high")
    assert (await ask("r1 cannot reach 10.255.0.3", discard, answers=True))[
        2
    ] == "medium"  # the probe disagrees


async def test_a_route_that_is_missing_for_no_known_reason_is_placed_and_not_explained(ask):
    def forget(routers):
        routers["r1"].menus["ip/route"].clear()

    assert await ask("r3 is unreachable from r1", forget) == ("other", ["r1"], "medium")


async def test_a_router_that_cannot_be_read_is_not_taken_for_one_without_a_route(ask):
    def lock_out(routers):
        routers["r3"].intercept = lambda request: Response(500, {}) if "route" in request.path else None

    assert await ask("r1 cannot reach r3", lock_out, answers=True) == "inconclusive"


def discard_r3(routers):
    routers["r2"].menus["ip/route"][1] |= {"blackhole": "", "ospf": "false", "static": "true"}


@pytest.mark.parametrize(
    ("ticket", "confidence"),
    [
        ("R1 lost 10.255.0.3/32", "high"),
        ("no ping via r2 to r3 from r1", "high"),
        ("r1 cannot reach 10.255.0.3, firmware 7.999.1.2", "high"),
        ("10.255.0.3 is down", "medium"),
        ("something is wrong in the network", "medium"),
    ],
)
async def test_a_ticket_names_two_ends_one_or_none(ask, ticket, confidence):
    assert await ask(ticket, discard_r3) == ("blackhole-route", ["r2"], confidence)


async def test_one_end_is_enough_on_a_platform_that_may_also_serve_clients(ask):
    assert (await ask("r3 is unreachable", discard_r3))[:2] == ("blackhole-route", ["r2"])


async def test_a_fault_is_not_offered_for_a_router_that_we_do_not_know(ask):
    assert await ask("r9 is unreachable", discard_r3) == "inconclusive"


async def test_a_discarded_aggregate_is_not_blamed_for_the_route_that_it_lost(ask):
    def aggregate(routers):
        discard_r3(routers)
        routers["r2"].menus["ip/route"][1]["dst-address"] = "10.255.0.0/16"
        routers["r3"].menus["interface"][1] |= {"disabled": "true", "running": "false"}

    assert await ask("r1 cannot reach r3", aggregate) == ("port-disabled", ["r3"], "high")


async def test_an_ambiguous_name_lists_the_candidates(home):
    with ExitStack() as stack:
        menus = {"system/resource": [{}], "interface": [{"name": "e1"}]}
        routers = [
            stack.enter_context(RouterOsApi(name, menus, list)) for name in ("edge1", "edge2", "core1")
        ]
        toolbox = toolbox_of("mikrotik", routeros_variables(home, *routers))
        diagnosis = await diagnose("edge is unreachable", tools=InProcess(toolbox, "mikrotik"))
        await toolbox.aclose()
    assert diagnosis.status == "inconclusive"
    assert diagnosis.summary.endswith("edge1, edge2.")


@pytest.mark.parametrize(
    ("policy", "prefix", "action"),
    [
        ("prefix-list OURS", "10.1.2.0/24", "permit"),
        ("prefix-list OURS", "10.1.2.0/25", "unlisted"),
        ("prefix-list OURS", "10.9.0.0/16", "deny"),
        ("route-map OUT", "10.1.2.0/24", "deny"),
        ("route-map OUT", "192.0.2.0/24", "unknown"),
        ("route-map MISSPELT", "10.1.2.0/24", "unlisted"),
    ],
)
def test_a_policy_is_read_as_frr_reads_it(policy, prefix, action):
    sections = {
        "ip prefix-list": [
            "ip prefix-list OURS seq 10 permit 10.0.0.0/8 le 24",
            "ip prefix-list OURS seq 5 deny 10.9.0.0/16",
        ],
        "route-map OUT permit 20": ["match community CUSTOMERS"],
        "route-map OUT deny 10": ["match ip address prefix-list OURS"],
    }
    seen = [ConfigSection(device="r1", section=title, lines=lines) for title, lines in sections.items()]
    assert judge(policy, prefix, seen).action == action


@pytest.mark.parametrize(("ip_mtu", "is_mismatch"), [(1500, False), (1400, True)])
def test_an_mtu_that_counts_the_ethernet_header_is_compared_without_it(ip_mtu, is_mismatch):
    junos = {"device": "r1", "port": "ge-0/0/0", "mtu": ip_mtu + 14, "detail": {"ip_mtu": ip_mtu}}
    link = [Seen(Port(**end), "E1", end) for end in (junos, {"device": "r2", "port": "e1", "mtu": 1500})]
    assert bool(mtu_mismatch(link, SimpleNamespace(map=SimpleNamespace(links=[link])))) == is_mismatch


async def test_a_route_that_hands_on_to_another_table_is_followed(ask, monkeypatch):
    """As Junos's next-table does. Here a gateway called `onward` stands for one."""
    read = routing.route_of

    def route_of(device, row):
        hops = {"next_hops": [NextHop(table="GREEN.inet.0")]} if row["gateway"] == "onward" else {}
        return read(device, row).model_copy(update=hops)

    def through_green(routers):
        (route,) = routers["r1"].menus["ip/route"]
        routers["r1"].menus["ip/route"] = [
            route | {"routing-table": "GREEN.inet.0"},
            route | {"gateway": "onward"},
        ]
        discard_r3(routers)

    monkeypatch.setattr(routing, "route_of", route_of)
    assert await ask("r1 cannot reach 10.255.0.3", through_green) == ("blackhole-route", ["r2"], "high")
