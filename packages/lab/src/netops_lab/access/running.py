"""The ISP on loopback: one agent that answers for every device, and an inventory that reaches them."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from netops_lab.access.model import AccessSite
from netops_lab.access.olt_mibs import olt_table
from netops_lab.access.radio_mibs import backhaul_table, sector_table
from netops_lab.access.switch_mibs import switch_table
from netops_lab.access.ups_mibs import ups_table
from netops_lab.snmp.agent import SimulatedAgent, Table

# A silent device costs three tenths of this. Much less, and a busy machine would pass for one.
TIMEOUT_S = 3


@dataclass(frozen=True)
class RunningAccess:
    variables: dict[str, str]
    agent: SimulatedAgent
    names: dict[str, str]
    """Of the devices, by community."""

    @property
    def asked(self) -> set[str]:
        return {self.names[community] for community in self.agent.asked}


def _tables(site: AccessSite) -> dict[str, Table]:
    tables = {site.ups.name: ups_table(site.ups)}
    tables |= {switch.name: switch_table(switch) for switch in site.switches}
    tables |= {sector.name: sector_table(sector) for sector in site.sectors}
    if site.olt:
        tables[site.olt.name] = olt_table(site.olt)
    if site.backhaul:
        near, far = site.backhaul
        tables |= {near.name: backhaul_table(near, far), far.name: backhaul_table(far, near)}
    return tables


@contextmanager
def running_access(sites: list[AccessSite]) -> Iterator[RunningAccess]:
    devices = [device for site in sites for device in site.devices]
    tables = {name: table for site in sites for name, table in _tables(site).items()}
    by_community = {f"lab-community-{number:05}": device for number, device in enumerate(devices)}
    served = {community: tables[each.name] for community, each in by_community.items() if not each.is_silent}
    with tempfile.TemporaryDirectory() as folder, SimulatedAgent(served) as agent:
        inventory, entries = Path(folder, "inventory.toml"), []
        variables = {"NETOPS_INVENTORY": str(inventory), "SNMP_TIMEOUT_S": str(TIMEOUT_S)}
        for number, (community, device) in enumerate(by_community.items()):
            variables[f"COMMUNITY_{number}"] = community
            entries.append(agent.inventory_entry(device.name, f"COMMUNITY_{number}", site=device.site))
        inventory.write_text("".join(entries))
        yield RunningAccess(variables, agent, {key: device.name for key, device in by_community.items()})
