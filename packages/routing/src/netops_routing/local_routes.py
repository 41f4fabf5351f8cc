"""The routes that a router has with no protocol: static, generated, and copied from its other VRFs."""

from collections.abc import Iterator

from netops_routing.addresses import Prefix, address_text, is_link_local, prefix_of
from netops_routing.model.protocols import Generated, Static
from netops_routing.model.router import Vrf
from netops_routing.rib_view import Resolved, RibView
from netops_routing.routes import BgpPath, RibHop, RibRoute, Through


def static_route(ribs: RibView, vrf: Vrf, prefix: Prefix, connected: RibRoute | None) -> RibRoute | None:
    usable = [
        (each, way) for each in vrf.statics[prefix] if (way := static_way(ribs, vrf, prefix, each, connected))
    ]
    if not usable:
        return None
    lowest = min((each.distance, each.metric) for each, _ in usable)
    statics, ways = zip(
        *(pair for pair in usable if (pair[0].distance, pair[0].metric) == lowest), strict=True
    )
    return RibRoute(
        prefix,
        "static",
        lowest[0],
        frozenset[RibHop]().union(*(way.hops for way in ways)),
        f"a static route to {' and '.join(map(target_of, statics))}",
        tuple(each.source for each in statics),
        lowest[1],
        statics[0].tag,
        next_hop=min((each.gateway for each in statics if each.gateway), default=None),
        through=Through().union(*(way.through for way in ways)),
        communities=statics[0].communities,
    )


def target_of(static: Static) -> str:
    if static.gateway is not None or static.port:
        return static.port or address_text(static.gateway or 0)
    return "Null0" if static.table is None else f"the {static.table or 'global'} table"


def static_way(
    ribs: RibView, vrf: Vrf, prefix: Prefix, static: Static, connected: RibRoute | None = None
) -> Resolved | None:
    config, gateway = vrf.config, static.gateway
    home = vrf if static.table is None else config.vrfs.get(static.table)
    if static.port:
        return _by_port(ribs, vrf, static.port, gateway)
    if home is None:
        return None
    if gateway is None:
        return Resolved(frozenset() if home is vrf else frozenset({RibHop("", home.name)}))
    if home.port_with(gateway) is None and (
        not static.is_recursive or config.dialect.exports_its_table
    ):  # there a gateway on a link is never resolved
        on_link = (ribs.route(home, each) for each in ribs.covering(prefix_of(gateway)) if each != prefix)
        route = next((each for each in on_link if each and each.protocol == "connected"), connected)
        if route and route.prefix.holds(gateway):
            return Resolved(frozenset(ribs.onward(home, route, gateway)))
    return (
        ribs.resolve(home, gateway, prefix if home is vrf else None, connected)
        if static.is_recursive
        else None
    )


def _by_port(ribs: RibView, vrf: Vrf, name: str, gateway: int | None) -> Resolved | None:
    config = vrf.config
    if (port := config.ports.get(name)) is None:  # FRR prints no port that has no settings
        return Resolved(frozenset({RibHop(name, None, gateway)})) if config.dialect.is_frr else None
    if not ribs.links.is_up(owner := config.vrf(port.table), port):
        return None
    if gateway is not None and not is_link_local(gateway):
        return Resolved(frozenset({ribs.hop_to(vrf, port, gateway)}))
    if len(across := ribs.links.reachable(owner, port)) == 1:
        return Resolved(frozenset({RibHop(name, across[0].vrf.name, gateway, across[0].port.name)}))
    if caveat := ribs.links.uncabled(owner, port, "a static route") if gateway else None:
        ribs.solver.remark(caveat)
    return Resolved(frozenset({RibHop(name, None, gateway)}))


def generated_route(ribs: RibView, vrf: Vrf, prefix: Prefix) -> RibRoute | None:
    options: Generated = vrf.generated.value(prefix)

    def counts(route: RibRoute) -> bool:
        forwards = any(hop.gateway for hop in route.hops)
        path = ribs.seen(vrf, route, ribs.entry(vrf.name, route.prefix).bgp if options.policy else None)
        return (options.discards or forwards) and isinstance(
            ribs.apply(vrf, options.policy, route.prefix, path), BgpPath
        )

    parts: Iterator[RibRoute] = filter(counts, ribs.routes_inside(vrf, prefix))
    first = (
        next(parts, None)
        if options.discards
        else min(parts, key=lambda each: (each.distance, each.prefix), default=None)
    )
    if first is None:
        return None
    why = "its own aggregate, which discards what no longer prefix takes"
    return RibRoute(
        prefix,
        "aggregate",
        options.distance,
        frozenset() if options.discards else first.hops,
        why if options.discards else f"generated from {first.prefix}",
        (vrf.generated.source(prefix),),
        tag=options.tag,
        communities=options.communities,
    )
