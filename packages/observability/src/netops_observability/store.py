"""Stored runs, and beside them the maps from their pseudonyms back to people."""

import json
import secrets
import tempfile
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from netops_types.records import StoredRun


def new_run_id(now: datetime) -> str:
    return f"{now.astimezone(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(4)}"


class RunStore:
    def __init__(self, state_dir: Path) -> None:
        self._runs = state_dir / "runs"
        self._pseudonyms = state_dir / "pseudonyms"

    def path(self, run_id: str) -> Path:
        return self._runs / f"{run_id}.json"

    def save(self, run: StoredRun, pseudonyms: Mapping[str, str]) -> None:
        """Raises OSError."""
        run_id = run.diagnosis.run_id
        write_whole(self.path(run_id), run.model_dump_json(indent=1))
        if pseudonyms:
            write_whole(self._pseudonyms / f"{run_id}.json", json.dumps(dict(pseudonyms)))

    def pseudonyms(self, run_id: str) -> dict[str, str]:
        try:
            return dict(json.loads((self._pseudonyms / f"{run_id}.json").read_bytes()))
        except (OSError, ValueError):
            return {}


def write_whole(path: Path, text: str) -> None:
    """The file appears complete or not at all, with mode 0600."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8", dir=path.parent, suffix=".tmp", delete=False
    ) as file:
        try:
            file.write(text)
            file.flush()
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
