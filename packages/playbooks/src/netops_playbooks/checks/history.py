"""What happened during the incident: changes, and devices that keep coming and going."""

from dataclasses import replace
from datetime import timedelta

from netops_network.symptoms import is_flapping
from netops_network.tables import Answer, Seen, items
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, Survey, blame, clock
from netops_playbooks.scope import Scope
from netops_text.plain import one_line
from netops_types import CauseKind
from netops_types.capabilities import DEVICES, EVENTS
from netops_types.facts import Device, Event
from netops_types.queries import Period
from netops_types.ticket import Window

# People notice late, and a cause comes before its effect.
_LEAD = timedelta(hours=1)
_MAX_NOTES = 2


def around(window: Window, lead: timedelta = _LEAD) -> Period:
    """The arguments for reading history."""
    since, until = window.since - lead, window.until + timedelta(seconds=1)
    return {"since": since.isoformat(timespec="seconds"), "until": until.isoformat(timespec="seconds")}


async def comings_and_goings(scope: Scope, window: Window) -> list[Seen[Event]]:
    question = EVENTS(site=scope.site.id, kinds=["lost_contact", "restarted", "change"], **around(window))
    return items(await scope.system.ask(question)) if scope.system.has(EVENTS) else []


async def check_history(scope: Scope, window: Window, devices: Answer[Device] | None) -> Survey:
    events = await comings_and_goings(scope, window)
    still_out = {seen.record.name for seen in devices.items} if devices else set()
    losses = [
        s for s in events if s.record.kind == "lost_contact" and s.record.device not in {None, *still_out}
    ]
    flapping = [seen for seen in losses if is_flapping(seen.record)]
    changes = [seen.record for seen in events if seen.record.kind in ("change", "restarted")]
    notes = [f"At {clock(e.time)}: {one_line(e.message, 160)}" for e in changes if e.time][:_MAX_NOTES]
    if devices and not devices.listing.omitted:
        blips = [seen.record for seen in losses if seen not in flapping][:_MAX_NOTES]
        notes += [
            f"{each.device} was lost at {clock(each.time)}, and is back." for each in blips if each.time
        ]
    past = await _on_the_path(scope, [seen for seen in losses if seen not in flapping])
    leads = [await _past_outage(scope, window, seen) for seen in past[:1]]
    return Survey(findings=await _flapping(scope, flapping), leads=leads, notes=notes)


async def _on_the_path(scope: Scope, losses: list[Seen[Event]]) -> list[Seen[Event]]:
    """Those of the ticket's devices or, with none, of any that others hang from. Nearest the gateway first."""
    subjects = scope.named or scope.located
    if losses and not subjects:
        lost = await scope.system.ask(
            DEVICES(site=scope.site.id, devices=[str(s.record.device) for s in losses])
        )
        subjects = [seen.record for seen in items(lost) if seen.record.kind != "access_point"]
    depth = {
        name: at for each in subjects for at, name in enumerate([*reversed(each.upstream or ()), each.name])
    }
    return sorted((s for s in losses if s.record.device in depth), key=lambda s: depth[str(s.record.device)])


async def _past_outage(scope: Scope, window: Window, loss: Seen[Event]) -> Finding:
    name, began = str(loss.record.device), loss.record.time
    question = EVENTS(site=scope.site.id, devices=[name], kinds=["connected"], **around(window))
    answer = await scope.system.ask(question)
    later = (s for s in items(answer) if began and s.record.time and s.record.time > began)
    back = next((seen for seen in later if seen.record.device == name), None)
    ended = back.record.time if back else None
    lost = f"{name} was lost" + (f" at {clock(began)}" if began else "")
    returned = back.shows(f"It connected at {clock(ended)}.", "device") if back and ended else None
    found = blame(CauseKind.DEVICE_UNREACHABLE, [name]).because(
        f"{lost}, and " + (f"came back at {clock(ended)}." if ended else "is back."),
        [loss.shows(f"{lost}.", "device"), returned],
        f"Read the uptime and the log of {name}: a short uptime means power or a crash, and a long one its link.",
        basis=inferred("The events say when, and not why."),
    )
    return replace(found, since=began, until=ended)


async def _flapping(scope: Scope, losses: list[Seen[Event]]) -> list[Finding]:
    by_name = {seen.record.device: seen for seen in losses if seen.record.device}
    answer = await scope.system.ask(DEVICES(site=scope.site.id, devices=list(by_name))) if losses else None
    devices = [seen.record for seen in answer.items if seen.record.name in by_name] if answer else []
    roots = [device for device in devices if not by_name.keys() & set(device.upstream or ())]
    return [_comes_and_goes(device, by_name[device.name]) for device in roots]


def _comes_and_goes(device: Device, event: Seen[Event]) -> Finding:
    said = event.shows(f"The controller reports {device.name} as flapping.", "flapping")
    counted = event.shows(f"{device.name} was lost {event.record.repeats} times.", "repeats")
    found = blame(CauseKind.FLAPPING, [device.name]).because(
        f"{device.name} keeps dropping out and coming back.",
        [said if event.record.flapping else counted],
        f"Compare the uptime of {device.name} with its drops: a short one means power or a crash.",
        explanation="That is usually its power, its cable, or a crash.",
        basis=inferred("Only the controller's events show it."),
    )
    return replace(found, upstream=tuple(device.upstream or ()), impact=1 + (device.behind_online or 0))
