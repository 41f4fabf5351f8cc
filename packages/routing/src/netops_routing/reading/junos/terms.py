"""One term of a policy statement. Conditions of one kind are alternatives, and all kinds must hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from netops_routing.addresses import Prefix, looks_like_address, parse_address, prefix_of, width_of
from netops_routing.model.router import RouterConfig
from netops_routing.model.rules import (
    ALWAYS,
    NEVER,
    ORIGINS,
    Criterion,
    Effect,
    PrefixRule,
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
from netops_routing.reading.junos.lines import SetLine, prefix_in, table_of, unit_name
from netops_routing.reading.values import (
    LARGEST,
    NotModelledError,
    as_number,
    checked,
    community,
    has_community,
    number,
    whole_as_expression,
)

_PROTOCOLS = {"direct": "connected", "ospf2": "ospf", "ospf3": "ospf"}
_NUMBERS = {
    "local-preference": "local_preference",
    "metric": "metric",
    "tag": "tag",
    "preference": "distance",
}
_IDLE = (
    *(
        "aigp-originate",
        "load-balance",
        "damping",
        "forwarding-class",
        "source-class",
    ),
    *(
        "destination-class",
        "priority",
        "trace",
        "color",
        "color2",
        "tag2",
        "metric2",
    ),
    *(
        "preference2",
        "cos-next-hop-map",
        "validation-state",
        "multipath-resolve",
    ),
    *(
        "install-nexthop",
        "tunnel-attribute",
        "prefix-segment",
        "label-allocation",
    ),
)
_LITERAL = re.compile(r"[a-z-]+|(?:[a-z-]+:[\d.]+|\d+)L?:\d+(?::\d+)?")
_UNREADABLE = (NotModelledError, LookupError, ValueError)


@dataclass
class PolicyLists:
    prefixes: dict[str, list[Prefix]] = field(default_factory=dict)
    filters: dict[str, list[SetLine]] = field(default_factory=dict)
    communities: dict[str, list[str]] = field(default_factory=dict)
    inverted: set[str] = field(default_factory=set)
    paths: dict[str, list[str]] = field(default_factory=dict)
    conditions: dict[str, list[str]] = field(default_factory=dict)


def compiled_term(
    config: RouterConfig, lists: PolicyLists, policy: str, name: str, lines: Sequence[SetLine]
) -> RuleTerm:
    reader = _TermReader(
        config,
        lists,
        f"policy-statement {policy}{f' term {name}' if name else ''}",
        f"term {name}" if name else "",
    )
    return reader.term([line for line in lines if line.words[1:] and not line.is_stub])


class _TermReader:
    def __init__(self, config: RouterConfig, lists: PolicyLists, title: str, where: str) -> None:
        self._config, self._lists, self._title, self._where = config, lists, title, where
        self._filters: dict[PrefixRule, list[SetLine]] = {}
        """Each route filter, with the actions of its own."""
        self._chains: list[PrefixRule] = []
        """The prefixes that `through` names."""

    def _text(self, line: SetLine) -> str:
        text = f"{self._title}: {' '.join(line.words)}"
        if line.source.is_typed:
            self._config.note(text, line.source, "typed")
        return text

    def term(self, lines: Sequence[SetLine]) -> RuleTerm:
        kinds: dict[str, list[Criterion]] = {}
        for line in (each for each in lines if each.words[0] != "then"):
            side, word, *rest = line.words
            try:
                found = self._from(line, word, rest) if side == "from" else _to(word, rest)
            except _UNREADABLE:
                found = unknown_condition(self._text(line), line.source)
            kind = (
                "prefix" if word.startswith(("prefix-list", "route-filter")) else word.removesuffix("-group")
            )
            kind += f" {rest}" if word == "community-count" else ""  # two of these make a range
            kinds.setdefault(f"{side} {kind}", []).append(found)
        then = self._actions(
            [line._replace(words=line.words[1:]) for line in lines if line.words[0] == "then"]
        )
        if self._chains:
            kinds["from prefix"].append(Criterion("prefix", tuple(self._chains)))
        if self._filters:
            kinds["from prefix"].append(self._longest_match(set(self._filters)))
        if acting := [rule for rule, own in self._filters.items() if own]:  # in place of the term's actions
            acting.sort(key=lambda rule: -rule.prefix.length)
            then = (RuleTerm(self._longest_match(set(acting)), self._actions_of_first(acting), then),)
        return RuleTerm(all_of(map(any_of, kinds.values())), then)

    def _actions_of_first(self, rules: Sequence[PrefixRule]) -> Steps:
        """Of some route filters, one of which matches. They are halved, since there may be thousands."""
        if len(rules) == 1:
            return self._actions(self._filters[rules[0]])
        first, rest = tuple(rules[: len(rules) // 2]), rules[len(rules) // 2 :]
        return (
            RuleTerm(Criterion("prefix", first), self._actions_of_first(first), self._actions_of_first(rest)),
        )

    def _longest_match(self, wanted: set[PrefixRule]) -> Criterion:
        """Only the filters with the longest prefix that covers a route are tried."""
        rules = [rule._replace(permits=rule in wanted) for rule in self._filters]
        ends = [
            PrefixRule(False, each, each.length, width_of(each.start))
            for each in dict.fromkeys(rule.prefix for rule in rules)
        ]
        return Criterion("prefix", tuple(sorted([*rules, *ends], key=lambda rule: -rule.prefix.length)))

    def _filter(self, line: SetLine, prefix: Prefix, words: Sequence[str]) -> None:
        length, width = prefix.length, width_of(prefix.start)
        match words:
            case ["exact" | "orlonger" | "longer" as kind, *actions]:
                bounds = {
                    "exact": (length, length),
                    "orlonger": (length, width),
                    "longer": (length + 1, width),
                }[kind]
            case ["through", text]:
                last = prefix_in(text)
                steps = (prefix_of(last.start, each) for each in range(length, last.length + 1))
                self._chains += (PrefixRule(True, each, each.length, each.length) for each in steps)
                return
            case ["upto" | "prefix-length-range" as kind, text, *actions]:
                ends = [number(each.strip("/")) for each in text.split("-")]
                bounds = (length if kind == "upto" else ends[0], ends[-1])
            case _:
                raise NotModelledError
        own = self._filters.setdefault(PrefixRule(True, prefix, *bounds), [])
        own += [line._replace(words=tuple(actions))] if actions else []

    def _from(self, line: SetLine, word: str, rest: Sequence[str]) -> Criterion:
        lists = self._lists
        match [word, *rest]:
            case ["route-filter", text, *how]:
                self._filter(line, prefix_in(text), how)
            case ["route-filter-list", name]:
                for each in lists.filters.get(name, ()):
                    self._filter(each, prefix_in(each.words[0]), each.words[1:])
            case ["prefix-list-filter", name, *how]:
                for prefix in lists.prefixes.get(name, ()):
                    self._filter(line, prefix, how)
            case ["prefix-list", name]:
                return Criterion(
                    "prefix",
                    tuple(
                        PrefixRule(True, each, each.length, each.length)
                        for each in lists.prefixes.get(name, ())
                    ),
                )
            case _:
                return self._of_a_route(word, rest)
        return NEVER  # route filters are judged together

    def _of_a_route(self, word: str, rest: Sequence[str]) -> Criterion:
        lists = self._lists
        match [word, *rest]:
            case ["protocol", name]:
                return Criterion("protocol", {_PROTOCOLS.get(name, name)})
            case ["community", name]:
                found = all_of(map(_has_member, lists.communities[name]))
                return negated(found) if name in lists.inverted else found
            case ["as-path" | "as-path-group", name]:
                patterns = lists.paths[name if word == "as-path" else f"group {name}"]
                return any_of(Criterion("as-path", f"^{whole_as_expression(each)}$") for each in patterns)
            case ["tag" | "metric" | "local-preference", value]:
                return between(_NUMBERS[word], number(value), number(value))
            case ["origin", name]:
                return between("origin", ORIGINS.index(name), ORIGINS.index(name))
            case ["validation-database", "invalid"]:
                return NEVER
            case ["as-path-calc-length" | "community-count", value, how]:
                return between(
                    "communities" if word == "community-count" else "length",
                    0 if how == "orlower" else number(value),
                    LARGEST if how == "orhigher" else number(value),
                )
            case ["neighbor" | "next-hop", text]:
                return Criterion("learnt from" if word == "neighbor" else "next hop", _is_address(text))
            case ["interface", name]:
                return Criterion("port", {unit_name(name)})
            case ["family", name]:
                return {"inet": Criterion("family", 4), "inet6": Criterion("family", 6)}.get(name, NEVER)
            case ["rib", name]:
                return Criterion("family", table[1]) if (table := table_of(name)) else NEVER
            case ["instance", name]:
                return Criterion("protocol", {f"vrf {'' if name == 'master' else name}"})
            case ["level", level]:
                return Criterion("protocol", {f"level {level}"})
            case ["route-type", "internal" | "external" as kind]:
                return Criterion("protocol", {"ibgp" if kind == "internal" else "ebgp"})
            case ["external", *kind]:
                return Criterion("protocol", {f"external {each}" for each in kind[1:] or "12"})
            case ["policy", name] if name[0] not in "(!":
                return Criterion("policy", name)
            case ["condition", name]:
                words = lists.conditions[name]
                table = table_of(words[words.index("table") + 1])
                exists = Criterion(
                    "route exists",
                    (table and table[0], prefix_in(next(filter(looks_like_address, words), ""))),
                )
                return Criterion("on export", exists)  # in any other policy it always holds
        raise NotModelledError

    def _actions(self, lines: Sequence[SetLine]) -> Steps:
        """Whatever their order, those that change the route come before the one that ends the term."""
        changes: dict[object, Effect] = {}
        ends: dict[str, Effect | None] = {}
        for line in lines:
            source = line.source
            match line.words:
                case ["accept" | "reject"] | ["next", _] if line.is_inherited and ends:
                    pass  # a group's yields to the term's own
                case ["default-action", _] if line.is_inherited and "default" in changes:
                    pass
                case ["accept" | "reject" as word]:
                    ends["verdict"] = verdict(word == "accept", source, self._where)
                case ["next", "term" | "policy" as word]:
                    ends["next"] = Effect("return", None, source) if word == "policy" else None
                case ["default-action", word]:
                    changes["default"] = Effect("default", word == "accept", source)
                case [word, *_] if word not in _IDLE:
                    try:
                        effect = Effect(*self._change(line.words), source)
                    except _UNREADABLE:
                        effect = unknown_effect(self._text(line), source)
                    key = line.words if word == "community" else word
                    changes[key] = changes.get(key, effect) if line.is_inherited else effect
        end = ends.get("next", ends.get("verdict"))
        return *changes.values(), *filter(None, [end])

    def _change(self, words: Sequence[str]) -> tuple[str, object]:
        match words:
            case [word, "add" | "subtract" as how, value] if word in _NUMBERS:
                return "add", (_NUMBERS[word], number(value) * (1 if how == "add" else -1))
            case [word, value] if word in _NUMBERS:
                return _NUMBERS[word], number(value)
            case ["origin", name]:
                return "origin", ORIGINS.index(name)
            case ["as-path-prepend" | "as-path-expand", numbers]:
                return "prepend", tuple(map(as_number, numbers.split()))
            case ["as-path-expand", "last-as", *count]:
                return "prepend last", number(count[-1], largest=32) if count else 1
            case ["community", "delete" | "-", name]:
                return "delete communities", any_of(map(_has_member, self._lists.communities[name]))
            case ["community", how, name]:
                given = frozenset(
                    _literal(each) for each in self._lists.communities[name] if _LITERAL.fullmatch(each)
                )
                return (
                    ("add communities", given) if how in ("add", "+") else ("set communities", ("all", given))
                )
            case ["next-hop", word]:
                named = {"self": None, "peer-address": "peer", "discard": "discard", "reject": "discard"}
                return "next_hop", named[word] if word in named else parse_address(word)
            case ["external", "type", value]:
                return "metric_type", number(value)
        raise NotModelledError


def _to(word: str, rest: Sequence[str]) -> Criterion:
    match [word, *rest]:
        case ["level", level]:
            return Criterion("to level", number(level))
        case ["neighbor", text]:
            return Criterion("neighbor", _is_address(text))
        case ["rib", name]:
            table = table_of(name)
            return all_of([Criterion("table", table[0]), Criterion("family", table[1])]) if table else NEVER
        case ["protocol" | "instance", _]:
            return ALWAYS
    raise NotModelledError


def _is_address(text: str) -> Criterion:
    prefix = prefix_in(text)
    return Criterion("prefix", (PrefixRule(True, prefix, prefix.length, width_of(prefix.start)),))


def _literal(member: str) -> str:
    return community(member.replace("L:", ":"))


def _has_member(member: str) -> Criterion:
    if _LITERAL.fullmatch(member):
        return has_community(_literal(member))
    if all(part == "*" or part.isalnum() for part in member.split(":")):  # a whole field may be a wildcard
        return Criterion("community", f"^{member.replace('*', '[0-9.]+')}$")
    pattern = checked(re.sub(r"(?<![^:^])\*", ".*", member))
    names_a_type = re.search("[a-z]{2}", member)  # or else it is not for extended and large ones
    return Criterion("community", pattern if names_a_type else f"^(?![a-z]).*?(?:{pattern})")
