"""What runs, against the source of truth; and who changed which."""

from dataclasses import replace
from datetime import timedelta

from netops_network.identity import find_port, same_device, same_serial
from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.changes import record_changes, router_changes
from netops_playbooks.checks.ports import port_name
from netops_playbooks.checks.saved import compare_saved
from netops_playbooks.confidence import CORROBORATED
from netops_playbooks.findings import Finding, Survey, blame, cut_short, unseen
from netops_playbooks.inventory import in_no_controller, inventory, planned_devices
from netops_text.names import named_in
from netops_text.plain import some_of
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import PLANNED_DEVICES, PLANNED_PORTS, SAVED_CONFIGURATION
from netops_types.facts import Device, Port

_LOOK_BACK = timedelta(days=7)
_COMPARED = {"enabled": "enabled", "mtu": "MTU", "addresses": "addresses", "vlans": "VLANs"}
Pair = tuple[Seen[Port], Seen[Port]]


async def port_pairs(case: Case, router: Router) -> list[Pair]:
    """Each port on record, with the running one."""
    planned = await planned_devices(case) or items(await case.ask(PLANNED_DEVICES(devices=[router.name])))
    record, running = same_device(router.device, planned), await router.ports()
    if record is None or not running:
        return []
    intended = items(await case.ask_about(record, PLANNED_PORTS(devices=[record.record.name], limit=200)))
    return [(seen, port) for seen in intended if (port := find_port(seen.record.port, running))]


@check(
    "drift from the source of truth",
    needs=[PLANNED_PORTS, SAVED_CONFIGURATION],
    stage="audit",
    topics=[IncidentClass.CONFIG_DRIFT],
)
async def check_drift(case: Case) -> Survey | None:
    """`config-drift`: routers' ports (enabled, MTU, addresses, VLANs) and devices' addresses against the
    source of truth, and running configurations against [a snapshot](playbooks.md#with-a-snapshot).
    """
    records = await _against_records(case) if case.providers(PLANNED_PORTS) else None
    # A snapshot is often a little stale, which explains no ticket that did not ask about it.
    saved = await compare_saved(case) if IncidentClass.CONFIG_DRIFT in case.ticket.topics else None
    if records is None or saved is None:
        return records or saved
    # The records' answer stands, with or without the snapshot's.
    return records + replace(saved, blind_spots=[], untested=saved.blind_spots)


async def _against_records(case: Case) -> Survey | None:
    survey, compared = Survey(), 0
    for router in case.routers:
        pairs = await port_pairs(case, router)
        compared += len(pairs)
        if not pairs:
            survey += unseen(f"both the record and the state of {router.name}")
        elif cause := await _of_router(case, router, pairs):
            survey.findings.append(cause)
        else:
            text = f"The ports of {router.name} match their records."
            survey.all_clear.append(pairs[0][1].shows(text, "port"))
    devices = await inventory(case)
    for seen in devices.live:
        record = same_serial(seen.record, devices.planned)
        if record and seen.record.state == "online" and seen.record.ip and record.record.ip:
            compared += 1
            if seen.record.ip != record.record.ip:
                survey.findings.append(_moved(seen, record))
    if compared and not survey.all_clear and devices.planned:
        survey.all_clear.append(devices.planned[0].shows("Each device has its address on record.", "ip"))
    survey = cut_short(survey, devices.omitted, "the addresses of {} more devices")
    survey.unread += await in_no_controller(case)
    on_record = (seen.record for seen in devices.planned if seen.record.kind in ("router", "gateway"))
    unmanaged = [each.name for each in on_record if not (case.routers or same_device(each, devices.live))]
    survey.unread += [f"the ports of {name}" for name in unmanaged]
    return survey if compared or survey.unread or survey.blind_spots else None


def _differs(meant: Seen[Port], running: Seen[Port], field: str) -> bool:
    """What either side leaves unsaid is no difference."""
    values = [getattr(port.record, field) for port in (meant, running)]
    first, second = (sorted(set(value) - {1}) if isinstance(value, list) else value for value in values)
    return None not in values and first != second


async def _of_router(case: Case, router: Router, pairs: list[Pair]) -> Finding | None:
    found = [(*pair, field) for pair in pairs for field in _COMPARED if _differs(*pair, field)]
    if not found:
        return None
    claims = []
    for meant, running, field in found[:3]:
        values = (str(getattr(seen.record, field)) for seen in (running, meant))
        now, intended = (value.strip("[]").replace("'", "").lower() for value in values)
        text = f"{port_name(running)}: {_COMPARED[field]} is {now}, and {intended} on record."
        claims.append(running.shows(text, field))
        claims[-1].citations += meant.shows("", field).citations
    ports = list(dict.fromkeys(str(running.record.port) for _, running, _ in found))
    changes = await router_changes(case, router, _LOOK_BACK)
    on_router = [change for change in changes if change.is_commit or named_in(change.what, ports)]
    in_records = [c for c in await record_changes(case, [router.name], _LOOK_BACK) if named_in(c.what, ports)]
    last = max(on_router + in_records, key=lambda change: change.time, default=None)
    advice = router.step("Ask whoever changed the router, then undo it or put it on record.", "history")
    advice = (
        "The record changed last, so push it to the router, or undo it." if last in in_records else advice
    )
    headline = f"{router.name} differs from the source of truth at {some_of(ports, 3)}."
    cause = blame(CauseKind.CONFIG_DRIFT, [router.name], harmless=True).because(
        headline, [*claims, last and last.claim], advice, basis=CORROBORATED
    )
    return replace(cause, affects=frozenset())


def _moved(seen: Seen[Device], record: Seen[Device]) -> Finding:
    name = seen.record.name
    claims = [seen.shows(f"{name} has {seen.record.ip}.", "ip")]
    claims += [record.shows(f"On record it has {record.record.ip}.", "ip")]
    advice = f"Give {name} its recorded address back, or correct the record."
    headline = f"{name} is not at its recorded address."
    return blame(CauseKind.CONFIG_DRIFT, [name], harmless=True).because(
        headline, claims, advice, basis=CORROBORATED
    )
