"""Why a device was lost, by what was said just before, by its switch's gauges, and by its peers."""

from dataclasses import replace

from netops_network.tables import Answer, items
from netops_playbooks.checks.equipment import notices, site_gauges
from netops_playbooks.checks.history import comings_and_goings
from netops_playbooks.checks.peers import calls_elsewhere
from netops_playbooks.findings import SILENT_DEVICE, Finding, Survey
from netops_playbooks.gauges import short_of_power
from netops_playbooks.hearing import before_each_loss, fold
from netops_playbooks.scope import Scope
from netops_types import CauseKind
from netops_types.facts import Device
from netops_types.ticket import Window

_UNPOWERED = {CauseKind.AP_DOWN, CauseKind.FLAPPING, CauseKind.POE_BUDGET}
# These say that a device is gone, and not why.
_LOSSES = SILENT_DEVICE | {
    *(CauseKind.AP_DOWN, CauseKind.SWITCH_DOWN, CauseKind.GATEWAY_DOWN),
    *(CauseKind.FLAPPING, CauseKind.POE_FAILURE, CauseKind.SITE_UNREACHABLE),
}


async def with_causes(scope: Scope, window: Window, survey: Survey, lost: Answer[Device] | None) -> Survey:
    if not any(found.kind in _LOSSES for found in survey.findings + survey.leads):
        return survey
    wired = scope.switches or scope
    lines = fold(await notices(scope, window) + (await notices(wired, window) if scope.switches else []))
    events = await comings_and_goings(scope, window)
    losses = {seen.record.device: seen.record for seen in events if seen.record.kind == "lost_contact"}
    listed = {seen.record.name: seen for seen in items(lost)}
    devices = {each.name: each for each in scope.named} | {name: seen.record for name, seen in listed.items()}

    async def explained(found: Finding) -> Finding:
        if found.kind not in _LOSSES:
            return found
        name = found.entities[0]
        device = devices.get(name)
        better = before_each_loss(found, lines, losses.get(name), device.upstream_port if device else None)
        is_powered = device and device.kind == "access_point" and found.upstream
        if is_powered and better.kind in _UNPOWERED:
            is_logged = better.kind == CauseKind.POE_BUDGET
            return short_of_power(better, await site_gauges(wired), is_logged=is_logged)
        if better.kind in SILENT_DEVICE and name in listed:
            return await calls_elsewhere(scope, better, listed[name])
        return better

    findings = [await explained(found) for found in survey.findings]
    return replace(survey, findings=findings, leads=[await explained(lead) for lead in survey.leads])
