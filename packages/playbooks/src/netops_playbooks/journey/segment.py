"""One network between two addresses: the bridges on it, and who each end takes the other for."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from netops_network.graph import addresses_of, is_point_to_point
from netops_network.routed import Link, ends_of, key_of
from netops_network.tables import Seen
from netops_playbooks.checks.ports import disabled_port, down_claim, port_name
from netops_playbooks.confidence import CORROBORATED, OBSERVED, Doubt, corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.estate import Estate
from netops_playbooks.paths import links
from netops_playbooks.paths.locate import lost_of
from netops_types import CauseKind, Claim
from netops_types.capabilities import HOSTS
from netops_types.facts import Port
from netops_types.router_facts import Host

_MAC_READINGS = 3


def learnt(estate: Estate, *ends: Seen[Port]) -> list[Seen[Host]]:
    """Where bridges have these ports' MACs."""
    macs = {end.record.mac for end in ends} - {None}
    return [s for s in estate.network.neighbours if s.record.source == "bridge" and s.record.mac in macs]


def _faced(estate: Estate, ends: Sequence[Seen[Port]]) -> set[tuple[str, str]]:
    """The bridge ports behind which they are. One that is not heard is at the port with its own count of packets."""
    faced = {(seen.record.device, str(seen.record.port)) for seen in learnt(estate, *ends)}
    bridged = [port for port in estate.map.ports.values() if port.record.bridge and port.record.packets]
    for end in (each for each in ends if each.record.packets and not learnt(estate, each)):
        own = end.record.packets or 0
        twins = [port for port in bridged if abs((port.record.packets or 0) - own) <= own / 200]
        faced |= set(map(key_of, twins)) if len(twins) == 1 and not is_point_to_point(end) else set()
    return faced


def bridge_ports_between(estate: Estate, link: Link | tuple[Seen[Port]]) -> list[Seen[Port]]:
    """Those behind which a bridge has either end and, where it lacks an end, those behind which it has nobody."""
    entries = learnt(estate, *link)
    faced = _faced(estate, link)
    heard = (
        s.record for s in estate.network.neighbours if s.record.source == "bridge" and not s.record.static
    )
    taken = {(entry.device, entry.port) for entry in heard}
    bridges = {
        (port.record.device, port.record.bridge) for key, port in estate.map.ports.items() if key in faced
    }
    bridges |= {key_of(end) for end in link}  # an end may itself be a bridge
    found = []
    for key, port in estate.map.ports.items():
        known = {
            seen.record.mac for seen in entries if seen.record.device == key[0] and not seen.record.static
        }
        may_face_one = len(known) < 2 and key not in taken and port.record.packets
        if port.record.bridge and (key[0], port.record.bridge) in bridges and (key in faced or may_face_one):
            found.append(port)
    return found


def gateways_beside(estate: Estate, port: Seen[Port], *, need_an_address: bool = True) -> list[Seen[Port]]:
    """The routers' ports on its wire, as bridges and neighbour tables show them, whatever its address."""
    bridges = {seen.record.device for seen in learnt(estate, port)}
    heard = {
        (s.record.device, s.record.port) for s in estate.network.neighbours if s.record.mac == port.record.mac
    }
    return [
        each
        for key, each in estate.routed.map.ports.items()
        if (each.record.addresses or not (need_an_address or each.record.bridge))
        and (key in heard or bridges & {s.record.device for s in learnt(estate, each)})
    ]


def far_end_of(estate: Estate, dead: Seen[Port]) -> Seen[Port] | None:
    """Of a port with no link. Both ends of a cable have counted about the same packets."""
    own = dead.record.packets or 0
    down = [
        p for p in estate.map.ports.values() if p.record.up is False and p.record.device != dead.record.device
    ]
    wired = [port for port in down if dead.record.bridge or port.record.bridge or _share_a_link(dead, port)]
    alike = [port for port in wired if own and abs((port.record.packets or 0) - own) <= own / 5]
    return min(alike, key=lambda port: abs((port.record.packets or 0) - own), default=None)


def _share_a_link(one: Seen[Port], other: Seen[Port]) -> bool:
    networks = {own.network for own in addresses_of(one)} & {own.network for own in addresses_of(other)}
    return bool(networks) and is_point_to_point(one)


def dead_port(estate: Estate, port: Seen[Port]) -> Finding | None:
    if port.record.up is not False:
        return None
    far = far_end_of(estate, port)
    lost = dead_neighbour(estate, seen_from=port) if port.record.enabled and not far else None
    return lost or links.dead_ports([port, *filter(None, [far])])


def on_the_segment(estate: Estate, link: Link) -> Finding | None:
    """What keeps the two ends from hearing each other."""
    near, far = link
    causes = (
        *(dead_port(estate, end) for end in link),
        *(duplicate(estate, end) for end in link),
        *map(_gave_up_its_address, link),
        *map(_has_arp_off, link),
        _wrong_entry(estate, near, far),
        _wrong_entry(estate, far, near),
        _pinned_mac(estate, link),
        *in_the_bridges(estate, link),
    )
    return next(filter(None, causes), None)


def duplicate(estate: Estate, port: Seen[Port]) -> Finding | None:
    """Another device with its address or its MAC."""
    others = [each for each in estate.map.ports.values() if each.record.device != port.record.device]
    for own in addresses_of(port):
        # Servers share an anycast or a balanced address as a host route on each.
        is_alone = own.network.num_addresses == 1
        for other in (
            each for each in others if own.ip in {a.ip for a in addresses_of(each)} and each.record.up
        ):
            if is_alone and own in addresses_of(other):
                continue
            names = _newcomer_first(other, port)
            return blame(
                CauseKind.DUPLICATE_ADDRESS, names, between=(each.record.device for each in (port, other))
            ).because(
                f"{' and '.join(names)} both have the address {own.ip}.",
                map(links.address_claim, (other, port)),
                f"Find out which of them should have {own.ip}, and remove it from the other.",
                basis=CORROBORATED,
            )
    mac, own_networks = port.record.mac, {own.network for own in addresses_of(port)}
    for other in (each for each in others if mac and each.record.mac == mac):
        if own_networks & {own.network for own in addresses_of(other)}:
            return blame(CauseKind.DUPLICATE_MAC, _newcomer_first(other, port)).because(
                f"{port_name(other)} and {port_name(port)} have the same MAC, {mac}.",
                [each.shows(f"{port_name(each)} has {mac}.", "mac") for each in (other, port)],
                "Give one of them another MAC.",
                basis=CORROBORATED,
            )
    return None


def _gave_up_its_address(port: Seen[Port]) -> Finding | None:
    for address in (port.record.detail or {}).get("duplicate") or ():
        return blame(CauseKind.DUPLICATE_ADDRESS, [port.record.device]).because(
            f"{port_name(port)} does not use {address}, since another device had it when it was added.",
            [port.shows(f"{port_name(port)} has {address} as a duplicate.", "detail")],
            "Make sure that nothing else has it now, then remove the address and add it again.",
            basis=OBSERVED,
        )
    return None


def _has_arp_off(port: Seen[Port]) -> Finding | None:
    if (port.record.detail or {}).get("arp") is not False:
        return None
    return blame(CauseKind.SETTING_MISMATCH, [port.record.device]).because(
        f"{port_name(port)} has ARP turned off, so it neither finds its neighbours nor answers them.",
        [port.shows(f"{port_name(port)} has that setting.", "detail")],
        f"On {port.record.device}: ip link set {port.record.port} arp on",
        basis=inferred("Its neighbours may all be set by hand."),
    )


def unusual_bridge_port(ports: Sequence[Seen[Port]]) -> Finding | None:
    """For a flow that fails with no better reason."""
    for port in ports:
        if flags := (port.record.detail or {}).get("turned_off"):
            return blame(CauseKind.PORT_BLOCKED, [port.record.device]).because(
                f"{port_name(port)} has {' and '.join(flags)} turned off, so a host there may never be found.",
                [port.shows(f"{port_name(port)} has that setting.", "detail")],
                f"On {port.record.device}: bridge -details link show dev {port.record.port}",
                basis=inferred("The setting may be meant."),
            )
    return None


def _newcomer_first(one: Seen[Port], other: Seen[Port]) -> list[str]:
    """Whoever has it beside an address of its own has probably taken it."""
    ports = sorted((one, other), key=lambda port: -len(port.record.addresses or ()))
    return [port.record.device for port in ports]


def _wrong_entry(estate: Estate, near: Seen[Port], far: Seen[Port]) -> Finding | None:
    theirs, device = {str(own.ip) for own in addresses_of(far)}, near.record.device
    for seen in estate.network.neighbours:
        entry = seen.record
        if not (entry.device == device and entry.ip in theirs and entry.mac and far.record.mac):
            continue
        if entry.mac == far.record.mac or (entry.reachable is False and not entry.static):
            continue
        proof = [
            seen.shows(f"{device} sends {entry.ip} to {entry.mac}.", "mac"),
            far.shows(f"{port_name(far)} has {far.record.mac}.", "mac"),
        ]
        holder = next((port for port in estate.map.ports.values() if port.record.mac == entry.mac), None)
        if holder and holder.record.device != far.record.device and not entry.static:
            return blame(CauseKind.DUPLICATE_ADDRESS, [holder.record.device]).because(
                f"{holder.record.device} answers for {entry.ip}, which is the address of {far.record.device}.",
                [*proof, holder.shows(f"{port_name(holder)} has {entry.mac}.", "mac")],
                f"On {holder.record.device}, look for proxy ARP, or a program that forges ARP replies.",
                basis=inferred("Only the neighbour table shows who answers."),
            )
        if found := _taught_by_a_switch(estate, seen, proof):
            return found
        return blame(CauseKind.WRONG_ARP_ENTRY, [device]).because(
            f"{device} has the wrong MAC for {entry.ip}, which is {far.record.device}.",
            proof,
            f"On {device}: ip neighbour del {entry.ip} dev {entry.port}",
            basis=corroborated_if(entry.static, "A device that is not in the inventory may answer for it."),
        )
    return None


def _taught_by_a_switch(estate: Estate, wrong: Seen[Host], proof: list[Claim]) -> Finding | None:
    entry, switches = wrong.record, set(estate.routed.leaves) - set(estate.hosts)
    for kept in (seen for seen in estate.network.neighbours if seen.record.device in switches):
        switch = kept.record.device
        if (kept.record.ip, kept.record.mac) == (entry.ip, entry.mac) and not entry.static:
            return blame(CauseKind.WRONG_ARP_ENTRY, [switch], between=[switch, entry.device]).because(
                f"{switch} has the wrong MAC for {entry.ip}, and {entry.device} has learnt it.",
                [kept.shows(f"{switch} keeps {entry.ip} at {entry.mac}.", "mac"), *proof],
                f"On {switch}: ip neighbour del {entry.ip} dev {kept.record.port}",
                basis=inferred("A switch answers for others only with ARP suppression."),
            )
    return None


def _pinned_mac(estate: Estate, link: Link) -> Finding | None:
    for seen in (each for each in learnt(estate, *link) if each.record.static):
        entry = seen.record
        return blame(CauseKind.PORT_BLOCKED, [entry.device]).because(
            f"{entry.device} sends frames for {entry.mac} to {entry.port}, by a static entry.",
            [seen.shows(f"{entry.device} has {entry.mac} on {entry.port}.", "port", "static")],
            f"Remove the entry if that MAC is elsewhere. On {entry.device}: bridge fdb show",
            basis=inferred("The entry may be right."),
        )
    return None


def in_the_bridges(estate: Estate, link: Link | tuple[Seen[Port]]) -> Iterator[Finding]:
    """A port that does not forward, or is in another VLAN than the rest."""
    ports = bridge_ports_between(estate, link)
    faced = _faced(estate, link)
    yield from _shut_bridge(estate, link, ports)
    for port in sorted(ports, key=lambda port: key_of(port) not in faced):
        own = port.record
        is_sure = key_of(port) in faced or len([each for each in ports if key_of(each) not in faced]) == 1
        basis = OBSERVED if is_sure else inferred("The port may lead to another host.")
        # An isolated port still reaches those that are not.
        is_shut_in = own.blocked != "isolated" or all(
            each.record.blocked for each in ports if key_of(each) in faced
        )
        if own.up is False:
            far = far_end_of(estate, port)
            is_anothers = far and far.record.device in estate.hosts  # neither end is down, so it is a third
            if not is_anothers and (found := dead_port(estate, port)):
                yield found if far else found.doubted(Doubt("The port may lead to another host."))
        elif own.blocked and is_shut_in:
            yield blame(CauseKind.PORT_BLOCKED, [own.device]).because(
                f"{port_name(port)} does not forward frames: its bridge has it as {own.blocked}.",
                [port.shows(f"The bridge blocks {port_name(port)}.", "blocked")],
                f"On {own.device}: bridge -details link show dev {own.port}",
                basis=basis,
            )
    yield from _out_of_its_bridge(estate, link)
    yield from _in_two_bridges(estate, [port for port in ports if key_of(port) in faced])
    for device in dict.fromkeys(port.record.device for port in ports):
        yield from _odd_vlan(estate, [port for port in ports if port.record.device == device])


def _shut_bridge(
    estate: Estate, link: Link | tuple[Seen[Port]], between: list[Seen[Port]]
) -> Iterator[Finding]:
    """Its ports keep their links. It forgets its MACs, so nothing may show that the two ends are on it."""
    live = Counter(
        (p.record.device, p.record.bridge)
        for p in estate.map.ports.values()
        if p.record.up and p.record.packets
    )
    theirs = {(port.record.device, port.record.bridge) for port in between}
    is_unplaced = not (between or learnt(estate, *link) or is_point_to_point(link[0]))
    for key, bridge in estate.map.ports.items():
        if live[key] > 1 and (key in theirs or is_unplaced) and (found := disabled_port(bridge)):
            yield found if key in theirs else found.doubted(Doubt("That bridge may serve another network."))


def _out_of_its_bridge(estate: Estate, link: Link | tuple[Seen[Port]]) -> Iterator[Finding]:
    """A switch hears only one of the ends, and has a live port that belongs to nothing."""
    heard = Counter(device for end in link for device in {seen.record.device for seen in learnt(estate, end)})
    for port in estate.map.ports.values():
        own = port.record
        is_idle = own.bridge or own.addresses or own.vlans or not (own.up and own.packets and own.mac)
        is_a_master = any(
            (p.record.device, p.record.bridge) == key_of(port) for p in estate.map.ports.values()
        )
        if (
            link[1:]
            and heard[own.device] == 1
            and own.device not in estate.routed.routers
            and not (is_idle or is_a_master)
        ):
            yield blame(CauseKind.VLAN_MISSING, [own.device]).because(
                f"{port_name(port)} has a link and traffic, and is in no bridge.",
                [port.shows(f"{port_name(port)} has had {own.packets} packets.", "packets")],
                f"On {own.device}, put {own.port} back in its bridge.",
                basis=inferred("The port may be meant for something else."),
            )


def _in_two_bridges(estate: Estate, ports: list[Seen[Port]]) -> Iterator[Finding]:
    sizes = Counter((port.record.device, port.record.bridge) for port in estate.map.ports.values())
    for pair in combinations(
        sorted(ports, key=lambda port: sizes[port.record.device, port.record.bridge]), 2
    ):
        odd, other = (port.record for port in pair)
        if odd.device == other.device and odd.bridge != other.bridge:
            yield blame(CauseKind.VLAN_MISSING, [odd.device]).because(
                f"{port_name(pair[0])} is in {odd.bridge}, and the port that it must reach is in {other.bridge}.",
                [port.shows(f"{port_name(port)} is in {port.record.bridge}.", "bridge") for port in pair],
                f"On {odd.device}: ip link set {odd.port} master {other.bridge}",
                basis=CORROBORATED,
            )


def _odd_vlan(estate: Estate, ports: list[Seen[Port]]) -> Iterator[Finding]:
    device, bridge = ports[0].record.device, ports[0].record.bridge
    members = [
        p.record for p in estate.map.ports.values() if (p.record.device, p.record.bridge) == (device, bridge)
    ]
    popular = Counter(vlan for member in members for vlan in member.vlans or ())
    if not popular or set.intersection(*(set(port.record.vlans or ()) for port in ports)):
        return
    odd = min(ports, key=lambda port: max((popular[vlan] for vlan in port.record.vlans or ()), default=0))
    others = [port for port in ports if port is not odd and port.record.vlans]
    vlans = [", ".join(map(str, port.record.vlans or ())) or "none" for port in (odd, *others[:1])]
    yield blame(CauseKind.VLAN_MISSING, [device]).because(
        f"{port_name(odd)} is not in the VLAN of the port that it must reach.",
        [
            p.shows(f"{port_name(p)} has VLANs: {ids}.", "vlans")
            for p, ids in zip((odd, *others), vlans, strict=False)
        ],
        f"Put {odd.record.port} back in its VLAN. On {device}: bridge vlan show",
        basis=CORROBORATED,
    )


def dead_neighbour(
    estate: Estate, name: str | None = None, seen_from: Seen[Port] | None = None
) -> Finding | None:
    """A device that does not answer us, placed by the port that has lost its link to it."""
    silent = estate.network.silent
    if not (name or len(silent) == 1):
        return None
    name = name or next(iter(silent))
    down = [
        p for p in estate.map.ports.values() if p.record.up is False and p.record.enabled and p.record.packets
    ]
    alone = [seen_from] if seen_from else [port for port in down if not far_end_of(estate, port)]
    lost = f", and {port_name(alone[0])} has lost its link" if alone else ""
    return blame(CauseKind.DEVICE_UNREACHABLE, [name]).because(
        f"{name} does not answer{lost}.",
        [silent[name], *map(down_claim, alone[:2])],
        f"Check the power and console of {name}.",
        basis=inferred(f"{name} could not be read, so it may be only cut off."),
    )


async def which_end(
    estate: Estate, link: Link, version: int, count: int = 3, size: int | None = None
) -> list[str]:
    """A third device on the same network pings both ends. If both fare badly, it is the bridge between them."""
    ends = ends_of(link)
    thirds = (each.record.device for each in estate.map.facing(ends[0], str(link[0].record.port)))
    third = next((name for name in thirds if name not in ends), None)
    addresses = [next((str(a.ip) for a in addresses_of(end) if a.version == version), "") for end in link]
    if not (third and all(addresses)):
        return ends
    pings = await asyncio.gather(*(estate.network.ping(third, each, count, size=size) for each in addresses))
    unwell = [name for name, seen in zip(ends, pings, strict=True) if seen and lost_of(seen) > 1]
    bridges = list(dict.fromkeys(port.record.device for port in bridge_ports_between(estate, link)))
    return unwell if len(unwell) == 1 else (bridges if unwell else []) or ends


async def moving_macs(estate: Estate, ports: Sequence[Seen[Port]]) -> Finding | None:
    """A bridge has the MAC of one of these ports now here, and now there. A loop moves those of several."""
    first = {(s.record.device, s.record.mac, s.record.vlan): s for s in learnt(estate, *ports)}
    moves: dict[object, tuple[Seen[Host], Seen[Host]]] = {}
    for _ in range(_MAC_READINGS if first else 0):
        for seen in await estate.network.of_some(sorted({key[0] for key in first}), HOSTS()):
            key = seen.record.device, seen.record.mac, seen.record.vlan
            if seen.record.source == "bridge" and key in first and first[key].record.port != seen.record.port:
                moves[key] = first[key], seen
    for then, now in list(moves.values())[:1]:
        bridge, mac = now.record.device, now.record.mac
        return blame(
            CauseKind.SWITCHING_LOOP if len(moves) > 1 else CauseKind.MAC_FLAPPING, [bridge]
        ).because(
            f"{bridge} learns {mac} now on {then.record.port}, and now on {now.record.port}.",
            [each.shows(f"{bridge} had {mac} on {each.record.port}.", "port") for each in (then, now)],
            "Look behind both ports for a loop, or for a second device with that MAC.",
            basis=inferred("A host that roams moves its MAC too."),
        )
    return None
