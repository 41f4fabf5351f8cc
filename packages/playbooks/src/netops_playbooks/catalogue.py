"""Every check in `checks/`, by the occasions that it declares."""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar, get_args

from netops_playbooks import checks
from netops_playbooks.case import Check, Stage
from netops_playbooks.checks.certificates import check_certificates
from netops_playbooks.checks.changes import check_changes
from netops_playbooks.checks.cluster import check_cluster
from netops_playbooks.checks.firmware import check_firmware
from netops_playbooks.checks.gateway import check_gateway
from netops_playbooks.checks.rates import check_rates
from netops_types import CauseKind, IncidentClass

Occasion = TypeVar("Occasion", bound=str)
# Of two findings that fit equally, the earlier check's wins. These are the most telling; others follow by name.
_FIRST: dict[str, Sequence[str]] = {
    "speed": ["slowness"],
    "audit": ["swaps", "provisioning", "firmware", "certificates", "alerts", "ipam"],
    CauseKind.SITE_UNREACHABLE: ["cluster"],
    IncidentClass.IPAM_VLAN_CONFLICT: ["trunks"],
    IncidentClass.BANDWIDTH_VALIDATION: ["rates"],
}


def _find_checks() -> dict[str, Check]:
    modules = [import_module(f"{checks.__name__}.{each.name}") for each in iter_modules(checks.__path__)]
    found: dict[str, Check] = {}
    for check in (each for module in modules for each in vars(module).values() if isinstance(each, Check)):
        if found.setdefault(check.run.__name__.removeprefix("check_"), check) is not check:
            raise ValueError(f"Two checks are called {check.run.__name__}.")
    return dict(sorted(found.items()))


def _by(
    occasions: Iterable[Occasion], declared: Callable[[Check], Iterable[str | None]]
) -> dict[Occasion, list[Check]]:
    def of(occasion: str) -> list[Check]:
        in_order = map(_CHECKS.__getitem__, dict.fromkeys([*_FIRST.get(occasion, ()), *_CHECKS]))
        return [check for check in in_order if occasion in declared(check)]

    return {occasion: found for occasion in occasions if (found := of(occasion))}


_CHECKS = _find_checks()
OF_STAGE: dict[Stage, list[Check]] = _by(get_args(Stage), lambda check: [check.stage])
OF_TOPIC = _by(IncidentClass, lambda check: check.topics)
EXPLAINERS = _by(CauseKind, lambda check: check.looks_behind)

# What a complaint of each class is likely to need, for the planner's hints and the manual's matrix.
_LOSS = [*OF_STAGE["devices"], check_gateway, check_certificates, check_changes]
_OF_COMPLAINT = {
    IncidentClass.SLOW_WIFI: [*OF_STAGE["speed"], check_rates, check_gateway, check_changes],
    IncidentClass.AP_UNREACHABLE: [*_LOSS, check_firmware],
    IncidentClass.WHOLE_SITE_OUTAGE: [*_LOSS, *OF_STAGE["network"], check_cluster],
    IncidentClass.TECH_DISPATCH: [*_LOSS, *OF_STAGE["speed"], *OF_STAGE["network"], *OF_STAGE["subscriber"]],
}
BY_CLASS = {name: _OF_COMPLAINT.get(name, []) + OF_TOPIC.get(name, []) for name in _OF_COMPLAINT | OF_TOPIC}
CAPABILITIES = {each.name for check in _CHECKS.values() for each in (*check.needs, *check.reads)}


def capabilities_of(incident_class: IncidentClass) -> set[str]:
    return {each.name for check in BY_CLASS[incident_class] for each in (*check.needs, *check.reads)}
