"""Applying a routing policy to a route."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from netops_routing.addresses import Prefix, family_of, prefix_of, width_of
from netops_routing.model.route_maps import list_condition
from netops_routing.model.router import RouterConfig, Vrf
from netops_routing.model.rules import Criterion, Effect, RuleSet, RuleTerm, Steps, holds
from netops_routing.model.settings import Source, Unmodelled
from netops_routing.model.wellknown import COMMUNITIES
from netops_routing.routes import BgpPath, Refusal, as_path_text

_DEEPEST_CALL = 16
_LARGEST = 2**32 - 1
_BLANK = BgpPath(Source("", 0))
_OF_THE_PREFIX = {"prefix", "family", "source", "destination", "ip protocol", "neighbor"}


@dataclass(slots=True)
class PolicyRun:
    """One route on its way through one router's policy."""

    vrf: Vrf
    prefix: Prefix
    path: BgpPath = _BLANK
    neighbor: int | None = None
    level: int | None = None
    """The IS-IS level that it is to enter."""
    has_route: Callable[[Vrf, Prefix], bool] | None = None
    on_unknown: Callable[[Vrf, Unmodelled], None] | None = None
    is_export: bool = False
    _original: BgpPath | None = None
    _permits: bool = False
    _skip_to: int = 0
    _depth: int = 0

    def through(self, name: str) -> BgpPath | Refusal:
        if (rules := self.vrf.config.policy(name)) is None:
            return _without(self.vrf, name) or self.path
        self._permits, self._original = rules.permits, self.path if rules.tests_the_original else None
        end = self._called(rules)
        if isinstance(end, Refusal):
            return end
        return self.path if end == "accept" or self._permits else _unmatched(self.vrf, rules)

    def _called(self, rules: RuleSet) -> str | Refusal | None:
        if self._depth > _DEEPEST_CALL:  # a router refuses policies that call each other in a circle
            return None
        self._depth += 1
        end = self._run(rules, rules.steps)
        self._depth, self._skip_to = self._depth - 1, 0
        return None if end == "return" else end

    def _run(self, rules: RuleSet, steps: Steps) -> str | Refusal | None:
        for step in steps:
            if isinstance(step, Effect):
                end = self._do(rules, step)
            elif 0 < step.place < self._skip_to:
                continue
            else:
                end = self._run(rules, step.then if self._holds(step.when) else step.otherwise)
            if end:
                return end
        return None

    def _holds(self, condition: Criterion) -> bool:
        """One that is not modelled is taken to hold, and named if that decides it."""
        if (found := holds(condition, self.test)) is None and self.on_unknown:
            for note in _unknowns(condition):
                self.on_unknown(self.vrf, note)
        return found is not False

    def _do(self, rules: RuleSet, effect: Effect) -> str | Refusal | None:
        kind, value, source = effect
        match kind:
            case "accept" | "return":
                return kind
            case "reject":
                return _denial(self.vrf, rules, effect)
            case "default":
                self._permits = value
            case "skip":
                self._skip_to = value
            case "call":
                return self._called(called) if (called := self.vrf.config.policy(value)) else None
            case "unknown":
                if self.on_unknown:
                    self.on_unknown(self.vrf, value)
            case _:
                changed = self._changed(kind, value)
                self.path = self.path._replace(**changed, sources=(*self.path.sources, (kind, source)))
        return None

    def _changed(self, kind: str, value: Any) -> dict[str, Any]:
        path = self.path
        match kind:
            case "add":
                return {value[0]: min(_LARGEST, max(0, (getattr(path, value[0]) or 0) + value[1]))}
            case "prepend":
                return {"as_path": (*value, *path.as_path)}
            case "prepend last":
                return {"as_path": path.as_path[:1] * value + path.as_path}
            case "prepend own":
                own = (self.vrf.bgp.asn,) if self.vrf.bgp else ()
                return {"as_path": own * value + path.as_path}
            case "add communities":
                return {"communities": path.communities | value}
            case "set communities":
                replaced, new = value
                kept = (each for each in path.communities if replaced not in ("all", kind_of_community(each)))
                return {"communities": new.union(kept)}
            case "delete communities":
                kept = (each for each in path.communities if not self._holds_for(value, each))
                return {"communities": frozenset(kept)}
            case "next_hop" if value == "discard":
                return {"discards": True}
            case "next_hop" if value == "peer":
                return {"next_hop": self.neighbor}
            case "next_hop" if value == "unchanged" or (value and family_of(value) != self.prefix.family):
                return {}
        return {kind: value}

    def _holds_for(self, condition: Criterion, community: str) -> bool:
        alone = PolicyRun(self.vrf, self.prefix, _BLANK._replace(communities=frozenset({community})))
        return bool(holds(condition, alone.test))

    def _holds_of(self, condition: Criterion, ip: int | None) -> bool | None:
        return ip is not None and holds(condition, PolicyRun(self.vrf, prefix_of(ip)).test)

    def test(self, condition: Criterion) -> bool | None:
        (kind, value), prefix, path = condition, self.prefix, self._original or self.path
        match kind:
            case "prefix":
                for permits, wide, shortest, longest in value:
                    if shortest <= prefix.length <= longest and wide.covers(prefix):
                        return bool(permits)
                return False
            case "family":
                return bool(prefix.family == value)
            case (
                "source"
            ):  # an access list takes the network for the source, and the mask for the destination
                return any(prefix.start & ~wild == start for start, wild in value)
            case "destination":
                mask = (1 << width_of(prefix.start)) - (1 << prefix.free_bits)
                return any(mask & ~wild == start for start, wild in value)
            case "community":
                numbers = (COMMUNITIES[each] for each in path.communities if each in COMMUNITIES)
                return any(re.search(value, each) for each in (*path.communities, *numbers))
            case "communities":
                return bool(re.search(value[1], _text_of(path.communities, value[0])))
            case "every community":
                return bool(path.communities) and all(
                    self._holds_for(value, each) for each in path.communities
                )
            case "exactly":  # it holds, and would not without any one of the communities
                fewer = (path._replace(communities=path.communities - {each}) for each in path.communities)
                runs = (PolicyRun(self.vrf, prefix, each) for each in fewer)
                return holds(value, self.test) and not any(holds(value, each.test) for each in runs)
            case "as-path":
                return bool(re.search(value, as_path_text(path)))
            case "number":
                counts = {"length": len(path.as_path), "communities": len(path.communities)}
                held = counts[value[0]] if value[0] in counts else getattr(path, value[0]) or 0
                return bool(value[1] <= held <= value[2])
            case "protocol":
                return not path.protocols.isdisjoint(value)
            case "port":
                return not path.ports.isdisjoint(value)
            case "table":
                return bool(self.vrf.table == value)
            case "to level":
                return self.level in (None, value)
            case "next hop":
                return self._holds_of(value, path.next_hop)
            case "neighbor":
                return self._holds_of(value, self.neighbor)
            case "learnt from":
                return self._holds_of(value, path.learnt.address if path.learnt else self.neighbor)
            case "on export":
                return holds(value, self.test) if self.is_export else True
            case "route exists" if self.has_route:
                return self.has_route(self.vrf.config.vrfs.get(value[0], self.vrf), value[1])
            case "policy":
                return self._subroutine(value)
        return True if kind == "ip protocol" else None

    def _subroutine(self, name: str) -> bool:
        """What it sets stays set."""
        if (rules := self.vrf.config.policy(name)) is None:
            return False
        outer, self._permits = self._permits, rules.permits
        end = self._called(rules)
        permits, self._permits = self._permits, outer
        return end == "accept" or (end is None and permits)


def kind_of_community(community: str) -> str:
    head = community.partition(":")[0]
    return "standard" if head == community or head.isdecimal() else "large" if head == "large" else "extended"


def _text_of(communities: frozenset[str], kind: str) -> str:
    """As a router prints those of one kind, for a regular expression."""
    held = (each.removeprefix("large:") for each in communities if kind_of_community(each) == kind)
    ordered = sorted(held, key=lambda each: [part.zfill(10) for part in each.split(":")])
    return " ".join(ordered).replace("target:", "RT:").replace("origin:", "SoO:")


def _unknowns(condition: Criterion) -> Iterator[Unmodelled]:
    kind, value = condition
    if kind == "unknown":
        yield value
    elif isinstance(value, Criterion):
        yield from _unknowns(value)
    elif kind in ("all", "any", "first"):
        for each in value:
            yield from _unknowns(each[0] if kind == "first" else each)


def _without(vrf: Vrf, name: str) -> Refusal | None:
    dialect = vrf.config.dialect
    why = f"{vrf.config.name} has no {dialect.policy_word} {name}, which denies everything"
    return None if dialect.missing_policy_permits else Refusal(why)


def _unmatched(vrf: Vrf, rules: RuleSet) -> Refusal:
    part = "clause" if rules.title.startswith("route map") else "part"
    return Refusal(f"no {part} of {vrf.config.name}'s {rules.title} accepts it", rules.source)


def _denial(vrf: Vrf, rules: RuleSet, effect: Effect) -> Refusal:
    where = f" in {effect.value}" if effect.value else ""
    return Refusal(f"{vrf.config.name}'s {rules.title} denies it{where}", effect.source)


def list_permits(vrf: Vrf, kind: str, name: str, prefix: Prefix, path: BgpPath = _BLANK) -> bool:
    """`kind` is the word by which a neighbour is given the list."""
    kinds = {"prefix-list": ("ip", "ipv6"), "distribute-list": ("acl", "ipv6 acl")}.get(
        kind, ("as-path",) * 2
    )
    condition = list_condition(vrf.config.lists, vrf.config.dialect, kinds[prefix.family == 6], name)
    return holds(condition, PolicyRun(vrf, prefix, path).test) is not False


def certain_refusal(vrf: Vrf, name: str, prefix: Prefix, neighbor: int | None) -> Refusal | None:
    """If a policy refuses every path to a prefix, nobody needs to work those paths out."""
    if (rules := vrf.config.policy(name)) is None:
        return _without(vrf, name)
    run, defaults = PolicyRun(vrf, prefix, neighbor=neighbor), {rules.permits}

    def test(condition: Criterion) -> bool | None:
        return run.test(condition) if condition.kind in _OF_THE_PREFIX else None

    def ends(within: RuleSet, steps: Steps, depth: int) -> list[str | Refusal]:
        """All the ways in which some steps may end. "on" is by reaching their end."""
        found: list[str | Refusal] = []
        for step in steps:
            now: list[str | Refusal] = ["on"]
            if isinstance(step, RuleTerm):
                is_met = holds(step.when, test)
                now = ends(within, step.then, depth) if is_met is not False else []
                now += [] if is_met else ends(within, step.otherwise, depth)
            elif step.kind in ("accept", "return", "skip", "unknown"):  # the last two may pass a reject by
                now = ["return" if step.kind == "return" else "accept"]
            elif step.kind == "default":
                defaults.add(step.value)
            elif step.kind == "reject":
                now = [_denial(vrf, within, step)]
            elif step.kind == "call" and depth < _DEEPEST_CALL and (called := vrf.config.policy(step.value)):
                now = ["on" if each == "return" else each for each in ends(called, called.steps, depth + 1)]
            if "accept" in now:
                return ["accept"]
            found += [each for each in now if each != "on"]
            if "on" not in now:
                return found
        return [*found, "on"]

    last = (possible := ends(rules, rules.steps, 0))[-1]
    if "accept" in possible or (any(defaults) and not all(isinstance(each, Refusal) for each in possible)):
        return None
    return last if isinstance(last, Refusal) else _unmatched(vrf, rules)


def highest_set(config: RouterConfig, name: str | None, attribute: str, otherwise: int) -> int:
    """The most that a policy can make of a weight or a local preference."""
    if not (rules := name and config.policy(name)):
        return otherwise
    waiting, highest = list(rules.steps), otherwise
    for step in waiting:
        if isinstance(step, RuleTerm):
            waiting += (*step.then, *step.otherwise)
            highest = _LARGEST if step.when.kind == "policy" else highest
        elif step.kind in (attribute, "add", "call"):
            highest = max(highest, step.value if step.kind == attribute else _LARGEST)
    return highest
