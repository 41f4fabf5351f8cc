"""Junos's gauges as neutral records."""

from collections.abc import Iterator

from netops_fleet.junos import records
from netops_fleet.junos.xml import Element, find_all, value
from netops_fleet.kit.rows import number
from netops_fleet.kit.sensors import percentage
from netops_network.symptoms import NO_LIGHT_DBM
from netops_types.host_facts import Sensor

# The others are packages and devices, which are always full.
_WRITABLE = ("/", "/var", "/config", "/cf/var", "/.mount", "/.mount/var", "/.mount/config", "/.mount/var/log")


def engines(device: str, reply: Element) -> Iterator[Sensor]:
    for engine in find_all(reply, "route-engine"):
        if value(engine, "mastership-state") != "backup":
            # One second's reading has our own request in it, so the minute's average is taken where given.
            idle = number(value(engine, "cpu-idle1") or value(engine, "cpu-idle"))
            memory = value(engine, "memory-system-total-util") or value(engine, "memory-buffer-utilization")
            yield from percentage(
                device, "cpu", "routing engine's processor", None if idle is None else 100 - idle
            )
            yield from percentage(device, "memory", "routing engine's memory", number(memory))


def disks(device: str, reply: Element) -> Iterator[Sensor]:
    for row in find_all(reply, "filesystem"):
        if (place := value(row, "mounted-on")) in _WRITABLE:
            yield from percentage(device, "disk", f"disk {place}", number(value(row, "used-percent")))


def parts(device: str, reply: Element) -> Iterator[Sensor]:
    for part in records.hardware(device, reply):
        celsius = (part.detail or {}).get("celsius")
        if part.status:
            yield Sensor(
                device=device,
                kind="state" if celsius is None else "temperature",
                name=part.part,
                value=celsius,
                unit=None if celsius is None else "°C",
                # A router that answers still runs on its other fans and power supplies.
                state="ok" if part.status == "ok" else "warning" if celsius is None else "critical",
            )


def light(device: str, reply: Element) -> Iterator[Sensor]:
    """A port that is wholly dark is down or spare, which list_ports tells."""
    for port in records.optics(device, reply):
        if port.rx_dbm is not None and port.rx_dbm > NO_LIGHT_DBM:
            limit, name = (port.detail or {}).get("rx_warns_below_dbm"), f"light on {port.port}"
            yield Sensor(device=device, kind="light", name=name, value=port.rx_dbm, unit="dBm", limit=limit)
