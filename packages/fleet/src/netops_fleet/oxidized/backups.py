"""The repository that OXIDIZED_REPO names. A configuration leaves it only with its secrets masked."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from netops_fleet.kit import Environment, FleetError
from netops_fleet.kit.known_devices import KnownDevices
from netops_fleet.kit.permits import System
from netops_formats.files import decode_text, user_path
from netops_routing.repository import File, Repository, device_of
from netops_security.redactor import RunRedactor
from netops_text.plain import suggest
from netops_types import UsageError
from netops_types.tools import MASK_KEY_VARIABLE

Result = TypeVar("Result")


@dataclass(frozen=True)
class _Reading:
    writes: bool = False


READ = _Reading()


class Backups(System):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self.repository = Repository(user_path(environment.require("REPO").strip()))
        self.known = KnownDevices(environment)
        key = environment.variable(MASK_KEY_VARIABLE)
        self._mask_key = bytes.fromhex(key) if key else secrets.token_bytes(32)
        self.lines = lru_cache(32)(self._lines)

    async def reading(self, work: Callable[[], Result]) -> Result:
        self.check(READ)
        try:
            return await asyncio.to_thread(work)
        except UsageError as error:
            raise FleetError(f"OXIDIZED_REPO: {error}") from None

    def name(self, path: str) -> str:
        return self.known.name(device_of(path))

    def files(self, devices: Sequence[str] | None) -> tuple[list[File], list[str]]:
        """Those of these devices, and the devices that have none. Raises FleetError if none has."""
        every = self.repository.files()
        if not devices:
            return every, []
        wanted = {self.known.key(name): name for name in devices}
        keys = {file: self.known.key(device_of(file.path)) for file in every}
        found = [file for file in every if keys[file] in wanted or file.path in devices]
        if not found:
            hint = suggest(devices[0], (self.name(file.path) for file in every))
            raise FleetError(f"The repository has no configuration of {devices[0]}. {hint}", "not_found")
        return found, [name for key, name in wanted.items() if key not in {keys[file] for file in found}]

    def file(self, device: str) -> File:
        found, _ = self.files([device])
        if exact := [file for file in found if file.path == device]:
            return exact[0]
        if len(found) > 1:
            raise FleetError(f"'{device}' could be {' or '.join(file.path for file in found[:5])}. Name one.")
        return found[0]

    def _lines(self, blob: str | None, path: str) -> list[str]:
        """Masked as a whole, since a diff cuts a line off from the one that shows it to be secret."""
        text = decode_text(self.repository.read(blob, path)) if blob else ""
        masked = RunRedactor(self._mask_key, hide_people=False).redact(text)
        return [line.rstrip() for line in masked.splitlines() if line.strip()]
