"""MCP over streamable HTTP, by the SDK. That is slow to import, so this module is loaded on first use."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError
from pydantic import BaseModel

from netops_mcp_client.process import MAX_MESSAGE_BYTES
from netops_mcp_client.session import McpSession
from netops_types.tools import ServerSpec


class _LimitedBody(httpx2.AsyncByteStream):
    def __init__(self, body: httpx2.AsyncByteStream) -> None:
        self._body = body

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for piece in self._body:
            if (size := size + len(piece)) > MAX_MESSAGE_BYTES:
                raise httpx2.StreamError(f"it is too large (the size limit is {MAX_MESSAGE_BYTES >> 20} MiB)")
            yield piece

    async def aclose(self) -> None:
        await self._body.aclose()


async def _limit_body(response: httpx2.Response) -> None:
    """The SDK limits each event of a stream, but reads any other body whole."""
    is_events = response.headers.get("content-type", "").lower().startswith("text/event-stream")
    if isinstance(response.stream, httpx2.AsyncByteStream) and not (is_events and response.is_success):
        response.stream = _LimitedBody(response.stream)


@asynccontextmanager
async def http_session(spec: ServerSpec) -> AsyncIterator[McpSession]:
    async def request(method: str, params: dict[str, Any]) -> object:
        try:
            result: BaseModel = await (
                client.list_tools(**params) if method == "tools/list" else client.call_tool(**params)
            )
        except ConnectionClosedError as error:
            raise ConnectionError(str(error.__cause__ or error)) from error
        return result.model_dump(by_alias=True)

    assert spec.url
    async with (
        httpx2.AsyncClient(
            headers={**spec.headers, "Accept-Encoding": "identity"},
            timeout=httpx2.Timeout(None, connect=spec.start_timeout_s),  # calls have their own deadline
            event_hooks={"response": [_limit_body]},
        ) as http,
        Client(
            streamable_http_client(spec.url, http_client=http, max_sse_event_size=MAX_MESSAGE_BYTES),
            cache=None,
            validate_tool_results=False,
        ) as client,
    ):
        yield McpSession(request)
