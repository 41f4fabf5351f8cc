"""A real system finds rows by an index. Without one, a benchmark of a large network would time the simulator."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from netops_lab.loopback import Row

# A smaller table is searched as it stands, so a test may edit its rows.
_LARGE = 500


class Indexes:
    def __init__(self) -> None:
        self._built: dict[tuple[int, str], tuple[list[Row], dict[object, list[int]]]] = {}

    def narrowed(
        self, rows: list[Row], name: str, keys_of: Callable[[Row], Iterable[object]], wanted: Iterable[object]
    ) -> list[Row]:
        """At least those with a wanted key, in their order."""
        if len(rows) < _LARGE:
            return rows
        if (id(rows), name) not in self._built:
            index = defaultdict(list)
            for at, row in enumerate(rows):
                for key in keys_of(row):
                    index[key].append(at)
            self._built[id(rows), name] = rows, index
        _, places = self._built[id(rows), name]
        return [rows[at] for at in sorted({at for key in wanted for at in places.get(key, ())})]
