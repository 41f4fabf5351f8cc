"""Alerts as neutral records, and the silences that cover them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import pairwise

from netops_fleet.kit.rows import Row, iso_time, rows
from netops_fleet.prometheus.api import Labels, Steps, TimeSeries
from netops_fleet.prometheus.devices import NAME_LABELS, SITE_LABELS, Devices
from netops_fleet.prometheus.measures import port_of
from netops_types.ops_facts import Alert, Maintenance, Severity

_SEVERITIES: dict[str, Severity] = {
    **dict.fromkeys(["none", "info"], "info"),
    **dict.fromkeys(["warning", "warn", "minor"], "warning"),
    **dict.fromkeys(["error", "major", "average"], "average"),
    **dict.fromkeys(["critical", "page", "high"], "high"),
    **dict.fromkeys(["emergency", "disaster"], "disaster"),
}


def severity_of(labels: Labels) -> Severity | None:
    return _SEVERITIES.get(labels.get("severity", "").lower())


def alert_of(
    labels: Labels, devices: Devices, started: datetime | None, silences: Iterable[Row], *, active: bool
) -> Alert:
    device, port = devices.name(labels), port_of(labels)
    times = [started, datetime.now(UTC)] if active else [started]
    return Alert(
        name=labels["alertname"] + (f" on {port}" if port and port != labels.get("device") else ""),
        device=device,
        active=active,
        started=started,
        in_maintenance=any(_covers(silence, labels, time) for silence in silences for time in times) or None,
        severity=severity_of(labels),
    )


def beginnings(series: TimeSeries, steps: Steps) -> list[int]:
    """Each time that it began to fire. One that fired at the first step began before."""
    times = [steps.start - steps.seconds, *(time for time, _ in series.points)]
    return [time for before, time in pairwise(times) if time - before > steps.seconds]


def maintenance_of(silence: Row, devices: Devices) -> Maintenance:
    matchers = (each for each in rows(silence.get("matchers")) if each.get("isEqual", True))
    exact = [{each["name"]: each["value"]} for each in matchers if not each.get("isRegex")]
    names = [devices.name(each) for each in exact if each.keys() & {"instance", *NAME_LABELS}]
    return Maintenance(
        name=silence.get("comment") or "a silence",
        since=iso_time(silence.get("startsAt")),
        until=iso_time(silence.get("endsAt")),
        devices=list(filter(None, names)) or None,
        groups=[each[key] for each in exact for key in SITE_LABELS if key in each] or None,
    )


def _covers(silence: Row, labels: Labels, time: datetime | None) -> bool:
    since, until = iso_time(silence.get("startsAt")), iso_time(silence.get("endsAt"))
    is_then = bool(since and until and time and since <= time < until)
    return is_then and all(_matches(matcher, labels) for matcher in rows(silence.get("matchers")))


def _matches(matcher: Row, labels: Labels) -> bool:
    value = labels.get(matcher["name"], "")
    try:
        is_same = (
            re.fullmatch(matcher["value"], value) if matcher.get("isRegex") else value == matcher["value"]
        )
    except re.error:  # Go's patterns have a few forms that Python's lack
        return False
    return bool(is_same) == bool(matcher.get("isEqual", True))
