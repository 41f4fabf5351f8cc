"""Filling in a case: its subscriber, its site in each system, and the site's routers."""

import asyncio
from dataclasses import replace

from netops_network.tables import items
from netops_playbooks.case import Case, Router
from netops_playbooks.reach.wording import ABOUT_AN_ADJACENCY
from netops_playbooks.roster import planned_devices
from netops_playbooks.scope import Scope, search_text
from netops_playbooks.sites import find_sites, may_mean, names_a_site, no_such_site, with_unknown_place
from netops_playbooks.subscribers import find_account, guess_account, guess_by_address, routers_of_account
from netops_types.capabilities import DEVICE_SEARCH, PLANNED_DEVICES, PLANNED_SITES, POOLS, ROUTERS, SITES
from netops_types.diagnosis import Draft
from netops_types.names import find_addresses, name_key, named_in
from netops_types.text import some_of
from netops_types.ticket import Ticket

_MAX_ROUTERS = 4
_ROUTES = ("router", "gateway")


async def locate(case: Case) -> Draft | None:
    """Gives the answer that says why no site was found, if none was."""
    await find_account(case)
    if not (case.account or case.questions):
        await guess_account(case, by_surname=False)
    no_site = await _place(case)
    # An address or a capitalised word may be anything, so they count only if the ticket gives nothing else.
    if not (case.account or case.questions or case.site or case.scopes or case.routers):
        await guess_by_address(case)
        if not case.account:
            await guess_account(case, by_surname=True)
        return await _place(case) if case.account else no_site
    return no_site


async def without_earlier_matters(case: Case) -> Ticket:
    """Only a look-up can tell that "alder crossing" is a site, and that the mail below it is about another."""
    ticket, systems = case.ticket, case.providers(SITES) + case.providers(PLANNED_SITES)
    for reading in ticket.shorter_readings:
        alone = Case(replace(reading, authors=(), aliases=ticket.aliases), case.systems)
        await find_account(alone)
        if not alone.account:
            await guess_account(alone, by_surname=False)
        routers = await case.find_routers(reading.complaint)
        names_a_router = any(router.device.match == "exact" for router in routers)
        if alone.account or names_a_router or await names_a_site(reading, systems):
            return replace(reading, aliases=ticket.aliases, flags=ticket.flags)
    return ticket


async def with_what_is_in_hand(case: Case) -> Ticket:
    """A follow-up that turns to nothing new is about the site, subscriber and complaint of the question before."""
    ticket, site = case.ticket, case.ticket.site_in_hand
    if (
        ticket.devices
        or ticket.addresses
        or not (site or ticket.subscriber_in_hand or ticket.complaint_in_hand)
    ):
        return ticket
    alone = Case(ticket, case.systems)
    await locate(alone)
    names_a_router = any(router.device.match == "exact" for router in alone.routers)
    if (
        alone.account
        or alone.questions
        or names_a_router
        or name_key(alone.site or "") != name_key(site or "")
    ):
        return ticket
    earlier = ticket.complaint_in_hand or ""
    return replace(
        ticket,
        text=f"{ticket.text}\n{site or ''}",
        site=ticket.site or site,
        complaint=f"{ticket.complaint} . {earlier}",
        subscribers=tuple(filter(None, [ticket.subscriber_in_hand])),
        addresses=tuple(normal for _, normal in find_addresses(earlier)),
    )


async def _place(case: Case) -> Draft | None:
    found = await case.find_routers(case.ticket.complaint)
    named = [router for router in found if router.device.match == "exact"] or await routers_of_account(case)
    hint = await _site_of(case, named[0]) if named else None
    systems = case.providers(SITES) + case.providers(PLANNED_SITES)
    if not (named or case.account):  # the place may be a subscriber's street
        of_routers = [router.device.site for router in found if router.device.site]
        case.ticket = await with_unknown_place(case.ticket, systems, of_routers)
        if (
            (place := case.ticket.site)
            and of_routers
            and not any(may_mean(place, site) for site in of_routers)
        ):
            found = []  # an inventory gives its only router for any text
            if not systems:
                return no_such_site(place, of_routers)
    hint = hint or (None if case.ticket.site else case.ticket.site_in_hand)
    sites = await find_sites(case.ticket, systems, hint) if systems else []
    scopes = [] if isinstance(sites, Draft) else sites
    if named and not hint and not await _are_meant(case, scopes, named[0]):
        scopes = []

    case.scopes = [scope for scope in scopes if scope.system.has(SITES)]
    if len({name_key(scope.site.name) for scope in scopes}) == 1:
        case.planned_scopes = [scope for scope in scopes if not scope.system.has(SITES)]
        case.site = (case.planned_site or scopes[0].site).name
        case.doubts += [] if case.scopes else scopes[0].doubts
        found = await _routers_at(case, case.site, named + found)
    elif scopes or (systems and not any(router.device.site for router in found)):
        found = []
    _choose_routers(case, named, found)
    if not scopes and case.routers:
        case.site = case.routers[0].device.site
    return sites if isinstance(sites, Draft) else None


async def _are_meant(case: Case, scopes: list[Scope], router: Router) -> bool:
    """A controller's only site is not where every router is. It is, if the ticket or the controller says so, or if
    the router serves clients and the ticket is not about one of its sessions or links."""
    if not scopes or case.account or named_in(case.ticket.body, [each.site.name for each in scopes]):
        return True
    if not ABOUT_AN_ADJACENCY.search(case.ticket.complaint) and items(await router.ask(POOLS())):
        return True
    text = search_text(case.ticket.complaint)
    searches = (
        each.system.ask(DEVICE_SEARCH(site=each.site.id, text=text, limit=10))
        for each in scopes
        if each.system.has(DEVICE_SEARCH)
    )
    return any(
        seen.record.match == "exact" for answer in await asyncio.gather(*searches) for seen in items(answer)
    )


def _choose_routers(case: Case, named: list[Router], others: list[Router]) -> None:
    """A router that the ticket or the subscriber's session points to stands for its site."""
    case.routers = (named or others)[:_MAX_ROUTERS]
    if len(others) > 1 and not named:
        names = some_of([router.name for router in case.routers], _MAX_ROUTERS)
        case.router_doubt = (
            f"The ticket does not say which of the site's routers it means; {names} were read."
        )


async def _site_of(case: Case, router: Router) -> str | None:
    """The inventory need not say."""
    if router.device.site:
        return router.device.site
    records = items(await case.ask(PLANNED_DEVICES(devices=[router.name])))
    return records[0].record.site if len(records) == 1 else None


async def _routers_at(case: Case, site: str, known: list[Router]) -> list[Router]:
    def here(routers: list[Router]) -> list[Router]:
        at_site = (router for router in routers if name_key(router.device.site or "") == name_key(site))
        return list({router.name: router for router in at_site}.values())

    if found := here(known) or here(await case.find_routers(site)) or await _routers_on_record(case):
        return found
    # The inventory's only router needs no site, if there is only one of those too.
    text = search_text(case.ticket.text)
    answers = [await system.ask(SITES(text=text)) for system in case.providers(SITES)]
    has_one_site = all(answer and answer.listing.total == 1 for answer in answers)
    return [router for router in known if not router.device.site] if has_one_site else []


async def _routers_on_record(case: Case) -> list[Router]:
    planned = await planned_devices(case) if case.providers(ROUTERS) else []
    names = [seen.record.name for seen in planned if seen.record.kind in _ROUTES]
    found = await case.find_routers(" , ".join(names)) if names else []
    return [router for router in found if router.device.match == "exact"]
