"""Which systems a model should ask first: those that bear on the ticket, cheapest first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import mean
from typing import Any


def plan(servers: Iterable[str], ledger: Iterable[Mapping[str, Any]]) -> str | None:
    """Bytes are what a model pays for. A system that the ledger has not seen comes last."""
    sizes: defaultdict[object, list[int]] = defaultdict(list)
    for record in ledger:
        if isinstance(size := record.get("tool_io_bytes"), int) and not record.get("is_error"):
            sizes[str(record.get("mcp_server"))].append(size)
    costs = {server: mean(sizes[server]) if server in sizes else None for server in sorted(servers)}
    ordered = sorted(costs.items(), key=lambda pair: (pair[1] is None, pair[1]))
    listed = [name if cost is None else f"{name} ({cost / 1000:.1f} kB a call)" for name, cost in ordered]
    return f"Ask these systems first, cheapest first: {', '.join(listed)}." if listed else None
