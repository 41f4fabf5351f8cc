"""`route`: a path, computed from saved configurations."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from netops_agent.flags import AsJson
from netops_agent_build.logs import passing_redactor
from netops_report.screen import Screen
from netops_routing.answer import ChangeReport, Comparison, PairPaths, Trace
from netops_routing.changes import read_changes
from netops_routing.external import read_external
from netops_routing.question import PacketOptions
from netops_routing.review import review
from netops_routing.snapshot import Snapshot, load_snapshot
from netops_routing.trace import trace
from netops_types import UsageError

_PATHS_SHOWN, _HOPS_SHOWN = 8, 24
_EXIT_STATUS = {"passes": 0, "loses": 1, "unsure": 3}


def route(
    snapshot: Annotated[
        Path,
        typer.Argument(metavar="SNAPSHOT", help="A folder or git repository of configurations."),
    ],
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[SRC]", help="A router. With no SRC and DST, all that --change alters is listed."
        ),
    ] = None,
    destination: Annotated[
        str | None, typer.Argument(metavar="[DST]", help="An address, a prefix, or a router.")
    ] = None,
    change: Annotated[
        Path | None,
        typer.Option(
            metavar="PATH", help='Also after this: a second folder, CLI lines, or [{"device", "add_lines"}].'
        ),
    ] = None,
    device: Annotated[
        str | None, typer.Option(metavar="NAME", help="The router that --change's CLI lines are for.")
    ] = None,
    vrf: Annotated[
        str | None, typer.Option(metavar="NAME", help="The VRF in which the traffic begins.")
    ] = None,
    sender: Annotated[
        str | None,
        typer.Option("--from", metavar="ADDRESS", help="The packet's source, for filters and NAT."),
    ] = None,
    protocol: Annotated[
        str | None, typer.Option(metavar="NAME", help="The packet's protocol, such as tcp, or its number.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="The packet's destination port. Alone, it means TCP.")
    ] = None,
    external: Annotated[
        str | None,
        typer.Option(metavar="default|FILE", help="What the BGP neighbours outside the snapshot announce."),
    ] = None,
    ignore_as_set: Annotated[
        bool, typer.Option("--ignore-as-set", help="Read aggregates as RoutingBench's labels do.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    if destination is None and (source is not None or change is None):
        raise UsageError("Name a source and a destination. Or name neither, and give --change.")
    before, after = _snapshots(snapshot, change, device, external)
    packet = PacketOptions(sender, protocol, port)
    if source is None or destination is None:
        assert after
        report = review(before, after, vrf=vrf, packet=packet, ignore_as_set=ignore_as_set)
        _mask(report)
        if as_json:
            print(json.dumps(report.model_dump(), indent=2))
        else:
            _show_report(report)
        raise typer.Exit(_EXIT_STATUS[report.verdict])
    first, *second = (
        trace(each, source, destination, vrf=vrf, packet=packet, ignore_as_set=ignore_as_set)
        for each in filter(None, (before, after))
    )
    found = Comparison(before=first, after=next(iter(second), None))
    _mask(first, *second)
    if as_json:
        print(json.dumps(found.model_dump(), indent=2))
    else:
        _show(found.before, found.after, is_all_read=not before.unread)


def _snapshots(
    folder: Path, change: Path | None, device: str | None, external: str | None
) -> tuple[Snapshot, Snapshot | None]:
    if device is not None and (change is None or change.is_dir()):
        raise UsageError("--device names the router for a --change that is a text file of CLI lines.")
    edits = read_changes(change, device) if change and not change.is_dir() else None
    announced = None if external is None else read_external(external)
    before = load_snapshot(folder).with_external(announced)
    if edits is not None:
        return before, before.changed(edits)
    return before, load_snapshot(change).with_external(announced) if change else None


def _mask(*answers: Trace | ChangeReport) -> None:
    """A statement that is not modelled is quoted, and may hold a key."""
    redact = passing_redactor().redact
    for each in answers:
        each.not_modelled, each.warnings = [*map(redact, each.not_modelled)], [*map(redact, each.warnings)]
        own, word, caveat = each.summary.partition(" Caveat")
        each.summary = own + word + redact(caveat)


def _show(before: Trace, after: Trace | None, *, is_all_read: bool) -> None:
    screen = Screen(sys.stdout)
    _show_trace(screen, before, "Before: " if after else "")
    if after:
        screen.blank()
        _show_trace(screen, after, "After: ")
        was, now = (
            (each.outcome, each.paths, each.arrives_as, each.not_modelled, len(each.warnings))
            for each in (before, after)
        )
        if is_all_read and was == now:
            screen.line("The change does not move this traffic.", "bold")
    traces = [each for each in (after, before) if each]
    # Those of the change include the snapshot's own.
    warnings = [*traces[0].warnings, *(() if before.converged else before.warnings)]
    _show_caveats(screen, (line for each in traces for line in each.not_modelled), warnings)


def _show_caveats(screen: Screen, not_modelled: Iterable[str], warnings: Iterable[str]) -> None:
    if unknown := dict.fromkeys(not_modelled):
        screen.blank()
        screen.line("Not modelled, and could change this answer:", "yellow")
    for line in unknown:
        screen.line(line, lead="  ")
    for line in dict.fromkeys(warnings):
        Screen(sys.stderr).line(line, lead="warning: ", lead_style="yellow")


def _show_trace(screen: Screen, trace: Trace, lead: str) -> None:
    style = "bold" if trace.outcome in ("delivered", "exits") else "bold red"
    screen.line(trace.summary, style, lead=lead, lead_style="bold")
    for path in trace.paths[:_PATHS_SHOWN] if trace.path_count > 1 else ():
        screen.line(" > ".join(path), lead="  path  ", lead_style="dim")
    reasons = trace.reasons[:_HOPS_SHOWN]
    names = [f"{each.router} vrf {each.vrf}" if each.vrf else each.router for each in reasons]
    width = max(map(len, names), default=0)
    for name, reason in zip(names, reasons, strict=True):
        route = f"{reason.prefix}: " if reason.prefix else ""
        onward = f", to {', '.join(reason.next_hops)}" if len(reason.next_hops) > 1 else ""
        cited = f" [{', '.join(reason.sources)}]" if reason.sources else ""
        screen.line(f"{route}{reason.why}{onward}{cited}", lead=f"  {name:{width}}  ", lead_style="cyan")
    if trace.path_count > _PATHS_SHOWN or trace.reasons[_HOPS_SHOWN:]:
        screen.line("--json gives more of the paths, and every router.", "dim", lead="  ")
    for lead, lines in (("missing", trace.missing), ("tie", trace.ties)):
        for line in lines:
            screen.line(line, lead=f"  {lead}  ", lead_style="yellow")


def _show_report(report: ChangeReport) -> None:
    screen = Screen(sys.stdout)
    screen.line(report.summary, "bold" if report.verdict == "passes" else "bold red")
    for line in report.lost_neighbours:
        screen.line(line, lead="  lost     ", lead_style="red")
    for pair in report.changed:
        start = f"{pair.source} vrf {pair.vrf}" if pair.vrf else pair.source
        lead, style = ("  lost     ", "red") if pair.loses_reachability else ("  changed  ", "yellow")
        screen.line(
            f"{start} to {pair.prefix}: was {_told(pair.before)}; now {_told(pair.after)}",
            lead=lead,
            lead_style=style,
        )
    _show_caveats(screen, report.not_modelled, report.warnings)


def _told(found: PairPaths) -> str:
    ways = " or ".join(" > ".join(path) for path in found.paths[:2]) + " or more" * bool(found.paths[2:])
    return f"{found.outcome} ({ways})" if ways else "not there"
