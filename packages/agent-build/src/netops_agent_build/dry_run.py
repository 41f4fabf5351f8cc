"""A dry run's tools. The model sees the write tools, but no process that could write has any credentials."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from netops_types.ports import ToolSource
from netops_types.tools import Catalogue, ToolResult, ToolSpec


@dataclass(frozen=True)
class WithDeclaredWrites:
    live: ToolSource
    declarations: ToolSource

    async def catalogue(self) -> Catalogue:
        live, declared = await asyncio.gather(self.live.catalogue(), self.declarations.catalogue())
        return Catalogue(live.tools + tuple(tool for tool in declared.tools if not tool.read_only), live.gaps)

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        return await self.live.call(tool, arguments)
