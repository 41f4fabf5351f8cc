"""Where a value ends: a string in quotes, or a word."""

import re

from netops_security.cues import Span

_QUOTED = {
    '"': re.compile(r'(?:[^"\\\n]|\\\r?[\s\S])*+'),
    "'": re.compile(r"(?:'\\''|[^'\\\n]|\\.)*+"),
    "`": re.compile(r"[^`\n]*+"),
    **dict.fromkeys("\u201c\u201e", re.compile(r"[^\u201e\u201c\u201d\"\n]*+")),
    "\u2018": re.compile(r"[^\u2018\u2019\n]*+"),
    "\u00ab": re.compile(r"[^\u00ab\u00bb\n]*+"),
    "\u300c": re.compile(r"[^\u300c\u300d\n]*+"),
}
_OPENING_QUOTE = re.compile(rf"(\\*+)([{''.join(_QUOTED)}])")
# RouterOS wraps long lines, even inside a value.
WORD = re.compile(r"(?:[^\s\\]++|\\(?:\r?\n[ \t]*)?)*+")


def quoted_at(text: str, start: int) -> Span | None:
    """The inside of the string that opens here. Its quotes may be escaped, as in JSON inside JSON."""
    opening = _OPENING_QUOTE.match(text, start)
    if opening is None:
        return None
    if opening[1]:
        inside = re.compile(rf"(?:(?!(?<!\\){re.escape(opening[0])})[^\n])*+")
        return extent(inside, text, opening.end())
    return extent(_QUOTED[opening[2]], text, opening.end())


def extent(pattern: re.Pattern[str], text: str, start: int) -> Span:
    found = pattern.match(text, start)
    return found.span() if found else (start, start)


def word_at(text: str, start: int) -> Span:
    word = text[start : extent(WORD, text, start)[1]]
    return start, start + len(word.rstrip(".,;)}\"'"))
