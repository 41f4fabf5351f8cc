"""Which site a ticket is about. A guess carries a doubt, and a doubt rules out high confidence."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from netops_network.tables import Answer, System, cite, claim, items
from netops_playbooks.scope import Scope, search_text
from netops_types import IncidentClass
from netops_types.capabilities import DEVICE_SEARCH, PLANNED_DEVICES, PLANNED_SITES, SITES, Capability
from netops_types.diagnosis import Draft
from netops_types.facts import Device, Site
from netops_types.names import (
    COMMON_WORDS,
    ROOMS,
    hinted_in,
    is_generic,
    misspelt_in,
    name_key,
    named_in,
    words,
)
from netops_types.text import plural, some_of, suggest
from netops_types.ticket import Ticket

_MAX_LISTED = 4
# After a site's name, these make it the name of another: "Oak Court 2", "Oak Court North".
_SUFFIX = r" (?:\d+(?![\w:.]| \w{2,}s\b)|[IVX]+|Phase|North|South|East|West|Annexe?)\b"
_ASK_AGAIN = "Ask again with the site's name."


class AmbiguousError(Exception):
    """The ticket's words fit several sites."""


async def find_sites(ticket: Ticket, systems: Sequence[System], hint: str | None) -> list[Scope] | Draft:
    """The sites to examine, in each system that has them, or the answer that says why there are none.

    `hint` is where the ticket's subscriber or router is.
    """
    known, answers = await _known(systems, ticket.text)
    if not answers:
        return _no_site("No system answered, so nothing is known about the network.", [])
    try:
        found = (
            _named(ticket, known)
            or (await _called(hint, systems) if hint else [])
            or _only_site(ticket, known)
            or await _by_device(ticket, systems, known)
            or _nearest(ticket, known)
            or _named_in_passing(ticket, known)
            or _every_site(ticket, known)
        )
    except AmbiguousError as error:
        return _no_site(str(error), answers)
    if found:
        doubts = {name_key(scope.site.name): scope.doubts for scope in found}
        pool = {(scope.system.server, scope.site.id): scope for scope in known + found}.values()
        return [
            replace(scope, doubts=doubts[key])
            for key in doubts
            for scope in pool
            if name_key(scope.site.name) == key
        ]

    names = _names(known)
    problem = f"There is no site '{ticket.site}'." if ticket.site else "The ticket names no known site."
    if ticket.site and (nearest := suggest(ticket.site, names)).startswith("Did"):
        problem += f" {nearest}"
    elif ticket.site and (alike := hinted_in(ticket.site, names) or (names if len(names) == 1 else [])):
        problem += f" Did you mean '{alike[0]}'?"
    total = max(len(names), *(answer.listing.total for answer in answers))
    return _no_site(f"{problem} The sites are: {some_of(sorted(names[:30]), 30, total) or 'none'}.", answers)


async def known_sites(text: str, systems: Sequence[System]) -> tuple[list[Scope], int]:
    """Those that the systems list first, and how many there are in all."""
    known, answers = await _known(systems, text)
    return known, max([len(_names(known)), *(answer.listing.total for answer in answers)])


async def _known(systems: Sequence[System], text: str) -> tuple[list[Scope], list[Answer[Site]]]:
    asked = await asyncio.gather(
        *(system.ask(_listing(system)(text=search_text(text))) for system in systems)
    )
    scopes = [
        Scope(system, seen.record)
        for system, answer in zip(systems, asked, strict=True)
        for seen in items(answer)
    ]
    return scopes, list(filter(None, asked))


def _listing(system: System) -> Capability[..., Site]:
    return SITES if system.has(SITES) else PLANNED_SITES


def _names(scopes: Sequence[Scope]) -> list[str]:
    """Each site once, however its systems spell it."""
    return list({name_key(scope.site.name): scope.site.name for scope in reversed(scopes)}.values())[::-1]


async def _called(name: str, systems: Sequence[System]) -> list[Scope]:
    known, _ = await _known(systems, name)
    return [scope for scope in known if name_key(scope.site.name) == name_key(name)]


async def with_unknown_place(ticket: Ticket, systems: Sequence[System], of_routers: Sequence[str]) -> Ticket:
    """Make it the ticket's `site` if it complains of a place that no system has, so that no other stands in."""
    known, _ = await _known(systems, ticket.text)
    place = _unknown_place(ticket, [*_names(known), *of_routers])
    if not place or ticket.site or _surely_in(ticket.complaint, known):
        return ticket
    for scope in known if len(_names(known)) == 1 else ():
        if scope.system.has(DEVICE_SEARCH):
            search = DEVICE_SEARCH(site=scope.site.id, text=search_text(ticket.complaint), limit=10)
            devices = items(await scope.system.ask(search))
            if any(set(words(place)) <= set(words(seen.record.name)) for seen in devices):
                return ticket  # a part of the site, after which a device is called
    return replace(ticket, site=place)


async def names_a_site(ticket: Ticket, systems: Sequence[System]) -> bool:
    known, _ = await _known(systems, ticket.body)
    said = words(ticket.body)
    return bool(_surely_in(ticket.body, known)) or any(
        misspelt_in(said, words(name)) for name in _names(known)
    )


def may_mean(place: str, site: str) -> bool:
    return (
        set(words(place)) <= set(words(site))
        or misspelt_in(words(place), words(site))
        or bool(named_in(place, [site]))
    )


def no_such_site(place: str, sites: Sequence[str]) -> Draft:
    """For a network whose only list of sites is the routers' inventory."""
    summary = f"There is no site '{place}'. Did you mean '{sites[0]}'?"
    return Draft(status="inconclusive", summary=summary, confidence="low", next_steps=[_ASK_AGAIN])


def _unknown_place(ticket: Ticket, sites: Sequence[str]) -> str | None:
    """The first place of the complaint, if it has none that is, or nearly is, one of the sites."""
    names = [words(site) for site in sites if not is_generic(site) or len(words(site)) > 1]
    said = words(search_text(ticket.complaint))
    # A site that is still called "Default" may be anywhere.
    if not names or named_in(ticket.complaint, map(" ".join, names)):
        return None
    telling = {word for name in names for word in name} - COMMON_WORDS - ROOMS
    half_known = [
        pair
        for pair in ticket.names
        if " " in pair
        and len(telling & set(words(pair))) == 1
        and not set(words(pair)) & (ROOMS | COMMON_WORDS)
    ]
    places = [*ticket.places, *half_known]
    is_near = any(
        misspelt_in(said, name) or any(set(words(place)) <= set(name) for place in places) for name in names
    )
    return places[0] if places and not is_near else None


def _standing_in(text: str, known: list[Scope]) -> list[Scope]:
    labels = set(named_in(text, [label for scope in known for label in (scope.site.name, scope.site.id)]))
    return [scope for scope in known if labels & {scope.site.name, scope.site.id}]


def _surely_in(text: str, known: list[Scope]) -> list[Scope]:
    found = [scope for scope in _standing_in(text, known) if _is_a_name_here(scope.site.name, text)]
    return [scope for scope in found if scope.site.name in text] or found  # "Mill", not "run of the mill"


def _named(ticket: Ticket, known: list[Scope]) -> list[Scope]:
    found = _standing_in(ticket.site or "", known) or _surely_in(ticket.complaint, known)
    if not (
        found or ticket.site or any(misspelt_in(words(ticket.complaint), words(n)) for n in _names(known))
    ):
        found = _surely_in(ticket.body, known)  # "Oak Court is up, but nothing loads"
    for scope in found:
        name = scope.site.name
        if longer := re.search(f"(?i:{re.escape(name)}){_SUFFIX}", ticket.body):
            scope.doubts.append(f"There is no site '{longer[0]}'; {name} was examined as the nearest.")
    return found


def _named_in_passing(ticket: Ticket, known: list[Scope]) -> list[Scope]:
    found = _surely_in(ticket.text, known)
    if ticket.site or len(_names(found)) > 1 or IncidentClass.CONTROLLER_FAILURE in ticket.topics:
        return []
    for scope in found:
        scope.doubts.append(f"Only a signature or an earlier mail names {scope.site.name}.")
    return found


def _only_site(ticket: Ticket, known: list[Scope]) -> list[Scope]:
    if len(names := _names(known)) != 1 or ticket.site:
        return []
    return _nearest(ticket, known) if misspelt_in(words(ticket.complaint), words(names[0])) else known


def _is_a_name_here(name: str, text: str) -> bool:
    """A site may be called "Default", and a ticket may speak of the default gateway."""
    if not is_generic(name) or len(words(name)) > 1:
        return True
    word = re.escape(name)
    return bool(re.search(rf"\b(?:at|in) {word}\b(?! [A-Z])|(?i:\b{word}(?::| site\b))", text))


async def _by_device(ticket: Ticket, systems: Sequence[System], known: list[Scope]) -> list[Scope]:
    devices: list[Device] = []
    for system in {scope.system.server: scope.system for scope in known}.values():
        if system.has(DEVICE_SEARCH):
            answer = await system.ask(DEVICE_SEARCH(text=search_text(ticket.complaint)))
            devices += [seen.record for seen in items(answer) if seen.record.match == "exact"]
        elif ticket.devices and not devices:  # a controller may have too many sites to search
            answer = await system.ask(PLANNED_DEVICES(containing=ticket.devices[0]))
            devices += [
                s.record for s in items(answer) if name_key(s.record.name) == name_key(ticket.devices[0])
            ]
    if ticket.site and not (ticket.alerting or ticket.addresses):  # any site may have an ap-gym
        devices = [device for device in devices if not _could_be_anywhere(device.name)]
    sites = list({name_key(device.site): device.site for device in devices if device.site}.values())
    said = words(ticket.complaint)
    if any(
        misspelt_in(said, words(name)) for name in _names(known) if name_key(name) not in map(name_key, sites)
    ):
        return []  # the ticket nearly names another site, and the device may be filed under the wrong one
    if len(sites) > 1 and not ticket.site and not _nearest(ticket, [replace(s, doubts=[]) for s in known]):
        raise AmbiguousError(f"{devices[0].name} could be at {some_of(sorted(sites), 12)}.")
    found = await _called(sites[0], systems) if len(sites) == 1 else []
    for scope in found if ticket.site else ():
        scope.doubts.append(f"There is no site '{ticket.site}'; the ticket's device is at {sites[0]}.")
    return found


def _could_be_anywhere(device: str) -> bool:
    return all(word.isdigit() or word in COMMON_WORDS or word in ROOMS for word in words(device))


def _nearest(ticket: Ticket, known: list[Scope]) -> list[Scope]:
    said = words(ticket.site or search_text(ticket.complaint))
    found = [scope for scope in known if misspelt_in(said, words(scope.site.name))]
    if not found and ticket.site and not is_generic(ticket.site):
        found = [scope for scope in known if set(said) <= set(words(scope.site.name))]
    elif not found and not ticket.site:
        hints = hinted_in(ticket.complaint, [scope.site.name for scope in known])
        found = [s for s in known if s.site.name in hints and set(_marks(words(s.site.name))) <= set(said)]
    if len(names := _names(found)) > 1:
        raise AmbiguousError(f"The ticket could mean any of these sites: {some_of(sorted(names), 12)}.")
    for scope in found:
        scope.doubts.append(f"The ticket names no site exactly; {names[0]} was examined as the nearest.")
    return found


def _marks(name: list[str]) -> list[str]:
    """Another number or letter is another site, not a slip of the finger."""
    return [word for word in name if len(word) < 3 or word.isdigit()]


def _every_site(ticket: Ticket, known: list[Scope]) -> list[Scope]:
    names_a_place = ticket.site or re.search(r"(?i)\b(?:at|in) (?!the |all |any |this |our )\w", ticket.text)
    return known if ticket.asks_for_list and len(_names(known)) <= _MAX_LISTED and not names_a_place else []


def _no_site(summary: str, answers: Sequence[Answer[Site]]) -> Draft:
    claims = [
        claim(f"The system lists {plural(answer.listing.total, 'site')}.", *map(cite, answer.items[:3]))
        for answer in answers
        if answer.items
    ]
    step = _ASK_AGAIN if answers else "Mend what is named under not checked, and ask again."
    return Draft(status="inconclusive", summary=summary, confidence="low", claims=claims, next_steps=[step])
