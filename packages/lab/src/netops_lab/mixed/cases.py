"""Incidents in the mixed world: on each side of it, and with the symptom on one side and the cause on another."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from netops_lab import faults
from netops_lab.isp.model import RADIUS_SERVER, Place
from netops_lab.isp.scene import Cause, blame
from netops_lab.mixed.world import CONTROLLER, HUB_AS, TRANSIT_PEER, MixedWorld, Reach, mixed_world

Inject = Callable[[MixedWorld, Place], Cause | None]
# Longer than BGP's hold time.
_SETTLE_S = 4


@dataclass(frozen=True)
class MixedCase:
    ticket: str
    cause: Cause | None
    variables: dict[str, str]
    reach: list[Reach]
    """Of the site with the fault, and then of the other."""


def _nothing(*_: object) -> None:
    """A false alarm."""


def _dead_switch(world: MixedWorld, place: Place) -> Cause:
    fault = faults.dead_switch(place.site, Random(0), world.isp.ago(minutes=2))
    return blame(fault.kind, *fault.culprits)


def _radius_stopped(world: MixedWorld, _: Place) -> Cause:
    world.radius.stop()
    return blame("radius-down", RADIUS_SERVER, others=("r2",))


def _wrong_secret(world: MixedWorld, place: Place) -> Cause:
    world.secrets[place] = "simulated-old-secret-5"
    return blame("radius-secret", place.gateway)


def _transit_shut(world: MixedWorld, _: Place) -> Cause:
    world.lab.configure("r1", f"router bgp {HUB_AS}", f"neighbor {TRANSIT_PEER} shutdown")
    return blame("bgp-shutdown", "r1", others=("r3",))


def _site_shut(world: MixedWorld, place: Place) -> Cause:
    world.lab.configure("r1", f"router bgp {HUB_AS}", f"neighbor {place.wan_address} shutdown")
    return blame("bgp-shutdown", "r1", others=(place.gateway.name,))


def _dropping(match: str) -> Inject:
    def inject(world: MixedWorld, place: Place) -> Cause:
        chain = "add chain inet edge forward { type filter hook forward priority 0; }"
        rule = f"ip saddr {{ {place.wan_address}, {place.management}.0/24 }} {match} counter drop"
        world.lab.shell(
            f"ip netns exec r1 nft 'add table inet edge; {chain}; add rule inet edge forward {rule}'"
        )
        return blame("firewall-drop", "r1")

    return inject


_NO_LOGIN = "Residents at {site} see the Wi-Fi, but nobody can log in."
# A ticket that names no site may be taken to mean the only one.
_AT_ONE_SITE = "bgp-down-one-site"
CASES: dict[str, tuple[Inject, str]] = {
    "healthy-site": (_nothing, "Is anything wrong at {site}?"),
    "healthy-bgp": (_nothing, "BGP is down on r1"),
    "dead-switch": (_dead_switch, "Part of {site} has no Wi-Fi."),
    "radius-stopped": (_radius_stopped, "customers at all sites cannot get online"),
    "wrong-radius-secret": (_wrong_secret, _NO_LOGIN),
    "bgp-down": (_transit_shut, "BGP is down on r1"),
    _AT_ONE_SITE: (_transit_shut, "BGP is down on r1"),
    "no-transit": (_transit_shut, "Residents at {site} have Wi-Fi, but no internet."),
    "site-session-shut": (_site_shut, "{site} is down."),
    "radius-blocked": (_dropping("udp dport 1812"), _NO_LOGIN),
    "controller-blocked": (_dropping(f"ip daddr {CONTROLLER}"), "Every device at {site} shows as offline."),
}


@contextmanager
def mixed_case(seed: int, name: str) -> Iterator[MixedCase]:
    """Raises UsageError if the lab cannot start."""
    inject, ticket = CASES[name]
    with mixed_world(seed, 1 if name == _AT_ONE_SITE else 2) as world:
        place = world.isp.places[0]
        cause = inject(world, place)
        time.sleep(_SETTLE_S if cause else 0)
        yield MixedCase(ticket.format(site=place.site.name), cause, world.variables, world.observe())
