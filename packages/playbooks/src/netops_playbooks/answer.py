"""From ranked findings to an answer."""

from collections.abc import Sequence

from netops_playbooks.findings import Finding, Survey, clock
from netops_playbooks.ranker import OUTAGE_CLASSES, Age, Candidate
from netops_playbooks.scope import Scope
from netops_types import IncidentClass, NotChecked, RootCause
from netops_types.diagnosis import Confidence, Draft, at_most
from netops_types.text import some_of
from netops_types.ticket import Ticket

_COVERED = (IncidentClass.OTHER, IncidentClass.SLOW_WIFI, *OUTAGE_CLASSES)
_UNTESTED = NotChecked(
    server=None,
    reason="DHCP, DNS, MTU, authentication, billing and the path beyond the gateway were not tested",
)
_MAX_PROVED, _MAX_MENTIONED, _MAX_NAMED = 2, 3, 12


def write_answer(
    ticket: Ticket,
    scopes: Sequence[Scope],
    survey: Survey,
    chosen: Sequence[Finding],
    others: Sequence[Candidate],
) -> Draft:
    draft = _diagnosed(chosen) if chosen else _nothing_found(ticket, scopes, survey, others)
    doubts = [doubt for scope in scopes for doubt in scope.doubts]
    if chosen:
        doubts += [
            f"There is no device '{name}' at {s.site.name}." for s in scopes for name in s.unknown_names
        ]
    if chosen and ticket.incident_class not in _COVERED:
        draft.confidence = at_most(draft.confidence, "medium")
    mentions = [_mention(other) for other in others[:_MAX_MENTIONED]]
    if rest := [name for other in others[_MAX_MENTIONED:] for name in other.finding.entities[:1]]:
        mentions.append(f"Also worth a look: {some_of(dict.fromkeys(rest), _MAX_NAMED)}.")
    draft.notes = doubts + mentions + survey.notes
    draft.not_checked += [
        NotChecked(server=None, reason=f"could not see {spot}") for spot in survey.blind_spots
    ]
    if ticket.incident_class not in _COVERED:
        draft.not_checked.append(
            NotChecked(server=None, reason=f"there is no playbook for {ticket.incident_class}")
        )
    return draft


def _diagnosed(chosen: Sequence[Finding]) -> Draft:
    best = chosen[0]
    entities = list(dict.fromkeys(name for finding in chosen for name in finding.entities))
    alike = [finding.entities[0] for finding in chosen[1:] if finding.entities != best.entities]
    confidence: Confidence = "high"
    for finding in chosen:
        confidence = at_most(confidence, finding.confidence)
    # The screen has room to prove a few in full. The others get their first claim, up to a point.
    claims = [claim for finding in chosen[:_MAX_PROVED] for claim in finding.claims]
    proved = {citation.evidence for claim in claims for citation in claim.citations}
    claims += [f.claims[0] for f in chosen[_MAX_PROVED:] if f.claims[0].citations[0].evidence not in proved]
    return Draft(
        status="diagnosed",
        summary=best.headline + (f" The same goes for {some_of(alike, _MAX_NAMED)}." if alike else ""),
        root_cause=RootCause(kind=best.kind, entities=entities, description=best.explanation),
        confidence=confidence,
        claims=claims,
        next_steps=list(
            dict.fromkeys(step for finding in chosen[:_MAX_PROVED] for step in finding.next_steps)
        ),
    )


def _nothing_found(
    ticket: Ticket, scopes: Sequence[Scope], survey: Survey, others: Sequence[Candidate]
) -> Draft:
    sites = ", ".join(scope.site.name for scope in scopes)
    subjects = [device.name for scope in scopes for device in scope.named or scope.located]
    where = f"on the path of {some_of(subjects, 3)} at {sites}" if subjects else f"at {sites}"
    unknown = [name for scope in scopes for name in scope.unknown_names]
    pressing = [other.finding for other in others if other.is_pressing]
    step = "Ask for one affected client's MAC address, place and time, and ask again with those."

    if unknown:
        reason, step = (
            f"There is no device '{unknown[0]}' at {sites}.",
            "Check the device's name and its site.",
        )
    elif survey.blind_spots:
        reason = (
            f"Nothing was found {where}, but it was not possible to see {' or '.join(survey.blind_spots)}."
        )
        step = "Mend what is named under not checked, and ask again."
    elif ticket.incident_class not in _COVERED:
        reason = f"Nothing is down or slow {where}, and no playbook covers {ticket.incident_class}."
        step = "Ask again with a model: --backend anthropic, or --backend openai."
    elif any(finding.is_outage and finding.impact >= 1 for finding in pressing):
        reason, step = (
            f"Nothing was found {where}, but there is an outage elsewhere on the site.",
            "Read the notes.",
        )
    else:
        aside = " that would explain this" if others else ""
        return Draft(
            status="no_fault_found",
            summary=f"No fault was found {where}{aside}.",
            confidence="low" if pressing or any(scope.doubts for scope in scopes) else "medium",
            claims=survey.all_clear,
            next_steps=[step],
            not_checked=[_UNTESTED],
        )
    return Draft(
        status="inconclusive",
        summary=reason,
        confidence="low",
        claims=survey.all_clear,
        next_steps=[step],
        not_checked=[_UNTESTED],
    )


def _mention(other: Candidate) -> str:
    finding = other.finding
    since = f" Last seen {clock(finding.since)}." if finding.since and other.age != Age.FRESH else ""
    return f"Also seen: {finding.headline}{since}"
