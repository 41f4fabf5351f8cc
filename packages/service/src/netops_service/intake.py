"""Taking a question. It is in the database before anyone is told so."""

import hashlib
import json
import time
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, Field
from sqlalchemy import Connection, func, select

from netops_config.settings import ServiceSettings
from netops_context.ticket import MAX_TICKET_CHARACTERS, parse_ticket
from netops_observability.store import new_run_id
from netops_service.archive import NoResultError
from netops_service.database import Database
from netops_service.masking import Masking, storable
from netops_service.tables import investigations, outbox
from netops_service.views import UNFINISHED
from netops_types import IncidentClass, UsageError

_IT = investigations.c


class Question(BaseModel, extra="forbid"):
    question: str = Field(min_length=1, max_length=MAX_TICKET_CHARACTERS, description="The ticket.")
    incident_class: IncidentClass | None = Field(default=None, description="A hint.")
    since: str | None = Field(default=None, max_length=60, description="2h, 03:10 or ISO 8601.")
    until: str | None = Field(default=None, max_length=60)
    follows: str | None = Field(
        default=None, min_length=1, max_length=200, description="The id of an investigation that has ended."
    )


class QueueFullError(Exception):
    pass


class BadFieldError(Exception):
    def __init__(self, location: tuple[str, str], message: str) -> None:
        super().__init__(message)
        self.location = location


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


class Intake:
    def __init__(self, database: Database, masking: Masking, settings: ServiceSettings) -> None:
        self._database, self._masking, self._settings = database, masking, settings

    def ask(self, asked: Question, idempotency_key: str | None = None, author: str | None = None) -> str:
        """Gives the id. Raises BadFieldError, NoResultError, QueueFullError and StoreError."""
        ticket = self._masking.without_secrets(storable(asked.question))
        fields = _window(ticket, asked) | {
            "source": "api",
            "author": author,
            "ticket": ticket,
            "question": self._masking.for_showing(ticket),
            "given_class": asked.incident_class and asked.incident_class.value,
            "incident_class": asked.incident_class and asked.incident_class.value,
        }
        key = digest(idempotency_key) if idempotency_key else None
        parts = [
            fields["question"],
            asked.incident_class,
            asked.since,
            asked.until,
            *filter(None, [asked.follows]),
        ]
        request = key and digest(*parts)
        with self._database.writing() as connection:
            earlier = (
                key
                and connection.execute(
                    select(_IT.id, _IT.request_digest).where(_IT.idempotency_key == key)
                ).first()
            )
            if not earlier:
                fields |= _following(connection, asked.follows) if asked.follows else {}
                return self.enqueue(connection, fields | {"idempotency_key": key, "request_digest": request})
        if earlier.request_digest != request:
            raise BadFieldError(("header", "Idempotency-Key"), "It was already used for another request.")
        return str(earlier.id)

    def enqueue(self, connection: Connection, fields: dict[str, Any], delay_s: float = 0) -> str:
        """Raises QueueFullError."""
        if "repeats" not in fields:  # rechecks have a limit of their own
            self._need_room(connection, is_a_question=fields["source"] == "api")
        now = time.time()
        ids = iter(lambda: new_run_id(datetime.fromtimestamp(now, UTC)), None)
        id = next(id for id in ids if connection.scalar(select(_IT.id).where(_IT.id == id)) is None)
        new = {"id": id, "state": "queued", "alerts": 0, "attempts": 0, "created_at": now}
        connection.execute(investigations.insert(), new | {"due_at": now + delay_s} | fields)
        # Here, and not at the end, so that a worker needs no webhook in its configuration.
        for target in self._settings.notify:
            connection.execute(
                outbox.insert(), {"investigation_id": id, "target": target.name or target.kind, "attempts": 0}
            )
        return id

    def _need_room(self, connection: Connection, *, is_a_question: bool) -> None:
        # A flood of alerts is when people most need to ask.
        count = func.count().filter(_IT.source == "api") if is_a_question else func.count()
        waiting = select(count).where(_IT.state.in_(UNFINISHED), _IT.repeats.is_(None))
        if connection.execute(waiting).scalar_one() >= (limit := self._settings.max_queue):
            raise QueueFullError(f"{limit} investigations are waiting, which is service.max_queue.")


def _following(connection: Connection, id: str) -> dict[str, Any]:
    query = select(_IT.id, _IT.thread, _IT.state, _IT.status).where(_IT.id == storable(id))
    if (earlier := connection.execute(query).first()) is None:
        raise BadFieldError(("body", "follows"), "There is no such investigation to follow.")
    if earlier.state in UNFINISHED or earlier.status is None:
        raise NoResultError(f"The one that it follows has no final answer: its state is {earlier.state}.")
    return {"follows": earlier.id, "thread": earlier.thread or earlier.id}


def _window(ticket: str, asked: Question) -> dict[str, Any]:
    """Fixed now, since "for 20 minutes" would mean another time after a wait in the queue."""
    try:
        window = parse_ticket(
            ticket, datetime.now().astimezone(), since=asked.since, until=asked.until
        ).window
    except UsageError as error:
        message = str(error).replace("--", "").replace("QUESTION", "question").split(" Describe")[0]
        raise BadFieldError(("body", message.split()[0].rstrip(":")), message) from None
    return {
        "since": window.since.timestamp() if window.stated else None,
        "until": window.until.timestamp() if asked.until is not None else None,
    }
