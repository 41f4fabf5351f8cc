"""Where a flow dies that no table or rule explains: by pings across each link, counts, and a traceroute."""

import asyncio
from dataclasses import replace

from netops_network.graph import addresses_of
from netops_network.routed import Link, ends_of
from netops_network.tables import Seen, probe_claim
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey import counting, host, segment
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.flow import Flow
from netops_playbooks.journey.way import Way
from netops_playbooks.paths import links
from netops_playbooks.paths.walk import LEARNT, route_claim
from netops_types import CauseKind, Claim
from netops_types.capabilities import TRACEROUTE
from netops_types.router_facts import NextHop, RouteEntry

_MAX_LINKS = 6


async def dead_link(way: Way) -> Finding | None:
    """Of equal paths a probe takes only one, so each of their links is pinged across."""
    if all(len(walk.paths) < 2 for walk in way.walks):
        return None
    estate, version = way.estate, way.flow.version
    inner = [link for link in way.links if set(ends_of(link)) <= set(estate.routed.routers)][:_MAX_LINKS]
    far = [(link, str(own.ip)) for link in inner for own in addresses_of(link[1]) if own.version == version]
    pings = await asyncio.gather(*(estate.network.ping(link[0].record.device, each) for link, each in far))
    dead = [
        (link, seen) for (link, _), seen in zip(far, pings, strict=True) if seen and not seen.record.received
    ]
    if not dead or len(dead) == len(far):  # pings may be filtered everywhere
        return None
    link, seen = dead[0]
    shared = set.intersection(*(set(ends_of(each)) for each, _ in dead)) or set(ends_of(link))
    return blame(
        CauseKind.PACKET_LOSS, [name for name in ends_of(link) if name in shared], ends_of(link)
    ).because(
        f"The link between {' and '.join(ends_of(link))} is up and carries nothing. Some flows are still sent over it.",
        [probe_claim(seen), *map(links.address_claim, link)],
        "Take it out of use, then check its cable and any switch or circuit between them.",
        basis=inferred("Nothing shows why the link loses packets."),
    )


async def where_it_dies(way: Way) -> Finding | None:
    """By the ports' counts or else by a traceroute of the flow's own kind, whose last hop sends the same probe."""
    estate, flow = way.estate, way.flow
    question = TRACEROUTE(device=flow.source, target=flow.address, protocol=flow.protocol, port=flow.port)
    hops = await estate.network.of_one(flow.source, question) or []
    answered = [seen for seen in hops if estate.map.owner(seen.record.address)]
    last = answered[-1] if answered else None
    here = str(estate.map.owner(last.record.address)) if last else flow.source
    proof = [last.shows(f"{last.record.address} is the last hop that answers.", "address")] if last else []
    path = next((each for each in way.there.paths if here in each.routers), way.there.paths[0])
    link = next((each for each in path.links if each[0].record.device == here), None)
    across = await _across(estate, link, flow) if link else None
    # A device that cannot find its neighbour sends nothing, through no fault of its own.
    burst = None if across is False else await counting.send_a_burst(way, is_dead=True)
    if burst and burst.lost == burst.sent and (found := counting.where_they_stop(burst)):
        return found
    if not last and (found := await _only_from_this_host(way)):
        return found
    if link is None:
        return await _at_the_last_hop(way, here, proof)
    ahead = link[1].record.device
    if across is False:
        if found := await segment.moving_macs(estate, link):
            return found
        blamed = await segment.which_end(estate, link, flow.version)
    elif flow.protocol == "udp" and ahead == way.server:
        blamed = await _between_router_and_server(way, link)
    elif here != flow.source and await estate.gets_through(replace(flow, source=here)) == [True]:
        blamed = [here]
    else:
        is_beyond = ahead != way.server and await estate.gets_through(replace(flow, source=ahead)) == [True]
        blamed = [here, ahead] if is_beyond and here != flow.source else [ahead]
    routes = [route_claim(way.there.best[name]) for name in (here, ahead) if name in way.there.best]
    return blame(CauseKind.OTHER, blamed, between=[here, ahead, *blamed]).because(
        f"Traffic from {flow.source} to {flow} dies at {' or '.join(blamed)}. The reason is unknown.",
        [*proof, *routes, *map(links.address_claim, link)],
        f"Capture on {' and '.join(dict.fromkeys([here, ahead]))} while you try again.",
        basis=inferred("Only probes place it, and nothing shows why."),
    )


async def _between_router_and_server(way: Way, link: Link) -> list[str]:
    """A server may ignore some clients. If it answers a neighbour and not its own router, the wire is at fault."""
    estate, (here, server) = way.estate, ends_of(link)
    near = {each.record.device for each in estate.map.facing(server, str(link[1].record.port))}
    asking = [here, *[name for name in estate.hosts if name in near][:1]]
    answered = await estate.gets_through(*(replace(way.flow, source=name) for name in asking))
    if answered[0] and way.nat:  # the server cannot tell the clients behind it apart
        return [way.nat.record.device]
    if answered != [False, True]:
        return [server]
    return list(
        dict.fromkeys([here, *(port.record.device for port in segment.bridge_ports_between(estate, link))])
    )


async def _only_from_this_host(way: Way) -> Finding | None:
    """Nothing of it leaves the host, and a neighbour on the same network gets through."""
    estate, flow = way.estate, way.flow
    near = {edge.peer for edge in estate.map.at(flow.source)} - {way.server}
    peer = next((name for name in estate.hosts if name in near), None)
    gateway = way.there.paths[0].links[:1]
    if not (peer and gateway) or await estate.gets_through(replace(flow, source=peer)) != [True]:
        return None
    if await _across(estate, gateway[0], flow) is False:
        return None  # it may be its switch port
    return blame(CauseKind.OTHER, [flow.source]).because(
        f"{flow.source} sends nothing to {flow}, which its neighbour {peer} reaches. The reason is unknown.",
        [links.address_claim(gateway[0][0])],
        f"On {flow.source}, look for a VPN or a proxy, and at its free ports: ip xfrm policy; ss -s",
        basis=inferred("Only probes place it, and nothing shows why."),
    )


async def _across(estate: Estate, link: Link, flow: Flow) -> bool | None:
    far = [str(own.ip) for own in addresses_of(link[1]) if own.version == flow.version]
    return (await estate.gets_through(Flow(link[0].record.device, far[0])))[0] if far else None


async def _at_the_last_hop(way: Way, here: str, proof: list[Claim]) -> Finding | None:
    """The flow gets to its server, or to the router beside an address that no device of ours has."""
    flow, route = way.flow, way.there.best.get(here)
    if here == way.server:
        return blame(CauseKind.OTHER, [here]).because(
            f"Traffic from {flow.source} gets to {here}, which does not answer on {flow}. The reason is unknown.",
            [*proof, *map(links.address_claim, way.estate.map.ports_with(flow.address)[:1])],
            f"Capture on {here} while you try again.",
            basis=inferred("Only probes place it, and nothing shows why."),
        )
    return await dead_next_hop(way, here, route)


async def dead_next_hop(way: Way, here: str, route: Seen[RouteEntry] | None) -> Finding | None:
    flow = way.flow
    via = next((hop.via for hop in (route and route.record.next_hops) or ()), None)
    ping = await way.estate.network.ping(here, via or flow.address) if route else None
    if not (route and ping) or ping.record.received:
        return None
    ports = way.estate.ports_of(here) if here in way.estate.hosts else []
    if via and ports and (found := await host.gateway_is_gone(way.estate, ports[0], route, via)):
        return found
    # A protocol has the next hop from the neighbour itself.
    hop = (route.record.next_hops or [NextHop()])[0]
    across = way.estate.routed.map.facing(here, hop.interface) if route.record.protocol in LEARNT else []
    if via and len(across) == 1 and not way.estate.map.owner(via):
        neighbour = across[0].record.device
        return blame(CauseKind.WRONG_ADDRESS, [neighbour], between=[here, neighbour]).because(
            f"{here} has learnt {via} as the next hop to {neighbour}, which does not have that address.",
            [route_claim(route), probe_claim(ping), links.address_claim(across[0])],
            f"Check the addresses of {across[0].record.port} on {neighbour}, and the next hop that it announces.",
            basis=inferred("A policy may have set that next hop."),
        )
    kind = CauseKind.WRONG_ROUTE if via else CauseKind.DEVICE_UNREACHABLE
    return blame(kind, [here if via else flow.address]).because(
        f"{here} sends traffic for {flow} to {via or flow.address}, which does not answer.",
        [route_claim(route), probe_claim(ping)],
        f"Check that {via or flow.address} is the right address, and is up.",
        basis=inferred("It may only ignore pings."),
    )
