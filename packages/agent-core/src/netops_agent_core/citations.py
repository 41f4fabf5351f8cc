"""The citation check. "Verified" means that the evidence says so, not that the inference is right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from netops_agent_core.identifiers import identifiers, names_in_evidence, stands_in
from netops_agent_core.quotes import comparable, quote_problem, unescaped
from netops_types.diagnosis import Citation, Claim, Draft, Evidence, at_most
from netops_types.text import one_line

# "The runbook says to ...", but not "sw-2 is down, see the runbook" or "The runbook confirms that it is down".
_OF_A_RUNBOOK = re.compile(
    r"\W*(?:(?:the|our|a)\s+(?:\S+\s+){0,2}?)?(?:run ?books?|procedure)\b"
    r"(?!.*\b(?:confirms|proves|currently|right now|(?:is|are) now)\b)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Checked:
    draft: Draft
    """With its claims marked, and its confidence lowered if anything failed."""
    problems: list[str]


def check_draft(draft: Draft, evidence: Sequence[Evidence], question: str) -> Checked:
    entities = draft.root_cause.entities if draft.root_cause else []
    record = _Record(evidence, question, entities)
    claims = [record.check_claim(claim) for claim in draft.claims]
    verified = [claim for claim in claims if claim.verified]
    observed = [claim for claim in verified if record.cited([claim])]
    flaws = record.flaws_outside_claims(draft, observed)

    confidence, status = draft.confidence, draft.status
    if flaws:
        confidence = "low"
    elif len(verified) < len(claims):
        confidence = at_most(confidence, "medium" if confidence == "high" and verified else "low")
    unsupported_all_clear = status == "no_fault_found" and not observed
    if unsupported_all_clear or (status == "diagnosed" and not draft.root_cause):
        status = "inconclusive"

    notes = [f"Unverified: {flaw}." for flaw in flaws] + draft.notes
    shown = unescaped(
        "\n".join(f"{claim.text} {citation.quote}" for claim in observed for citation in claim.citations)
    )
    if entities and not flaws and not any(stands_in(entity, shown) for entity in entities):
        confidence = at_most(confidence, "medium")
        notes.insert(0, f"No claim or quote speaks of {entities[0]}, which is blamed.")
    update = {"claims": claims, "confidence": confidence, "status": status, "notes": notes}
    problems = [f"claim {at}: {problem}" for at, claim in enumerate(claims, 1) for problem in claim.problems]
    return Checked(draft.model_copy(update=update), problems + flaws)


class _Record:
    """A run's evidence, ready to be searched."""

    def __init__(self, evidence: Sequence[Evidence], question: str, entities: Sequence[str]) -> None:
        self._failed = {item.id for item in evidence if item.is_error}
        self._outputs = {item.id: item.output for item in evidence if not item.is_error}
        self._runbooks = {item.id for item in evidence if item.is_runbook}
        self._readable = {item.id: unescaped(item.output) for item in evidence}
        self._comparable: dict[str, str] = {}
        self._question = question
        self._names = names_in_evidence(self._outputs.values()) | {name for name in entities if name.strip()}

    def check_claim(self, claim: Claim) -> Claim:
        faults = [self._citation_problem(citation, claim.text) for citation in claim.citations]
        problems = [fault for fault in faults if fault] if faults else ["it cites no evidence"]
        # A runbook shows only what a runbook says.
        is_advice = bool(_OF_A_RUNBOOK.match(claim.text))
        sources = [self._question, *self.cited([claim], with_runbooks=is_advice)]
        if len(sources) == 1 and not problems:
            problems.append(
                "it cites only a runbook, which says nothing about the network now; "
                'advice begins "The runbook says"'
            )
        problems += [
            f"{name} is in neither the cited evidence nor the question"
            for name in identifiers(claim.text, self._names)
            if not any(stands_in(name, source) for source in sources)
        ]
        citations = [
            citation.model_copy(update={"verified": fault is None})
            for citation, fault in zip(claim.citations, faults, strict=True)
        ]
        return Claim(text=claim.text, citations=citations, verified=not problems, problems=problems)

    def flaws_outside_claims(self, draft: Draft, verified: Sequence[Claim]) -> list[str]:
        flaws = []
        cause = draft.root_cause
        if draft.status != "inconclusive" and not verified:
            flaws.append("no verified claim supports the answer")
        if draft.status == "diagnosed" and cause is None:
            flaws.append("the status is diagnosed, but there is no root cause")
        if draft.status == "no_fault_found" and cause is not None:
            flaws.append("the status is no_fault_found, but there is a root cause")
        if cause and verified:
            support = self.cited(verified)
            flaws += [
                f"{entity} is blamed, but no verified claim cites evidence that names it"
                for entity in cause.entities
                if not any(stands_in(entity, source) for source in support)
            ]
        # Prose may repeat an error, such as the address of a dead controller.
        sources = [self._question, *self._readable.values()]
        flaws += [
            f"the summary or root cause names {name}, which is in no evidence"
            for name in identifiers(f"{draft.summary}\n{cause.description if cause else ''}", self._names)
            if not any(stands_in(name, source) for source in sources)
        ]
        return flaws

    def cited(self, claims: Sequence[Claim], *, with_runbooks: bool = False) -> list[str]:
        ids = {citation.evidence for claim in claims for citation in claim.citations}
        return [
            self._readable[id]
            for id in ids
            if id in self._outputs and (with_runbooks or id not in self._runbooks)
        ]

    def _citation_problem(self, citation: Citation, claim: str) -> str | None:
        id = citation.evidence
        if id in self._failed:
            return f"{id} is a failed call, which says nothing about the network"
        if id not in self._outputs:
            return f"there is no evidence {one_line(id, 20)}"
        if id not in self._comparable:
            self._comparable[id] = comparable(self._outputs[id])
        problem = quote_problem(citation.quote, self._comparable[id], claim)
        return problem and f"the quote from {id} {problem}"
