"""`doctor` and `tools`."""

import asyncio
import json
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from netops_agent.flags import FleetFlags, takes_flags
from netops_agent.inventory_commands import record_host_keys
from netops_agent.status import Exit
from netops_agent_build.checkup import Checkup, check_fleet, list_tools
from netops_agent_build.logs import passing_redactor
from netops_config.inventory import VARIABLE
from netops_config.servers import FleetPlan, plan_fleet
from netops_config.settings import Settings
from netops_report.screen import Screen
from netops_types import UsageError


def _plan(settings: Settings, *, only_listing: bool = False) -> FleetPlan:
    plan = plan_fleet(settings, only_listing=only_listing, rereads_sources=not only_listing)
    for note in plan.skipped:
        Screen(sys.stderr).line(note, "dim")
    if not plan.servers:
        raise UsageError("No system is enabled. Give --enable ID, or run `netops-agent init`.")
    return plan


@takes_flags
def doctor(
    accept_new_keys: Annotated[
        bool, typer.Option("--accept-new-keys", help="Record SSH host keys that are new, without asking.")
    ] = False,
    *,
    flags: FleetFlags,
) -> None:
    settings = flags.settings()
    plan = _plan(settings)
    checkups = asyncio.run(check_fleet(plan, settings))
    failing = {checkup.server for checkup in checkups if checkup.problems}
    inventories = {server.env.get(VARIABLE) for server in plan.servers if server.id in failing}
    recorded = [
        record_host_keys(each, settings.variables, accepts=accept_new_keys) for each in inventories if each
    ]
    if any(recorded):
        checkups = asyncio.run(check_fleet(plan, settings))
    if plan.of_the_inventory:
        checkups.append(Checkup("inventory", problems=plan.of_the_inventory))
    if flags.json:
        print(json.dumps([asdict(checkup) | {"ok": not checkup.problems} for checkup in checkups], indent=2))
    else:
        screen, width = Screen(sys.stdout), max(len(checkup.server) for checkup in checkups)
        for checkup in checkups:
            lines = [("FAIL", "bold red", problem) for problem in checkup.problems] or [
                ("ok", "green", checkup.summary)
            ]
            for verdict, style, text in lines + [("drift", "yellow", drift) for drift in checkup.drift]:
                screen.line(text, lead=f"{verdict:<6}{checkup.server:<{width}}  ", lead_style=style)
    raise typer.Exit(Exit.UPSTREAM_ERROR if any(checkup.problems for checkup in checkups) else Exit.ANSWER)


@takes_flags
def tools(*, flags: FleetFlags) -> None:
    settings = flags.settings()
    catalogue = asyncio.run(list_tools(_plan(settings, only_listing=True), settings))
    listed = [
        {
            "name": tool.name,
            "server": tool.server,
            "policy": "read-only" if tool.read_only else "hidden",
            "description": tool.description,
        }
        for tool in catalogue.tools
    ]
    if flags.json:
        print(json.dumps(listed, indent=2))
    else:
        screen, width = Screen(sys.stdout), min(40, max((len(tool["name"]) for tool in listed), default=0))
        for tool in listed:
            screen.line(
                tool["description"], "dim", lead=f"{tool['name']:<{width}}  {tool['policy']:<9}  ", rows=1
            )
        if any(tool["policy"] == "hidden" for tool in listed):
            screen.line(
                "A hidden tool may write. It is offered only with --dry-run or --unsafe-allow-writes."
            )
    for gap in catalogue.gaps:
        Screen(sys.stderr).line(passing_redactor(settings).redact(gap.reason), "red")
    raise typer.Exit(Exit.UPSTREAM_ERROR if catalogue.gaps else Exit.ANSWER)
