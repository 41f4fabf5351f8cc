"""The IS-IS route to a prefix: at level 1, at level 2, or by what a router passes from one to the other."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from netops_routing.addresses import Prefix
from netops_routing.igp.isis_graph import IsisGraph
from netops_routing.igp.redistribution import redistribution_for
from netops_routing.igp.spf import limited
from netops_routing.model.protocols import Isis
from netops_routing.model.router import Vrf
from netops_routing.model.settings import Statements
from netops_routing.rib_view import RibView
from netops_routing.routes import BgpPath, RibHop, RibRoute


class _Advert(NamedTuple):
    metric: int
    is_external: bool = False
    tag: int = 0
    hops: frozenset[RibHop] = frozenset()
    """None for a router's own."""


class IsisRoutes:
    def __init__(self, ribs: RibView, family: int) -> None:
        self._ribs, self._family = ribs, family
        self.graph = IsisGraph(ribs.links, family)

    def route(self, vrf: Vrf, isis: Isis, prefix: Prefix) -> RibRoute | None:
        snapshot, dialect = self._ribs.snapshot, vrf.config.dialect
        level, best, how = self._best(vrf, isis, prefix)
        if best or any(snapshot.vrf(name).isis for name in snapshot.origins(prefix)):
            for caveat in self.graph.caveats(vrf):
                self._ribs.solver.remark(caveat)
        usual = dialect.distances[f"isis {level}{' external' * bool(best and best.is_external)}"]
        distance = isis.settings.value(
            ("distance", level, bool(best and best.is_external)), isis.settings.value("distance", usual)
        )
        if prefix in isis.summaries and any(self._summary(vrf, isis, each, prefix) for each in isis.levels):
            why = "its own IS-IS summary, which discards what no longer prefix takes"
            return RibRoute(prefix, "isis", distance, frozenset(), why, (isis.summaries.source(prefix),))
        if best is None:
            return None
        hops, tie = limited(best.hops, isis.settings.value("maximum-paths", dialect.igp_paths))
        ports = {hop.port for hop in hops}
        sources = tuple(each.source for port, each in self.graph.circuits(vrf).items() if port.name in ports)
        why = f"the lowest IS-IS metric, {best.metric}, at level {level}{how}"
        return RibRoute(
            prefix, "isis", distance, hops, why, sources, best.metric, best.tag, f"level {level}", tie=tie
        )

    def _best(self, vrf: Vrf, isis: Isis, prefix: Prefix) -> tuple[int, _Advert | None, str]:
        low = self._level_1(vrf, prefix) if 1 in isis.levels else None
        high = self._level_2(vrf, prefix) if 2 in isis.levels else None
        distances = vrf.config.dialect.distances
        is_outranked = low and high and low.is_external and not high.is_external
        if low and not (is_outranked and distances["isis 1 external"] > distances["isis 2"]):
            return 1, low, ""
        if high or 1 not in isis.levels:
            return 2, high, ""
        if leaked := self._nearest(
            vrf, 1, ((each, self._passed_down(each, prefix)) for each in self._borders(vrf, 1))
        ):
            return 1, leaked, ", leaked from level 2"
        is_the_default = (self._family, "default", 1) in isis.redistributes
        if prefix.length or is_the_default or self._leads_out(vrf) or isis.settings.value("ignore-attached"):
            return 1, None, ""
        attached = (each for each in self._borders(vrf, 1) if self._is_attached(each))
        return (
            1,
            self._nearest(vrf, 1, ((each, _Advert(0)) for each in attached)),
            ", to the nearest attached router",
        )

    def _nearest(self, vrf: Vrf, level: int, adverts: Iterable[tuple[Vrf, _Advert | None]]) -> _Advert | None:
        tree = self.graph.tree(vrf, level)
        found = [
            advert._replace(metric=tree[far].cost + advert.metric, hops=tree[far].hops)
            for far, advert in adverts
            if advert and far is not vrf
        ]
        if not found:
            return None
        best = min(found, key=lambda each: each.metric)
        return best._replace(
            hops=best.hops.union(*(each.hops for each in found if each.metric == best.metric))
        )

    def _origins(self, vrf: Vrf, level: int, prefix: Prefix) -> list[Vrf]:
        snapshot, tree = self._ribs.snapshot, self.graph.tree(vrf, level)
        named = map(snapshot.vrf, dict.fromkeys([*snapshot.origins(prefix), *snapshot.isis_borders]))
        return [each for each in named if each in tree and each is not vrf]

    def _borders(self, vrf: Vrf, level: int) -> list[Vrf]:
        """The other routers of a level that run both."""
        others = (each for each in self.graph.tree(vrf, level) if each is not vrf)
        return [each for each in others if each.isis and len(each.isis.levels) == 2]

    def _level_1(self, vrf: Vrf, prefix: Prefix) -> _Advert | None:
        return self._nearest(
            vrf, 1, ((each, self._advert(each, 1, prefix)) for each in self._origins(vrf, 1, prefix))
        )

    def _level_2(self, vrf: Vrf, prefix: Prefix) -> _Advert | None:
        others = dict.fromkeys([*self._origins(vrf, 2, prefix), *self._borders(vrf, 2)])
        return self._nearest(vrf, 2, ((each, self._advert(each, 2, prefix)) for each in others))

    def _advert(self, vrf: Vrf, level: int, prefix: Prefix) -> _Advert | None:
        assert vrf.isis
        for wide, (levels, _) in vrf.isis.summaries.items():
            if level in levels and wide.covers(prefix):
                return self._summary(vrf, vrf.isis, level, wide) if wide == prefix else None
        return self._unsummarised(vrf, vrf.isis, level, prefix)

    def _summary(self, vrf: Vrf, isis: Isis, level: int, wide: Prefix) -> _Advert | None:
        inside = self._ribs.snapshot.inside(wide) if level in isis.summaries.value(wide) else ()
        parts = filter(None, (self._unsummarised(vrf, isis, level, each) for each in inside))
        return min(parts, key=lambda each: each.metric, default=None)

    def _unsummarised(self, vrf: Vrf, isis: Isis, level: int, prefix: Prefix) -> _Advert | None:
        if own := min(self._of_its_links(vrf, isis, level, prefix), default=None):
            return own
        if isis.redistributes and (path := dict(self._ribs.entry(vrf.name, prefix).into_isis).get(level)):
            return _Advert(path.metric or 0, bool(isis.settings.value(("narrow", level))), path.tag)
        if level == 1 or 1 not in isis.levels or not vrf.config.dialect.isis_leaks_up:
            return None
        low = self._level_1(vrf, prefix)
        stays = low and low.is_external and vrf.config.dialect.exports_its_table
        return low if low and not stays and self._may_cross(vrf, "policy up", 2, prefix, low) else None

    def _of_its_links(self, vrf: Vrf, isis: Isis, level: int, prefix: Prefix) -> Iterator[_Advert]:
        dialect = vrf.config.dialect
        for port, address in vrf.subnets.get(prefix, ()):
            circuit = self.graph.circuits(vrf).get(port)
            if circuit is None or port.is_unnumbered or not self._ribs.links.is_up(vrf, port):
                continue
            # FRR lists a subnet at every level of the router, whatever the circuit's own are.
            is_listed = level in circuit.levels or dialect.is_frr or (level == 2 and 1 in circuit.levels)
            if not is_listed or (isis.settings.value("passive-only") and not circuit.is_passive):
                continue
            metric = self.graph.metric(circuit, level if dialect.is_frr or level in circuit.levels else 1)
            path = BgpPath(
                address.source,
                metric=metric,
                protocols=frozenset({"connected"}),
                ports=frozenset({port.name}),
            )
            mapped = self._ribs.apply(vrf, isis.settings.value("policy own"), prefix, path, level=level)
            if isinstance(mapped, BgpPath):
                yield _Advert(mapped.metric or 0, False, mapped.tag or port.settings.value("isis tag", 0))

    def _passed_down(self, vrf: Vrf, prefix: Prefix) -> _Advert | None:
        assert vrf.isis
        if (self._family, "policy down") not in vrf.isis.settings or self._level_1(vrf, prefix):
            return None
        high = self._level_2(vrf, prefix)
        return high if high and self._may_cross(vrf, "policy down", 1, prefix, high) else None

    def _may_cross(self, vrf: Vrf, key: str, into: int, prefix: Prefix, advert: _Advert) -> bool:
        assert vrf.isis
        protocols = frozenset({"isis", f"level {3 - into}"})
        path = BgpPath(vrf.isis.source, metric=advert.metric, tag=advert.tag, protocols=protocols)
        name = vrf.isis.settings.value((self._family, key))
        return isinstance(self._ribs.apply(vrf, name, prefix, path, level=into), BgpPath)

    def _is_attached(self, vrf: Vrf) -> bool:
        """It tells level 1 that it leads to other areas."""
        settings = vrf.isis.settings if vrf.isis else Statements()
        is_quiet = settings.value("not attached") or (
            settings.value("overload") and not vrf.config.dialect.is_frr
        )
        return not is_quiet and self._leads_out(vrf)

    def _leads_out(self, vrf: Vrf) -> bool:
        if not (isis := vrf.isis) or 2 not in isis.levels:
            return False
        others = (each.isis for each in self.graph.tree(vrf, 2) if each.isis and each is not vrf)
        return any(vrf.config.dialect.is_frr or each.areas.keys().isdisjoint(isis.areas) for each in others)

    def redistributed(
        self, vrf: Vrf, isis: Isis, prefix: Prefix, route: RibRoute | None, best: BgpPath | None
    ) -> tuple[tuple[int, BgpPath], ...]:
        """What a router puts into each level, given the route that it uses."""
        found = []
        for level in isis.levels:
            stated = [key[1] for key in isis.redistributes if (key[0], key[2]) == (self._family, level)]
            if not (key := redistribution_for(vrf, "isis", stated, prefix, route)):
                continue
            options, source = isis.redistributes[self._family, key, level]
            if "always" not in options.words and (route is None or route.protocol == "isis"):
                continue
            path = self._ribs.seen(vrf, route, best) if route else BgpPath(source)
            mapped = self._ribs.apply(
                vrf, options.policy, prefix, path._replace(metric=options.metric), level=level, is_export=True
            )
            if isinstance(mapped, BgpPath):
                found.append((level, BgpPath(source, metric=mapped.metric, tag=mapped.tag)))
        return tuple(found)
