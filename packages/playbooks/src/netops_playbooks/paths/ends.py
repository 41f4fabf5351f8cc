"""The routers, addresses and prefixes that a ticket names."""

import re
from dataclasses import dataclass, replace
from ipaddress import ip_address, ip_network

from netops_context.devices import partly_named, position, shaped_like
from netops_network.graph import addresses_of
from netops_playbooks.paths.routers import RoutedNetwork
from netops_text.names import find_addresses, named_in
from netops_types.ticket import Ticket


@dataclass(frozen=True)
class End:
    router: str | None
    """Which has the address, or is attached to it."""
    address: str
    prefix: str | None = None
    """If the ticket gave one. The address then stands for it."""
    is_stated: bool = True
    """False when the ticket gave only the router, and we chose the address."""
    can_answer: bool = True
    """False when nothing is known to have the address."""
    vrf: str | None = None
    """The one that is meant, should several have the address."""

    def __str__(self) -> str:
        return self.prefix or self.address

    @property
    def version(self) -> int:
        return ip_address(self.address).version


@dataclass(frozen=True)
class Named:
    ends: list[End]
    """In the ticket's order, but for "B is unreachable from A"."""
    silent: list[str]
    not_asked: list[str]
    candidates: list[str]
    """The routers that one name may mean."""
    unknown: list[str]
    """Words that are shaped like the routers' names, and are none of them."""
    is_guessed: bool


def end_at(
    network: RoutedNetwork, router: str, version: int | None = None, vrf: str | None = None
) -> End | None:
    address = network.map.address_of(router, version, vrf)
    return End(router, address, is_stated=False, vrf=vrf) if address else None


def _named_vrfs(text: str, network: RoutedNetwork) -> list[tuple[int, str]]:
    """With their places. A name that is a plain word, such as internet, counts only beside "VRF"."""
    found = []
    for vrf in {str(vrf) for _, vrf in network.map.vrfs}:
        name = re.escape(vrf)
        pattern = rf"vrf\W+{name}|{name}\W+vrf" if vrf.isalpha() else name
        found += [(each.start(), vrf) for each in re.finditer(rf"(?i)(?<![\w-])(?:{pattern})(?![\w-])", text)]
    return sorted(found)


def read_ends(ticket: Ticket, network: RoutedNetwork) -> Named:
    text, placed = ticket.complaint, []
    vrfs = _named_vrfs(text, network)

    def vrf_for(at: int) -> str | None:
        """The next that is named, else the last."""
        return next((vrf for place, vrf in vrfs if place > at), vrfs[-1][1]) if vrfs else None

    for written, normal in find_addresses(text):
        found = re.search(rf"(?<![\w.]){re.escape(written)}(/\d{{1,3}})?(?!\w)", text)
        if found:
            text = text.replace(found[0], " " * len(found[0]), 1)
            if end := _at_address(network, normal, found[1]):
                if port := network.map.port_towards(end.address, vrf=vrf_for(found.start())):
                    end = replace(end, router=port.record.device, vrf=port.record.vrf)
                placed.append((found.start(), end))
    stated_vrf = placed[0][1].vrf if placed else None
    version = placed[0][1].version if placed else ticket.path.ip_version

    everyone = [*network.routers, *network.unseen]
    names = named_in(text, everyone)
    hints = partly_named(text, everyone, names) if len(names) + len(placed) < 2 else []
    names += hints if len(hints) == 1 else []
    for name in names:
        # A router beside its own address is one end.
        beside = [at for at, (_, end) in enumerate(placed) if name in network.map.owners(end.address)]
        for at in beside:
            placed[at] = placed[at][0], replace(placed[at][1], router=name, can_answer=True)
        at = position(name, text)
        vrf = vrf_for(at) or stated_vrf
        if all(end.router != name for _, end in placed) and (end := end_at(network, name, version, vrf)):
            gateway = at in ticket.path.behind and not vrf and network.map.gateway_address(name, version)
            placed.append((at, replace(end, address=gateway or end.address)))
    # A router that has nothing but VRFs is reached in one.
    homes = (network.map.port_towards(end.address, end.router, end.vrf) for _, end in placed if end.router)
    if not vrfs and (shared := next((port.record.vrf for port in homes if port and port.record.vrf), None)):
        placed = [(at, _moved(network, end, shared)) for at, end in placed]
    placed.sort(key=lambda at: (at[0] in ticket.path.on_the_way, at[0] not in ticket.path.sources, at[0]))
    return Named(
        ends=list(dict.fromkeys(end for _, end in placed)),
        silent=[name for name in names if name in network.silent],
        not_asked=[name for name in names if name in network.not_asked],
        candidates=hints if len(hints) > 1 else [],
        unknown=shaped_like(text, everyone),
        is_guessed=len(hints) == 1,
    )


def _moved(network: RoutedNetwork, end: End, vrf: str) -> End:
    is_free = end.router and not end.is_stated and (end.router, vrf) in network.map.vrfs
    return (is_free and end_at(network, str(end.router), end.version, vrf)) or end


def _at_address(network: RoutedNetwork, address: str, length: str | None) -> End | None:
    try:
        prefix = ip_network(address + (length or ""), strict=False)
    except ValueError:  # a MAC, or a version number
        return None
    plain = ip_address(address)
    if plain.is_multicast or plain.is_loopback or plain.is_link_local or address.startswith("255."):
        return None
    # "10.0.0.7/24" is an address with its mask.
    if prefix.num_addresses == 1 or plain != prefix.network_address:
        return End(network.map.attached_to(address), address)
    own = (str(each.ip) for port in network.map.ports.values() for each in addresses_of(port))
    live = (str(seen.record.ip) for seen in network.hosts if seen.record.reachable)
    inside = (each for each in (*own, *live) if prefix.prefixlen and ip_address(each) in prefix)
    if known := next(inside, None):
        return End(network.map.attached_to(known), known, address + (length or ""))
    first = str(prefix[1])
    return End(network.map.attached_to(first), first, address + (length or ""), can_answer=False)
