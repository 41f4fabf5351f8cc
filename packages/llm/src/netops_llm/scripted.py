"""A model that plays a script, for tests."""

from collections.abc import Callable, Iterable
from typing import Any

from netops_types import CanonicalUsage, ToolCallId
from netops_types.errors import ModelError
from netops_types.messages import AssistantMessage, ModelReply, ModelRequest
from netops_types.tools import ToolCall

Calls = list[tuple[str, dict[str, Any]]]
Turn = str | Calls | ModelReply | ModelError
"""Text, calls as (tool, arguments), a whole reply, or a failure."""

_USAGE = CanonicalUsage(input_tokens=1000, output_tokens=100)


class ScriptedModel:
    backend = "scripted"

    def __init__(
        self, turns: Iterable[Turn | Callable[[ModelRequest], Turn]], name: str = "scripted"
    ) -> None:
        self.name = name
        self.requests: list[ModelRequest] = []
        self._turns = iter(turns)

    async def complete(self, request: ModelRequest) -> ModelReply:
        self.requests.append(request)
        step = next(self._turns, ModelError("the script has no more turns"))
        turn = step(request) if callable(step) else step
        if isinstance(turn, ModelError):
            raise turn
        if isinstance(turn, ModelReply):
            return turn
        if isinstance(turn, str):
            return ModelReply(AssistantMessage(text=turn), _USAGE)
        calls = [
            ToolCall(id=ToolCallId(f"call_{len(self.requests)}_{at}"), name=name, arguments=arguments)
            for at, (name, arguments) in enumerate(turn)
        ]
        return ModelReply(AssistantMessage(tool_calls=tuple(calls)), _USAGE)

    async def aclose(self) -> None:
        """There is nothing to close."""
