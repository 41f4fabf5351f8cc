"""A healthy ISP of any size, drawn from a seed."""

import itertools
from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

from netops_lab.generate import healthy_site, site_names
from netops_lab.isp.model import (
    LATEST_FIRMWARE,
    Isp,
    IspSite,
    IspSubscriber,
    Managed,
    RecordedDevice,
    SiteRouter,
    Workload,
)

_SYLLABLES = (
    "ka",
    "lo",
    "mir",
    "ven",
    "ta",
    "rus",
    "do",
    "nel",
    "sha",
    "bri",
    "ku",
    "zan",
    "pe",
    "tor",
    "wi",
)
_WORKLOADS = {
    "openwifi": ("owgw", "owprov", "postgres"),
    "unifi": ("unifi", "mongo"),
    "tools": ("grafana", "wiki"),
}


def _word(rng: Random, syllables: int) -> str:
    return "".join(rng.choices(_SYLLABLES, k=syllables)).title()


def healthy_isp(seed: int, sites: int, now: datetime) -> Isp:
    """A site is the same whatever the number of others. Every third has OpenWiFi access points."""
    rng = Random(seed)
    names = dict.fromkeys(site_names(rng, 60))
    while len(names) < sites:
        names[f"{_word(rng, 4)} {rng.choice(['Court', 'Lofts', 'Wharf'])}"] = None
    places = [_place(Random(f"{seed} {n}"), n, name, now) for n, name in enumerate(list(names)[:sites])]
    return Isp(now, places, _workloads(now))


def neighbouring_isp(seed: int, names: Sequence[str], now: datetime, *, openwifi_first: bool = False) -> Isp:
    """A healthy one with sites of these names. It shares no device, address or account with one of 600 sites."""
    numbered = enumerate(names, 600 + openwifi_first)
    places = [_place(Random(f"{seed} {n}"), n, name, now) for n, name in numbered]
    return Isp(now, places, _workloads(now), radius_server="192.0.2.110")


def _workloads(now: datetime) -> dict[str, Workload]:
    workloads = {
        name: Workload(name, namespace, now - timedelta(days=9))
        for namespace, members in _WORKLOADS.items()
        for name in members
    }
    for name in ("owgw", "unifi"):
        workloads[name].certificate_expires = now + timedelta(days=55)
    return workloads


def _place(rng: Random, number: int, name: str, now: datetime) -> IspSite:
    code = f"{name[0]}{name.split()[-1][0]}{number + 1}".lower()
    site = healthy_site(
        rng, name, rng.choice([6, 8, 12, 20]), lambda role, label, _: f"{code}-{role}-{label}"
    )
    circuit = rng.choice([500, 1000, 2000])
    router = SiteRouter(circuit, circuit * rng.uniform(0.05, 0.7))
    place = IspSite(number, site, "openwifi" if number % 3 == 1 else "unifi", router, [], [], {})
    block = f"{number >> 8:02x}:{number & 255:02x}"
    for host, device in enumerate(site.devices, 1):
        device.mac, device.ip = f"02:1a:{block}:00:{host:02x}", f"{place.management}.{host}"
        place.records.append(RecordedDevice(device, device.serial, device.ip))
    clients = [
        (client, ap) for ap in site.having("access_point") for radio in ap.radios for client in radio.clients
    ]
    for host, (client, _) in zip(itertools.count(10), clients):
        client.mac, client.ip = (
            f"06:2b:{block}:{host >> 8:02x}:{host & 255:02x}",
            f"{place.users}.{10 + host % 240}",
        )
    for unit, (client, access_point) in enumerate(rng.sample(clients[:240], 8), 1):
        place.subscribers.append(
            IspSubscriber(
                number * 10 + unit,
                _word(rng, 2),
                _word(rng, 3),
                f"{code}.unit{unit}",
                client,
                access_point,
                plan_mbps=rng.choice([50, 100, 200, 300]),
                key=f"{rng.getrandbits(48):012x}-psk",
                using_mbps=rng.uniform(0, 30),
            )
        )
    for access_point in site.having("access_point") if place.controller == "openwifi" else ():
        access_point.firmware = LATEST_FIRMWARE
        place.managed[access_point] = Managed(
            now + timedelta(days=rng.randint(90, 700)), now - timedelta(days=40)
        )
    return place
