"""One server's life: started on first use, owned by one task, and started again after it dies."""

import asyncio
from collections.abc import Collection, Mapping
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from dataclasses import dataclass, field
from typing import Any

import anyio

from netops_mcp_client.cache import CatalogueCache
from netops_mcp_client.catalogue import tool_specs
from netops_mcp_client.errors import describe
from netops_mcp_client.process import ServerProcess, spawn
from netops_mcp_client.session import McpSession
from netops_mcp_client.stdio import stdio_session
from netops_mcp_client.throttle import Throttle
from netops_types.tools import ServerSpec, ToolResult, ToolSpec

_CLOSE_TIMEOUT_S = 2


class NotStartedError(Exception):
    """The server did not start. The message says why."""


@dataclass
class _Life:
    """From one start to the next."""

    ready: asyncio.Event = field(default_factory=asyncio.Event)
    over: anyio.Event = field(default_factory=anyio.Event)
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    process: ServerProcess | None = None
    session: McpSession | None = None
    tools: dict[str, ToolSpec] = field(default_factory=dict)
    failure: str = "it was shut down"


class Server:
    def __init__(self, spec: ServerSpec, cache: CatalogueCache | None, secrets: Collection[str] = ()) -> None:
        self.spec = spec
        self._secrets = secrets
        self._cache = cache if spec.command else None  # an HTTP server has no spawn to wait for
        self._throttle = Throttle(spec.max_concurrent_calls, spec.max_calls_per_s)
        self._life: _Life | None = None
        self._owners: set[asyncio.Task[None]] = set()

    async def tools(self) -> list[ToolSpec]:
        """Raises UnavailableError."""
        if self._life is None and self._cache and (listed := self._cache.read(self.spec)) is not None:
            return tool_specs(self.spec, listed)
        return list((await self._running()).tools.values())

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        async with self._throttle.turn():
            return await self._call(tool, arguments)

    async def _call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        try:
            life = await self._running()
        except NotStartedError as error:
            return ToolResult(str(error), is_error=True)
        assert life.session
        # Policy judged the tool by a list that may be old.
        live = life.tools.get(tool.real_name)
        if live is None or (tool.read_only and not live.read_only):
            return self._failed(f"no longer lists {tool.real_name}{' as read-only' if live else ''}")
        try:
            async with asyncio.timeout(self.spec.timeout_s):
                return await life.session.call(tool.real_name, arguments)
        except TimeoutError:
            return self._failed(f"timed out: no answer within {self.spec.timeout_s:g} s")
        except ConnectionError as error:
            reason = await life.process.why_gone() if life.process else describe(error)
            life.over.set()
            return self._failed(f"stopped during the call: {reason}")
        except Exception as error:  # noqa: BLE001 - whatever a server sends, the run goes on
            if life.process is None:
                life.over.set()  # an HTTP session may have expired; the next call opens another
            return self._failed(f"failed: {describe(error)}")

    async def aclose(self) -> None:
        if self._life:
            self._life.over.set()
            patience = _CLOSE_TIMEOUT_S if self._life.session else 0
            self._life.scope.deadline = anyio.current_time() + patience
        if self._owners:
            await asyncio.wait(self._owners)

    def _failed(self, what: str) -> ToolResult:
        return ToolResult(f"The server '{self.spec.id}' {what}.", is_error=True)

    async def _running(self) -> _Life:
        if self._life is None or (self._life.over.is_set() and self._life.ready.is_set()):
            self._life = _Life()
            owner = asyncio.create_task(self._own(self._life))
            self._owners.add(owner)
            owner.add_done_callback(self._owners.discard)
        life = self._life
        await life.ready.wait()  # cancelling a caller leaves the owner alone
        if life.session is None:
            raise NotStartedError(f"The server '{self.spec.id}' did not start: {life.failure}.")
        return life

    async def _own(self, life: _Life) -> None:
        """The SDK's client must be entered and left by one task."""
        try:
            async with AsyncExitStack() as stack:
                if self.spec.command:
                    life.process = await stack.enter_async_context(spawn(self.spec))
                try:
                    await self._converse(life)
                except Exception as error:  # noqa: BLE001 - a broken server must not end the run
                    gone = life.process and life.over.is_set()
                    life.failure = await life.process.why_gone() if life.process and gone else describe(error)
        except (OSError, ValueError) as error:
            life.failure = f"cannot run {self.spec.command[0]}: {getattr(error, 'strerror', None) or error}"
        finally:
            life.over.set()
            life.ready.set()

    def _session(self, life: _Life) -> AbstractAsyncContextManager[McpSession]:
        if life.process:
            return stdio_session(life.process, life.over.set)
        from netops_mcp_client.http import http_session

        return http_session(self.spec)

    async def _converse(self, life: _Life) -> None:
        life.scope.deadline = min(life.scope.deadline, anyio.current_time() + self.spec.start_timeout_s)
        with life.scope:
            async with self._session(life) as session:
                listed = [tool.without(self._secrets) for tool in await session.list_tools()]
                life.tools = {tool.real_name: tool for tool in tool_specs(self.spec, listed)}
                if self._cache:
                    self._cache.write(self.spec, listed)
                life.session, life.scope.deadline = session, float("inf")
                life.ready.set()
                await life.over.wait()
                life.scope.deadline = anyio.current_time() + _CLOSE_TIMEOUT_S
        life.failure = f"it timed out, with no answer within {self.spec.start_timeout_s:g} s"
