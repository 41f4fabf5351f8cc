"""What a question gets, before it is joined with any diagnosis."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from netops_types import Claim
from netops_types.diagnosis import Draft, Impact, Table


@dataclass
class AnswerDraft:
    summary: str
    reading: str
    """How the question was read."""
    tables: list[Table] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    impact: Impact = field(default_factory=Impact)
    unwell: list[str] = field(default_factory=list)
    """The sites, devices or accounts at which its rows show a present fault."""
    lacking: list[str] = field(default_factory=list)
    """The fields that were asked for and that its table did not have, or what the rows are that it had none of."""
    diagnosis: Draft | None = None
    """On which it rests, or to which it led."""


class CannotAnswerError(Exception):
    def __init__(
        self, summary: str, step: str, tables: Iterable[Table] = (), claims: Sequence[Claim] = ()
    ) -> None:
        super().__init__(summary)
        self.summary, self.step, self.tables, self.claims = summary, step, list(tables), list(claims)


class NotEnabledError(CannotAnswerError):
    """No enabled system holds it. The run names the presets that would."""

    def __init__(self, what: str, presets: Sequence[str]) -> None:
        would = " or ".join(presets) or "another system"
        super().__init__(
            f"No enabled system holds {what}. That takes {would}.", f"Ask again with --enable {would}."
        )
