"""JSON in text: the whole text, or objects in the middle of a log line or an error."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from netops_text.nesting import is_deeper_than

_AT_THE_START = re.compile(r'\s*[\["]')
_OPENING = re.compile(r'\{\s*"|\[\s*\{\s*"')
# A failed parse costs time in proportion to the text. Past this many, the text's own rules do the work.
_MAX_FAILURES = 20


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


def find_documents(text: str, max_depth: int) -> Iterator[Document]:
    at = failures = 0
    while failures < _MAX_FAILURES and (
        opening := (at == 0 and _AT_THE_START.match(text)) or _OPENING.search(text, at)
    ):
        start = opening.end() - len(opening[0].lstrip())
        document = _parse(text, start, max_depth)
        # A quoted word or "[1]" at the start of a line is only JSON if it is all there is.
        if document and (
            "{" in opening[0] or "{" in text[start : document.end] or not text[document.end :].strip()
        ):
            yield document
            at = document.end
        else:
            at, failures = start + 1, failures + 1


def _parse(text: str, start: int, max_depth: int) -> Document | None:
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
    may_be_deep = text.count("{", start, end) + text.count("[", start, end) >= max_depth
    return None if may_be_deep and is_deeper_than(value, max_depth) else Document(start, end, value, lossy)
