"""The path playbook on designs and tickets that the seeded lab does not draw."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from netops_lab.frr.lab import PACKAGES, FrrLab
from support.agents import InProcess, diagnose, toolbox_of
from support.real.machine import need_packages

pytestmark = [pytest.mark.real, pytest.mark.anyio]


def cable(lab, near, far, near_addresses="", far_addresses=""):
    lab.shell(f"ip link add to-{far} netns {near} type veth peer to-{near} netns {far}")
    for router, other, addresses in ((near, far, near_addresses), (far, near, far_addresses)):
        for address in addresses.split():
            lab.shell(f"ip -n {router} addr add {address} dev to-{other}")
        lab.shell(f"ip -n {router} link set to-{other} up")


async def until(lab, script):
    for _ in range(100):
        if lab.attempt(script)[0] == 0:
            return
        await asyncio.sleep(0.3)
    pytest.fail(f"It never held: {script}")


async def ask(lab, ticket):
    toolbox = toolbox_of("frr", lab.variables)
    try:
        diagnosis = await diagnose(ticket, tools=InProcess(toolbox, "frr"))
    finally:
        await toolbox.aclose()
    assert all(claim.verified for claim in diagnosis.claims), diagnosis.claims
    assert not [doubt for doubt in diagnosis.doubts if doubt.startswith("Unverified")]
    cause = diagnosis.root_cause
    return (cause.kind, sorted(cause.entities), diagnosis.confidence) if cause else diagnosis.status


@asynccontextmanager
async def changed(lab, change, undo, shown_by="true"):
    lab.shell(change)
    await until(lab, shown_by)
    yield
    lab.shell(undo)


def vtysh(router, *lines):
    return f"vtysh -N {router} -c configure" + "".join(f" -c '{line}'" for line in lines)


def ping(router, address):
    return f"ip netns exec {router} ping -c 1 -W 0.3 {address}"


@pytest.fixture
async def fabric():
    """Two leaves and two spines: unnumbered eBGP, both families, equal paths, and a host behind each leaf."""
    need_packages(*PACKAGES.values())
    numbers = {"leaf1": 1, "leaf2": 2, "spine1": 11, "spine2": 12}
    with FrrLab(numbers) as lab:
        configurations = {}
        for name, number in numbers.items():
            lab.shell(
                f"ip -n {name} addr add 10.0.0.{number}/32 dev lo; ip -n {name} addr add fd00::{number}/128 dev lo"
            )
            ports = [f"to-{other}" for other in numbers if other[0] != name[0]]
            configurations[name] = [
                f"router bgp {65000 + min(number, 11)}",
                f" bgp router-id 10.0.0.{number}",
                " no bgp ebgp-requires-policy",
                " timers bgp 1 3",
                *(
                    f" neighbor {port} {words}"
                    for port in ports
                    for words in ("interface remote-as external", "timers connect 1")
                ),
                " address-family ipv4 unicast",
                "  redistribute connected",
                " address-family ipv6 unicast",
                "  redistribute connected",
                *(f"  neighbor {port} activate" for port in ports),
            ]
        for n in (1, 2):
            cable(lab, f"leaf{n}", "spine1")
            cable(lab, f"leaf{n}", "spine2")
            lab.shell(f"ip netns add host{n}")
            cable(lab, f"leaf{n}", f"host{n}", f"192.168.{n}.1/24", f"192.168.{n}.10/24")
            lab.shell(f"ip -n host{n} route add default via 192.168.{n}.1")
        lab.start(configurations)
        for leaf, far in (("leaf1", 2), ("leaf2", 1)):
            for route in (f"route show 10.0.0.{far}", f"-6 route show fd00::{far}"):
                await until(lab, f"ip -n {leaf} {route} | grep -c nexthop | grep -x 2")
        yield lab


async def test_hosts_prefixes_equal_paths_and_ipv6(fabric):
    lab, hosts = fabric, "192.168.1.10 cannot reach 192.168.2.10"
    assert await ask(lab, hosts) == "no_fault_found"
    assert await ask(lab, "leaf1 cannot reach fd00::2") == "no_fault_found"

    nft = "ip netns exec spine2 nft"
    rule = "add table inet f; add chain inet f c { type filter hook forward priority 0; }; add rule inet f c"
    async with changed(lab, f"{nft} '{rule} ip daddr 192.168.2.0/24 counter drop'", f"{nft} flush ruleset"):
        assert (await ask(lab, hosts))[:2] == ("firewall-drop", ["spine2"])
    async with changed(lab, f"{nft} '{rule} tcp dport 443 drop'", f"{nft} flush ruleset"):
        assert await ask(lab, f"{hosts} on port 443") == ("firewall-drop", ["spine2"], "medium")
    async with changed(
        lab, "ip -n host2 addr flush dev to-leaf2", "ip -n host2 addr add 192.168.2.10/24 dev to-leaf2"
    ):
        assert await ask(lab, hosts) == ("device-unreachable", ["192.168.2.10"], "medium")
    forwarding = "ip netns exec spine1 sysctl -qw net.ipv6.conf.all.forwarding="
    async with changed(lab, f"{forwarding}0", f"{forwarding}1"):
        assert (await ask(lab, "leaf1 cannot reach leaf2 over IPv6"))[:2] == (
            "forwarding-disabled",
            ["spine1"],
        )
    lab.configure("leaf2", "ip route 203.0.113.0/24 blackhole")
    lost = "customers behind leaf1 lost 203.0.113.0/24"
    assert await ask(lab, lost) == ("route-not-announced", ["leaf2"], "medium")
    lab.configure("leaf2", "router bgp 65002", "address-family ipv4 unicast", "redistribute static")
    await until(lab, "ip -n leaf1 route | grep -q 203.0.113.0")
    assert await ask(lab, lost) == "inconclusive"  # the route is back, and nothing in it can be pinged
    lab.shell("ip -n leaf2 link set to-host2 down")
    await until(lab, f"! {ping('leaf1', '192.168.2.1')}")
    assert await ask(lab, "customers behind leaf1 lost 192.168.2.0/24") == (
        "port-disabled",
        ["leaf2"],
        "high",
    )


async def test_tickets_with_one_end_or_none_and_a_router_that_does_not_answer(fabric):
    lab = fabric
    assert await ask(lab, "something is wrong in the network") == "inconclusive"
    lab.shell(vtysh("spine1", "router bgp 65011", "neighbor to-leaf2 shutdown"))
    assert await ask(lab, "BGP is down on leaf2") == ("bgp-shutdown", ["spine1"], "high")
    assert await ask(lab, "something is wrong in the network") == ("bgp-shutdown", ["spine1"], "medium")
    assert await ask(lab, "leaf7 is unreachable") == "inconclusive"
    lab.shell(vtysh("spine1", "router bgp 65011", "no neighbor to-leaf2 shutdown"))
    await until(lab, "ip -n leaf1 route show 10.0.0.2 | grep -c nexthop | grep -x 2")

    inventory = Path(lab.variables["NETOPS_INVENTORY"])
    known_hosts = inventory.with_name("known_hosts")
    known_hosts.write_text("".join(known_hosts.read_text().splitlines(keepends=True)[:-1]))
    assert await ask(lab, "leaf1 cannot reach leaf2") == "no_fault_found"
    assert await ask(lab, "spine2 is unreachable") == "inconclusive"
    lab.shell("ip -n spine2 link set to-leaf1 down; ip -n spine2 link set to-leaf2 down")
    await until(lab, f"! {ping('leaf1', '10.0.0.12')}")
    assert await ask(lab, "spine2 is unreachable") == ("device-unreachable", ["spine2"], "medium")


async def test_static_and_default_routes():
    """r1 sends to r3 by way of r2, and the answers come straight back."""
    need_packages(*PACKAGES.values())
    with FrrLab(["r1", "r2", "r3"]) as lab:
        for near, far in ((1, 2), (2, 3), (3, 1)):
            cable(lab, f"r{near}", f"r{far}", f"10.{near}.{far}.0/31", f"10.{near}.{far}.1/31")
            lab.shell(f"ip -n r{near} addr add 10.0.0.{near}/32 dev lo")
        lab.start(
            {
                "r1": ["ip route 0.0.0.0/0 10.1.2.1"],
                "r2": ["ip route 10.0.0.3/32 10.2.3.1", "ip route 0.0.0.0/0 10.1.2.0"],
                "r3": ["ip route 0.0.0.0/0 10.3.1.1"],
            }
        )
        ticket, works = "r1 cannot reach r3", ping("r1", "-I 10.0.0.1 10.0.0.3")
        await until(lab, works)
        strict = "ip netns exec r3 sysctl -qw net.ipv4.conf.all.rp_filter="
        async with changed(lab, f"{strict}1", f"{strict}0"):
            assert await ask(lab, ticket) == ("firewall-drop", ["r3"], "high")
        # No check reads a rule that selects by protocol.
        rule = "ip -n r2 rule {} ipproto icmp blackhole; ip -n r2 rule {} ipproto udp blackhole"
        async with changed(lab, rule.format("add", "add"), rule.format("del", "del")):
            _, blamed, confidence = await ask(lab, ticket)
            assert ("r2" in blamed, confidence) == (True, "medium")
        lab.configure("r2", "no ip route 10.0.0.3/32 10.2.3.1")
        await until(lab, f"! {works}")
        assert await ask(lab, ticket) == ("other", ["r2"], "medium")
        lab.configure("r2", "ip route 10.0.0.3/32 10.2.3.1")
        await until(lab, works)
        lab.configure("r2", "ip route 10.0.0.1/32 blackhole", "ip route 10.0.0.0/8 blackhole")
        assert await ask(lab, ticket) == "no_fault_found"


async def test_a_fault_below_ibgp_is_not_blamed_on_the_session():
    """r1 -OSPF- r2 -OSPF- r3 -OSPF- r4 on broadcast links. Only r1 and r4 speak BGP, to each other."""
    need_packages(*PACKAGES.values())
    with FrrLab(f"r{n}" for n in range(1, 5)) as lab:
        configurations = {}
        for n in range(1, 5):
            lab.shell(f"ip -n r{n} addr add 10.0.0.{n}/32 dev lo")
            if n < 4:
                cable(lab, f"r{n}", f"r{n + 1}", f"10.{n}.0.1/24", f"10.{n}.0.2/24")
            timers = "ip ospf hello-interval 1", "ip ospf dead-interval 3"
            lines = [
                line for far in (n - 1, n + 1) if 0 < far < 5 for line in (f"interface to-r{far}", *timers)
            ]
            lines += [
                "router ospf",
                f"ospf router-id 10.0.0.{n}",
                "network 10.0.0.0/8 area 0",
                "timers throttle lsa all 0",
                "timers lsa min-arrival 0",
            ]
            if n in (1, 4):
                session = "remote-as 65000", "update-source lo", "timers 1 3", "timers connect 1"
                lines += ["router bgp 65000", *(f"neighbor 10.0.0.{5 - n} {words}" for words in session)]
            configurations[f"r{n}"] = lines
        lab.start(configurations)
        ticket, is_up = (
            "BGP is down on r1",
            "vtysh -N r1 -c 'show bgp neighbors' | grep -q 'state = Established'",
        )
        await until(lab, is_up)
        forwarding = "ip netns exec r3 sysctl -qw net.ipv4.ip_forward="
        async with changed(lab, f"{forwarding}0", f"{forwarding}1", f"! {is_up}"):
            assert await ask(lab, ticket) == ("forwarding-disabled", ["r3"], "high")
        lab.shell("ip -n r2 addr flush dev to-r3; ip -n r2 addr add 10.2.0.1/25 dev to-r3")
        await until(lab, "! ip -n r1 route | grep -q 10.0.0.4")
        await asyncio.sleep(4)  # for the far end's dead timer
        assert await ask(lab, ticket) == ("other", ["r2", "r3"], "medium")
