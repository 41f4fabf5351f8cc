"""Looking a ticket's site up in every system that has sites."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from netops_context import sites as reading
from netops_context.devices import search_text
from netops_network.tables import Answer, Provider, cite, claim, items
from netops_playbooks.case import Case
from netops_playbooks.findings import FIX_THE_GAPS, Unsettled
from netops_playbooks.scope import Scope
from netops_text.names import name_key, words
from netops_text.plain import plural, some_of
from netops_types.capabilities import DEVICE_SEARCH, PLANNED_DEVICES, PLANNED_SITES, SITES
from netops_types.facts import Device, Site
from netops_types.ticket import Ticket

ASK_AGAIN = "Ask again with the site's name."


class Known:
    """The sites that the systems list first for a text: those that it names, or nearly does."""

    def __init__(self, answers: Sequence[tuple[Provider, Answer[Site]]]) -> None:
        self.answers = [answer for _, answer in answers]
        self.scopes = [Scope(system, seen.record) for system, answer in answers for seen in answer.items]
        self.sites = [scope.site for scope in self.scopes]
        self.names = reading.names_of(self.sites)
        self.total = max([len(self.names), *(answer.listing.total for answer in self.answers)])

    def called(self, name: str) -> list[Scope]:
        return [scope for scope in self.scopes if name_key(scope.site.name) == name_key(name)]


async def known_sites(text: str, systems: Sequence[Provider]) -> Known:
    asked = (s.ask((SITES if s.has(SITES) else PLANNED_SITES)(text=search_text(text))) for s in systems)
    answers = zip(systems, await asyncio.gather(*asked), strict=True)
    return Known([(system, answer) for system, answer in answers if answer])


async def find_sites(case: Case, hint: str | None) -> list[Scope]:
    """As each system has them. `hint` is where the subscriber or router is. With none, `case.unplaced` says why."""
    ticket, known = case.ticket, await known_sites(case.ticket.text, case.with_sites)
    try:
        meant, pool = reading.named(ticket, known.sites), known
        if not meant and hint and (pool := await known_sites(hint, case.with_sites)).called(hint):
            meant = reading.Meant([hint])
        meant = meant or reading.the_only_one(ticket, known.sites)
        if not meant and (meant := await _by_device(ticket, known)):
            pool = await known_sites(meant.sites[0], case.with_sites)
        meant = meant or reading.nearest(ticket, known.sites) or reading.as_a_last_resort(ticket, known.sites)
        names = some_of(sorted(known.names[:30]), 30, known.total) or "none"
        problem = f"{reading.no_such_site(ticket.site, known.names)} The sites are: {names}."
    except reading.AmbiguousError as error:
        meant, problem = None, str(error)
    found = (
        [each for name in meant.sites for each in pool.called(name) or known.called(name)] if meant else []
    )
    if meant and found:
        case.doubts += filter(None, [meant.doubt])
        case.questions += [
            f"There is no site '{name}'." for name in reading.unknown_beside(ticket, known.names)
        ]
        return [replace(scope, is_assumed=meant.is_assumed) for scope in found]
    lists = [answer for answer in known.answers if answer.items]
    claims = [claim(f"It lists {plural(a.listing.total, 'site')}.", *map(cite, a.items[:3])) for a in lists]
    silence = Unsettled("No system answered, so nothing is known about the network.", FIX_THE_GAPS)
    case.unplaced = Unsettled(problem, ASK_AGAIN, claims) if known.answers else silence
    return []


async def unknown_place(case: Case, of_routers: Sequence[str]) -> str | None:
    """A place that the ticket complains of and no system has. No other site may stand in for it."""
    known = await known_sites(case.ticket.text, case.with_sites)
    place = reading.unknown_place(case.ticket, known.sites, of_routers)
    for scope in known.scopes if place and len(known.names) == 1 else ():
        devices = await scope.search(case.ticket.complaint) or []
        if any(set(words(place or "")) <= set(words(device.name)) for device in devices):
            return None  # a part of the site, after which a device is called
    return place


async def _by_device(ticket: Ticket, known: Known) -> reading.Meant | None:
    devices: list[Device] = []
    for system in {scope.system.server: scope.system for scope in known.scopes}.values():
        if system.has(DEVICE_SEARCH):
            answer = await system.ask(DEVICE_SEARCH(text=search_text(ticket.complaint)))
            devices += [seen.record for seen in items(answer) if seen.record.match == "exact"]
        elif ticket.devices and not devices:  # a controller may have too many sites to search
            planned = items(await system.ask(PLANNED_DEVICES(containing=ticket.devices[0])))
            devices += [s.record for s in planned if name_key(s.record.name) == name_key(ticket.devices[0])]
    if ticket.site and not (ticket.alerting or ticket.addresses):  # any site may have an ap-gym
        devices = [device for device in devices if not reading.could_be_at_any_site(device.name)]
    sites = {name_key(device.site): device.site for device in devices if device.site}
    if reading.nearly_in(ticket.complaint, [name for name in known.names if name_key(name) not in sites]):
        return None  # the ticket nearly names another site, and the device may be filed under the wrong one
    names = sorted(sites.values())
    if names[1:] and not ticket.site and not reading.nearest(ticket, known.sites):
        raise reading.AmbiguousError(f"{devices[0].name} could be at {some_of(names, 12)}.")
    if len(names) != 1:
        return None
    doubt = f"There is no site '{ticket.site}'; the ticket's device is at {names[0]}."
    return reading.Meant(names, doubt if ticket.site else None)
