"""What agents mean by their values. Any may be missing, or of another type than its MIB says."""

import math
import re
from collections.abc import Iterable
from ipaddress import ip_address

from netops_fleet.snmp.session import Value
from netops_text.names import normal_mac
from netops_text.plain import one_line

MIB_2 = "1.3.6.1.2.1"
ENTERPRISES = "1.3.6.1.4.1"
NO_LIGHT_DBM = -40.0
_NUMBER = r"[-+]?\d+(?:\.\d+)?"


def under(table: str, *columns: int | str) -> list[str]:
    return [f"{table}.{column}" for column in columns]


def dotted(numbers: Iterable[int]) -> str:
    return ".".join(map(str, numbers))


def text(value: Value) -> str | None:
    if not isinstance(value, bytes):
        return None if value is None else str(value)
    try:
        said = value.decode()
    except UnicodeDecodeError:
        said = value.decode("latin-1")
    return one_line(said.partition("\0")[0], 255) or None


def whole(value: Value) -> int | None:
    return value if isinstance(value, int) else None


def number(value: Value) -> float | None:
    """Many makers give text, such as "27.8 C" or "0.03 mW (-14.61 dBm)"."""
    if isinstance(value, int):
        return value
    said = text(value) or ""
    if found := re.search(rf"({_NUMBER}) ?dBm", said, re.IGNORECASE) or re.match(rf'"?({_NUMBER})', said):
        return float(found[1])
    return None


def dbm(milliwatts: float) -> float:
    return max(NO_LIGHT_DBM, 10 * math.log10(milliwatts)) if milliwatts > 0 else NO_LIGHT_DBM


def mac(value: Value) -> str | None:
    if not isinstance(value, bytes):
        return None
    # Written out, it may lack its leading zeros: 0:1c:73:b3:af:b
    padded = ":".join(part.zfill(2) for part in (text(value) or "").split(":")) if len(value) != 6 else ""
    found = normal_mac(padded) if padded else value.hex(":")
    return found if len(found) == 17 and found != "00:00:00:00:00:00" else None


def address(value: Value) -> str | None:
    """Packed or written out. None for 0.0.0.0, which stands for no address."""
    if not isinstance(value, bytes):
        return None
    for form in (text(value) or "", value[:16] if len(value) == 20 else value):  # the last four are a zone
        try:
            found = ip_address(form)
        except ValueError:
            continue
        return None if found.is_unspecified else str(found)
    return None


def octets(index: Iterable[int]) -> bytes:
    """The MAC, address or name that is spelt out in an index."""
    return bytes(each & 0xFF for each in index)
