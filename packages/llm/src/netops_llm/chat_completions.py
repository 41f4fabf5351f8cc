"""To and from OpenAI's chat completions, as its own and other servers speak them."""

from collections.abc import Iterable
from typing import Any

from netops_llm.wire import function_call, openai_usage
from netops_text.plain import compact_json
from netops_types import CanonicalUsage
from netops_types.messages import AssistantMessage, Message, ModelReply, ModelRequest, StopReason
from netops_types.tools import ToolCall

_STOP_REASONS: dict[str, StopReason] = {
    "length": "max_tokens",
    "content_filter": "refusal",
    # DeepSeek's and vLLM's words for a reply that the server broke off.
    **dict.fromkeys(("insufficient_system_resource", "aborted", "abort", "error", "repetition"), "discard"),
}
# Servers want their reasoning back, even if empty, under their own name: DeepSeek's, then vLLM's and
# Ollama's, OpenRouter's and Gemini's.
_REASONING = ("reasoning_content", "reasoning", "reasoning_details", "extra_content")
_OF_CALLS = "extra_content_of_calls"


def to_wire(request: ModelRequest) -> dict[str, Any]:
    tools = [
        {
            "type": "function",
            "function": {"name": tool.name, "description": tool.description, "parameters": tool.input_schema},
        }
        for tool in request.tools
    ]
    messages = [{"role": "system", "content": request.system}, *_messages(request.messages)]
    return {"messages": messages} | ({"tools": tools} if tools else {})  # the API refuses an empty list


def _messages(messages: Iterable[Message]) -> list[dict[str, Any]]:
    wire: list[dict[str, Any]] = []
    for message in messages:
        if isinstance(message, AssistantMessage):
            wire += _assistant_turn(message)
        else:
            wire += [
                {"role": "tool", "tool_call_id": answer.call_id, "content": answer.text}
                for answer in message.answers
            ]
            wire += [{"role": "user", "content": message.text}] if message.text else []
    return wire


def _assistant_turn(message: AssistantMessage) -> list[dict[str, Any]]:
    if not message.text.strip() and not message.tool_calls:
        return []
    turn: dict[str, Any] = {"role": "assistant", "content": message.text or None}
    for block in message.provider_blocks:
        turn |= block
    extras = turn.pop(_OF_CALLS, {})
    if message.tool_calls:
        turn["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": compact_json(call.arguments)},
            }
            | ({"extra_content": extras[call.id]} if call.id in extras else {})
            for call in message.tool_calls
        ]
    return [turn]


def from_wire(reply: dict[str, Any], turn: int) -> ModelReply:
    choice = reply["choices"][0]
    message = choice["message"]
    calls: dict[str, ToolCall] = {}
    to_send_back = {key: message[key] for key in _REASONING if message.get(key) is not None}
    for call in message.get("tool_calls") or []:
        # Some local servers give no ids, or one id to every call.
        id = call["id"] if call.get("id") and call["id"] not in calls else f"call_{turn}_{len(calls)}"
        calls[id] = function_call(id, call["function"])
        if extra := call.get("extra_content"):  # Gemini signs its thoughts on the call, and checks for that
            to_send_back.setdefault(_OF_CALLS, {})[id] = extra
    return ModelReply(
        message=AssistantMessage(
            text=message.get("content") or "",
            tool_calls=tuple(calls.values()),
            provider_blocks=(to_send_back,) if to_send_back else (),
        ),
        usage=_usage(reply.get("usage") or {}),
        stop_reason="refusal"
        if message.get("refusal")
        else _STOP_REASONS.get(choice.get("finish_reason"), "done"),
    )


def _usage(usage: dict[str, Any]) -> CanonicalUsage | None:
    if not (prompt := usage.get("prompt_tokens")):
        return None
    # Gemini bills its thinking as output, and counts it only in the total.
    output = max(usage.get("completion_tokens") or 0, (usage.get("total_tokens") or 0) - prompt)
    return openai_usage(prompt, usage.get("prompt_tokens_details"), output)
