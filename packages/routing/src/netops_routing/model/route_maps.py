"""Route maps and their lists, which stay open to `no` lines, and the rule sets that they come to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from netops_routing.model.dialects import Dialect
from netops_routing.model.rules import (
    ALWAYS,
    NEVER,
    Criterion,
    Effect,
    RuleSet,
    RuleTerm,
    Steps,
    all_of,
    any_of,
    verdict,
)
from netops_routing.model.settings import Source, Statements

Lists = dict[tuple[str, str], Statements]
"""By kind and name, and then each rule by its number. A prefix list holds PrefixRules, and the others ListRules."""


class ListRule(NamedTuple):
    permits: bool
    when: Criterion
    then: Steps = ()


@dataclass(slots=True)
class Clause:
    permits: bool
    source: Source
    matches: Statements = field(default_factory=Statements)
    """Each is a Criterion, or by the kind of list a tuple of names."""
    sets: Statements = field(default_factory=Statements)
    """Each is the kind and value of an Effect."""
    steering: Statements = field(default_factory=Statements)
    """The fields of a Steering, for when it routes packets."""


_FAMILIES = {"ip": 4, "ipv6": 6, "acl": 4, "ipv6 acl": 6}


def list_condition(lists: Lists, dialect: Dialect, kind: str, name: str) -> Criterion:
    if (rules := lists.get((kind, name))) is None:
        return ALWAYS if kind in _FAMILIES and dialect.missing_list_permits else NEVER
    ordered = [rule for _, (rule, _) in sorted(rules.items())]
    if kind in ("ip", "ipv6"):
        return Criterion("prefix", tuple(ordered))
    return Criterion("first", tuple((rule.when, rule.permits) for rule in ordered))


def _condition(lists: Lists, dialect: Dialect, key: tuple[str, str], names: tuple[str, ...]) -> Criterion:
    """`key` is what is tested, and the kind of list."""
    subject, kind = key
    found = any_of(list_condition(lists, dialect, kind, name) for name in names)
    found = Criterion(subject, found) if subject else found
    if kind not in _FAMILIES:
        return found
    if dialect.is_frr:
        return all_of([Criterion("family", _FAMILIES[kind]), found])
    return any_of(
        [Criterion("family", 10 - _FAMILIES[kind]), found]
    )  # the other family's match is passed over


def clause_condition(lists: Lists, dialect: Dialect, clause: Clause) -> Criterion:
    return all_of(
        value if isinstance(value, Criterion) else _condition(lists, dialect, key, value)
        for key, (value, _) in clause.matches.items()
    )


def route_map(lists: Lists, dialect: Dialect, name: str, clauses: dict[int, Clause]) -> RuleSet:
    terms = []
    for place, clause in sorted(clauses.items()):
        when = clause_condition(lists, dialect, clause)
        # In FRR, the last clause that was tried decides.
        otherwise = (Effect("default", False, clause.source),) if dialect.is_frr else ()
        terms.append(RuleTerm(when, _effects(lists, dialect, place, clause), otherwise, place))
    return RuleSet(f"route map {name}", tuple(terms), clauses[min(clauses)].source)


def _effects(lists: Lists, dialect: Dialect, place: int, clause: Clause) -> Steps:
    end = verdict(clause.permits, clause.source, f"clause {place}")
    if not clause.permits:
        return (end,)
    steps: list[RuleTerm | Effect] = []
    for key, ((kind, value), source) in clause.sets.items():
        if key == "comm-list":  # it deletes before the clause adds
            steps.insert(0, Effect(kind, list_condition(lists, dialect, "community", value), source))
        elif key == "call":
            steps.append(RuleTerm(Criterion("policy", value), (), (end._replace(kind="reject"),)))
        elif key != "continue":
            steps.append(Effect(kind, value, source))
    if onward := clause.sets.get("continue"):
        return *steps, Effect("default", True, onward[1]), Effect("skip", onward[0][1], onward[1])
    return *steps, end
