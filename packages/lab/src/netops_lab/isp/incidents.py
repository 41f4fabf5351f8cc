"""Whole incidents in the ISP, drawn from seeds, with the noise of a real network."""

from dataclasses import dataclass
from datetime import datetime
from random import Random

from netops_lab.faults import SiteFault, add_distraction
from netops_lab.isp import network_faults, subscriber_faults, upkeep_faults
from netops_lab.isp.catalogue import DECIDING, FAULTS
from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.model import Alarm, Isp, IspSite
from netops_lab.isp.running import SYSTEMS
from netops_lab.isp.scene import Scene, TrueCause, scene_at
from netops_lab.isp.staging import stage
from netops_lab.isp.tickets import complaint_in, write_ticket
from netops_lab.rewording import Complaint

CLASSES = list(FAULTS)
DEFAULT_SITES = 12
# Incidents whose seeds are this close share an ISP, so that one set of servers can answer for them all.
SEEDS_TO_AN_ISP = 50
_ELSEWHERE = (
    *map(network_faults.at_devices, ("dead-ap", "dead-switch", "crowded-airtime")),
    *(network_faults.power_cut, network_faults.full_pool, subscriber_faults.in_debt),
    *(upkeep_faults.overlapping_prefix, upkeep_faults.flapping_alert),
)


@dataclass(frozen=True)
class IspIncident:
    isp: Isp
    incident_class: str
    fault: str | None
    cause: TrueCause | None
    ticket: str
    complaint: Complaint
    place: IspSite


def staged_incident(name: str, now: datetime, *, seed: int = 0, sites: int = 6) -> IspIncident:
    """One fault, with no noise and its plainest ticket. It is the same at any size."""
    incident_class = next(each for each, faults in FAULTS.items() if name in faults)
    scene, (cause,) = stage([name], now, seed, sites)
    kind = FAULTS[incident_class][name].complaint
    ticket = write_ticket(scene, kind, is_tidy=True)
    return IspIncident(
        scene.isp, incident_class, name, cause, ticket, complaint_in(ticket, scene, kind), scene.place
    )


def seeded_incident(seed: int, now: datetime, sites: int = DEFAULT_SITES) -> IspIncident:
    """The classes take turns. One in eight is healthy, and gets a ticket all the same."""
    rng, incident_class = Random(seed), CLASSES[seed % len(CLASSES)]
    isp = healthy_isp(seed // SEEDS_TO_AN_ISP, sites, now)
    name, fault = rng.choice(list(FAULTS[incident_class].items()))
    place = rng.choice([place for place in isp.places if fault.controller in (None, place.controller)])
    scene = scene_at(isp, place, rng)
    cause = fault.inject(scene) if rng.random() > 1 / 8 else None
    ticket = write_ticket(scene, fault.complaint)
    complaint = complaint_in(ticket, scene, fault.complaint)

    for other in rng.sample([other for other in isp.places if other is not place], 2):
        rng.choice(_ELSEWHERE)(scene_at(isp, other, rng))
    _add_clutter(scene, cause)
    if cause and rng.random() < 0.2:
        _add_second_fault(scene, fault.complaint)
    if cause and rng.random() < 0.15:
        isp.down.add(rng.choice([id for id in SYSTEMS if id not in DECIDING[incident_class]] or ["kubectl"]))
    return IspIncident(isp, incident_class, name if cause else None, cause, ticket, complaint, place)


def _add_clutter(scene: Scene, cause: TrueCause | None) -> None:
    """What is wrong everywhere, and what nobody is complaining about."""
    isp, place, rng = scene.isp, scene.place, scene.rng
    names = (*cause.culprits, *cause.others[:1]) if cause else ()
    involved = (
        *(device for device in place.site.devices if device.name in names),
        scene.subscriber.access_point,
    )
    if rng.random() < 0.5:
        add_distraction(place.site, rng, isp.now, SiteFault("", involved, "slow", scene.victim))
    if rng.random() < 0.5:
        alarm = rng.choice(["UPS is on battery", "UPS battery needs replacing"])
        place.alarms.append(Alarm(place.ups, alarm, isp.ago(days=rng.randint(5, 200))))
    if rng.random() < 0.3:
        isp.workloads[rng.choice(["grafana", "wiki"])].trouble = rng.choice(["crashing", "out of memory"])
    if rng.random() < 0.3:  # stale inventory: a working device whose cable was never recorded
        rng.choice([r for r in place.records[3:] if r.device not in (*involved, scene.victim)]).cable = None


def _add_second_fault(scene: Scene, complaint: str) -> None:
    """A real one at the same site, of a kind that the ticket is not about."""
    second = scene_at(scene.isp, scene.place, scene.rng)
    if complaint in ("slow", "drops", "one_slow", "plan", "since_upgrade", "some_pages"):
        second.subscriber = scene.rng.choice(
            [each for each in scene.place.subscribers if each is not scene.subscriber]
        )
        subscriber_faults.in_debt(second)
    else:
        network_faults.at_devices(scene.rng.choice(["crowded-airtime", "interference"]))(second)
