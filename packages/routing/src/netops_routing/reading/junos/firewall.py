"""`firewall`: its filters, and the ports that use them."""

from collections.abc import Iterator, Mapping, Sequence

from netops_routing.addresses import Prefix, parse_address, span_of
from netops_routing.model.router import Hook, RouterConfig, Stage
from netops_routing.model.rules import (
    NEVER,
    Criterion,
    Effect,
    RuleSet,
    RuleTerm,
    Steering,
    all_of,
    any_of,
    negated,
    unknown_condition,
    unknown_effect,
    verdict,
)
from netops_routing.model.settings import Source
from netops_routing.reading.junos.lines import SetLine, prefix_in
from netops_routing.reading.values import NotModelledError, port_ranges, protocol_number

_REPLY = Criterion("reply")
_FLAGS = {
    "tcp-established": _REPLY,
    "tcp-initial": negated(_REPLY),
    "is-fragment": NEVER,
    "first-fragment": NEVER,
    "ip-options": NEVER,
}
_IDLE = (
    "count",
    "log",
    "syslog",
    "policer",
    "three-color-policer",
    "forwarding-class",
    "loss-priority",
    "sample",
    "port-mirror",
    "dscp",
    "traffic-class",
)
_Filters = dict[tuple[int, str], dict[str, list[SetLine]]]
_Ends = dict[str, list[tuple[Prefix, bool]]]


def read_firewall(
    config: RouterConfig, lines: Sequence[SetLine], prefix_lists: Mapping[str, list[Prefix]]
) -> None:
    filters: _Filters = {}
    for line in lines:
        match line.words[1:]:
            case ["family", "inet" | "inet6" | "any", "filter", name, "term", term, *rest] | [
                "filter",
                name,
                "term",
                term,
                *rest,
            ]:
                family = 6 if line.words[2] == "inet6" else 4
                found = filters.setdefault((family, name), {})
                if not (line.is_stub and term not in found):
                    found.setdefault(term, []).extend(
                        [line._replace(words=tuple(rest))] if rest[1:] and not line.is_stub else []
                    )
            case _:
                line.pass_over(config)
    used: dict[tuple[int, tuple[str, ...]], RuleSet] = {}
    for port in config.ports.values():
        for (family, _, way), (names, source) in (
            (key, found) for key, found in port.settings.items() if key[1:2] == ("filter",)
        ):
            terms = [each for name in names for each in _terms(filters, family, name)]
            if terms and (family, names) not in used:
                steps = tuple(
                    _term(f"filter {name} term {term}", found, prefix_lists, source)
                    for name, term, found in terms
                )
                used[family, names] = RuleSet(f"filter {' '.join(names)}", steps, source)
            stages: tuple[Stage, Stage] = ("local", "own") if port.is_loopback else ("arrive", "leave")
            if terms and not (port.is_loopback and port.table):
                config.hooks.append(
                    Hook(
                        stages[way == "output"],
                        used[family, names]._replace(source=source),
                        None if port.is_loopback else port.name,
                        family,
                    )
                )


def _terms(
    filters: _Filters, family: int, name: str, outer: tuple[str, ...] = ()
) -> Iterator[tuple[str, str, list[SetLine]]]:
    """A term that names a filter stands for that one's terms."""
    for term, lines in filters.get((family, name), {}).items() if name not in outer else ():
        if nested := next((line.words[1] for line in lines if line.words[0] == "filter"), None):
            yield from _terms(filters, family, nested, (*outer, name))
        else:
            yield name, term, lines


def _term(
    title: str, lines: Sequence[SetLine], prefix_lists: Mapping[str, list[Prefix]], applied: Source
) -> RuleTerm:
    kinds: dict[str, list[Criterion]] = {}
    ends: _Ends = {}
    source = lines[-1].source if lines else applied
    steps: list[Effect] = []
    end: Effect | None = verdict(True, source)  # a term that names no verdict accepts
    has_an_end = False
    for line in lines:
        side, word, *rest = line.words
        text = f"{title}: {' '.join(line.words)}"
        try:
            if side != "then":
                found = _condition(word.removesuffix("-except"), rest, ends, prefix_lists)
                kinds.setdefault(word, []).extend(filter(None, [found]))
            elif word in ("accept", "discard", "reject", "next"):
                if not (line.is_inherited and has_an_end):  # a group's yields to the term's own
                    end = None if word == "next" else verdict(word == "accept", line.source)
                has_an_end = True
            elif word == "routing-instance":
                steps.append(
                    Effect(
                        "steer", Steering(line.source, "" if rest[0] == "default" else rest[0]), line.source
                    )
                )
            elif word in ("next-ip", "next-ip6"):
                steps.append(
                    Effect(
                        "steer",
                        Steering(line.source, None, (parse_address(rest[0].partition("/")[0]),)),
                        line.source,
                    )
                )
            elif word not in _IDLE:
                raise NotModelledError
        except (NotModelledError, LookupError, ValueError):
            if side == "then":
                steps.append(unknown_effect(text, line.source))
            else:
                kinds.setdefault(word, []).append(unknown_condition(text, line.source))
    tests = [
        negated(any_of(found)) if word.endswith("-except") else any_of(found)
        for word, found in kinds.items()
        if found
    ]
    tests += (
        any_of(_longest_match(each, found) for each in ([which] if which else ["source", "destination"]))
        for which, found in ends.items()
    )
    return RuleTerm(all_of(tests), (*steps, *filter(None, [end])))


def _longest_match(end: str, prefixes: list[tuple[Prefix, bool]]) -> Criterion:
    if all(permits for _, permits in prefixes):
        return Criterion(end, [span_of(prefix) for prefix, _ in prefixes])
    ordered = sorted(prefixes, key=lambda each: -each[0].length)
    return Criterion(
        "first", tuple((Criterion(end, [span_of(prefix)]), permits) for prefix, permits in ordered)
    )


def _condition(
    word: str, rest: Sequence[str], ends: _Ends, prefix_lists: Mapping[str, list[Prefix]]
) -> Criterion | None:
    """Addresses go into `ends`, since they are judged together."""
    end, _, kind = word.partition("-") if word.startswith(("source-", "destination-")) else ("", "", word)
    if kind in ("address", "prefix-list"):
        found = [prefix_in(rest[0])] if kind == "address" else prefix_lists.get(rest[0], [])
        ends.setdefault(end, []).extend((each, "except" not in rest) for each in found)
        return None
    if kind == "port":
        return any_of(
            Criterion(f"{each} port", port_ranges(rest))
            for each in ([end] if end else ["source", "destination"])
        )
    if word in ("protocol", "next-header", "payload-protocol"):
        return Criterion("ip protocol", {protocol_number(rest[0])})
    if word == "icmp-type":
        return {"echo-request": negated(_REPLY), "echo-reply": _REPLY}.get(rest[0], NEVER)
    if word == "fragment-offset":
        return negated(NEVER) if rest[0].partition("-")[0] == "0" else NEVER
    return _FLAGS[word]
