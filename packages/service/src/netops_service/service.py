"""The service's parts, plugged together, and its life as `serve` or as `worker`."""

import asyncio
import time
from collections.abc import Coroutine
from datetime import UTC, datetime
from typing import Any, Self

import structlog

from netops_agent_build import Agent, build_agent
from netops_agent_build.confinement import never_writing
from netops_agent_build.corrections import Corrections
from netops_agent_build.runbooks import Runbooks
from netops_config.paths import state_dir
from netops_config.settings import Settings
from netops_config.variables import check_url
from netops_observability.store import RunStore
from netops_observability.sweeps import SweepStore
from netops_service.archive import Archive
from netops_service.database import Database
from netops_service.dispatcher import Dispatcher
from netops_service.feedback import FeedbackBook
from netops_service.intake import Intake
from netops_service.investigator import Investigator
from netops_service.jobs import Jobs
from netops_service.last_sweep import LastSweep
from netops_service.listing import InvestigationList
from netops_service.masking import Masking
from netops_service.now import Now
from netops_service.outbox import Outbox, Recipient
from netops_service.rationing import RationedAgent
from netops_service.readiness import Readiness
from netops_service.rechecks import Rechecks
from netops_service.storms import Storms
from netops_service.sweeping import sweep_on_schedule
from netops_service.waiting import Bell, patiently
from netops_types import UsageError
from netops_types.records import is_demo

_LEAD_CHECK_S, _RECHECK_S, _UPKEEP_S, _PRUNE_S = 1, 2, 30, 3600

log = structlog.get_logger()


class RunningService:
    """Use it with `async with`. It has no way to be given an approver, so it never writes to the network."""

    def __init__(self, settings: Settings, agent: Agent | None = None) -> None:
        """Raises UsageError and StoreError."""
        self.settings, own = settings, settings.service
        if own.public_url:
            check_url(own.public_url, f"{settings.file}: service.public_url")
        self.agent = agent or build_agent(never_writing(settings))
        self.database = Database(own.database_url, state_dir() / "service.db")
        if settings.temporal.address and self.database.file:
            raise UsageError(
                "temporal.address: workers share PostgreSQL, so set service.database_url to one."
            )
        self.database.migrate()
        self.masking = masking = Masking(settings)
        self.runs, self.runbooks = RunStore(state_dir()), Runbooks(settings)
        self.bell, self.jobs = Bell(), Jobs(self.database)
        self.intake = Intake(self.database, masking, own)
        self.storms = Storms(self.database, masking, self.intake, own)
        self.rechecks = Rechecks(self.database, masking, self.intake, own)
        self.is_demo = is_demo(settings.observability.label)
        self.archive = Archive(self.database, self.runs, is_demo=self.is_demo)
        self.listing = InvestigationList(self.database, self.archive)
        corrections = Corrections(state_dir(), is_demo=self.is_demo)
        self.feedback = FeedbackBook(self.database, self.archive, masking, self.runs, corrections)
        self.last_sweep = LastSweep(self.database, None if self.is_demo else SweepStore(state_dir()))
        self.now = Now(self.database, self.archive, self.last_sweep, own.sweep_every_s)
        self.readiness = Readiness(self.database)
        self.outbox = Outbox(self.database, self.archive, self.bell, own.public_url)
        rationed = RationedAgent(self.agent, self.database, settings)
        self.investigator = Investigator(
            rationed, self.jobs, self.archive, self.feedback, self.runs, masking, self.bell, own
        )

    async def __aenter__(self) -> Self:
        await self.agent.__aenter__()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.agent.__aexit__()
        self.database.close()

    async def lead_when_free(self, targets: list[Recipient]) -> None:
        """Until it is cancelled. Of the processes on one database, all take requests and one does the rest."""
        while True:
            if not await asyncio.to_thread(self.database.lead):
                log.info("service.standing_by", reason="another process leads, or the database is down")
                while not await asyncio.to_thread(self.database.lead):
                    await asyncio.sleep(_LEAD_CHECK_S)
            log.info("service.leading")
            await until_one_ends(
                self._while_leading(),
                self._dispatch(),
                self._keep_up(targets),
                self._recheck(),
                sweep_on_schedule(
                    self.agent, self.last_sweep, self.settings.service.sweep_every_s, is_demo=self.is_demo
                ),
                *map(self.outbox.deliver_to, targets),
            )

    async def prune(self) -> None:
        """Until it is cancelled. Every process does this, since each keeps the files of its own runs."""
        while True:
            if days := self.settings.service.keep_days:
                before = time.time() - days * 86_400
                while await patiently(self.jobs.prune, before):
                    await asyncio.sleep(0.1)  # intake gets its turns
                await patiently(self.feedback.pass_on_corrections)
                try:
                    old = await asyncio.to_thread(self.runs.older_than, datetime.fromtimestamp(before, UTC))
                    await asyncio.to_thread(self.runs.delete, old)
                except (OSError, UsageError) as error:
                    log.warning("service.not_pruned", reason=str(error))
            await asyncio.sleep(_PRUNE_S)

    async def _while_leading(self) -> None:
        while await asyncio.to_thread(self.database.still_leads):
            await asyncio.to_thread(self.database.empty_the_log)  # of what any process has erased
            await asyncio.sleep(_LEAD_CHECK_S)

    def _dispatch(self) -> Coroutine[Any, Any, None]:
        if not self.settings.temporal.address:
            dispatcher = Dispatcher(self.investigator, self.jobs, self.bell, self.settings.service)
            return until_one_ends(dispatcher.run(), self.investigator.look_ahead())
        from netops_service.temporal import hand_over

        return hand_over(self.jobs, self.bell, self.settings)

    async def _keep_up(self, targets: list[Recipient]) -> None:
        while True:
            await patiently(self.storms.look_again)
            await patiently(self.outbox.drop_the_old, targets)
            await asyncio.sleep(min(_UPKEEP_S, self.settings.service.storm_window_s / 3))

    async def _recheck(self) -> None:
        while True:
            if await patiently(self.rechecks.queue_those_due):
                self.bell.ring()
            await asyncio.sleep(min(_RECHECK_S, self.rechecks.first_wait_s))


async def until_one_ends(*works: Coroutine[Any, Any, Any]) -> None:
    """Then the others are cancelled and awaited. Its exception is raised."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    for task in ended:
        task.result()
