"""A BGP session that is up, and that the route does not cross."""

import asyncio
from collections.abc import Collection
from dataclasses import replace

from netops_network.routed import ends_of
from netops_network.tables import Seen
from netops_playbooks.confidence import OBSERVED, guessed, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths.bgp import Session, detail, way_back
from netops_playbooks.paths.routers import RoutedNetwork, in_vrf
from netops_playbooks.paths.walk import Walk, route_claim
from netops_routing.running.policy import judge
from netops_routing.running.statements import in_bgp
from netops_types import CauseKind, Claim
from netops_types.capabilities import BGP_ROUTES
from netops_types.router_facts import RouteEntry

_MAX_SESSIONS_ASKED = 4


async def not_advertised(walk: Walk, holders: Collection[str], lacking: Collection[str]) -> list[Finding]:
    network = walk.network
    pairs = [
        (advertiser, receiver)
        for advertiser in network.sessions
        if advertiser.record.up
        and _carries_it(walk, advertiser)
        # A reflector may have the route, and itself depend on a client that lacks it.
        and (advertiser.record.device in holders or _has_it_from_bgp(walk, advertiser.record.device))
        and network.map.far_end(advertiser.record) in lacking
        and (receiver := way_back(network, advertiser))
        and _carries_it(walk, receiver)
        and not _has_it_from_bgp(walk, receiver.record.device)
    ]
    family = f"ipv{walk.target.version}Unicast"
    # Of two sessions between one pair of routers, only one may be meant for this family.
    meant = [pair for pair in pairs if any(family in (detail(s, "families") or [family]) for s in pair)]
    nearness = network.map.distances(filter(None, [walk.target.router]))
    meant.sort(
        key=lambda pair: (
            _is_internal(pair[0]),
            not (_policies(pair[0], "out") or _policies(pair[1], "in")),
            not _reflects(network, pair[0].record.device),
            nearness.get(pair[0].record.device, 0),
        )
    )
    asked = (_across(walk, *pair, family) for pair in meant[:_MAX_SESSIONS_ASKED])
    return list(filter(None, await asyncio.gather(*asked)))


async def refused_at_the_border(walk: Walk) -> Finding | None:
    """No router has the route. What an outsider offers cannot be read, but a policy that would refuse it can."""
    network, prefix = walk.network, walk.target.prefix or walk.target.address
    outer = [side for side in network.sessions if side.record.up and not network.map.far_end(side.record)]
    for side in [side for side in outer if _carries_it(walk, side)][:_MAX_SESSIONS_ASKED]:
        found = await _filtered(walk, side, "in", prefix, side.record.peer, None)
        if found and found.confidence == "high":
            return replace(found, basis=inferred("Nothing shows that the peer offers the route."))
    return None


def _carries_it(walk: Walk, side: Session) -> bool:
    return side.record.vrf == walk.vrfs.get(side.record.device)


def _has_it_from_bgp(walk: Walk, router: str) -> bool:
    own = walk.best.get(router)
    is_learnt = own and own.record.protocol == "bgp" and own.record.action == "forward"
    return bool(is_learnt) and not walk.by_default(router)


def _is_internal(side: Session) -> bool:
    return side.record.local_as == side.record.remote_as


def _reflects(network: RoutedNetwork, router: str) -> bool:
    return any(side.record.device == router and detail(side, "reflector_client") for side in network.sessions)


def _policies(side: Session, direction: str) -> list[str]:
    return list(dict.fromkeys(detail(side, f"policy_{direction}") or []))


def _settings(side: Session) -> Claim:
    return side.shows(f"The session of {side.record.device} to {side.record.peer} is up.", "detail")


async def _exchanged(walk: Walk, side: Session, direction: str) -> list[Seen[RouteEntry]] | None:
    router = side.record.device
    question = BGP_ROUTES(
        device=router, peer=side.record.peer, destination=walk.target.address, direction=direction
    )
    found = await walk.network.of_one(router, in_vrf(question, side.record.vrf))
    return found and [s for s in found if not (walk.target.router and s.record.prefix.endswith("/0"))]


async def _across(walk: Walk, advertiser: Session, receiver: Session, family: str) -> Finding | None:
    one, other, target = advertiser.record.device, receiver.record.device, walk.target
    for side in (advertiser, receiver):
        if family not in (detail(side, "families") or [family]):
            router = side.record.device
            return blame(CauseKind.ROUTE_NOT_ANNOUNCED, [router]).because(
                f"{router} has not turned on IPv{target.version} for its BGP peer {side.record.peer}.",
                [_settings(side)],
                f"On {router}, in that address family: neighbor {side.record.peer} activate",
                basis=inferred("The session may not be meant to carry that family."),
            )
    offered = await _exchanged(walk, advertiser, "advertised")
    if offered is None:
        return None
    if not offered:
        return await _not_offered(walk, advertiser, other)
    route = offered[0].record
    sent = offered[0].shows(f"{one} announces {route.prefix} to it.", "as_path")
    taken = await _exchanged(walk, receiver, "accepted")
    if taken and taken[0].record.action == "unresolved":
        return _bad_next_hop(walk, advertiser, route, taken[0], sent)
    if taken == [] and (found := await _filtered(walk, receiver, "in", route.prefix, one, sent)):
        return found
    has_its_as = str(receiver.record.local_as) in (route.as_path or "").split()
    is_looped = taken == [] and has_its_as and not _is_internal(receiver)
    if (
        is_looped
        and (route.as_path or "").split()[-1] == str(receiver.record.local_as)
        and _is_inside(walk, other)
    ):
        return None  # its own route has come back, and nobody takes that from outside
    why = "Its own AS is in the path." if is_looped else "The reason is unknown."
    return blame(CauseKind.OTHER, [other, one] if is_looped else [other]).because(
        f"{other} is offered a route to {target} by {one}, and does not use it. {why}",
        [sent, _settings(receiver)],
        f"On {other}: show bgp ipv{target.version} unicast {route.prefix}",
        basis=inferred("Nothing proves why the route is not used."),
    )


async def _not_offered(walk: Walk, advertiser: Session, other: str) -> Finding:
    network, one, target = walk.network, advertiser.record.device, walk.target
    own = walk.best.get(one)
    has_it = route_claim(own) if own else None
    prefix = own.record.prefix if own else target.address
    protocol = str(own.record.protocol) if own else "connected"
    sections = [] if protocol == "bgp" else await network.configuration([one])
    origin = protocol == "bgp" or in_bgp([seen.record for seen in sections], target.address, protocol)
    announced = origin if isinstance(origin, str) else prefix
    if origin and (found := await _filtered(walk, advertiser, "out", announced, other, has_it)):
        return found
    why, basis = "", inferred("Nothing shows that the route is meant to be announced.")
    if origin is False:
        why = " No network or redistribute statement covers it."
    elif protocol == "bgp" and _is_internal(advertiser) and not detail(advertiser, "reflector_client"):
        why = f" What it learns by iBGP it passes only to reflector clients, and {other} is none."
        basis = basis if _reflects(network, one) else guessed(f"Nothing shows that {one} should reflect.")
    return blame(CauseKind.ROUTE_NOT_ANNOUNCED, [one]).because(
        f"{one} has a route to {target}, and does not announce it to {other}.{why or ' The reason is unknown.'}",
        [has_it, _settings(advertiser)],
        f"On {one}: show bgp ipv{target.version} unicast {prefix}",
        basis=basis,
    )


async def _filtered(
    walk: Walk, side: Session, direction: str, prefix: str, other: str, proof: Claim | None
) -> Finding | None:
    """Most sessions have a policy, so it is blamed with confidence only if its own words deny the prefix."""
    router, target = side.record.device, walk.target
    does = f"keeps {target} from {other}" if direction == "out" else f"refuses {target} from {other}"
    if detail(side, f"policy_{direction}_missing"):
        return blame(CauseKind.ROUTE_FILTER, [router]).because(
            f"{router} has no {direction}bound policy for an eBGP peer, so it {does}.",
            [proof, _settings(side)],
            f"On {router}, give the neighbor {side.record.peer} a route map, as ebgp-requires-policy demands.",
            basis=OBSERVED,
        )
    policies = _policies(side, direction)
    sections = await walk.network.configuration([router]) if policies else []
    rulings = [(policy, judge(policy, prefix, [seen.record for seen in sections])) for policy in policies]
    suspects = [
        pair for each in ("deny", "unlisted", "unknown") for pair in rulings if pair[1].action == each
    ]
    if not suspects:
        return None
    policy, ruling = suspects[0]
    shown = [s.shows(f"This is {router}'s policy.", "lines") for s in sections if s.record is ruling.section]
    # An address that we chose may never have been meant to cross.
    is_sure = ruling.action == "deny" or (ruling.action == "unlisted" and target.is_stated)
    return blame(CauseKind.ROUTE_FILTER, [router]).because(
        f"The {direction}bound {policy} of {router} {'probably ' if ruling.action == 'unknown' else ''}{does}.",
        [proof, _settings(side), *shown],
        f"On {router}: show bgp neighbors {side.record.peer}",
        basis=OBSERVED if is_sure else inferred("The policy's words do not show that it denies this prefix."),
    )


def _is_inside(walk: Walk, router: str) -> bool:
    """Links that cross no border join it to the target."""
    network = walk.network
    borders = [set(ends) for ends in map(ends_of, network.map.links) if network.has_ebgp_between(ends)]
    return walk.target.router in network.map.distances([router], cut=borders)


def _bad_next_hop(
    walk: Walk, advertiser: Session, offered: RouteEntry, taken: Seen[RouteEntry], sent: Claim
) -> Finding:
    network, other = walk.network, taken.record.device
    hop = next((hop.via for hop in taken.record.next_hops or ()), None)
    border = next((s for s in network.sessions if s.record.peer == hop and not _is_internal(s)), None)
    headline = f"{other} cannot use its route to {walk.target}, because it cannot reach the next hop, {hop}."
    if border and _is_internal(advertiser):
        router = border.record.device
        return blame(CauseKind.WRONG_ROUTE, [router]).because(
            f"{headline} {router} passes it on unchanged.",
            [sent, route_claim(taken), _settings(border)],
            f"On {router}, set next-hop-self towards its iBGP peers, or put that link into the IGP.",
            basis=inferred("The next hop was not seen to be the only thing that is wrong."),
        )
    is_rewritten = hop not in {each.via for each in offered.next_hops or ()} and not network.map.owners(hop)
    return blame(
        CauseKind.WRONG_ROUTE, [other] if is_rewritten else [advertiser.record.device, other]
    ).because(
        headline,
        [sent, route_claim(taken)],
        f"Ask why {other} cannot reach {hop}.",
        basis=guessed("Nothing shows why the next hop cannot be reached."),
    )
