"""Cutting a log down to a window of time."""

from collections.abc import Iterable
from datetime import datetime
from typing import Protocol

from netops_fleet.kit.queries import Windowed
from netops_types.facts import Event


def chosen_events(events: Iterable[Event], query: Windowed, containing: str | None) -> list[Event]:
    """Those in the window, with each message's repeats folded into its latest. One with no time is kept."""
    (since, until), wanted = query.window(), (containing or "").casefold()
    folded: dict[tuple[str | None, str], Event] = {}
    for event in sorted(events, key=newest_first):
        if (event.time is None or since <= event.time <= until) and wanted in event.message.casefold():
            latest = folded.setdefault((event.device, event.message), event)
            if latest is not event:
                latest.repeats = (latest.repeats or 1) + (event.repeats or 1)
    return list(folded.values())


class Timed(Protocol):
    @property
    def time(self) -> datetime | None: ...


def newest_first(event: Timed) -> float:
    return -event.time.timestamp() if event.time else 0
