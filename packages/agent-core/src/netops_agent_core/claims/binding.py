"""Which field of a record a figure in a sentence stands for, and whether the two agree."""

from collections.abc import Callable, Sequence

from netops_agent_core.claims.figures import Number, WrittenTime
from netops_agent_core.claims.record import CitedFact
from netops_agent_core.claims.sentences import SentenceClause, Token
from netops_agent_core.claims.vocabulary import COMPARISONS, FILLERS, KINDS, STATE_STEMS, stem, stems

# Where a field's name gives no unit, it must at least be of a thing that is measured so.
_MEASURED_IN: dict[str | None, frozenset[str]] = {
    "rate": stems("speed rate bandwidth bw throughput"),
    "time": stems("time uptime age duration delay latency rtt interval timer"),
    "size": stems("size mtu memory length"),
    "share": stems("cpu memory mem load usage util utilization loss airtime disk battery"),
    "level": stems("signal rssi noise power rx tx"),
    "power": stems("power poe"),
    "frequency": stems("band frequency width"),
}


def best(facts: Sequence[CitedFact], score: Callable[[CitedFact], float]) -> list[CitedFact]:
    top = max(map(score, facts), default=0)
    return [fact for fact in facts if top > 0 and score(fact) == top]


def meant_by(clause: SentenceClause, token: Token, facts: Sequence[CitedFact]) -> list[CitedFact]:
    """The fields that the words and the unit around the figure name: "port 17" is not a count of devices."""
    near, figure = clause.near(token), token.figure
    facts = [fact for fact in facts if type(fact.value) is type(figure) and _can_be_of(clause, token, fact)]
    taken = {word for fact in facts for word in fact.words}

    def score(fact: CitedFact) -> float:
        states = {STATE_STEMS[word] for word in fact.words if word in STATE_STEMS}
        named = sum(
            weight if word in fact.words or STATE_STEMS.get(word) in states else 0.9 * weight
            for word, weight in near.items()
            if word in fact.words | (fact.all_words - taken) or STATE_STEMS.get(word) in states
        )
        if isinstance(figure, Number) and isinstance(fact.value, Number):
            if figure.unit and fact.value.unit:
                named = 0 if fact.value.in_units_of(figure) is None else named + 2
            elif figure.unit and fact.words.isdisjoint(_MEASURED_IN.get(figure.measure, fact.words)):
                return 0
        # Of `clients` and `weak_clients`, "12 clients" means the first.
        return named and named - (0 if fact.clause else 0.001 * len(fact.words - near.keys()))

    if named := best(facts, score):
        return [fact for fact in named if fact.is_quoted] or named
    # A table's columns have no names in its rows.
    if isinstance(figure, WrittenTime):
        return [fact for fact in facts if fact.is_quoted] or (facts if len(facts) == 1 else [])
    is_bare = not beside(clause, token)
    return [
        fact for fact in facts if fact.is_quoted and (is_bare or (fact.clause and not fact.words - FILLERS))
    ]


def _can_be_of(clause: SentenceClause, token: Token, fact: CitedFact) -> bool:
    """A count of devices is no count of switches, and an invoice was not paid on the day that it is due."""
    if isinstance(token.figure, WrittenTime):
        said = [each.stem for each in clause.before(token) if each.word and each.stem not in FILLERS][:1]
        is_when_it_happened = fact.clause or fact.words <= {stem("time"), stem("timestamp")}
        return bool(is_when_it_happened or not said or said[0] in fact.all_words or said[0] in STATE_STEMS)
    kinds = {KINDS[each.stem] for each in clause.after(token)[:1] if each.stem in KINDS}
    return kinds <= {KINDS.get(word) for word in fact.words}


def beside(clause: SentenceClause, token: Token) -> set[str]:
    return {word for word, weight in clause.near(token).items() if weight > 0.5} - FILLERS


def agrees(clause: SentenceClause, token: Token, fact: CitedFact) -> bool:
    figure, recorded = token.figure, fact.value
    if isinstance(figure, WrittenTime):
        return isinstance(recorded, WrittenTime) and figure.agrees_with(recorded)
    if not (isinstance(figure, Number) and isinstance(recorded, Number)):
        return False
    if sign := COMPARISONS.get(clause.word_before(token)):
        value = recorded.in_units_of(figure)
        return value is not None and (value - figure.value) * sign > 0
    return figure.agrees_with(recorded)


def states_counted_by(fact: CitedFact) -> set[object]:
    """`behind_disconnected` counts what is down."""
    return {STATE_STEMS[word] for word in fact.words if word in STATE_STEMS}
