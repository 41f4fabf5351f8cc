"""Everything that one run writes to disk, or sends to a collector."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import structlog

from netops_observability.jsonl import RecordStream
from netops_observability.sli import warn_if_exhaustion_rises
from netops_observability.store import RunStore
from netops_observability.sweeps import SweepStore
from netops_security.redactor import RunRedactor
from netops_types.records import AuditRecord, LedgerRecord, SessionEnd, StoredRun

log = structlog.get_logger()


@dataclass(frozen=True, kw_only=True)
class Journal:
    run_id: str
    incident_class: str | None
    """Only if one was given."""
    is_demo: bool
    is_unpriced: bool
    """Its costs are at the dearest known price."""
    ledger: RecordStream
    audit_stream: RecordStream
    store: RunStore
    redactor: RunRedactor
    trace: Callable[[LedgerRecord], None] | None
    progress: Callable[[LedgerRecord], None] | None
    sweeps: SweepStore | None = None
    """Given to a sweep, which is also kept as a baseline."""
    is_scheduled: bool = False
    """Nobody asked for it, so it is kept only as that."""

    def record(self, record: LedgerRecord) -> None:
        if self.is_scheduled:
            return
        fields = record.model_dump(mode="json")
        if self.is_unpriced and "cost_usd" in fields:
            fields["unpriced"] = True
        self._append(self.ledger, fields)
        if self.trace:
            self.trace(record)
        if self.progress:
            self.progress(record)

    def audit(self, record: AuditRecord) -> bool:
        fields = self.redactor.redact_value(record.model_dump(mode="json"))
        return self._append(self.audit_stream, fields)

    def close(self, run: StoredRun, end: SessionEnd) -> None:
        """It never awaits, so a cancellation cannot come between the stored run and its end record."""
        try:
            if not self.is_scheduled:
                self.store.save(run, self.redactor.pseudonyms)
            if self.sweeps and run.diagnosis.evidence and not self.is_demo:
                self.sweeps.save(run)
        except OSError as error:
            log.warning(
                "observability.run_not_stored", path=str(self.store.path(self.run_id)), reason=error.strerror
            )
        if not (self.is_demo or self.sweeps):
            warn_if_exhaustion_rises(self.ledger, end.terminated_by)
        self.record(end)

    def _append(self, stream: RecordStream, fields: dict[str, Any]) -> bool:
        mark = {"demo": True} if self.is_demo else {}
        return stream.append(mark | fields, run_id=self.run_id, incident_class=self.incident_class)
