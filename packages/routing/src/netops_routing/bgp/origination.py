"""What a router puts into BGP itself: by `network`, by redistribution, and as an aggregate."""

from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

from netops_routing.addresses import Prefix
from netops_routing.bgp.spread import Spread
from netops_routing.model.protocols import Aggregate, Bgp, Redistribution
from netops_routing.model.router import Vrf
from netops_routing.model.settings import Source
from netops_routing.rib_view import RibView
from netops_routing.routes import AsPath, BgpPath, Refusal, RibRoute

_INCOMPLETE = 2


class Origination:
    def __init__(
        self, ribs: RibView, spread: Spread, likely: Sequence[Prefix], *, ignore_as_set: bool
    ) -> None:
        """`likely` are the prefixes that will be worked out in any case."""
        self._ribs, self._spread, self._likely, self._ignore_as_set = ribs, spread, likely, ignore_as_set

    def path(
        self, vrf: Vrf, bgp: Bgp, prefix: Prefix, igp: RibRoute | None, also_in: Sequence[str] = ()
    ) -> BgpPath | Refusal | None:
        """`igp` is its best route from anything but BGP, and `also_in` are other protocols that claim it."""
        refusal: Refusal | None = None
        for made in self._announced(vrf, bgp, prefix, igp, also_in):
            if isinstance(made, BgpPath):
                return made
            refusal = refusal or made
        return (self._aggregate(vrf, bgp, prefix) if prefix in bgp.aggregates else None) or refusal

    def _announced(
        self, vrf: Vrf, bgp: Bgp, prefix: Prefix, igp: RibRoute | None, also_in: Sequence[str]
    ) -> Iterator[BgpPath | Refusal]:
        dialect = vrf.config.dialect
        if prefix in bgp.networks:
            options, source = bgp.networks[prefix]
            needs_route = bgp.settings.value("import-check", dialect.network_needs_route)
            if igp is None and needs_route and "always" not in options.words:
                yield Refusal(
                    f"{vrf.name} has a network statement for it, but no route to exactly that", source
                )
            else:
                path = _own(vrf, bgp, source, igp)
                path = path if igp and dialect.network_copies_igp else path._replace(metric=0, next_hop=None)
                yield self._ribs.apply(vrf, options.policy, prefix, path)
        for protocol in (igp.protocol, *also_in) if igp else ():
            options, source = bgp.redistributes.get((prefix.family, protocol), (None, bgp.source))
            if igp and options and _is_redistributed(vrf, bgp, igp, options):
                metric = igp.metric if options.metric is None else options.metric
                origin = _INCOMPLETE if protocol not in dialect.redistributed_as_igp else 0
                path = _own(vrf, bgp, source, igp)._replace(origin=origin, metric=metric)
                yield self._ribs.apply(vrf, options.policy, prefix, path)

    def _aggregate(self, vrf: Vrf, bgp: Bgp, prefix: Prefix) -> BgpPath | None:
        options: Aggregate = bgp.aggregates.value(prefix)
        path = self._summed(vrf, bgp, prefix, as_set=options.as_set and not self._ignore_as_set)
        mapped = path and self._ribs.apply(vrf, options.attributes, prefix, path)
        return mapped if isinstance(mapped, BgpPath) else path

    def _summed(self, vrf: Vrf, bgp: Bgp, prefix: Prefix, *, as_set: bool) -> BgpPath | None:
        path = _own(vrf, bgp, bgp.aggregates.source(prefix), None)._replace(is_aggregate=True)
        if not as_set and not vrf.config.dialect.is_frr:  # then any one route under it is enough
            likely = takewhile(lambda each: each.length > prefix.length, self._likely)
            parts = self._parts(vrf, chain(filter(prefix.covers, likely), self._later(vrf, prefix)))
            return path if next(parts, None) or self._has_any_route(vrf, prefix) else None
        if not (found := list(self._parts(vrf, self._later(vrf, prefix)))):
            return path if self._has_any_route(vrf, prefix) else None
        path = path._replace(origin=max(each.origin for each in found))
        if not as_set:
            return path
        communities = frozenset[str]().union(*(each.communities for each in found))
        return path._replace(as_path=_merged({each.as_path for each in found}), communities=communities)

    def _has_any_route(self, vrf: Vrf, wide: Prefix) -> bool:
        return vrf.config.dialect.aggregates_any_route and any(self._ribs.routes_inside(vrf, wide))

    def _later(self, vrf: Vrf, wide: Prefix) -> Iterator[Prefix]:
        """A generator, so that they are listed only if they are needed."""
        yield from self._spread.held_inside(vrf.name, wide)

    def _parts(self, vrf: Vrf, prefixes: Iterator[Prefix]) -> Iterator[BgpPath]:
        for prefix in prefixes:
            if self._spread.may_hold(vrf.name, prefix):
                entry = self._ribs.entry(vrf.name, prefix)
                paths = entry.bgp_all if vrf.config.dialect.is_frr else filter(None, [entry.bgp])
                yield from (path for path in paths if not path.is_aggregate)


def _own(vrf: Vrf, bgp: Bgp, source: Source, route: RibRoute | None) -> BgpPath:
    return (route.as_path(source) if route else BgpPath(source))._replace(
        weight=vrf.config.dialect.own_weight, local_preference=bgp.settings.value("local-preference", 100)
    )


def _is_redistributed(vrf: Vrf, bgp: Bgp, route: RibRoute, options: Redistribution) -> bool:
    takes_all = vrf.config.dialect.redistributes_everything
    if not (takes_all or route.prefix.length or (route.prefix.family, "default-information") in bgp.settings):
        return False
    if route.protocol != "ospf":
        return True
    if "match" in options.words:
        return route.kind in options.words
    return takes_all or route.kind == "internal" or not vrf.config.dialect.ospf_into_bgp_is_internal


def _merged(paths: set[AsPath]) -> AsPath:
    """What they all begin with, and then the set of the rest."""
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, zip(*paths, strict=False))))
    parts = (each for path in paths for each in path[shared:])
    rest = frozenset[int]().union(*({each} if isinstance(each, int) else each for each in parts))
    return (*next(iter(paths))[:shared], *([rest] if rest else []))
