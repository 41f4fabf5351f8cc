"""What one router does with a packet: its filters, its policy routing, and its route."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from netops_routing.addresses import Prefix, address_text, prefix_of
from netops_routing.answer import Outcome, Reason
from netops_routing.labels import is_labelled
from netops_routing.model.router import Stage, Vrf
from netops_routing.model.rules import Steering
from netops_routing.packets import Passage, SamplePacket, cross
from netops_routing.ribs import Ribs, is_unbeatable
from netops_routing.routes import BgpPath, Caveat, RibHop, RibRoute, shut_port
from netops_routing.solver import Key

Arrival = Literal["by a port", "from itself", "from another VRF", "unstated"]


class Visit(NamedTuple):
    """A packet as it enters a VRF."""

    vrf: str
    probe: SamplePacket
    came_by: str | None = None
    arrival: Arrival = "by a port"
    label: int | None = None
    """The BGP next hop to which MPLS is carrying it."""


@dataclass
class Handling:
    reason: Reason
    end: Outcome | None = None
    """What becomes of the traffic, or of a share of it, that goes no further."""
    onward: list[Visit] = field(default_factory=list)
    route: RibRoute | None = None
    is_filtered: bool = False
    leaves_as: list[SamplePacket] = field(default_factory=list)
    """At the end of its path."""
    caveats: list[Caveat] = field(default_factory=list)
    grounds: list[Key] = field(default_factory=list)
    """The solver's values on which it rests."""

    def ends(self, outcome: Outcome, why: str = "", *sources: object) -> None:
        worst_first = ("blackhole", "no_route", "exits", "delivered")
        self.end = min(filter(None, (self.end, outcome)), key=worst_first.index)
        self.says(why, *sources)

    def says(self, why: str, *sources: object) -> None:
        if why not in self.reason.why:
            self.reason.why += f"; {why}" if self.reason.why else why
        self.reason.sources += (
            str(each) for each in sources if each and str(each) not in self.reason.sources
        )


def first_visit(ribs: Ribs, vrf: Vrf, probe: SamplePacket) -> Visit:
    """A packet from elsewhere comes in by the port that leads to its source."""
    if probe.source is None:
        return Visit(vrf.name, probe, None, "unstated" if probe.protocol is None else "by a port")
    if vrf.port_with(probe.source):
        return Visit(vrf.name, probe, None, "from itself")
    back = ribs.route_to(vrf, prefix_of(probe.source))
    return Visit(vrf.name, probe, min((hop.port for hop in back.hops), default=None) if back else None)


def handle(ribs: Ribs, visit: Visit) -> Handling:
    return _Forwarder(ribs, visit).run()


class _Forwarder:
    def __init__(self, ribs: Ribs, visit: Visit) -> None:
        self._ribs, self._visit, self._vrf = ribs, visit, ribs.snapshot.vrf(visit.vrf)
        self._result = Handling(Reason(router=self._vrf.config.name, vrf=self._vrf.table or None, why=""))

    def run(self) -> Handling:
        visit, vrf, result = self._visit, self._vrf, self._result
        if visit.label is not None and not vrf.port_with(visit.label) and self._switched(visit.label):
            return result
        self._doubt("traffic", ("port", visit.came_by))
        is_filtered = visit.arrival == "by a port" and visit.label is None
        if (
            is_filtered
            and visit.probe.source
            and vrf.port_with(visit.probe.source)
            and vrf.config.dialect.is_linux
        ):
            result.is_filtered = True
            result.ends("blackhole", "it drops a packet that comes in with its own address as the source")
            return result
        if (probe := self._through(["arrive"] if is_filtered else [], visit.probe, None)) is None:
            return result
        destination = probe.destination
        port = None if destination.free_bits else vrf.port_with(destination.start)
        if port and self._ribs.links.is_up(vrf.config.vrf(port.table), port):
            self._take(probe, port.name)
        elif route := self._steered(probe.steering, destination) if probe.steering else None:
            self._send(route, probe)
        else:
            self._route(probe)
        return result

    def _doubt(self, *subjects: object) -> None:
        notes = (note for about in subjects for note in self._vrf.notes(about))
        self._result.caveats += (Caveat(self._vrf.config.name, note.text, note.source) for note in notes)

    def _through(
        self, stages: list[Stage], probe: SamplePacket, leaves_by: str | None
    ) -> SamplePacket | None:
        """None if it is dropped."""
        if not (stages and self._vrf.config.hooks):
            return probe
        result, name = self._result, self._vrf.config.name
        passage: Passage = cross(self._vrf, stages, probe, self._visit.came_by, leaves_by)
        if passage.dropped and self._visit.arrival == "unstated":
            text = f"{passage.dropped.why}, unless it is the router's own traffic"
            result.caveats.append(Caveat(name, text, passage.dropped.source))
            return probe
        # With no packet described, the question is whether traffic gets here, and not what the router will answer.
        result.caveats += passage.caveats if stages != ["local"] or probe.protocol or probe.source else ()
        for why, source in passage.rewrites:
            result.says(why, source)
        if passage.dropped:
            result.is_filtered = True
            result.ends("blackhole", *passage.dropped)
        return None if passage.dropped else passage.probe

    def _take(self, probe: SamplePacket, port: str) -> None:
        result, addresses = self._result, self._vrf.config.ports[port].addresses
        result.reason.prefix, result.reason.protocol = str(probe.destination), "local"
        source = next(each.source for each in addresses if each.ip == probe.destination.start)
        result.says(f"its own address, on {port}", source)
        is_from_outside = self._visit.arrival in ("by a port", "from another VRF")
        if self._through(["local"] if is_from_outside else [], probe, None):
            result.ends("delivered")
            result.leaves_as.append(probe)

    def _look_up(self, vrf: Vrf, destination: Prefix) -> RibRoute | None:
        ribs, grounds = self._ribs, self._result.grounds
        for prefix in ribs.covering(destination):
            route = ribs.route(vrf, prefix)
            if route and is_unbeatable(vrf, route):
                grounds += (ribs.key_of(*each) for each in route.through)
                self._result.caveats += (
                    Caveat(vrf.config.name, each.text, each.source) for each in vrf.notes(prefix)
                )
                self._recheck_links(vrf, route)
            else:
                grounds.append(ribs.key_of(vrf.name, prefix))
            if route and self._is_installed(vrf, route):
                return route
        return None

    def _is_installed(self, vrf: Vrf, route: RibRoute) -> bool:
        """A policy may keep a route out of the forwarding table."""
        ribs, policy = self._ribs, vrf.config.main.settings.value("forwarding policy")
        if policy is None or route.protocol == "connected":
            return True
        path = ribs.seen(vrf, route, ribs.entry(vrf.name, route.prefix).bgp)
        if isinstance(found := ribs.apply(vrf, policy, route.prefix, path), BgpPath):
            return True
        self._result.says(f"{route.prefix} is not in its forwarding table, since {found.why}", found.source)
        return False

    def _recheck_links(self, vrf: Vrf, route: RibRoute) -> None:
        """Which of a router's own routes to a prefix is used rests on what is guessed of its links."""
        for static in vrf.statics.get(route.prefix, ())[:1] if route.protocol == "connected" else ():
            port = vrf.config.ports[min(route.hops).port]
            if port.is_physical and not self._ribs.links.attached(vrf, port):
                text = f"{port.name} is taken to be up, though its far end is unknown. If not, a static route applies"
                self._result.caveats.append(Caveat(vrf.config.name, text, static.source))
        for static in vrf.statics.get(route.prefix, ()) if route.protocol == "static" else ():
            ports = [port for port, _ in vrf.facing(static.gateway)] if static.gateway else []
            for port in filter(None, [*ports, vrf.ports.get(static.port or "")]):
                if self._ribs.links.is_up(vrf, port) and static.gateway:
                    self._ribs.links.holder(vrf, port, static.gateway)
                if (
                    static.gateway
                    and static.port
                    and (caveat := self._ribs.links.uncabled(vrf, port, "a static route"))
                ):
                    self._result.caveats.append(caveat)

    def _route(self, probe: SamplePacket) -> None:
        vrf, result, destination = self._vrf, self._result, probe.destination
        route = result.route = self._look_up(vrf, destination)
        for pool, _ in vrf.pools.values():
            is_unrouted = pool.is_ppp and not (route and route.prefix.length)
            if (
                pool.first <= destination.start
                and destination.end <= pool.last + 1
                and (is_unrouted or (route and not route.hops))
            ):
                result.reason.protocol = "pool"
                result.says(f"an address of its pool {pool.name}, while a subscriber holds it", pool.source)
                if sent := self._through(["forward"], probe, None):
                    result.ends("delivered")
                    result.leaves_as.append(sent)
                return
        if route is None:
            result.ends("no_route", f"it has no route to {destination}")
        else:
            self._send(route, probe)

    def _steered(self, steering: Steering, destination: Prefix) -> RibRoute | None:
        """The route that policy routing gives, if it gives one."""
        ribs, vrf = self._ribs, self._vrf
        table = vrf if steering.table is None else vrf.config.vrfs.get(steering.table)
        usual = self._look_up(vrf, destination) if steering.is_last_resort else None
        if table is None or (usual and usual.prefix.length):
            return None
        hops: frozenset[RibHop] | None = None
        for gateway in steering.gateways:
            on_link = [port for port, _ in table.facing(gateway) if ribs.links.is_up(table, port)]
            hops = hops or (frozenset({ribs.hop_to(table, on_link[0], gateway)}) if on_link else None)
        if (port := vrf.config.ports.get(steering.port or "")) and not port.is_shut:
            across = ribs.links.reachable(vrf.config.vrf(port.table), port)
            far = (across[0].vrf.name, None, across[0].port.name) if len(across) == 1 else ()
            hops = hops or frozenset({RibHop(port.name, *far)})
        if not (steering.gateways or steering.port) and table is not vrf:
            has_route = not steering.falls_back or self._look_up(table, destination)
            hops = frozenset({RibHop("", table.name)}) if has_route else None
        why = (
            f"policy routing, by the table {table.table or 'main'}"
            if hops and not min(hops).port
            else "policy routing"
        )
        return RibRoute(destination, "policy", 0, hops, why, (steering.source,)) if hops else None

    def _switched(self, label: int) -> bool:
        route = self._look_up(self._vrf, prefix_of(label))
        if route is None or not route.hops:
            return False
        self._describe(
            route._replace(why=f"switched by its label towards {address_text(label)}: {route.why}")
        )
        for hop in self._ribs.onward(self._vrf, route, label):
            self._leave(hop, self._visit.probe, label)
        return True

    def _describe(self, route: RibRoute) -> None:
        result = self._result
        result.route, result.reason.prefix, result.reason.protocol = route, str(route.prefix), route.protocol
        result.says(route.why, *route.sources)

    def _send(self, route: RibRoute, probe: SamplePacket) -> None:
        destination, result = probe.destination, self._result
        self._describe(route)
        off = self._vrf.config.settings.get(("no forwarding", destination.family, self._vrf.table))
        if off and self._visit.arrival == "by a port":
            result.ends("blackhole", f"but IPv{destination.family} routing is turned off", off[1])
            return
        if not route.hops:
            result.ends("blackhole")
        if route.protocol == "bgp" and route.through:
            self._doubt("lsp", ("lsp", address_text(route.next_hop or 0)))
        if self._visit.arrival == "by a port" or (
            self._visit.arrival == "unstated" and route.protocol != "connected"
        ):
            self._doubt(("forwarding", destination.family))
        stages: list[Stage] = ["own" if self._visit.arrival == "from itself" else "forward", "leave"]
        for hop in sorted(route.hops, key=lambda hop: (hop.gateway or 0, hop.port)):
            if not hop.port:
                visit = self._visit._replace(
                    vrf=hop.router or "", probe=probe._replace(steering=None), label=None
                )
                result.onward.append(
                    visit._replace(arrival="from another VRF") if visit.arrival == "by a port" else visit
                )
            elif sent := self._through(stages, probe, hop.port):
                self._doubt(("port", hop.port))
                result.reason.gateways += [address_text(hop.gateway)] if hop.gateway else []
                port = self._vrf.config.ports.get(hop.port)
                if port and hop.router is None and hop.gateway is None and not destination.free_bits:
                    hop = self._ribs.hop_to(self._vrf, port, destination.start)._replace(gateway=None)
                    if hop.router and self._vrf.table and not port.is_physical:  # EVPN may stretch that VLAN
                        self._doubt("vpn")
                self._leave(hop, sent, route.next_hop if route.protocol == "bgp" and route.through else None)

    def _leave(self, hop: RibHop, probe: SamplePacket, label: int | None) -> None:
        result = self._result
        probe = SamplePacket(*probe[:5])
        if hop.router is None:
            self._end_on_a_link(hop, probe)
            return
        far = self._ribs.snapshot.vrf(hop.router).config
        has_mpls = label is not None and is_labelled(
            self._ribs, self._vrf, hop, label, has_a_label=self._visit.label == label
        )
        # The port matters only to filters and notes. Without it, equal paths meet again at one visit.
        visit = Visit(
            hop.router,
            probe,
            hop.far_port if far.hooks or far.unmodelled else None,
            label=label if has_mpls else None,
        )
        if visit not in result.onward:
            result.onward.append(visit)
        result.reason.next_hops = sorted({*result.reason.next_hops, far.name})

    def _end_on_a_link(self, hop: RibHop, probe: SamplePacket) -> None:
        result, snapshot, destination = self._result, self._ribs.snapshot, probe.destination
        port = self._vrf.config.ports.get(hop.port)
        wanted = hop.gateway or destination.start
        subnets = [each.subnet for each in port.addresses if each.subnet.holds(wanted)] if port else []
        owners = (
            vrf for vrf in map(snapshot.vrf, snapshot.owners(wanted)) if vrf.config is not self._vrf.config
        )
        there = [
            (vrf, far)
            for vrf in owners
            for subnet in subnets
            for far, its in vrf.subnets.get(subnet, ())
            if its.ip == wanted
        ]
        if there and (hop.gateway or not destination.free_bits) and port and not port.is_loopback:
            vrf, far = there[0]
            why, source = (
                shut_port(vrf, far) if far.is_shut else (f"{vrf.name} is not cabled to {hop.port}", None)
            )
            self._ribs.links.attached(self._vrf.config.vrf(port.table), port)
            result.ends("blackhole", f"but {why}", source)
        elif hop.gateway is None and any(each.covers(destination) for each in subnets):
            result.ends("delivered")
            result.leaves_as.append(probe)
        else:
            where = f"at {address_text(hop.gateway)}" if hop.gateway else f"on {hop.port}"
            result.ends("exits", f"no router in the snapshot is {where}")
            result.leaves_as.append(probe)
