"""The results as tables: by scale, by model and by change type."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from netops_bench_routing.fabric import FAMILIES, Family
from netops_bench_routing.records import METHODS, Cell, Figures, Method
from netops_bench_routing.scenarios import change_types

_MEANS = {
    "tokens": "token_consumption",
    "model s": "llm_time_s",
    "run s": "runtime_s",
    "rounds": "rounds",
    "tool calls": "tool_calls",
}


@dataclass(frozen=True)
class ScoreTable:
    title: str
    header: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Series:
    """One method with one model on one family, from its smallest scale to its first that is flagged."""

    family: Family
    method: Method
    player: str | None
    cells: list[Cell]

    @property
    def label(self) -> str:
        return f"{self.method}, {self.player}" if self.player else self.method

    @property
    def unflagged(self) -> list[Cell]:
        return [cell for cell in self.cells if not cell.flag]


def series_of(cells: Sequence[Cell]) -> list[Series]:
    found: dict[tuple[Family, Method, str | None], Series] = {}
    for cell in sorted((each for each in cells if each.records), key=lambda each: each.heading.k):
        key = (cell.heading.topology, cell.heading.method, cell.player)
        series = found.setdefault(key, Series(*key, []))
        if not (series.cells and series.cells[-1].flag):
            series.cells.append(cell)
    return sorted(
        found.values(), key=lambda each: (FAMILIES.index(each.family), METHODS.index(each.method), each.label)
    )


def tables(every: Sequence[Series]) -> Iterator[ScoreTable]:
    for family in FAMILIES:
        if not (series := [each for each in every if each.family == family]):
            continue
        for player in sorted({each.player for each in series if each.player}) or [""]:
            # The engine has no model, and stands beside each one.
            yield _by_scale(
                f"{family}, {player or 'no model'}", [s for s in series if s.player in (player, None)]
            )
        yield _ranking(family, series)
        yield from map(_by_change_type, series)


def number(value: float | None) -> str:
    if value is None:
        return "n/a"
    return f"{value:.0f}" if value >= 100 or value == 0 else f"{value:.{1 if value >= 1 else 3}f}"


def accuracy(figures: Figures) -> str:
    if figures.accuracy is None:
        return "n/a"
    return f"{figures.accuracy:.1f} ({figures.correct}/{len(figures.scored)})"


def remarks(cell: Cell) -> str:
    summary = cell.summary()
    words = {
        "n_impossible": "impossible",
        "n_overflow": "overflowed",
        "n_errors": "failed",
        "n_undone": "not run",
    }
    return ", ".join(f"{summary[key]} {word}" for key, word in words.items() if summary[key])


def _means(figures: Figures) -> list[str]:
    return [number(figures.mean(metric)) for metric in _MEANS.values()]


def _by_scale(title: str, series: Sequence[Series]) -> ScoreTable:
    rows = [
        [
            str(cell.heading.k),
            str(cell.routers),
            cell.heading.method,
            *([cell.flag, *[""] * len(_MEANS)] if cell.flag else [accuracy(cell), *_means(cell)]),
            remarks(cell),
        ]
        for cell in sorted((cell for each in series for cell in each.cells), key=lambda cell: cell.heading.k)
    ]
    return ScoreTable(f"{title}: by scale", ["k", "routers", "method", "accuracy %", *_MEANS, "cases"], rows)


def _ranking(family: Family, series: Sequence[Series]) -> ScoreTable:
    ranked = []
    for each in series:
        pooled = Figures([record for cell in each.unflagged for record in cell.records])
        largest = each.unflagged[-1].heading.k if each.unflagged else 0
        row = [
            each.method,
            each.player or "",
            str(largest or each.cells[0].flag),
            accuracy(pooled),
            *_means(pooled),
        ]
        ranked.append(((METHODS.index(each.method), -largest, -(pooled.accuracy or 0)), row))
    header = ["method", "model", "largest k", "accuracy %", *_MEANS]
    return ScoreTable(
        f"{family}: by model, over the unflagged scales", header, [row for _, row in sorted(ranked)]
    )


def _by_change_type(series: Series) -> ScoreTable:
    rows = [
        [name, *(cell.flag or accuracy(cell.of_type(name)) for cell in series.cells)]
        for name in change_types(series.family)
    ]
    header = ["change type", *(f"k={cell.heading.k}" for cell in series.cells)]
    return ScoreTable(f"{series.family}, {series.label}: accuracy % by change type", header, rows)
