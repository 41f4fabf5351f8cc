"""Detection, location and kind, scored apart. Naming an extra culprit is wrong."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from netops_lab.faults import SiteFault
from netops_text.names import name_key
from netops_types import Diagnosis


@dataclass(frozen=True)
class Truth:
    cause: str | None = None
    """None for a healthy network."""
    culprits: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    """Such as the other end of the culprit's link. They may be named with it, but not instead of it."""
    needs_kind: bool = False
    """The place alone is no answer: a debt and a wrong suspension have the same account."""


def truth_at_site(fault: SiteFault | None) -> Truth:
    return Truth(fault.kind, tuple(device.name for device in fault.culprits)) if fault else Truth()


@dataclass(frozen=True)
class Score:
    is_faulty: bool
    right: bool
    detected: bool
    located: bool
    kind_is_right: bool
    confidently_wrong: bool
    false_all_clear: bool
    """It said "no fault found" during a fault, at whatever confidence."""
    unverified_claims: int


@dataclass(frozen=True)
class Result:
    seed: int
    incident_class: str
    fault: str | None
    truth: Truth
    diagnosis: Diagnosis
    score: Score
    seconds: float


def score(truth: Truth, diagnosis: Diagnosis) -> Score:
    cause, is_faulty = diagnosis.root_cause, truth.cause is not None
    blamed, culprits, others = (
        set(map(name_key, names)) for names in (cause.entities if cause else (), truth.culprits, truth.others)
    )
    detected = diagnosis.status == ("diagnosed" if is_faulty else "no_fault_found")
    located = is_faulty and culprits <= blamed <= culprits | others
    kind_is_right = bool(cause and cause.kind == truth.cause)
    right = located and (kind_is_right or not truth.needs_kind) if is_faulty else detected
    return Score(
        is_faulty=is_faulty,
        right=right,
        detected=detected,
        located=located,
        kind_is_right=kind_is_right,
        confidently_wrong=diagnosis.confidence == "high" and not right,
        false_all_clear=is_faulty and diagnosis.status == "no_fault_found",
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
        "right": Rate(sum(each.right for each in scores), len(scores)),
        "detected": Rate(sum(each.detected for each in faulty), len(faulty)),
        "located": Rate(sum(each.located for each in faulty), len(faulty)),
        "kind": Rate(sum(each.kind_is_right for each in faulty), len(faulty)),
        "healthy": Rate(sum(each.detected for each in healthy), len(healthy)),
        "confidently_wrong": Rate(sum(each.confidently_wrong for each in scores), len(scores)),
        "false_all_clear": Rate(sum(each.false_all_clear for each in faulty), len(faulty)),
    }


def rates_by_class(results: Sequence[Result]) -> dict[str, Rate]:
    names = sorted({result.incident_class for result in results})
    return {name: rates([r.score for r in results if r.incident_class == name])["right"] for name in names}
