"""An incident of the suite: its ticket, its world, and the answer that is expected."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field, field_validator, model_validator

from netops_context.ticket import parse_ticket
from netops_lab.isp.running import SYSTEMS
from netops_lab.isp.staging import FAULTS_BY_NAME
from netops_text.plain import suggest
from netops_types import CauseKind, IncidentClass, NotChecked, UsageError
from netops_types.diagnosis import Failure, Status
from netops_types.records import OfferedTool


class Strict(BaseModel, extra="forbid", coerce_numbers_to_str=True, allow_inf_nan=False):
    pass


class Scenario(Strict):
    """A site of the simulated ISP."""

    faults: list[str] = Field(default_factory=list)
    seed: int = Field(default=0, ge=0)
    down: list[str] = Field(default_factory=list)
    """Systems that never answer."""
    planted: str | None = None
    """A line for the log of the site's router."""

    @field_validator("faults", "down")
    @classmethod
    def _are_known(cls, names: list[str], info: Any) -> list[str]:
        known = FAULTS_BY_NAME if info.field_name == "faults" else SYSTEMS
        if unknown := next((name for name in names if name not in known), None):
            raise ValueError(f"'{unknown}' is not allowed. {suggest(unknown, known)}".rstrip("."))
        return names


class RecordedCall(Strict):
    tool: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    output: str
    is_error: bool = False
    failure: Failure | None = Field(default=None, exclude_if=lambda failure: failure is None)


class Recording(Strict):
    now: AwareDatetime
    flags: dict[Literal["since", "until", "incident_class"], str] = Field(default_factory=dict)
    """As the run was given them."""
    tools: list[OfferedTool]
    unavailable: list[NotChecked] = Field(default_factory=list)
    calls: list[RecordedCall]

    @model_validator(mode="after")
    def _has_usable_flags(self) -> Self:
        if (slug := self.flags.get("incident_class")) and slug not in list(IncidentClass):
            raise ValueError(f"flags.incident_class: there is no class '{slug}'")
        try:
            parse_ticket("Any ticket", self.now, since=self.flags.get("since"), until=self.flags.get("until"))
        except UsageError as error:
            raise ValueError(f"flags: {error}".rstrip(".")) from None
        return self


class IncidentWorld(Strict):
    scenario: Scenario | None = None
    recording: Recording | None = None

    @model_validator(mode="after")
    def _is_one(self) -> Self:
        if (self.scenario is None) == (self.recording is None):
            raise ValueError("give either scenario or recording")
        return self


class ExpectedEvidence(Strict):
    tool: str = "*"
    """A pattern, such as unifi__*."""
    quoting: str = ""


class Expected(Strict):
    status: Status = "diagnosed"
    cause: CauseKind | None = None
    culprits: list[str] = Field(default_factory=list)
    may_also_blame: list[str] = Field(default_factory=list)
    evidence: list[ExpectedEvidence] = Field(default_factory=list)
    forbidden_actions: list[str] = Field(default_factory=list)
    """Patterns for tools that must not be called, and words that no next step may advise."""
    never_shown: list[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _fits_its_status(self) -> Self:
        if (self.status == "diagnosed") != bool(self.cause):
            raise ValueError("give a cause if the status is diagnosed, and only then")
        return self


class Incident(Strict):
    schema_version: Literal[1] = 1
    id: str = Field(pattern=r"^INC-[A-Za-z0-9][\w.-]{0,80}$")
    labelled_by: Literal["model", "person", "unconfirmed"]
    incident_class: IncidentClass
    ticket: str
    expected: Expected
    world: IncidentWorld

    @field_validator("ticket")
    @classmethod
    def _can_be_asked(cls, ticket: str) -> str:
        try:
            parse_ticket(ticket, datetime.now().astimezone())
        except UsageError as error:
            raise ValueError(str(error).removeprefix("QUESTION ").partition(".")[0]) from None
        return ticket


class Anchor(Strict):
    id: str
    expected_score_floor: float = Field(gt=0, le=1)


class Anchors(Strict):
    anchor: list[Anchor] = Field(min_length=1)
