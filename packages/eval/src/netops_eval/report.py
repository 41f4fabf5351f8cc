"""A run of the suite or the gate as one page: every incident, what was expected of it, and what it cost."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from statistics import fmean
from typing import Any

from netops_eval.gate import GateRecord, attempt_folder, read_gate
from netops_eval.results import Outcome, read_plan, read_result, read_results
from netops_eval.runner import spent_usd
from netops_eval.scores import all_clears
from netops_observability.store import DamagedRunError, RunStore
from netops_report import wording
from netops_report.html import environment
from netops_text.plain import compact_json, plural
from netops_types import UsageError
from netops_types.records import StoredRun

_RETRY = re.compile(r"retry-([1-9][0-9]*)")


@dataclass(frozen=True)
class ReportEntry:
    """One sample of an incident, or one attempt at an anchor."""

    outcome: Outcome
    attempt: int
    expected: dict[str, Any]
    run: StoredRun | None
    why_no_run: str | None

    @property
    def key(self) -> str:
        return f"{self.outcome.id}.{self.outcome.repeat}.{self.attempt}"


@dataclass(frozen=True)
class AnchorRow:
    id: str
    floor: float
    attempts: list[ReportEntry]

    @property
    def verdict(self) -> str:
        """By the results as they are now, and not by what the gate once said of them."""
        if not self.attempts:
            return "not run"
        last = self.attempts[-1].outcome
        return "lost" if last.is_lost else "pass" if last.score >= self.floor else "FAIL"


@dataclass(frozen=True)
class Report:
    html: str
    problems: list[str]
    """The files that are damaged or missing."""


def make_report(folder: Path) -> Report:
    problems = list[str]()
    try:
        gate = read_gate(folder)
    except UsageError as error:
        gate = None
        problems.append(f"{error} The gate's verdict is unknown.")
    entries = _entries(folder, gate, problems)
    first, retries = [e for e in entries if e.attempt == 1], [e for e in entries if e.attempt > 1]
    if not first:
        raise UsageError(f"DIR: {folder} holds no results of netops-eval run or anchor.")
    problems += [str(entry.outcome.error) for entry in entries if entry.outcome.is_lost]
    classes, counted = _by_class(entries), _cost(entries)
    # Only the ledger knows what a sample spent before it crashed, was cut off or was lost.
    cost = None if counted is None else max(counted, spent_usd(folder))
    template = environment(files(__package__)).get_template("suite.html")
    html = template.render(
        problems=problems,
        folder=f"{folder}/",  # left out of paths, since the page is passed around
        count=len(first),
        mean=fmean(entry.outcome.score for entry in first),
        whole=[entry.outcome.score for entry in first if not entry.outcome.is_lost],
        cost=cost,
        uncounted=round((cost or 0) - (counted or 0), 4),
        retries=len(retries),
        retry_cost=_cost(retries),
        all_clears=all_clears([entry.outcome for entry in entries if not entry.outcome.is_lost]),
        gate=gate,
        anchors=_anchors(gate, entries) if gate else [],
        classes=classes,
        dearest=max(cost or 0 for *_, cost in classes) or 1,
        has_repeats=any(entry.outcome.repeat > 1 for entry in entries),
        failures=sorted((e for e in entries if e.outcome.score < 1), key=lambda e: e.outcome.score),
        successes=[entry for entry in entries if entry.outcome.score == 1],
        wording=wording,
        plural=plural,
        json=compact_json,
    )
    return Report(html, problems)


def _entries(folder: Path, gate: GateRecord | None, problems: list[str]) -> list[ReportEntry]:
    """The first attempts and the retries, and whatever the gate recorded that has gone since. It adds to `problems`."""
    recorded = defaultdict[int, set[str]](set)
    for anchor in gate.anchors if gate else ():
        for each in anchor.attempts:
            recorded[each.attempt].add(anchor.id)
    retried = {int(found[1]) + 1 for path in folder.glob("retry-*") if (found := _RETRY.fullmatch(path.name))}
    entries, expected = list[ReportEntry](), dict[str, dict[str, Any]]()
    for attempt in sorted({1, *retried, *recorded}):
        place = folder / attempt_folder(attempt)
        try:
            plan = read_plan(place)
        except UsageError as error:
            plan = []
            problems.append(f"{error} A missing result would go unnoticed.")
        expected |= {sample.id: sample.expected for sample in plan}
        outcomes = read_results(place, plan)
        gone = recorded[attempt] - {outcome.id for outcome in outcomes if outcome.repeat == 1}
        for outcome in (*outcomes, *(read_result(place, id, 1) for id in gone)):
            entries.append(
                ReportEntry(outcome, attempt, expected.get(outcome.id, {}), *_stored(place, outcome))
            )
    return sorted(entries, key=lambda entry: (entry.outcome.id, entry.attempt, entry.outcome.repeat))


def _stored(folder: Path, outcome: Outcome) -> tuple[StoredRun | None, str | None]:
    """The run, or why it cannot be shown."""
    try:
        return RunStore(folder).load(outcome.run_id) if outcome.run_id else None, None
    except DamagedRunError as error:
        return None, str(error)


def _anchors(gate: GateRecord, entries: Sequence[ReportEntry]) -> list[AnchorRow]:
    """Those that did not pass come first."""
    found = {(entry.outcome.id, entry.attempt): entry for entry in entries if entry.outcome.repeat == 1}
    rows = [
        AnchorRow(each.id, each.expected_score_floor, [found[each.id, a.attempt] for a in each.attempts])
        for each in gate.anchors
    ]
    return sorted(rows, key=lambda row: row.verdict == "pass")


def _by_class(entries: Sequence[ReportEntry]) -> list[tuple[str, int, float, float | None]]:
    """A score is of first attempts, since only failures are retried. A cost is of all."""
    names = {e.outcome.id: str(name) for e in entries if (name := e.outcome.columns.get("incident_class"))}
    by_class = defaultdict[str, list[ReportEntry]](list)
    for entry in entries:
        by_class[names.get(entry.outcome.id, "unknown")].append(entry)
    rows = []
    for name, own in sorted(by_class.items()):
        scores = [entry.outcome.score for entry in own if entry.attempt == 1]
        rows.append((name, len(scores), fmean(scores or [0]), _cost(own)))
    return rows


def _cost(entries: Sequence[ReportEntry]) -> float | None:
    costs = [entry.outcome.cost_usd for entry in entries]
    return None if None in costs else sum(filter(None, costs))
