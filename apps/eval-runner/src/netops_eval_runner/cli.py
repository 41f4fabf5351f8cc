"""The commands of netops-eval."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Annotated

import typer

from netops_agent_build.logs import start_logging
from netops_eval.campus import run_campus
from netops_eval.isp import run_incidents
from netops_eval.routers import run_case
from netops_eval.scoring import Result
from netops_eval_runner.case_commands import case, worker
from netops_eval_runner.netheal_commands import netheal
from netops_eval_runner.options import AsJson, Backend, Model, check_among, settings_for
from netops_eval_runner.routing_commands import routing
from netops_eval_runner.suite_commands import anchor, capture, compare, report, run, validate
from netops_eval_runner.summary import show_result, show_summary
from netops_lab.campus.faults import FAULTS as CAMPUS_FAULTS
from netops_lab.frr.faults import FAULTS
from netops_lab.isp.incidents import DEFAULT_SITES
from netops_lab.isp.running import SYSTEMS
from netops_text.plain import printable
from netops_types import UsageError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The first case's seed.")]


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"netops-eval {version('netops-agent')}")
        raise typer.Exit


@app.callback()
def _top(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Measure netops-agent against worlds whose truth is known."""


for command in (run, anchor, validate, capture, report, compare):
    app.command()(command)


@app.command()
def lab(
    faults: Annotated[int, typer.Option(min=0, metavar="N", help="Networks with one fault each.")] = 10,
    healthy: Annotated[int, typer.Option(min=0, metavar="N", help="Networks with none.")] = 0,
    seed: Seed = 0,
    only: Annotated[
        list[str] | None, typer.Option("--fault", metavar="NAME", help="Only this kind of fault.")
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, metavar="N", help="Networks at once.")] = 1,
    backend: Backend = None,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Put faults into real FRR routers, and score the diagnoses. It needs root."""
    kinds = only or list(FAULTS)
    check_among("--fault", "fault", kinds, FAULTS)
    settings, seeds = settings_for(backend, model), range(seed, seed + faults + healthy)
    wanted = [kinds[each % len(kinds)] if at < faults else None for at, each in enumerate(seeds)]
    results, pool = [], ThreadPoolExecutor(jobs)
    try:
        for result in pool.map(lambda each, fault: run_case(settings, each, fault), seeds, wanted):
            results.append(result)
            show_result(result)
    finally:
        pool.shutdown(cancel_futures=True)
    show_summary(results, as_json=as_json)


@app.command()
def campus(
    faults: Annotated[int, typer.Option(min=0, metavar="N", help="Cases. They take the kinds in turn.")] = 10,
    seed: Seed = 0,
    only: Annotated[list[str] | None, typer.Option(metavar="KIND", help="Only this kind of fault.")] = None,
    healthy: Annotated[
        bool, typer.Option("--healthy", help="Put each fault's ticket to the healthy network.")
    ] = False,
    routers_only: Annotated[
        bool, typer.Option("--routers-only", help="Leave hosts, servers and bridges out of the inventory.")
    ] = False,
    backend: Backend = None,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Put faults into a campus of real routers, hosts and servers, and score the diagnoses. It needs root."""
    check_among("--only", "fault", only or (), CAMPUS_FAULTS)
    settings, results = settings_for(backend or "playbook", model), list[Result]()
    seeds = range(seed, seed + faults)
    for result in run_campus(settings, seeds, only or (), healthy=healthy, routers_only=routers_only):
        results.append(result)
        show_result(result)
    show_summary(results, as_json=as_json)


@app.command()
def isp(
    faults: Annotated[int, typer.Option(min=0, metavar="N", help="Incidents. One in eight is healthy.")] = 48,
    seed: Seed = 0,
    sites: Annotated[
        int, typer.Option(min=6, max=10_000, metavar="N", help="The size of the ISP.")
    ] = DEFAULT_SITES,
    down: Annotated[list[str] | None, typer.Option(metavar="ID", help="A system that never answers.")] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="A system that is not enabled.")
    ] = None,
    backend: Backend = None,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Put faults of every class into the simulated ISP, and score the diagnoses."""
    check_among("--down", "system", down or (), SYSTEMS)
    check_among("--without", "system", without or (), SYSTEMS)
    settings, results = settings_for(backend, model), list[Result]()

    async def run_all() -> None:
        async for result in run_incidents(
            settings, range(seed, seed + faults), sites, down=down or (), without=without or ()
        ):
            results.append(result)
            show_result(result)

    asyncio.run(run_all())
    show_summary(results, as_json=as_json)


app.add_typer(case, name="case")
app.add_typer(netheal, name="netheal")
app.add_typer(routing, name="routing")
app.command()(worker)


def main() -> None:
    start_logging()
    try:
        app(prog_name="netops-eval")
    except (UsageError, RuntimeError) as error:
        print(f"netops-eval: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)
