"""Records that have a past, as a small chart. It shows only what they hold, and invents no points between."""

import math
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from netops_report.records import Fields
from netops_text.plain import one_line, plural

WIDTH, HEIGHT = 300, 44
_BARS, _FEWEST_EVENTS = 24, 3
_PREFIXES = ((1e9, "G"), (1e6, "M"), (1e3, "k"))


@dataclass(frozen=True)
class Chart:
    title: str
    left: str
    right: str
    """The two ends of its axis."""
    bars: list[tuple[float, float, float, float]] = field(default_factory=list)
    line: list[tuple[float, float]] = field(default_factory=list)
    dot: tuple[float, float] | None = None


def of_a_row(row: Fields, window: tuple[datetime, datetime]) -> Chart | None:
    return _range(row) or _peak(row, window)


def of_a_list(rows: list[Fields]) -> Chart | None:
    """Readings over time as a line, and events as their number over time."""
    timed = [(time, row) for row in rows if (time := _time(row.get("time") or row.get("started")))]
    timed.sort(key=lambda pair: pair[0])
    if len(timed) < _FEWEST_EVENTS or timed[0][0] == timed[-1][0] or any("last" in row for row in rows):
        return None
    first, last = timed[0][0], timed[-1][0]
    shares = [(time - first) / (last - first) for time, _ in timed]
    values = [value for _, row in timed if (value := _number(row.get("value"))) is not None]
    if len(values) == len(timed) and len({_subject(row) for _, row in timed}) == 1:
        low, high, unit = min(values), max(values), timed[0][1].get("unit")
        title = f"{_subject(timed[0][1]) or 'Value'}: from {_amount(low, unit)} to {_amount(high, unit)}"
        line = [(share * WIDTH, _y(value, low, high)) for share, value in zip(shares, values, strict=True)]
        return Chart(title, _clock(first), _clock(last), line=line)
    counts = Counter(min(int(share * _BARS), _BARS - 1) for share in shares)
    step, most = WIDTH / _BARS, max(counts.values())
    bars = [(at * step, (y := _y(count, 0, most)), step - 2, HEIGHT - y) for at, count in counts.items()]
    title = f"{plural(len(timed), 'record')} over time, with {most} in the tallest bar"
    return Chart(title, _clock(first), _clock(last), bars=bars)


def _range(row: Fields) -> Chart | None:
    """A monitor's summary of a window: a band from its lowest to its highest, a line at its mean, and its last."""
    low, mean, high, last = (_number(row.get(name)) for name in ("low", "mean", "high", "last"))
    if low is None or mean is None or high is None:
        return None
    floor, ceiling, unit = min(low, 0), max(high, 0), row.get("units")

    def x(value: float) -> float:
        return _share(value, floor, ceiling) * WIDTH

    said = f"{_amount(low, unit)} to {_amount(high, unit)} (band), mean {_amount(mean, unit)} (line)"
    said += "" if last is None else f", last {_amount(last, unit)} (dot)"
    return Chart(
        f"{_subject(row)}: {said}",
        _amount(floor, unit),
        _amount(ceiling, unit),
        bars=[(x(low), 14, max(x(high) - x(low), 1), HEIGHT - 20)],
        line=[(x(mean), 6), (x(mean), HEIGHT)],
        dot=None if last is None else (x(last), HEIGHT / 2 + 4),
    )


def _peak(row: Fields, window: tuple[datetime, datetime]) -> Chart | None:
    """The usual level, and the time for which it stood near its worst."""
    value, usual, since = _number(row.get("value")), _number(row.get("usual")), _time(row.get("since"))
    if value is None or usual is None or since is None:
        return None
    until = _time(row.get("until"))
    first, last = min(window[0], since), max(window[1], until or since)
    rise, fall = (
        _share(time.timestamp(), first.timestamp(), last.timestamp()) * WIDTH
        for time in (since, until or last)
    )
    base, top = (_y(each, min(usual, value, 0), max(usual, value)) for each in (usual, value))
    line = [
        (0, base),
        (rise, base),
        (rise, top),
        (fall, top),
        *([(fall, base), (WIDTH, base)] if until else []),
    ]
    unit = row.get("unit")
    said = f"{_amount(value, unit)} from {_clock(since)}" + (f" to {_clock(until)}" if until else "")
    title = f"{_subject(row)}: {said}, and usually {_amount(usual, unit)}"
    return Chart(title, _clock(first), _clock(last), line=line)


def _subject(row: Fields) -> str:
    return one_line(
        " ".join(str(row[key]) for key in ("device", "port", "kind", "name") if row.get(key)), 120
    )


def _share(value: float, low: float, high: float) -> float:
    return min(max((value - low) / (high - low), 0), 1) if high > low else 0


def _y(value: float, low: float, high: float) -> float:
    return HEIGHT - 2 - _share(value, low, high) * (HEIGHT - 6)


def _number(value: Any) -> float | None:
    is_a_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_a_number and abs(value) < 1e300 and math.isfinite(value) else None


def _time(value: Any) -> datetime | None:
    try:
        time = datetime.fromisoformat(value)
        return time.astimezone(UTC) if time.tzinfo else None
    except (OverflowError, TypeError, ValueError):
        return None


def _clock(time: datetime) -> str:
    return f"{time.astimezone(UTC):%-d %b %H:%M} UTC"


def _amount(value: float, unit: object) -> str:
    is_scaled = unit in ("bps", "B", "Bps")
    size, prefix = next((each for each in _PREFIXES if is_scaled and abs(value) >= each[0]), (1, ""))
    number = f"{value / size:,.2f}".rstrip("0").rstrip(".")
    return f"{number} {prefix}{one_line(str(unit or ''), 20)}".strip()
