"""The commands of netagent-benchmark."""

import asyncio
import json
import shlex
import signal
import sys
from collections.abc import Coroutine
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from netops_agent_build.logs import passing_redactor
from netops_bench_cases import cml, runner
from netops_bench_cases.environment import cases_root, provider_of, runs_root
from netops_bench_cases.library import find_case
from netops_bench_cases.players import Player, model_player, scripted_player
from netops_bench_cases.smoke import Smoke, check_smoke, offline_player, smoke_assignment
from netops_config.settings import Settings
from netops_eval_runner.options import Backend, Model, UnusedBackend, UnusedModel, settings_for
from netops_text.plain import printable, well_formed
from netops_types import UsageError

case = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Run netagent-benchmark's cases.")

Out = Annotated[
    Path | None, typer.Option("--out", "--output", metavar="DIR", help="Each run gets a folder here.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the run.json, and nothing else.")]
Result = TypeVar("Result")


def _settings() -> Settings:
    """Without the flags, which must first be weighed against LLM_PROVIDER and LLM_MODEL."""
    return settings_for(None, None)


def _say(text: str) -> None:
    typer.echo(printable(text))


def _wait_for(work: Coroutine[Any, Any, Result]) -> Result:
    """SIGTERM cancels the work as Ctrl-C does, so that it keeps its trace and stops its servers."""

    async def stoppable() -> Result:
        task = asyncio.create_task(work)
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        return asyncio.run(stoppable())
    except (asyncio.CancelledError, KeyboardInterrupt):
        raise typer.Exit(130) from None


def _play(
    assignment: runner.Assignment, player: Player, settings: Settings, out: Path | None, as_json: bool
) -> dict[str, Any]:
    typer.echo(printable(f"Back end: {player.provider}, {player.model.name}."), err=True)
    run = _wait_for(runner.run(assignment, player, settings, out or runs_root(settings)))
    if as_json:
        print(json.dumps(run, indent=2))
    else:
        if answer := run["result"]["final_answer"]:
            _say(f"{answer}\n")
        if evaluation := run["evaluation"]:
            for check in evaluation["checks"]:
                _say(f"{'ok    ' if check['passed'] else 'FAILED'} {check['name']}: {check['detail']}")
            _say(f"Score: {evaluation['score']}, {'passed' if evaluation['passed'] else 'not passed'}")
        _say(f"Run: {run['artifacts']['run_log_path']}")
    if run["result"]["status"] == "failed":
        raise RuntimeError(f"The run failed. {run['result']['error_message']}")
    return run


@case.command("run")
def run_case(
    name: Annotated[str, typer.Argument(metavar="PATH", help="A case's id, folder or file.")],
    scripted: Annotated[
        bool, typer.Option("--scripted", help="Play its reference script, with no model.")
    ] = False,
    allow_writes: Annotated[
        bool, typer.Option("--allow-writes", help="Let a live case use its write_tools on your CML.")
    ] = False,
    out: Out = None,
    backend: Backend = None,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Run one case, and score it."""
    settings = _settings()
    chosen = find_case(name, cases_root(settings))
    if chosen.live and chosen.write_tools and not allow_writes:
        raise UsageError(
            f"This case may change your CML, with {', '.join(chosen.write_tools)}. Give --allow-writes."
        )
    assignment = runner.assignment_of(chosen, settings)
    player = scripted_player(chosen.reference_script) if scripted else model_player(settings, backend, model)
    _play(assignment, player, settings, out, as_json)


@case.command()
def ask(
    task: Annotated[list[str], typer.Argument(metavar="TASK", help="What to find out.")],
    out: Out = None,
    backend: Backend = None,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Give the model a task on Cisco Modeling Labs. It can only read, and is not scored."""
    settings = _settings()
    assignment = runner.question(well_formed(" ".join(task)), settings)
    _play(assignment, model_player(settings, backend, model), settings, out, as_json)


@case.command()
def smoke(
    kind: Annotated[Smoke, typer.Argument(metavar="KIND", help="loop, artifact or llm.")],
    task: Annotated[
        list[str] | None, typer.Argument(metavar="[TASK]", help="In place of its own task.")
    ] = None,
    out: Out = None,
    backend: Backend = None,
    model: Model = None,
    as_json: AsJson = False,
) -> None:
    """Check the loop or the run.json offline, or the model with one replayed tool."""
    settings, assignment = _settings(), smoke_assignment(well_formed(" ".join(task or [])))
    player = model_player(settings, backend, model) if kind == Smoke.LLM else offline_player(kind)
    check_smoke(kind, _play(assignment, player, settings, out, as_json))


@case.command()
def doctor(backend: Backend = None, model: Model = None) -> None:
    """Check that a model is configured, and that CML answers. Nothing is spent."""
    settings = _settings()

    async def check_model() -> str:
        player = model_player(settings, backend, model)
        await player.model.aclose()
        return f"{player.provider}, {player.model.name}. case smoke llm tries it."

    has_failed = False
    for what, check in (("model", check_model), ("cml", lambda: cml.check_cml(settings))):
        try:
            _say(f"ok     {what}: {_wait_for(check())}")
        except typer.Exit:
            raise
        except (UsageError, RuntimeError) as error:
            _say(f"FAILED {what}: {str(error).removeprefix(f'{what}: ')}")
            has_failed = True
    raise typer.Exit(int(has_failed))


@case.command()
def tools(_backend: UnusedBackend = None, _model: UnusedModel = None) -> None:
    """List the tools of CML that case ask offers."""
    for name in _wait_for(cml.tool_names(_settings())):
        _say(name)


@case.command()
def mcp_spec(_backend: UnusedBackend = None, _model: UnusedModel = None) -> None:
    """Show how CML's MCP server is started, without starting it."""
    settings = _settings()
    server = cml.cml_server(settings, only_listing=True)
    _say(f"command: {passing_redactor(settings).redact(shlex.join(server.command)) or 'none; it has a url'}")
    _say(f"timeout: {server.timeout_s:g} s")
    _say(f"variables: {', '.join(sorted({*cml.VARIABLES, *server.env}))}")


def worker(
    once: Annotated[bool, typer.Option("--once", help="Make one claim, and end.")] = False,
    out: Out = None,
    backend: Annotated[
        str | None, typer.Option(metavar="NAME", help="Fail jobs for any other provider.")
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="Fail jobs for any other model.")] = None,
) -> None:
    """Run the jobs of the Workbench at WORKBENCH_URL."""
    from netops_bench_cases.worker import Worker  # its HTTP client is slow to import

    settings = _settings()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        Worker(
            settings=settings,
            command=[
                sys.executable,
                "-P",
                "-c",
                "from netops_eval_runner.cli import main; main()",
                "case",
                "run",
            ],
            say=_say,
            out=out,
            only_provider=backend and provider_of(settings, backend),
            only_model=model,
        ).work(once=once)
    except KeyboardInterrupt:
        raise typer.Exit(130) from None
