"""OSPF's external routes: what a router announces, and which of them another uses."""

from collections.abc import Iterator
from typing import NamedTuple

from netops_routing.addresses import Prefix, classful, prefix_of
from netops_routing.igp.ospf_areas import OspfAreas, OspfTarget, OspfWay, cheapest
from netops_routing.igp.ospf_graph import BACKBONE, OspfGraph
from netops_routing.igp.redistribution import redistribution_for
from netops_routing.model.dialects import IOS
from netops_routing.model.protocols import Ospf
from netops_routing.model.router import Vrf
from netops_routing.rib_view import RibView
from netops_routing.routes import BgpPath, Caveat, RibRoute


class OspfExternal(NamedTuple):
    rank: tuple[bool, int, bool, int]
    """The lowest wins: type 2, its metric, a second-rate way to its border, and the cost."""
    way: OspfWay
    path: BgpPath
    border: Vrf


class OspfExternals:
    def __init__(self, ribs: RibView, graph: OspfGraph, areas: OspfAreas, family: int) -> None:
        self._ribs, self._graph, self._areas, self._family = ribs, graph, areas, family

    def announced(
        self, vrf: Vrf, ospf: Ospf, prefix: Prefix, route: RibRoute | None, best: BgpPath | None
    ) -> BgpPath | None:
        """What a router puts into OSPF, given the route that it uses."""
        if (None, prefix) in ospf.summaries:
            return self.summary(vrf, ospf, prefix)
        if any(area is None and wide.covers(prefix) for area, wide in ospf.summaries):
            return None
        return self._redistributed(vrf, ospf, prefix, route, best)

    def summary(self, vrf: Vrf, ospf: Ospf, wide: Prefix) -> BgpPath | None:
        options, source = ospf.summaries[None, wide]
        routes = () if options.is_hidden else self._ribs.routes_inside(vrf, wide)
        parts = filter(None, (self._redistributed(vrf, ospf, each.prefix, each, None) for each in routes))
        lowest = min(parts, key=lambda each: (each.metric_type, each.metric or 0), default=None)
        return lowest and lowest._replace(origin_source=source, next_hop=None)

    def _redistributed(
        self, vrf: Vrf, ospf: Ospf, prefix: Prefix, route: RibRoute | None, best: BgpPath | None
    ) -> BgpPath | None:
        if not (key := redistribution_for(vrf, "ospf", ospf.redistributes.keys(), prefix, route)):
            return None
        options, source = ospf.redistributes[key]
        is_always, metrics = "always" in options.words, vrf.config.dialect.ospf_metrics
        if not is_always and (route is None or route.protocol == "ospf"):
            return None
        if key == "default":
            usual = 1 if is_always else metrics[2]
        else:
            own = route.metric if route and key == "any" and route.protocol != "bgp" else 0
            usual = own or ospf.settings.value("default-metric", metrics[key == "bgp"])
        path = (self._ribs.seen(vrf, route, best) if route else BgpPath(source))._replace(
            origin_source=source,
            metric=usual if options.metric is None else options.metric,
            metric_type=options.metric_type,
            tag=route.tag if route and options.tag is None else options.tag or 0,
        )
        if not isinstance(
            mapped := self._ribs.apply(vrf, options.policy, prefix, path, is_export=True), BgpPath
        ):
            return None
        needs_subnets = vrf.config.dialect is IOS and key != "default" and "subnets" not in options.words
        if needs_subnets and self._family == 4 and prefix.length > classful(prefix.start).length:
            text = f"redistribute {key} lacks 'subnets', without which older releases leave {prefix} out"
            self._ribs.solver.remark(Caveat(vrf.config.name, text, source))
        address = self._forwarding_address(vrf, route) if route and not is_always else None
        return BgpPath(
            source, metric=mapped.metric, metric_type=mapped.metric_type, tag=mapped.tag, next_hop=address
        )

    def _forwarding_address(self, vrf: Vrf, route: RibRoute) -> int | None:
        gateway = route.gateway
        for each in self._graph.interfaces(vrf) if self._family == 4 and gateway else ():
            is_shared = vrf.config.dialect.is_frr or (not each.is_passive and each.is_broadcast(4))
            if gateway and each.address and each.address.subnet.holds(gateway) and is_shared:
                return gateway
        return None

    def offered(self, vrf: Vrf, ospf: Ospf, prefix: Prefix) -> list[OspfExternal]:
        prefers_own_area = (
            not ospf.settings.value("rfc1583", vrf.config.dialect.rfc1583) and self._family == 4
        )

        def is_second_rate(way: OspfWay) -> bool:
            return prefers_own_area and (way.is_between_areas or way.area == BACKBONE)

        found = []
        for border, path, ways in self._heard(vrf, prefix):
            to_border = min(ways, key=lambda each: (is_second_rate(each), each.cost, -each.area))
            if way := to_border if path.next_hop is None else self._to_address(vrf, path.next_hop):
                metric, is_type_2 = path.metric or 0, path.metric_type == 2
                rank = (
                    is_type_2,
                    metric * is_type_2,
                    is_second_rate(way),
                    way.cost + metric * (not is_type_2),
                )
                found.append(OspfExternal(rank, way, path, border))
        return found

    def _heard(self, vrf: Vrf, prefix: Prefix) -> Iterator[tuple[Vrf, BgpPath, list[OspfWay]]]:
        """Each announcement that reaches a router, with its ways to the router that made it."""
        graph, snapshot = self._graph, self._ribs.snapshot
        for border in map(snapshot.vrf, snapshot.ospf_borders):
            if border is vrf or self._family not in border.ospf:
                continue
            ends = [(border, area, 0) for area in sorted(graph.areas(border))]
            normal = OspfTarget(tuple(end for end in ends if graph.kind(border, end[1]).name == "normal"))
            nssas = [area for _, area, _ in ends if graph.kind(border, area).name == "nssa"]
            ways = list(self._areas.ways(vrf, normal)) if normal.ends else []
            near = [way for area in nssas for way in self._areas.inside(vrf, area, OspfTarget(tuple(ends)))]
            if not prefix.length:
                for way in near:
                    if graph.kind(border, way.area).default == "external":
                        settings, source = (
                            border.ospf[self._family].settings,
                            border.ospf[self._family].areas.source(way.area),
                        )
                        yield (
                            border,
                            BgpPath(source, metric=settings.value(("default-cost", way.area), 1)),
                            [way],
                        )
                near = [] if normal.ends else near
            translators = [] if normal.ends or near else self._translators(vrf, border, nssas)
            if not (ways or near or translators) or not (
                path := self._ribs.entry(border.name, prefix).into_ospf
            ):
                continue
            address = path.next_hop or (self._address_in(border, nssas) if translators else None)
            yield border, path._replace(next_hop=address), ways + near + translators

    def _translators(self, vrf: Vrf, border: Vrf, nssas: list[int]) -> list[OspfWay]:
        """The ways to those who announce an NSSA's externals to the other areas."""
        others = (each for area in nssas for each in self._areas.borders(border, area) if each is not vrf)
        return [way for each in others for way in self._areas.ways(vrf, OspfTarget(((each, BACKBONE, 0),)))]

    def _address_in(self, border: Vrf, areas: list[int]) -> int | None:
        up = (each for each in self._graph.interfaces(border) if each.area in areas and not each.port.is_shut)
        own = [(each.port.is_loopback, each.address.ip) for each in up if each.address]
        return max(own)[1] if own else None

    def _to_address(self, vrf: Vrf, ip: int) -> OspfWay | None:
        """A forwarding address counts only if OSPF itself leads to it."""
        if vrf.port_with(ip):
            return None
        for prefix in self._ribs.covering(prefix_of(ip)):
            target = self._areas.target(prefix)
            if way := cheapest(self._areas.ways(vrf, target)):
                own = (each.port for each in self._graph.interfaces(vrf) if each.announced == prefix)
                is_near = any(end is vrf and cost == way.cost for end, _, cost in target.ends)
                return way._replace(
                    hops=way.hops | {self._ribs.hop_to(vrf, port, ip) for port in own if is_near}
                )
        return None


def best_externals(
    vrf: Vrf, offered: list[OspfExternal], family: int
) -> tuple[list[OspfExternal], str | None]:
    """Those in use, and the tie if a real router's choice can differ."""
    lowest = min(each.rank for each in offered)
    by_the_rfc = [each for each in offered if each.rank == lowest]
    if not vrf.config.dialect.is_frr or len(offered) < 3:
        return by_the_rfc, None
    # FRR takes them in turn, and after each notes that one's border as the best route's, even if it lost.
    # So the next is compared with the best one's cost, but with the last one's kind of way.
    first, *others = sorted(offered, key=lambda each: each.border.router_id(each.border.ospf[family]))
    used, rank = [first], first.rank
    for each in others:
        used = [each] if each.rank < rank else [*used, each] if each.rank == rank else used
        rank = (*used[0].rank[:2], each.rank[2], used[0].rank[3])
    if {each.border for each in used} == {each.border for each in by_the_rfc}:
        return by_the_rfc, None
    return used, (
        f"RFC 2328 prefers the external from {by_the_rfc[0].border.name}. FRR takes that from "
        f"{used[0].border.name} if it compares them in the order of their router ids"
    )
