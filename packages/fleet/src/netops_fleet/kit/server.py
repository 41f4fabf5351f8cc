"""Serving a toolbox over MCP on standard input and output."""

import asyncio
import gc
from collections.abc import Callable, Iterable
from contextlib import suppress

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.lean import serve_the_agent
from netops_fleet.kit.permits import System
from netops_fleet.kit.toolbox import Toolbox
from netops_fleet.kit.tools import Tool
from netops_types.tools import LEAN_VARIABLE


def serve(id: str, tools: Iterable[Tool], connect: Callable[[Environment], System]) -> None:
    """Run until standard input closes. Tools that write are offered only when `<ID>_READONLY` is false.

    `connect` is called on first use. `Http` will do.
    """
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(id, tools, connect))


async def _serve(id: str, tools: Iterable[Tool], connect: Callable[[Environment], System]) -> None:
    environment = Environment(id)
    toolbox = Toolbox(tools, connect, environment)
    # A large reply is a great many objects with no cycles, and the collector would scan them again and again.
    gc.freeze()
    gc.set_threshold(200_000)
    try:
        await (serve_the_agent(toolbox) if environment.variable(LEAN_VARIABLE) else _serve_any(id, toolbox))
    finally:
        await toolbox.aclose()


async def _serve_any(id: str, toolbox: Toolbox) -> None:
    from mcp import types
    from mcp.server.lowlevel import Server
    from mcp.server.stdio import stdio_server

    listed = types.ListToolsResult.model_validate(toolbox.listing())

    async def list_tools(_context: object, _page: object) -> types.ListToolsResult:
        return listed

    async def call_tool(_context: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        return types.CallToolResult.model_validate(await toolbox.reply(call.name, call.arguments or {}))

    server = Server(f"{id}-mcp", on_list_tools=list_tools, on_call_tool=call_tool)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
