"""UPSs, under APC's and Eaton's MIBs, and RFC 1628."""

from netops_lab.access.model import AccessUps
from netops_lab.access.standard_mibs import MAKERS, MIB_2, own_port, row, system
from netops_lab.snmp.agent import Gauge32, Table, Ticks

_LOW_MINUTES = 10


def ups_table(ups: AccessUps) -> Table:
    return own_port(ups) | {"apc": _apc, "eaton": _eaton, "rfc1628": _standard}[ups.maker](ups)


def _battery_volts(ups: AccessUps) -> int:
    return 54 if ups.mains_volts else 44 + ups.charge // 16


def _battery_state(ups: AccessUps) -> int:
    return 3 if ups.runtime_minutes < _LOW_MINUTES else 2


def _apc(ups: AccessUps) -> Table:
    readings = {
        "2.1.1": _battery_state(ups),
        "2.2.1": Gauge32(ups.charge),
        "2.2.2": Gauge32(24),
        "2.2.3": Ticks(ups.runtime_minutes * 6000),
        "2.2.4": 1,
        "2.2.8": _battery_volts(ups),
        "3.2.1": Gauge32(ups.mains_volts),
        "4.1.1": 2 if ups.mains_volts else 3,
        "4.2.1": Gauge32(230),
        "4.2.3": Gauge32(ups.load),
    }
    root = f"{MAKERS}.318.1.1.1"
    table = system(ups, "APC Web/SNMP Management Card", "318.1.3.27")
    return table | row(root, 0, {"1.1.1": "Smart-UPS X 1500"}) | row(root, 0, readings)


def _eaton(ups: AccessUps) -> Table:
    root = f"{MAKERS}.534.1"
    return (
        system(ups, "Eaton Gigabit Network Card", "534.1")
        | row(root, 0, {"2.1": ups.runtime_minutes * 60, "2.2": _battery_volts(ups), "2.4": ups.charge})
        | row(root, 0, {"1.2": "5PX 1500", "4.1": ups.load, "4.5": 3 if ups.mains_volts else 5})
        | row(root, 1, {"3.4.1.2": ups.mains_volts, "4.4.1.2": 230})
    )


def _standard(ups: AccessUps) -> Table:
    root = f"{MIB_2}.33.1"
    return (
        system(ups, "CS141 SNMP adapter", "1356")
        | row(root, 0, {"2.1": _battery_state(ups), "2.3": ups.runtime_minutes, "2.4": ups.charge})
        | row(
            root, 0, {"1.2": "RT 2000", "2.5": _battery_volts(ups) * 10, "4.1": 3 if ups.mains_volts else 5}
        )
        | row(root, 1, {"3.3.1.3": ups.mains_volts, "4.4.1.2": 230, "4.4.1.5": ups.load})
    )
