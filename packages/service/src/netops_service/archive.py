"""Reading investigations, and adding what people say of them."""

import json
from collections.abc import Sequence
from typing import Any

import structlog
from sqlalchemy import Connection, func, literal, or_, select

from netops_observability.store import RunStore
from netops_service.database import Database
from netops_service.masking import Masking, storable
from netops_service.tables import alerts, investigations, results
from netops_service.views import UNFINISHED, Filters, Investigation, Overview
from netops_types.records import Feedback, StoredRun

_IT = investigations.c
_STORED = [_IT[name] for name in Overview.model_fields if name in _IT]
_IS_PRELIMINARY = _IT.state.in_(UNFINISHED) & _IT.status.is_not(None)

log = structlog.get_logger()


class UnknownError(Exception):
    """There is no such investigation."""


class NoResultError(Exception):
    """It has no diagnosis, or none yet."""


class Archive:
    """Every method raises StoreError, and those that take an id raise UnknownError."""

    def __init__(self, database: Database, masking: Masking, runs: RunStore, *, is_demo: bool) -> None:
        self._database, self._masking, self._runs = database, masking, runs
        # A demo has a database to itself.
        self._overview = [*_STORED, _IS_PRELIMINARY.label("preliminary"), literal(is_demo).label("demo")]

    def newest(self, filters: Filters) -> list[Overview]:
        query = (
            select(*self._overview)
            .where(_IT.repeats.is_(None))
            .order_by(_IT.number.desc())
            .limit(filters.limit)
        )
        for name in ("state", "status", "source", "incident_class", "verdict"):
            if value := getattr(filters, name):
                query = query.where(_IT[name] == str(value))
        for text, columns in ((filters.site, [_IT.site]), (filters.q, [_IT.question, _IT.summary])):
            if text and text.strip():
                query = query.where(
                    or_(*(c.icontains(storable(text.strip()), autoescape=True) for c in columns))
                )
        if filters.before:
            last = investigations.alias()
            number = select(last.c.number).where(last.c.id == storable(filters.before)).scalar_subquery()
            query = query.where(_IT.number < number)
        with self._database.reading() as connection:
            return [Overview.model_validate(row) for row in connection.execute(query).mappings()]

    def get(self, id: str) -> Investigation:
        return self.whole(id)[0]

    def whole(self, id: str) -> tuple[Investigation, StoredRun | None]:
        with self._database.reading() as connection:
            # In one statement, or an early answer could be read beside the state that follows it.
            result = select(results.c.run).where(results.c.investigation_id == _IT.id).scalar_subquery()
            row = _row(connection, id, [*self._overview, _IT.feedback, result.label("run")])
            stored = row.pop("run")
            waiting = connection.scalar(
                select(func.count()).where(alerts.c.investigation_id == id, alerts.c.is_waiting)
            )
        feedback = Feedback.model_validate_json(row["feedback"]) if row["feedback"] else None
        run = (
            StoredRun.model_validate_json(stored).model_copy(update={"feedback": feedback})
            if stored
            else None
        )
        added = {"feedback": feedback, "alerts_waiting": waiting, "diagnosis": run and run.diagnosis}
        return Investigation.model_validate(row | added), run

    def run(self, id: str) -> StoredRun:
        """Raises NoResultError."""
        found, run = self.whole(id)
        if run is None:
            raise NoResultError(f"It has no diagnosis: its state is {found.state}.")
        return run

    def progress(self, id: str) -> tuple[str, int, list[dict[str, Any]], str | None]:
        """Its state, the number of its attempt, that attempt's ledger records, and its summary so far."""
        with self._database.reading() as connection:
            row = _row(connection, id, [_IT.state, _IT.attempts, _IT.progress, _IT.summary])
        return row["state"], row["attempts"], json.loads(row["progress"] or "[]"), row["summary"]

    def add_feedback(self, id: str, given: Feedback) -> Feedback:
        """It takes the place of any earlier one. Raises NoResultError."""
        if self.get(id).preliminary:
            raise NoResultError("Its answer is preliminary, and may still change. Wait until it has ended.")
        run = self.run(id)
        said = given.model_dump(include={"entities", "comment"})
        run.feedback = given.model_copy(update=self._masking.for_showing(said, self._runs.pseudonyms(id)))
        with self._database.writing() as connection:
            connection.execute(
                investigations.update().where(_IT.id == id),
                {"feedback": run.feedback.model_dump_json(), "verdict": given.verdict},
            )
        try:
            self._runs.save(run, {})  # where netops-eval capture looks, even if a worker elsewhere ran it
        except OSError as error:
            log.warning("observability.run_not_stored", path=str(self._runs.path(id)), reason=error.strerror)
        return run.feedback


def _row(connection: Connection, id: str, columns: Sequence[Any]) -> dict[str, Any]:
    row = connection.execute(select(*columns).where(_IT.id == storable(id))).mappings().first()
    if row is None:
        raise UnknownError("There is no such investigation.")
    return dict(row)
