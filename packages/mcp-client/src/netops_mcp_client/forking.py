"""Starting bundled servers as forks of one parent, which saves each of them its imports and most of its memory.

A command starts the parent before its own imports, so this module imports next to nothing.
"""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

_INHERITED = ("HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER")
# These take effect only as a program starts.
_OF_THE_INTERPRETER = ("PYTHON", "LD_", "OPENSSL_")
# macOS's own libraries do not survive a fork.
_IS_POSSIBLE = sys.platform == "linux"


def inherited_variables() -> dict[str, str]:
    return {name: os.environ[name] for name in _INHERITED if name in os.environ}


def can_fork(own_variables: Iterable[str]) -> bool:
    return _IS_POSSIBLE and not any(name.startswith(_OF_THE_INTERPRETER) for name in own_variables)


class _Parent:
    """One for the whole process. It starts with the first message, again if it dies, and ends with its last user."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0
        self._running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    @contextmanager
    def kept(self, entries: Iterable[str] = ()) -> Iterator[None]:
        """It imports these whenever it has nothing else to do."""
        with self._lock:
            self._users += 1
        try:
            for entry in entries if _IS_POSSIBLE else ():
                with suppress(OSError):  # a server's start meets it again, and says so
                    self.send(entry)
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    self._stop()

    def send(self, entry: str, descriptors: Iterable[int] = ()) -> subprocess.Popen[bytes]:
        """Gives the process that got it."""
        with self._lock:
            if self._running and self._running[0].poll() is not None:
                self._stop()
            self._running = self._running or self._start()
            socket.send_fds(self._running[1], [entry.encode()], [*descriptors])
            return self._running[0]

    def _start(self) -> tuple[subprocess.Popen[bytes], socket.socket]:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "netops_mcp_client.fork_parent"],
                env=inherited_variables(),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        return process, ours

    def _stop(self) -> None:
        if self._running:
            (process, channel), self._running = self._running, None
            channel.close()
            process.kill()
            process.wait()


PARENT = _Parent()


class Fork:
    """As much of a Popen as a server needs. Nothing here waits for the parent, so `pid` is None at first."""

    def __init__(
        self, entry: str, name: str, env: Mapping[str, str], watchdog: int, patience_s: float
    ) -> None:
        self._due = time.monotonic() + patience_s
        own = json.dumps({"name": name, "folder": str(Path.cwd()), "env": dict(env)})
        (their_input, to_them), (output, their_output), (errors, their_errors) = (os.pipe() for _ in range(3))
        self.stdin: IO[bytes] = os.fdopen(to_them, "wb", 0)
        self.stdout: IO[bytes] = os.fdopen(output, "rb", 0)
        self.stderr: IO[bytes] = os.fdopen(errors, "rb", 0)
        self._reports, theirs = socket.socketpair()
        self._heard = b""
        descriptors = [their_input, their_output, their_errors, theirs.detach()]
        try:
            self._parent = PARENT.send(entry, [*descriptors, watchdog])
        finally:
            for descriptor in descriptors:
                os.close(descriptor)
        self._reports.sendall(own.encode())
        self._reports.shutdown(socket.SHUT_WR)

    @property
    def pid(self) -> int | None:
        return self._reported(0)

    def poll(self) -> int | None:
        return self._reported(1)

    def close(self) -> None:
        if (
            self.pid is None and time.monotonic() >= self._due
        ):  # it hangs, and no server would ever start again
            self._parent.kill()
            self._parent.wait()
        self._reports.close()

    def _reported(self, line: int) -> int | None:
        with suppress(OSError):  # nothing is new
            self._heard += self._reports.recv(64, socket.MSG_DONTWAIT)
        lines = self._heard.split()
        return int(lines[line]) if line < len(lines) else None
