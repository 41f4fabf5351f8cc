"""A device's gauges, as neutral records."""

from collections.abc import Iterator

from netops_fleet.kit.rows import Row, flag, number, rows, table, text
from netops_fleet.kit.sensors import percentage
from netops_types.host_facts import Sensor


def sensors_of(device: str, row: Row) -> Iterator[Sensor]:
    use = table(row.get("system-stats"))
    yield from percentage(device, "cpu", "processor", number(use.get("cpu")))
    yield from percentage(device, "memory", "memory", number(use.get("mem")))
    for disk in rows(row.get("storage")):
        name = f"{text(disk.get('name')) or 'a'} storage"
        yield from percentage(device, "disk", name, number(disk.get("used")), number(disk.get("size")))
    if budget := number(row.get("total_max_power")):
        drawn = round(sum(number(port.get("poe_power")) or 0 for port in rows(row.get("port_table"))), 1)
        yield Sensor(device=device, kind="power", name="PoE budget", value=drawn, unit="W", limit=budget)
    readings = [number(each.get("value")) for each in rows(row.get("temperatures"))]
    hottest = max(filter(None, [*readings, number(row.get("general_temperature"))]), default=None)
    if (is_hot := flag(row.get("overheating"))) or hottest:
        yield Sensor(
            device=device,
            kind="temperature",
            name="temperature",
            value=hottest,
            unit="°C",
            state=None if is_hot is None else "critical" if is_hot else "ok",
        )
