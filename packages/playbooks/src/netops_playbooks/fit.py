"""How well one finding fits the ticket's devices, time and complaint."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple

from netops_playbooks.confidence import Doubt, doubts_if
from netops_playbooks.findings import Finding
from netops_playbooks.scope import Scope
from netops_types import CauseKind, IncidentClass
from netops_types.causes import CAUSES
from netops_types.facts import Device
from netops_types.names import name_key
from netops_types.symptoms import STALE, TOGETHER
from netops_types.ticket import OUTAGES, Ticket

_ANOTHER_SYMPTOM = "It would not cause the symptom that the ticket reports."
_ANOTHER_TIME = "It began long before or after the time of the ticket."
_HARMLESS = "Nobody seems to be affected by it."
_ONLY_SLOW = "It only slows people down, and the ticket does not speak of speed."
# An outage of this many devices is worth raising whatever was asked.
LARGE_OUTAGE = 3
_SLACK_WHEN_STATED, _SLACK_OTHERWISE = timedelta(hours=1), timedelta(hours=12)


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
    doubts: Sequence[Doubt] = ()
    """Why it may not be what the ticket means."""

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
    if CAUSES[finding.kind].effect == "either":
        return False
    is_slow = ticket.symptom == IncidentClass.SLOW_WIFI
    is_lost = ticket.symptom in OUTAGES or (
        ticket.reports_a_loss and not is_slow and not finding.is_asked_for
    )
    return is_slow if finding.is_outage else is_lost


def _as_asked(finding: Finding, ticket: Ticket, scope: Scope | None, age: Age) -> Candidate:
    subjects = scope.named or scope.located if scope else []
    known = {name_key(name) for device in subjects for name in (device.name, *(device.upstream or ()))}
    is_elsewhere = bool(subjects and finding.devices and not known & set(map(name_key, finding.devices)))
    if finding.reach == "subscriber":  # whoever reports that the building is down may well be in debt
        is_elsewhere = bool(ticket.devices) or ticket.is_about_many
    is_about_speed = finding.is_asked_for or ticket.symptom == IncidentClass.SLOW_WIFI
    cause = CAUSES[finding.kind]
    is_only_slow = (cause.effect, cause.extent) == ("slowness", "subscriber")
    unrelated = doubts_if(
        (is_elsewhere, "The ticket seems to be about other devices, or more people, than this affects."),
        (age >= Age.RETIRED, _ANOTHER_TIME),
        (finding.harmless and ticket.complains, _HARMLESS),
        (is_only_slow and not is_about_speed, _ONLY_SLOW),
    )
    tier = Tier(Standing.ASIDE if unrelated else Standing.ASKED, is_elsewhere, finding.harmless, False, age)
    return Candidate(finding, age, tier, doubts=unrelated + list(map(Doubt, scope.doubts if scope else ())))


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
    doubts = doubts_if(
        (is_off_topic, _ANOTHER_SYMPTOM), (_is_unreported_slowness(finding, ticket), _ONLY_SLOW)
    )
    doubts += _doubts_of(scope) if scope else []
    return Candidate(finding, Age.FRESH, tier, doubts=doubts)


def _doubts_of(scope: Scope) -> list[Doubt]:
    unknown = [f"There is no device '{name}' at {scope.site.name}." for name in scope.unknown_names]
    return list(map(Doubt, scope.doubts + unknown))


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
        age == Age.RETIRED and not is_asked_for and not (is_large and (is_there or not is_off_topic)),
        finding.harmless and not is_own,
        scope.named and not is_there and not (is_large and is_whole_site),
        scope.located and not is_there and not finding.is_outage,
        scope.unknown_names and not is_hinted and not is_large,
        is_off_topic and not finding.is_outage and not is_there,
    )
    if any(rules_it_out):
        return Candidate(finding, age)
    is_far_fetched = not is_large and not is_there
    unrelated = doubts_if(
        (is_off_topic, _ANOTHER_SYMPTOM),
        (scope.located and not is_there, "It is not at the place that the ticket names."),
    )
    doubts = [doubt._replace(is_grave=is_far_fetched) for doubt in unrelated] + _doubts_of(scope)
    doubts += doubts_if(
        (finding.harmless, _HARMLESS),
        (age != Age.FRESH and not is_asked_for, _ANOTHER_TIME),
        (
            _is_undated_loss(finding) and is_far_fetched and not is_asked_for,
            "Nothing says when it was lost, so it may have been retired long ago.",
        ),
        (is_whole_site and is_far_fetched, "It is too small to explain an outage of the whole site."),
        (_is_unreported_slowness(finding, ticket) and not is_own, _ONLY_SLOW),
    )
    tier = Tier(Standing.FELT, not is_there, finding.harmless, is_off_topic, age)
    return Candidate(finding, age, tier, is_hinted, doubts)


def _is_unreported_slowness(finding: Finding, ticket: Ticket) -> bool:
    """Most sites have a busy radio somewhere. What the ticket means may lie in a system that is not enabled."""
    only_slows = not finding.is_outage and CAUSES[finding.kind].effect != "either"
    return only_slows and not finding.is_asked_for and ticket.symptom != IncidentClass.SLOW_WIFI


def _is_undated_loss(finding: Finding) -> bool:
    return finding.is_outage and finding.since is None and finding.kind != CauseKind.WAN_DOWN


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
