"""Where packets die when no setting says why: by pinging across each link, and by traceroute."""

import asyncio
from collections.abc import Sequence

from netops_network.graph import subnets_of
from netops_network.routed import Link, ends_of, vrf_of
from netops_network.tables import Seen, probe_claim
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths import data_plane, links
from netops_playbooks.paths.routers import RoutedNetwork, in_vrf
from netops_playbooks.paths.walk import Walk, is_a_tunnel, route_claim
from netops_types import CauseKind
from netops_types.capabilities import TRACEROUTE
from netops_types.router_facts import Probe

# Enough that one packet in five lost is missed about once in a hundred runs.
PROBES = 20
_MAX_LINKS = 12


def lost_of(seen: Seen[Probe]) -> int:
    """A ping that could not even be sent is lost too."""
    return (seen.record.sent or 1) - (seen.record.received or 0)


async def lossy_link(network: RoutedNetwork, walks: Sequence[Walk], probe: Seen[Probe]) -> Finding | None:
    size, is_partial = probe.record.size, bool(probe.record.received)

    async def across(link: Link) -> Seen[Probe] | None:
        own = [each for each in subnets_of(link[1]) if each.version == walks[0].target.version]
        count = PROBES if is_partial else 3
        router, vrf = vrf_of(link[0])
        return await network.ping(router, str(own[0].ip), count, size=size, vrf=vrf) if own else None

    tried = data_plane.links_on(walks)[: max(0, min(_MAX_LINKS, network.calls_left - 2))]
    answers = await asyncio.gather(*map(across, tried))
    lossy = [(link, seen) for link, seen in zip(tried, answers, strict=True) if seen and lost_of(seen)]
    # A port that never answers pings does not explain losing only some.
    lossy = [(link, seen) for link, seen in lossy if bool(seen.record.received) == is_partial]
    if not lossy:
        unnumbered = [link for link, seen in zip(tried, answers, strict=True) if seen is None]
        await network.configuration(name for link in unnumbered for name in ends_of(link))  # in one call
        return next(filter(None, [await data_plane.lossy_queue(network, link) for link in unnumbered]), None)
    if len(lossy) == len(tried) > 1 and not is_partial:  # pings are blocked everywhere
        return None
    link, seen = max(lossy, key=lambda pair: lost_of(pair[1]))
    ends = ends_of(link)
    return await data_plane.lossy_queue(network, link) or blame(CauseKind.PACKET_LOSS, ends).because(
        f"The link between {' and '.join(ends)} loses {'large ' if size else ''}packets. The reason is unknown.",
        [probe_claim(seen), *map(links.address_claim, link)],
        "Read both ports' error counters, and check the cable and any switch between them.",
        basis=inferred("Nothing shows why the link loses packets."),
    )


async def beyond_the_last_router(network: RoutedNetwork, walk: Walk) -> Finding | None:
    """The last router cannot get an answer from the host, or the next hop, that it is attached to."""
    owners = network.map.owners(walk.target.address)
    path = next((path for path in walk.paths if path.routers[-1] not in owners), None)
    route = walk.best.get(path.routers[-1]) if path else None
    if not (path and route and route.record.next_hops):
        return None
    router, via = route.record.device, route.record.next_hops[0].via
    if via and via.startswith(("fe80:", "169.254.")):
        return None
    if is_a_tunnel(route.record.next_hops[0]):
        return None
    seen = await network.ping(router, via or walk.target.address, vrf=walk.vrfs.get(router))
    if not seen or seen.record.received:
        return None
    if via:
        return blame(CauseKind.WRONG_ROUTE, [router]).because(
            f"{router} sends traffic for {walk.target} to {via}, which does not answer.",
            [route_claim(route), probe_claim(seen)],
            f"Check that {via} is the right next hop, and is up.",
            basis=inferred("The next hop may only ignore pings."),
        )
    return blame(CauseKind.DEVICE_UNREACHABLE, [walk.target.address]).because(
        f"The routers lead to {walk.target.address}, but it does not answer even {router}, which is attached to it.",
        [probe_claim(seen), route_claim(route)],
        f"Check the host, its firewall and its switch port. On {router}: ip neighbour show {walk.target.address}",
        basis=inferred("The host may only ignore pings."),
    )


async def last_to_answer(network: RoutedNetwork, walk: Walk, probe: Seen[Probe]) -> Finding | None:
    """A router answers a traceroute before it forwards, so the last to answer, or the next, is the suspect."""
    sent = probe.record
    question = TRACEROUTE(device=sent.device, target=sent.target, source=sent.source)
    hops = await network.of_one(sent.device, in_vrf(question, walk.vrf))
    if not hops:
        return None
    answered = [seen for seen in hops if seen.record.address]
    last = answered[-1] if answered else None
    router = network.map.owner(last.record.address) if last else sent.device
    ahead = [p.routers[p.routers.index(router) + 1 :] for p in walk.paths if router and router in p.routers]
    if not (router and ahead) or (not ahead[0] and router not in network.map.owners(sent.target)):
        return None  # it got as far as our routers go
    blamed = [router, *ahead[0][:1]]
    port = network.map.ports_with(last.record.address)[0] if last else None
    hop = last and last.shows(f"{last.record.address} is the last hop that answers.", "address")
    routes = [route_claim(walk.best[name]) for name in blamed if name in walk.best]
    return blame(CauseKind.OTHER, blamed).because(
        f"The tables lead there, but packets die at {' or just after it, at '.join(blamed)}. The reason is unknown.",
        [hop, port and links.address_claim(port), *routes],
        f"Capture on {router}, and read its policy rules and traffic control: ip rule; tc filter show",
        basis=inferred("Only a traceroute places it, and nothing shows why."),
    )
