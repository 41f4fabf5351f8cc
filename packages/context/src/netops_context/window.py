"""The time of an incident, from flags or from the ticket."""

import re
from datetime import UTC, datetime, timedelta

from netops_types import UsageError
from netops_types.ticket import Window

DEFAULT_SPAN = timedelta(hours=1)

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_DAYS = {"m": 365.25 / 12, "y": 365.25}
_AMOUNTS = {"half an": 0.5, "a couple of": 2, "a few": 3, "an": 1, "a": 1, "one": 1, "two": 2, "three": 3}
_AMOUNTS |= {"four": 4, "five": 5, "six": 6, "ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30}
_UNIT = r"(?P<unit>s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
_SPAN = rf"(?P<amount>\d{{1,4}}(?:\.\d+)?|{'|'.join(f'{word}(?= )' for word in _AMOUNTS)}) ?{_UNIT}"
# Only for flags. In a ticket, "two years ago" is when it was installed, and not when it broke.
_LONG_SPAN = r"(?P<amount>\d{1,3}(?:\.\d+)?) ?(?P<unit>mo(?:n|nths?|s)?|y(?:(?:ea)?rs?)?)"
_CLOCK = (
    r"(?P<hour>\d{1,2})(?=:\d\d| ?[ap]m\b)(?::(?P<minute>\d\d))?(?::\d\d)?"
    r" ?(?P<half>[ap]m)?(?: ?(?P<utc>utc|z))?"
)
_ISO = r"\d{4}-\d\d-\d\d(?:[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z| ?utc|[+-]\d\d:?\d\d)?)?"
_ROUGHLY = r"(?:about |around |roughly |approx\.? |over |~ ?)?"
_IN_A_TICKET = [
    re.compile(rf"(?<![\w-])(?P<time>{_ISO})"),
    re.compile(rf"\b(?P<time>{_SPAN}) ago\b"),
    re.compile(rf"\b(?:for|last|past|since) {_ROUGHLY}(?P<time>{_SPAN})\b"),
    re.compile(rf"\b(?:since|at|around|from|about|began|started) {_ROUGHLY}(?P<time>{_CLOCK})(?![\w:])"),
]
_VAGUE_HOURS = {
    r"last month|for (?:weeks|months)": 24 * 62,
    r"last week|for days|(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend": 24 * 14,
    r"yesterday": 48,
    r"last night|overnight|this (?:morning|afternoon|evening)|all day|today|tonight": 24,
}


def parse_time(text: str, now: datetime) -> datetime | None:
    """`2h` or `6mo` (ago), `03:10` (the latest such time, in the zone of `now`), or ISO 8601."""
    text = text.strip().lower().removesuffix(" ago")
    if text == "now":
        return now
    try:
        if span := re.fullmatch(_SPAN, text):
            amount = _AMOUNTS.get(span["amount"]) or float(span["amount"])
            return now - timedelta(seconds=amount * _SECONDS[span["unit"][0]])
        if span := re.fullmatch(_LONG_SPAN, text):
            return now - timedelta(days=float(span["amount"]) * _DAYS[span["unit"][0]])
        if clock := re.fullmatch(_CLOCK, text):
            return _latest(clock, now)
        moment = datetime.fromisoformat(re.sub(" ?utc$", "z", text).upper())
        return (
            (moment if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)) if moment.year > 1970 else None
        )
    except (ValueError, OverflowError):
        return None


def _latest(clock: re.Match[str], now: datetime) -> datetime:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "pm")
    today = now.astimezone(UTC) if clock["utc"] else now
    moment = today.replace(hour=hour, minute=int(clock["minute"] or 0), second=0, microsecond=0)
    return moment if moment <= now else moment - timedelta(days=1)


def incident_window(text: str, now: datetime, since: str | None = None, until: str | None = None) -> Window:
    end = time_flag("--until", until, now) if until is not None else now
    start = (
        time_flag("--since", since, now) if since is not None else _start_in_ticket(text.lower(), now, end)
    )
    if start is not None and start >= end:
        raise UsageError(f"--since ({start:%Y-%m-%d %H:%M}) must be before --until ({end:%Y-%m-%d %H:%M}).")
    return Window(start or end - DEFAULT_SPAN, end, stated=start is not None or until is not None)


def time_flag(name: str, text: str, now: datetime) -> datetime:
    if found := re.fullmatch(r"([\d.]+) ?M(?: (?i:ago))?", text.strip()):
        raise ambiguous_unit(name, text, found[1])
    moment = parse_time(text, now)
    if moment is None:
        raise UsageError(
            f"{name}: '{text}' is not a time. Write 2h, 30d, 6mo, 1y, 03:10 or 2026-12-25T03:10:00Z."
        )
    return moment


def ambiguous_unit(name: str, text: str, amount: str) -> UsageError:
    return UsageError(f"{name}: '{text}' could be months or minutes. Write {amount}mo or {amount}min.")


def _start_in_ticket(text: str, now: datetime, end: datetime) -> datetime | None:
    times = [parse_time(found["time"], now) for pattern in _IN_A_TICKET for found in pattern.finditer(text)]
    times += [
        now - timedelta(hours=hours) for words, hours in _VAGUE_HOURS.items() if re.search(words, text)
    ][-1:]
    return min((time for time in times if time and time < end), default=None)
