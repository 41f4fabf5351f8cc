"""Which firing alerts an answer accounts for, and whether a later answer is news."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, select

from netops_network.extent import covers, extent_of
from netops_service.tables import alerts
from netops_text.names import named_in, without_domain
from netops_types import Diagnosis


def unexplained_of(id: str | ColumnElement[str]) -> ColumnElement[bool]:
    """Those that wait get an investigation of their own."""
    return (alerts.c.investigation_id == id) & ~alerts.c.is_explained & ~alerts.c.is_waiting


def has_unexplained(connection: Connection, id: str) -> bool:
    return bool(connection.scalar(select(exists().where(unexplained_of(id)))))


def is_blind(diagnosis: Diagnosis) -> bool:
    """No system answered it."""
    has_failed = bool(diagnosis.error) or all(item.is_error for item in diagnosis.evidence)
    return has_failed and diagnosis.status == "inconclusive"


def mark_explained(connection: Connection, id: str, diagnosis: Diagnosis) -> None:
    change_alerts(connection, _explained(connection, id, diagnosis), is_explained=True)


def change_alerts(connection: Connection, keys: list[str], **values: bool) -> None:
    for start in range(0, len(keys), 1000):  # a statement takes only so many values
        connection.execute(alerts.update().where(alerts.c.key.in_(keys[start : start + 1000])), values)


def is_news(connection: Connection, earlier: Any, diagnosis: Diagnosis) -> bool:
    """It explains an alert, it sees where the earlier look could not, or it takes back an all-clear."""
    if not has_unexplained(connection, earlier.id):
        return False
    if earlier.extent is None:
        return not is_blind(diagnosis)
    if earlier.status == "no_fault_found" and (diagnosis.root_cause or is_blind(diagnosis)):
        return True
    return bool(_explained(connection, earlier.id, diagnosis))


def _explained(connection: Connection, id: str, diagnosis: Diagnosis) -> list[str]:
    if diagnosis.status != "diagnosed":
        return []
    firing = connection.execute(select(alerts.c.key, alerts.c.device).where(unexplained_of(id))).all()
    extent = extent_of(diagnosis, diagnosis.evidence) if firing else set()
    claims = " ".join(claim.text for claim in diagnosis.claims if claim.verified)
    named = set(named_in(claims, {without_domain(device) for _, device in firing if device}))
    return [
        key
        for key, device in firing
        if not device or covers(extent, device) or without_domain(device) in named
    ]
