"""The cheap first pass. One scan finds the cues in a text, and a rule is tried only where its cues stand.

A cue is a piece of text without which a rule cannot match. Its case does not count, and a digit in it
stands for any digit.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Generic, Protocol, TypeVar

Span = tuple[int, int]
ANYWHERE, ITS_LINE = -1, -2
_LONG = 1500


class Finder(Protocol):
    @property
    def cues(self) -> Sequence[str]:
        """With none, it is tried on every text."""

    def find(self, text: str, places: list[int]) -> Iterable[Span]:
        """`places` are where its cues begin, in order."""


@dataclass(frozen=True, eq=False)
class CuedSearch:
    """A finder that needs more than one pattern."""

    cues: Sequence[str]
    search: Callable[[str, list[int]], Iterable[Span]]

    def find(self, text: str, places: list[int]) -> Iterable[Span]:
        return self.search(text, places)


class Rule:
    """A pattern whose first group is what it finds. A match begins at most `reach` characters before a cue."""

    def __init__(self, pattern: str, *cues: str, reach: int = 0) -> None:
        self.cues, self._source, self._reach = cues, pattern, reach if cues else ANYWHERE

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self._source)  # most runs need few rules, and compiling them all takes 20 ms

    def find(self, text: str, places: list[int]) -> Iterable[Span]:
        return [found.span(1) for found in self.matches(text, places)]

    def matches(self, text: str, places: list[int]) -> Iterator[re.Match[str]]:
        """The same as `pattern.finditer(text)`."""
        if self._reach == ANYWHERE:
            return self.pattern.finditer(text)
        return self._in_lines(text, places) if self._reach == ITS_LINE else self._near(text, places)

    def _in_lines(self, text: str, places: list[int]) -> Iterator[re.Match[str]]:
        end = 0
        for place in places:
            if place >= end:
                start, end = text.rfind("\n", 0, place) + 1, text.find("\n", place) + 1 or len(text)
                yield from self.pattern.finditer(text, start, end)

    def _near(self, text: str, places: list[int]) -> Iterator[re.Match[str]]:
        at, match = 0, self.pattern.match
        for place in places:
            at = max(at, place - self._reach)
            while at <= place:
                if found := match(text, at):
                    yield found
                at = found.end() if found else at + 1


AnyFinder = TypeVar("AnyFinder", bound=Finder)


class FirstPass(Generic[AnyFinder]):
    def __init__(self, finders: Iterable[AnyFinder]) -> None:
        self.finders = list(finders)
        self._always = [finder for finder in self.finders if not finder.cues]

    def __call__(self, text: str) -> dict[AnyFinder, list[int]]:
        """The finders that are worth trying, with the places of their cues."""
        worth: dict[AnyFinder, list[int]] = {finder: [] for finder in self._always}
        folded = text.translate(_FOLDING)
        for place, cue in self._scan(folded) if len(text) < _LONG else sorted(self._look_up(folded)):
            for finder in self._finders_by_cue[cue]:
                worth.setdefault(finder, []).append(place)
        return worth

    def _scan(self, folded: str) -> Iterator[tuple[int, str]]:
        at, search = 0, self._any_cue.search
        while cue := search(folded, at):
            at = cue.start() + 1  # cues may overlap
            yield at - 1, cue[0]

    def _look_up(self, folded: str) -> Iterator[tuple[int, str]]:
        """A long text has few different words, and they show that most cues are not in it."""
        words = " ".join(set(folded.split()))
        for cue in [cue for cue, word in self._longest_words if word in words]:
            at = folded.find(cue)
            while at >= 0:
                yield at, cue
                at = folded.find(cue, at + 1)

    @cached_property
    def _finders_by_cue(self) -> dict[str, list[AnyFinder]]:
        """A cue also stands for the longer ones that begin with it."""
        cued = [(cue.translate(_FOLDING), finder) for finder in self.finders for cue in finder.cues]
        by_cue: dict[str, list[AnyFinder]] = {}
        shortest = None
        for cue, finder in sorted(cued, key=lambda pair: pair[0]):
            shortest = shortest if shortest and cue.startswith(shortest) else cue
            if finder not in by_cue.setdefault(shortest, []):
                by_cue[shortest].append(finder)
        return by_cue

    @cached_property
    def _longest_words(self) -> list[tuple[str, str]]:
        return [(cue, max(cue.split(), key=len)) for cue in self._finders_by_cue]

    @cached_property
    def _any_cue(self) -> re.Pattern[str]:
        # Grouped by first character, which makes the scan several times as fast.
        branches = (
            f"{re.escape(first)}(?:{'|'.join(re.escape(cue[1:]) for cue in cues)})"
            for first, cues in groupby(self._finders_by_cue, key=lambda cue: cue[0])
        )
        return re.compile("|".join(branches))


class _Folding(dict[int, str]):
    """One character for each, so that places stay true. It folds all that re.IGNORECASE takes for ASCII."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = "0" if character.isdecimal() else character.upper().lower()[0]
        if code < 0x10000:
            self[code] = folded
        return folded


_FOLDING = _Folding()
