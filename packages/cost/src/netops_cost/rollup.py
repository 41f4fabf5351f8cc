"""The ledger's spend, by day, class, model and server. Demos have rows of their own: their model is paid for too."""

import math
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeGuard

GROUPINGS = ("day", "class", "model", "server")
Row = dict[str, str | float | None]


def is_amount(value: object) -> TypeGuard[float]:
    """A damaged ledger may hold anything where a number belongs, even NaN."""
    return isinstance(value, int | float) and 0 <= value < 1e18


@dataclass
class _Tally:
    amounts: "array[float]" = field(default_factory=lambda: array("d"))
    """Dollars for a run, and bytes for a call."""
    latencies: "array[float]" = field(default_factory=lambda: array("d"))
    unpriced: int = 0

    def add(self, amount: object, latency_ms: object, *, is_unpriced: bool = False) -> None:
        self.unpriced += is_unpriced or not is_amount(amount)
        self.latencies.append(latency_ms if is_amount(latency_ms) else 0)
        if is_amount(amount):
            self.amounts.append(amount)


def percentiles(values: Iterable[float], unit: str) -> Row:
    """By nearest rank, so each is a value that occurred."""
    ordered = sorted(values)
    return {
        f"p{p}_{unit}": ordered[math.ceil(len(ordered) * p / 100) - 1] if ordered else None for p in (50, 95)
    }


def roll_up(ledger: Iterable[Mapping[str, Any]]) -> dict[str, list[Row]]:
    tallies: dict[str, defaultdict[tuple[bool, str], _Tally]] = {by: defaultdict(_Tally) for by in GROUPINGS}
    for record in ledger:
        is_demo = bool(record.get("demo"))
        if record.get("span_kind") == "tool_call":
            tallies["server"][is_demo, str(record.get("mcp_server"))].add(
                record.get("tool_io_bytes"), record.get("latency_ms")
            )
        elif "terminated_by" in record:  # iterations repeat what their run's last record sums up
            keys = {
                "day": str(record.get("timestamp"))[:10],
                "class": record.get("incident_class") or record.get("inferred_class") or "other",
                "model": record.get("model") or record.get("backend"),
            }
            for by, key in keys.items():
                tallies[by][is_demo, str(key)].add(
                    record.get("cost_usd"), record.get("latency_ms"), is_unpriced="unpriced" in record
                )
    return {
        by: [_row(by, *key, tally) for key, tally in sorted(found.items())] for by, found in tallies.items()
    }


def _row(by: str, is_demo: bool, key: str, tally: _Tally) -> Row:
    count, total = len(tally.latencies), math.fsum(tally.amounts)
    name: Row = {by: key, "demo": is_demo}
    if by == "server":
        return (
            name
            | {"calls": count, "bytes": int(total)}
            | percentiles(tally.amounts, "bytes")
            | percentiles(tally.latencies, "ms")
        )
    spend: Row = {
        "cost_usd": round(total, 8) if tally.amounts else None,
        "unpriced": tally.unpriced,
    }
    return (
        name
        | {"runs": count}
        | spend
        | percentiles(tally.amounts, "usd")
        | percentiles(tally.latencies, "ms")
    )
