"""Serving a toolbox over MCP on standard input and output."""

import asyncio
import gc
from collections.abc import Callable, Iterable
from contextlib import suppress

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.permits import System
from netops_fleet.kit.toolbox import Toolbox
from netops_fleet.kit.tools import Tool
from netops_types.tools import FAILURE_KEY


def serve(id: str, tools: Iterable[Tool], connect: Callable[[Environment], System]) -> None:
    """Run until standard input closes. Tools that write are offered only when `<ID>_READONLY` is false.

    `connect` is called on first use. `Http` will do.
    """
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(id, Toolbox(tools, connect, Environment(id))))


async def _serve(id: str, toolbox: Toolbox) -> None:
    # The SDK takes over a second to import, and only a running server needs it.
    from mcp import types
    from mcp.server.lowlevel import Server
    from mcp.server.stdio import stdio_server

    listed = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.input_schema(),
            annotations=types.ToolAnnotations(read_only_hint=not tool.writes, destructive_hint=tool.writes),
        )
        for tool in toolbox.tools.values()
    ]

    async def list_tools(_context: object, _page: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=listed)

    async def call_tool(_context: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        result = await toolbox.call(call.name, call.arguments or {})
        return types.CallToolResult(
            content=[types.TextContent(text=result.text)],
            is_error=result.is_error,
            _meta={FAILURE_KEY: result.failure} if result.failure else None,
        )

    server = Server(f"{id}-mcp", on_list_tools=list_tools, on_call_tool=call_tool)
    # A large reply is a great many objects with no cycles, and the collector would scan them again and again.
    gc.freeze()
    gc.set_threshold(200_000)
    try:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
    finally:
        await toolbox.aclose()
