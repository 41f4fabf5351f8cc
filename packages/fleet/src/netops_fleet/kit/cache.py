"""A few seconds' memory of replies. One investigation asks many questions of one large list."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar, cast

Value = TypeVar("Value")


class BriefCache:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._entries: dict[Hashable, asyncio.Task[Any]] = {}

    async def get(self, key: Hashable, fetch: Callable[[], Coroutine[Any, Any, Value]]) -> Value:
        """Callers that arrive during a fetch share it. A failure is not kept."""
        if key not in self._entries:
            self._entries[key] = asyncio.create_task(fetch())
            self._entries[key].add_done_callback(lambda task: self._expire(key, task))
        return cast(Value, await asyncio.shield(self._entries[key]))

    def clear(self) -> None:
        self._entries.clear()

    def _expire(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if task.cancelled() or task.exception() or not self._seconds:
            self._entries.pop(key, None)
        else:
            task.get_loop().call_later(self._seconds, self._entries.pop, key, None)
