"""What a run has learned of people and of names. A look-up costs the same however much that is."""

import re
from collections.abc import Collection, Iterable, Iterator

from netops_security.cues import Span
from netops_security.vocabulary import is_ordinary

_WORD = re.compile(r"\w+")
_LONGEST_DETAIL = 200
_MOST_WORDS_IN_A_NAME = 16
_FEW = 16


def may_hold_any(text: str, words: Collection[str]) -> bool:
    """Searching for a few words is faster than looking up every word of the text."""
    return len(words) > _FEW or any(map(text.__contains__, words))


def matches_among(pattern: re.Pattern[str], text: str, words: Collection[str]) -> Iterable[re.Match[str]]:
    """At least those that begin with one of the words."""
    if len(words) > _FEW:
        return pattern.finditer(text)
    starts = (start for word in words for start in _starts(text, word))
    return filter(None, (pattern.match(text, start) for start in starts))


def _starts(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + len(word))


class KnownPeople:
    """Details that were once seen with a label, so that they are found again without one."""

    def __init__(self) -> None:
        self._kinds: dict[str, str] = {}
        self._lengths_by_first_word: dict[str, set[int]] = {}

    def __len__(self) -> int:
        return len(self._kinds)

    def add(self, value: str, kind: str) -> None:
        is_telling = len(value) > 3 or (len(value) > 1 and value.istitle() and not is_ordinary(value))
        if is_telling and len(value) <= _LONGEST_DETAIL and (first := _WORD.search(value)):
            detail = value[first.start() :]
            self._kinds[_comparable(detail)] = kind
            self._lengths_by_first_word.setdefault(first[0].lower(), set()).add(len(detail))

    def find(self, text: str) -> list[tuple[Span, str]]:
        lengths = self._lengths_by_first_word
        if not lengths or not may_hold_any(text.lower(), lengths):
            return []
        return [
            ((word.start(), end), kind)
            for word in _WORD.finditer(text)
            for length in lengths.get(word[0].lower(), ())
            if (end := word.start() + length) <= len(text)
            and not text[end : end + 1].isalnum()
            and (kind := self._kinds.get(_comparable(text[word.start() : end])))
        ]


def _comparable(detail: str) -> str:
    """One word counts only as it was written: "Will" and "Rose" are also plain words."""
    return detail.lower() if " " in detail else detail


class ReadableNames:
    """Names of sites and equipment. A run of their words stays readable, however personal it looks."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._runs: set[str] = set()

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, text: str) -> bool:
        words = list(_WORD.finditer(text)) if self._runs else []
        return bool(words) and text[words[0].start() : words[-1].end()].casefold() in self._runs

    def add(self, name: str) -> None:
        if name not in self._names:
            self._names.add(name)
            words = list(_WORD.finditer(name, 0, _LONGEST_DETAIL))[:_MOST_WORDS_IN_A_NAME]
            self._runs.update(
                name[first.start() : last.end()].casefold()
                for at, first in enumerate(words)
                for last in words[at:]
            )
