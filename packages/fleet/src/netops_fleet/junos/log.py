"""The file `messages`, as neutral records."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from netops_fleet.kit.bgp_errors import notification_name
from netops_fleet.kit.logs import syslog_severity
from netops_fleet.kit.rows import iso_time, whole
from netops_inventory.records import InventoryDevice
from netops_text.plain import one_line
from netops_types.facts import Event, EventKind

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_LINE = re.compile(rf"({'|'.join(_MONTHS)}) +(\d+) ([\d:]{{8}})(?:\.\d+)?(?: \d{{4}})? +\S+ +(.+)")
_PID = re.compile(r"\[\d+\]")
# The severity is there only with explicit-priority.
_PRIORITY, _TAG = re.compile(r"%[A-Z\d]+-(\d)[-:]"), re.compile(r"\b[A-Z][A-Z\d]+(?:_[A-Z\d]+)+(?=:)")
# These echo commands and settings, with any secret in them.
_ECHO = re.compile(r"UI_(?:CFG_AUDIT|CMDLINE|JUNOSCRIPT|NETCONF)")
_KINDS: dict[str | None, EventKind] = {
    "SNMP_TRAP_LINK_DOWN": "lost_contact",
    "SNMP_TRAP_LINK_UP": "connected",
}
_NOTIFICATION = re.compile(
    r"NOTIFICATION (sent|received) \w+ ([\da-f.:]+)\b.*?code (\d+)(?:.*?subcode (\d+))?"
)
_MAX_LINES, _MAX_TEXT = 20_000, 400


def events(device: InventoryDevice, text: str) -> Iterator[Event]:
    zone, now = ZoneInfo(device.timezone), datetime.now(UTC)
    for line in filter(None, map(_LINE.match, text.splitlines()[-_MAX_LINES:])):
        if _ECHO.search(said := line[4]):
            continue
        day = f"{_MONTHS.index(line[1]) + 1:02}-{line[2]:0>2} {line[3]}"
        times = (iso_time(f"{now.year + years}-{day}", zone) for years in (1, 0, -1))
        tag, priority = _TAG.search(said), _PRIORITY.search(said)
        yield Event(
            time=next((time for time in times if time and time <= now + timedelta(days=1)), None),
            kind=_KINDS.get(tag and tag[0], "other"),
            device=device.name,
            message=one_line(_PID.sub("", said), _MAX_TEXT),
            code=tag and tag[0],
            severity=syslog_severity(whole(priority and priority[1])),
        )


def last_notification(log: Sequence[Event], peer: str) -> str | None:
    """The neighbour's own record has only the code, and "Cease" says nothing."""
    for event in reversed(log):
        if (found := _NOTIFICATION.search(event.message)) and found[2] == peer:
            return f"Notification {found[1]}: {notification_name(int(found[3]), int(found[4] or 0))}"
    return None
