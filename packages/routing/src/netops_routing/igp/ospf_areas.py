"""How far a prefix or a router is in OSPF: inside an area, or by what its borders announce."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from netops_routing.addresses import Prefix
from netops_routing.igp.ospf_graph import BACKBONE, OspfGraph
from netops_routing.model.router import Vrf
from netops_routing.policy import list_permits
from netops_routing.rib_view import RibView
from netops_routing.routes import RibHop


class OspfTarget(NamedTuple):
    ends: tuple[tuple[Vrf, int, int], ...]
    """Where it is attached: a router, an area, and the cost from that router."""
    prefix: Prefix | None = None
    """None for a router."""


class OspfWay(NamedTuple):
    is_between_areas: bool
    cost: int
    area: int
    hops: frozenset[RibHop]


def cheapest(found: Iterable[OspfWay]) -> OspfWay | None:
    ordered = sorted(found, key=lambda each: each[:3])
    equal = [each for each in ordered if each[:2] == ordered[0][:2]]
    return (
        equal[0]._replace(hops=frozenset[RibHop]().union(*(each.hops for each in equal))) if equal else None
    )


class OspfAreas:
    def __init__(self, ribs: RibView, graph: OspfGraph, family: int) -> None:
        self._ribs, self._graph, self._family = ribs, graph, family
        self._ways: dict[tuple[Vrf, OspfTarget], list[OspfWay]] = {}
        self._targets: dict[Prefix, OspfTarget] = {}
        self._borders: dict[tuple[Vrf, int], list[Vrf]] = {}

    def target(self, prefix: Prefix) -> OspfTarget:
        if prefix not in self._targets:
            snapshot, links = self._ribs.snapshot, self._ribs.links
            ends = (
                (vrf, each.area, each.cost)
                for vrf in map(snapshot.vrf, snapshot.origins(prefix))
                for each in self._graph.interfaces(vrf)
                if each.announced == prefix and links.is_up(vrf, each.port)
            )
            self._targets[prefix] = OspfTarget(tuple(ends), prefix)
        return self._targets[prefix]

    def ways(self, vrf: Vrf, target: OspfTarget) -> list[OspfWay]:
        """The best way in each area that it may use."""
        if (vrf, target) not in self._ways:
            areas = self._graph.areas(vrf)
            is_on_backbone = any(near.area == BACKBONE for near, _ in self._graph.adjacent(vrf))
            believed = {BACKBONE} if is_on_backbone else areas
            found = (
                cheapest(self.inside(vrf, area, target))
                or cheapest(self._by_borders(vrf, area, target) if area in believed else ())
                for area in areas
            )
            self._ways[vrf, target] = list(filter(None, found))
        return self._ways[vrf, target]

    def inside(self, vrf: Vrf, area: int, target: OspfTarget) -> Iterator[OspfWay]:
        tree = self._graph.tree(vrf, area)
        for end, its_area, cost in target.ends:
            if its_area == area and end in tree:
                yield OspfWay(False, tree[end].cost + cost, area, tree[end].hops)

    def borders(self, vrf: Vrf, area: int) -> list[Vrf]:
        """The other routers of an area that join it to the backbone, or the backbone to another."""
        if (vrf, area) not in self._borders:
            others = (each for each in self._graph.tree(vrf, area) if each is not vrf)
            self._borders[vrf, area] = list(filter(self._graph.is_border, others))
        return self._borders[vrf, area]

    def _by_borders(self, vrf: Vrf, area: int, target: OspfTarget) -> Iterator[OspfWay]:
        tree = self._graph.tree(vrf, area)
        for border in self.borders(vrf, area):
            if (cost := self._announced_into(border, area, target)) is not None:
                yield OspfWay(True, tree[border].cost + cost, area, tree[border].hops)

    def _announced_into(self, border: Vrf, area: int, target: OspfTarget) -> int | None:
        """The cost in a border's summary, if it sends one."""
        ospf, kind, prefix = border.ospf[self._family], self._graph.kind(border, area), target.prefix
        if kind.name != "normal" and prefix and not prefix.length and kind.default == "summary":
            return int(ospf.settings.value(("default-cost", area), 1))
        if kind.no_summary or (kind.name != "normal" and prefix is None):
            return None
        if prefix and not self._passes(border, area, "in", prefix):
            return None
        for own in self._graph.areas(border) - {area} if prefix and ospf.summaries else ():
            if prefix and (cost := self.range_cost(border, own, prefix)) is not None:
                return cost
        best = cheapest(
            each for own in self._graph.areas(border) for each in self.inside(border, own, target)
        )
        if best and prefix and any(own == best.area and wide.covers(prefix) for own, wide in ospf.summaries):
            return None
        if best is None and area != BACKBONE:
            best = cheapest(self._by_borders(border, BACKBONE, target))
        if (
            best is None
            or best.area == area
            or (prefix and not self._passes(border, best.area, "out", prefix))
        ):
            return None
        return best.cost

    def _passes(self, border: Vrf, area: int, way: str, prefix: Prefix) -> bool:
        name = border.ospf[self._family].settings.value(("filter", area, way))
        return name is None or list_permits(border, "prefix-list", name, prefix)

    def range_cost(self, border: Vrf, area: int, wide: Prefix) -> int | None:
        """None unless it announces that range, for which the area must have a prefix inside it."""
        ospf = border.ospf[self._family]
        if (summary := ospf.summaries.value((area, wide))) is None or summary.is_hidden:
            return None
        costs: dict[Prefix, int] = {}
        for vrf, branch in self._graph.tree(border, area).items():
            for each in self._graph.interfaces(vrf):
                part = each.announced
                if (
                    part
                    and each.area == area
                    and wide.covers(part)
                    and self._ribs.links.is_up(vrf, each.port)
                ):
                    costs[part] = min(costs.get(part, 2**32), branch.cost + each.cost)
        if not costs or summary.cost is not None:
            return summary.cost if costs else None
        return (min if ospf.settings.value("rfc1583", border.config.dialect.rfc1583) else max)(costs.values())
