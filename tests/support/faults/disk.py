"""A small disk that can fill up or turn read-only: a tmpfs in a mount namespace of its own."""

import os
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

PAGE = os.sysconf("SC_PAGE_SIZE")
_SHELL = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else []), "sh"]


@cache
def can_mount():
    with suppress(OSError):
        command = [*_SHELL, "-c", "mount -t tmpfs none /mnt"]
        return subprocess.run(command, capture_output=True).returncode == 0
    return False


class SmallDisk:
    def __init__(self, folder):
        folder.mkdir()
        self._folder = folder

    def __enter__(self):
        self._shell = subprocess.Popen(_SHELL, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self._run(f"mount -t tmpfs -o size=4m none '{self._folder}'")
        self.path = Path(f"/proc/{self._shell.pid}/root{self._folder}")
        return self

    def __exit__(self, *_):
        self._shell.communicate()

    @property
    def inside(self):
        """Goes before a command that needs the folder's own path. SQLite resolves `path` to the folder outside."""
        user = ["--user", "--preserve-credentials"] if os.geteuid() else []
        return ["nsenter", "--target", str(self._shell.pid), "--mount", *user]

    @property
    def free_bytes(self):
        found = os.statvfs(self.path)
        return 0 if found.f_flag & os.ST_RDONLY else found.f_bavail * found.f_frsize

    def fill(self, pages_left):
        with suppress(OSError):  # the run may take a page meanwhile
            (self.path / "ballast").write_bytes(bytes(max(0, self.free_bytes - pages_left * PAGE)))

    def make_read_only(self):
        # The kernel refuses while a file is open for writing.
        self._run(f"until mount -o remount,ro '{self._folder}' 2>/dev/null; do :; done")

    def _run(self, command):
        print(f"{command}; echo $?", file=self._shell.stdin, flush=True)
        assert self._shell.stdout.readline() == "0\n", command
