"""One episode's tools on a port of their own: MCP at /mcp, and the same as REST."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any

from mcp.server import Server
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import CallToolRequestParams, CallToolResult, ListToolsResult, TextContent, Tool
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from netops_bench_netheal.table import TOOLS, Reply, schema_of
from netops_service.guard import Guard
from netops_service.listening import bind, listen
from netops_text.plain import compact_json

_MAX_BODY_BYTES, _BODY_WAIT_S = 2**16, 1.5
Call = Callable[[str, Mapping[str, Any]], Reply]


def _app(call: Call) -> Starlette:
    async def list_tools(*_: object) -> ListToolsResult:
        return ListToolsResult(
            tools=[
                Tool(name=name, description=text, input_schema=schema_of(name))
                for name, (_, text) in TOOLS.items()
            ]
        )

    async def call_tool(_: object, asked: CallToolRequestParams) -> CallToolResult:
        arguments = asked.arguments or {}
        if asked.name not in TOOLS or not all(
            isinstance(arguments.get(name), str) for name in TOOLS[asked.name][0]
        ):
            known = "; ".join(f"{name}({', '.join(names)})" for name, (names, _) in TOOLS.items())
            return CallToolResult(content=[TextContent(text=f"The tools take text: {known}.")], is_error=True)
        reply = call(asked.name, arguments)
        return CallToolResult(
            content=[TextContent(text=compact_json(reply))], structured_content={"result": reply}
        )

    async def describe(_: Request) -> Response:
        tools = [
            {"name": name, "description": text, "parameters": schema_of(name)}
            for name, (_, text) in TOOLS.items()
        ]
        return JSONResponse({"tools": tools})

    async def actions(_: Request) -> Response:
        return JSONResponse(call("list_actions", {}))

    async def use(request: Request) -> Response:
        if (name := request.path_params["name"]) not in TOOLS:
            return JSONResponse({"detail": "There is no such tool. See /tools."}, 404)
        arguments = dict(request.query_params)
        with suppress(ValueError, TypeError, RecursionError, TimeoutError, ClientDisconnect):
            arguments = dict(json.loads(await asyncio.wait_for(request.body(), _BODY_WAIT_S))) | arguments
        return JSONResponse(call(name, arguments))

    server: Server[Any] = Server("netheal-mcp", on_list_tools=list_tools, on_call_tool=call_tool)
    return server.streamable_http_app(
        json_response=True,
        # The guard checks the host's name, on the REST routes too.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        custom_starlette_routes=[
            Route("/tools", describe),
            Route("/actions", actions),
            Route("/tools/{name}", use, methods=["POST"], max_body_size=_MAX_BODY_BYTES),
        ],
    )


@asynccontextmanager
async def episode_server(call: Call, host: str, advertised_host: str) -> AsyncIterator[str]:
    """Gives its root URL. The port is closed on the way out, whatever happened."""
    stop = asyncio.Event()
    with bind(host, 0, has_token=True) as bound:
        bound.listen()  # so that the solver may connect before the server has started
        name = f"[{advertised_host}]" if ":" in advertised_host else advertised_host
        url = f"http://{name}:{bound.getsockname()[1]}/"
        serving = asyncio.create_task(listen(Guard(_app(call), None, public_url=url), bound, stop))
        try:
            yield url
        finally:
            stop.set()
            await asyncio.wait([serving])
