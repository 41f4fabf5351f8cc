"""What the gateway and the firmware service keep about an access point, as neutral records."""

import re

from netops_fleet.kit.logs import syslog_severity
from netops_fleet.kit.rows import Row, flag, moment, text, whole
from netops_text.plain import one_line
from netops_types.facts import Device, Event
from netops_types.ops_facts import Change, Firmware

# The specification says that 0 asks for every kind. The gateway sends only the kind that is named.
LOG_TYPES = {0: None, 1: "crash", 2: "reboot"}
_MAX_CRASH_TEXT = 500


def event_of(device: str, row: Row) -> Event:
    code, said = LOG_TYPES.get(whole(row.get("logType")) or 0), str(row.get("log", ""))
    return Event(
        time=moment(row.get("recorded")),
        kind="restarted" if code else "other",
        device=device,
        message=one_line(f"{code}: {said}", _MAX_CRASH_TEXT) if code else one_line(said),
        code=code,
        severity="critical" if code == "crash" else syslog_severity(whole(row.get("severity"))),
    )


def has_failed(command: Row) -> bool:
    """Error 1 is a configuration applied with substitutions, or a reboot that will come soon."""
    harmless = 1 if command.get("command") in ("configure", "reboot") else 0
    is_refused = (whole(command.get("errorCode")) or 0) > harmless
    return is_refused or command.get("status") in ("failed", "timedout", "expired")


def outcome_of(command: Row) -> str | None:
    return ": ".join(filter(None, [text(command.get("status")), text(command.get("errorText"))])) or None


def change_of(device: str, command: Row) -> Change:
    """A command's details and results hold whole configurations, so they are never copied."""
    return Change(
        time=moment(command.get("submitted")),
        target=device,
        action=text(command.get("command")),
        by=text(command.get("submittedBy")),
        summary=outcome_of(command),
        failed=has_failed(command),
    )


def firmware_of(device: Device, gateway_row: Row, age: Row) -> Firmware:
    latest, is_latest = text(age.get("revision")), flag(age.get("latest"))
    seconds = whole(age.get("age")) if latest else None
    if not is_latest and not seconds:
        # A revision that the service does not list has age 0, be it too old to be kept or too new.
        ours, theirs = _release(device.firmware), _release(latest)
        is_latest, seconds = False if ours and ours < theirs else None, None
    return Firmware(
        device=device.name,
        firmware=device.firmware,
        is_latest=is_latest,
        days_behind=None if seconds is None else seconds // 86_400,
        latest=None if is_latest else latest,
        upgraded=moment(gateway_row.get("lastFWUpdate")),
        model=device.model,
    )


def _release(revision: str | None) -> tuple[int, ...]:
    """Of "OpenWrt 23.05 r23630 / TIP-v3.2.1-1a2b3c4"."""
    found = re.search(r"TIP-v(\d+(?:\.\d+)*)", revision or "")
    return tuple(map(int, found[1].split("."))) if found else ()
