"""Much evidence in a few bytes: a line for each result, and under it the rows that matter most."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Self

from netops_context.abnormal import is_abnormal
from netops_context.summary import size
from netops_text.plain import compact_json, one_line, plural
from netops_types import Citation, Evidence

_ROW_CHARACTERS = 600
_LINE_CHARACTERS = 160
# Of each result, before the healthy path has its turn.
_FIRST_ABNORMAL = 3
_LONGEST_LIST, _LONGEST_NAME = 3, 30
_HEAD_FIELDS = ("omitted", "no_answer", "not_asked", "gaps", "note")


@dataclass
class _Result:
    evidence: Evidence
    head: dict[str, Any] | None = None
    """None if it is no listing."""
    rows: list[dict[str, Any]] = field(default_factory=list)
    abnormal: list[int] = field(default_factory=list)

    @classmethod
    def of(cls, evidence: Evidence, names: set[str]) -> Self:
        with suppress(ValueError, RecursionError):
            head = json.loads(evidence.output)
            if not evidence.is_error and isinstance(head, dict) and isinstance(head.get("items"), list):
                rows = [row for row in head["items"] if isinstance(row, dict)]
                abnormal = [at for at, row in enumerate(rows) if is_abnormal(row)]
                return cls(evidence, head, rows, sorted(abnormal, key=lambda at: not _is_on(rows[at], names)))
        return cls(evidence)

    def line(self, ticket: str) -> str:
        item = self.evidence
        asked = {
            key: f"{len(value)} of them" if isinstance(value, list) and len(value) > _LONGEST_LIST else value
            for key, value in item.arguments.items()
            if key != "limit" and not (len(self.rows) == 1 and self.rows[0].get(key) == value)
        }
        if len(text := str(asked.get("text", ""))) > _LONGEST_NAME and text in ticket:
            asked["text"] = "(the ticket)"
        span = ""
        with suppress(KeyError, TypeError, ValueError):
            since, until = (datetime.fromisoformat(asked[key]) for key in ("since", "until"))
            span = f" {(until - since) / timedelta(hours=1):.3g} h to {until:%d %b %H:%M}"
            del asked["since"], asked["until"]
        call = one_line(
            f"{item.id} {item.tool} {compact_json(asked) if asked else ''}{span}", _LINE_CHARACTERS
        )
        if item.is_error:
            return f"{call}: FAILED, and cannot be cited. {one_line(item.output, _LINE_CHARACTERS)}"
        if self.head is None:
            return f"{call}: {one_line(item.output, _LINE_CHARACTERS)}"
        line = f"{call}: {plural(len(self.rows), 'row')}"
        line += f", {len(self.abnormal)} abnormal" if self.abnormal else ""
        lacks = {key: self.head[key] for key in _HEAD_FIELDS if self.head.get(key)}
        return f"{line} {one_line(compact_json(lacks), _LINE_CHARACTERS)}" if lacks else line

    def cited(self, citations: Sequence[Citation]) -> list[int]:
        quotes = [each.quote for each in citations if each.evidence == self.evidence.id]
        texts = [compact_json(row) for row in self.rows] if quotes else []
        found = (next((at for at, text in enumerate(texts) if quote in text), None) for quote in quotes)
        return [at for at in found if at is not None]


def excerpts(
    evidence: Sequence[Evidence], room: int, *, cited: Sequence[Citation], about: str, probes: Collection[str]
) -> str:
    """At most `room` bytes. The devices that `about` names are the path. `probes` are the names of tools."""
    names = {word.strip(".,:;?!") for word in about.replace('"', " ").split()}
    results = [_Result.of(item, names) for item in evidence]
    shown: dict[int, dict[int, str]] = {}
    for number, at in _by_worth(results, cited, names, probes):
        result = results[number]
        if at in shown.get(number, ()):
            continue
        new = {} if number in shown else {-1: result.line(about)}
        new |= {} if at is None else {at: _cut(compact_json(result.rows[at]))}
        if (cost := sum(size(text) + 1 for text in new.values())) <= room:
            shown[number], room = shown.get(number, {}) | new, room - cost
    return "\n".join(text for _, texts in sorted(shown.items()) for _, text in sorted(texts.items()))


def _by_worth(
    results: Sequence[_Result], cited: Sequence[Citation], names: set[str], probes: Collection[str]
) -> Iterator[tuple[int, int | None]]:
    """A result with one of its rows, or with None for its line alone."""

    def in_turn(rows: Sequence[Sequence[int]]) -> Iterator[tuple[int, int]]:
        """So that one noisy table cannot crowd out the others."""
        turns = sorted((turn, number, at) for number, own in enumerate(rows) for turn, at in enumerate(own))
        return ((number, at) for _, number, at in turns)

    def on_the_path(result: _Result) -> list[int]:
        is_of_a_path = "destination" in result.evidence.arguments
        return [at for at, row in enumerate(result.rows) if is_of_a_path and _is_on(row, names)]

    yield from in_turn([result.cited(cited) for result in results])
    yield from in_turn([result.abnormal[:1] for result in results])
    yield from ((number, None) for number in range(len(results)))
    yield from in_turn([result.abnormal[:_FIRST_ABNORMAL] for result in results])
    yield from in_turn([range(len(result.rows) * (result.evidence.tool in probes)) for result in results])
    yield from in_turn([on_the_path(result) for result in results])
    yield from in_turn([result.abnormal for result in results])


def _is_on(row: Mapping[str, Any], names: set[str]) -> bool:
    return str(row.get("device") or row.get("name")) in names


def _cut(row: str) -> str:
    """At the end of a field, since half a value reads like another. A row's telling fields come first."""
    return row if len(row) <= _ROW_CHARACTERS else f"{row[: max(row.rfind(',', 0, _ROW_CHARACTERS), 0)]},..."
