"""Which of a record's states a state word speaks of."""

from collections.abc import Sequence
from itertools import pairwise

from netops_agent_core.claims.record import CitedFact, Record, identity
from netops_agent_core.claims.sentences import SentenceClause
from netops_agent_core.claims.vocabulary import (
    ABOVE,
    BELOW,
    FILLERS,
    KINDS,
    NEUTRAL,
    PARTS,
    PREPOSITIONS,
    STATE_KEYS,
    STATES,
    WHOLES,
    State,
)

# Nothing that is down is healthy, and a connection whose status is "error" is down.
_ALSO_SHOWN_BY = {"health": {"link", "admin", "validity"}, "link": {"health"}}


def is_good(fact: CitedFact) -> bool:
    return isinstance(fact.value, State) and fact.value.is_good


def states_spoken_of(
    record: Record, clause: SentenceClause, sentence: Sequence[SentenceClause]
) -> list[CitedFact]:
    """A port that is down does not make its switch down, nor the other way round."""
    so_far = sentence[: sentence.index(clause) + 1]
    named = {identity(token.text) for each in so_far for token in each.tokens}
    noun = _subject_words(so_far)
    kinds = {KINDS[word] for word in noun if word in KINDS}
    is_of_more = any(a.word in WHOLES and b.word in ("is", "was") for a, b in pairwise(clause.tokens))
    is_of_another = noun & (PARTS | ABOVE | BELOW) or (kinds and record.kind not in kinds)
    if (record.kind and is_of_another) or (is_of_more and record.names.isdisjoint(map(identity, WHOLES))):
        return []

    is_of_a_part = bool(PARTS & (noun | clause.stems))

    def is_of_it(fact: CitedFact) -> bool:
        if not fact.clause:
            return not record.is_part or is_of_a_part or not record.names.isdisjoint(named)
        # A message is about its device only if it says so, or names nothing else: "link down" is not "r1 is down".
        names = set(map(identity, fact.clause.topics))
        others, things = names - record.owners, _subject_words([fact.clause]) - FILLERS - KINDS.keys() - {""}
        if others:
            return is_of_a_part or not others.isdisjoint(named) or bool(things & clause.stems)
        return not things or bool(things & clause.stems) or (is_of_a_part and bool(things & PARTS))

    states = (fact for fact in record.facts if isinstance(fact.value, State))
    return [fact for fact in states if is_of_it(fact) and fact.bears_on(clause.subjects)]


def _subject_words(so_far: Sequence[SentenceClause]) -> set[str]:
    """What stands before the verb: in this clause, or in the one that it goes on from."""
    found: set[str] = set()
    for clause in reversed(so_far):
        ends = [each for each in clause.tokens if each.word in STATES or each.word in PREPOSITIONS]
        tokens = clause.before(ends[0]) if ends else clause.tokens
        tokens = [each for each in tokens if each not in clause.negations]
        found |= {each.stem for each in tokens}
        is_whole_sentence = bool(ends) and any(each.is_name or each.stem not in FILLERS for each in tokens)
        if is_whole_sentence:
            break
    return found


def read_state(claimed: State, clause: SentenceClause, facts: Sequence[CitedFact]) -> CitedFact | None:
    """The fact that settles it, one way or the other. None if the record does not say."""
    states = [(fact, fact.value) for fact in facts if isinstance(fact.value, State)]
    on_scale = [fact for fact, state in states if state.scale == claimed.scale]
    others = [fact for fact, state in states if state.scale in _ALSO_SHOWN_BY.get(claimed.scale, ())]
    if claimed.scale == "health":
        on_scale += [fact for fact in others if not is_good(fact) or fact.value == State("link", True)]
        others = []

    def fields(found: list[CitedFact]) -> list[CitedFact]:
        return [fact for fact in found if not fact.clause and _qualifiers(fact) <= clause.stems]

    # A field outranks a message, and a message is read strictly: a failed login does not make a router down.
    found = fields(on_scale) or fields(others) or [fact for fact in on_scale if fact.clause]
    closest = max((len(_qualifiers(fact) & clause.stems) for fact in found), default=0)
    found = [fact for fact in found if len(_qualifiers(fact) & clause.stems) == closest]
    return min(found, key=is_good, default=None)  # where they differ, it is not well


def _qualifiers(fact: CitedFact) -> frozenset[str]:
    """`poe_on` is the state of the PoE, and not of the port."""
    return fact.words - (FILLERS if fact.clause else NEUTRAL | STATE_KEYS | {"full"})
