"""The part of MCP that the agent speaks, without the SDK. docs/adr/stdio-without-the-sdk.md says why."""

import asyncio
import json
import os
import sys
from functools import partial
from typing import Any

from netops_fleet.kit.toolbox import Toolbox


async def serve_the_agent(toolbox: Toolbox) -> None:
    # Nothing else that this process or its children read or print may touch the conversation.
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests = asyncio.StreamReader(sys.maxsize)
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(requests), incoming
    )
    running: dict[int, asyncio.Task[None]] = {}

    async def answer(id: int, method: str, params: dict[str, Any]) -> None:
        try:
            reply = {"result": await _result(toolbox, method, params)}
        except Exception as error:  # noqa: BLE001 - its text may hold a secret, and other calls go on
            reply = {
                "error": {
                    "code": -32603,
                    "message": f"an internal error, which is a bug: {type(error).__name__}",
                }
            }
        outgoing.write(json.dumps({"jsonrpc": "2.0", "id": id, **reply}).encode() + b"\n")
        outgoing.flush()

    async for line in requests:
        match json.loads(line):
            case {"id": id, "method": method, "params": params}:
                running[id] = asyncio.create_task(answer(id, method, params))
                running[id].add_done_callback(partial(running.pop, id))
            case {"method": "notifications/cancelled", "params": {"requestId": id}} if id in running:
                running[id].cancel()


async def _result(toolbox: Toolbox, method: str, params: dict[str, Any]) -> dict[str, Any]:
    if method == "tools/list":
        return toolbox.listing()
    return await toolbox.reply(params["name"], params["arguments"]) if method == "tools/call" else {}
