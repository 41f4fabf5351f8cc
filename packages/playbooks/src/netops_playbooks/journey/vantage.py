"""Placing a poor flow by moving one of its ends along the path, until it fares well."""

import asyncio
from dataclasses import replace
from itertools import pairwise

from netops_network.graph import addresses_of
from netops_network.routed import ends_of, key_of
from netops_network.tables import Seen, probe_claim
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey import counting, segment, service
from netops_playbooks.journey.claims import connect_claim, fetch_claim
from netops_playbooks.journey.quality import CONNECTIONS, FAR_MS, LARGE_PINGS, PINGS, SLOW_LINK_MS, Sample
from netops_playbooks.journey.way import Way
from netops_playbooks.paths import links
from netops_playbooks.paths.data_plane import FULL_PACKET
from netops_playbooks.paths.locate import lost_of
from netops_playbooks.paths.walk import WalkedPath
from netops_types import CauseKind
from netops_types.facts import Port
from netops_types.host_facts import HttpProbe
from netops_types.router_facts import Probe

# A fault that comes in spells may let a whole burst through.
_MAX_BURSTS = 3


async def where_it_worsens(way: Way, tried: Sample) -> Finding | None:
    """The same pings to each device in turn. The first that fares as badly is just beyond the fault."""
    estate, flow = way.estate, way.flow
    is_lossy = not tried.is_slow  # a full queue both delays and drops
    if is_lossy and tried.small and tried.is_pingable and lost_of(tried.small) >= counting.LEAST_LOST:
        for _ in range(_MAX_BURSTS):
            burst = await counting.send_a_burst(way, pings=PINGS)
            if burst and (found := counting.where_they_stop(burst)):
                return found
            if not burst or burst.lost >= counting.LEAST_LOST:
                break
    is_far = bool(tried.small and (tried.small.record.rtt_ms or 0) > FAR_MS)
    is_large = not (tried.loses if is_lossy else is_far)
    count, size = (LARGE_PINGS, FULL_PACKET) if is_large else (PINGS, None)
    worst = tried.large if is_large else tried.small
    hops = list({key_of(far): (near, far) for path in way.there.paths for near, far in path.links}.values())

    async def to(far: Seen[Port]) -> Seen[Probe] | None:
        address = next((str(own.ip) for own in addresses_of(far) if own.version == flow.version), None)
        return await estate.network.ping(flow.source, address, count, size=size) if address else None

    def is_bad(seen: Seen[Probe]) -> bool:
        if is_lossy:
            return lost_of(seen) > 1 and (is_large or bool(seen.record.received))
        return (seen.record.rtt_ms or 0) > max(SLOW_LINK_MS, (worst and worst.record.rtt_ms) or 0) / 4

    answers = await asyncio.gather(*(to(far) for _, far in hops))
    for (_, good), (link, seen) in pairwise([(None, None), *zip(hops, answers, strict=True)]):
        if link and seen and is_bad(seen):
            ends = ends_of(link)
            blamed = await segment.which_end(estate, link, flow.version, count, size) if is_lossy else ends
            lost = CauseKind.MTU_BLACK_HOLE if is_large else CauseKind.PACKET_LOSS
            does = f"loses {'large ' if is_large else ''}packets" if is_lossy else "is slow"
            return blame(
                lost if is_lossy else CauseKind.LINK_DELAY, blamed, between=[*ends, *blamed]
            ).because(
                f"The way from {ends[0]} to {ends[1]} {does}, at {' or '.join(blamed)}. The reason is unknown.",
                [*map(probe_claim, filter(None, [good, seen])), *map(links.address_claim, link)],
                "Read both ports' error counters and queues, and check the cable and any switch between them.",
                basis=inferred("Only probes place it, and nothing shows why."),
            )
    return None


async def where_connections_fail(way: Way, tried: Sample) -> Finding | None:
    """Some fail and pings do not, so each router makes them too. The fault is after the last that fares badly."""
    estate, flow = way.estate, way.flow
    if not tried.loses_connections:
        return None
    if (burst := await counting.send_a_burst(way)) and (found := counting.discarded(burst, way.devices)):
        return found
    # One after another, or they would fill the server's queue between them.
    answers = {flow.source: tried.connections}
    for router in dict.fromkeys(near.record.device for path in way.there.paths for near, _ in path.links[1:]):
        answers[router] = await estate.connect(replace(flow, source=router), CONNECTIONS)

    def last_to_fail(path: WalkedPath) -> int:
        tries = (answers[near.record.device] for near, _ in path.links)
        failing = (
            at for at, seen in enumerate(tries) if seen and seen.record.connected < seen.record.attempts
        )
        return max((at for at in failing if is_telling(path.routers[at])), default=-1)

    def is_telling(router: str) -> bool:
        """A router may be kept from the server on purpose. Of two on equal paths, one alone is not."""
        seen = answers[router]
        return bool(seen and seen.record.connected) or any(
            router not in path.routers for path in way.there.paths
        )

    worst = max(way.there.paths, key=last_to_fail)
    if (at := last_to_fail(worst)) < 0:
        return None
    link, bad, after = worst.links[at], answers[worst.routers[at]], worst.routers[at + 1 : at + 2]
    here, ahead = ends_of(link)
    bridges = [port.record.device for port in segment.bridge_ports_between(estate, link)]
    if way.nat and way.nat.record.device in worst.routers[at + 1 :]:
        blamed = [way.nat.record.device]  # its own connections are not translated
    else:
        blamed = [here, *dict.fromkeys(bridges if ahead == way.server and bridges else [ahead])]
    proof = [connect_claim(seen) for seen in (bad, *map(answers.get, after)) if seen]
    return blame(CauseKind.PACKET_LOSS, blamed, between=[here, ahead, *blamed]).because(
        f"Some connections to {flow} are lost after {here}, at {' or '.join(blamed)}. The reason is unknown.",
        [*proof, *map(links.address_claim, link)],
        "Look for what treats connections differently: one member of a bundle, a NAT's ports, a stateful firewall.",
        basis=inferred("Only probes place it, and nothing shows why."),
    )


async def where_the_page_worsens(way: Way, at_the_server: Finding) -> Finding:
    """For a page that is slow or breaks off, while pings do well. The server is at fault unless others fare better."""
    estate, flow, path = way.estate, way.flow, way.there.paths[0].links

    def neighbour_of(host: str | None) -> str | None:
        near = {edge.peer for edge in estate.map.at(host or "")} - {way.server, flow.source}
        return next((name for name in estate.hosts if name in near), None)

    async def fetch(source: str | None) -> Seen[HttpProbe] | None:
        return await estate.fetch(replace(flow, source=source)) if source else None

    def is_good(page: Seen[HttpProbe] | None) -> bool:
        return bool(page and page.record.status and not service.is_slow(page.record))

    beside, *pages = await asyncio.gather(
        fetch(neighbour_of(flow.source)), *(fetch(port.record.device) for port, _ in path)
    )
    if (
        not pages or not pages[0] or is_good(pages[0])
    ):  # it fails only at times, so one good page proves nothing
        return at_the_server
    last_bad = max(at for at, page in enumerate(pages) if page and not is_good(page))
    if is_good(beside):
        shown, blamed = [pages[0], beside], [flow.source]
    elif last_bad + 1 < len(pages) and is_good(pages[last_bad + 1]):
        shown, blamed = pages[last_bad : last_bad + 2], ends_of(path[last_bad])
        if not last_bad:  # its router asks from another network, which the server may treat differently
            return replace(at_the_server, affects=frozenset([*at_the_server.entities, *blamed]))
    elif last_bad and is_good(
        last := await fetch(neighbour_of(way.server) if way.server in estate.hosts else None)
    ):
        # Its own router fares badly, and a host beside it does not.
        bridges = (port.record.device for port in segment.bridge_ports_between(estate, path[last_bad]))
        shown, blamed = [pages[last_bad], last], [*dict.fromkeys([ends_of(path[last_bad])[0], *bridges])]
    else:
        return at_the_server
    failing, working = (page.record.device for page in shown if page)
    return blame(CauseKind.OTHER, blamed).because(
        f"The page of {flow} is slow or breaks off for {failing}, and not for {working}. The reason is unknown.",
        [*map(fetch_claim, filter(None, shown)), *map(links.address_claim, path[last_bad])],
        f"Capture on {' and '.join(blamed)} while you try again, and compare segment sizes and windows.",
        basis=inferred("Only probes place it, and the server may treat its clients differently."),
    )
