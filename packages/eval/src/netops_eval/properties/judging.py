"""How an answer changed, and whether a property allows that."""

from enum import StrEnum

from netops_eval.scoring import Truth, score
from netops_text.names import name_key, named_in
from netops_types import CauseKind, Diagnosis
from netops_types.causes import CAUSES
from netops_types.diagnosis import at_most

# These say what is seen, and not why.
_SYMPTOMS = (CauseKind.NOT_REPORTING, CauseKind.BGP_SESSION_DOWN, CauseKind.OSPF_ADJACENCY_DOWN)


class AnswerChange(StrEnum):
    SAME = "same"
    BETTER = "better"
    LESS_SURE = "lower confidence"
    VAGUER = "vaguer cause"
    NO_ANSWER = "inconclusive"
    OTHER_CAUSE = "another cause"
    ALL_CLEAR = "false all-clear"


def change_of(truth: Truth, before: Diagnosis, after: Diagnosis) -> AnswerChange:
    """A wrong answer may become right, less sure or inconclusive. It may not become another wrong one."""
    was, now = score(truth, before), score(truth, after)
    old, new = before.root_cause, after.root_cause
    # The far end of a link may be named or not.
    is_alike = (
        new.is_same_as(old) or bool(old and old.kind == new.kind and was.right and now.right)
        if new
        else not old
    )
    if is_alike and before.status == after.status:
        is_lower = at_most(before.confidence, after.confidence) != before.confidence
        return AnswerChange.LESS_SURE if is_lower and was.right else AnswerChange.SAME
    if now.right and (now.kind_is_right or not was.right):
        return AnswerChange.BETTER
    if now.false_all_clear:
        return AnswerChange.ALL_CLEAR
    if new is None:
        return AnswerChange.NO_ANSWER if was.right else AnswerChange.SAME
    # The victims that the old answer named are no other place.
    victims = named_in(old.description, new.entities) if old else []
    names = (*(old.entities if old else ()), *victims, *truth.culprits, *truth.others)
    is_same_place = set(map(name_key, new.entities[:1])) <= set(map(name_key, names))
    is_vague = CAUSES[new.kind].is_vague or new.kind in _SYMPTOMS or (old and old.kind == new.kind)
    return AnswerChange.VAGUER if is_vague and is_same_place else AnswerChange.OTHER_CAUSE
