"""Numbers with their units, and dates and times, as sentences and records write them."""

import re
from calendar import month_abbr
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

# The units of each measure, with their sizes.
_MEASURES: dict[str, dict[str, float]] = {
    "rate": {"bps,bit/s": 1, "kbps,kbit/s": 1e3, "mbps,mbit/s,mbit,mb/s": 1e6, "gbps,gbit/s,gbit,gb/s": 1e9}
    | {"bytes/s,b/s,bytes a second,bytes per second": 8, "kb/s": 8e3},
    "time": {"ms": 1e-3, "s,sec,second,seconds": 1, "min,minute,minutes": 60, "h,hour,hours": 3600}
    | {"d,day,days": 86400},
    "size": {"byte,bytes": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9},
    "share": {"%,pct,percent": 1},
    "level": {"dbm": 1},
    "power": {"w,watt,watts": 1},
    "frequency": {"mhz": 1e6, "ghz": 1e9},
    "any": {"k": 1e3, "m": 1e6, "g": 1e9},
}
_UNITS = {
    name: (measure, size)
    for measure, sizes in _MEASURES.items()
    for names, size in sizes.items()
    for name in names.split(",")
}
NUMBER = re.compile(
    r"(?<![\w.])(?P<digits>(?:(?<![\w:])[-\u2212])?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d{1,30})(?:\.\d{1,30})?)"
    rf"(?:[ -]?(?P<unit>{'|'.join(sorted(map(re.escape, _UNITS), key=len, reverse=True))}))?(?!\w|\.\d)",
    re.IGNORECASE,
)
_MONTHS = [name.lower() for name in month_abbr]
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember)?"
_DATE = (
    rf"\d{{4}}-\d\d-\d\d|\d\d?(?:st|nd|rd|th)?[ -]{_MONTH}\b(?:[ -]\d{{4}})?"
    rf"|{_MONTH}[ /]+\d\d?(?:st|nd|rd|th)?\b(?!:)(?:(?:,? |/)\d{{4}})?"
)
_TIME = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
_ZONE = r"Z|(?-i: [A-Z]{1,3}[TC]\b)| ?[+-]\d\d(?::?\d\d)?"
MOMENT = re.compile(
    rf"(?<![\w:.])(?:(?P<date>{_DATE})(?:(?:T|,? | at )(?={_TIME}))?|(?={_TIME}))"
    rf"(?:(?P<time>{_TIME})(?P<zone>{_ZONE})?)?(?!\w|:\d)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Number:
    value: float
    unit: str | None = None
    decimals: int = 0

    @classmethod
    def read(cls, found: re.Match[str]) -> "Number":
        digits = found["digits"].replace(",", "").replace("\u2212", "-")
        return cls(float(digits), found["unit"] and found["unit"].lower(), len(digits.partition(".")[2]))

    @property
    def measure(self) -> str | None:
        return _UNITS[self.unit][0] if self.unit else None

    def in_units_of(self, other: "Number") -> float | None:
        """None if the two measure different things."""
        if not (self.unit and other.unit):
            return self.value
        if self.measure != other.measure and "any" not in (self.measure, other.measure):
            return None
        return self.value * _UNITS[self.unit][1] / _UNITS[other.unit][1]

    def agrees_with(self, recorded: "Number") -> bool:
        """Rounding is allowed, to the digits that are written, but not "1 Gbit/s" for 1,400 Mbit/s."""
        value = recorded.in_units_of(self)
        if value is None:
            return False
        return abs(value - self.value) <= min(0.5001 * 10**-self.decimals, abs(value) / 10)


def unit_of(key: list[str], stated: object = None) -> str | None:
    """From a field's name, such as `speed_mbps`, or from the record's `units`."""
    if key[-3:] == ["bytes", "per", "s"]:
        return "bytes/s"
    return next((word for word in [*reversed(key), str(stated).lower()] if word in _UNITS), None)


@dataclass(frozen=True)
class WrittenTime:
    """As much of a date and time as was written."""

    parts: tuple[tuple[str, int], ...]
    zone: str = ""

    @classmethod
    def read(cls, found: re.Match[str]) -> "WrittenTime":
        date, parts = (found["date"] or "").lower(), {}
        numbers = [int(digits) for digits in re.findall(r"\d+", date)]
        if month := re.search(_MONTH, date):
            parts = dict(zip(("month", "day", "year"), [_MONTHS.index(month[0][:3]), *numbers], strict=False))
        elif date:
            parts = dict(zip(("year", "month", "day"), numbers, strict=True))
        clock = map(int, re.findall(r"\d+", found["time"] or ""))
        parts |= dict(zip(("hour", "minute", "second"), clock, strict=False))
        zone = (found["zone"] or "").strip().upper()
        return cls(tuple(parts.items()), "Z" if zone in ("UTC", "GMT") else zone)

    @classmethod
    def at(cls, time: datetime) -> "WrittenTime":
        names = ("year", "month", "day", "hour", "minute", "second")
        return cls(tuple((name, getattr(time, name)) for name in names), "Z" if time.tzinfo is UTC else "")

    @property
    def has_known_zone(self) -> bool:
        """A zone's name, such as CET, does not say what its offset is."""
        return self.zone in ("", "Z") or not self.zone.isalpha()

    def agrees_with(self, recorded: "WrittenTime") -> bool:
        readings = [] if self.zone and recorded.zone not in ("", self.zone) else [recorded]
        try:
            time = datetime(**dict(recorded.parts), tzinfo=_offset(recorded.zone))
            there = time.astimezone(_offset(self.zone or "Z") if self.has_known_zone else None)
            readings += [WrittenTime.at(there)] if self.has_known_zone or there.tzname() == self.zone else []
        except (TypeError, ValueError, OverflowError):  # it has no date, or no zone
            pass
        return any(set(self.parts) <= set(reading.parts) for reading in readings)


def _offset(zone: str) -> tzinfo | None:
    return datetime.fromisoformat(f"2000-01-01T00:00{zone or '?'}").tzinfo
