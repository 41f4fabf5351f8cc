"""A change: lines typed into routers, as in RoutingBench's change.json."""

from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from netops_types import UsageError
from netops_types.files import MIB, read_json

MAX_CHANGE_BYTES = 16 * MIB
_UNKNOWN_KEY = 'there is no such key. To remove a line, put it in add_lines after "no"'


class Edit(BaseModel, frozen=True, extra="forbid"):
    device: str
    add_lines: list[str]
    """To remove a line, type it after "no"."""
    description: str = ""


def read_changes(file: Path) -> list[Edit]:
    """Raises UsageError."""
    edits = read_json(file, MAX_CHANGE_BYTES)
    try:
        return TypeAdapter(list[Edit]).validate_python([edits] if isinstance(edits, dict) else edits)
    except ValidationError as error:
        # A misspelt key also leaves one missing, and is the cause of both.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        where = "".join(f"edit {at + 1}: " if isinstance(at, int) else f"{at}: " for at in first["loc"][:2])
        shape = '[{"device": NAME, "add_lines": [LINE, ...]}]'
        why = _UNKNOWN_KEY if first["type"] == "extra_forbidden" else first["msg"]
        raise UsageError(f"{file}: {where}{why}. A change is {shape}.") from None
