"""Running the checks that a case calls for, cheapest explanation first, and no further than needed."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from netops_playbooks.case import Case, Check
from netops_playbooks.catalogue import EXPLAINERS, OF_STAGE, OF_TOPIC
from netops_playbooks.checks.certificates import check_certificates
from netops_playbooks.checks.changes import check_changes
from netops_playbooks.checks.cluster import check_cluster
from netops_playbooks.checks.devices import check_devices
from netops_playbooks.checks.gateway import check_gateway
from netops_playbooks.checks.outages import lost_devices
from netops_playbooks.checks.silence import look_closer
from netops_playbooks.confidence import Doubt
from netops_playbooks.findings import LOST, Finding, Survey
from netops_playbooks.fit import LARGE_OUTAGE, Candidate, Standing, assess
from netops_playbooks.scope import Scope, find_subjects, whole
from netops_playbooks.subscribers import find_access_point
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import SITES
from netops_types.names import name_key
from netops_types.ticket import OUTAGES

# Each costs some calls.
_MAX_CLOSER_LOOKS = 2
_FROM_AN_AUDIT = "The ticket was not understood, and this is what an audit of the site found."


class Examination:
    def __init__(self, case: Case, *, is_quick: bool = False) -> None:
        """A quick one looks only for what is down, or slow if the ticket says so, and earns no all-clear."""
        self.case, self._is_quick = case, is_quick
        self.survey = Survey()
        self.results: dict[Check, Survey | None] = {}
        self.subjects: dict[str, Scope] = {}
        """By each site's `name_key`."""
        self._clocks: dict[str, datetime | None] = {}
        self.asked = {topic: OF_TOPIC[topic] for topic in sorted(case.ticket.topics) if topic in OF_TOPIC}

    async def run(self) -> None:
        case, ticket = self.case, self.case.ticket
        await self._find_subjects()
        self.asked = {} if self._is_quick else self.asked
        await self._apply(check for checks in self.asked.values() for check in checks)
        if self.survey.findings and not ticket.complains:
            return
        await self._apply([*OF_STAGE["subscriber"], *OF_STAGE["devices"]])
        await self._explain_losses()
        if case.has_silent_controller:
            await self._apply([check_cluster], is_layer=False)
        pressing = [each for each in self._fitting() if each.is_pressing]
        if not (any(map(_is_telling_outage, pressing)) or ticket.asks_for_list):
            await self._apply(OF_STAGE["network"])
        is_lost = ticket.symptom in OUTAGES and any(each.finding.is_outage for each in self._fitting())
        is_slow = ticket.symptom == IncidentClass.SLOW_WIFI
        if not is_lost and (is_slow or not (self._is_quick or any(map(_is_own, pressing)))):
            await self._apply(OF_STAGE["speed"])
        if self._is_quick and not self._fitting():
            return
        if not self._fitting():
            await self._audit()
        await self._apply([check_changes], is_layer=False)

    def _fitting(self) -> list[Candidate]:
        return [each for each in self.candidates() if each.tier]

    async def _audit(self) -> None:
        """The ticket may ask, in words that we do not know, for any audit. Ask before giving an all-clear."""
        case = self.case
        if case.site and case.ticket.symptom == IncidentClass.OTHER and not case.account:
            await self._apply(OF_STAGE["audit"], is_layer=False)
        elif IncidentClass.CONTROLLER_FAILURE in case.ticket.topics:
            # Its pods may be well, and refuse everyone.
            await self._apply([check_certificates], is_layer=False)
        else:
            return
        may_be_an_audit = IncidentClass.OTHER in case.ticket.topics
        self.survey.findings = [
            replace(found, is_asked_for=True).doubted(Doubt(_FROM_AN_AUDIT, is_grave=found.harmless))
            if found.reach == "records" and (may_be_an_audit or not found.harmless)
            else found
            for found in self.survey.findings
        ]

    def candidates(self) -> list[Candidate]:
        only = next(iter(self.subjects)) if len(self.subjects) == 1 else ""
        keyed = ((name_key(found.site) if found.site else only, found) for found in self.survey.findings)
        return [
            assess(found, self.case.ticket, self.subjects.get(key), self._clocks.get(key))
            for key, found in keyed
        ]

    @property
    def untested_topics(self) -> list[IncidentClass]:
        return [
            topic
            for topic, checks in self.asked.items()
            if all(self.results.get(check) is None for check in checks)
        ]

    @property
    def checked(self) -> list[str]:
        """What was seen whole, and found well."""
        return [
            f"No fault was seen in {check.about}."
            for check, result in self.results.items()
            if result and result.all_clear and not (result.findings or result.blind_spots or result.unread)
        ]

    @property
    def has_seen_enough(self) -> bool:
        """To answer a complaint with an all-clear. A paid bill says nothing about the network."""
        ticket = self.case.ticket
        if not ticket.complains or self.results.get(check_devices) is not None or self.clears_the_controller:
            return True
        # A router cannot see radios or access points.
        routers = {name_key(router.name) for router in self.case.routers}
        is_beyond_it = (
            ticket.symptom in (IncidentClass.SLOW_WIFI, IncidentClass.AP_UNREACHABLE)
            or not set(map(name_key, ticket.devices)) <= routers
        )
        return self.results.get(check_gateway) is not None and not is_beyond_it

    @property
    def clears_the_controller(self) -> bool:
        """The ticket is about a controller and no site, and the controller's cluster is well."""
        ticket, cluster = self.case.ticket, self.results.get(check_cluster)
        is_only_subject = ticket.topics == {IncidentClass.CONTROLLER_FAILURE} and not ticket.site
        answers = [not system.is_silent for system in self.case.providers(SITES)]
        is_well = bool(cluster and cluster.all_clear and answers and all(answers))
        return is_only_subject and is_well and ticket.symptom not in OUTAGES

    @property
    def is_half_blind(self) -> bool:
        """A layer that could have held a better cause did not answer."""
        layers = [*OF_STAGE["subscriber"], *OF_STAGE["network"]]
        return any(result and result.blind_spots for result in map(self.results.get, layers))

    async def _find_subjects(self) -> None:
        case = self.case
        answers = await asyncio.gather(*map(lost_devices, case.scopes))
        answering = [scope for scope, answer in zip(case.scopes, answers, strict=True) if answer]
        await asyncio.gather(*(find_subjects(case.ticket, scope) for scope in answering))
        if case.account and not any(scope.named or scope.located for scope in answering):
            await asyncio.gather(*(find_access_point(case.account, scope) for scope in answering))
            for scope in answering if case.ticket.is_about_many else ():  # others may be anywhere
                scope.named, scope.hinted = [], scope.hinted + scope.named
        for scope, answer in zip(case.scopes, answers, strict=True):
            key = name_key(scope.site.name)
            parts = [other for other in case.scopes if name_key(other.site.name) == key]
            self.subjects[key] = whole(
                parts, [*(router.name for router in case.routers), *case.ticket.subscribers]
            )
            # A controller that has lost everything has no clock that still runs.
            clocks = [self._clocks.get(key), answer and answer.listing.as_of]
            self._clocks[key] = max(filter(None, clocks), default=None)

    async def _apply(self, checks: Iterable[Check], *, is_layer: bool = True) -> None:
        """Each runs once. `is_layer` is false for those whose absence leaves nothing untested."""
        new = [check for check in dict.fromkeys(checks) if check not in self.results]
        surveys = await asyncio.gather(*(_run(check, self.case) for check in new))
        for check, survey in zip(new, surveys, strict=True):
            self.results[check] = survey
            is_asked = any(check in checks for checks in self.asked.values())
            if survey is None:
                self.survey.untested += [check.about] * is_layer
            elif is_layer:
                self.survey += replace(
                    survey,
                    findings=[replace(found, is_asked_for=is_asked) for found in survey.findings],
                    blind_spots=survey.blind_spots + survey.unread * is_asked,
                )
            else:
                self.survey += Survey(findings=survey.findings, notes=survey.notes, unread=survey.unread)

    async def _explain_losses(self) -> None:
        self._join_dark_parts()
        fitting = sorted(self._fitting(), key=lambda each: each.tier or ())
        doubtful = [each.finding for each in fitting if each.finding.kind in EXPLAINERS]
        for found in [found for found in doubtful if found.kind in LOST][:_MAX_CLOSER_LOOKS]:
            better = await look_closer(self.case, found)
            self.survey.findings[self.survey.findings.index(found)] = better
            doubtful = [each for each in doubtful if each is not found or better.kind in LOST]
        if len(doubtful) < 2:  # one restless device says nothing about a version
            doubtful = [found for found in doubtful if found.kind != CauseKind.FLAPPING]
        await self._apply((check for found in doubtful for check in EXPLAINERS[found.kind]), is_layer=False)
        self.survey.findings = _absorbed(self.survey.findings)

    def _join_dark_parts(self) -> None:
        """Two controllers that have both lost one site report one outage. The one that has the switches leads."""
        dark = [found for found in self.survey.findings if found.kind == CauseKind.SITE_UNREACHABLE]
        if self.case.site and len(dark) > 1:
            first = min(dark, key=lambda found: found.entities[0] == found.site)
            joined = replace(first, impact=sum(found.impact for found in dark))
            self.survey.findings = [joined, *(found for found in self.survey.findings if found not in dark)]


def _is_telling_outage(each: Candidate) -> bool:
    """Any on the ticket's own path, or a large one."""
    least = LARGE_OUTAGE if each.tier and each.tier.is_elsewhere else 1
    return each.finding.is_outage and each.finding.impact >= least


def _is_own(each: Candidate) -> bool:
    """A fault of the very subscriber whom the ticket is about."""
    return bool(each.tier and each.tier.standing == Standing.ASKED and each.finding.reach == "subscriber")


async def _run(check: Check, case: Case) -> Survey | None:
    if not any(map(case.providers, check.needs)):
        return None
    if not check.at_each_router:
        return await check.run(case)
    answers = await asyncio.gather(*(check.run(replace(case, routers=[each])) for each in case.routers))
    if not (surveys := [answer for answer in answers if answer is not None]):
        return None
    survey = sum(surveys, Survey())
    if case.router_doubt:
        survey.findings = [found.doubted(Doubt(case.router_doubt)) for found in survey.findings]
    return survey


def _absorbed(findings: list[Finding]) -> list[Finding]:
    """A cause takes the place of its symptoms, and is felt where they were."""
    for cause in [found for found in findings if found.explains]:
        symptoms = [
            found
            for found in findings
            if found.kind in cause.explains and not found.harmless
            if (
                found.devices <= cause.devices
                if cause.devices
                else len(found.devices) > 1 or found.entities[0] == found.site
            )
        ]
        if symptoms:
            first = symptoms[0]
            joined = replace(
                cause,
                claims=(*cause.claims, *(claim for claim in first.claims if claim not in cause.claims)),
                reach="devices",
                devices=cause.devices.union(*(found.devices for found in symptoms)),
                upstream=first.upstream,
                site=first.site,
                since=first.since,
                is_outage=True,
                impact=max(1, sum(found.impact for found in symptoms)),
            )
            findings = [joined if found is cause else found for found in findings if found not in symptoms]
    return findings
