"""How well one finding fits the ticket: its place, its symptom and its time."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Literal, NamedTuple

from netops_network.symptoms import TOGETHER
from netops_playbooks.confidence import Doubt, doubts_if
from netops_playbooks.findings import Finding
from netops_playbooks.scope import Subject
from netops_text.names import name_key
from netops_types import CauseKind, IncidentClass
from netops_types.causes import CAUSES
from netops_types.facts import Device
from netops_types.ticket import OUTAGES, Ticket

# An outage of this many devices is worth raising whatever was asked.
LARGE_OUTAGE = 3
_NO_COMPLAINT = "The ticket asks about something else, and was not read as a complaint."
_SLACK_WHEN_STATED, _SLACK_OTHERWISE = timedelta(hours=1), timedelta(hours=12)
# People put up with a dead access point, or are away, for about so long before they report it.
_PATIENCE = timedelta(days=14)
_PACKET_LOSS = re.compile(r"\b(?:packet ?loss|lossy|(?:losing|dropping) packets|jitter)\b", re.IGNORECASE)


class Age(IntEnum):
    FRESH = 0
    OLDER = 1
    RETIRED = 2
    LATER = 3
    """It began after the incident ended."""


class Standing(IntEnum):
    ASKED = 0
    """It is on the ticket's own path or account, or of the class that the ticket speaks of."""
    AFFECTS_USERS = 1
    UNRELATED = 2
    """The ticket speaks of its class, but complains of something that it may not cause."""


class Tier(NamedTuple):
    """How well a finding fits the ticket. The fields are compared in order, and lower fits better."""

    standing: Standing
    is_elsewhere: bool
    is_harmless: bool = False
    is_off_topic: bool = False
    age: Age = Age.FRESH


class Candidate(NamedTuple):
    finding: Finding
    age: Age
    tier: Tier | None = None
    """None when it does not explain the ticket at all."""
    doubts: Sequence[Doubt] = ()
    """Why it may not be what the ticket means."""
    is_hinted: bool = False
    is_weak: bool = False
    """Nothing says that it would cause what was reported. It is only the best of what was seen."""

    @property
    def is_active(self) -> bool:
        return self.age == Age.FRESH and not self.finding.harmless


def assess(found: Finding, ticket: Ticket, subject: Subject, now: datetime | None) -> Candidate:
    """`now` is by the system's own clock."""
    if found.extent == "path":  # it was found by testing the very thing that was reported
        standing = Standing.AFFECTS_USERS if CAUSES[found.kind].is_vague else Standing.ASKED
        return Candidate(found, Age.FRESH, Tier(standing, is_elsewhere=standing != Standing.ASKED))
    age, place, symptom = _age(found, ticket, now), _place(found, ticket, subject), _symptom(found, ticket)
    is_of_its_class = found.is_asked_for and bool(found.extent == "records" or found.explains)
    is_asked = is_of_its_class or found.extent == "subscriber"
    is_local = found.extent == "devices" and not is_asked
    is_named = is_local and bool(found.affects & {device.name for device in subject.named})
    is_listed = is_named or (ticket.asks_for_list and not subject.named)
    is_large = found.is_outage and (found.impact >= LARGE_OUTAGE or found.blames_the_site)
    is_hinted = _touches(found, subject.hinted)
    is_whole_site = ticket.symptom == IncidentClass.WHOLE_SITE_OUTAGE
    is_far_fetched = is_local and not is_large and place != "subject"

    rules_it_out = (
        found.extent == "records",
        found.harmless and not is_named,
        age == Age.LATER,
        age == Age.RETIRED and not (is_listed or (not is_far_fetched and symptom != "other")),
        age == Age.OLDER and is_far_fetched and symptom == "other",
        place == "elsewhere" and not (is_large and is_whole_site if subject.named else found.is_outage),
        is_local and subject.unknown_names and not (is_hinted or is_large),
        symptom == "other" and not found.is_outage and not (is_local and place == "subject"),
        ticket.path.protocols
        and CAUSES[found.kind].layer not in ("power", "link", "routing")
        and not is_large,
    )
    if not is_asked and any(rules_it_out):
        return Candidate(found, age)

    is_unasked = not (ticket.complains or found.is_asked_for)
    weaknesses = doubts_if(
        (symptom == "other" and not is_asked, "It would not cause the symptom that the ticket reports."),
        (place == "elsewhere", "The ticket seems to be about other devices, or more people."),
    )
    weaknesses = [doubt._replace(is_grave=is_far_fetched) for doubt in weaknesses] + doubts_if(
        (found.harmless and (ticket.complains or not is_asked), "Nobody seems to be affected by it."),
        (symptom == "slowness" and not is_named, "It only slows people down, which the ticket does not say."),
        (is_unasked and not (is_large or is_named), _NO_COMPLAINT),
        (is_whole_site and is_far_fetched, "It is too small to explain an outage of the whole site."),
    )
    is_old = age >= Age.RETIRED if is_asked else age != Age.FRESH and not is_listed
    is_unexplained = not (is_asked or found.blames_the_site or (is_local and place == "subject"))
    is_undated = found.is_outage and found.since is None and found.kind != CauseKind.WAN_DOWN
    doubts = weaknesses + doubts_if(
        (is_unasked, _NO_COMPLAINT),
        (is_old, f"It began {'after' if age == Age.LATER else 'long before'} the time of the ticket."),
        (is_unexplained and not ticket.is_understood, "The ticket's symptom was not understood."),
        *(
            (is_unexplained, f"The ticket speaks of {what}, which no system shows.")
            for what, _ in ticket.out_of_sight
        ),
        (is_undated and is_far_fetched and not is_listed, "It may have been retired long ago."),
    )
    if is_asked:
        standing = Standing.UNRELATED if doubts else Standing.ASKED
        tier = Tier(standing, place == "elsewhere", found.harmless, False, age)
    else:
        is_meant = found.extent == "site" and found.is_asked_for and found.is_outage
        standing = Standing.ASKED if is_meant else Standing.AFFECTS_USERS
        tier = Tier(standing, place != "subject", found.harmless, symptom == "other", age)
        doubts += [Doubt(f"The site has no device '{name}'.") for name in subject.unknown_names]
    return Candidate(
        found, age, tier, doubts, is_hinted, is_weak=bool(weaknesses) or (is_old and is_far_fetched)
    )


def _place(found: Finding, ticket: Ticket, subject: Subject) -> Literal["subject", "anywhere", "elsewhere"]:
    """Whether it lies on the path of what the ticket singles out."""
    devices = subject.named or subject.located
    if found.extent == "subscriber":  # whoever reports that the building is down may well be in debt
        return "elsewhere" if ticket.devices or ticket.is_about_many else "subject"
    if found.extent == "site":  # it is on everyone's path, but a fault at a device that is lost fits better
        return "subject" if devices and ticket.symptom != IncidentClass.AP_UNREACHABLE else "anywhere"
    if not (devices and found.affects):
        return "anywhere"
    return "subject" if _touches(found, devices) else "elsewhere"


def _symptom(found: Finding, ticket: Ticket) -> Literal["same", "slowness", "other"]:
    """What it would cause, against what was reported. With "slowness", the ticket does not say which it means."""
    cause, is_slow = CAUSES[found.kind], ticket.symptom == IncidentClass.SLOW_WIFI
    effect = cause.effect
    drops_any_frame = (cause.layer, effect) == ("link", "either")
    if found.extent == "site" and ticket.reports_lost_devices and not drops_any_frame:
        return "other"  # its devices stay online
    if effect != "slowness":
        return "other" if is_slow and found.is_outage and effect != "either" else "same"
    if _PACKET_LOSS.search(ticket.complaint) and ticket.symptom not in OUTAGES:
        return "same"  # what slows people down does so by losing their packets
    if ticket.symptom in OUTAGES or (ticket.reports_a_loss and not (is_slow or found.is_asked_for)):
        return "slowness" if found.extent == "subscriber" else "other"
    return "same" if is_slow or found.is_asked_for else "slowness"


def _age(found: Finding, ticket: Ticket, now: datetime | None) -> Age:
    if found.since is None or now is None:
        return Age.FRESH
    # Ages, not times, are compared: the controller's clock need not agree with ours.
    age, window = now - found.since, ticket.window
    if age < ticket.received_at - window.until - TOGETHER:
        return Age.LATER
    slack = _SLACK_WHEN_STATED if window.stated else _SLACK_OTHERWISE
    before_window = age - (ticket.received_at - window.since)
    return Age.FRESH if before_window <= slack else Age.OLDER if before_window <= _PATIENCE else Age.RETIRED


def _touches(found: Finding, devices: Sequence[Device]) -> bool:
    """It lies on a device's path, or below the device."""
    path = {name_key(name) for device in devices for name in (device.name, *(device.upstream or ()))}
    is_below = any(device.name in found.upstream for device in devices)
    return is_below or not path.isdisjoint(map(name_key, found.affects))
