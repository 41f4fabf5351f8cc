"""The recent investigations of one storm, and which alerts each has seen."""

import json
import time
from dataclasses import dataclass

from sqlalchemy import Connection, select

from netops_network.extent import covers
from netops_service.tables import alerts, investigations
from netops_service.views import UNFINISHED

_IT = investigations.c
# Machines' clocks differ by this much. What lies further ahead was stored before the clock stepped back.
_SKEW_S = 30


@dataclass(frozen=True)
class Look:
    id: str
    is_still_to_look: bool
    is_open: bool
    started_at: float
    extent: frozenset[str] | None
    """None if it failed, or no system answered it."""
    names: frozenset[str]
    """Of its alerts."""

    def sees(self, name: str, device: str | None, starts_at: float) -> bool:
        """A later fault must not get an old answer. Its name alone proves nothing: every dead host has the same."""
        if self.is_still_to_look:
            return True
        if self.extent is None or not self.is_open:
            return False
        return covers(self.extent, device) or (name in self.names and starts_at <= self.started_at)


def recent_looks(connection: Connection, storm: str, window_s: float) -> list[Look]:
    """Newest first."""
    query = select(_IT.id, _IT.state, _IT.started_at, _IT.closed_at, _IT.extent).where(
        _IT.storm == storm, _IT.created_at.between(time.time() - window_s, time.time() + _SKEW_S)
    )
    names = select(alerts.c.name).distinct().where(~alerts.c.is_waiting)
    return [
        Look(
            id=row.id,
            is_still_to_look=row.state == "queued" and row.started_at is None,
            is_open=row.closed_at is None,
            started_at=row.started_at or 0,
            extent=frozenset(json.loads(row.extent or "[]"))
            if row.extent or row.state in UNFINISHED
            else None,
            names=frozenset(connection.scalars(names.where(alerts.c.investigation_id == row.id))),
        )
        for row in connection.execute(query.order_by(_IT.number.desc())).all()
    ]
