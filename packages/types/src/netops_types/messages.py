"""A conversation with a model, in no provider's format."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel

from netops_types.budget import CanonicalUsage
from netops_types.diagnosis import ToolCallId
from netops_types.tools import ToolCall, ToolDeclaration


class ToolAnswer(BaseModel, frozen=True):
    call_id: ToolCallId
    text: str
    is_error: bool = False


class UserMessage(BaseModel, frozen=True):
    """The answers to the last turn's calls, then any text."""

    role: Literal["user"] = "user"
    answers: tuple[ToolAnswer, ...] = ()
    text: str = ""
    begins_anew: bool = False
    """A new conversation starts here, from a summary. The model no longer sees what came before."""


class AssistantMessage(BaseModel, frozen=True):
    role: Literal["assistant"] = "assistant"
    text: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    provider_blocks: tuple[dict[str, Any], ...] = ()
    """The turn as the provider sent it. Signed thinking must go back unchanged."""


Message = UserMessage | AssistantMessage

StopReason = Literal["done", "paused", "discard", "max_tokens", "context_full", "refusal"]


@dataclass(frozen=True)
class ModelRequest:
    system: str
    tools: tuple[ToolDeclaration, ...]
    messages: tuple[Message, ...]
    max_output_tokens: int


@dataclass(frozen=True)
class ModelReply:
    message: AssistantMessage
    usage: CanonicalUsage | None
    """None when the server did not say."""
    stop_reason: StopReason = "done"
    server_may_cut: bool = False
    """The server may have cut the prompt to fit. The vendors' own APIs refuse one that is too long."""
