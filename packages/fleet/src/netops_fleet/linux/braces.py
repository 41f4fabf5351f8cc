"""The syntax that ISC's programs share: words that end in a semicolon, or in a block of more."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from netops_text.nesting import MAX_DEPTH

_TOKEN = re.compile(r'"((?:\\.|[^"\\])*)"|/\*.*?\*/|(?://|#)[^\n]*|([{};])|([^\s{};,"]+)', re.DOTALL)


@dataclass
class BracedStatement:
    words: list[str] = field(default_factory=list)
    block: list["BracedStatement"] = field(default_factory=list)

    def all(self, *start: str) -> list["BracedStatement"]:
        return [each for each in self.block if tuple(each.words[: len(start)]) == start]

    def after(self, *start: str) -> list[str]:
        """The rest of the last statement that begins so."""
        return next((each.words[len(start) :] for each in reversed(self.all(*start))), [])

    def walk(self, *outer: "BracedStatement") -> Iterator[tuple["BracedStatement", ...]]:
        """Each statement within, followed by those around it, nearest first."""
        for each in self.block:
            yield each, self, *outer
            yield from each.walk(self, *outer)


def parse(text: str) -> BracedStatement:
    stack, words = [BracedStatement()], list[str]()
    for token in _TOKEN.finditer(text):
        quoted, mark, word = token.groups()
        if not mark:
            words += [each for each in (quoted, word) if each is not None]
            continue
        if words or mark == "{":
            stack[-1].block.append(BracedStatement(words))
        if mark == "{":
            stack.append(stack[-1].block[-1])
            if len(stack) > MAX_DEPTH:
                raise ValueError("its braces are nested too deeply")
        elif mark == "}" and len(stack) > 1:
            stack.pop()
        words = []
    return stack[0]


def includes(text: str) -> list[str]:
    """Keys are none of our business, and an ordinary login may not read them."""
    named = (each.words[1] for each, *_ in parse(text).walk() if each.words[:1] == ["include"])
    return [file for file in named if not file.endswith((".key", ".keys"))]
