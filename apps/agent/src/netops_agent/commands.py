"""The commands."""

import sys
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Annotated

import typer

from netops_agent.flags import Flags, takes_flags
from netops_agent.fleet_commands import doctor, tools
from netops_agent.init_command import init
from netops_agent.triage import triage
from netops_agent_build.confinement import confined
from netops_context.ticket import MAX_TICKET_CHARACTERS
from netops_types import UsageError
from netops_types.text import decode_text, suggest

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"netops-agent {version('netops-agent')}")
        raise typer.Exit


@app.callback()
def _top(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Triage network incidents, with every claim checked against recorded evidence."""


@app.command()
@takes_flags
def diagnose(
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", help="The ticket, or - to read it from standard input.")
    ],
    *,
    flags: Flags,
) -> None:
    """Triage one incident."""
    settings = flags.settings()
    raise typer.Exit(triage(_read_ticket() if question == "-" else question, settings, flags))


def _read_ticket() -> str:
    # Four bytes is the most that a character takes. A longer ticket is refused, not cut.
    return decode_text(sys.stdin.buffer.read(4 * MAX_TICKET_CHARACTERS + 8)) if sys.stdin else ""


@app.command()
@takes_flags
def demo(
    scenario: Annotated[str, typer.Argument(metavar="[SCENARIO]", help="See --list.")] = "dead-switch",
    show_list: Annotated[bool, typer.Option("--list", help="List the scenarios.")] = False,
    *,
    flags: Flags,
) -> None:
    """Triage an incident in the simulated ISP. It needs no key and no configuration."""
    from netops_lab.demos import DEMOS, running_demo

    if show_list:
        print("\n".join(f"{name:<21}{about}" for name, about in DEMOS.items()))
        return
    if scenario not in DEMOS:
        raise UsageError(f"SCENARIO: there is no scenario '{scenario}'. {suggest(scenario, DEMOS)}")
    settings = flags.settings()
    # Presets that are asked for have no variables here, so they fail as they would for a newcomer.
    asked = [id for id in settings.mcp.enable if id not in {server.id for server in settings.mcp.server}]
    with running_demo(scenario, datetime.now(UTC)) as (ticket, presets, variables):
        raise typer.Exit(
            triage(ticket, confined(settings, dict.fromkeys([*presets, *asked]), variables), flags)
        )


app.command()(init)
app.command()(doctor)
app.command()(tools)
