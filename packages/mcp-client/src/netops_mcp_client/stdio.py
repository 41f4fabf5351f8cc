"""Our transport for mcp.Client over a process's pipes. docs/adr/own-stdio-transport.md says why."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream
from mcp.shared.message import SessionMessage
from mcp.types import jsonrpc_message_adapter

from netops_mcp_client.process import ServerProcess
from netops_types.text import compact_json

Incoming = SessionMessage | Exception
Streams = tuple[MemoryObjectReceiveStream[Incoming], MemoryObjectSendStream[SessionMessage]]

_CLOSED = (anyio.BrokenResourceError, anyio.ClosedResourceError, OSError)


@asynccontextmanager
async def stdio_transport(process: ServerProcess, closed: anyio.Event) -> AsyncIterator[Streams]:
    """Sets `closed` once the server can no longer be heard."""
    to_client, incoming = anyio.create_memory_object_stream[Incoming](0)
    outgoing, from_client = anyio.create_memory_object_stream[SessionMessage](0)

    async def read() -> None:
        with to_client, suppress(*_CLOSED):
            try:
                while line := await process.stdout.readline():
                    if message := _parse(line):
                        await to_client.send(message)
            except ValueError:  # the line is past the limit, and whose reply it was cannot be known
                process.oversized = True
        closed.set()

    async def write() -> None:
        with from_client, suppress(*_CLOSED):
            async for item in from_client:
                process.stdin.write(
                    item.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n"
                )
                await process.stdin.drain()

    async with anyio.create_task_group() as pumps:
        pumps.start_soon(read)
        pumps.start_soon(write)
        try:
            with incoming, outgoing:
                yield incoming, outgoing
        finally:
            pumps.cancel_scope.cancel()


def _parse(line: bytes) -> SessionMessage | None:
    """None for a banner, a blank line or anything else that is not JSON-RPC."""
    with suppress(ValueError):
        return SessionMessage(jsonrpc_message_adapter.validate_json(line, by_name=False))
    with suppress(ValueError, RecursionError):
        repaired = compact_json(json.loads(line.decode("utf-8-sig", errors="replace"), strict=False))
        return SessionMessage(jsonrpc_message_adapter.validate_json(repaired, by_name=False))
    return None
