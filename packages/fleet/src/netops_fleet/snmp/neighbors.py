"""Who is on each port: by LLDP, else by CDP; and by ARP."""

from netops_fleet.kit.rows import peer_port
from netops_fleet.snmp.agent import IF_DESCR, SnmpAgent
from netops_fleet.snmp.session import Value
from netops_fleet.snmp.values import ENTERPRISES, MIB_2, address, mac, octets, text, under, whole
from netops_types.router_facts import Host, Neighbor

LLDP, CDP = "1.0.8802.1.1.2.1", f"{ENTERPRISES}.9.9.23.1"
_CHASSIS_BY_MAC, _CHASSIS_BY_ADDRESS, _PORT_BY_MAC, _PORT_BY_LOCAL_NAME = 4, 5, 3, 7
_STATES = {1: "reachable", 2: "stale", 3: "delay", 4: "probe", 5: "invalid", 7: "incomplete"}
_BROADCAST = "ff:ff:ff:ff:ff:ff"
_INVALID, _STATIC, _OWN = 2, 4, 5


async def neighbors(agent: SnmpAgent) -> list[Neighbor]:
    found = [each for each in await _lldp(agent) if each.peer or each.mac or each.ip]
    heard_on = {neighbor.port for neighbor in found}
    return found + [neighbor for neighbor in await _cdp(agent) if neighbor.port not in heard_on]


def _peer_port(kind: Value, id: Value, description: Value) -> str | None:
    """Linux gives a port's MAC as its id, and Junos its ifIndex. Both give its name as its description."""
    if kind == _PORT_BY_MAC:
        return peer_port(text(description)) or mac(id)
    is_number = kind == _PORT_BY_LOCAL_NAME and (text(id) or "").isdigit()
    is_a_name = "/" in (text(description) or "") and " " not in (text(description) or "")
    return peer_port(text(description if is_number and is_a_name else id))


async def _lldp(agent: SnmpAgent) -> list[Neighbor]:
    chassis_kinds, chassis, port_kinds, ports, descriptions, names, managed_at = await agent.session.walk(
        *under(f"{LLDP}.4.1.1", 4, 5, 6, 7, 8, 9), f"{LLDP}.4.2.1.3"
    )
    if not chassis and not names:
        return []
    local = await _local_ports(agent)
    ips = {index[1:3]: address(octets(index[5:])) for index in reversed(managed_at)}
    # An index begins with a time, and some agents list a neighbour under several.
    latest = {index[-2:]: index for index in sorted({*chassis, *names})}
    return [
        Neighbor(
            device=agent.name,
            port=local.get(key[0], str(key[0])),
            peer=text(names.get(index))
            or (
                None
                if chassis_kinds.get(index) in (_CHASSIS_BY_MAC, _CHASSIS_BY_ADDRESS)
                else text(chassis.get(index))
            ),
            peer_port=_peer_port(port_kinds.get(index), ports.get(index), descriptions.get(index)),
            mac=mac(chassis.get(index)) if chassis_kinds.get(index) == _CHASSIS_BY_MAC else None,
            ip=ips.get(key),
        )
        for key, index in latest.items()
    ]


async def _local_ports(agent: SnmpAgent) -> dict[int, str]:
    """LLDP's number for a port should be the bridge's, is often the ifIndex, and is sometimes neither."""
    names = await agent.port_names()
    ids, descriptions, long_names = await agent.session.walk(*under(f"{LLDP}.3.7.1", 3, 4), IF_DESCR)
    by_text = {text(value): names[index[0]] for index, value in long_names.items() if text(value)}
    by_text |= {name: name for name in names.values()}
    local = names | {
        number: names[each] for number, each in (await agent.bridge_ports()).items() if each in names
    }
    for column in (descriptions, ids):
        local |= {index[0]: by_text[text(value)] for index, value in column.items() if text(value) in by_text}
    return local


async def _cdp(agent: SnmpAgent) -> list[Neighbor]:
    ips, peers, ports = await agent.session.walk(*under(f"{CDP}.2.1.1", 4, 6, 7))
    names = await agent.port_names() if peers else {}
    return [
        Neighbor(
            device=agent.name,
            port=names.get(index[0]),
            peer=text(peer),
            peer_port=text(ports.get(index)),
            ip=address(ips.get(index)),
        )
        for index, peer in peers.items()
    ]


async def arp(agent: SnmpAgent) -> list[Host]:
    """IP-MIB's table for both families. Many agents keep IPv4 only in the older one."""
    macs, kinds, states = await agent.session.walk(*under(f"{MIB_2}.4.35.1", 4, 6, 7))
    rows = [
        (index[0], index[3:], value, kinds.get(index), states.get(index)) for index, value in macs.items()
    ]
    if not any(len(ip) == 4 for _, ip, *_ in rows):
        macs, kinds = await agent.session.walk(*under(f"{MIB_2}.4.22.1", 2, 4))
        rows += [(index[0], index[-4:], value, kinds.get(index), None) for index, value in macs.items()]
    names = await agent.port_names() if rows else {}
    return [
        Host(
            device=agent.name,
            ip=address(octets(ip)),
            mac=mac(value),
            reachable=False if state in (5, 7) or kind == _INVALID or not mac(value) else state == 1 or None,
            port=names.get(if_index),
            state=_STATES.get(whole(state) or 0),
            static=kind == _STATIC or None,
        )
        for if_index, ip, value, kind, state in rows
        if kind != _OWN and len(ip) >= 4 and mac(value) != _BROADCAST
    ]
