"""Running many cases at once, under a cap on spend, so that a kill loses none that finished."""

import asyncio
import fcntl
import json
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from netops_agent_build.logs import passing_redactor
from netops_cost.rollup import is_amount
from netops_eval.results import Columns, Outcome, PlannedSample, read_results, result_file, write_plan
from netops_formats.files import write_whole
from netops_observability.jsonl import RecordStream
from netops_text.plain import one_line
from netops_types import UsageError

_MANIFEST, _LOCK = "manifest.json", ".lock"


@dataclass(frozen=True)
class EvalJob:
    id: str
    repeat: int
    columns: Columns
    """What is known of it even if it crashes."""
    work: Callable[[float], Awaitable[Outcome]]
    """It is given the dollars that it may spend."""
    expected: dict[str, Any] = field(default_factory=dict)
    """The right answer, for the report."""


@dataclass(frozen=True, kw_only=True)
class Limits:
    at_once: int
    case_usd: float
    total_usd: float | None = None


@contextmanager
def output_folder(folder: Path, manifest: Mapping[str, Any], *, resume: bool) -> Iterator[None]:
    """Raises UsageError rather than overwrite results, or mix those of two different runs."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        is_used = any(path.name != _LOCK for path in folder.iterdir())
        if is_used and not resume:
            raise UsageError(f"--out: {folder} is not empty. Give another folder, or --resume.")
        lock = (folder / _LOCK).open("w")
    except OSError as error:
        raise UsageError(f"--out: {folder}: {error.strerror}.") from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            before = dict(json.loads((folder / _MANIFEST).read_bytes())) if is_used else manifest
        except BlockingIOError:
            raise UsageError(f"--out: another run is writing to {folder}.") from None
        except (OSError, TypeError, ValueError):
            raise UsageError(f"--resume: {folder} holds no run to go on with.") from None
        if changed := [key for key in manifest if before.get(key) != manifest[key]]:
            raise UsageError(f"--resume: {folder} was begun with another {changed[0]}. Give a new folder.")
        write_whole(folder / _MANIFEST, json.dumps(manifest, indent=1))
        yield


def spent_usd(folder: Path) -> float:
    """From the ledgers, which also know of cases that were cut off."""
    records = (record for file in folder.rglob("runs.jsonl") for record in RecordStream(file).oldest_first())
    costs = (
        record.get("cost_usd") for record in records if record.get("span_kind") in ("iteration", "judge")
    )
    return sum(filter(is_amount, costs))


async def run_jobs(
    jobs: Sequence[EvalJob], folder: Path, limits: Limits, done: Callable[[Outcome], None]
) -> list[Outcome]:
    """Leaves jobs undone if the money ran out. A damaged result is run again, or else scores 0."""
    plan = [
        PlannedSample(id=job.id, repeat=job.repeat, columns=job.columns, expected=job.expected)
        for job in jobs
    ]
    write_plan(folder, plan)
    planned = {(job.id, job.repeat) for job in jobs}
    outcomes = {
        (each.id, each.repeat): each
        for each in read_results(folder)
        if not (each.is_lost and (each.id, each.repeat) in planned)
    }
    for outcome in outcomes.values():
        done(outcome)
    waiting = [job for job in jobs if (job.id, job.repeat) not in outcomes]
    left = float("inf") if limits.total_usd is None else limits.total_usd - spent_usd(folder)
    running: dict[asyncio.Task[Outcome], float] = {}
    async with asyncio.TaskGroup() as group:
        while waiting or running:
            # Each running case has its whole cap set aside. What is less than that goes to one case alone.
            while waiting and len(running) < limits.at_once and (left >= limits.case_usd or not running):
                share = max(0, min(left, limits.case_usd))
                running[group.create_task(_attempt(waiting.pop(0), share))], left = share, left - share
            for task in (await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED))[0]:
                outcome, share = task.result(), running.pop(task)
                left += share - (outcome.cost_usd or 0)
                if (
                    outcome.error and not outcome.run_id and limits.total_usd is not None
                ):  # after a crash only the ledger knows the cost
                    left = min(left, limits.total_usd - spent_usd(folder) - sum(running.values()))
                if outcome.ran_out_of_money and share < limits.case_usd:  # it was not given a fair try
                    waiting.clear()
                    continue
                write_whole(
                    result_file(folder, outcome.id, outcome.repeat), outcome.model_dump_json(indent=1)
                )
                outcomes[outcome.id, outcome.repeat] = outcome
                done(outcome)
    return [outcome for _, outcome in sorted(outcomes.items())]


async def _attempt(job: EvalJob, dollars: float) -> Outcome:
    started = time.monotonic()
    try:
        outcome = await job.work(dollars)
    except Exception as error:  # noqa: BLE001 (one case must not end the others)
        outcome = Outcome(error=one_line(passing_redactor().redact(f"{type(error).__name__}: {error}"), 500))
    known = {"id": job.id, "repeat": job.repeat, "columns": job.columns | outcome.columns}
    return outcome.model_copy(update=known | {"seconds": round(time.monotonic() - started, 3)})
