"""Sessions and routes that come and go. Each step of an errand may meet another spell, and blame something else."""

from collections.abc import Collection
from datetime import UTC, datetime

from netops_network.symptoms import FLAPS
from netops_network.tables import Seen
from netops_playbooks.confidence import corroborated_if, inferred
from netops_playbooks.findings import Finding, Unsettled, blame
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.way import Way
from netops_playbooks.paths.links import address_claim
from netops_playbooks.paths.walk import LEARNT, route_claim
from netops_types import CauseKind, Claim
from netops_types.capabilities import PEERS, ROUTES
from netops_types.router_facts import Peer, RouteEntry

_PROTOCOLS = {
    "bgp": "BGP session",
    "ospf": "OSPF adjacency",
    "ospf6": "OSPFv3 adjacency",
    "isis": "IS-IS adjacency",
}


def _by_peer(
    peers: Collection[Seen[Peer]], version: int, devices: Collection[str]
) -> dict[tuple[str, str], Seen[Peer]]:
    return {
        (seen.record.device, seen.record.peer): seen
        for seen in peers
        if seen.record.device in devices
        and (seen.record.protocol != "bgp" or (":" in seen.record.peer) == (version == 6))
    }


def _dropped_lately(estate: Estate, peer: Peer) -> bool:
    window = estate.ticket.window
    is_young = peer.uptime_s is not None and peer.uptime_s < (window.until - window.since).total_seconds()
    return bool(peer.up and peer.flaps and is_young)


def _drops_claim(seen: Seen[Peer]) -> Claim:
    peer = seen.record
    return seen.shows(
        f"{peer.device} has its peer {peer.peer} as {peer.state}.", "flaps", "uptime_s", "last_error"
    )


async def _unsteady_session(estate: Estate, version: int, way: Way | None = None) -> Finding | None:
    """One that has dropped since it was first read or, on a known way, often and lately."""
    network = estate.routed
    # A way that is broken just now shows only some of its routers.
    is_known = way and all(path.outcome == "delivered" for walk in way.walks for path in walk.paths)
    devices = way.devices if way and is_known else network.routers
    if not (before := _by_peer(network.peers, version, devices)):
        return None
    now = _by_peer(await network.of_some(sorted({device for device, _ in before}), PEERS()), version, devices)
    for key, seen in ((key, seen) for key, seen in now.items() if key in before):
        peer, then, there = seen.record, before[key].record, network.map.far_end(seen.record)
        is_younger = bool(peer.up and peer.uptime_s and then.uptime_s and peer.uptime_s < then.uptime_s)
        has_dropped = is_younger or peer.up != then.up or (peer.flaps or 0) > (then.flaps or 0)
        is_on_the_way = is_known and there in devices
        if has_dropped or (is_on_the_way and _dropped_lately(estate, peer) and (peer.flaps or 0) >= FLAPS):
            said = f" {peer.device} last said: {peer.last_error}." if peer.last_error else ""
            is_again = (peer.flaps or 0) > 1
            return blame(CauseKind.FLAPPING, filter(None, [peer.device, there])).because(
                f"The {_PROTOCOLS[peer.protocol]} between {peer.device} and {there or peer.peer} is unsteady.{said}",
                map(_drops_claim, (before[key], seen)),
                "Read the log of each end for who closes it, and why.",
                basis=corroborated_if(
                    has_dropped and is_again and is_on_the_way, "Nothing ties its drops to this traffic."
                ),
            )
    return None


async def unsteady(estate: Estate, version: int, way: Way | None = None) -> Finding | None:
    found = await _unsteady_session(estate, version, way)
    return found or (await _unsteady_route(way) if way and estate.ticket.path.is_intermittent else None)


async def _unsteady_route(way: Way) -> Finding | None:
    """A route that has gone, or is younger than this run. It is laid to whoever announces it to the first so hit."""
    network, began = way.estate.routed, way.estate.ticket.received_at
    for walk in (each for each in way.walks if not each.broken):
        path = walk.paths[0].routers
        learners = [name for name in path[:-1] if name in network.routers and _is_learnt(walk.best.get(name))]
        spots = len(network.blind_spots)
        routes = await network.of_some(learners, ROUTES(destination=walk.target.address))
        watched_s = (datetime.now(UTC) - began).total_seconds()
        for router in reversed(learners if len(network.blind_spots) == spots else []):
            then = walk.best[router]
            now = [s for s in routes if (s.record.device, s.record.prefix) == (router, then.record.prefix)]
            if all(s.record.age_s is not None and s.record.age_s < watched_s - 1 for s in now):
                origin = path[path.index(router) + 1]
                return blame(CauseKind.FLAPPING, [origin], between=[origin, router]).because(
                    f"The route to {then.record.prefix}, which {router} learns from {origin}, comes and goes.",
                    [
                        route_claim(then),
                        *(s.shows(f"Later it was {s.record.age_s} s old.", "age_s") for s in now[:1]),
                        *map(address_claim, way.estate.ports_of(origin)[:1]),
                    ],
                    f"On {origin}, watch that route, and what it is announced from.",
                    basis=inferred("It was seen to change only once."),
                )
    return None


def _is_learnt(route: Seen[RouteEntry] | None) -> bool:
    return bool(route and route.record.protocol in LEARNT)


def came_back(way: Way) -> list[Unsettled]:
    """For a flow that works now: between two of its routers, so the user may have tried while it was down."""
    network = way.estate.routed
    return [
        Unsettled(
            f"But the {_PROTOCOLS[peer.protocol]} between {peer.device} and {there} dropped, "
            f"and has been up for {peer.uptime_s} s.",
            "Ask whether it still fails, and read the log of each end for why it dropped.",
            [_drops_claim(seen)],
        )
        for seen in _by_peer(network.peers, way.flow.version, way.devices).values()
        if _dropped_lately(way.estate, peer := seen.record)
        and (there := network.map.far_end(peer)) in way.devices
    ]
