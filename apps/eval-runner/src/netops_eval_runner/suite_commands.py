"""The commands of the incident suite."""

import asyncio
import sys
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import Progress

from netops_agent_build import load_settings
from netops_agent_build.backends import choose_model
from netops_agent_build.pricing import price_notices, tariff_of
from netops_agent_build.secrets import mask_key
from netops_agent_build.verification import what_no_longer_holds
from netops_bench_cases import validate_cases
from netops_config.paths import state_dir
from netops_config.settings import Settings
from netops_eval import gate, replay
from netops_eval.compare import compare as compare_scores
from netops_eval.incident import Incident
from netops_eval.incident_jobs import incident_jobs, manifest
from netops_eval.report import make_report
from netops_eval.results import Outcome, read_results
from netops_eval.runner import EvalJob, Limits, output_folder, run_jobs, spent_usd
from netops_eval.scores import all_clears, read_scores, write_scores
from netops_eval.suite import as_yaml, load_anchors, load_suite
from netops_eval_runner.options import (
    Backend,
    Config,
    Model,
    UnusedBackend,
    UnusedModel,
    check_among,
    settings_for,
)
from netops_formats.files import write_whole
from netops_observability.store import RunStore
from netops_report.wording import dollars
from netops_security.redactor import RunRedactor
from netops_text.plain import one_line, plural, printable
from netops_types import UsageError

SUITE, ANCHORS = Path("eval/incidents"), Path("eval/anchors.toml")
Suite = Annotated[Path, typer.Option(metavar="DIR", help="The folder of INC-*.yaml.")]
Out = Annotated[Path, typer.Option("--out", "--output", metavar="DIR", help="A new or empty folder.")]
Jobs = Annotated[int, typer.Option(min=1, metavar="N", help="Cases at once.")]
MaxCost = Annotated[
    float, typer.Option("--max-cost-usd", min=0, metavar="USD", help="For all cases together.")
]
Resume = Annotated[bool, typer.Option("--resume", help="Go on with the run in that folder.")]
Judge = Annotated[bool, typer.Option(help="Have the model grade its answers' clarity and next steps.")]
_OUT_OF_MONEY = 3


def _limits(settings: Settings, jobs: int, total_usd: float) -> Limits:
    if (model := choose_model(settings).model) is None:
        return Limits(at_once=jobs, case_usd=settings.budget.max_cost_usd)
    for notice in price_notices(model.name, tariff_of(model, settings)):
        print(printable(notice), file=sys.stderr)
    return Limits(at_once=jobs, case_usd=settings.budget.max_cost_usd, total_usd=total_usd)


async def _run(jobs: list[EvalJob], folder: Path, limits: Limits) -> list[Outcome]:
    for lost in (outcome for outcome in read_results(folder) if outcome.is_lost):
        print(printable(str(lost.error)), file=sys.stderr)
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("cases", total=len(jobs))

        def done(outcome: Outcome) -> None:
            bar.advance(task)
            why = outcome.columns.get("reasons") or outcome.error
            if why or bar.disable:
                print(
                    printable(f"{outcome.id}: {outcome.score:g}" + (f" ({why})" if why else "")),
                    file=sys.stderr,
                )

        outcomes = await run_jobs(jobs, folder, limits, done)
    write_scores(outcomes, folder)
    return outcomes


def run(
    out: Out,
    suite: Suite = SUITE,
    only: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this incident.")] = None,
    repeats: Annotated[int, typer.Option(min=1, metavar="N", help="Samples of each incident.")] = 1,
    jobs: Jobs = 4,
    max_cost: MaxCost = 20,
    resume: Resume = False,
    judge: Judge = True,
    backend: Backend = None,
    model: Model = None,
    config: Config = None,
) -> None:
    """Run every incident, and write scores.csv. Exits 3 if the money runs out."""
    incidents, settings = load_suite(suite), settings_for(backend, model, config)
    check_among("--only", "incident", only or (), [incident.id for incident in incidents])
    incidents = [incident for incident in incidents if not only or incident.id in only]
    described, work = (
        manifest(incidents, settings),
        incident_jobs(incidents, settings, out, repeats=repeats, with_judge=judge),
    )
    with output_folder(out, described, resume=resume):
        outcomes = asyncio.run(_run(work, out, _limits(settings, jobs, max_cost)))
    costs = [outcome.cost_usd for outcome in outcomes]
    mean, full = fmean([o.score for o in outcomes] or [0]), sum(outcome.score == 1 for outcome in outcomes)
    spend = dollars(None if None in costs else spent_usd(out))
    print(f"Mean score {mean:.3f}, with full marks for {full} of {len(outcomes)}; {spend}.")
    print(all_clears(outcomes))
    if undone := {(job.id, job.repeat) for job in work} - {(each.id, each.repeat) for each in outcomes}:
        print(f"--max-cost-usd left {len(undone)} undone. Raise it, and --resume.", file=sys.stderr)
        raise typer.Exit(_OUT_OF_MONEY)


def anchor(
    out: Out,
    anchors: Annotated[Path, typer.Option(metavar="FILE", help="The anchors, and their floors.")] = ANCHORS,
    suite: Suite = SUITE,
    max_attempts: Annotated[
        int, typer.Option(min=1, metavar="N", help="Samples that an anchor may take.")
    ] = 3,
    jobs: Jobs = 4,
    max_cost: MaxCost = 20,
    resume: Resume = False,
    judge: Judge = True,
    backend: Backend = None,
    model: Model = None,
    config: Config = None,
) -> None:
    """The gate. Exits 1 if an anchor is below its floor on every attempt."""
    pairs, settings = load_anchors(anchors, load_suite(suite)), settings_for(backend, model, config)
    described = manifest([incident for _, incident in pairs], settings)
    limits = _limits(settings, jobs, max_cost)

    async def attempt(incidents: list[Incident], folder: Path) -> list[Outcome]:
        elsewhere = spent_usd(out) - spent_usd(folder)
        left = None if limits.total_usd is None else limits.total_usd - elsewhere
        work = incident_jobs(incidents, settings, folder, repeats=1, with_judge=judge)
        return await _run(work, folder, replace(limits, total_usd=left))

    with output_folder(out, described, resume=resume):
        trials = asyncio.run(gate.run_gate(pairs, out, max_attempts, attempt))
    print(printable(gate.summary(trials)), end="")
    raise typer.Exit(int(not all(trial.passed for trial in trials)))


def validate(
    suite: Suite = SUITE,
    anchors: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, anchors.toml beside the suite.")
    ] = None,
    cases: Annotated[
        Path | None, typer.Option(metavar="DIR", help="By default, cases beside the suite.")
    ] = None,
    _backend: UnusedBackend = None,
    _model: UnusedModel = None,
) -> None:
    """Check the incidents, the anchors and the benchmark's cases."""
    incidents = load_suite(suite)
    counts = [plural(len(incidents), "incident")]
    if anchors or (suite.parent / ANCHORS.name).exists():
        counts.append(plural(len(load_anchors(anchors or suite.parent / ANCHORS.name, incidents)), "anchor"))
    if cases or (suite.parent / "cases").exists():
        counts.append(plural(validate_cases(cases or suite.parent / "cases"), "case"))
    print(f"Valid: {', '.join(counts)}.")


def capture(
    run: Annotated[
        str, typer.Argument(metavar="RUN", help="Its id, a unique start of it, last, or its .json file.")
    ],
    out: Annotated[
        Path, typer.Option("--out", "--output", metavar="PATH", help="A folder, or a .yaml file.")
    ] = Path(),
    _backend: UnusedBackend = None,
    _model: UnusedModel = None,
) -> None:
    """Turn a stored run into an incident, for a person to confirm."""
    store = RunStore(state_dir())
    stored = store.load_file(Path(run)) if run.lower().endswith(".json") else store.load(store.resolve(run))
    if problems := what_no_longer_holds(stored):
        raise UsageError(f"RUN: it has changed since it was stored. {problems[0]}")
    key, people = mask_key(load_settings()), store.pseudonyms(stored.diagnosis.run_id)
    incident = replay.capture(stored, RunRedactor(key, pseudonyms=people))
    file = out if out.suffix.lower() in (".yaml", ".yml") else out / f"{incident.id}.yaml"
    heading = "# Look for names and secrets that redaction missed, correct `expected`, and set labelled_by.\n"
    heading += "# It is from a demo: the network was simulated.\n" * stored.diagnosis.demo
    if said := stored.feedback:
        words = one_line(printable(f"{', '.join(said.entities)} {said.comment}"))
        heading += f"# It was marked as {said.verdict}. {words}".rstrip() + "\n"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as written:
            written.write(heading + as_yaml(incident))
    except OSError as error:
        raise UsageError(f"--out: {file}: {error.strerror}.") from None
    print(file)


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The output of run or anchor.")],
    _backend: UnusedBackend = None,
    _model: UnusedModel = None,
) -> None:
    """Write DIR/report.html: the gate, scores and cost, every incident, and each failure's trace."""
    made = make_report(folder)
    for problem in made.problems:
        print(printable(problem), file=sys.stderr)
    try:
        write_whole(folder / "report.html", made.html)
    except OSError as error:
        raise UsageError(f"{folder / 'report.html'}: cannot be written: {error.strerror}.") from None
    print(folder / "report.html")


def compare(
    before: Annotated[Path, typer.Argument(metavar="DIR", help="The earlier run, or its scores.csv.")],
    after: Annotated[Path, typer.Argument(metavar="DIR", help="The later one.")],
    _backend: UnusedBackend = None,
    _model: UnusedModel = None,
) -> None:
    """Show two runs case by case, with 95 % intervals. Exits 1 on a regression, or if a sample is lost."""
    changes = compare_scores(read_scores(before), read_scores(after))
    width = max(len(change.name) for change in changes)
    for each in changes:
        old, new = ("absent" if score is None else f"{score:.3f}" for score in (each.before, each.after))
        difference = (
            ""
            if each.before is None or each.after is None
            else f"{each.after - each.before:+.3f} +/- {each.margin:.3f}"
        )
        remarks = ["REGRESSION"] * each.is_regression + [
            f"the {run} run lacks {plural(count, 'sample')}"
            for run, count in (("earlier", each.lost_before), ("later", each.lost_after))
            if count
        ]
        print(printable("  ".join([f"{each.name:<{width}}  {old:>6}  {new:>6}  {difference}", *remarks])))
    raise typer.Exit(int(any(change.is_regression or change.lost_before for change in changes)))
