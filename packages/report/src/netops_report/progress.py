"""Live progress: each call, its time, and the spend so far."""

from collections.abc import Sequence
from contextlib import suppress

from netops_report.screen import Screen
from netops_report.wording import dollars
from netops_types.records import IterationRecord, LedgerRecord, SessionStart, ToolCallRecord


class Progress:
    def __init__(self, screen: Screen, notices: Sequence[str] = ()) -> None:
        """`notices` are shown once the run has started, so that a usage error stands alone."""
        self._notices = notices
        self._screen = screen
        self._spent = 0.0

    def __call__(self, record: LedgerRecord) -> None:
        if isinstance(record, SessionStart):
            for notice in self._notices:
                self._screen.line(notice, "dim")
        elif isinstance(record, ToolCallRecord):
            outcome = "failed" if record.is_error else f"{record.tool_output_bytes / 1000:.1f} kB"
            self._show(
                record.evidence, f"{record.mcp_server} {record.tool_name}, {outcome}", record.latency_ms
            )
        elif isinstance(record, IterationRecord):
            self._spent += record.cost_usd
            self._show("", f"model turn {record.iteration}", record.latency_ms)

    def _show(self, id: str, what: str, latency_ms: int) -> None:
        with suppress(OSError):  # a terminal that has gone away must not end the run
            text = f"{what}, {latency_ms / 1000:.2f} s, {dollars(self._spent)} so far"
            self._screen.line(text, "dim", lead=f"  {id:<4}", lead_style="dim", rows=1)
