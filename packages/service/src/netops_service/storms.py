"""Which investigation an alert belongs to. docs/deploying.md gives the rules and their reasons."""

import json
import time
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, exists, select

from netops_config.settings import ServiceSettings
from netops_network.extent import covers
from netops_service.alert_tickets import described, ticket_of
from netops_service.alerts import IncomingAlert
from netops_service.clock import has_passed
from netops_service.database import Database
from netops_service.intake import Intake, QueueFullError
from netops_service.looks import recent_looks
from netops_service.masking import Masking
from netops_service.tables import alerts, investigations
from netops_service.unexplained import change_alerts

# What each investigation of a storm waits, in units of gather_s. Spread out, three cover a fault's lagging alerts.
_GATHERING = (1, 8, 30)
_STORMS_AT_ONCE = 10
_IT = investigations.c


@dataclass
class Receipt:
    ids: dict[str, None] = field(default_factory=dict)
    outcomes: Counter[str] = field(default_factory=Counter)
    refusal: QueueFullError | None = None

    def note(self, outcome: str, *ids: str) -> None:
        self.ids |= dict.fromkeys(ids)
        self.outcomes[outcome] += len(ids)


class Storms:
    def __init__(
        self, database: Database, masking: Masking, intake: Intake, settings: ServiceSettings
    ) -> None:
        self._database, self._masking, self._intake, self._settings = database, masking, intake, settings

    def receive(self, batch: Sequence[IncomingAlert]) -> Receipt:
        """A full queue refuses only the alerts that need a new investigation. Raises StoreError.

        Other requests get their turn between its transactions. Each storm is stored whole or not at all, and
        what was stored is a repeat when the batch is sent again.
        """
        receipt, by_storm = Receipt(), dict[str, list[IncomingAlert]]()
        for alert in {alert.key: alert for alert in batch}.values():
            by_storm.setdefault(alert.storm, []).append(alert)
        storms = list(by_storm.values())
        while storms:
            some, storms, had_room = storms[:_STORMS_AT_ONCE], storms[_STORMS_AT_ONCE:], not receipt.refusal
            self._receive(some, receipt)
            if receipt.refusal and had_room:
                storms = self._without_the_unknown(storms, receipt)
        return receipt

    def _without_the_unknown(
        self, storms: list[list[IncomingAlert]], receipt: Receipt
    ) -> list[list[IncomingAlert]]:
        """The queue is full, so a storm that has no investigation is refused before any work is spent on it."""
        recent = _IT.created_at > time.time() - self._settings.storm_window_s
        with self._database.reading() as connection:
            known = set(connection.scalars(select(_IT.storm).where(recent)))
            firing = _firing(connection, [alert.key for storm in storms for alert in storm])
        kept = []
        for storm in storms:
            if storm[0].storm in known or any(alert.key in firing for alert in storm):
                kept.append(storm)
            else:
                receipt.outcomes["refused"] += sum(alert.is_firing for alert in storm)
        return kept

    def _receive(self, storms: list[list[IncomingAlert]], receipt: Receipt) -> None:
        latest = {alert.key: alert for storm in storms for alert in storm}
        with self._database.reading() as connection:
            known = _firing(connection, latest)
        # Before the lock is taken, since masking is the slow part.
        prepared = {}
        for key, alert in latest.items():
            if alert.is_firing and (key not in known or self._has_ended(known[key], alert)):
                prepared[key] = described(alert, self._masking)
                time.sleep(
                    0
                )  # or other threads wait 5 ms for the interpreter after each call to the database
        with self._database.writing() as connection:
            known = _firing(connection, latest)
            ended = [row for key, row in known.items() if self._has_ended(row, latest[key])]
            self._end(connection, ended)
            receipt.note("resolved", *(row.investigation_id for row in ended))
            for row in ended:
                del known[row.key]
            receipt.note("repeat", *(row.investigation_id for row in known.values()))
            for storm in storms:
                if new := [alert for alert in storm if alert.is_firing and alert.key not in known]:
                    self._place(connection, new, prepared, receipt)

    def _place(
        self,
        connection: Connection,
        new: list[IncomingAlert],
        prepared: dict[str, dict[str, Any]],
        receipt: Receipt,
    ) -> None:
        """The new alerts of one storm."""
        storm, window_s, rows = new[0].storm, self._settings.storm_window_s, list[dict[str, Any]]()
        recent, refusal = recent_looks(connection, storm, window_s), None
        for alert in new:
            columns = prepared.get(alert.key) or described(alert, self._masking)
            starts_at = min(alert.starts_at or time.time(), time.time())
            about = columns["name"], columns["device"], starts_at
            home = next((look for look in recent if look.is_open and look.sees(*about)), None)
            if home is None and len(recent) < len(_GATHERING) and not refusal:
                try:
                    self._open(connection, storm, alert.source, _GATHERING[len(recent)])
                    recent = recent_looks(connection, storm, window_s)
                    home = recent[0]
                except QueueFullError as error:
                    refusal = receipt.refusal = error
            if home is None and refusal:
                receipt.outcomes["refused"] += 1
                continue
            home = home or recent[0]
            placed = {
                "investigation_id": home.id,
                "starts_at": starts_at,
                "is_waiting": not home.sees(*about),
            }
            rows.append({"key": alert.key} | placed | columns)
            receipt.note("new", home.id)
        if rows:
            connection.execute(alerts.insert(), rows)
        for id, count in Counter(row["investigation_id"] for row in rows).items():
            self._bring_up_to_date(connection, id, count)

    def look_again(self) -> int:
        """Open an investigation for the alerts that wait, wherever a storm has room again. Gives how many."""
        owners = select(_IT.id, _IT.storm, _IT.source, _IT.extent).where(
            _IT.id.in_(select(alerts.c.investigation_id).where(alerts.c.is_waiting)),
            has_passed(self._settings.storm_window_s / 3, _IT.finished_at),
        )
        with self._database.reading() as connection:
            found, opened = connection.execute(owners).all(), 0
        with suppress(QueueFullError):
            for old in found:
                with self._database.writing() as connection:
                    opened += self._look_again(connection, old)
        return opened

    def _look_again(self, connection: Connection, old: Any) -> bool:
        waiting = (alerts.c.investigation_id == old.id) & alerts.c.is_waiting
        extent = set(json.loads(old.extent or "[]"))
        # Those that came while it ran may have been explained after all.
        firing = connection.execute(select(alerts.c.key, alerts.c.device).where(waiting))
        change_alerts(connection, [key for key, device in firing if covers(extent, device)], is_waiting=False)
        has_room = len(recent_looks(connection, old.storm, self._settings.storm_window_s)) < len(_GATHERING)
        if not (has_room and connection.scalar(select(exists().where(waiting)))):
            return False
        id = self._open(connection, old.storm, old.source, 0)
        moving = alerts.update().where(waiting).values(investigation_id=id, is_waiting=False)
        self._bring_up_to_date(connection, id, connection.execute(moving).rowcount)
        return True

    def _has_ended(self, known: Any, alert: IncomingAlert) -> bool:
        # A much later start means that it ended unheard, and has begun again.
        later_s = min(alert.starts_at or 0, time.time()) - known.starts_at
        return bool(not alert.is_firing or later_s > self._settings.storm_window_s)

    def _end(self, connection: Connection, ended: list[Any]) -> None:
        if not ended:
            return
        connection.execute(alerts.delete().where(alerts.c.key.in_([row.key for row in ended])))
        is_quiet = ~exists().where(alerts.c.investigation_id == _IT.id)
        closing = investigations.update().where(is_quiet).values(closed_at=time.time()).returning(_IT.id)
        closed = connection.scalars(closing.where(_IT.id.in_({row.investigation_id for row in ended}))).all()
        while closed:  # and those whose alerts it took over
            closed = connection.scalars(closing.where(_IT.superseded_by.in_(closed))).all()

    def _open(self, connection: Connection, storm: str, source: str, gatherings: int) -> str:
        fields = {"source": source, "storm": storm, "question": ""}
        return self._intake.enqueue(connection, fields, self._settings.gather_s * gatherings)

    def _bring_up_to_date(self, connection: Connection, id: str, joined: int) -> None:
        this = investigations.update().where(_IT.id == id)
        connection.execute(this.values(alerts=_IT.alerts + joined, closed_at=None))
        if connection.scalar(select(_IT.state).where(_IT.id == id)) == "queued":
            connection.execute(this, ticket_of(connection, alerts.c.investigation_id == id, self._masking))


def _firing(connection: Connection, keys: Collection[str]) -> dict[str, Any]:
    query = select(alerts.c.key, alerts.c.investigation_id, alerts.c.starts_at).where(
        alerts.c.key.in_(list(keys))
    )
    return {row.key: row for row in connection.execute(query)}
