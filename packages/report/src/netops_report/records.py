"""A tool's result as rows, and which of their fields a quote covers."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from netops_types import Citation, Evidence

Fields = dict[str, Any]
Span = tuple[int, int]
_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s,:]*")


@dataclass(frozen=True)
class Records:
    """What a result says of itself, and its rows."""

    header: Fields
    rows: list[Fields]
    key: str | None = None
    """Under which the rows stand, unless the result is only their list."""


@dataclass
class Cited:
    header: set[str] = field(default_factory=set)
    rows: dict[int, set[str]] = field(default_factory=dict)


def records_of(evidence: Evidence) -> Records | None:
    """Any server's output may be here. None if it is not JSON, or has no fields."""
    try:
        result = None if evidence.is_error else json.loads(evidence.output)
    except (ValueError, RecursionError):
        return None
    if _are_rows(result):
        return Records({}, list(result or ()))
    if not (result and isinstance(result, dict)):
        return None
    key = next((name for name in ("items", *result) if _are_rows(result.get(name))), None)
    header = {name: value for name, value in result.items() if name != key and value != []}
    return Records(header, [] if key is None else result[key], key)


def _are_rows(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def span_of(citation: Citation, evidence: Evidence) -> Span:
    """Where the quote stands. Its spacing and escapes may differ there."""
    output, quote = evidence.output, citation.quote
    if (start := output.find(quote)) >= 0:
        return start, start + len(quote)
    pieces = re.findall(r"[^\W_]+", re.sub(r"\\(?:u[0-9a-fA-F]{4}|[nrt])|[^\x00-\x7f]", " ", quote))
    found = re.search(r"(?:\\u[0-9a-fA-F]{4}|\\[nrt]|[^A-Za-z0-9])++".join(pieces), output)
    return found.span() if found else (0, 0)


def cited_in(evidence: Evidence, records: Records, spans: list[Span]) -> Cited:
    text, cited = evidence.output, Cited()

    def covered(start: int) -> list[tuple[Any, int]]:
        return [
            (key, value_at)
            for key, begin, value_at, end in _members(text, start)
            if any(first < end and begin < last for first, last in spans)
        ]

    top = len(text) - len(text.lstrip())
    fields: dict[Any, int] = {None: top} if text[top] == "[" else dict(covered(top))
    cited.header = {name for name in fields if name in records.header}
    if records.key in fields:
        cited.rows = {at: {name for name, _ in covered(row)} for at, row in covered(fields[records.key])}
    return cited


def _members(text: str, start: int) -> Iterator[tuple[Any, int, int, int]]:
    """Of a valid JSON object or array: each key or index, where it and its value begin, and where that ends."""

    def skipped(at: int) -> int:
        between = _BETWEEN.match(text, at)
        return between.end() if between else at

    at, index = skipped(start + 1), 0
    while text[at] not in "]}":
        key, after_key = _DECODER.raw_decode(text, at) if text[start] == "{" else (index, at)
        end = _DECODER.raw_decode(text, value_at := skipped(after_key))[1]
        yield key, at, value_at, end
        at, index = skipped(end), index + 1
