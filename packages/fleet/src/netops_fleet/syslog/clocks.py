"""Senders whose clocks are wrong. A collector writes their own times, but it writes lines in the order they came."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from netops_fleet.syslog.lines import SyslogLine

_SKEW_S, _ZONE_S, _UNSET_S = 120, 1800, 30 * 86_400
# Once or twice out of order is a late delivery, or two files that were joined.
_WITNESSED = 3


def correct(
    lines: Sequence[SyslogLine], written: float, zone_error: Callable[[SyslogLine], float]
) -> dict[str, str]:
    """Set the times right, and say for each sender what was done.

    `written` is when the last line came, at the latest. `zone_error` is what a line's time would lack, had
    its sender given its local time.
    """
    told = _place_unset(lines, written)
    last = {line.sender: line for line in lines}
    suspects = _out_of_order(lines, {sender: abs(written - line.time) for sender, line in last.items()})
    suspects |= {sender for sender, line in last.items() if line.time > written + _SKEW_S}
    shifts = {sender: _shift(*limits) for sender, limits in _limits(lines, suspects, written).items()}
    # A last line that is older than its file is also what a copied file has, so that alone proves nothing.
    if lines and (error := zone_error(lines[-1])) and abs(lines[-1].time + error - written) <= _SKEW_S:
        shifts[lines[-1].sender] = error
    for line in lines:
        line.time += shifts.get(line.sender, 0)
    return told | {
        sender: f"its clock is about {abs(shift) / 60:.0f} min {'behind' if shift > 0 else 'ahead'}"
        for sender, shift in shifts.items()
        if shift
    }


def _place_unset(lines: Sequence[SyslogLine], written: float) -> dict[str, str]:
    """A device that restarts has no time until NTP answers. Those lines get that of its next good one."""
    latest: dict[str, float] = {}
    waiting: defaultdict[str, list[SyslogLine]] = defaultdict(list)
    told = {}
    for line in lines:
        if line.time < latest.get(line.sender, -math.inf) - _UNSET_S:
            waiting[line.sender].append(line)
            line.time, told[line.sender] = written, "its clock was not set for a while"
        else:
            latest[line.sender] = min(line.time, written)
            for earlier in waiting.pop(line.sender, ()):
                earlier.time = line.time
    return told


def _out_of_order(lines: Sequence[SyslogLine], distance: dict[str, float]) -> set[str]:
    """Whoever disagrees with the most others is wrong. Of two, it is the one further from the file's own time."""
    clashes = Counter((a.sender, b.sender) for a, b in pairwise(lines) if a.time - b.time > _SKEW_S)
    rivals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (one, other), count in clashes.items():
        if one != other:
            rivals[one][other] += count
            rivals[other][one] += count
    wrong = set()
    while seen := [sender for sender, others in rivals.items() if others.total() >= _WITNESSED]:
        wrong.add(worst := max(seen, key=lambda sender: (len(rivals[sender]), distance[sender])))
        for other in rivals.pop(worst):
            del rivals[other][worst]
    return wrong


def _limits(
    lines: Sequence[SyslogLine], suspects: set[str], written: float
) -> dict[str, tuple[float, float]]:
    """The least and the most that must be added to put each suspect's lines between their neighbours."""
    least, most = dict.fromkeys(suspects, -math.inf), dict.fromkeys(suspects, math.inf)
    before, after = -math.inf, written
    for line in lines if suspects else ():
        if line.sender in suspects:
            least[line.sender] = max(least[line.sender], before - line.time)
        else:
            before = line.time
    for line in reversed(lines) if suspects else ():
        if line.sender in suspects:
            most[line.sender] = min(most[line.sender], after - line.time)
        else:
            after = line.time
    return {sender: (least[sender], most[sender]) for sender in suspects}


def _shift(least: float, most: float) -> float:
    """The smallest that fits, or a time zone's if one does. If none fits, some of its lines only came late."""
    if least > most + _SKEW_S:
        return 0
    smallest = least if least > 0 else min(most, 0)
    zone = math.copysign(math.ceil((abs(smallest) - _SKEW_S) / _ZONE_S) * _ZONE_S, smallest)
    is_zone = math.isfinite(least) and least - _SKEW_S <= zone <= most + _SKEW_S
    return zone if is_zone else smallest
