"""IOS-XR's route policies. Their lines are kept as they are read, and compiled once all the sets are known."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from netops_routing.addresses import parse_address
from netops_routing.model.router import RouterConfig
from netops_routing.model.rules import (
    ORIGINS,
    Criterion,
    Effect,
    RuleSet,
    RuleTerm,
    Steps,
    negated,
    unknown_effect,
    verdict,
)
from netops_routing.model.settings import Source
from netops_routing.reading.cli.rpl_conditions import RplConditions, tokens_of
from netops_routing.reading.cli.statement import Mode, Statement
from netops_routing.reading.values import NotModelledError, as_number, number

_SETS = (
    "prefix-set",
    "community-set",
    "large-community-set",
    "extcommunity-set",
    "as-path-set",
    "as-set",
    "tag-set",
    "rd-set",
)
_NUMBERS = {
    "local-preference": "local_preference",
    "weight": "weight",
    "tag": "tag",
    "administrative-distance": "distance",
}
_NUMBERS |= dict.fromkeys(("med", "ospf-metric", "isis-metric"), "metric")
_KINDS = {"community": "standard", "large-community": "large", "extcommunity": "extended"}
_IDLE = (
    "path-selection",
    "dampening",
    "label-index",
    "qos-group",
    "traffic-index",
    "spf-priority",
    "label-mode",
    "ip-precedence",
)
_CALL = re.compile(r"([^(]+)(?:\((.*)\))?")
_DEEPEST_IF = 64
_MOST_BRANCHES = 300


def open_definition(config: RouterConfig, line: Statement) -> Mode | bool:
    kind, *rest = line.words
    if kind not in (*_SETS, "route-policy", "policy-global"):
        return False
    found = _CALL.fullmatch("".join(rest[kind == "extcommunity-set" :]) or "globals")
    key = ("rpl", "set" if kind in _SETS else kind, kind if kind in _SETS else "", found[1] if found else "")
    lines: list[Statement] = []
    line.put(config.settings, key, lambda: ((found[2] or "").split(",") if found else [], lines))
    ends = {"route-policy": "end-policy", "policy-global": "end-global"}.get(kind, "end-set")
    return line.is_negated or Mode(partial(_keep, lines), ends_at=ends)


def _keep(lines: list[Statement], line: Statement) -> bool:
    lines.append(line)
    return True


def compile_policies(config: RouterConfig) -> None:
    """Each one that takes no arguments, and each call with arguments that a statement makes."""
    names = [key[3] for key in config.settings if key[:2] == ("rpl", "route-policy")]
    compiler = _Compiler(config)
    for name in (*names, *(each for each in _policies_in_use(config) if "(" in each)):
        compiler.add(name)


def _policies_in_use(config: RouterConfig) -> Iterator[str]:
    for vrf in config.vrfs.values():
        tables = [
            vrf.settings,
            vrf.leaks,
            *(each.redistributes for each in (vrf.bgp, vrf.isis, *vrf.ospf.values()) if each),
        ]
        tables += [vrf.bgp.networks, *vrf.bgp.neighbors.values()] if vrf.bgp else []
        values = (getattr(value, "policy", value) for table in tables for value, _ in table.values())
        yield from (each for each in values if isinstance(each, str))


class _Compiler:
    def __init__(self, config: RouterConfig) -> None:
        self._config, self._conditions = config, RplConditions(config, self.add)
        stated = config.settings.value(("rpl", "policy-global", "", "globals"), ((), ()))[1]
        self._globals = {f"${line.words[0]}": " ".join(line.words[1:]).strip("',") for line in stated}
        self._begun: set[str] = set()

    def add(self, call: str) -> None:
        found = _CALL.fullmatch(call)
        key = ("rpl", "route-policy", "", found[1] if found else "")
        if call in self._begun or key not in self._config.settings or not found:
            return
        self._begun.add(call)
        (parameters, lines), source = self._config.settings[key]
        values = self._globals | dict(zip(parameters, (found[2] or "").split(","), strict=False))
        steps, _ = self._block(iter([_filled(each, values) for each in lines]), call, 0)
        self._config.policies[call] = RuleSet(f"route policy {call}", steps, source, tests_the_original=True)

    def _block(
        self, lines: Iterator[tuple[list[str], Source]], name: str, depth: int
    ) -> tuple[Steps, tuple[list[str], Source] | None]:
        """The steps up to the line that ends them, and that line."""
        steps: list[RuleTerm | Effect] = []
        for tokens, source in lines:
            if tokens[0] in ("else", "elseif", "endif") and depth:
                return tuple(steps), (tokens, source)
            try:
                if tokens[0] == "if" and depth < _DEEPEST_IF:
                    steps.append(self._if(tokens, source, lines, name, depth))
                else:
                    steps += self._action(tokens, source)
            except (NotModelledError, LookupError, ValueError):
                steps += [
                    unknown_effect(f"route-policy {name}: {' '.join(tokens)}", source),
                    Effect("default", True, source),
                ]
        return tuple(steps), None

    def _if(
        self,
        tokens: list[str],
        source: Source,
        lines: Iterator[tuple[list[str], Source]],
        name: str,
        depth: int,
        branch: int = 1,
    ) -> RuleTerm:
        if branch > _MOST_BRANCHES:  # each stands inside the one before
            raise NotModelledError
        when = self._conditions.read(tokens[1:-1], f"route-policy {name}: {' '.join(tokens)}", source)
        then, end = self._block(lines, name, depth + 1)
        if end and end[0][0] == "elseif":
            return RuleTerm(
                when, then, (self._if(*end, lines, name, depth + (depth < _DEEPEST_IF), branch + 1),)
            )
        return RuleTerm(
            when, then, self._block(lines, name, depth + 1)[0] if end and end[0][0] == "else" else ()
        )

    def _action(self, tokens: Sequence[str], source: Source) -> list[Effect]:
        passes = Effect("default", True, source)  # whatever changes a route also lets it pass
        match tokens:
            case ["pass"] | ["set", *_] if len(tokens) == 1 or tokens[1] in _IDLE:
                return [passes]
            case ["done" | "drop" as word]:
                return [verdict(word == "done", source)]
            case ["apply", *call]:
                self.add("".join(call))
                return [Effect("call", "".join(call), source)]
        return [Effect(*self._change(tokens), source), passes]

    def _change(self, tokens: Sequence[str]) -> tuple[str, object]:
        match tokens:
            case ["set", word, *value] if word in _NUMBERS and value[0][0] in "+-":
                return "add", (_NUMBERS[word], int("".join(value)))
            case ["set", word, value] if word in _NUMBERS:
                return _NUMBERS[word], number(value)
            case ["set", "origin", value]:
                return "origin", ORIGINS.index(value)
            case ["set", "metric-type", "type-1" | "type-2" as value]:
                return "metric_type", int(value[-1])
            case ["set", "next-hop", value]:
                words = {"self": None, "peer-address": "peer", "discard": "discard", "unchanged": "unchanged"}
                return "next_hop", words[value] if value in words else parse_address(value)
            case ["set", kind, *rest] if kind in _KINDS:
                given = self._conditions.communities(kind, [each for each in rest if each != "additive"])
                return (
                    ("add communities", given)
                    if "additive" in rest
                    else ("set communities", (_KINDS[kind], given))
                )
            case ["delete", kind, *rest] if kind in _KINDS:
                return "delete communities", self._deleted(kind, rest)
            case ["prepend", "as-path", asn, *times]:
                count = number(times[0], largest=255) if times else 1
                kinds = {"most-recent": "prepend last", "own-as": "prepend own"}
                return (kinds[asn], count) if asn in kinds else ("prepend", (as_number(asn),) * count)
        raise NotModelledError

    def _deleted(self, kind: str, tokens: Sequence[str]) -> Criterion:
        of_the_kind = Criterion("communities", (_KINDS[kind], r"\d"))
        if tokens[-1] == "all":
            return of_the_kind
        listed = Criterion(
            "any",
            tuple(
                self._conditions.community_tests(kind, [each for each in tokens if each not in ("in", "not")])
            ),
        )
        return Criterion("all", (of_the_kind, negated(listed) if "not" in tokens else listed))


def _filled(line: Statement, values: Mapping[str, str]) -> tuple[list[str], Source]:
    return tokens_of(
        re.sub(r"\$\w+", lambda found: values.get(found[0], found[0]), " ".join(line.words))
    ), line.source
