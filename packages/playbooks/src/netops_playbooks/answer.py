"""From ranked findings to an answer."""

from collections.abc import Iterator, Sequence

from netops_playbooks.confidence import Doubt, doubts_if, judge
from netops_playbooks.dispatch import dispatch
from netops_playbooks.examination import Examination
from netops_playbooks.findings import Finding, clock
from netops_playbooks.fit import Age, Candidate
from netops_playbooks.ranker import rank
from netops_playbooks.subscribers import trail
from netops_types import IncidentClass, NotChecked, RootCause
from netops_types.diagnosis import Draft, Status
from netops_types.text import some_of

_MAX_PROVED, _MAX_MENTIONED, _MAX_NAMED = 2, 3, 12
_SOMETHING_ELSE = "Something is wrong that does not seem to fit the ticket: see the notes."


def write_answer(examination: Examination, no_site: Draft | None) -> Draft:
    """`no_site` says why no site was examined, if none was."""
    case, survey, sites = examination.case, examination.survey, examination.subjects.values()
    chosen, others = rank(examination.candidates(), case.ticket)
    chosen = chosen or (survey.leads[:1] if case.ticket.complains else [])
    doubts = [*map(Doubt, case.doubts), *(Doubt(doubt) for site in sites for doubt in site.doubts)]
    if chosen:
        rivals = [each for each in others if each.is_pressing and each.finding.entities != chosen[0].entities]
        rivals = [each for each in rivals if each.tier or each.finding.is_outage][:_MAX_MENTIONED]
        draft = _diagnosed(chosen, doubts + _doubts_of_the_case(examination, chosen[0]))
        draft.other_causes = [each.finding.as_other_cause() for each in rivals]
        others = [each for each in others if each not in rivals]
        if IncidentClass.TECH_DISPATCH in case.ticket.topics:
            verdict, steps = dispatch(chosen[0], case.site)
            draft.summary += f" {verdict}"
            draft.next_steps += steps
    else:
        draft = _nothing_found(examination, others, no_site, doubts)
    draft.checked = examination.checked
    notes = [*_mentions(others), case.router_doubt, trail(case), *survey.notes]
    draft.notes = [note for note in notes if note and note not in draft.doubts]
    reasons = [f"could not see {spot}" for spot in dict.fromkeys(survey.blind_spots + survey.unread)]
    reasons += [
        f"nothing that is enabled, or named in the ticket, could test for {topic}"
        for topic in examination.untested_topics
    ]
    draft.not_checked += [NotChecked(server=None, reason=reason) for reason in reasons]
    return draft


def _doubts_of_the_case(examination: Examination, best: Finding) -> list[Doubt]:
    """A real fault may yet not be the one that was asked about."""
    case, topics = examination.case, " or ".join(examination.untested_topics)
    may_be_another = doubts_if(
        (topics, f"Nothing could be tested for {topics}, which the ticket speaks of."),
        (examination.is_half_blind, "Something that could not be seen may hold a better cause."),
        (not case.ticket.complains, "The ticket asks about something else, and complains of nothing."),
    )
    return [*map(Doubt, case.questions), *([] if best.is_asked_for else may_be_another)]


def _diagnosed(chosen: Sequence[Finding], doubts: Sequence[Doubt]) -> Draft:
    best = chosen[0]
    entities = list(dict.fromkeys(name for finding in chosen for name in finding.entities))
    alike = [finding.entities[0] for finding in chosen[1:] if finding.entities != best.entities]
    confidence, reasons = judge(
        "diagnosed", [*(doubt for each in chosen for doubt in each.all_doubts), *doubts]
    )
    # The screen has room to prove a few in full. The others get their first claim, up to a point.
    claims = [claim for finding in chosen[:_MAX_PROVED] for claim in finding.claims]
    proved = {citation.evidence for claim in claims for citation in claim.citations}
    claims += [f.claims[0] for f in chosen[_MAX_PROVED:] if f.claims[0].citations[0].evidence not in proved]
    return Draft(
        status="diagnosed",
        summary=best.headline + (f" The same goes for {some_of(alike, _MAX_NAMED)}." if alike else ""),
        root_cause=RootCause(kind=best.kind, entities=entities, description=best.explanation),
        confidence=confidence,
        doubts=reasons,
        started_at=best.since,
        recovered_at=best.until,
        claims=claims,
        next_steps=list(
            dict.fromkeys(step for finding in chosen[:_MAX_PROVED] for step in finding.next_steps)
        ),
    )


def _nothing_found(
    examination: Examination, others: Sequence[Candidate], no_site: Draft | None, doubts: Sequence[Doubt]
) -> Draft:
    survey, pressing = examination.survey, [other.finding for other in others if other.is_pressing]
    why_not = _no_all_clear(examination, pressing, no_site)
    summary, step = why_not or (
        f"No fault was found {_where(examination)}{' that would explain this' * bool(others)}.",
        "Ask for one affected client's MAC address, place and time, and ask again with those.",
    )
    untested = some_of(dict.fromkeys([*survey.untested, "the clients' own devices"]), 12)
    status: Status = "inconclusive" if why_not else "no_fault_found"
    is_unexplained = pressing and not why_not
    confidence, reasons = judge(status, [*doubts, *doubts_if((is_unexplained, _SOMETHING_ELSE))])
    return Draft(
        status=status,
        summary=summary,
        confidence=confidence,
        doubts=reasons,
        claims=survey.all_clear,
        next_steps=[step],
        not_checked=[NotChecked(server=None, reason=f"not tested: {untested}")],
    )


def _place(examination: Examination) -> str:
    return examination.case.site or ", ".join(site.site.name for site in examination.subjects.values())


def _where(examination: Examination) -> str:
    if place := _place(examination):
        names = [
            device.name for site in examination.subjects.values() for device in site.named or site.located
        ]
        return f"on the path of {some_of(names, 3)} at {place}" if names else f"at {place}"
    cleared = (check.about for check, result in examination.results.items() if result and result.all_clear)
    return f"in {some_of(cleared, 4) or 'what could be read'}"


def _no_all_clear(
    examination: Examination, pressing: Sequence[Finding], no_site: Draft | None
) -> tuple[str, str] | None:
    """Why finding nothing proves nothing, and the next step."""
    case, survey, place = examination.case, examination.survey, _place(examination)
    nothing = f"Nothing was found {_where(examination)}"
    if case.questions:
        return " ".join(case.questions), "Ask again with the subscriber's account number."
    if unknown := [name for site in examination.subjects.values() for name in site.unknown_names]:
        return f"There is no device '{unknown[0]}' at {place}.", "Check the device's name and its site."
    if spots := " or ".join(dict.fromkeys(survey.blind_spots)):
        return (
            f"{nothing}, but it was not possible to see {spots}.",
            "Mend what is named under not checked, and ask again.",
        )
    if no_site and not place and not (survey.all_clear and examination.has_seen_enough):
        return f"{nothing}. {no_site.summary}", no_site.next_steps[0]
    if topics := examination.untested_topics:
        return (
            f"{nothing}, but nothing could be tested for {' or '.join(topics)}.",
            "Name the site or the subscriber's account, or enable the systems that docs/mcp-fleet.md gives for it.",
        )
    if case.ticket.complains and any(finding.is_outage and finding.impact >= 1 for finding in pressing):
        return f"{nothing}, but there is an outage elsewhere on the site.", "Read the notes."
    if case.ticket.complains and (found := next((each for each in pressing if each.reach == "site"), None)):
        return f"{nothing} that would explain this, but all is not well. {found.headline}", "Read the notes."
    if unseen := case.ticket.out_of_sight:
        return f"{nothing}, but no enabled system shows {unseen[0].what}.", unseen[0].test
    if not survey.all_clear:
        return (
            "The ticket names nothing that the enabled systems know.",
            "Ask again with a site, router or account.",
        )
    if not examination.has_seen_enough:
        return (
            f"{nothing}, but no enabled system shows the devices that it depends on.",
            "Enable the site's controller or router, or look at them by hand.",
        )
    return None


def _mentions(others: Sequence[Candidate]) -> Iterator[str]:
    for other in others[:_MAX_MENTIONED]:
        finding = other.finding
        since = f" Last seen {clock(finding.since)}." if finding.since and other.age != Age.FRESH else ""
        yield f"Also seen: {finding.headline}{since}"
    if rest := [name for other in others[_MAX_MENTIONED:] for name in other.finding.entities[:1]]:
        yield f"Also worth a look: {some_of(dict.fromkeys(rest), _MAX_NAMED)}."
