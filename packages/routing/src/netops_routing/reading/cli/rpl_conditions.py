"""The conditions of IOS-XR's route policies, and the sets that they name."""

import re
from collections.abc import Callable, Sequence

from netops_routing.addresses import parse_destination
from netops_routing.model.router import RouterConfig
from netops_routing.model.rules import NEVER, Criterion, all_of, any_of, between, negated, unknown_condition
from netops_routing.model.settings import Source
from netops_routing.reading.cli.route_maps import prefix_rule
from netops_routing.reading.cli.statement import PROTOCOLS
from netops_routing.reading.expressions import boolean_expression
from netops_routing.reading.values import (
    LARGEST,
    NotModelledError,
    cisco_expression,
    community,
    has_community,
    number,
    numbers_from,
)

_TOKEN = re.compile(r"'[^']*'|[(),]|[^\s(),']+")
_NUMBERS = {"med": "metric", "local-preference": "local_preference", "tag": "tag", "weight": "weight"}
_SUBJECTS = {"destination": "", "next-hop": "next hop", "source": "learnt from"}
_KINDS = {"community": "standard", "large-community": "large", "extcommunity": "extended"}
_PLACES = {"neighbor-is": "^{}_", "originates-from": "_{}$", "passes-through": "_{}_"}


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text)


def _compared(attribute: str, word: str, text: str) -> Criterion:
    value = number(text)
    return between(
        attribute,
        *{"eq": (value, value), "is": (value, value), "ge": (value, LARGEST), "le": (0, value)}[word],
    )


def _with_ranges(text: str) -> str:
    """A regular expression from numbers, "*" and "[LOW..HIGH]"."""
    text = re.sub(
        r"\[(\d{1,10})(?:\.\.|-)(\d{1,10})\]",
        lambda found: numbers_from(int(found[1]), int(found[2])),
        text.replace("*", r"\d+"),
    )
    return text.replace("private-as", numbers_from(64512, 65534))


class RplConditions:
    def __init__(self, config: RouterConfig, on_call: Callable[[str], None]) -> None:
        self._config, self._on_call = config, on_call

    def read(self, tokens: Sequence[str], text: str, source: Source) -> Criterion:
        def leaf(words: Sequence[str]) -> Criterion:
            try:
                return self._test(words)
            except (NotModelledError, LookupError, ValueError):
                return unknown_condition(text, source)

        return boolean_expression(tokens, leaf)

    def _members(self, kind: str, tokens: Sequence[str]) -> list[list[str]]:
        """Of a set that is named, or given in brackets."""
        if tokens[0] != "(":
            lines = self._config.settings["rpl", "set", kind, tokens[0]][0][1]
            tokens = [token for line in lines for token in (*tokens_of(" ".join(line.words)), ",")]
        found: list[list[str]] = [[]]
        for token in tokens:
            if token == ",":
                found.append([])
            elif token not in "()":
                found[-1].append(token)
        return [each for each in found if each]

    def _test(self, words: Sequence[str]) -> Criterion:
        match words:
            case [subject, "in", *rest] if subject in _SUBJECTS:
                members = (
                    [first if "/" in first else str(parse_destination(first)), *more]
                    for first, *more in self._members("prefix-set", rest)
                )
                found = Criterion("prefix", tuple(prefix_rule(True, 4, each) for each in members))
                return Criterion(_SUBJECTS[subject], found) if _SUBJECTS[subject] else found
            case ["rib-has-route", "in", *rest]:
                wanted = (parse_destination(first) for (first,) in self._members("prefix-set", rest))
                return any_of(Criterion("route exists", (None, each)) for each in wanted)
            case [kind, *_, "is-empty"] if kind in _KINDS:
                return negated(Criterion("communities", (_KINDS[kind], ".")))
            case [kind, *rest] if kind in _KINDS:
                (how,) = (each for each in rest if each.startswith("matches-"))
                tests = self.community_tests(kind, [each for each in rest if each != how])
                joined = all_of(tests) if how == "matches-every" else any_of(tests)
                return Criterion("every community", joined) if how == "matches-within" else joined
            case ["validation-state", "is", "invalid"]:
                return NEVER
            case ["as-path", "in", *rest]:
                return any_of(map(self._as_path, self._members("as-path-set", rest)))
            case ["as-path", *rest]:
                return self._as_path(rest)
            case ["tag", "in", *rest]:
                return any_of(_compared("tag", "eq", each[0]) for each in self._members("tag-set", rest))
            case [attribute, word, value] if attribute in _NUMBERS:
                return _compared(_NUMBERS[attribute], word, value)
            case ["protocol", "is" | "in", *rest]:
                return Criterion("protocol", {PROTOCOLS[each[0]] for each in self._members("", ["(", *rest])})
            case ["path-type", "is", "ebgp" | "ibgp" as kind]:
                return Criterion("protocol", {kind})
            case ["apply", *call]:
                self._on_call("".join(call))
                return Criterion("policy", "".join(call))
        raise NotModelledError

    def _as_path(self, words: Sequence[str]) -> Criterion:
        match words:
            case ["ios-regex" | "dfa-regex", pattern]:
                return Criterion("as-path", cisco_expression(pattern))
            case ["is-local"]:
                return between("length", 0, 0)
            case ["length", word, value]:
                return _compared("length", word, value)
            case [place, numbers, *exact] if place in _PLACES:
                each = _with_ranges(numbers.strip("' ")).split()
                repeated = " ".join(asn if exact else f"{asn}(?: {asn})*" for asn in each)
                return Criterion("as-path", _PLACES[place].replace("_", r"\b").format(repeated))
        raise NotModelledError

    def _community_members(self, kind: str, tokens: Sequence[str]) -> tuple[str, list[list[str]]]:
        if kind != "extcommunity":
            return "large:" * (kind != "community"), self._members(f"{kind}-set", tokens)
        return {"rt": "target:", "soo": "origin:"}[tokens[0]], self._members("extcommunity-set", tokens[1:])

    def communities(self, kind: str, tokens: Sequence[str]) -> frozenset[str]:
        lead, members = self._community_members(kind, tokens)
        return frozenset(lead + each if lead else community(each) for (each,) in members)

    def community_tests(self, kind: str, tokens: Sequence[str]) -> list[Criterion]:
        lead, members = self._community_members(kind, tokens)

        def test(words: Sequence[str]) -> Criterion:
            if len(words) > 1:
                return Criterion("community", cisco_expression(words[1]))
            if not {"*", "[", "p"} & {*words[0]} or words[0].startswith("no-"):
                return has_community(lead + words[0] if lead else community(words[0]))
            return Criterion("community", "." if words[0] == "*" else f"^{lead}{_with_ranges(words[0])}$")

        return [*map(test, members)]
