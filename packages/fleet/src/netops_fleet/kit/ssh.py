"""Commands over SSH. A command is a fixed template, and each value fills it as one quoted word."""

import asyncio
import shlex
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import asyncssh

from netops_fleet.kit.driver import Driver
from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.network_errors import unreachable
from netops_fleet.kit.ssh_login import Logins
from netops_inventory.records import InventoryDevice
from netops_text.plain import one_line

_MAX_OUTPUT_BYTES = 32 * 1024 * 1024
# sshd allows ten sessions on one connection.
_SESSIONS = 6
# An ordinary user's PATH lacks the folders where ip and nft live.
_PREAMBLE = 'export LC_ALL=C PATH="$PATH:/usr/sbin:/sbin" SUDO={sudo}; '


@dataclass(frozen=True)
class Command:
    template: str
    writes: bool = False

    def __str__(self) -> str:
        return f"`{one_line(self.template, 200)}`"

    @property
    def program(self) -> str:
        return self.template.removeprefix("$SUDO ").split()[0]


@dataclass(frozen=True)
class Output:
    status: int | None
    text: str
    errors: str

    def checked(self, what: str) -> str:
        if self.status == 0:
            return self.text
        said = one_line(self.errors or self.text, 300)
        if any(sign in said.lower() for sign in ("permission denied", "not permitted")):
            raise FleetError(f"The account lacks the permission to run {what}. It said: {said}")
        raise FleetError(f"{what} failed: {said or f'status {self.status}'}")


class Ssh(Driver):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._logins = Logins(self.known_hosts, environment)
        self._sessions: defaultdict[str, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(_SESSIONS)
        )

    async def run(self, device: InventoryDevice, command: Command, **values: str | int | list[str]) -> Output:
        """A list gives several words."""
        self.check(command)
        words = {
            name: shlex.join(value if isinstance(value, list) else [str(value)])
            for name, value in values.items()
        }
        if not all(word.isprintable() for word in words.values()):
            raise FleetError("Refused: a value holds a control character.")
        try:
            async with asyncio.timeout(self.environment.timeout_s), self._sessions[device.name]:
                line = _PREAMBLE.format(
                    sudo="'sudo -n'" if device.sudo else ""
                ) + command.template.format_map(words)
                return await self._execute(await self._connection(device), line)
        except (OSError, asyncssh.Error) as error:
            self._logins.drop(device)
            raise unreachable(f"{device.host} port {device.port or 22}", error, "the inventory") from None

    async def text(self, device: InventoryDevice, command: Command, **values: str) -> str:
        """Raises FleetError if the command fails."""
        return (await self.run(device, command, **values)).checked(command.program)

    async def aclose(self) -> None:
        self._logins.close()

    async def _connection(self, device: InventoryDevice) -> asyncssh.SSHClientConnection:
        return await self._logins.to(device)

    @staticmethod
    async def _execute(connection: asyncssh.SSHClientConnection, line: str) -> Output:
        async def read(stream: asyncssh.SSHReader[Any]) -> str:  # of bytes, which not every release can tell
            data = bytearray()
            while chunk := await stream.read(1 << 20):
                data += chunk
                if len(data) > _MAX_OUTPUT_BYTES:
                    raise FleetError(f"Its answer is over {_MAX_OUTPUT_BYTES >> 20} MiB. Ask for less.")
            return data.decode(errors="replace")

        async with connection.create_process(line, encoding=None, stdin=asyncssh.DEVNULL) as process:
            text, errors = await asyncio.gather(read(process.stdout), read(process.stderr))
            await process.wait_closed()
            return Output(process.exit_status, text, errors)
