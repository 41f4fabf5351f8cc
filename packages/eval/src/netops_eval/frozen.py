"""The playbooks' outcomes on fixed seeds of the labs, kept in a file so that a change shows what it alters."""

import asyncio
import csv
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from netops_config.settings import Settings
from netops_eval.bundled import diagnose_in_process
from netops_eval.isp import truth_of, truth_of_cause
from netops_eval.routers import run_case
from netops_eval.scoring import Truth, score, truth_at_site
from netops_lab import scenarios
from netops_lab.isp.incidents import seeded_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.mixed import world as mixed
from netops_lab.mixed.cases import mixed_case
from netops_lab.unifi.render import render_world
from netops_lab.unifi.server import UnifiController
from netops_types import Diagnosis

HEALTHY = "healthy"


class Frozen(BaseModel, extra="forbid"):
    """One row of the file: an incident, and then its outcome."""

    lab: Literal["isp", "sites", "frr", "mixed"]
    seed: int
    down: str = ""
    without: str = ""
    fault: str = ""
    """The labs with real routers are told it. In the others the seed draws it."""
    status: str = ""
    kind: str = ""
    entities: str = ""
    confidence: str = ""
    verdict: str = ""

    @property
    def name(self) -> str:
        lacking = f", {self.down} down" if self.down else f", without {self.without}" if self.without else ""
        return f"{self.lab} {self.seed} {self.fault}{lacking}"

    @property
    def outcome(self) -> str:
        said = " ".join(filter(None, [self.status, self.kind, self.entities and f"[{self.entities}]"]))
        return f"{said}, {self.confidence}: {self.verdict}"


def read_frozen(file: Path) -> list[Frozen]:
    with file.open(encoding="utf-8-sig", newline="") as text:
        return [Frozen.model_validate(row) for row in csv.DictReader(text, restval="")]


def write_frozen(file: Path, rows: Iterable[Frozen]) -> None:
    with file.open("w", encoding="utf-8", newline="") as text:
        writer = csv.DictWriter(text, list(Frozen.model_fields), lineterminator="\n")
        writer.writeheader()
        writer.writerows(row.model_dump() for row in rows)


def run_again(row: Frozen, settings: Settings) -> tuple[Frozen, Diagnosis]:
    """The same incident, with today's outcome."""
    run = {"isp": _isp, "sites": _site, "frr": _routers, "mixed": _mixed}[row.lab]
    fault, truth, diagnosis = run(row, settings)
    cause = diagnosis.root_cause
    outcome = {
        "fault": fault or HEALTHY,
        "status": diagnosis.status,
        "kind": str(cause.kind) if cause else "",
        "entities": "; ".join(sorted(cause.entities)) if cause else "",
        "confidence": diagnosis.confidence,
        "verdict": _verdict(truth, diagnosis),
    }
    return row.model_copy(update=outcome), diagnosis


def _verdict(truth: Truth, diagnosis: Diagnosis) -> str:
    if score(truth, diagnosis).right:
        return "right"
    return {"no_fault_found": "false all-clear", "diagnosed": "wrong"}.get(diagnosis.status, "no answer")


def _isp(row: Frozen, settings: Settings) -> tuple[str | None, Truth, Diagnosis]:
    incident = seeded_incident(row.seed, datetime.now(UTC))
    incident.isp.down.update(filter(None, [row.down]))
    enabled = [id for id in SYSTEMS if id != row.without]
    with RunningIsp(incident.isp) as running:
        diagnosis = asyncio.run(diagnose_in_process(settings, incident.ticket, enabled, running.variables))
    return incident.fault, truth_of(incident), diagnosis


def _site(row: Frozen, settings: Settings) -> tuple[str | None, Truth, Diagnosis]:
    incident = scenarios.seeded_incident(row.seed, datetime.now(UTC))
    with UnifiController(render_world(incident.world)) as controller:
        diagnosis = asyncio.run(
            diagnose_in_process(settings, incident.ticket, ["unifi"], controller.variables)
        )
    truth = truth_at_site(incident.fault)
    return truth.cause, truth, diagnosis


def _routers(row: Frozen, settings: Settings) -> tuple[str | None, Truth, Diagnosis]:
    result = run_case(settings, row.seed, None if row.fault == HEALTHY else row.fault)
    return result.fault, result.truth, result.diagnosis


def _mixed(row: Frozen, settings: Settings) -> tuple[str | None, Truth, Diagnosis]:
    enabled = [id for id in mixed.SYSTEMS if id != row.without]
    with mixed_case(row.seed, row.fault) as case:
        diagnosis = asyncio.run(diagnose_in_process(settings, case.ticket, enabled, case.variables))
    return row.fault, truth_of_cause(case.cause), diagnosis
