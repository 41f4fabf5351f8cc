"""Which record of a tool's output a quote lies in. The output may be any JSON, or free text."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate, islice
from typing import Any

from netops_agent_core.claims.record import Field, Path, Record, names_its_record
from netops_agent_core.claims.vocabulary import State
from netops_agent_core.quotes import unescaped
from netops_types import Evidence

_MAX_PLACES = 5000
_MAX_QUOTED_LINES = 40
_NEAR = 600
_MAX_LINES_BACK = 200
_COLUMN_NAMES = re.compile(r"\s*(?:[A-Z][^\s\d]*\s+){2,}[A-Z][^\s\d]*\s*")


class _AsWritten(str):
    """A number with its digits kept, so that a quote of 1.50 is found."""


@dataclass(frozen=True)
class _Leaf:
    record: Path
    path: Path
    value: Any
    start: int
    end: int

    @cached_property
    def lines(self) -> tuple[list[str], list[int]]:
        """Of its text, and where each begins."""
        lines = self.value.splitlines()
        lengths = [len(_squeezed(line if self.path else unescaped(line))) for line in lines]
        return lines, list(accumulate(lengths, initial=self.end - sum(lengths) - bool(self.path)))


def _squeezed(text: str) -> str:
    return "".join(text.replace("\b", "").split())


class ToolOutput:
    """One tool's result, with the place of each value in its text. Spaces do not count."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._pieces: list[str] = []
        self._length = 0
        self._leaves: list[_Leaf] = []
        try:
            self._walk(json.loads(evidence.output, parse_float=_AsWritten), (), (), 0)
        except (ValueError, RecursionError):
            self._pieces = [_squeezed(unescaped(evidence.output))]
            self._leaves = [_Leaf((), (), evidence.output, 0, len(self._pieces[0]))]
        self._text = "".join(self._pieces)
        self._ends = [leaf.end for leaf in self._leaves]
        self._records: defaultdict[Path, list[_Leaf]] = defaultdict(list)
        for leaf in self._leaves:
            self._records[leaf.record].append(leaf)

    def readings(self, quote: str, names: Sequence[str] = ()) -> Iterator[list[Record]]:
        """What the quote lies in, for each place where it stands: one record, a list's head and its first record,
        or some lines of text. A place where it runs from one record into another gives nothing.
        The places that have one of `names` close before them come first."""
        found_at = re.finditer(re.escape(_squeezed(unescaped(quote))), self._text)
        wanted = [_squeezed(name).casefold() for name in names]

        def distance(span: tuple[int, int]) -> int:
            around = self._text[max(0, span[0] - _NEAR) : span[1] + _NEAR].casefold()
            middle = min(span[0], _NEAR)
            places = (found.start() for name in wanted for found in re.finditer(re.escape(name), around))
            return min((abs(at - middle) for at in places), default=2 * _NEAR)

        for span in sorted((place.span() for place in islice(found_at, _MAX_PLACES)), key=distance):
            first, last = bisect_right(self._ends, span[0]), bisect_right(self._ends, span[1] - 1)
            touched = {leaf.record for leaf in self._leaves[first : last + 1] if leaf.start < span[1]}
            outer, *inner = sorted(touched, key=len) or [()]
            if any(path[: len(outer)] != outer for path in inner):
                continue
            # A route's next hops are part of the route.
            parts = [path for path in inner if self._is_named(outer) and not self._has_a_state(path)]
            others = [path for path in inner if path not in parts]
            found = self._records_at(outer, parts, span)
            yield found + self._records_at(others[0], [], span) if len(others) == 1 else found

    def _write(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)

    def _walk(self, value: Any, path: Path, record: Path, start: int) -> None:
        if not (value and isinstance(value, dict | list)):
            is_text = isinstance(value, str) and not isinstance(value, _AsWritten)
            written = (
                f'"{_squeezed(value)}"' if is_text else value if isinstance(value, str) else json.dumps(value)
            )
            self._write(written)
            self._leaves.append(_Leaf(record, path, value, start, self._length))
            return
        is_list = isinstance(value, list)
        pairs = list(value.items() if isinstance(value, dict) else enumerate(value))
        is_map = not is_list and all(isinstance(inner, dict) for _, inner in pairs)
        self._write("[" if is_list else "{")
        for at, (key, inner) in enumerate(pairs):
            self._write("," if at else "")
            begins = self._length
            self._write("" if is_list else f'"{_squeezed(str(key))}":')
            is_record = bool(inner) and isinstance(inner, dict | list) and is_list
            is_record |= isinstance(inner, dict) and (is_map or "name" in inner)
            self._walk(inner, (*path, key), (*path, key) if is_record else record, begins)
        self._write("]" if is_list else "}")

    def _is_named(self, path: Path) -> bool:
        return any(names_its_record(leaf.path[len(path) :]) for leaf in self._records[path])

    def _has_a_state(self, path: Path) -> bool:
        return any(
            isinstance(fact.value, State) for row in self._records_at(path, [], (0, 0)) for fact in row.facts
        )

    def _records_at(self, path: Path, parts: list[Path], span: tuple[int, int]) -> list[Record]:
        """One, but for text of several lines, where each quoted line is a record."""
        fields, lines = [], []
        for leaf in (leaf for each in (path, *parts) for leaf in self._records[each]):
            is_quoted, key = leaf.start < span[1] and span[0] < leaf.end, leaf.path[len(path) :]
            is_line = isinstance(leaf.value, str) and " " in leaf.value and isinstance((0, *key)[-1], int)
            if isinstance(leaf.value, str) and "\n" in leaf.value.strip():
                lines += _quoted_lines(leaf, span)
            elif is_quoted or not is_line:
                value = float(leaf.value) if isinstance(leaf.value, _AsWritten) else leaf.value
                fields.append(Field(key, value, is_quoted))
        around = [
            Field(leaf.path[depth:], leaf.value, False)
            for depth in range(len(path))
            for leaf in self._records.get(path[:depth], ())
            if isinstance(leaf.value, str) and "\n" not in leaf.value and not isinstance(leaf.path[-1], int)
        ]
        record = Record(self._evidence, path, fields, around, cache(lambda: self._rows(path)))
        if not lines:
            return [record]
        # What only wraps the text, such as "ok":true, says nothing of what a line is about.
        text = [field for field in fields if field.key and isinstance(field.value, str)]
        own = fields if self._is_named(path) else [field for field in text if field.is_quoted]
        line = replace(record, around=around + text)
        each_line = [replace(line, fields=[Field((), said, True)], headings=above) for said, above in lines]
        return [replace(record, fields=own), *each_line] if own else each_line

    def _rows(self, path: Path) -> list[Record]:
        below = [other for other in self._records if other != path and other[: len(path)] == path]
        depth = min(map(len, below), default=0)
        return [
            row
            for each in below
            if len(each) == depth
            for row in self._records_at(each, [], (0, self._length))
        ]


def _quoted_lines(leaf: _Leaf, span: tuple[int, int]) -> list[tuple[str, list[str]]]:
    """Each with what heads it: the lines that it is indented under, and a table's column names."""
    lines, ends = leaf.lines
    found = []
    first = max(0, bisect_right(ends, span[0]) - 1)
    for at, line in enumerate(lines[first : first + _MAX_QUOTED_LINES], first):
        if line.strip() and ends[at] < span[1] and span[0] < ends[at + 1]:
            headings, indent = [], _indent(line)
            for above in filter(str.strip, reversed(lines[max(0, at - _MAX_LINES_BACK) : at])):
                if _indent(above) < indent or _COLUMN_NAMES.fullmatch(above):
                    headings.append(above)
                    indent = min(indent, _indent(above))
            found.append((line, headings))
    return found


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
