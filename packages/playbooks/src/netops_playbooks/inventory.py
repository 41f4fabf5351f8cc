"""A site's devices and cables in the source of truth, beside the devices that its controllers have."""

from collections.abc import Sequence
from dataclasses import dataclass

from netops_network.graph import Graph, as_stated
from netops_network.tables import Answer, Seen, items, omitted_from
from netops_playbooks.case import Case
from netops_playbooks.scope import lost_devices
from netops_types.capabilities import CABLES, DEVICES, PLANNED_DEVICES, SITES
from netops_types.facts import Device
from netops_types.router_facts import Neighbor

# About 45 kB of evidence. At a larger site, a check that needs every device says that it could not see them.
MAX_DEVICES = 150


async def _on_record(case: Case) -> Answer[Device] | None:
    return await case.ask_records(PLANNED_DEVICES(limit=MAX_DEVICES))


async def planned_devices(case: Case) -> list[Seen[Device]]:
    return items(await _on_record(case))


async def cables_of(case: Case, names: list[str]) -> Answer[Neighbor] | None:
    return await case.ask(CABLES(devices=names, limit=500)) if names else None


async def cabled(case: Case, names: list[str]) -> Graph:
    return Graph(as_stated(items(await cables_of(case, names))))


@dataclass(frozen=True)
class SiteInventory:
    planned: list[Seen[Device]]
    live: list[Seen[Device]]
    is_whole: bool
    """Every controller answered in full, so a device that is not among `live` is in none."""
    omitted: int
    """How many lie beyond MAX_DEVICES, on record or in the controllers."""

    def having(self, state: str) -> list[Seen[Device]]:
        return [seen for seen in self.live if seen.record.state == state]


async def inventory(case: Case) -> SiteInventory:
    answers = await case.ask_controllers(DEVICES(limit=MAX_DEVICES)) if case.site else []
    all_answered = bool(case.providers(SITES)) and not case.has_silent_controller and all(answers)
    planned, omitted = await _on_record(case), omitted_from(*answers)
    return SiteInventory(
        planned=items(planned),
        live=items(*answers),
        is_whole=all_answered and not omitted,
        omitted=max(omitted, omitted_from(planned)),
    )


async def in_no_controller(case: Case, kinds: Sequence[str] = ("access_point", "switch")) -> list[str]:
    """The kinds of device that the site has on record, and of which no enabled controller has one."""
    counts = [answer.listing.counts or {} for scope in case.scopes if (answer := await lost_devices(scope))]
    absent = [kind for kind in kinds if not any(key.startswith(kind) for each in counts for key in each)]
    planned = {seen.record.kind for seen in await planned_devices(case)} if absent else set()
    return [f"any {kind.replace('_', ' ')} of those on record" for kind in absent if kind in planned]
