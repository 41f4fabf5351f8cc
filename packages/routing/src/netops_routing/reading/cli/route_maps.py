"""Route maps, and the lists that they match against."""

from collections.abc import Callable, Sequence
from functools import partial

from netops_routing.addresses import DEFAULT, parse_address, take_prefix, width_of
from netops_routing.model.dialects import EOS
from netops_routing.model.route_maps import Clause, ListRule
from netops_routing.model.router import RouterConfig
from netops_routing.model.rules import (
    NEVER,
    ORIGINS,
    Criterion,
    PrefixRule,
    all_of,
    any_of,
    between,
    unknown_condition,
    unknown_effect,
)
from netops_routing.model.settings import Statements, Unmodelled, quoted
from netops_routing.reading.cli.statement import FAMILIES, PROTOCOLS, Mode, Statement, port_named
from netops_routing.reading.values import (
    NotModelledError,
    as_number,
    cisco_expression,
    community,
    has_community,
    number,
)

ACTIONS = {"permit": True, "deny": False}
_COMMUNITY_LISTS = {
    "community-list": "standard",
    "extcommunity-list": "extended",
    "large-community-list": "large",
}
_MATCHED_LISTS = {
    "community": "community",
    "extcommunity": "extended",
    "large-community": "large",
    "as-path": "as-path",
}
_ATTRIBUTES = {
    "local-preference": "local_preference",
    "metric": "metric",
    "weight": "weight",
    "tag": "tag",
    "distance": "distance",
}
_SUBJECTS = {"address": "", "next-hop": "next hop", "route-source": "learnt from"}
_ROUTE_TYPES = {
    "internal": {"internal", "ibgp"},
    "external": {"external 1", "external 2", "ebgp"},
    "level-1": {"level 1"},
    "level-2": {"level 2"},
}


def read_on_its_own(config: RouterConfig, line: Statement) -> Mode | bool:
    match line.words:
        case ["route-map", *words]:
            return _open_clause(config, line, words)
        case ["ip" | "ipv4" | "ipv6" as kind, "prefix-list", name] if not line.is_negated:
            return Mode(
                partial(_read_in_prefix_list, config, FAMILIES[kind], name), f"prefix-list {name}", "bgp"
            )
        case ["ip" | "ipv4" | "ipv6" as kind, "prefix-list", name, *words]:
            _read_prefix_rule(config, FAMILIES[kind], name, line, words)
        case ["ip" | "bgp", kind, *words] if kind in _COMMUNITY_LISTS:
            _read_community_list(config, line, _COMMUNITY_LISTS[kind], words)
        case ["ip" | "bgp", "as-path", "access-list", name, *words]:
            if config.dialect.name == EOS.name and words[-1:] == ["any"]:  # of any origin
                words = words[:-1]
            read_rule(config, line, ("as-path", name), words, partial(_expression_rule, line, "as-path"))
        case _:
            return False
    return True


def _read_in_prefix_list(config: RouterConfig, family: int, name: str, line: Statement) -> bool:
    words = ["seq", *line.words] if line.words[0].isdecimal() else line.words
    if is_rule := words[0] in ("seq", "remark", *ACTIONS):
        _read_prefix_rule(config, family, name, line, words)
    return is_rule


def prefix_rule(permits: bool, family: int, words: Sequence[str]) -> PrefixRule:
    prefix, rest = (DEFAULT[family], ["ge", "0"]) if words[0] == "any" else take_prefix(words)
    width = width_of(prefix.start)
    bounds = {rest[at]: number(rest[at + 1], "length", width) for at in range(0, len(rest), 2)}
    longest = bounds.get("le", width if "ge" in bounds else prefix.length)
    return PrefixRule(
        permits, prefix, bounds.get("eq", bounds.get("ge", prefix.length)), bounds.get("eq", longest)
    )


def _read_prefix_rule(
    config: RouterConfig, family: int, name: str, line: Statement, words: Sequence[str]
) -> None:
    if name != "sequence-number":
        key = ("ip" if family == 4 else "ipv6", name)
        read_rule(config, line, key, words, lambda permits, rest: prefix_rule(permits, family, rest))


def _read_community_list(config: RouterConfig, line: Statement, kind: str, words: Sequence[str]) -> None:
    is_expanded = words[0] in ("expanded", "regexp") or (words[0].isdecimal() and int(words[0]) > 99)
    name, *rest = words[1:] if words[0] in ("standard", "expanded", "regexp") else words

    def rule(permits: bool, values: Sequence[str]) -> ListRule:
        if is_expanded:
            return _expression_rule(line, kind, permits, values)
        return ListRule(permits, all_of(map(has_community, _communities(values) - {"internet"})))

    read_rule(config, line, ("community" if kind == "standard" else kind, name), rest, rule)


def _communities(words: Sequence[str]) -> frozenset[str]:
    """With "rt" or "soo" before the extended ones."""
    found, kind = set(), ""
    for word in words:
        if word in ("rt", "soo"):
            kind = "target:" if word == "rt" else "origin:"
        elif word not in ("additive", "none", "delete"):
            found.add(kind + word if kind else community(word))
    return frozenset(found)


def _expression_rule(line: Statement, kind: str, permits: bool, words: Sequence[str]) -> ListRule:
    try:
        pattern = cisco_expression(" ".join(words))
    except NotModelledError:
        return ListRule(permits, unknown_condition(" ".join(line.words), line.source))
    return ListRule(
        permits, Criterion(kind, pattern) if kind == "as-path" else Criterion("communities", (kind, pattern))
    )


def read_rule(
    config: RouterConfig,
    line: Statement,
    key: tuple[str, str],
    words: Sequence[str],
    read: Callable[[bool, Sequence[str]], object],
    step: int = 5,
) -> None:
    if words and words[0] in ("description", "remark"):
        return
    place, words = (
        (number(words[1]), words[2:]) if words and words[0] in ("seq", "sequence") else (None, words)
    )
    if words and words[0] == "remark":
        return
    rule = read(ACTIONS[words[0]], words[1:]) if words or not line.is_negated else None
    rules = config.lists.setdefault(key, Statements())
    if not line.is_negated:
        highest = config.highest_rules.get(key, 0)
        place = highest // step * step + step if place is None else place
        rules[place], config.highest_rules[key] = (rule, line.source), max(highest, place)
        return
    named = [at for at in rules if place in (None, at) and rule in (None, rules.value(at))]
    for at in named:
        del rules[at]
    line.found_nothing, config.highest_rules[key] = not named, max(rules, default=0)
    if not rules:
        del config.lists[key]


def _open_clause(config: RouterConfig, line: Statement, words: Sequence[str]) -> Mode | bool:
    name, *rest = words
    permits = ACTIONS[rest.pop(0)] if rest and not rest[0].isdecimal() else True
    place, clauses = number(rest[0]) if rest else 10, config.route_maps.setdefault(name, {})
    if line.is_negated:
        line.found_nothing = not (place in clauses if rest else clauses)
        clauses.pop(place, None)
        if not rest or not clauses:
            del config.route_maps[name]
        return True
    old = clauses.get(place)
    if old is None or (config.dialect.is_frr and old.permits != permits):  # FRR begins such a clause anew
        clauses[place] = Clause(permits, line.source)
    clauses[place].permits = permits
    return Mode(partial(_read_in_clause, config, name, clauses[place]), f"route-map {name}", "bgp")


def _read_in_clause(config: RouterConfig, name: str, clause: Clause, line: Statement) -> bool:
    first, *words = line.words
    try:
        if first == "match":
            _match(config, clause, line, words)
        elif first == "set":
            _set(config, clause, line, words)
        elif first == "continue" or line.words[:2] in (["on-match", "next"], ["on-match", "goto"]):
            line.put(
                clause.sets,
                "continue",
                lambda: ("skip", int(words[-1]) if words and words[-1].isdecimal() else 0),
            )
        elif first == "call" or line.words[:2] == ["sub-route-map", line.words[-1]]:
            line.put(clause.sets, "call", lambda: ("policy", words[0]))
        else:
            return first == "description"
    except NotModelledError:
        text = f"route-map {name}: {' '.join(line.words)}"
        if first == "match":
            line.put(clause.matches, ("unknown", *words[:2]), lambda: unknown_condition(text, line.source))
        else:
            line.put(clause.sets, ("unknown", *words[:2]), lambda: unknown_effect(text, line.source)[:2])
        if line.source.is_typed and not line.is_negated:
            config.unmodelled.append(Unmodelled(quoted(text), line.source, "typed"))
    return True


def _match(config: RouterConfig, clause: Clause, line: Statement, words: Sequence[str]) -> None:
    match words:
        case ["ip" | "ipv6" as kind, subject, "prefix-list", *names] if subject in _SUBJECTS:
            _match_lists(config, clause, line, (_SUBJECTS[subject], kind), names)
        case ["ip" | "ipv6" as kind, subject, *names] if subject in _SUBJECTS and not {
            "prefix-len",
            "type",
            "address",
        } & {*names}:
            names = [each for each in names if each != "access-list"]
            _match_lists(
                config, clause, line, (_SUBJECTS[subject], "acl" if kind == "ip" else "ipv6 acl"), names
            )
        case [kind, *names] if kind in _MATCHED_LISTS and not {"any", "or-results", "instances", "length"} & {
            *names
        }:
            subject = "exactly" if "exact-match" in names else ""
            _match_lists(
                config,
                clause,
                line,
                (subject, _MATCHED_LISTS[kind]),
                [each for each in names if each != "exact-match"],
            )
        case ["tag" | "metric" | "local-preference" as kind, *values] if all(map(str.isdecimal, values)):
            line.put(
                clause.matches,
                kind,
                lambda: any_of(between(_ATTRIBUTES[kind], int(each), int(each)) for each in values),
            )
        case ["interface", *names]:
            line.put(
                clause.matches,
                "port",
                lambda: Criterion("port", {port_named(config, [each], line.source) for each in names}),
            )
        case ["source-protocol", *names] if all(each in PROTOCOLS or each.isdecimal() for each in names):
            line.put(
                clause.matches,
                "protocol",
                lambda: Criterion("protocol", {PROTOCOLS.get(each) for each in names}),
            )
        case ["rpki", "invalid"] | ["origin-as", "validity", "invalid"]:
            line.put(clause.matches, "rpki", lambda: NEVER)
        case ["source-vrf", table]:
            line.put(
                clause.matches,
                "vrf",
                lambda: Criterion("protocol", {f"vrf {'' if table == 'default' else table}"}),
            )
        case ["route-type", kind] if kind in _ROUTE_TYPES:
            line.put(clause.matches, "kind", lambda: Criterion("protocol", _ROUTE_TYPES[kind]))
        case _:
            raise NotModelledError


def _match_lists(
    config: RouterConfig, clause: Clause, line: Statement, key: tuple[str, str], names: Sequence[str]
) -> None:
    """IOS adds to the names, of which any may match. FRR replaces them."""
    old = () if config.dialect.is_frr else clause.matches.value(key, ())
    kept = tuple(name for name in old if names and name not in names)
    clause.matches.pop(key, None)
    if now := kept if line.is_negated else (*kept, names[0], *names[1:]):
        clause.matches[key] = (now, line.source)


def _set(config: RouterConfig, clause: Clause, line: Statement, words: Sequence[str]) -> None:
    sets = clause.sets
    match words:
        case [kind, value] if kind in _ATTRIBUTES and value[0] in "+-" and value[1:].isdecimal():
            line.put(sets, kind, lambda: ("add", (_ATTRIBUTES[kind], int(value))))
        case [kind, *values] if kind in _ATTRIBUTES and all(map(str.isdecimal, values)):
            line.put(sets, kind, lambda: (_ATTRIBUTES[kind], number(values[0])))
        case ["metric-type"] | ["metric-type", "type-1" | "type-2"]:
            line.put(sets, "metric-type", lambda: ("metric_type", int(words[1][-1])))
        case ["origin", *values]:
            line.put(sets, "origin", lambda: ("origin", ORIGINS.index(values[0])))
        case ["as-path", "prepend", "last-as", *values]:
            line.put(sets, "prepend", lambda: ("prepend last", number(values[0], largest=255)))
        case ["as-path", "prepend", *values] if not {"auto", "repeat"} & {*values}:
            line.put(sets, "prepend", lambda: ("prepend", tuple(map(as_number, values))))
        case ["community" | "large-community" as kind, *values] | ["extcommunity" as kind, *values] if (
            "community-list" not in values and (kind != "extcommunity" or values[:1] in ([], ["rt"], ["soo"]))
        ):
            line.put(sets, kind, lambda: _set_communities(kind, values))
        case ["comm-list", name, "delete"] | ["community", "community-list", name, "delete"]:
            line.put(sets, "comm-list", lambda: ("delete communities", name))
        case ["ipv6", "next-hop", "prefer-global"] | [
            "src" | "dampening" | "atomic-aggregate" | "aggregator",
            *_,
        ]:
            pass
        case ["path-selection", *_] | ["ip", "precedence" | "dscp" | "tos" | "df", *_]:
            pass
        case _:
            _set_next_hop(config, clause, line, words)


def _set_communities(kind: str, words: Sequence[str]) -> tuple[str, object]:
    given = _communities(words)
    if "delete" in words:
        return "delete communities", any_of(map(has_community, given))
    replaced = {"community": "standard", "extcommunity": "extended", "large-community": "large"}[kind]
    return ("add communities", given) if "additive" in words else ("set communities", (replaced, given))


def _set_next_hop(config: RouterConfig, clause: Clause, line: Statement, words: Sequence[str]) -> None:
    match words:
        case ["ip" | "ipv6", "next-hop", "peer-address" | "self" | "unchanged" as word]:
            line.put(
                clause.sets,
                "next-hop",
                lambda: ("next_hop", {"peer-address": "peer", "self": None}.get(word, word)),
            )
        case ["ip" | "ipv6", "next-hop", *rest] if not {"recursive", "verify-availability", "local"} & {
            *rest
        }:
            gateways = tuple(parse_address(each) for each in rest if each != "global")
            line.put(clause.sets, "next-hop", lambda: ("next_hop", gateways[0]))
            line.put(clause.steering, "gateways", lambda: gateways)
        case ["ip" | "ipv6", "default", "next-hop", *rest]:
            line.put(clause.steering, "gateways", lambda: tuple(map(parse_address, rest)))
            line.put(clause.steering, "is_last_resort")
        case ["interface", *rest]:
            line.put(clause.steering, "port", lambda: port_named(config, rest[:1], line.source))
        case ["vrf", table] | ["global" as table]:
            line.put(clause.steering, "table", lambda: "" if table == "global" else table)
        case _:
            raise NotModelledError
