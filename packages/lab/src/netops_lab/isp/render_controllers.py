"""The ISP as UniFi and OpenWiFi have it."""

from dataclasses import replace

from netops_lab.apis.openwifi import OpenWifiData
from netops_lab.isp.model import LATEST_FIRMWARE, OLD_FIRMWARE, USERS_VLAN, Isp, IspSite, Managed
from netops_lab.loopback import Row
from netops_lab.unifi.render import render_site
from netops_lab.unifi.server import SiteData
from netops_lab.world import WorldDevice, WorldRadio

_SAMPLE_MS = 60_000
_REFUSALS = {"configure": 2, "upgrade": 1}


def unifi_sites(isp: Isp) -> list[SiteData]:
    def own(place: IspSite) -> list[WorldDevice]:
        return [device for device in place.site.devices[1:] if device not in place.managed]

    return [render_site(replace(place.site, devices=own(place)), isp.now) for place in isp.places]


def openwifi_data(isp: Isp) -> OpenWifiData:
    data = OpenWifiData(
        firmware_ages={
            LATEST_FIRMWARE: {"revision": LATEST_FIRMWARE, "latest": True, "age": 0},
            OLD_FIRMWARE: {"revision": LATEST_FIRMWARE, "latest": False, "age": 300 * 86_400},
        }
    )
    for place in (place for place in isp.places if place.controller == "openwifi"):
        data.venues.append({"id": place.site.id, "name": place.site.name.lower().replace(" ", "-")})
        for device in (device for device in place.site.devices if device in place.managed):
            _add(data, isp, place, device, place.managed[device])
    return data


def _add(data: OpenWifiData, isp: Isp, place: IspSite, device: WorldDevice, managed: Managed) -> None:
    serial, now = {"serialNumber": device.serial}, int(isp.now.timestamp())
    data.inventory.append(
        serial
        | {"name": device.name, "venue": managed.venue or place.site.id, "deviceType": "edgecore_eap101"}
    )
    if not device.is_adopted:
        return
    ssid = {
        "name": "Residents",
        "encryption": {
            "proto": "psk2",
            "key": "simulated-old-key-1" if managed.has_old_keys else "simulated-key-2",
        },
        "radius": {"authentication": {"host": isp.radius_server, "secret": "simulated-radius-secret-3"}},
    }
    data.devices.append(
        serial
        | {
            "connected": not device.lost_since,
            "lastContact": "" if device.lost_since else now,
            "lastRecordedContact": int((device.lost_since or isp.now).timestamp()),
            "compatible": "edgecore_eap101",
            "firmware": device.firmware,
            "lastFWUpdate": int(managed.upgraded.timestamp()),
            "certificateExpiryDate": int(managed.certificate_expires.timestamp()),
            "associations_5G": sum(len(radio.clients) for radio in device.radios),
            "configuration": {"interfaces": [{"vlan": {"id": USERS_VLAN}, "ssids": [ssid]}]},
        }
    )
    data.commands += [
        serial
        | {"command": command, "submitted": int(time.timestamp()), "submittedBy": "ansible"}
        | _outcome(command, error)
        for command, time, error in managed.commands
    ]
    data.history[device.serial, "statistics"] = [
        {"recorded": now - 60 * (9 - samples), "data": _state(device, samples)} for samples in (9, 8)
    ]
    tests = {"interfaces": {"up0v0": {"ssids": {"Residents": False}}}} if managed.is_crashing else {}
    data.history[device.serial, "healthchecks"] = [
        {"recorded": now, "sanity": 50 if managed.is_crashing else 100, "values": tests}
    ]
    data.history[device.serial, "logs"] = [
        {
            "recorded": now - 60 * minutes,
            "log": f"hostapd: wlan1: AP-STA-POSSIBLE-PSK-MISMATCH {each.client.mac}",
        }
        for each in place.subscribers
        if each.fails_handshake and each.access_point is device
        for minutes in (1, 3)
    ]


def _outcome(command: str, error: str | None) -> Row:
    """A command that the device has refused counts as completed."""
    if error == "timed out":
        return {"status": "timedout", "errorCode": 0}
    return {"status": "completed", "errorCode": _REFUSALS[command] if error else 0, "errorText": error or ""}


def _state(device: WorldDevice, samples: int) -> Row:
    def counters(radio: WorldRadio) -> Row:
        ms = samples * _SAMPLE_MS // 100
        busy = min(100, radio.own_airtime_pct + radio.foreign_airtime_pct)
        mhz = 5 * radio.channel + (2407 if radio.band == "2.4" else 5000)
        survey = {"time": 100 * ms, "busy": busy * ms, "time_rx": 0, "time_tx": radio.own_airtime_pct * ms}
        return {"frequency": [mhz], "survey": [survey | {"frequency": mhz}]}

    def stations(radio: WorldRadio) -> list[Row]:
        deltas = {"tx_packets": 4000, "tx_retries": 40 * radio.retry_pct}
        return [
            {"station": c.mac, "rssi": c.signal_dbm, "ipaddr_v4": c.ip, "delta_counters": deltas}
            for c in radio.clients
        ]

    cable = device.cable
    return {
        "unit": {"memory": {"total": 220_000_000, "free": 100_000_000}, "cpu_load": [12]},
        "radios": [
            {"phy": radio.band, "channel": radio.channel, **counters(radio)} for radio in device.radios
        ],
        "interfaces": [
            {
                "ssids": [
                    {"ssid": "Residents", "phy": r.band, "associations": stations(r)} for r in device.radios
                ]
            }
        ],
        "link-state": {
            "upstream": {
                "WAN": {
                    "carrier": True,
                    "speed": cable.speed_mbps,
                    "duplex": "half" if cable.half_duplex else "full",
                }
            }
        },
    }
