"""The commands that need no model: sweep, impact and call."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

import typer

from netops_agent.flags import FleetFlags, takes_flags
from netops_agent.status import Exit
from netops_agent.triage import watch
from netops_agent_build import Agent, build_agent
from netops_agent_build.agent import call_one
from netops_config.settings import LlmSettings
from netops_report.screen import Screen
from netops_report.terminal import show_result
from netops_types import Diagnosis, Evidence, UsageError


def _agent(flags: FleetFlags) -> Agent:
    settings = flags.settings()
    settings.llm = LlmSettings(backend="playbook")
    return build_agent(settings)


def _run(flags: FleetFlags, run: Callable[..., Awaitable[Diagnosis]], *arguments: object) -> None:
    async def watched(agent: Agent) -> Exit:
        async with agent:
            return (await watch(partial(run, agent, *arguments), agent.notices[1:], as_json=flags.json))[1]

    raise typer.Exit(asyncio.run(watched(_agent(flags))))


@takes_flags
def sweep(
    site: Annotated[str | None, typer.Option(metavar="NAME", help="Only this site.")] = None,
    *,
    flags: FleetFlags,
) -> None:
    _run(flags, Agent.sweep, site)


@takes_flags
def impact(
    targets: Annotated[
        list[str], typer.Argument(metavar="DEVICE[:PORT]...", help="All that would go down together.")
    ],
    *,
    flags: FleetFlags,
) -> None:
    _run(flags, Agent.impact, *targets)


@takes_flags
def call(
    tool: Annotated[str, typer.Argument(metavar="TOOL", help="As netops-agent tools lists it.")],
    pairs: Annotated[
        list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="Commas part a list.")
    ] = None,
    *,
    flags: FleetFlags,
) -> None:
    if odd := [pair for pair in pairs or () if "=" not in pair]:
        raise UsageError(f"'{odd[0]}' is not KEY=VALUE.")
    given = {key: value for key, _, value in (pair.partition("=") for pair in pairs or ())}

    async def called(agent: Agent) -> Evidence:
        async with agent:
            return await call_one(agent, tool, given)

    result = asyncio.run(called(_agent(flags)))
    if result.is_error:
        Screen(sys.stderr).line(result.output, "red")
        raise typer.Exit(Exit.UPSTREAM_ERROR)
    if not flags.json:
        show_result(result, Screen(sys.stdout), Screen(sys.stderr))
        return
    try:
        print(json.dumps(json.loads(result.output), indent=2))
    except (ValueError, RecursionError):  # a tool may answer in plain text
        print(json.dumps(result.output))
