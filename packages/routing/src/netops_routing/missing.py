"""Why a router lacks a route: where each prefix that could carry the traffic stops."""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from netops_routing.addresses import Prefix
from netops_routing.bgp.exchange import originates_default
from netops_routing.bgp.sessions import BgpSession
from netops_routing.edge import joined_to
from netops_routing.local_routes import static_way, target_of
from netops_routing.model.router import Vrf
from netops_routing.outline import prefixes_of
from netops_routing.ribs import Ribs
from netops_routing.routes import Refusal, shut_port
from netops_text.plain import some_of

_MAX_ROUTERS, _MAX_REASONS = 200, 2


def why_missing(ribs: Ribs, vrf: Vrf, destination: Prefix) -> list[str]:
    """For each prefix that is longer than the one it uses."""
    route = ribs.route_to(vrf, destination)
    longer = (each for each in ribs.covering(destination) if not route or each.length > route.prefix.length)
    origins = {
        prefix: found
        for prefix in longer
        if (found := _origins(ribs, prefix)) or not ribs.snapshot.origins(prefix)
    }
    reasons = [
        f"{prefix}: {reason}."
        for prefix, found in origins.items()
        for reason in islice(_distinct(_reasons(ribs, vrf, prefix, found)), _MAX_REASONS)
    ]
    if reasons or route:
        return reasons
    for prefix in origins:
        if holders := [each for each in origins[prefix] if ribs.route(each, prefix)]:
            return [f"{prefix}: {_not_learnt(ribs, vrf, prefix, holders)}."]
    return [f"No router in the snapshot has a route that holds {destination}."]


def _origins(ribs: Ribs, prefix: Prefix) -> list[Vrf]:
    """The index names some that only have an address in it."""
    named = map(ribs.snapshot.vrf, ribs.snapshot.origins(prefix)[:_MAX_ROUTERS])
    return list(islice((each for each in named if prefix in prefixes_of(each)[0]), 2 * _MAX_REASONS))


def _not_learnt(ribs: Ribs, vrf: Vrf, prefix: Prefix, holders: list[Vrf]) -> str:
    names, joined = some_of([each.name for each in holders], 3), joined_to(ribs, [vrf], prefix.family)
    if len(joined) < _MAX_ROUTERS and set(joined).isdisjoint(holders):
        return f"no chain of working BGP sessions or IGP neighbours leads from {vrf.name} to {names}"
    return f"{names} has it, and none of the routers in between passes it on to {vrf.name}"


def _distinct(reasons: Iterator[str]) -> Iterator[str]:
    seen = set[str]()
    for reason in reasons:
        if reason not in seen:
            seen.add(reason)
            yield reason


def _reasons(ribs: Ribs, vrf: Vrf, prefix: Prefix, origins: list[Vrf]) -> Iterator[str]:
    yield from _at_its_origin(ribs, vrf, prefix)
    yield from _in_ospf(ribs, vrf, prefix)
    yield from _in_isis(ribs, vrf, prefix)
    yield from _in_bgp(ribs, vrf, prefix)
    for origin in origins:
        yield from _at_its_origin(ribs, origin, prefix)
        if origin.config is vrf.config and origin is not vrf and ribs.route(origin, prefix):
            yield f"{origin.name} has it, and it is not leaked from there"
        elif origin is not vrf:
            yield from _not_announced(ribs, origin, prefix)


def _at_its_origin(ribs: Ribs, vrf: Vrf, prefix: Prefix) -> Iterator[str]:
    for port, _ in vrf.subnets.get(prefix, ()):
        if end := ribs.links.shut_end(vrf, port):
            yield str(shut_port(end.vrf, end.port))
    for static in vrf.statics.get(prefix, ()):
        if not static_way(ribs, vrf, prefix, static):
            yield f"{vrf.name} has a static route, but no way to {target_of(static)} ({static.source})"


def _not_announced(ribs: Ribs, vrf: Vrf, prefix: Prefix) -> Iterator[str]:
    entry, routes, bgp = ribs.entry(vrf.name, prefix), ribs.own_routes(vrf, prefix), vrf.bgp
    if entry.bgp and ribs.snapshot.speaker(vrf.name).hides(prefix):
        yield _hidden(vrf, prefix)
    own = ribs.bgp.own.path(vrf, bgp, prefix, next(iter(routes), None)) if bgp else None
    ospf = vrf.ospf.get(prefix.family)
    if isinstance(own, Refusal):
        yield str(own)
    elif own is None and bgp and prefix in bgp.aggregates:
        yield f"{vrf.name} has no route under its aggregate ({bgp.aggregates.source(prefix)})"
    elif not (prefix.length or entry.route or entry.into_ospf) and ospf and "default" in ospf.redistributes:
        source = ospf.redistributes.source("default")
        yield f"{vrf.name} announces a default route in OSPF only while it has one, and it has none ({source})"
    elif routes and not (entry.bgp or _is_in_ospf(ribs, vrf, prefix) or _is_in_isis(ribs, vrf, prefix)):
        where = f" ({routes[0].sources[0]})" if routes[0].sources else ""
        yield f"{vrf.name} has it as a {routes[0].protocol} route{where}, and does not announce it"


def _hidden(vrf: Vrf, prefix: Prefix) -> str:
    assert vrf.bgp
    aggregates = vrf.bgp.aggregates
    summary = next(each for each in aggregates if aggregates.value(each).summary_only and each.covers(prefix))
    return f"{vrf.name} announces only its summary {summary} ({aggregates.source(summary)})"


def _in_ospf(ribs: Ribs, start: Vrf, prefix: Prefix) -> Iterator[str]:
    graph = ribs.ospf[prefix.family].graph
    waiting, seen = deque([start]), {start}
    while waiting and len(seen) < _MAX_ROUTERS:
        vrf = waiting.popleft()
        for end in graph.interfaces(vrf):
            for far in ribs.links.attached(vrf, end.port):
                is_silent = not any(each.port is far.port for each in graph.interfaces(far.vrf))
                if is_silent and not end.is_passive and _is_in_ospf(ribs, far.vrf, prefix):
                    yield f"{far.vrf.name} does not run OSPF on {far.port.name}, towards {vrf.name}"
        for near, other in graph.facing(vrf):
            refusal = graph.mismatch(near, other)
            if refusal and _is_in_ospf(ribs, other.vrf, prefix):
                yield f"{vrf.name} and {other.vrf.name} are no OSPF neighbours, since {refusal}"
            elif not refusal and other.vrf not in seen:
                seen.add(other.vrf)
                waiting.append(other.vrf)


def _is_in_ospf(ribs: Ribs, vrf: Vrf, prefix: Prefix) -> bool:
    entry = ribs.entry(vrf.name, prefix)
    is_own = any(end[0] is vrf for end in ribs.ospf[prefix.family].areas.target(prefix).ends)
    return bool(is_own or entry.into_ospf or (entry.route and entry.route.protocol == "ospf"))


def _in_isis(ribs: Ribs, start: Vrf, prefix: Prefix) -> Iterator[str]:
    graph = ribs.isis[prefix.family].graph
    waiting, seen = deque([start]), {start}
    while waiting and len(seen) < _MAX_ROUTERS:
        vrf = waiting.popleft()
        for port, near in graph.circuits(vrf).items():
            for far in ribs.links.attached(vrf, port):
                other = graph.circuits(far.vrf).get(far.port)
                levels = graph.shared_levels(near, other) if other else Refusal(f"{far} does not run IS-IS")
                if isinstance(levels, Refusal) and _is_in_isis(ribs, far.vrf, prefix):
                    yield f"{vrf.name} and {far.vrf.name} are no IS-IS neighbours, since {levels}"
                elif not isinstance(levels, Refusal) and far.vrf not in seen:
                    seen.add(far.vrf)
                    waiting.append(far.vrf)


def _is_in_isis(ribs: Ribs, vrf: Vrf, prefix: Prefix) -> bool:
    entry, circuits = ribs.entry(vrf.name, prefix), ribs.isis[prefix.family].graph.circuits(vrf)
    is_own = any(port in circuits for port, _ in vrf.subnets.get(prefix, ()))
    return bool(is_own or entry.into_isis or (entry.route and entry.route.protocol == "isis"))


def _in_bgp(ribs: Ribs, start: Vrf, prefix: Prefix) -> Iterator[str]:
    """Outwards from the router, to the nearest ones that have a path."""
    snapshot, spread = ribs.snapshot, ribs.bgp.spread
    waiting, seen = deque([start.name]), {start.name}
    while waiting:
        vrf = snapshot.vrf(waiting.popleft())
        igp = next(iter(ribs.own_routes(vrf, prefix)), None)
        for peer, sender in ribs.bgp.neighbours(vrf):
            session = None if prefix.length else ribs.bgp.session(peer, sender)
            sends_default = isinstance(session, BgpSession) and originates_default(session.far, prefix)
            if not (sends_default or (spread.may_hold(sender, prefix) and ribs.entry(sender, prefix).bgp)):
                if sender not in seen and len(seen) < _MAX_ROUTERS:
                    seen.add(sender)
                    waiting.append(sender)
            elif snapshot.speaker(sender).hides(prefix):
                yield _hidden(snapshot.vrf(sender), prefix)
            else:
                offers = ribs.bgp.offers(peer, sender, prefix, igp)
                yield from (
                    f"from {sender} to {vrf.name}, {each}" for each in offers[:1] if isinstance(each, Refusal)
                )
