"""Chat completions as the reference methods use them: streamed, at temperature 0, with no tools."""

import httpx2
import openai
from openai.types.chat import ChatCompletionMessageParam

from netops_bench_routing.registry import Alias
from netops_llm.connection import Connection, connection_error, status_error
from netops_text.plain import well_formed
from netops_types import CanonicalUsage
from netops_types.errors import ModelError
from netops_types.messages import AssistantMessage, ModelReply, ModelRequest


class StreamedModel:
    backend = "openai"

    def __init__(self, connection: Connection, alias: Alias) -> None:
        self.name, self._connection, self._alias = connection.model, connection, alias
        self._client = openai.AsyncOpenAI(**connection.client_options())

    async def complete(self, request: ModelRequest) -> ModelReply:
        async with self._connection.deadline():
            try:
                return await self._stream(request)
            except openai.APIStatusError as error:
                raise status_error(error.status_code, error.message, self._connection.key_variable) from error
            except (openai.APIConnectionError, httpx2.HTTPError) as error:
                raise connection_error(error, self._client.base_url) from error
            except openai.OpenAIError as error:
                raise ModelError(f"the model API sent an error: {error}") from error

    async def _stream(self, request: ModelRequest) -> ModelReply:
        messages: list[ChatCompletionMessageParam] = [{"role": "system", "content": request.system}]
        for each in request.messages:
            if isinstance(each, AssistantMessage):
                messages.append({"role": "assistant", "content": each.text})
            else:
                messages.append({"role": "user", "content": each.text})
        stream = await self._client.chat.completions.create(
            model=self.name,
            messages=messages,
            temperature=openai.omit if self._alias.reasoning or self.name.startswith("o") else 0,
            stream=True,
            stream_options={"include_usage": True},
            extra_body=self._alias.extra_body,
        )
        parts, usage, has_ended = [], None, False
        async with stream:
            async for chunk in stream:
                for choice in chunk.choices or ():
                    parts.append(choice.delta.content if choice.delta else None)
                    has_ended = has_ended or bool(choice.finish_reason)
                if chunk.usage:
                    usage = CanonicalUsage(
                        input_tokens=chunk.usage.prompt_tokens, output_tokens=chunk.usage.completion_tokens
                    )
        if not has_ended:  # half a reply would be marked as the model's mistake
            raise ModelError("the model API's stream ended before the reply did")
        return ModelReply(AssistantMessage(text=well_formed("".join(filter(None, parts)))), usage)

    async def aclose(self) -> None:
        await self._client.close()
