"""One run's records as one trace, under the GenAI semantic conventions. docs/observability.md lists the names."""

import time

from opentelemetry.context import Context
from opentelemetry.trace import INVALID_SPAN, Span, SpanKind, StatusCode, Tracer, set_span_in_context

from netops_types.budget import TerminatedBy
from netops_types.records import IterationRecord, LedgerRecord, SessionEnd, SessionStart, ToolCallRecord

Attributes = dict[str, str | int | float | None]

_AGENT = "netops-agent"
_NS_PER_MS = 1_000_000
# The other back ends have the conventions' own names.
_PROVIDERS = {"azure": "azure.ai.openai", "bedrock": "aws.bedrock", "claude-cli": "anthropic"}


class RunTrace:
    """It holds all of a run's state, and never makes a span current, so nothing passes between runs."""

    def __init__(self, tracer: Tracer, run_id: str, incident_class: str | None, *, is_demo: bool) -> None:
        self._tracer = tracer
        self._on_every_span: Attributes = {
            "netops.run_id": run_id,
            "netops.incident_class": incident_class,
            "netops.demo": is_demo or None,
        }
        self._model: Attributes = {}
        self._root: Span = INVALID_SPAN
        self._began = 0
        self._calls: list[tuple[int, int]] = []
        """The start and the bytes of each call since the last iteration."""
        self._epoch = time.time_ns() - time.monotonic_ns()

    def record(self, record: LedgerRecord) -> None:
        now = self._epoch + time.monotonic_ns()
        match record:
            case SessionStart():
                self._begin(record, now)
            case ToolCallRecord():
                self._tool_call(record, now)
            case IterationRecord():
                self._iteration(record, now)
            case SessionEnd():
                self._end(record)

    def _begin(self, record: SessionStart, now: int) -> None:
        if record.model:
            provider = _PROVIDERS.get(record.backend, record.backend)
            self._model = {"gen_ai.provider.name": provider, "gen_ai.request.model": record.model}
        attributes = self._model | {"gen_ai.agent.name": _AGENT, "netops.backend": record.backend}
        self._root, self._began = self._start("invoke_agent", _AGENT, now, attributes), now

    def _tool_call(self, record: ToolCallRecord, now: int) -> None:
        start = now - record.latency_ms * _NS_PER_MS
        self._calls.append((start, record.tool_io_bytes))
        attributes: Attributes = {
            "gen_ai.tool.name": record.tool_name,
            "gen_ai.tool.type": "extension",
            "netops.mcp_server": record.mcp_server,
            "netops.evidence": record.evidence,
            "netops.tool_input_bytes": record.tool_input_bytes,
            "netops.tool_output_bytes": record.tool_output_bytes,
        }
        span = self._start("execute_tool", record.tool_name, start, attributes)
        if record.is_error:
            _mark_failed(span, "tool_error")
        span.end(now)

    def _iteration(self, record: IterationRecord, now: int) -> None:
        # Its record follows its calls, but its latency is the model's alone, and that ended as they began.
        # The bytes tell its calls from the playbooks' before them.
        end, bytes_left = now, record.iteration_tool_io_bytes
        while bytes_left > 0 and self._calls:
            start, size = self._calls.pop()
            end, bytes_left = min(end, start), bytes_left - size
        self._calls.clear()
        attributes = self._model | _spend(record)
        attributes["netops.iteration"] = record.iteration
        attributes["netops.iteration_tool_io_bytes"] = record.iteration_tool_io_bytes
        model, start = str(self._model["gen_ai.request.model"]), end - record.latency_ms * _NS_PER_MS
        self._start("chat", model, start, attributes, SpanKind.CLIENT).end(end)

    def _end(self, record: SessionEnd) -> None:
        attributes: Attributes = {
            "netops.terminated_by": record.terminated_by.value,
            "netops.status": record.status,
            "netops.inferred_class": record.inferred_class,
            "netops.iterations": record.iterations,
            "netops.tool_calls": record.tool_calls,
            "netops.cost_usd": record.cost_usd,
        }
        self._root.set_attributes(_present(attributes | (_spend(record) if self._model else {})))
        if record.terminated_by == TerminatedBy.ERROR:
            # Any other text stays here: it can quote a tool's output, or a model API's echo of the prompt.
            _mark_failed(self._root, "interrupted" if record.error == "interrupted" else "_OTHER")
        self._root.end(self._began + record.latency_ms * _NS_PER_MS)

    def _start(
        self, operation: str, target: str, at: int, own: Attributes, kind: SpanKind = SpanKind.INTERNAL
    ) -> Span:
        return self._tracer.start_span(
            f"{operation} {target}",
            set_span_in_context(self._root, Context()),
            kind,
            _present({"gen_ai.operation.name": operation} | self._on_every_span | own),
            start_time=at,
        )


def _spend(record: IterationRecord | SessionEnd) -> Attributes:
    # The ledger's counts do not overlap. The conventions count cached tokens as input too.
    cached = record.cache_read_tokens + record.cache_write_tokens
    return {
        "gen_ai.usage.input_tokens": record.input_tokens + cached,
        "gen_ai.usage.cache_read.input_tokens": record.cache_read_tokens,
        "gen_ai.usage.cache_creation.input_tokens": record.cache_write_tokens,
        "gen_ai.usage.output_tokens": record.output_tokens,
        "netops.cost_usd": record.cost_usd,
    }


def _mark_failed(span: Span, error_type: str) -> None:
    span.set_attribute("error.type", error_type)
    span.set_status(StatusCode.ERROR)


def _present(attributes: Attributes) -> dict[str, str | int | float]:
    return {name: value for name, value in attributes.items() if value is not None}
