"""The files under SYSLOG_PATH, on this machine or on a device of the inventory."""

import asyncio
import os
import stat
from pathlib import Path
from typing import NamedTuple, Protocol

from netops_fleet.kit import FleetError


class LogFile(NamedTuple):
    path: str
    size: int
    written: float
    """In seconds since 1970, by the collector's clock."""


class Files(Protocol):
    async def find(self) -> tuple[list[LogFile], list[str]]:
        """With what could not be listed. Links in a folder are not followed."""

    async def read(self, file: LogFile, start: int, size: int) -> bytes: ...

    async def aclose(self) -> None: ...


class LocalFiles:
    def __init__(self, root: Path) -> None:
        self._root = root

    async def read(self, file: LogFile, start: int, size: int) -> bytes:
        def read() -> bytes:
            with Path(file.path).open("rb") as stream:
                stream.seek(start)
                return stream.read(size)

        try:
            return await asyncio.to_thread(read)
        except OSError as error:
            raise FleetError(f"{error.strerror}.") from None

    async def aclose(self) -> None:
        pass

    def _walk(self) -> tuple[list[LogFile], list[str]]:
        errors: list[OSError] = []
        found = [] if self._root.is_dir() else [(self._root, self._root.stat())]
        for folder, _, names in () if found else os.walk(self._root, onerror=errors.append):
            for path in (Path(folder, name) for name in names):
                try:
                    found.append((path, path.lstat()))
                except OSError as error:
                    errors.append(error)
        files = [LogFile(str(path), s.st_size, s.st_mtime) for path, s in found if stat.S_ISREG(s.st_mode)]
        return files, [f"{error.filename} was not read: {error.strerror}." for error in errors]

    async def find(self) -> tuple[list[LogFile], list[str]]:
        try:
            return await asyncio.to_thread(self._walk)
        except OSError as error:
            raise FleetError(f"SYSLOG_PATH: cannot read {self._root}: {error.strerror}.") from None
