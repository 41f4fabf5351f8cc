"""Changing some keys of a TOML file that a person keeps. Its comments, layout and other keys stay."""

import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from netops_formats.files import decode_text, read_bytes, write_whole
from netops_formats.toml import MAX_TOML_BYTES, parse_toml
from netops_types import UsageError


class TomlFile:
    def __init__(self, path: Path) -> None:
        """Raises UsageError. A file that is not there reads as an empty one."""
        self.path, self.is_new = path, not path.exists()
        data = b"" if self.is_new else read_bytes(path, MAX_TOML_BYTES)
        self.stored = parse_toml(data, path)
        self._line_end = "\r\n" if b"\r\n" in data else "\n"
        try:
            self.document = tomlkit.parse(decode_text(data))
        except TOMLKitError as error:
            raise UsageError(f"{path}: cannot be edited: {error}. Change it by hand.") from None
        self._unedited = self.document.as_string()

    @property
    def needs_saving(self) -> bool:
        return self.is_new or self.document.as_string() != self._unedited

    def table(self, name: str) -> dict[str, Any]:
        """As it is stored. Raises UsageError."""
        found = self.stored.get(name, {})
        if not isinstance(found, dict):
            raise UsageError(f"{self.path}: {name}: must be a table, written as [{name}].")
        return found

    def put(self, table: str, key: str, value: object) -> None:
        if self.table(table).get(key) != value:
            self.document.setdefault(table, tomlkit.table())[key] = value

    def back_up(self) -> Path:
        """NAME.bak is the newest backup. An earlier one moves to the next free NAME.bak.N."""
        backup = self.path.with_name(f"{self.path.name}.bak")
        if backup.exists():
            numbered = (backup.with_name(f"{backup.name}.{number}") for number in count(1))
            backup.rename(next(each for each in numbered if not each.exists()))
        backup.touch(0o600)
        return shutil.copyfile(self.path, backup)

    def save(self, *, private: bool = False) -> None:
        """Raises OSError. A link stays a link, and the file keeps its owner and, unless `private`, its mode."""
        target = self.path.resolve()
        old = None if self.is_new else target.stat()
        write_whole(target, self.document.as_string().replace("\n", self._line_end))
        if old:
            with suppress(PermissionError):  # only root may give a file away
                os.chown(target, old.st_uid, old.st_gid)
            if not private:
                target.chmod(old.st_mode)
