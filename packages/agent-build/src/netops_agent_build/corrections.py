"""What people said was wrong with earlier answers. The service writes the file, and every run reads it."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from netops_formats.files import write_whole
from netops_text.names import name_key
from netops_types import Diagnosis

_MAX_MENTIONED = 2


class Correction(BaseModel):
    site: str | None
    blamed: list[str]
    """By the answer that was wrong."""
    at_fault: list[str]
    """As the person said."""
    note: str

    def bears_on(self, later: Diagnosis) -> bool:
        """At the same site, it blames what either of them did, or finds nothing again."""
        if name_key(self.site or "") != name_key(later.site or ""):
            return False
        if later.root_cause is None:
            return bool(later.site and not self.blamed and later.status != "answered")
        named = set(map(name_key, self.blamed + self.at_fault))
        return not named.isdisjoint(map(name_key, later.root_cause.entities))


_LIST = TypeAdapter(list[Correction])


class Corrections:
    def __init__(self, state: Path, *, is_demo: bool) -> None:
        self._file = state / ("demo-corrections.json" if is_demo else "corrections.json")

    def replace(self, newest_first: Sequence[Correction]) -> None:
        """Raises OSError."""
        if newest_first:
            write_whole(self._file, _LIST.dump_json(list(newest_first)))
        else:
            self._file.unlink(missing_ok=True)

    def notes_for(self, diagnosis: Diagnosis) -> list[str]:
        stored = _LIST.validate_json(self._file.read_bytes()) if self._file.exists() else []
        return [each.note for each in stored if each.bears_on(diagnosis)][:_MAX_MENTIONED]
