"""What every maker's agent has: SNMPv2-MIB and IF-MIB."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from netops_lab.access.model import AccessDevice, AccessPort
from netops_lab.snmp.agent import Counter32, Counter64, Gauge32, ObjectId, Table, Ticks, Value

MIB_2, MAKERS = "1.3.6.1.2.1", "1.3.6.1.4.1"
ETHERNET, WIRELESS, GPON = 6, 71, 250
Columns = Mapping[Any, Value | Callable[[], Value]]
"""By number, or by dotted numbers below the table."""


def row(table: str, index: int | str, columns: Columns) -> Table:
    return {f"{table}.{column}.{index}": value for column, value in columns.items()}


def dotted(mac: bytes) -> str:
    return ".".join(map(str, mac))


def rising(kind: type[int], start: int, a_second: int) -> Callable[[], int]:
    began, wrap = time.monotonic(), 2**64 if kind is Counter64 else 2**32
    return lambda: kind(int(start + a_second * (time.monotonic() - began)) % wrap)


def system(device: AccessDevice, description: str, object_id: str) -> Table:
    uptime = rising(Ticks, device.uptime_s * 100, 100)
    return row(
        f"{MIB_2}.1",
        0,
        {1: description, 2: ObjectId(f"{MAKERS}.{object_id}"), 3: uptime, 5: device.name, 6: device.site},
    )


def interface(
    device: AccessDevice, if_index: int, name: str, port: AccessPort, kind: int = ETHERNET
) -> Table:
    changed_at_s = 40 if port.changed_s_ago is None else device.uptime_s - port.changed_s_ago
    each_way = port.packets_a_second // 2
    packets = rising(Counter64, each_way * device.uptime_s, each_way if port.up else 0)
    megabits = 2488 if kind == GPON else 1000
    state: Columns = {
        2: name,
        3: kind,
        4: 1500,
        5: Gauge32(megabits * 10**6),
        6: device.mac,
        7: 1 if port.enabled else 2,
        8: 1 if port.up else 2,
        9: Ticks(changed_at_s * 100),
        13: Counter32(0),
        14: rising(Counter32, port.errors, port.errors_a_second),
        19: Counter32(0),
        20: Counter32(0),
    }
    table = row(f"{MIB_2}.2.2.1", if_index, state)
    table |= row(
        f"{MIB_2}.31.1.1.1",
        if_index,
        {1: name, 7: packets, 11: packets, 15: Gauge32(megabits), 18: port.label},
    )
    return table | (row(f"{MIB_2}.10.7.2.1", if_index, {19: 3 if port.up else 1}) if kind == ETHERNET else {})


def own_port(device: AccessDevice, name: str = "eth0") -> Table:
    """The one by which a radio, an OLT or a UPS is cabled to its switch."""
    return interface(device, 1, name, AccessPort(1, up=True, packets_a_second=2000))
