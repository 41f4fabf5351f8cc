"""A ticket's subjects, found by looking its words up: its subscriber, sites, routers and devices."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from netops_context.sites import may_mean, names_any, no_such_site
from netops_network.identity import same_name
from netops_network.symptoms import STALE
from netops_network.tables import Provider, items
from netops_playbooks.access import add_subjects, site_of_a_label
from netops_playbooks.case import Case, Router
from netops_playbooks.checks.history import around
from netops_playbooks.findings import Unsettled
from netops_playbooks.inventory import planned_devices
from netops_playbooks.scope import Scope, find_subjects, joined, lost_devices
from netops_playbooks.sites import ASK_AGAIN, find_sites, known_sites, unknown_place
from netops_playbooks.subscribers import find_access_point, find_account, guess_account, routers_of_account
from netops_text.names import find_addresses, is_generic, name_key, named_in
from netops_text.plain import some_of
from netops_types import IncidentClass
from netops_types.capabilities import (
    PLANNED_DEVICES,
    POOLS,
    PROBLEMS,
    RADIO_LINKS,
    ROUTER_LOG,
    ROUTERS,
    SITES,
)
from netops_types.ticket import Ticket

_MAX_ROUTERS, _MAX_AT_A_SITE = 4, 100
# Each costs a call or two. Beyond these, only an open alert points to a site.
_MAX_COUNTED = 16
_MAX_ALERTS = 20


async def resolve(ticket: Ticket, systems: list[Provider]) -> Case:
    ticket = await _without_earlier_matters(Case(ticket, systems))
    return await _with_devices(await _locate(Case(await _as_a_follow_up(ticket, systems), systems)))


async def sites_to_examine(case: Case) -> tuple[dict[str, bool], int]:
    """Worst first, each with whether it must be examined though a fault has been found. And how many there are."""
    if case.other_sites:
        return dict.fromkeys(await _lately_lost(case.other_sites), True), 0
    if not _could_be_anywhere(case):
        return {}, 0
    known = await known_sites(case.ticket.text, case.providers(SITES))
    lost = await _lately_lost([scope for name in known.names[:_MAX_COUNTED] for scope in known.called(name)])
    order = [*filter(lost.get, lost), *await _with_alerts(case)]
    order += [] if case.named_routers else [*await _with_troubled_routers(case), *lost]
    names = {name_key(name): name for name in reversed(order)}
    sites = {names[key]: bool(lost.get(names[key])) for key in map(name_key, order)}
    return sites, 0 if case.named_routers else known.total


async def at_site(case: Case, name: str) -> Case:
    ticket = replace(case.ticket, site=name, text=f"{name}\n{case.ticket.text}")
    if case.other_sites:
        ticket = replace(ticket, text=case.ticket.text)
        return await _with_devices(await _locate(Case(ticket, case.systems, is_one_of_many=True)))
    if case.named_routers:  # they are above the site, and no part of it
        ticket = replace(ticket, complaint="", devices=(), addresses=(), names=())
    guess = Case(ticket, case.systems, is_a_guess=True, is_one_of_many=not case.named_routers)
    await _with_devices(await _locate(guess))
    if not case.named_routers:
        guess.doubts.append("The ticket names no site, so this may not be the fault that it means.")
    return guess


def _could_be_anywhere(case: Case) -> bool:
    """People suffer, and the ticket names no site. What it names and we do not know is not somewhere else."""
    ticket = case.ticket
    if case.named_routers:  # a hub's dead port is a symptom of whatever happened to the site behind it
        return ticket.complains and not case.scopes
    names_something = (
        ticket.site or ticket.devices or ticket.subscribers or ticket.addresses or ticket.is_about_a_name
    )
    names_something = names_something or ticket.may_be_places
    is_of_a_controller = IncidentClass.CONTROLLER_FAILURE in ticket.topics and not ticket.is_about_many
    is_placed = (
        case.site
        or case.routers
        or case.equipment
        or case.account
        or case.questions
        or case.has_silent_controller
    )
    return ticket.complains and not (names_something or is_of_a_controller or is_placed)


async def _lately_lost(scopes: Sequence[Scope]) -> dict[str, int]:
    """Each site, with how many devices it has lost, most first."""
    names = {name_key(scope.site.name): scope.site.name for scope in reversed(scopes)}
    counts = dict.fromkeys(reversed(names.values()), 0)
    for scope, answer in zip(scopes, await asyncio.gather(*map(lost_devices, scopes)), strict=True):
        now = answer and answer.listing.as_of
        seen = [each.record.last_seen for each in items(answer) if each.record.state == "disconnected"]
        lately = sum(not (now and time) or now - time < STALE for time in seen)
        counts[names[name_key(scope.site.name)]] += lately
    return dict(sorted(counts.items(), key=lambda pair: -pair[1]))


async def _with_alerts(case: Case) -> list[str]:
    """The sites of the devices with the gravest open alerts."""
    alerts = items(await case.ask(PROBLEMS(limit=_MAX_ALERTS))) if case.providers(SITES) else []
    names = list(dict.fromkeys(filter(None, (each.record.device for each in alerts))))
    planned = items(await case.ask(PLANNED_DEVICES(devices=names))) if names else []
    site_of = {name_key(each.record.name): each.record.site for each in planned}
    return list(filter(None, (site_of.get(name_key(name)) for name in names)))


async def _with_troubled_routers(case: Case) -> list[str]:
    """The sites of the routers that have logged a fault, if they are few enough to ask at once."""
    if not (case.providers(SITES) and await case.can_read_every_router()):
        return []
    log = items(await case.ask(ROUTER_LOG(limit=_MAX_ALERTS, **around(case.ticket.window))))
    faults = [seen for seen in log if any(map(seen.says, seen.patterns.keys() - {"routine"}))]
    names = " , ".join({str(seen.record.device): 0 for seen in faults})
    return [
        site for router in (await case.routers_named(names) if names else []) if (site := router.device.site)
    ]


async def _without_earlier_matters(case: Case) -> Ticket:
    """Only a look-up can tell that "alder crossing" is a site, and that the mail below it is about another."""
    ticket = case.ticket
    for reading in ticket.shorter_readings:
        alone = Case(replace(reading, authors=(), aliases=ticket.aliases), case.systems)
        await find_account(alone)
        is_placed = alone.account or await case.routers_named(reading.complaint)
        if is_placed or names_any(reading.body, (await known_sites(reading.body, case.with_sites)).sites):
            return replace(reading, aliases=ticket.aliases, flags=ticket.flags)
    return ticket


async def _as_a_follow_up(ticket: Ticket, systems: list[Provider]) -> Ticket:
    """One that turns to nothing new is about the site, subscriber and complaint of the question before."""
    site, subscriber, earlier = ticket.earlier_site, ticket.earlier_subscriber, ticket.earlier_complaint or ""
    if ticket.devices or ticket.addresses or not (site or subscriber or earlier):
        return ticket
    alone = await _locate(Case(ticket, systems))
    has_moved = name_key(alone.site or "") != name_key(site or "")
    if has_moved or alone.account or alone.questions or alone.named_routers:
        return ticket
    return replace(
        ticket,
        text=f"{ticket.text}\n{site or ''}",
        site=ticket.site or site,
        complaint=f"{ticket.complaint} . {earlier}",
        subscribers=tuple(filter(None, [subscriber])),
        addresses=tuple(normal for _, normal in find_addresses(earlier)),
    )


async def _locate(case: Case) -> Case:
    case.named_routers = await case.routers_named(case.ticket.complaint)
    if not (case.ends > 1 or case.ticket.path.is_about_routing):  # or else they are a path's ends
        case.equipment = [each for each in case.named_routers if each.is_only_polled]
        case.named_routers = [each for each in case.named_routers if not each.is_only_polled]

    if not (case.named_routers and case.ends > 1):  # that is a path, and no subscriber's line
        await find_account(case)
    await _place(case)
    # An address or a capitalised word may be anything, so they count only if the ticket gives nothing else.
    if not (
        case.account or case.questions or case.site or case.other_sites or case.routers or case.equipment
    ):
        await guess_account(case)
        if case.account:
            await _place(case)
    return case


async def _place(case: Case) -> None:
    """Fill in the site, as each system has it, and its routers."""
    case.unplaced = None
    found, systems = await case.find_routers(case.ticket.complaint), case.with_sites
    if not found and case.ticket.body != case.ticket.complaint and case.providers(RADIO_LINKS):
        # "The neighbours at Crow Hill are fine" says where it is.
        around_it = await case.find_routers(case.ticket.body)
        found = [each for each in around_it if each.is_only_polled and each.device.match != "exact"]
    named = case.named_routers or await routers_of_account(case)
    hint = await _site_of(case, [*named, *case.equipment][0]) if named or case.equipment else None
    of_routers = [router.device.site for router in found if router.device.site]
    if not (named or case.account or case.equipment):  # the place may be a subscriber's street
        case.ticket = replace(case.ticket, site=case.ticket.site or await unknown_place(case, of_routers))
        place = case.ticket.site
        if place and of_routers and not any(may_mean(place, site) for site in of_routers):
            found = []  # an inventory gives its only router for any text
            case.unplaced = None if systems else Unsettled(no_such_site(place, of_routers), ASK_AGAIN)
    hint = hint or (None if case.ticket.site else case.ticket.earlier_site)
    scopes = await find_sites(case, hint) if systems else []
    if named and scopes and scopes[0].is_assumed and not await _serves(case, scopes, named[0]):
        scopes = []

    if len({name_key(scope.site.name) for scope in scopes}) == 1:
        case.scopes = [scope for scope in scopes if scope.system.has(SITES)]
        case.planned_scopes = [scope for scope in scopes if not scope.system.has(SITES)]
        case.site = (case.planned_site or scopes[0].site).name
        found = await _routers_at(case, case.site, named + found)
    elif scopes or (systems and not of_routers):
        case.other_sites, found = [scope for scope in scopes if scope.system.has(SITES)], []
    # A router that the ticket or the subscriber's session points to stands for its site.
    case.routers = named[:_MAX_ROUTERS] or await _likeliest_first(
        case, [r for r in found if not r.is_only_polled]
    )
    there = [*case.routers, *case.equipment, *(router for router in found if router.is_only_polled)]
    if not scopes and there:
        # An inventory's only router is given for any text, so the site may be that of the next.
        case.site = next((each.device.site for each in (named[:1] or there) if each.device.site), None)
    elif not (scopes or case.ticket.site or case.ticket.path.is_about_routing):
        case.site = await site_of_a_label(case)
    if case.site and case.providers(RADIO_LINKS):
        at_site = [r for r in await case.find_routers(case.site, _MAX_AT_A_SITE) if _is_at(r, case.site)]
        polled = (router for router in at_site if router.is_only_polled)
        case.equipment = list({router.name: router for router in (*polled, *case.equipment)}.values())
        if not (case.routers or scopes):  # the ticket named only a radio there
            case.routers = await _likeliest_first(case, [r for r in at_site if not r.is_only_polled])


def _is_at(router: Router, site: str) -> bool:
    return name_key(router.device.site or "") == name_key(site)


async def _likeliest_first(case: Case, routers: list[Router]) -> list[Router]:
    """Of several, the one that alone is on record at the site is its own."""
    if len(routers) < 2:
        return routers
    planned = await planned_devices(case)
    own = [router for router in routers if same_name(router.device, planned)]
    own, others = (own, [each for each in routers if each not in own]) if len(own) == 1 else ([], routers)
    names = some_of([router.name for router in own + others], _MAX_ROUTERS)
    doubt = f"The ticket does not say which of the site's routers it means. {names} were read."
    return [*own, *(replace(router, doubt=doubt) for router in others)][:_MAX_ROUTERS]


async def _with_devices(case: Case) -> Case:
    """Fill in the devices and clients that the ticket is about."""
    answers = await asyncio.gather(*map(lost_devices, case.scopes))
    answering = [scope for scope, answer in zip(case.scopes, answers, strict=True) if answer]
    await asyncio.gather(*(find_subjects(case.ticket, scope) for scope in answering))
    if case.account and not any(scope.named or scope.located for scope in answering):
        await asyncio.gather(*(find_access_point(case.account, scope) for scope in answering))
        for scope in answering if case.ticket.is_about_many else ():  # others may be anywhere
            scope.named, scope.hinted = [], scope.hinted + scope.named
    case.subject = joined(case.scopes, [*(each.name for each in case.routers), *case.ticket.subscribers])
    await add_subjects(case)
    if not (case.account or case.named_routers or case.subject.named or case.subject.hinted):
        assumed = [
            each.site.name for each in case.scopes if each.is_assumed and not is_generic(each.site.name)
        ]
        places = case.ticket.may_be_places[:1] if assumed else ()
        case.questions += [
            f"No system knows '{place}', and the only site is {assumed[0]}." for place in places
        ]
    # A controller that has lost everything has no clock that still runs.
    case.now = max(filter(None, (answer and answer.listing.as_of for answer in answers)), default=None)
    return case


async def _serves(case: Case, scopes: list[Scope], router: Router) -> bool:
    """A controller's only site is not where every router is. It is, if the controller says so, or if the router
    serves clients and the ticket is not about one of its sessions, links or paths."""
    if case.account or named_in(case.ticket.body, [each.site.name for each in scopes]):
        return True
    if case.ends < 2 and not case.ticket.path.is_about_a_session and items(await router.ask(POOLS())):
        return True
    found = [await scope.search(case.ticket.complaint) for scope in scopes]
    return any(device.match == "exact" for devices in found for device in devices or ())


async def _site_of(case: Case, router: Router) -> str | None:
    """The inventory need not say."""
    records = [] if router.device.site else items(await case.ask(PLANNED_DEVICES(devices=[router.name])))
    return records[0].record.site if len(records) == 1 else router.device.site


async def _routers_at(case: Case, site: str, known: list[Router]) -> list[Router]:
    def here(routers: list[Router]) -> list[Router]:
        there = (router for router in routers if _is_at(router, site) and not router.is_only_polled)
        return list({router.name: router for router in there}.values())

    if found := here(known) or here(await case.find_routers(site)):
        return found
    planned = await planned_devices(case) if case.providers(ROUTERS) else []
    names = [seen.record.name for seen in planned if seen.record.kind in ("router", "gateway")]
    if names and (found := await case.routers_named(" , ".join(names))):
        return found
    # The inventory's only router needs no site, if there is only one of those too.
    total = (await known_sites(case.ticket.text, case.providers(SITES))).total
    return [router for router in known if not router.device.site] if total <= 1 else []
