"""Every check in `checks/`, by the occasions that it declares."""

from importlib import import_module
from pkgutil import iter_modules
from typing import get_args

from netops_playbooks import checks
from netops_playbooks.case import Check, Stage
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import ROUTERS
from netops_types.ticket import Ticket

_MODULES = [import_module(f"{checks.__name__}.{each.name}") for each in iter_modules(checks.__path__)]
CHECKS = list({c: None for module in _MODULES for c in vars(module).values() if isinstance(c, Check)})
OF_STAGE = {stage: [check for check in CHECKS if check.stage == stage] for stage in get_args(Stage)}
OF_TOPIC = {topic: found for topic in IncidentClass if (found := [c for c in CHECKS if topic in c.topics])}
EXPLAINERS = {kind: found for kind in CauseKind if (found := [c for c in CHECKS if kind in c.looks_behind])}

# The stages that a complaint of each class is likely to reach, for a model's hints and the manual's matrix.
_STAGES: dict[IncidentClass, list[Stage]] = {
    IncidentClass.SLOW_WIFI: ["subscriber", "devices", "network", "quality"],
    IncidentClass.AP_UNREACHABLE: ["devices", "network"],
    IncidentClass.WHOLE_SITE_OUTAGE: ["devices", "access", "controller", "network", "upstream"],
    IncidentClass.TECH_DISPATCH: ["subscriber", "devices", "network", "quality"],
}
BY_CLASS = {
    name: [check for stage in _STAGES.get(name, ()) for check in OF_STAGE[stage]] + OF_TOPIC.get(name, [])
    for name in _STAGES | OF_TOPIC
}


def wanted_by(ticket: Ticket) -> set[str]:
    """The capabilities that bear on a ticket."""
    classes = {ticket.symptom, *ticket.topics} & BY_CLASS.keys()
    if ticket.path.is_about_routing and not classes:
        return {ROUTERS.name}
    if ticket.subscribers:
        classes.add(IncidentClass.BILLING_DISCONNECT)
    return set().union(*map(capabilities_of, classes or [IncidentClass.WHOLE_SITE_OUTAGE]))


def capabilities_of(incident_class: IncidentClass) -> set[str]:
    return {need.name for check in BY_CLASS[incident_class] for need in check.needs}
