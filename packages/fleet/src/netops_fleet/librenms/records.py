"""LibreNMS's rows as neutral records. Older releases send every number as a string."""

from datetime import datetime

from netops_fleet.kit.logs import syslog_severity
from netops_fleet.kit.rows import Row, mac, number, text, total, whole
from netops_network.symptoms import FLOORS
from netops_text.plain import one_line
from netops_types.facts import Device, Event, EventKind, Port, Severity
from netops_types.host_facts import Sensor, SensorKind

PORT_COLUMNS = (
    "device_id,port_id,ifName,ifDescr,ifAlias,ifOperStatus,ifAdminStatus,ifSpeed,ifDuplex,ifMtu,ifPhysAddress,"
    "ifInErrors,ifOutErrors,ifInUcastPkts,ifOutUcastPkts,ifInOctets_rate,disabled"
)
_UP = {"up": True, "down": False, "lowerLayerDown": False, "notPresent": False}
_SENSORS: dict[str, tuple[SensorKind, str | None]] = {
    "temperature": ("temperature", "°C"),
    "voltage": ("voltage", "V"),
    "dbm": ("light", "dBm"),
    "charge": ("charge", "%"),
    "runtime": ("runtime", "minutes"),
    "power": ("power", "W"),
    "signal": ("signal", "dBm"),
    "snr": ("snr", "dB"),
}
_EVENT_KINDS: dict[str, EventKind] = {"down": "lost_contact", "up": "connected", "reboot": "restarted"}
# The poller logs each column of a port that has changed. These are the ones that people set.
_PORT_SETTINGS = ("ifAdminStatus:", "ifAlias:", "ifMtu:", "ifVlan:", "ifTrunk:")
_EVENT_SEVERITIES: dict[int, Severity] = {1: "info", 2: "info", 3: "info", 4: "warning", 5: "error"}
_LEVELS = ("emerg", "alert", "crit", "err", "warning", "notice", "info", "debug")
_MAX_LINE = 500


def port_name(row: Row) -> str:
    return text(row.get("ifName")) or text(row.get("ifDescr")) or str(row["port_id"])


def port_of(row: Row, host: Device) -> Port:
    if whole(row.get("disabled")):  # It is no longer polled, so the rest may be years old.
        return Port(device=host.name, port=port_name(row), detail={"polled": False})
    label = text(row.get("ifAlias"))
    return Port(
        device=host.name,
        port=port_name(row),
        up=_UP.get(str(row.get("ifOperStatus"))),
        enabled=_UP.get(str(row.get("ifAdminStatus"))),
        rx_bytes_per_s=whole(row.get("ifInOctets_rate")),
        speed_mbps=(whole(row.get("ifSpeed")) or 0) // 1_000_000 or None,
        full_duplex={"fullDuplex": True, "halfDuplex": False}.get(str(row.get("ifDuplex"))),
        errors=total(row, "ifInErrors", "ifOutErrors"),
        packets=total(row, "ifInUcastPkts", "ifOutUcastPkts"),
        label=None if label in (row.get("ifName"), row.get("ifDescr")) else label,  # its stand-in for none
        mtu=whole(row.get("ifMtu")) or None,
        mac=mac(row.get("ifPhysAddress")),
        detail={"polled_at": host.last_seen},
    )


def sensor_of(row: Row, host: Device) -> Sensor:
    """A class with no kind of its own, such as a fan's speed, is a `state`."""
    value, name, group = (
        number(row.get("sensor_current")),
        text(row.get("sensor_descr")),
        str(row["sensor_class"]),
    )
    kind, unit = _SENSORS.get(group, ("state", None))
    low, low_warning, high_warning, high = (
        number(row.get(f"sensor_limit{end}")) for end in ("_low", "_low_warn", "_warn", "")
    )

    def is_outside(floor: float | None, ceiling: float | None) -> bool:
        return value is not None and (
            (floor is not None and value < floor) or (ceiling is not None and value > ceiling)
        )

    sensor = Sensor(
        device=host.name,
        kind=kind,
        name=name if name and group in _SENSORS else f"{name or ''} ({group})".strip(),
        value=value,
        unit=unit,
        limit=low if kind in FLOORS or is_outside(low, None) else high,
        site=host.site,
    )
    if is_outside(low, high):
        sensor.state = "critical"
    elif is_outside(low_warning, high_warning):
        sensor.state = "warning"
    elif value is not None and (low, high) != (None, None):
        sensor.state = "ok"
    return sensor


def event_of(row: Row, host: Device, time: datetime | None, message: str) -> Event:
    is_a_change = message.startswith(_PORT_SETTINGS)
    return Event(
        time=time,
        kind=_EVENT_KINDS.get(str(row.get("type")), "change" if is_a_change else "other"),
        device=host.name,
        message=one_line(message, _MAX_LINE),
        code=text(row.get("type")),
        severity=_EVENT_SEVERITIES.get(whole(row.get("severity")) or 0),
        site=host.site,
    )


def log_line_of(row: Row, host: Device, time: datetime | None, message: str) -> Event:
    level = row.get("level")
    return Event(
        time=time,
        device=host.name,
        message=one_line(message, _MAX_LINE),
        code=text(row.get("program")),
        severity=syslog_severity(_LEVELS.index(level) if level in _LEVELS else whole(level)),
        site=host.site,
    )
