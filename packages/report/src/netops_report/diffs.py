"""A changed configuration as the lines that went and the lines that came."""

import difflib
from typing import Any, Literal, NamedTuple

from netops_report.records import Fields
from netops_report.wording import field_value


class DiffLine(NamedTuple):
    change: Literal["added", "removed", "same", "heading"]
    text: str


def of_edits(rows: list[Fields]) -> list[DiffLine]:
    """From records that each say that one line was added or removed."""
    if not all(row.get("action") in ("added", "removed") and "line" in row for row in rows):
        return []
    lines, place = [], None
    for row in rows:
        here = ", ".join(field_value(row[key]) for key in ("device", "time", "by", "under") if row.get(key))
        lines += [DiffLine("heading", here)] if here != place else []
        lines.append(DiffLine(row["action"], field_value(row["line"])))
        place = here
    return lines


def between(then: Fields, now: Fields) -> list[DiffLine]:
    """Two readings of one record. Either may be empty."""
    changes: dict[str, Any] = {"+": "added", "-": "removed", " ": "same"}
    row = now or then
    place = ", ".join(field_value(row[key]) for key in ("device", "name", "port", "section") if key in row)
    edits = list(difflib.unified_diff(_lines(then), _lines(now), n=2, lineterm=""))[2:]
    return [
        DiffLine("heading", place) if edit.startswith("@@") else DiffLine(changes[edit[0]], edit[1:])
        for edit in edits
    ]


def _lines(row: Fields) -> list[str]:
    if isinstance(lines := row.get("lines"), list):
        return [field_value(line) for line in lines or [row.get("section")]]
    return [f"{name}: {field_value(value)}" for name, value in row.items()]
