"""The tools. None takes PromQL."""

from collections import Counter
from statistics import fmean
from typing import get_args

from netops_fleet.kit import FleetError, listing, tool
from netops_fleet.kit.logs import holds
from netops_fleet.kit.queries import Windowed
from netops_fleet.kit.rows import Row, iso_time, moment, present, rows, table, text
from netops_fleet.prometheus.alerts import alert_of, beginnings, maintenance_of, severity_of
from netops_fleet.prometheus.api import ALERTS, RANGE, RULES, SERIES, SILENCES, TARGETS, Prometheus, Steps
from netops_fleet.prometheus.devices import Devices, OfTargets, devices_of
from netops_fleet.prometheus.measures import Measured, measure
from netops_fleet.prometheus.peaks import peak_of
from netops_network.symptoms import is_high
from netops_text.plain import one_line
from netops_types.facts import Device, DeviceState, Listing
from netops_types.ops_facts import Alert, Maintenance, Metric, Peak, PeakKind, Severity, Trigger

_POINTS, _ALERT_POINTS = 500, 1500
_MAX_INSTANCES, _MAX_SERIES, _PEAKS_OF_A_MEASURE = 240, 100, 8
_STATES: dict[object, DeviceState] = {"up": "online", "down": "disconnected"}
_SEVERITIES = (None, *get_args(Severity))


class AlertQuery(OfTargets):
    containing: str | None = None
    """Part of the alert's name."""


class EventQuery(AlertQuery, Windowed):
    pass


class RuleQuery(AlertQuery):
    devices: list[str]


class PeakQuery(OfTargets, Windowed):
    pass


class HistoryQuery(PeakQuery):
    devices: list[str]
    containing: str | None = None
    """A port's name, or part of a measure's: bits, load, errors, discards, link, loss, ping, cpu, memory, disk."""


async def _silences(prometheus: Prometheus) -> tuple[list[Row], list[str] | None]:
    """With a gap if Alertmanager fails, since the alerts are worth having without it."""
    try:
        return await prometheus.silences() or [], None
    except FleetError as error:
        return [], [f"Which alerts were silenced is unknown. {error}"]


def _metric(measured: Measured, devices: Devices) -> Metric:
    labels, points = measured.series
    values = [round(value, 3) for _, value in points]
    return Metric(
        device=devices.name(labels) or "unknown",
        name=measured.name,
        last=values[-1],
        units=measured.measure.unit,
        time=moment(points[-1][0]),
        low=min(values),
        mean=round(fmean(values), 3),
        high=max(values),
        samples=len(values),
    )


def _instances(devices: Devices, query: OfTargets) -> list[str]:
    if len(found := devices.instances(query)) > _MAX_INSTANCES:
        raise FleetError(
            f"That is {len(found)} targets, and {_MAX_INSTANCES} are the most. Give a site or devices."
        )
    return found


@tool(ALERTS, SERIES, SILENCES)
async def list_problems(prometheus: Prometheus, query: AlertQuery) -> Listing[Alert]:
    """Alerts that are firing now, gravest and newest first."""
    firing = [row for row in await prometheus.rows(ALERTS, "alerts") if row.get("state") == "firing"]
    devices, (silences, gaps) = await devices_of(prometheus), await _silences(prometheus)
    meant = [row for row in firing if devices.is_meant(row["labels"], query)]
    if firing and not meant:
        devices.instances(query)  # one of them may be its own, under a name that we cannot match
    found = [
        alert_of(row["labels"], devices, iso_time(row.get("activeAt")), silences, active=True)
        for row in meant
    ]
    found = [alert for alert in found if holds(alert.name, query.containing)]
    found.sort(
        key=lambda a: (_SEVERITIES.index(a.severity), a.started.timestamp() if a.started else 0), reverse=True
    )
    counts = Counter(alert.severity or "unclassified" for alert in found)
    return listing(found, query.limit, counts=counts, gaps=gaps, note=devices.note_of_unknown(query))


@tool(RANGE, SERIES, SILENCES)
async def list_events(prometheus: Prometheus, query: EventQuery) -> Listing[Alert]:
    """Alerts that began to fire in a window, also those since resolved. Each comes once, the most repeated first."""
    since, until = query.window()
    steps = Steps.over(since, until, _ALERT_POINTS)
    steps = steps._replace(start=steps.start - steps.seconds)
    firing = 'ALERTS{alertstate="firing"}'
    fired = await prometheus.history(f"max_over_time({firing}[{steps.seconds}s]) or 1 * {firing}", steps)
    devices, (silences, gaps) = await devices_of(prometheus, since), await _silences(prometheus)
    meant = [series for series in fired if devices.is_meant(series.labels, query)]
    if fired and not meant:
        devices.instances(query)
    found = []
    for series in meant:
        if began := beginnings(series, steps):
            is_active = series.points[-1][0] == steps.end
            alert = alert_of(series.labels, devices, moment(began[-1]), silences, active=is_active)
            alert.repeats = len(began) if began[1:] else None
            found += [alert] if holds(alert.name, query.containing) else []
    found.sort(key=lambda a: (a.repeats or 1, a.started.timestamp() if a.started else 0), reverse=True)
    counts = {"events": sum(alert.repeats or 1 for alert in found)}
    return listing(found, query.limit, counts=counts, gaps=gaps, note=devices.note_of_unknown(query))


@tool(TARGETS, SERIES)
async def list_targets(prometheus: Prometheus, query: OfTargets) -> Listing[Device]:
    """What is scraped, with failing scrapes first. A probe's scrape works also when the probe fails."""
    targets = await prometheus.rows(TARGETS, "activeTargets", {"state": "active"})
    devices = await devices_of(prometheus)
    found = [
        Device(
            name=devices.name(row["labels"]) or "unknown",
            state=_STATES.get(row.get("health"), "unknown"),
            site=devices.site(row["labels"]),
            detail=present(job=row["labels"].get("job"), error=one_line(row.get("lastError") or "", 200)),
        )
        for row in targets
        if devices.is_meant(row["labels"], query)
    ]
    found.sort(key=lambda device: (device.state == "online", device.name))
    counts = Counter(device.state for device in found)
    return listing(found, query.limit, counts=counts, note=devices.note_of_unknown(query))


@tool(RANGE, SERIES)
async def get_history(prometheus: Prometheus, query: HistoryQuery) -> Listing[Metric]:
    """The lowest, mean and highest values of a device's ports, probes, CPU, memory and disks over a window."""
    since, until = query.window()
    devices, steps = await devices_of(prometheus, since), Steps.over(since, until, _POINTS)
    found, is_cut = await measure(
        prometheus, _instances(devices, query), steps, _MAX_SERIES, query.containing
    )
    gaps = [f"Only the {_MAX_SERIES} highest series of a measure were read. Name a port."] if is_cut else None
    metrics = [_metric(each, devices) for each in found]
    return listing(metrics, query.limit, gaps=gaps, note=devices.note_of_unknown(query))


@tool(RANGE, SERIES)
async def list_peaks(prometheus: Prometheus, query: PeakQuery) -> Listing[Peak]:
    """What went wrong in a window, and when: the worst ten minutes of loss, delay, load, errors, CPU and memory.
    Those that were too high come first, and then the busiest ports."""
    since, until = query.window()
    devices, steps = await devices_of(prometheus, since), Steps.over(since, until, _POINTS)
    found, _ = await measure(prometheus, _instances(devices, query), steps, _PEAKS_OF_A_MEASURE)
    peaks = [
        peak_of(each, kind, devices.name(each.series.labels) or "unknown", steps)
        for each in found
        if (kind := each.measure.kind)
    ]
    order = ("loss", "traffic", *get_args(PeakKind))
    peaks.sort(key=lambda peak: (not is_high(peak), order.index(peak.kind), -peak.value))
    return listing(peaks, query.limit, note=devices.note_of_unknown(query))


@tool(RULES, SERIES)
async def list_triggers(prometheus: Prometheus, query: RuleQuery) -> Listing[Trigger]:
    """The alerting rules, with their conditions, whether each fires for these devices, and any that fail."""
    groups, devices = await prometheus.rows(RULES, "groups", {"type": "alert"}), await devices_of(prometheus)
    devices.instances(query)
    found = []
    for rule in (rule for group in groups for rule in rows(group.get("rules"))):
        firing = (row["labels"] for row in rows(rule.get("alerts")) if row.get("state") == "firing")
        names = [devices.name(labels) for labels in firing if devices.is_meant(labels, query)]
        if holds(rule["name"], query.containing):
            found.append(
                Trigger(
                    name=rule["name"],
                    device=names[0] if names else None,
                    state="unknown" if rule.get("health") != "ok" else "problem" if names else "ok",
                    severity=severity_of(table(rule.get("labels"))),
                    expression=rule["query"]
                    + (f" for {rule['duration']:g}s" if rule.get("duration") else ""),
                    error=text(rule.get("lastError")),
                )
            )
    found.sort(key=lambda trigger: ("problem", "unknown", "ok").index(trigger.state))
    return listing(found, query.limit, counts=Counter(trigger.state for trigger in found))


@tool(SILENCES, SERIES)
async def list_maintenance(prometheus: Prometheus, query: Windowed) -> Listing[Maintenance]:
    """Alertmanager's silences that overlap a window."""
    since, until = query.window()
    if (silences := await prometheus.silences()) is None:
        return listing([], query.limit, note="Silences are unknown: PROMETHEUS_ALERTMANAGER_URL is not set.")
    devices = await devices_of(prometheus, since)
    found = [maintenance_of(silence, devices) for silence in silences]
    return listing(
        [w for w in found if w.since and w.until and w.since <= until and since <= w.until], query.limit
    )


READ_TOOLS = (
    list_problems,
    list_events,
    list_targets,
    get_history,
    list_peaks,
    list_triggers,
    list_maintenance,
)
