"""The commands that investigate: diagnose, demo and chat."""

import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from netops_agent.chat import converse
from netops_agent.flags import Flags, takes_flags
from netops_agent.in_the_lab import in_the_lab
from netops_agent.run_commands import print_diagnosis
from netops_agent.triage import triage
from netops_agent_build.verification import what_no_longer_holds
from netops_config.paths import state_dir
from netops_config.presets import load_presets
from netops_context.ticket import MAX_TICKET_CHARACTERS
from netops_formats.files import decode_text
from netops_observability.store import RunStore
from netops_types import UsageError
from netops_types.records import DEMO_LABEL


@takes_flags
def diagnose(
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", help="The ticket, or - to read it from standard input.")
    ],
    *,
    flags: Flags,
) -> None:
    settings = flags.settings()
    raise typer.Exit(triage(_read_ticket() if question == "-" else question, settings, flags))


def _read_ticket() -> str:
    # Four bytes is the most that a character takes. A longer ticket is refused, not cut.
    return decode_text(sys.stdin.buffer.read(4 * MAX_TICKET_CHARACTERS + 8)) if sys.stdin else ""


@takes_flags
def demo(
    scenario: Annotated[str, typer.Argument(metavar="[SCENARIO]", help="See --list.")] = "dead-switch",
    show_list: Annotated[bool, typer.Option("--list", help="List the scenarios.")] = False,
    *,
    flags: Flags,
) -> None:
    from netops_lab.demos import DEMOS

    if show_list:
        print("\n".join(f"{name:<21}{about}" for name, about in DEMOS.items()))
        return
    with in_the_lab(scenario, flags.settings(), datetime.now(UTC)) as (ticket, settings):
        raise typer.Exit(triage(ticket, settings, flags))


@takes_flags
def chat(
    run: Annotated[str | None, typer.Argument(metavar="[RUN]", help="The stored run to go on with.")] = None,
    *,
    flags: Flags,
) -> None:
    settings, store = flags.settings(), RunStore(state_dir())
    if run is None:
        raise typer.Exit(converse(None, settings, flags))
    stored = store.load(run_id := store.resolve(run))
    if problems := what_no_longer_holds(stored):
        raise UsageError(f"RUN: {run_id} has changed since it was stored. {problems[0]}")
    if sys.stdin.isatty():
        print_diagnosis(stored.diagnosis, as_json=False)
    if stored.label and stored.label.startswith(DEMO_LABEL):
        scenario = stored.label.removeprefix(DEMO_LABEL)
        with in_the_lab(scenario, settings, stored.started_at.astimezone(UTC)) as (_, lab):
            raise typer.Exit(converse(run_id, lab, flags))
    # The same systems, without naming them again.
    if not (settings.mcp.enable or settings.mcp.enable_all_readonly):
        used = {item.tool.partition("__")[0] for item in stored.diagnosis.evidence if not item.is_error}
        own = {server.id for server in settings.mcp.server}
        settings.mcp.enable = sorted(used & load_presets().keys() - own)
    raise typer.Exit(converse(run_id, settings, flags))
