"""An investigation's way from queued to done or failed. Each step is one transaction."""

import json
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, select

from netops_network.extent import extent_of
from netops_service import rechecks, search
from netops_service.clock import has_come, has_passed
from netops_service.database import Database
from netops_service.faults import FaultSummary
from netops_service.masking import storable
from netops_service.tables import investigations, outbox, results
from netops_service.unexplained import has_unexplained, is_blind, mark_explained
from netops_service.views import UNFINISHED
from netops_types import Diagnosis
from netops_types.records import StoredRun

LONGEST_RETRY_WAIT_S = 60
_IT = investigations.c
# A person is waiting for a question's answer, so it goes before a storm's backlog.
_IN_TURN = (_IT.source != "api", _IT.number)
_PRELIMINARY = "This is the playbooks' answer. The model has yet to give its own, and an update will follow."
_LEFT_STANDING = "The investigation failed after the playbooks had answered. This is their answer."
_WILL_RECHECK = "An alert that this does not explain is looked at again for as long as it fires."


@dataclass(frozen=True, kw_only=True)
class Job:
    id: str
    ticket: str
    given_class: str | None
    since: float | None
    until: float | None
    follows: str | None
    is_a_recheck: bool


class Jobs:
    """Every method raises StoreError."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def due(self, limit: int, *, but: Collection[str], are_retries: bool) -> list[str]:
        query = select(_IT.id).where(
            _is_due(), _IT.attempts > 0 if are_retries else _IT.attempts == 0, _IT.id.not_in(but)
        )
        with self._database.reading() as connection:
            return list(connection.scalars(query.order_by(*_IN_TURN).limit(limit)))

    def unfinished(self) -> list[Any]:
        """Those that are due or running, in turn, each with its `id`, `state` and `attempts`."""
        query = select(_IT.id, _IT.state, _IT.attempts).where(
            _IT.state.in_(UNFINISHED), (_IT.state == "running") | _is_due()
        )
        with self._database.reading() as connection:
            return list(connection.execute(query.order_by(*_IN_TURN)))

    def begin(self, id: str) -> Job | None:
        """None if it has ended."""
        with self._database.writing() as connection:
            if (row := _unfinished(connection, id)) is None:
                return None
            fields = {"state": "running", "started_at": time.time(), "attempts": row.attempts + 1}
            connection.execute(investigations.update().where(_IT.id == id), fields | {"progress": None})
        return _job(row)

    def begin_a_first_look(self) -> Job | None:
        """The next in the queue that nothing has looked at. It stays queued, and no other process gets it."""
        unseen = investigations.select().where(_is_due(), _IT.started_at.is_(None))
        unseen = unseen.order_by(*_IN_TURN).limit(1)
        with self._database.reading() as connection:
            if connection.execute(unseen).first() is None:
                return None  # as it mostly is, which is not worth the lock
        with self._database.writing() as connection:
            if (row := connection.execute(unseen).first()) is None:
                return None
            connection.execute(investigations.update().where(_IT.id == row.id), {"started_at": time.time()})
        return _job(row)

    def note_progress(self, id: str, records: Sequence[dict[str, Any]]) -> None:
        with self._database.writing() as connection:
            connection.execute(investigations.update().where(*_open(id)), {"progress": json.dumps(records)})

    def answer_early(self, id: str, run: StoredRun) -> bool:
        """Show and send the playbooks' answer. False if no other is wanted: it has ended, or was no news."""
        with self._database.writing() as connection:
            if (row := _taking_the_answer(connection, id, run)) is None:
                return False
            fields = _store(connection, id, run) | {"note": _PRELIMINARY}
            connection.execute(investigations.update().where(_IT.id == id), fields)
            if row.summary != fields["summary"]:  # a first look or an earlier attempt may have sent it
                _send(connection, id)
        return True

    def finish(self, id: str, run: StoredRun, records: Sequence[dict[str, Any]], note: str | None) -> bool:
        """False if it was no news, or had ended: a second result comes from a worker that was taken for dead."""
        with self._database.writing() as connection:
            if row := _taking_the_answer(connection, id, run):
                fields = _store(connection, id, run)
                notes = [note, _WILL_RECHECK if has_unexplained(connection, id) else None]
                fields |= {"state": "done", "progress": json.dumps(records), "error": None}
                _end(connection, id, fields | {"note": " ".join(filter(None, notes)) or None}, run.diagnosis)
        self._database.empty_the_log()
        return row is not None

    def fail(self, id: str, error: str | None = None) -> bool:
        """With no `error`, the last attempt's stands. False if it had ended."""
        with self._database.writing() as connection:
            if (row := _unfinished(connection, id)) is None:
                return False
            if row.repeats:
                rechecks.drop(connection, row)
            else:
                error = storable(error or row.error or "Its process ended during every attempt.")
                note = _LEFT_STANDING if row.status else None
                _end(connection, id, {"state": "failed", "error": error, "note": note}, None)
        self._database.empty_the_log()
        return True

    def put_back(self, id: str, error: str | None, *, wait_s: float = 0, is_blameless: bool = False) -> None:
        """A blameless attempt, which a shutdown cut short, does not count."""
        again = investigations.update().where(_IT.id == id, _IT.state == "running")
        again = again.values(
            state="queued",
            error=error and storable(error),
            attempts=_IT.attempts - int(is_blameless),
            due_at=time.time() + wait_s if wait_s else 0,
        )
        with self._database.writing() as connection:
            connection.execute(again)

    def attempts(self, id: str) -> int:
        with self._database.reading() as connection:
            return int(connection.scalar(select(_IT.attempts).where(_IT.id == id)) or 0)

    def exists(self, id: str) -> bool:
        with self._database.reading() as connection:
            return connection.scalar(select(_IT.id).where(_IT.id == id)) is not None

    def prune(self, before: float, limit: int = 200) -> int:
        """Delete some that ended earlier, with all that is theirs. Gives how many."""
        old = select(_IT.number).where(_IT.finished_at < before).limit(limit)
        with self._database.writing() as connection:
            search.forget(connection, numbers := list(connection.scalars(old)))
            return connection.execute(investigations.delete().where(_IT.number.in_(numbers))).rowcount


def _is_due() -> ColumnElement[bool]:
    has_gathered = has_passed(_IT.due_at - _IT.created_at, _IT.created_at)
    is_due = case((_IT.attempts == 0, has_gathered), else_=has_come(_IT.due_at, LONGEST_RETRY_WAIT_S))
    return (_IT.state == "queued") & is_due


def _open(id: str) -> tuple[Any, ...]:
    return _IT.id == id, _IT.state.in_(UNFINISHED)


def _unfinished(connection: Connection, id: str) -> Any:
    return connection.execute(investigations.select().where(*_open(id))).first()


def _job(row: Any) -> Job:
    # If the clock has stepped back since it was accepted, its window would lie in the future.
    step_s = max(0, row.created_at - time.time())
    return Job(
        id=row.id,
        ticket=row.ticket,
        given_class=row.given_class,
        since=row.since and row.since - step_s,
        until=row.until if row.until and row.until <= time.time() else None,
        follows=row.follows,
        is_a_recheck=row.repeats is not None,
    )


def _taking_the_answer(connection: Connection, id: str, run: StoredRun) -> Any:
    """Its row. None if it has ended, or is a recheck with no news, which ends here."""
    row = _unfinished(connection, id)
    if row and row.repeats and not rechecks.take_over_if_news(connection, row, run.diagnosis):
        rechecks.drop(connection, row)
        return None
    return row


def _store(connection: Connection, id: str, run: StoredRun) -> dict[str, Any]:
    """In place of any earlier answer. Gives the investigation's own columns."""
    diagnosis = run.diagnosis
    connection.execute(results.delete().where(results.c.investigation_id == id))
    connection.execute(results.insert(), {"investigation_id": id, "run": run.model_dump_json()})
    mark_explained(connection, id, diagnosis)
    fields = diagnosis.model_dump(include={"status", "confidence", "incident_class"}) | {
        "question": storable(diagnosis.question),  # the run may have learnt more names
        "summary": storable(diagnosis.summary),
    }
    fault = FaultSummary.of(diagnosis)
    fields |= {"cause": fault and fault.kind.value, "fault": fault and fault.model_dump_json()}
    if not is_blind(diagnosis):
        fields["extent"] = json.dumps(sorted(extent_of(diagnosis, diagnosis.evidence)))
    if diagnosis.site:
        fields["site"] = storable(diagnosis.site)
    return fields


def _end(connection: Connection, id: str, fields: dict[str, Any], diagnosis: Diagnosis | None) -> None:
    ending = investigations.update().where(_IT.id == id).returning(investigations)
    row = connection.execute(ending, fields | {"finished_at": time.time(), "ticket": None}).mappings().one()
    search.put(connection, [search.entry_of(row, diagnosis, ())])
    _send(connection, id)


def _send(connection: Connection, id: str) -> None:
    now = {"due_at": time.time(), "attempts": 0}
    connection.execute(outbox.update().where(outbox.c.investigation_id == id), now)
