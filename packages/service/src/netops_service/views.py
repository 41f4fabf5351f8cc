"""An investigation as the routes, the page and webhooks show it."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from netops_types import Diagnosis, IncidentClass
from netops_types.diagnosis import Confidence, Status
from netops_types.records import Feedback

State = Literal["queued", "running", "done", "failed"]
Source = Literal["api", "alertmanager", "zabbix"]
UNFINISHED = ("queued", "running")


class Overview(BaseModel):
    id: str = Field(description="Also the id of its run.")
    state: State
    source: Source
    question: str
    site: str | None
    incident_class: str | None
    status: Status | None
    confidence: Confidence | None
    summary: str | None
    verdict: Literal["right", "wrong"] | None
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


class Investigation(Overview):
    alerts_waiting: int = Field(description="Firing alerts that it has not seen, which await another.")
    feedback: Feedback | None
    diagnosis: Diagnosis | None


class Filters(BaseModel):
    state: State | None = None
    status: Status | None = None
    source: Source | None = None
    incident_class: IncidentClass | None = None
    verdict: Literal["right", "wrong"] | None = None
    site: str | None = Field(default=None, max_length=200, description="A part of its name.")
    q: str | None = Field(default=None, max_length=200, description="Text in the question or the summary.")
    before: str | None = Field(default=None, max_length=200, description="The last id of the page before.")
    limit: int = Field(default=50, ge=1, le=1000)
