"""An nftables rule set, as `nft list ruleset` prints it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from netops_routing.addresses import parse_range, parse_spans
from netops_routing.model.router import Hook, RouterConfig, Stage
from netops_routing.model.rules import (
    ALWAYS,
    NEVER,
    Criterion,
    Effect,
    RuleSet,
    RuleTerm,
    all_of,
    any_of,
    negated,
    unknown_condition,
    unknown_effect,
    verdict,
)
from netops_routing.model.settings import Source, Unmodelled, quoted
from netops_routing.reading.values import NotModelledError, port_ranges, protocol_number

_TOKEN = re.compile(r'"[^"\n]*"|#.*|[{};\n]|[^\s{};,"]+')
_STAGES: dict[str, Stage] = {
    "prerouting": "arrive",
    "input": "local",
    "forward": "forward",
    "output": "own",
    "postrouting": "leave",
}
_PRIORITIES = {"raw": -300, "mangle": -150, "dstnat": -100, "filter": 0, "security": 50, "srcnat": 100}
_FAMILIES = {"ip": 4, "ip6": 6, "inet": None}
_BLOCKS = ("table", "chain", "set", "map", "flowtable")
_ENDS = {"saddr": "source", "daddr": "destination", "sport": "source port", "dport": "destination port"}
_REPLY = Criterion("reply")
_STATES = {
    "new": negated(_REPLY),
    "established": _REPLY,
    "related": NEVER,
    "invalid": NEVER,
    "untracked": NEVER,
}
_Token = str | list[str]
"""A word, or the members of a set in braces."""


class _Names:
    """The names of ports, of which some may end in "*"."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._patterns = patterns

    def __contains__(self, name: str | None) -> bool:
        return any(fnmatchcase(name or "", each) for each in self._patterns)


@dataclass
class _NftChain:
    table: str
    family: int | None
    source: Source
    rules: list[tuple[list[_Token], Source]] = field(default_factory=list)
    hook: tuple[int, Stage] | None = None
    permits: bool = True


def read_nftables(config: RouterConfig, file: str, text: str) -> None:
    chains, named = dict[str, _NftChain](), dict[str, list[str]]()
    for place, words, source in _statements(file, text):
        try:
            _file_away(place, words, source, chains, named)
        except (NotModelledError, LookupError, ValueError):
            config.unmodelled.append(Unmodelled(quoted(_text(words)), source))
    for name, chain in chains.items():
        terms = tuple(_term(chain.table, words, source, named) for words, source in chain.rules)
        config.chains[name] = RuleSet(f"nftables chain {name}", terms, chain.source, chain.permits)
    hooked = sorted(
        ((chain.hook, name) for name, chain in chains.items() if chain.hook), key=lambda each: each[0][0]
    )
    config.hooks += (Hook(hook[1], config.chains[name], family=chains[name].family) for hook, name in hooked)


def _statements(file: str, text: str) -> Iterator[tuple[list[list[_Token]], list[_Token], Source]]:
    """Each with the headers of the blocks around it."""
    place, words, members, line = list[list[_Token]](), list[_Token](), None, 1
    for token in _TOKEN.findall(text.replace("\\\n", " \0 ") + "\n"):
        if token[0] == "#" or token == "\0":
            pass
        elif members is not None:
            if token == "}":
                words, members = [*words, members], None
            elif token != "\n":
                members.append(token.strip('"'))
        elif token == "{" and words and words[0] in _BLOCKS:
            place, words = [*place, words], []
        elif token == "{":
            members = list[str]()
        elif token in ("}", ";", "\n"):
            yield from [(place, words, Source(file, line))] if words else []
            place, words = place[:-1] if token == "}" else place, []
        else:
            words.append(token.strip('"'))
        line += token in ("\n", "\0")


def _text(words: Sequence[_Token]) -> str:
    return " ".join(each if isinstance(each, str) else f"{{ {', '.join(each)} }}" for each in words)


def _file_away(
    place: list[list[_Token]],
    words: list[_Token],
    source: Source,
    chains: dict[str, _NftChain],
    named: dict[str, list[str]],
) -> None:
    match [*place, words]:
        case [["flush", "ruleset"]] | [["table", *_]] | [["delete" | "destroy" | "flush", "table", *_]]:
            pass
        case [*_, ["define", str(name), "=", value]]:
            named[f"${name}"] = [value] if isinstance(value, str) else value
        case [["table", *_, str(table)], ["set", str(name)], ["elements", "=", list(members)]]:
            named[f"{table} @{name}"] = members
        case [["table", "bridge" | "arp", _], *_] | [_, ["set" | "map" | "flowtable", _], _]:
            pass
        case [["table", *kind, str(table)], ["chain", str(name)], _]:
            family = _text(kind) or "ip"
            chain = chains.setdefault(
                f"{family} {table} {name}", _NftChain(f"{family} {table}", _FAMILIES[family], source)
            )
            if words[0] == "type":
                first, *offset = map(str, words[5:])
                chain.hook = (
                    (_PRIORITIES[first] if first in _PRIORITIES else int(first)) + int("".join(offset) or 0),
                    _STAGES[str(words[3])],
                )
            elif words[0] == "policy":
                chain.permits, chain.source = words[1] == "accept", source
            else:
                chain.rules.append((words, source))
        case _:
            raise NotModelledError


def _term(table: str, tokens: list[_Token], source: Source, named: dict[str, list[str]]) -> RuleTerm:
    def values(token: _Token) -> list[str]:
        if isinstance(token, list):
            return [value for each in token for value in values(each)]
        return (
            named[token if token[0] == "$" else f"{table.split()[1]} {token}"]
            if token[0] in "$@"
            else [token]
        )

    conditions, effects, rest = list[Criterion](), list[Effect](), list(tokens)
    try:
        while rest:
            if not _read_effect(table, rest, effects, source):
                conditions.append(_condition(rest, values))
    except (NotModelledError, LookupError, ValueError):
        conditions.append(unknown_condition(_text(tokens), source))
        final = next((each for each in rest if each in ("accept", "drop", "reject")), None)
        effects = [verdict(final == "accept", source)] if final else [unknown_effect(_text(tokens), source)]
    return RuleTerm(all_of(conditions), tuple(effects))


def _condition(rest: list[_Token], values: Callable[[_Token], list[str]]) -> Criterion:
    """It takes its words off the front."""
    words = rest[1:] if rest[0] == "meta" else rest[:]
    length = 1 if words[0] in ("iif", "iifname", "oif", "oifname", "l4proto", "nfproto") else 2
    key, words = words[:length], words[length:]
    is_negated = words[0] == "!="
    given, after = values(words[words[0] in ("!=", "==")]), words[1 + (words[0] in ("!=", "==")) :]
    while key == ["ct", "state"] and after and isinstance(after[0], str) and after[0] in _STATES:
        given.append(str(after.pop(0)))
    implied = ALWAYS
    match key:
        case ["ip" | "ip6" as name, "saddr" | "daddr" as end]:
            implied = Criterion("family", _FAMILIES[str(name)])
            found = Criterion(_ENDS[str(end)], [span for each in given for span in parse_spans(each)])
        case ["tcp" | "udp" | "th" as name, "sport" | "dport" as end]:
            implied = ALWAYS if name == "th" else Criterion("ip protocol", {protocol_number(str(name))})
            found = Criterion(_ENDS[str(end)], port_ranges(given))
        case ["ip", "protocol"] | ["ip6", "nexthdr"] | ["l4proto"]:
            implied = Criterion("family", _FAMILIES[str(key[0])]) if key[1:] else ALWAYS
            found = Criterion("ip protocol", {*map(protocol_number, given)})
        case ["icmp" | "icmpv6" as name, "type"]:
            implied = Criterion("ip protocol", {protocol_number(str(name))})
            found = any_of(
                {"echo-request": _STATES["new"], "echo-reply": _REPLY}.get(each, NEVER) for each in given
            )
        case ["iif" | "iifname" | "oif" | "oifname" as name]:
            found = Criterion("in port" if name[0] == "i" else "out port", _Names(given))
        case ["nfproto"]:
            found = Criterion("family", int(given[0][-1]))
        case ["ct", "state"]:
            found = any_of(_STATES[each] for each in given)
        case ["ct", "status"] if given == ["dnat"]:
            found = Criterion("mark", ("nat", "dstnat"))
        case _:
            raise NotModelledError
    rest[:] = after
    return all_of([implied, negated(found) if is_negated else found])


def _read_effect(table: str, rest: list[_Token], effects: list[Effect], source: Source) -> bool:
    """It takes its words off the front."""
    match rest:
        case ["counter", "packets", _, "bytes", _, *after] | ["counter", *after] | ["comment", _, *after]:
            pass
        case ["log", *after]:
            while after[:1] in (["prefix"], ["level"], ["flags"], ["group"]):
                after = after[2:]
        case ["accept" | "drop" | "reject" as word, *_]:
            effects.append(verdict(word == "accept", source))
            after = []
        case ["return", *after]:
            effects.append(Effect("return", None, source))
        case ["jump" | "goto" as word, str(name), *after]:
            effects += [
                Effect("call", f"{table} {name}", source),
                *[Effect("return", None, source)] * (word == "goto"),
            ]
        case ["masquerade", *_]:
            effects += [Effect("snat", ("", None), source), verdict(True, source)]
            after = []
        case ["snat" | "dnat" as kind, *_, "to", str(target)]:
            address, _, port = (
                target.rpartition(":") if target.count(":") == 1 or "]:" in target else (target, "", "")
            )
            first = parse_range(address.strip("[]"))[0] if address else None
            effects += [
                Effect(str(kind), (first, port_ranges([port])[0][0] if port else None), source),
                verdict(True, source),
            ]
            after = []
        case _:
            return False
    rest[:] = after
    return True
