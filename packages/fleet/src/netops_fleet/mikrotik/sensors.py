"""RouterOS's gauges as neutral records."""

from collections import Counter
from collections.abc import Iterator

from netops_fleet.kit.rows import Row, number, text
from netops_fleet.kit.sensors import percentage
from netops_types.host_facts import Sensor, SensorKind

_UNITS: dict[str | None, tuple[SensorKind, str]] = {
    "C": ("temperature", "°C"),
    "V": ("voltage", "V"),
    "W": ("power", "W"),
}


def resources(device: str, row: Row) -> Iterator[Sensor]:
    yield from percentage(device, "cpu", "processor", number(row.get("cpu-load")))
    stores: dict[SensorKind, str] = {"memory": "memory", "disk": "hdd-space"}
    for kind, key in stores.items():
        free, size = number(row.get(f"free-{key}")), number(row.get(f"total-{key}"))
        if size and free is not None:
            yield from percentage(device, kind, kind, size - free, size)


def cores(device: str, found: list[Row]) -> list[Sensor]:
    """One flow or process keeps to one core, which is full long before the average is."""
    busiest = max(found, key=lambda row: number(row.get("load")) or 0) if len(found) > 1 else {}
    return percentage(device, "cpu", f"processor core {busiest.get('cpu')}", number(busiest.get("load")))


def tables(device: str, tracking: list[Row]) -> Iterator[Sensor]:
    for row in tracking:
        used, size = number(row.get("total-entries")), number(row.get("max-entries"))
        if size and used is not None:
            yield Sensor(
                device=device, kind="table", name="connection tracking table", value=used, limit=size
            )


def health(device: str, found: list[Row]) -> Iterator[Sensor]:
    for row in found:
        name, said = text(row.get("name")) or "", text(row.get("value"))
        if known := _UNITS.get(text(row.get("type"))):
            yield Sensor(device=device, kind=known[0], name=name, value=number(said), unit=known[1])
        elif name.endswith("state") and said in ("ok", "fail"):
            # A second power supply that was never plugged in fails too, and the router runs on the other.
            yield Sensor(device=device, kind="state", name=name, state="ok" if said == "ok" else "warning")


def busiest(profile: list[Row]) -> str | None:
    """The profiler prints a section each second."""
    use = Counter[str]()
    for row in profile:
        if (name := text(row.get("name"))) and name not in ("idle", "total") and not name.startswith("cpu"):
            use[name] += round(10 * (number(str(row.get("usage")).rstrip("%")) or 0))
    return next((name for name, share in use.most_common(1) if share), None)
