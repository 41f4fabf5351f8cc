"""How sure an answer is. Nothing else decides it, and it never falls without a reason that the user sees."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from netops_types.diagnosis import Confidence, Draft, Status


class Doubt(NamedTuple):
    reason: str
    """A whole sentence."""
    is_grave: bool = False


class Basis(NamedTuple):
    """What a finding rests on."""

    kind: Literal["observed", "corroborated", "inferred"]
    doubts: tuple[Doubt, ...] = ()


OBSERVED = Basis("observed")
"""A record states the cause itself, such as a port that is disabled."""
CORROBORATED = Basis("corroborated")
"""Two records that do not depend on each other point to it."""

_ONLY_WHAT_WAS_CHECKED = Doubt("Only what is listed as checked was tested.")


def inferred(why_unsure: str) -> Basis:
    """One sign points to it, and could have another cause."""
    return Basis("inferred", (Doubt(why_unsure),))


def corroborated_if(has_a_witness: object, why_unsure: str) -> Basis:
    return CORROBORATED if has_a_witness else inferred(why_unsure)


def guessed(why_unsure: str) -> Basis:
    """It is only the best of poor explanations."""
    return Basis("inferred", (Doubt(why_unsure, is_grave=True),))


def doubts_if(*conditions: tuple[object, str]) -> list[Doubt]:
    return [Doubt(reason) for holds, reason in conditions if holds]


def judge(status: Status, doubts: Iterable[Doubt]) -> tuple[Confidence, list[str]]:
    """The confidence of an answer, and the sentences that explain it, gravest first."""
    doubts = list(doubts)
    if status == "no_fault_found":  # never sure, so any other doubt leaves little
        doubts = [*(doubt._replace(is_grave=True) for doubt in doubts), _ONLY_WHAT_WAS_CHECKED]
    doubts.sort(key=lambda doubt: not doubt.is_grave)
    reasons = list(dict.fromkeys(doubt.reason for doubt in doubts))
    if status == "inconclusive" or any(doubt.is_grave for doubt in doubts):
        return "low", reasons
    return "medium" if doubts else "high", reasons


def doubted(answer: Draft, doubt: Doubt) -> Draft:
    """For what the run as a whole shows, after the answer was written."""
    return answer.doubted(doubt.reason, judge("diagnosed", [doubt])[0])


def unsettled(answer: Draft, summary: str) -> Draft:
    """An all-clear that the run as a whole does not bear out."""
    update = {"status": "inconclusive", "confidence": judge("inconclusive", [])[0], "summary": summary}
    return answer.model_copy(update=update)
