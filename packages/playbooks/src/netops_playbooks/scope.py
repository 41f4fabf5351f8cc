"""What a ticket is about: which site, and which devices there."""

import asyncio
import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from netops_playbooks.records import Answer, Seen, System, cite, claim
from netops_types.diagnosis import Draft
from netops_types.facts import Client, Device, Site
from netops_types.names import COMMON_WORDS, hinted_in, is_generic, named_in, words
from netops_types.text import one_line, plural, some_of, suggest
from netops_types.ticket import Ticket

MAX_SITES = 4
_MAX_SEARCH_TEXT = 4000
_PLACE = re.compile(
    r"\b(?:in|near|by|around|outside|inside|on|at) (?:the |our )?((?:\w+ ?){1,2})", re.IGNORECASE
)


@dataclass
class Scope:
    system: System
    site: Site
    doubts: list[str] = field(default_factory=list)
    """Why this may not be what the ticket means."""
    named: list[Device] = field(default_factory=list)
    """The devices that the ticket names, or to which the clients that it names are attached."""
    located: list[Device] = field(default_factory=list)
    """Those called after the place where the trouble is: "in the gym"."""
    hinted: list[Device] = field(default_factory=list)
    clients: list[Seen[Client]] = field(default_factory=list)
    unknown_names: list[str] = field(default_factory=list)
    """Names of devices that stand in the ticket and not at the site."""


def _search_text(ticket: Ticket) -> str:
    return one_line(re.sub(r"[\x00-\x1f]", " ", ticket.text), _MAX_SEARCH_TEXT)


async def find_sites(ticket: Ticket, systems: Sequence[System]) -> list[Scope] | Draft:
    """The sites to examine, or the answer that says why there are none."""
    text = f"{ticket.site or ''} {_search_text(ticket)}".strip()
    asked = await asyncio.gather(*(system.ask("sites", Site, text=text) for system in systems))
    answers = [(system, answer) for system, answer in zip(systems, asked, strict=True) if answer]
    known = [Scope(system, seen.record) for system, answer in answers for seen in answer.items]
    if not answers:
        return _no_site("No system answered, so nothing is known about the network.", [])

    stated = ticket.site
    if found := _named(ticket, known):
        return found[:MAX_SITES]
    if stated and len(near := [scope for scope in known if _resembles(stated, scope.site.name)]) == 1:
        near[0].doubts.append(
            f"There is no site '{stated}'; {near[0].site.name} was examined as the nearest."
        )
        return near
    if not stated and len(known) == 1:
        return known
    if found := await _by_device(ticket, [system for system, _ in answers], known):
        if stated:
            found[0].doubts.append(
                f"There is no site '{stated}'; the ticket's device is at {found[0].site.name}."
            )
        return found
    if not stated and len(hints := hinted_in(ticket.text, [scope.site.name for scope in known])) == 1:
        found = [scope for scope in known if scope.site.name in hints]
        found[0].doubts.append(f"The ticket names no site in full; {hints[0]} was examined as the nearest.")
        return found[:MAX_SITES]
    if not stated and ticket.asks_for_list and 0 < len(known) <= MAX_SITES and not _names_a_place(ticket):
        return known

    names = [scope.site.name for scope in known]
    nearest = suggest(stated, names) if stated else ""
    problem = f"There is no site '{stated}'." if stated else "The ticket names no known site."
    listed = some_of(sorted(names[:30]), 30, sum(answer.listing.total for _, answer in answers)) or "none"
    hint = f" {nearest}" if nearest.startswith("Did") else ""
    return _no_site(f"{problem}{hint} The sites are: {listed}.", [answer for _, answer in answers])


def _named(ticket: Ticket, known: list[Scope]) -> list[Scope]:
    def matching(text: str, *, generic_too: bool) -> list[Scope]:
        labels = [label for scope in known for label in (scope.site.name, scope.site.id)]
        found = {label for label in named_in(text, labels) if generic_too or not is_generic(label)}
        return [scope for scope in known if found & {scope.site.name, scope.site.id}]

    stated = matching(ticket.site or "", generic_too=True)
    for scope in stated:
        # "Oak Court North" or "Oak Court 2" may be another site than Oak Court.
        own = set(words(f"{scope.site.name} {scope.site.id}"))
        extra = [word for word in (ticket.site or "").split() if not set(words(word)) <= own]
        if len(stated) == 1 and extra and (extra[0].isdigit() or extra[0].istitle()):
            scope.doubts.append(
                f"There is no site '{ticket.site}'; {scope.site.name} was examined as the nearest."
            )
    spelt_out = [
        scope
        for scope in known
        if re.search(rf"\b(?:at|in) {re.escape(scope.site.name)}(?! [A-Z])\b", ticket.text)
    ]
    return stated or matching(ticket.text, generic_too=False) or spelt_out


def _resembles(stated: str, name: str) -> bool:
    """Part of the name, or a slip of the finger. Another number or letter is another site."""
    said, real = words(stated), words(name)
    if said and set(said) <= set(real):
        return not is_generic(stated)
    same_marks = [word for word in said if len(word) < 3 or word.isdigit()] == [
        word for word in real if len(word) < 3 or word.isdigit()
    ]
    return same_marks and difflib.SequenceMatcher(None, "".join(said), "".join(real)).ratio() >= 0.85


def _names_a_place(ticket: Ticket) -> bool:
    return bool(re.search(r"\b(?:at|in) (?!the |all |any |this |our )\w", ticket.text, re.IGNORECASE))


async def _by_device(ticket: Ticket, systems: Sequence[System], known: list[Scope]) -> list[Scope]:
    found = []
    for system in systems:
        answer = await system.ask("device_search", Device, text=_search_text(ticket))
        sites = {
            seen.record.site for seen in (answer.items if answer else []) if seen.record.match == "exact"
        }
        found += [scope for scope in known if scope.system is system and scope.site.name in sites]
    return found if len(found) == 1 else []  # every site may have its own "sw-1"


def _no_site(summary: str, answers: Sequence[Answer[Site]]) -> Draft:
    claims = [
        claim(
            f"The system lists {plural(answer.listing.total, 'site')}.",
            *(cite(seen) for seen in answer.items[:3]),
        )
        for answer in answers
        if answer.items
    ]
    step = (
        'Ask again with the site\'s name: "... at site NAME".'
        if answers
        else "Mend what is named under not checked, and ask again."
    )
    return Draft(status="inconclusive", summary=summary, confidence="low", claims=claims, next_steps=[step])


async def find_subjects(ticket: Ticket, scope: Scope) -> None:
    """Fill in the devices and clients that the ticket is about."""
    system, site, text = scope.system, scope.site.id, _search_text(ticket)
    answer = await system.ask("device_search", Device, site=site, text=text, limit=10)
    devices = [seen.record for seen in answer.items] if answer else []
    scope.named = [device for device in devices if device.match == "exact"]
    scope.hinted = [device for device in devices if device.match == "partial"]
    places = {word for found in _PLACE.findall(text) for word in words(found)} - COMMON_WORDS
    scope.located = [device for device in scope.hinted if places & set(words(device.name))]
    if scope.named or not answer:
        return

    if ticket.addresses or re.search(
        r"\b(?:client|laptop|phone|tv|printer|camera|pc)\b", text, re.IGNORECASE
    ):
        clients = await system.ask("clients", Client, site=site, text=text, limit=3)
        scope.clients = clients.items if clients else []
        hosts = [seen.record.device for seen in scope.clients if seen.record.device and not seen.record.wired]
        attached = await system.ask("devices", Device, site=site, devices=hosts) if hosts else None
        scope.named = [seen.record for seen in attached.items] if attached else []
    if not scope.clients:
        of_site = set(words(scope.site.name))
        scope.unknown_names = [name for name in ticket.devices if not set(words(name)) <= of_site]
