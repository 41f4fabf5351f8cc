"""Scores, on the terminal or as JSON."""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict

from netops_eval.scoring import Rate, Result, rates, rates_by_class
from netops_text.plain import one_line, printable

_LABELS = {"healthy": "healthy cleared", "false_all_clear": "false all-clears"}


def show_result(result: Result) -> None:
    diagnosis, truth = result.diagnosis, result.truth
    verdict = (
        "right" if result.score.right else "FALSE ALL-CLEAR" if result.score.false_all_clear else "WRONG"
    )
    line = f"seed {result.seed} {result.fault or 'healthy'}: {verdict}"
    line += f", {diagnosis.confidence}, {result.seconds:.1f} s"
    if not result.score.right or (truth.cause and not result.score.kind_is_right):
        cause = diagnosis.root_cause
        blamed = f"{cause.kind} at {', '.join(cause.entities)}" if cause else diagnosis.status
        at_fault = f"{truth.cause} at {', '.join(truth.culprits)}" if truth.cause else "nothing"
        line += f"\n  at fault: {at_fault}\n  ticket: {one_line(diagnosis.question)}"
        line += f"\n  answer: {blamed}: {diagnosis.summary}"
    line += "".join(
        f"\n  unverified: {claim.text} {claim.problems}" for claim in diagnosis.claims if not claim.verified
    )
    print(printable(line), file=sys.stderr)


def show_summary(results: Sequence[Result], *, as_json: bool) -> None:
    overall, by_class = rates([each.score for each in results]), rates_by_class(results)
    unverified = sum(each.score.unverified_claims for each in results)
    if as_json:
        cases = [
            {
                "seed": r.seed,
                "fault": r.fault,
                "run_id": r.diagnosis.run_id,
                **asdict(r.truth),
                **asdict(r.score),
            }
            for r in results
        ]
        print(
            json.dumps(
                _plain(overall)
                | {"by_class": _plain(by_class), "unverified_claims": unverified, "cases": cases},
                indent=2,
            )
        )
        return
    for name, rate in ((by_class if len(by_class) > 1 else {}) | overall).items():
        low, high = rate.interval
        label, share = (
            _LABELS.get(name, name.replace("_", " ")),
            f"{rate.count / rate.of:.0%}" if rate.of else "",
        )
        print(
            f"{label:<22}{rate.count:>4} of {rate.of:<4} {share:>4} (95 % interval: {low:.0%} to {high:.0%})"
        )
    print(f"{'unverified claims':<22}{unverified:>4}")


def _plain(found: dict[str, Rate]) -> dict[str, object]:
    return {name: asdict(rate) | {"interval": rate.interval} for name, rate in found.items()}
