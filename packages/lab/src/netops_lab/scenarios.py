"""Whole incidents: the demo's five, and any number drawn from seeds."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from netops_lab.faults import FAULTS, SiteFault, add_distraction
from netops_lab.generate import NAMINGS, healthy_site, site_names
from netops_lab.rewording import Complaint, names_at_site
from netops_lab.tickets import false_alarm, write_ticket
from netops_lab.world import World


@dataclass(frozen=True)
class SiteIncident:
    world: World
    ticket: str
    fault: SiteFault | None
    complaint: Complaint | None = None
    """Of a seeded one."""


@dataclass(frozen=True)
class DemoScenario:
    about: str
    ticket: str


SCENARIOS = {
    "dead-switch": DemoScenario(
        "a switch dies, and its access points with it",
        "Residents at Maple Court have had no Wi-Fi in part of the building for 20 minutes.",
    ),
    "dead-ap": DemoScenario("one access point dies", "An access point at Maple Court is down."),
    "ap-not-reporting": DemoScenario(
        "an access point stops reporting, but still forwards",
        "{device} at Maple Court shows as offline. Do we need to send someone?",
    ),
    "crowded-airtime": DemoScenario("one radio has too many clients", "Wi-Fi is very slow at Maple Court."),
    "healthy": DemoScenario("nothing is wrong", "Is anything wrong at Maple Court?"),
}


def scenario_incident(name: str, now: datetime, access_points: int = 24) -> SiteIncident:
    rng = Random(4)
    site = healthy_site(rng, "Maple Court", access_points, NAMINGS[0])
    world = World(now, [site, healthy_site(rng, "Cedar Wharf", 6, NAMINGS[1])])
    fault = FAULTS[name](site, rng, now - timedelta(minutes=19)) if name in FAULTS else None
    return SiteIncident(world, SCENARIOS[name].ticket.format(device=fault and fault.victim.name), fault)


def seeded_incident(seed: int, now: datetime, site_name: str | None = None) -> SiteIncident:
    """One in seven is healthy. Half have a harmless second fault, and other sites have their own."""
    rng = Random(seed)
    names = site_names(rng, rng.randint(1, 4))
    site, *others = [healthy_site(rng, site_name or names[0], rng.choice([6, 9, 14, 25, 40, 70, 130]))] + [
        healthy_site(rng, name, 6) for name in names[1:]
    ]
    start = now - timedelta(minutes=rng.randint(5, 25))
    for other in others:
        rng.choice(list(FAULTS.values()))(other, rng, start)
    fault = rng.choice(list(FAULTS.values()))(site, rng, start) if rng.random() > 1 / 7 else None
    if rng.random() < 0.5:
        add_distraction(site, rng, now, fault)
    kind, victim = (fault.complaint, fault.victim) if fault else false_alarm(rng, site)
    ticket = write_ticket(rng, kind, site, victim, start if fault else now, now)
    complaint = Complaint(kind, names_at_site(ticket, site, victim))
    return SiteIncident(World(now, rng.sample([site, *others], len(names))), ticket, fault, complaint)
