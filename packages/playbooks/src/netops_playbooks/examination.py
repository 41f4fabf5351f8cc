"""Running the checks of one subject, likeliest explanation first, and no further than needed."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from netops_playbooks.case import Case, Check, Stage
from netops_playbooks.catalogue import EXPLAINERS, OF_STAGE, OF_TOPIC
from netops_playbooks.checks.certificates import check_certificates
from netops_playbooks.checks.changes import check_changes
from netops_playbooks.checks.earlier import check_earlier
from netops_playbooks.checks.equipment import check_logs
from netops_playbooks.checks.routing import check_path
from netops_playbooks.checks.silence import look_closer
from netops_playbooks.confidence import Doubt
from netops_playbooks.findings import LOST, Finding, Survey
from netops_playbooks.fit import LARGE_OUTAGE, Candidate, Standing, assess
from netops_playbooks.rank import deepest_first
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import ROUTER_LOG, SITES, SOCKETS, SPANNING_TREE
from netops_types.ticket import OUTAGES

# Each costs some calls.
_MAX_CLOSER_LOOKS = 2
_FROM_AN_AUDIT = "The ticket was not understood, and this is what an audit of the site found."


class Examination:
    """The checks of one case, and what they found."""

    def __init__(self, case: Case) -> None:
        self.case, self.survey = case, Survey()
        self.results: dict[Check, Survey | None] = {}
        topics = [] if case.is_a_guess else sorted(case.ticket.topics & OF_TOPIC.keys())
        self.asked = {topic: OF_TOPIC[topic] for topic in topics}

    async def run(self) -> "Examination":
        case, ticket = self.case, self.case.ticket
        if self._starts_with_the_path:
            await self.apply([check_path], is_required=False)
        # Linux in a container shows its machine's gauges, which mean nothing once the probes have passed.
        is_linux = any(router.system.has(SOCKETS) for router in case.routers)
        if self.is_settled_by_the_path and case.ends == 1 and not is_linux and self._calls_for("equipment"):
            await self.apply(OF_STAGE["equipment"], is_required=False)  # it forwards, and may yet be unwell
        if self.is_settled_by_the_path and self._calls_for("equipment"):
            # That it forwards now says nothing of the time that the ticket gives.
            await self.apply(self._of_the_past, is_required=False)
        if self.is_settled_by_the_path or (case.unplaced and ticket.site and not case.has_silent_controller):
            return self
        await self.apply(check for checks in self.asked.values() for check in checks)
        if self.survey.findings and not ticket.complains:
            return self
        for stage, checks in OF_STAGE.items():
            if self._calls_for(stage):
                is_required = stage in ("devices", "access", "network", "quality") or (
                    stage == "subscriber" and case.account
                )
                await self.apply(checks, is_required=bool(is_required))
            if stage == "devices":
                await self._look_behind()
        self.survey.findings = _with_symptoms_absorbed(self.survey.findings)
        await self._offer_audits()
        if case.serves_clients and (self.fitting() or not case.is_a_guess):
            await self.apply([check_changes], is_required=False)
        return self

    def _calls_for(self, stage: Stage) -> bool:
        """A stage is skipped when the case has no subject for it, or has a better cause than it could give."""
        case, ticket, fitting = self.case, self.case.ticket, self.fitting()
        active = [each for each in fitting if each.is_active]
        is_down, is_own = any(map(_is_telling_outage, active)), any(map(_is_own, active))
        match stage:
            case "subscriber" | "devices":
                return case.serves_clients
            case "access":
                is_switched = any(router.system.has(SPANNING_TREE) for router in case.routers)
                return bool(case.equipment or is_switched) and ticket.complains
            case "controller":
                return case.has_silent_controller
            case "network" | "upstream":
                return case.serves_clients and not (is_down or ticket.asks_for_list)
            case "quality":
                is_lost = ticket.symptom in OUTAGES and any(each.finding.is_outage for each in fitting)
                is_slow = ticket.symptom == IncidentClass.SLOW_WIFI
                return case.serves_clients and not is_lost and (is_slow or not (case.is_a_guess or is_own))
            case "equipment":
                is_sure = any(not (each.doubts or each.finding.all_doubts) for each in active)
                return ticket.complains and not (is_sure or case.is_a_guess or ticket.asks_for_list)
            case "path":
                # With nothing named, the sites come before a sweep of the routers, and a class before both.
                is_next = case.site or not (case.providers(SITES) or self.asked.keys() - self.untested_topics)
                return case.ends > 1 or (bool(case.ends or is_next) and not (is_down or is_own))
            case "audit":  # the ticket may ask for any of them, in words that we do not know
                is_open = not fitting or not (ticket.is_understood or is_down)
                is_of_a_site = case.site and not (case.account or case.is_a_guess)
                return bool(is_of_a_site) and is_open and ticket.symptom == IncidentClass.OTHER

    def candidates(self) -> list[Candidate]:
        case = self.case
        return [assess(found, case.ticket, case.subject, case.now) for found in self.survey.findings]

    def fitting(self) -> list[Candidate]:
        return sorted((each for each in self.candidates() if each.tier), key=lambda each: each.tier or ())

    @property
    def _starts_with_the_path(self) -> bool:
        case, words = self.case, self.case.ticket.path
        if case.is_about_hosts:
            return True
        if case.serves_clients:
            return words.is_about_routing and (case.ends > 1 or bool(words.protocols))
        return bool(case.ends or (words.is_about_routing and not self.asked))

    @property
    def _of_the_past(self) -> list[Check]:
        if not self.case.ticket.window.stated:
            return []
        return [check_earlier, check_logs] if self.case.archives(ROUTER_LOG) else [check_earlier]

    @property
    def is_settled_by_the_path(self) -> bool:
        """Probes from a router say nothing of the hosts and the Wi-Fi behind it."""
        path, case = self.results.get(check_path) or Survey(), self.case
        past = [self.results.get(check) for check in self._of_the_past]
        is_clear = (
            path.checked
            and not any(each.unsettled for each in (path, *past) if each)
            and (case.named_routers or (not case.scopes and case.is_about_hosts) or not case.serves_clients)
        )
        return self._starts_with_the_path and bool(is_clear or any(not f.all_doubts for f in path.findings))

    @property
    def untested_topics(self) -> list[IncidentClass]:
        tested = {check for check, result in self.results.items() if result not in (None, Survey())}
        asked = {} if self.is_settled_by_the_path else self.asked
        return [topic for topic, checks in asked.items() if tested.isdisjoint(checks)]

    async def apply(self, checks: Iterable[Check], *, is_required: bool = True) -> None:
        """Each runs once. What one that is not required fails to see stands in the way of no all-clear."""
        new = [check for check in dict.fromkeys(checks) if check not in self.results]
        surveys = await asyncio.gather(*(_run(check, self.case) for check in new))
        for check, survey in zip(new, surveys, strict=True):
            self.results[check] = survey
            is_asked = any(check in checks for checks in self.asked.values())
            if survey is None:
                self.survey.untested += [check.about] if is_required else []
                continue
            here = tuple(filter(None, [self.case.site]))
            findings = [replace(f, is_asked_for=is_asked, sites=f.sites or here) for f in survey.findings]
            spots = survey.blind_spots + (survey.unread if is_asked else []) if is_required else []
            clear = survey.all_clear if is_required or check.covers else []
            self.survey += replace(survey, findings=findings, blind_spots=spots, all_clear=clear)

    async def _look_behind(self) -> None:
        """What is lost may be only a symptom."""
        findings = self.survey.findings
        # Two controllers that have both lost one site report one outage. The one that has the switches leads.
        if dark := [found for found in findings if found.kind == CauseKind.SITE_UNREACHABLE]:
            first = min(dark, key=lambda found: found.blames_the_site)
            joined = replace(first, impact=sum(found.impact for found in dark))
            findings[:] = [joined, *(found for found in findings if found not in dark)]
        doubtful = [each.finding for each in self.fitting() if each.finding.kind in EXPLAINERS]
        for found in [found for found in doubtful if found.kind in LOST][:_MAX_CLOSER_LOOKS]:
            findings[findings.index(found)] = better = await look_closer(self.case, found)
            doubtful = [each for each in doubtful if each is not found or better.kind in LOST]
        if len(doubtful) < 2:  # one flapping device says nothing about a version
            doubtful = [found for found in doubtful if found.kind != CauseKind.FLAPPING]
        await self.apply((check for found in doubtful for check in EXPLAINERS[found.kind]), is_required=False)
        self.survey.findings = _with_symptoms_absorbed(self.survey.findings)

    async def _offer_audits(self) -> None:
        ticket = self.case.ticket
        if IncidentClass.CONTROLLER_FAILURE in self.asked and not self.fitting():
            # Its pods may be well, and refuse everyone.
            await self.apply([check_certificates], is_required=False)
        elif not self._calls_for("audit"):
            return
        self.survey.findings = [
            replace(found, is_asked_for=True).doubted(Doubt(_FROM_AN_AUDIT, is_grave=found.harmless))
            if found.extent == "records" and not (ticket.is_understood and found.harmless)
            else found
            for found in self.survey.findings
        ]


def _is_telling_outage(each: Candidate) -> bool:
    """Any on the ticket's own path, or a large one."""
    least = LARGE_OUTAGE if each.tier and each.tier.is_elsewhere else 1
    return each.finding.is_outage and each.finding.impact >= least


def _is_own(each: Candidate) -> bool:
    """A fault of the very subscriber whom the ticket is about."""
    return bool(each.tier and each.tier.standing == Standing.ASKED and each.finding.extent == "subscriber")


async def _run(check: Check, case: Case) -> Survey | None:
    if not any(map(case.providers, check.needs)):
        return None
    if not check.at_each_router:
        return await check.run(case)
    answers = await asyncio.gather(*(check.run(replace(case, routers=[each])) for each in case.routers))
    for router, survey in zip(case.routers, answers, strict=True):
        if survey and router.doubt:
            survey.findings = [found.doubted(Doubt(router.doubt)) for found in survey.findings]
    return sum(filter(None, answers), Survey()) if any(answers) else None


def _with_symptoms_absorbed(findings: list[Finding]) -> list[Finding]:
    """A cause takes the place of its symptoms, and affects what they did."""
    for cause in sorted((found for found in findings if found.explains), key=deepest_first):
        symptoms = [found for found in findings if found.kind in cause.explains and not found.harmless]
        if cause.affects:
            symptoms = [found for found in symptoms if found.affects <= cause.affects]
        else:  # a controller's fault is no reason for one device to be lost
            symptoms = [found for found in symptoms if len(found.affects) > 1 or found.blames_the_site]
        if symptoms:
            first = symptoms[0]
            joined = replace(
                cause,
                claims=(*cause.claims, *(claim for claim in first.claims if claim not in cause.claims)),
                extent="devices",
                affects=cause.affects.union(*(found.affects for found in symptoms)),
                upstream=first.upstream,
                since=first.since,
                impact=max(1, sum(found.impact for found in symptoms)),
            )
            findings = [joined if found is cause else found for found in findings if found not in symptoms]
    return findings
