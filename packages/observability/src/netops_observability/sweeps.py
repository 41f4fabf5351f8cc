"""Sweeps, kept as baselines. Each is a stored run, compressed, in a folder of its own, where no list of runs looks."""

import gzip
import zlib
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from netops_formats.files import write_whole
from netops_types.records import PastSweep, StoredRun

KEPT_FOR = timedelta(days=7)
_SUFFIX = ".json.gz"


class SweepStore:
    def __init__(self, state_dir: Path) -> None:
        self._folder = state_dir / "sweeps"

    def save(self, run: StoredRun) -> None:
        """Those more than a week older than it are deleted. Raises OSError."""
        write_whole(
            self._folder / f"{run.diagnosis.run_id}{_SUFFIX}",
            gzip.compress(run.model_dump_json().encode(), 6),
        )
        for began, path in self._files():
            if run.started_at - began > KEPT_FOR:
                path.unlink(missing_ok=True)

    def newest_first(self) -> list[PastSweep]:
        return [PastSweep(began, partial(_load, path)) for began, path in self._files()]

    def _files(self) -> list[tuple[datetime, Path]]:
        found = []
        for path in self._folder.glob(f"*{_SUFFIX}"):
            with suppress(ValueError):  # no file of ours
                found.append((datetime.strptime(path.name[:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC), path))
        return sorted(found, reverse=True)


def _load(path: Path) -> StoredRun | None:
    try:
        return StoredRun.model_validate_json(gzip.decompress(path.read_bytes()))
    except (EOFError, OSError, ValueError, zlib.error):
        return None
