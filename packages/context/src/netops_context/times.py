"""One time as people write it, in the zone that they give."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400, "w": 604_800}
_DAYS = {"m": 365.25 / 12, "y": 365.25}
_AMOUNTS = {"half an": 0.5, "a couple of": 2, "a few": 3, "an": 1, "a": 1, "one": 1, "two": 2, "three": 3}
_AMOUNTS |= {"four": 4, "five": 5, "six": 6, "ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30}
_UNIT = r"(?P<unit>s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)"
SPAN = rf"(?P<amount>\d{{1,4}}(?:\.\d+)?|{'|'.join(f'{word}(?= )' for word in _AMOUNTS)}) ?{_UNIT}"
# Only for flags. In a ticket, "two years ago" is when it was installed, and not when it broke.
_LONG_SPAN = r"(?P<amount>\d{1,3}(?:\.\d+)?) ?(?P<unit>mo(?:n|nths?|s)?|y(?:(?:ea)?rs?)?)"

# Hours east of UTC. Of the zones that share a name, the one nearest to ours is meant.
_ZONES: dict[str, tuple[float, ...]] = {
    "utc": (0,),
    "gmt": (0,),
    "z": (0,),
    "bst": (1,),
    "ist": (1, 2, 5.5),
    "msk": (3,),
    "sast": (2,),
    "cet": (1,),
    "cest": (2,),
    "mez": (1,),
    "mesz": (2,),
    "eet": (2,),
    "eest": (3,),
    "brt": (-3,),
    "est": (-5,),
    "edt": (-4,),
    "cst": (-6, 8),
    "cdt": (-5,),
    "mst": (-7,),
    "mdt": (-6,),
    "pst": (-8,),
    "pdt": (-7,),
    "akst": (-9,),
    "akdt": (-8,),
    "hst": (-10,),
    "ast": (-4, 3),
    "adt": (-3,),
    "sgt": (8,),
    "hkt": (8,),
    "jst": (9,),
    "kst": (9,),
    "awst": (8,),
    "acst": (9.5,),
    "acdt": (10.5,),
    "aest": (10,),
    "aedt": (11,),
    "nzst": (12,),
    "nzdt": (13,),
    "pkt": (5,),
    "wib": (7,),
    "pht": (8,),
    "WET": (0,),
    "WEST": (1,),
    "WAT": (1,),
    "CAT": (2,),
    "EAT": (3,),
    "ART": (-3,),
}
_REGIONS = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
_REGIONS |= {"eastern": "New_York", "pacific": "Los_Angeles"}
# Those in capitals are also words: "since 09:10 west wing has no Wi-Fi".
_NAMES = "|".join(f"(?-i:{name})" if name.isupper() else name for name in [*_ZONES, *_REGIONS])
_ZONE = (
    r"(?:utc|gmt) ?[+-]\d{1,2}(?::?\d\d)?|(?:\+|(?<= )-|(?<=:\d\d:\d\d)-)[01]\d:?\d\d"
    rf"|(?:africa|america|asia|atlantic|australia|europe|pacific)/[\w/]+|{_NAMES}"
)
CLOCK = (
    r"(?P<hour>\d{1,2})(?=:\d\d| ?[ap]m\b)(?::(?P<minute>\d\d))?(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r"(?: ?(?P<half>[ap]m))?"
    # The zone of "09:10-09:40 CET" stands after its end.
    rf"(?:(?:(?:-| - | to )\d{{1,2}}:\d\d)?? ?\(?(?P<zone>{_ZONE})\b\)?)?"
)


def parse_time(text: str, now: datetime) -> datetime | None:
    """`2h` or `6mo` (ago), `03:10` (the latest such time, in its own zone or that of `now`), or ISO 8601."""
    written = text.strip()
    text = written.lower().removesuffix(" ago")
    if text == "now":
        return now
    try:
        if span := re.fullmatch(SPAN, text):
            amount = _AMOUNTS.get(span["amount"]) or float(span["amount"])
            return now - timedelta(seconds=amount * _SECONDS[span["unit"][0]])
        if span := re.fullmatch(_LONG_SPAN, text):
            return now - timedelta(days=float(span["amount"]) * _DAYS[span["unit"][0]])
        if clock := re.fullmatch(CLOCK, written, re.IGNORECASE):
            moment = on_day(now.astimezone(zone_of(clock, now)), clock, now).replace(second=0)
            return moment if moment <= now else moment - timedelta(days=1)
        moment = datetime.fromisoformat(re.sub(" ?utc$", "z", text).upper())
        return (
            (moment if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)) if moment.year > 1970 else None
        )
    except (ValueError, OverflowError):
        return None


def on_day(day: datetime, clock: re.Match[str], now: datetime) -> datetime:
    """Raises ValueError if no day has that time."""
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"].lower() == "pm")
    minute, second = int(clock["minute"] or 0), int(clock["second"] or 0)
    return day.replace(hour=hour, minute=minute, second=second, microsecond=0, tzinfo=zone_of(clock, now))


def zone_of(clock: re.Match[str], now: datetime) -> tzinfo | None:
    """Raises ValueError if there is no such zone."""
    if not (written := clock["zone"]):
        return now.tzinfo
    if offset := re.search(r"([+-])(\d{1,2}):?(\d\d)?$", written):
        east = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(east if offset[1] == "+" else -east)
    if hours := _ZONES.get(written) or _ZONES.get(written.lower()):
        ours = now.utcoffset() or timedelta()
        return timezone(min((timedelta(hours=each) for each in hours), key=lambda each: abs(each - ours)))
    city = _REGIONS.get(written) or _REGIONS.get(written.lower())
    if name := _zone_names().get((f"America/{city}" if city else written).lower()):
        return ZoneInfo(name)
    raise ValueError(f"There is no time zone {written}.")


@cache
def _zone_names() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}
