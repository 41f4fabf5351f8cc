"""Running investigations in this process. Only the leader does, so what it finds running was cut off."""

import asyncio
from contextlib import suppress

from netops_config.settings import ServiceSettings
from netops_service.errors import StoreError
from netops_service.investigator import CrashError, Investigator
from netops_service.jobs import LONGEST_RETRY_WAIT_S, Jobs
from netops_service.waiting import Bell, patiently, wait_for

GRACE_S = 10


class Dispatcher:
    def __init__(self, investigator: Investigator, jobs: Jobs, bell: Bell, settings: ServiceSettings) -> None:
        self._investigator, self._jobs, self._bell, self._settings = investigator, jobs, bell, settings
        self._running: dict[str, asyncio.Task[None]] = {}
        self._retry: str | None = None

    async def run(self) -> None:
        """Until it is cancelled. What is running then gets a little while to finish."""
        for row in await patiently(self._jobs.unfinished):
            if row.state == "running":
                await self._after_crash(row.id, None)
        try:
            while True:
                news = self._bell.next_ring
                await self._fill()
                await wait_for(news)
        finally:
            if tasks := list(self._running.values()):
                await asyncio.wait(tasks, timeout=GRACE_S)
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)

    async def _fill(self) -> None:
        # One retry at a time: if it brings the process down again, it takes no other suspect with it.
        if self._retry not in self._running and (ids := await self._due(1, are_retries=True)):
            self._retry = ids[0]
            self._start(ids[0])
        for id in await self._due(self._settings.concurrency, are_retries=False):
            self._start(id)

    async def _due(self, most: int, *, are_retries: bool) -> list[str]:
        room = min(most, self._settings.concurrency - len(self._running))
        if room <= 0:
            return []
        return await patiently(self._jobs.due, room, but=list(self._running), are_retries=are_retries)

    def _start(self, id: str) -> None:
        self._running[id] = asyncio.create_task(self._attempt(id))

    async def _attempt(self, id: str) -> None:
        try:
            await self._investigator.attempt(id)
        except CrashError as error:
            await self._after_crash(id, str(error))
        except asyncio.CancelledError:
            with suppress(StoreError):
                await asyncio.to_thread(self._jobs.put_back, id, None, is_blameless=True)
            raise
        finally:
            del self._running[id]
            self._bell.ring()

    async def _after_crash(self, id: str, error: str | None) -> None:
        attempts = await patiently(self._jobs.attempts, id)
        if attempts >= self._settings.max_attempts:
            await patiently(self._jobs.fail, id, error)
        else:
            wait_s = min(2 ** (attempts - 1), LONGEST_RETRY_WAIT_S) if error else 0
            await patiently(self._jobs.put_back, id, error, wait_s=wait_s)
