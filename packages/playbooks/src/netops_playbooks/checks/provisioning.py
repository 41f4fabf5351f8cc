"""What is planned for a site, and not yet cabled, addressed, adopted or known to RADIUS."""

from netops_network.identity import same_device
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, check
from netops_playbooks.checks.radius import own_addresses, radius_servers
from netops_playbooks.confidence import CORROBORATED, corroborated_if
from netops_playbooks.findings import Finding, Survey, blame, cut_short, on_record, survey_of, unseen
from netops_playbooks.inventory import SiteInventory, cabled, cables_of, inventory
from netops_text.plain import some_of
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import NAS, PLANNED_DEVICES
from netops_types.facts import Device

_MEANT_TO_WORK = (None, "Planned", "Staged", "Active")
# In the order of the work, so that each device is reported for the first step that it lacks.
_STEPS = {
    CauseKind.NOT_CABLED: (
        "no connected cable on record",
        "Run and patch the cable of {name}, and record it.",
    ),
    CauseKind.NOT_ADDRESSED: (
        "no address on record",
        "Give {name} an address from the site's management prefix.",
    ),
    CauseKind.NOT_ADOPTED: ("not been adopted by a controller", "See that {name} has power, and adopt it."),
}


@check("the site's plan", needs=[PLANNED_DEVICES], stage="audit", topics=[IncidentClass.SITE_PROVISIONING])
async def check_provisioning(case: Case) -> Survey | None:
    """`not-cabled`, `not-addressed`, `not-adopted`, `unknown-nas`: the first step that a planned device
    lacks.
    """
    if not case.site:
        return None
    devices = await inventory(case)
    if not devices.planned:
        return unseen(f"any device on record at {case.site}")
    waiting, foreign = _not_working(devices)
    cables = await cables_of(case, [seen.record.name for seen in waiting])
    saw_cables = not waiting or bool(cables and not cables.listing.omitted)
    lacking = await _first_step_lacking(case, waiting, devices)
    # Any of them may be working under a controller that was not read, or have a cable that was not.
    sure = [kind for kind in lacking if devices.is_whole and (saw_cables or kind != CauseKind.NOT_CABLED)]
    found = [_unfinished(kind, lacking[kind], devices) for kind in sure if lacking[kind]]
    online = devices.having("online")
    clear = [
        s.shows(f"{s.record.name} is in service, as is every device on record.", "state") for s in online
    ]
    survey = survey_of(*found, await _unknown_nas(case), clear=clear[:1] if saw_cables else [])
    if not saw_cables:
        survey.blind_spots.append("the cables on record")
    if foreign or not devices.is_whole:
        survey.blind_spots.append("every controller's devices")
    has_a_nas_list = items(await case.ask(NAS(limit=1)))
    if case.routers and not has_a_nas_list and await radius_servers(case.routers[0]):
        survey.unread.append(f"whether RADIUS knows {case.routers[0].name}")
    if has_a_nas_list and not case.routers:
        routers = (seen.record.name for seen in devices.planned if seen.record.kind in ("router", "gateway"))
        survey.unread += [f"whether RADIUS knows {name}" for name in routers]
    return cut_short(survey, devices.omitted, "the progress of {} more devices")


def _not_working(devices: SiteInventory) -> tuple[list[Seen[Device]], list[Seen[Device]]]:
    """Those that are waiting, and those that may belong to a controller that is not enabled."""
    # A device that has worked needs none of this, whatever its record lacks.
    absent = [
        s
        for s in devices.planned
        if s.record.kind in ("access_point", "switch") and s.record.status in _MEANT_TO_WORK
        if not (live := same_device(s.record, devices.live)) or live.record.state == "unadopted"
    ]
    kinds = {seen.record.kind for seen in devices.live}
    foreign = [s for s in absent if s.record.kind not in kinds and s.record.status in (None, "Active")]
    return [seen for seen in absent if seen not in foreign], foreign


async def _first_step_lacking(
    case: Case, waiting: list[Seen[Device]], devices: SiteInventory
) -> dict[CauseKind, list[Seen[Device]]]:
    graph = await cabled(case, [seen.record.name for seen in waiting])
    lacking: dict[CauseKind, list[Seen[Device]]] = {kind: [] for kind in _STEPS}
    for seen in waiting:
        live = same_device(seen.record, devices.live)
        if live and live.record.ip:  # its controller hears it, so it has a cable and an address
            lacking[CauseKind.NOT_ADOPTED].append(seen)
        elif not any(each.seen.record.status in (None, "Connected") for each in graph.at(seen.record.name)):
            lacking[CauseKind.NOT_CABLED].append(seen)
        else:
            lacking[CauseKind.NOT_ADOPTED if seen.record.ip else CauseKind.NOT_ADDRESSED].append(seen)
    return lacking


def _unfinished(kind: CauseKind, records: list[Seen[Device]], devices: SiteInventory) -> Finding:
    lack, advice = _STEPS[kind]
    names = [seen.record.name for seen in records]
    status = {seen.record.name: seen.record.status or "meant for this site" for seen in records}
    claims = [
        s.shows(f"{s.record.name} is on record as {status[s.record.name]}.", "status", "ip")
        for s in records[:3]
    ]
    if live := same_device(records[0].record, devices.live):
        claims.append(live.shows(f"Its controller has it as {live.record.state}.", "state"))
    headline = f"{some_of(names, 3)} {'has' if len(names) == 1 else 'have'} {lack}."
    between = names + [live.record.name for s in records if (live := same_device(s.record, devices.live))]
    has_controller = records[0].record.kind in {seen.record.kind for seen in devices.live}
    basis = corroborated_if(has_controller, "No controller was seen for devices of this kind.")
    step = advice.format(name=some_of(names, 3))
    return blame(kind, names, between=between).because(headline, claims, step, basis=basis)


async def _unknown_nas(case: Case) -> Finding | None:
    router = case.routers[0] if case.routers else None
    addresses = await own_addresses(router) if router and not router.system.gaps else []
    known = await case.ask(NAS(addresses=addresses)) if addresses else None
    # An empty list means that the server keeps its clients in a file.
    if router is None or known is None or known.items or not items(await case.ask(NAS(limit=1))):
        return None
    port = next(seen for seen in (await router.ports()).values() if seen.record.addresses)
    absent = known.header.shows("None of them is in the NAS list.")
    cause = blame(CauseKind.UNKNOWN_NAS, [router.name]).because(
        f"RADIUS does not know {router.name}.",
        [port.shows(f"{router.name} is up, and has addresses.", "addresses"), absent],
        f"Add {router.name} to the NAS list with its secret, and restart the RADIUS server.",
        basis=CORROBORATED,
    )
    return on_record(cause)
