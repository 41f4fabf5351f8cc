"""Why a flow does not get through: the hosts at its ends, the tables, what filters it, and last only where."""

import asyncio
from dataclasses import replace
from functools import partial

from netops_network.graph import addresses_of
from netops_network.routed import Link, ends_of, key_of
from netops_network.tables import Seen, probe_claim
from netops_playbooks.confidence import CORROBORATED, Doubt, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey import counting, filters, host, nat, segment, settings
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.flow import SSH_PORT, Flow
from netops_playbooks.journey.service import not_listening
from netops_playbooks.journey.way import Way, trace
from netops_playbooks.paths import data_plane, links, missing_route
from netops_playbooks.paths.adjacencies import broken_adjacencies
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.trial import root_causes
from netops_playbooks.paths.walk import LEARNT, Walk, WalkedPath, route_claim, walk_to
from netops_types import CauseKind, Claim
from netops_types.capabilities import SOCKETS, TRACEROUTE
from netops_types.router_facts import FirewallRule, NextHop, RouteEntry

_MAX_LINKS = 6


async def why_unreachable(
    estate: Estate, flow: Flow, *, is_refused: bool = False, places: bool = True
) -> Finding | None:
    """With `places`, the flow is known to fail every time, so a traceroute shows where."""
    explain = partial(why_unreachable, estate)
    if found := await host.not_on_the_network(estate, flow.source, flow.version, explain):
        return found
    if not (own_address := await estate.source_address(flow)):
        return None
    way = await trace(estate, flow, own_address)
    if turned := nat.forwarded(way):
        rule, onward = turned
        if found := await _wrongly_forwarded(way, rule, onward):
            return found
        way = await trace(estate, onward, own_address)
    if way.server and (found := await host.not_on_the_network(estate, way.server, flow.version, explain)):
        return found
    if found := await lost_by_its_server(estate, flow) or renumbered(estate, flow):
        return found
    if found := next(
        filter(None, (segment.duplicate(estate, p) for p in estate.map.ports_with(way.flow.address))), None
    ):
        return found
    if is_refused and (found := await not_listening(way)):
        return found
    witnessed, suspects = await filters.dropping(way)
    found = witnessed or await _in_the_tables(way) or _on_the_segments(way) or await not_listening(way)
    found = found or await settings.stopping(way) or filters.suspected(way, suspects)
    found = found or filters.losing(await filters.queues_on(way))
    found = found or await data_plane.kernel_setting(estate.network, [way.there] if way.nat else way.walks)
    found = found or (segment.dead_neighbour(estate) if estate.network.silent else None)
    found = found or segment.unusual_bridge_port(way.ports)
    placed = None if found else await _dead_link(way) or (await _where_it_dies(way) if places else None)
    if placed:
        # No burst of questions is counted, and a traceroute cannot see that the replies are dropped.
        at = {*placed.affects, *([flow.source] if flow.protocol == "udp" else [])}
        found = filters.suspected(way, suspects, at=at) or filters.altering(way, placed)
        if not found and placed.entities == (flow.source,):
            found = await settings.cramping(way, is_slow=False)
        found = found or placed
    return found and replace(found, explanation=found.explanation or f"The tables lead along {way}.")


async def lost_by_its_server(estate: Estate, flow: Flow) -> Finding | None:
    """No device has the address, and a host that offers a service, and takes no lease, has lost its own."""
    if estate.map.owner(flow.address) or not estate.routed.map.attached_to(flow.address):
        return None
    for server in (name for name in estate.hosts if name != flow.source and not estate.has_a_lease(name)):
        lacks = next((each for each in (4, flow.version) if not estate.addresses(server, each)), None)
        sockets = [seen.record for seen in await estate.read(SOCKETS, [server])] if lacks else []
        offered = {each.port for each in sockets if each.protocol == "tcp"} - {SSH_PORT}
        if lacks and (flow.port in offered if flow.port else offered):
            found = await host.not_on_the_network(estate, server, lacks, partial(why_unreachable, estate))
            if found and server in found.entities:
                return found.doubted(Doubt(f"Nothing proves that {flow.address} was its address."))
    return None


def renumbered(estate: Estate, flow: Flow) -> Finding | None:
    """No device has the address, and a neighbour table still shows which one had it."""
    entries = (
        seen for seen in estate.network.neighbours if seen.record.ip == flow.address and seen.record.mac
    )
    for entry in [] if estate.map.owner(flow.address) else entries:
        for port in (each for each in estate.map.ports.values() if each.record.mac == entry.record.mac):
            server = port.record.device
            if server in estate.hosts and not estate.has_a_lease(server):
                return blame(CauseKind.WRONG_ADDRESS, [server]).because(
                    f"{server} had the address {flow.address}, and no longer has it.",
                    [
                        entry.shows(
                            f"{entry.record.device} has {flow.address} at {entry.record.mac}.", "mac"
                        ),
                        links.address_claim(port),
                    ],
                    f"Give {server} its address back, or correct whatever points to the old one.",
                    basis=inferred("It may have been renumbered on purpose."),
                )
    return None


async def diverted(estate: Estate, flow: Flow) -> Finding | None:
    """A rule sends the flow to another machine than the one that has its address."""
    own_address = await estate.source_address(flow)
    if not own_address or all(seen.record.action not in nat.FORWARDS for seen in estate.network.firewall):
        return None
    way = await trace(estate, flow, own_address)
    turned = nat.forwarded(way) if way.server in estate.hosts else None
    return turned and await _wrongly_forwarded(way, *turned)


async def _wrongly_forwarded(way: Way, seen: Seen[FirewallRule], onward: Flow) -> Finding | None:
    """The rule is at fault if the address's own server listens, or if nothing does where it leads."""
    estate = way.estate
    if way.server and way.flow.port and (await estate.listener(way.server, way.flow))[0]:
        return nat.wrong_forward(seen, way.flow, onward, f"and not to {way.server}, which has that address")
    server = estate.map.owner(onward.address)
    if server is None:
        return (
            None
            if estate.network.silent
            else nat.wrong_forward(seen, way.flow, onward, "which no device has")
        )
    listener, sockets = await estate.listener(server, onward)
    if not listener and any(each.record.port == way.flow.port for each in sockets):
        return nat.wrong_forward(seen, way.flow, onward, "where nothing listens")
    return None


async def _in_the_tables(way: Way) -> Finding | None:
    if found := host.takes_it_for_a_neighbour(way):
        return found
    for walk in way.walks:
        if walk is not way.there and (found := await nat.no_way_back(way)):
            return found
        for path in walk.paths:
            is_lost = path.is_broken or (path.outcome == "left" and bool(walk.target.router))
            if found := await host.bad_first_hop(way.estate, walk, path):
                return found
            last = walk.best.get(path.routers[-1])
            if found := _swallowed(walk, path):
                return found
            is_by_hand = (
                is_lost
                and path.outcome == "left"
                and last
                and last.record.protocol in ("static", "kernel", "boot")
            )
            if is_by_hand and (found := await _dead_next_hop(way, path.routers[-1], last)):
                return found
            if is_lost and (found := await _among_the_routers(way.estate, walk, path)):
                return found
    return None


def _swallowed(walk: Walk, path: WalkedPath) -> Finding | None:
    """A router takes the address for one of its own, or looks for it on a network of its own. It is elsewhere."""
    router, owner = path.routers[-1], walk.network.map.owner(walk.target.address)
    seen = walk.best.get(router)
    is_kept = path.outcome in ("delivered", "unresolved") and seen and seen.record.protocol == "kernel"
    if not (seen and is_kept and owner and path.routers[1:]) or router in walk.network.map.owners(
        walk.target.address
    ):
        return None
    home = walk.network.map.ports_with(walk.target.address)[0]
    beside = {port.record.device for port in walk.network.map.facing(*key_of(home))}
    if beside and router not in beside:
        return blame(CauseKind.PREFIX_OVERLAP, [router]).because(
            f"{router} has {seen.record.prefix} on a port of its own, and so keeps traffic for {owner}.",
            [route_claim(seen), links.address_claim(home)],
            f"Correct the address or the mask of that port on {router}.",
            basis=CORROBORATED,
        )
    return None


async def _among_the_routers(estate: Estate, walk: Walk, path: WalkedPath) -> Finding | None:
    """The routing protocols know nothing of hosts, so the path is walked again between their routers."""
    routed = estate.routed
    start = next((name for name in path.routers if name in routed.routers), None)
    address = walk.target.address
    home = routed.map.attached_to(address)
    if start is None:
        return None
    if not home and (found := _gateway_lost_its_address(estate, address)):
        return found
    inner = await walk_to(routed, start, End(home, address), walk.source)
    broken = (
        inner.broken or inner.strayed or next((each for each in inner.paths if each.outcome == "left"), None)
    )
    if broken is None:
        return None
    faults = await broken_adjacencies(routed, inner.target.version)
    found = await missing_route.explain(
        inner, broken, faults, lambda chosen: root_causes(routed, chosen, faults)
    )
    if found and found.kind == CauseKind.LINK_DOWN and not found.entities[1:]:  # its far end may be off
        found = segment.dead_neighbour(estate) or found
    story = f"Traffic to {address} goes {' > '.join(path.routers)}, and no further."
    return found and replace(found, explanation=story)


def _gateway_lost_its_address(estate: Estate, address: str) -> Finding | None:
    for port in estate.map.ports_with(address)[:1]:
        for gateway in segment.gateways_beside(estate, port)[:1]:
            router, owner = gateway.record.device, port.record.device
            its_network = next(own.network for own in addresses_of(port) if str(own.ip) == address)
            theirs = {
                a.network
                for a in addresses_of(gateway)
                if a.version == its_network.version and not a.ip.is_link_local
            }
            peers = (
                other for other in estate.map.facing(*key_of(port)) if other.record.device in estate.hosts
            )
            # It has its router's network too, and no neighbour has this one.
            if theirs & {own.network for own in addresses_of(port)} and not any(
                own.network == its_network for peer in peers for own in addresses_of(peer)
            ):
                return blame(CauseKind.WRONG_ADDRESS, [owner]).because(
                    f"{owner} uses {address}, which is of no network of its router {router}.",
                    map(links.address_claim, (port, gateway)),
                    f"Remove {address} from {owner}.",
                    basis=inferred(f"{router} may have lost its own address of that network."),
                )
            return blame(CauseKind.WRONG_ADDRESS, [router]).because(
                f"{router} has no address on the network of {port.record.device}.",
                map(links.address_claim, (gateway, port)),
                f"Give {gateway.record.port} of {router} its address there.",
                basis=inferred("It may be the host whose address is wrong."),
            )
    return None


def _on_the_segments(way: Way) -> Finding | None:
    return next(filter(None, (segment.on_the_segment(way.estate, link) for link in way.links)), None)


async def _dead_link(way: Way) -> Finding | None:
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


async def _where_it_dies(way: Way) -> Finding | None:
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
    return await _dead_next_hop(way, here, route)


async def _dead_next_hop(way: Way, here: str, route: Seen[RouteEntry] | None) -> Finding | None:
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
