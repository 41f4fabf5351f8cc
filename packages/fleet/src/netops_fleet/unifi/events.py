"""Events, from the classic log or from the system log that replaced it."""

import re
from collections.abc import Iterable

from netops_fleet.kit.rows import Row, moment, table, text, whole
from netops_fleet.unifi.inventory import SiteDevices
from netops_network.symptoms import is_flapping
from netops_text.plain import one_line
from netops_types.facts import Event, EventKind, Severity

_DEVICE = "(?:AP|SW|GW|DM|XG|SWITCH|GATEWAY|DEVICE)S?"
_FLAPPING = "RECONNECTED_SEVERAL_TIMES"
_KINDS: dict[EventKind, re.Pattern[str]] = {
    "client": re.compile(r"^EVT_[WL][UG]_|CLIENT"),
    "lost_contact": re.compile(
        rf"LOST_CONTACT|{_FLAPPING}|{_DEVICE}_(?:UNREACHABLE|DISCONNECTED|OFFLINE|ISOLATED)"
    ),
    "connected": re.compile(rf"{_DEVICE}_(?:RE)?CONNECTED"),
    "restarted": re.compile(r"RESTART|REBOOT"),
    # An access point changes its channel, and is adopted again, with nobody's help.
    "other": re.compile(r"CHANNEL_?CHANGED|CHANGED_CHANNEL|AUTOREADOPTED"),
    "change": re.compile(r"CONFIG|UPGRADED|UPDATED|ADOPTED|DELETED|CHANGE"),
}
_SEVERITIES: dict[str | None, Severity] = {
    "LOW": "info",
    "MEDIUM": "warning",
    "HIGH": "error",
    "VERY_HIGH": "critical",
}
_MAC = re.compile(r"(?:[0-9a-f]{2}:){5}[0-9a-f]{2}", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def event_of(row: Row, site: SiteDevices) -> Event:
    code = text(row.get("key")) or text(row.get("event"))
    parameters = {name: table(value) for name, value in table(row.get("parameters")).items()}

    def parameter(found: re.Match[str]) -> str:
        value = parameters.get(found[1], {})
        return text(value.get("name")) or text(value.get("id")) or found[0]

    message = text(row.get("msg")) or _PLACEHOLDER.sub(parameter, text(row.get("message_raw")) or "")
    subjects = [row.get(key) for key in ("ap", "sw", "gw", "dm", "xg")]
    subjects += [parameters.get(key, {}).get("id") for key in ("DEVICE", "AP", "SWITCH", "GATEWAY")]
    subjects += [value.get("id") for key, value in parameters.items() if key.startswith("DEVICE_")]
    kind = next((kind for kind, signs in _KINDS.items() if signs.search((code or "").upper())), "other")
    severity = _SEVERITIES.get(
        text(row.get("severity")), "warning" if row.get("is_negative") is True else None
    )
    if kind == "client" and severity in ("error", "critical"):  # no coming or going
        kind = "other"
    return Event(
        time=moment(row.get("time")) or moment(row.get("timestamp")),
        kind=kind,
        device=next(filter(None, map(site.name_of, subjects)), None),
        flapping=(kind == "lost_contact" and _FLAPPING in (code or "").upper()) or None,
        message=one_line(_MAC.sub(lambda found: site.name_of(found[0]) or found[0], message)),
        code=code,
        severity=severity,
        port=whole(row.get("port")),
    )


def telling_first(events: Iterable[Event], site: SiteDevices) -> list[Event]:
    """Fold each device's repeats into one. Changes and causes go before victims and clients."""
    folded: dict[object, Event] = {}
    for event in sorted(events, key=lambda event: -event.time.timestamp() if event.time else 0):
        repeatable = event.device and event.kind in ("lost_contact", "connected", "restarted")
        key: object = (event.device, event.kind, event.flapping) if repeatable else id(event)
        key = (event.device, event.code, event.message) if event.kind == "other" else key
        latest = folded.setdefault(key, event)
        if latest is not event:
            latest.repeats, latest.first = (latest.repeats or 1) + 1, event.time

    def rank(event: Event) -> tuple[bool, bool, bool, bool, int]:
        device = site.devices.get(event.device or "")
        return (
            event.kind == "client",
            event.kind == "other",
            bool(device and device.cut_off_by),
            not is_flapping(event) and event.kind != "change",
            len(device.upstream or []) if device and is_flapping(event) else 0,
        )

    return sorted(folded.values(), key=rank)
