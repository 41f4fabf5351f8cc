"""The logs, alarms and gauges of the equipment on a ticket's path, also where no other check knows them."""

import asyncio
from dataclasses import replace

from netops_network.symptoms import shape_of
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.history import around
from netops_playbooks.findings import FIX_THE_GAPS, Finding, Survey, Unsettled, site_wide
from netops_playbooks.fit import Candidate, assess
from netops_playbooks.gauges import judge_gauges
from netops_playbooks.hearing import hear
from netops_playbooks.inventory import MAX_DEVICES, planned_devices
from netops_playbooks.scope import Scope
from netops_text.names import name_key
from netops_types.capabilities import (
    ALARMS,
    DEVICE_LOG,
    DEVICES,
    EVENTS,
    RADIUS_LOG,
    ROUTER_LOG,
    SENSORS,
    CapabilityQuery,
)
from netops_types.facts import Event, Severity
from netops_types.host_facts import Sensor
from netops_types.ops_facts import Alert
from netops_types.ticket import Window

_MAX_LINES, _MAX_GAUGES, _MAX_WEIGHED = 40, 8, 6


async def notices(scope: Scope, window: Window) -> list[Seen[Event]]:
    """What a site's devices have said, besides coming and going."""
    system, site = scope.system, scope.site.id
    question = (
        EVENTS(site=site, kinds=["other"], limit=_MAX_LINES, **around(window))
        if system.has(EVENTS)
        else DEVICE_LOG(site=site, limit=_MAX_LINES, **around(window))
    )
    return items(await system.ask(question, has_fallback=True)) if system.has(question.capability) else []


async def devices_on_the_path(case: Case) -> list[str]:
    """Beside its routers: those that the ticket names with all above them, or else the site's wired ones."""
    subjects = case.subject.named or case.subject.located
    names = [name for device in subjects for name in (device.name, *(device.upstream or ()))]
    if case.site and not subjects:
        known = [
            *items(*await case.ask_controllers(DEVICES(limit=MAX_DEVICES))),
            *await planned_devices(case),
        ]
        names = [seen.record.name for seen in known if seen.record.kind != "access_point"]
    elif not (subjects or case.routers):
        names = list(case.ticket.devices)
    routers = {name_key(router.name) for router in case.routers}
    return list({name_key(name): name for name in names if name_key(name) not in routers}.values())


async def collected_log(case: Case, devices: list[str]) -> list[Seen[Event]]:
    return await case.ask_archives(ROUTER_LOG(limit=_MAX_LINES, **around(case.ticket.window)), devices)


async def log_of(case: Case, router: Router, question: CapabilityQuery[Event]) -> list[Seen[Event]]:
    """Its own log, and what only a collector still has: a restart wipes the router's, and a dead one gives none."""
    own = items(await router.ask(question)) if await router.ports() else []
    known = {shape_of(seen.record.message) for seen in own}
    collected = await case.ask_archives(question, [router.name])
    return own + [seen for seen in collected if shape_of(seen.record.message) not in known]


async def site_gauges(scope: Scope) -> list[Seen[Sensor]]:
    question = SENSORS(limit=_MAX_GAUGES).at_site(scope.site.id)
    return items(await scope.system.ask(question)) if scope.system.has(SENSORS) else []


@check("gauges", needs=[SENSORS], stage="equipment")
async def check_gauges(case: Case) -> Survey | None:
    """A gauge at [its limit](#hearing-and-comparing) is a lead: `cpu-saturated`, `memory-full`, `disk-full`,
    `table-full`, `poe-budget`, `overheating`, `optics`, `hardware-fault`.
    """

    async def of_router(router: Router) -> Survey:
        gauges = items(await router.ask(SENSORS(limit=_MAX_GAUGES))) if await router.ports() else []
        return for_everyone(case, judge_gauges(gauges), router)

    async def of_site(scope: Scope) -> Survey:
        return await _on_the_path(case, scope, judge_gauges(await site_gauges(scope)))

    return sum(await asyncio.gather(*map(of_router, case.routers), *map(of_site, case.scopes)), Survey())


@check("logs and alarms", needs=[ROUTER_LOG, ALARMS, EVENTS, DEVICE_LOG, RADIUS_LOG], stage="equipment")
async def check_logs(case: Case) -> Survey | None:
    """A line that is [severe or new](#hearing-and-comparing) is a lead, in the device's own words. Its kind is
    `logged-fault`, unless the preset has a name for it, such as `radar` or `poe-budget`.
    """
    window = case.ticket.window

    async def of_router(router: Router) -> Survey:
        log = await log_of(case, router, ROUTER_LOG(limit=_MAX_LINES, **around(window)))
        alarms = map(_as_event, items(await router.ask(ALARMS()))) if await router.ports() else ()
        return for_everyone(case, hear([*alarms, *log], window), router)

    async def of_the_others() -> Survey:
        names = await devices_on_the_path(case) if case.archives(ROUTER_LOG) else []
        return _fitting(case, hear(await collected_log(case, names), window))

    async def of_site(scope: Scope) -> Survey:
        return await _on_the_path(case, scope, hear(await notices(scope, window), window, scope.site.name))

    heard = await asyncio.gather(
        _of_radius(case), *map(of_router, case.routers), *map(of_site, case.scopes), of_the_others()
    )
    survey = sum(heard, Survey())
    if window.stated and any(each.gaps for each in case.archives(ROUTER_LOG)):
        summary = "No cause was found, but part of the collected log of that time could not be read."
        survey.unsettled.append(Unsettled(summary, FIX_THE_GAPS))
    return survey


async def _of_radius(case: Case) -> Survey:
    ticket = case.ticket
    if not (case.serves_clients or ticket.is_about_logins):
        return Survey()
    question = RADIUS_LOG(limit=_MAX_LINES, **around(ticket.window))
    log = items(*[await each.ask(question, has_fallback=True) for each in case.providers(RADIUS_LOG)])
    # The check of authentication judges these. It knows which are of another site's router.
    judged = ["started", "stopped"]
    judged += ["unknown_client", "wrong_secret"] if case.routers or not ticket.is_about_logins else []
    rest = [seen for seen in log if not any(map(seen.says, judged))]
    return for_everyone(case, hear(rest, ticket.window, "RADIUS"))


def _as_event(seen: Seen[Alert]) -> Seen[Event]:
    """One that is active holds now, whenever it began."""
    alarm = seen.record
    severity: Severity = "warning" if alarm.severity == "warning" else "error"
    event = Event(device=alarm.device, message=alarm.name, first=alarm.started, severity=severity)
    return Seen(event, seen.evidence, seen.fields, seen.server, seen.patterns)


def for_everyone(case: Case, survey: Survey, router: Router | None = None) -> Survey:
    """Every client depends on the site's router, and on RADIUS."""

    def placed(lead: Finding) -> Finding:
        steps = (router.step(lead.steps[0], lead.kind),) if router else lead.steps
        return replace(site_wide(lead), steps=steps)

    return _fitting(case, replace(survey, leads=list(map(placed, survey.leads))))


async def _on_the_path(case: Case, scope: Scope, survey: Survey) -> Survey:
    """An access point's trouble is a lead for that one, or for a ticket that may be about any."""
    leads = survey.leads[:_MAX_WEIGHED]
    names = sorted({lead.entities[0] for lead in leads} - {scope.site.name})
    found = items(await scope.system.ask(DEVICES(site=scope.site.id, devices=names))) if names else []
    devices = {seen.record.name: seen.record for seen in found}

    def placed(lead: Finding) -> Finding:
        device = devices.get(lead.entities[0])
        if device is None or device.kind == "gateway":
            return site_wide(lead)
        return replace(lead, upstream=tuple(device.upstream or ()))

    return _fitting(case, replace(survey, leads=list(map(placed, leads))))


def _fitting(case: Case, survey: Survey) -> Survey:
    """What is elsewhere, or would not cause the symptom, is only mentioned."""
    judged = [assess(lead, case.ticket, case.subject, case.now) for lead in survey.leads]
    leads = [each.finding for each in judged if each.tier and not _is_beside_the_point(each, case)]
    others = [each.finding for each in judged if each.finding not in leads]
    notes = [f"Also seen: {found.headline}" for found in others[:2]]
    return replace(survey, leads=leads, notes=survey.notes + notes)


def _is_beside_the_point(each: Candidate, case: Case) -> bool:
    """A device that says why it fails intermittently is still an answer to "it is slow"."""
    is_elsewhere = each.tier and each.tier.is_elsewhere and (case.subject.named or case.subject.located)
    is_of_lost_devices = each.tier and each.tier.is_off_topic and case.ticket.reports_lost_devices
    return bool((is_elsewhere or is_of_lost_devices) and each.is_weak)
