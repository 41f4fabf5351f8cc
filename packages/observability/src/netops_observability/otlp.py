"""Sending spans to a collector, from a thread that no run waits for. Import it only if one is configured."""

import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import requests
import structlog
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExportResult

from netops_observability.spans import RunTrace
from netops_types.records import LedgerRecord

FLUSH_S = 1.5
MAX_WAITING_SPANS = 8192
_SEND_EVERY_MS = 1000
_WARN_EVERY_S = 600

log = structlog.get_logger()


class OtlpSink:
    """Its provider is not the global one, which is where the model and MCP libraries send their own spans."""

    def __init__(self, url: str, service_name: str, headers: Mapping[str, str]) -> None:
        self._exporter = _Exporter(url, headers)
        resource = Resource.create({"service.name": service_name})
        self._provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        self._provider.add_span_processor(_Queue(self._exporter))
        self._tracer = self._provider.get_tracer("netops-agent")

    def trace(
        self, run_id: str, incident_class: str | None, *, is_demo: bool = False
    ) -> Callable[[LedgerRecord], None]:
        """A new trace. Give it each record of the run."""
        return RunTrace(self._tracer, run_id, incident_class, is_demo=is_demo).record

    def close(self) -> None:
        # The SDK would wait 30 s for the collector, and takes no shorter limit.
        flush = threading.Thread(target=self._provider.shutdown, daemon=True)
        flush.start()
        flush.join(FLUSH_S)
        if flush.is_alive():
            self._exporter.warn(self._exporter.session.problem or f"no answer within {FLUSH_S} s")
            self._exporter.shutdown()  # type: ignore[no-untyped-call]  # ends its retries


class _Session(requests.Session):
    """Keeps what was wrong with the last request, since the exporter only says that it failed."""

    def __init__(self) -> None:
        super().__init__()
        self.problem: str | None = None
        self.auth = lambda request: request  # or a password from ~/.netrc replaces the Authorization header

    def request(self, *arguments: Any, **options: Any) -> requests.Response:
        try:
            response = super().request(*arguments, **options)
        except Exception as error:
            self.problem = _first_cause(error)
            raise
        # The exporter follows no redirect, yet counts one as delivered.
        self.problem = f"HTTP {response.status_code}" if response.status_code >= 300 else None
        return response


def _first_cause(error: BaseException) -> str:
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    return (isinstance(error, OSError) and (error.strerror or str(error))) or type(error).__name__


class _Exporter(OTLPSpanExporter):
    def __init__(self, url: str, headers: Mapping[str, str]) -> None:
        self.session = _Session()
        self.spans_taken = 0
        self._url = url.partition("?")[0]
        self._quiet_until = float("-inf")
        super().__init__(url, headers=headers, session=self.session)

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        self.spans_taken += len(spans)
        result = super().export(spans)
        if self.session.problem or result != SpanExportResult.SUCCESS:
            self.warn(self.session.problem or "the spans could not be encoded")
        return result

    def warn(self, reason: str) -> None:
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + _WARN_EVERY_S
            log.warning(
                "observability.spans_not_sent",
                endpoint=self._url,
                reason=reason,
                effect="traces are missing; diagnoses and the ledger are whole",
            )


class _Queue(BatchSpanProcessor):
    """Says when it is full. The SDK's would drop spans with only a line in a log that we turn off."""

    def __init__(self, exporter: _Exporter) -> None:
        super().__init__(exporter, max_queue_size=MAX_WAITING_SPANS, schedule_delay_millis=_SEND_EVERY_MS)
        self._exporter = exporter
        self._spans_given = 0

    def on_end(self, span: ReadableSpan) -> None:
        if self._spans_given - self._exporter.spans_taken >= MAX_WAITING_SPANS:
            self._exporter.warn(self._exporter.session.problem or "the collector does not keep up")
        else:
            self._spans_given += 1
            super().on_end(span)
