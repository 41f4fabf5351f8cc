"""Every check on everything: what is wrong now, grouped by cause and worst first. It also keeps the tables."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from netops_context.sites import no_such_site
from netops_network.tables import Provider, items
from netops_playbooks.answer import draft_of
from netops_playbooks.case import Case, Router
from netops_playbooks.catalogue import OF_STAGE, OF_TOPIC
from netops_playbooks.checks.billing import check_billing
from netops_playbooks.checks.changes import check_changes
from netops_playbooks.checks.ipam import check_ipam
from netops_playbooks.confidence import Doubt
from netops_playbooks.examination import Examination
from netops_playbooks.findings import FIX_THE_GAPS, Finding, Survey
from netops_playbooks.fit import Age
from netops_playbooks.impact import added, impact_of
from netops_playbooks.scope import Scope, lost_devices
from netops_playbooks.subscribers import account_by_id
from netops_playbooks.yesterday.kept import read_routers, read_site
from netops_text.names import name_key
from netops_text.plain import plural, some_of
from netops_types import CauseKind, IncidentClass, NotChecked, RootCause
from netops_types.capabilities import INVOICES, PEERS, PLANNED_SITES, ROUTERS, SERVICES, SITES
from netops_types.diagnosis import Cell, Draft, Impact, OtherCause, Status, Table
from netops_types.queries import MAX_ROWS, MAX_SITES
from netops_types.ticket import Ticket

_CALLS_A_SITE, _CALLS_A_ROUTER, _CALLS_FOR_THE_REST = 80, 4, 200
_SITES_AT_ONCE, _NAMES_A_SEARCH = 8, 50
_MAX_PROVED, _MAX_TOLD = 10, 3
_MAX_ACCOUNTS, _CALLS_AN_ACCOUNT = 200, 12
_COLUMNS = [
    "cause",
    "at_fault",
    "sites",
    "devices",
    "clients",
    "subscribers",
    "affects_users",
    "since",
    "confidence",
    "description",
]


@dataclass
class _Fault:
    finding: Finding
    impact: Impact
    affects_users: bool

    @property
    def weight(self) -> tuple[object, ...]:
        impact, found = self.impact, self.finding
        people = impact.subscribers or 0, impact.clients or 0, len(impact.devices or ())
        return self.affects_users, found.is_outage, len(impact.sites or ()), *people, found.impact


@dataclass
class _Result:
    faults: list[_Fault]
    survey: Survey
    """Only its blind spots, and a claim of what is well."""


async def sweep(case: Case, site: str | None = None) -> Draft:
    tools = case.systems[0].tools
    tools.allow(_CALLS_FOR_THE_REST)
    asked = case.ticket
    ticket = Ticket(text="", complaint="", received_at=asked.received_at, window=asked.window)
    case = Case(ticket, case.systems)
    sites = await _sites(case)
    if site and not (sites := {key: each for key, each in sites.items() if key == name_key(site)}):
        names = [each.site or "" for each in (await _sites(case)).values()]
        return draft_of("inconclusive", no_such_site(site, names), [], [], "Ask again with a site's name.")
    tools.allow(_CALLS_A_SITE * len(sites))
    every, cases, results = list(sites.values()), list[Case](), list[_Result]()
    for at in range(0, len(every), _NAMES_A_SEARCH):
        await _add_routers(case, every[at : at + _NAMES_A_SEARCH])
        group = [
            each for each in every[at : at + _NAMES_A_SEARCH] if each.scopes or each.routers or each.equipment
        ]
        cases += group
        for first in range(0, len(group), _SITES_AT_ONCE):
            results += await asyncio.gather(
                *(_at_a_site(each, is_alone=bool(site)) for each in group[first : first + _SITES_AT_ONCE])
            )
            _forget_the_sites(case.systems)
    routers = [router for each in cases for router in (*each.routers, *each.equipment)]
    if not site:
        rest, others = await _beside_the_sites(case, {router.name for router in routers})
        results, routers = results + rest + await _of_subscribers(case), routers + others
    for system in case.providers(ROUTERS):
        own = [router.name for router in routers if router.system.server == system.server]
        tools.allow(_CALLS_A_ROUTER * len(own))
        await read_routers(replace(system.aside(), memory=None), own)
    swept = " and ".join(
        plural(len(each), noun) for each, noun in ((cases, "site"), (routers, "router or host")) if each
    )
    return _answer(results, swept.replace("router or hosts", "routers or hosts") or "the enabled systems")


async def _sites(case: Case) -> dict[str, Case]:
    """A case for each, by its name's key. One that is only planned has no users yet."""
    found: dict[str, Case] = {}
    for system in case.with_sites:
        is_live = system.has(SITES)
        for seen in items(await system.ask((SITES if is_live else PLANNED_SITES)(limit=MAX_SITES))):
            key, scope = name_key(seen.record.name), Scope(system, seen.record)
            if is_live or key in found or seen.record.status != "Planned":
                blank = Case(case.ticket, case.systems, site=seen.record.name, is_one_of_many=True)
                own = found.setdefault(key, blank)
                (own.scopes if is_live else own.planned_scopes).append(scope)
                own.site = own.site if is_live else seen.record.name
    if not case.providers(SITES):
        for system in case.providers(ROUTERS):
            for name in filter(
                None, (s.record.site for s in items(await system.aside().ask(ROUTERS(limit=MAX_ROWS))))
            ):
                found.setdefault(
                    name_key(name), Case(case.ticket, case.systems, site=name, is_one_of_many=True)
                )
    return found


async def _add_routers(case: Case, sites: Sequence[Case]) -> None:
    by_site = defaultdict(list)
    for system in case.providers(ROUTERS):
        for seen in items(
            await system.ask(ROUTERS(text=" , ".join(str(each.site) for each in sites), limit=MAX_ROWS))
        ):
            by_site[name_key(seen.record.site or "")].append(Router(system, seen.record))
    for each in sites:
        there = sorted(by_site[name_key(each.site or "")], key=lambda router: not router.is_only_polled)
        distinct = {router.name: router for router in there}.values()
        each.routers = [router for router in distinct if not router.is_only_polled]
        each.equipment = [router for router in distinct if router.is_only_polled]


async def _at_a_site(case: Case, *, is_alone: bool) -> _Result:
    answers = await asyncio.gather(*map(lost_devices, case.scopes))
    case.now = max(filter(None, (answer and answer.listing.as_of for answer in answers)), default=None)
    examination = Examination(case)
    examination.results[check_changes] = None  # they are only notes beside a complaint
    if not is_alone:  # it reads every site's records, so once is enough
        examination.results[check_ipam] = None
    await examination.run()
    if not any(each.finding.is_outage for each in examination.fitting()):  # or all its records seem wrong
        await examination.apply(OF_STAGE["audit"] if case.scopes else [], is_required=False)
    for scope in case.scopes:
        await read_site(scope.system.aside(), scope.site.id)
    return await _result(examination)


async def _result(examination: Examination) -> _Result:
    case, survey = examination.case, examination.survey
    known = {name for found in survey.findings for name in (*found.entities, *found.affects)}
    leads = [
        replace(lead, sites=lead.sites or tuple(filter(None, [case.site])))
        for lead in survey.leads
        if known.isdisjoint(lead.entities) and not lead.until
    ]
    faults = [(each.finding, each.age < Age.RETIRED) for each in examination.candidates()] + [
        (lead, True) for lead in leads
    ]
    found = []
    for finding, is_recent in faults:
        affects_users = is_recent and not (finding.harmless or finding.extent == "records")
        impact = (
            await impact_of([finding], {case.site: case}, case)
            if affects_users
            else Impact(sites=list(finding.sites) or None)
        )
        found.append(_Fault(finding, impact, affects_users))
    spots = [f"{spot} at {case.site}" if case.site else spot for spot in survey.blind_spots]
    return _Result(found, Survey(blind_spots=spots, all_clear=survey.all_clear[:1]))


def _forget_the_sites(systems: Sequence[Provider]) -> None:
    """What is asked of the whole network is remembered for every site. The rest would fill the memory."""
    for memory in filter(None, (system.memory for system in systems)):
        for key in [key for key in memory if '"site"' in key or '"devices"' in key or '"device"' in key]:
            del memory[key]


async def _beside_the_sites(case: Case, at_sites: set[str]) -> tuple[list[_Result], list[Router]]:
    """The controllers' own health, and the routers, links and sessions that belong to no site."""
    examination = Examination(case)
    await examination.apply(
        [*OF_STAGE["controller"], *OF_TOPIC[IncidentClass.CERT_ROTATION], check_ipam], is_required=False
    )
    routers = []
    for system in case.providers(ROUTERS):
        answer = await system.ask(ROUTERS(limit=MAX_ROWS))
        routers += [Router(system, seen.record) for seen in items(answer) if seen.record.name not in at_sites]
    if case.providers(PEERS):
        from netops_playbooks.paths.between import every_fault

        examination.survey += await every_fault(case)
    polled = [router for router in routers if router.is_only_polled]
    own = Examination(
        replace(case, routers=[each for each in routers if each not in polled], equipment=polled)
    )
    await own.apply([*OF_STAGE["equipment"], *OF_STAGE["access"]] if routers else [], is_required=False)
    return [await _result(examination), await _result(own)], routers


async def _of_subscribers(case: Case) -> list[_Result]:
    """Those who are suspended, and owe nothing that is overdue. Reading every account would take too long."""
    suspended = await case.ask(SERVICES(status="suspended", limit=MAX_ROWS))
    unseen = [_Result([], Survey(blind_spots=["whether every subscriber who is suspended owes anything"]))]
    if not items(suspended):
        return [] if suspended or not case.providers(SERVICES) else unseen
    overdue = await case.ask(INVOICES(limit=MAX_ROWS))
    if not (suspended and overdue and overdue.is_whole):
        return unseen
    ids = {seen.record.subscriber for seen in suspended.items} - {
        seen.record.subscriber for seen in overdue.items
    }
    results = [] if suspended.is_whole and len(ids) <= _MAX_ACCOUNTS else unseen
    for id in sorted(filter(None, ids))[:_MAX_ACCOUNTS]:
        case.systems[0].tools.allow(_CALLS_AN_ACCOUNT)
        examination = Examination(Case(case.ticket, case.systems))
        await account_by_id(examination.case, id)
        await examination.apply([check_billing], is_required=False)
        survey = examination.survey  # any other suspension was meant
        survey.findings = [each for each in survey.findings if each.kind == CauseKind.PAID_BUT_SUSPENDED]
        results.append(await _result(examination))
    return results


def _grouped(faults: Sequence[_Fault]) -> list[_Fault]:
    """One fault that several sites see is one. So are a dark site and the link on which it hangs."""
    groups = defaultdict(list)
    for fault in faults:
        found = fault.finding
        is_local = found.extent == "devices" and not found.affects.isdisjoint(found.entities)
        groups[
            found.kind,
            found.entities,
            found.sites if is_local else (),
            fault.affects_users or found.headline,
        ].append(fault)
    joined = [replace(same[0], impact=added(each.impact for each in same)) for same in groups.values()]
    joined.sort(key=lambda fault: fault.weight, reverse=True)
    outages = [
        each
        for each in joined
        if each.affects_users and each.finding.is_outage and each.finding.extent != "path"
    ]
    dark = {name for each in outages for name in (*(each.impact.devices or ()), *each.finding.entities)}
    ports = {port for each in outages for port in each.finding.ports}
    active = {(each.finding.kind, each.finding.entities) for each in joined if each.affects_users}

    def is_explained(fault: _Fault) -> bool:
        found = fault.finding
        if not fault.affects_users:
            return (found.kind, found.entities) in active
        return found.extent == "path" and bool(dark & found.affects or ports & found.ports)

    return [fault for fault in joined if not is_explained(fault)]


def _answer(results: Sequence[_Result], swept: str) -> Draft:
    faults = _grouped([fault for result in results for fault in result.faults])
    spots = list(dict.fromkeys(spot for result in results for spot in result.survey.blind_spots))
    active = [fault for fault in faults if fault.affects_users]
    minor = (
        f" {plural(len(faults) - len(active), 'other finding')}, with nobody affected now."
        if len(active) < len(faults)
        else ""
    )
    unseen = [Doubt(f"It was not possible to see {some_of(spots, 3)}.")] if spots else []
    if active:
        first = active[0].finding
        told = " ".join(_told(fault) for fault in active[:_MAX_TOLD])
        claims = [
            claim
            for at, fault in enumerate(active[:_MAX_PROVED])
            for claim in fault.finding.claims[: 1 if at else None]
        ]
        summary = f"{plural(len(active), 'fault')} in {swept}, worst first. {told}{minor}"
        draft = draft_of("diagnosed", summary, first.all_doubts, claims, *first.steps)
        draft.root_cause = RootCause(
            kind=first.kind, entities=list(first.entities), description=first.explanation
        )
        draft.started_at = first.since
        draft.other_causes = [
            OtherCause(
                kind=each.finding.kind,
                entities=list(each.finding.entities),
                description=_told(each),
                by="playbook",
            )
            for each in active[1:_MAX_PROVED]
        ]
        draft.impact = added(each.impact for each in active)
    else:
        claims = [claim for result in results for claim in result.survey.all_clear][:_MAX_TOLD]
        status: Status = "inconclusive" if spots or not claims else "no_fault_found"
        draft = draft_of(
            status,
            f"No fault was found in {swept}.{minor}"
            if status != "inconclusive"
            else f"Nothing was found in {swept}, but not all could be seen.{minor}",
            unseen,
            claims,
            *[FIX_THE_GAPS] * bool(spots),
        )
    rows = [_row(fault) for fault in faults]
    evidence = list(
        dict.fromkeys(
            c.evidence for fault in faults for claim in fault.finding.claims for c in claim.citations
        )
    )
    draft.tables = [Table(title="What is wrong now", columns=_COLUMNS, rows=rows, evidence=evidence)]
    draft.not_checked = (
        [NotChecked(server=None, reason=f"could not see {some_of(spots, 20)}")] if spots else []
    )
    return draft


def _told(fault: _Fault) -> str:
    sites, headline = fault.impact.sites or [], fault.finding.headline
    return f"At {some_of(sites, 3)}: {headline}" if sites and sites[0] not in headline else headline


def _row(fault: _Fault) -> list[Cell]:
    found, impact = fault.finding, fault.impact
    since = found.since.isoformat(timespec="seconds") if found.since else None
    counts = len(impact.devices or ()) or None, impact.clients, impact.subscribers
    return [
        found.kind.value,
        ", ".join(found.entities),
        ", ".join(impact.sites or ()),
        *counts,
        fault.affects_users,
        since,
        found.confidence,
        found.headline,
    ]
