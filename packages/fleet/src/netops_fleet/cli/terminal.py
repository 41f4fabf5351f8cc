"""One interactive shell. Many devices refuse exec channels, or hang up after the first."""

import re
from typing import Any

import asyncssh

from netops_fleet.cli.commands import TERMINAL, CommandRefusedError
from netops_fleet.kit.errors import FleetError

_MAX_BYTES = 16 * 1024 * 1024
_PROMPT = re.compile(r"\w[\w.:/@()+~-]*[>#]")
_CONTROL = re.compile(r"\x1b(?:\[[0-9;?]*[A-Za-z]|[=>])|[\x00-\x08\x0b-\x1f]")
_PAGER = re.compile(r"-- ?More ?--")


def _plain(data: bytes | bytearray) -> str:
    """A carriage return with text after it begins a line, as NX-OS's does before its prompt."""
    return _CONTROL.sub("", re.sub(r"\r*\n\r?|\r+", "\n", data.decode(errors="replace")))


class Terminal:
    def __init__(self, connection: asyncssh.SSHClientConnection) -> None:
        self.connection = connection
        self.is_ready = False
        """At its prompt, with nothing left unread."""
        self._process: asyncssh.SSHClientProcess[Any]
        self._prompt = ""
        self._heard = bytearray()

    @property
    def heard(self) -> str:
        """Since the last command was typed."""
        return _plain(self._heard)

    async def open(self) -> None:
        self._process = await self.connection.create_process(
            term_type="vt100", term_size=(511, 1000), encoding=None, stderr=asyncssh.STDOUT
        )
        while not _PROMPT.fullmatch(await self._last_line()):
            pass
        self._type(TERMINAL[0])
        self._heard += b"\n"  # it may not echo
        # A banner's line can look like a prompt, but only the prompt comes again.
        while not (_PROMPT.fullmatch(line := await self._last_line()) and self.heard.count(line) > 1):
            pass
        if "(config" in line:
            raise FleetError("Its login opens in configuration mode, so nothing more was typed.")
        self._prompt = line
        await self.ask(TERMINAL[1])

    async def ask(self, line: str) -> str:
        self.is_ready = False
        self._heard.clear()
        self._type(line)
        while (last := await self._last_line()) != self._prompt:
            if _PAGER.match(last):
                raise CommandRefusedError(f"it pages its output. Allow the account `{TERMINAL[0]}`.")
        self.is_ready = True
        lines = self.heard.rstrip().split("\n")[:-1]
        return "\n".join(lines[1:] if lines and lines[0].strip().endswith(line) else lines)

    def _type(self, line: str) -> None:
        self._process.stdin.write(f"{line}\n".encode())

    async def _last_line(self) -> str:
        if not (chunk := await self._process.stdout.read(1 << 20)):
            raise ConnectionResetError("it closed the session")
        self._heard += chunk
        if len(self._heard) > _MAX_BYTES:
            raise CommandRefusedError(f"it sent over {_MAX_BYTES >> 20} MiB, and no prompt.")
        return _plain(self._heard[-300:]).rpartition("\n")[2].strip()
