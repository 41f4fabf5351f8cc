"""What every protocol may ask of the routing tables, which are worked out only where they are asked for."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from netops_routing.addresses import Prefix, prefix_of
from netops_routing.links import Links
from netops_routing.loaded import Snapshot
from netops_routing.model.router import PortConfig, Vrf
from netops_routing.model.settings import Unmodelled
from netops_routing.policy import PolicyRun
from netops_routing.routes import BgpPath, Caveat, Refusal, RibEntry, RibHop, RibRoute, Through
from netops_routing.solver import Key, Solver

NOTHING = RibEntry()


class Resolved(NamedTuple):
    """The way to a next hop."""

    hops: frozenset[RibHop]
    metric: int = 0
    through: Through = frozenset()


class RibView(ABC):
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.solver = snapshot, Solver()
        self.links = Links(snapshot, self.solver.remark)
        self._covering: dict[Prefix, list[Prefix]] = {}

    @abstractmethod
    def _entry(self, name: str, prefix: Prefix) -> RibEntry | None: ...

    def entry(self, name: str, prefix: Prefix) -> RibEntry:
        return self.solver.get(self._entry, name, prefix) or NOTHING

    def key_of(self, name: str, prefix: Prefix) -> Key:
        """By which the solver knows an entry."""
        return self._entry, name, prefix

    def covering(self, narrow: Prefix) -> list[Prefix]:
        if narrow not in self._covering:
            self._covering[narrow] = self.snapshot.covering(narrow)
        return self._covering[narrow]

    def connected(self, vrf: Vrf, prefix: Prefix) -> RibRoute | None:
        for port, address in vrf.subnets.get(prefix, ()):
            if self.links.is_up(vrf, port):
                hops, tag = frozenset({RibHop(port.name)}), port.settings.value("route tag", 0)
                return RibRoute(
                    prefix, "connected", 0, hops, f"connected on {port.name}", (address.source,), tag=tag
                )
        return None

    def route(self, vrf: Vrf, prefix: Prefix) -> RibRoute | None:
        return self.connected(vrf, prefix) or self.entry(vrf.name, prefix).route

    def route_to(self, vrf: Vrf, destination: Prefix) -> RibRoute | None:
        return next(filter(None, (self.route(vrf, prefix) for prefix in self.covering(destination))), None)

    def routes_inside(self, vrf: Vrf, wide: Prefix) -> Iterator[RibRoute]:
        """Its own come first, since they are the cheapest to find."""
        own = [each for each in (*vrf.subnets, *vrf.statics) if each != wide and wide.covers(each)]
        yield from filter(None, (self.route(vrf, each) for each in sorted(set(own))))
        others = (each for each in self.snapshot.inside(wide) if each not in own)
        yield from filter(None, (self.route(vrf, each) for each in others))

    def hop_to(self, vrf: Vrf, port: PortConfig, ip: int) -> RibHop:
        far = self.links.holder(vrf.config.vrf(port.table), port, ip)
        return RibHop(port.name, far.vrf.name, ip, far.port.name) if far else RibHop(port.name, None, ip)

    def resolve(
        self, vrf: Vrf, ip: int, prefix: Prefix | None, igp: RibRoute | None = None
    ) -> Resolved | None:
        """How a route to `prefix` reaches its next hop, which it may not do by way of itself."""
        if (own := vrf.port_with(ip)) and not own.is_shut:
            return None
        for wider in self.covering(prefix_of(ip)):
            by_default = vrf.config.dialect.resolves_by_default
            if not wider.length and not vrf.settings.value((wider.family, "resolve-via-default"), by_default):
                break
            route = igp if wider == prefix else self.route(vrf, wider)
            if route and (vrf.name, prefix) not in route.through and self._may_resolve(vrf, route):
                is_link = route.protocol == "connected"
                through = route.through if is_link else route.through | {(vrf.name, wider)}
                return Resolved(frozenset(self.onward(vrf, route, ip)), route.metric, through)
        return None

    def _may_resolve(self, vrf: Vrf, route: RibRoute) -> bool:
        name = vrf.settings.value((route.prefix.family, "resolution policy"))
        return not name or isinstance(self.apply(vrf, name, route.prefix, self.seen(vrf, route)), BgpPath)

    def onward(self, vrf: Vrf, route: RibRoute, ip: int) -> Iterator[RibHop]:
        """A route's hops for one address: on a link, that address is itself the next hop."""
        ports = vrf.config.ports
        for hop in route.hops:
            is_on_link = hop.router is None and hop.gateway is None and hop.port in ports
            yield self.hop_to(vrf, ports[hop.port], ip) if is_on_link else hop

    def reaches(self, vrf: Vrf, ip: int, goal: Vrf, most_hops: int) -> bool:
        reached = fresh = {vrf.name}
        for _ in range(most_hops):
            found = set[str]()
            for each in map(self.snapshot.vrf, sorted(fresh)):
                route = self.route_to(each, prefix_of(ip))
                # A router opens no session over a default route.
                if route and (route.prefix.length or each is not vrf):
                    found |= {hop.router for hop in self.onward(each, route, ip) if hop.router}
            if goal.name in found:
                port = goal.port_with(ip)
                return bool(port and not port.is_shut)
            if not (fresh := found - reached):
                break
            reached = reached | fresh
        return False

    @staticmethod
    def seen(vrf: Vrf, route: RibRoute, best: BgpPath | None = None) -> BgpPath:
        """A route as a policy sees it. `best` is its BGP path, if it has one."""
        source = route.sources[0] if route.sources else next(iter(vrf.config.ports.values())).source
        return best if best and route.protocol == "bgp" else route.as_path(source)

    def apply(
        self,
        vrf: Vrf,
        name: str | None,
        prefix: Prefix,
        path: BgpPath,
        neighbor: int | None = None,
        level: int | None = None,
        *,
        is_export: bool = False,
    ) -> BgpPath | Refusal:
        if name is None:
            return path
        return PolicyRun(vrf, prefix, path, neighbor, level, self._has_route, self.doubt, is_export).through(
            name
        )

    def _has_route(self, vrf: Vrf, prefix: Prefix) -> bool:
        return self.route(vrf, prefix) is not None

    def doubt(self, vrf: Vrf, note: Unmodelled) -> None:
        """What is being worked out rests on a statement that is not modelled."""
        self.solver.remark(Caveat(vrf.config.name, note.text, note.source))

    def doubt_all(self, vrf: Vrf, about: Hashable) -> None:
        for note in vrf.notes(about):
            self.doubt(vrf, note)
