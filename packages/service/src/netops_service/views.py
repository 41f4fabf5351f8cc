"""An investigation as the routes, the page and webhooks show it."""

from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel, Field, field_validator

from netops_service.faults import FaultSummary
from netops_types import CauseKind, Diagnosis, IncidentClass
from netops_types.diagnosis import Confidence, Status
from netops_types.records import Feedback, SavedFeedback

State = Literal["queued", "running", "done", "failed"]
Source = Literal["api", "alertmanager", "zabbix", "librenms"]
UNFINISHED = ("queued", "running")


class Overview(BaseModel):
    id: str = Field(description="Also the id of its run.")
    state: State
    source: Source
    question: str
    author: str | None = Field(description="Who asked, if a trusted proxy named them.")
    follows: str | None = Field(description="The investigation that it follows up.")
    site: str | None
    incident_class: str | None
    status: Status | None
    confidence: Confidence | None
    summary: str | None
    fault: FaultSummary | None = Field(description="Its cause and its impact, in short.")
    verdict: Literal["right", "wrong"] | None = Field(description="Of its latest feedback.")
    alerts: int = Field(description="How many alerts have joined it.")
    attempts: int
    created_at: datetime
    started_at: datetime | None
    finished_at: datetime | None
    closed_at: datetime | None = Field(description="When the last of its alerts was resolved.")
    error: str | None = Field(description="Why it failed, or why its last attempt did.")
    note: str | None
    preliminary: bool = Field(description="Its answer is the playbooks', and the model's is still to come.")
    superseded_by: str | None = Field(
        description="A later look at alerts that it did not explain, with news."
    )
    rechecked_at: datetime | None = Field(description="When they were last looked at again, with none.")
    demo: bool = Field(description="It is about the simulated network of serve --demo.")

    @field_validator("fault", mode="before")
    @classmethod
    def _as_it_is_stored(cls, fault: object) -> object:
        return FaultSummary.model_validate_json(fault) if isinstance(fault, str) else fault


class Investigation(Overview):
    alerts_waiting: int = Field(description="Firing alerts that it has not seen, which await another.")
    feedback: Feedback | None = Field(description="The latest.")
    feedback_history: list[SavedFeedback] = Field(description="Oldest first.")
    diagnosis: Diagnosis | None


class Filters(BaseModel):
    state: State | None = None
    status: Status | None = None
    confidence: Confidence | None = None
    cause: CauseKind | None = None
    source: Source | None = None
    incident_class: IncidentClass | None = None
    verdict: Literal["right", "wrong"] | None = None
    site: str | None = Field(default=None, max_length=200, description="A part of its name.")
    q: str | None = Field(default=None, max_length=200, description="Words, which must all be found.")
    alerts: Literal["open", "closed"] | None = Field(
        default=None, description="Some still fire, or all are resolved."
    )
    since: date | None = Field(default=None, description="The first day, in UTC.")
    until: date | None = Field(default=None, description="The last day, in UTC.")
    before: str | None = Field(default=None, max_length=200, description="The last id of the page before.")
    after: str | None = Field(default=None, max_length=200, description="The first id of the page after.")
    limit: int = Field(default=50, ge=1, le=1000)
