"""Routes that pass between the VRFs of one router: by name, or by route targets. None is passed on twice."""

from collections.abc import Iterator

from netops_routing.addresses import Prefix
from netops_routing.model.router import Vrf
from netops_routing.model.settings import Source
from netops_routing.rib_view import RibView
from netops_routing.routes import BgpPath, RibRoute


def targets(vrf: Vrf, family: int, way: str) -> frozenset[str]:
    return frozenset(key[2] for key in vrf.settings if key[:2] == (family, f"{way} target"))


def leak_sources(vrf: Vrf, family: int) -> list[Vrf]:
    """The VRFs from which it may take routes."""
    wanted, has_policy = targets(vrf, family, "import"), (family, "import policy") in vrf.settings
    return [
        other
        for table, other in vrf.config.vrfs.items()
        if other is not vrf
        and (
            (family, table) in vrf.leaks
            or (wanted and (family, "export policy") in other.settings)
            or wanted & targets(other, family, "export")
            or (has_policy and not wanted and "auto-export" in other.settings)
        )
    ]


def leaked(
    ribs: RibView, vrf: Vrf, prefix: Prefix, *, through_bgp: bool
) -> Iterator[tuple[RibRoute, BgpPath]]:
    """Each is the route that another VRF uses, and its path as it arrives."""
    family, by_table = prefix.family, vrf.config.dialect.exports_its_table
    for other in leak_sources(vrf, family):
        named = vrf.leaks.get((family, other.table))
        if (named[0].through_bgp if named else not by_table) != through_bgp:
            continue
        if by_table and not named and not all("auto-export" in each.settings for each in (vrf, other)):
            continue
        route, best = (entry := ribs.entry(other.name, prefix)).route, entry.bgp
        if route is None or route.leaked_from or (through_bgp and (best is None or best.leaked_from)):
            continue
        path = best if best and through_bgp else ribs.seen(other, route, best)
        path = path._replace(protocols=path.protocols | {f"vrf {other.table}"})
        arrived = (
            ribs.apply(vrf, named[0].policy, prefix, path)
            if named
            else _by_targets(ribs, other, vrf, prefix, path)
        )
        if isinstance(arrived, BgpPath):
            source: Source = named[1] if named else _import_line(vrf, family)
            why = f"leaked from {f'VRF {other.table}' if other.table else 'the global table'}: {route.why}"
            yield (
                route._replace(
                    why=why, sources=(source, *route.sources), leaked_from=other.name, tag=arrived.tag
                ),
                arrived._replace(leaked_from=other.name, next_hop=None, is_aggregate=False),
            )


def _import_line(vrf: Vrf, family: int) -> Source:
    keys = (key for key in vrf.settings if key[:2] in ((family, "import target"), (family, "import policy")))
    return vrf.settings.source(next(keys))


def _by_targets(ribs: RibView, giver: Vrf, vrf: Vrf, prefix: Prefix, path: BgpPath) -> BgpPath | None:
    family = prefix.family
    own = frozenset(each for each in path.communities if not each.startswith("target:"))
    path = path._replace(communities=own | targets(giver, family, "export"))
    sent = ribs.apply(giver, giver.settings.value((family, "export policy")), prefix, path, is_export=True)
    sent = sent if isinstance(sent, BgpPath) or giver.config.dialect.export_map_filters else path
    wanted = targets(vrf, family, "import")
    if not isinstance(sent, BgpPath) or (wanted and wanted.isdisjoint(sent.communities)):
        return None
    taken = ribs.apply(vrf, vrf.settings.value((family, "import policy")), prefix, sent)
    return taken if isinstance(taken, BgpPath) else None
