"""Paths inside VRFs: ce1 - pe1 - p - pe2, where the red and blue customers use the same addresses."""

import subprocess
import sys
from contextlib import aclosing

import pytest

from support.agents import InProcess, diagnose, toolbox_of
from support.cisco import FakeCli, running
from support.cisco_replies import CODES
from support.shared import ROOT

pytestmark = pytest.mark.anyio
ANSWERED = "Success rate is 100 percent (5/5)"


def router(name, ports, tables):
    """`ports` has each one's address and VRF, and `tables` the routes that are not connected."""
    replies = dict.fromkeys(
        ["show ipv6 interface", "show ip ospf *", "show access-lists", "show ip arp*"], ""
    )
    replies["show ip bgp all neighbor"] = "% BGP not active"
    replies["show version"] = (
        "Cisco IOS Software, X Software (X-M), Version 15.2(4)S5, RELEASE SOFTWARE (fc1)"
    )
    replies["show interfaces"] = "".join(
        f"{port} is up, line protocol is up\n  Internet address is {address}\n"
        for port, (address, _) in ports.items()
    )
    members = [f"  {vrf:32} 1:1    ipv4    {port}" for port, (_, vrf) in ports.items() if vrf]
    replies["show vrf"] = "\n".join(["  Name   Default RD   Protocols   Interfaces", *members])
    for vrf in {None, *(vrf for _, vrf in ports.values())}:
        own = [
            f"C  {address} is directly connected, {port}"
            for port, (address, its) in ports.items()
            if its == vrf
        ]
        replies["show ip route" + (f" vrf {vrf}" if vrf else "")] = CODES + "\n".join(
            own + tables.get(vrf, [])
        )
    return FakeCli("ios", replies, name)


@pytest.fixture
def routers():
    ce1 = router("ce1", {"Ethernet0": ("10.1.0.2/30", None)}, {None: ["S* 0.0.0.0/0 [1/0] via 10.1.0.1"]})
    pe1 = router(
        "pe1",
        {
            "Ethernet0": ("10.1.0.1/30", "red"),
            "Ethernet1": ("192.0.2.1/30", None),
            "Ethernet2": ("10.3.0.1/24", "blue"),
        },
        {
            None: ["O  192.0.2.4/30 [110/2] via 192.0.2.2, 1d02h, Ethernet1"],
            "red": ["B  10.2.0.0/24 [200/0] via 192.0.2.6, 1d02h"],
        },
    )
    p = router("p", {"Ethernet0": ("192.0.2.2/30", None), "Ethernet1": ("192.0.2.5/30", None)}, {})
    pe2 = router(
        "pe2",
        {
            "Ethernet0": ("192.0.2.6/30", None),
            "Ethernet1": ("10.2.0.1/24", "red"),
            "Ethernet2": ("10.2.0.1/24", "blue"),
        },
        {
            None: ["O  192.0.2.0/30 [110/2] via 192.0.2.5, 1d02h, Ethernet0"],
            "red": ["B  10.1.0.0/30 [200/0] via 192.0.2.1, 1d02h"],
        },
    )
    return {each.name: each for each in (ce1, pe1, p, pe2)}


async def ask(home, routers, ticket):
    async with running(home, *routers.values()) as variables, aclosing(toolbox_of("cli", variables)) as tools:
        return await diagnose(
            ticket, tools=InProcess(tools, "cli"), settings={"llm": {"backend": "playbook"}}
        )


async def test_the_walk_enters_a_vrf_and_crosses_the_core_and_a_refused_ping_is_no_all_clear(home, routers):
    answer = await ask(home, routers, "ce1 cannot reach 10.2.0.1 in VRF red")
    assert answer.status == "inconclusive"
    assert "ce1 > pe1 > p > pe2, but no probe" in answer.summary


async def test_probes_are_sent_in_the_vrf(home, routers):
    routers["pe1"].replies["ping vrf red 10.2.0.1 *"] = ANSWERED
    answer = await ask(home, routers, "pe1 cannot reach pe2 in VRF red")
    assert "gets through along pe1 > p > pe2" in " ".join([answer.summary, *answer.checked])
    assert "ping vrf red 10.2.0.1 repeat 5 timeout 1 source 10.1.0.1" in routers["pe1"].heard


async def test_another_vrf_s_route_is_no_way_there(home, routers):
    answer = await ask(home, routers, "pe1 cannot reach 10.2.0.1 in VRF blue")
    assert answer.root_cause is None
    assert "pe1, which has no route in VRF blue" in answer.summary


@pytest.mark.parametrize("command", ["show ip route vrf red", "show vrf"])
async def test_a_table_that_is_refused_is_no_missing_route(command, home, routers):
    del routers["pe1"].replies[command]
    answer = await ask(home, routers, "ce1 cannot reach 10.2.0.1 in VRF red")
    assert (answer.status, answer.summary) == (
        "inconclusive",
        "Some routing tables on the way could not be read.",
    )


async def test_a_fault_under_the_tunnel_is_placed_in_the_core(home, routers):
    routers["p"].replies["show ip route"] += "\nS  192.0.2.6/32 is directly connected, Null0"
    answer = await ask(home, routers, "ce1 cannot reach 10.2.0.1 in VRF red")
    assert (answer.root_cause.kind, answer.root_cause.entities) == ("blackhole-route", ["p"])


@pytest.mark.parametrize(("vrf", "kind"), [("red", "bgp-shutdown"), ("blue", None)])
async def test_only_a_session_of_its_own_vrf_is_blamed(vrf, kind, home, routers):
    def session(peer, where, state):
        return f"BGP neighbor is {peer}, {where} remote AS 1, internal link\n  BGP state = {state}\n"

    routers["ce1"].replies["show ip route"] = CODES + "C  10.1.0.0/30 is directly connected, Ethernet0"
    routers["pe1"].replies["show ip bgp all neighbor"] = session("10.1.0.2", f"vrf {vrf},", "Idle (Admin)")
    answer = await ask(home, routers, "ce1 cannot reach 10.2.0.1 in VRF red")
    assert (answer.root_cause and answer.root_cause.kind) == kind


async def test_neighbours_that_could_not_be_read_are_not_said_to_be_missing(home, routers):
    routers["pe1"].replies["show ip route"] = CODES + "C  192.0.2.0/30 is directly connected, Ethernet1"
    del routers["pe1"].replies["show ip ospf *"]
    answer = await ask(home, routers, "192.0.2.1 cannot reach 192.0.2.6")
    assert (answer.status, answer.root_cause) == ("inconclusive", None)


@pytest.mark.slow
def test_the_walk_follows_the_recorded_labs():
    labs = ROOT.parent / "shared/data/cli-labs"
    if not labs.exists():
        pytest.skip("the public recordings are not in ../shared/data/cli-labs")
    run = subprocess.run([sys.executable, ROOT / "benchmarks/cli_labs.py"], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
