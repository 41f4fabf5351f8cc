"""Every gauge of a device: HOST-RESOURCES-MIB, entity sensors, its profiles' own, its light and its radios."""

from collections.abc import Iterator

from netops_fleet.kit.sensors import percentage
from netops_fleet.snmp import access, entity, optics
from netops_fleet.snmp.agent import SnmpAgent
from netops_fleet.snmp.profiles import Gauge, Profile, Table
from netops_fleet.snmp.tables import read_tables
from netops_fleet.snmp.values import MIB_2, dotted, text, under, whole
from netops_types.access_facts import RadioLink
from netops_types.host_facts import Sensor, SensorKind

_UNITS = {
    **dict.fromkeys(["cpu", "memory", "disk", "charge"], "%"),
    **dict.fromkeys(["light", "signal", "noise"], "dBm"),
    "temperature": "°C",
    "voltage": "V",
    "runtime": "minutes",
    "power": "W",
    "snr": "dB",
    "capacity": "Mbit/s",
}
_RAM, _FIXED_DISK = f"{MIB_2}.25.2.1.2", f"{MIB_2}.25.2.1.4"


async def sensors(agent: SnmpAgent) -> list[Sensor]:
    """Where two MIBs have a gauge of one name, the maker's is taken."""
    found: list[Sensor] = []
    profiles = await agent.profiles()
    for profile in profiles:
        named = {(sensor.kind, sensor.name) for sensor in found}
        found += [each for each in await _of_profile(agent, profile) if (each.kind, each.name) not in named]
    own = {sensor.kind for sensor in found}
    found += [sensor for sensor in await _of_host(agent) if sensor.kind not in own]
    found += await _poe_budgets(agent)
    entities = await entity.sensors(agent)
    found += [sensor for sensor in entities if sensor.kind != "light"]
    found += [
        light.sensor for light in await optics.lights(agent, [s for s in entities if s.kind == "light"])
    ]
    found += [sensor for link in await access.radio_links(agent) for sensor in _of_link(link)]
    for onu in await access.onus_as_given(agent, [each for each in profiles if not each.asks_each_onu]):
        name = f"{onu.port} ONU {onu.onu}" + ("" if onu.state in ("online", None) else f" ({onu.state})")
        levels = {"rx": onu.rx_dbm, "tx": onu.tx_dbm, "rx at the OLT": onu.olt_rx_dbm}
        found += [
            _gauge(agent.name, "light", f"{name} {way}", dbm)
            for way, dbm in levels.items()
            if dbm is not None
        ]
    return found


def _gauge(device: str, kind: SensorKind, name: str, value: float) -> Sensor:
    return Sensor(device=device, kind=kind, name=name, value=value, unit=_UNITS.get(kind))


def _table(gauge: Gauge) -> Table:
    return {
        "state" if gauge.kind == "state" else "value": gauge.value,
        "label": gauge.label,
        "limit": gauge.limit,
        "only": gauge.only,
    }


async def _of_profile(agent: SnmpAgent, profile: Profile) -> list[Sensor]:
    tables = await read_tables(agent.session, profile, list(map(_table, profile.sensors)))
    return [
        Sensor(
            device=agent.name,
            kind=gauge.kind,
            name=f"{gauge.name} {row.get('label') or (dotted(index) if len(rows) > 1 else '')}".strip(),
            value=row.get("value"),
            unit=gauge.unit or _UNITS.get(gauge.kind),
            limit=row.get("limit") or None,
            state=row.get("state"),
        )
        for gauge, rows in zip(profile.sensors, tables, strict=True)
        for index, row in rows.items()
        if "value" in row or "state" in row
    ]


async def _of_host(agent: SnmpAgent) -> list[Sensor]:
    loads, kinds, names, sizes, used = await agent.session.walk(
        f"{MIB_2}.25.3.3.1.2", *under(f"{MIB_2}.25.2.3.1", 2, 3, 5, 6)
    )
    cores = [load for load in loads.values() if isinstance(load, int)]
    found = percentage(agent.name, "cpu", "processor", sum(cores), 100 * len(cores))
    # Linux counts its caches as used, and gives them up when it must.
    caches = sum(
        whole(used.get(index)) or 0
        for index in names
        if text(names[index]) in ("Cached memory", "Memory buffers")
    )
    for index, kind in kinds.items():
        size, taken = ((whole(column.get(index)) or 0) % 2**32 for column in (sizes, used))
        name = text(names.get(index)) or dotted(index)
        if kind == _RAM and index in used and name != "Available memory":
            found += percentage(agent.name, "memory", name, max(0, taken - caches), size)
        elif kind == _FIXED_DISK and index in used and taken < size:  # a firmware image is always just full
            found += percentage(agent.name, "disk", name, taken, size)
    return found


async def _poe_budgets(agent: SnmpAgent) -> list[Sensor]:
    budgets, drawn = await agent.session.walk(*under(f"{MIB_2}.105.1.3.1.1", 2, 4))
    return [
        Sensor(
            device=agent.name,
            kind="power",
            name="PoE budget" + (f" {dotted(index)}" if len(drawn) > 1 else ""),
            value=whole(watts),
            unit="W",
            limit=whole(budgets.get(index)) or None,
        )
        for index, watts in drawn.items()
    ]


def _of_link(link: RadioLink) -> Iterator[Sensor]:
    readings: list[tuple[SensorKind, str, float | None]] = [
        ("signal", "signal", link.signal_dbm),
        ("signal", "signal at the far end", link.remote_signal_dbm),
        *(("signal", f"signal of chain {chain}", level) for chain, level in enumerate(link.chains_dbm or ())),
        ("snr", "signal to noise", link.snr_db),
        ("capacity", "capacity", link.capacity_mbps),
    ]
    for kind, name, value in readings:
        if value is not None:
            yield _gauge(link.device, kind, f"{name}, link to {link.peer}" if link.peer else name, value)
