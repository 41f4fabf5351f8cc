"""A few seconds' memory of replies. One investigation asks many questions of one large list."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable, Sized
from typing import Any, TypeVar, cast

Value = TypeVar("Value")
Listed = TypeVar("Listed", bound=Sized)
_SHORT_LIST = 50


class BriefCache:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._directories: set[Hashable] = set()
        self._entries: dict[Hashable, asyncio.Task[Any]] = {}

    async def get(self, key: Hashable, fetch: Callable[[], Coroutine[Any, Any, Value]]) -> Value:
        """Callers that arrive during a fetch share it. A failure is not kept."""
        if key not in self._entries:
            self._entries[key] = asyncio.create_task(fetch())
            self._entries[key].add_done_callback(lambda task: self._expire(key, task))
        return cast(Value, await asyncio.shield(self._entries[key]))

    async def directory(self, key: Hashable, fetch: Callable[[], Coroutine[Any, Any, Listed]]) -> Listed:
        """A list of all sites, which seldom changes. A long one is kept for longer, or a sweep would do little else."""
        self._directories.add(key)
        return await self.get(key, fetch)

    def clear(self) -> None:
        self._entries.clear()

    def _expire(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if task.cancelled() or task.exception() or not self._seconds:
            self._entries.pop(key, None)
        else:
            times = max(1, len(task.result()) / _SHORT_LIST) if key in self._directories else 1
            task.get_loop().call_later(self._seconds * times, self._entries.pop, key, None)
