"""A summary gets no tick, since it may reason. But it may not contradict the evidence, or invent a figure."""

import re
from collections.abc import Iterator, Sequence

from netops_agent_core.citations import MAX_CLAIM_CHARACTERS, CitationCheck
from netops_agent_core.claims.agreement import Agreement
from netops_agent_core.claims.figures import Number
from netops_agent_core.claims.record import identity
from netops_agent_core.claims.sentences import SentenceClause, clauses
from netops_agent_core.claims.vocabulary import PARTS, STATES

_NOT_A_STATEMENT = {"if", "whether", "until", "when", "once", "that", "should", "will", "may", "was", "were"}
_A_FEW = 12


def faults_in(prose: str, check: CitationCheck, blamed: Sequence[str]) -> Iterator[str]:
    read = clauses(prose[:MAX_CLAIM_CHARACTERS], check.names)
    for at, clause in enumerate(read):
        for token in clause.tokens:
            # A few things may have been counted, and a duration or a rate worked out.
            is_a_count = (
                isinstance(token.figure, Number) and not token.figure.unit and token.figure.value > _A_FEW
            )
            if is_a_count and not check.has_anywhere(re.sub(",", "", token.text)):
                yield f"{token.text} is in no evidence"
        if (
            not any(each.stems & PARTS for each in read[: at + 1][-3:])
            and not clause.words & _NOT_A_STATEMENT
        ):
            yield from _states(clause, check, blamed)


def _states(clause: SentenceClause, check: CitationCheck, blamed: Sequence[str]) -> Iterator[str]:
    states = [token for token in clause.tokens if STATES.get(token.word, ("",))[0] in ("link", "health")]
    if not states or any(token.figure for token in clause.before(states[0])):
        return
    is_good = STATES[states[0].word].is_good != clause.is_negated(states[0])
    for name in (name for name in clause.subjects if name in clause.names and not check.is_a_site(name)):
        records = check.records_of_the_device(name)[-1:]
        objections = Agreement(f"{name} is {'up' if is_good else 'down'}", records).objections
        if any(each.kind == "false" for each in objections):
            yield f"the evidence does not have {name} as {'up' if is_good else 'down'}"
        elif not (
            records or is_good or identity(name) in map(identity, blamed) or check.has_in_question(name)
        ):
            yield f"no evidence shows {name} to be down"
