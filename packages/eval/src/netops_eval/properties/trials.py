"""A seeded incident of any lab, kept running so that it can be diagnosed many times."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random

from netops_eval.isp import truth_of, truth_of_cause
from netops_eval.scoring import Truth, truth_at_site
from netops_lab import scenarios
from netops_lab.frr.cases import router_case
from netops_lab.frr.faults import FAULTS
from netops_lab.generate import DEFAULT_SITE
from netops_lab.isp.incidents import seeded_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.mixed import world as mixed
from netops_lab.mixed.cases import CASES, mixed_case
from netops_lab.rewording import Complaint
from netops_lab.unifi.render import render_world
from netops_lab.unifi.server import UnifiController
from netops_lab.world import WorldSite


@dataclass(frozen=True)
class PropertyTrial:
    seed: int
    fault: str | None
    ticket: str
    complaint: Complaint
    truth: Truth
    systems: Sequence[str]
    variables: Mapping[str, str]
    sites: Sequence[WorldSite] = ()
    """Those that the ticket is not about."""
    site: str | None = None


@contextmanager
def _isp(seed: int) -> Iterator[PropertyTrial]:
    incident = seeded_incident(seed, datetime.now(UTC))
    others = [place.site for place in incident.isp.places if place is not incident.place]
    said = incident.fault, incident.ticket, incident.complaint
    with RunningIsp(incident.isp) as running:
        yield PropertyTrial(
            seed, *said, truth_of(incident), SYSTEMS, running.variables, others, incident.place.site.name
        )


@contextmanager
def _sites(seed: int) -> Iterator[PropertyTrial]:
    """One in five was never given a name."""
    incident = scenarios.seeded_incident(seed, datetime.now(UTC), None if seed % 5 else DEFAULT_SITE)
    assert incident.complaint
    truth, name = truth_at_site(incident.fault), incident.complaint.names["site"]
    others = [site for site in incident.world.sites if site.name != name]
    said = truth.cause, incident.ticket, incident.complaint
    with UnifiController(render_world(incident.world)) as controller:
        yield PropertyTrial(
            seed, *said, truth, ["unifi"], controller.variables | {"UNIFI_CACHE_S": "0"}, others, name
        )


@contextmanager
def _frr(seed: int) -> Iterator[PropertyTrial]:
    """One in eight is healthy."""
    fault = None if seed % 8 == 7 else Random(seed).choice(list(FAULTS))
    with router_case(seed, fault) as case:
        culprits, others = (tuple(filter(None, [name])) for name in (case.culprit, case.other_end))
        yield PropertyTrial(
            seed,
            fault,
            case.ticket,
            case.complaint,
            Truth(case.cause, culprits, others),
            ["frr"],
            case.variables,
        )


@contextmanager
def _mixed(seed: int) -> Iterator[PropertyTrial]:
    """The cases take turns."""
    name = list(CASES)[seed % len(CASES)]
    with mixed_case(seed, name) as case:
        said = name, case.ticket, case.complaint
        yield PropertyTrial(
            seed, *said, truth_of_cause(case.cause), mixed.SYSTEMS, case.variables, site=case.place.site.name
        )


LABS: dict[str, Callable[[int], AbstractContextManager[PropertyTrial]]] = {
    "isp": _isp,
    "sites": _sites,
    "frr": _frr,
    "mixed": _mixed,
}
