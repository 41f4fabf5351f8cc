"""Every link, adjacency and session that is broken."""

from itertools import permutations

from netops_network.graph import is_point_to_point
from netops_network.routed import vrf_of
from netops_network.tables import Seen
from netops_playbooks.checks.ports import port_name
from netops_playbooks.confidence import inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths import bgp, igp, links, ospf
from netops_playbooks.paths.links import LinkFault
from netops_playbooks.paths.routers import RoutedNetwork
from netops_types import CauseKind
from netops_types.facts import Port


async def broken_adjacencies(network: RoutedNetwork, version: int | None = None) -> list[LinkFault]:
    """`version` leaves out the protocols that do not carry that family."""
    found = []
    for link in network.map.links:
        if dead := links.dead_ports(link):
            found.append(LinkFault(dead, "link", vrfs=frozenset(map(vrf_of, link))))
        elif version != 6 and (fault := await ospf.fault_on(link, network)):
            found.append(LinkFault(fault, "ospf", vrfs=frozenset(map(vrf_of, link))))
    found += [LinkFault(fault, "ospf") for fault in ospf.duplicate_ids(network)]
    found += _both_waiting(network) + await igp.faults(network, version)
    sessions = list(bgp.session_faults(network))
    explained = {fault.finding.affects for fault in sessions if not fault.unexplained}
    found += [fault for fault in sessions if not (fault.unexplained and fault.finding.affects in explained)]
    return list({(f.finding.headline, f.finding.affects): f for f in reversed(found)}.values())[::-1]


def ports_missing_a_neighbour(network: RoutedNetwork) -> list[Seen[Port]]:
    """Those that were meant to face a router, and face none that we could read."""
    sessions = [bgp.port_of(network, seen) for seen in network.sessions if seen.record.up is False]

    def waits(port: Seen[Port]) -> bool:
        side = ospf.side_of(network, port)
        is_alone = side and not side.record.passive and side.record.neighbors == 0
        return port in sessions or (is_point_to_point(port) and bool(is_alone or port.record.up is False))

    return list(filter(waits, network.map.unlinked_ports()))


def lost_router(network: RoutedNetwork, name: str | None = None) -> Finding | None:
    """One that does not answer us, while another has lost a neighbour. Given no name, the only silent one."""
    ports = ports_missing_a_neighbour(network)
    if not ports or not (name or (len(network.silent) == 1 and not network.not_asked)):
        return None
    name = name or next(iter(network.silent))
    return blame(CauseKind.DEVICE_UNREACHABLE, [name]).because(
        f"{name} does not answer, and {port_name(ports[0])} has lost its neighbour, which is probably it.",
        [network.silent[name], *map(links.address_claim, ports[:2])],
        f"Check the power and console of {name}.",
        basis=inferred("Nothing proves that it is the neighbour that was lost."),
    )


def session_with_no_link(network: RoutedNetwork, here: set[str], there: set[str]) -> Finding | None:
    """A router on each side calls the other's AS at an address that nobody has: the link's ports are gone."""
    lost = [s for s in network.sessions if s.record.up is False and not network.map.far_end(s.record)]
    for near, far in permutations(lost, 2):
        one, other = near.record, far.record
        is_a_pair = one.remote_as and (one.local_as, one.remote_as) == (other.remote_as, other.local_as)
        if is_a_pair and one.device in here and other.device in there:
            return blame(CauseKind.LINK_DOWN, [one.device, other.device]).because(
                f"{one.device} and {other.device} each call a BGP peer at an address that no router has.",
                [s.shows(f"{s.record.device} has the peer {s.record.peer}.", "up") for s in (near, far)],
                "See whether the ports between them, or their addresses, were removed.",
                basis=inferred("Only their AS numbers show that they call each other."),
            )
    return None


def _both_waiting(network: RoutedNetwork) -> list[LinkFault]:
    """Two OSPF ports that each wait alone are probably one link, with a wrong address at one end."""
    ports = [
        each for each in ports_missing_a_neighbour(network) if each.record.up and ospf.side_of(network, each)
    ]
    if len(ports) != 2 or ports[0].record.device == ports[1].record.device or network.unseen:
        return []
    found = blame(CauseKind.OTHER, [port.record.device for port in ports]).because(
        f"{' and '.join(map(port_name, ports))} each wait for an OSPF neighbour. "
        "If they face each other, one has the wrong address.",
        map(links.address_claim, ports),
        "Check their cabling and addresses against the plan.",
        basis=inferred("Nothing proves that the ports face each other."),
    )
    return [LinkFault(found, "ospf")]
