"""A site's devices on record, beside those that its controllers have. Serials join them, or else names."""

from collections.abc import Iterable
from dataclasses import dataclass

from netops_network.tables import Answer, Seen, items, omitted_from
from netops_playbooks.case import Case
from netops_types.capabilities import CABLES, DEVICES, PLANNED_DEVICES, SITES
from netops_types.facts import Device
from netops_types.names import name_key
from netops_types.router_facts import Neighbor

# About 45 kB of evidence. At a larger site, a check that needs every device says that it could not see them.
MAX_DEVICES = 150


def serials(device: Device) -> set[str]:
    """Many vendors use the MAC as the serial, and people type either in any form."""
    return {"".join(filter(str.isalnum, id)).lower() for id in (device.serial, device.mac) if id}


def same_unit(device: Device, others: Iterable[Seen[Device]]) -> Seen[Device] | None:
    return next((seen for seen in others if serials(device) & serials(seen.record)), None)


def namesake(device: Device, others: Iterable[Seen[Device]]) -> Seen[Device] | None:
    alike = [seen for seen in others if name_key(seen.record.name) == name_key(device.name)]
    return alike[0] if len(alike) == 1 else None


def counterpart(device: Device, others: list[Seen[Device]]) -> Seen[Device] | None:
    return same_unit(device, others) or namesake(device, others)


async def _on_record(case: Case) -> Answer[Device] | None:
    return await case.ask_records(PLANNED_DEVICES(limit=MAX_DEVICES))


async def planned_devices(case: Case) -> list[Seen[Device]]:
    return items(await _on_record(case))


async def cables_of(case: Case, names: list[str]) -> Answer[Neighbor] | None:
    return await case.ask(CABLES(devices=names, limit=500)) if names else None


async def cables_from(case: Case, names: list[str]) -> list[tuple[Neighbor, Seen[Neighbor]]]:
    """Each cable as seen from the device of that name on record, with the record to cite."""
    found = items(await cables_of(case, names))
    turned = [
        (Neighbor(device=c.peer, port=c.peer_port, peer=c.device, peer_port=c.port, status=c.status), seen)
        for seen in found
        if (c := seen.record).peer
    ]
    return [(cable, seen) for cable, seen in [(s.record, s) for s in found] + turned if cable.device in names]


@dataclass(frozen=True)
class Roster:
    planned: list[Seen[Device]]
    live: list[Seen[Device]]
    is_whole: bool
    """Every controller answered in full, so a device that is not among `live` is in none."""
    omitted: int
    """How many lie beyond MAX_DEVICES, on record or in the controllers."""


async def roster(case: Case) -> Roster:
    answers = await case.ask_controllers(DEVICES(limit=MAX_DEVICES)) if case.site else []
    all_answered = bool(case.providers(SITES)) and not case.has_silent_controller and all(answers)
    planned, omitted = await _on_record(case), omitted_from(*answers)
    return Roster(
        planned=items(planned),
        live=[seen for answer in answers for seen in items(answer)],
        is_whole=all_answered and not omitted,
        omitted=max(omitted, omitted_from(planned)),
    )
