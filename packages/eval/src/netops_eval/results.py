"""A run's folder: the samples that it planned, and the result of each. One that is lost never drops out."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from netops_formats.files import decode_text, write_whole
from netops_types import UsageError

PLAN = "plan.json"
_RESULT_NAME = re.compile(r"([^.].*)\.([0-9]+)\.json")
Columns = dict[str, str | float | None]


class Outcome(BaseModel):
    id: str = ""
    repeat: int = 1
    score: float = Field(default=0, ge=0, le=1)
    columns: Columns = Field(default_factory=dict)
    run_id: str | None = None
    error: str | None = None
    cost_usd: float | None = Field(default=0, ge=0, allow_inf_nan=False)
    seconds: float = 0
    ran_out_of_money: bool = False
    is_lost: bool = Field(default=False, exclude=True)
    """It stands for a result that is damaged or missing. It scores 0, and `error` says which."""


class PlannedSample(BaseModel):
    """What is known of a sample before it runs."""

    id: str
    repeat: int
    columns: Columns
    expected: dict[str, Any]


_SAMPLES = TypeAdapter(list[PlannedSample])


def write_plan(folder: Path, samples: Sequence[PlannedSample]) -> None:
    write_whole(folder / PLAN, _SAMPLES.dump_json(list(samples)))


def read_plan(folder: Path) -> list[PlannedSample]:
    """A folder of 0.1.0 has none. Raises UsageError, since nothing else can tell that a result is missing."""
    try:
        return _SAMPLES.validate_json(decode_text((folder / PLAN).read_bytes()))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValidationError) as error:
        raise UsageError(
            f"{folder / PLAN} {why_unreadable(error)}. Give --resume to write it again."
        ) from None


def why_unreadable(error: OSError | ValidationError) -> str:
    if isinstance(error, OSError):
        return "is missing" if isinstance(error, FileNotFoundError) else f"cannot be read: {error.strerror}"
    first = error.errors()[0]
    return ": ".join(filter(None, ["is damaged", ".".join(map(str, first["loc"])), first["msg"]]))


def result_file(folder: Path, id: str, repeat: int) -> Path:
    return folder / "results" / f"{id}.{repeat}.json"


def read_result(folder: Path, id: str, repeat: int) -> Outcome:
    file = result_file(folder, id, repeat)
    try:
        outcome = Outcome.model_validate_json(decode_text(file.read_bytes()))
    except (OSError, ValidationError) as error:
        problem = why_unreadable(error)
    else:
        if lacking := sorted({"id", "repeat", "score", "columns"} - outcome.model_fields_set):
            problem = f"is damaged: it has no {lacking[0]}"
        elif (outcome.id, outcome.repeat) != (id, repeat):
            problem = "is damaged: it holds another sample's result"
        else:
            return outcome
    return Outcome(id=id, repeat=repeat, error=f"{file} {problem}.", is_lost=True)


def read_results(folder: Path, plan: Sequence[PlannedSample] = ()) -> list[Outcome]:
    """One for each result's file, and for each sample of the plan that has none."""
    names = (_RESULT_NAME.fullmatch(file.name) for file in (folder / "results").glob("*.json"))
    known = {(name[1], int(name[2])): Columns() for name in names if name}
    known |= {(sample.id, sample.repeat): sample.columns for sample in plan}
    outcomes = [read_result(folder, *key) for key in sorted(known)]
    for outcome in outcomes:
        outcome.columns = known[outcome.id, outcome.repeat] | outcome.columns
    return outcomes


def finished(folder: Path) -> list[Outcome]:
    """What a resumed run need not do again. Take no figure from it, since it leaves out what is damaged."""
    return [outcome for outcome in read_results(folder) if not outcome.is_lost]
