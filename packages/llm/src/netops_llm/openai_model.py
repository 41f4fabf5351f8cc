"""Any server that speaks OpenAI's chat completions or its Responses API, through the openai SDK."""

import re
from dataclasses import replace
from typing import Any

import openai

from netops_llm import chat_completions, responses
from netops_llm.connection import Connection, connection_error, status_error
from netops_llm.wire import well_formed_json
from netops_types.errors import ModelError
from netops_types.messages import ModelReply, ModelRequest

# Not gpt-35 or gpt-41, as Azure's deployments write 3.5 and 4.1, nor a local model's size, as in gpt-7b.
_GPT_VERSION = re.compile(r"gpt-(\d)(?:\.(\d+))?(?![\w.])")
_OLLAMA_PORT = 11434


class OpenAIModel:
    def __init__(
        self, connection: Connection, reasoning: str = "DISABLED", extra_body: dict[str, Any] | None = None
    ) -> None:
        self.backend, self.name = connection.backend, connection.model
        self._connection, self._reasoning, self._extra_body = connection, reasoning, extra_body or {}
        options = connection.client_options()
        self._client = _azure_client(options) if self.backend == "azure" else openai.AsyncOpenAI(**options)
        self._is_ollama = self._client.base_url.port == _OLLAMA_PORT
        self._uses_responses = _needs_responses(self.name)

    def _dialect(self, max_tokens: int) -> dict[str, Any]:
        if (
            self.backend != "deepseek"
        ):  # Ollama ignores the new name, and OpenAI's newer models refuse the old
            return {"max_tokens" if self._is_ollama else "max_completion_tokens": max_tokens}
        if self._reasoning == "DISABLED":  # it thinks unless it is told not to
            return {"max_tokens": max_tokens, "thinking": {"type": "disabled"}}
        return {
            "max_tokens": max_tokens,
            "thinking": {"type": "enabled"},
            "reasoning_effort": self._reasoning.lower(),
        }

    async def complete(self, request: ModelRequest) -> ModelReply:
        async with self._connection.deadline():
            try:
                reply = await (self._respond(request) if self._uses_responses else self._chat(request))
            except openai.APIStatusError as error:
                raise status_error(error.status_code, _said(error), self._connection.key_variable) from error
            except openai.OpenAIError as error:
                raise connection_error(error, self._client.base_url) from error
        return replace(reply, server_may_cut=self._connection.may_cut_prompts)

    async def _chat(self, request: ModelRequest) -> ModelReply:
        try:
            reply = await self._client.chat.completions.create(
                model=self.name,
                extra_body=self._dialect(request.max_output_tokens) | self._extra_body,
                **chat_completions.to_wire(request),
            )
        except openai.BadRequestError as error:
            # An Azure deployment's name need not say which model it is, but the refusal does.
            if "/v1/responses" not in error.message:
                raise
            self._uses_responses = True
            return await self._respond(request)
        self._is_ollama |= reply.system_fingerprint == "fp_ollama"
        return chat_completions.from_wire(_unless_failed(reply), turn=len(request.messages))

    async def _respond(self, request: ModelRequest) -> ModelReply:
        extra_body = dict(self._extra_body)
        if effort := extra_body.pop("reasoning_effort", None):
            extra_body["reasoning"] = {"effort": effort}
        reply = await self._client.responses.create(
            model=self.name, extra_body=extra_body, **responses.to_wire(request)
        )
        return responses.from_wire(_unless_failed(reply))

    async def aclose(self) -> None:
        await self._client.close()


def _azure_client(options: dict[str, Any]) -> openai.AsyncOpenAI:
    """The v1 API, unless a dated version is asked for: those refuse the models that came after them."""
    endpoint = options.pop("base_url").rstrip("/").removesuffix("/v1").removesuffix("/openai")
    if version := options.pop("api_version", None):
        return openai.AsyncAzureOpenAI(azure_endpoint=endpoint, api_version=version, **options)
    return openai.AsyncOpenAI(base_url=f"{endpoint}/openai/v1", **options)


def _needs_responses(model: str) -> bool:
    """From GPT-5.6 on, chat completions refuse tools unless reasoning is off."""
    found = _GPT_VERSION.match(model)
    return found is not None and (int(found[1]), int(found[2] or 0)) >= (5, 6)


def _unless_failed(reply: openai.BaseModel) -> dict[str, Any]:
    fields: dict[str, Any] = well_formed_json(reply.to_dict(warnings=False))
    if fields.get("error"):
        raise ModelError(f"the model API sent an error: {fields['error']}")
    return fields


def _said(error: openai.APIStatusError) -> object:
    body = error.body
    if isinstance(body, list) and body and isinstance(body[0], dict):  # Gemini's errors come as a list
        body = body[0].get("error")
    return (isinstance(body, dict) and body.get("message")) or error.message
