"""Incidents in the mixed world: on each side of it, and with the symptom on one side and the cause on another."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from netops_lab import faults
from netops_lab.isp.model import RADIUS_SERVER, IspSite
from netops_lab.isp.scene import TrueCause, blame
from netops_lab.mixed.world import CONTROLLER, HUB_AS, TRANSIT_PEER, MixedWorld, SiteReach, mixed_world
from netops_lab.rewording import Complaint, named

Inject = Callable[[MixedWorld, IspSite], TrueCause | None]
# Longer than BGP's hold time.
_SETTLE_S = 4


@dataclass(frozen=True)
class MixedCase:
    ticket: str
    complaint: Complaint
    place: IspSite
    cause: TrueCause | None
    variables: dict[str, str]
    reach: list[SiteReach]
    """Of the site with the fault, and then of the other."""


def _nothing(*_: object) -> None:
    """A false alarm."""


def _dead_switch(world: MixedWorld, place: IspSite) -> TrueCause:
    fault = faults.dead_switch(place.site, Random(0), world.isp.ago(minutes=2))
    return blame(fault.kind, *fault.culprits)


def _radius_stopped(world: MixedWorld, _: IspSite) -> TrueCause:
    world.radius.stop()
    # No system in this world holds the server's address.
    return blame("radius-down", "RADIUS", others=(RADIUS_SERVER, "r2"))


def _wrong_secret(world: MixedWorld, place: IspSite) -> TrueCause:
    world.secrets[place] = "simulated-old-secret-5"
    return blame("radius-secret", place.gateway)


def _transit_shut(world: MixedWorld, _: IspSite) -> TrueCause:
    world.lab.configure("r1", f"router bgp {HUB_AS}", f"neighbor {TRANSIT_PEER} shutdown")
    return blame("bgp-shutdown", "r1", others=("r3",))


def _site_shut(world: MixedWorld, place: IspSite) -> TrueCause:
    world.lab.configure("r1", f"router bgp {HUB_AS}", f"neighbor {place.wan_address} shutdown")
    return blame("bgp-shutdown", "r1", others=(place.gateway.name,))


def _dropping(match: str) -> Inject:
    def inject(world: MixedWorld, place: IspSite) -> TrueCause:
        chain = "add chain inet edge forward { type filter hook forward priority 0; }"
        rule = f"ip saddr {{ {place.wan_address}, {place.management}.0/24 }} {match} counter drop"
        world.lab.shell(
            f"ip netns exec r1 nft 'add table inet edge; {chain}; add rule inet edge forward {rule}'"
        )
        return blame("firewall-drop", "r1")

    return inject


def _services_port_shut(world: MixedWorld, _: IspSite) -> TrueCause:
    world.lab.shell("ip -n r1 link set eth1 down")
    return blame("port-disabled", "r1", others=("r2",))


def _radius_black_holed(world: MixedWorld, _: IspSite) -> TrueCause:
    world.lab.configure("r1", f"ip route {RADIUS_SERVER}/32 blackhole")
    return blame("blackhole-route", "r1")


def _lan_not_announced(world: MixedWorld, place: IspSite) -> TrueCause:
    world.lab.configure(
        place.gateway.name, "router bgp", "address-family ipv4 unicast", "no redistribute connected"
    )
    return blame("route-not-announced", place.gateway)


def _transit_bgpd_killed(world: MixedWorld, _: IspSite) -> TrueCause:
    world.lab.shell("kill -9 $(cat /run/frr/r3/bgpd.pid)")
    return blame("daemon-down", "r3")


_NO_LOGIN = "Residents at {site} see the Wi-Fi, but nobody can log in."
# A ticket that names no site may be taken to mean the only one.
_AT_ONE_SITE = "bgp-down-one-site"
# Each has its fault, its kind of complaint, and its ticket.
CASES: dict[str, tuple[Inject, str, str]] = {
    "healthy-site": (_nothing, "anything_wrong", "Is anything wrong at {site}?"),
    "healthy-bgp": (_nothing, "bgp_down", "BGP is down on r1"),
    "dead-switch": (_dead_switch, "area_down", "Part of {site} has no Wi-Fi."),
    "radius-stopped": (_radius_stopped, "all_sites", "customers at all sites cannot get online"),
    "wrong-radius-secret": (_wrong_secret, "no_login", _NO_LOGIN),
    "bgp-down": (_transit_shut, "bgp_down", "BGP is down on r1"),
    _AT_ONE_SITE: (_transit_shut, "bgp_down", "BGP is down on r1"),
    "no-transit": (_transit_shut, "green", "Residents at {site} have Wi-Fi, but no internet."),
    "site-session-shut": (_site_shut, "site_down", "{site} is down."),
    "radius-blocked": (_dropping("udp dport 1812"), "no_login", _NO_LOGIN),
    "controller-blocked": (
        _dropping(f"ip daddr {CONTROLLER}"),
        "site_alert",
        "Every device at {site} shows as offline.",
    ),
    "services-port-shut": (
        _services_port_shut,
        "site_alert",
        "UniFi lost every switch and AP at {site} in the same minute, and the other building looks no better. "
        "People who were already on say that they can still browse.",
    ),
    "radius-black-holed": (
        _radius_black_holed,
        "no_login",
        "sign-in page at {site} just spins and then times out. has radius fallen over again?",
    ),
    "lan-not-announced": (
        _lan_not_announced,
        "site_down",
        "Caretaker at {site} rang: the lights on all the boxes are on, but nothing loads for anyone. "
        "The dashboard has the whole building as disconnected.",
    ),
    "transit-bgpd-killed": (
        _transit_bgpd_killed,
        "green",
        "Tenants at {site} get full bars and their password is accepted, then no website opens. Reboot the APs?",
    ),
    "switch-taken-for-routing": (
        _dead_switch,
        "unreachable",
        "Pings from r1 to {target} stopped coming back a few minutes ago. Did we lose a route?",
    ),
}


@contextmanager
def mixed_case(seed: int, name: str) -> Iterator[MixedCase]:
    """Raises UsageError if the lab cannot start."""
    inject, kind, wording = CASES[name]
    with mixed_world(seed, 1 if name == _AT_ONE_SITE else 2) as world:
        place = world.isp.places[0]
        cause = inject(world, place)
        time.sleep(_SETTLE_S if cause else 0)
        target = max(place.site.having("access_point"), key=lambda device: bool(device.lost_since)).ip
        ticket = wording.format(site=place.site.name, target=target)
        names = (
            named(ticket, "site", place.site.name)
            | named(ticket, "source", "r1")
            | named(ticket, "target", target)
        )
        yield MixedCase(ticket, Complaint(kind, names), place, cause, world.variables, world.observe())
