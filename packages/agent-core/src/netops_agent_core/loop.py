"""The ReAct loop: ask the model, run its calls, append the answers, until the task or a budget ends it.

History is append-only, and the system prompt and tools never change, because providers sign a
model's thinking against everything that came before it. So a conversation that outgrows the context is
not shortened: a new one begins, from a summary.
"""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from netops_agent_core.investigation import Investigation, milliseconds_since
from netops_agent_core.toolbelt import Toolbelt
from netops_types import Evidence, TerminatedBy
from netops_types.errors import ModelError
from netops_types.messages import AssistantMessage, Message, ModelRequest, ToolAnswer, UserMessage
from netops_types.ports import Model
from netops_types.records import IterationRecord
from netops_types.tools import ToolCall, ToolDeclaration

_UNUSABLE = {
    "max_tokens": "the model's reply was cut off at max_tokens ({limit}); raise llm.max_tokens",
    "context_full": "the conversation no longer fits the model's context; set llm.context_tokens to its size",
    "refusal": "the model refused to answer",
}
_PROMPT_CUT = (
    "the model's server cut the prompt, and read only {counted:,} tokens of it, so its reply was not used; "
    "raise the server's context (OLLAMA_CONTEXT_LENGTH for Ollama), and set llm.context_tokens to its size"
)


class FinishRule(Protocol):
    """Decides when a task is done. Either method raises ModelError to give up on the model."""

    last_turn_notice: str

    @property
    def tool(self) -> ToolDeclaration | None:
        """None when the task ends with text."""

    def judge_call(self, call: ToolCall) -> str | None:
        """None accepts a call to `tool`. Text goes back to the model."""

    def judge_text(self, text: str) -> str | None:
        """The same, for a turn without calls."""


RECALL = ToolDeclaration(
    name="recall_evidence",
    description="Read an earlier tool result again, by its id.",
    input_schema={"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]},
)


class Summariser(Protocol):
    def summary(self, history: Sequence[Message], pending: str) -> str:
        """The first message of a new conversation."""

    def recall(self, id: str) -> str: ...


@dataclass(frozen=True, kw_only=True)
class Task:
    system: str
    opening: str
    toolbelt: Toolbelt
    finish: FinishRule
    present: Callable[[Evidence], str]
    """Evidence as the model should see it."""
    max_output_tokens: int
    context_tokens: int = 200_000
    summariser: Summariser | None = None
    is_abridged: bool = False
    """The opening leaves some evidence out."""
    calls_in_order: bool = False
    """Each call of a turn waits for the one before, as a read that follows a write must."""

    def tools(self, *, with_recall: bool) -> tuple[ToolDeclaration, ...]:
        declared = [*self.toolbelt.declarations, self.finish.tool, *[RECALL] * with_recall]
        return tuple(sorted(filter(None, declared), key=lambda tool: tool.name))


def _request(task: Task, history: list[Message]) -> ModelRequest:
    start = max(
        (at for at, each in enumerate(history) if isinstance(each, UserMessage) and each.begins_anew),
        default=0,
    )
    tools = task.tools(with_recall=task.is_abridged or start > 0)
    return ModelRequest(task.system, tools, tuple(history[start:]), task.max_output_tokens)


def _request_that_fits(task: Task, investigation: Investigation) -> ModelRequest:
    meter, history = investigation.meter, investigation.transcript
    request, last = _request(task, history), history[-1]
    fits = meter.estimate_input(request) + task.max_output_tokens <= task.context_tokens
    if fits or task.summariser is None or len(request.messages) == 1 or not isinstance(last, UserMessage):
        return request
    in_evidence = {item.tool_call_id for item in investigation.evidence}
    pending = [*(answer.text for answer in last.answers if answer.call_id not in in_evidence), last.text]
    history.append(
        UserMessage(text=task.summariser.summary(history, "\n".join(pending).strip()), begins_anew=True)
    )
    meter.begin_anew()
    return _request(task, history)


async def run_loop(model: Model, task: Task, investigation: Investigation) -> TerminatedBy:
    """Raises ModelError when the model cannot go on. The investigation keeps what was found."""
    meter, history = investigation.meter, investigation.transcript
    message: UserMessage | None = UserMessage(text=task.opening)
    while True:
        out_of_calls = investigation.out_of_calls
        if message:
            last_turn = out_of_calls or meter.iterations_left == 1
            history.append(_with_notice(message, task.finish.last_turn_notice) if last_turn else message)
        request = meter.admit(_request_that_fits(task, investigation))
        if isinstance(request, TerminatedBy):
            return TerminatedBy.MAX_TOOL_CALLS_EXCEEDED if out_of_calls else request

        outcome = await _iterate(model, request, task, investigation)
        if out_of_calls:  # that was its one turn to sum up
            return TerminatedBy.MAX_TOOL_CALLS_EXCEEDED
        if isinstance(outcome, TerminatedBy):
            return outcome
        message = outcome


async def _iterate(
    model: Model, request: ModelRequest, task: Task, investigation: Investigation
) -> UserMessage | TerminatedBy | None:
    """One request and its calls. Gives the next message, the end, or None to ask again as it is."""
    started, io_bytes_before = time.monotonic(), investigation.tool_io_bytes
    reply = await model.complete(request)
    latency_ms = milliseconds_since(started)
    was_cut = investigation.meter.shows_a_cut(request, reply)
    usage, cost_usd = investigation.meter.charge(request, reply)
    try:
        if was_cut:
            raise ModelError(_PROMPT_CUT.format(counted=usage.total_input_tokens))
        if reply.stop_reason == "max_tokens" and request.max_output_tokens < task.max_output_tokens:
            return TerminatedBy.CAP_EXCEEDED  # it was the dollar cap that left too little room
        if reply.stop_reason in _UNUSABLE:
            raise ModelError(_UNUSABLE[reply.stop_reason].format(limit=request.max_output_tokens))
        if reply.stop_reason == "discard":
            return None
        investigation.transcript.append(reply.message)
        if reply.stop_reason == "paused" and not reply.message.tool_calls:
            return None
        return await _respond(reply.message, task, investigation)
    finally:
        investigation.record(
            IterationRecord(
                iteration=investigation.meter.iterations,
                cost_usd=cost_usd,
                latency_ms=latency_ms,
                iteration_tool_io_bytes=investigation.tool_io_bytes - io_bytes_before,
                **usage.model_dump(),
            )
        )


async def _respond(
    turn: AssistantMessage, task: Task, investigation: Investigation
) -> UserMessage | TerminatedBy:
    if not turn.tool_calls:
        reminder = task.finish.judge_text(turn.text)
        return TerminatedBy.NATURAL_STOP if reminder is None else UserMessage(text=reminder)

    finish = task.finish.tool
    submissions = [call for call in turn.tool_calls if finish and call.name == finish.name]
    answers = {
        call.id: ToolAnswer(call_id=call.id, text=found)
        for call in turn.tool_calls
        if (found := _look_up(call, task))
    }
    calls = [
        task.toolbelt.unwrapped(call)
        for call in turn.tool_calls
        if call not in submissions and call.id not in answers
    ]
    evidence = (
        [await investigation.call(call) for call in calls]
        if task.calls_in_order
        else await asyncio.gather(*map(investigation.call, calls))
    )
    answers |= {
        item.tool_call_id: ToolAnswer(
            call_id=item.tool_call_id, text=task.present(item), is_error=item.is_error
        )
        for item in evidence
    }
    if submissions:
        objection = task.finish.judge_call(submissions[-1])
        if objection is None:
            return TerminatedBy.NATURAL_STOP
        answers |= {
            call.id: ToolAnswer(call_id=call.id, text=objection, is_error=True) for call in submissions
        }
    return UserMessage(answers=tuple(answers[call.id] for call in turn.tool_calls))


def _look_up(call: ToolCall, task: Task) -> str | None:
    """The answer to a call that makes no new evidence."""
    if call.name == RECALL.name and task.summariser:
        return task.summariser.recall(str(call.arguments.get("id")))
    return task.toolbelt.look_up(call)


def _with_notice(message: UserMessage, notice: str) -> UserMessage:
    return message.model_copy(update={"text": f"{message.text}\n\n{notice}".strip()})
