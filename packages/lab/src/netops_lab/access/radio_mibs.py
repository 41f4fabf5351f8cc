"""Backhauls and sectors, under Ubiquiti's, Mimosa's, Cambium's and MikroTik's MIBs."""

from netops_lab.access.model import AccessPort, Backhaul, Sector
from netops_lab.access.standard_mibs import MAKERS, WIRELESS, dotted, interface, own_port, row, system
from netops_lab.snmp.agent import Gauge32, Table, Ticks

_WLAN = 2
# A subscriber's radio sends a little less than the sector does.
_LOUDER_AT_STATION_DB = 2


def _megabits(snr_db: int, at_best: int) -> int:
    """The modulation steps down by one for every 4 dB below the 32 that the best needs."""
    return at_best * min(8, max(1, snr_db // 4)) // 8


def backhaul_table(radio: Backhaul, far: Backhaul) -> Table:
    render = {"airfiber": _airfiber, "ltu": _ltu, "mimosa": _mimosa}[radio.maker]
    return own_port(radio) | render(radio, far)


def _airfiber(radio: Backhaul, far: Backhaul) -> Table:
    root, capacity = f"{MAKERS}.41112.1.3", _megabits(min(radio.chains_dbm) - radio.noise_dbm, 750)
    status = {4: radio.distance_m, 5: capacity * 10**6, 8: 41, 10: 43, 19: far.chains_dbm[0], 26: 1}
    return (
        system(radio, "Linux 2.6.33", "41112.1.3")
        | row(f"{root}.1.1", 1, {6: 24_100, 9: 33})
        | row(f"{root}.2.1", 1, status | {11: radio.chains_dbm[0], 14: radio.chains_dbm[1]})
        | row(f"{root}.2.1", 1, {40: "v4.1.0", 45: far.mac.hex(":")})
    )


def _ltu(radio: Backhaul, far: Backhaul) -> Table:
    root, capacity = f"{MAKERS}.41112.1.10.1", _megabits(min(radio.chains_dbm) - radio.noise_dbm, 480)
    levels = {5: radio.chains_dbm[0], 6: radio.chains_dbm[1], 7: radio.planned_dbm, 8: radio.planned_dbm}
    link = {4: capacity * 1000, 16: far.chains_dbm[0], 23: radio.distance_m}
    return (
        system(radio, "Linux 4.9.79", "41112.1.10")
        | row(root, 0, {"2.1": int(radio.mac > far.mac), "2.2": 5240, "2.6": 22, "3.2": "AF-5XHD"})
        | row(f"{root}.4.1", dotted(far.mac), levels | link)
        | row(f"{root}.4.1", dotted(far.mac), {13: far.name})
    )


def _mimosa(radio: Backhaul, _: Backhaul) -> Table:
    root = f"{MAKERS}.43356.2.1.2"
    table = system(radio, "Mimosa B11", "43356.1.1.1") | row(root, 0, {"1.3": "2.8.1", "1.8": 382, "3.3": 1})
    for chain, level in enumerate(radio.chains_dbm, 1):
        tenths = {2: 210, 3: level * 10, 4: radio.noise_dbm * 10, 5: (level - radio.noise_dbm) * 10}
        table |= row(f"{root}.6.1.1", chain, tenths | {6: 11_245})
    return table


def sector_table(sector: Sector) -> Table:
    render = {"airmax": _airmax, "epmp": _epmp, "mikrotik": _mikrotik}[sector.maker]
    wlan = AccessPort(_WLAN, up=bool(sector.stations), packets_a_second=1500)
    return own_port(sector) | interface(sector, _WLAN, "wlan1", wlan, WIRELESS) | render(sector)


def _airmax(sector: Sector) -> Table:
    root, noise = f"{MAKERS}.41112.1.4", sector.noise_dbm
    best = max((station.signal_dbm for station in sector.stations), default=-96)
    table = system(sector, "Linux 2.6.32.68", "41112.1.4")
    table |= row(f"{root}.1.1", 1, {2: 2, 4: sector.frequency_mhz, 6: 24})
    table |= row(f"{root}.5.1", 1, {5: best, 6: best + 96, 8: noise, 15: Gauge32(len(sector.stations))})
    for each in sector.stations:
        index, rate = f"1.{dotted(each.mac)}", _megabits(each.signal_dbm - noise, 300) * 10**6
        table |= row(f"{root}.7.1", index, {2: each.name, 3: each.signal_dbm, 4: noise, 5: each.distance_m})
        table |= row(f"{root}.7.1", index, {11: rate, 15: Ticks(each.uptime_s * 100)})
    return table


def _epmp(sector: Sector) -> Table:
    """It gives no noise floor: only each station's signal to noise, up and down."""
    root = f"{MAKERS}.17713.21"
    table = system(sector, "Linux ePMP 3.14.43", "17713.21.9.35")
    table |= row(root, 0, {"1.1.17": "4.7.0", "1.1.33": 1, "1.2.1": sector.frequency_mhz, "2.1.64": 180})
    for number, each in enumerate(sector.stations, 1):
        up, down = each.signal_dbm, each.signal_dbm + _LOUDER_AT_STATION_DB
        levels = {4: up, 5: down, 6: up - sector.noise_dbm, 7: down + 94, 29: each.distance_m}
        table |= row(f"{root}.1.2.30.1", number, levels)
        table |= row(f"{root}.1.2.30.1", number, {1: each.mac.hex(":"), 18: each.name})
    return table


def _mikrotik(sector: Sector) -> Table:
    root, noise = f"{MAKERS}.14988.1.1.1", sector.noise_dbm
    table = system(sector, "RouterOS RB921GS-5HPacD", "14988.1")
    table |= row(
        f"{root}.3.1", _WLAN, {4: "isp", 6: Gauge32(len(sector.stations)), 7: sector.frequency_mhz, 9: noise}
    )
    for each in sector.stations:
        index, level = f"{dotted(each.mac)}.{_WLAN}", each.signal_dbm
        rate, uptime = Gauge32(_megabits(level - noise, 300) * 10**6), Ticks(each.uptime_s * 100)
        table |= row(f"{root}.2.1", index, {3: level, 8: rate, 11: uptime, 12: level - noise, 14: level - 2})
        table |= row(f"{root}.2.1", index, {16: level - 4, 19: level + _LOUDER_AT_STATION_DB, 20: each.name})
    return table
