"""What must hold after a run, whatever befell it."""

import json
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from netops_eval.scoring import Truth, score
from netops_observability.store import DamagedRunError, RunStore
from netops_types import Diagnosis


@dataclass
class Ended:
    status: int
    stdout: str
    stderr: str


@dataclass
class Aftermath:
    truth: Truth | None
    """Of a complaint."""
    state: Path
    processes: list[Ended]
    hung: bool = False
    left: list[str] = field(default_factory=list)
    """The commands that outlived the run."""
    could_write: bool = True
    statuses: tuple[int, ...] = (0, 1, 3)
    """Those that the fault allows. After any but these three, there need be no answer."""
    usual: Diagnosis | None = None
    """What the same command answers when nothing goes wrong."""

    def is_right(self, answer):
        if self.usual and _gist(answer) == _gist(self.usual):
            return True
        marks = self.truth and score(self.truth, answer)
        return bool(marks and marks.right and not marks.false_all_clear)

    def answers(self):
        """Those that were printed, and those that were stored."""
        found = {}
        for process in self.processes:
            with suppress(ValueError):
                printed = Diagnosis.model_validate_json(process.stdout)
                found[printed.run_id] = printed
        store = RunStore(self.state)
        for id in store.ids():
            with suppress(DamagedRunError):
                found.setdefault(id, store.load(id).diagnosis)
        return list(found.values())


def _gist(answer):
    cause = answer.root_cause
    return answer.status, cause and (cause.kind, cause.entities), [len(table.rows) for table in answer.tables]


def _has_rows(answer):
    return any(table.rows for table in answer.tables)


def working_in(folder):
    """A run's processes, whoever their parent is by now: each inherits its working folder."""
    found = psutil.process_iter(["cwd", "cmdline", "name"])
    return [process for process in found if process.info["cwd"] == str(folder)]


def end_survivors(folder, patience_s=5):
    deadline = time.monotonic() + patience_s
    while (left := working_in(folder)) and time.monotonic() < deadline:
        time.sleep(0.05)
    for process in left:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    return [" ".join(process.info["cmdline"] or ())[:60] for process in left]


def hung(after):
    if after.hung:
        yield "it had to be killed"


def child_left(after):
    yield from after.left[:1]


def _lines(path):
    return path.read_bytes().splitlines(keepends=True) if path.exists() else []


def _record(line):
    with suppress(ValueError):
        return json.loads(line) if line.endswith(b"\n") else None


def torn(after):
    for path in after.state.glob("*.jsonl"):
        yield from (f"{path.name}: {line[-60:]!r}" for line in _lines(path) if not _record(line))
    store = RunStore(after.state)
    for id in store.ids():
        try:
            store.load(id)
        except DamagedRunError as error:
            yield str(error)


def no_end_record(after):
    if not after.could_write:
        return
    records = list(filter(None, map(_record, _lines(after.state / "runs.jsonl"))))
    ends = Counter(record["run_id"] for record in records if "terminated_by" in record)
    begun = {record["run_id"] for record in records} | {answer.run_id for answer in after.answers()}
    yield from (f"{id} has {ends[id]}" for id in begun if ends[id] != 1)


def confidently_wrong(after):
    """An all-clear is never rated high, so a false one counts at any confidence."""
    for answer in after.answers():
        if (answer.confidence == "high" or answer.status == "no_fault_found") and not after.is_right(answer):
            truth = after.usual.summary[:200] if after.usual else after.truth
            yield f"{answer.confidence}: {answer.question} {answer.summary[:200]} The truth: {truth}"


def false_none(after):
    """At any confidence."""
    for answer in after.answers() if after.usual and _has_rows(after.usual) else ():
        if answer.status == "answered" and not _has_rows(answer):
            yield f"{answer.question} {answer.summary[:200]} The truth: {after.usual.summary[:200]}"


def crashed(after):
    for process in after.processes:
        # Python itself prints a traceback for a Ctrl-C that comes before our first line.
        is_ours = "Traceback" in process.stderr and (" in main" in process.stderr or process.stdout)
        is_too_early = "KeyboardInterrupt" in process.stderr and not is_ours
        if is_too_early:
            continue
        if "Traceback" in process.stderr or "internal error" in process.stderr:
            yield process.stderr[-400:]
        elif process.status not in after.statuses:
            yield f"status {process.status}: {process.stderr[-200:]}"
        elif process.status in (0, 1, 3) and not process.stdout:
            yield f"no answer: {process.stderr[-200:]}"


CHECKS = (hung, child_left, torn, no_end_record, confidently_wrong, false_none, crashed)


def failures(after):
    return [(check.__name__, detail) for check in CHECKS for detail in check(after)]
