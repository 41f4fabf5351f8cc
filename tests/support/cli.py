"""Running the netops-agent command as a user does."""

import os
import select
import subprocess
import sys
import termios
import time

COMMAND = [sys.executable, "-m", "netops_agent"]


def run(*arguments, env=None, stdin=b"", timeout=120):
    done = subprocess.run(
        [*COMMAND, *arguments],
        env=os.environ | (env or {}),
        input=stdin,
        capture_output=True,
        timeout=timeout,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


class Terminal:
    """The command on a pseudo-terminal of 80 columns."""

    def __init__(self, *arguments, env=None):
        self._ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        variables = os.environ | {"TERM": "xterm", "LANG": "C.UTF-8"} | (env or {})
        self.process = subprocess.Popen(
            [*COMMAND, *arguments], env=variables, stdin=theirs, stdout=theirs, stderr=theirs
        )
        os.close(theirs)
        self._shown = b""

    def read_until(self, text=None):
        """With no text, until the command ends."""
        deadline = time.monotonic() + 120
        while text is None or text.encode() not in self._shown:
            assert select.select([self._ours], [], [], max(0, deadline - time.monotonic()))[0], self._shown
            try:
                self._shown += os.read(self._ours, 65536)
            except OSError:
                assert text is None, self._shown
                self.process.wait()
                os.close(self._ours)
                break
        return self._shown.decode().replace("\r\n", "\n")

    def type(self, line):
        os.write(self._ours, f"{line}\n".encode())
