"""OSPF's route to a prefix: inside an area, between areas, or from outside."""

from netops_routing.addresses import Prefix
from netops_routing.igp.ospf_areas import OspfAreas, cheapest
from netops_routing.igp.ospf_externals import OspfExternals, best_externals
from netops_routing.igp.ospf_graph import OspfGraph
from netops_routing.igp.spf import limited
from netops_routing.model.protocols import Ospf
from netops_routing.model.router import Vrf
from netops_routing.policy import list_permits
from netops_routing.rib_view import RibView
from netops_routing.routes import BgpPath, RibHop, RibRoute


class OspfRoutes:
    def __init__(self, ribs: RibView, family: int) -> None:
        self._ribs, self._family = ribs, family
        self.graph = OspfGraph(ribs.links, family)
        self.areas = OspfAreas(ribs, self.graph, family)
        self.externals = OspfExternals(ribs, self.graph, self.areas, family)

    def route(self, vrf: Vrf, ospf: Ospf, prefix: Prefix) -> RibRoute | None:
        route = self._learnt(vrf, ospf, prefix)
        if route or self._may_be_in_ospf(prefix):
            for caveat in self.graph.caveats(vrf):
                self._ribs.solver.remark(caveat)
        if ospf.summaries and all(
            each.is_between_areas for each in self.areas.ways(vrf, self.areas.target(prefix))
        ):
            route = self._own_summary(vrf, ospf, prefix) or route
        return route if route and self._is_installed(vrf, ospf, route) else None

    def _may_be_in_ospf(self, prefix: Prefix) -> bool:
        snapshot = self._ribs.snapshot
        return any(self._family in snapshot.vrf(name).ospf for name in snapshot.origins(prefix))

    def _learnt(self, vrf: Vrf, ospf: Ospf, prefix: Prefix) -> RibRoute | None:
        tag, kind, tie, dialect = 0, "internal", None, vrf.config.dialect
        if way := cheapest(self.areas.ways(vrf, self.areas.target(prefix))):
            hops, metric, why = (
                way.hops,
                way.cost,
                "between areas" if way.is_between_areas else "inside the area",
            )
        elif offered := self.externals.offered(vrf, ospf, prefix):
            used, tie = best_externals(vrf, offered, self._family)
            _, way, path, border = used[0]
            hops = frozenset[RibHop]().union(*(each.way.hops for each in used))
            tag, kind = path.tag, f"external {path.metric_type}"
            metric = (path.metric or 0) + way.cost * (path.metric_type == 1)
            why = f"as type {path.metric_type} from {border.name} ({path.origin_source}), {way.cost} away"
        if not way or not hops:
            return None
        hops, too_many = limited(hops, ospf.settings.value("maximum-paths", dialect.igp_paths))
        ports = {hop.port for hop in hops}
        rank = "external" if kind != "internal" else "inter-area" if way.is_between_areas else "intra-area"
        usual = ospf.settings.value(
            "distance", dialect.distances["ospf external" if rank == "external" else "ospf"]
        )
        return RibRoute(
            prefix,
            "ospf",
            ospf.settings.value(("distance", rank), usual),
            hops,
            f"the lowest OSPF cost, {metric}, {why}",
            tuple(each.source for each in self.graph.interfaces(vrf) if each.port.name in ports),
            metric,
            tag,
            kind,
            tie=tie or too_many,
        )

    def _own_summary(self, vrf: Vrf, ospf: Ospf, prefix: Prefix) -> RibRoute | None:
        for (area, wide), (_, source) in ospf.summaries.items():
            if wide == prefix and (
                self.externals.summary(vrf, ospf, wide)
                if area is None
                else self.graph.is_border(vrf) and self.areas.range_cost(vrf, area, wide) is not None
            ):
                why = "its own OSPF summary, which discards what no longer prefix takes"
                return RibRoute(
                    prefix, "ospf", vrf.config.dialect.distances["ospf"], frozenset(), why, (source,)
                )
        return None

    def _is_installed(self, vrf: Vrf, ospf: Ospf, route: RibRoute) -> bool:
        """A filter on the way in keeps a route from this table alone."""
        kind, name = ospf.settings.value("import", (None, None))
        if kind == "policy":
            return isinstance(self._ribs.apply(vrf, name, route.prefix, route.as_path(ospf.source)), BgpPath)
        return kind is None or list_permits(vrf, kind, name, route.prefix)
