"""What earlier runs lend to this one: the wiring that they saw, what their calls cost, and what they blamed.

A demo lends nothing, and borrows neither wiring nor blame.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from netops_agent_build.corrections import Corrections
from netops_config.paths import cache_dir
from netops_config.settings import ContextSettings
from netops_context.planner import plan
from netops_context.topology_cache import TopologyCache
from netops_formats.files import write_whole
from netops_network.graph import graph_of
from netops_network.listings import records_in
from netops_observability.jsonl import RecordStream
from netops_observability.store import RunStore
from netops_playbooks.catalogue import wanted_by
from netops_security.untrusted import as_data
from netops_text.names import name_key, named_in
from netops_types import Diagnosis
from netops_types.ticket import Ticket
from netops_types.tools import ToolSpec

# Only the ends of these files are read, so a run does not slow down as they grow.
_LEDGER_TAIL, _BLAMED_TAIL = 256 * 1024, 1024 * 1024
_MAX_COUNTED = 50


class Memory:
    def __init__(
        self, settings: ContextSettings, ledger: RecordStream, store: RunStore, state: Path, *, is_demo: bool
    ) -> None:
        self._is_on, self._ledger, self._store = settings.memory, ledger, store
        self._knows_the_network = settings.memory and not is_demo
        age = timedelta(hours=settings.topology_max_age_h)
        self._topology = TopologyCache(cache_dir() / "wiring.json", age, write_whole)
        self._blamed = RecordStream(state / "blamed.jsonl")
        self._corrections = Corrections(state, is_demo=is_demo)

    def hints(self, ticket: Ticket, tools: Iterable[ToolSpec]) -> list[str]:
        wanted, offered = wanted_by(ticket), list(tools)
        servers = {tool.server for tool in offered if tool.capability in wanted}
        servers |= set(named_in(ticket.complaint, {tool.server for tool in offered}))
        records = self._ledger.newest_first(_LEDGER_TAIL) if self._is_on else ()
        order = plan(servers, (record for record in self._store.marking_demos(records) if not record["demo"]))
        wiring = self._topology.guide(ticket.text, ticket.received_at) if self._knows_the_network else None
        caveat = (
            "Earlier runs saw this wiring. It may have changed, and cannot be cited: confirm it with a call."
        )
        return list(filter(None, [order, wiring and f"{caveat}\n{as_data(wiring)}"]))

    def corrections_of(self, diagnosis: Diagnosis) -> list[str]:
        return self._corrections.notes_for(diagnosis) if self._is_on else []

    def remember(self, diagnosis: Diagnosis, now: datetime) -> str | None:
        """Gives a note, if an earlier run blamed the same thing."""
        if not self._knows_the_network:
            return None
        with suppress(OSError):
            self._topology.remember(graph_of(diagnosis.evidence), now)
        if not ((cause := diagnosis.root_cause) and (blamed := _blamed(diagnosis))):
            return None
        note = self._repeat(blamed, cause.entities[0], diagnosis.run_id)
        if diagnosis.confidence != "low":
            fields = {"blamed": blamed, "kind": cause.kind}
            self._blamed.append(fields, run_id=diagnosis.run_id, incident_class=None)
        return note

    def _repeat(self, blamed: str, name: str, run_id: str) -> str | None:
        # The service runs an investigation again under its own id after a crash or a first look: no repeat.
        records = self._blamed.newest_first(_BLAMED_TAIL, holding=json.dumps(blamed).encode())
        others = _one_of_each_run((r for r in records if r.get("blamed") == blamed), but=run_id)
        earlier = list(islice(filter(self._is_of_a_real_run, others), _MAX_COUNTED + 1))
        if not earlier:
            return None
        last, day = earlier[0], datetime.fromisoformat(earlier[0]["timestamp"])
        count = f"{_MAX_COUNTED} or more" if len(earlier) > _MAX_COUNTED else len(earlier) - 1
        more = f", and in {count} before that" if earlier[1:] else ""
        when = f"on {day.day} {day:%B} too ({last['kind']}), in run {last['run_id']}"
        return f"{name} was blamed {when}{more}."

    def _is_of_a_real_run(self, record: dict[str, Any]) -> bool:
        """Not once it has been pruned. An earlier release wrote its demos here too, and only their runs say so."""
        run_id = str(record.get("run_id"))
        return self._store.path(run_id).exists() and not self._store.is_demo(run_id)


def _one_of_each_run(records: Iterable[dict[str, Any]], *, but: str) -> Iterator[dict[str, Any]]:
    seen = {but}
    for record in records:
        if (run_id := str(record.get("run_id"))) not in seen:
            seen.add(run_id)
            yield record


def _blamed(diagnosis: Diagnosis) -> str | None:
    """With its site, since every site may have a sw-1."""
    entities = diagnosis.root_cause.entities if diagnosis.root_cause else []
    if not entities:
        return None
    sites = (found.site for found in records_in(diagnosis.evidence) if found.subject in entities)
    return " ".join([name_key(next(filter(None, sites), "")), *sorted(map(name_key, entities))])
