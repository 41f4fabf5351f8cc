"""Stored runs, and beside them the maps from their pseudonyms back to people."""

import json
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from netops_formats.files import decode_text, write_whole
from netops_text.plain import some_of
from netops_types import UsageError
from netops_types.diagnosis import SCHEMA_VERSION
from netops_types.records import StoredRun, is_demo

_TIME_CHARACTERS = len("20261225-031000")
_LABEL = re.compile(rb'\n "label": "([^"]*)')
_HEAD_BYTES = 64 * 1024
_RUNS_AT_ONCE = 1024


def new_run_id(now: datetime) -> str:
    return f"{now.astimezone(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"


class DamagedRunError(UsageError):
    pass


class RunStore:
    def __init__(self, state_dir: Path) -> None:
        self._runs = state_dir / "runs"
        self._pseudonyms = state_dir / "pseudonyms"
        self._sweeps = state_dir / "sweeps"

    def path(self, run_id: str) -> Path:
        return self._runs / f"{run_id}.json"

    def save(self, run: StoredRun, pseudonyms: Mapping[str, str]) -> None:
        """Raises OSError."""
        run_id = run.diagnosis.run_id
        write_whole(self.path(run_id), run.model_dump_json(indent=1))
        if pseudonyms:
            write_whole(self._pseudonyms / f"{run_id}.json", json.dumps(dict(pseudonyms)))

    def ids(self) -> list[str]:
        """Newest first. An id begins with its second, and within one the files' times decide."""
        paths = list(self._runs.glob("*.json"))
        seconds = Counter(path.stem[:_TIME_CHARACTERS] for path in paths)

        def order(path: Path) -> tuple[bool, str, int]:
            second, written = path.stem[:_TIME_CHARACTERS], 0
            with suppress(FileNotFoundError):  # a prune may be at work
                written = path.lstat().st_mtime_ns if seconds[second] > 1 else 0
            return second[:8].isdigit(), second, written

        return [path.stem for path in sorted(paths, key=order, reverse=True)]

    def resolve(self, name: str) -> str:
        """`last`, or the start of an id or of its random part. Raises UsageError."""
        ids, name = self.ids(), name.strip()
        if not ids:
            raise UsageError(f"RUN: no run is stored in {self._runs} yet.")
        if name in ids:  # also where a copy of its file begins the same
            return name
        found = ids[:1] if name == "last" else [id for id in ids if name and id.startswith(name)]
        found = found or [id for id in ids if name and id.rpartition("-")[2].startswith(name)]
        if len(found) > 1:
            raise UsageError(f"RUN: '{name}' could be {some_of(found, 5)}. Give more of it.")
        if not found:
            raise UsageError(f"RUN: there is no run '{name}'. netops-agent runs lists them.")
        return found[0]

    def is_demo(self, run_id: str) -> bool:
        """By its label, at the top of its file. Loading each run of a year's ledger would take minutes."""
        with suppress(OSError, ValueError), self.path(run_id).open("rb") as file:
            found = _LABEL.search(file.read(_HEAD_BYTES))
            return bool(found and is_demo(found[1].decode()))
        return False

    def marking_demos(self, records: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
        """Release 0.1.0 marked no demo's records, so only their runs can say."""
        is_demo_run = lru_cache(_RUNS_AT_ONCE)(self.is_demo)
        for record in records:
            yield record | {"demo": record.get("demo") or is_demo_run(str(record.get("run_id")))}

    def load(self, run_id: str) -> StoredRun:
        return self.load_file(self.path(run_id))

    @staticmethod
    def load_file(path: Path) -> StoredRun:
        try:
            stored = json.loads(decode_text(path.read_bytes()))
            if stored.get("schema_version", 0) > SCHEMA_VERSION:
                raise DamagedRunError(f"{path}: a later netops-agent stored it. Upgrade to read it.")
            return StoredRun.model_validate(stored)
        except OSError as error:
            problem = f"cannot be read: {error.strerror}"
        except ValidationError as error:
            first = error.errors()[0]
            problem = f"is damaged: {'.'.join(map(str, first['loc']))}: {first['msg']}"
        except (AttributeError, RecursionError, TypeError, ValueError):
            problem = "is damaged: it is not the JSON of a run"
        raise DamagedRunError(f"{path} {problem}.")

    def older_than(self, moment: datetime) -> list[str]:
        """The runs that began earlier. Files of other names are none of ours."""
        limit = new_run_id(moment)[:_TIME_CHARACTERS]
        return [id for id in self.ids() if re.match(r"\d{8}-\d{6}-", id) and id < limit]

    def delete(self, ids: Iterable[str]) -> list[str]:
        """With all that is kept of them. Gives those that no other process deleted first. Raises UsageError."""
        deleted = []
        for id in ids:
            try:
                (self._pseudonyms / f"{id}.json").unlink(missing_ok=True)
                (self._sweeps / f"{id}.json.gz").unlink(missing_ok=True)
                self.path(id).unlink()
            except FileNotFoundError:
                continue
            except OSError as error:
                raise UsageError(f"{error.filename}: cannot be deleted: {error.strerror}.") from None
            deleted.append(id)
        return deleted

    def pseudonyms(self, run_id: str) -> dict[str, str]:
        try:
            return TypeAdapter(dict[str, str]).validate_json(
                (self._pseudonyms / f"{run_id}.json").read_bytes()
            )
        except (OSError, ValueError):
            return {}
