"""Following traffic from router to router, along every equal path."""

from collections.abc import Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from netops_routing.answer import Outcome
from netops_routing.forwarding import Handling, Visit, handle
from netops_routing.ribs import Ribs

MAX_PATHS = 64
_WORST_FIRST: tuple[Outcome, ...] = ("blackhole", "no_route", "exits", "delivered")


class PacketWalk:
    def __init__(self, ribs: Ribs, start: Visit, known: dict[Visit, Handling] | None = None) -> None:
        """`known` keeps what each router does, for other walks."""
        known = {} if known is None else known
        self.start, self.steps = start, dict[Visit, Handling]()
        waiting = [start]
        for visit in waiting:
            if visit not in self.steps:
                self.steps[visit] = known.get(visit) or known.setdefault(visit, handle(ribs, visit))
                waiting += self.steps[visit].onward
        self.loop: list[str] = []
        self._counts: dict[Visit, int] = {}
        try:
            for visit in TopologicalSorter(
                {at: step.onward for at, step in self.steps.items()}
            ).static_order():
                step = self.steps[visit]
                self._counts[visit] = bool(step.end) + sum(self._counts[each] for each in step.onward)
        except CycleError as error:
            self.loop = [self.steps[each].reason.router for each in error.args[1][::-1]]
        self.ends = {step.end for step in self.steps.values()}
        self.outcome: Outcome = (
            "loop" if self.loop else next(each for each in _WORST_FIRST if each in self.ends)
        )

    @property
    def last(self) -> tuple[Visit, Handling] | None:
        """Where the worst of it happens, unless it loops."""
        return next((each for each in self.steps.items() if each[1].end == self.outcome), None)

    @cached_property
    def _first_paths(self) -> list[tuple[str, ...]]:
        return list(islice(self._paths(), MAX_PATHS))

    @property
    def paths(self) -> list[list[str]]:
        """Parallel links make one path."""
        return [list(path) for path in dict.fromkeys(self._first_paths)]

    @property
    def path_count(self) -> int:
        count = self._counts.get(self.start, 0)
        return count if count > MAX_PATHS else len(self.paths)

    def _paths(self) -> Iterator[tuple[str, ...]]:
        """One that loops ends with the router that it comes back to."""
        waiting = [[self.start]]
        while waiting:
            path = waiting.pop()
            step, now = self.steps[path[-1]], path[-1]
            is_looping = bool(self.loop) and any(
                (each[:2], each.label) == (now[:2], now.label) for each in path[:-1]
            )
            if is_looping or step.end:
                names = [self.steps[each].reason.router for each in path]
                yield tuple(name for at, name in enumerate(names) if names[at - 1 : at] != [name])
            if not is_looping:
                waiting += [
                    [*path, each] for each in sorted(step.onward, key=lambda each: each.vrf, reverse=True)
                ]
