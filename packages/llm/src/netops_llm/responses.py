"""To and from OpenAI's Responses API. Nothing is stored there, so each request carries the whole conversation."""

from typing import Any

from netops_llm.wire import function_call, openai_usage
from netops_types.messages import AssistantMessage, Message, ModelReply, ModelRequest, StopReason

_INCOMPLETE: dict[str | None, StopReason] = {"max_output_tokens": "max_tokens", "content_filter": "refusal"}


def to_wire(request: ModelRequest) -> dict[str, Any]:
    return {
        "instructions": request.system,
        "input": [item for message in request.messages for item in _items(message)],
        "tools": [
            {
                "type": "function",
                "name": tool.name,
                "description": tool.description,
                "parameters": tool.input_schema,
                "strict": False,  # a strict schema makes the model fill in every optional filter
            }
            for tool in request.tools
        ],
        "max_output_tokens": request.max_output_tokens,
        "store": False,  # by default, OpenAI keeps the evidence for 30 days
        "include": ["reasoning.encrypted_content"],
    }


def _items(message: Message) -> list[dict[str, Any]]:
    if isinstance(message, AssistantMessage):
        if not message.text.strip() and not message.tool_calls:
            return []  # reasoning is refused without the item that followed it
        return list(message.provider_blocks) or [{"role": "assistant", "content": message.text}]
    answers = [
        {"type": "function_call_output", "call_id": answer.call_id, "output": answer.text}
        for answer in message.answers
    ]
    return answers + ([{"role": "user", "content": message.text}] if message.text else [])


def from_wire(reply: dict[str, Any]) -> ModelReply:
    items, usage = reply["output"], reply.get("usage") or {}
    parts = [part for item in items if item["type"] == "message" for part in item["content"]]
    calls = (function_call(item["call_id"], item) for item in items if item["type"] == "function_call")
    return ModelReply(
        message=AssistantMessage(
            text="".join(part["text"] for part in parts if part["type"] == "output_text"),
            tool_calls=tuple(calls),
            provider_blocks=tuple(items),
        ),
        usage=openai_usage(
            usage["input_tokens"], usage.get("input_tokens_details"), usage.get("output_tokens") or 0
        )
        if usage.get("input_tokens")
        else None,
        stop_reason="refusal" if any(part["type"] == "refusal" for part in parts) else _stop_reason(reply),
    )


def _stop_reason(reply: dict[str, Any]) -> StopReason:
    if reply.get("status") in ("completed", None):
        return "done"
    return _INCOMPLETE.get((reply.get("incomplete_details") or {}).get("reason"), "discard")
