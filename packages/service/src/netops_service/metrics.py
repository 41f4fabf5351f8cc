"""Prometheus metrics. Gauges come from the database, so every replica gives the same; counters are its own."""

import time
from collections.abc import Iterator
from contextlib import suppress

from prometheus_client import CollectorRegistry, Counter, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import Connection, func, select

from netops_service.database import Database
from netops_service.errors import StoreError
from netops_service.readiness import Readiness
from netops_service.spending import today
from netops_service.tables import alerts, investigations, outbox, spend

_IT = investigations.c


class Metrics(Collector):
    def __init__(self, database: Database, readiness: Readiness) -> None:
        self._database, self._readiness, self._registry = database, readiness, CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self.alerts = Counter("netops_alerts", "Alerts received.", ["outcome"], registry=self._registry)
        self._refusals = Counter("netops_refusals", "Requests refused.", ["status"], registry=self._registry)

    def count_refusal(self, status: int) -> None:
        self._refusals.labels(str(status)).inc()

    def as_text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        gauges, is_up = [], False
        with suppress(StoreError):
            with self._database.reading() as connection:
                gauges = list(_gauges(connection))
            self._readiness.check()
            is_up = True
        yield GaugeMetricFamily("netops_store_up", "1 if the database can be read and written.", is_up)
        yield from gauges


def _gauges(connection: Connection) -> Iterator[GaugeMetricFamily]:
    shown = select(_IT.state, func.count()).where(_IT.repeats.is_(None))
    counts = dict(connection.execute(shown.group_by(_IT.state)).all())
    by_state = GaugeMetricFamily("netops_investigations", "Stored investigations.", labels=["state"])
    for state in ("queued", "running", "done", "failed"):
        by_state.add_metric([state], counts.get(state, 0))
    yield by_state
    waited = time.time() - func.min(_IT.created_at)
    for name, about, query in (
        (
            "queue_oldest_seconds",
            "The age of the oldest queued one.",
            select(waited).where(_IT.state == "queued"),
        ),
        ("alerts_firing", "Alerts that are not resolved.", select(func.count(alerts.c.key))),
        ("outbox_pending", "Results not yet delivered.", select(func.count(outbox.c.due_at))),
        (
            "spend_today_usd",
            "Spent or set aside today, in UTC.",
            select(spend.c.usd).where(spend.c.day == today()),
        ),
    ):
        yield GaugeMetricFamily(f"netops_{name}", about, max(0, connection.scalar(query) or 0))
