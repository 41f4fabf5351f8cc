"""Following the forwarding tables to an address, along every equal path."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from ipaddress import ip_address, ip_network
from typing import Literal

from netops_network.routed import Link, vrf_of
from netops_network.tables import Seen
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.routers import RoutedNetwork
from netops_types import Claim
from netops_types.capabilities import KERNEL_ROUTES
from netops_types.facts import PolicyRule, Port
from netops_types.router_facts import NextHop, RouteEntry

Outcome = Literal["delivered", "left", "unread", "no_route", "drop", "unresolved", "loop"]
MAX_PATHS = 32
LEARNT = ("eigrp", "ospf", "ospf6", "bgp", "isis", "rip", "ripng", "babel")
_MAIN_TABLES = (None, "main", "local", "inet.0", "inet6.0")


@dataclass(frozen=True)
class MatchedRule:
    """Of policy routing."""

    router: str
    text: str
    proof: Claim
    table: str | None
    """None for one that drops."""


@dataclass(frozen=True)
class WalkedPath:
    routers: tuple[str, ...]
    outcome: Outcome
    """`left` is a next hop outside the inventory, beyond which nothing is known."""
    links: tuple[Link, ...] = ()
    rules: tuple[MatchedRule, ...] = ()
    """Those that took it off the main table."""
    lookups: tuple[tuple[str, str | None], ...] = ()
    """Each router that looked the target up, with the VRF in which it did. Those inside a tunnel do not."""
    below: "tuple[Walk, WalkedPath] | None" = None
    """The way to a tunnel's far end, if that is what breaks it."""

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
    tables: dict[tuple[str, str], Seen[RouteEntry]] = field(default_factory=dict)
    """The best route in each table of each router."""
    rules: list[tuple[PolicyRule, Claim]] = field(default_factory=list)
    vrf: str | None = None
    """In which it starts."""
    is_partial: bool = False
    """Some VRF's table could not be read."""
    tunnels: dict[str, "Walk"] = field(default_factory=dict)
    """By the address of its far end."""

    @cached_property
    def best(self) -> dict[str, Seen[RouteEntry]]:
        """In the table that each router uses for this traffic."""
        return {
            name: seen
            for (name, table), seen in self.tables.items()
            if table == (self.vrfs.get(name) or "main")
        }

    @cached_property
    def vrfs(self) -> dict[str, str | None]:
        """Of the routers that this traffic can come to. Its VRF may have another name at each."""
        graph, found = self.network.map, dict[str, str | None]()
        if not graph.vrfs:
            return found
        if home := self.target.router and graph.port_towards(
            self.target.address, self.target.router, self.target.vrf
        ):
            found[home.record.device] = home.record.vrf
        for path in self._from_the_start:
            found |= path.lookups
        found = {name: vrf for name, vrf in graph.vrfs if vrf in found.values()} | found
        while beyond := [
            far
            for near, far in graph.both_ways()
            if vrf_of(near) in found.items() and far.record.device not in found
        ]:
            found |= map(vrf_of, beyond)
        return found

    @property
    def is_in_a_vrf(self) -> bool:
        on_the_way = (vrf for path in self._from_the_start for _, vrf in path.lookups)
        return any(on_the_way) or bool(self.vrfs.get(self.target.router or ""))

    @cached_property
    def _from_the_start(self) -> list[WalkedPath]:
        return self._follow(self.start, self.vrf) if self.start else []

    @cached_property
    def paths(self) -> list[WalkedPath]:
        self.network.walked.update(name for path in self._from_the_start for name in path.routers)
        return self._from_the_start

    @property
    def broken(self) -> WalkedPath | None:
        return next((path for path in self.paths if path.is_broken), None)

    @property
    def strayed(self) -> WalkedPath | None:
        """A path to one of our own routers that a default route takes out of the network."""
        return next(filter(self.strays, self.paths), None)

    def strays(self, path: WalkedPath) -> bool:
        return path.outcome == "left" and bool(self.target.router) and self.by_default(path.routers[-1])

    def by_default(self, router: str) -> bool:
        return router in self.best and self.best[router].record.prefix.endswith("/0")

    @cached_property
    def served(self) -> set[str]:
        """The routers from which the tables lead there."""
        paths = {router: self.paths_from(router) for router in self.network.routers}
        return {name for name, its in paths.items() if not any(p.is_broken or self.strays(p) for p in its)}

    def paths_from(self, start: str) -> list[WalkedPath]:
        return self._follow(start, self.vrfs.get(start))

    def _follow(self, start: str, vrf: str | None) -> list[WalkedPath]:
        found: list[WalkedPath] = []
        waiting = [WalkedPath((start,), "left", lookups=((start, vrf),))]
        while waiting and len(found) < MAX_PATHS:
            path = waiting.pop()
            here, vrf = path.lookups[-1]
            rule = self._rule(here, str(path.links[-1][1].record.port) if path.links else "lo")
            path = replace(path, rules=(*path.rules, rule)) if rule else path
            seen = self._route(here, (rule.table or "") if rule else vrf or "main")
            if outcome := self._ending(path, seen, rule):
                found.append(replace(path, outcome=outcome))
                continue
            for hop in (seen and seen.record.next_hops) or ():
                for onward in (
                    self._through_a_tunnel(path, hop) if is_a_tunnel(hop) else [self._by(path, hop)]
                ):
                    (waiting if len(onward.lookups) > len(path.lookups) else found).append(onward)
        return found

    def _by(self, path: WalkedPath, hop: NextHop) -> WalkedPath:
        """One router further or, if the hop leads to none, with its outcome."""
        (here, vrf), graph, address = path.lookups[-1], self.network.map, self.target.address
        near = graph.ports.get((here, hop.interface or ""))
        if far := graph.next_port(here, hop, address):
            near = near or graph.port_towards(hop.via or address, here, vrf)
            return replace(
                path,
                routers=(*path.routers, far.record.device),
                links=(*path.links, (near, far)) if near else path.links,
                lookups=(*path.lookups, vrf_of(far)),
            )
        # A route that is leaked leads out by another VRF's port.
        vrf = near.record.vrf if near else vrf
        owners = {port.record.device for port in graph.ports_with(address) if port.record.vrf == vrf}
        # A mask that is too wide makes a router look on its own wire for what is elsewhere.
        is_elsewhere = owners and here not in owners
        return replace(path, outcome="left" if hop.via else "unresolved" if is_elsewhere else "delivered")

    def _through_a_tunnel(self, path: WalkedPath, hop: NextHop) -> Iterator[WalkedPath]:
        """Of VXLAN or MPLS. The routers inside it forward by the address of its far end."""
        here, vrf = path.lookups[-1]
        if (tunnel := self.tunnels.get(str(hop.via))) is None:
            yield replace(path, outcome="unread")
            return
        for inner in tunnel._follow(here, None):
            through = replace(path, routers=path.routers + inner.routers[1:], links=path.links + inner.links)
            if inner.outcome != "delivered":
                below = (replace(tunnel, start=here), inner) if inner.is_broken else None
                yield replace(through, outcome=inner.outcome, below=below)
            elif arrival := self._vrf_at_the_far_end(inner.routers[-1], vrf):
                yield replace(through, lookups=(*path.lookups, arrival))
            else:
                yield replace(through, outcome="unread")

    def _vrf_at_the_far_end(self, router: str, sent_from: str | None) -> tuple[str, str] | None:
        """Labels are not read. It is the VRF from which that router can have announced the route."""
        own = [
            (-length_of(seen), table)
            for (name, table), seen in self.tables.items()
            if (name, table) in self.network.map.vrfs and name == router and not _far_ends([seen])
        ]
        if sent_from and any(table == sent_from for _, table in own):
            return router, sent_from
        longest = [table for length, table in own if length == min(own)[0]]
        return (router, longest[0]) if len(longest) == 1 else None

    def _route(self, router: str, table: str, passed: tuple[str, ...] = ()) -> Seen[RouteEntry] | None:
        """A route may hand the lookup on to another table."""
        seen = None if table in passed else self.tables.get((router, table))
        onward = next(
            (hop.table for hop in (seen and seen.record.next_hops) or () if not is_a_tunnel(hop)), None
        )
        if onward is None:
            return seen
        return self._route(router, "main" if onward in _MAIN_TABLES else onward, (*passed, table))

    def _ending(
        self, path: WalkedPath, seen: Seen[RouteEntry] | None, rule: MatchedRule | None
    ) -> Outcome | None:
        here, vrf = path.lookups[-1]
        if (here, vrf) in path.lookups[:-1]:
            return "loop"
        if any(
            vrf_of(port) == (here, vrf) and self._answers(port)
            for port in self.network.map.ports_with(self.target.address)
        ):
            return "delivered"
        if here in self.unread or (seen is None and self._may_lack_its_table(here, vrf)):
            return "unread"
        if seen is None:
            return "drop" if rule else "no_route"
        action = seen.record.action
        if action == "drop" and here == self.target.router and not self.target.can_answer:
            return "delivered"  # the route by which it announces the prefix
        return None if action == "forward" else "delivered" if action == "local" else action

    def _may_lack_its_table(self, router: str, vrf: str | None) -> bool:
        if vrf:
            return self.is_partial
        ports = (port.record for port in self.network.map.ports.values())
        return any(port.device == router and "vrf_unknown" in (port.detail or {}) for port in ports)

    def _answers(self, port: Seen[Port]) -> bool:
        """Only Linux keeps the address of a port that is down."""
        return port.record.up is not False or self.network.has(port.record.device, KERNEL_ROUTES)

    def _rule(self, router: str, arrived_on: str) -> MatchedRule | None:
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
                return MatchedRule(router, rule.rule, proof, rule.table)
        return None


async def walk_to(
    network: RoutedNetwork, start: str | None, target: End, source: str | None = None, vrf: str | None = None
) -> Walk:
    """It starts in the VRF of the source's port. `vrf` says which, should several have that address."""
    result = await _read_tables(network, start, target, source)
    if start and source and network.map.vrfs and (port := network.map.port_towards(source, start, vrf)):
        result.vrf = port.record.vrf
    ends = [End(network.map.owner(address), address) for address in sorted(_far_ends(result.tables.values()))]
    walks = await asyncio.gather(*(_read_tables(network, None, end, None) for end in ends))
    result.tunnels = {each.target.address: each for each in walks}
    return result


def is_a_tunnel(hop: NextHop) -> bool:
    """It names its far end, and the table that leads there, and no port."""
    return bool(hop.via and hop.table and not hop.interface)


def _far_ends(routes: Iterable[Seen[RouteEntry]]) -> set[str]:
    return {str(hop.via) for seen in routes for hop in seen.record.next_hops or () if is_a_tunnel(hop)}


async def _read_tables(network: RoutedNetwork, start: str | None, target: End, source: str | None) -> Walk:
    answers, unread = await network.forwarding(target.address)
    result = Walk(
        network, target, source, start, unread, is_partial=not all(each.is_whole for each in answers)
    )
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


def _longest(routes: Sequence[Seen[RouteEntry]]) -> Seen[RouteEntry]:
    """Each router that advertises itself gives a route of its own, and any may be taken."""

    def rank(seen: Seen[RouteEntry]) -> tuple[int, int]:
        return -length_of(seen), seen.record.metric or 0

    best = min(routes, key=rank)
    equal = (seen.record for seen in routes if rank(seen) == rank(best) and seen.record.protocol == "ra")
    hops = [hop for route in equal for hop in route.next_hops or ()]
    return replace(best, record=best.record.model_copy(update={"next_hops": hops})) if hops[1:] else best


def length_of(seen: Seen[RouteEntry]) -> int:
    return ip_network(seen.record.prefix, strict=False).prefixlen


def route_claim(seen: Seen[RouteEntry]) -> Claim:
    route = seen.record
    hops = " or ".join(hop.via or hop.interface or hop.table or "?" for hop in route.next_hops or ())
    does = {"drop": "drops", "local": "owns", "unresolved": "has no working next hop for"}.get(route.action)
    text = f"{does} {route.prefix}" if does else f"sends {route.prefix} to {hops}"
    text += f", by a {route.protocol} route" if route.protocol else ""
    if route.table not in _MAIN_TABLES:
        return seen.shows(
            f"{route.device} {text}, in its table {route.table}.", "action", "next_hops", "table"
        )
    return seen.shows(f"{route.device} {text}.", "action", "next_hops")
