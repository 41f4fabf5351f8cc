"""What a monitor measured during the ticket's window, which may be over by now."""

import asyncio
from dataclasses import replace
from datetime import datetime, timedelta

from netops_network.symptoms import TOGETHER, is_high
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, check
from netops_playbooks.checks.equipment import collected_log, devices_on_the_path, for_everyone
from netops_playbooks.checks.history import around
from netops_playbooks.confidence import corroborated_if, guessed, inferred
from netops_playbooks.findings import Finding, Survey, Unsettled, blame, clock
from netops_playbooks.hearing import HeardLine, fold
from netops_playbooks.remedies import remedy
from netops_text.names import name_key
from netops_text.plain import some_of
from netops_types import CauseKind, Claim
from netops_types.capabilities import ALERT_HISTORY, PEAKS
from netops_types.ops_facts import Peak, PeakKind

ONLY_ITS_TIME = "Only its time ties it to the complaint."
_MAX_PEAKS, _MAX_NOTES = 20, 2
_MEANINGS: dict[PeakKind, tuple[CauseKind, str]] = {
    "loss": (CauseKind.PACKET_LOSS, "Probes to {place} saw up to {value} loss"),
    "delay": (CauseKind.LINK_DELAY, "Pings to {place} took {value}"),
    "load": (CauseKind.BACKHAUL_FULL, "{place} ran at {value} of its speed"),
    "errors": (CauseKind.PORT_ERRORS, "{place} had errors in {value} of its packets"),
    "discards": (CauseKind.PACKET_LOSS, "{place} discarded {value} of its packets"),
    "cpu": (CauseKind.CPU_SATURATED, "The CPU of {place} ran at {value}"),
    "memory": (CauseKind.MEMORY_FULL, "The memory of {place} was at {value}"),
    "disk": (CauseKind.DISK_FULL, "A disk of {place} was at {value}"),
    "traffic": (CauseKind.BACKHAUL_FULL, "{place} carried {value}"),
}
_STEPS = {
    CauseKind.PACKET_LOSS: "Compare the load and the errors of each link on the way to {} at that time.",
    CauseKind.LINK_DELAY: "Look for a full link or a longer route on the way to {} at that time.",
    CauseKind.BACKHAUL_FULL: "Find who loaded that port of {} then. If it happens often, add capacity.",
    CauseKind.DEVICE_UNREACHABLE: "Read the uptime of {}: a short one means power or a crash, a long one its link.",
    CauseKind.LINK_DOWN: "Check the cable or optics on that port of {}, and the power at its far end.",
}


async def peaks_of(case: Case, devices: list[str]) -> list[Seen[Peak]]:
    """A monitor need not know them."""
    question = PEAKS(devices=devices, limit=_MAX_PEAKS, **around(case.ticket.window))
    return items(*[await each.ask(question, has_fallback=True) for each in case.providers(PEAKS) if devices])


def when(peak: Peak) -> str:
    if peak.since is None:
        return ""
    return (
        f" from {clock(peak.since)} to {clock(peak.until)}" if peak.until else f" from {clock(peak.since)} on"
    )


def measured(seen: Seen[Peak]) -> Claim:
    peak = seen.record
    place = f"{peak.port} of {peak.device}" if peak.port else peak.device
    what = _MEANINGS[peak.kind][1].format(place=place, value=f"{peak.value:g} {peak.unit}")
    return seen.shows(f"{what}{when(peak)}.", "unit", "since", "until")


@check("what was measured at the time", needs=[PEAKS], stage="equipment")
async def check_earlier(case: Case) -> Survey | None:
    """[The worst ten minutes](metrics-and-logs.md#the-past) of the window are a lead: `packet-loss`, `link-delay`,
    `device-unreachable`, `backhaul-full`, `port-errors`, `cpu-saturated`, `memory-full`, `disk-full`.
    """
    window, routers = case.ticket.window, [router.name for router in case.routers]
    others = await devices_on_the_path(case)
    groups = [*([name] for name in routers), others]
    peaks = [
        seen for some in await asyncio.gather(*(peaks_of(case, each) for each in groups)) for seen in some
    ]
    # People are vague about a time that they state.
    peaks = [s for s in peaks if window.stated or (s.record.until or window.until) >= window.since]
    high = [seen for seen in peaks if is_high(seen.record) and _is_unusual(seen.record)]
    losses = [seen for seen in high if seen.record.kind == "loss"]
    strains = [seen for seen in high if seen not in losses]
    strains.sort(key=lambda seen: seen.record.kind in ("delay", "discards"))  # these are only symptoms
    alone = [seen for seen in strains if not any(_coincide(loss.record, seen.record) for loss in losses)]
    survey = for_everyone(case, Survey(leads=[_strain(seen, routers) for seen in alone]))
    if losses:
        lines = fold(await collected_log(case, [*routers, *others]))
        survey.leads[:0] = [_loss(seen, strains, lines) for seen in losses]
    slight = [s for s in peaks if s.record.kind == "loss" and s.record.value and s not in losses]
    survey.notes += [f"Also seen: {measured(seen).text}" for seen in slight[:_MAX_NOTES]]
    if window.stated and not survey.leads:
        survey.unsettled += await _alerts_of_that_time(case, [*routers, *others])
        known = {name_key(seen.record.device) for seen in peaks}
        if unknown := [name for name in routers if name_key(name) not in known]:
            survey.unread.append(
                f"how {some_of(unknown, 3)} was at that time, of which no monitor has a history"
            )
    return survey


def _is_unusual(peak: Peak) -> bool:
    """A probe that always fails is filtered, and many a device keeps its memory full. A full port is always news."""
    return peak.kind == "load" or not is_high(peak.model_copy(update={"value": peak.usual or 0}))


def _step(kind: CauseKind, device: str) -> str:
    return _STEPS[kind].format(device) if kind in _STEPS else remedy(kind, device)


def _strain(seen: Seen[Peak], routers: list[str]) -> Finding:
    peak, claim, basis = seen.record, measured(seen), inferred(ONLY_ITS_TIME)
    if peak.port and name_key(peak.device) not in map(name_key, routers):
        basis = guessed("That port may serve only one client.")
    kind = _MEANINGS[peak.kind][0]
    found = blame(kind, [peak.device]).because(claim.text, [claim], _step(kind, peak.device), basis=basis)
    return replace(found, since=peak.since, until=peak.until)


def _loss(seen: Seen[Peak], strains: list[Seen[Peak]], lines: list[HeardLine]) -> Finding:
    """With what else happened as it began, which is likely its cause."""
    peak, claims, basis = seen.record, [measured(seen)], inferred("The probes say when, and not why.")
    kind, device = CauseKind.DEVICE_UNREACHABLE if peak.value >= 100 else CauseKind.PACKET_LOSS, peak.device
    strain = next((each for each in strains if _coincide(peak, each.record)), None)
    line = next(
        (each for each in lines if _cause_in(each) and _is_at_its_start(peak, each.first, each.last)), None
    )
    if strain and strain.record.kind != "delay":
        kind, device = _MEANINGS[strain.record.kind][0], strain.record.device
        claims.append(measured(strain))
        is_witness = device == peak.device and _is_at_its_start(peak, strain.record.since)
        basis = corroborated_if(is_witness, "Only its time ties that to the loss.")
    elif line and (cause := _cause_in(line)):
        kind, device, basis = cause, line.device, inferred("Only its time ties that line to the loss.")
        claims.append(line.claim)
    headline = " ".join(claim.text for claim in claims)
    found = blame(kind, [device, peak.device]).because(headline, claims, _step(kind, device), basis=basis)
    return replace(found, since=peak.since, until=peak.until)


def _coincide(loss: Peak, other: Peak) -> bool:
    if not (loss.since and other.since and other.since <= loss.since + TOGETHER):
        return False
    return other.until is None or other.until > loss.since


def _cause_in(line: HeardLine) -> CauseKind | None:
    if line.seen.record.kind == "lost_contact":
        return line.kind or CauseKind.LINK_DOWN
    return line.kind or (CauseKind.LOGGED_FAULT if line.is_severe else None)


def _is_at_its_start(loss: Peak, *times: datetime | None) -> bool:
    return any(time and loss.since and abs(time - loss.since) <= TOGETHER for time in times)


async def _alerts_of_that_time(case: Case, devices: list[str]) -> list[Unsettled]:
    """One that has since recovered stands in the way of an all-clear, as an open one does."""
    question = ALERT_HISTORY(devices=devices, **around(case.ticket.window, timedelta(0)))
    monitors = [each for each in case.providers(PEAKS) if devices and each.has(ALERT_HISTORY)]
    for seen in items(*[await each.ask(question, has_fallback=True) for each in monitors]):
        if (alert := seen.record).started and not alert.in_maintenance and alert.severity != "info":
            fired = f"{alert.device} alerted at {clock(alert.started)}"
            summary = f"No cause was found, but {fired}: {alert.name}."
            return [Unsettled(summary, "Follow that alert up.", [seen.shows(f"{fired}.", "started")])]
    return []
