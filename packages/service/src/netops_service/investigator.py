"""Running investigations: an attempt at one, and first looks at the queue. `serve` and a worker both run this."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

import structlog

from netops_config.settings import ServiceSettings
from netops_observability.store import RunStore
from netops_service.archive import Archive
from netops_service.errors import StoreError
from netops_service.feedback import FeedbackBook
from netops_service.jobs import Job, Jobs
from netops_service.masking import Masking
from netops_service.rationing import RationedAgent
from netops_service.waiting import POLL_S, Bell, patiently, wait_for
from netops_text.plain import one_line, printable
from netops_types import UsageError
from netops_types.records import LedgerRecord, StoredRun

log = structlog.get_logger()


class CrashError(Exception):
    """The attempt broke. The message is redacted."""


class Investigator:
    def __init__(
        self,
        agent: RationedAgent,
        jobs: Jobs,
        archive: Archive,
        feedback: FeedbackBook,
        runs: RunStore,
        masking: Masking,
        bell: Bell,
        settings: ServiceSettings,
    ) -> None:
        self._agent, self._jobs, self._runs, self._masking = agent, jobs, runs, masking
        self._archive, self._feedback, self._bell, self._settings = archive, feedback, bell, settings
        self._attempts = 0
        self._first_looks: dict[str, asyncio.Task[None]] = {}

    async def attempt(self, id: str) -> None:
        """It does nothing for one that has ended. Raises CrashError."""
        self._attempts += 1
        try:
            if first_look := self._first_looks.get(id):
                await asyncio.wait([first_look])  # both store a run under its id
            with self._as_crash_error(id):
                await self._attempt(id)
        finally:
            self._attempts -= 1

    async def look_ahead(self) -> None:
        """Until it is cancelled. While a model holds every slot, the playbooks answer those in the queue."""
        looks, slots = self._first_looks, self._settings.concurrency
        try:
            while True:
                news = self._bell.next_ring
                has_room = self._agent.has_model and self._attempts >= slots > len(looks)
                if has_room and (job := await patiently(self._jobs.begin_a_first_look)):
                    looks[job.id] = asyncio.create_task(self._look_from_the_queue(job))
                else:
                    await wait_for(news)
        finally:
            if tasks := list(looks.values()):
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    async def _look_from_the_queue(self, job: Job) -> None:
        try:
            with suppress(CrashError), self._as_crash_error(job.id):  # its attempts are still to come
                await self._first_look(job)
        finally:
            del self._first_looks[job.id]
            self._bell.ring()

    async def _first_look(self, job: Job) -> bool:
        """By the playbooks alone. False if the model is not needed after it."""
        async with self._asking(job) as asked:
            run = await self._agent.by_playbooks(job.ticket, **asked)
        if not run.diagnosis.evidence:  # they know none of the systems, so only the model can look
            return True
        is_wanted = await self._answer_early(job, run)
        await self._tidy_up(job)
        return is_wanted

    async def _attempt(self, id: str) -> None:
        if (job := await patiently(self._jobs.begin, id)) is None:
            return
        # An alert that fires for weeks must not use up every day's dollars.
        if job.is_a_recheck and self._agent.has_model and not await self._first_look(job):
            return
        records: list[dict[str, Any]] = []
        run, note = await self._run(job, records)
        if await patiently(self._jobs.finish, id, run, records, note):
            diagnosis = run.diagnosis
            log.info("service.investigation_done", id=id, status=diagnosis.status, backend=diagnosis.backend)
        await self._tidy_up(job)

    async def _run(self, job: Job, records: list[dict[str, Any]]) -> tuple[StoredRun, str | None]:
        def note(record: LedgerRecord) -> None:
            records.append(record.model_dump(mode="json", exclude_none=True))

        def answer_early(run: StoredRun) -> None:
            early.append(asyncio.create_task(self._answer_early(job, run)))

        early: list[asyncio.Task[bool]] = []
        publishing = asyncio.create_task(self._publish(job.id, records))
        try:
            async with self._asking(job) as asked:
                return await self._agent.run(
                    job.ticket, progress=note, on_playbook_answer=answer_early, **asked
                )
        except asyncio.CancelledError:
            while early:
                early.pop().cancel()  # a shutdown does not wait for a database that is down
            raise
        finally:
            publishing.cancel()
            await asyncio.gather(*early)

    async def _answer_early(self, job: Job, run: StoredRun) -> bool:
        is_wanted = await patiently(self._jobs.answer_early, job.id, run)
        self._bell.ring()
        return is_wanted

    async def _publish(self, id: str, records: list[dict[str, Any]]) -> None:
        published = 0
        while True:
            await asyncio.sleep(POLL_S)
            if len(records) > published:
                with suppress(StoreError):
                    await asyncio.to_thread(self._jobs.note_progress, id, so_far := list(records))
                    published = len(so_far)

    async def _tidy_up(self, job: Job) -> None:
        """A recheck that had no news leaves only its lines in the ledger."""
        if job.is_a_recheck and not await patiently(self._jobs.exists, job.id):
            log.info("service.rechecked", id=job.id, effect="there is no news")
            with suppress(UsageError):
                self._runs.delete([job.id])

    @asynccontextmanager
    async def _asking(self, job: Job) -> AsyncIterator[dict[str, Any]]:
        """The keywords of its run, whose deadline begins now."""
        await patiently(self._feedback.pass_on_corrections)
        can_follow = await patiently(self._archive.copy_to_this_machine, job.follows)
        stop = asyncio.Event()
        deadline = asyncio.get_running_loop().call_later(self._settings.timeout_s, stop.set)
        try:
            asked = {
                "since": _iso(job.since),
                "until": _iso(job.until),
                "follows": job.follows if can_follow else None,
            }
            yield asked | {"incident_class": job.given_class, "run_id": job.id, "stop": stop}
        finally:
            deadline.cancel()

    @contextmanager
    def _as_crash_error(self, id: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # noqa: BLE001 - one investigation must not end the service
            said = one_line(printable(self._masking.for_showing(f"{type(error).__name__}: {error}")), 300)
            log.error("service.investigation_crashed", id=id, reason=said)
            raise CrashError(said) from None


def _iso(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat()
