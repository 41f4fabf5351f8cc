"""The light of optical modules, lane by lane and port by port."""

import re
from collections import defaultdict
from typing import NamedTuple

from netops_fleet.kit.rows import present
from netops_fleet.snmp import entity
from netops_fleet.snmp.agent import IF_DESCR, IF_STATUS, SnmpAgent
from netops_fleet.snmp.tables import read_tables
from netops_fleet.snmp.values import NO_LIGHT_DBM, dotted, text
from netops_types.facts import Port
from netops_types.host_facts import Sensor


class Light(NamedTuple):
    port: str
    receives: bool
    sensor: Sensor


async def lights(agent: SnmpAgent, entities: list[Sensor]) -> list[Light]:
    """From its profiles, and from these entity sensors, which name their port only in words."""
    found = await _of_profiles(agent)
    if not found and not entities:
        return []
    names = await agent.port_names()
    long_names, states = await agent.session.walk(IF_DESCR, IF_STATUS)
    known = {text(value): names[index[0]] for index, value in long_names.items()} | {
        each: each for each in names.values()
    }
    for sensor in entities:
        port = next(
            (
                known[word]
                for word in re.split(r"[\s,:()]+|-(?=[A-Z])", sensor.name)
                if word in known and not word.isdigit()
            ),
            None,
        )
        found.append(Light(port or sensor.name, bool(entity.RECEIVES.search(sensor.name)), sensor))
    down = {names[index[0]] for index, state in states.items() if state != 1}
    for light in found:
        if light.port in down:  # a spare module is dark, and that is no alarm
            light.sensor.limit = None
    return found


async def _of_profiles(agent: SnmpAgent) -> list[Light]:
    found = []
    for profile in await agent.profiles():
        for rows in await read_tables(agent.session, profile, profile.optics):
            names = await agent.port_names() if rows else {}
            for index, row in rows.items():
                port = row.get("port") or names.get(row.get("if_index", index[0])) or dotted(index)
                lane = f" lane {row['lane']}" if "lane" in row else ""
                for way in (way for way in ("rx", "tx") if f"{way}_dbm" in row):
                    level = max(NO_LIGHT_DBM, row[f"{way}_dbm"])
                    sensor = Sensor(
                        device=agent.name, kind="light", name=f"{port}{lane} {way}", value=level, unit="dBm"
                    )
                    sensor.limit = row.get(f"{way}_floor_dbm") or None
                    found.append(Light(port, way == "rx", sensor))
    return found


async def modules(agent: SnmpAgent) -> list[Port]:
    """A module is as good as its darkest lane. An empty cage, or a copper cable, reads 0 throughout."""
    by_port = defaultdict[str, list[Light]](list)
    for light in await lights(agent, await entity.sensors(agent, only_light=True)):
        by_port[light.port].append(light)

    def darkest(found: list[Light], *, receives: bool) -> float | None:
        levels = [light.sensor.value or 0 for light in found if light.receives == receives]
        return min(filter(None, levels), default=0 if levels else None)

    return [
        Port(
            device=agent.name,
            port=port,
            rx_dbm=darkest(found, receives=True),
            tx_dbm=darkest(found, receives=False),
            detail=present(
                rx_alarms_below_dbm=next((each.sensor.limit for each in found if each.receives), None)
            ),
        )
        for port, found in by_port.items()
        if any(light.sensor.value for light in found)
    ]
