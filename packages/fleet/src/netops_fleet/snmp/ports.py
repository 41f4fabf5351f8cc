"""Ports: IF-MIB, with their duplex, addresses, PoE, bridge and light."""

import re
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from ipaddress import ip_interface

from netops_fleet.kit.rows import present
from netops_fleet.snmp import bridge, optics
from netops_fleet.snmp.agent import IF_DESCR, IF_NAME, IF_STATUS, IF_TABLE, IFX_TABLE, SnmpAgent
from netops_fleet.snmp.session import Column
from netops_fleet.snmp.system import TICKS_WRAP, UPTIME
from netops_fleet.snmp.tables import read_tables
from netops_fleet.snmp.values import MIB_2, address, dotted, mac, octets, text, under, whole
from netops_formats.snmp_wire import Oid
from netops_types.facts import Port

# Not `unknown`, which a working tunnel or loopback gives.
_UP = {1: True, 2: False, 3: False, 5: False, 6: False, 7: False}
_POE_FAULTS = {4: "fault", 6: "other fault"}
_ETHERNET = (6, 62, 69, 117)
_FASTEST_32_BITS, _FASTEST_MBPS = 2**32 - 1, 10**7


def _speed_mbps(bits: int, megabits: int) -> int | None:
    if megabits >= _FASTEST_MBPS:  # then it is in bits, as on ePMP, or a negative number for "unknown"
        bits, megabits = megabits if megabits < 2**31 else 0, 0
    return megabits or (bits // 10**6 if 0 < bits < _FASTEST_32_BITS else 0) or None


def _total(index: Oid, columns: list[Column]) -> int | None:
    counts = [count for column in columns if isinstance(count := column.get(index), int)]
    # An agent that sends a counter as a plain integer goes negative half way round.
    return sum(count % 2**32 if count < 0 else count for count in counts) if counts else None


async def ports(agent: SnmpAgent) -> list[Port]:
    walk = agent.session.walk
    _, _, states, mtus, speeds, macs, settings, changes, megabits, labels, *counters = await walk(
        IF_NAME,
        IF_DESCR,
        IF_STATUS,
        *under(IF_TABLE, 4, 5, 6, 7, 9),
        *under(IFX_TABLE, 15, 18),
        *under(IF_TABLE, 14, 20, 13, 19),
        *under(IFX_TABLE, 7, 8, 9, 11, 12, 13),
    )
    errors, drops, packets = counters[:2], counters[2:4], counters[4:]
    (ticks,), now = await agent.session.get(UPTIME), datetime.now(UTC)
    short_packets = [] if states.keys() <= packets[0].keys() else await walk(*under(IF_TABLE, 11, 12, 17, 18))
    (duplexes,) = await walk(f"{MIB_2}.10.7.2.1.19")
    found: dict[int, Port] = {}
    for if_index, name in (await agent.port_names()).items():
        index = (if_index,)
        changed = whole(changes.get(index))
        port = found[if_index] = Port(
            device=agent.name,
            port=name,
            up=_UP.get(whole(states.get(index)) or 0),
            enabled={1: True, 2: False}.get(whole(settings.get(index)) or 0),
            speed_mbps=_speed_mbps(whole(speeds.get(index)) or 0, whole(megabits.get(index)) or 0),
            errors=_total(index, errors),
            packets=_total(index, packets),
            drops=_total(index, drops) or None,
            label=text(labels.get(index)),
            mtu=whole(mtus.get(index)) or None,
            mac=mac(macs.get(index)),
        )
        if port.up:  # one without a link says half, or whatever it last was
            port.full_duplex = {2: False, 3: True}.get(whole(duplexes.get(index)) or 0)
        if changed and isinstance(ticks, int):
            port.changed = (now - timedelta(seconds=(ticks - changed) % TICKS_WRAP / 100)).replace(
                microsecond=0
            )
        if port.packets is None and (count := _total(index, short_packets)) is not None:
            # These wrap within hours. Fewer packets than errors would read as a link that loses everything.
            port.packets, port.detail = count if count >= (port.errors or 0) else None, {"counter_bits": 32}
    await _add_addresses(agent, found)
    await _add_poe(agent, found)
    await bridge.add_to_ports(agent, found)
    every = await _with_makers_own(agent, found)
    light = {module.port: module for module in await optics.modules(agent)}
    for port in every:
        if module := light.get(port.port):
            port.rx_dbm, port.tx_dbm = module.rx_dbm, module.tx_dbm
    return every


async def _add_addresses(agent: SnmpAgent, ports: dict[int, Port]) -> None:
    owners, masks, new_owners, kinds, prefixes = await agent.session.walk(
        *under(f"{MIB_2}.4", "20.1.2", "20.1.3", "34.1.3", "34.1.4", "34.1.5")
    )
    held = [(owner, dotted(index[:4]), address(masks.get(index)) or "32") for index, owner in owners.items()]
    for index, owner in new_owners.items():
        # The prefix is a pointer to a row whose index ends in its length.
        length = (text(prefixes.get(index)) or "0").rpartition(".")[2]
        if kinds.get(index) != 3 and length != "0":  # 3 is a broadcast address
            held.append((owner, address(octets(index[2:])) or "", length))
    addresses = defaultdict[object, dict[str, str]](dict)
    for owner, ip, mask in held:
        try:
            own = ip_interface(f"{ip}/{mask}")
        except ValueError:
            continue
        if not (own.ip.is_loopback or own.ip.is_link_local or own.ip.is_unspecified):
            addresses[owner].setdefault(ip, str(own))
    for if_index, port in ports.items():
        port.addresses = list(addresses[if_index].values()) or None


def _numbers(name: str) -> tuple[int, ...]:
    """From 1, as PoE's table counts. Junos names count from 0."""
    if junos := re.fullmatch(r"[a-z]+-(\d+)/(\d+)/(\d+)", name):
        return int(junos[1]) + 1, int(junos[2]), int(junos[3]) + 1
    return tuple(map(int, re.findall(r"\d+", name)))


async def _add_poe(agent: SnmpAgent, ports: dict[int, Port]) -> None:
    """POWER-ETHERNET-MIB counts by unit and socket, and does not say which interface that is."""
    settings, states = await agent.session.walk(*under(f"{MIB_2}.105.1.1.1", 3, 6))
    if not settings and not states:
        return
    (types,) = await agent.session.walk(f"{IF_TABLE}.3")
    numbered = [
        (_numbers(str(port.port)), port)
        for if_index, port in ports.items()
        if types.get((if_index,), 6) in _ETHERNET
    ]
    milliwatts: Column = {}
    for profile in await agent.profiles():
        if profile.poe_milliwatts:
            milliwatts |= (await agent.session.walk(profile.oid(profile.poe_milliwatts)))[0]
    for index in sorted({*settings, *states}):
        unit, socket = index[0], index[-1]
        alike = [(numbers, port) for numbers, port in numbered if numbers[-1:] == (socket,)]
        in_unit = [(numbers, port) for numbers, port in alike if numbers[:-1] in ((unit,), (unit, 0))]
        if len(in_unit or alike) == 1:
            port = (in_unit or alike)[0][1]
            port.poe_on = {1: True, 2: False}.get(whole(settings.get(index)) or 0, states.get(index) != 1)
            drawn = whole(milliwatts.get(index))
            port.poe_watts = (
                drawn / 1000 if drawn is not None else None if states.get(index) in (3, None) else 0
            )
            port.detail = present(**port.detail or {}, poe=_POE_FAULTS.get(whole(states.get(index)) or 0))


async def _with_makers_own(agent: SnmpAgent, ports: dict[int, Port]) -> list[Port]:
    """A maker's row goes by ifIndex, or by name. One with a new name is a port that IF-MIB leaves out."""
    found = list(ports.values())
    for profile in await agent.profiles():
        for rows in await read_tables(agent.session, profile, profile.ports):
            for index, row in rows.items():
                if name := row.pop("port", None):
                    if not (port := next((each for each in found if each.port == name), None)):
                        found.append(port := Port(device=agent.name, port=name))
                elif not (port := ports.get(index[0]) if index else None):
                    continue
                for field, value in row.items():
                    setattr(port, field, value)
                port.enabled = port.up or port.enabled
    return found
