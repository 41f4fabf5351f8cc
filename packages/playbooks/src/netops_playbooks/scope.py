"""What a ticket is about, at one site."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from netops_network.tables import Seen, System, items
from netops_types.capabilities import CLIENTS, DEVICE_SEARCH, DEVICES
from netops_types.facts import Client, Device, Site
from netops_types.names import COMMON_WORDS, name_key, words
from netops_types.text import one_line
from netops_types.ticket import Ticket

_MAX_SEARCH_TEXT = 4000
_PLACE = re.compile(
    r"\b(?:in|near|by|around|outside|inside|on|at) (?:the |our )?((?:\w+ ?){1,2})", re.IGNORECASE
)
_A_CLIENT = re.compile(r"\b(?:client|laptop|phone|tv|printer|camera|pc)\b", re.IGNORECASE)
_EQUIPMENT = r"(?:w?ap|sw|gw|switch|router|gateway|access point)"
_STATE = r"(?:is|has|went|keeps|shows|down|offline|unreachable|disconnected|dead|slow)"


@dataclass
class Scope:
    system: System
    site: Site
    doubts: list[str] = field(default_factory=list)
    """Why this may not be what the ticket means."""
    named: list[Device] = field(default_factory=list)
    """The devices that the ticket complains of, or to which the clients that it names are attached."""
    located: list[Device] = field(default_factory=list)
    """Those called after the place where the trouble is: "in the gym"."""
    hinted: list[Device] = field(default_factory=list)
    """Those with which it merely shares a word, `located` among them."""
    clients: list[Seen[Client]] = field(default_factory=list)
    unknown_names: list[str] = field(default_factory=list)
    """Names of devices that stand in the ticket and not at the site."""
    switches: "Scope | None" = None
    """The same site at another controller, which has the switches that these devices hang from."""


def search_text(text: str) -> str:
    # A line's end stays a break, or the redactor would read a name that ends one line on into the next.
    lines = " . ".join(filter(str.strip, text.splitlines()))
    return one_line(re.sub(r"[\x00-\x1f]", " ", lines), _MAX_SEARCH_TEXT) or "-"


async def find_subjects(ticket: Ticket, scope: Scope) -> None:
    """Fill in the devices and clients that the ticket is about."""
    system, site, text = scope.system, scope.site.id, search_text(ticket.complaint)
    answer = await system.ask(DEVICE_SEARCH(site=site, text=text, limit=10))
    devices = [seen.record for seen in answer.items] if answer else []
    scope.named = [device for device in devices if device.match == "exact" and _is_meant(device, text)]
    scope.hinted = [device for device in devices if device not in scope.named]
    places = {word for found in _PLACE.findall(text) for word in words(found)}
    places -= {*COMMON_WORDS, *words(scope.site.name), *words(" ".join(ticket.devices))}
    scope.located = [device for device in scope.hinted if places & set(words(device.name))]
    if scope.named or not answer:
        return
    if ticket.addresses or _A_CLIENT.search(text):
        await _find_clients(scope, text)
    if not scope.clients:
        of_site = set(words(scope.site.name))
        scope.unknown_names = [name for name in ticket.devices if not set(words(name)) <= of_site]


async def _find_clients(scope: Scope, text: str) -> None:
    """The access points of the wireless ones then count as named."""
    system, site = scope.system, scope.site.id
    scope.clients = items(await system.ask(CLIENTS(site=site, text=text, limit=3)))
    hosts = [seen.record.device for seen in scope.clients if seen.record.device and not seen.record.wired]
    if hosts:
        scope.named = [seen.record for seen in items(await system.ask(DEVICES(site=site, devices=hosts)))]


def whole(scopes: Sequence[Scope], known_elsewhere: Iterable[str] = ()) -> Scope:
    """One site's subjects, from every controller that has a part of it."""
    named = [device for scope in scopes for device in scope.named]
    known = set(map(name_key, known_elsewhere))
    return Scope(
        scopes[0].system,
        scopes[0].site,
        doubts=list(dict.fromkeys(doubt for scope in scopes for doubt in scope.doubts)),
        named=named,
        located=[] if named else [device for scope in scopes for device in scope.located],
        hinted=[] if named else [device for scope in scopes for device in scope.hinted],
        unknown_names=[
            name
            for name in scopes[0].unknown_names
            if name_key(name) not in known and all(name in scope.unknown_names for scope in scopes)
        ],
    )


def _is_meant(device: Device, text: str) -> bool:
    """A device called "Leasing Office" shares its name with a place, and with whoever reports from there."""
    name, said = " ".join(words(device.name)), " ".join(words(text))
    if name not in said or re.search(rf"\d|\b{_EQUIPMENT}\b", name):
        return True
    return bool(re.search(rf"\b{_EQUIPMENT} {name}\b|\b{name} (?:{_EQUIPMENT}|{_STATE})\b", said))
