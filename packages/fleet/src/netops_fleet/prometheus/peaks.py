"""The worst ten minutes of a series, and how long it stayed near to that."""

import math
from statistics import fmean

from netops_fleet.kit.rows import moment
from netops_fleet.prometheus.api import Steps
from netops_fleet.prometheus.measures import Measured
from netops_types.ops_facts import Peak, PeakKind

_SUSTAINED_S = 600
# These come in fits and starts, and the others hold a level.
_SPORADIC = ("loss", "delay", "errors", "discards")


def peak_of(measured: Measured, kind: PeakKind, device: str, steps: Steps) -> Peak:
    unit = measured.measure.unit
    times = [time for time, _ in measured.series.points]
    values = [value / (1e6 if unit == "bps" else 1) for _, value in measured.series.points]
    width = min(math.ceil(_SUSTAINED_S / steps.seconds), len(values))
    means = [fmean(values[at : at + width]) for at in range(len(values) - width + 1)]
    worst, usual = max(means), sorted(values)[len(values) // 4]
    peak = Peak(
        device=device,
        kind=kind,
        port=measured.port,
        value=round(worst, 1),
        unit="Mbit/s" if unit == "bps" else unit,
        usual=round(usual, 1),
        name=measured.name,
    )
    floor = min(usual, worst)
    near = floor + (worst - floor) / 4 if kind in _SPORADIC else worst * 0.9
    first = last = means.index(worst)
    while first > 0 and means[first - 1] >= near:
        first -= 1
    while last + 1 < len(means) and means[last + 1] >= near:
        last += 1
    high = [times[at] for at in range(first, last + width) if values[at] >= near]
    if peak.value > 0 and high:
        # A point stands for the step before it.
        peak.since = moment(high[0] - steps.seconds)
        peak.until = moment(high[-1]) if high[-1] < steps.end else None
    return peak
