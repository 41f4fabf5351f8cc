"""Reading one investigation, or the conversation that it is part of."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, Select, func, literal, select

from netops_observability.store import RunStore
from netops_service.database import Database
from netops_service.masking import storable
from netops_service.tables import alerts, feedback, investigations, results
from netops_service.views import UNFINISHED, Investigation, Overview
from netops_types.records import Feedback, SavedFeedback, StoredRun

_IT = investigations.c
_STORED = [_IT[name] for name in Overview.model_fields if name in _IT]
_IS_PRELIMINARY = _IT.state.in_(UNFINISHED) & _IT.status.is_not(None)
_MAX_TURNS = 200


class UnknownError(Exception):
    """There is no such investigation."""


class NoResultError(Exception):
    """It has no diagnosis, or none yet."""


class Archive:
    """Every method raises StoreError, and those that take an id raise UnknownError."""

    def __init__(self, database: Database, runs: RunStore, *, is_demo: bool) -> None:
        self._database, self._runs = database, runs
        # A demo has a database to itself.
        self._overview = [*_STORED, _IS_PRELIMINARY.label("preliminary"), literal(is_demo).label("demo")]

    def overviews(self) -> Select[Any]:
        """A query for all that people may see."""
        return select(*self._overview).where(_IT.repeats.is_(None))

    def get(self, id: str) -> Investigation:
        return self.whole(id)[0]

    def whole(self, id: str) -> tuple[Investigation, StoredRun | None]:
        with self._database.reading() as connection:
            # In one statement, or an early answer could be read beside the state that follows it.
            result = select(results.c.run).where(results.c.investigation_id == _IT.id).scalar_subquery()
            row = _row(connection, id, [*self._overview, result.label("run")])
            stored, history = row.pop("run"), history_of(connection, id)
            waiting = connection.scalar(
                select(func.count()).where(alerts.c.investigation_id == id, alerts.c.is_waiting)
            )
        said = {"feedback": _unsigned(history[-1]) if history else None, "feedback_history": history}
        # Capture and the customers' update go by the run's.
        of_the_run = said | {"feedback": _unsigned(what_stands(history)) if history else None}
        run = StoredRun.model_validate_json(stored).model_copy(update=of_the_run) if stored else None
        added = {"alerts_waiting": waiting, "diagnosis": run and run.diagnosis}
        return Investigation.model_validate(row | said | added), run

    def run(self, id: str) -> StoredRun:
        """Raises NoResultError."""
        return _result_of(*self.whole(id))

    def final_run(self, id: str) -> StoredRun:
        """Raises NoResultError, also while its answer may still change."""
        found, run = self.whole(id)
        if found.preliminary:
            raise NoResultError("Its answer is preliminary, and may still change. Wait until it has ended.")
        return _result_of(found, run)

    def conversation(self, id: str) -> list[Overview]:
        """Oldest first."""
        with self._database.reading() as connection:
            first = _row(connection, id, [_IT.thread])["thread"] or id
            query = self.overviews().where((_IT.id == first) | (_IT.thread == first))
            rows = connection.execute(query.order_by(_IT.number.desc()).limit(_MAX_TURNS)).mappings()
            return [Overview.model_validate(row) for row in rows][::-1]

    def copy_to_this_machine(self, id: str | None) -> bool:
        """With the runs that it follows, since another may have run them. False if it is gone. Raises OSError."""
        wanted = id
        with suppress(NoResultError, UnknownError):
            while id and not self._runs.path(id).exists():
                self._runs.save(run := self.run(id), {})
                id = run.follows
        return bool(wanted and self._runs.path(wanted).exists())

    def progress(self, id: str) -> tuple[str, int, list[dict[str, Any]], str | None]:
        """Its state, the number of its attempt, that attempt's ledger records, and its summary so far."""
        with self._database.reading() as connection:
            row = _row(connection, id, [_IT.state, _IT.attempts, _IT.progress, _IT.summary])
        return row["state"], row["attempts"], json.loads(row["progress"] or "[]"), row["summary"]


def history_of(connection: Connection, id: str) -> list[SavedFeedback]:
    query = feedback.select().where(feedback.c.investigation_id == id).order_by(feedback.c.number)
    return list(map(saved_feedback, connection.execute(query)))


def saved_feedback(row: Any) -> SavedFeedback:
    return SavedFeedback.model_validate(
        json.loads(row.said) | {"author": row.author, "given_at": row.given_at}
    )


def what_stands(history: Sequence[SavedFeedback]) -> SavedFeedback:
    """Of each person's last word, the latest that says most. So only its author can take a correction back."""
    last_words = {said.author or at: at for at, said in enumerate(history)}  # the nameless may be anyone

    def weight(at: int) -> tuple[bool, bool, int]:
        said = history[at]
        return said.verdict == "wrong", bool(said.kind or said.entities or said.nothing_was_wrong), at

    return history[max(last_words.values(), key=weight)]


def _unsigned(said: SavedFeedback) -> Feedback:
    return Feedback(**said.model_dump(include=set(Feedback.model_fields)))


def _result_of(found: Investigation, run: StoredRun | None) -> StoredRun:
    if run is None:
        raise NoResultError(f"It has no diagnosis: its state is {found.state}.")
    return run


def _row(connection: Connection, id: str, columns: Sequence[Any]) -> dict[str, Any]:
    row = connection.execute(select(*columns).where(_IT.id == storable(id))).mappings().first()
    if row is None:
        raise UnknownError("There is no such investigation.")
    return dict(row)
