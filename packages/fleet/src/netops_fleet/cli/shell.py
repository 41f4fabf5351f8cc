"""Typing a command at a device, and telling an answer from a refusal."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

import asyncssh

from netops_fleet.cli import commands
from netops_fleet.cli.commands import CliCommand, CommandRefusedError, Value
from netops_fleet.cli.terminal import Terminal
from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import MISREAD, FleetError, UnreachableError
from netops_fleet.kit.network_errors import unreachable
from netops_fleet.kit.ssh import Ssh
from netops_inventory.records import InventoryDevice
from netops_text.plain import one_line

Item = TypeVar("Item")
_MAX_QUOTED = 1500
# What comes before an answer: the time, and the mark under a word that was not understood.
_PREAMBLE = re.compile(
    r"(?:[ \t^]*\n|\w{3} \w{3} +\d+ [\d:.]+ \S+(?:\n|$)|(?:Load for five|Time source is|No time source).*\n)*"
)
_NOTHING = re.compile(
    r"(?:% ?|Note: +)[^\n]*(?:not (?:active|enabled|running|in table)|inactive|No (?:router process|matching routes))"
    r"|No (?:spanning tree instance|transceiver present)|ERROR: No neighbour information",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"%(?![\w-]+-\d-)|(?:Command )?authorization failed|Syntax error|Invalid (?:command|input)|Permission denied"
    r"|Unknown command|ERROR:",
    re.IGNORECASE,
)


class UnreadError(CommandRefusedError):
    """The answer is in no form that is known. The message holds its text."""


class CliShell(Ssh):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._terminals: dict[str, Terminal] = {}
        self._typing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def show(self, device: InventoryDevice, command: CliCommand, **values: Value) -> str:
        """Empty if the device says that the protocol is off, or that it has nothing of the kind."""
        self.check(command)
        line = command.line(device.platform, **values)
        said = await self._type(device, line, is_slow=command is commands.TRACEROUTE)
        said = _PREAMBLE.sub("", said + "\n", count=1).rstrip()
        if re.match(r'\{\s*"errors"', said):
            said = f"% {one_line(said, 300)}"
        if _NOTHING.match(said.lstrip()) and command not in (commands.PING, commands.TRACEROUTE):
            return ""
        if not _REFUSAL.match(said.lstrip()):
            return said
        if await self._is_off(device, command):
            return ""
        raise CommandRefusedError(f"it refused `{line}`: {one_line(said, 200)}")

    async def read(
        self,
        device: InventoryDevice,
        command: CliCommand,
        parse: Callable[[str], Iterable[Item]],
        **values: Value,
    ) -> list[Item]:
        """`parse` raises one of MISREAD at a form that it does not know."""
        said = await self.show(device, command, **values)
        try:
            return list(parse(said))
        except MISREAD:
            line = command.line(device.platform, **values)
            text = f"It said:\n{said[:_MAX_QUOTED]}" if said else "It said nothing."
            raise UnreadError(f"its answer to `{line}` is in no known form. {text}") from None

    async def _is_off(self, device: InventoryDevice, command: CliCommand) -> bool:
        if not (command.feature and device.platform == "nxos"):
            return False
        with suppress(CommandRefusedError):
            features = await self.show(device, commands.FEATURES)
            return set(re.findall(rf"^{command.feature} +\d+ +(\w+)", features, re.MULTILINE)) == {"disabled"}
        return False

    async def _type(self, device: InventoryDevice, line: str, *, is_slow: bool) -> str:
        """Of a command that `is_slow`, what has come when time is up is the answer."""
        async with self._typing[device.name]:
            try:
                async with asyncio.timeout(self.environment.timeout_s):
                    if (terminal := self._terminals.get(device.name)) and terminal.is_ready:
                        with suppress(OSError, asyncssh.Error):  # devices close a session that is idle
                            return await terminal.ask(line)
                    return await (await self._open(device)).ask(line)
            except TimeoutError:
                terminal = self._terminals.get(device.name)
                if is_slow and terminal and line in terminal.heard:
                    return terminal.heard.partition(line)[2].rpartition("\n")[0]
                raise UnreachableError(
                    f"No prompt came within {self.environment.timeout_s:g} s, for `{line}`."
                ) from None
            except (OSError, asyncssh.Error) as error:
                raise unreachable(f"{device.host} port {device.port or 22}", error, "the inventory") from None
            finally:
                # The rest of an answer must not pass for the next, and IOS gives a connection only one shell.
                if (terminal := self._terminals.get(device.name)) and not terminal.is_ready:
                    terminal.connection.abort()

    async def _open(self, device: InventoryDevice) -> Terminal:
        if old := self._terminals.pop(device.name, None):
            old.connection.abort()
            await old.connection.wait_closed()
        terminal = self._terminals[device.name] = Terminal(await self._connection(device))
        try:
            await terminal.open()
        except asyncssh.ChannelOpenError as error:
            raise FleetError(f"It gave {device.username} no shell: {error.reason}.") from None
        return terminal
