"""Following traffic from router to router."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import islice, product

from netops_routing import caveats
from netops_routing.addresses import ImpossibleError, Prefix, address_text, parse_destination, prefix_of
from netops_routing.answer import Outcome, Reason, Trace
from netops_routing.missing import why_missing
from netops_routing.network import Network
from netops_routing.routes import Hop, shut_port
from netops_routing.snapshot import Snapshot, collector_paused
from netops_routing.unread import Unread, cannot_read
from netops_types import UsageError
from netops_types.text import one_line, plural, suggest

MAX_PATHS = 64
_WORST_FIRST: tuple[Outcome, ...] = ("loop", "blackhole", "no_route", "delivered")


@dataclass
class Step:
    reason: Reason
    end: Outcome | None = None
    """What becomes of the traffic, or of a share of it, that goes no further."""
    tie: str | None = None
    leaves: bool = False


def destination_of(snapshot: Snapshot, text: str) -> Prefix:
    """An address, a prefix, or a router for its loopback. Raises UsageError."""
    try:
        return parse_destination(text.strip())
    except ImpossibleError:
        name = snapshot.find(text) if snapshot.unread_named(text) else snapshot.named(text)
    if name is None:
        hint = suggest(text, snapshot.names) if text[:1].isalpha() and ":" not in text else ""
        raise UsageError(f"'{one_line(text, 80)}' is not an address, a prefix or a router. {hint}".strip())
    ports = sorted(snapshot.router(name).ports.values(), key=lambda port: not port.is_loopback)
    if address := next((port.addresses[0] for port in ports if port.addresses and not port.is_shut), None):
        return prefix_of(address.ip)
    raise UsageError(f"{name} has no address in the snapshot.")


def step_at(network: Network, name: str, destination: Prefix) -> Step:
    router = network.snapshot.router(name)
    for port, address in router.facing(destination.start) if not destination.free_bits else ():
        if address.ip == destination.start and network.links.is_up(router, port):
            why, sources = f"its own address, on {port.name}", [str(address.source)]
            return Step(
                Reason(router=name, prefix=str(destination), protocol="local", why=why, sources=sources),
                "delivered",
            )
    route = network.route_to(name, destination)
    if route is None:
        return Step(Reason(router=name, why=f"it has no route to {destination}"), "no_route")
    hops = list(route.hops if destination.free_bits else network.onward(router, route, destination.start))
    reason = Reason(
        router=name,
        prefix=str(route.prefix),
        protocol=route.protocol,
        next_hops=sorted({hop.router for hop in hops if hop.router}),
        why=route.why,
        sources=list(dict.fromkeys(map(str, route.sources))),
    )
    step = Step(reason, None if hops else "blackhole", route.tie)
    for hop in sorted((hop for hop in hops if hop.router is None), key=lambda hop: hop.gateway or 0):
        _end_on_a_link(network, step, hop, destination, is_connected=route.protocol == "connected")
    return step


def _end_on_a_link(
    network: Network, step: Step, hop: Hop, destination: Prefix, *, is_connected: bool
) -> None:
    router = network.snapshot.router(step.reason.router)
    ends = network.links.attached(router, router.ports[hop.port]) if hop.port in router.ports else []
    shut = next((end for end in ends if hop.gateway and end.router.port_with(hop.gateway) is end.port), None)
    if shut and shut.port.is_shut:
        step.end = "blackhole"
        why, source = shut_port(shut.router, shut.port)
        step.reason.why += f"; but {why}"
        step.reason.sources.append(str(source))
    elif is_connected:
        step.end = step.end or "delivered"
    else:
        step.end, step.leaves = "blackhole", True
        is_on_link = hop.gateway in (None, destination.start)
        where = f"on {hop.port}" if is_on_link else f"at {address_text(hop.gateway or 0)}"
        step.reason.why += f"; no router in the snapshot is {where}"


def trace(snapshot: Snapshot, source: str, destination: str, *, ignore_as_set: bool = False) -> Trace:
    """Raises UsageError."""
    with collector_paused():
        unread_source, unread_goal = snapshot.unread_named(source), snapshot.unread_named(destination)
        start = unread_source[0].name if unread_source else snapshot.find(source)
        if unread_goal:
            return _unknown(snapshot, start, unread_goal[0].name, [*unread_source, *unread_goal])
        goal = destination_of(snapshot, destination)
        if unread := [*unread_source, *snapshot.changed_unread]:
            return _unknown(snapshot, start, _goal_text(goal), unread)
        network = Network(snapshot, goal, ignore_as_set=ignore_as_set)
        steps, waiting = dict[str, Step](), [start]
        for name in waiting:
            if name not in steps:
                steps[name] = step_at(network, name, goal)
                waiting += steps[name].reason.next_hops
        return _told(network, steps, start, goal)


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
        warnings=snapshot.warnings(),
        converged=True,
    )


def _cannot_tell(unread: Iterable[Unread], start: str, goal: str) -> str:
    return (
        f"{cannot_read(dict.fromkeys(unread))}, so it cannot tell where traffic from {start} to {goal} goes."
    )


def _goal_text(goal: Prefix) -> str:
    return str(goal) if goal.free_bits else address_text(goal.start)


def _told(network: Network, steps: dict[str, Step], start: str, goal: Prefix) -> Trace:
    paths = list(islice(_paths(steps, start), MAX_PATHS))
    counts, loop = dict[str, int](), list[str]()
    try:
        for name in TopologicalSorter(
            {name: step.reason.next_hops for name, step in steps.items()}
        ).static_order():
            counts[name] = bool(steps[name].end) + sum(counts[each] for each in steps[name].reason.next_hops)
    except CycleError as error:
        loop = error.args[1][::-1]
    ends = {step.end for step in steps.values()}
    outcome = "loop" if loop else next(each for each in _WORST_FIRST if each in ends)
    last = next((step for step in steps.values() if step.end == outcome), None)
    is_lost = last and outcome != "delivered" and not last.leaves
    missing = why_missing(network, last.reason.router, goal) if last and is_lost else []
    unknown = [
        f"{name}: what lies beyond it. If the next hop is outside the snapshot, the traffic may well arrive"
        for name, step in steps.items()
        if step.leaves
    ]
    count = counts.get(start, len(paths))
    summary = _summary(goal, last, loop, paths, count)
    if outcome != "delivered" and "delivered" in ends:
        summary += " Other paths deliver it."
    summary = "The routes never settle. For a moment: " * bool(network.solver.unsettled) + summary
    if (unread := network.snapshot.unread) and outcome == "delivered":
        summary += f" {cannot_read(unread)}, which may change this."
    elif unread:  # any of them may have the route that is missing, or be the next hop
        summary = f"{_cannot_tell(unread, start, _goal_text(goal))} By the other routers alone: {summary}"
        outcome, missing = "unknown", []
    return Trace(
        outcome=outcome,
        summary=summary,
        paths=paths,
        path_count=count,
        reasons=[step.reason for step in steps.values()],
        missing=missing,
        ties=[f"{name}, {step.reason.prefix}: {step.tie}." for name, step in steps.items() if step.tie],
        not_modelled=unknown[:3] + caveats.not_modelled(network, steps, goal),
        warnings=caveats.warnings(network, goal),
        converged=not network.solver.unsettled,
    )


def _paths(steps: dict[str, Step], start: str) -> Iterator[list[str]]:
    """One that loops ends with the router that it comes back to."""
    waiting = [[start]]
    while waiting:
        path = waiting.pop()
        step, is_looping = steps[path[-1]], path[-1] in path[:-1]
        if is_looping or step.end:
            yield path
        if not is_looping:
            waiting += [[*path, name] for name in reversed(step.reason.next_hops)]


def _summary(goal: Prefix, last: Step | None, loop: list[str], paths: list[list[str]], count: int) -> str:
    subject = f"Traffic from {paths[0][0]} to {_goal_text(goal)}"
    if last is None:
        return f"{subject} loops: {' > '.join(loop)}."
    if last.end == "delivered":
        others = f", and {plural(count - 1, 'other path')}" if count > 1 else ""
        return f"{subject} is delivered by {' > '.join(paths[0])}{others}."
    if last.leaves:
        return f"{subject} leaves the snapshot at {last.reason.router}, or is lost there."
    if last.end == "no_route":
        return f"{subject} stops at {last.reason.router}, which has no route."
    return f"{subject} is discarded by {last.reason.router}."


def routing_tables(snapshot: Snapshot) -> dict[str, dict[str, list[str]]]:
    """Every prefix of every router, with its next-hop routers, "connected" or "blackhole"."""
    network, tables = Network(snapshot), {name: dict[str, list[str]]() for name in snapshot.names}
    for prefix, name in product(snapshot.prefixes(), tables):
        if route := network.entry(name, prefix).route:
            beyond = "connected" if route.protocol == "connected" else "outside"
            tables[name][str(prefix)] = sorted({hop.router or beyond for hop in route.hops}) or ["blackhole"]
    return tables
