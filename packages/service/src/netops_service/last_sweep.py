"""What the last sweep of the whole network found. It is kept in the database, so that every process can show it."""

from datetime import datetime
from typing import Any, Self

from pydantic import BaseModel
from sqlalchemy import Connection, select

from netops_observability.sweeps import SweepStore
from netops_report.wording import why_stopped
from netops_service.database import Database
from netops_service.faults import FaultSummary
from netops_service.tables import last_sweep
from netops_types.diagnosis import NOT_ENABLED, Confidence, Status
from netops_types.records import WHOLE_SWEEP, StoredRun

# Sweeps of single sites may be newer, and each has to be opened to tell.
_MAX_OPENED = 10


class SweptFault(BaseModel):
    fault: FaultSummary
    description: str
    confidence: Confidence
    affects_users: bool


class Swept(BaseModel):
    began: datetime
    status: Status
    gaps: list[str]
    findings: list[SweptFault]
    systems: set[str] = set()
    failed_since: datetime | None = None
    """The time of a later sweep that gave no answer."""

    @classmethod
    def of(cls, run: StoredRun | None) -> Self | None:
        """None unless it was of the whole network, and got as far as an answer."""
        if run is None or run.diagnosis.question != WHOLE_SWEEP or not run.diagnosis.tables:
            return None
        diagnosis, table = run.diagnosis, run.diagnosis.tables[0]
        gaps = [gap for gap in diagnosis.not_checked if gap.reason != NOT_ENABLED]
        return cls(
            began=run.started_at,
            status=diagnosis.status,
            gaps=[f"{gap.server}: {gap.reason}" if gap.server else gap.reason for gap in gaps]
            + list(filter(None, [why_stopped(diagnosis)])),
            systems={tool.name.partition("__")[0] for tool in run.tools},
            findings=[_finding(dict(zip(table.columns, row, strict=True))) for row in table.rows],
        )


def _finding(row: dict[str, Any]) -> SweptFault:
    names: dict[str, Any] = {
        key: row[column].split(", ") if row[column] else []
        for key, column in (("entities", "at_fault"), ("sites", "sites"))
    }
    fault = FaultSummary.model_validate(row | names | {"kind": row["cause"], "started_at": row["since"]})
    return SweptFault.model_validate(row | {"fault": fault})


class LastSweep:
    """Every method raises StoreError."""

    def __init__(self, database: Database, files: SweepStore | None) -> None:
        """`files` also hold the sweeps that people make on this machine. A demo has none."""
        self._database, self._files = database, files
        self._of_the_files: tuple[list[datetime], Swept | None] = [], None

    def keep(self, run: StoredRun) -> None:
        if swept := Swept.of(run):
            with self._database.writing() as connection:
                _store(connection, swept)
        else:
            self.note_a_failure(run.started_at)

    def note_a_failure(self, began: datetime) -> None:
        """What the last one found stays in view, but no longer passes for the present."""
        if swept := self.read():
            with self._database.writing() as connection:
                _store(connection, swept.model_copy(update={"failed_since": began}))

    def read(self) -> Swept | None:
        with self._database.reading() as connection:
            stored = connection.scalar(select(last_sweep.c.found))
        kept = Swept.model_validate_json(stored) if stored else None
        files = self._files.newest_first()[:_MAX_OPENED] if self._files else []
        newer = [past for past in files if kept is None or past.began > (kept.failed_since or kept.began)]
        times, swept = self._of_the_files
        if times != [past.began for past in newer]:  # a large one takes seconds to open
            # Somebody may have swept with fewer systems enabled, and so have missed what the service found.
            opened = filter(None, (Swept.of(past.load()) for past in newer))
            swept = next((each for each in opened if kept is None or each.systems >= kept.systems), None)
            self._of_the_files = [past.began for past in newer], swept
        return swept or kept


def _store(connection: Connection, swept: Swept) -> None:
    connection.execute(last_sweep.delete())
    connection.execute(last_sweep.insert(), {"found": swept.model_dump_json()})
