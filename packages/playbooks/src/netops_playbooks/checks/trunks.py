"""A VLAN that a router's trunk should carry, and does not."""

import re

from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.drift import port_pairs
from netops_playbooks.confidence import corroborated_if
from netops_playbooks.findings import Survey, blame, on_record, survey_of, unseen
from netops_text.names import named_in
from netops_text.plain import some_of
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import PLANNED_PORTS, POOLS
from netops_types.facts import Port


@check(
    "VLANs on trunks",
    needs=[PLANNED_PORTS, POOLS],
    stage="network",
    topics=[IncidentClass.IPAM_VLAN_CONFLICT],
    at_each_router=True,
)
async def check_trunks(case: Case) -> Survey | None:
    """`vlan-missing`: a VLAN that the source of truth gives a trunk is not on it."""
    pairs = await port_pairs(case, case.routers[0])
    trunks = [(meant, port) for meant, port in pairs if meant.record.vlans and port.record.vlans is not None]
    for meant, running in trunks:
        missing = sorted(set(meant.record.vlans or ()) - set(running.record.vlans or ()) - {1})
        if missing and running.record.up is not False:
            # The record may be the stale one, unless the router still has an interface in that VLAN.
            is_sure = running.record.up and _is_routed(missing, await case.routers[0].ports())
            router, port, ids = case.routers[0], running.record.port, some_of(map(str, missing), 5)
            planned = meant.shows(f"On record, {meant.record.port} carries VLAN {ids}.", "vlans")
            cause = blame(CauseKind.VLAN_MISSING, [router.name]).because(
                f"VLAN {ids} is missing from {port} of {router.name}.",
                [planned, running.shows(f"On {router.name}, it does not.", "vlans")],
                router.step(f"If the record is right, add VLAN {ids} to {port}.", "vlans"),
                explanation="Its clients join the Wi-Fi, and get no address.",
                basis=corroborated_if(is_sure, "The record may be what is stale."),
            )
            return survey_of(cause if is_sure else on_record(cause))
    return Survey() if trunks else await _without_records(case.routers[0])


async def _without_records(router: Router) -> Survey | None:
    """A VLAN in which it hands out addresses may be spare, or have fallen off its trunk."""
    ports = await router.ports()
    carried = {vlan for seen in ports.values() for vlan in seen.record.vlans or ()}
    served = (seen.record.interface or "" for seen in (items(await router.ask(POOLS())) if carried else []))
    ids = [int(found[1]) for name in served if (found := re.search(r"(?i)vlan\D?(\d+)", name))]
    return unseen(*(f"which port should carry VLAN {id}" for id in ids if id not in carried)) if ids else None


def _is_routed(vlans: list[int], ports: dict[str, Seen[Port]]) -> bool:
    routed = (name for name, seen in ports.items() if seen.record.addresses and "vlan" in name.lower())
    return any(named_in(name, map(str, vlans)) for name in routed)
