"""The faults. Each changes one site's readings as the real thing would, and says who is to blame."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal

from netops_lab.access import tickets
from netops_lab.access.generate import draw_mac
from netops_lab.access.model import AccessDevice, AccessOnu, AccessPort, AccessSite
from netops_types import CauseKind


@dataclass(frozen=True)
class AccessTruth:
    wordings: tuple[str, ...]
    causes: tuple[CauseKind, ...]
    """Any one is right."""
    culprits: tuple[str, ...]
    """The answer must blame one of them."""
    others: tuple[str, ...] = ()
    """They may be named with a culprit, but not instead of one."""
    subscriber: str = ""
    """As the ticket names them."""


Inject = Callable[[AccessSite, Random], AccessTruth]
Place = Literal["tower", "fibre", "any", "cisco"]


@dataclass(frozen=True)
class AccessFault:
    inject: Inject
    place: Place

    def fits(self, site: AccessSite) -> bool:
        is_cisco = site.switches[0].maker == "cisco"
        return bool({"tower": site.sectors, "fibre": site.olt, "any": True, "cisco": is_cisco}[self.place])


FAULTS: dict[str, AccessFault] = {}


def _fault(place: Place) -> Callable[[Inject], Inject]:
    def add(inject: Inject) -> Inject:
        FAULTS[inject.__name__.replace("_", "-")] = AccessFault(inject, place)
        return inject

    return add


def _weaken_backhaul(site: AccessSite, losses_db: list[int], cause: CauseKind) -> AccessTruth:
    """A path loses the same both ways, so either end may be blamed."""
    assert site.backhaul
    for end in site.backhaul:
        end.chains_dbm = (end.chains_dbm[0] - losses_db[0], end.chains_dbm[1] - losses_db[1])
    return AccessTruth(tickets.SITE_SLOW, (cause,), tuple(end.name for end in site.backhaul))


@_fault("tower")
def faded_backhaul(site: AccessSite, rng: Random) -> AccessTruth:
    """Both polarisations lose alike, until the link is on its lowest modulations."""
    assert site.backhaul
    loss = site.backhaul[0].planned_dbm - rng.randint(-81, -73)
    return _weaken_backhaul(site, [loss, loss + rng.randint(0, 1)], CauseKind.RADIO_FADE)


@_fault("tower")
def misaligned_backhaul(site: AccessSite, rng: Random) -> AccessTruth:
    """Off the main lobe, a dish's two polarisations no longer have the same gain."""
    loss = rng.randint(8, 13)
    losses = rng.sample([loss, loss + rng.randint(9, 13)], 2)
    return _weaken_backhaul(site, losses, CauseKind.RADIO_MISALIGNED)


@_fault("tower")
def noisy_sector(site: AccessSite, rng: Random) -> AccessTruth:
    sector = rng.choice(site.sectors)
    sector.noise_dbm = rng.randint(-78, -70)
    sector.stations = [each for each in sector.stations if each.signal_dbm - sector.noise_dbm >= 4]
    return AccessTruth(tickets.SITE_SLOW, (CauseKind.INTERFERENCE,), (sector.name,))


@_fault("tower")
def dead_sector(site: AccessSite, rng: Random) -> AccessTruth:
    """Its transmitter has failed, and it still answers over its cable."""
    sector = rng.choice(site.sectors)
    sector.stations = []
    site.switches[0].port_to(sector).macs = [sector.mac]
    return AccessTruth(tickets.SOME_OFFLINE, (CauseKind.SECTOR_DOWN,), (sector.name,))


@_fault("tower")
def silent_sector(site: AccessSite, rng: Random) -> AccessTruth:
    """It has hung with its link up, or lost its power."""
    sector, switch = rng.choice(site.sectors), site.switches[0]
    sector.is_silent, port = True, switch.port_to(sector)
    port.macs, port.peer = [], None
    if rng.random() < 0.5:
        port.up, port.changed_s_ago = False, rng.randint(300, 3000)
    causes = (CauseKind.DEVICE_UNREACHABLE, CauseKind.SECTOR_DOWN)
    return AccessTruth(tickets.SOME_OFFLINE, causes, (sector.name,), (switch.name,))


@_fault("tower")
def weak_station(site: AccessSite, rng: Random) -> AccessTruth:
    sector = rng.choice(site.sectors)
    station = rng.choice([each for each in sector.stations if each.signal_dbm > -70])
    station.signal_dbm = max(rng.randint(-87, -79), sector.noise_dbm + 5)
    station.uptime_s = rng.randint(60, 3000)
    return AccessTruth(
        tickets.ONE_POOR, (CauseKind.WEAK_SIGNAL,), (station.name,), (sector.name,), station.name
    )


def _one_onu(
    site: AccessSite, rng: Random, wordings: tuple[str, ...], cause: CauseKind
) -> tuple[AccessOnu, AccessTruth]:
    assert site.olt
    onu = rng.choice([each for each in site.olt.onus if each.state == "online" and each.rx_dbm > -25])
    named = rng.choice([onu.label, onu.label, onu.serial])
    return onu, AccessTruth(wordings, (cause,), (onu.label, onu.serial), (site.olt.name,), named)


@_fault("fibre")
def onu_without_light(site: AccessSite, rng: Random) -> AccessTruth:
    onu, outcome = _one_onu(site, rng, tickets.ONE_OFFLINE, CauseKind.ONU_NO_LIGHT)
    onu.state = "no_light"
    return outcome


@_fault("fibre")
def customer_power_cut(site: AccessSite, rng: Random) -> AccessTruth:
    onu, outcome = _one_onu(site, rng, tickets.ONE_OFFLINE, CauseKind.CUSTOMER_POWER)
    onu.state = "power_off"
    return outcome


@_fault("fibre")
def low_light(site: AccessSite, rng: Random) -> AccessTruth:
    onu, outcome = _one_onu(site, rng, tickets.ONE_POOR, CauseKind.LOW_LIGHT)
    onu.rx_dbm = rng.uniform(-30.5, -27.6)
    return outcome


@_fault("fibre")
def pon_down(site: AccessSite, rng: Random) -> AccessTruth:
    """Its feeder is cut. Sometimes the ticket is only the first customer's to call."""
    assert site.olt
    caller = rng.choice([onu for onu in site.olt.onus if onu.state == "online"])
    for onu in site.olt.onus:
        if onu.pon == caller.pon and onu.state == "online":
            onu.state = "no_light"
    wordings = rng.choice([tickets.SOME_OFFLINE, tickets.SOME_OFFLINE, tickets.ONE_OFFLINE[:3]])
    return AccessTruth(wordings, (CauseKind.PON_DOWN,), (site.olt.name,), subscriber=caller.label)


@_fault("any")
def on_battery(site: AccessSite, rng: Random) -> AccessTruth:
    ups = site.ups
    ups.mains_volts, ups.charge = 0, rng.randint(15, 85)
    ups.runtime_minutes = ups.runtime_minutes * ups.charge // 100
    return AccessTruth(tickets.SITE_ALARM, (CauseKind.ON_BATTERY,), (ups.name,))


def _access_devices(site: AccessSite) -> list[AccessDevice]:
    return [site.olt] if site.olt else [*site.sectors]


@_fault("any")
def rising_errors(site: AccessSite, rng: Random) -> AccessTruth:
    switch = site.switches[0]
    port = rng.choice([switch.ports[0], *map(switch.port_to, _access_devices(site))])
    port.errors_a_second = max(5, round(port.packets_a_second * rng.uniform(0.005, 0.04)))
    port.errors += port.errors_a_second * rng.randint(1200, 14_400)
    others = (port.peer.name,) if port.peer else ()
    return AccessTruth(tickets.SITE_SLOW, (CauseKind.PORT_ERRORS,), (switch.name,), others)


def _cut_off(site: AccessSite, rng: Random) -> tuple[AccessPort, AccessTruth]:
    """A port that is the only way to something, which then does not answer."""
    switch = site.switches[0]
    port = rng.choice([rng.choice(site.customer_ports), switch.port_to(rng.choice(_access_devices(site)))])
    if not port.peer:
        return port, AccessTruth(tickets.BUSINESS_OFFLINE, (CauseKind.PORT_BLOCKED,), (switch.name,))
    port.peer.is_silent = True
    return port, AccessTruth(
        tickets.SOME_OFFLINE, (CauseKind.PORT_BLOCKED,), (switch.name,), (port.peer.name,)
    )


@_fault("cisco")
def err_disabled_port(site: AccessSite, rng: Random) -> AccessTruth:
    port, outcome = _cut_off(site, rng)
    port.is_err_disabled, port.up, port.changed_s_ago = True, False, rng.randint(300, 3000)
    return outcome


@_fault("any")
def blocked_port(site: AccessSite, rng: Random) -> AccessTruth:
    """As by loop guard or root guard: its link stays up."""
    port, outcome = _cut_off(site, rng)
    port.is_blocking = True
    _change_topology(site, rng.randint(1, 2), rng.randint(300, 3000))
    return outcome


def _change_topology(site: AccessSite, times: int, seconds_ago: int) -> None:
    for switch in site.switches:
        switch.topology_changes += times
        switch.topology_changed_s_ago = seconds_ago


@_fault("any")
def new_root_bridge(site: AccessSite, rng: Random) -> AccessTruth:
    """A customer's switch wins, and the one that lets it in is blamed; or one of a ring is given priority 0."""
    top, *others = site.switches
    if others and rng.random() < 0.5:
        top = rng.choice(others)
        top.priority = 0
        site.span_tree(top)
    else:
        port, mac = rng.choice(site.customer_ports), draw_mac(rng)
        port.macs.append(mac)
        site.span_tree(top, bytes(2) + mac, port.number)
    _change_topology(site, rng.randint(3, 40), rng.randint(20, 900))
    return AccessTruth(tickets.UNSTABLE, (CauseKind.NEW_ROOT_BRIDGE,), (top.name,))


@_fault("any")
def flapping_mac(site: AccessSite, rng: Random) -> AccessTruth:
    """A customer's equipment sends frames back, so the MACs of another port are heard on theirs too."""
    switch, echoing = site.switches[0], rng.choice(site.customer_ports)
    home = rng.choice([switch.ports[0], *map(switch.port_to, _access_devices(site))])
    switch.flapping = dict.fromkeys(home.macs, (home.number, echoing.number))
    return AccessTruth(tickets.UNSTABLE, (CauseKind.MAC_FLAPPING,), (switch.name,))
