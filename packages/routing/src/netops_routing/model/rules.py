"""The one form of every routing policy and packet filter: terms that test something, and then act."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from netops_routing.addresses import Prefix
from netops_routing.model.settings import Source, Unmodelled, quoted

ORIGINS = ("igp", "egp", "incomplete")


class Criterion(NamedTuple):
    """The kinds that join others are in `holds`. Those of a route are in `policy`, and of a packet in `packets`."""

    kind: str
    value: Any = None


class Effect(NamedTuple):
    """These kinds steer, and the others change the route or the packet.

    "accept" and "reject" are final. "default" sets the verdict for when nothing is final. "call" runs another
    rule set, and "return" leaves one. "skip" passes over the terms before a place. "unknown" is not modelled.
    """

    kind: str
    value: Any
    source: Source


class RuleTerm(NamedTuple):
    when: Criterion
    then: tuple["RuleTerm | Effect", ...]
    otherwise: tuple["RuleTerm | Effect", ...] = ()
    place: int = 0


Steps = tuple[RuleTerm | Effect, ...]


class RuleSet(NamedTuple):
    title: str
    """As in "route map IN"."""
    steps: Steps
    source: Source | None
    permits: bool = False
    """If no step decides."""
    tests_the_original: bool = False
    """Its conditions do not see what its own effects have set."""


class PrefixRule(NamedTuple):
    permits: bool
    prefix: Prefix
    shortest: int
    longest: int


class Steering(NamedTuple):
    """What policy routing asks for."""

    source: Source
    table: str | None = None
    gateways: tuple[int, ...] = ()
    """The first that can be reached is used."""
    port: str | None = None
    is_last_resort: bool = False
    """Only if no route but the default one matches."""
    falls_back: bool = False
    """To the usual table, if that one has no route."""


ALWAYS, NEVER = Criterion("all", ()), Criterion("any", ())


def all_of(conditions: Iterable[Criterion]) -> Criterion:
    return _joined("all", tuple(conditions))


def any_of(conditions: Iterable[Criterion]) -> Criterion:
    return _joined("any", tuple(conditions))


def _joined(kind: str, conditions: tuple[Criterion, ...]) -> Criterion:
    return conditions[0] if len(conditions) == 1 else Criterion(kind, conditions)


def negated(condition: Criterion) -> Criterion:
    return Criterion("not", condition)


def between(attribute: str, low: int, high: int) -> Criterion:
    return Criterion("number", (attribute, low, high))


def unknown_condition(text: str, source: Source) -> Criterion:
    return Criterion("unknown", Unmodelled(quoted(text), source))


def unknown_effect(text: str, source: Source) -> Effect:
    return Effect("unknown", Unmodelled(quoted(text), source), source)


def verdict(permits: bool, source: Source, where: str = "") -> Effect:
    """`where` names the term, as in "clause 10"."""
    return Effect("accept" if permits else "reject", where, source)


def holds(condition: Criterion, test: Callable[[Criterion], bool | None]) -> bool | None:
    """None if it depends on something that is not known. `test` judges the kinds that join no others."""
    kind, value = condition
    if kind in ("all", "any"):
        decisive, is_known = kind == "any", True
        for each in value:
            if (found := holds(each, test)) is decisive:
                return decisive
            is_known &= found is not None
        return not decisive if is_known else None
    if kind == "not":
        return None if (found := holds(value, test)) is None else not found
    if kind != "first":
        return test(condition)
    possible = set[bool]()  # a list, in which the first rule that applies decides
    for each, permits in (*value, (ALWAYS, False)):
        if (found := holds(each, test)) is not False:
            possible.add(permits)
        if found:
            break
    return possible.pop() if len(possible) == 1 else None
