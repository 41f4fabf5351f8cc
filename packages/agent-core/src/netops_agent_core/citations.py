"""The citation check. A verified claim says what its quoted records say, and nothing more."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from netops_agent_core.claims.agreement import Comparison, Objection
from netops_agent_core.claims.locate import Output
from netops_agent_core.claims.record import Fact, Record
from netops_agent_core.identifiers import identifiers, names_in_evidence, stands_in
from netops_agent_core.quotes import comparable, quote_problem, unescaped
from netops_types.diagnosis import Citation, Claim, Evidence
from netops_types.text import one_line

MAX_CLAIM_CHARACTERS = 1000
_MAX_READINGS = 20

# "The runbook says to ...", but not "sw-2 is down, see the runbook" or "The runbook confirms that it is down".
_OF_A_RUNBOOK = re.compile(
    r"\W*(?:(?:the|our|a)\s+(?:\S+\s+){0,2}?)?(?:run ?books?|procedure)\b"
    r"(?!.*\b(?:confirms|proves|currently|right now|(?:is|are) now)\b)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class CheckedClaim:
    claim: Claim
    is_false: bool = False
    """Its quote is not in the evidence, it names what is not, or its record says otherwise."""
    records: list[Record] = field(default_factory=list)
    stated: list[Fact] = field(default_factory=list)


class CitationCheck:
    """A run's evidence, ready to be searched."""

    def __init__(
        self,
        evidence: Sequence[Evidence],
        question: str,
        *,
        names: Sequence[str] = (),
        earlier: Collection[str] = (),
    ) -> None:
        """`earlier` are the ids of the evidence that an earlier run gathered."""
        self._evidence = {item.id: item for item in evidence}
        self._question, self._earlier = question, earlier
        self._readable = {item.id: unescaped(item.output) for item in evidence}
        self._comparable: dict[str, str] = {}
        self._outputs: dict[str, Output] = {}
        outputs = (item.output for item in evidence if not item.is_error)
        self._names = names_in_evidence(outputs) | {name for name in names if name.strip()}

    def check(self, claim: Claim, *, is_by_code: bool = False) -> CheckedClaim:
        """A playbook writes its sentence from the record, so it needs no help with words that code cannot read.
        It loses its tick all the same if the record says otherwise."""
        faults = [self._citation_problem(citation, claim.text) for citation in claim.citations]
        citations = [
            citation.model_copy(update={"verified": fault is None})
            for citation, fault in zip(claim.citations, faults, strict=True)
        ]
        if claim.inference:
            return CheckedClaim(Claim(text=claim.text, citations=citations, inference=True))
        objections = [Objection(fault, "false") for fault in faults if fault]
        objections = objections or self._without_observation(claim)
        records: list[Record] = []
        stated: list[Fact] = []
        if not objections:
            records, stated, objections = self._compare(claim)
            objections = objections and (self._invented_names(claim) or objections)
            objections = [each for each in objections if each.kind == "false" or not is_by_code]
        kinds = {each.kind for each in objections}
        checked = Claim(
            text=claim.text,
            citations=citations,
            verified=not objections,
            inference=kinds == {"unchecked"},
            problems=[each.reason for each in objections],
        )
        return CheckedClaim(checked, "false" in kinds, records, stated)

    def observed_by(self, claims: Sequence[Claim]) -> list[str]:
        """The results that the claims cite. A runbook is no observation."""
        ids = {citation.evidence for claim in claims for citation in claim.citations} & self._evidence.keys()
        return [self._readable[id] for id in ids if not self._evidence[id].is_runbook]

    def names_in_no_evidence(self, prose: str) -> list[str]:
        # Prose may repeat an error, such as the address of a dead controller.
        sources = [self._question, *self._readable.values()]
        return [
            name for name in identifiers(prose, self._names) if not any(stands_in(name, s) for s in sources)
        ]

    def _citation_problem(self, citation: Citation, claim: str) -> str | None:
        id = citation.evidence
        if id not in self._evidence:
            return f"there is no evidence {one_line(id, 20)}"
        if self._evidence[id].is_error:
            return f"{id} is a failed call, which says nothing about the network"
        if id not in self._comparable:
            self._comparable[id] = comparable(self._evidence[id].output)
        problem = quote_problem(citation.quote, self._comparable[id], claim)
        return problem and f"the quote from {id} {problem}"

    def _without_observation(self, claim: Claim) -> list[Objection]:
        if not claim.citations:
            return [Objection("it cites no evidence")]
        # A runbook shows only what a runbook says.
        if not (self.observed_by([claim]) or _OF_A_RUNBOOK.match(claim.text)):
            reason = "it cites only a runbook, which says nothing about the network now; advice begins"
            return [Objection(f'{reason} "The runbook says"', "false")]
        return []

    def _invented_names(self, claim: Claim) -> list[Objection]:
        sources = [self._question, *(self._readable[each.evidence] for each in self._usable(claim))]
        sources += [str(self._evidence[each.evidence].arguments) for each in claim.citations]
        return [
            Objection(f"{name} is in neither the cited evidence nor the question", "false")
            for name in identifiers(claim.text, self._names)
            if not any(stands_in(name, source) for source in sources)
        ]

    def _usable(self, claim: Claim) -> list[Citation]:
        is_advice = bool(_OF_A_RUNBOOK.match(claim.text))
        return [each for each in claim.citations if is_advice or not self._evidence[each.evidence].is_runbook]

    def _compare(self, claim: Claim) -> tuple[list[Record], list[Fact], list[Objection]]:
        if len(claim.text) > MAX_CLAIM_CHARACTERS:
            return [], [], [Objection(f"it is longer than {MAX_CLAIM_CHARACTERS} characters")]
        records: list[Record] = []
        for citation in self._usable(claim):
            if not (found := self._records_of(citation, claim.text)):
                return (
                    [],
                    [],
                    [Objection(f"the quote from {citation.evidence} runs over two records", "misquoted")],
                )
            records += found
        comparison = Comparison(claim.text, records, self._names)
        old = [each.evidence.id for each in records if each.evidence.id in self._earlier]
        if old and comparison.is_in_the_present and not _OF_A_RUNBOOK.match(claim.text):
            reason = f'{old[0]} is from an earlier run, and shows how things were; look again, or say "was"'
            return records, [], [*comparison.objections, Objection(reason)]
        return records, comparison.stated, comparison.objections

    def _records_of(self, citation: Citation, sentence: str) -> list[Record]:
        """A short quote, such as a state, may stand in many records. The claim says which one it means."""
        if citation.evidence not in self._outputs:
            self._outputs[citation.evidence] = Output(self._evidence[citation.evidence])
        readings = list(self._outputs[citation.evidence].readings(citation.quote))
        if len(readings) < 2:
            return readings[0] if readings else []
        names = identifiers(sentence, self._names) or sentence.split()
        readings.sort(key=lambda records: -sum(each.is_about(name) for each in records for name in names))
        return min(
            readings[:_MAX_READINGS], key=lambda records: len(Comparison(sentence, records).objections)
        )
