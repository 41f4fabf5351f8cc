"""What can be wrong with a link, whatever runs over it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from netops_network.graph import addresses_of, subnets_of
from netops_network.routed import Link, ends_of
from netops_network.tables import Seen
from netops_playbooks.checks.ports import at_ports, disabled_port, down_claim, port_name
from netops_playbooks.confidence import CORROBORATED, OBSERVED, corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths.routers import RoutedNetwork
from netops_types import CauseKind, Claim
from netops_types.facts import Port
from netops_types.router_facts import Peer


@dataclass(frozen=True)
class LinkFault:
    """A broken link, adjacency or session. It says nothing yet of whose traffic suffers."""

    finding: Finding
    layer: str
    """`link`, `ospf` or `bgp`."""
    unexplained: Seen[Peer] | None = None
    """A session that is down for no reason of its own, and may be a victim of the path below it."""
    vrfs: frozenset[tuple[str, str | None]] = frozenset()
    """Its routers, each with the VRF in which it lies."""


def odd_end(link: Link, values: Sequence[object], everywhere: Counter[object]) -> list[str]:
    """The end that alone differs from all other ports. If that does not decide, both."""
    odd = [router for router, value in zip(ends_of(link), values, strict=True) if everywhere[value] == 1]
    return odd if len(odd) == 1 and len(everywhere) == 2 else ends_of(link)


def dead_ports(ports: Sequence[Seen[Port]]) -> Finding | None:
    """Of the two ends of a link, or the one that we know."""
    ends = [port.record.device for port in ports]
    for disabled in filter(None, map(disabled_port, ports)):
        return replace(disabled, affects=frozenset(ends))
    down = [port for port in ports if port.record.up is False]
    if not down:
        return None
    found = blame(CauseKind.LINK_DOWN, ends).because(
        f"The link at {' and '.join(map(port_name, ports))} is down.",
        map(down_claim, down),
        "Check its cable and optics, and what is at its other end.",
        basis=corroborated_if(len(down) > 1, "Only one end was seen to be down."),
    )
    return at_ports(found, down)


def mtu_claim(port: Seen[Port]) -> Claim:
    return port.shows(f"{port_name(port)} has an MTU of {port.record.mtu}.", "mtu")


def address_claim(port: Seen[Port]) -> Claim:
    addresses = ", ".join(port.record.addresses or ["no address"])
    return port.shows(f"{port_name(port)} has {addresses}.", "addresses")


def mtu_mismatch(link: Link, network: RoutedNetwork) -> Finding | None:
    near, far = (end.record for end in link)
    # Junos's `mtu` counts the Ethernet header, and the others' does not.
    near_ip, far_ip = ((port.detail or {}).get("ip_mtu", port.mtu) for port in (near, far))
    if not (near.mtu and far.mtu) or near.mtu == far.mtu or near_ip == far_ip:
        return None
    everywhere = Counter[object](end.record.mtu for each in network.map.links for end in each)
    blamed = odd_end(link, [near.mtu, far.mtu], everywhere)
    return blame(CauseKind.MTU_MISMATCH, blamed, between=ends_of(link)).because(
        f"The link between {near.device} and {far.device} has two MTUs: {near.mtu} and {far.mtu}.",
        map(mtu_claim, link),
        f"Give {' and '.join(map(port_name, link))} the same MTU.",
        basis=CORROBORATED,
    )


def subnet_mismatch(link: Link) -> Finding | None:
    near, far = ({own.network for own in subnets_of(end) if own.version == 4} for end in link)
    if near & far or not (near or far):
        return None
    return blame(CauseKind.OTHER, ends_of(link)).because(
        f"{' and '.join(map(port_name, link))} face each other, and their addresses or masks do not agree.",
        map(address_claim, link),
        "Give both ends an address in one network, with one mask.",
        basis=inferred("Nothing shows which end is right."),
    )


def wrong_neighbour_entry(link: Link, network: RoutedNetwork) -> Finding | None:
    for near, far in (link, link[::-1]):
        theirs = {str(own.ip) for own in addresses_of(far)}
        for seen in network.hosts:
            host, real = seen.record, far.record.mac
            is_for_it = host.device == near.record.device and host.ip in theirs
            if any(
                name == host.device for name, _ in network.map.vrfs
            ):  # another VRF may have the address too
                is_for_it = is_for_it and host.port == near.record.port
            if is_for_it and host.mac and real not in (None, host.mac):
                sent = seen.shows(f"{host.device} sends {host.ip} to {host.mac}.", "mac")
                return blame(CauseKind.OTHER, [host.device], between=ends_of(link)).because(
                    f"{host.device} has the wrong MAC for {host.ip}, which is {far.record.device}.",
                    [sent, far.shows(f"{port_name(far)} has {real}.", "mac")],
                    f"Look for a static entry on {host.device}, or a second device with that address.",
                    basis=inferred("Nothing shows why the entry is wrong."),
                )
    return None


def stopped_daemon(
    network: RoutedNetwork, router: str, daemon: str, symptom: Claim | None, ends: Sequence[str]
) -> Finding | None:
    seen = network.stopped(router, daemon)
    if not seen:
        return None
    return blame(CauseKind.DAEMON_DOWN, [router], between=ends).because(
        f"{daemon if (seen.record.detail or {}).get('daemons') else 'FRR'} is not running on {router}.",
        [seen.shows(f"{daemon} is not among the daemons of {router}.", "detail"), symptom],
        f"On {router}, read FRR's log for a crash, then: systemctl restart frr",
        basis=OBSERVED,
    )
