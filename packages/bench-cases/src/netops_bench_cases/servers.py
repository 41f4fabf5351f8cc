"""One MCP server's tools, under the bare names by which a case knows them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

from netops_mcp_client.fleet import Fleet
from netops_types.tools import Catalogue, ServerSpec, ToolResult, ToolSpec


class ServerTools:
    def __init__(self, server: ServerSpec) -> None:
        self._fleet = Fleet([server])

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._fleet.__aexit__()

    async def catalogue(self) -> Catalogue:
        listed = await self._fleet.catalogue()
        return replace(listed, tools=tuple(replace(tool, name=tool.real_name) for tool in listed.tools))

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        return await self._fleet.call(tool, arguments)
