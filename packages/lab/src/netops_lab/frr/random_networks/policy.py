"""Prefix lists and route maps.

With shortest AS paths BGP has one stable state, and filters keep it so. Local preference and weight could
add a second. So a transit AS uses them only for a neighbour's own prefixes, heard from that neighbour; an AS
that passes nothing on uses them freely.
"""

from collections.abc import Sequence

from netops_lab.frr.random_networks.draft import ConfigurationDraft, Statement
from netops_lab.frr.random_networks.plan import AutonomousSystem, Family, PlannedRouter

Named = tuple[str, list[Statement]]


def matching(
    draft: ConfigurationDraft, family: Family, entries: Sequence[str], actions: Sequence[str] = ()
) -> Named:
    """A route map that lets through only what these prefix list entries permit."""
    route_map = _RouteMap(draft, family, "ONLY")
    route_map.entry("permit", route_map.match_prefixes(*entries), *actions)
    return route_map.name, route_map.statements


def own_prefixes(family: Family, system: AutonomousSystem) -> str:
    """Longer prefixes in its block belong to other systems."""
    return f"permit {family.public(system.block, 0, 16)} le {family.length(24)}"


def filter_entries(draft: ConfigurationDraft, family: Family) -> list[str]:
    everything = family.pick("0.0.0.0/0 le 32", "::/0 le 128")
    return [f"deny {_some_prefixes(draft, family)}", f"permit {everything}"]


def tag(draft: ConfigurationDraft, system: AutonomousSystem) -> str:
    return f"{system.asn}:{draft.random.choice([100, 200])}"


def inbound(
    draft: ConfigurationDraft, family: Family, router: PlannedRouter, neighbour: AutonomousSystem | None
) -> Named:
    """`neighbour` is None for a peer group, whose members may be of any AS."""
    random, route_map = draft.random, _RouteMap(draft, family, "IN")
    if draft.chance(0.3):
        route_map.entry("deny", route_map.match_something())
    scope = None
    if not router.system.is_transit:
        scope = f"permit {family.public(0, 0, 8)} ge {family.length(16)}"
    elif neighbour:
        scope = own_prefixes(family, neighbour)
    if scope and draft.chance(0.7):
        exception = [f"deny {_some_prefixes(draft, family)}"] if draft.chance(0.3) else []
        matches = [route_map.match_prefixes(*exception, scope)]
        if draft.chance(0.4):
            matches.append(random.choice([route_map.match_path, route_map.match_community])())
        preference = random.choice(
            ["local-preference 50", "local-preference 150", "local-preference 200", "weight 100"]
        )
        route_map.entry("permit", *matches, f"set {preference}")
    if draft.chance(0.4):
        route_map.entry("permit", route_map.match_something(), _marking(draft, router.system))
    if draft.chance(0.93):
        route_map.entry("permit")
    return route_map.finished()


def outbound(draft: ConfigurationDraft, family: Family, router: PlannedRouter) -> Named:
    random, route_map, system = draft.random, _RouteMap(draft, family, "OUT"), router.system
    prepend = "set as-path prepend" + f" {system.asn}" * random.randint(1, 3)
    if not system.is_transit:
        route_map.entry("deny", route_map.match_path("deny ^$", "permit .*"))
    if draft.chance(0.25):
        route_map.entry("deny", route_map.match_something())
    if draft.chance(0.7):
        steer = prepend if system.prepends else f"set metric {random.choice([5, 50, 500])}"
        actions = [steer] * draft.chance(0.7) + [_marking(draft, system)] * draft.chance(0.6)
        route_map.entry("permit", route_map.match_prefixes(own_prefixes(family, system)), *actions)
    if draft.chance(0.4):
        action = prepend if system.prepends and draft.chance(0.6) else _marking(draft, system)
        route_map.entry("permit", route_map.match_something(), action)
    route_map.entry("permit")
    return route_map.finished()


def _marking(draft: ConfigurationDraft, system: AutonomousSystem) -> str:
    community = f"community {tag(draft, system)}"
    choices = [community, f"{community} additive", "community no-export", "community none"]
    return "set " + draft.random.choice(
        [*choices, community, "origin incomplete", "origin igp", "origin egp"]
    )


def _some_prefixes(draft: ConfigurationDraft, family: Family) -> str:
    router = draft.random.choice(draft.plan.routers)
    block = family.public(router.system.block, 0, 16)
    return draft.random.choice(
        [
            router.customers(family),
            f"{router.customers(family, 20)} le {family.length(24)}",
            f"{block} ge {family.length(24)}",
            f"{block} ge {family.length(17)} le {family.length(22)}",
            f"{block} le {family.length(20)}",
        ]
    )


class _RouteMap:
    def __init__(self, draft: ConfigurationDraft, family: Family, stem: str) -> None:
        self._draft, self._family, self._sequence = draft, family, 0
        self.name = draft.name(stem)
        self.statements: list[Statement] = []

    def entry(self, action: str, *lines: str) -> None:
        self._sequence += 10
        head = f"route-map {self.name} {action} {self._sequence}"
        self.statements += [(head, line) for line in lines] or [(head,)]

    def finished(self) -> Named:
        if not self._sequence:
            self.entry("permit")
        return self.name, self.statements

    def match_something(self) -> str:
        if self._draft.chance(0.4):
            return self.match_prefixes(f"permit {_some_prefixes(self._draft, self._family)}")
        return self.match_path() if self._draft.chance(0.5) else self.match_community()

    def match_prefixes(self, *entries: str) -> str:
        name, statements = self._draft.prefix_list(self._family, *entries)
        self.statements += statements
        return f"match {self._family.ip} address prefix-list {name}"

    def match_path(self, *entries: str) -> str:
        random, name = self._draft.random, self._draft.name("PATH")
        asn = random.choice(self._draft.plan.systems).asn
        pattern = random.choice([f"_{asn}_", f"_{asn}$", f"^{asn}_", "^[0-9]+$", "^[0-9]+_[0-9]+$"])
        for number, entry in enumerate(entries or [f"permit {pattern}"], 1):
            self.statements.append((f"bgp as-path access-list {name} seq {5 * number} {entry}",))
        return f"match as-path {name}"

    def match_community(self) -> str:
        name = self._draft.name("TAGS")
        for number, system in enumerate(self._draft.random.sample(self._draft.plan.systems, 2), 1):
            entry = f"{'deny' if self._draft.chance(0.15) else 'permit'} {tag(self._draft, system)}"
            self.statements.append((f"bgp community-list standard {name} seq {5 * number} {entry}",))
        return f"match community {name}"
