"""Tickets in people's and systems' own words, each put to a demo's network and marked."""

import asyncio
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

import yaml
from pydantic import Field, TypeAdapter

from netops_config.settings import Settings
from netops_eval.bundled import diagnose_in_process
from netops_eval.incident import Strict
from netops_eval.isp import truth_of
from netops_eval.scoring import Truth, score, truth_at_site
from netops_lab.demos import running_demo
from netops_lab.isp.catalogue import FAULTS
from netops_lab.isp.incidents import staged_incident
from netops_lab.scenarios import SCENARIOS, scenario_incident
from netops_types import Diagnosis
from netops_types.diagnosis import Status

_RELATIVE_TIME = re.compile(r"\{([+-]\d+):([^}]+)\}")


class AcceptedAnswer(Strict):
    fault: bool = False
    """It names the demo's fault, by kind and place. Otherwise it may do so only if `status` has `diagnosed`."""
    status: list[Status] = Field(default_factory=list)
    says: list[str] = Field(default_factory=list)
    """Patterns, all of which the answer's own words must hold."""
    summary: str = ""
    """A pattern for its summary alone."""
    never: list[str] = Field(default_factory=list)
    """Patterns that would make its summary a wrong answer."""


class LabelledTicket(Strict):
    id: str
    demo: str
    ticket: str
    expect: str
    """For the reader. `right` is what is scored."""
    right: list[AcceptedAnswer] = Field(default=[AcceptedAnswer(fault=True)], min_length=1)
    """Any one will do."""

    def text(self, now: datetime) -> str:
        return _RELATIVE_TIME.sub(lambda at: f"{now + timedelta(seconds=int(at[1])):{at[2]}}", self.ticket)


@dataclass(frozen=True)
class Marked:
    right: bool
    wrong_at_high: bool
    false_all_clear: bool


def load_tickets(file: Path) -> list[LabelledTicket]:
    return TypeAdapter(list[LabelledTicket]).validate_python(yaml.safe_load(file.read_text(encoding="utf-8")))


def truth_of_demo(name: str) -> Truth:
    now = datetime.now(UTC)
    if name in SCENARIOS:
        return truth_at_site(scenario_incident(name, now).fault)
    return truth_of(staged_incident(next(iter(FAULTS[name])), now))


def answer_to(ticket: LabelledTicket, settings: Settings) -> Diagnosis:
    now = datetime.now(UTC)
    with running_demo(ticket.demo, now) as (_, systems, variables):
        return asyncio.run(diagnose_in_process(settings, ticket.text(now), systems, variables))


def mark_ticket(ticket: LabelledTicket, diagnosis: Diagnosis) -> Marked:
    scored = score(truth_of_demo(ticket.demo), diagnosis)
    said = " ".join(
        [
            *filter(None, [diagnosis.summary, diagnosis.site, diagnosis.subscriber]),
            *(claim.text for claim in diagnosis.claims),
            *(cause.description for cause in diagnosis.other_causes),
            *(gap.reason for gap in diagnosis.not_checked),
            *(*diagnosis.doubts, *diagnosis.next_steps, *diagnosis.notes),
            *(str(cell) for table in diagnosis.tables for row in table.rows for cell in row),
            *(f"runbook {link.title} {link.path}" for link in diagnosis.runbooks),
        ]
    )

    def allows(answer: AcceptedAnswer, status: Status) -> bool:
        return status == "diagnosed" if answer.fault else status in (answer.status or [status])

    def may_blame(answer: AcceptedAnswer) -> bool:
        """A question may uncover the demo's fault, and no other."""
        return "diagnosed" in answer.status and scored.located

    right = any(
        allows(answer, diagnosis.status)
        and (
            scored.located and scored.kind_is_right
            if answer.fault
            else may_blame(answer) or not diagnosis.root_cause
        )
        and not any(re.search(pattern, diagnosis.summary, re.IGNORECASE) for pattern in answer.never)
        and all(re.search(pattern, said, re.IGNORECASE) for pattern in answer.says)
        and re.search(answer.summary, diagnosis.summary, re.IGNORECASE)
        for answer in ticket.right
    )
    may_clear = any(allows(answer, "no_fault_found") for answer in ticket.right)
    return Marked(
        right=right,
        wrong_at_high=not right and diagnosis.confidence == "high",
        false_all_clear=diagnosis.status == "no_fault_found" and not may_clear,
    )
