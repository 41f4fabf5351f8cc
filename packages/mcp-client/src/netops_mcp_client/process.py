"""A server's process, and the promise that nothing of it outlives us."""

import asyncio
import os
import signal
import subprocess
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from functools import partial

from netops_mcp_client.forking import PARENT, Fork, can_fork, inherited_variables
from netops_types.tools import CALL_TIMEOUT_VARIABLE, LEAN_VARIABLE, ServerSpec

MAX_MESSAGE_BYTES = 8 * 1024 * 1024

_GRACE_S = 0.5
_POLL_S = 0.005
_MAX_STDERR_LINE = 1000
# Reads the group's id, and waits for its standard input to close, as it does when we are killed outright.
_WATCHDOG = 'read group && { read _; kill -s KILL -- "-$group"; }'


class ServerProcess:
    stdin: asyncio.StreamWriter

    def __init__(self, process: subprocess.Popen[bytes] | Fork) -> None:
        self.stdout, self._stderr = (asyncio.StreamReader(MAX_MESSAGE_BYTES) for _ in range(2))
        self.oversized = False
        self._process = process
        self._pipes: list[asyncio.BaseTransport] = []
        self._last_words = ""
        self._listening = asyncio.create_task(self._listen())

    async def connect(self) -> None:
        loop, process = asyncio.get_running_loop(), self._process
        for pipe, reader in ((process.stdout, self.stdout), (process.stderr, self._stderr)):
            reading, _ = await loop.connect_read_pipe(partial(asyncio.StreamReaderProtocol, reader), pipe)
            self._pipes.append(reading)
        writing, protocol = await loop.connect_write_pipe(
            lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader()), process.stdin
        )
        self._pipes.append(writing)
        self.stdin = asyncio.StreamWriter(writing, protocol, None, loop)

    async def why_gone(self) -> str:
        if self.oversized:
            return f"its reply is too large (the size limit is {MAX_MESSAGE_BYTES >> 20} MiB); ask for less"
        await self._exits_within(_GRACE_S)
        await asyncio.wait([self._listening], timeout=0.1)
        status = self._process.poll()
        how = "it closed the connection" if status is None else f"it exited with status {status}"
        return f"{how}: {self._last_words}" if self._last_words else how

    async def stop(self) -> None:
        with suppress(AttributeError):  # it was never connected
            self.stdin.close()
        try:
            self._signal(signal.SIGTERM)
            await self._exits_within(_GRACE_S)
        finally:
            self._signal(signal.SIGKILL)
            self._listening.cancel()
            for pipe in self._pipes:  # a grandchild that left the group may hold them open
                pipe.close()
        await self._exits_within(_GRACE_S)

    def _signal(self, number: signal.Signals) -> None:
        with suppress(ProcessLookupError, PermissionError):
            if group := self._process.pid:  # a fork that comes too late finds its input closed
                os.killpg(group, number)

    async def _exits_within(self, seconds: float) -> None:
        for _ in range(int(seconds / _POLL_S)):
            if self._process.poll() is not None:
                return
            await asyncio.sleep(_POLL_S)

    async def _listen(self) -> None:
        """Keep the last line of standard error. It explains a crash, and is redacted as a tool error."""
        while True:
            try:
                line = await self._stderr.readline()
            except ValueError:
                continue
            if not line:
                return
            # Part of a line could be a secret without the name that marks it.
            if line.strip() and len(line) <= _MAX_STDERR_LINE:
                self._last_words = line.decode(errors="replace").strip()


@asynccontextmanager
async def spawn(spec: ServerSpec) -> AsyncIterator[ServerProcess]:
    """Start the server in a process group of its own. Raises OSError."""
    env = inherited_variables() | dict(spec.env)
    if spec.is_told_timeout:
        env[CALL_TIMEOUT_VARIABLE] = str(spec.timeout_s)
    if spec.entry:
        env[LEAN_VARIABLE] = "true"
    pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
    # The watchdog comes first, and nothing is awaited until it knows the server. asyncio's own way to start
    # a process gives the pid only after other tasks have run, and a kill meanwhile would leave the server.
    with ExitStack() as exits:
        watchdog = exits.enter_context(
            subprocess.Popen(
                ["/bin/sh", "-c", _WATCHDOG],
                env={},
                stdin=pipe,
                stdout=nowhere,
                stderr=nowhere,
                bufsize=0,
                start_new_session=True,
            )
        )
        exits.callback(watchdog.kill)
        assert watchdog.stdin
        process: subprocess.Popen[bytes] | Fork
        if spec.entry and can_fork(spec.env):
            exits.enter_context(PARENT.kept())
            process = Fork(spec.entry, f"{spec.id}-mcp", env, watchdog.stdin.fileno(), spec.start_timeout_s)
            exits.enter_context(closing(process))
        else:
            process = subprocess.Popen(
                spec.command, env=env, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
            )
            watchdog.stdin.write(b"%d\n" % process.pid)
        server = ServerProcess(process)
        try:
            await server.connect()
            yield server
        finally:
            await server.stop()
