"""The servers of a process, as one source of tools. A Fleet may outlive many runs."""

import asyncio
from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack
from typing import Any, Self

from netops_mcp_client.cache import CatalogueCache
from netops_mcp_client.forking import PARENT
from netops_mcp_client.server import NotStartedError, Server
from netops_types import NotChecked
from netops_types.tools import Catalogue, ServerSpec, ToolResult, ToolSpec


class Fleet:
    def __init__(
        self, specs: Iterable[ServerSpec], cache: CatalogueCache | None = None, secrets: Collection[str] = ()
    ) -> None:
        """`secrets` are taken out of the servers' lists of tools, which pass no redactor."""
        self._servers = {spec.id: Server(spec, cache, secrets) for spec in specs}
        self._parent: ExitStack | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        with self._parent or ExitStack():
            self._parent = None
            await asyncio.gather(*(server.aclose() for server in self._servers.values()))

    async def catalogue(self) -> Catalogue:
        if self._parent is None:  # a server starts at its first call, and by then its imports should be done
            self._parent = ExitStack()
            entries = (server.spec.entry for server in self._servers.values())
            self._parent.enter_context(PARENT.kept(filter(None, entries)))
        parts = await asyncio.gather(*map(_catalogue_of, self._servers.values()))
        return Catalogue(
            tools=tuple(tool for part in parts for tool in part.tools),
            gaps=tuple(gap for part in parts for gap in part.gaps),
        )

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        return await self._servers[tool.server].call(tool, arguments)


async def _catalogue_of(server: Server) -> Catalogue:
    try:
        return Catalogue(tools=tuple(await server.tools()))
    except NotStartedError as error:
        return Catalogue(gaps=(NotChecked(server=server.spec.id, reason=str(error)),))
