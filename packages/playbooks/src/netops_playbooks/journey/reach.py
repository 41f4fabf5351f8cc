"""Why a flow does not get through: the hosts at its ends, the tables, what filters it, and last only where."""

from dataclasses import replace
from functools import partial

from netops_network.graph import addresses_of
from netops_network.routed import key_of
from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, Doubt, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey import filters, host, nat, placing, segment, settings
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.flow import SSH_PORT, Flow
from netops_playbooks.journey.service import not_listening
from netops_playbooks.journey.way import Way, trace
from netops_playbooks.paths import data_plane, links, missing_route
from netops_playbooks.paths.adjacencies import broken_adjacencies
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.trial import root_causes
from netops_playbooks.paths.walk import Walk, WalkedPath, route_claim, walk_to
from netops_types import CauseKind
from netops_types.capabilities import SOCKETS
from netops_types.router_facts import FirewallRule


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
    placed = (
        None
        if found
        else await placing.dead_link(way) or (await placing.where_it_dies(way) if places else None)
    )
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
            if is_by_hand and (found := await placing.dead_next_hop(way, path.routers[-1], last)):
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
    found = next(filter(None, (segment.on_the_segment(way.estate, link) for link in way.links)), None)
    is_learnt = found and found.kind == CauseKind.WRONG_ARP_ENTRY and found.all_doubts
    for seen in way.estate.network.firewall if is_learnt else ():
        if seen.record.device in way.devices and "arp" in seen.record.rule and filters.alters(seen.record):
            return filters.altering_finding(seen, "ARP", found)
    return found
