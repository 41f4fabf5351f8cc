"""A server's process, and the promise that nothing of it outlives us."""

import asyncio
import os
import signal
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from netops_types.tools import ServerSpec

MAX_MESSAGE_BYTES = 8 * 1024 * 1024

_INHERITED = ("HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER")
_GRACE_S = 0.5
_MAX_STDERR_LINE = 1000
# Waits for its standard input to close, which also happens when we are killed outright.
_WATCHDOG = 'read _; kill -s KILL -- "-$0"'


class ServerProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout and process.stderr
        self.stdin, self.stdout, self._stderr = process.stdin, process.stdout, process.stderr
        self.oversized = False
        self._process = process
        self._last_words = ""
        self._listening = asyncio.create_task(self._listen())

    async def why_gone(self) -> str:
        if self.oversized:
            return f"its reply is too large (the size limit is {MAX_MESSAGE_BYTES >> 20} MiB); ask for less"
        await self._exits_within(_GRACE_S)
        await asyncio.wait([self._listening], timeout=0.1)
        status = self._process.returncode
        how = "it closed the connection" if status is None else f"it exited with status {status}"
        return f"{how}: {self._last_words}" if self._last_words else how

    async def stop(self) -> None:
        self.stdin.close()
        try:
            self._signal(signal.SIGTERM)
            await self._exits_within(_GRACE_S)
        finally:
            self._signal(signal.SIGKILL)
            self._listening.cancel()
        await self._exits_within(_GRACE_S)
        # A grandchild that left the group may hold the pipes open, and asyncio offers no other way.
        self._process._transport.close()  # type: ignore[attr-defined]

    def _signal(self, number: signal.Signals) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, number)

    async def _exits_within(self, seconds: float) -> None:
        # Process.wait() also waits for the pipes, which the server's children may hold.
        for _ in range(int(seconds / 0.01)):
            if self._process.returncode is not None:
                return
            await asyncio.sleep(0.01)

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
    env = {name: os.environ[name] for name in _INHERITED if name in os.environ} | dict(spec.env)
    pipe = subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *spec.command,
        env=env,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        start_new_session=True,
        limit=MAX_MESSAGE_BYTES,
    )
    server = ServerProcess(process)
    watchdog = None
    try:
        watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG, str(process.pid)],
            env={},
            stdin=pipe,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        yield server
    finally:
        try:
            await server.stop()
        finally:
            if watchdog:
                watchdog.kill()
                watchdog.communicate()
