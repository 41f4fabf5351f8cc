"""A site as the rows of the controller's API, with the field names and quirks of real replies."""

from datetime import datetime, timedelta
from typing import Any

from netops_lab.loopback import Row
from netops_lab.unifi.server import SiteData
from netops_lab.world import Role, World, WorldClient, WorldDevice, WorldRadio, WorldSite

_TYPES: dict[Role, tuple[str, str, str]] = {
    "gateway": ("ugw", "UGW4", "GW"),
    "switch": ("usw", "US24P250", "SW"),
    "access_point": ("uap", "U7PG2", "AP"),
}
_RADIOS = {"2.4": "ng", "5": "na"}
_NOTICED_AFTER = timedelta(seconds=90)


def render_world(world: World) -> list[SiteData]:
    return [render_site(site, world.now) for site in world.sites]


def render_site(site: WorldSite, now: datetime) -> SiteData:
    """A device that is only some device's parent or child, and not among the site's, is another vendor's."""
    online = [device for device in site.devices if not device.lost_since]
    network = {"_id": "net1", "name": "Residents", "purpose": "corporate", "vlan_enabled": True, "vlan": 20}
    wlan = {"name": f"{site.name} Wi-Fi", "enabled": True, "security": "wpapsk", "networkconf_id": "net1"}
    return SiteData(
        id=site.id,
        name=site.name,
        health=_health(site),
        devices=[_device(device, now) for device in site.devices],
        clients=[
            _client(c, radio, device) for device in online for radio in device.radios for c in radio.clients
        ],
        networks=[network | {"ip_subnet": "172.16.0.1/16", "dhcpd_enabled": True}],
        wlans=[wlan | {"wpa_mode": "wpa2", "x_passphrase": "simulated-passphrase"}],
        events=_events(site),
    )


def _health(site: WorldSite) -> list[Row]:
    def part(subsystem: str, role: Role) -> Row:
        devices = site.having(role)
        lost = sum(bool(device.lost_since) for device in devices)
        status = "ok" if not lost else "error" if lost == len(devices) else "warning"
        return {
            "subsystem": subsystem,
            "status": status,
            "num_adopted": len(devices),
            "num_disconnected": lost,
        }

    gateways = site.having("gateway")
    wan = part("wan", "gateway") | ({"gw_name": gateways[0].name} if gateways else {"status": "unknown"})
    internet = {"subsystem": "www", "status": wan["status"], "latency": 9}
    return [
        part("wlan", "access_point"),
        wan,
        internet,
        part("lan", "switch"),
        {"subsystem": "vpn", "status": "error"},
    ]


def _device(device: WorldDevice, now: datetime) -> Row:
    kind, model, _ = _TYPES[device.role]
    above = (
        {"uplink_mac": device.parent.mac, "uplink_remote_port": device.cable.port} if device.parent else {}
    )
    row = {
        "_id": device.mac.replace(":", "") * 2,
        "name": device.name,
        "type": kind,
        "model": model,
        "mac": device.mac,
        "ip": device.ip,
        "serial": device.serial.upper(),
        "version": device.firmware,
        "adopted": True,
        "x_authkey": "simulated-authkey",
        "syslog_key": "simulated-syslog-key",
        "last_uplink": above,
    }
    if device.is_express:
        row |= {"type": "udm", "model": "UDMA69B"}
        row |= {"device_mode_override": "mesh"} if device.role == "access_point" else {}
    if lost := device.lost_since:
        return row | {"state": 0, "last_seen": int(lost.timestamp()), "uplink": above}
    if not device.is_adopted:
        return row | {"state": 2, "adopted": False, "name": None, "last_seen": int(now.timestamp())}
    return row | {
        "state": 1,
        "last_seen": int(now.timestamp()) - device.cable.packets % 25,
        "num_sta": sum(len(radio.clients) for radio in device.radios),
        "system-stats": {"cpu": str(5 + device.cable.packets % 50), "mem": "48.5"},
        "total_max_power": 400 if device.role == "switch" else 0,
        "uplink": above | _carrier(device) | {"type": "wire", "max_speed": 1000, "rx_errors": 0},
        "port_table": [_port(device, number) for number in range(1, device.port_count + 1)],
        "radio_table_stats": [_radio(radio) for radio in device.radios],
    }


def _carrier(device: WorldDevice) -> Row:
    cable = device.cable
    return {
        "up": True,
        "speed": cable.speed_mbps,
        "full_duplex": not cable.half_duplex,
        "rx_packets": cable.packets // 2,
        "tx_packets": cable.packets // 2,
        "rx_errors": cable.errors,
        "tx_errors": 0,
        "rx_bytes-r": 2000 + cable.packets % 400_000,
    }


def _port(device: WorldDevice, number: int) -> Row:
    port: dict[str, Any] = {"port_idx": number, "name": f"Port {number}", "media": "GE", "enable": True}
    if device.role == "access_point":
        return port | {"port_poe": False}
    if number == device.port_count:
        return port | _carrier(device) | {"is_uplink": True, "port_poe": False, "rx_errors": 0}
    port |= {
        "is_uplink": False,
        "up": False,
        "speed": 0,
        "full_duplex": False,
        "rx_bytes-r": 0,
        "rx_errors": 0,
    }
    if device.role == "switch":
        port |= {"port_poe": True, "poe_mode": "auto", "poe_enable": False, "poe_power": "0.00"}
    child = device.children[number - 1] if number <= len(device.children) else None
    if child and not child.dead_since:
        port |= _carrier(child) | ({"poe_enable": True, "poe_power": "4.65"} if child.radios else {})
    elif child and child.cable.is_broken:
        port |= {"poe_enable": True, "poe_power": "3.90"}
    return port | {"enable": child is None or child.cable.port_enabled}


def _radio(radio: WorldRadio) -> Row:
    packets = 100 + 4000 * len(radio.clients)
    return {
        "radio": _RADIOS[radio.band],
        "channel": radio.channel,
        "state": "RUN",
        "cu_total": min(100, radio.own_airtime_pct + radio.foreign_airtime_pct),
        "cu_self_rx": radio.own_airtime_pct // 3,
        "cu_self_tx": radio.own_airtime_pct - radio.own_airtime_pct // 3,
        "tx_packets": packets,
        "tx_retries": packets * radio.retry_pct // 100,
        "num_sta": len(radio.clients),
    }


def _client(client: WorldClient, radio: WorldRadio, access_point: WorldDevice) -> Row:
    return {
        "hostname": client.name,
        "mac": client.mac,
        "ip": client.ip,
        "is_wired": False,
        "ap_mac": access_point.mac,
        "radio": _RADIOS[radio.band],
        "channel": radio.channel,
        "signal": client.signal_dbm,
        "rssi": client.signal_dbm + 96,
    }


def _events(site: WorldSite) -> list[Row]:
    def event(device: WorldDevice, what: str, said: str, at: datetime) -> Row:
        short = _TYPES[device.role][2]
        return {
            "key": f"EVT_{short}_{what}",
            short.lower(): device.mac,
            "time": int(at.timestamp() * 1000),
            "msg": f"{short}[{device.mac}] was {said}",
        }

    lost = [(device, since) for device in site.devices if (since := device.lost_since)]
    lost += [(outage.device, outage.start) for outage in site.past_outages]
    events = [event(device, "Lost_Contact", "disconnected", at + _NOTICED_AFTER) for device, at in lost]
    events += [event(outage.device, "Connected", "connected", outage.end) for outage in site.past_outages]
    return sorted(events, key=lambda row: -row["time"])
