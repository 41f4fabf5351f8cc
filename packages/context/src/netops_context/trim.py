"""Cutting a tool's output down to a size, so that what is left is still true."""

import json
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import structlog

from netops_text.plain import compact_json

# Whatever the settings, one result never fills a model's context.
CEILING_BYTES = 100_000
MARKER = "_netops_trimmed"
_ADVICE = "Look an item up; do not cite what is absent."
_PLACES_NAMED = 5

log = structlog.get_logger()


@dataclass
class _Cut:
    """Keeps at most `items` of each list, and in proportion of objects and strings."""

    items: int
    dropped: Counter[str] = field(default_factory=Counter)

    def apply(self, value: Any, path: str) -> Any:
        path = path[:100]  # or a huge key is copied for everything under it
        if isinstance(value, list):
            self._drop(path, len(value) - self.items)
            return [self.apply(item, f"{path}[]") for item in value[: self.items]]
        if isinstance(value, dict):
            # An object is usually one record, and worth keeping whole; a huge one is a list in disguise.
            keep = self.items * 50
            self._drop(path, len(value) - keep)
            return {key: self.apply(item, f"{path}.{key}") for key, item in list(value.items())[:keep]}
        if isinstance(value, str) and len(value) > self.items * 100:
            kept = _cut_text(value, self.items * 100)
            self._drop(f"{path} (characters)", len(value) - len(kept))
            return kept
        return value

    def _drop(self, path: str, count: int) -> None:
        if count > 0:
            self.dropped[path.lstrip(".")[:60] or "keys"] += count


def trim(output: str, limit: int, *, tool: str) -> str:
    """At most `limit` bytes, unless the marker alone is longer. JSON stays valid JSON."""
    size = len(output.encode())
    if size <= limit:
        return output
    try:
        trimmed, dropped = _trim_json(json.loads(output), limit)
    except (ValueError, RecursionError):
        trimmed, dropped = _trim_text(output, limit)
    log.info(
        "context.tool_output_trimmed",
        tool=tool,
        original_bytes=size,
        trimmed_bytes=len(trimmed.encode()),
        elements_dropped=dropped,
    )
    return trimmed


def _trim_json(value: Any, limit: int) -> tuple[str, int]:
    document = value if isinstance(value, dict) else {"items" if isinstance(value, list) else "value": value}

    def attempt(items: int) -> tuple[str, int]:
        cut = _Cut(items)
        kept = cut.apply(document, "")
        marker = {"dropped": dict(cut.dropped.most_common(_PLACES_NAMED)), "note": _ADVICE}
        return compact_json({**kept, MARKER: marker}), cut.dropped.total()

    best, low, high = attempt(0), 1, limit
    while low <= high:
        middle = min((low + high) // 2, low * 2)  # from below, since small attempts are cheap
        candidate = attempt(middle)
        if len(candidate[0].encode()) <= limit:
            best, low = candidate, middle + 1
        else:
            high = middle - 1
    return best


def _trim_text(text: str, limit: int) -> tuple[str, int]:
    def marker(lines: int, size: int) -> str:
        return "\n" + compact_json({MARKER: {"dropped": {"lines": lines, "bytes": size}, "note": _ADVICE}})

    data = text.encode()
    room = max(0, limit - len(marker(len(data), len(data))))
    kept = _cut_text(text, len(data[:room].decode(errors="ignore")))
    lines = len(text[len(kept) :].strip("\n").splitlines())
    return kept + marker(lines, len(data) - len(kept.encode())), lines


def _cut_text(text: str, length: int) -> str:
    """End at a line or a word where there is one: half an address reads like another address."""
    head = text[: length + 1]
    for separator in "\n ":
        if (end := head.rfind(separator)) > length // 2:
            return head[:end]
    return text[:length]
