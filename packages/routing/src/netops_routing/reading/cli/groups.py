"""IOS-XR's configuration groups, and the lines that an `apply-group` at the top inherits from them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class _Block(NamedTuple):
    words: list[str]
    number: int
    inner: list["_Block"]


def inherited_lines(text: str) -> Iterator[tuple[str, int]]:
    """Each with its number. They are to be read first, so that the router's own lines replace them."""
    top = _blocks(text) if "apply-group" in text else []
    groups = {each.words[1]: each for each in top if each.words[0] == "group" and each.words[1:]}
    applied = [name for each in top if each.words[0] == "apply-group" for name in each.words[1:]]
    for group in filter(None, map(groups.get, reversed(applied))):  # the first one named wins
        yield from _instances(group.inner, top, 0)


def _blocks(text: str) -> list[_Block]:
    top = _Block([], 0, [])
    place = [(-1, top)]
    for number, line in enumerate(text.split("\n"), 1):
        if (words := line.split()) and words[0][0] != "!":
            indent = len(line) - len(line.lstrip())
            while place[-1][0] >= indent:
                place.pop()
            place[-1][1].inner.append(block := _Block(words, number, []))
            place.append((indent, block))
    return top.inner


def _instances(patterns: Sequence[_Block], own: Sequence[_Block], depth: int) -> Iterator[tuple[str, int]]:
    """A regular expression stands for whatever is already there, and the longest one wins."""
    for pattern in sorted(patterns, key=lambda each: len(str(each.words)) if _has_wildcard(each) else 0):
        found = [each for each in own if _matches(pattern.words, each.words)]
        for block in found or ([] if _has_wildcard(pattern) else [pattern._replace(inner=[])]):
            yield " " * depth + " ".join(block.words), block.number
            yield from _instances(pattern.inner, block.inner, depth + 1)


def _has_wildcard(pattern: _Block) -> bool:
    return any(word[0] == "'" for word in pattern.words)


def _matches(patterns: Sequence[str], words: Sequence[str]) -> bool:
    try:
        return len(patterns) == len(words) and all(
            re.fullmatch(pattern.strip("'"), word) if pattern[0] == "'" else pattern == word
            for pattern, word in zip(patterns, words, strict=True)
        )
    except re.error:  # a router refuses that group
        return False
