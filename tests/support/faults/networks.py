"""The networks that a trial may ask about, each with a seeded incident and some questions."""

from dataclasses import dataclass
from datetime import UTC, datetime

from netops_eval.isp import truth_of
from netops_eval.scoring import Truth
from netops_lab.access.cases import draw_case
from netops_lab.isp.catalogue import DECIDING
from netops_lab.isp.incidents import seeded_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from support import estate

_OF_ANY_NETWORK = (
    "which devices are down?",
    "which ports are down?",
    "which ports are down at {site}?",
    "any alerts?",
    "which BGP sessions are down?",
    "what changed in the last day?",
)
OF_THE_ISP = (
    *_OF_ANY_NETWORK,
    "are all APs up at {site}?",
    "how many clients are at {site}?",
    "who is suspended?",
    "what happens if I reboot {device}?",
)
OF_THE_ESTATE = (
    *_OF_ANY_NETWORK,
    "how many ONUs are offline?",
    "which devices are at Site 0?",
    "what changed on r1?",
    "show the log of r1",
    "show the routes on r1",
    "what is the cpu on srv-1?",
)


@dataclass
class Network:
    systems: tuple[str, ...]
    variables: dict[str, str]
    ticket: str
    truth: Truth
    questions: list[str]
    apis: dict
    deciding: tuple[str, ...]
    """The systems without which its incident cannot be found."""


async def isp(seed, folder, exits):
    incident = seeded_incident(seed, datetime.now(UTC))
    running, site = exits.enter_context(RunningIsp(incident.isp)), incident.isp.places[0].site
    questions = [each.format(site=site.name, device=site.devices[1].name) for each in OF_THE_ISP]
    truth, deciding = truth_of(incident), DECIDING[incident.incident_class]
    return Network(SYSTEMS, running.variables, incident.ticket, truth, questions, running.apis, deciding)


async def towers_and_servers(seed, folder, exits):
    case = draw_case(seed, sites=4)
    running = await exits.enter_async_context(estate.running_estate(case.sites, folder))
    truth = (
        Truth(case.causes[0], case.culprits[:1], (*case.culprits, *case.others)) if case.causes else Truth()
    )
    questions = [each.format(site=case.site.name) for each in OF_THE_ESTATE]
    return Network(estate.SYSTEMS, running.variables, case.ticket, truth, questions, {}, ("snmp",))
