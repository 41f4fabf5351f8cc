"""An access point that was exchanged for another, in some systems and not in others."""

from netops_network.tables import Seen, items
from netops_playbooks.case import Case, check
from netops_playbooks.confidence import CORROBORATED, OBSERVED, inferred
from netops_playbooks.findings import (
    LOST,
    SILENT_DEVICE,
    Finding,
    Survey,
    cut_short,
    finding,
    on_record,
    survey_of,
    unseen,
)
from netops_playbooks.roster import Roster, counterpart, namesake, roster, same_unit
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import DEVICE_SEARCH, DEVICES, PLANNED_DEVICES
from netops_types.facts import Device
from netops_types.names import name_key

_MAX_SEARCHED = 10


@check(
    "swapped devices",
    needs=[PLANNED_DEVICES, DEVICES],
    reads=[DEVICE_SEARCH],
    stage="audit",
    topics=[IncidentClass.AP_SWAP],
    looks_behind=SILENT_DEVICE,
)
async def check_swaps(case: Case) -> Survey | None:
    if not case.site:
        return None
    devices = await roster(case)
    found = [
        await _elsewhere(case, devices),
        await _stray(case, devices),
        *_unadopted(devices),
        *_stale_serials(devices),
    ]
    matched = [s for s in devices.live if s.record.state == "online" and same_unit(s.record, devices.planned)]
    clear = [
        s.shows(f"{s.record.name} has the serial that is on record, as do the others.", "serial")
        for s in matched[:1]
    ]
    survey = cut_short(survey_of(*found, clear=clear), devices.omitted, "the serials of {} more devices")
    return (
        survey
        if devices.planned and devices.is_whole
        else survey + unseen("both the records and the controllers' devices")
    )


def _stale_serials(devices: Roster) -> list[Finding]:
    found = []
    for record in devices.planned:
        live = namesake(record.record, devices.live)
        if (
            live
            and live.record.state == "online"
            and record.record.serial
            and live.record.serial
            and not same_unit(record.record, [live])
        ):
            name, serial = live.record.name, live.record.serial
            claims = [
                live.shows(f"{name} is online, with the serial {serial}.", "serial"),
                record.shows(f"On record it has {record.record.serial}.", "serial"),
            ]
            advice = f"Set the serial of {record.record.name} to {serial}, and retire the old unit."
            headline = f"The old serial of {name} is still on record."
            found.append(
                on_record(
                    finding(
                        CauseKind.STALE_SERIAL,
                        [name],
                        headline,
                        claims,
                        advice,
                        harmless=True,
                        basis=CORROBORATED,
                    )
                )
            )
    return found


def _unadopted(devices: Roster) -> list[Finding]:
    found = []
    for seen in (seen for seen in devices.live if seen.record.state == "unadopted"):
        record = same_unit(seen.record, devices.planned)
        old = record and namesake(
            record.record, [s for s in devices.live if s.record.state == "disconnected"]
        )
        name = seen.record.name
        cause = finding(
            CauseKind.NOT_ADOPTED,
            [name],
            f"{name}, which replaces {old.record.name}, has not been adopted."
            if old
            else f"{name} has not been adopted.",
            [
                seen.shows(f"{name} is not adopted.", "state", "serial"),
                record and record.shows(f"That unit is on record as {record.record.name}.", "serial"),
            ],
            f"See that {name} reaches its controller, and adopt it. Then remove the old unit there.",
            between=[name, *([old.record.name] if old else [])],
            basis=CORROBORATED if record else inferred("The unit is not on record."),
            harmless=record is None,
        )
        found.append(on_record(cause, [*LOST, CauseKind.AP_DOWN] if old else ()))
    return found


async def _elsewhere(case: Case, devices: Roster) -> Finding | None:
    absent = [
        s
        for s in devices.planned
        if s.record.kind == "access_point" and s.record.serial and not same_unit(s.record, devices.live)
    ]
    absent = [
        s
        for s in absent
        if not ((live := namesake(s.record, devices.live)) and live.record.state == "online")
    ]
    text = " ".join(seen.record.serial or "" for seen in absent[:_MAX_SEARCHED])
    for scope in case.scopes if absent else ():
        strays: list[Seen[Device]] = items(await scope.system.ask(DEVICE_SEARCH(text=text)))
        for record in absent:
            stray = same_unit(record.record, strays)
            if stray and name_key(stray.record.site or "") != name_key(case.site or ""):
                return _wrong_site(record, stray, namesake(record.record, devices.live))
    return None


async def _stray(case: Case, devices: Roster) -> Finding | None:
    """A ticket that names only the device leads to the site under which it is wrongly filed."""
    for device in [device for scope in case.scopes for device in scope.named][:_MAX_SEARCHED]:
        if devices.planned and not counterpart(device, devices.planned):
            record = same_unit(device, items(await case.ask(PLANNED_DEVICES(devices=[device.name]))))
            live = same_unit(device, devices.live)
            elsewhere = (
                record and record.record.site and name_key(record.record.site) != name_key(case.site or "")
            )
            if record and live and elsewhere:
                return _wrong_site(record, live, None, filed_under=case.site)
    return None


def _wrong_site(
    record: Seen[Device], stray: Seen[Device], old: Seen[Device] | None, filed_under: str | None = None
) -> Finding:
    name, where = record.record.name, stray.record.site or filed_under or "no site"
    cause = finding(
        CauseKind.WRONG_SITE,
        [name],
        f"{name} is on record at {record.record.site}, but its controller has it under {where}.",
        [
            record.shows(f"{name} has the serial {record.record.serial}.", "serial"),
            stray.shows(f"The controller has that unit under {where}.", "site", "serial"),
        ],
        f"Move it to {record.record.site} in the controller, so that it gets that site's configuration.",
        between=[name, *([old.record.name] if old else [])],
        basis=OBSERVED
        if stray.record.site or filed_under
        else inferred("The controller may only have left its site unsaid."),
    )
    return on_record(cause, [*LOST, CauseKind.AP_DOWN])
