"""When a record counts as unwell. Servers sort by these, so that a cut list keeps what checks look for."""

import re
from datetime import timedelta

from netops_types.facts import Event, Link, Radio
from netops_types.host_facts import Sensor
from netops_types.ops_facts import Peak

# Controllers notice a loss some minutes late, and not for every device at once.
TOGETHER = timedelta(minutes=10)
# A device that has been away for longer is probably retired, and no part of today's incident.
STALE = timedelta(hours=48)
FLAPS = 3
BUSY_AIRTIME_PCT = 70
HIGH_RETRY_PCT = 30
# An idle radio retries most of its few packets, and that harms nobody.
MIN_PACKETS = 1000
WEAK_SIGNAL_DBM = -75
# One far-off phone is normal. A coverage hole shows in most of a radio's clients.
MIN_WEAK_CLIENTS = 3
# Error counters run from boot, so only a share of all packets means anything.
MIN_PORT_ERRORS = 1000
HIGH_ERROR_PCT = 0.5
# Common transceivers lose the link at about -25 dBm, and report -40 for darkness.
WEAK_LIGHT_DBM, NO_LIGHT_DBM = -25, -39
# The share of its limit at which a gauge is full. Healthy devices keep their memory and flash nearly so.
_FULL = {"cpu": 0.9, "memory": 0.95, "disk": 0.99, "table": 0.95, "power": 0.95}
# In %. Of probes a minute apart, one that is lost makes 10 % of its ten minutes, and that happens on any network.
_HIGH_PEAKS = {
    "loss": 12,
    "load": 90,
    "errors": HIGH_ERROR_PCT,
    "discards": 1,
    "cpu": 90,
    "memory": 95,
    "disk": 99,
}
_ADDED_DELAY_MS = 50
# A gauge of these kinds is well above its limit, and any other below it.
FLOORS = ("light", "signal", "snr", "charge", "runtime", "voltage")
# What changes each time that a line is logged: a MAC, an id, or a number that is no part of a name.
_VARIABLE = re.compile(
    r"(?:[0-9a-f]{2}[:-]){5}[0-9a-f]{2}|<[0-9a-f]+>|0x[0-9a-f]+|(?<![\w/-])(?<!port )\d+", re.IGNORECASE
)


def shape_of(message: str) -> str:
    """What the repeats of a log line have in common."""
    return _VARIABLE.sub("#", message)


def share_of_limit(sensor: Sensor) -> float | None:
    limit = sensor.limit or (100 if sensor.unit == "%" else None)
    return sensor.value / limit if limit and sensor.value is not None and sensor.kind not in FLOORS else None


def is_at_its_limit(sensor: Sensor) -> bool:
    if sensor.kind in FLOORS and sensor.value is not None and sensor.limit is not None:
        return sensor.value < sensor.limit or sensor.state == "critical"
    return (share_of_limit(sensor) or 0) >= _FULL.get(sensor.kind, 1) or sensor.state == "critical"


def worst_sensor_first(sensor: Sensor) -> tuple[bool, bool, float]:
    return not is_at_its_limit(sensor), sensor.state != "warning", -(share_of_limit(sensor) or 0)


def is_high(peak: Peak) -> bool:
    usual = peak.usual or 0
    if peak.kind == "delay":
        return peak.value >= max(3 * usual, usual + _ADDED_DELAY_MS)
    return peak.kind in _HIGH_PEAKS and peak.value >= _HIGH_PEAKS[peak.kind]


def is_flapping(event: Event) -> bool:
    return event.kind == "lost_contact" and (bool(event.flapping) or (event.repeats or 1) >= FLAPS)


def is_crowded(radio: Radio) -> bool:
    return (radio.airtime_pct or 0) >= BUSY_AIRTIME_PCT


def retries_often(radio: Radio) -> bool:
    return (radio.retry_pct or 0) >= HIGH_RETRY_PCT


def has_weak_clients(radio: Radio) -> bool:
    weak = radio.weak_clients or 0
    return weak >= MIN_WEAK_CLIENTS and weak * 2 >= (radio.clients or 0)


def is_slow(link: Link) -> bool:
    """Fast Ethernet on gigabit ports. Gigabit on faster ports is common, and seldom a fault."""
    speed = link.speed_mbps or 0
    return 0 < speed <= 100 and speed < (link.capable_mbps or 1000)


def is_half_duplex(link: Link) -> bool:
    return bool(link.up) and False in (link.full_duplex, link.upstream_full_duplex)


def has_errors(link: Link) -> bool:
    return (link.errors or 0) >= MIN_PORT_ERRORS


def errs_often(link: Link) -> bool:
    return has_errors(link) and (link.error_pct or 0) >= HIGH_ERROR_PCT


def is_unwell_radio(radio: Radio) -> bool:
    return is_crowded(radio) or retries_often(radio) or has_weak_clients(radio)


def is_unwell_link(link: Link) -> bool:
    return link.up is False or is_slow(link) or is_half_duplex(link) or errs_often(link)


def worst_radio_first(radio: Radio) -> tuple[bool, int, int]:
    unwell = is_unwell_radio(radio)
    return not unwell, -(radio.clients or 0) if unwell else 0, -(radio.airtime_pct or 0)


def worst_link_first(link: Link) -> tuple[bool, bool, int]:
    return not is_unwell_link(link), not has_errors(link), -(link.clients or 0)
