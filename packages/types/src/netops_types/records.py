"""What a run leaves on disk: lines of the ledger and the audit stream, and the stored run."""

import hashlib
import json
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, Field, model_validator

from netops_types.budget import TerminatedBy
from netops_types.diagnosis import SCHEMA_VERSION, CauseKind, Diagnosis, Evidence, NotChecked
from netops_types.messages import Message

DEMO_LABEL = "demo:"
SWEEP_LABEL = "sweep"
WHOLE_SWEEP = "Sweep"
"""The question of a sweep that is of no single site."""


def is_demo(label: str | None) -> bool:
    return bool(label and label.startswith(DEMO_LABEL))


class SessionStart(BaseModel):
    span_kind: Literal["session"] = "session"
    backend: str
    model: str | None


class _Spend(BaseModel):
    input_tokens: int
    output_tokens: int
    cache_read_tokens: int
    cache_write_tokens: int
    cost_usd: float
    latency_ms: int


class SessionEnd(_Spend):
    span_kind: Literal["session"] = "session"
    backend: str
    model: str | None
    terminated_by: TerminatedBy
    error: str | None
    status: str
    inferred_class: str | None
    iterations: int
    tool_calls: int


class IterationRecord(_Spend):
    span_kind: Literal["iteration"] = "iteration"
    iteration: int
    iteration_tool_io_bytes: int


class ToolCallRecord(BaseModel):
    span_kind: Literal["tool_call"] = "tool_call"
    evidence: str
    mcp_server: str
    tool_name: str
    is_error: bool
    latency_ms: int
    tool_input_bytes: int
    tool_output_bytes: int
    tool_io_bytes: int


LedgerRecord = SessionStart | SessionEnd | IterationRecord | ToolCallRecord


Decision = Literal["refused", "repeated", "dry_run", "denied", "approved", "done", "failed"]


class AuditRecord(BaseModel):
    decision: Decision
    mcp_server: str | None
    tool_name: str
    arguments: dict[str, Any]
    reason: str | None = None
    change: str | None = None


def _fingerprint(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def fingerprints(evidence: Iterable[Evidence]) -> dict[str, str]:
    return {item.id: _fingerprint(item.model_dump(mode="json")) for item in evidence}


def answer_fingerprints(diagnosis: Diagnosis) -> dict[str, str]:
    """Defaults are left out, so that a field which a later release adds changes nothing."""
    answer = diagnosis.model_dump(mode="json", exclude={"evidence"}, exclude_defaults=True)
    return {field: _fingerprint(value) for field, value in answer.items()}


class OfferedTool(BaseModel):
    name: str
    capability: str | None = None


class Feedback(BaseModel, extra="forbid"):
    """What a person says of a diagnosis. If it was wrong, `kind` and `entities` say what was at fault."""

    verdict: Literal["right", "wrong"]
    kind: CauseKind | None = None
    entities: list[Annotated[str, Field(min_length=1, max_length=200)]] = Field(default=[], max_length=50)
    nothing_was_wrong: bool = False
    comment: str = Field(default="", max_length=5000)

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        blames = bool(self.kind or self.entities)
        if (self.verdict == "right") + blames + self.nothing_was_wrong > 1:
            raise ValueError("say only one of: it was right, what was at fault, or that nothing was")
        return self


class SavedFeedback(Feedback):
    """One entry of a run's history. Release 0.1.0 kept neither its author nor its time."""

    author: str | None = None
    given_at: datetime | None = None


class StoredRun(BaseModel):
    schema_version: int = SCHEMA_VERSION
    started_at: datetime
    since: datetime
    until: datetime
    prompt_version: str | None
    flags: dict[str, str] = Field(default_factory=dict)
    """`since`, `until` and `incident_class`, if they were given. With the next two, they let it be replayed."""
    tools: list[OfferedTool] = Field(default_factory=list)
    unavailable: list[NotChecked] = Field(default_factory=list)
    label: str | None = None
    follows: str | None = None
    """The run whose evidence it carries on."""
    feedback: Feedback | None = None
    """The one that stands: a correction until another replaces it, and otherwise the latest."""
    feedback_history: list[SavedFeedback] = Field(default_factory=list)
    """Oldest first."""
    fingerprints: dict[str, str]
    """Of each piece of evidence. They show damage and careless edits; a forger could write new ones."""
    answer_fingerprints: dict[str, str] | None = None
    """Likewise, of each field of the answer. Release 0.1.0 stored none."""
    diagnosis: Diagnosis
    transcript: list[Annotated[Message, Field(discriminator="role")]]

    @model_validator(mode="after")
    def _label_marks_a_demo(self) -> Self:
        self.diagnosis.demo |= is_demo(self.label)  # format 1 has only the label
        return self

    @model_validator(mode="after")
    def _feedback_has_a_history(self) -> Self:
        if self.feedback and not self.feedback_history:  # format 1 kept only the latest
            self.feedback_history = [SavedFeedback(**dict(self.feedback))]
        return self


class PastSweep(NamedTuple):
    began: datetime
    load: Callable[[], StoredRun | None]
    """None if it is damaged, or has been pruned."""
