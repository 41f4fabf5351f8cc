"""Runs that nobody watches. They get the model while the day's dollars last and it works, and else the playbooks."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from netops_agent_build import Agent
from netops_agent_build.agent import INTERRUPTED, model_of, run_whole
from netops_config.settings import Settings
from netops_service.breaker import MAX_FAILURES, Breaker
from netops_service.database import Database
from netops_service.errors import StoreError
from netops_service.spending import SetAside, Spending
from netops_types import TerminatedBy
from netops_types.records import IterationRecord, LedgerRecord, SessionEnd, StoredRun

_SPENT = "service.max_cost_usd_per_day was spent, or set aside for other runs, so the playbooks answered."
_UNCOUNTED = "The database that counts the day's spend is down or full, so the playbooks answered."
_PAUSED = (
    f"The model failed {MAX_FAILURES} times or more in a row and was not asked, so the playbooks answered."
)


class RationedAgent:
    def __init__(self, agent: Agent, database: Database, settings: Settings) -> None:
        self.has_model = model_of(agent) is not None
        self.unrationed = agent
        """For what needs no model."""
        self._breaker = Breaker()
        self._spending = Spending(database, settings.service.max_cost_usd_per_day)
        # A run's own limit of 0 still lets a free model work, so something is always asked for.
        self._wanted_usd = max(settings.budget.max_cost_usd, 1e-6)

    async def by_playbooks(self, question: str, **asked: Any) -> StoredRun:
        """It takes the keywords of `run_whole`. Raises UsageError."""
        return await run_whole(self.unrationed, question, dollars=0, **asked)

    async def run(
        self, question: str, *, progress: Callable[[LedgerRecord], None] = lambda _: None, **asked: Any
    ) -> tuple[StoredRun, str | None]:
        """The same, with the model if it may be used. Also gives why it was not."""
        if not self.has_model:
            return await self.by_playbooks(question, progress=progress, **asked), None
        records: list[LedgerRecord] = []

        def note(record: LedgerRecord) -> None:
            records.append(record)
            progress(record)

        if not self._breaker.admits(records):
            return await self.by_playbooks(question, progress=progress, **asked), _PAUSED
        has_failed = None
        try:
            run, why_not = await self._within_the_days_spend(question, records, progress=note, **asked)
            has_failed = _has_the_model_failed(run)
            return run, why_not
        finally:
            self._breaker.ended(records, has_failed=has_failed)

    async def _within_the_days_spend(
        self, question: str, records: list[LedgerRecord], **asked: Any
    ) -> tuple[StoredRun, str | None]:
        try:
            held = await asyncio.to_thread(self._spending.set_aside, self._wanted_usd)
        except StoreError:
            return await self.by_playbooks(question, **asked), _UNCOUNTED
        try:
            run = await run_whole(self.unrationed, question, dollars=held.dollars, **asked)
        finally:
            await self._settle(held, records)
        was_short = held.dollars < self._wanted_usd and run.diagnosis.answered_by == "playbook"
        is_spent = was_short and (
            not held.dollars or run.diagnosis.terminated_by == TerminatedBy.CAP_EXCEEDED
        )
        return run, _SPENT if is_spent else None

    async def _settle(self, held: SetAside, records: list[LedgerRecord]) -> None:
        """What a killed process had set aside stays spent, since nobody knows how much of it was."""
        end = records[-1] if records else None
        was_capped = isinstance(end, SessionEnd) and end.terminated_by == TerminatedBy.CAP_EXCEEDED
        if not held.dollars or (was_capped and held.dollars < self._wanted_usd):
            return  # what is left buys no answer, so later runs need not try
        spent = sum(record.cost_usd or 0 for record in records if isinstance(record, IterationRecord))
        with suppress(StoreError):
            await asyncio.to_thread(self._spending.settle, held, spent)


def _has_the_model_failed(run: StoredRun) -> bool | None:
    """None if it was never asked, as when the deadline came while the playbooks waited for a system."""
    diagnosis = run.diagnosis
    if diagnosis.terminated_by != TerminatedBy.ERROR:
        return False if diagnosis.iterations else None
    if diagnosis.model is None or (diagnosis.error == INTERRUPTED and not run.transcript):
        return None
    return diagnosis.answered_by != "model"
