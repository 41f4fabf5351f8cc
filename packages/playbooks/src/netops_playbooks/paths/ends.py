"""The routers, addresses and prefixes that a ticket names."""

import re
from dataclasses import dataclass, replace
from ipaddress import ip_address, ip_network

from netops_context.devices import partly_named, position, shaped_like
from netops_network.graph import addresses_of
from netops_playbooks.paths.routers import RoutedNetwork
from netops_types.names import find_addresses, named_in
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


def end_at(network: RoutedNetwork, router: str, version: int | None = None) -> End | None:
    address = network.map.address_of(router, version)
    return End(router, address, is_stated=False) if address else None


def read_ends(ticket: Ticket, network: RoutedNetwork) -> Named:
    text, placed = ticket.complaint, []
    for written, normal in find_addresses(text):
        found = re.search(rf"(?<![\w.]){re.escape(written)}(/\d{{1,3}})?(?!\w)", text)
        if found:
            text = text.replace(found[0], " " * len(found[0]), 1)
            if end := _at_address(network, normal, found[1]):
                placed.append((found.start(), end))
    version = placed[0][1].version if placed else ticket.path.ip_version

    everyone = [*network.routers, *network.unseen]
    names = named_in(text, everyone)
    hints = partly_named(text, everyone, names) if len(names) + len(placed) < 2 else []
    names += hints if len(hints) == 1 else []
    for name in names:
        # A router beside its own address is one end.
        beside = [at for at, (_, end) in enumerate(placed) if name in network.map.owners(end.address)]
        for at in beside:
            placed[at] = placed[at][0], End(name, placed[at][1].address, placed[at][1].prefix)
        if all(end.router != name for _, end in placed) and (end := end_at(network, name, version)):
            at = position(name, text)
            gateway = at in ticket.path.behind and network.map.gateway_address(name, version)
            placed.append((at, replace(end, address=gateway or end.address)))
    placed.sort(key=lambda at: (at[0] in ticket.path.on_the_way, at[0] not in ticket.path.sources, at[0]))
    return Named(
        ends=list(dict.fromkeys(end for _, end in placed)),
        silent=[name for name in names if name in network.silent],
        not_asked=[name for name in names if name in network.not_asked],
        candidates=hints if len(hints) > 1 else [],
        unknown=shaped_like(text, everyone),
        is_guessed=len(hints) == 1,
    )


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
