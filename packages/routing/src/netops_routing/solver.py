"""Values that depend on each other, worked out on demand until none changes."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

Value = TypeVar("Value")
Key = tuple[Any, ...]

# Past this depth a value waits its turn instead, which keeps Python's stack short.
_MAX_DEPTH = 40
# A route that settles changes a few times. One that changes this often never will.
_MAX_CHANGES = 200


class Solver:
    def __init__(self) -> None:
        self._values: dict[Key, Any] = {}
        self._readers: dict[Key, dict[Key, None]] = {}
        self._grounds: dict[Key, dict[Key, None]] = {}
        self._remarks: dict[Key, dict[Hashable, None]] = {}
        self._working: list[Key] = []
        self._waiting: deque[Key] = deque()
        self._is_waiting: set[Key] = set()
        self._changes = Counter[Key]()
        self.unsettled: dict[Key, None] = {}

    def get(self, compute: Callable[..., Value], *arguments: Hashable) -> Value | None:
        """`compute(*arguments)`, which may itself call `get`.

        Inside such a call the answer is the latest so far, at first None, and the caller is run again when it
        changes. Outside, the answer is final.
        """
        key = (compute, *arguments)
        if key not in self._values:
            self._values[key], self._readers[key], self._grounds[key] = None, {}, {}
            if len(self._working) < _MAX_DEPTH:
                self._compute(key)
            else:
                self._queue(key)
        if self._working:
            self._readers[key][self._working[-1]] = self._grounds[self._working[-1]][key] = None
        else:
            while self._waiting:
                self._is_waiting.remove(self._waiting[0])
                self._compute(self._waiting.popleft())
        value: Value | None = self._values[key]
        return value

    def remark(self, remark: Hashable) -> None:
        """Keeps something with the value that is being worked out, or outside one with every value."""
        self._remarks.setdefault(self._working[-1] if self._working else (), {})[remark] = None

    def remarks_behind(self, keys: Iterable[Key]) -> list[Hashable]:
        """Of some values and of all that they rest on, the nearest first."""
        waiting = [(), *keys]
        seen = set(waiting)
        for key in waiting:
            waiting += (fresh := [each for each in self._grounds.get(key, ()) if each not in seen])
            seen.update(fresh)
        return list(dict.fromkeys(each for key in waiting for each in self._remarks.get(key, ())))

    def _queue(self, key: Key) -> None:
        if key not in self._is_waiting:
            self._is_waiting.add(key)
            self._waiting.append(key)

    def _compute(self, key: Key) -> None:
        self._working.append(key)
        try:
            value = key[0](*key[1:])
        finally:
            self._working.pop()
        if value == self._values[key]:
            return
        self._changes[key] += 1
        if self._changes[key] > _MAX_CHANGES:
            self.unsettled[key] = None
            return
        self._values[key] = value
        for reader in self._readers[key]:
            self._queue(reader)
