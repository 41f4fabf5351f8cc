"""What the evidence says happened, and when."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from netops_network.listings import Found, records_in
from netops_text.plain import one_line, some_of
from netops_types.records import StoredRun

_LEAD = timedelta(days=2)
_MAX_MOMENTS = 15


@dataclass(frozen=True)
class Moment:
    time: datetime
    text: str
    evidence: str = ""


def timeline(run: StoredRun) -> list[Moment]:
    """What happened to many devices in one minute is one moment."""
    subjects: defaultdict[tuple[datetime, str, str], list[str]] = defaultdict(list)
    for found in records_in(run.diagnosis.evidence):
        if (happened := _happened(found)) and run.since - _LEAD <= happened[0] <= run.started_at + _LEAD:
            names = subjects[happened[0].replace(second=0, microsecond=0), happened[1], found.evidence.id]
            names += [found.subject] * (found.subject not in names)
    blamed = run.diagnosis.root_cause.entities if run.diagnosis.root_cause else []
    moments, told = {}, defaultdict[tuple[datetime, str], set[str]](set)
    # Several results may tell of one event, and the fullest stands for them.
    for (time, what, id), names in sorted(subjects.items(), key=lambda each: (each[0][:2], -len(each[1]))):
        if told[time, what].issuperset(names):
            continue
        told[time, what].update(names)
        who = some_of(sorted(filter(None, names), key=lambda name: name not in blamed), 3)
        moments[time, who, what] = Moment(time, one_line(f"{who}: {what}" if who else what, 200), id)
    kept = list(moments.values())[-_MAX_MOMENTS:]
    return sorted(
        [*kept, Moment(run.started_at.astimezone(UTC), "This run began")], key=lambda moment: moment.time
    )


def _happened(found: Found) -> tuple[datetime, str] | None:
    record = found.record
    said = {
        "last_seen": record.get("state") == "disconnected" and "last seen",
        "suspended_since": "suspended",
        "upgraded": "upgraded",
        "expires": "certificate expired",
        "changed": f"port {record.get('port')} went {'up' if record.get('up') else 'down'}",
        "ended": "session ended",
        "started": "severity" in record and f"alert: {record.get('name')}",
        "time": "lost contact"
        if record.get("kind") == "lost_contact"
        else record.get("message")
        or " ".join(str(record[k]) for k in ("action", "summary", "result", "by") if k in record),
    }
    for field, what in said.items():
        try:
            if what and field in record:
                return datetime.fromisoformat(record[field]).astimezone(UTC), str(what)
        except (OverflowError, TypeError, ValueError):
            continue
    return None
