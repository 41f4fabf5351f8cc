"""Switches: the bridge and LLDP MIBs, with a little of Cisco's, MikroTik's and HP's own."""

from collections.abc import Callable
from random import Random

from netops_lab.access.model import AccessPort, AccessUps, Switch
from netops_lab.access.standard_mibs import MAKERS, MIB_2, dotted, interface, rising, row, system
from netops_lab.snmp.agent import Counter32, Gauge32, Table, Ticks

_BRIDGE, _LLDP = f"{MIB_2}.17", "1.0.8802.1.1.2.1"
_DISABLED, _BLOCKING, _FORWARDING = 1, 2, 5
_LEARNED, _BPDU_GUARD, _VLAN = 3, 2, 1
_CHASSIS_BY_MAC, _PORT_BY_NAME = 4, 5


def switch_table(switch: Switch) -> Table:
    table = _makers_own(switch) | row(_BRIDGE, 0, {"1.1": switch.mac, "2.5": switch.root_id})
    table |= row(_BRIDGE, 0, {"2.2": switch.priority, "2.6": switch.root_cost, "2.7": switch.root_port})
    since_change = rising(Ticks, switch.topology_changed_s_ago * 100, 100)
    table |= row(_BRIDGE, 0, {"2.3": since_change, "2.4": Counter32(switch.topology_changes)})
    for port in switch.ports:
        if_index = port.number + (10_100 if switch.maker == "cisco" else 0)
        state = _BLOCKING if port.is_blocking else _FORWARDING if port.up else _DISABLED
        table |= interface(switch, if_index, switch.port_name(port.number), port) | _neighbor(switch, port)
        table |= row(_BRIDGE, port.number, {"1.4.1.2": if_index, "2.15.1.3": state})
        if port.is_err_disabled:
            table |= row(f"{MAKERS}.9.9.548.1.3.1.1", f"{if_index}.0", {2: _BPDU_GUARD})
        for mac in port.macs if state == _FORWARDING else ():
            table |= _learnt(switch, mac, port.number)
    for mac, ports in switch.flapping.items():
        table |= _learnt(switch, mac, _either(ports, Random(mac)))
    return table


def _either(ports: tuple[int, int], rng: Random) -> Callable[[], int]:
    """It moves many times a second, so where a read finds it is chance."""
    return lambda: rng.choice(ports)


def _learnt(switch: Switch, mac: bytes, port: int | Callable[[], int]) -> Table:
    if switch.maker == "procurve":
        return row(f"{_BRIDGE}.7.1.2.2.1", f"{_VLAN}.{dotted(mac)}", {2: port, 3: _LEARNED})
    return row(f"{_BRIDGE}.4.3.1", dotted(mac), {2: port, 3: _LEARNED})


def _neighbor(switch: Switch, port: AccessPort) -> Table:
    """LLDP is heard on a blocked port too. A UPS's card sends none."""
    table = row(f"{_LLDP}.3.7.1", port.number, {3: switch.port_name(port.number)})
    if port.up and port.peer and not isinstance(port.peer, AccessUps):
        table |= row(f"{_LLDP}.4.1.1", f"0.{port.number}.1", {4: _CHASSIS_BY_MAC, 6: _PORT_BY_NAME})
        table |= row(
            f"{_LLDP}.4.1.1", f"0.{port.number}.1", {5: port.peer.mac, 7: port.peer_port, 9: port.peer.name}
        )
    return table


def _makers_own(switch: Switch) -> Table:
    if switch.maker == "cisco":
        description = "Cisco IOS Software, C2960X Software (C2960X-UNIVERSALK9-M), Version 15.2(7)E4"
        return system(switch, description, "9.1.1208") | row(f"{MAKERS}.9.9.109.1.1.1.1", 1, {8: Gauge32(14)})
    if switch.maker == "mikrotik":
        health = row(f"{MAKERS}.14988.1.1", 0, {"3.8": 481, "3.10": 370, "4.4": "7.14.3"})
        return system(switch, "RouterOS CRS318-16P-2S+", "14988.1") | health
    processor = row(f"{MAKERS}.11.2.14.11.5.1", 0, {"9.6.1": 9})
    return system(switch, "HP J9773A 2530-24G-PoEP Switch, revision YA.16.10", "11.2.3.7.11.137") | processor
