"""Placing access points under another controller's switches, by the cables on record."""

import re
from collections.abc import Sequence

from netops_network.identity import same_device
from netops_network.tables import items
from netops_playbooks.case import Case
from netops_playbooks.inventory import cabled, planned_devices
from netops_playbooks.scope import Scope
from netops_text.names import name_key
from netops_types.capabilities import DEVICE_SEARCH, PORTS
from netops_types.facts import Device


async def place(case: Case, scope: Scope, devices: Sequence[Device]) -> None:
    """Fill in `upstream`, `upstream_port` and `cut_off_by` where their own controller cannot."""
    others = [each for each in case.scopes if each is not scope and each.system.has(PORTS)]
    if scope.system.has(PORTS) or not (others and devices and case.planned_site):
        return
    planned = await planned_devices(case)
    records = [(device, seen.record.name) for device in devices if (seen := same_device(device, planned))]
    graph = await cabled(case, sorted({name for _, name in records}))
    cables = {name: edge for _, name in records for edge in graph.at(name)}
    peers = {cable.peer for cable in cables.values()}
    above = {seen.record.name: seen.record for seen in planned if seen.record.name in peers}
    if not above:
        return
    text = " , ".join(f"{switch.name} {switch.serial or ''}" for switch in above.values())
    for other in others:
        live = items(await other.system.ask(DEVICE_SEARCH(site=other.site.id, text=text, limit=50)))
        for device, name in records:
            cable = cables.get(name)
            switch = same_device(above[cable.peer], live) if cable and cable.peer in above else None
            if cable and switch and name_key(switch.record.name) != name_key(device.name):
                scope.switches = other
                _hang(device, switch.record, cable.peer_port)


def _hang(device: Device, parent: Device, port: str | None) -> None:
    number = re.search(r"\d+$", port or "")
    device.upstream = [parent.name, *(parent.upstream or ())]
    device.upstream_port = int(number[0]) if number else None
    if device.state == parent.state == "disconnected":
        device.cut_off_by = parent.cut_off_by or parent.name
