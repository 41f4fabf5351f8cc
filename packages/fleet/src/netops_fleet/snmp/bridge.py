"""Bridges: BRIDGE-MIB and Q-BRIDGE-MIB."""

from netops_fleet.snmp.agent import BRIDGE, SnmpAgent
from netops_fleet.snmp.values import ENTERPRISES, mac, octets, under, whole
from netops_types.access_facts import SpanningTree
from netops_types.facts import Port
from netops_types.router_facts import Host

# Not `disabled`, which a port that takes no part in spanning tree gives while it forwards.
_NOT_FORWARDING = {2: "blocking", 3: "listening", 4: "learning", 6: "broken"}
_INVALID, _OWN, _STATIC = 2, 4, 5
_CISCO_VLANS = f"{ENTERPRISES}.9.9.46.1.3.1.1.2"
_CISCO_RESERVED = range(1002, 1006)


async def add_to_ports(agent: SnmpAgent, ports: dict[int, Port]) -> None:
    if not (members := await agent.bridge_ports()):
        return
    states, untagged = await agent.session.walk(*under(BRIDGE, "2.15.1.3", "7.1.4.5.1.1"))
    for number, if_index in members.items():
        if port := ports.get(if_index):
            port.bridge, port.untagged_vlan = "bridge", whole(untagged.get((number,))) or None
            port.blocked = _NOT_FORWARDING.get(whole(states.get((number,))) or 0) if port.up else None


async def spanning_tree(agent: SnmpAgent) -> SpanningTree | None:
    own, since, changes, root, cost, root_port = await agent.session.get(
        *under(BRIDGE, "1.1.0", "2.3.0", "2.4.0", "2.5.0", "2.6.0", "2.7.0")
    )
    if not isinstance(root, bytes) or len(root) != 8 or not (root_mac := mac(root[2:])):
        return None
    is_root = root_mac == mac(own) or (cost == 0 and not root_port)
    tree = SpanningTree(
        device=agent.name,
        root=root_mac,
        is_root=is_root,
        root_priority=int.from_bytes(root[:2]),
        changes=whole(changes),
        last_change_s=since // 100 if isinstance(since, int) else None,
        mac=mac(own),
    )
    if not is_root and isinstance(root_port, int):
        tree.root_port = (await agent.port_names()).get(
            (await agent.bridge_ports()).get(root_port, root_port)
        )
    return tree


async def learnt(agent: SnmpAgent) -> list[Host]:
    """The MAC table. Cisco keeps one for each VLAN, and shows it to a login that names the VLAN."""
    if found := await _learnt(agent, f"{BRIDGE}.7.1.2.2.1", None):
        return found
    (vlans,) = await agent.session.walk(_CISCO_VLANS)
    active = [index[-1] for index, state in vlans.items() if state == 1 and index[-1] not in _CISCO_RESERVED]
    each = [None, *(vlan for vlan in active if vlan != 1)]  # a plain login sees VLAN 1
    return [host for vlan in each for host in await _learnt(agent, f"{BRIDGE}.4.3.1", vlan)]


async def _learnt(agent: SnmpAgent, table: str, vlan: int | None) -> list[Host]:
    numbers, states = await agent.session.walk(*under(table, 2, 3), vlan=vlan)
    if not numbers:
        return []
    # Netonix counts its rows, where the MIB puts the MAC in the index.
    macs = (await agent.session.walk(f"{table}.1", vlan=vlan))[0] if len(min(numbers, key=len)) < 6 else {}
    names, members = await agent.port_names(), await agent.bridge_ports(vlan)
    (databases,) = await agent.session.walk(f"{BRIDGE}.7.1.4.2.1.3")
    vlans: dict[object, int | None] = {}
    for index, database in databases.items():  # VLANs that share a database cannot be told apart
        vlans[database] = index[-1] if vlans.get(database, index[-1]) == index[-1] else None
    return [
        Host(
            device=agent.name,
            mac=mac(macs.get(index, octets(index[-6:]))),
            port=names.get(members.get(number, number)),
            vlan=vlans.get(index[0], index[0] or None) if len(index) > 6 else vlan,
            source="bridge",
            static=states.get(index) == _STATIC or None,
        )
        for index, number in numbers.items()
        if isinstance(number, int) and number and states.get(index) not in (_INVALID, _OWN)
    ]
