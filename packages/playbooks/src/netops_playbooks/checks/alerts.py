"""Alerts that nothing explains, and those that wake people for nothing: in maintenance, repeated, or flapping."""

from datetime import timedelta

from netops_network.symptoms import TOGETHER
from netops_network.tables import Answer, Seen, items, omitted_from
from netops_playbooks.case import Case, check
from netops_playbooks.checks.changes import is_booked_for
from netops_playbooks.checks.history import around, check_history
from netops_playbooks.confidence import CORROBORATED, corroborated_if, inferred
from netops_playbooks.findings import (
    Finding,
    Survey,
    Unsettled,
    blame,
    clock,
    cut_short,
    on_record,
    survey_of,
    unseen,
)
from netops_playbooks.inventory import MAX_DEVICES, in_no_controller
from netops_playbooks.scope import lost_devices
from netops_playbooks.wiring import place
from netops_text.names import name_key
from netops_text.plain import plural, some_of
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import ALERT_HISTORY, DEVICES, MAINTENANCE, PROBLEMS, TRIGGERS
from netops_types.facts import Device
from netops_types.ops_facts import Alert, Maintenance

_LOOK_BACK = timedelta(hours=24)
_FLAPS, _STORM = 5, 3


@check("open alerts", needs=[PROBLEMS], stage="upstream")
async def check_open_alerts(case: Case) -> Survey | None:
    """One that began with the trouble stands in the way of an all-clear, though no check knows what it means."""
    if not (case.site and case.ticket.complains) or case.is_a_guess:
        return None
    answers = []
    for monitor in case.providers(PROBLEMS):
        # It need not know the site, and may then still know the routers.
        answer = await monitor.ask(PROBLEMS(site=case.site, limit=50), has_fallback=True)
        if answer is None and case.routers and not monitor.is_silent:
            names = [router.name for router in case.routers]
            answer = await monitor.ask(PROBLEMS(devices=names, limit=50), has_fallback=True)
        answers.append(answer)
    for seen in items(*answers):
        alert = seen.record
        if alert.started and alert.started >= case.ticket.window.since and not alert.in_maintenance:
            summary = (
                f"No cause was found at {case.site}, but {alert.device} has an open alert: {alert.name}."
            )
            return Survey(
                unsettled=[Unsettled(summary, "Follow that alert up.", [seen.shows(_fired(seen), "started")])]
            )
    return Survey()


@check("alerts", needs=[ALERT_HISTORY], stage="audit", topics=[IncidentClass.ALERT_TUNING])
async def check_alerts(case: Case) -> Survey | None:
    """`alert-in-maintenance`, `alert-duplicates`: the last day's alerts against maintenance and the topology.
    `alert-flapping`: five repeats.
    """
    window = around(case.ticket.window, _LOOK_BACK)
    maintenance = items(await case.ask(MAINTENANCE(**window)))
    named = [d.name for s in case.scopes for d in s.named] or [r.name for r in case.routers]
    # A monitor may know the devices and not their site.
    by_name = ALERT_HISTORY(devices=named, limit=100, **window) if case.site and named else None
    question = ALERT_HISTORY(site=case.site, limit=100, **window)
    answers = [await each.ask(question, has_fallback=True) for each in case.providers(ALERT_HISTORY)]
    if not (any(answers) or IncidentClass.ALERT_TUNING in case.ticket.topics):
        return None  # nobody asked, so the monitor need not know the site
    answer = await case.ask(question, fallback=by_name)
    if answer is None:
        return unseen("the history of alerts")
    alerts = [seen for seen in answer.items if seen.record.device and seen.record.started]
    found = _in_maintenance(case, alerts, maintenance) or await _duplicates(case, alerts)
    clear = answer.header.shows("No alert flaps, repeats another, or fell in maintenance.", "total", "counts")
    survey = survey_of(found, *await _flapping(case, alerts), clear=[clear])
    if len(alerts) >= _STORM and not survey.findings and (not case.scopes or await in_no_controller(case)):
        return unseen("which of the devices that alerted lie behind another")
    survey = cut_short(survey, answer.listing.omitted, "{} more alerts")
    unplaced = omitted_from(*await _devices(case, alerts)) if not found else 0
    return cut_short(survey, unplaced, "where {} more devices are cabled")


async def _devices(case: Case, alerts: list[Seen[Alert]]) -> list[Answer[Device] | None]:
    """They are read only if the alerts are enough for a storm."""
    is_storm = len(alerts) >= _STORM and case.scopes
    return await case.ask_controllers(DEVICES(limit=MAX_DEVICES)) if is_storm else []


def _fired(seen: Seen[Alert]) -> str:
    return f"{seen.record.device} alerted at {clock(seen.record.started)}." if seen.record.started else ""


def _in_maintenance(
    case: Case, alerts: list[Seen[Alert]], windows: list[Seen[Maintenance]]
) -> Finding | None:
    hosts = [seen.record.device or "" for seen in alerts]
    for window in windows:
        work = window.record
        is_here = is_booked_for(work, [*filter(None, [case.site]), *hosts])
        if work.recurring or not (is_here and work.since and work.until):
            continue
        steady = [seen for seen in alerts if (seen.record.repeats or 1) < _FLAPS]
        during = [s for s in steady if s.record.started and work.since <= s.record.started <= work.until]
        uncovered = [seen for seen in during if not seen.record.in_maintenance]
        if uncovered and case.site:
            names = list(dict.fromkeys(seen.record.device or "" for seen in uncovered))
            ran = window.shows(f"It ran from {clock(work.since)} to {clock(work.until)}.")
            return blame(CauseKind.ALERT_IN_MAINTENANCE, [work.name], between=names).because(
                f"The maintenance '{work.name}' did not cover {some_of(names, 3)}.",
                [ran, *(s.shows(_fired(s), "started") for s in uncovered[:2])],
                "Book such work for the site's host group, so that it covers every device that it cuts off.",
                basis=CORROBORATED,
            )
    return None


async def _duplicates(case: Case, alerts: list[Seen[Alert]]) -> Finding | None:
    if not (answers := await _devices(case, alerts)):
        return None
    devices = {name_key(seen.record.name): seen for seen in items(*answers)}
    unplaced = [seen.record for seen in devices.values() if not seen.record.upstream]
    for scope in case.scopes:
        await place(case, scope, [device for device in unplaced if device.kind == "access_point"])
    by_device = {key: seen for seen in alerts if (key := name_key(seen.record.device or "")) in devices}

    def echoes(key: str) -> list[Seen[Alert]]:
        began = by_device[key].record.started
        behind = [by_device[k] for k in by_device if key in map(name_key, devices[k].record.upstream or ())]
        return [s for s in behind if began and s.record.started and abs(s.record.started - began) <= TOGETHER]

    top = max(by_device, key=lambda key: len(echoes(key)), default=None)
    if top is None or len(below := echoes(top)) + 1 < _STORM:
        return None
    root, echo = by_device[top], below[0].record
    triggers = items(await case.ask_about(below[0], TRIGGERS(devices=[echo.device or ""])))
    loose = next((s for s in triggers if s.record.name == echo.name and not s.record.depends_on), None)
    name = root.record.device or ""
    lone = loose and loose.shows(f"The trigger of {echo.device} depends on no other.")
    cause = blame(CauseKind.ALERT_DUPLICATES, [name], between=[devices[top].record.name]).because(
        f"{plural(len(below), 'alert')} only repeated the one for {name}.",
        [*(seen.shows(_fired(seen), "started") for seen in (root, below[0])), lone],
        f"Make the triggers of the devices behind {name} depend on its own.",
        *([f"First fix {name}: its alert is still open."] if root.record.active else []),
        explanation="They are all behind it, and began with it.",
        basis=corroborated_if(loose, "No trigger was seen to lack its dependency."),
    )
    return on_record(cause, [CauseKind.SWITCH_DOWN])


async def _flapping(case: Case, alerts: list[Seen[Alert]]) -> list[Finding]:
    flapping = [seen for seen in alerts if (seen.record.repeats or 1) >= _FLAPS][:3]
    really: dict[str, Finding] = {}
    for scope in case.scopes if flapping else ():
        history = await check_history(scope, case.ticket.window, await lost_devices(scope))
        really |= {name_key(found.entities[0]): found for found in history.findings}
    found = []
    for seen in flapping:
        name = seen.record.device or ""
        cause = blame(CauseKind.ALERT_FLAPPING, [name]).because(
            f"An alert on {name} has fired {seen.record.repeats} times.",
            [seen.shows(f"{name} raised the same alert {seen.record.repeats} times.", "repeats")],
            f"Give '{seen.record.name}' a recovery expression, or have it look at several samples.",
            explanation="Its threshold probably sits inside the normal range.",
            basis=inferred("What it measures may really come and go."),
        )
        # An alert that tells the truth needs no tuning.
        found.append(really.get(name_key(name)) or cause)
    return found
