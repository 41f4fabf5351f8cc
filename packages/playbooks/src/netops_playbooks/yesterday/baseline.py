"""A stored sweep's rows, against the same rows now."""

import difflib
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from netops_network.tables import Answer, Seen, claim
from netops_playbooks.findings import clock
from netops_playbooks.yesterday.kept import COUNTERS, LEVELS, Kept
from netops_text.plain import compact_json, one_line
from netops_types import Citation, Claim
from netops_types.ports import Tools
from netops_types.queries import MAX_ROWS
from netops_types.records import StoredRun

Fields = dict[str, Any]
_MAX_QUOTED = 200
# These repeat the kernel's own tables, with their counters.
_NO_CONFIGURATION = ("kernel queues", "kernel settings")


@dataclass(frozen=True)
class Difference:
    device: str
    text: str
    """What follows the device's name in a sentence."""
    is_a_setting: bool
    now: Claim
    then: Fields | None
    tool: str


class Baseline:
    def __init__(self, run: StoredRun) -> None:
        self.run, self.time = run, run.started_at
        self._capability = {tool.name: tool.capability for tool in run.tools}
        self._calls = defaultdict(list)
        for item in run.diagnosis.evidence:
            asked = item.arguments
            if (
                asked.get("limit") == MAX_ROWS
                and asked.keys() <= {"limit", "site", "devices"}
                and not item.is_error
            ):
                server, capability = item.tool.partition("__")[0], self._capability.get(item.tool)
                for place in asked.get("devices") or [asked.get("site")]:
                    self._calls[server, capability, place].append(item)

    def holds_any_of(self, places: Iterable[str]) -> bool:
        """A sweep of one site is no baseline for another."""
        return not {place for _, _, place in self._calls}.isdisjoint(places)

    def rows(self, server: str, capability: str, place: str) -> tuple[str, list[Fields]] | None:
        """Of a router or a site, with the tool that gave them. None unless they were read whole."""
        for item in reversed(self._calls.get((server, capability, place), [])):
            listing = json.loads(item.output)
            unread = (*listing.get("no_answer", ()), *listing.get("not_asked", ()))
            if (
                not listing.get("omitted")
                and place not in unread
                and not any(each.startswith(f"{place}: ") for each in listing.get("gaps", ()))
            ):
                return item.tool, [
                    row for row in listing["items"] if "site" in item.arguments or _device(row) == place
                ]
        return None

    def differences(
        self,
        kept: Kept,
        answer: Answer[Any],
        places: Iterable[str],
        now: datetime,
        *,
        is_a_site: bool = False,
    ) -> Iterator[Difference]:
        listing, hours = answer.listing, max((now - self.time).total_seconds() / 3600, 1 / 60)
        unread = {
            *(listing.no_answer or ()),
            *(listing.not_asked or ()),
            *(gap.partition(": ")[0] for gap in listing.gaps or ()),
        }
        for place in (each for each in places if each not in unread and not listing.omitted):
            if (stored := self.rows(answer.header.server, kept.capability.name, place)) is None:
                continue
            tool, old = stored[0], {_key(kept, row): row for row in stored[1]}
            new = {
                _key(kept, seen.fields): seen
                for seen in answer.items
                if is_a_site or _device(seen.fields) == place
            }
            for key in {**new, **old}:
                seen, then = new.get(key), old.get(key)
                for text, is_a_setting, quoted in _changes(
                    kept, seen and seen.fields, then, hours, is_a_site=is_a_site
                ):
                    yield Difference(
                        key[0], text, is_a_setting, _proof(answer, seen, key[0], quoted), then, tool
                    )

    def proof(self, tools: Tools, changes: list[Difference]) -> list[Claim]:
        """Both readings. The earlier one becomes evidence of this run."""
        claims = []
        for change in changes:
            rows = [change.then] if change.then else []
            note = (
                f"What the sweep held of {change.device}"
                if rows
                else f"The sweep held no such row of {change.device}"
            )
            output = compact_json(
                {
                    "as_of": self.time.isoformat(timespec="seconds"),
                    "note": note,
                    "total": len(rows),
                    "items": rows,
                }
            )
            stored = tools.quote(f"sweep__{change.tool}", {"run": self.run.diagnosis.run_id}, output)
            quote = compact_json(change.then)[1:-1] if change.then else f'"note":"{note}"'
            claims += [
                change.now,
                claim(
                    f"The sweep of {clock(self.time)} read it otherwise.",
                    Citation(evidence=stored.id, quote=quote),
                ),
            ]
        return claims


def _device(row: Fields) -> str:
    return str(row.get("device") or row.get("name"))


def _key(kept: Kept, row: Fields) -> tuple[str, ...]:
    return _device(row), *(str(row.get(name) or "") for name in kept.key.split())


def _proof(answer: Answer[Any], seen: Seen[Any] | None, device: str, quoted: str | None) -> Claim:
    if seen is None:
        return answer.header.shows("The whole list was read again.", "total")
    if quoted:
        return claim(
            f"{device} has that line.",
            Citation(evidence=seen.evidence, quote=compact_json(seen.fields)[1:-1]),
        )
    return seen.shows(f"This is what {device} gives now.")


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_shown, value)) or "none"
    if isinstance(value, dict):
        return " ".join(map(str, value.values()))
    return (
        "none"
        if value is None
        else one_line(str(value).lower() if isinstance(value, bool) else str(value), _MAX_QUOTED)
    )


def _changes(
    kept: Kept, now: Fields | None, then: Fields | None, hours: float, *, is_a_site: bool
) -> Iterator[tuple[str, bool, str | None]]:
    """Each with whether it is of a setting, and the line that is new."""
    row = now or then or {}
    if "lines" in row:
        yield from _changed_lines(now, then) if row["section"] not in _NO_CONFIGURATION else ()
        return
    name = " ".join(
        _shown(row[each])
        for each in kept.key.split()
        if row.get(each) not in (None, _device(row)) and not isinstance(row[each], bool)
    )
    what = f"{kept.noun} '{name}'" if name else kept.noun
    is_a_subscribers = str(row.get("name", "")).startswith("<")  # such a queue or port comes with a session
    if not (now and then):
        if not (is_a_site or is_a_subscribers or str(row.get("port", "")).startswith(("<", "veth", "ppp"))):
            values = "".join(
                f", with {each} {_shown(row[each])}"
                for each in kept.settings.split()[:1]
                if each in row and each not in kept.key
            )
            yield f"{'has the new' if now else 'no longer has the'} {what}{values}", bool(kept.settings), None
        return
    for field in (*kept.settings.split(), *kept.states.split()):
        new, old = now.get(field), then.get(field)
        if new == old or (field not in kept.settings.split() and None in (new, old) and field != "blocked"):
            continue
        if field in COUNTERS and new is not None and old is not None:
            if (rate := (new - old) / hours) >= COUNTERS[field] and new - old >= COUNTERS[field]:
                yield f"counts {rate:.0f} {field} an hour on its {what}", False, None
        elif field not in LEVELS or (old or 0) - (new or 0) >= LEVELS[field]:
            yield (
                f"has {field} {_shown(new)} on its {what}, where it had {_shown(old)}",
                field in kept.settings.split(),
                None,
            )


def _changed_lines(now: Fields | None, then: Fields | None) -> Iterator[tuple[str, bool, str | None]]:
    new, old = ((each or {}).get("lines", []) for each in (now, then))
    section = (now or then or {})["section"]
    edits = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    if any((each or {}).get("lines_omitted") for each in (now, then)) and edits and edits[-1][0] != "equal":
        edits.pop()  # a long section is cut, so its end only moves
    added = [
        line
        for kind, _, _, first, last in edits
        if kind != "equal"
        for line in new[first:last]
        if line not in old
    ]
    removed = [
        line
        for kind, first, last, _, _ in edits
        if kind != "equal"
        for line in old[first:last]
        if line not in new
    ]
    for line in added:
        yield f"has the new line '{one_line(line, _MAX_QUOTED)}' under '{section}'", True, line
    for line in removed:
        yield f"no longer has the line '{one_line(line, _MAX_QUOTED)}' under '{section}'", True, None
    if not (new or old) and not (now and then):
        yield f"{'has the new' if now else 'no longer has the'} line '{section}'", True, None
