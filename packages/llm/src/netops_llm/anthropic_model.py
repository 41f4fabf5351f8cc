"""Claude, through the anthropic SDK, with prompt caching."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, cast

import anthropic
from anthropic.types import CacheControlEphemeralParam, MessageParam

from netops_llm.connection import Connection, connection_error, status_error
from netops_llm.wire import CLAUDE_STOP_REASONS, well_formed_json
from netops_types import CanonicalUsage
from netops_types.errors import ModelError
from netops_types.messages import AssistantMessage, Message, ModelReply, ModelRequest
from netops_types.tools import ToolCall

_CACHE: CacheControlEphemeralParam = {"type": "ephemeral"}
# On Bedrock, Claude 4.6 and earlier refuse the API version that the SDK sends.
_BEFORE_4_7 = re.compile(r"claude-(3-|[a-z]+-4-([0-6]|\d{8})\b)")
_OLD_VERSION = {"anthropic_version": "bedrock-2023-05-31"}


class AnthropicModel:
    def __init__(self, connection: Connection) -> None:
        self.backend, self.name = connection.backend, connection.model
        self._connection = connection
        options = connection.client_options()
        self._client = (
            anthropic.AsyncAnthropicBedrock(**options)
            if self.backend == "bedrock"
            else anthropic.AsyncAnthropic(**options)
        )

    async def complete(self, request: ModelRequest) -> ModelReply:
        messages, on_bedrock = _to_wire(request.messages), self.backend == "bedrock"
        if on_bedrock:  # a mark on a block is the older form, which every Bedrock model takes
            cast(Any, messages[-1])["content"][-1] = {
                **cast(Any, messages[-1])["content"][-1],
                "cache_control": _CACHE,
            }
        async with self._connection.deadline():
            try:
                # No temperature, thinking or tool_choice: current models refuse them.
                reply = await self._client.messages.create(
                    model=self.name,
                    max_tokens=request.max_output_tokens,
                    tools=[
                        {
                            "name": tool.name,
                            "description": tool.description,
                            "input_schema": tool.input_schema,
                        }
                        for tool in request.tools
                    ],
                    # This mark caches the tools and the prompt between runs.
                    system=[{"type": "text", "text": request.system, "cache_control": _CACHE}],
                    messages=messages,
                    # This one follows the end of the conversation, from turn to turn.
                    cache_control=anthropic.omit if on_bedrock else _CACHE,
                    extra_body=_OLD_VERSION if on_bedrock and _BEFORE_4_7.search(self.name) else None,
                )
            except anthropic.APIStatusError as error:
                raise status_error(
                    error.status_code, error.api_message or error.message, self._connection.key_variable
                ) from error
            except anthropic.AnthropicError as error:
                raise connection_error(error, self._client.base_url) from error
            except Exception as error:
                if _is_about_aws_credentials(error):
                    raise ModelError(f"the request could not be signed: {error}") from error
                raise
            read = _from_wire(well_formed_json(reply.to_dict(warnings=False)))
        return replace(read, server_may_cut=self._connection.may_cut_prompts)

    async def aclose(self) -> None:
        await self._client.close()


def _is_about_aws_credentials(error: Exception) -> bool:
    # The SDK's own error for none at all, or botocore's (an optional package) for a wrong profile or an old login.
    return type(error) is RuntimeError or type(error).__module__.startswith("botocore.")


def _to_wire(messages: Iterable[Message]) -> list[MessageParam]:
    wire = []
    for message in messages:
        if isinstance(message, AssistantMessage):
            blocks = list(message.provider_blocks)
        else:
            blocks = [
                {
                    "type": "tool_result",
                    "tool_use_id": answer.call_id,
                    "content": answer.text,
                    "is_error": answer.is_error,
                }
                for answer in message.answers
            ]
            blocks.append({"type": "text", "text": message.text})
        # The API sends empty text blocks and empty turns, and refuses to take them back.
        if content := [block for block in blocks if block["type"] != "text" or block["text"].strip()]:
            wire.append(cast(MessageParam, {"role": message.role, "content": content}))
    return wire


def _from_wire(reply: dict[str, Any]) -> ModelReply:
    if reply.get("type") == "error":
        raise ModelError(f"the model API sent an error: {reply['error']}")
    blocks, usage = reply["content"], reply.get("usage")
    calls = [
        ToolCall(
            id=block["id"],
            name=block["name"],
            arguments=block["input"] if isinstance(block.get("input"), dict) else {},
            malformed=not isinstance(block.get("input"), dict),
        )
        for block in blocks
        if block["type"] == "tool_use"
    ]
    return ModelReply(
        message=AssistantMessage(
            text="".join(block["text"] for block in blocks if block["type"] == "text"),
            tool_calls=tuple(calls),
            provider_blocks=tuple(blocks),
        ),
        usage=CanonicalUsage(
            input_tokens=usage.get("input_tokens") or 0,
            output_tokens=usage.get("output_tokens") or 0,
            cache_read_tokens=usage.get("cache_read_input_tokens") or 0,
            cache_write_tokens=usage.get("cache_creation_input_tokens") or 0,
        )
        if usage
        else None,
        stop_reason=CLAUDE_STOP_REASONS.get(reply.get("stop_reason") or "", "done"),
    )
