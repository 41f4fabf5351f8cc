"""Three quick checks: that a run.json is written, that the loop calls a tool, and that the model answers."""

import json
from contextlib import nullcontext
from enum import StrEnum
from pathlib import Path
from typing import Any

from netops_bench_cases.case import RecordedResponse, RecordedTools, ReplayTool, ScriptedCall, ScriptedTurn
from netops_bench_cases.players import Player, scripted_player
from netops_bench_cases.policy import Allowlist
from netops_bench_cases.replay import ReplayTools
from netops_bench_cases.runner import Assignment

_TOOL, _LABS = "get_cml_labs", '[{"title": "smoke-lab", "state": "STARTED"}]'
_FIXTURE = RecordedTools(
    tools=[ReplayTool(name=_TOOL, description="List the labs.", input_schema={"type": "object"})],
    responses=[RecordedResponse(tool=_TOOL, arguments={}, result=_LABS)],
)


class Smoke(StrEnum):
    LOOP = "loop"
    ARTIFACT = "artifact"
    LLM = "llm"


def smoke_assignment(task: str) -> Assignment:
    return Assignment(
        task=task or "List the labs.", tools=nullcontext(ReplayTools(_FIXTURE)), allowlist=Allowlist([_TOOL])
    )


def offline_player(kind: Smoke) -> Player:
    call = ScriptedTurn(content="", tool_calls=[ScriptedCall(name=_TOOL)])
    return scripted_player([*[call] * (kind == Smoke.LOOP), ScriptedTurn(content="A scripted answer.")])


def check_smoke(kind: Smoke, run: dict[str, Any]) -> None:
    """Raises RuntimeError."""
    if json.loads(Path(run["artifacts"]["run_log_path"]).read_bytes()) != run:
        raise RuntimeError("The run.json on disk is not what was written.")
    if kind == Smoke.LOOP and not run["trace"]["tool_audit_summary"]["successful_calls"]:
        raise RuntimeError("The loop's tool call did not succeed.")
    if not run["result"]["final_answer"].strip():
        raise RuntimeError("The model gave an empty answer.")
