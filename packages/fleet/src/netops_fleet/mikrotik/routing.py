"""RouterOS's routes, BGP sessions and OSPF neighbours as neutral records."""

import re
from collections.abc import Iterator

from netops_fleet.kit.bgp_errors import notification_name
from netops_fleet.kit.rows import Row, as_number, present, text, whole
from netops_fleet.mikrotik.values import is_on, seconds, yes
from netops_types.router_facts import NextHop, Peer, RouteEntry

_SOURCES = ("connect", "static", "ospf", "bgp", "dhcp", "vpn", "rip", "is-is", "modem", "bgp-mpls-vpn")
# Routers that are neither DR nor backup rest at 2-way, which has two spellings.
_OSPF_UP = ("full", "2-way", "twoway")


def _next_hop(gateway: str) -> NextHop:
    """From an interface, or an address with perhaps %interface or @table."""
    via, _, interface = gateway.partition("%")
    if re.fullmatch(r"[\d.]+|[\da-f:]*:[\da-f:]*", address := via.partition("@")[0]):
        return NextHop(via=address, interface=interface.partition("@")[0] or None)
    return NextHop(interface=address or None)


def route_of(device: str, row: Row) -> RouteEntry:
    gateways = text(row.get("immediate-gw")) or text(row.get("gateway")) or ""
    is_active, drops = yes(row.get("active")) is True, is_on(row, "blackhole")
    source = next((key for key in _SOURCES if yes(row.get(key))), None)
    return RouteEntry(
        device=device,
        prefix=row["dst-address"],
        protocol="connected" if source == "connect" else source,
        action="drop" if drops else "forward" if is_active or row.get("immediate-gw") else "unresolved",
        active=is_active,
        next_hops=None if drops else list(map(_next_hop, gateways.split(","))),
        distance=whole(row.get("distance")),
        table=text(row.get("routing-table")),
    )


def _address(row: Row) -> str:
    return re.split("[/%@]", str(row.get("remote.address", "")))[0]


def _connection_of(session: Row, connections: list[Row]) -> Row:
    """RouterOS names a session after its connection, with a number. Either may have been renamed since."""
    name = session.get("name", "").rpartition("-")[0]
    by_name = (row for row in connections if row.get("name") == name)
    by_address = (
        row
        for row in connections
        if _address(row) == _address(session) and row.get("vrf", "main") == session.get("vrf", "main")
    )
    return next(by_name, None) or next(by_address, {})


def bgp_peers(device: str, connections: list[Row], sessions: list[Row]) -> Iterator[Peer]:
    """A connection that never came up has no session, so the two menus are joined."""
    pairs = [(_connection_of(session, connections), session) for session in sessions]
    # A connection that listens for a whole network names no peer.
    dialled = [
        row for row in connections if re.fullmatch(r"[^/]+(?:/32|/128)?", row.get("remote.address", ""))
    ]
    pairs += [(row, {}) for row in dialled if not any(row is paired for paired, _ in pairs)]
    peers = [_bgp_peer(device, connection, session) for connection, session in pairs]
    # A session that has dropped stays in the menu, beside the one that took its place.
    live = {(peer.description, peer.peer, peer.vrf) for peer in peers if peer.up}
    return (peer for peer in peers if peer.up or (peer.description, peer.peer, peer.vrf) not in live)


def _last_notification(session: Row) -> str | None:
    """It is the message itself, in hex: a marker, a length, type 3, and then the code and subcode."""
    found = re.match(
        r"f{32}[\da-f]{4}03([\da-f]{2})([\da-f]{2})", str(session.get("last-notification")).lower()
    )
    return found and f"Notification: {notification_name(int(found[1], 16), int(found[2], 16))}"


def _bgp_peer(device: str, connection: Row, session: Row) -> Peer:
    is_up, vrf = yes(session.get("established")) is True, text(connection.get("vrf") or session.get("vrf"))
    return Peer(
        device=device,
        protocol="bgp",
        peer=_address(session) or _address(connection),
        vrf=None if vrf == "main" else vrf,
        state="established" if is_up else "down",
        up=is_up,
        shutdown=yes(connection.get("disabled")) or None,
        remote_as=as_number(connection.get("remote.as") or session.get("remote.as")),
        local_as=as_number(connection.get("as") or session.get("local.as")),
        last_error=None if is_up else _last_notification(session),
        prefixes_accepted=whole(session.get("prefix-count")) if is_up else None,
        uptime_s=whole(seconds(session.get("uptime"))) if is_up else None,
        router_id=text(session.get("remote.id")),
        local_address=text(session.get("local.address")),
        description=text(connection.get("name")),
        detail=present(
            stopped=is_on(session, "stopped") or None,
            over_prefix_limit=is_on(session, "limit-exceeded") or None,
        ),
    )


def ospf_peer(device: str, row: Row) -> Peer:
    state = text(row.get("state"))
    return Peer(
        device=device,
        protocol="ospf",
        peer=str(row.get("address", "")).partition("%")[0],
        state=state,
        up=state.lower() in _OSPF_UP if state else None,
        uptime_s=whole(seconds(row.get("adjacency"))),
        interface=text(row.get("interface")),
        router_id=text(row.get("router-id")),
    )
