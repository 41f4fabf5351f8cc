"""Everything that touches the mcp SDK. It is slow to import, so this module is loaded on first use."""

import json
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, get_args

import anyio
import httpx2
from mcp import Client, MCPError
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import METHOD_NOT_FOUND, UNSUPPORTED_PROTOCOL_VERSION, CallToolResult, ContentBlock, Tool

from netops_mcp_client.catalogue import ListedTool
from netops_mcp_client.errors import first_cause
from netops_mcp_client.process import MAX_MESSAGE_BYTES, ServerProcess
from netops_mcp_client.stdio import stdio_transport
from netops_types.diagnosis import Failure
from netops_types.text import compact_json, well_formed
from netops_types.tools import FAILURE_KEY, ServerSpec, ToolResult

_MAX_PAGES = 100


class Session:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def list_tools(self) -> list[ListedTool]:
        tools: dict[str, ListedTool] = {}
        seen: set[str | None] = set()
        cursor = None
        while cursor not in seen and len(seen) < _MAX_PAGES:
            seen.add(cursor)
            page = await self._client.list_tools(cursor=cursor)
            tools |= {tool.name: _listed(tool) for tool in page.tools}
            cursor = page.next_cursor or None
        return list(tools.values())

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> ToolResult:
        """Raises ConnectionError when the server is gone."""
        try:
            result = await self._client.call_tool(tool, dict(arguments))
        except ConnectionClosedError as error:
            raise ConnectionError(str(error.__cause__ or error)) from error
        text = well_formed(_as_text(result))
        if len(text) > MAX_MESSAGE_BYTES:
            return ToolResult(
                f"The reply is too large (the size limit is {MAX_MESSAGE_BYTES >> 20} MiB).", is_error=True
            )
        said = (result.meta or {}).get(FAILURE_KEY) if result.is_error else None
        return ToolResult(text, bool(result.is_error), said if said in get_args(Failure) else None)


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
async def open_session(
    spec: ServerSpec, process: ServerProcess | None, closed: anyio.Event
) -> AsyncIterator[Session]:
    options: dict[str, Any] = {"cache": None, "validate_tool_results": False}
    async with AsyncExitStack() as stack:
        if process is None:
            assert spec.url
            timeout = httpx2.Timeout(None, connect=spec.start_timeout_s)  # calls have their own deadline
            http = await stack.enter_async_context(
                httpx2.AsyncClient(
                    headers={**spec.headers, "Accept-Encoding": "identity"},
                    timeout=timeout,
                    event_hooks={"response": [_limit_body]},
                )
            )
            transport = streamable_http_client(
                spec.url, http_client=http, max_sse_event_size=MAX_MESSAGE_BYTES
            )
            client = await stack.enter_async_context(Client(transport, **options))
        else:
            # Older servers choke on the newer discovery probe, or ignore it for ten seconds,
            # so the handshake goes first.
            try:
                client = await stack.enter_async_context(
                    Client(stdio_transport(process, closed), mode="legacy", **options)
                )
            except (MCPError, ExceptionGroup) as error:
                cause = first_cause(error)
                if not (
                    isinstance(cause, MCPError)
                    and cause.code in (METHOD_NOT_FOUND, UNSUPPORTED_PROTOCOL_VERSION)
                ):
                    raise
                client = await stack.enter_async_context(Client(stdio_transport(process, closed), **options))
        yield Session(client)


def _listed(tool: Tool) -> ListedTool:
    hints = tool.annotations
    read_only = hints.read_only_hint if hints else None
    if read_only is None and hints and hints.destructive_hint:
        read_only = False
    return ListedTool(
        name=tool.name,
        description=tool.description or "",
        input_schema=tool.input_schema,
        read_only_hint=read_only,
    )


def _as_text(result: CallToolResult) -> str:
    texts = [text for text in map(_block_text, result.content) if text.strip()]
    structured = result.structured_content
    if structured is None:
        return "\n".join(texts)
    # Servers are told to repeat structured content as text, and SDKs wrap a list or a string in "result".
    wrapped = structured.get("result") if isinstance(structured, dict) and len(structured) == 1 else None
    readings = [_read(text) for text in texts]
    if structured in readings or (wrapped is not None and wrapped in readings + texts):
        return "\n".join(texts)
    if isinstance(wrapped, list) and wrapped in (readings, texts):
        texts = []
    return "\n".join([*texts, compact_json(structured)])


def _read(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _block_text(block: ContentBlock) -> str:
    match block.type:
        case "text":
            return block.text
        case "resource":
            text = getattr(block.resource, "text", None)
            return f"[binary resource {block.resource.uri} not shown]" if text is None else str(text)
        case "resource_link":
            return f"[link to resource {block.name} at {block.uri}, not followed]"
        case _:
            return f"[{block.type} ({block.mime_type}) not shown]"
