"""Two runs, case by case."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

# A smaller drop is no regression, however certain it is.
TOLERANCE = 0.05
# Student's t at 95 %, by degrees of freedom. From 30 it is near enough to 2.
_T = {1: 12.71, 2: 4.30, 3: 3.18, 4: 2.78, 5: 2.57, 7: 2.36, 10: 2.23, 15: 2.13, 30: 2.04}
Scores = Sequence[float | None]
"""A case's samples, with None for one that is lost."""


def _t(freedom: int) -> float:
    return _T[max(known for known in _T if known <= freedom)]


@dataclass(frozen=True)
class MetricChange:
    name: str
    before: float | None
    after: float | None
    margin: float = 0
    """Of the difference, at 95 %. It is 0 where nothing shows how much the scores vary."""
    tolerance: float = TOLERANCE
    lost_before: int = 0
    lost_after: int = 0
    """Samples that the run should have had."""

    @property
    def is_regression(self) -> bool:
        if self.after is None or self.lost_after:
            return True  # a case must not pass by vanishing
        return self.before is not None and round(self.before - self.after, 6) > max(
            self.tolerance, self.margin
        )


def _of_case(id: str, old: Scores, new: Scores) -> MetricChange:
    """A lost sample never flatters the later run: there it counts as 0, and in the earlier it is left out."""
    before, after = [score for score in old if score is not None], [score or 0 for score in new]
    repeated = [scores for scores in (before, after) if len(scores) > 1]
    error = math.sqrt(sum(stdev(scores) ** 2 / len(scores) for scores in repeated))
    margin = error * _t(sum(len(scores) - 1 for scores in repeated)) if repeated else 0
    means = (fmean(before) if before else None, fmean(after) if after else None)
    return MetricChange(id, *means, margin, lost_before=old.count(None), lost_after=new.count(None))


def compare(before: Mapping[str, Scores], after: Mapping[str, Scores]) -> list[MetricChange]:
    """Each case, and then the mean of those that both have, whose margin is that of the paired differences."""
    cases = [_of_case(id, before.get(id, ()), after.get(id, ())) for id in sorted({*before, *after})]
    pairs = [
        (case.before, case.after) for case in cases if case.before is not None and case.after is not None
    ]
    if not pairs:
        return cases
    drops = [old - new for old, new in pairs]
    margin = _t(len(drops) - 1) * stdev(drops) / math.sqrt(len(drops)) if drops[1:] else cases[0].margin
    old, new = zip(*pairs, strict=True)
    return [*cases, MetricChange("mean", fmean(old), fmean(new), margin, TOLERANCE / 5)]
