"""Running a network on FRR, and reading where each router sends each prefix."""

import time
from collections import Counter
from typing import Any

from netops_lab.frr.lab import DAEMONS, FrrLab
from netops_lab.frr.random_networks.draft import Neighbours, as_typed
from netops_lab.frr.random_networks.interfaces import CUSTOMER_PORT
from netops_lab.frr.random_networks.network import RandomNetwork
from netops_lab.frr.random_networks.plan import IPV6, NetworkPlan

# Router, then prefix: the next routers' names, or ["connected"], or ["blackhole"].
Tables = dict[str, dict[str, list[str]]]

# Longer than the timers that can hold an update back: route maps 1 s, OSPF externals 1 s, retransmission 2 s.
_QUIET_SECONDS = 3
# ospfd takes this long to find that it is an area border router, and cannot be told to hurry.
_AREA_BORDER_SECONDS = 7
_LIMIT_SECONDS = 90


def observe(network: RandomNetwork) -> tuple[Tables, Tables]:
    """The tables before and after the network's change is typed into the running routers."""
    plan, neighbours = network.plan, network.neighbours.copy()
    with FrrLab(network.configurations) as lab:
        _cable(lab, plan)
        lab.start(network.configurations, [*DAEMONS, *["ospf6d"] * (IPV6 in plan.families)])
        before = _settled(lab, plan, neighbours)
        for edit in network.change:
            lab.configure(edit.router.name, *as_typed(edit.statements))
            # FRR 8.4 does not apply an edited prefix list to the routes that it already has.
            lab.shell(f"vtysh -N {edit.router.name} -c 'clear bgp * soft'")
            neighbours.update(edit.gained)
            neighbours.subtract(edit.lost)
        return before, _settled(lab, plan, neighbours)


def _cable(lab: FrrLab, plan: NetworkPlan) -> None:
    """A customer port's far end, and a LAN's bridge, stay in the lab's own namespace."""
    commands = []
    for router in plan.routers:
        commands += [f"link add {router.name} up type veth peer {CUSTOMER_PORT} netns {router.name}"]
    for link in plan.links:
        ends = [f"{port.name} netns {port.router.name} address {port.mac}" for port in link.ports]
        if link.is_lan:
            bridge = f"lan{link.number}"
            commands += [f"link add {bridge} up type bridge mcast_snooping 0"]
            commands += [
                f"link add {bridge}-{n} up master {bridge} type veth peer {e}" for n, e in enumerate(ends)
            ]
        else:
            commands += [f"link add {ends[0]} type veth peer {ends[1]}"]
    script = [f"ip {command}" for command in commands]
    for router in plan.routers:
        names = " ".join([CUSTOMER_PORT, *(port.name for port in router.ports)])
        script += [f"printf 'link set %s up\\n' {names} | ip -n {router.name} -batch -"]
    lab.shell("\n".join(script))


def _settled(lab: FrrLab, plan: NetworkPlan, expected: Neighbours) -> Tables:
    started = changed = time.monotonic()
    has_areas = any(router.area for router in plan.routers)
    last = None
    while time.monotonic() < started + _LIMIT_SECONDS:
        asked = time.monotonic()
        neighbours, versions = _protocols(lab, plan)
        tables = _tables(lab, plan)
        if neighbours != expected or (tables, versions) != last:
            changed, last = time.monotonic(), (tables, versions)
        elif asked > max(changed + _QUIET_SECONDS, started + _AREA_BORDER_SECONDS * has_areas):
            return tables
        time.sleep(0.5)
    raise TimeoutError(
        f"The routers did not settle in {_LIMIT_SECONDS} s. Neighbours that are not up: {dict(expected - neighbours)}"
    )


def _protocols(lab: FrrLab, plan: NetworkPlan) -> tuple[Neighbours, list[int]]:
    """The neighbours that are up, and numbers that move while BGP is at work."""
    up: Neighbours = Counter()
    versions = []
    for name in (router.name for router in plan.routers):
        for summary in lab.show(name, "bgpd", "bgp summary").values():
            versions.append(summary.get("tableVersion", 0))
            up[name, "bgpd"] += sum(
                peer["state"] == "Established" for peer in summary.get("peers", {}).values()
            )
        for adjacencies in lab.show(name, "ospfd", "ip ospf neighbor").get("neighbors", {}).values():
            up[name, "ospfd"] += sum(adjacency["converged"] == "Full" for adjacency in adjacencies)
    for router in plan.routers:
        if IPV6 in plan.families and len(router.system.routers) > 1:
            adjacencies = lab.show(router.name, "ospf6d", "ipv6 ospf6 neighbor")["neighbors"]
            up[router.name, "ospf6d"] += sum(adjacency["state"] == "Full" for adjacency in adjacencies)
    return up, versions


def _tables(lab: FrrLab, plan: NetworkPlan) -> Tables:
    owners = {
        address: port.router.name
        for link in plan.links
        for port in link.ports
        for address in (port.link_local, *(port.address(family) for family in plan.families))
    }
    return {
        router.name: {
            prefix: _next_hops(route, owners)
            for family in plan.families
            for prefix, routes in lab.show(router.name, "zebra", f"{family.ip} route").items()
            for route in routes
            if route.get("selected") and prefix != "fe80::/64"
        }
        for router in plan.routers
    }


def _next_hops(route: dict[str, Any], owners: dict[str, str]) -> list[str]:
    names = set()
    # A recursive next hop is followed by those that it resolves to.
    for hop in route["nexthops"]:
        if hop.get("active") and not hop.get("recursive"):
            if hop.get("unreachable"):
                names.add("blackhole")
            else:
                names.add(owners.get(hop["ip"], hop["ip"]) if "ip" in hop else "connected")
    return sorted(names)
