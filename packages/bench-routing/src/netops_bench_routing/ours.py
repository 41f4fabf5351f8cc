"""Our two methods: the engine alone, and our loop with the engine as its tools."""

import json
import tempfile
from pathlib import Path

from netops_agent_build.logs import passing_redactor
from netops_agent_core.investigation import Investigation
from netops_agent_core.loop import Task, run_loop
from netops_agent_core.toolbelt import Toolbelt
from netops_bench_routing.answers import PathAnswer, answer_in
from netops_bench_routing.attempt import Attempt
from netops_bench_routing.prompts import system_prompt
from netops_bench_routing.reference import asked
from netops_context.trim import CEILING_BYTES, trim
from netops_eval.bundled import BundledTools
from netops_guardrails.gate import unaudited_read_only_gate
from netops_routing.snapshot import Snapshot
from netops_routing.trace import trace
from netops_security.untrusted import as_data
from netops_types.tools import ToolCall, ToolDeclaration

_PATH = {"type": "array", "items": {"type": "string"}}


async def engine(attempt: Attempt) -> PathAnswer:
    def only_path(snapshot: Snapshot) -> list[str]:
        found = trace(snapshot, attempt.case.source, attempt.case.prefix, ignore_as_set=True)
        return found.paths[0] if found.outcome == "delivered" and len(found.paths) == 1 else []

    return PathAnswer(before_path=only_path(attempt.scale.snapshot), after_path=only_path(attempt.after))


class _Submission:
    last_turn_notice = "This is your last turn. Call submit_paths now."
    tool = ToolDeclaration(
        name="submit_paths",
        description="End with your answer: the routers of the path before the change, and after it.",
        input_schema={
            "type": "object",
            "properties": {
                "before_path": _PATH,
                "after_path": _PATH,
                "decisive_evidence": {"type": "string"},
            },
            "required": ["before_path", "after_path"],
        },
    )
    answer: PathAnswer | None = None

    def judge_call(self, call: ToolCall) -> str | None:
        self.answer = answer_in(call.arguments)
        return None if self.answer else "Not accepted: before_path and after_path are lists of names."

    def judge_text(self, text: str) -> str:
        return "Text is not an answer. Go on with the tools, or call submit_paths."


async def agent(attempt: Attempt) -> PathAnswer | None:
    # The server gets a copy of the change, so that it cannot show a description that is withheld.
    with tempfile.TemporaryDirectory() as scratch:
        change = Path(scratch) / "change.json"
        change.write_text(json.dumps([edit.model_dump() for edit in attempt.edits]))
        variables = {
            "ROUTING_SNAPSHOT": str(attempt.scale.folder),
            "ROUTING_CHANGE": str(change),
            "ROUTING_IGNORE_AS_SET": "true",
        }
        async with BundledTools(["routing"], variables) as tools:
            return await _converse(attempt, tools)


async def _converse(attempt: Attempt, tools: BundledTools) -> PathAnswer | None:
    settings, submission = attempt.playing.settings, _Submission()
    investigation = Investigation(
        source=tools,
        policy=unaudited_read_only_gate(),
        redactor=passing_redactor(settings),
        budget=settings.budget,
        tariff=attempt.playing.tariff,
        record=lambda _: None,
    )
    await investigation.load_tools()
    attempt.history = investigation.transcript
    task = Task(
        system=system_prompt(attempt.scale.fabric.family, "agent"),
        opening=asked(attempt),
        toolbelt=Toolbelt(investigation.tools, max_declared=len(investigation.tools)),
        finish=submission,
        present=lambda evidence: as_data(trim(evidence.output, CEILING_BYTES, tool=evidence.tool)),
        max_output_tokens=settings.llm.output_tokens,
    )
    try:
        await run_loop(attempt, task, investigation)
    finally:
        attempt.tool_calls = investigation.tool_calls
        for item in (each for each in investigation.evidence if not each.is_error):
            named = map(item.arguments.get, ("device", "router", "source", "src", "dst"))
            attempt.inspected.update(map(str, filter(None, named)))
    return submission.answer
