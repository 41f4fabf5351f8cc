"""The table of commands. Each is imported when it is wanted, so that `--help` waits for none."""

from collections import UserDict
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

# From a command to its module, and its help. The list of commands shows the first sentence.
_COMMANDS = {
    "diagnose": ("triage_commands", "Triage one incident, or answer a question."),
    "sweep": (
        "question_commands",
        "List all that is wrong now, worst first. It is the baseline for later diagnoses.",
    ),
    "impact": ("question_commands", "Say what would lose service if devices or ports went down."),
    "call": ("question_commands", "Run one read-only tool, and print a table."),
    "demo": (
        "triage_commands",
        "Triage an incident in the simulated ISP. It needs no key and no configuration.",
    ),
    "chat": ("triage_commands", "Ask follow-up questions, on a stored run or a new one."),
    "runs": ("run_commands", "List the stored runs, newest first."),
    "show": ("run_commands", "Print a stored run."),
    "verify": (
        "run_commands",
        "Check a stored run's citations again. Exits 1 if one no longer holds, or its evidence was altered.",
    ),
    "cost": ("run_commands", "Roll up the ledger's spend. Days are in UTC."),
    "kb": ("kb_commands", "Search and read the runbooks."),
    "route": ("route_command", "Compute where traffic goes, before and after a change."),
    "init": ("init_command", "Write config.toml and secrets.toml."),
    "doctor": ("fleet_commands", "Try every enabled system, and say what is wrong with each."),
    "inventory": ("inventory_commands", "Read its sources again, and list the devices that may be reached."),
    "tools": ("fleet_commands", "List the enabled systems' tools, each with its policy."),
    "serve": (
        "service_commands",
        "Take questions and alerts over HTTP, and serve the web page. It never writes to the network.",
    ),
    "worker": ("service_commands", "Run the investigations that serve hands to Temporal."),
    "mcp": (
        "service_commands",
        "Offer diagnosing and the stored runs to other agents. It never writes to the network.",
    ),
}


class _LateCommands(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        module, about = self.data[name]
        found = getattr(import_module(f"netops_agent.{module}"), name)
        holder = typer.Typer(rich_markup_mode=None)
        if isinstance(found, typer.Typer):
            holder.add_typer(found, name=name, help=about)
        else:
            holder.command(name, help=about)(found)
        return typer.main.get_group(holder).commands[name]


class _LateGroup(TyperGroup):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.commands = _LateCommands(_COMMANDS)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_COMMANDS)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, about.split(". ")[0].rstrip(".") + ".") for name, (_, about) in _COMMANDS.items()]
            )


app = typer.Typer(cls=_LateGroup, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"netops-agent {version('netops-agent')}")
        raise typer.Exit


@app.callback()
def _top(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Triage network incidents, with every claim checked against recorded evidence."""
    from netops_agent_build.logs import start_logging

    start_logging()
