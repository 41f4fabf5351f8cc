"""The list of investigations: filtered, searched and paged, in a time that does not grow with their number."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, select

from netops_service import search
from netops_service.archive import Archive
from netops_service.database import Database
from netops_service.masking import storable
from netops_service.tables import alerts, investigations
from netops_service.views import UNFINISHED, Filters, Overview

_IT = investigations.c
_EXACT = ("state", "status", "confidence", "cause", "source", "incident_class", "verdict")
_DAY_S = 86_400


@dataclass(frozen=True)
class Listed:
    items: list[Overview]
    """Newest first."""
    has_older: bool
    has_newer: bool


class InvestigationList:
    def __init__(self, database: Database, archive: Archive) -> None:
        self._database, self._archive = database, archive

    def page(self, filters: Filters) -> Listed:
        """Raises StoreError."""
        is_rising, wanted = bool(filters.after), filters.limit + 1  # one more shows whether there are any
        with self._database.reading() as connection:
            rows = []
            if (bounds := _bounds(connection, filters)) is not None:
                query = self._archive.overviews().add_columns(_IT.number).where(*_conditions(filters))
                within = query.where(_IT.number.between(*bounds))
                ways: Iterable[Select[Any]] = [
                    within.order_by(_IT.number if is_rising else _IT.number.desc())
                ]
                if terms := search.terms_in(words=filters.q, site=filters.site):
                    rows = _unfinished(connection, within, terms)
                    ways = search.holding(connection, query, terms, bounds, is_rising=is_rising)
                for way in ways:
                    rows += (some := connection.execute(way.limit(wanted)).mappings().all())
                    if len(some) == wanted:
                        break
        found = sorted({row["number"]: row for row in rows}.items(), reverse=not is_rising)
        items = [Overview.model_validate(row) for _, row in found[: filters.limit]]
        has_more = len(found) > filters.limit
        if is_rising:
            return Listed(items[::-1], has_older=True, has_newer=has_more)
        return Listed(items, has_older=has_more, has_newer=bool(filters.before))


def _conditions(filters: Filters) -> list[ColumnElement[bool]]:
    conditions = [_IT[name] == str(value) for name in _EXACT if (value := getattr(filters, name))]
    if filters.alerts == "open":
        conditions.append(_IT.id.in_(select(alerts.c.investigation_id)))
    elif filters.alerts == "closed":
        conditions.append(_IT.closed_at.is_not(None))
    # With the sum, the index of times is not used, whose rows would all have to be sorted.
    return conditions + _on_those_days(filters, _IT.created_at + 0)


def _on_those_days(filters: Filters, created_at: ColumnElement[float]) -> list[ColumnElement[bool]]:
    def midnight(day: date) -> float:
        return datetime.combine(day, time(), UTC).timestamp()

    since = [created_at >= midnight(filters.since)] if filters.since else []
    return since + ([created_at < midnight(filters.until) + _DAY_S] if filters.until else [])


def _bounds(connection: Connection, filters: Filters) -> tuple[int, int] | None:
    """The lowest and the highest number that can be on the page. None if none can."""
    lowest, highest = 0, 2**62
    if days := _on_those_days(filters, _IT.created_at):
        lowest, highest = connection.execute(
            select(func.min(_IT.number + 0), func.max(_IT.number + 0)).where(*days)
        ).one()
        if lowest is None:
            return None
    for id, is_before in ((filters.before, True), (filters.after, False)):
        if id:
            if (number := connection.scalar(select(_IT.number).where(_IT.id == storable(id)))) is None:
                return None
            lowest, highest = (
                (lowest, min(highest, number - 1)) if is_before else (max(lowest, number + 1), highest)
            )
    return lowest, highest


def _unfinished(connection: Connection, query: Select[Any], terms: search.Terms) -> list[Any]:
    """They are not in the index yet, and are few."""
    numbers = list(connection.scalars(select(_IT.number).where(_IT.state.in_(UNFINISHED))))
    rows = connection.execute(query.where(_IT.number.in_(numbers))).mappings() if numbers else ()
    return [row for row in rows if search.holds(search.entry_of(row, None, ()), terms)]
