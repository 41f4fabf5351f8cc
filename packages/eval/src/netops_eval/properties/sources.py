"""Sources of tools that stand in front of others, to add a system or to spoil one."""

import json
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from copy import deepcopy
from dataclasses import replace
from fnmatch import fnmatch
from typing import Any

from netops_eval.bundled import BundledTools
from netops_lab.isp.model import Isp
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.loopback import Row
from netops_text.plain import compact_json
from netops_types.ports import ToolSource
from netops_types.tools import Catalogue, ToolResult, ToolSpec

_SECOND = "a-"


class Beside:
    """A second source's tools, before the first's. A server that both have gets a name that sorts first."""

    def __init__(self, first: ToolSource, second: ToolSource) -> None:
        self._first, self._second = first, second
        self._seconds_own: dict[str, ToolSpec] = {}

    async def catalogue(self) -> Catalogue:
        first, more = (await self._first.catalogue()).tools, []
        taken = {tool.server for tool in first}
        for tool in (await self._second.catalogue()).tools:
            prefix = _SECOND * (tool.server in taken)
            more.append(replace(tool, server=prefix + tool.server, name=prefix + tool.name))
            self._seconds_own[prefix + tool.name] = tool
        return Catalogue((*more, *first))

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        if own := self._seconds_own.get(tool.name):
            return await self._second.call(own, arguments)
        return await self._first.call(tool, arguments)


class Spoilt:
    """The lists of the tools whose names match the pattern get the change."""

    def __init__(self, tools: ToolSource, pattern: str, change: Callable[[list[Row]], list[Row]]) -> None:
        self._tools, self._pattern, self._change = tools, pattern, change
        self.has_changed = False

    async def catalogue(self) -> Catalogue:
        return await self._tools.catalogue()

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        result = await self._tools.call(tool, arguments)
        if not fnmatch(tool.name, self._pattern) or result.is_error:
            return result
        listing = json.loads(result.text)
        rows = self._change(listing["items"])
        self.has_changed |= rows != listing["items"]
        if listing["items"] and not rows:  # a system with no rows has none to count
            listing = listing | {"total": 0, "omitted": 0}
            listing.pop("counts", None)
        return ToolResult(compact_json(listing | {"items": rows}))


class Failing:
    """Every call to one tool fails."""

    def __init__(self, tools: ToolSource, name: str) -> None:
        self._tools, self._name = tools, name

    async def catalogue(self) -> Catalogue:
        return await self._tools.catalogue()

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        if tool.name == self._name:
            return ToolResult("HTTP 500 Internal Server Error", is_error=True)
        return await self._tools.call(tool, arguments)


def no_rows(_: list[Row]) -> list[Row]:
    return []


def invalid_where(fields: Row) -> Callable[[list[Row]], list[Row]]:
    """In each row that has these values, the last of them becomes one that no record takes."""
    odd: Row = {list(fields)[-1]: [[]]}
    return lambda rows: [row | odd if fields.items() <= row.items() else row for row in rows]


def emptied(isp: Isp) -> Isp:
    return replace(deepcopy(isp), places=[], workloads={}, radius_log=[], radius_down_since=None)


@asynccontextmanager
async def tools_of(isp: Isp, ids: Iterable[str] = SYSTEMS) -> AsyncIterator[BundledTools]:
    with RunningIsp(isp) as running:
        async with BundledTools(ids, running.variables) as tools:
            yield tools
