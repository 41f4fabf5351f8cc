"""Listing and calling a server's tools, and reading its replies, over either transport."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, Field, ValidationError
from pydantic.alias_generators import to_camel

from netops_mcp_client.catalogue import ListedTool
from netops_mcp_client.process import MAX_MESSAGE_BYTES
from netops_text.plain import compact_json, well_formed
from netops_types.diagnosis import Failure
from netops_types.tools import FAILURE_KEY, ToolResult

_MAX_PAGES = 100


class _Wire(BaseModel, alias_generator=to_camel, defer_build=True):
    """Only what we read of the protocol's messages."""


class _Hints(_Wire):
    read_only_hint: bool | None = None
    destructive_hint: bool | None = None


class _Tool(_Wire):
    name: str
    description: str | None = None
    input_schema: dict[str, Any]
    annotations: _Hints | None = None


class _Page(_Wire):
    tools: list[_Tool]
    next_cursor: str | None = None


class _Block(_Wire):
    type: str
    text: str | None = None
    mime_type: str | None = None
    name: str | None = None
    uri: str | None = None
    resource: dict[str, Any] = Field(default_factory=dict)


class _Result(_Wire):
    content: list[_Block]
    structured_content: Any = None
    is_error: bool | None = None
    meta: dict[str, Any] | None = Field(None, alias="_meta")


_Reply = TypeVar("_Reply", bound=_Wire)


class McpSession:
    def __init__(self, request: Callable[[str, dict[str, Any]], Awaitable[object]]) -> None:
        self._request = request

    async def list_tools(self) -> list[ListedTool]:
        tools: dict[str, ListedTool] = {}
        seen: set[str | None] = set()
        cursor = None
        while cursor not in seen and len(seen) < _MAX_PAGES:
            seen.add(cursor)
            page = await self._ask(_Page, "tools/list", {"cursor": cursor} if cursor else {})
            tools |= {tool.name: _listed(tool) for tool in page.tools}
            cursor = page.next_cursor or None
        return list(tools.values())

    async def call(self, tool: str, arguments: Mapping[str, Any]) -> ToolResult:
        """Raises ConnectionError when the server is gone."""
        result = await self._ask(_Result, "tools/call", {"name": tool, "arguments": dict(arguments)})
        text = well_formed(_as_text(result))
        if len(text) > MAX_MESSAGE_BYTES:
            return ToolResult(
                f"The reply is too large (the size limit is {MAX_MESSAGE_BYTES >> 20} MiB).", is_error=True
            )
        said = (result.meta or {}).get(FAILURE_KEY) if result.is_error else None
        return ToolResult(text, bool(result.is_error), said if said in get_args(Failure) else None)

    async def _ask(self, kind: type[_Reply], method: str, params: dict[str, Any]) -> _Reply:
        reply = await self._request(method, params)
        try:
            return kind.model_validate(reply)
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"])) or "the result"
            raise ValueError(f"its reply to {method} is not valid MCP, at {where}") from None


def _listed(tool: _Tool) -> ListedTool:
    hints = tool.annotations
    read_only = hints.read_only_hint if hints else None
    if read_only is None and hints and hints.destructive_hint:
        read_only = False
    # It is stored and sent on, which half of a surrogate pair would not survive.
    name, description, schema = json.loads(
        compact_json([tool.name, tool.description or "", tool.input_schema])
    )
    return ListedTool(name=name, description=description, input_schema=schema, read_only_hint=read_only)


def _as_text(result: _Result) -> str:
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


def _block_text(block: _Block) -> str:
    match block.type:
        case "text":
            return block.text or ""
        case "resource":
            text = block.resource.get("text")
            return f"[binary resource {block.resource.get('uri')} not shown]" if text is None else str(text)
        case "resource_link":
            return f"[link to resource {block.name} at {block.uri}, not followed]"
        case _:
            return f"[{block.type} ({block.mime_type}) not shown]"
