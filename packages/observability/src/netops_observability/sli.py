"""The exhaustion rate: the share of recent real runs that a budget of work, not of dollars, cut short."""

from collections.abc import Sequence
from itertools import islice

import structlog

from netops_observability.jsonl import RecordStream
from netops_types import TerminatedBy

WINDOW = 50
THRESHOLD = 0.10
EXHAUSTED = (
    TerminatedBy.BUDGET_EXHAUSTED,
    TerminatedBy.MAX_TOOL_CALLS_EXCEEDED,
    TerminatedBy.MAX_INPUT_TOKENS_EXCEEDED,
)
_TAIL_BYTES = 8 * 1024 * 1024

log = structlog.get_logger()


def warn_if_exhaustion_rises(ledger: RecordStream, ending: TerminatedBy) -> None:
    """Call before the run's own end record is appended."""
    if ending not in EXHAUSTED:
        return
    ends = (
        record["terminated_by"]
        for record in ledger.newest_first(_TAIL_BYTES)
        if "terminated_by" in record and not record.get("demo")
    )
    before = list(islice(ends, WINDOW))
    after = [ending, *before[: WINDOW - 1]]
    if _rate(before) <= THRESHOLD < _rate(after):
        log.warning(
            "guardrail.budget_exhaustion_sli",
            rate=round(_rate(after), 3),
            threshold=THRESHOLD,
            sessions=len(after),
        )


def _rate(endings: Sequence[object]) -> float:
    return sum(ending in EXHAUSTED for ending in endings) / len(endings) if endings else 0.0
