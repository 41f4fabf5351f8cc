"""A host's own link, address and routes, against those of its network."""

from ipaddress import ip_address

from netops_network.graph import addresses_of
from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, OBSERVED, corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.filters import dropping_advertisements
from netops_playbooks.journey.leases import from_its_lease
from netops_playbooks.journey.no_lease import Explain, no_lease
from netops_playbooks.journey.segment import dead_port, gateways_beside, learnt
from netops_playbooks.journey.way import Way
from netops_playbooks.paths import links
from netops_playbooks.paths.walk import Walk, WalkedPath, route_claim
from netops_types import CauseKind, Claim
from netops_types.capabilities import KERNEL_SETTINGS
from netops_types.facts import Port
from netops_types.router_facts import RouteEntry

_LEAST_IPV6_MTU = 1280


async def not_on_the_network(estate: Estate, host: str, version: int, explain: Explain) -> Finding | None:
    """It has no link, no address, or one that does not belong where it is plugged in."""
    ports = estate.ports_of(host)
    if found := _has_no_port(estate, host):
        return found
    if host not in estate.routed.leaves or not ports:
        return None
    if all(port.record.up is False for port in ports):
        return dead_port(estate, ports[0])
    port = next(port for port in ports if port.record.up is not False)
    if not estate.addresses(host, version):
        if found := _on_a_bridge_port(estate, host, version):
            return found
        return await (no_lease(estate, port, explain) if version == 4 else _no_ipv6(estate, port))
    own = next((each for each in addresses_of(port) if each.version == version), None)
    if own and own.network.num_addresses > 2 and version == 4 and own.ip in (own.network[0], own.network[-1]):
        found = blame(CauseKind.WRONG_ADDRESS, [host]).because(
            f"{host} has {own}, which is the first or last address of that network, and for no host.",
            [links.address_claim(port)],
            f"Give {host} another address.",
            basis=CORROBORATED,
        )
        return await from_its_lease(estate, found, str(own.ip))
    gateways = [
        (each, a)
        for each in gateways_beside(estate, port)
        for a in addresses_of(each)
        if a.version == version
    ]
    networks = {each.network for each in estate.addresses(host, version)}
    if not own or not gateways or any(theirs.network in networks for _, theirs in gateways):
        return None
    gateway, theirs = next((pair for pair in gateways if own.ip in pair[1].network), gateways[0])
    what = "mask" if own.ip in theirs.network else "address"
    if what == "mask" and own.network.prefixlen == own.network.max_prefixlen:
        return None  # as DHCPv6 and clouds give it
    found = blame(CauseKind.WRONG_ADDRESS, [host]).because(
        f"{host} has the wrong {what}: {own}, where its router has {theirs}.",
        map(links.address_claim, (port, gateway)),
        f"Give {host} an address of its router's network, with that mask.",
        basis=CORROBORATED,
    )
    # If every host on the wire disagrees with the router, it is the router, or its cable, that has changed.
    wire = {seen.record.device for seen in learnt(estate, port)}
    peers = [
        each
        for name in estate.hosts
        for each in estate.ports_of(name)[:1]
        if wire & {seen.record.device for seen in learnt(estate, each)}
    ]
    agreeing = [each for each in peers if own.network in {a.network for a in addresses_of(each)}]
    if what == "address" and len(agreeing) > 1 and agreeing == peers:
        return blame(CauseKind.WRONG_ADDRESS, [gateway.record.device]).because(
            f"{gateway.record.device} faces hosts such as {host}, at {own}, with {theirs}.",
            found.claims,
            f"Check the address and the cable of {gateway.record.port} on {gateway.record.device}.",
            basis=inferred("The hosts may all have been given a wrong address."),
        )
    laid = await from_its_lease(estate, found, str(own.ip))
    # A host that was moved keeps a lease which was right where it was.
    is_moved = what == "address" and estate.routed.map.attached_to(str(own.ip))
    return found if is_moved and laid.kind == CauseKind.WRONG_DHCP_OPTION else laid


def _has_no_port(estate: Estate, host: str) -> Finding | None:
    own = [port for (name, _), port in estate.map.ports.items() if name == host]
    if host not in estate.hosts or [port.record.port for port in own] != ["lo"]:
        return None
    return blame(CauseKind.LINK_DOWN, [host]).because(
        f"{host} has no network port, only its loopback.",
        [links.address_claim(own[0])],
        f"See whether the adapter of {host} was detached, or its driver has failed: dmesg",
        basis=OBSERVED,
    )


def _on_a_bridge_port(estate: Estate, host: str, version: int) -> Finding | None:
    for port in (each for (name, _), each in estate.map.ports.items() if name == host and each.record.bridge):
        if any(own.version == version and not own.ip.is_link_local for own in addresses_of(port)):
            return blame(CauseKind.WRONG_ADDRESS, [host]).because(
                f"{host} has its address on {port.record.port}, whose traffic goes to the bridge {port.record.bridge}.",
                [links.address_claim(port)],
                f"On {host}, move the address to {port.record.bridge}.",
                basis=CORROBORATED,
            )
    return None


async def _no_ipv6(estate: Estate, port: Seen[Port]) -> Finding:
    host, lacks = port.record.device, links.address_claim(port)
    if (port.record.mtu or _LEAST_IPV6_MTU) < _LEAST_IPV6_MTU:
        return _too_small_for_ipv6(port)
    settings = await estate.read(KERNEL_SETTINGS, [host])
    for seen in settings:
        setting = seen.record
        is_here = setting.name.split(".")[-2] in ("all", port.record.port)
        if is_here and setting.name.endswith(("disable_ipv6", "accept_ra", "autoconf")):
            return blame(CauseKind.WRONG_ADDRESS, [host]).because(
                f"{host} has no IPv6 address, since {setting.name} is {setting.value}.",
                [lacks, seen.shows(f"{host} has {setting.name} at {setting.value}.", "value")],
                f"Find out why it was set, and undo it on {host}.",
                basis=CORROBORATED,
            )
    if found := _unheard(estate, port):
        return found
    routers = [each.record.device for each in gateways_beside(estate, port)]
    return blame(CauseKind.WRONG_ADDRESS, routers[:1] or [host]).because(
        f"{host} has no IPv6 address"
        + (f", so {routers[0]} probably advertises no prefix." if routers else "."),
        [lacks],
        f"On {host}, listen for a router advertisement: rdisc6 {port.record.port}",
        basis=inferred("Its address may have been set by hand, and removed."),
    )


def _unheard(estate: Estate, port: Seen[Port]) -> Finding | None:
    """Before a router is blamed for not advertising itself: what stands between it and the host."""
    wire = {seen.record.device for seen in (port, *gateways_beside(estate, port))}
    wire |= {seen.record.device for seen in learnt(estate, port)}
    return dropping_advertisements(estate, port.record.device, wire)


def _too_small_for_ipv6(port: Seen[Port]) -> Finding:
    host = port.record.device
    return blame(CauseKind.MTU_MISMATCH, [host]).because(
        f"{host} has no IPv6, since its MTU of {port.record.mtu} is too small for it.",
        [links.mtu_claim(port)],
        f"On {host}, raise that MTU.",
        basis=CORROBORATED,
    )


async def _unadvertised(estate: Estate, found: Finding, routers: list[Seen[Port]]) -> Finding:
    """An IPv6 host gets its default route from its router. If no neighbour has one either, that gives none."""
    host = found.entities[0]
    near = [
        name
        for name in {edge.peer for edge in estate.map.at(host)} & set(estate.hosts)
        if estate.addresses(name, 6)
    ]
    defaults, _ = await estate.network.forwarding("::/0")
    if not (routers and near) or any(
        seen.record.device in near for answer in defaults for seen in answer.items
    ):
        return found
    router = routers[0].record.device
    return blame(CauseKind.NO_DEFAULT_ROUTE, [router], between=[router, host]).because(
        f"{found.headline} Nor have its neighbours, so {router} does not advertise itself as their router.",
        found.claims,
        f"On {router}, check that it sends router advertisements, with a lifetime above 0.",
        basis=inferred("No router advertisement was read."),
    )


async def bad_first_hop(estate: Estate, walk: Walk, path: WalkedPath) -> Finding | None:
    """The route by which a host sends, where the path ends at it or at a neighbour that is no router."""
    host, target = path.routers[0], walk.target
    is_misled = path.routers[1:] and path.routers[1] in estate.hosts and path.routers[1] != target.router
    own_rules = [rule for rule in path.rules if rule.router == host]
    if host not in estate.routed.leaves or not (is_misled or len(path.routers) == 1 or own_rules):
        return None
    port, seen = estate.ports_of(host)[0], walk.best.get(host)
    routers = [
        g for g in gateways_beside(estate, port) if any(a.version == target.version for a in addresses_of(g))
    ]
    proof = [links.address_claim(each) for each in routers[:1]]
    for rule in own_rules:
        return blame(CauseKind.WRONG_ROUTE, [host]).because(
            f"A policy rule on {host} diverts traffic to {target}.",
            [rule.proof],
            f"On {host}, review the rule '{rule.text}': ip rule show",
            basis=OBSERVED,
        )
    if seen is None:
        found = blame(CauseKind.NO_DEFAULT_ROUTE, [host]).because(
            f"{host} has no route to {target}, and no default route.",
            [links.address_claim(port), *proof],
            f"Give {host} its default gateway.",
            basis=OBSERVED,
        )
        return (
            await from_its_lease(estate, found, None)
            if target.version == 4
            else _unheard(estate, port) or await _unadvertised(estate, found, routers)
        )
    # Of several next hops, the one that this path takes.
    onward = path.routers[1] if path.routers[1:] else None
    vias = [hop.via for hop in seen.record.next_hops or ()]
    via = min(vias, key=lambda each: estate.map.owner(each) != onward, default=None)
    if path.outcome == "drop":
        return blame(CauseKind.BLACKHOLE_ROUTE, [host]).because(
            f"{host} discards traffic to {target}.",
            [route_claim(seen)],
            f"On {host}, find out why {seen.record.prefix} is discarded, then remove that route.",
            basis=OBSERVED,
        )
    is_unknown = via and path.outcome == "left" and not ip_address(via).is_link_local
    answers = any(
        n.record.device == host and n.record.ip == via and n.record.reachable
        for n in estate.network.neighbours
    )
    if via and is_unknown and not answers and (gone := await gateway_is_gone(estate, port, seen, via)):
        return gone
    if not (is_misled or path.outcome == "unresolved" or (is_unknown and routers and not answers)):
        return None
    if is_misled and seen.record.protocol == "ra":
        rogue = path.routers[1]
        return blame(CauseKind.WRONG_GATEWAY, [rogue], between=[rogue, host]).because(
            f"{rogue}, which is no router, advertises itself as one, and {host} sends its traffic there.",
            [seen.shows(f"{host} has a route from a router advertisement.", "protocol")],
            f"Stop the router advertisements on {rogue}, and turn RA guard on.",
            basis=CORROBORATED,
        )
    if seen.record.protocol == "ra" and not via and routers:
        router = routers[0].record.device
        return blame(CauseKind.WRONG_ROUTE, [router], between=[router, host]).because(
            f"{host} looks for {target} on its own wire, where {seen.record.prefix} is advertised.",
            [route_claim(seen), *proof],
            f"Check which prefixes {router} advertises on {routers[0].record.port}.",
            basis=inferred("Another device on that wire may advertise it."),
        )
    if is_misled and (stopped := await _stopped_forwarding(estate, path.routers[1], route_claim(seen))):
        return stopped
    kind = CauseKind.WRONG_GATEWAY if walk.by_default(host) else CauseKind.WRONG_ROUTE
    found = blame(kind, [host]).because(
        f"{host} sends traffic for {target} to {via or 'its own wire'}, which is no router.",
        [route_claim(seen), *proof],
        f"On {host}, correct the route to {seen.record.prefix}.",
        basis=corroborated_if(
            routers and not estate.network.silent, "Its router may be one that was not read."
        ),
    )
    return await from_its_lease(estate, found, via) if via else found


async def gateway_is_gone(
    estate: Estate, port: Seen[Port], route: Seen[RouteEntry], via: str
) -> Finding | None:
    """The router on its wire has no address there, or not the one that several hosts were given by hand."""
    host, address = port.record.device, ip_address(via)
    beside = gateways_beside(estate, port, need_an_address=False)
    if not beside or estate.network.silent or not any(address in own.network for own in addresses_of(port)):
        return None
    if any(address in own.network for gateway in beside for own in addresses_of(gateway)):
        defaults, _ = await estate.network.forwarding(route.record.prefix)
        routes = (seen.record for answer in defaults for seen in answer.items)
        users = {each.device for each in routes if any(hop.via == via for hop in each.next_hops or ())}
        near = {edge.peer for edge in estate.map.at(host)} & set(estate.hosts)
        if not near or not near <= users or any(map(estate.has_a_lease, users)):
            return None
    router, name = beside[0].record.device, beside[0].record.port
    return blame(CauseKind.WRONG_ADDRESS, [router], between=[router, host]).because(
        f"{host} sends its traffic to {via}, and {router}, the router of its network, does not have that address.",
        [route_claim(route), links.address_claim(beside[0])],
        f"Check the addresses of {name} on {router}.",
        basis=inferred("The router may have been renumbered on purpose."),
    )


async def _stopped_forwarding(estate: Estate, gateway: str, used: Claim) -> Finding | None:
    """With its forwarding off, a router looks like a host that has two networks."""
    if len({own.network for own in estate.addresses(gateway, 4)}) < 2:
        return None
    for seen in await estate.read(KERNEL_SETTINGS, [gateway]):
        if seen.record.name == "net.ipv4.ip_forward":
            return blame(CauseKind.FORWARDING_DISABLED, [gateway]).because(
                f"{gateway} is used as a router, and does not forward packets: {seen.record.name} is 0.",
                [seen.shows(f"{gateway} has {seen.record.name} at 0.", "value"), used],
                f"Find out why it was set, and undo it with sysctl on {gateway}.",
                basis=inferred(f"{gateway} may be no router, and the route to it wrong."),
            )
    return None


def takes_it_for_a_neighbour(way: Way) -> Finding | None:
    """One end goes through routers, and the other has that network on a port of its own, such as a container bridge."""
    ends = [walk for walk in (way.there, *way.back[-1:]) if walk.paths and not way.nat]
    direct, *routed = sorted(ends, key=lambda walk: len(walk.paths[0].routers)) or [way.there]
    host, seen = str(direct.start), direct.best.get(str(direct.start))
    hop = next(iter((seen and seen.record.next_hops) or ()), None)
    if not (routed and seen and hop) or hop.via or len(routed[0].paths[0].routers) < 3:
        return None
    own = [port for port in way.estate.ports_of(host) if port.record.addresses]
    if host not in way.estate.hosts or len(own) < 2:
        return None
    return blame(CauseKind.PREFIX_OVERLAP, [host]).because(
        f"{host} has the network of {direct.target} on {hop.interface}, and sends its traffic there.",
        [route_claim(seen)],
        f"Give {hop.interface} of {host} a network that is used nowhere else.",
        basis=CORROBORATED,
    )
