"""Looking again, with back-off, while an alert fires unexplained. Monitoring often knows before the controller.

A recheck is queued like any investigation, with `repeats` set. Nobody sees it unless it has news.
"""

import time
from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection, case, func, select

from netops_config.settings import ServiceSettings
from netops_service.alert_tickets import ticket_of
from netops_service.clock import has_passed
from netops_service.database import Database
from netops_service.intake import Intake
from netops_service.masking import Masking
from netops_service.tables import alerts, investigations, results
from netops_service.unexplained import has_unexplained, is_news, mark_explained, unexplained_of
from netops_types import Diagnosis
from netops_types.records import StoredRun

_IT = investigations.c
# In units of storm_window_s. By default 30 s, doubling up to about an hour.
_WAITS = [2**doublings / 30 for doublings in range(8)]


class Rechecks:
    def __init__(
        self, database: Database, masking: Masking, intake: Intake, settings: ServiceSettings
    ) -> None:
        self._database, self._masking, self._intake, self._settings = database, masking, intake, settings
        self.first_wait_s = settings.storm_window_s * _WAITS[0]

    def queue_those_due(self) -> list[str]:
        """Only a few are unfinished at a time, so that old alerts never crowd out new ones. Raises StoreError."""
        waits = [self._settings.storm_window_s * wait for wait in _WAITS]
        wait_s = case(dict(enumerate(waits)), value=_IT.rechecks, else_=waits[-1])
        with self._database.reading() as connection:
            pending = select(_IT.repeats).where(_IT.finished_at.is_(None), _IT.repeats.is_not(None))
            under_way = list(connection.scalars(pending))
            due = select(_IT.id).where(
                _IT.id.in_(
                    select(alerts.c.investigation_id).where(unexplained_of(alerts.c.investigation_id))
                ),
                _IT.id.not_in(under_way),
                _IT.finished_at.is_not(None) | _IT.status.is_not(None),  # a slow model must not hold this up
                has_passed(wait_s, func.coalesce(_IT.rechecked_at, _IT.finished_at, _IT.started_at)),
            )
            ids = list(connection.scalars(due.order_by(_IT.rechecks, _IT.number)))
        queued: list[str] = []
        for id in ids:
            if len(under_way) + len(queued) >= self._settings.concurrency:
                break
            queued += filter(None, [self._queue(id)])
        return queued

    def _queue(self, id: str) -> str | None:
        with self._database.writing() as connection:
            # Some may have joined it since its answer.
            if stored := connection.scalar(select(results.c.run).where(results.c.investigation_id == id)):
                with suppress(ValidationError):  # a damaged result explains nothing
                    mark_explained(connection, id, StoredRun.model_validate_json(stored).diagnosis)
            if not has_unexplained(connection, id):
                return None
            source = connection.scalar(select(_IT.source).where(_IT.id == id))
            ticket = ticket_of(connection, unexplained_of(id), self._masking)
            return self._intake.enqueue(connection, ticket | {"source": source, "repeats": id})


def take_over_if_news(connection: Connection, recheck: Any, diagnosis: Diagnosis) -> bool:
    """The recheck then becomes an investigation like any other, with the alerts that it was about."""
    earlier = connection.execute(investigations.select().where(_IT.id == recheck.repeats)).first()
    if earlier is None or not is_news(connection, earlier, diagnosis):
        return False
    moving = alerts.update().where(unexplained_of(earlier.id)).values(investigation_id=recheck.id)
    own = {"repeats": None, "storm": earlier.storm, "alerts": connection.execute(moving).rowcount}
    # The back-off goes on, or a controller that comes and goes would be announced twice a minute.
    own["rechecks"] = earlier.rechecks + 1
    connection.execute(investigations.update().where(_IT.id == recheck.id), own)
    connection.execute(investigations.update().where(_IT.id == earlier.id), {"superseded_by": recheck.id})
    return True


def drop(connection: Connection, recheck: Any) -> None:
    counted = investigations.update().values(rechecks=_IT.rechecks + 1, rechecked_at=time.time())
    connection.execute(counted.where(_IT.id == recheck.repeats))
    connection.execute(investigations.delete().where(_IT.id == recheck.id))
