"""Following the forwarding tables from one router to an address, along every equal path."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from ipaddress import ip_network
from typing import Literal

from netops_playbooks.reach.network import Network
from netops_playbooks.records import Seen
from netops_types.router_facts import Route

Outcome = Literal["delivered", "left", "no_route", "drop", "unresolved", "loop"]
_MAX_PATHS = 32


@dataclass(frozen=True)
class Path:
    routers: tuple[str, ...]
    outcome: Outcome
    """`left` is a next hop outside the inventory, beyond which nothing is known."""


@dataclass
class Walk:
    destination: str
    origin: str | None
    """The router to which the destination is attached."""
    best: dict[str, Seen[Route]] = field(default_factory=dict)
    paths: list[Path] = field(default_factory=list)

    @property
    def broken(self) -> Path | None:
        return next((path for path in self.paths if path.outcome not in ("delivered", "left")), None)

    @property
    def holders(self) -> set[str]:
        """The routers that know the destination by more than a default route."""
        knowing = {name for name, seen in self.best.items() if not seen.record.prefix.endswith("/0")}
        return knowing | ({self.origin} if self.origin else set())


def walk(network: Network, routes: Sequence[Seen[Route]], start: str, destination: str) -> Walk:
    result = Walk(destination, network.attached_to(destination))
    offers = defaultdict(list)
    for seen in routes:
        if seen.record.active is not False and seen.record.table in (
            None,
            "main",
            "local",
            "inet.0",
            "inet6.0",
        ):
            offers[seen.record.device].append(seen)
    for router, found in offers.items():
        result.best[router] = min(
            found, key=lambda s: (-ip_network(s.record.prefix).prefixlen, s.record.metric or 0)
        )

    waiting: list[tuple[str, ...]] = [(start,)]
    while waiting and len(result.paths) < _MAX_PATHS:
        so_far = waiting.pop()
        here = so_far[-1]
        route = result.best[here].record if here in result.best else None
        if here in so_far[:-1]:
            result.paths.append(Path(so_far, "loop"))
        elif here == network.owner(destination):
            result.paths.append(Path(so_far, "delivered"))
        elif route is None or route.action in ("drop", "unresolved"):
            result.paths.append(Path(so_far, "no_route" if route is None else route.action))  # type: ignore[arg-type]
        else:
            for hop in route.next_hops or ():
                if following := network.owner(hop.via or destination):
                    waiting.append((*so_far, following))
                else:
                    result.paths.append(Path(so_far, "left" if hop.via else "delivered"))
    return result
