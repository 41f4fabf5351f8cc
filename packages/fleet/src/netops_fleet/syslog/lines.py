"""The time, sender and text of each line, in the forms that rsyslog and syslog-ng write."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from functools import lru_cache

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_LINE = re.compile(
    r"(?:<(?P<priority>\d{1,3})>(?P<rfc5424>1 )?)?"
    r"(?:(?P<iso>\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d)(?:[.,]\d+)?(?P<offset>Z|[+-]\d\d:?\d\d)?"
    rf"|(?P<short>(?:{'|'.join(_MONTHS)}) +\d\d?(?: \d{{4}})? \d\d:\d\d:\d\d)(?:\.\d+)?)"
    r" +(?P<sender>\S+) +(?P<text>.*)"
)
_RFC5424 = re.compile(r'(\S+) \S+ (\S+) (?:-|(?:\[(?:[^\]"]|"(?:[^"\\]|\\.)*")*\])+) *\ufeff?(.*)')
# IOS numbers its lines, and with `logging origin-id hostname` names itself. A collector sees only an address.
_ORIGIN = re.compile(r"\d+: +([A-Za-z][\w.-]*): ")
_REPEATED = re.compile(r"message repeated (\d{1,9}) times: \[ ?(.*)\]$")
_LONGEST, _DAY_S = 2000, 86_400


@dataclass(slots=True)
class SyslogLine:
    time: float
    """In seconds since 1970."""
    sender: str
    text: str
    level: int | None = None
    repeats: int = 1


def parse(data: bytes, zone: tzinfo | None, written: float) -> Iterator[SyslogLine]:
    """`zone` is that of a time which names none; None is this machine's. `written` settles a missing year."""
    for raw in data.decode("utf-8-sig", errors="replace").split("\n"):
        # A crash leaves zeros before the next line.
        if not (found := _LINE.match(raw.strip("\0\r")[:_LONGEST])):
            continue
        if found["iso"]:
            time = _iso_time(found["iso"] + (found["offset"] or ""), zone)
        else:
            time = _short_time(found["short"], zone, written)
        if time is None:
            continue
        text = found["text"]
        if found["rfc5424"] and (parts := _RFC5424.match(text)):
            text = "".join(f"{part}: " for part in parts.groups()[:2] if part != "-") + parts[3]
        origin, repeated = _ORIGIN.match(text), _REPEATED.search(text)
        yield SyslogLine(
            time,
            origin[1] if origin else found["sender"],
            text[: repeated.start()] + repeated[2] if repeated else text,
            int(found["priority"]) % 8 if found["priority"] else None,
            int(repeated[1]) if repeated else 1,
        )


@lru_cache(1024)
def _iso_time(stamp: str, zone: tzinfo | None) -> float | None:
    try:
        time = datetime.fromisoformat(stamp)
        return (time if time.tzinfo else time.replace(tzinfo=zone)).timestamp()
    except (ValueError, OverflowError):
        return None


@lru_cache(1024)
def _short_time(stamp: str, zone: tzinfo | None, written: float) -> float | None:
    """With no year, in the last that does not put it well after the file was written."""
    month, day, *year, clock = stamp.split()
    hour, minute, second = map(int, clock.split(":"))
    latest = datetime.fromtimestamp(written, UTC).year + 1
    for each in map(int, year) if year else range(latest, latest - 3, -1):
        with suppress(ValueError, OverflowError):  # 29 February
            time = datetime(each, _MONTHS.index(month) + 1, int(day), hour, minute, second, tzinfo=zone)
            if year or time.timestamp() <= written + 2 * _DAY_S:
                return time.timestamp()
    return None
