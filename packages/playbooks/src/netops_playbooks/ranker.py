"""Choosing among findings. One that has nothing to do with the ticket's devices or time is only mentioned."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from netops_playbooks.findings import Finding
from netops_playbooks.scope import Scope
from netops_types import CauseKind, IncidentClass
from netops_types.diagnosis import Confidence, at_most
from netops_types.facts import Device
from netops_types.names import name_key
from netops_types.symptoms import STALE, TOGETHER
from netops_types.ticket import OUTAGES, Ticket

# People call these slowness as often as they call them an outage.
_FELT_EITHER_WAY = (
    CauseKind.FLAPPING,
    CauseKind.FIRMWARE_REGRESSION,
    CauseKind.MTU_BLACK_HOLE,
    CauseKind.SWITCHING_LOOP,
)
# These make nobody lose their connection.
_ONLY_SLOW = (CauseKind.RADIUS_RATE_MISMATCH, CauseKind.QUEUE_MISMATCH, CauseKind.PLAN_RATE_LIMIT)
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


class Standing(IntEnum):
    ASKED = 0
    """It is the subscriber's own, or of the class that the ticket speaks of."""
    FELT = 1
    """It is the kind of fault that people suffer from."""
    ASIDE = 2
    """The ticket speaks of its class, but complains of something that it may not cause."""


class Tier(NamedTuple):
    """How well a finding fits the ticket. The fields are compared in order, and lower fits better."""

    standing: Standing
    is_elsewhere: bool
    is_harmless: bool
    is_off_topic: bool
    age: Age


@dataclass(frozen=True)
class Candidate:
    finding: Finding
    age: Age
    tier: Tier | None = None
    """None when it does not explain the ticket at all."""
    is_hinted: bool = False
    ceiling: Confidence = "high"

    @property
    def is_pressing(self) -> bool:
        return self.age == Age.FRESH and not self.finding.harmless


def assess(finding: Finding, ticket: Ticket, scope: Scope | None, now: datetime | None) -> Candidate:
    """`now` is by the system's own clock."""
    age = _age(finding, ticket, now)
    if finding.reach == "subscriber" or (
        finding.is_asked_for and (finding.reach == "records" or finding.explains)
    ):
        return _as_asked(finding, ticket, scope, age)
    if finding.reach == "records":
        return Candidate(finding, age)
    if finding.reach == "site" or scope is None:
        return _site_wide(finding, ticket, scope)
    return _at_devices(finding, ticket, scope, age)


def _is_off_topic(finding: Finding, ticket: Ticket) -> bool:
    return finding.kind not in _FELT_EITHER_WAY and (
        ticket.symptom == IncidentClass.SLOW_WIFI if finding.is_outage else ticket.symptom in OUTAGES
    )


def _as_asked(finding: Finding, ticket: Ticket, scope: Scope | None, age: Age) -> Candidate:
    subjects = scope.named or scope.located if scope else []
    known = {name_key(name) for device in subjects for name in (device.name, *(device.upstream or ()))}
    is_elsewhere = bool(subjects and finding.devices and not known & set(map(name_key, finding.devices)))
    if finding.reach == "subscriber":  # whoever reports that the building is down may well be in debt
        is_elsewhere = bool(ticket.devices) or ticket.is_about_many
    is_about_speed = finding.is_asked_for or ticket.symptom == IncidentClass.SLOW_WIFI
    is_aside = (
        is_elsewhere
        or age >= Age.RETIRED
        or (finding.harmless and ticket.complains)
        or (finding.kind in _ONLY_SLOW and not is_about_speed)
    )
    tier = Tier(Standing.ASIDE if is_aside else Standing.ASKED, is_elsewhere, finding.harmless, False, age)
    return Candidate(finding, age, tier, ceiling="medium" if is_aside or (scope and scope.doubts) else "high")


def _site_wide(finding: Finding, ticket: Ticket, scope: Scope | None) -> Candidate:
    is_off_topic = _is_off_topic(finding, ticket)
    if finding.harmless or (is_off_topic and not finding.is_outage):
        return Candidate(finding, Age.FRESH)
    # It is on everyone's path, but a fault at the very device that is named fits better.
    is_narrow = (
        bool(scope and (scope.named or scope.located)) and ticket.symptom == IncidentClass.AP_UNREACHABLE
    )
    is_off_topic = is_off_topic or ticket.symptom == IncidentClass.AP_UNREACHABLE
    standing = Standing.ASKED if finding.is_asked_for and finding.is_outage else Standing.FELT
    is_there = bool(scope and (scope.named or scope.located)) and not is_narrow
    tier = Tier(standing, not is_there, False, is_off_topic, Age.FRESH)
    is_doubtful = is_off_topic or (scope and (scope.doubts or scope.unknown_names))
    return Candidate(finding, Age.FRESH, tier, ceiling="medium" if is_doubtful else "high")


def _at_devices(finding: Finding, ticket: Ticket, scope: Scope, age: Age) -> Candidate:
    is_own = bool(finding.devices & {device.name for device in scope.named})
    is_there = _touches(finding, scope.named or scope.located)
    is_hinted = _touches(finding, scope.hinted)
    is_large = finding.is_outage and finding.impact >= LARGE_OUTAGE
    is_asked_for = is_own or (ticket.asks_for_list and not scope.named)
    is_whole_site = ticket.symptom == IncidentClass.WHOLE_SITE_OUTAGE
    is_off_topic = _is_off_topic(finding, ticket)

    rules_it_out = (
        age == Age.LATER,
        age == Age.RETIRED and not is_asked_for and not (is_there and is_large),
        finding.harmless and not is_own,
        scope.named and not is_there and not (is_large and is_whole_site),
        scope.located and not is_there and not finding.is_outage,
        scope.unknown_names and not is_hinted and not is_large,
        is_off_topic and not finding.is_outage and not is_there,
    )
    if any(rules_it_out):
        return Candidate(finding, age)
    is_a_stretch = is_off_topic or (bool(scope.located) and not is_there)
    casts_doubt = (
        is_a_stretch,
        scope.doubts,
        scope.unknown_names,
        finding.harmless,
        age != Age.FRESH and not is_asked_for,
        is_whole_site and not is_large and not is_there,
    )
    ceiling: Confidence = "medium" if any(casts_doubt) else "high"
    if is_a_stretch and not is_large and not is_there:
        ceiling = "low"
    tier = Tier(Standing.FELT, not is_there, finding.harmless, is_off_topic, age)
    return Candidate(finding, age, tier, is_hinted, ceiling)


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
        # A device that is gone outweighs one that is slow, or only silent.
        is_lesser = not finding.is_outage or finding.impact < 1
        if candidate.tier.standing != Standing.FELT:  # each check puts its deepest cause first
            return False, candidate.tier, finding.reach != "subscriber"
        is_unwitnessed = finding.kind in (CauseKind.DEVICE_UNREACHABLE, CauseKind.DNS_FAILURE)
        return (
            False,
            candidate.tier,
            is_lesser,
            not candidate.is_hinted,
            -finding.impact,
            is_unwitnessed,
            -recency,
        )

    ordered = sorted(_behind_what_is_asked(_behind_outages(candidates, ticket), ticket), key=order)
    if not ordered or ordered[0].tier is None:
        return [], ordered
    best, *rest = ordered
    peers = [other for other in rest if other.tier == best.tier]
    twins = [other for other in peers if _belong_together(best.finding, other.finding, ticket)]
    rivals = [other for other in peers if other not in twins and _rivals(best.finding, other.finding)]
    pressing = [other for other in rest if other.is_pressing and other not in twins]
    if best.tier and best.tier.standing == Standing.FELT:
        # Slow Wi-Fi is a doubtful answer to a vague ticket while a device has just died.
        is_vague = ticket.symptom != IncidentClass.SLOW_WIFI and not best.finding.is_outage
        passed_over = is_vague and any(other.finding.is_outage for other in pressing)
        passed_over |= ticket.symptom == IncidentClass.OTHER and any(map(_is_asked_about, rest))
    else:  # the ticket may be wrong about the class
        passed_over = ticket.complains and any(
            not other.tier.is_off_topic if other.tier else _may_be_reported(other.finding, best.finding)
            for other in pressing
        )
    is_doubtful = rivals or passed_over or (twins and ticket.complains and not ticket.asks_for_list)
    chosen = [
        replace(
            each.finding,
            confidence=at_most(
                at_most(each.finding.confidence, each.ceiling), "medium" if is_doubtful else "high"
            ),
        )
        for each in (best, *twins)
    ]
    return chosen, [other for other in rest if other not in twins]


def _behind_outages(candidates: Sequence[Candidate], ticket: Ticket) -> Sequence[Candidate]:
    """Mending an account restores nothing while its whole site is down."""
    is_down = any(
        each.tier and each.is_pressing and not each.tier.is_off_topic
        for each in candidates
        if each.finding.is_outage and each.finding.impact >= LARGE_OUTAGE
        if each.finding.confidence == "high"
    )
    return [
        replace(each, tier=each.tier._replace(standing=Standing.ASIDE))
        if is_down and ticket.complains and each.tier and each.finding.reach == "subscriber"
        else each
        for each in candidates
    ]


def _is_asked_about(candidate: Candidate) -> bool:
    tier = candidate.tier
    return bool(
        tier and tier.standing == Standing.ASIDE and candidate.finding.is_asked_for and not tier.is_elsewhere
    )


def _behind_what_is_asked(candidates: Sequence[Candidate], ticket: Ticket) -> Sequence[Candidate]:
    """A busy radio somewhere is no answer to a ticket that names no slowness, and whose own class has a fault."""
    if (
        ticket.symptom != IncidentClass.OTHER
        or IncidentClass.OTHER in ticket.topics
        or not any(map(_is_asked_about, candidates))
    ):
        return candidates
    return [
        replace(each, tier=None)
        if each.tier
        and each.tier.standing == Standing.FELT
        and each.tier.is_elsewhere
        and not each.finding.is_outage
        else each
        for each in candidates
    ]


def _may_be_reported(other: Finding, best: Finding) -> bool:
    """A subscriber may have rung about an outage that is not their own."""
    return best.reach == "subscriber" and other.is_outage


def _belong_together(best: Finding, other: Finding, ticket: Ticket) -> bool:
    if other.kind != best.kind:
        return False
    if best.reach == "records":
        is_listed = best.kind in (CauseKind.STALE_SERIAL, CauseKind.CONFIG_DRIFT, CauseKind.NOT_ADOPTED)
        return is_listed and not best.devices & other.devices  # two checks may find one device
    if not best.is_outage:
        return other.entities == best.entities  # both radios of one access point
    return ticket.asks_for_list or bool(
        best.since and other.since and abs(best.since - other.since) <= TOGETHER
    )


def _rivals(best: Finding, other: Finding) -> bool:
    if other.entities == best.entities and best.reach != "site":
        return False
    if best.reach in ("records", "subscriber"):
        return not set(other.entities) >= set(best.entities)
    if other.is_outage != best.is_outage:  # devices and clients cannot be compared
        return best.impact < LARGE_OUTAGE or not best.is_outage
    return other.impact >= best.impact * _RIVAL_SHARE
