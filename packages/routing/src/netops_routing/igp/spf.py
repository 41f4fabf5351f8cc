"""Shortest paths, as both link-state protocols find them."""

import heapq
from collections.abc import Callable, Iterable
from typing import NamedTuple

from netops_routing.model.router import Vrf
from netops_routing.routes import RibHop
from netops_text.plain import plural


class Branch(NamedTuple):
    cost: int
    hops: frozenset[RibHop]


SpfTree = dict[Vrf, Branch]


def shortest_paths(root: Vrf, edges: Callable[[Vrf, int], Iterable[tuple[Vrf, int, RibHop]]]) -> SpfTree:
    """`edges` gives a router's neighbours, each with its cost. It is also told how far that router is."""
    found = {root: Branch(0, frozenset())}
    waiting = [(0, root.name, root)]
    while waiting:
        cost, _, vrf = heapq.heappop(waiting)
        for far, more, hop in edges(vrf, cost) if cost == found[vrf].cost else ():
            branch, known = Branch(cost + max(1, more), found[vrf].hops or frozenset({hop})), found.get(far)
            if known and known.cost == branch.cost:
                found[far] = Branch(branch.cost, known.hops | branch.hops)
            elif not known or branch.cost < known.cost:
                found[far] = branch
                heapq.heappush(waiting, (branch.cost, far.name, far))
    return found


def limited(hops: frozenset[RibHop], limit: int) -> tuple[frozenset[RibHop], str | None]:
    """As many equal paths as a router keeps, and the tie if there are more."""
    ordered = sorted(hops, key=lambda hop: (hop.gateway or 0, hop.port))
    tie = f"{plural(len(hops), 'path')} are equal, and a real router keeps any {limit}"
    return frozenset(ordered[:limit]), tie if ordered[limit:] else None
