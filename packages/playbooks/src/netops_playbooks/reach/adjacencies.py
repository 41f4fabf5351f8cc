"""Every link, adjacency and session that is broken."""

from netops_network.tables import Seen
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, finding
from netops_playbooks.reach import bgp, links, ospf
from netops_playbooks.reach.links import Fault
from netops_playbooks.reach.network import Network
from netops_playbooks.reach.topology import subnets_of
from netops_types import CauseKind
from netops_types.facts import Port


async def broken_adjacencies(network: Network) -> list[Fault]:
    found = []
    for link in network.map.links:
        if dead := links.dead_ports(link):
            found.append(Fault(dead, "link"))
        elif fault := await ospf.fault_on(link, network):
            found.append(Fault(fault, "ospf"))
    found += [Fault(fault, "ospf") for fault in ospf.duplicate_ids(network)]
    found += _widowed(network)
    sessions = list(bgp.session_faults(network))
    explained = {fault.finding.devices for fault in sessions if not fault.unexplained}
    found += [fault for fault in sessions if not (fault.unexplained and fault.finding.devices in explained)]
    return list({(f.finding.headline, f.finding.devices): f for f in reversed(found)}.values())[::-1]


def widowed_ports(network: Network) -> list[Seen[Port]]:
    """Those that were meant to face a router, and face none that we could read."""
    sessions = [bgp.port_of(network, seen) for seen in network.sessions if seen.record.up is False]

    def waits(port: Seen[Port]) -> bool:
        side = ospf.side_of(network, port)
        is_small = any(own.network.num_addresses <= 4 for own in subnets_of(port))
        is_alone = side and not side.record.passive and side.record.neighbors == 0
        return port in sessions or (is_small and bool(is_alone or port.record.up is False))

    return list(filter(waits, network.map.unlinked_ports()))


def lost_router(network: Network, name: str | None = None) -> Finding | None:
    """One that does not answer us, while another has lost a neighbour. Given no name, the only silent one."""
    ports = widowed_ports(network)
    if not ports or not (name or (len(network.silent) == 1 and not network.not_asked)):
        return None
    name = name or next(iter(network.silent))
    return finding(
        CauseKind.DEVICE_UNREACHABLE,
        [name],
        f"{name} does not answer, and {links.port_name(ports[0])} has lost its neighbour, which is probably it.",
        [network.silent[name], *map(links.address_claim, ports[:2])],
        f"Check the power and console of {name}.",
        basis=inferred("Nothing proves that it is the neighbour that was lost."),
    )


def _widowed(network: Network) -> list[Fault]:
    """Two OSPF ports that each wait alone are probably one link, with a wrong address at one end."""
    ports = [port for port in widowed_ports(network) if port.record.up and ospf.side_of(network, port)]
    if len(ports) != 2 or ports[0].record.device == ports[1].record.device or network.unseen:
        return []
    found = finding(
        CauseKind.OTHER,
        [port.record.device for port in ports],
        f"{' and '.join(map(links.port_name, ports))} each wait for an OSPF neighbour. "
        "If they face each other, one has the wrong address.",
        map(links.address_claim, ports),
        "Check their cabling and addresses against the plan.",
        basis=inferred("Nothing proves that the ports face each other."),
    )
    return [Fault(found, "ospf")]
