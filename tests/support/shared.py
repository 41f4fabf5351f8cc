"""Public recordings. They live beside the checkout, and tests that need them skip where they are absent."""

import json
from pathlib import Path

import pytest

from netops_lab.unifi.server import SiteData

ROOT = Path(__file__).parents[2]
VENDORS = ROOT.parent / "shared" / "data" / "vendors"


def recording(name):
    if not (VENDORS / name).exists():
        pytest.skip(f"the public recording {name} is not in ../shared/data/vendors")
    return (VENDORS / name).read_text()


def unifi_rows(name):
    found = json.loads(recording(f"unifi/{name}.json"))
    return found if isinstance(found, list) else found.get("data", [found])


def recorded_site():
    (site,) = unifi_rows("self-sites")
    return SiteData(
        id=site["name"],
        name=site["desc"],
        health=unifi_rows("stat-health"),
        devices=unifi_rows("stat-device") + unifi_rows("device-usw") + unifi_rows("device-uap"),
        clients=unifi_rows("stat-sta"),
        wlans=unifi_rows("rest-wlanconf"),
        events=unifi_rows("events"),
    )


def recorded_site_with_dead_ap():
    """The recorded access point, as if it had died on its recorded port of the recorded switch."""
    site = recorded_site()
    switch, access_point = site.devices[-2:]
    switch["mac"] = access_point["uplink"]["uplink_mac"]
    switch["port_table"][14] |= {"up": False, "speed": 0, "poe_power": "0.00", "poe_enable": False}
    access_point |= {"state": 0, "last_seen": site.devices[0]["last_seen"] - 600}
    return site


def config_samples():
    listed = json.loads(recording("configs/secrets.json"))
    return [
        (recording(f"configs/{name}"), lists["must_hide"], lists["must_keep"])
        for name, lists in listed.items()
    ]
