"""OLTs, under Huawei's and ZTE's MIBs."""

from netops_lab.access.model import AccessOnu, AccessPort, Olt
from netops_lab.access.standard_mibs import GPON, MAKERS, interface, own_port, row, system
from netops_lab.snmp.agent import Table

_ONU_TX_DBM, _OLT_TX_DBM = 2.3, 3.8


def olt_table(olt: Olt) -> Table:
    return {"huawei": _huawei, "zte": _zte}[olt.maker](olt)


def _pon(olt: Olt, pon: int, if_index: int, name: str) -> Table:
    """A PON port is up while any ONU is ranged on it."""
    onus = [onu for onu in olt.onus if onu.pon == pon]
    is_up = any(onu.state == "online" for onu in onus)
    port = AccessPort(pon, up=is_up, packets_a_second=200 * len(onus))
    port.changed_s_ago = 1500 if onus and not is_up else None
    return interface(olt, if_index, name, port, GPON)


def _serial(onu: AccessOnu) -> bytes:
    return onu.serial[:4].encode() + bytes.fromhex(onu.serial[4:])


def _huawei(olt: Olt) -> Table:
    root, first_pon, no_reading = f"{MAKERS}.2011.6.128.1.1.2", 4_194_312_192, 2**31 - 1
    table = system(olt, "Huawei Integrated Access Software", "2011.2.248") | own_port(olt, "ethernet0/9/0")
    for pon in range(olt.pons):
        table |= _pon(olt, pon, first_pon + 256 * pon, f"GPON 0/1/{pon}")
        table |= row(root, first_pon + 256 * pon, {"23.1.4": round(_OLT_TX_DBM * 100)})
    for onu in olt.onus:
        index, is_online = f"{first_pon + 256 * onu.pon}.{onu.number}", onu.state == "online"
        # One that is online still gives why it last fell.
        last_fall = {"online": (-1, 13, 2)[onu.number % 3], "no_light": 2, "power_off": 13, "disabled": 8}
        at_olt_dbm = onu.rx_dbm - (_OLT_TX_DBM - _ONU_TX_DBM)
        light = {"51.1.3": _ONU_TX_DBM, "51.1.4": onu.rx_dbm, "51.1.6": at_olt_dbm + 100}
        state = {
            "46.1.1": 2 if onu.state == "disabled" else 1,
            "46.1.15": 1 if is_online else 2,
            "46.1.20": onu.distance_m if is_online else -1,
            "46.1.24": last_fall[onu.state],
        }
        state |= {column: round(dbm * 100) if is_online else no_reading for column, dbm in light.items()}
        table |= row(root, index, state) | row(root, index, {"43.1.3": _serial(onu), "43.1.9": onu.label})
    return table


def _zte(olt: Olt) -> Table:
    root, first_pon, no_reading = f"{MAKERS}.3902.1082.500", 285_278_465, 65_535
    table = system(olt, "ZXA10 C600, ZTE ZXA10 Software Version: V1.2.2", "3902.1082.1001.600")
    table |= own_port(olt, "xgei-1/10/1")
    for pon in range(olt.pons):
        table |= _pon(olt, pon, first_pon + pon, f"gpon_olt-1/1/{pon + 1}")
    for onu in olt.onus:
        index = f"{first_pon + onu.pon}.{onu.number}"
        phase = {"no_light": 2, "online": 4, "power_off": 5, "disabled": 7}[onu.state]
        table |= row(f"{root}.10.2.3", index, {"3.1.2": onu.label, "3.1.6": _serial(onu), "8.1.4": phase})
        for column, dbm in ((10, onu.rx_dbm), (14, _ONU_TX_DBM)):
            level = round((dbm + 30) * 500) % 2**16 if onu.state == "online" else no_reading
            table |= row(f"{root}.20.2.2.2.1", f"{index}.1", {column: level})
    return table
