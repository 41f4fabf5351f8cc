"""ENTITY-SENSOR-MIB, and Cisco's older twin of it. Each sensor says its own unit and scale."""

import re
from collections import defaultdict

from netops_fleet.snmp.agent import SnmpAgent
from netops_fleet.snmp.system import ENTITY
from netops_fleet.snmp.values import ENTERPRISES, MIB_2, NO_LIGHT_DBM, dbm, text, under, whole
from netops_types.host_facts import Sensor, SensorKind

_CISCO = f"{ENTERPRISES}.9.9.91.1"
_WATTS, _DBM = 6, 14
_KINDS: dict[object, tuple[SensorKind, str]] = {
    3: ("voltage", "V"),
    4: ("voltage", "V"),
    _WATTS: ("power", "W"),
    8: ("temperature", "°C"),
    _DBM: ("light", "dBm"),
}
RECEIVES = re.compile(r"\b(?:rx|receive)", re.IGNORECASE)
SENDS = re.compile(r"\b(?:tx|transmit)", re.IGNORECASE)
_UNITS_SCALE, _UNAVAILABLE, _OUT_OF_RANGE = 9, 2, 1_000_000_000


async def sensors(agent: SnmpAgent, *, only_light: bool = False) -> list[Sensor]:
    for table in (f"{_CISCO}.1.1.1", f"{MIB_2}.99.1.1.1"):
        types, scales, precisions, readings, states = await agent.session.walk(*under(table, 1, 2, 3, 4, 5))
        if readings:
            break
    kinds = (_WATTS, _DBM) if only_light else _KINDS
    wanted = [index for index in readings if types.get(index) in kinds and states.get(index) != _UNAVAILABLE]
    names = await agent.session.get(
        *(f"{ENTITY}.{column}.{index[0]}" for index in wanted for column in (7, 2))
    )
    floors = await _cisco_floors(agent) if _DBM in types.values() else {}
    found = []
    for index, name, description in zip(wanted, names[::2], names[1::2], strict=True):
        if (raw := whole(readings[index])) is None:
            continue
        power = 3 * ((whole(scales.get(index)) or _UNITS_SCALE) - _UNITS_SCALE) - (
            whole(precisions.get(index)) or 0
        )
        scale, (kind, unit) = 10.0 ** max(-30, min(power, 30)), _KINDS[types[index]]
        said = text(name) or text(description) or f"sensor {index[0]}"
        value, floor = raw * scale, floors.get(index[0])
        if types[index] == _WATTS and (RECEIVES.search(said) or SENDS.search(said)):
            kind, unit, value = "light", "dBm", dbm(value * 1000)
        elif abs(raw) >= _OUT_OF_RANGE:
            continue
        sensor = Sensor(device=agent.name, kind=kind, name=said, value=round(value, 3), unit=unit)
        if kind == "light":
            sensor.value = max(NO_LIGHT_DBM, round(value, 3))
            sensor.limit = round(floor * scale, 3) if floor else None
        found.append(sensor)
    return [sensor for sensor in found if sensor.kind == "light" or not only_light]


async def _cisco_floors(agent: SnmpAgent) -> dict[int, int]:
    """The lowest of each sensor's thresholds, which is its alarm."""
    relations, levels = await agent.session.walk(*under(f"{_CISCO}.2.1.1", 3, 4))
    floors = defaultdict[int, list[int]](list)
    for index, level in levels.items():
        if relations.get(index) in (1, 2) and isinstance(level, int):  # less than, or equal too
            floors[index[0]].append(level)
    return {index: min(each) for index, each in floors.items()}
