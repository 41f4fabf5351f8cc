"""The routing tables of a snapshot: what each protocol offers a VRF for a prefix, and which route wins."""

from netops_routing.addresses import Prefix
from netops_routing.bgp.best_path import BgpCandidate, choose
from netops_routing.bgp.paths import BgpPaths
from netops_routing.igp.isis import IsisRoutes
from netops_routing.igp.ospf import OspfRoutes
from netops_routing.igp.redistribution import claimed_by_others
from netops_routing.leaks import leaked
from netops_routing.loaded import Snapshot
from netops_routing.local_routes import generated_route, static_route
from netops_routing.model.protocols import NOT_EXPORTED, Bgp
from netops_routing.model.router import Vrf
from netops_routing.rib_view import NOTHING, RibView
from netops_routing.routes import BgpPath, RibEntry, RibHop, RibRoute, Through


class Ribs(RibView):
    def __init__(
        self, snapshot: Snapshot, destination: Prefix | None = None, *, ignore_as_set: bool = False
    ) -> None:
        super().__init__(snapshot)
        self.bgp = BgpPaths(
            self, self.covering(destination) if destination else [], ignore_as_set=ignore_as_set
        )
        self.ospf = {family: OspfRoutes(self, family) for family in (4, 6)}
        self.isis = {family: IsisRoutes(self, family) for family in (4, 6)}

    def own_routes(self, vrf: Vrf, prefix: Prefix) -> list[RibRoute]:
        """From anything but BGP, the best first."""
        ospf, connected = vrf.ospf.get(prefix.family), self.connected(vrf, prefix)
        found = [
            connected,
            static_route(self, vrf, prefix, connected) if prefix in vrf.statics else None,
            generated_route(self, vrf, prefix) if prefix in vrf.generated else None,
            self.ospf[prefix.family].route(vrf, ospf, prefix) if ospf and not connected else None,
            self.isis[prefix.family].route(vrf, vrf.isis, prefix) if vrf.isis and not connected else None,
        ]
        if len(vrf.config.vrfs) > 1:
            found += (route for route, _ in leaked(self, vrf, prefix, through_bgp=False))
        usable = (each for each in found if each and each.distance <= vrf.config.dialect.highest_distance)
        return sorted(usable, key=lambda route: route.distance)

    def _entry(self, name: str, prefix: Prefix) -> RibEntry | None:
        vrf = self.snapshot.vrf(name)
        routes, best, paths = self.own_routes(vrf, prefix), None, list[BgpCandidate]()
        igp = routes[0] if routes else None
        self._doubt_what_is_not_modelled(vrf, prefix, igp)
        if vrf.bgp and (paths := self.bgp.candidates(vrf, vrf.bgp, prefix, igp, self._also_in(vrf, igp))):
            best, learnt = _from_bgp(vrf, vrf.bgp, prefix, paths)
            if learnt and learnt.distance <= vrf.config.dialect.highest_distance:
                routes = sorted([*routes, learnt], key=lambda route: route.distance)
        route = _over(routes[0], routes[1]) if routes[1:] else routes[0] if routes else None
        if route and best and vrf.bgp and not (best.learnt or best.leaked_from):
            route = _with_race(vrf, vrf.bgp, route, paths)
        ospf, family = vrf.ospf.get(prefix.family), prefix.family
        keeps_all = vrf.bgp and (vrf.config.dialect.is_frr or "add-path" in vrf.bgp.settings)
        entry = RibEntry(
            route,
            self._passed_on(vrf, vrf.bgp, route, best, paths) if vrf.bgp else None,
            tuple(each.path for each in paths) if keeps_all else (),
            self.ospf[family].externals.announced(vrf, ospf, prefix, route, best) if ospf else None,
            self.isis[family].redistributed(vrf, vrf.isis, prefix, route, best) if vrf.isis else (),
        )
        return None if entry == NOTHING else entry

    def _doubt_what_is_not_modelled(self, vrf: Vrf, prefix: Prefix, igp: RibRoute | None) -> None:
        self.solver.remark(vrf.config.name)
        if vrf.config.unmodelled:
            self.doubt_all(vrf, prefix)
            if not (igp and is_unbeatable(vrf, igp)):
                for about in unknown_sources(vrf):
                    self.doubt_all(vrf, about)

    def _also_in(self, vrf: Vrf, route: RibRoute | None) -> list[str]:
        """The IGPs that count a connected subnet as their own route."""
        if not (route and route.protocol == "connected" and vrf.config.dialect.redistributes_igp_links):
            return []
        prefix = route.prefix
        runs_ospf = vrf.ospf and any(
            each.announced == prefix for each in self.ospf[prefix.family].graph.interfaces(vrf)
        )
        return ["ospf"] * bool(runs_ospf) + claimed_by_others(vrf, route)

    def _passed_on(
        self, vrf: Vrf, bgp: Bgp, route: RibRoute | None, best: BgpPath | None, paths: list[BgpCandidate]
    ) -> BgpPath | None:
        dialect = vrf.config.dialect
        if route is None or (route.protocol == "bgp" and best):
            return best
        if best and bgp.settings.value("advertise-inactive", dialect.advertises_inactive):
            return best
        if dialect.exports_its_table and NOT_EXPORTED not in route.communities:
            path = route.as_path(route.sources[0] if route.sources else bgp.source)
            return path._replace(metric=route.metric or None)
        own = (each.path for each in paths if not (each.path.learnt or each.path.is_aggregate or each.leaked))
        return next(own, None)


def is_unbeatable(vrf: Vrf, route: RibRoute) -> bool:
    """No protocol's route to the same prefix would be preferred."""
    return not route.leaked_from and route.distance <= vrf.config.dialect.distances["static"]


def unknown_sources(vrf: Vrf) -> list[str]:
    """The subjects of notes on protocols that may bring it any route."""
    is_in_a_vpn = vrf.table and (vrf.bgp or vrf.takes_leaks)
    return ["routes", "vpn"] if is_in_a_vpn else ["routes"]


def _distance(vrf: Vrf, bgp: Bgp, family: int, kind: str) -> int:
    return int(bgp.settings.value((family, f"{kind} distance"), vrf.config.dialect.distances[kind]))


def _distance_of(vrf: Vrf, bgp: Bgp, family: int, candidate: BgpCandidate) -> int:
    stated = candidate.path.distance
    return (
        _distance(vrf, bgp, family, "ibgp" if candidate.is_internal else "ebgp") if stated is None else stated
    )


def _from_bgp(
    vrf: Vrf, bgp: Bgp, prefix: Prefix, paths: list[BgpCandidate]
) -> tuple[BgpPath, RibRoute | None]:
    choice = choose(vrf, bgp, prefix.family, paths)
    path = (best := choice.used[0]).path
    if path.is_aggregate and bgp.aggregates.value(prefix).is_installed:
        why = "its own aggregate, which discards what no longer prefix takes"
        distance = _distance(vrf, bgp, prefix.family, "aggregate")
        return path, RibRoute(prefix, "bgp", distance, frozenset(), why, (path.origin_source,))
    distance = _distance_of(vrf, bgp, prefix.family, best)
    if best.leaked:
        return path, best.leaked._replace(protocol="bgp", distance=distance, kind="ebgp")
    if path.learnt is None:
        return path, None
    kind = "iBGP" if best.is_internal else "eBGP"
    return path, RibRoute(
        prefix,
        "bgp",
        distance,
        frozenset[RibHop]().union(*(each.hops for each in choice.used)),
        f"{kind} {choice.why}",
        choice.sources,
        path.metric or 0,
        path.tag,
        kind.lower(),
        Through().union(*(each.through for each in choice.used)),
        choice.tie,
        min(filter(None, map(_next_hop, choice.used)), default=None),
        path.communities,
    )


def _next_hop(candidate: BgpCandidate) -> int | None:
    """An IPv6 route over an IPv4 session, as in 6PE, has its sender's address."""
    path = candidate.path
    return path.next_hop or (path.learnt.address if path.learnt and candidate.through else None)


def _over(winner: RibRoute, loser: RibRoute) -> RibRoute:
    why = f"{winner.why}; its distance of {winner.distance} beats the {loser.distance} of {loser.protocol}"
    return winner._replace(why=why) if winner.distance < loser.distance else winner


def _with_race(vrf: Vrf, bgp: Bgp, route: RibRoute, paths: list[BgpCandidate]) -> RibRoute:
    """A route that a router announces itself keeps out a BGP route that would have kept it out."""
    family = route.prefix.family
    better = [
        each for each in paths if each.path.learnt and _distance_of(vrf, bgp, family, each) < route.distance
    ]
    if route.protocol == "bgp" or not better:
        return route
    return route._replace(
        tie=f"{vrf.name} puts this route into BGP. Had the path from {better[0].sender} come first, it would stay"
    )
