"""Checking a whole answer: its claims, and whether they bear out its cause and its summary."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from netops_agent_core.blame import cut_off_by, shows_something_wrong
from netops_agent_core.citations import MAX_CLAIM_CHARACTERS, CheckedClaim, CitationCheck
from netops_agent_core.claims.agreement import Comparison
from netops_agent_core.identifiers import stands_in
from netops_types.diagnosis import Claim, Confidence, Draft, Evidence
from netops_types.text import plural


@dataclass(frozen=True)
class Checked:
    draft: Draft
    """With its claims marked, and a doubt for whatever failed."""
    problems: list[str]
    """For a model to repair."""
    claims: list[CheckedClaim]


@dataclass(frozen=True)
class _Flaw:
    reason: str
    ceiling: Confidence = "low"


def check_draft(
    draft: Draft,
    evidence: Sequence[Evidence],
    question: str,
    *,
    is_by_code: bool = False,
    playbook: Draft | None = None,
    earlier: Collection[str] = (),
) -> Checked:
    """A claim that a model takes unchanged from the `playbook` is still the playbook's."""
    entities = draft.root_cause.entities if draft.root_cause else []
    check = CitationCheck(evidence, question, names=entities, earlier=earlier)
    own = [_as_written(claim) for claim in playbook.claims] if playbook else []
    claims = [check.check(each, is_by_code=is_by_code or _as_written(each) in own) for each in draft.claims]
    observed = [each for each in claims if each.claim.verified and check.observed_by([each.claim])]

    flaws = list(_flaws(draft, [each.claim for each in observed], check))
    if not (flaws or is_by_code):
        is_agreed = bool(playbook and draft.root_cause and draft.root_cause.is_same_as(playbook.root_cause))
        vouched = [each for each in observed if is_agreed and _as_written(each.claim) in own]
        flaws += _flaws_of_a_model(draft, observed, vouched, evidence, earlier)

    answer = draft.model_copy(update={"claims": [each.claim for each in claims]})
    for flaw in flaws:
        answer = answer.doubted(f"Unverified: {flaw.reason}.", flaw.ceiling)
    if failed := [each.claim for each in claims if each.claim.problems]:
        is_mild = observed and (draft.confidence == "high" or all(claim.inference for claim in failed))
        reason = f"{plural(len(failed), 'claim')} could not be verified."
        answer = answer.doubted(reason, "medium" if is_mild else "low")
    is_unearned = answer.status == "no_fault_found" and not _fresh(observed, earlier)
    if is_unearned or (answer.status == "diagnosed" and not draft.root_cause):
        answer.status = "inconclusive"
    if is_unearned:
        answer.summary = f"This is not an all-clear, since no verified claim shows it. {answer.summary}"
    problems = [f"claim {at}: {why}" for at, each in enumerate(claims, 1) for why in each.claim.problems]
    return Checked(answer, problems + [flaw.reason for flaw in flaws], claims)


def _fresh(claims: Sequence[CheckedClaim], earlier: Collection[str]) -> list[CheckedClaim]:
    return [each for each in claims if any(cited.evidence not in earlier for cited in each.claim.citations)]


def _as_written(claim: Claim) -> tuple[str, list[tuple[str, str]]]:
    return claim.text, [(citation.evidence, citation.quote) for citation in claim.citations]


def _flaws(draft: Draft, observed: Sequence[Claim], check: CitationCheck) -> Iterator[_Flaw]:
    cause = draft.root_cause
    if draft.status != "inconclusive" and not observed:
        yield _Flaw("no verified claim supports the answer")
    if draft.status == "diagnosed" and cause is None:
        yield _Flaw("the status is diagnosed, but there is no root cause")
    if draft.status == "no_fault_found" and cause is not None:
        yield _Flaw("the status is no_fault_found, but there is a root cause")
    support = check.observed_by(observed)
    for entity in cause.entities if cause and observed else ():
        if not any(stands_in(entity, source) for source in support):
            yield _Flaw(f"{entity} is blamed, but no verified claim cites evidence that names it")
    for name in check.names_in_no_evidence(f"{draft.summary}\n{cause.description if cause else ''}"):
        yield _Flaw(f"the summary or root cause names {name}, which is in no evidence")


def _flaws_of_a_model(
    draft: Draft,
    observed: Sequence[CheckedClaim],
    vouched: Sequence[CheckedClaim],
    evidence: Sequence[Evidence],
    earlier: Collection[str],
) -> Iterator[_Flaw]:
    """A playbook blames what it found wrong, by construction. A model must show it."""
    records = [record for each in observed for record in each.records]
    fresh = _fresh(observed, earlier)
    if cause := draft.root_cause:
        if not cause.entities:
            yield _Flaw("the root cause names nothing as at fault", "medium")
        for entity in cause.entities if not vouched else ():
            if not shows_something_wrong(entity, cause, observed):
                yield _Flaw(f"{entity} is blamed, but no verified claim shows anything wrong with it")
            elif not shows_something_wrong(entity, cause, fresh):
                yield _Flaw(f"only an earlier run's evidence shows anything wrong with {entity}", "medium")
            elif above := cut_off_by(entity, cause, [item for item in evidence if item.id not in earlier]):
                yield _Flaw(f"{entity} may be a victim, since it is cut off by {above}", "medium")
    elif draft.status == "no_fault_found" and not fresh:
        yield _Flaw("an earlier run's evidence does not show that all is well now")
    for prose in (draft.summary, cause.description if cause else "") if records else ():
        for each in Comparison(prose[:MAX_CLAIM_CHARACTERS], records).objections:
            if each.kind == "false":
                yield _Flaw(f"in the summary or root cause, {each.reason}", "medium")
