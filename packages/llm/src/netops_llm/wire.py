"""Reading what a provider sent, before anything stores it."""

import json
from typing import Any

from netops_text.plain import compact_json
from netops_types import CanonicalUsage, ToolCallId
from netops_types.messages import StopReason
from netops_types.tools import ToolCall

CLAUDE_STOP_REASONS: dict[str, StopReason] = {
    "max_tokens": "max_tokens",
    "pause_turn": "paused",
    "refusal": "refusal",
    "model_context_window_exceeded": "context_full",
    "schema_enforcement_failed": "discard",
}


def well_formed_json(value: Any) -> Any:
    """A JSON escape can hold half a surrogate pair, which no file or later request can."""
    return json.loads(compact_json(value))


def function_call(id: str, function: dict[str, Any]) -> ToolCall:
    """As both of OpenAI's APIs give it, with its arguments in a string."""
    arguments = function.get("arguments") or {}
    try:
        arguments = well_formed_json(json.loads(arguments)) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        arguments = None
    usable = isinstance(arguments, dict)
    return ToolCall(
        id=ToolCallId(id), name=function["name"], arguments=arguments if usable else {}, malformed=not usable
    )


def openai_usage(input_tokens: int, details: dict[str, Any] | None, output_tokens: int) -> CanonicalUsage:
    """Unlike Anthropic's, its input tokens include the cached ones."""
    read, written = ((details or {}).get(name) or 0 for name in ("cached_tokens", "cache_write_tokens"))
    return CanonicalUsage(
        input_tokens=max(0, input_tokens - read - written),
        output_tokens=output_tokens,
        cache_read_tokens=read,
        cache_write_tokens=written,
    )
