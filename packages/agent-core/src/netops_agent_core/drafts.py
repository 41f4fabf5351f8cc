"""Checking a whole answer: its claims, and whether they bear out its cause and its summary."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from netops_agent_core.blame import cut_off_by, is_a_fault, shows_the_kind, what_is_wrong_with
from netops_agent_core.citations import CheckedClaim, CitationCheck
from netops_agent_core.claims.record import CitedFact
from netops_agent_core.identifiers import stands_in
from netops_agent_core.prose import faults_in
from netops_text.plain import plural
from netops_types.diagnosis import Claim, Confidence, Draft, Evidence, RootCause, at_most


@dataclass(frozen=True)
class Flaw:
    reason: str
    ceiling: Confidence = "low"
    is_of_wording: bool = False


@dataclass(frozen=True)
class Checked:
    draft: Draft
    """With its claims marked, and a doubt for whatever failed."""
    claims: list[CheckedClaim]
    flaws: list[Flaw]
    """What is wrong outside the claims."""

    @property
    def problems(self) -> list[str]:
        """For a model to repair. A mere doubt about its cause is not worth another turn."""
        claims = enumerate((each.claim for each in self.claims), 1)
        of_claims = [f"claim {at}: {problem}" for at, claim in claims for problem in claim.problems]
        return of_claims + [flaw.reason for flaw in self.flaws if flaw.ceiling == "low" or flaw.is_of_wording]


def check_playbooks_draft(draft: Draft, evidence: Sequence[Evidence], question: str) -> Checked:
    """A playbook blames what it found wrong, by construction, so it is not asked to show that."""
    check = CitationCheck(evidence, question, names=_blamed(draft))
    claims = [check.check(claim, is_by_code=True) for claim in draft.claims]
    says_nothing_of_the_network = draft.status == "answered" and not (draft.claims or draft.tables)
    flaws = [] if says_nothing_of_the_network else list(_flaws(draft, _observed(claims, check), check))
    return _concluded(draft, claims, flaws, check)


def check_draft(
    draft: Draft,
    evidence: Sequence[Evidence],
    question: str,
    *,
    playbook: Draft | None = None,
    earlier: Collection[str] = (),
) -> Checked:
    """A model's. A claim that it takes unchanged from the `playbook` is still the playbook's."""
    check = CitationCheck(evidence, question, names=_blamed(draft), earlier=earlier)
    theirs = [claim for claim in playbook.claims if claim.verified] if playbook else []
    claims = [check.check(each, is_by_code=_is_among(each, theirs)) for each in draft.claims]
    observed = _observed(claims, check)
    facts = [fact for each in observed for fact in each.stated]
    cause = draft.root_cause

    flaws = list(_flaws(draft, observed, check))
    if cause and playbook and cause.is_same_as(playbook.root_cause):
        cited = {citation.evidence for claim in theirs for citation in claim.citations}
        is_shown = any(_is_among(each.claim, theirs) for each in observed) or any(
            is_a_fault(fact) and fact.record.evidence.id in cited for fact in facts
        )
        is_shown = is_shown or not any(_unshown(cause, facts, evidence, earlier))
        has_looked = any(citation.verified for each in claims for citation in each.claim.citations)
        if (
            has_looked
            and not is_shown
            and all(each.claim.verified or each.claim.inference for each in claims)
        ):
            # It is right by the playbooks, and says nothing false. Their proof is better than none.
            claims += [CheckedClaim(claim.model_copy(update={"borrowed": True})) for claim in theirs]
            flaws = list(_flaws(draft, _observed(claims, check), check))
            flaws.append(
                Flaw("no claim of the model's shows the fault, so the playbooks' are added", "medium")
            )
        elif is_shown:
            flaws = list(_flaws(draft, [*observed, *(CheckedClaim(claim) for claim in theirs)], check))
        elif not flaws:
            flaws += _unshown(cause, facts, evidence, earlier)
    elif cause and not flaws:
        flaws += _unshown(cause, facts, evidence, earlier)
    elif draft.status == "no_fault_found" and not flaws:
        flaws += _against_an_all_clear(facts, earlier)
    prose = faults_in(f"{draft.summary}. {cause.description if cause else ''}", check, _blamed(draft))
    flaws += [
        Flaw(f"in the summary or root cause, {fault}", "medium", is_of_wording=True)
        for fault in dict.fromkeys(prose)
    ]
    checked = _concluded(draft, claims, flaws, check)
    if checked.draft.status == "inconclusive":
        checked.draft.confidence = at_most(checked.draft.confidence, "low")
    return checked


def _blamed(draft: Draft) -> list[str]:
    return draft.root_cause.entities if draft.root_cause else []


def _observed(claims: Sequence[CheckedClaim], check: CitationCheck) -> list[CheckedClaim]:
    return [each for each in claims if each.claim.verified and check.observed_by([each.claim])]


def _is_among(claim: Claim, others: Sequence[Claim]) -> bool:
    def as_written(each: Claim) -> object:
        return each.text, [(citation.evidence, citation.quote) for citation in each.citations]

    return as_written(claim) in map(as_written, others)


def _concluded(draft: Draft, claims: list[CheckedClaim], flaws: list[Flaw], check: CitationCheck) -> Checked:
    answer = draft.model_copy(update={"claims": [each.claim for each in claims]})
    for flaw in flaws:
        answer = answer.doubted(f"Unverified: {flaw.reason}.", flaw.ceiling)
    if failed := [each.claim for each in claims if each.claim.problems]:
        reason = f"{plural(len(failed), 'claim')} could not be verified."
        is_mild = draft.confidence == "high" or all(claim.inference for claim in failed)
        answer = answer.doubted(reason, "medium" if is_mild and _observed(claims, check) else "low")
    grave = [flaw.reason for flaw in flaws if flaw.ceiling == "low"]
    if answer.status == "no_fault_found" and grave:
        answer.status, answer.summary = (
            "inconclusive",
            f"This is not an all-clear: {grave[0]}. {answer.summary}",
        )
    elif answer.status == "diagnosed" and not draft.root_cause:
        answer.status = "inconclusive"
    return Checked(answer, claims, flaws)


def _flaws(draft: Draft, observed: Sequence[CheckedClaim], check: CitationCheck) -> Iterator[Flaw]:
    cause = draft.root_cause
    if draft.status != "inconclusive" and not observed:
        yield Flaw("no verified claim supports the answer")
    if draft.status == "diagnosed" and cause is None:
        yield Flaw("the status is diagnosed, but there is no root cause")
    if draft.status in ("no_fault_found", "answered") and cause is not None:
        yield Flaw(f"the status is {draft.status}, but there is a root cause")
    support = check.observed_by([each.claim for each in observed])
    for entity in cause.entities if cause and observed else ():
        if not any(stands_in(entity, source) for source in support):
            yield Flaw(f"{entity} is blamed, but no verified claim cites evidence that names it")
    for name in check.names_in_no_evidence(f"{draft.summary}\n{cause.description if cause else ''}"):
        yield Flaw(f"the summary or root cause names {name}, which is in no evidence")


def _unshown(
    cause: RootCause, facts: Sequence[CitedFact], evidence: Sequence[Evidence], earlier: Collection[str]
) -> Iterator[Flaw]:
    if not cause.entities:
        yield Flaw("the root cause names nothing as at fault", "medium")
    for entity in cause.entities:
        wrong = what_is_wrong_with(entity, cause, facts)
        fresh = [fact for fact in wrong if fact.record.evidence.id not in earlier]
        if not wrong:
            yield Flaw(f"{entity} is blamed, but no verified claim shows anything wrong with it")
        elif not fresh:
            yield Flaw(f"only an earlier run's evidence shows anything wrong with {entity}", "medium")
        elif not any(shows_the_kind(fact, cause.kind) for fact in fresh):
            yield Flaw(f"no verified claim shows that what is wrong with {entity} is {cause.kind}", "medium")
        elif above := cut_off_by(entity, cause, evidence):
            yield Flaw(f"{entity} may be a victim, since it is cut off by {above}", "medium")


def _against_an_all_clear(facts: Sequence[CitedFact], earlier: Collection[str]) -> Iterator[Flaw]:
    fresh = [fact for fact in facts if fact.record.evidence.id not in earlier]
    if not fresh:
        yield Flaw("no verified claim shows how things are now")
    if fault := next((fact for fact in fresh if is_a_fault(fact) and not fact.record.is_event), None):
        yield Flaw(f"its own claim shows a fault, in {fault.record.evidence.id}")
