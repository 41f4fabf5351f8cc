"""A system's JSON. Its numbers are sometimes strings, and any field may be missing or null."""

import math
import re
from datetime import UTC, datetime, tzinfo
from typing import Any

from netops_fleet.kit.errors import FleetError
from netops_text.names import normal_mac

Row = dict[str, Any]


def rows(value: object) -> list[Row]:
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []


def table(value: object) -> Row:
    return value if isinstance(value, dict) else {}


def dig(value: object, *keys: str) -> Any:
    for key in keys:
        value = table(value).get(key)
    return value


def text(value: object) -> str | None:
    return str(value).strip() or None if isinstance(value, str | int) else None


def flag(value: object) -> bool | None:
    return value if isinstance(value, bool) else None


def number(value: object) -> float | None:
    try:
        found = float(value) if isinstance(value, str | int | float) else math.nan
    except ValueError:
        return None
    return found if math.isfinite(found) else None


def whole(value: object) -> int | None:
    found = number(value)
    return None if found is None else round(found)


def total(row: Row, *keys: str) -> int | None:
    known = [count for key in keys if (count := whole(row.get(key))) is not None]
    return sum(known) if known else None


def mac(value: object) -> str | None:
    return normal_mac(value) or None if isinstance(value, str) else None


def as_number(value: object) -> int | None:
    """A router may write a four-byte AS as its two halves: "2.20" is 131092."""
    found = re.fullmatch(r"(?:(\d+)\.)?(\d+)", text(value) or "")
    return found and int(found[1] or 0) * 65_536 + int(found[2])


def as_path(value: object) -> str | None:
    """With each AS as `as_number` gives it, so that a peer's can be found in it."""
    return re.sub(r"\d+\.\d+", lambda found: str(as_number(found[0])), text(value) or "") or None


def peer_port(value: object) -> str | None:
    """RouterOS announces a port behind its bridge and bond: bridge/bond1/ether2. Gi1/0/2 is one name."""
    *outer, port = (name := text(value) or "").split("/")
    is_nested = all(part[:1].isalpha() for part in outer) and any(map(str.isalpha, port))
    return (port if is_nested else name) or None


def moment(value: object) -> datetime | None:
    """From epoch seconds or milliseconds."""
    found = number(value)
    if not found or not 0 < found < 1e14:
        return None
    return datetime.fromtimestamp(int(found / 1000 if found > 1e11 else found), UTC)


def iso_time(value: object, zone: tzinfo | None = UTC) -> datetime | None:
    """`zone` is that of a time which names none; None is this machine's."""
    try:
        time = datetime.fromisoformat(str(value))
        return (time if time.tzinfo else time.replace(tzinfo=zone)).astimezone(UTC).replace(microsecond=0)
    except (ValueError, OverflowError):
        return None


def present(**fields: object) -> Row | None:
    """For a record's `detail`."""
    return {name: value for name, value in fields.items() if value not in (None, "", [])} or None


def data_rows(value: object, source: str) -> list[Row]:
    """The rows of a reply. A reply without them must not read as an empty list."""
    if not isinstance(value, list):
        raise FleetError(f"{source} sent no list of data. Is that the right system's address?")
    return rows(value)
