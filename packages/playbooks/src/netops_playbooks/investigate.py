"""The playbooks' way in: find the site, run the checks, rank what they find."""

import asyncio

from netops_playbooks.answer import write_answer
from netops_playbooks.checks.history import check_history
from netops_playbooks.checks.outages import check_outages, lost_devices
from netops_playbooks.checks.radios import check_radios
from netops_playbooks.checks.uplinks import check_uplinks
from netops_playbooks.checks.wan import check_wan
from netops_playbooks.findings import Survey
from netops_playbooks.ranker import OUTAGE_CLASSES, Candidate, assess, rank
from netops_playbooks.reach.playbook import ABOUT_A_PATH, investigate_path
from netops_playbooks.records import System
from netops_playbooks.scope import Scope, find_subjects
from netops_playbooks.sites import find_sites
from netops_types import IncidentClass
from netops_types.diagnosis import Draft
from netops_types.ports import Tools
from netops_types.ticket import Ticket


async def investigate(ticket: Ticket, tools: Tools) -> Draft:
    systems = [System(tools, tool.server) for tool in tools.providers("sites")]
    routers = [System(tools, tool.server) for tool in tools.providers("routers")]
    is_about_a_path = ticket.incident_class == IncidentClass.OTHER and ABOUT_A_PATH.search(ticket.complaint)
    if routers and (is_about_a_path or not systems):
        draft = await investigate_path(ticket, routers)
        draft.not_checked += [gap for system in routers for gap in system.gaps]
        if draft.claims or not systems:  # otherwise it named no path, and may yet name a site
            return draft
    if not systems:
        return Draft(
            status="inconclusive",
            summary="The playbooks have no system to ask, so nothing is known about the network.",
            confidence="low",
            next_steps=["Enable a system with --enable, or mend what is named under not checked."],
        )
    scopes = await find_sites(ticket, systems)
    if isinstance(scopes, Draft):
        draft = scopes
    else:
        results = await asyncio.gather(*(_examine(ticket, scope) for scope in scopes))
        survey = sum((survey for survey, _ in results), Survey())
        chosen, others = rank([candidate for _, candidates in results for candidate in candidates], ticket)
        draft = write_answer(ticket, scopes, survey, chosen, others)
    draft.not_checked += [gap for system in systems for gap in system.gaps]
    return draft


async def _examine(ticket: Ticket, scope: Scope) -> tuple[Survey, list[Candidate]]:
    devices = await lost_devices(scope)
    if devices:
        await find_subjects(ticket, scope)

    def candidates(survey: Survey) -> list[Candidate]:
        now = devices.listing.as_of if devices else None
        return [assess(finding, ticket, scope, now) for finding in survey.findings]

    checks = (
        check_outages(scope, devices),
        check_wan(scope, devices, matters=not ticket.asks_for_list),
        check_history(scope, ticket.window, devices),
    )
    survey = sum(await asyncio.gather(*checks), Survey())
    is_explained = ticket.incident_class in OUTAGE_CLASSES and any(item.tier for item in candidates(survey))
    if devices and (devices.listing.counts or {}).get("access_point_online") and not is_explained:
        slowness = sum(await asyncio.gather(check_radios(scope), check_uplinks(scope)), Survey())
        if ticket.incident_class in OUTAGE_CLASSES:  # not seeing airtime casts no doubt on "nothing is down"
            slowness.blind_spots = []
        survey += slowness
    return survey, candidates(survey)


def can_investigate(tools: Tools) -> bool:
    return bool(tools.providers("sites") or tools.providers("routers"))
