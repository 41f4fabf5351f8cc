"""`route`: a path, computed from saved configurations."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from netops_agent.flags import AsJson
from netops_agent_build.logs import passing_redactor
from netops_report.screen import Screen
from netops_routing.answer import Comparison, Trace
from netops_routing.changes import read_changes
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace

_PATHS_SHOWN, _HOPS_SHOWN = 8, 24


def route(
    snapshot: Annotated[
        Path,
        typer.Argument(metavar="SNAPSHOT", help="A folder of configurations, or one that holds configs/."),
    ],
    source: Annotated[str, typer.Argument(metavar="SRC", help="A router.")],
    destination: Annotated[str, typer.Argument(metavar="DST", help="An address, a prefix, or a router.")],
    change: Annotated[
        Path | None, typer.Option(metavar="FILE", help='Also after these edits: [{"device", "add_lines"}].')
    ] = None,
    ignore_as_set: Annotated[
        bool, typer.Option("--ignore-as-set", help="Read aggregates as RoutingBench's labels do.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    edits = read_changes(change) if change else None
    loaded = load_snapshot(snapshot)
    changed = None if edits is None else loaded.changed(edits)
    found = Comparison(
        before=trace(loaded, source, destination, ignore_as_set=ignore_as_set),
        after=changed and trace(changed, source, destination, ignore_as_set=ignore_as_set),
    )
    # A statement that is not modelled is quoted, and may hold a key.
    redact = passing_redactor().redact
    for each in filter(None, (found.before, found.after)):
        each.not_modelled, each.warnings = [*map(redact, each.not_modelled)], [*map(redact, each.warnings)]
    if as_json:
        print(json.dumps(found.model_dump(), indent=2))
    else:
        _show(found.before, found.after, is_all_read=not loaded.unread)


def _show(before: Trace, after: Trace | None, *, is_all_read: bool) -> None:
    screen = Screen(sys.stdout)
    _show_trace(screen, before, "Before: " if after else "")
    if after:
        screen.blank()
        _show_trace(screen, after, "After: ")
        is_understood = (before.not_modelled, len(before.warnings)) == (
            after.not_modelled,
            len(after.warnings),
        )
        if is_all_read and is_understood and (before.outcome, before.paths) == (after.outcome, after.paths):
            screen.line("The change does not move this traffic.", "bold")
    traces = [each for each in (after, before) if each]
    if unknown := dict.fromkeys(line for each in traces for line in each.not_modelled):
        screen.blank()
        screen.line("Not modelled, and could change this answer:", "yellow")
    for line in unknown:
        screen.line(line, lead="  ")
    # Those of the change include the snapshot's own.
    for line in dict.fromkeys([*traces[0].warnings, *(() if before.converged else before.warnings)]):
        Screen(sys.stderr).line(line, lead="warning: ", lead_style="yellow")


def _show_trace(screen: Screen, trace: Trace, lead: str) -> None:
    screen.line(
        trace.summary, "bold" if trace.outcome == "delivered" else "bold red", lead=lead, lead_style="bold"
    )
    for path in trace.paths[:_PATHS_SHOWN] if trace.path_count > 1 else ():
        screen.line(" > ".join(path), lead="  path  ", lead_style="dim")
    reasons = trace.reasons[:_HOPS_SHOWN]
    width = max((len(reason.router) for reason in reasons), default=0)
    for reason in reasons:
        route = f"{reason.prefix}: " if reason.prefix else ""
        onward = f", to {', '.join(reason.next_hops)}" if len(reason.next_hops) > 1 else ""
        cited = f" [{', '.join(reason.sources)}]" if reason.sources else ""
        screen.line(
            f"{route}{reason.why}{onward}{cited}", lead=f"  {reason.router:{width}}  ", lead_style="cyan"
        )
    if trace.path_count > _PATHS_SHOWN or trace.reasons[_HOPS_SHOWN:]:
        screen.line("--json gives more of the paths, and every router.", "dim", lead="  ")
    for lead, lines in (("missing", trace.missing), ("tie", trace.ties)):
        for line in lines:
            screen.line(line, lead=f"  {lead}  ", lead_style="yellow")
