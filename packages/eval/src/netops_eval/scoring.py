"""Detection, location and kind, scored apart. Naming an extra culprit is wrong."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from netops_types import Diagnosis


@dataclass(frozen=True)
class Truth:
    cause: str | None = None
    """None for a healthy network."""
    culprit: str | None = None
    other_end: str | None = None
    """Of the culprit's link or session. It may be named with the culprit, but not instead of it."""


@dataclass(frozen=True)
class Score:
    is_faulty: bool
    detected: bool
    located: bool
    kind_is_right: bool
    confidently_wrong: bool
    unverified_claims: int


def score(truth: Truth, diagnosis: Diagnosis) -> Score:
    cause, is_faulty = diagnosis.root_cause, truth.cause is not None
    blamed = set(cause.entities) if cause else set()
    detected = diagnosis.status == ("diagnosed" if is_faulty else "no_fault_found")
    located = truth.culprit in blamed and blamed <= {truth.culprit, truth.other_end}
    return Score(
        is_faulty=is_faulty,
        detected=detected,
        located=located,
        kind_is_right=bool(cause and cause.kind == truth.cause),
        confidently_wrong=diagnosis.confidence == "high" and not (located if is_faulty else detected),
        unverified_claims=sum(not claim.verified for claim in diagnosis.claims),
    )


@dataclass(frozen=True)
class Rate:
    count: int
    of: int

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95 %, which stays honest at 0 and at all."""
        if not self.of:
            return 0, 1
        z2, share = 1.96**2, self.count / self.of
        centre = (share + z2 / (2 * self.of)) / (1 + z2 / self.of)
        reach = math.sqrt(z2 * (share * (1 - share) / self.of + z2 / (4 * self.of**2))) / (1 + z2 / self.of)
        return max(0, centre - reach), min(1, centre + reach)


def rates(scores: Sequence[Score]) -> dict[str, Rate]:
    faulty = [each for each in scores if each.is_faulty]
    healthy = [each for each in scores if not each.is_faulty]
    return {
        "detected": Rate(sum(each.detected for each in faulty), len(faulty)),
        "located": Rate(sum(each.located for each in faulty), len(faulty)),
        "kind": Rate(sum(each.kind_is_right for each in faulty), len(faulty)),
        "healthy": Rate(sum(each.detected for each in healthy), len(healthy)),
        "confidently_wrong": Rate(sum(each.confidently_wrong for each in scores), len(scores)),
    }
