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
from netops_config.settings import Settings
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
    from netops_lab.scenarios import SCENARIOS, scenario_incident
    from netops_lab.unifi.render import render_world
    from netops_lab.unifi.server import UnifiController

    if show_list:
        print("\n".join(f"{name:<18}{entry.about}" for name, entry in SCENARIOS.items()))
        return
    if scenario not in SCENARIOS:
        raise UsageError(f"SCENARIO: there is no scenario '{scenario}'. {suggest(scenario, SCENARIOS)}")
    incident = scenario_incident(scenario, datetime.now(UTC))
    with UnifiController(render_world(incident.world)) as controller:
        raise typer.Exit(
            triage(incident.ticket, _only_the_lab(flags.settings(), controller.variables), flags)
        )


def _only_the_lab(settings: Settings, lab: dict[str, str]) -> Settings:
    """A demo must never reach the operator's real systems, whatever is configured."""
    for_models = ("ANTHROPIC_", "OPENAI_")
    variables = {name: value for name, value in settings.variables.items() if name.startswith(for_models)}
    own_servers = {server.id for server in settings.mcp.server}
    enable = ["unifi", *(id for id in settings.mcp.enable if id not in own_servers)]
    settings.mcp = settings.mcp.model_copy(update={"server": [], "enable": enable})
    return settings.with_sources(variables | lab, settings.file)


app.command()(init)
app.command()(doctor)
app.command()(tools)
