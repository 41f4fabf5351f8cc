"""Faults to put into a site. Each returns the truth that a diagnosis is scored against."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from typing import Literal

from netops_lab.world import PastOutage, WorldClient, WorldDevice, WorldSite

Complaint = Literal["area_down", "device_down", "device_alert", "site_down", "slow", "drops"]


@dataclass(frozen=True)
class SiteFault:
    kind: str
    culprits: tuple[WorldDevice, ...]
    """A link's fault has both ends, the lower one first."""
    complaint: Complaint
    victim: WorldDevice
    """An access point at which people notice it."""


Injector = Callable[[WorldSite, Random, datetime], SiteFault]


def _access_point(site: WorldSite, rng: Random) -> WorldDevice:
    return rng.choice([each for each in site.having("access_point") if each.radios])


def _access_switch(site: WorldSite, rng: Random) -> tuple[WorldDevice, WorldDevice]:
    """A switch with several access points, and one of them."""
    switch = rng.choice(
        [s for s in site.having("switch") if len(_served(s)) >= 3] or site.having("switch")[1:]
    )
    return switch, rng.choice(_served(switch))


def _served(switch: WorldDevice) -> list[WorldDevice]:
    return [child for child in switch.children if child.role == "access_point"]


def _ends(device: WorldDevice) -> tuple[WorldDevice, ...]:
    assert device.parent
    return device, device.parent


def dead_switch(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    switch, victim = _access_switch(site, rng)
    switch.dead_since = at
    return SiteFault("switch-down", (switch,), "area_down", victim)


def dead_gateway(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    (gateway,) = site.having("gateway")
    gateway.dead_since = at
    return SiteFault("site-unreachable", (gateway,), "site_down", _access_point(site, rng))


def dead_access_point(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    victim = _access_point(site, rng)
    victim.dead_since = at
    return SiteFault("ap-down", (victim,), "device_down", victim)


def mute_access_point(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    victim = _access_point(site, rng)
    victim.mute_since = at
    return SiteFault("not-reporting", (victim,), "device_alert", victim)


def disabled_port(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    victim = _access_point(site, rng)
    victim.dead_since, victim.cable.port_enabled = at, False
    return SiteFault("port-disabled", _ends(victim), "device_down", victim)


def failed_poe(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    switch, victim = _access_switch(site, rng)
    for access_point in _served(switch):
        access_point.dead_since = at
    return SiteFault("poe-failure", (switch,), "area_down", victim)


def flapping_access_point(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    victim = _access_point(site, rng)
    for minutes in range(0, rng.randint(3, 5) * 8, 8):
        start = at - timedelta(minutes=minutes)
        site.past_outages.append(PastOutage(victim, start, start + timedelta(minutes=2)))
    return SiteFault("flapping", (victim,), "drops", victim)


def crowded_airtime(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    victim = _access_point(site, rng)
    radio = rng.choice(victim.radios)
    radio.own_airtime_pct, radio.foreign_airtime_pct = rng.randint(70, 85), rng.randint(5, 12)
    radio.retry_pct = rng.randint(18, 40)
    radio.clients += _crowd(victim, rng, rng.randint(25, 60), range(-70, -45))
    return SiteFault("airtime-congestion", (victim,), "slow", victim)


def interference(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    victim = _access_point(site, rng)
    radio = rng.choice(victim.radios)
    radio.own_airtime_pct, radio.foreign_airtime_pct = rng.randint(5, 15), rng.randint(68, 82)
    radio.retry_pct = rng.randint(25, 50)
    return SiteFault("interference", (victim,), "slow", victim)


def weak_signal(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    victim = _access_point(site, rng)
    radio = rng.choice(victim.radios)
    radio.clients = radio.clients[:2] + _crowd(victim, rng, rng.randint(4, 12), range(-89, -77))
    radio.retry_pct = rng.randint(12, 40)
    return SiteFault("weak-signal", (victim,), "slow", victim)


def high_retries(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
    victim = _access_point(site, rng)
    max(victim.radios, key=lambda radio: len(radio.clients)).retry_pct = rng.randint(38, 70)
    return SiteFault("high-retries", (victim,), "slow", victim)


def _bad_cable(kind: str, spoil: Callable[[WorldDevice, Random], None]) -> Injector:
    def inject(site: WorldSite, rng: Random, at: datetime) -> SiteFault:
        switch, victim = _access_switch(site, rng)
        device = rng.choice([switch, victim])
        spoil(device, rng)
        return SiteFault(kind, _ends(device), "slow", victim)

    return inject


def _slow(device: WorldDevice, rng: Random) -> None:
    device.cable.speed_mbps = rng.choice([10, 100, 100])


def _half(device: WorldDevice, rng: Random) -> None:
    device.cable.speed_mbps, device.cable.half_duplex = 100, True


def _noisy(device: WorldDevice, rng: Random) -> None:
    device.cable.errors = device.cable.packets // rng.randint(10, 50)


def _crowd(access_point: WorldDevice, rng: Random, count: int, signals: range) -> list[WorldClient]:
    return [
        WorldClient(
            f"guest-{number}",
            f"06{access_point.mac[2:9]}{number:02x}{access_point.mac[11:]}",
            f"172.16.0.{number + 1}",
            rng.choice(signals),
        )
        for number in range(count)
    ]


FAULTS: dict[str, Injector] = {
    "dead-switch": dead_switch,
    "dead-gateway": dead_gateway,
    "dead-ap": dead_access_point,
    "ap-not-reporting": mute_access_point,
    "disabled-port": disabled_port,
    "failed-poe": failed_poe,
    "flapping-ap": flapping_access_point,
    "crowded-airtime": crowded_airtime,
    "interference": interference,
    "weak-signal": weak_signal,
    "high-retries": high_retries,
    "slow-uplink": _bad_cable("uplink-speed", _slow),
    "half-duplex": _bad_cable("duplex-mismatch", _half),
    "port-errors": _bad_cable("port-errors", _noisy),
}


def add_distraction(site: WorldSite, rng: Random, now: datetime, fault: SiteFault | None) -> None:
    """Something that is wrong on most real sites, and that nobody is complaining about."""
    involved = (fault.victim, *fault.culprits) if fault else ()
    device = rng.choice([d for d in site.having("access_point") if d not in involved])
    match rng.choice(["retired", "old errors", "far phone", "idle noise", "blip", "idle slow link"]):
        case "retired":
            device.dead_since = now - timedelta(days=rng.randint(4, 300))
        case "old errors":
            device.cable.errors = device.cable.packets // rng.randint(2000, 9000)
        case "far phone":
            device.radios[0].clients[0].signal_dbm = rng.randint(-90, -80)
        case "idle noise":
            device.radios[0].foreign_airtime_pct, device.radios[0].clients = 72, []
        case "blip":
            start = now - timedelta(minutes=rng.randint(20, 900))
            site.past_outages.append(PastOutage(device, start, start + timedelta(minutes=3)))
        case _:
            device.cable.speed_mbps = 100
            for radio in device.radios:
                radio.clients = []
