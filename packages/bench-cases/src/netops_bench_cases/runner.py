"""One run, on the agent's own loop. However it ends, it leaves a run.json."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, aclosing, nullcontext
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from netops_agent_build.logs import passing_redactor
from netops_agent_build.pricing import tariff_of
from netops_agent_core.investigation import Investigation
from netops_agent_core.loop import Task, run_loop
from netops_agent_core.toolbelt import Toolbelt
from netops_bench_cases.artifact import Artifact, CaseOutcome
from netops_bench_cases.case import MAX_TASK, BenchmarkCase
from netops_bench_cases.cml import cml_server, read_only_tools
from netops_bench_cases.environment import whole_number
from netops_bench_cases.evaluator import Evaluation, evaluate_evidence
from netops_bench_cases.players import SCRIPTED, Player
from netops_bench_cases.policy import Allowlist
from netops_bench_cases.repair import RepairLab
from netops_bench_cases.replay import ReplayTools
from netops_bench_cases.servers import ServerTools
from netops_bench_cases.trace import CaseTrace, ErrorsAsResults
from netops_config.settings import Settings
from netops_context.trim import CEILING_BYTES, trim
from netops_cost.tariff import FREE, ModelTariff
from netops_security.untrusted import as_data
from netops_types import Evidence, IterationBudget, TerminatedBy, UsageError
from netops_types.errors import ModelError
from netops_types.messages import AssistantMessage
from netops_types.ports import Redactor, ToolSource
from netops_types.tools import ToolCall


@dataclass(frozen=True, kw_only=True)
class Assignment:
    task: str
    tools: AbstractAsyncContextManager[ToolSource]
    allowlist: Allowlist
    case_id: str | None = None
    evaluate: Callable[[CaseTrace, str], Awaitable[Evaluation]] | None = None
    """Takes the final answer too. It is called while the tools are still open."""

    def __post_init__(self) -> None:
        if not self.task.strip() or len(self.task) > MAX_TASK:
            raise UsageError(f"TASK: give some text, of at most {MAX_TASK} characters.")


def question(task: str, settings: Settings) -> Assignment:
    """A free-form run against CML. It only reads."""
    return Assignment(
        task=task, tools=ServerTools(cml_server(settings)), allowlist=Allowlist(read_only_tools())
    )


def assignment_of(case: BenchmarkCase, settings: Settings) -> Assignment:
    lab = RepairLab(case, settings) if case.lab else None

    async def evaluate(trace: CaseTrace, answer: str) -> Evaluation:
        return await lab.evaluate() if lab else evaluate_evidence(case, trace.successful_calls(), answer)

    return Assignment(
        task=case.task,
        case_id=case.case_id,
        tools=nullcontext(ReplayTools(case.replay))
        if case.replay
        else lab or ServerTools(cml_server(settings, case.allowed_tools)),
        # A replayed write changes nothing.
        allowlist=Allowlist(case.allowed_tools, case.allowed_tools if case.replay else case.write_tools),
        evaluate=evaluate,
    )


async def run(assignment: Assignment, player: Player, settings: Settings, out: Path) -> dict[str, Any]:
    """Gives the run.json that it wrote. Raises UsageError, and then only before anything has started."""
    turns = whole_number(settings, "NETAGENT_MAX_TURNS", 20)
    budget = settings.budget.model_copy(update={"max_iterations": turns})
    redactor, trace, outcome = passing_redactor(settings), CaseTrace(player.model), CaseOutcome()
    tariff = FREE if player.provider == SCRIPTED else tariff_of(player.model, settings)
    artifact = Artifact(out, assignment.task, assignment.case_id, player, redactor)
    try:
        async with aclosing(trace), assignment.tools as tools:
            answer = await _converse(assignment, tools, trace, redactor, budget, tariff, settings)
            outcome.answer = answer
            if assignment.evaluate:
                outcome.evaluation = await assignment.evaluate(trace, answer)
    except (asyncio.CancelledError, KeyboardInterrupt):
        outcome.error = "The run was interrupted."
        raise
    except Exception as error:  # noqa: BLE001 - a failed run is a result
        outcome.error = f"{type(error).__name__}: {error}"
    finally:
        written = artifact.write(trace.steps(), outcome)
    return written


class _TextIsTheAnswer:
    tool = None
    last_turn_notice = ""

    def judge_call(self, call: ToolCall) -> None:
        """Never asked: there is no tool to finish with."""

    def judge_text(self, text: str) -> None:
        """Any text is the final answer."""


async def _converse(
    assignment: Assignment,
    tools: ToolSource,
    trace: CaseTrace,
    redactor: Redactor,
    budget: IterationBudget,
    tariff: ModelTariff,
    settings: Settings,
) -> str:
    investigation = Investigation(
        source=ErrorsAsResults(tools),
        policy=assignment.allowlist,
        redactor=redactor,
        budget=budget,
        tariff=tariff,
        record=trace.record,
        ticket=assignment.task,
        may_probe=settings.probes.enabled,
    )
    await investigation.load_tools()
    trace.follow(investigation)
    _check_tools(assignment, investigation)

    def present(evidence: Evidence) -> str:
        limit = min(settings.context.max_tool_output_bytes or CEILING_BYTES, CEILING_BYTES)
        if evidence.is_error:
            return f"Error: {trim(trace.error_of(evidence), CEILING_BYTES, tool=evidence.tool)}"
        return as_data(trim(evidence.output, limit, tool=evidence.tool))

    task = Task(
        system=files(__package__).joinpath("netagent.v1.md").read_text(encoding="utf-8"),
        opening=redactor.redact(assignment.task),
        toolbelt=Toolbelt(investigation.tools, max_declared=len(investigation.tools)),
        finish=_TextIsTheAnswer(),
        present=present,
        max_output_tokens=settings.llm.output_tokens,
        calls_in_order=True,
    )
    ending = await run_loop(trace, task, investigation)
    last = investigation.transcript[-1]
    if isinstance(last, AssistantMessage) and not last.tool_calls:
        return last.text
    if ending == TerminatedBy.BUDGET_EXHAUSTED:
        return trace.last_text or "[The turn limit was reached without a final answer.]"
    raise ModelError(f"a limit under [budget] stopped the run before its answer ({ending.value})")


def _check_tools(assignment: Assignment, investigation: Investigation) -> None:
    if investigation.gaps:
        raise ConnectionError(investigation.gaps[0].reason)
    offered = {tool.name for tool in investigation.tools}
    missing = sorted(set(assignment.allowlist.allowed) - offered)
    if missing and (assignment.case_id or not offered):
        raise LookupError(f"the server lacks these tools, or they are not read-only: {', '.join(missing)}")
