"""The bundled servers' real tools in this process, which saves the seconds that each takes to start."""

import secrets
import warnings
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

from netops_agent_build import Agent, build_agent
from netops_agent_build.confinement import confined, forgetful
from netops_config.presets import load_presets
from netops_config.settings import Settings
from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.toolbox import Toolbox
from netops_types import Diagnosis
from netops_types.tools import MASK_KEY_VARIABLE, Catalogue, ToolResult, ToolSpec

_presets = cache(load_presets)
# As in a fleet, every server has the same, or their masks could not be compared.
_MASK_KEY = secrets.token_hex(32)


def _toolbox(id: str, variables: Mapping[str, str]) -> Toolbox:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "DSA is deprecated")  # asyncssh, as it is imported
        if path := _presets()[id].driver:
            driver = resolve_name(path)
            return Toolbox(driver.tools(), driver, Environment(id, variables))
        _, tools, connect = import_module(f"netops_fleet.{id}.server").SERVER
    return Toolbox(tools, connect, Environment(id, variables))


@cache
def _unconnected(id: str) -> Toolbox | None:
    preset = _presets().get(id)
    return _toolbox(id, {}) if preset and preset.package else None


@cache
def specs_of(id: str) -> tuple[ToolSpec, ...]:
    """Empty for a server that is not bundled."""
    toolbox = _unconnected(id)
    return specs_in(id, toolbox) if toolbox else ()


def query_of(tool: ToolSpec, arguments: Mapping[str, Any]) -> dict[str, Any] | None:
    """The arguments as the tool reads them, with its defaults. None if it is not bundled, or refuses them."""
    toolbox = _unconnected(tool.preset or tool.server)
    if toolbox is None or tool.real_name not in toolbox.tools:
        return None
    try:
        return toolbox.tools[tool.real_name].parse(arguments).model_dump()
    except FleetError:
        return None


def specs_in(id: str, toolbox: Toolbox) -> tuple[ToolSpec, ...]:
    preset = _presets()[id]
    capabilities = {tool: name for name, tool in preset.capabilities.items()}
    return tuple(
        ToolSpec(
            name=f"{id}__{tool.name}",
            description=tool.description,
            input_schema=tool.input_schema(),
            server=id,
            real_name=tool.name,
            read_only=not tool.writes,
            capability=capabilities.get(tool.name),
            preset=id,
            commands=preset.commands,
            patterns=preset.patterns,
        )
        for tool in toolbox.tools.values()
    )


class BundledTools:
    """Use it with `async with`. It holds no tool that writes."""

    def __init__(self, ids: Iterable[str], variables: Mapping[str, str]) -> None:
        shared = {MASK_KEY_VARIABLE: _MASK_KEY, **variables}
        self._toolboxes = {id: _toolbox(id, shared) for id in ids}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for toolbox in self._toolboxes.values():
            await toolbox.aclose()

    async def catalogue(self) -> Catalogue:
        return Catalogue(tuple(spec for id in self._toolboxes for spec in specs_of(id)))

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        return await self._toolboxes[tool.server].call(tool.real_name, arguments)


@asynccontextmanager
async def agent_in_process(
    settings: Settings, ids: Iterable[str], variables: Mapping[str, str], state: Path | None = None
) -> AsyncIterator[Agent]:
    """With these servers and no other. It remembers earlier runs only if it has a folder of its own."""
    settings = confined(settings if state else forgetful(settings), [], {})
    async with (
        BundledTools(ids, variables) as tools,
        build_agent(settings, tools=tools, state=state) as agent,
    ):
        yield agent


async def diagnose_in_process(
    settings: Settings, ticket: str, ids: Iterable[str], variables: Mapping[str, str]
) -> Diagnosis:
    async with agent_in_process(settings, ids, variables) as agent:
        return await agent.diagnose(ticket)
