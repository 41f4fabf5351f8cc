"""MCP over a process's pipes. docs/adr/stdio-without-the-sdk.md says why it is ours."""

import asyncio
import itertools
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from netops_mcp_client.process import ServerProcess
from netops_mcp_client.session import McpSession

_CLIENT = {"name": "netops-agent", "version": "1"}
_HANDSHAKE = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": _CLIENT}
# From this version on there is no handshake, and each request says who asks.
_STATELESS = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": _CLIENT,
}
_NO_SUCH_METHOD, _NO_SUCH_VERSION = -32601, -32022


class _RefusedError(Exception):
    def __init__(self, error: object) -> None:
        said = error if isinstance(error, dict) else {}
        super().__init__(said.get("message") or "it refused, and gave no reason")
        self.code = said.get("code")


class _Connection:
    def __init__(self, process: ServerProcess) -> None:
        self._process = process
        self._ids = itertools.count(1)
        self._waiting: dict[str, asyncio.Future[dict[str, Any] | None]] = {}
        self._is_closed = False
        self._with_each: dict[str, Any] = {}

    async def greet(self) -> None:
        """Older servers choke on the newer discovery, or ignore it for ten seconds, so the handshake goes first."""
        try:
            await self.request("initialize", _HANDSHAKE)
            self._send(method="notifications/initialized")
        except _RefusedError as error:
            if error.code not in (_NO_SUCH_METHOD, _NO_SUCH_VERSION):
                raise
            self._with_each = {"_meta": _STATELESS}

    async def request(self, method: str, params: dict[str, Any]) -> object:
        if self._is_closed:
            raise ConnectionError
        id = next(self._ids)
        self._waiting[str(id)] = waiting = asyncio.get_running_loop().create_future()
        try:
            self._send(id=id, method=method, params=params | self._with_each)
            reply = await waiting
        except asyncio.CancelledError:
            if method == "tools/call":
                self._send(method="notifications/cancelled", params={"requestId": id})
            raise
        finally:
            del self._waiting[str(id)]
        if reply is None:
            raise ConnectionError
        if "result" not in reply:
            raise _RefusedError(reply.get("error"))
        return reply["result"]

    async def listen(self, on_close: Callable[[], None]) -> None:
        try:
            while line := await self._process.stdout.readline():
                self._hear(line)
        except ValueError:  # the line is past the limit, and whose reply it was cannot be known
            self._process.oversized = True
        except OSError:
            pass
        self._is_closed = True
        for waiting in self._waiting.values():
            if not waiting.done():
                waiting.set_result(None)
        on_close()

    def _hear(self, line: bytes) -> None:
        message = None
        with suppress(ValueError, RecursionError):
            message = json.loads(line.decode("utf-8-sig", errors="replace"), strict=False)
        if not (isinstance(message, dict) and "jsonrpc" in message and "id" in message):
            return  # a banner, a log line or a notification
        if "method" not in message:
            if (waiting := self._waiting.get(str(message["id"]))) and not waiting.done():
                waiting.set_result(message)
        elif message["method"] == "ping":
            self._send(id=message["id"], result={})
        else:  # we offer no sampling, roots or questions to the user
            self._send(id=message["id"], error={"code": _NO_SUCH_METHOD, "message": "Method not found"})

    def _send(self, **message: object) -> None:
        if not self._process.stdin.is_closing():
            self._process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")


@asynccontextmanager
async def stdio_session(process: ServerProcess, on_close: Callable[[], None]) -> AsyncIterator[McpSession]:
    connection = _Connection(process)
    listening = asyncio.create_task(connection.listen(on_close))
    try:
        await connection.greet()
        yield McpSession(connection.request)
    finally:
        listening.cancel()
