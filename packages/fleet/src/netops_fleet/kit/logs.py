"""Cutting a log down to a window of time, or to the lines that hold some text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Protocol

from netops_fleet.kit.queries import Windowed
from netops_network.symptoms import shape_of
from netops_security.redactor import RunRedactor
from netops_security.tokens import TOKEN
from netops_types.facts import Event, Severity

# By syslog's number. A notice is normal.
_LEVELS: dict[int, Severity] = {0: "critical", 1: "critical", 2: "critical", 3: "error", 4: "warning"}


def syslog_severity(level: int | None) -> Severity | None:
    return None if level is None else _LEVELS.get(level, "info")


def holds(text: str, wanted: str | None) -> bool:
    """Only what would be shown can match. Otherwise a search could spell out a masked secret, letter by letter."""
    if not wanted:
        return True
    if wanted.casefold() not in text.casefold():
        return False
    shown = TOKEN.sub("", RunRedactor(b"", hide_people=False).redact(text))
    return wanted.casefold() in shown.casefold()


def unread_part(name: str, events: Sequence[Event], query: Windowed, *, is_cut: bool) -> list[str]:
    """The gap when only a log's end was read, and the window begins before it."""
    oldest = min((event.time for event in events if event.time), default=None)
    if oldest is None:
        return [f"{name}: no line of its log could be read."]
    is_short = is_cut and oldest > query.window()[0]
    return [f"{name}: its log was read only back to {oldest:%Y-%m-%d %H:%M:%S} UTC."] if is_short else []


def chosen_events(events: Iterable[Event], query: Windowed, containing: str | None) -> list[Event]:
    """Those in the window, with each message's repeats folded into its latest. One with no time is kept."""
    since, until = query.window()
    folded: dict[tuple[str | None, str], Event] = {}
    earlier = Counter[tuple[str | None, str]]()
    for event in sorted(events, key=newest_first):
        if event.time and event.time < since:
            earlier[event.device, shape_of(event.message)] += event.repeats or 1
        elif (event.time is None or event.time <= until) and holds(event.message, containing):
            latest = folded.setdefault((event.device, event.message), event)
            if latest is not event:
                latest.repeats = (latest.repeats or 1) + (event.repeats or 1)
                latest.first = event.first or event.time or latest.first
    for event in folded.values():
        event.earlier = earlier[event.device, shape_of(event.message)] or None
    return list(folded.values())


def varied_first(events: Sequence[Event], limit: int) -> list[Event]:
    """In their order, but a list that is cut keeps some of each sort of line. A flood then hides nothing."""
    seen, ranks = Counter[object](), []
    for at, event in enumerate(events):
        words = [word for word in event.message.split() if word.isalpha()]
        seen[sort := (event.device, event.code, event.kind, *words[:1])] += 1
        ranks.append((seen[sort], event.severity in (None, "info"), at))
    kept = {at for *_, at in sorted(ranks)[:limit]}
    return [event for _, event in sorted(enumerate(events), key=lambda pair: pair[0] not in kept)]


class Timed(Protocol):
    @property
    def time(self) -> datetime | None: ...


def newest_first(event: Timed) -> float:
    return -event.time.timestamp() if event.time else 0
