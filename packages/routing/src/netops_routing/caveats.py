"""What could make an answer wrong."""

from collections.abc import Collection, Iterable

from netops_routing.addresses import Prefix
from netops_routing.model import Source, Unmodelled
from netops_routing.network import Network
from netops_routing.snapshot import Snapshot
from netops_routing.unread import cannot_read
from netops_types.text import some_of

_MAX_NAMED = 20
_FILTERS = {"access-group", "traffic-filter", "policy", "nat", "verify", "zone-member"}


def not_modelled(network: Network, on_the_way: Collection[str], destination: Prefix) -> list[str]:
    """What was typed comes first, then the filters on the way. Neither is ever cut."""
    snapshot, family = network.snapshot, destination.family
    known = dict.fromkeys([*on_the_way, *network.consulted])
    unread = [name for name in snapshot.with_far_unmodelled if name not in known]
    unread.sort(key=lambda name: not snapshot.outlines[name].typed)
    far = [name for at, name in enumerate(unread) if at < _MAX_NAMED or snapshot.outlines[name].typed]
    alike: dict[tuple[int, str], list[tuple[str, Source]]] = {}
    for name in (*known, *far):
        for each in snapshot.router(name).unmodelled:
            rank = _rank(each, is_on_the_way=name in on_the_way, was_asked=name in known)
            if rank is not None and _may_concern(each, family):
                text = f"{each.block}: {each.text}" if each.block else each.text
                alike.setdefault((rank, text), []).append((name, each.source))
    for peer in (peer for peer in network.bgp.outsiders if peer.carries(family)):
        text = f"its BGP neighbour {peer} is outside the snapshot, with unknown routes"
        alike.setdefault((2 if peer.router.name in on_the_way else 3, text), []).append(
            (peer.router.name, peer.source)
        )
    found = [
        f"{some_of(dict(places), 3)}: {text} ({places[0][1]})"
        for (_, text), places in sorted(alike.items(), key=lambda item: item[0][0])
    ]
    shown = max(_MAX_NAMED, sum(rank < 2 for rank, _ in alike))
    rest = [f"and {len(found) - shown} more"] if found[shown:] else []
    return (
        left_out(snapshot)
        + found[:shown]
        + rest
        + ([f"and more on {some_of(unread[len(far) :], 3)}"] if unread[len(far) :] else [])
    )


def left_out(snapshot: Snapshot) -> list[str]:
    return (
        [f"{cannot_read(snapshot.unread)}, so every link and route there is left out"]
        if snapshot.unread
        else []
    )


def _rank(statement: Unmodelled, *, is_on_the_way: bool, was_asked: bool) -> int | None:
    """None if it cannot matter."""
    is_filter = not _FILTERS.isdisjoint(statement.text.split()[:3])
    if statement.source.is_typed:
        return 0
    if is_on_the_way:
        return 1 if is_filter else 2
    return (
        3 if statement.reaches_far or (is_filter and was_asked) else None
    )  # a filter can stop a session too


def _may_concern(statement: Unmodelled, family: int) -> bool:
    first = statement.text.removeprefix("no ").partition(" ")[0]
    return first != ("ipv6" if family == 4 else "ip") or "vrf" in statement.text or "nht" in statement.text


def warnings(network: Network, destination: Prefix) -> list[str]:
    found = [
        *_unsettled(network),
        *network.snapshot.warnings(network.consulted),
        *list(network.links.guesses.values())[:3],
    ]
    if destination.free_bits and (longer := network.snapshot.inside(destination, links_too=False)):
        shown = some_of(map(str, longer[:3]), 3, len(longer))
        found.append(f"Longer prefixes inside {destination} may go other ways: {shown}.")
    return found


def _unsettled(network: Network) -> Iterable[str]:
    by_prefix: dict[Prefix, list[str]] = {}
    for _, *about in network.solver.unsettled:
        if len(about) == 2:
            by_prefix.setdefault(about[1], []).append(about[0])
    for prefix, names in list(by_prefix.items())[:3]:
        yield f"The routes to {prefix} never settle at {some_of(sorted(names), 5)}. This is one moment of many."
    if network.solver.unsettled and not by_prefix:
        yield "A BGP session goes up and down without end. This is one moment of many."
