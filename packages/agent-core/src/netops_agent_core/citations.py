"""The citation check. A verified claim says what its quoted records say, and nothing more."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice

from netops_agent_core.claims.agreement import Agreement, Objection
from netops_agent_core.claims.locate import ToolOutput
from netops_agent_core.claims.record import CitedFact, Record
from netops_agent_core.identifiers import identifiers, names_in_evidence, stands_in
from netops_agent_core.quotes import comparable, quote_problem, unescaped
from netops_text.plain import one_line
from netops_types.diagnosis import Citation, Claim, Evidence

MAX_CLAIM_CHARACTERS = 1000
_MAX_CITATIONS, _MAX_READINGS = 20, 12

# "The runbook says to ...", but not "sw-2 is down, see the runbook" or "The runbook confirms that it is down".
_OF_A_RUNBOOK = re.compile(
    r"\W*(?:(?:the|our|a)\s+(?:\S+\s+){0,2}?)?(?:run ?books?|procedure)\b"
    r"(?!.*\b(?:confirms|proves|currently|right now|(?:is|are) now)\b)",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class CheckedClaim:
    claim: Claim
    is_invented: bool = False
    """Its quote, or a name in it, is not in the evidence."""
    stated: list[CitedFact] = field(default_factory=list)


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
        self._outputs: dict[str, ToolOutput] = {}
        outputs = (item.output for item in evidence if not item.is_error)
        self.names = names_in_evidence(outputs) | {name for name in names if name.strip()}

    def check(self, claim: Claim, *, is_by_code: bool = False) -> CheckedClaim:
        """A playbook writes its sentence from the record, so it needs no help with words that code cannot read.
        It loses its tick all the same if the record says otherwise."""
        faults = [self._citation_problem(citation, claim.text) for citation in claim.citations]
        citations = [
            citation.model_copy(update={"verified": fault is None})
            for citation, fault in zip(claim.citations, faults, strict=True)
        ]
        if claim.inference and not any(faults):
            against = self._compare(claim)[1] if claim.citations else []
            if not any(each.kind == "false" for each in against):
                return CheckedClaim(Claim(text=claim.text, citations=citations, inference=True))
        objections = [Objection(fault, "invented") for fault in faults if fault]
        objections = objections or self._without_observation(claim)
        stated: list[CitedFact] = []
        if not objections:
            stated, objections = self._compare(claim)
            objections = objections and (self._invented_names(claim) or objections)
            objections = [each for each in objections if each.kind in ("invented", "false") or not is_by_code]
        kinds = {each.kind for each in objections}
        checked = Claim(
            text=claim.text,
            citations=citations,
            verified=not objections,
            inference=kinds == {"unchecked"},
            problems=[each.reason for each in objections],
        )
        return CheckedClaim(checked, "invented" in kinds, stated)

    def observed_by(self, claims: Sequence[Claim]) -> list[str]:
        """The results that the claims cite. A runbook is no observation."""
        ids = {citation.evidence for claim in claims for citation in claim.citations} & self._evidence.keys()
        return [self._readable[id] for id in ids if not self._evidence[id].is_runbook]

    def names_in_no_evidence(self, prose: str) -> list[str]:
        # Prose may repeat an error, such as the address of a dead controller.
        return [name for name in identifiers(prose, self.names) if not self.has_anywhere(name)]

    def has_in_question(self, text: str) -> bool:
        return stands_in(text, self._question)

    def has_anywhere(self, text: str) -> bool:
        return any(stands_in(text, source) for source in (self._question, *self._readable.values()))

    def is_a_site(self, name: str) -> bool:
        return any(f'"site":"{name}"' in output for output in self._readable.values())

    def records_of_the_device(self, name: str) -> list[Record]:
        """Those that give its own state, oldest first."""
        ids = (
            id
            for id, each in self._evidence.items()
            if not each.is_error and f'"{name}"' in self._readable[id]
        )
        readings = (islice(self._output(id).readings(f'"name":"{name}"'), _MAX_READINGS) for id in ids)
        records = (record for each in readings for reading in each for record in reading)
        return [record for record in records if not record.is_part and record.get("state")]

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
            return [Objection(f'{reason} "The runbook says"', "invented")]
        return []

    def _invented_names(self, claim: Claim) -> list[Objection]:
        sources = [self._question, *(self._readable[each.evidence] for each in self._usable(claim))]
        sources += [str(self._evidence[each.evidence].arguments) for each in claim.citations]
        return [
            Objection(f"{name} is in neither the cited evidence nor the question", "invented")
            for name in identifiers(claim.text, self.names)
            if not any(stands_in(name, source) for source in sources)
        ]

    def _usable(self, claim: Claim) -> list[Citation]:
        is_advice = bool(_OF_A_RUNBOOK.match(claim.text))
        return [each for each in claim.citations if is_advice or not self._evidence[each.evidence].is_runbook]

    def _compare(self, claim: Claim) -> tuple[list[CitedFact], list[Objection]]:
        if len(claim.text) > MAX_CLAIM_CHARACTERS or len(claim.citations) > _MAX_CITATIONS:
            return [], [Objection("it is too long to check")]
        records: list[Record] = []
        for citation in self._usable(claim):
            if not (found := self._records_of(citation, claim.text)):
                return [], [
                    Objection(f"the quote from {citation.evidence} runs over two records", "misquoted")
                ]
            records += found
        comparison = Agreement(claim.text, records, self.names)
        old = [each.evidence.id for each in records if each.evidence.id in self._earlier]
        if old and comparison.is_in_the_present and not _OF_A_RUNBOOK.match(claim.text):
            reason = f'{old[0]} is from an earlier run, and shows how things were; look again, or say "was"'
            return [], [*comparison.objections, Objection(reason)]
        return comparison.stated, comparison.objections

    def _output(self, id: str) -> ToolOutput:
        if id not in self._outputs:
            self._outputs[id] = ToolOutput(self._evidence[id])
        return self._outputs[id]

    def _records_of(self, citation: Citation, sentence: str) -> list[Record]:
        """A short quote, such as a state, may stand in many records. The claim says which one it means."""
        names = identifiers(sentence, self.names) or [word for word in sentence.split() if len(word) > 3]
        readings = list(
            islice(self._output(citation.evidence).readings(citation.quote, names), _MAX_READINGS)
        )
        if len(readings) < 2:
            return readings[0] if readings else []
        return min(readings, key=lambda records: len(Agreement(sentence, records).objections))
