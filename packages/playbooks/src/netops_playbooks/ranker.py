"""Choosing among findings. One that has nothing to do with the ticket's devices or time is only mentioned."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import IntEnum

from netops_playbooks.findings import Finding
from netops_playbooks.scope import Scope
from netops_types import CauseKind, IncidentClass
from netops_types.diagnosis import Confidence, at_most
from netops_types.facts import Device
from netops_types.symptoms import STALE, TOGETHER
from netops_types.ticket import Ticket

OUTAGE_CLASSES = (IncidentClass.AP_UNREACHABLE, IncidentClass.WHOLE_SITE_OUTAGE)
# An outage of this many devices is worth raising whatever was asked.
LARGE_OUTAGE = 3
_SLACK_WHEN_STATED, _SLACK_OTHERWISE = timedelta(hours=1), timedelta(hours=12)
# A runner-up with this share of the winner's impact could as well be what the ticket is about.
_RIVAL_SHARE = 1 / 3


class Age(IntEnum):
    FRESH = 0
    OLDER = 1
    RETIRED = 2
    LATER = 3
    """It began after the incident ended."""


@dataclass(frozen=True)
class Candidate:
    finding: Finding
    age: Age
    tier: tuple[bool, ...] | None
    """Lower explains the ticket better. None when it does not explain it at all."""


def assess(finding: Finding, ticket: Ticket, scope: Scope, now: datetime | None) -> Candidate:
    """`now` is by the system's own clock."""
    age = _age(finding, ticket, now)
    is_named, is_hinted = _touches(finding, scope.named), _touches(finding, scope.located or scope.hinted)
    is_own = bool(finding.devices & {device.name for device in scope.named})
    is_large = finding.is_outage and finding.impact >= LARGE_OUTAGE
    ceiling: Confidence = "high"

    if age == Age.LATER or (finding.harmless and not is_own):
        return Candidate(finding, age, None)
    if age == Age.RETIRED and not (
        is_own or (ticket.asks_for_list and not scope.named) or (is_named and is_large)
    ):
        return Candidate(finding, age, None)
    if (
        scope.named
        and not is_named
        and not (is_large and ticket.incident_class == IncidentClass.WHOLE_SITE_OUTAGE)
    ):
        return Candidate(finding, age, None)
    if scope.unknown_names and not is_hinted and not is_large:
        return Candidate(finding, age, None)
    if scope.located and not is_hinted:
        if not finding.is_outage:
            return Candidate(finding, age, None)
        ceiling = "medium" if is_large else "low"

    wanted_outage = {IncidentClass.SLOW_WIFI: False, **dict.fromkeys(OUTAGE_CLASSES, True)}.get(
        ticket.incident_class
    )
    is_off_topic = wanted_outage not in (None, finding.is_outage) and finding.kind != CauseKind.FLAPPING
    if is_off_topic:
        if not (finding.is_outage or is_named or is_hinted):
            return Candidate(finding, age, None)
        ceiling = at_most(ceiling, "medium" if is_large or is_named else "low")
    is_understated = ticket.incident_class == IncidentClass.WHOLE_SITE_OUTAGE and not (
        is_large or is_named or is_hinted
    )
    is_old = age != Age.FRESH and not (is_own or ticket.asks_for_list)
    if scope.doubts or scope.unknown_names or is_old or is_understated or finding.harmless:
        ceiling = at_most(ceiling, "medium")

    # With no class to go by, a device that is gone outweighs one that is slow or only silent.
    is_lesser = wanted_outage is None and not (finding.is_outage and finding.impact >= 1)
    tier = (
        not (is_named or is_hinted),
        finding.harmless,
        is_off_topic,
        age > Age.FRESH,
        age > Age.OLDER,
        is_lesser,
    )
    return Candidate(replace(finding, confidence=at_most(finding.confidence, ceiling)), age, tier)


def _age(finding: Finding, ticket: Ticket, now: datetime | None) -> Age:
    if finding.since is None or now is None:
        return Age.FRESH
    # Ages, not times, are compared: the controller's clock need not agree with ours.
    age, window = now - finding.since, ticket.window
    if age < ticket.received_at - window.until - TOGETHER:
        return Age.LATER
    slack = _SLACK_WHEN_STATED if window.stated else _SLACK_OTHERWISE
    before_window = age - (ticket.received_at - window.since)
    return Age.FRESH if before_window <= slack else Age.OLDER if before_window <= STALE else Age.RETIRED


def _touches(finding: Finding, devices: Sequence[Device]) -> bool:
    """It lies on a device's path, or below the device."""
    return any(
        finding.devices & {device.name, *(device.upstream or ())} or device.name in finding.upstream
        for device in devices
    )


def rank(candidates: Sequence[Candidate], ticket: Ticket) -> tuple[list[Finding], list[Candidate]]:
    """The findings that make the answer, and then the others, most notable first."""

    def order(candidate: Candidate) -> tuple[object, ...]:
        finding = candidate.finding
        recency = finding.since.timestamp() if finding.since else 0
        if candidate.tier is None:
            return True, finding.harmless, candidate.age, not finding.is_outage, -finding.impact
        return False, candidate.tier, -finding.impact, -recency

    ordered = sorted(candidates, key=order)
    if not ordered or ordered[0].tier is None:
        return [], ordered
    best, *rest = ordered
    peers = [other for other in rest if other.tier and other.tier[:-1] == best.tier[:-1]]  # type: ignore[index]
    twins = [other for other in peers if _belong_together(best.finding, other.finding, ticket)]
    chosen = [best.finding] + [twin.finding for twin in twins]
    rivals = [other for other in peers if other not in twins and _rivals(best.finding, other.finding)]
    if rivals or (twins and not ticket.asks_for_list):
        chosen = [replace(finding, confidence=at_most(finding.confidence, "medium")) for finding in chosen]
    return chosen, [other for other in rest if other not in twins]


def _belong_together(best: Finding, other: Finding, ticket: Ticket) -> bool:
    if other.kind != best.kind:
        return False
    if not best.is_outage:
        return other.entities == best.entities  # both radios of one access point
    return ticket.asks_for_list or bool(
        best.since and other.since and abs(best.since - other.since) <= TOGETHER
    )


def _rivals(best: Finding, other: Finding) -> bool:
    if other.entities == best.entities:
        return False
    if other.is_outage != best.is_outage:  # devices and clients cannot be compared
        return best.impact < LARGE_OUTAGE or not best.is_outage
    return other.impact >= best.impact * _RIVAL_SHARE
