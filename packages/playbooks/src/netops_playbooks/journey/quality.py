"""A flow that gets through, but not always, not at every size, or slowly."""

import asyncio
import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from netops_network.graph import is_point_to_point
from netops_network.routed import ends_of, key_of
from netops_network.symptoms import FLAPS
from netops_network.tables import Seen, probe_claim
from netops_playbooks.checks.ports import port_name
from netops_playbooks.confidence import corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey import filters, flood, nat, segment, service, settings
from netops_playbooks.journey.claims import connect_claim
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.flow import Flow
from netops_playbooks.journey.way import Way
from netops_playbooks.paths import links
from netops_playbooks.paths.data_plane import FULL_PACKET
from netops_playbooks.paths.locate import lost_of
from netops_types import CauseKind, Claim
from netops_types.capabilities import ROUTER_PORTS
from netops_types.facts import Port
from netops_types.host_facts import HttpProbe, TcpProbe
from netops_types.router_facts import Probe

# So many show a loss of 2 % in 96 runs of 100; and one bad path of four, in 997 of 1,000.
PINGS, CONNECTIONS = 250, 20
LARGE_PINGS = 20
# Two full packets take so long at 2.4 Mbit/s.
SLOW_LINK_MS = 10
FAR_MS = 40
_MANY_FLAPS = 20
_MORE_SPELLS, _BETWEEN_SPELLS_S, _LATER_PINGS = 3, 0.8, 100
# No tunnel is narrower, since IPv6 would not pass.
_LEAST_USUAL_MTU = 1280


@dataclass(frozen=True)
class Sample:
    small: Seen[Probe] | None
    large: Seen[Probe] | None
    connections: Seen[TcpProbe] | None
    lost_later: bool = False
    """The first small pings were answered, and `small` are later ones."""

    @property
    def is_dead(self) -> bool:
        if self.connections:
            return not self.connections.record.connected
        return bool(self.small and not self.is_pingable)

    @property
    def is_pingable(self) -> bool:
        return self.lost_later or bool(self.small and self.small.record.received)

    @property
    def loses(self) -> bool:
        """One lost ping is no pattern."""
        return self.loses_connections or bool(self.small and self.is_pingable and lost_of(self.small) > 1)

    @property
    def loses_connections(self) -> bool:
        return bool(self.connections and self.connections.record.connected < self.connections.record.attempts)

    @property
    def loses_large(self) -> bool:
        return bool(self.is_pingable and self.large and lost_of(self.large) > 1)

    @property
    def is_slow(self) -> bool:
        small, large = (each.record.rtt_ms or 0 if each else 0 for each in (self.small, self.large))
        return large - small > SLOW_LINK_MS or small > FAR_MS

    @property
    def claims(self) -> list[Claim]:
        pings = (self.small, self.large) if self.is_pingable or not self.connections else ()
        return [*map(connect_claim, filter(None, [self.connections])), *map(probe_claim, filter(None, pings))]


async def sample(estate: Estate, flow: Flow) -> Sample:
    async def connections() -> Seen[TcpProbe] | None:
        return await estate.connect(flow, CONNECTIONS) if flow.protocol == "tcp" else None

    ping = estate.network.ping
    large = ping(flow.source, flow.address, LARGE_PINGS, size=FULL_PACKET, dont_fragment=True)
    tried = Sample(*await asyncio.gather(ping(flow.source, flow.address, PINGS), large, connections()))
    # A sample takes about a second, and a fault that comes in spells may rest for several.
    for _ in range(_MORE_SPELLS if estate.ticket.path.is_intermittent and tried.is_pingable else 0):
        if not (tried.loses or tried.loses_large):
            await asyncio.sleep(_BETWEEN_SPELLS_S)
            later = await ping(flow.source, flow.address, _LATER_PINGS)
            tried = replace(tried, small=later, lost_later=True) if later and lost_of(later) > 1 else tried
    return tried


async def as_it_bears_on(way: Way, tried: Sample, page: HttpProbe | None) -> Sample:
    """Without the pings whose loss does no harm to a connection."""
    if not (tried.is_pingable and (tried.loses or tried.loses_large)):
        return tried
    if tried.connections and await filters.limits_only_pings(way):
        return replace(tried, small=None, large=None)
    # What is too large for one end of a link, the other end sends all the same, and nobody is told.
    if any(
        _ip_mtu(near) != _ip_mtu(far) and min(_ip_mtu(near), _ip_mtu(far)) < FULL_PACKET
        for near, far in way.links
    ):
        return tried
    # A sender that is told of a narrow link, such as a tunnel, sends smaller packets.
    error = (tried.large and tried.large.record.error) or ""
    if error and page and page.status and not page.failed_at:
        return replace(tried, large=None)
    if (told := re.search(r"mtu ?= ?(\d+)", error)) and not page and int(told[1]) >= _LEAST_USUAL_MTU:
        flow = way.flow
        fits = await way.estate.network.ping(
            flow.source, flow.address, LARGE_PINGS, size=int(told[1]), dont_fragment=True
        )
        return replace(tried, large=fits or tried.large)
    return tried


async def why_poor(way: Way, tried: Sample, slow_page: HttpProbe | None) -> Finding | None:
    is_lossy, is_slow = tried.loses or tried.loses_large, slow_page is not None
    if not (is_lossy or is_slow or tried.is_slow):
        return None
    (witnessed, suspects), queues = await asyncio.gather(filters.dropping(way), filters.queues_on(way))
    is_told = bool(tried.large and tried.large.record.error and tried.connections)
    found = witnessed or (
        _narrow_port(way, is_told=is_told) if tried.loses_large and not tried.loses else None
    )
    # A narrow link slows a transfer, and does not make a server take long to begin.
    is_narrow = tried.is_slow or (slow_page and not service.only_waits(slow_page))
    found = found or await flood.filling(way.estate, queues)
    in_the_way = [seen for seen in queues if tried.is_slow or filters.holds_back(seen.record, slow_page)]
    found = found or (filters.slowing(in_the_way) if is_narrow or is_lossy else None)
    found = found or (filters.losing(queues) if is_lossy or is_slow else None)
    found = found or filters.suspected(way, suspects)
    if is_lossy and not found:
        twins = (segment.duplicate(way.estate, end) for link in way.links for end in link)
        found = await flapping(way) or next(filter(None, twins), None) or nat.uneven_pool(way)
        found = found or (await filters.dropping_as_invalid(way) if tried.connections else None)
        found = found or await segment.moving_macs(way.estate, way.ports)
    if not found and (is_slow or tried.loses_connections):
        found = await settings.cramping(way, is_slow=not tried.loses_connections)
    return found


def _ip_mtu(port: Seen[Port]) -> int:
    return int((port.record.detail or {}).get("ip_mtu", port.record.mtu) or FULL_PACKET)


def _narrow_port(way: Way, *, is_told: bool) -> Finding | None:
    narrow = sorted((port for port in way.ports if _ip_mtu(port) < FULL_PACKET), key=_ip_mtu)
    for port in narrow:
        link = next((each for each in way.links if key_of(port) in map(key_of, each)), None)
        is_agreed = link is not None and _ip_mtu(link[0]) == _ip_mtu(link[1])
        names = ends_of(link) if link and is_agreed else [port.record.device]
        return blame(CauseKind.MTU_BLACK_HOLE if is_agreed else CauseKind.MTU_MISMATCH, names).because(
            f"{port_name(port)} has an MTU of {port.record.mtu}, and full-size packets are lost.",
            map(links.mtu_claim, link or [port]),
            "Give every port of that network the same MTU, or clamp TCP's segment size there.",
            basis=inferred("Both ends agree on the MTU, which may be meant.")
            if is_agreed
            else corroborated_if(not is_told, "The sender is told of it, and should send smaller packets."),
        )
    return None


async def flapping(way: Way, *, only_now: bool = False, at: Collection[str] = ()) -> Finding | None:
    """A port of the way, or of the devices `at`, that lost its link since it was first read, or often before."""
    watched = [port for port in way.estate.map.ports.values() if port.record.device in at] or way.ports

    def state(port: Seen[Port]) -> tuple[object, ...]:
        return port.record.flaps or 0, port.record.up, port.record.blocked

    before = {key_of(port): state(port) for port in watched}
    now = await way.estate.network.of_some(sorted(at) or way.devices, ROUTER_PORTS())
    now = [port for port in now if key_of(port) in before]
    risen = [port for port in now if state(port) != before[key_of(port)]]
    many = FLAPS if way.estate.ticket.path.is_intermittent else _MANY_FLAPS
    ports = risen or [port for port in now if (port.record.flaps or 0) >= many and not only_now]
    if not ports:
        return None
    # Of the two ends, the one that was seen disabled is the one that is switched.
    switched = [p for p in (*watched, *now) if p.record.enabled is False and key_of(p) in map(key_of, ports)]
    blamed = [port.record.device for port in switched or ports[:2]]
    # The two ends of a shared network have no cable in common, so it is what stands between them.
    shared = [
        link
        for link in way.links
        if not is_point_to_point(link[0]) and set(map(key_of, link)) <= set(map(key_of, ports))
    ]
    for link in [] if switched else shared[:1]:
        bridges = [port.record.device for port in segment.bridge_ports_between(way.estate, link)]
        if not bridges and (dead := segment.dead_neighbour(way.estate)):
            return replace(
                dead, explanation=f"{' and '.join(map(port_name, link))} keep losing their links together."
            )
        blamed = bridges or blamed
    return blame(CauseKind.FLAPPING, blamed).because(
        f"The link at {' and '.join(map(port_name, ports[:2]))} keeps going down.",
        [port.shows(f"{port_name(port)} has had {port.record.flaps} flaps.", "flaps") for port in ports[:2]],
        "Check its cable and optics, and what may be switching the port off.",
        basis=corroborated_if(
            switched or not shared, "They may only share a switch that is not in the inventory."
        )
        if risen
        else inferred("Its count is high, and did not rise while it was watched."),
    )
