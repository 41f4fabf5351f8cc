"""The folder that ROUTING_SNAPSHOT names, loaded once and again when a file in it changes."""

import asyncio
import os
import secrets
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from netops_fleet.kit import FleetError
from netops_fleet.kit.permits import System
from netops_formats.files import user_path
from netops_routing.changes import Edit, read_changes
from netops_routing.external import read_external
from netops_routing.snapshot import Snapshot, load_snapshot, snapshot_files, snapshot_repository
from netops_security.redactor import RunRedactor
from netops_types import UsageError
from netops_types.tools import MASK_KEY_VARIABLE

Result = TypeVar("Result")
# Two calls must not both load a large snapshot, and the engine is bound by one processor anyway.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class _Reading:
    writes: bool = False


READ = _Reading()


async def computed(work: Callable[..., Result], *arguments: Any, **keywords: Any) -> Result:
    def alone() -> Result:
        with _ONE_AT_A_TIME:
            return work(*arguments, **keywords)

    try:
        return await asyncio.to_thread(alone)
    except UsageError as error:
        raise FleetError(str(error)) from None


class Configurations(System):
    @property
    def ignore_as_set(self) -> bool:
        return self.environment.flag("IGNORE_AS_SET", default=False)

    async def snapshot(self) -> Snapshot:
        self.check(READ)
        loaded = await computed(_current, user_path(self.environment.require("SNAPSHOT").strip()))
        return await self._with_external(loaded)

    async def _with_external(self, snapshot: Snapshot) -> Snapshot:
        if not (given := (self.environment.get("EXTERNAL") or "").strip()):
            return snapshot
        return snapshot.with_external(
            await computed(read_external, given if given == "default" else str(user_path(given)))
        )

    async def changed(self, edits: Sequence[Edit] | None = None) -> Snapshot:
        """With no edits, by the file or second folder that ROUTING_CHANGE names."""
        if edits is None:
            if (file := self.environment.get("CHANGE")) is None:
                raise FleetError("No change was given, and ROUTING_CHANGE is not set.")
            if (place := user_path(file.strip())).is_dir():
                return await self._with_external(await computed(_current, place))
            edits = await computed(read_changes, place)
        return await computed((await self.snapshot()).changed, edits)

    async def snapshot_in(self, phase: str) -> Snapshot:
        return await (self.changed() if phase == "after" else self.snapshot())

    def masked(self, text: str) -> str:
        """Results are redacted too, but by then a line is cut off from the one that shows it to be secret."""
        key = self.environment.variable(MASK_KEY_VARIABLE)
        return RunRedactor(bytes.fromhex(key) if key else secrets.token_bytes(32), hide_people=False).redact(
            text
        )


def _current(folder: Path) -> Snapshot:
    try:
        if repository := snapshot_repository(folder):
            return _loaded(folder, hash(repository.head()))
        configs, names, topology = snapshot_files(folder)
        files = [*(f"{configs}/{name}" for name in names), *([str(topology)] if topology else [])]
        stamps = tuple((found.st_mtime_ns, found.st_size) for found in map(os.stat, files))
    except OSError as error:
        raise UsageError(f"ROUTING_SNAPSHOT: {error.filename}: {error.strerror}.") from None
    return _loaded(folder, hash((tuple(names), stamps)))


@lru_cache(2)
def _loaded(folder: Path, _version: int) -> Snapshot:
    return load_snapshot(folder)
