"""The commands of netops-eval."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import Annotated

import typer

from netops_agent_build import load_settings
from netops_agent_build.logs import start_logging
from netops_eval.routers import run_case
from netops_eval.scoring import rates
from netops_lab.frr.faults import FAULTS
from netops_types import UsageError
from netops_types.text import printable, suggest

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)


@app.callback()
def _top() -> None:
    """Measure netops-agent against worlds whose truth is known."""


@app.command()
def lab(
    faults: Annotated[int, typer.Option(min=0, metavar="N", help="Networks with one fault each.")] = 10,
    healthy: Annotated[int, typer.Option(min=0, metavar="N", help="Networks with none.")] = 0,
    seed: Annotated[int, typer.Option(metavar="N", help="The first network's seed.")] = 0,
    only: Annotated[
        list[str] | None, typer.Option("--fault", metavar="NAME", help="Only this kind of fault.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, metavar="N", help="Networks at once.")] = 1,
    backend: Annotated[str | None, typer.Option(metavar="NAME", help="As for netops-agent diagnose.")] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="The model's name at its back end.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")] = False,
) -> None:
    """Put faults into real FRR routers, and score the diagnoses. It needs root."""
    kinds = only or list(FAULTS)
    if unknown := next((kind for kind in kinds if kind not in FAULTS), None):
        raise UsageError(f"--fault: there is no fault '{unknown}'. {suggest(unknown, FAULTS)}")
    settings = load_settings(
        overrides={"llm": {key: value for key, value in (("backend", backend), ("model", model)) if value}}
    )
    start_logging(settings)
    seeds = range(seed, seed + faults + healthy)
    wanted = [kinds[each % len(kinds)] if at < faults else None for at, each in enumerate(seeds)]
    results, pool = [], ThreadPoolExecutor(jobs)
    try:
        for result in pool.map(lambda each, fault: run_case(settings, each, fault), seeds, wanted):
            results.append(result)
            is_right = result.score.located if result.fault else result.score.detected
            verdict = (
                f"{'right' if is_right else 'WRONG'}, {result.diagnosis.confidence}, {result.seconds:.1f} s"
            )
            said = "" if is_right else f" (at fault: {result.truth.culprit}) {result.diagnosis.summary}"
            print(
                printable(f"seed {result.seed} {result.fault or 'healthy'}: {verdict}{said}"), file=sys.stderr
            )
    finally:
        pool.shutdown(cancel_futures=True)

    summary, unverified = (
        rates([each.score for each in results]),
        sum(each.score.unverified_claims for each in results),
    )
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
                {name: asdict(rate) | {"interval": rate.interval} for name, rate in summary.items()}
                | {"cases": cases},
                indent=2,
            )
        )
        return
    for name, rate in summary.items():
        low, high = rate.interval
        print(
            f"{name.replace('_', ' '):<18}{rate.count:>4} of {rate.of:<4} (95 % interval: {low:.0%} to {high:.0%})"
        )
    print(f"{'unverified claims':<18}{unverified:>4}")


def main() -> None:
    start_logging()
    try:
        app(prog_name="netops-eval")
    except (UsageError, RuntimeError) as error:
        print(f"netops-eval: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)
