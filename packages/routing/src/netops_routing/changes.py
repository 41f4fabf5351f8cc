"""A change: lines typed into routers, pasted into a text file or listed as in RoutingBench's change.json."""

import re
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from netops_formats.files import MIB, parse_json, read_text
from netops_types import UsageError

MAX_CHANGE_BYTES = 16 * MIB
_JSON = re.compile(r'\s*(?:\[\s*(?:[{\]"]|$)|\{\s*")')
_UNKNOWN_KEY = 'there is no such key. To remove a line, put it in add_lines after "no"'


class Edit(BaseModel, frozen=True, extra="forbid"):
    device: str
    add_lines: list[str]
    """To remove a line, type it after "no"."""
    description: str = ""


_EDITS = TypeAdapter(list[Edit])


def read_changes(file: Path, device: str | None = None) -> list[Edit]:
    """`device` is for a file of pasted lines. Raises UsageError."""
    text = read_text(file, MAX_CHANGE_BYTES)
    if not text.strip():  # as a failed export leaves it, and it would pass the gate
        raise UsageError(f"{file}: is empty.")
    if file.suffix.lower() != ".json" and not _JSON.match(text):
        if device is None:
            raise UsageError(f"{file}: is not JSON. If it holds CLI lines, name their router with --device.")
        return [Edit(device=device, add_lines=text.replace("\xa0", " ").split("\n"))]
    if device is not None:
        raise UsageError(f"{file}: names its own devices, so leave out --device.")
    edits = parse_json(text, file)
    try:
        return _EDITS.validate_python([edits] if isinstance(edits, dict) else edits)
    except ValidationError as error:
        # A misspelt key also leaves one missing, and is the cause of both.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        where = "".join(f"edit {at + 1}: " if isinstance(at, int) else f"{at}: " for at in first["loc"][:2])
        shape = '[{"device": NAME, "add_lines": [LINE, ...]}]'
        why = _UNKNOWN_KEY if first["type"] == "extra_forbidden" else first["msg"]
        raise UsageError(f"{file}: {where}{why}. A change is {shape}.") from None
