"""The standard device tools: which records each keeps, in what order, and what it counts."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_network
from typing import Any, TypeVar

from netops_fleet.kit import device_queries as queries
from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.logs import chosen_events, holds, newest_first
from netops_network.symptoms import worst_sensor_first
from netops_types.facts import Port
from netops_types.ops_facts import Change
from netops_types.router_facts import ConfigSection, FirewallRule, Host, Lease, Peer, Queue, RouteEntry

_MAX_SECTION_LINES = 80
# Listing a full internet table would load the router that we are trying to help.
_MAX_ROUTES = 20_000
_UP = {True: "up", False: "down", None: "unknown"}
Attached = TypeVar("Attached", Host, Lease)


@dataclass(frozen=True)
class DeviceTool:
    description: str
    choose: Callable[[Any, Any], Iterable[Any]] = lambda records, _: records
    """From one device's records, those that the query asks for."""
    order: Callable[[Any], Any] | None = None
    count: Callable[[Any], str | None] | None = None
    """The heading under which a record is counted, if any."""

    def counts(self, records: Sequence[object]) -> dict[str, int] | None:
        return Counter(filter(None, map(self.count, records))) if self.count else None


def refuse_full_table(count: int | None, advice: str = "Give a destination.") -> None:
    if count and count > _MAX_ROUTES:
        raise FleetError(f"It has {count} routes. {advice}")


def covering(routes: Iterable[RouteEntry], destination: str | None) -> list[RouteEntry]:
    if destination is None:
        return list(routes)
    wanted = ip_network(destination)
    found = [(ip_network(route.prefix, strict=False), route) for route in routes]
    found = [
        (net, route)
        for net, route in found
        if wanted.network_address in net and net.prefixlen <= wanted.prefixlen
    ]
    return [route for _, route in sorted(found, key=lambda pair: (-pair[0].prefixlen, not pair[1].active))]


def with_address(hosts: Iterable[Attached], query: queries.HostQuery) -> list[Attached]:
    return [host for host in hosts if query.ip in (None, host.ip) and query.mac in (None, host.mac)]


def _hosts(hosts: Sequence[Host], query: queries.HostQuery) -> list[Host]:
    """A bridge's entry has no address, and goes with the ARP entry that has its MAC."""
    found = with_address(hosts, query)
    macs = {query.mac, *(host.mac for host in found)} - {None}
    return found + [host for host in hosts if query.ip and not host.ip and host.mac in macs]


def _ports(ports: Sequence[Port], query: queries.PortQuery) -> list[Port]:
    return [port for port in ports if not query.ports or port.port in query.ports]


def _peers(peers: Sequence[Peer], query: queries.PeerQuery) -> list[Peer]:
    return [
        peer for peer in peers if query.protocol in (None, peer.protocol) and query.peer in (None, peer.peer)
    ]


def _routes(
    routes: Sequence[RouteEntry], query: queries.RouteQuery | queries.BgpRouteQuery
) -> list[RouteEntry]:
    return covering(routes, query.destination)


def _queues(queues: Sequence[Queue], query: queries.QueueQuery) -> list[Queue]:
    wanted = (query.containing or "").casefold()
    return [queue for queue in queues if wanted in f"{queue.name} {queue.target}".casefold()]


def _changes(changes: Sequence[Change], query: queries.ChangeQuery) -> list[Change]:
    since, until = query.window(timedelta(days=1))
    return [change for change in changes if not change.time or since <= change.time <= until]


def _sections(sections: Sequence[ConfigSection], query: queries.ConfigQuery) -> Iterable[ConfigSection]:
    for section in sections:
        lines, is_named = section.lines, holds(section.section, query.containing)
        matching = lines if is_named else [line for line in lines if holds(line, query.containing)]
        if matching or is_named:
            shown = lines if len(lines) <= _MAX_SECTION_LINES else matching[:_MAX_SECTION_LINES]
            yield section.model_copy(
                update={"lines": shown, "lines_omitted": len(lines) - len(shown) or None}
            )


def _worst_port_first(port: Port) -> tuple[bool, bool, bool]:
    """A port with no address or label that is down is probably spare."""
    is_in_use = bool(port.addresses or port.label)
    return not (is_in_use and not port.up), not port.errors, not is_in_use


def _dropping_first(rule: FirewallRule) -> tuple[bool, int]:
    is_dropping = rule.action in ("drop", "reject") and rule.enabled is not False
    return not is_dropping, -(rule.packets or 0) if is_dropping else 0


STANDARD = {
    "list_devices": DeviceTool("The devices that answer, with their model and version."),
    "list_ports": DeviceTool(
        "Interfaces with their link state, addresses, MTU and errors. Those in use but down come first.",
        _ports,
        _worst_port_first,
        lambda port: "disabled" if port.enabled is False else _UP[port.up],
    ),
    "list_optics": DeviceTool(
        "Light levels and alarms of optical ports, darkest first. -40 dBm is no light.",
        _ports,
        lambda port: port.rx_dbm or 0,
    ),
    "list_sensors": DeviceTool(
        "Gauges such as CPU, memory, disk, tables and temperature, with those nearest their limit first.",
        order=worst_sensor_first,
    ),
    "list_neighbors": DeviceTool("What LLDP hears on each port."),
    "list_hosts": DeviceTool(
        "ARP entries: whether, and on which interface, an address has been heard.",
        _hosts,
        lambda host: host.reachable is not False,
    ),
    "list_leases": DeviceTool(
        "DHCP leases, with those that are not bound first.",
        with_address,
        lambda lease: lease.status == "bound",
        lambda lease: lease.status or "unknown",
    ),
    "list_pools": DeviceTool(
        "Address pools, fullest first, with their DHCP servers and any rogue server heard beside one.",
        order=lambda pool: (not pool.rogue_servers, (pool.free or 0) / (pool.size or 1)),
    ),
    "list_peers": DeviceTool(
        "BGP sessions and OSPF adjacencies, with those that are down first.",
        _peers,
        lambda peer: peer.up is True,
        lambda peer: f"{peer.protocol}_{_UP[peer.up]}",
    ),
    "list_ospf_interfaces": DeviceTool(
        "Each OSPF interface's area, timers and network type, which both ends of a link must share.",
        order=lambda interface: bool(interface.neighbors) or interface.network_type == "LOOPBACK",
    ),
    "list_routes": DeviceTool("The routing table, or the routes that cover a destination.", _routes),
    "list_bgp_routes": DeviceTool(
        "The routes that a router takes from one BGP peer, or gives to it.", _routes
    ),
    "list_kernel_routes": DeviceTool(
        "The kernel's routes, which are what really forwards. Any policy rules come with them.", _routes
    ),
    "list_queues": DeviceTool(
        "Simple queues: their limits and present rates, with the fullest first.",
        _queues,
        lambda queue: -(queue.rate_down_mbps or 0) / (queue.limit_down_mbps or 1e9),
    ),
    "list_firewall_rules": DeviceTool(
        "Firewall rules with their counters. Those that drop come first.",
        order=_dropping_first,
        count=lambda rule: None if rule.enabled is False else rule.action or "other",
    ),
    "list_resolvers": DeviceTool(
        "The DNS servers that a router uses, and those that it hands to DHCP clients."
    ),
    "list_changes": DeviceTool(
        "Who committed a configuration, and when. The window is by default the last day.",
        _changes,
        newest_first,
    ),
    "read_log": DeviceTool(
        "The log for a window of time, newest first.",
        lambda events, query: chosen_events(events, query, query.containing),
        newest_first,
    ),
    "get_configuration": DeviceTool(
        "The running configuration, by section, with its secrets masked.", _sections
    ),
    "ping": DeviceTool("Ping an address from a router. A size with dont_fragment finds an MTU fault."),
    "traceroute": DeviceTool("The hops from a router to an address."),
}
