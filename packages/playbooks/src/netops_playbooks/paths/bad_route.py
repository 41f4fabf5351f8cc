"""A route or policy rule, put in by hand, that drops traffic or sends it the wrong way."""

from dataclasses import replace
from itertools import pairwise

from netops_network.tables import Seen
from netops_playbooks.confidence import OBSERVED, corroborated_if, guessed, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.links import address_claim
from netops_playbooks.paths.routers import RoutedNetwork
from netops_playbooks.paths.walk import LEARNT, Walk, WalkedPath, length_of, route_claim, walk_to
from netops_types import CauseKind
from netops_types.capabilities import ROUTES
from netops_types.router_facts import RouteEntry

_DYNAMIC = (*LEARNT, "connected", "kernel", "direct")
# A static route with this distance is meant to count only when the real one is gone.
_FLOATING = 200


async def bad_route(walk: Walk, path: WalkedPath) -> tuple[Finding | None, bool]:
    """And whether it stands whatever else is broken. If not, it may only be catching what lost its way."""
    if found := _by_rule(walk, path):
        return found, True
    last = path.routers[-1]
    seen = walk.best.get(last) if path.outcome == "drop" else _misleading(walk, path)
    if seen is None:
        return None, False
    router, prefix = seen.record.device, seen.record.prefix
    alike = await _offers(walk, seen)
    hides_a_route = _hides_a_route(alike)
    is_floating = any(offer.active and (offer.distance or 0) >= _FLOATING for offer in alike)
    longest = max((length_of(each) for each in walk.best.values()), default=0)
    stated = int(str(walk.target).partition("/")[2] or (24 if walk.target.version == 4 else 48))
    is_wide = length_of(seen) < (longest if walk.target.router else max(longest, stated))
    if path.outcome == "drop":
        asker = _announcer(walk.network, router, alike) if seen.record.protocol == "bgp" else None
        found = blame(CauseKind.BLACKHOLE_ROUTE, [asker, router] if asker else [router]).because(
            f"{router} discards traffic to {walk.target}"
            + (f", by a route that {asker} announces." if asker else "."),
            [
                route_claim(seen),
                *(address_claim(p) for key, p in walk.network.map.ports.items() if key == (asker, "lo")),
            ],
            f"On {asker or router}, find out why {prefix} is discarded, then remove that route.",
            basis=OBSERVED,
        )
    else:
        how = {"loop": "in a loop", "unresolved": "to a dead next hop"}.get(path.outcome, "the wrong way")
        is_sure = hides_a_route or (path.outcome == "loop" and walk.target.router)
        found = blame(CauseKind.WRONG_ROUTE, [router]).because(
            f"A static route on {router} sends traffic to {walk.target} {how}.",
            [route_claim(seen)],
            f"On {router}, remove or correct the route to {prefix}.",
            basis=corroborated_if(is_sure, "The route hides no other, and may be meant."),
        )
    if is_wide or is_floating:
        return replace(
            found, basis=guessed("The route may only catch traffic that lost a better one.")
        ), False
    # Another router asked for it, or it may be the one by which a whole prefix is announced.
    is_for_many = not (walk.target.router or hides_a_route or prefix.endswith(("/32", "/128")))
    if seen.record.protocol in _DYNAMIC or is_for_many:
        unsure = inferred("The route may be meant: another router asked for it, or it covers a whole prefix.")
        return replace(found, basis=unsure), False
    return found, hides_a_route


def falsely_announced(walk: Walk, path: WalkedPath) -> Finding | None:
    """Another AS draws the traffic by a route that it lacks itself, and that is no summary of the owner's."""
    home = walk.best.get(walk.target.router or "")
    for here, ahead in pairwise(path.routers):
        drawn, own = walk.best.get(here), walk.best.get(ahead)
        if not (home and drawn and drawn.record.protocol == "bgp" and length_of(drawn) >= length_of(home)):
            continue
        lacks_it = ahead not in walk.unread and (own is None or length_of(own) < length_of(drawn))
        if lacks_it and ahead != home.record.device and walk.network.has_ebgp_between([here, ahead]):
            prefix = drawn.record.prefix
            return blame(CauseKind.WRONG_ROUTE, [ahead], between=[here, ahead]).because(
                f"{ahead} announces {prefix} to {here}, and has no such route. "
                f"{walk.target} is at {home.record.device}.",
                [
                    *map(route_claim, filter(None, [drawn, own, home])),
                    *(address_claim(far) for _, far in path.links if far.record.device == ahead),
                ],
                f"On {ahead}, look for a network statement or a table map: show bgp {prefix}",
                basis=inferred("The two tables were not read at the same moment."),
            )
    return None


def _announcer(network: RoutedNetwork, router: str, offers: list[RouteEntry]) -> str | None:
    """The one neighbour from which it can have that BGP route."""
    first = {offer.as_path.split()[0] for offer in offers if offer.as_path}
    sessions = (seen.record for seen in network.sessions if seen.record.device == router and seen.record.up)
    found = {network.map.far_end(each) for each in sessions if not first or str(each.remote_as) in first}
    return found.pop() if len(found) == 1 else None


async def with_origin(network: RoutedNetwork, target: End) -> End:
    """A prefix that is on no port belongs to the router that discards it in order to announce it."""
    if target.router or target.can_answer:
        return target
    tables = await walk_to(network, None, target)
    own = [seen for seen in tables.best.values() if seen.record.prefix == target.prefix]
    droppers = [seen for seen in own if seen.record.action == "drop"]
    leaves = any(not tables.by_default(name) for name in tables.served)
    if leaves or len(droppers) != 1 or _hides_a_route(await _offers(tables, droppers[0])):
        return target
    return replace(target, router=droppers[0].record.device)


async def _offers(walk: Walk, seen: Seen[RouteEntry]) -> list[RouteEntry]:
    """What each protocol has for the route's prefix."""
    router = seen.record.device
    found = await walk.network.of_one(router, ROUTES(devices=[router], destination=walk.target.address))
    alike = [offer.record for offer in found or () if offer.record.prefix == seen.record.prefix]
    return [
        each
        for each in alike
        if each.table == seen.record.table or (router, each.table) not in walk.network.map.vrfs
    ]


def _hides_a_route(offers: list[RouteEntry]) -> bool:
    return any(not offer.active and offer.protocol in _DYNAMIC for offer in offers)


def _by_rule(walk: Walk, path: WalkedPath) -> Finding | None:
    """One that diverts traffic from a main table that would have delivered it."""
    plain = replace(walk, rules=[])
    for rule in reversed(path.rules):
        if rule.router in plain.served:
            route = walk.tables.get((rule.router, rule.table or ""))
            is_here = path.outcome == "drop" and path.routers[-1] == rule.router
            kind = CauseKind.BLACKHOLE_ROUTE if is_here else CauseKind.WRONG_ROUTE
            return blame(kind, [rule.router]).because(
                f"A policy rule on {rule.router} {'discards' if is_here else 'diverts'} traffic to {walk.target}.",
                [rule.proof, route_claim(route) if route else None],
                f"On {rule.router}, review the rule '{rule.text}': ip rule show",
                basis=OBSERVED if is_here or path.outcome == "loop" else inferred("The rule may be meant."),
            )
    return None


def _misleading(walk: Walk, path: WalkedPath) -> Seen[RouteEntry] | None:
    """The last static route on the path that leads no nearer to the destination."""
    distance = walk.network.map.distances(filter(None, [walk.target.router]))
    for router, following in reversed(list(zip(path.routers, [*path.routers[1:], None], strict=True))):
        seen = walk.best.get(router)
        if not seen or seen.record.protocol in _DYNAMIC or walk.by_default(router):
            continue
        if following is None and path.outcome == "loop":
            continue
        if distance.get(following or "", len(distance)) >= distance.get(router, 0):
            return seen
    return None
