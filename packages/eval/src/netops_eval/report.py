"""A run of the suite as one page: scores and cost by class, and each failure's trace."""

from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from statistics import fmean

from netops_eval.runner import Outcome, finished
from netops_eval.scores import all_clears
from netops_observability.store import DamagedRunError, RunStore
from netops_report import wording
from netops_report.html import environment
from netops_types import UsageError
from netops_types.records import StoredRun
from netops_types.text import compact_json


def report_html(folder: Path) -> str:
    outcomes = finished(folder)
    if not outcomes:
        raise UsageError(f"DIR: {folder} holds no results of netops-eval run or anchor.")
    by_class: defaultdict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        by_class[str(outcome.columns.get("incident_class"))].append(outcome)
    rows = [
        (name, len(found), fmean(each.score for each in found), _cost(found))
        for name, found in sorted(by_class.items())
    ]

    def stored(outcome: Outcome) -> StoredRun | None:
        try:
            return RunStore(folder).load(outcome.run_id) if outcome.run_id else None
        except DamagedRunError:
            return None

    template = environment().from_string(
        files(__package__).joinpath("suite.html").read_text(encoding="utf-8")
    )
    return template.render(
        count=len(outcomes),
        mean=fmean(outcome.score for outcome in outcomes),
        cost=_cost(outcomes),
        all_clears=all_clears(outcomes),
        rows=rows,
        dearest=max((cost or 0 for *_, cost in rows), default=0) or 1,
        failures=[
            (each, stored(each)) for each in sorted(outcomes, key=lambda each: each.score) if each.score < 1
        ],
        wording=wording,
        json=compact_json,
    )


def _cost(outcomes: list[Outcome]) -> float | None:
    costs = [outcome.cost_usd for outcome in outcomes]
    return None if None in costs else sum(filter(None, costs))
