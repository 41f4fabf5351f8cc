"""A BGP session that is up, and that the route does not cross."""

import asyncio
import re
from collections.abc import Collection
from dataclasses import replace
from ipaddress import ip_address, ip_network

from netops_network.tables import Seen
from netops_playbooks.confidence import OBSERVED, guessed, inferred
from netops_playbooks.findings import Finding, finding
from netops_playbooks.reach.bgp import Session, detail, way_back
from netops_playbooks.reach.network import Network
from netops_playbooks.reach.policy import judge
from netops_playbooks.reach.walk import Walk, route_claim
from netops_types import CauseKind, Claim
from netops_types.capabilities import BGP_ROUTES
from netops_types.router_facts import Route

_MAX_SESSIONS_ASKED = 4
# The kernel's names for where a route came from, as `redistribute` spells them.
_IN_FRR = {"kernel": "connected", "manual": "kernel", "196": "static"}


async def withheld(walk: Walk, holders: Collection[str], needy: Collection[str]) -> list[Finding]:
    network = walk.network
    pairs = [
        (giver, taker)
        for giver in network.sessions
        if giver.record.up
        # A reflector may have the route, and itself depend on a client that lacks it.
        and (giver.record.device in holders or _has_it_from_bgp(walk, giver.record.device))
        and network.map.far_end(giver.record) in needy
        and (taker := way_back(network, giver))
        and not _has_it_from_bgp(walk, taker.record.device)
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
    for side in outer[:_MAX_SESSIONS_ASKED]:
        found = await _filtered(walk, side, "in", prefix, side.record.peer, None)
        if found and found.confidence == "high":
            return replace(found, basis=inferred("Nothing shows that the peer offers the route."))
    return None


def _has_it_from_bgp(walk: Walk, router: str) -> bool:
    own = walk.best.get(router)
    return bool(
        own
        and own.record.protocol == "bgp"
        and not walk.by_default(router)
        and own.record.action == "forward"
    )


def _is_internal(side: Session) -> bool:
    return side.record.local_as == side.record.remote_as


def _reflects(network: Network, router: str) -> bool:
    return any(side.record.device == router and detail(side, "reflector_client") for side in network.sessions)


def _policies(side: Session, direction: str) -> list[str]:
    return list(dict.fromkeys(detail(side, f"policy_{direction}") or []))


def _settings(side: Session) -> Claim:
    return side.shows(
        f"The session of {side.record.device} to {side.record.peer} is up, and set so.", "detail"
    )


async def _exchanged(walk: Walk, side: Session, direction: str) -> list[Seen[Route]] | None:
    router = side.record.device
    found = await walk.network.of_one(
        router,
        BGP_ROUTES(
            device=router, peer=side.record.peer, destination=walk.target.address, direction=direction
        ),
    )
    return found and [
        seen for seen in found if not (walk.target.router and seen.record.prefix.endswith("/0"))
    ]


async def _across(walk: Walk, giver: Session, taker: Session, family: str) -> Finding | None:
    one, other, target = giver.record.device, taker.record.device, walk.target
    for side in (giver, taker):
        if family not in (detail(side, "families") or [family]):
            router = side.record.device
            return finding(
                CauseKind.ROUTE_NOT_ANNOUNCED,
                [router],
                f"{router} has not turned on IPv{target.version} for its BGP peer {side.record.peer}.",
                [_settings(side)],
                f"On {router}, in that address family: neighbor {side.record.peer} activate",
                basis=inferred("The session may not be meant to carry that family."),
            )
    offered = await _exchanged(walk, giver, "advertised")
    if offered is None:
        return None
    if not offered:
        return await _not_offered(walk, giver, other)
    route = offered[0].record
    sent = offered[0].shows(f"{one} announces {route.prefix} to it.", "as_path")
    taken = await _exchanged(walk, taker, "accepted")
    if taken and taken[0].record.action == "unresolved":
        return _bad_next_hop(walk, giver, taken[0], sent)
    if taken == [] and (found := await _filtered(walk, taker, "in", route.prefix, one, sent)):
        return found
    is_looped = (
        taken == []
        and not _is_internal(taker)
        and str(taker.record.local_as) in (route.as_path or "").split()
    )
    why = "Its own AS is in the path." if is_looped else "The reason is unknown."
    return finding(
        CauseKind.OTHER,
        [other, one] if is_looped else [other],
        f"{other} is offered a route to {target} by {one}, and does not use it. {why}",
        [sent, _settings(taker)],
        f"On {other}: show bgp ipv{target.version} unicast {route.prefix}",
        basis=inferred("Nothing proves why the route is not used."),
    )


async def _not_offered(walk: Walk, giver: Session, other: str) -> Finding:
    network, one, target = walk.network, giver.record.device, walk.target
    own = walk.best.get(one)
    has_it = route_claim(own) if own else None
    prefix = own.record.prefix if own else target.address
    is_learnt, step = (
        bool(own and own.record.protocol == "bgp"),
        f"On {one}: show bgp ipv{target.version} unicast {prefix}",
    )
    lines = [
        line
        for seen in ([] if is_learnt else await network.configuration([one]))
        if seen.record.section.startswith("router bgp")
        for line in seen.record.lines
    ]
    listed = [match[1] for line in lines if (match := re.match(r"network ([\da-f.:]+/\d+)", line))]
    listed = [each for each in listed if ip_address(target.address) in ip_network(each, strict=False)]
    protocol = _IN_FRR.get(str(own.record.protocol), own.record.protocol) if own else "connected"
    is_in_bgp = is_learnt or listed or any(line.startswith(f"redistribute {protocol}") for line in lines)
    if is_in_bgp and (
        found := await _filtered(walk, giver, "out", next(iter(listed), prefix), other, has_it)
    ):
        return found
    why = ""
    basis = inferred("Nothing shows that the route is meant to be announced.")
    if lines and not is_in_bgp:
        why = " No network or redistribute statement covers it."
    elif is_learnt and _is_internal(giver) and not detail(giver, "reflector_client"):
        why = f" What it learns by iBGP it passes only to reflector clients, and {other} is none."
        basis = (
            basis
            if _reflects(network, one)
            else guessed(f"Nothing shows that {one} is meant to reflect routes.")
        )
    return finding(
        CauseKind.ROUTE_NOT_ANNOUNCED,
        [one],
        f"{one} has a route to {target}, and does not announce it to {other}.{why or ' The reason is unknown.'}",
        [has_it, _settings(giver)],
        step,
        basis=basis,
    )


async def _filtered(
    walk: Walk, side: Session, direction: str, prefix: str, other: str, proof: Claim | None
) -> Finding | None:
    """Most sessions have a policy, so it is blamed with confidence only if its own words deny the prefix."""
    router, target = side.record.device, walk.target
    does = f"keeps {target} from {other}" if direction == "out" else f"refuses {target} from {other}"
    step = f"On {router}: show bgp neighbors {side.record.peer}"
    if detail(side, f"policy_{direction}_missing"):
        return finding(
            CauseKind.ROUTE_FILTER,
            [router],
            f"{router} has no {direction}bound policy for an eBGP peer, so it {does}.",
            [proof, _settings(side)],
            f"On {router}, give the neighbor {side.record.peer} a route map, as ebgp-requires-policy demands.",
            basis=OBSERVED,
        )
    policies = _policies(side, direction)
    sections = await walk.network.configuration([router]) if policies else []
    rulings = [(policy, judge(policy, prefix, sections)) for policy in policies]
    for action in ("deny", "unlisted", "unknown"):
        for policy, ruling in (pair for pair in rulings if pair[1].action == action):
            shown = (
                ruling.section.shows(f"This is the policy of {router}.", "lines") if ruling.section else None
            )
            found = finding(
                CauseKind.ROUTE_FILTER,
                [router],
                f"The {direction}bound {policy} of {router} {'probably ' * (action == 'unknown')}{does}.",
                [proof, _settings(side), shown],
                step,
                basis=OBSERVED,
            )
            # An address that we chose may never have been meant to cross.
            is_sure = action == "deny" or (action == "unlisted" and target.is_stated)
            return (
                found
                if is_sure
                else replace(
                    found, basis=inferred("The policy's own words do not show that it denies this prefix.")
                )
            )
    return None


def _bad_next_hop(walk: Walk, giver: Session, taken: Seen[Route], sent: Claim) -> Finding:
    network, other = walk.network, taken.record.device
    hop = next((hop.via for hop in taken.record.next_hops or ()), None)
    border = next((s for s in network.sessions if s.record.peer == hop and not _is_internal(s)), None)
    headline = f"{other} cannot use its route to {walk.target}, because it cannot reach the next hop, {hop}."
    if border and _is_internal(giver):
        router = border.record.device
        return finding(
            CauseKind.WRONG_ROUTE,
            [router],
            f"{headline} {router} passes it on unchanged.",
            [sent, route_claim(taken), _settings(border)],
            f"On {router}, set next-hop-self towards its iBGP peers, or put that link into the IGP.",
            basis=inferred("The next hop was not seen to be the only thing that is wrong."),
        )
    return finding(
        CauseKind.WRONG_ROUTE,
        [giver.record.device, other],
        headline,
        [sent, route_claim(taken)],
        f"Ask why {other} cannot reach {hop}.",
        basis=guessed("Nothing shows why the next hop cannot be reached."),
    )
