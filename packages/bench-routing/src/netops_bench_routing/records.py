"""What is kept of each case, and the figures of a cell: one method, with one model, at one scale."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, Literal, get_args

from pydantic import BaseModel

from netops_bench_routing.fabric import Fabric, Family
from netops_eval.results import Outcome, read_results
from netops_types import UsageError

Method = Literal["in_context_learning", "iterative_reasoning", "agent_skills", "engine", "agent"]
METHODS: tuple[Method, ...] = get_args(Method)
METRICS = (
    "token_consumption",
    "llm_time_s",
    "runtime_s",
    "rounds",
    "tool_calls",
    "skill_calls",
    "inspected_routers",
)
_TOO_MANY, _TOO_LONG_S = 0.25, 3600


class ResultRow(BaseModel):
    """The columns of a case's outcome."""

    change_type: str
    pair_id: int
    change_id: int
    possible: bool
    status: Literal["ok", "context_overflow", "error"] = "error"
    before_correct: bool = False
    after_correct: bool = False
    attempt: int = 1
    token_consumption: int | None = None
    """None when the model's server did not say."""
    input_tokens: int = 0
    output_tokens: int = 0
    llm_time_s: float = 0
    runtime_s: float = 0
    rounds: int = 0
    tool_calls: int = 0
    skill_calls: int = 0
    inspected_routers: int = 0

    def columns(self) -> dict[str, str | float | None]:
        return {name: float(value) if isinstance(value, int) else value for name, value in self}

    @property
    def is_correct(self) -> bool:
        return self.before_correct and self.after_correct


class Heading(BaseModel, frozen=True):
    """A cell's manifest."""

    topology: Family
    k: int
    method: Method
    model: str | None
    descriptions: bool
    cases: int
    data: str
    """A digest of the questions and their labels."""


@dataclass(frozen=True)
class Figures:
    records: Sequence[ResultRow]

    @property
    def scored(self) -> list[ResultRow]:
        return [each for each in self.records if each.possible]

    @property
    def correct(self) -> int:
        return sum(each.is_correct for each in self.scored)

    @property
    def accuracy(self) -> float | None:
        """In percent. An error or an overflow is a wrong answer."""
        return 100 * self.correct / len(self.scored) if self.scored else None

    @property
    def flag(self) -> Literal["OVF", "TLE"] | None:
        if self.count("context_overflow") > _TOO_MANY * len(self.records):
            return "OVF"
        slow = sum(each.runtime_s >= _TOO_LONG_S for each in self.records)
        return "TLE" if slow > _TOO_MANY * len(self.records) else None

    @property
    def stops_scaling(self) -> bool:
        return any(self.of_type(name).flag == "OVF" for name in {each.change_type for each in self.records})

    def of_type(self, change_type: str) -> "Figures":
        return Figures([each for each in self.records if each.change_type == change_type])

    def count(self, status: str) -> int:
        return sum(each.status == status for each in self.records)

    def mean(self, metric: str) -> float | None:
        values = [getattr(each, metric) for each in self.records if each.status == "ok"]
        known = [value for value in values if value is not None]
        return fmean(known) if known else None


@dataclass(frozen=True)
class Cell(Figures):
    heading: Heading

    @classmethod
    def of(cls, heading: Heading, outcomes: Iterable[Outcome]) -> "Cell":
        return cls([ResultRow.model_validate(each.columns) for each in outcomes], heading)

    @property
    def routers(self) -> int:
        return Fabric(self.heading.topology, self.heading.k).router_count

    @property
    def undone(self) -> int:
        return self.heading.cases - len(self.records)

    @property
    def player(self) -> str | None:
        """Runs that saw the descriptions are never pooled with runs that did not."""
        model = self.heading.model
        return model if model is None or self.heading.descriptions else f"{model} (no descriptions)"

    def summary(self) -> dict[str, Any]:
        impossible = [each for each in self.records if not each.possible]
        return self.heading.model_dump(exclude={"data"}) | {
            "routers": self.routers,
            "accuracy": self.accuracy,
            "n_correct": self.correct,
            "n_scored": len(self.scored),
            "n_impossible": len(impossible),
            "n_impossible_matched": sum(each.is_correct for each in impossible),
            "n_overflow": self.count("context_overflow"),
            "n_errors": self.count("error"),
            "n_undone": self.undone,
            "flag": self.flag,
            **{f"avg_{metric}": self.mean(metric) for metric in METRICS},
        }


def read_cells(folders: Iterable[Path]) -> list[Cell]:
    """Every cell under these folders, finished or not. Runs of the same cell are pooled."""
    manifests: set[Path] = set()
    for folder in folders:
        if not (found := {file.resolve() for file in folder.glob("**/k[0-9][0-9][0-9]/*/manifest.json")}):
            raise UsageError(f"{folder} holds no results. Give the --out of a run or a sweep.")
        manifests |= found
    cells: dict[object, Cell] = {}
    for file in sorted(manifests):
        outcomes = read_results(file.parent)
        if lost := next((each for each in outcomes if each.is_lost), None):
            raise UsageError(f"{lost.error} Run it again with --resume.")
        try:
            cell = Cell.of(Heading(**json.loads(file.read_bytes())), outcomes)
        except (OSError, TypeError, ValueError):
            raise UsageError(f"{file.parent} is not a RoutingBench result, or it is damaged.") from None
        key = (cell.heading.topology, cell.heading.k, cell.heading.method, cell.player)
        if earlier := cells.get(key):
            heading = cell.heading.model_copy(update={"cases": earlier.heading.cases + cell.heading.cases})
            cell = Cell([*earlier.records, *cell.records], heading)
        cells[key] = cell
    return sorted(cells.values(), key=lambda cell: cell.heading.k)
