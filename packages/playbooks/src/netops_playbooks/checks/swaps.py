"""An access point that was exchanged for another, in some systems and not in others."""

from netops_network.identity import same_device, same_name, same_serial
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, check
from netops_playbooks.confidence import CORROBORATED, corroborated_if
from netops_playbooks.findings import (
    LOST,
    SILENT_DEVICE,
    Finding,
    Survey,
    blame,
    cut_short,
    on_record,
    survey_of,
    unseen,
)
from netops_playbooks.inventory import SiteInventory, inventory
from netops_text.names import name_key
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import DEVICE_SEARCH, DEVICES, PLANNED_DEVICES
from netops_types.facts import Device

_MAX_SEARCHED = 10


@check(
    "swapped devices",
    needs=[PLANNED_DEVICES, DEVICES],
    stage="audit",
    topics=[IncidentClass.AP_SWAP],
    looks_behind=SILENT_DEVICE,
)
async def check_swaps(case: Case) -> Survey | None:
    """`wrong-site`, `not-adopted`, `stale-serial`: serials in the source of truth against the controllers'."""
    if not case.site:
        return None
    devices = await inventory(case)
    found = [await _elsewhere(case, devices), await _stray(case, devices)]
    found += [*_unadopted(devices), *_stale_serials(devices)]
    matched = [seen for seen in devices.having("online") if same_serial(seen.record, devices.planned)]
    clear = [
        s.shows(f"{s.record.name} has its serial on record, as do the others.", "serial") for s in matched[:1]
    ]
    survey = cut_short(survey_of(*found, clear=clear), devices.omitted, "the serials of {} more devices")
    is_whole = devices.planned and devices.is_whole
    return survey if is_whole else survey + unseen("both the records and the controllers' devices")


def _stale_serials(devices: SiteInventory) -> list[Finding]:
    found = []
    for record in devices.planned:
        live = same_name(record.record, devices.live)
        is_comparable = live and live.record.state == "online" and record.record.serial and live.record.serial
        if live and is_comparable and not same_serial(record.record, [live]):
            name, serial = live.record.name, live.record.serial
            claims = [
                live.shows(f"{name} is online, with the serial {serial}.", "serial"),
                record.shows(f"On record it has {record.record.serial}.", "serial"),
            ]
            advice = f"Set the serial of {record.record.name} to {serial}, and retire the old unit."
            headline = f"The old serial of {name} is still on record."
            stale = blame(CauseKind.STALE_SERIAL, [name], harmless=True)
            found.append(stale.because(headline, claims, advice, basis=CORROBORATED))
    return found


def _unadopted(devices: SiteInventory) -> list[Finding]:
    found = []
    for seen in devices.having("unadopted"):
        record = same_serial(seen.record, devices.planned)
        old = record and same_name(record.record, devices.having("disconnected"))
        name = seen.record.name
        both = [name, *([old.record.name] if old else [])]
        planned = record and record.shows(f"That unit is on record as {record.record.name}.", "serial")
        cause = blame(CauseKind.NOT_ADOPTED, [name], between=both, harmless=record is None).because(
            f"{name}{f', which replaces {both[1]},' if old else ''} has not been adopted.",
            [seen.shows(f"{name} is not adopted.", "state", "serial"), planned],
            f"See that {name} reaches its controller, and adopt it. Then remove the old unit there.",
            basis=corroborated_if(record, "The unit is not on record."),
        )
        found.append(on_record(cause, [*LOST, CauseKind.AP_DOWN] if old else ()))
    return found


async def _elsewhere(case: Case, devices: SiteInventory) -> Finding | None:
    absent = [seen for seen in devices.planned if seen.record.kind == "access_point" and seen.record.serial]
    absent = [seen for seen in absent if not same_serial(seen.record, devices.live)]
    absent = [seen for seen in absent if not same_name(seen.record, devices.having("online"))]
    text = " ".join(seen.record.serial or "" for seen in absent[:_MAX_SEARCHED])
    for scope in case.scopes if absent else ():
        strays: list[Seen[Device]] = items(await scope.system.ask(DEVICE_SEARCH(text=text)))
        for record in absent:
            stray = same_serial(record.record, strays)
            if stray and name_key(stray.record.site or "") != name_key(case.site or ""):
                return _wrong_site(record, stray, same_name(record.record, devices.live))
    return None


async def _stray(case: Case, devices: SiteInventory) -> Finding | None:
    """A ticket that names only the device leads to the site under which it is wrongly filed."""
    for device in [device for scope in case.scopes for device in scope.named][:_MAX_SEARCHED]:
        if devices.planned and not same_device(device, devices.planned):
            record = same_serial(device, items(await case.ask(PLANNED_DEVICES(devices=[device.name]))))
            live = same_serial(device, devices.live)
            site = record and record.record.site
            elsewhere = site and name_key(site) != name_key(case.site or "")
            if record and live and elsewhere:
                return _wrong_site(record, live, None, filed_under=case.site)
    return None


def _wrong_site(
    record: Seen[Device], stray: Seen[Device], old: Seen[Device] | None, filed_under: str | None = None
) -> Finding:
    name, where = record.record.name, stray.record.site or filed_under or "no site"
    filed = stray.shows(f"The controller has that unit under {where}.", "site", "serial")
    cause = blame(CauseKind.WRONG_SITE, [name], between=[name, *([old.record.name] if old else [])]).because(
        f"{name} is on record at {record.record.site}, but its controller has it under {where}.",
        [record.shows(f"{name} has the serial {record.record.serial}.", "serial"), filed],
        f"Move it to {record.record.site} in the controller, so that it gets that site's configuration.",
        basis=corroborated_if(
            stray.record.site or filed_under, "The controller may only have left it unsaid."
        ),
    )
    return on_record(cause, [*LOST, CauseKind.AP_DOWN])
