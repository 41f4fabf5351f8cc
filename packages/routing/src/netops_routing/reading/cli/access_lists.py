"""Access lists, which filter both packets and routes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from netops_routing.addresses import (
    Span,
    looks_like_address,
    parse_address,
    parse_spans,
    span_of,
    take_prefix,
    width_of,
)
from netops_routing.model.route_maps import ListRule
from netops_routing.model.router import RouterConfig
from netops_routing.model.rules import (
    ALWAYS,
    NEVER,
    Criterion,
    Effect,
    PrefixRule,
    Steering,
    all_of,
    negated,
    unknown_condition,
)
from netops_routing.model.settings import Statements
from netops_routing.model.wellknown import PORTS
from netops_routing.reading.cli.route_maps import ACTIONS, read_rule
from netops_routing.reading.cli.statement import Mode, Statement
from netops_routing.reading.values import NotModelledError, port_number, protocol_number

_ANY_PROTOCOL = ("ip", "ipv4", "ipv6")
_GROUPS = ("object-group", "addrgroup", "net-group")
_COMPARISONS = ("eq", "neq", "gt", "lt", "range", "portgroup", "port-group")
_REPLY = Criterion("reply")
# The packet in question is the first of its connection, or a ping.
_OPTIONS = {
    "established": _REPLY,
    "ack": _REPLY,
    "echo-reply": _REPLY,
    "echo": negated(_REPLY),
    "echo-request": negated(_REPLY),
}
_OPTIONS |= dict.fromkeys(("log", "log-input", "syn"), ALWAYS)
_OPTIONS |= dict.fromkeys(
    "fragments rst fin unreachable time-exceeded ttl-exceeded packet-too-big port-unreachable redirect traceroute "  # noqa: SIM905
    "source-quench parameter-problem host-unreachable net-unreachable administratively-prohibited nd-na nd-ns "
    "router-advertisement router-solicitation mask-request timestamp-request timestamp-reply".split(),
    NEVER,
)


def read_on_its_own(config: RouterConfig, line: Statement) -> Mode | bool:
    match line.words:
        case ["access-list", "compiled" | "rate-limit", *_] | [
            "ip",
            "access-list",
            "logging" | "log-update" | "resequence" | "persistent",
            *_,
        ]:
            pass
        case ["access-list", name, *words]:
            # On IOS, "no" removes the whole of a numbered list, whatever follows.
            _read_rule(
                config, ("acl", name), line, [] if line.is_negated and not config.dialect.is_frr else words
            )
        case ["ip" | "ipv4" | "ipv6" as kind, "access-list", *words]:
            name, *rest = words[words[0] in ("standard", "extended") :]
            key = ("ipv6 acl" if kind == "ipv6" else "acl", name)
            if rest or line.is_negated:
                _read_rule(config, key, line, ["seq", *rest] if rest and rest[0].isdecimal() else rest)
                return True
            return Mode(partial(_read_in_list, config, key), f"access-list {name}")
        case ["object-group", *kinds, name] if {"network", "address", "port"} & {*kinds}:
            return Mode(
                partial(_read_in_group, _group(config, name, line), "port" in kinds), f"object-group {name}"
            )
        case ["object-group", *_]:
            return Mode(None)
        case _:
            return False
    return True


def _group(config: RouterConfig, name: str, line: Statement) -> list[Any]:
    """The list itself, so that a rule sees the members that are added later."""
    members: list[Any] = config.settings.setdefault(("group", name), ([], line.source))[0]
    return members


def _read_in_group(members: list[Any], has_ports: bool, line: Statement) -> bool:
    words = list(line.words[line.words[0].isdecimal() :])
    if words[0] == "description":
        return True
    if has_ports and words[0] in _COMPARISONS[:5]:
        found = _port_ranges(words)
    elif words[0] == "range":
        found = parse_spans("-".join(words[1:]))
    elif words[0] == "host" or looks_like_address(words[0]):
        found = (
            [span_of(take_prefix(words)[0])] if words[1:] and words[1].startswith("255.") else [_span(words)]
        )
    else:
        return False
    members[:] = [each for each in members if each not in found] + ([] if line.is_negated else found)
    return True


def _read_in_list(config: RouterConfig, key: tuple[str, str], line: Statement) -> bool:
    words = ["seq", *line.words] if line.words[0].isdecimal() else line.words
    rest = words[2:] if words[0] in ("seq", "sequence") else words
    if rest[:1] == ["evaluate"]:  # it lets in the replies to what went out
        read_rule(config, line, key, [*words[:-2], "permit"], lambda *_: ListRule(True, _REPLY), 10)
    elif rest and rest[0] not in (*ACTIONS, "remark"):
        return rest[0] in ("statistics", "counters", "description", "fragment-rules")
    else:
        _read_rule(config, key, line, words)
    return True


def _read_rule(config: RouterConfig, key: tuple[str, str], line: Statement, words: Sequence[str]) -> None:
    def rule(permits: bool, rest: Sequence[str]) -> ListRule:
        try:
            return _rule(config, line, permits, list(rest))
        except NotModelledError:
            return ListRule(permits, unknown_condition(" ".join(line.words), line.source))

    read_rule(config, line, key, words, rule, 5 if config.dialect.is_frr else 10)


def _rule(config: RouterConfig, line: Statement, permits: bool, words: list[str]) -> ListRule:
    if config.dialect.is_frr and "/" in words[0]:
        prefix = take_prefix(words)[0]
        longest = prefix.length if "exact-match" in words else width_of(prefix.start)
        return ListRule(permits, Criterion("prefix", (PrefixRule(True, prefix, prefix.length, longest),)))
    is_standard = words[0] in ("any", "host") or looks_like_address(words[0])
    if words[0] in _GROUPS or words[0] == "vlan":
        raise NotModelledError
    protocol = "ip" if is_standard else words.pop(0)
    found = [] if protocol in _ANY_PROTOCOL else [Criterion("ip protocol", {protocol_number(protocol)})]
    for end in ("source", "destination"):
        if words and (words[0] in ("any", "host", *_GROUPS) or looks_like_address(words[0])):
            found += _address(config, line, end, words) + _ports(config, line, f"{end} port", words)
    then = []
    while words:
        word = words.pop(0)
        if word.startswith("nexthop"):
            gateways = tuple(parse_address(each) for each in words if looks_like_address(each))
            table = words[words.index("vrf") + 1] if "vrf" in words else None
            then, words = [Effect("steer", Steering(line.source, table, gateways), line.source)], []
        elif word == "reflect":
            words = []
        else:
            found.append(_OPTIONS.get(word) or unknown_condition(" ".join(line.words), line.source))
    return ListRule(permits, all_of(found), tuple(then))


def _address(config: RouterConfig, line: Statement, end: str, words: list[str]) -> list[Criterion]:
    """It takes its words off the front."""
    if words[0] == "any":
        del words[0]
        return []
    if words[0] in _GROUPS:
        members = _group(config, words[1], line)
        del words[:2]
        return [Criterion(end, members)]
    return [Criterion(end, [_span(words)])]


def _span(words: list[str]) -> Span:
    word = words.pop(0)
    if word == "host" or "/" in word:
        return parse_spans(words.pop(0) if word == "host" else word)[0]
    wildcard = (
        parse_address(words.pop(0)) if words and looks_like_address(words[0]) and "/" not in words[0] else 0
    )
    return parse_address(word) & ~wildcard, wildcard


def _ports(config: RouterConfig, line: Statement, kind: str, words: list[str]) -> list[Criterion]:
    if not words or words[0] not in _COMPARISONS:
        return []
    if words[0] in ("portgroup", "port-group"):
        members = _group(config, words[1], line)
        del words[:2]
        return [Criterion(kind, members)]
    is_negated = words[0] == "neq"
    found = Criterion(kind, _port_ranges(words))
    return [negated(found) if is_negated else found]


def _port_ranges(words: list[str]) -> list[tuple[int, int]]:
    word, first = words.pop(0), port_number(words.pop(0))
    if word == "range":
        return [(first, port_number(words.pop(0)))]
    if word in ("gt", "lt"):
        return [(first + 1, 65535) if word == "gt" else (0, first - 1)]
    found = [first]
    while words and (words[0].isdecimal() or (words[0] in PORTS and words[0] not in _OPTIONS)):
        found.append(port_number(words.pop(0)))
    return [(each, each) for each in found]


def rules_of(config: RouterConfig, family: int, name: str) -> Statements | None:
    return config.lists.get(("acl" if family == 4 else "ipv6 acl", name))
