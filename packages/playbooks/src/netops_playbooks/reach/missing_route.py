"""Why the tables do not lead there: a route that drops or misleads, or one that stopped on its way from its origin."""

from collections.abc import Sequence
from dataclasses import replace
from ipaddress import ip_network

from netops_playbooks.findings import Finding, finding
from netops_playbooks.reach.adjacencies import State
from netops_playbooks.reach.data_plane import dropping_in_transit
from netops_playbooks.reach.findings import route_claim
from netops_playbooks.reach.network import Network
from netops_playbooks.reach.walk import Path, Walk
from netops_playbooks.records import Seen, cite, claim
from netops_types import CauseKind
from netops_types.router_facts import Peer, Route

_DYNAMIC = ("ospf", "bgp", "isis", "connected", "kernel", "direct")
_MAX_SESSIONS_ASKED = 4


async def explain(
    network: Network, state: State, walk: Walk, path: Path, faults: Sequence[Finding]
) -> Finding:
    last = path.routers[-1]
    by_hand = [
        seen
        for router in path.routers
        if (seen := walk.best.get(router))
        and seen.record.protocol not in _DYNAMIC
        and not seen.record.prefix.endswith("/0")
    ]
    if path.outcome == "drop" and not _is_an_aggregate(walk, last):
        seen = walk.best[last]
        step = f"On {last}, find out why {seen.record.prefix} is discarded, then remove that route."
        return finding(
            CauseKind.BLACKHOLE_ROUTE,
            [last],
            f"{last} discards traffic to {walk.destination}.",
            [route_claim(seen)],
            step,
        )
    if path.outcome == "loop" and by_hand:
        looping = [
            seen for seen in by_hand if seen.record.device in path.routers[path.routers.index(last) :]
        ] or by_hand
        router, proof = (
            looping[0].record.device,
            map(route_claim, (walk.best[name] for name in path.routers[-3:-1])),
        )
        headline = f"A static route on {router} sends traffic to {walk.destination} round in a loop."
        step = f"On {router}, remove or correct the route to {looping[0].record.prefix}."
        return finding(
            CauseKind.WRONG_ROUTE,
            [router],
            headline,
            [route_claim(looping[0]), *proof][:2],
            step,
            confidence="high" if len(looping) == 1 else "medium",
        )

    holders = walk.holders - ({last} if path.outcome in ("drop", "unresolved") else set())
    broken = _broken_on_the_way(network, walk, holders, faults)
    if broken and broken.kind == CauseKind.BGP_SESSION_DOWN and not _are_adjacent(network, broken):
        broken = dropping_in_transit(network, state, broken) or broken
    return (
        broken or await _withheld(network, state, walk, holders) or _stops_here(network, walk, holders, last)
    )


def _is_an_aggregate(walk: Walk, router: str) -> bool:
    """One is discarded on purpose, and only catches what has lost its more specific route."""
    own = walk.best.get(walk.origin or "")
    return (
        own is not None
        and ip_network(walk.best[router].record.prefix).prefixlen < ip_network(own.record.prefix).prefixlen
    )


def _broken_on_the_way(
    network: Network, walk: Walk, holders: set[str], faults: Sequence[Finding]
) -> Finding | None:
    """A broken link or session with the route on one side of it, and not on the other."""
    across = [found for found in faults if found.devices & holders and found.devices - holders]
    if not across:  # an IGP fault elsewhere can still take away a next hop, or a session between loopbacks
        across = [replace(found, confidence="medium") for found in faults if len(found.devices) > 1]
    # A session that is down for no reason of its own is a victim of whatever else is broken.
    causes = [
        found for found in faults if found.kind != CauseKind.BGP_SESSION_DOWN and len(found.devices) > 1
    ]
    best = [found for found in across if found.kind != CauseKind.BGP_SESSION_DOWN]
    if not best and across and causes and not all(_are_adjacent(network, found) for found in across):
        best = causes
    best = best or across
    if not best:
        return None
    is_clear = len({found.entities for found in best}) == 1
    return best[0] if is_clear else replace(best[0], confidence="medium")


def _are_adjacent(network: Network, found: Finding) -> bool:
    return any(found.devices == {end.record.device for end in link} for link in network.links)


async def _withheld(network: Network, state: State, walk: Walk, holders: set[str]) -> Finding | None:
    """A BGP session that is up, and that the route does not cross."""
    sessions = [seen for seen in state.peers if seen.record.protocol == "bgp" and seen.record.up]
    pairs = [
        (giver, taker)
        for giver in sessions
        for taker in sessions
        if giver.record.device in holders
        and taker.record.device not in holders
        and (network.owner(giver.record.peer), network.owner(taker.record.peer))
        == (taker.record.device, giver.record.device)
    ]
    pairs.sort(key=lambda pair: not (_policy(pair[0], "out") or _policy(pair[1], "in")))
    found = [await _across(network, walk, *pair) for pair in pairs[:_MAX_SESSIONS_ASKED]]
    return min(
        filter(None, found),
        key=lambda each: (each.confidence != "high", each.kind != CauseKind.ROUTE_FILTER),
        default=None,
    )


def _policy(seen: Seen[Peer], direction: str) -> str:
    detail = seen.record.detail or {}
    return ", ".join(detail.get(f"policy_{direction}", [])) or (
        "no policy, where one is required" if detail.get("policy_missing") else ""
    )


async def _across(network: Network, walk: Walk, giver: Seen[Peer], taker: Seen[Peer]) -> Finding | None:
    async def routes(side: Seen[Peer], direction: str) -> list[Seen[Route]] | None:
        arguments = {"device": side.record.device, "peer": side.record.peer, "destination": walk.destination}
        found = await network.of_one(
            side.record.device, "bgp_routes", Route, direction=direction, **arguments
        )
        return found and [seen for seen in found if not seen.record.prefix.endswith("/0")]

    one, other, address = giver.record.device, taker.record.device, walk.destination
    offered = await routes(giver, "advertised")
    if offered is None:
        return None
    has_it = [route_claim(walk.best[one])] if one in walk.best else []
    if not offered:
        policy = _policy(giver, "out")
        proof = [
            *has_it,
            claim(f"Its session to {giver.record.peer} is up.", cite(giver, "detail" if policy else "up")),
        ]
        step = f"On {one}: show bgp ipv4 unicast {address}"
        if policy:
            return finding(
                CauseKind.ROUTE_FILTER,
                [one],
                f"The outbound policy of {one} ({policy}) keeps {address} from {other}.",
                proof,
                step,
            )
        return finding(
            CauseKind.ROUTE_NOT_ANNOUNCED,
            [one],
            f"{one} has a route to {address}, and does not announce it to {other}.",
            proof,
            step,
            confidence="medium",
        )
    sent = claim(f"{one} announces {offered[0].record.prefix} to it.", cite(offered[0], "prefix"))
    taken, step = await routes(taker, "accepted"), f"On {other}: show bgp ipv4 unicast {address}"
    if taken and taken[0].record.action == "unresolved":
        headline = (
            f"{other} cannot use the route to {address} from {one}, because it cannot reach its next hop."
        )
        return finding(
            CauseKind.WRONG_ROUTE,
            [one, other],
            headline,
            [sent, route_claim(taken[0])],
            f"Check next-hop-self on {one}.",
            confidence="medium",
        )
    policy = _policy(taker, "in")
    proof = [
        sent,
        claim(
            f"The session of {other} to {taker.record.peer} is up.", cite(taker, "detail" if policy else "up")
        ),
    ]
    if policy and taken == []:
        return finding(
            CauseKind.ROUTE_FILTER,
            [other],
            f"The inbound policy of {other} ({policy}) refuses {address} from {one}.",
            proof,
            step,
        )
    return finding(
        CauseKind.OTHER,
        [other],
        f"{other} is offered a route to {address} and does not use it. The reason is unknown.",
        proof,
        step,
        confidence="medium",
    )


def _stops_here(network: Network, walk: Walk, holders: set[str], stuck: str) -> Finding:
    """No check knows why, so say only where."""
    address, own = walk.destination, network.port_with(walk.destination)
    if holders == {walk.origin} and walk.origin and (own or walk.origin in walk.best):
        proof = (
            claim(f"{walk.origin} has {address}.", cite(own, "addresses"))
            if own
            else route_claim(walk.best[walk.origin])
        )
        step = f"On {walk.origin}, check the network and redistribute statements."
        return finding(
            CauseKind.ROUTE_NOT_ANNOUNCED,
            [walk.origin],
            f"{walk.origin} does not announce {address} to any router.",
            [proof],
            step,
            confidence="medium",
        )
    edges = [
        (near, far)
        for link in network.links
        for near, far in (link, link[::-1])
        if near.record.device in holders and far.record.device not in holders
    ]
    edges.sort(key=lambda edge: edge[1].record.device != stuck)
    near, far = (
        edges[0]
        if edges
        else (None, next(seen for (name, _), seen in network.ports.items() if name == stuck))
    )
    router = far.record.device
    proof_of = (
        [route_claim(walk.best[near.record.device])] if near and near.record.device in walk.best else []
    )
    return finding(
        CauseKind.OTHER,
        [router],
        f"The route to {address} gets no further than the edge of {router}. The reason is unknown.",
        [
            *proof_of,
            claim(
                f"{router} faces it on {far.record.port}." if near else f"{router} answers.", cite(far, "up")
            ),
        ],
        f"On {router}: show ip route {address}",
        confidence="medium" if near else "low",
    )
