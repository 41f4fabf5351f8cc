"""Following the forwarding tables to an address, along every equal path."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from ipaddress import ip_address, ip_network
from typing import Literal

from netops_network.routed import Link
from netops_network.tables import Seen
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.routers import RoutedNetwork
from netops_types import Claim
from netops_types.facts import PolicyRule
from netops_types.router_facts import Route

Outcome = Literal["delivered", "left", "unread", "no_route", "drop", "unresolved", "loop"]
MAX_PATHS = 32
_MAIN_TABLES = (None, "main", "local", "inet.0", "inet6.0")


@dataclass(frozen=True)
class Rule:
    """Of policy routing."""

    router: str
    text: str
    proof: Claim
    table: str | None
    """None for one that drops."""


@dataclass(frozen=True)
class Path:
    routers: tuple[str, ...]
    outcome: Outcome
    """`left` is a next hop outside the inventory, beyond which nothing is known."""
    links: tuple[Link, ...] = ()
    rules: tuple[Rule, ...] = ()
    """Those that took it off the main table."""

    @property
    def is_broken(self) -> bool:
        return self.outcome not in ("delivered", "left", "unread")


@dataclass
class Walk:
    network: RoutedNetwork
    target: End
    source: str | None
    start: str | None
    unread: set[str]
    tables: dict[tuple[str, str], Seen[Route]] = field(default_factory=dict)
    """The best route in each table of each router."""
    rules: list[tuple[PolicyRule, Claim]] = field(default_factory=list)

    @cached_property
    def best(self) -> dict[str, Seen[Route]]:
        return {router: seen for (router, table), seen in self.tables.items() if table == "main"}

    @cached_property
    def paths(self) -> list[Path]:
        return self.paths_from(self.start) if self.start else []

    @property
    def broken(self) -> Path | None:
        return next((path for path in self.paths if path.is_broken), None)

    @property
    def strayed(self) -> Path | None:
        """A path to one of our own routers that a default route takes out of the network."""
        return next(filter(self.strays, self.paths), None)

    def strays(self, path: Path) -> bool:
        return path.outcome == "left" and bool(self.target.router) and self.by_default(path.routers[-1])

    def by_default(self, router: str) -> bool:
        return router in self.best and self.best[router].record.prefix.endswith("/0")

    @cached_property
    def served(self) -> set[str]:
        """The routers from which the tables lead there."""
        paths = {router: self.paths_from(router) for router in self.network.routers}
        return {name for name, its in paths.items() if not any(p.is_broken or self.strays(p) for p in its)}

    def paths_from(self, start: str) -> list[Path]:
        found: list[Path] = []
        waiting = [Path((start,), "left")]
        topology, address = self.network.map, self.target.address
        while waiting and len(found) < MAX_PATHS:
            path = waiting.pop()
            here = path.routers[-1]
            rule = self._rule(here, str(path.links[-1][1].record.port) if path.links else "lo")
            rules = (*path.rules, rule) if rule else path.rules
            seen = self._route(here, (rule.table or "") if rule else "main")
            if outcome := self._ending(path, seen, rule):
                found.append(Path(path.routers, outcome, path.links, rules))
                continue
            for hop in (seen and seen.record.next_hops) or ():
                if far := topology.next_port(here, hop, address):
                    near = topology.ports.get((here, hop.interface or ""))
                    near = near or topology.port_towards(hop.via or address, here)
                    links = (*path.links, (near, far)) if near else path.links
                    waiting.append(Path((*path.routers, far.record.device), "left", links, rules))
                else:
                    # A mask that is too wide makes a router look on its own wire for what is elsewhere.
                    is_elsewhere = not hop.via and topology.owners(address)
                    ending: Outcome = "left" if hop.via else "unresolved" if is_elsewhere else "delivered"
                    found.append(Path(path.routers, ending, path.links, rules))
        return found

    def _route(self, router: str, table: str, passed: tuple[str, ...] = ()) -> Seen[Route] | None:
        """A route may hand the lookup on to another table."""
        seen = None if table in passed else self.tables.get((router, table))
        onward = next((hop.table for hop in (seen and seen.record.next_hops) or ()), None)
        if onward is None:
            return seen
        return self._route(router, "main" if onward in _MAIN_TABLES else onward, (*passed, table))

    def _ending(self, path: Path, seen: Seen[Route] | None, rule: Rule | None) -> Outcome | None:
        here = path.routers[-1]
        if here in path.routers[:-1]:
            return "loop"
        if here in self.network.map.owners(self.target.address):
            return "delivered"
        if here in self.unread:
            return "unread"
        if seen is None:
            return "drop" if rule else "no_route"
        action = seen.record.action
        if action == "drop" and here == self.target.router and not self.target.can_answer:
            return "delivered"  # the route by which it announces the prefix
        return None if action == "forward" else "delivered" if action == "local" else action

    def _rule(self, router: str, arrived_on: str) -> Rule | None:
        def covers(prefix: str | None, address: str | None) -> bool:
            if prefix is None:
                return True
            return bool(address and ip_address(address) in ip_network(prefix, strict=False))

        for rule, proof in self.rules:
            if rule.device != router or rule.arrives_on not in (None, arrived_on) or rule.priority > 32766:
                continue
            if not (covers(rule.source, self.source) and covers(rule.destination, self.target.address)):
                continue
            if rule.table == "main" and (router, rule.table) in self.tables:
                break
            if rule.table is None or (router, rule.table) in self.tables:
                return Rule(router, rule.rule, proof, rule.table)
        return None


async def walk_to(network: RoutedNetwork, start: str | None, target: End, source: str | None = None) -> Walk:
    answers, unread = await network.forwarding(target.address)
    result = Walk(network, target, source, start, unread)
    offers = defaultdict(list)
    for answer in answers:
        for seen in (seen for seen in answer.items if seen.record.active is not False):
            if seen.record.device in network.leaves:
                continue
            table = seen.record.table
            offers[seen.record.device, "main" if table in _MAIN_TABLES else str(table)].append(seen)
        for rule in answer.listing.policy_rules or ():
            if not rule.has_other_terms:  # those are left to the probes
                proof = answer.header.shows(f"{rule.device} has such a rule.", "policy_rules")
                result.rules.append((rule, proof))
    result.rules.sort(key=lambda pair: pair[0].priority)
    result.tables = {key: _longest(found) for key, found in offers.items()}
    return result


def _longest(routes: Sequence[Seen[Route]]) -> Seen[Route]:
    """Each router that advertises itself gives a route of its own, and any may be taken."""

    def rank(seen: Seen[Route]) -> tuple[int, int]:
        return -length_of(seen), seen.record.metric or 0

    best = min(routes, key=rank)
    equal = (seen.record for seen in routes if rank(seen) == rank(best) and seen.record.protocol == "ra")
    hops = [hop for route in equal for hop in route.next_hops or ()]
    return replace(best, record=best.record.model_copy(update={"next_hops": hops})) if hops[1:] else best


def length_of(seen: Seen[Route]) -> int:
    return ip_network(seen.record.prefix, strict=False).prefixlen


def route_claim(seen: Seen[Route]) -> Claim:
    route = seen.record
    hops = " or ".join(hop.via or hop.interface or hop.table or "?" for hop in route.next_hops or ())
    does = {"drop": "drops", "local": "owns", "unresolved": "has no working next hop for"}.get(route.action)
    text = f"{does} {route.prefix}" if does else f"sends {route.prefix} to {hops}"
    text += f", by a {route.protocol} route" if route.protocol else ""
    return seen.shows(f"{route.device} {text}.", "action", "next_hops")
