"""The time of an incident, from flags or from what the ticket says of the trouble."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta

from netops_context.classify import tells_of_trouble
from netops_context.times import CLOCK, SPAN, on_day, parse_time
from netops_types import UsageError
from netops_types.ticket import Window

DEFAULT_SPAN = timedelta(hours=1)

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b"
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_WEEKDAY = "|".join(_WEEKDAYS)
_DATE = (
    r"(?<![\w/-])(?P<iso>\d{4}-\d\d-\d\d)(?!\d)"
    rf"|\b(?P<date>{_MONTH} \d{{1,2}}(?:st|nd|rd|th)?\b(?!:)"
    rf"|(?<![:.-])\d{{1,2}}(?:st|nd|rd|th)? {_MONTH}(?<!(?-i:may)))"
    r"(?:,? (?P<year>20\d\d)\b)?"
    rf"|\b(?P<last>last )?(?P<day>{_WEEKDAY}|weekend|yesterday)\b"
)
_DATE_THEN_CLOCK = re.compile(
    rf"(?:{_DATE})(?:(?:t|,? (?:at |around |about |from )?){CLOCK}(?![\w:]))?", re.I
)
_CLOCK_THEN_DATE = re.compile(rf"(?<![\w:]){CLOCK} (?:on )?(?:{_DATE})", re.I)
_ISO = re.compile(r"(?<![\w-])\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?[+-]\d\d:?\d\d", re.I)
_CLOCK_ALONE = re.compile(rf"(?<![\w:.]){CLOCK}(?![\w:])", re.I)
_ROUGHLY = r"(?:about |around |roughly |approx\.? |over |~ ?)?"
_WITHOUT_A_DATE = [
    re.compile(rf"\b(?P<time>{SPAN}) ago\b", re.I),
    re.compile(rf"\b(?:for|last|past|since) {_ROUGHLY}(?P<time>{SPAN})\b", re.I),
    re.compile(
        rf"\b(?:since|at|around|from|about|began|started|between"
        rf"|um|seit|ab|à|vers|depuis|las|às|alle|dalle|om|sinds) {_ROUGHLY}(?P<time>{CLOCK})(?![\w:])",
        re.I,
    ),
]
_VAGUE_HOURS = {
    r"last night|overnight|this (?:morning|afternoon|evening)|all day|today|tonight": 24,
    r"earlier(?! than)|why did|what happened|back (?:up )?now": 24,
    r"last week|for days": 24 * 14,
    r"last month|for (?:weeks|months)": 24 * 62,
}

_CLAUSE_END = re.compile(
    r"[.;!?](?=\s|$)|\n|,(?! (?:20\d\d|\d\d?:\d\d)\b) | - (?!\d|\w+day\b)|\b(?:but|and)\b(?! \d)", re.I
)
# What began before this, and is not said to be trouble, is somebody's history.
_RECENT = timedelta(days=62)
_MORE_THAN_A_DATE = re.compile(
    r"\d:\d|\d ?[ap]m\b|\b(?:ago|for|last (?:night|week|month)|past|this|all|today|yesterday|overnight|tonight"
    r"|earlier|why did|what happened|back now)\b",
    re.I,
)
_ONSET = re.compile(r"\b(?:since|beg[ai]n|start|happen|occur|notic|time(?:stamp)?:)", re.I)
# How long someone has been with us, and the days on which something is open, are no times of a fault.
_TENURE_OR_WEEK = re.compile(
    r"(?:^\W*|\(|\b(?:an?|been|your|loyal) )(?:customer|subscriber|client|member|resident|tenant)s?"
    r" (?:since|for):? \S+(?: \d+)*"
    rf"|\b(?:every|each) (?:{_WEEKDAY}|weekend)\b"
    r"|\b(?:with you|lived here|in service) (?:since|for) \S+"
    rf"|\b(?:{_WEEKDAY}) ?(?:-|\u2013|to|through|thru) ?(?:{_WEEKDAY})\b",
    re.I,
)
_BACKGROUND = re.compile(
    r"\b(?:(?:office|opening|business|support|working) hours|hours:|opens?"
    r"|clos(?:es|ed)|available|reach me|call (?:me|us|back)"
    r"|at home|contract|installed|moved in|signed|joined|born|warranty|created|(?:last|previous) (?:ticket|visit))\b",
    re.I,
)
_NOT_YET = re.compile(
    rf"\b(?:tomorrow|will(?! not)|scheduled|planned|due(?! to)|deadline|go(?:es|ing)?.live"
    rf"|(?:next|by|before|until) (?:{_WEEKDAY}|week))\b.*",
    re.I,
)


def incident_window(text: str, now: datetime, since: str | None = None, until: str | None = None) -> Window:
    end = time_flag("--until", until, now) if until is not None else now
    start = time_flag("--since", since, now) if since is not None else _start_in_ticket(text, now, end)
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
    """The earliest time that is given for the trouble. Failing that, the earliest that is given for nothing else."""
    of_the_trouble: list[datetime] = []
    others: list[datetime] = []
    for written in dict.fromkeys(_CLAUSE_END.split(text)):
        clause = _NOT_YET.sub("", _TENURE_OR_WEEK.sub(" ", written))
        if not (times := [time for time in _times_in(clause, now) if time and time < end]):
            continue
        if tells_of_trouble(clause):
            of_the_trouble += times
        elif not _BACKGROUND.search(clause):
            times = [time for time in times if now - time <= _RECENT]
            if _ONSET.search(clause):
                of_the_trouble += times
            elif _MORE_THAN_A_DATE.search(clause):
                others += times  # a day alone could be the date of anything
    return min(of_the_trouble or others, default=None)


def stated_times(text: str, now: datetime) -> tuple[list[datetime], str]:
    """The clock times of a question, with their dates, and its text without them. A date alone gives its two ends.

    If any cannot be read, the text keeps them all.
    """
    times = [time for found in _ISO.findall(text) if (time := parse_time(found, now))]
    plain, day = re.sub(r"\b(\d\d?)h(\d\d)\b", r"\1:\2", _ISO.sub(" ", text)), None
    # With dots, the day comes first everywhere.
    plain = re.sub(r"(?<![\w.])(\d\d)\.(\d\d)\.(20\d\d)(?![\w]|\.\d)", r"\3-\2-\1", plain)
    # A date's T joins it to its clock.
    rest = re.sub(rf"(?:{_DATE})(?:t(?=\d))?", " ", plain, flags=re.I)
    try:
        for found in re.finditer(_DATE, plain, re.I):
            day = _day(found, now)
        clocks = [
            on_day(day, each, now) if day else parse_time(each[0], now)
            for each in _CLOCK_ALONE.finditer(rest)
        ]
    except (ValueError, OverflowError):
        return [], text
    if not all(clocks):
        return [], text
    times += filter(None, clocks)
    if day and not times:
        times = [day] if _ONSET.search(plain) else [day, min(now, day + timedelta(days=1))]
    return times, _CLOCK_ALONE.sub(" ", rest)


def _times_in(clause: str, now: datetime) -> Iterator[datetime | None]:
    yield from (parse_time(found, now) for found in _ISO.findall(clause))
    clause = _ISO.sub(" ", clause)
    for pattern in (_CLOCK_THEN_DATE, _DATE_THEN_CLOCK):
        for found in pattern.finditer(clause):
            with suppress(ValueError, OverflowError):
                day = _day(found, now)
                yield on_day(day, found, now) if found["hour"] else day
        clause = pattern.sub(" ", clause)
    exact = [parse_time(found["time"], now) for each in _WITHOUT_A_DATE for found in each.finditer(clause)]
    vague = [hours for words, hours in _VAGUE_HOURS.items() if re.search(words, clause, re.I)]
    yield from exact or [now - timedelta(hours=hours) for hours in vague[:1]]


def _day(found: re.Match[str], now: datetime) -> datetime:
    """Its midnight. Raises ValueError if there is no such day."""
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if name := (found["day"] or "").lower():
        if name == "yesterday":
            return today - timedelta(days=1)
        weekday = _WEEKDAYS.index("saturday" if name == "weekend" else name)
        days = (today.weekday() - weekday) % 7
        is_today = name == "weekend" or found.groupdict().get("hour")
        return today - timedelta(days=days or (0 if is_today and not found["last"] else 7))
    if found["iso"]:
        year, month, day = map(int, found["iso"].split("-"))
        years = [year] if year > 1970 else []  # a clock that was never set
    else:
        month = 1 + next(at for at, name in enumerate(_MONTHS) if name in found["date"].lower())
        day = int(re.sub(r"\D", "", found["date"]))
        years = [int(found["year"])] if found["year"] else [now.year - 1, now.year, now.year + 1]
    return min((today.replace(year, month, day) for year in years), key=lambda each: abs(each - now))
