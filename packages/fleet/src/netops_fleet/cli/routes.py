"""Cisco's routing tables, and each route's way out.

ntc-templates silently skips routes that are leaked between VRFs, and a route that is skipped reads as a fault.
"""

import re
from collections.abc import Iterable, Iterator
from ipaddress import ip_address, ip_network

from netops_fleet.cli.text import ADDRESS, blocks, first, vrf_name
from netops_fleet.kit.rows import whole
from netops_types.router_facts import NextHop, RouteEntry

MAIN = "main"
_PROTOCOLS = {
    "C": "connected", "L": "local", "S": "static", "U": "static", "B": "bgp", "O": "ospf", "i": "isis",
    "I": "isis", "D": "eigrp", "E": "eigrp", "R": "rip", "direct": "connected", "ospfv3": "ospf6",
}  # fmt: skip
_OWN = ("local", "hsrp", "vrrp_engine", "vrrpv3")
_ENTRY = re.compile(
    rf"([A-Za-z][\w*+%&]{{0,4}}(?: +[A-Za-z*+%&][\w*]{{0,2}}){{0,2}}) +({ADDRESS})(/\d+)?(.*)"
)
_PORT = r"(?:, |via )([A-Za-z][A-Za-z-]*\d[\w/.]*(?::\d+)?)(?=[,% ]|$)"
_MAX_DEPTH = 4


def classful(address: str) -> str:
    """The length that IOS leaves out."""
    octet = int(address.partition(".")[0])
    return "/0" if octet == 0 else "/8" if octet < 128 else "/16" if octet < 192 else "/24"


def _hop(via: str | None, port: str | None, table: str | None) -> NextHop:
    address = ip_address(via.removeprefix("::ffff:")) if via else None
    return NextHop(
        via=str(address) if address and not address.is_unspecified else None,
        interface=port,
        table=table and (vrf_name(table) or MAIN),
    )


def _route(
    device: str, table: str | None, prefix: str, protocol: str, hops: list[NextHop], text: str
) -> RouteEntry:
    if not hops:
        raise ValueError("a route with no way out")
    cost = re.search(r"\[(\d+)/(\d+)\]", text) or re.search(r"distance (\d+), metric (\d+)", text)
    drops = all((hop.interface or "").startswith("Null") for hop in hops)
    return RouteEntry(
        device=device,
        prefix=str(ip_network(prefix, strict=False)),
        protocol="aggregate" if drops and protocol == "bgp" else protocol,  # its own, and no peer's
        action="drop" if drops else "local" if protocol in _OWN else "forward",
        active=True,
        next_hops=None if drops else hops,
        distance=whole(cost and cost[1]),
        metric=whole(cost and cost[2]),
        table=table,
    )


def ios_routes(device: str, vrf: str | None, said: str) -> Iterator[RouteEntry]:
    """IOS and IOS-XR: a whole table, or the entry for one address."""
    for part in re.split(r"^(?=VRF: )", said, flags=re.MULTILINE):
        table = vrf_name(first(r"\AVRF: (\S+)", part) or vrf)
        if "Routing entry for" in part:
            yield _entry(device, table, part)
        elif "Codes:" in part or "Gateway of last resort" in part:
            yield from _table(device, table, part)
        elif not re.fullmatch(r"(?:VRF: \S+|Routing Table: \S+|%.*|\s)*", part):
            raise ValueError("no routing table")


def _table(device: str, table: str | None, said: str) -> Iterator[RouteEntry]:
    length = ""
    # A line that is indented, and heads no group of subnets, goes on with the route above it.
    for entry in re.split(r"\n(?=\S| +[\d./]+ is (?:variably )?subnetted)", said):
        if group := re.match(r" +[\d.]+(/\d+) is (?:variably )?subnetted", entry):
            length = group[1]
        elif found := _ENTRY.match(entry):
            # A whole classful network stands outside any group, with its length.
            prefix = found[2] + (found[3] or length or classful(found[2]))
            lines = [line for line in entry[found.start(4) :].splitlines() if "(!)" not in line]
            hops = [
                _hop(
                    first(rf"via ({ADDRESS})", line),
                    first(_PORT, line),
                    first(
                        rf"(?:via {ADDRESS}(?: \(|%)|\(nexthop in vrf )(?:nexthop in vrf )?([\w.-]+)", line
                    ),
                )
                for line in lines
                if re.search(r"via |directly connected|Null0", line)
            ]
            yield _route(device, table, prefix, _PROTOCOLS.get(found[1][0], found[1]), hops, entry)
        elif re.search(r"via |directly connected", entry):
            raise ValueError("a route in another form")


def _entry(device: str, table: str | None, said: str) -> RouteEntry:
    _, paths = re.split(r"Routing (?:Descriptor Blocks|paths):?", said, maxsplit=1)
    elsewhere = first(r'Nexthop in Vrf: "([^"]+)"', paths)
    lines = re.findall(rf"^[ *]+((?:{ADDRESS}|directly connected|receive).*)", paths, re.MULTILINE)
    hops = [
        _hop(first(rf"^({ADDRESS})", line), first(_PORT, line), first(r"^\S+ \((\S+)\)", line) or elsewhere)
        for line in lines
        if "Backup" not in line
    ]
    prefix, protocol = first(r"entry for ([^\s,]+)", said), first(r'Known via "(\w+)', said)
    return _route(device, table, str(prefix), str(protocol), hops, said)


def nxos_routes(device: str, said: str) -> Iterator[RouteEntry]:
    for part in blocks(r"IP(?:v6)? Rout\w+ Table for VRF", said):
        table = vrf_name(first(r'VRF "(.*)"', part))
        for prefix, entry in re.findall(r"^(\S+/\d+), ubest.*((?:\n +.*)*)", part, re.MULTILINE):
            best = re.findall(r"^ +\*via (.*?), (\[\d+/\d+\]), [^,]+, (\w+)", entry, re.MULTILINE)
            if not best and re.search(r"^ +\*via", entry, re.MULTILINE):
                raise ValueError("a next hop in another form")
            if best:
                protocol = _PROTOCOLS.get(best[0][2], best[0][2])
                hops = [
                    _nxos_hop(way, is_attached=source in ("direct", "am", "hmm", *_OWN))
                    for way, _, source in best
                ]
                yield _route(device, table, prefix, protocol, _distinct(hops), best[0][1])


def _nxos_hop(way: str, *, is_attached: bool) -> NextHop:
    """An attached network is "via" the switch's own address."""
    via = None if is_attached else first(rf"^({ADDRESS})", way)
    return _hop(via, first(_PORT, f"via {way}"), first(r"%([\w.-]+)", way))


def _distinct(hops: Iterable[NextHop]) -> list[NextHop]:
    return list({(hop.via, hop.interface, hop.table): hop for hop in hops}.values())


def without_a_port(routes: Iterable[RouteEntry]) -> set[str]:
    """The next hops that must themselves be looked up."""
    return {hop.via for route in routes for hop in route.next_hops or () if hop.via and not hop.interface}


class Tables:
    """One device's. BGP and static routes name an address, and another route says how to get there."""

    def __init__(self, routes: Iterable[RouteEntry]) -> None:
        self._routes = {(route.table or MAIN, route.prefix): route for route in routes}

    def resolved(self, route: RouteEntry) -> RouteEntry:
        if not route.next_hops:
            return route
        hops = _distinct(way for hop in route.next_hops for way in self._ways(route, hop, _MAX_DEPTH))
        return route.model_copy(update={"next_hops": hops} if hops else {"next_hops": None, "action": "drop"})

    def _ways(self, route: RouteEntry, hop: NextHop, depth: int) -> list[NextHop]:
        """None at all if it leads to Null0. One that keeps its table is the far end of a tunnel."""
        if not hop.via or (hop.interface and not hop.table):
            return [NextHop(via=hop.via, interface=hop.interface) if hop.interface else hop]
        own = route.table or MAIN
        under = self._longest(hop.table or own, hop.via, route)
        is_attached = bool(under and under.protocol == "connected")
        # IOS does not say that a VPN route's next hop is in the global table.
        is_global = hop.table == MAIN or not (hop.table or (under and not under.prefix.endswith("/0")))
        if own != MAIN and route.protocol == "bgp" and is_global and not is_attached:
            return [NextHop(via=hop.via, table=MAIN)]
        if hop.interface:
            return [NextHop(via=hop.via, interface=hop.interface)]
        if not (under and depth):
            return [NextHop(via=hop.via)]
        ways = (way for each in under.next_hops or () for way in self._ways(under, each, depth - 1))
        return [way.model_copy(update={"via": way.via or hop.via}) for way in ways]

    def _longest(self, table: str, address: str, but: RouteEntry) -> RouteEntry | None:
        lengths = range(ip_address(address).max_prefixlen, -1, -1)
        found = (self._routes.get((table, str(ip_network((address, n), strict=False)))) for n in lengths)
        return next((route for route in found if route and route != but), None)
