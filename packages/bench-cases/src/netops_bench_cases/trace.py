"""What a run did, step by step. It is whole at any moment, so a run that fails keeps its trace."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

from netops_agent_core.investigation import Investigation
from netops_bench_cases.evaluator import SuccessfulCall
from netops_bench_cases.policy import is_mutating, may_write
from netops_types import CanonicalUsage, Evidence
from netops_types.messages import ModelReply, ModelRequest
from netops_types.ports import Model, ToolSource
from netops_types.records import IterationRecord, LedgerRecord, ToolCallRecord
from netops_types.tools import Catalogue, ToolCall, ToolResult, ToolSpec

_FINISH_REASONS = {"max_tokens": "length", "context_full": "length", "refusal": "content_filter"}


class ErrorsAsResults:
    """Gives every failure a class, and lets none end the run."""

    def __init__(self, source: ToolSource) -> None:
        self._source = source

    async def catalogue(self) -> Catalogue:
        return await self._source.catalogue()

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        try:
            result = await self._source.call(tool, arguments)
        except Exception as error:  # noqa: BLE001 - the model is told, and goes on
            return ToolResult(f"{type(error).__name__}: {error}", is_error=True)
        return replace(result, text=f"ToolError: {result.text}") if result.is_error else result


@dataclass
class _Step:
    reply: ModelReply
    started: float
    first_evidence: int
    seconds: float = 0


class CaseTrace:
    """Stands between the loop and the model, and listens to the investigation's records."""

    def __init__(self, model: Model) -> None:
        self.backend, self.name = model.backend, model.name
        self._model = model
        self._steps: list[_Step] = []
        self._call_seconds: dict[str, float] = {}
        self._offered: dict[str, ToolSpec] = {}
        self._investigation: Investigation | None = None

    def follow(self, investigation: Investigation) -> None:
        self._investigation = investigation
        self._offered = {tool.name: tool for tool in investigation.tools}

    async def complete(self, request: ModelRequest) -> ModelReply:
        started = time.monotonic()
        reply = await self._model.complete(request)
        # The benchmark runs a call whose arguments were not JSON with none. A write is still refused.
        calls = tuple(
            call.model_copy(update={"malformed": call.malformed and self._mutates(call.name)})
            for call in reply.message.tool_calls
        )
        reply = replace(reply, message=reply.message.model_copy(update={"tool_calls": calls}))
        self._steps.append(_Step(reply, started, len(self._evidence)))
        return reply

    async def aclose(self) -> None:
        await self._model.aclose()

    def record(self, record: LedgerRecord) -> None:
        if isinstance(record, ToolCallRecord):
            self._call_seconds[record.evidence] = record.latency_ms / 1000
        elif isinstance(record, IterationRecord):
            self._steps[-1].seconds = round(time.monotonic() - self._steps[-1].started, 3)

    def error_of(self, failure: Evidence) -> str:
        if failure.id in self._call_seconds:
            return failure.output
        kind = "Refused" if failure.tool in self._offered else "PolicyDenied"
        return f"{kind}: {failure.output.removeprefix('Refused: ')}"

    @property
    def last_text(self) -> str:
        return self._steps[-1].reply.message.text if self._steps else ""

    def successful_calls(self) -> list[SuccessfulCall]:
        entries = (entry for step in self.steps() for entry in step["tool_audit"] if entry["success"])
        return [SuccessfulCall(entry["step"], entry["tool_name"], entry["arguments"]) for entry in entries]

    def steps(self) -> list[dict[str, Any]]:
        starts, evidence = [step.first_evidence for step in self._steps] + [None], self._evidence
        return [
            self._step(at, step, evidence[starts[at] : starts[at + 1]]) for at, step in enumerate(self._steps)
        ]

    @property
    def _evidence(self) -> list[Evidence]:
        return self._investigation.evidence if self._investigation else []

    def _mutates(self, name: str) -> bool:
        return may_write(self._offered[name]) if name in self._offered else is_mutating(name)

    def _step(self, number: int, step: _Step, evidence: list[Evidence]) -> dict[str, Any]:
        message, usage = step.reply.message, step.reply.usage or CanonicalUsage()
        pairs = list(zip_longest(message.tool_calls, evidence))
        audit = [self._audit(number, call, item) for call, item in pairs]
        return {
            "step": number,
            "finish_reason": _FINISH_REASONS.get(step.reply.stop_reason, "tool_calls" if pairs else "stop"),
            "content": message.text,
            "tool_calls": [call.model_dump(exclude={"malformed"}) for call in message.tool_calls],
            "tool_results": [
                {key: entry[key] for key in ("tool_call_id", "tool_name", "success")}
                | ({"result": item.output} if entry["success"] else {"error": entry["error"]})
                for entry, (_, item) in zip(audit, pairs, strict=True)
            ],
            "tool_audit": audit,
            "usage": {"prompt_tokens": usage.total_input_tokens, "completion_tokens": usage.output_tokens},
            "elapsed_seconds": step.seconds,
        }

    def _audit(self, step: int, call: ToolCall, evidence: Evidence | None) -> dict[str, Any]:
        error: str | None = "Unanswered: the run ended before this call did."
        if evidence:
            error = self.error_of(evidence) if evidence.is_error else None
        return {
            "step": step,
            "tool_call_id": call.id,
            "tool_name": call.name,
            "arguments": call.arguments,
            "mutating": self._mutates(call.name),
            "success": error is None,
            "elapsed_seconds": self._call_seconds.get(evidence.id, 0.0) if evidence else 0.0,
            "result_size_chars": len(evidence.output) if evidence and error is None else 0,
            "error": error,
            "policy_denied": call.name not in self._offered,
        }
