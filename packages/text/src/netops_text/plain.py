"""Making text safe to store and show, and wording lists and counts."""

import difflib
import json
import re
from collections.abc import Iterable

_SURROGATE = re.compile("[\ud800-\udfff]")
# C0 and C1 controls but for tab and newline, and the marks that reorder or hide text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069]")


def well_formed(text: str) -> str:
    """Replace lone surrogates, which cannot be written as UTF-8."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], well_formed(text))


def one_line(text: str, limit: int | None = None) -> str:
    line = " ".join(text.split())
    return line if limit is None or len(line) <= limit else line[: limit - 3] + "..."


def compact_json(value: object) -> str:
    return well_formed(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def plural(count: int, noun: str) -> str:
    return (
        f"{count} {noun}"
        if count == 1
        else f"{count} {noun}{'es' if noun.endswith(('ch', 'x', 'ss')) else 's'}"
    )


def some_of(names: Iterable[str], limit: int, total: int | None = None) -> str:
    """Join the first names, and count the others: "a, b and 7 more"."""
    known = list(names)
    rest = (len(known) if total is None else total) - len(known[:limit])
    return ", ".join(known[:limit]) + (f" and {rest} more" if rest > 0 else "")


def suggest(word: str, choices: Iterable[str]) -> str:
    """The nearest right spelling, or else the choices, as the end of an error message."""
    by_folded = {choice.casefold(): choice for choice in choices}
    nearest = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=0.6)
    if nearest:
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    return f"Choose from: {some_of(sorted(by_folded.values()), 20) or 'nothing'}."
