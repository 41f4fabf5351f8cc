"""How devices were wired when earlier runs saw them. It holds no state, and only tells a model where to look."""

import json
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from netops_network.graph import Graph
from netops_text.names import named_in

_MAX_KEPT, _MAX_SHOWN = 5000, 40


class Uplink(NamedTuple):
    upper: str
    lower: str
    port: str | None
    """Of the upper end."""
    site: str


Dated = dict[Uplink, float]


class TopologyCache:
    def __init__(self, file: Path, max_age: timedelta, write: Callable[[Path, str], None]) -> None:
        self._file, self._max_age, self._write = file, max_age, write

    def remember(self, graph: Graph, now: datetime) -> None:
        """Raises OSError."""
        uplinks = (edge for edge in graph.one_for_each_pair() if edge.kind == "uplink")
        new = {
            Uplink(edge.peer, edge.device, edge.peer_port, site): now.timestamp()
            for edge in uplinks
            if (site := edge.seen.record.site)
        }
        if new and self._max_age:
            moved = {(edge.site, edge.lower) for edge in new}
            kept = {
                edge: time for edge, time in self._load(now).items() if (edge.site, edge.lower) not in moved
            }
            self._write(
                self._file, json.dumps([[*edge, time] for edge, time in (kept | new).items()][-_MAX_KEPT:])
            )

    def guide(self, ticket: str, now: datetime) -> str | None:
        known = self._load(now)
        sites = set(named_in(ticket, {edge.site for edge in known}))
        named = set(named_in(ticket, {edge.lower for edge in known}))
        edges = [edge for edge in known if edge.site in sites or (not sites and edge.lower in named)]
        uppers = {edge.upper for edge in edges}
        edges.sort(key=lambda edge: (edge.lower not in named, edge.lower not in uppers))
        lines = [
            f"{e.site}: {e.lower} is below {e.upper}{f' port {e.port}' if e.port else ''}"
            for e in edges[:_MAX_SHOWN]
        ]
        return "\n".join(lines) or None

    def _load(self, now: datetime) -> Dated:
        try:
            dated = {Uplink(*fields): float(time) for *fields, time in json.loads(self._file.read_bytes())}
        except (OSError, TypeError, ValueError):
            return {}
        return {
            edge: time
            for edge, time in dated.items()
            if now.timestamp() - time < self._max_age.total_seconds()
        }
