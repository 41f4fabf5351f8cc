"""Who complains, and of what: a ticket's hosts, names and addresses, looked up in the network."""

import re
from dataclasses import dataclass, replace
from ipaddress import ip_address

from netops_context.devices import position
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.flow import SCHEMES
from netops_text.names import find_addresses, is_mac, name_key, named_in
from netops_types.ticket import NamedService

_MAX_OTHERS = 2
_PORT = re.compile(r"(?i)(?:\]?:|,? (?:on )?port )(\d{1,5})\b")
_AND = re.compile(r"(?i)(?:, ?[\w.-]+)*(?:, ?|,? (?:and|nor|or|&) )")
# What a user is sent comes from the server.
_SENT_FROM = re.compile(
    r"(?i)\b(?:(?:page|download|file|response|answer|video|stream)s?|downloading|repl(?:y|ies)) from "
)
_BETWEEN_THEM = re.compile(r"(?i)between|each other|one another|talk|communicat")


@dataclass(frozen=True)
class Errand:
    source: str | None
    """A device of the inventory, which may be one that does not answer."""
    service: NamedService | None
    """Its `host` is a name or an address."""
    device: str | None = None
    """The far end, where the ticket calls it by its name in the inventory."""
    others: "tuple[Errand, ...]" = ()
    """What else the ticket names. Any may be the one that fails."""
    may_be_reversed: bool = False
    """Only the order of its names says which end is the user's."""


def read_errand(estate: Estate) -> Errand | None:
    """None if the ticket is only about routers."""
    ticket, network = estate.ticket, estate.network
    words, text = ticket.path, ticket.complaint
    for each in words.services:  # web1.corp.test is a name to look up, and not the device web1
        text = text.replace(each.host, " " * len(each.host))
    ends: list[tuple[int, str | None, str | None]] = [
        (position(name, text), name, None) for name in named_in(text, [*network.routers, *network.unseen])
    ]
    addresses = [(text.find(written), normal) for written, normal in find_addresses(text) if written in text]
    for at, address in (pair for pair in addresses if not is_mac(pair[1]) and _is_unicast(pair[1])):
        owner = estate.map.owner(address)
        if owner is None or owner not in (name for _, name, _ in ends):
            ends.append((at, owner, address))
    # In "the ERP (erp.corp.test) is slow" the server is named twice.
    served = {name_key(each.host.partition(".")[0]) for each in words.services}
    ends = [end for end in ends if end[0] not in words.on_the_way and name_key(end[1] or "?") not in served]
    senders = {found.end() for found in _SENT_FROM.finditer(text)}
    words = replace(words, sources=words.sources - senders, destinations=words.destinations | senders)
    sources = words.sources & {end[0] for end in ends} or words.users
    ends.sort(key=lambda end: (end[0] not in sources, end[0] in words.destinations, end[0]))
    is_of_routers = ends and all(name in estate.routed.routers or name is None for _, name, _ in ends)
    has_a_router = any(name in estate.routed.routers for _, name, _ in ends)
    if not words.services and (not estate.hosts or words.protocols or (is_of_routers and has_a_router)):
        return None

    # An address with a port is a service, wherever it stands.
    ports = {at: port for at, _, given in ends if given and (port := _port_after(text[at + len(given) :]))}
    first = next((end for end in ends if end[0] not in ports), None)
    is_a_source = first and first[1] and (first[0] not in words.destinations or len(ends) > 1)
    users = [first] if first and is_a_source else []
    if users and not _BETWEEN_THEM.search(text):  # "neither pc1 nor pc2" are both users
        after = users[0][0] + len(str(users[0][2] or users[0][1]))
        users += [
            end for end in ends if end[1] and end[0] not in ports and _AND.fullmatch(text[after : end[0]])
        ]
    source = users[0][1] if users else None

    def errand_to(at: int, name: str | None, given: str | None) -> Errand:
        host = (
            None if name in network.unseen else given or estate.address_of(str(name), words.ip_version or 4)
        )
        port = ports.get(at) or min(words.ports, default=None)
        service = NamedService(host, port, SCHEMES.get(ports.get(at, 0))) if host else None
        is_told = at in words.destinations or given or (first and first[0] in sources)
        return Errand(source, service, name, may_be_reversed=not is_told)

    rest = sorted((end for end in ends if end not in users), key=lambda end: end[0] not in words.destinations)
    errands = [Errand(source, each) for each in words.services] or [errand_to(*end) for end in rest]
    main, *others = errands or [Errand(source, None)]
    others += [replace(main, source=name) for _, name, _ in users[1:]]
    return replace(main, others=tuple(others[:_MAX_OTHERS]))


def _port_after(text: str) -> int | None:
    found = _PORT.match(text)
    return int(found[1]) if found and 0 < int(found[1]) < 65_536 else None


def _is_unicast(address: str) -> bool:
    try:
        plain = ip_address(address)
    except ValueError:  # a version number
        return False
    return not (plain.is_multicast or plain.is_loopback or plain.is_unspecified or address.startswith("255."))
