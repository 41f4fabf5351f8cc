"""From ranked findings to an answer."""

from collections.abc import Sequence

from netops_playbooks.dispatch import dispatch
from netops_playbooks.examination import Examination
from netops_playbooks.findings import Finding, clock
from netops_playbooks.ranker import Age, Candidate, rank
from netops_playbooks.subscribers import trail
from netops_types import IncidentClass, NotChecked, RootCause
from netops_types.diagnosis import Confidence, Draft, Status, at_most
from netops_types.text import some_of

_MAX_PROVED, _MAX_MENTIONED, _MAX_NAMED = 2, 3, 12


def write_answer(examination: Examination, no_site: Draft | None) -> Draft:
    """`no_site` says why no site was examined, if none was."""
    case, survey, sites = examination.case, examination.survey, examination.subjects.values()
    chosen, others = rank(examination.candidates(), case.ticket)
    doubts = case.doubts + [doubt for site in sites for doubt in site.doubts]
    untested = [
        f"nothing that is enabled, or named in the ticket, could test for {t}"
        for t in examination.untested_topics
    ]
    if chosen:
        draft = _diagnosed(chosen)
        doubts += case.questions
        if (
            case.doubts
            or case.questions
            or (not chosen[0].is_asked_for and (untested or examination.is_half_blind))
        ):
            draft.confidence = at_most(draft.confidence, "medium")
        if not chosen[0].is_asked_for and not case.ticket.complains:  # a real fault, but not what was asked
            draft.confidence = at_most(draft.confidence, "medium")
        if not chosen[0].is_asked_for:
            doubts += [
                f"There is no device '{name}' at {s.site.name}." for s in sites for name in s.unknown_names
            ]
        if IncidentClass.TECH_DISPATCH in case.ticket.topics:
            verdict, steps = dispatch(chosen[0], case.site)
            draft.summary += f" {verdict}"
            draft.next_steps += steps
    else:
        draft = _nothing_found(examination, others, no_site, is_doubtful=bool(doubts))
    mentions = [_mention(other) for other in others[:_MAX_MENTIONED]]
    if rest := [name for other in others[_MAX_MENTIONED:] for name in other.finding.entities[:1]]:
        mentions.append(f"Also worth a look: {some_of(dict.fromkeys(rest), _MAX_NAMED)}.")
    draft.notes = doubts + mentions + list(filter(None, [case.router_doubt, trail(case)])) + survey.notes
    reasons = [*(f"could not see {spot}" for spot in dict.fromkeys(survey.blind_spots)), *untested]
    draft.not_checked += [NotChecked(server=None, reason=reason) for reason in reasons]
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
    examination: Examination, others: Sequence[Candidate], no_site: Draft | None, *, is_doubtful: bool
) -> Draft:
    case, survey, sites = examination.case, examination.survey, examination.subjects.values()
    place = case.site or ", ".join(site.site.name for site in sites)
    subjects = [device.name for site in sites for device in site.named or site.located]
    where = f"on the path of {some_of(subjects, 3)} at {place}" if subjects else f"at {place}"
    if not place:
        cleared = (
            check.about for check, result in examination.results.items() if result and result.all_clear
        )
        where = f"in {some_of(cleared, 4) or 'what could be read'}"
    unknown = [name for site in sites for name in site.unknown_names]
    pressing = [other.finding for other in others if other.is_pressing]
    step = "Ask for one affected client's MAC address, place and time, and ask again with those."
    status: Status = "inconclusive"

    if case.questions:
        summary, step = " ".join(case.questions), "Ask again with the subscriber's account number."
    elif unknown:
        summary, step = (
            f"There is no device '{unknown[0]}' at {place}.",
            "Check the device's name and its site.",
        )
    elif survey.blind_spots:
        spots = " or ".join(dict.fromkeys(survey.blind_spots))
        summary = f"Nothing was found {where}, but it was not possible to see {spots}."
        step = "Mend what is named under not checked, and ask again."
    elif no_site and not place and not (survey.all_clear and examination.has_seen_enough):
        summary, step = f"Nothing was found {where}. {no_site.summary}", no_site.next_steps[0]
    elif topics := examination.untested_topics:
        summary = f"Nothing was found {where}, but nothing could be tested for {' or '.join(topics)}."
        step = "Name the site or the subscriber's account, or enable the systems that docs/mcp-fleet.md gives for it."
    elif case.ticket.complains and any(finding.is_outage and finding.impact >= 1 for finding in pressing):
        summary = f"Nothing was found {where}, but there is an outage elsewhere on the site."
        step = "Read the notes."
    elif not survey.all_clear:
        summary, step = (
            "The ticket names nothing that the enabled systems know.",
            "Ask again with a site, router or account.",
        )
    elif not examination.has_seen_enough:
        summary = f"Nothing was found {where}, but no enabled system shows the devices that it depends on."
        step = "Enable the site's controller or router, or look at them by hand."
    else:
        status, summary = (
            "no_fault_found",
            f"No fault was found {where}{' that would explain this' * bool(others)}.",
        )
    untested = some_of(dict.fromkeys([*survey.untested, "the clients' own devices"]), 12)
    return Draft(
        status=status,
        summary=summary,
        confidence="low" if status == "inconclusive" or pressing or is_doubtful else "medium",
        claims=survey.all_clear,
        next_steps=[step],
        not_checked=[NotChecked(server=None, reason=f"not tested: {untested}")],
    )


def _mention(other: Candidate) -> str:
    finding = other.finding
    since = f" Last seen {clock(finding.since)}." if finding.since and other.age != Age.FRESH else ""
    return f"Also seen: {finding.headline}{since}"
