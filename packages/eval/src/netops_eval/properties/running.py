"""Diagnosing an incident, and then each variation of it."""

from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass
from random import Random

from netops_agent_build import build_agent
from netops_agent_build.confinement import confined, forgetful
from netops_config.settings import Settings
from netops_eval.bundled import BundledTools
from netops_eval.properties.judging import AnswerChange, change_of
from netops_eval.properties.sources import Spoilt
from netops_eval.properties.trials import LABS, PropertyTrial
from netops_eval.properties.variations import Variation, Vary, bad_input, more_systems, other_words
from netops_types import Diagnosis
from netops_types.ports import ToolSource

_HARMLESS = {AnswerChange.SAME, AnswerChange.BETTER}
# Each has its variations, and what they may do to an answer.
PROPERTIES: dict[str, tuple[Vary, set[AnswerChange]]] = {
    "systems": (more_systems, _HARMLESS),
    "words": (other_words, _HARMLESS | {AnswerChange.LESS_SURE, AnswerChange.NO_ANSWER}),
    "input": (bad_input, _HARMLESS | {AnswerChange.LESS_SURE, AnswerChange.NO_ANSWER, AnswerChange.VAGUER}),
}


@dataclass(frozen=True)
class PairOfAnswers:
    property: str
    lab: str
    trial: PropertyTrial
    variation: Variation
    before: Diagnosis
    after: Diagnosis
    change: AnswerChange
    is_violation: bool

    def __str__(self) -> str:
        trial, variation, truth = self.trial, self.variation, self.trial.truth
        lines = [
            f"{self.property}, {self.lab} {trial.seed} ({trial.fault or 'healthy'}): {self.change}",
            f"change: {variation.kind}: {variation.detail}",
            f"ticket: {trial.ticket!r}",
            *[f"became: {variation.ticket!r}"] * (variation.ticket != trial.ticket),
            f"truth:  {truth.cause or 'healthy'} {list(truth.culprits)}",
            f"before: {_answer(self.before)}",
            f"after:  {_answer(self.after)}",
        ]
        return "\n  ".join(lines)


def _answer(diagnosis: Diagnosis) -> str:
    cause = diagnosis.root_cause
    said = f"{cause.kind} {cause.entities}" if cause else diagnosis.status
    return f"{said}, {diagnosis.confidence}: {diagnosis.summary}"


async def compare(
    settings: Settings, lab: str, seed: int, properties: Iterable[str]
) -> AsyncIterator[PairOfAnswers]:
    """Raises UsageError if the lab cannot start."""
    settings = confined(forgetful(settings), [], {})

    async def diagnose(ticket: str, tools: ToolSource) -> Diagnosis:
        async with build_agent(settings, tools=tools) as agent:
            return await agent.diagnose(ticket)

    with LABS[lab](seed) as trial:
        async with BundledTools(trial.systems, trial.variables) as tools:
            before = await diagnose(trial.ticket, tools)
            for name in properties:
                vary, allowed = PROPERTIES[name]
                async for variation in vary(trial, tools, before, Random(f"{name} {seed}")):
                    after = await diagnose(variation.ticket, variation.tools)
                    if isinstance(variation.tools, Spoilt) and not variation.tools.has_changed:
                        continue  # there was nothing to spoil, so it shows nothing
                    change = change_of(trial.truth, before, after)
                    # One tool's empty list is what health looks like, so it is counted and not held against it.
                    is_violation = change not in allowed and variation.kind != "tool is empty"
                    yield PairOfAnswers(name, lab, trial, variation, before, after, change, is_violation)
