"""From what the checks found to an answer."""

from collections.abc import Iterable, Iterator, Sequence

from netops_playbooks.all_clear import what_is_still_wrong, what_was_not_seen, where
from netops_playbooks.confidence import Doubt, doubts_if, judge
from netops_playbooks.examination import Examination
from netops_playbooks.findings import Finding, Unsettled, clock
from netops_playbooks.fit import Age, Candidate
from netops_playbooks.rank import rank
from netops_playbooks.subscribers import trail
from netops_text.plain import plural, some_of
from netops_types import Claim, IncidentClass, NotChecked, RootCause
from netops_types.causes import CAUSES
from netops_types.diagnosis import Draft, OtherCause, Status, Table

_MAX_PROVED, _MAX_MENTIONED, _MAX_NAMED = 2, 3, 12


def write_answer(examinations: Sequence[Examination]) -> tuple[Draft, list[Finding]]:
    """With the findings that make it. The first is of the ticket's own case, and any others are of sites."""
    first, ticket = examinations[0], examinations[0].case.ticket
    subjects = examinations[1:] if first.case.other_sites else examinations
    candidates = [candidate for each in examinations for candidate in each.candidates()]
    leads = [lead for each in subjects for lead in each.survey.leads if ticket.complains]
    has_gaps = any(system.gaps or not all(system.answers) for system in first.case.systems)
    leads.sort(key=lambda lead: (lead.confidence == "low", CAUSES[lead.kind].is_vague))
    is_half_blind = has_gaps or any(what_was_not_seen(each) for each in subjects if each.fitting())
    is_explained = {lead.entities for lead in leads} <= {each.finding.entities for each in candidates}
    chosen, others = rank(candidates, ticket, may_be_another=is_half_blind or not is_explained)
    chosen = chosen or leads[:1]
    sites = list(dict.fromkeys(site for found in chosen for site in found.sites))
    main = next((each for each in subjects if sites and each.case.site == sites[0]), subjects[0])
    case, survey = main.case, main.survey
    doubts = list(map(Doubt, case.doubts))

    if chosen:
        draft = _diagnosed(chosen, _doubts_of_the_case(main, chosen[0], doubts))
        if IncidentClass.TECH_DISPATCH in ticket.topics:
            _add_dispatch(draft, chosen[0], case.site)
    elif why_not := _why_not_clear(examinations, subjects):
        draft = draft_of(
            "inconclusive", why_not.summary, doubts, why_not.claims or survey.all_clear, why_not.step
        )
    else:
        draft = _all_clear(subjects, others, doubts)
    is_one_site = len(sites) < 2 if chosen else len(subjects) == 1
    draft.site = case.site if is_one_site else None
    draft.subscriber = case.account.label if case.account else None

    rivals = [
        each for each in others if each.is_active and (each.tier or (chosen and each.finding.is_outage))
    ]
    rivals = [e for e in rivals if not chosen or e.finding.entities != chosen[0].entities][:_MAX_MENTIONED]
    draft.other_causes = [_other_cause(each.finding, draft.site) for each in rivals]
    notes = [
        *_mentions([each for each in others if each not in rivals]),
        *[f"Also seen: {lead.headline}" for lead in leads if _is_news(lead, chosen)][:_MAX_MENTIONED],
        *{each.doubt for each in case.routers},
        trail(case),
    ]
    draft.notes = [note for note in (*notes, *survey.notes) if note and note not in draft.doubts]
    draft.checked = list(_checked(main))
    spots = [spot for each in (first, main) for spot in each.survey.blind_spots + each.survey.unread]
    reasons = [f"could not see {spot}" for spot in spots]
    reasons += [
        f"nothing that is enabled, or named in the ticket, could test for {t}" for t in main.untested_topics
    ]
    if not chosen and (survey.all_clear or survey.unsettled):
        untested = dict.fromkeys([*survey.untested, "the clients' own devices"])
        reasons.append(f"not tested: {some_of(untested, 12)}")
    draft.not_checked = [NotChecked(server=None, reason=reason) for reason in dict.fromkeys(reasons)]
    return draft, chosen


def _is_news(lead: Finding, chosen: Sequence[Finding]) -> bool:
    told = [citation for found in chosen for claim in found.claims for citation in claim.citations]
    return not all(citation in told for citation in lead.claims[0].citations)


def _doubts_of_the_case(examination: Examination, best: Finding, doubts: list[Doubt]) -> list[Doubt]:
    """A real fault may yet not be the one that was asked about."""
    case, topics = examination.case, " or ".join(examination.untested_topics)
    if best.extent == "path":
        return []
    results = examination.results.items()
    is_blind = any(r and r.blind_spots for check, r in results if check.stage in ("subscriber", "network"))
    may_be_another = doubts_if(
        (topics, f"Nothing could be tested for {topics}, which the ticket speaks of."),
        (is_blind, "Something that could not be seen may hold a better cause."),
    )
    return [*doubts, *map(Doubt, case.questions), *([] if best.is_asked_for else may_be_another)]


def _diagnosed(chosen: Sequence[Finding], doubts: Sequence[Doubt]) -> Draft:
    best = chosen[0]
    entities = list(dict.fromkeys(name for found in chosen for name in found.entities))
    others = [found for found in chosen[1:] if (found.entities, found.sites) != (best.entities, best.sites)]
    alike = [_placed(found, best) for found in others]
    doubts = [*(doubt for found in chosen for doubt in found.all_doubts), *doubts]
    # The screen has room to prove a few in full. The others get their first claim, up to a point.
    claims = [claim for found in chosen[:_MAX_PROVED] for claim in found.claims]
    proved = {citation.evidence for claim in claims for citation in claim.citations}
    claims += [f.claims[0] for f in chosen[_MAX_PROVED:] if f.claims[0].citations[0].evidence not in proved]
    summary = best.headline + (f" The same goes for {some_of(alike, _MAX_NAMED)}." if alike else "")
    steps = dict.fromkeys(step for found in chosen[:_MAX_PROVED] for step in found.steps)
    draft = draft_of("diagnosed", summary, doubts, claims, *steps)
    draft.root_cause = RootCause(kind=best.kind, entities=entities, description=best.explanation)
    draft.started_at, draft.recovered_at = best.since, best.until
    return draft


def _placed(found: Finding, beside: Finding) -> str:
    is_elsewhere = found.sites[:1] not in ((), beside.sites[:1]) and not found.blames_the_site
    return found.entities[0] + (f" at {found.sites[0]}" if is_elsewhere else "")


def _add_dispatch(draft: Draft, found: Finding, site: str | None) -> None:
    """Whether it needs a visit, and what to take."""
    cause, blamed = CAUSES[found.kind], found.entities[0]
    if cause.is_vague or found.confidence == "low":
        draft.summary += " It is too early to send anyone."
    elif cause.to_bring is None:
        draft.summary += " It can be fixed remotely."
    else:
        draft.summary += " It will probably need a visit."
        place = f"{blamed} at {site}" if site and site != blamed else blamed
        draft.next_steps.append(f"If so, go to {place}, with {cause.to_bring}.")


def _why_not_clear(examinations: Sequence[Examination], subjects: Sequence[Examination]) -> Unsettled | None:
    first = examinations[0]
    if first.case.other_sites and first.survey.blind_spots:
        summary = f"Nothing was found at {len(subjects)} of the sites, but the calls did not reach to all."
        return Unsettled(summary, "Ask again with the others.")
    if (
        first.case.unplaced
        and not first.case.named_routers
        and any(each.case.is_a_guess for each in subjects)
    ):  # a quick look earns no all-clear
        looked = f"A quick look at {plural(len(subjects) - 1, 'site')} found no cause. "
        return first.case.unplaced._replace(summary=looked + first.case.unplaced.summary)
    reasons = (why for each in subjects for why in (what_was_not_seen(each), what_is_still_wrong(each)))
    return next(filter(None, reasons), None)


def with_a_fact(
    found: Draft, fact: str, claims: Iterable[Claim], tables: Iterable[Table], *, leads: bool = False
) -> Draft:
    """A diagnosis, and what a question asked for. With `leads`, that comes first."""
    summaries, proof = [found.summary, fact], {claim.text: claim for claim in (*found.claims, *claims)}
    return found.model_copy(
        update={
            "summary": " ".join(reversed(summaries) if leads else summaries),
            "claims": list(proof.values()),
            "tables": [*found.tables, *tables],
        }
    )


def draft_of(
    status: Status, summary: str, doubts: Sequence[Doubt], claims: Sequence[Claim], *steps: str
) -> Draft:
    confidence, reasons = judge(status, doubts)
    return Draft(
        status=status,
        summary=summary,
        confidence=confidence,
        doubts=reasons,
        claims=[*claims],
        next_steps=[*steps],
    )


def _all_clear(
    subjects: Sequence[Examination], others: Sequence[Candidate], doubts: Sequence[Doubt]
) -> Draft:
    first = subjects[0]
    step = "Ask for one affected client's MAC address, place and time, and ask again with those."
    summary = f"No fault was found {' or '.join(map(where, subjects))}{' that would explain this' if others else ''}."
    if first.is_settled_by_the_path:
        summary, step = first.survey.checked[0], "Ask which addresses, port and protocol fail."
    is_unwell = any(other.is_active for other in others)
    doubts = [
        *doubts,
        *doubts_if((is_unwell, "Something is wrong that does not seem to fit: see the notes.")),
    ]
    claims = first.survey.all_clear + [each.survey.all_clear[0] for each in subjects[1:]]
    return draft_of("no_fault_found", summary, doubts, claims, step)


def _checked(examination: Examination) -> Iterator[str]:
    """What was seen whole, and found well."""
    for check, result in examination.results.items():
        if result and result.all_clear and not (result.findings or result.blind_spots or result.unsettled):
            yield from result.checked or ([] if result.unread else [f"No fault was seen in {check.about}."])


def _other_cause(found: Finding, site: str | None) -> OtherCause:
    is_elsewhere = found.sites and found.sites[0] != site and found.sites[0] not in found.headline
    description = f"At {found.sites[0]}: {found.headline}" if is_elsewhere else found.headline
    return OtherCause(kind=found.kind, entities=list(found.entities), description=description, by="playbook")


def _mentions(others: Sequence[Candidate]) -> Iterator[str]:
    for other in others[:_MAX_MENTIONED]:
        found = other.finding
        since = f" Last seen {clock(found.since)}." if found.since and other.age != Age.FRESH else ""
        yield f"Also seen: {found.headline}{since}"
    if rest := [name for other in others[_MAX_MENTIONED:] for name in other.finding.entities[:1]]:
        yield f"Also worth a look: {some_of(dict.fromkeys(rest), _MAX_NAMED)}."
