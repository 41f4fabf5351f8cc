"""JSON in text: the whole text, or objects in the middle of a log line or an error."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

_OPENING = re.compile(r'\A\s*[\["]|(?:\[\s*)?\{\s*"')
# A failed parse costs time in proportion to the text. Past this many, the text's own rules do the work.
_MAX_FAILURES = 20
_MAX_DEPTH = 100


@dataclass(frozen=True)
class Document:
    start: int
    end: int
    value: Any
    lossy: bool
    """The text has a repeated key, so it holds more than `value` does."""

    def rewritten(self, text: str, value: Any) -> str:
        """The document's text with another value, and untouched when nothing changed."""
        original = text[self.start : self.end]
        if value == self.value and not self.lossy:
            return original
        separators = (", ", ": ") if '": ' in original else (",", ":")
        return json.dumps(value, ensure_ascii=False, separators=separators)


def find_documents(text: str) -> Iterator[Document]:
    at = failures = 0
    while failures < _MAX_FAILURES and (opening := _OPENING.search(text, at)):
        start = opening.end() - len(opening[0].lstrip())
        document = _parse(text, start)
        # A quoted word or "[1]" at the start of a line is only JSON if it is all there is.
        if document and (
            "{" in opening[0] or "{" in text[start : document.end] or not text[document.end :].strip()
        ):
            yield document
            at = document.end
        else:
            at, failures = start + 1, failures + 1


def _parse(text: str, start: int) -> Document | None:
    lossy = False

    def to_dict(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal lossy
        fields = dict(pairs)
        lossy = lossy or len(fields) < len(pairs)
        return fields

    try:
        value, end = json.JSONDecoder(object_pairs_hook=to_dict, strict=False).raw_decode(text, start)
    except (ValueError, RecursionError):
        return None
    return None if _too_deep(value) else Document(start, end, value, lossy)


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(_MAX_DEPTH):
        nested = (
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        )
        if not (level := [child for children in nested for child in children]):
            return False
    return True
