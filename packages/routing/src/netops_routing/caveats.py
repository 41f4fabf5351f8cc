"""What could make one answer wrong. Whatever that answer does not rest on is left out."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from netops_routing.addresses import Prefix
from netops_routing.edge import beyond_the_edge
from netops_routing.forwarding import Handling, Visit
from netops_routing.loaded import Snapshot
from netops_routing.ribs import Ribs
from netops_routing.routes import Caveat
from netops_routing.unread import cannot_read
from netops_text.plain import some_of

_MAX_NAMED, _PLACES_SHOWN = 20, 3


class Caveats(NamedTuple):
    not_modelled: list[str]
    warnings: list[str]
    rests_on_unread: bool


def caveats_of(ribs: Ribs, steps: Mapping[Visit, Handling], *, is_delivered: bool) -> Caveats:
    """What was typed comes first, then what is on the way, and then what is further off."""
    snapshot, destination = ribs.snapshot, next(iter(steps)).probe.destination
    remarks = ribs.solver.remarks_behind(key for step in steps.values() for key in step.grounds)
    is_open = not is_delivered and not any(step.is_filtered for step in steps.values())
    found = [
        *typed_notes(snapshot),
        *(each for step in steps.values() for each in step.caveats),
        *(each for each in remarks if isinstance(each, Caveat)),
        *(beyond_the_edge(ribs, steps) if is_open else ()),
    ]
    consulted = dict.fromkeys(
        [
            *(step.reason.router for step in steps.values()),
            *(each for each in remarks if isinstance(each, str)),
        ]
    )
    # The route that lost traffic lacks may be in any file. Traffic for the router's own link rests on no other.
    is_local = is_delivered and all(step.reason.protocol in ("connected", "local") for step in steps.values())
    rests_on_unread = bool(snapshot.unread) and not is_local
    warnings = [
        *_unsettled(ribs),
        *_damaged_files(snapshot, None if is_open else () if is_local else consulted),
        *_refused_lines(snapshot, [*snapshot.edited, *consulted, *(snapshot.refusing if is_open else ())]),
        *islice(dict.fromkeys(each.text for each in found if each.is_warning), _PLACES_SHOWN),
    ]
    if destination.free_bits and (longer := snapshot.inside(destination, links_too=False)):
        shown = some_of(map(str, longer[:3]), 3, len(longer))
        warnings.append(f"Longer prefixes inside {destination} may go other ways: {shown}.")
    named = listed(each for each in found if not each.is_warning)
    return Caveats((left_out(snapshot) if rests_on_unread else []) + named, warnings, rests_on_unread)


def typed_notes(snapshot: Snapshot) -> Iterator[Caveat]:
    """A line of a change that is not understood is always named: it may be the one that was meant to matter."""
    for name in snapshot.edited:
        yield from (
            Caveat(name, each.text, each.source)
            for each in snapshot.router(name).unmodelled
            if each.source.is_typed
        )


def listed(caveats: Iterable[Caveat]) -> list[str]:
    """One line for a statement that several routers have."""
    alike: dict[str, dict[str, Caveat]] = {}
    for each in caveats:
        alike.setdefault(each.text, {}).setdefault(each.router, each)
    found = []
    for text, by_router in alike.items():
        source = next(iter(by_router.values())).source
        found.append(f"{some_of(by_router, 3)}: {text}" + (f" ({source})" if source else ""))
    return found[:_MAX_NAMED] + ([f"and {len(found) - _MAX_NAMED} more"] if found[_MAX_NAMED:] else [])


def left_out(snapshot: Snapshot) -> list[str]:
    return (
        [f"{cannot_read(snapshot.unread)}, so every link and route there is left out"]
        if snapshot.unread
        else []
    )


def warnings_of_changes(snapshot: Snapshot) -> list[str]:
    """For an answer that may rest on any router."""
    return [
        *_damaged_files(snapshot, None),
        *_refused_lines(snapshot, [*snapshot.edited, *snapshot.refusing]),
    ]


def _damaged_files(snapshot: Snapshot, routers: Iterable[str] | None) -> Iterator[str]:
    """Of some routers, or with None of all."""
    wanted = None if routers is None else set(routers)

    def files(names: Iterable[str]) -> str:
        return some_of(
            [snapshot.outlines[name].file for name in names if wanted is None or name in wanted], 5
        )

    if cut := files(snapshot.cut_short):
        yield f"Something is missing from {cut}: it seems to be cut short, and what was there is unknown."
    if bare := files(snapshot.without_addresses):
        yield f"No port has an address in {bare}. Any that only the kernel or another file has are unknown."
    if snapshot.skipped and wanted is None:
        yield f"Not read as a router's configuration: {some_of(snapshot.skipped, 5)}."


def _refused_lines(snapshot: Snapshot, routers: Iterable[str]) -> Iterator[str]:
    """One for each kind."""
    places: dict[str, list[str]] = {}
    for name in islice(dict.fromkeys(routers), 10 * _MAX_NAMED):
        for each in sorted(snapshot.router(name).rejected, key=lambda each: not each.source.is_typed):
            places.setdefault(each.kind, []).append(f"{each.source}: {each.why}")
    for found in places.values():
        yield f"Left out, as a router refuses it: {some_of(found, _PLACES_SHOWN)}."


def _unsettled(ribs: Ribs) -> Iterator[str]:
    by_prefix: dict[Prefix, set[str]] = {}
    for _, *about in ribs.solver.unsettled:
        if len(about) > 1:
            by_prefix.setdefault(about[1], set()).add(about[0])
    for prefix, names in list(by_prefix.items())[:3]:
        yield f"The routes to {prefix} never settle at {some_of(sorted(names), 5)}. This is one moment of many."
    if ribs.solver.unsettled and not by_prefix:
        yield "A BGP session goes up and down without end. This is one moment of many."
