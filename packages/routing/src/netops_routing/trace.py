"""The answer to where traffic goes."""

from collections.abc import Iterable
from itertools import product

from netops_routing.addresses import Prefix, address_text
from netops_routing.answer import Trace
from netops_routing.caveats import caveats_of, warnings_of_changes
from netops_routing.forwarding import first_visit
from netops_routing.loaded import Snapshot
from netops_routing.missing import why_missing
from netops_routing.question import ANY_PACKET, PacketOptions, destination_of
from netops_routing.ribs import Ribs
from netops_routing.snapshot import collector_paused
from netops_routing.unread import Unread, cannot_read
from netops_routing.walk import PacketWalk
from netops_text.plain import plural


@collector_paused()
def trace(
    snapshot: Snapshot,
    source: str,
    destination: str,
    *,
    vrf: str | None = None,
    packet: PacketOptions = ANY_PACKET,
    ignore_as_set: bool = False,
) -> Trace:
    """Raises UsageError."""
    unread_source, unread_goal = snapshot.unread_named(source), snapshot.unread_named(destination)
    start = unread_source[0].name if unread_source else snapshot.find(source)
    if unread_goal:
        return _unknown(snapshot, start, unread_goal[0].name, [*unread_source, *unread_goal])
    goal = destination_of(snapshot, destination, vrf or "")
    if unread := [*unread_source, *snapshot.changed_unread]:
        return _unknown(snapshot, start, _goal_text(goal), unread)
    ribs = Ribs(snapshot, goal, ignore_as_set=ignore_as_set)
    return _told(ribs, PacketWalk(ribs, first_visit(ribs, snapshot.find_vrf(start, vrf), packet.probe(goal))))


def _unknown(snapshot: Snapshot, start: str, goal: str, unread: list[Unread]) -> Trace:
    """Nothing is computed for a question about a router that is not read."""
    return Trace(
        outcome="unknown",
        summary=_cannot_tell([*unread, *snapshot.unread], start, goal),
        paths=[],
        path_count=0,
        reasons=[],
        missing=[],
        ties=[],
        not_modelled=[],
        warnings=warnings_of_changes(snapshot),
        converged=True,
    )


def _cannot_tell(unread: Iterable[Unread], start: str, goal: str) -> str:
    return (
        f"{cannot_read(dict.fromkeys(unread))}, so it cannot tell where traffic from {start} to {goal} goes."
    )


def _goal_text(goal: Prefix) -> str:
    return str(goal) if goal.free_bits else address_text(goal.start)


def _told(ribs: Ribs, walk: PacketWalk) -> Trace:
    steps, outcome, probe, unread = walk.steps.values(), walk.outcome, walk.start.probe, ribs.snapshot.unread
    found, is_settled = (
        caveats_of(ribs, walk.steps, is_delivered=outcome == "delivered"),
        not ribs.solver.unsettled,
    )
    missing = []
    if (last := walk.last) and outcome in ("no_route", "blackhole") and not last[1].is_filtered:
        missing = why_missing(ribs, ribs.snapshot.vrf(last[0].vrf), last[0].probe.destination)
    routes = ((step.reason.router, step.route) for step in steps)
    ties = list(
        dict.fromkeys(
            f"{name}, {route.prefix}: {route.tie}." for name, route in routes if route and route.tie
        )
    )
    summary = "The routes never settle. For a moment: " * (not is_settled) + _summary(walk)
    if found.rests_on_unread and outcome == "delivered":
        summary += f" {cannot_read(unread)}, which may change this."
    elif found.rests_on_unread:  # any of them may have the route that is missing, or be the next hop
        cannot = _cannot_tell(unread, walk.start.vrf, _goal_text(probe.destination))
        summary = f"{cannot} By the other routers alone: {summary}"
        outcome, missing = "unknown", []
    elif first := next(iter([*found.not_modelled, *found.warnings, *ties]), None):
        more = len(found.not_modelled) + len(found.warnings) + len(ties) - 1
        summary += f" Caveat{f' (1 of {more + 1})' if more else ''}: {first.rstrip('.')}."
    is_described = probe.source is not None or probe.protocol is not None
    return Trace(
        outcome=outcome,
        summary=summary,
        paths=walk.paths,
        path_count=walk.path_count,
        reasons=list({step.reason.model_dump_json(): step.reason for step in steps}.values()),
        missing=missing,
        ties=ties,
        not_modelled=found.not_modelled,
        warnings=found.warnings,
        converged=is_settled,
        arrives_as=sorted({str(each) for step in steps for each in step.leaves_as}) if is_described else [],
    )


def _summary(walk: PacketWalk) -> str:
    subject = f"Traffic from {walk.start.vrf} to {_goal_text(walk.start.probe.destination)}"
    others = " Other paths deliver it." if "delivered" in walk.ends else ""
    if (last := walk.last) is None:
        return f"{subject} loops: {' > '.join(walk.loop)}.{others}"
    at, step = last[0].vrf, last[1]
    if step.end == "delivered":
        more = f", and {plural(walk.path_count - 1, 'other path')}" if walk.path_count > 1 else ""
        return f"{subject} is delivered by {' > '.join(walk.paths[0])}{more}."
    if step.end == "exits":
        towards = f", towards {' and '.join(step.reason.gateways)}" if step.reason.gateways else ""
        return f"{subject} leaves the snapshot at {at}{towards}.{others}"
    if step.end == "no_route":
        return f"{subject} stops at {at}, which has no route.{others}"
    return f"{subject} is {'dropped by a filter on' if step.is_filtered else 'discarded by'} {at}.{others}"


def routing_tables(snapshot: Snapshot) -> dict[str, dict[str, list[str]]]:
    """Every prefix of every router, with its next-hop routers, "connected" or "blackhole"."""
    ribs, tables = Ribs(snapshot), {name: dict[str, list[str]]() for name in snapshot.names}
    for prefix, name in product(snapshot.prefixes(), tables):
        if route := ribs.entry(name, prefix).route:
            beyond = "connected" if route.protocol == "connected" else "outside"
            tables[name][str(prefix)] = sorted({hop.router or beyond for hop in route.hops}) or ["blackhole"]
    return tables
