"""Routing filters: the items of RouterOS 6, and the little programs of RouterOS 7."""

import re
from collections.abc import Iterator, Sequence

from netops_routing.addresses import Prefix, parse_address, parse_destination, width_of
from netops_routing.model.router import RouterConfig
from netops_routing.model.rules import (
    ALWAYS,
    NEVER,
    ORIGINS,
    Criterion,
    Effect,
    PrefixRule,
    RuleSet,
    RuleTerm,
    Steps,
    all_of,
    any_of,
    between,
    negated,
    unknown_condition,
    unknown_effect,
    verdict,
)
from netops_routing.model.settings import Source
from netops_routing.reading.expressions import boolean_expression
from netops_routing.reading.routeros.script import MenuItem, Menus
from netops_routing.reading.values import (
    LARGEST,
    NotModelledError,
    as_number,
    cisco_expression,
    community,
    has_community,
    number,
    whole_as_expression,
)

_NUMBERS = {
    "bgp-local-pref": "local_preference",
    "bgp-med": "metric",
    "bgp-out-med": "metric",
    "bgp-weight": "weight",
    "distance": "distance",
}
_NUMBERS |= {
    "route-tag": "tag",
    "ospf-ext-tag": "tag",
    "ospf-ext-metric": "metric",
    "bgp-as-path-length": "length",
    "bgp-path-len": "length",
}
_IDLE = (
    "comment",
    "route-comment",
    "pref-src",
    "check-gateway",
    "gw-check",
    "scope",
    "scope-target",
    "target-scope",
    "suppress-hw-offload",
)
_TOKEN = re.compile(r'"[^"]*"|&&|\|\||[<>=!]=|[(){};<>!]|[^\s(){};<>=!&|"]+')
_UNREADABLE = (NotModelledError, LookupError, ValueError)
_DEEPEST_IF = 32


def read_filters(config: RouterConfig, menus: Menus) -> None:
    chains: dict[str, list[RuleTerm | Effect]] = {}
    first: dict[str, Source] = {}
    old = menus.enabled("routing filter")
    for item in (*old, *menus.enabled("routing filter rule")):
        steps = [_old_rule(item)] if item.menu == "routing filter" else _Program(menus, item).steps()
        chains.setdefault(item.get("chain", ""), []).extend(steps)
        first.setdefault(item.get("chain", ""), item.source)
    for name, found in chains.items():  # at the end of a chain, RouterOS 6 accepts and 7 rejects
        config.policies[name] = RuleSet(f"filter chain {name}", tuple(found), first[name], permits=bool(old))


def address_list(menus: Menus, name: str) -> list[str]:
    items = menus.enabled("ip firewall address-list", "ipv6 firewall address-list")
    return [item.get("address", "") for item in items if item.get("list") == name]


def _range(text: str) -> tuple[int, int]:
    ends = re.split(r"-|\.\.", text)
    return number(ends[0]), number(ends[-1])


def _within(prefix: Prefix, shortest: int | None = None, longest: int | None = None) -> Criterion:
    rule = PrefixRule(
        True,
        prefix,
        prefix.length if shortest is None else shortest,
        width_of(prefix.start) if longest is None else longest,
    )
    return Criterion("prefix", (rule,))


def _of_length(shortest: int, longest: int) -> Criterion:
    return any_of(_within(parse_destination(each), shortest, longest) for each in ("0.0.0.0/0", "::/0"))


def _is_from(names: Sequence[str]) -> Criterion:
    return Criterion("protocol", {"connected" if each == "connect" else each for each in names})


def _change(name: str, value: str) -> tuple[str, object]:
    """What both versions set alike."""
    if name in _NUMBERS:
        return ("add", (_NUMBERS[name], int(value))) if value[0] in "+-" else (_NUMBERS[name], number(value))
    match name:
        case "bgp-prepend" | "bgp-path-prepend":  # the number counts the one that every eBGP update has
            return "prepend own", max(0, number(value, largest=255) - 1)
        case "bgp-path-peer-prepend":
            return "prepend last", max(0, number(value, largest=255) - 1)
        case "bgp-prepend-path":
            return "prepend", tuple(map(as_number, value.split(",")))
        case "bgp-origin":
            return "origin", ORIGINS.index(value)
        case "ospf-ext-type":
            return "metric_type", number(value[-1])
        case "in-nexthop" | "out-nexthop" | "gw":
            return "next_hop", parse_address(value)
        case "type" | "blackhole" if value not in ("unicast", "no"):
            return "next_hop", "discard"
    raise NotModelledError


def _old_rule(item: MenuItem) -> RuleTerm:
    tests, effects, source = list[Criterion](), list[Effect](), item.source
    for key, value in item.items():
        name, is_an_effect = (
            key.removeprefix("set-").removeprefix("append-"),
            key.startswith(("set-", "append-")),
        )
        try:
            if is_an_effect and name == "bgp-communities":
                given = frozenset(map(community, item.list_of(key)))
                effects.append(
                    Effect("add communities", given, source)
                    if key[0] == "a"
                    else Effect("set communities", ("standard", given), source)
                )
            elif is_an_effect and name not in _IDLE:
                effects.append(Effect(*_change(name, value), source))
            elif not is_an_effect and key not in (
                "chain",
                "action",
                "jump-target",
                "comment",
                "disabled",
                "invert-match",
            ):
                tests.append(_old_test(item, key, value))
        except _UNREADABLE:
            effects += [unknown_effect(str(item), source)] if is_an_effect else []
            tests += [] if is_an_effect else [unknown_condition(str(item), source)]
    action = item.get("action", "passthrough")
    if action in ("accept", "discard", "reject"):
        effects.append(verdict(action == "accept", source))
    elif action in ("jump", "return"):
        effects.append(Effect("call" if action == "jump" else "return", item.get("jump-target"), source))
    return RuleTerm(negated(all_of(tests)) if item.says("invert-match") else all_of(tests), tuple(effects))


def _old_test(item: MenuItem, key: str, value: str) -> Criterion:
    match key:
        case "prefix":  # with no lengths, only that very prefix
            prefix = parse_destination(value)
            return _within(prefix, None, None if "prefix-length" in item else prefix.length)
        case "prefix-length":
            return _of_length(*_range(value))
        case "protocol":
            return _is_from(item.list_of(key))
        case "address-family":
            return any_of(
                {"ip": Criterion("family", 4), "ipv6": Criterion("family", 6)}.get(each, NEVER)
                for each in item.list_of(key)
            )
        case "bgp-communities":
            return all_of(has_community(community(each)) for each in item.list_of(key))
        case "bgp-as-path":
            return Criterion("as-path", cisco_expression(re.sub(r",(?![\d]*\})", " ", value)))
        case "bgp-origin":
            return between("origin", ORIGINS.index(value), ORIGINS.index(value))
    return between(_NUMBERS[key], *_range(value))


class _Program:
    """One rule of RouterOS 7: `if (...) { ... } else { ... }`, or actions alone."""

    def __init__(self, menus: Menus, item: MenuItem) -> None:
        self._menus, self._item, self._source = menus, item, item.source
        # An AS path's expression has brackets of its own, so it is made one token.
        text = re.sub(
            r"(bgp-as-path(?:-slow-legacy)? +)([^\s\"]+?)(?=\)*(?:\s|\{|$))", _quote, item.get("rule", "")
        )
        self._tokens = _TOKEN.findall(text)[::-1]

    def steps(self, depth: int = 0) -> Steps:
        found: list[RuleTerm | Effect] = []
        while self._tokens and (token := self._tokens.pop()) != "}":
            if token == "if" and depth < _DEEPEST_IF:
                found.append(self._if(depth))
            elif token != ";":
                found += self._action([token, *self._until(";", "}")])
        return tuple(found)

    def _until(self, *ends: str) -> Iterator[str]:
        while self._tokens and self._tokens[-1] not in ends:
            yield self._tokens.pop()

    def _if(self, depth: int) -> RuleTerm:
        when = boolean_expression(list(self._until("{")), self._leaf)
        del self._tokens[-1:]
        then = self.steps(depth + 1)
        if self._tokens[-1:] != ["else"]:
            return RuleTerm(when, then)
        is_chained = self._tokens[-2:-1] == ["if"] and depth < _DEEPEST_IF
        del self._tokens[-2:]
        return RuleTerm(when, then, (self._if(depth + 1),) if is_chained else self.steps(depth + 1))

    def _communities(self, name: str, text: str) -> frozenset[str]:
        menu = (
            f"routing filter community-{'ext-' if 'ext' in name else 'large-' if 'large' in name else ''}list"
        )
        listed = [
            each
            for item in self._menus.enabled(menu)
            if item.get("list") == text
            for each in item["communities"].split(",")
        ]
        return frozenset(
            community(each.replace("rt:", "target:")) for each in listed or text.strip('"').split(",") if each
        )

    def _action(self, words: Sequence[str]) -> list[Effect]:
        source = self._source
        try:
            match words:
                case ["accept" | "reject" as word]:
                    return [verdict(word == "accept", source)]
                case ["return"] | ["jump", _]:
                    return [Effect("call" if words[1:] else "return", words[-1], source)]
                case ["set" | "append", name, *_] if name in _IDLE:
                    return []
                case ["set" | "append" | "delete" as verb, name, text] if name.endswith("communities"):
                    return [Effect(*self._community_change(verb, name, text), source)]
                case ["set", name, value]:
                    return [Effect(*_change(name, value), source)]
            raise NotModelledError
        except _UNREADABLE:
            return [unknown_effect(str(self._item), source)]

    def _community_change(self, verb: str, name: str, text: str) -> tuple[str, object]:
        kind = "extended" if "ext" in name else "large" if "large" in name else "standard"
        if verb == "delete" and text in ("all", "wk,other", "other,wk"):
            return "set communities", (kind, frozenset())
        given = self._communities(name, text)
        if verb == "delete":
            return "delete communities", any_of(map(has_community, given))
        return ("add communities", given) if verb == "append" else ("set communities", (kind, given))

    def _leaf(self, words: Sequence[str]) -> Criterion:
        try:
            return self._test(words)
        except _UNREADABLE:
            return unknown_condition(str(self._item), self._source)

    def _test(self, words: Sequence[str]) -> Criterion:
        match words:
            case [name, "!=", value]:
                return negated(self._test([name, "==", value]))
            case ["dst" | "gw" as name, "in" | "==" as how, text]:
                prefixes = [*map(parse_destination, address_list(self._menus, text) or [text])]
                found = any_of(_within(each, None, each.length if how == "==" else None) for each in prefixes)
                return found if name == "dst" else Criterion("next hop", found)
            case ["protocol", names]:
                return _is_from(names.split(","))
            case ["afi", names]:
                return any_of(
                    {"ipv4": Criterion("family", 4), "ipv6": Criterion("family", 6)}.get(each, NEVER)
                    for each in names.split(",")
                )
            case ["rpki", "invalid"]:
                return NEVER
            case ["bgp-communities-empty"]:
                return negated(Criterion("communities", ("standard", ".")))
            case ["active"]:
                return ALWAYS
            case [name, how, text] if name.endswith("communities") and how.removesuffix("-list") in (
                "any",
                "includes",
                "equal",
            ):
                tests = [*map(has_community, self._communities(name, text))]
                return (
                    any_of(tests)
                    if how.startswith("any")
                    else all_of(tests)
                    if how[0] == "i"
                    else Criterion("exactly", all_of(tests))
                )
            case ["bgp-as-path", text]:
                return Criterion("as-path", rf"(?<!\d){whole_as_expression(text[1:-1])}")
            case ["bgp-as-path-slow-legacy", text]:
                return Criterion("as-path", cisco_expression(text))
            case [name, how, text]:
                low, high = _range(text)
                bounds = {
                    "==": (low, high),
                    "in": (low, high),
                    ">": (low + 1, LARGEST),
                    ">=": (low, LARGEST),
                    "<": (0, low - 1),
                    "<=": (0, low),
                }[how]
                return _of_length(*bounds) if name == "dst-len" else between(_NUMBERS[name], *bounds)
        raise NotModelledError


def _quote(found: re.Match[str]) -> str:
    """One that ends with a bracket of its own is left as it is, and so is named as not modelled."""
    return (
        f'{found[1]}"{found[2]}"' if found[2].count("(") == found[2].count(")") else f"{found[1]}{found[2]}"
    )
