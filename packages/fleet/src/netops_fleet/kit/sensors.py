"""Gauges, as every system gives them."""

from netops_types.host_facts import Sensor, SensorKind


def percentage(
    device: str, kind: SensorKind, name: str, used: float | None, total: float | None = 100
) -> list[Sensor]:
    """None where the device does not say."""
    if used is None or not total:
        return []
    return [Sensor(device=device, kind=kind, name=name, value=round(100 * used / total, 1), unit="%")]
