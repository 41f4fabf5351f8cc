"""Healthy sites drawn from a seed, in many shapes and naming styles."""

import itertools
import math
from collections.abc import Callable
from random import Random

from netops_lab.world import Cable, Role, WorldClient, WorldDevice, WorldRadio, WorldSite

# Every UniFi controller starts with this site, under the same id.
DEFAULT_SITE = "Default"
_TREES = ("Alder", "Birch", "Cedar", "Elm", "Hazel", "Juniper", "Larch", "Maple", "Olive", "Rowan", "Willow")
_SITE_KINDS = ("Court", "Heights", "Lofts", "Marina", "Commons", "Mill", "Wharf", "Crossing", "Residences")
_PLACES = (
    *("lobby", "gym", "pool", "laundry", "garage", "library", "lounge", "cafe", "rooftop", "mailroom"),
    *("courtyard", "basement", "kitchen", "studio", "workshop", "terrace", "atrium", "cinema"),
)
# From a role's abbreviation, a label and the site's initials to a device's name.
Naming = Callable[[str, str, str], str]
NAMINGS: tuple[Naming, ...] = (
    lambda role, label, site: f"{role}-{label}",
    lambda role, label, site: f"{site}-{role}-{label}",
    lambda role, label, site: f"{role.upper()}_{label.upper()}",
    lambda role, label, site: (
        f"{label.title()} {role.upper()}" if label.isalpha() else f"{role.upper()} {label}"
    ),
    lambda role, label, site: f"{site.upper()}.{role}.{label}",
)


def site_names(rng: Random, count: int) -> list[str]:
    return rng.sample([f"{tree} {kind}" for tree in _TREES for kind in _SITE_KINDS], count)


def healthy_site(rng: Random, name: str, access_points: int, naming: Naming | None = None) -> WorldSite:
    site = WorldSite(id=f"{rng.getrandbits(32):08x}", name=name, devices=[])
    if name == DEFAULT_SITE:
        site.id = DEFAULT_SITE.lower()
    style, initials = naming or rng.choice(NAMINGS), "".join(word[0] for word in name.lower().split())
    block, hosts = rng.randrange(1, 250), itertools.count(1)

    def address() -> tuple[str, str]:
        high, low = divmod(next(hosts), 250)
        return (
            f"02:{block:02x}:{rng.randrange(256):02x}:00:{high:02x}:{low:02x}",
            f"10.{block}.{high}.{low + 1}",
        )

    def add(role: Role, short: str, label: str, parent: WorldDevice | None, ports: int = 1) -> WorldDevice:
        cable = Cable(port=len(parent.children) + 1 if parent else 0, packets=rng.randrange(10**7, 10**9))
        cable.errors = rng.choice([0, 0, 0, rng.randrange(40)])
        device = WorldDevice(style(short, label, initials), role, *address(), cable, parent, port_count=ports)
        site.devices.append(device)
        if parent:
            parent.children.append(device)
            parent.port_count = max(parent.port_count, cable.port + 1)  # the last port is its uplink
        return device

    def radios() -> list[WorldRadio]:
        def clients(most: int) -> list[WorldClient]:
            drawn = (address() for _ in range(rng.randint(1, most)))
            return [
                WorldClient(f"client-{mac[-5:].replace(':', '')}", mac, ip, rng.randint(-70, -42))
                for mac, ip in drawn
            ]

        return [
            WorldRadio(
                "2.4",
                rng.choice([1, 6, 11]),
                rng.randint(3, 25),
                rng.randint(3, 30),
                rng.randint(4, 18),
                clients(4),
            ),
            WorldRadio(
                "5",
                rng.choice([36, 44, 149]),
                rng.randint(2, 30),
                rng.randint(0, 10),
                rng.randint(1, 10),
                clients(9),
            ),
        ]

    core = add("switch", "sw", "core", add("gateway", "gw", "1", None, ports=2), ports=24)
    switches: list[WorldDevice] = []
    for number in range(1, math.ceil(access_points / rng.randint(4, 40 if access_points > 60 else 10)) + 1):
        chained = switches and rng.random() < 0.25
        switches.append(add("switch", "sw", str(number), rng.choice(switches) if chained else core, ports=24))
    places = rng.sample(_PLACES, min(len(_PLACES), access_points // 2))
    for number in range(access_points):
        switch = switches[number % len(switches)]
        place = places[number] if number < len(places) else None
        label = place or f"{switches.index(switch) + 1}{number // len(switches) + 1:02}"
        access_point = add("access_point", "ap", label, switch)
        access_point.place, access_point.radios = place, radios()
    return site
