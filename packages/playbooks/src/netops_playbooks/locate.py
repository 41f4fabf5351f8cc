"""Filling in a case: its subscriber, its site in each system, and the site's routers."""

from netops_playbooks.case import Case, Router
from netops_playbooks.scope import search_text
from netops_playbooks.sites import find_sites
from netops_playbooks.subscribers import find_account, routers_of_account
from netops_types.diagnosis import Draft
from netops_types.facts import Site
from netops_types.names import name_key

_MAX_ROUTERS = 2


async def locate(case: Case) -> Draft | None:
    """Gives the answer that says why no site was found, if none was."""
    await find_account(case)
    found = await case.find_routers(case.ticket.complaint)
    named = [router for router in found if router.device.match == "exact"] or await routers_of_account(case)
    hint = next((router.device.site for router in named if router.device.site), None)
    systems = case.providers("sites") + case.providers("planned_sites")
    sites = await find_sites(case.ticket, systems, hint) if systems else []
    scopes = [] if isinstance(sites, Draft) else sites

    case.scopes = [scope for scope in scopes if scope.system.has("sites")]
    if len({name_key(scope.site.name) for scope in scopes}) == 1:
        case.planned_site = next((scope.site for scope in scopes if not scope.system.has("sites")), None)
        case.site = (case.planned_site or scopes[0].site).name
        case.doubts += [] if case.scopes else scopes[0].doubts
        found = await _routers_at(case, case.site, named + found)
    elif scopes or (systems and not any(router.device.site for router in found)):
        found = []
    case.routers = list({router.name: router for router in named + found}.values())[:_MAX_ROUTERS]
    if not scopes and case.routers:
        case.site = case.routers[0].device.site
    return sites if isinstance(sites, Draft) else None


async def _routers_at(case: Case, site: str, known: list[Router]) -> list[Router]:
    def here(routers: list[Router]) -> list[Router]:
        return [router for router in routers if name_key(router.device.site or "") == name_key(site)]

    if found := here(known) or here(await case.find_routers(site)):
        return found
    # The inventory's only router needs no site, if there is only one of those too.
    text = search_text(case.ticket.text)
    answers = [await system.ask("sites", Site, text=text) for system in case.providers("sites")]
    has_one_site = all(answer and answer.listing.total == 1 for answer in answers)
    return [router for router in known if not router.device.site] if has_one_site else []
