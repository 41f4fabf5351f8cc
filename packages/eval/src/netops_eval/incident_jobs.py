"""One incident, put to the real agent and marked."""

import hashlib
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from netops_agent_build import build_agent
from netops_agent_build.agent import model_of
from netops_agent_build.backends import choose_model
from netops_agent_build.confinement import confined, forgetful
from netops_agent_build.pricing import tariff_of
from netops_config.settings import ObservabilitySettings, Settings
from netops_eval import judge
from netops_eval.bundled import BundledTools
from netops_eval.incident import Incident
from netops_eval.replay import NOT_RECORDED, Replay
from netops_eval.results import Outcome
from netops_eval.rules import mark
from netops_eval.runner import EvalJob
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.isp.staging import staged_isp
from netops_observability.jsonl import RecordStream
from netops_observability.store import RunStore
from netops_text.plain import plural
from netops_types import Diagnosis, TerminatedBy
from netops_types.ports import Model, ToolSource

_JUDGE_INPUT_TOKENS = 4000


def manifest(incidents: Sequence[Incident], settings: Settings) -> dict[str, Any]:
    """What must stay the same for a run to be resumed. Raises UsageError if the back end cannot be used."""
    model = choose_model(settings).model
    return {
        "back end": model.backend if model else "playbook",
        "model": model.name if model else None,
        "suite": hashlib.sha256("".join(each.model_dump_json() for each in incidents).encode()).hexdigest(),
    }


def incident_jobs(
    incidents: Sequence[Incident], settings: Settings, folder: Path, *, repeats: int, with_judge: bool
) -> list[EvalJob]:
    return [
        EvalJob(
            each.id,
            repeat,
            {"incident_class": each.incident_class, "expected_status": each.expected.status},
            partial(_run, each, settings, folder, with_judge),
            each.expected.model_dump(mode="json", exclude={"never_shown"}),  # those are secrets
        )
        for repeat in range(1, repeats + 1)
        for each in incidents
    ]


@asynccontextmanager
async def _world(incident: Incident) -> AsyncIterator[ToolSource]:
    if recording := incident.world.recording:
        yield Replay(recording)
    elif scenario := incident.world.scenario:
        isp = staged_isp(scenario.faults, datetime.now(UTC), scenario.seed, scenario.planted)
        isp.down.update(scenario.down)
        with RunningIsp(isp) as running:
            async with BundledTools(SYSTEMS, running.variables) as tools:
                yield tools


async def _run(
    incident: Incident, settings: Settings, folder: Path, with_judge: bool, dollars: float
) -> Outcome:
    settings, recording = confined(forgetful(settings), [], {}), incident.world.recording
    settings.budget = settings.budget.model_copy(update={"max_cost_usd": dollars})
    # The class stamps the ledger, but is no hint: the agent gets only what an engineer would type.
    settings.observability = ObservabilitySettings(label=incident.id, incident_class=incident.incident_class)
    flags: dict[str, Any] = (
        {"now": recording.now} | {str(k): v for k, v in recording.flags.items()} if recording else {}
    )
    async with _world(incident) as tools, build_agent(settings, tools=tools, state=folder) as agent:
        diagnosis = await agent.diagnose(incident.ticket, **flags)
        outcome = _marked(diagnosis, incident, folder)
        if with_judge and diagnosis.answered_by == "model" and (model := model_of(agent)):
            await _add_grades(outcome, model, diagnosis, incident, settings, folder)
    return outcome


def _marked(diagnosis: Diagnosis, incident: Incident, folder: Path) -> Outcome:
    marks = mark(
        incident.expected, diagnosis, RunStore(folder).path(diagnosis.run_id).read_text(encoding="utf-8")
    )
    cause, unrecorded = diagnosis.root_cause, sum(item.output == NOT_RECORDED for item in diagnosis.evidence)
    gaps = [f"the recording lacks {plural(unrecorded, 'call')}"] if unrecorded else []
    return Outcome(
        score=marks.score,
        run_id=diagnosis.run_id,
        error=diagnosis.error,
        cost_usd=diagnosis.cost_usd,
        ran_out_of_money=diagnosis.terminated_by == TerminatedBy.CAP_EXCEEDED,
        columns={
            **marks.parts,
            "status": diagnosis.status,
            "confidence": diagnosis.confidence,
            "cause": cause.kind if cause else None,
            "culprits": ", ".join(cause.entities) if cause else None,
            "answered_by": diagnosis.answered_by,
            "terminated_by": diagnosis.terminated_by,
            "tool_calls": len(diagnosis.evidence),
            "unrecorded_calls": unrecorded,
            "reasons": "; ".join([*gaps, *marks.reasons]),
        },
    )


async def _add_grades(
    outcome: Outcome, model: Model, diagnosis: Diagnosis, incident: Incident, settings: Settings, folder: Path
) -> None:
    tariff, left = tariff_of(model, settings), settings.budget.max_cost_usd - (outcome.cost_usd or 0)
    if tariff.affordable_output_tokens(_JUDGE_INPUT_TOKENS, left) < judge.MAX_OUTPUT_TOKENS:
        return
    said = await judge.judge(model, diagnosis)
    outcome.columns |= {f"judge_{name}": float(grade) for name, grade in said.grades.items()}
    outcome.columns |= {"judge_rubric": judge.RUBRIC_VERSION, "judge_reason": said.reason[:300]}
    if said.usage:
        cost = tariff.cost_usd(said.usage)
        outcome.cost_usd = round((outcome.cost_usd or 0) + cost, 8)
        record = {"span_kind": "judge", "cost_usd": cost, **said.usage.model_dump()}
        RecordStream(folder / "runs.jsonl").append(
            record, run_id=diagnosis.run_id, incident_class=incident.incident_class
        )
