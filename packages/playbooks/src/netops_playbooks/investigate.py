"""The playbooks' way in: find what the ticket is about, run the checks, rank what they find."""

from dataclasses import replace

from netops_network.tables import System
from netops_playbooks.across_sites import examine_each, look_everywhere
from netops_playbooks.answer import write_answer
from netops_playbooks.case import Case, Router
from netops_playbooks.catalogue import CAPABILITIES, OF_TOPIC
from netops_playbooks.confidence import Doubt
from netops_playbooks.examination import Examination
from netops_playbooks.locate import locate, with_what_is_in_hand, without_earlier_matters
from netops_playbooks.reach.wording import ABOUT_A_PATH, ABOUT_TRAFFIC
from netops_playbooks.scope import search_text
from netops_types import IncidentClass
from netops_types.capabilities import (
    EXPECTED_PATH,
    OF_A_SNAPSHOT,
    PODS,
    POOLS,
    ROUTERS,
    SAVED_CONFIGURATION,
    SITES,
)
from netops_types.diagnosis import Draft
from netops_types.names import is_mac, named_in
from netops_types.ports import Tools
from netops_types.ticket import Ticket
from netops_types.tools import DEVICES_AT_ONCE

# A snapshot is only something to compare with. Alone, it says nothing about the network now.
_CAPABILITIES = sorted({SITES.name, ROUTERS.name, *CAPABILITIES} - OF_A_SNAPSHOT)
_NO_SITE = Doubt("The ticket names no site, so this may not be the fault that it means.")


def can_investigate(tools: Tools) -> bool:
    return any(map(tools.providers, _CAPABILITIES))


async def investigate(ticket: Ticket, tools: Tools) -> Draft:
    servers = sorted({tool.server for capability in _CAPABILITIES for tool in tools.providers(capability)})
    if not servers:
        return Draft(
            status="inconclusive",
            summary="The playbooks have no system to ask, so nothing is known about the network.",
            confidence="low",
            next_steps=["Enable a system with --enable, or mend what is named under not checked."],
        )
    servers += sorted(
        {tool.server for name in OF_A_SNAPSHOT for tool in tools.providers(name)} - set(servers)
    )
    case = Case(ticket, [System(tools, server, memory={}) for server in servers])
    case.ticket = await without_earlier_matters(case)
    case.ticket = await with_what_is_in_hand(case)
    draft = await _investigate(case)
    draft.site, draft.subscriber = draft.site or case.site, case.account.label if case.account else None
    draft.not_checked += [gap for system in case.systems for gap in system.gaps]
    return draft


async def _investigate(case: Case) -> Draft:
    ticket = case.ticket
    named = [router for router in await case.find_routers(ticket.complaint) if router.device.match == "exact"]
    ends = len(named) + sum(not is_mac(address) for address in ticket.addresses)
    is_about_a_path = _is_about_a_path(case)
    if is_about_a_path and ends > 1 and (named or not case.providers(SITES)):
        return await _or_the_site_behind(case, named, await _follow_path(case))

    no_site = await locate(case)
    wants_routers = named or is_about_a_path or not (no_site or case.planned_site)
    if case.providers(ROUTERS) and wants_routers and not _has_other_subject(case, ends):
        draft = await _follow_path(case)
    elif no_site and _has_nothing_to_examine(case):
        draft = no_site.model_copy(update={"summary": " ".join([*case.questions, no_site.summary])})
    elif case.scopes and not case.site and not ticket.asks_for_list:
        return await examine_each(case)
    else:
        examination = Examination(case)
        await examination.run()
        draft = write_answer(examination, no_site)
        # Its clients are well served, and it may yet be cut off from another router.
        if not draft.root_cause and named and (is_about_a_path or (_suffers(ticket) and not case.scopes)):
            path = await _follow_path(case)
            draft = path if path.root_cause or not case.scopes else draft
    if named and not case.scopes:
        return await _or_the_site_behind(case, named, draft)
    if no_site and not draft.root_cause and _could_be_anywhere(case, draft):
        return _with_the_wider_look(draft, await look_everywhere(case, doubts=[_NO_SITE]))
    return draft


async def _or_the_site_behind(case: Case, named: list[Router], draft: Draft) -> Draft:
    """A hub's dead port is a symptom of whatever happened to the site behind it."""
    is_settled = draft.confidence == "high" or draft.status == "no_fault_found"
    if is_settled or not (named and case.ticket.complains and case.providers(SITES)):
        return draft
    nameless = replace(case.ticket, complaint="", devices=(), addresses=(), names=())
    wider = await look_everywhere(Case(nameless, case.systems), doubts=[])
    proof = " ".join(claim.text for claim in wider.claims)
    is_tied = named_in(proof, [router.name for router in named])
    # Another site behind the same hub is no answer to a fault that was already found there.
    if draft.root_cause and not {claim.text for claim in draft.claims} & {
        claim.text for claim in wider.claims
    }:
        return draft
    return wider if is_tied else draft


def _suffers(ticket: Ticket) -> bool:
    return ticket.complains and IncidentClass.OTHER not in ticket.topics


def _could_be_anywhere(case: Case, draft: Draft) -> bool:
    """People suffer, and the ticket names nothing. What it names and we do not know is not somewhere else."""
    ticket = case.ticket
    names_something = (
        ticket.site or ticket.devices or ticket.subscribers or ticket.addresses or ticket.is_about_a_name
    )
    is_settled = draft.status == "no_fault_found" and not ticket.is_about_many
    is_placed = case.site or case.routers or case.account or case.questions or case.has_silent_controller
    return bool(
        _suffers(ticket) and case.providers(SITES) and not (names_something or is_settled or is_placed)
    )


def _with_the_wider_look(first: Draft, wider: Draft) -> Draft:
    if wider.root_cause:
        return wider
    if first.status == "no_fault_found":  # of the controller, which is not what people use
        return wider.model_copy(
            update={"claims": first.claims, "next_steps": ["Ask again with a site's name."]}
        )
    first.not_checked += wider.not_checked
    return first


def _is_about_the_snapshot(case: Case) -> bool:
    """A question whether r1's BGP has drifted is. "r1 is unreachable, what changed?" must be tested live."""
    ticket = case.ticket
    is_complaint = ticket.complains or ABOUT_TRAFFIC.search(ticket.complaint)
    is_about_drift = IncidentClass.CONFIG_DRIFT in ticket.topics and not is_complaint
    return is_about_drift and bool(case.providers(SAVED_CONFIGURATION))


def _is_about_a_path(case: Case) -> bool:
    can_be = case.providers(ROUTERS) and not _is_about_the_snapshot(case)
    return bool(can_be and ABOUT_A_PATH.search(case.ticket.complaint))


def _has_testable_topic(case: Case) -> bool:
    checks = [check for topic in case.ticket.topics for check in OF_TOPIC.get(topic, ())]
    needs = {need for check in checks for need in check.needs}
    return any(
        map(
            case.providers,
            needs if _is_about_the_snapshot(case) else needs - {EXPECTED_PATH, SAVED_CONFIGURATION},
        )
    )


def _has_other_subject(case: Case, ends: int) -> bool:
    """Than a path. A router that serves no site's clients has only paths through it."""
    serves_clients = ends < 2 and any(router.system.has(POOLS) for router in case.routers)
    return bool(case.scopes or case.account or serves_clients or _has_testable_topic(case))


def _has_nothing_to_examine(case: Case) -> bool:
    if case.site or case.routers or case.account:
        return False
    if case.has_silent_controller:  # that may be why no site was found
        return not (_has_testable_topic(case) or case.providers(PODS))
    return bool(case.ticket.site) or not _has_testable_topic(case)


async def _follow_path(case: Case) -> Draft:
    from netops_playbooks.reach.playbook import (
        investigate_path,  # a third of the package; few tickets need it
    )

    # It reads counters before and after its probes, so nothing may be remembered for it.
    routers = [System(system.tools, system.server, system.gaps) for system in case.providers(ROUTERS)]
    snapshot = next(iter(case.providers(EXPECTED_PATH)), None)
    first = {system.server: await _named_among_many(case, system) for system in case.providers(ROUTERS)}
    return await investigate_path(case.ticket, routers, snapshot, first)


async def _named_among_many(case: Case, system: System) -> list[str]:
    """The ticket's routers, if the inventory is so large that they might have to wait for their turn."""
    found = await system.ask(ROUTERS(text=search_text(case.ticket.complaint)))
    if found is None or (found.listing.counts or {}).get("in_inventory", 0) <= DEVICES_AT_ONCE:
        return []
    return [seen.record.name for seen in found.items]
