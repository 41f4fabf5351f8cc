"""Settings that kill packets although every table leads there."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from netops_network.routed import Link, ends_of, key_of
from netops_network.tables import Seen
from netops_playbooks.checks.ports import port_name
from netops_playbooks.confidence import CORROBORATED, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths import links
from netops_playbooks.paths.routers import RoutedNetwork
from netops_playbooks.paths.walk import Walk, route_claim
from netops_types import CauseKind
from netops_types.router_facts import ConfigSection

FULL_PACKET = 1500


def links_on(walks: Sequence[Walk]) -> list[Link]:
    found: dict[frozenset[tuple[str, str]], Link] = {}
    for link in (link for walk in walks for path in walk.paths for link in path.links):
        found.setdefault(frozenset(map(key_of, link)), link)
    return list(found.values())


def routers_on(walks: Sequence[Walk]) -> list[str]:
    return list(dict.fromkeys(name for walk in walks for path in walk.paths for name in path.routers))


def small_mtu(network: RoutedNetwork, walks: Sequence[Walk]) -> Finding | None:
    narrow = [
        link for link in links_on(walks) if any(0 < (end.record.mtu or 0) < FULL_PACKET for end in link)
    ]
    for link in narrow:
        if found := links.mtu_mismatch(link, network):
            return found
    for link in narrow:
        return blame(CauseKind.MTU_MISMATCH, ends_of(link)).because(
            f"The link between {' and '.join(ends_of(link))} cannot carry full-size packets.",
            map(links.mtu_claim, link),
            "Raise its MTU, or clamp TCP's segment size there.",
            basis=inferred("Both ends agree on the MTU, so what drops the packets is unknown."),
        )
    return None


def _forwarders(walks: Sequence[Walk]) -> set[str]:
    """All on the way, but for those that are themselves an end."""
    own = {name for walk in walks for name in walk.network.map.owners(walk.target.address)}
    return set(routers_on(walks)) - own - ({walks[0].start} if len(walks) == 1 else set())


def _not_forwarding(router: str, setting: str, proof: Seen[Any], field: str) -> Finding:
    return blame(CauseKind.FORWARDING_DISABLED, [router]).because(
        f"{router} does not forward packets.",
        [proof.shows(f"{router} has IP forwarding turned off.", field)],
        f"On {router}: sysctl {setting}=1",
        basis=CORROBORATED,
    )


async def kernel_setting(network: RoutedNetwork, walks: Sequence[Walk]) -> Finding | None:
    forwarders, version = _forwarders(walks), walks[0].target.version
    for device in network.devices:
        name = device.record.name
        if version == 4 and name in forwarders and (device.record.detail or {}).get("forwarding") is False:
            return _not_forwarding(name, "net.ipv4.ip_forward", device, "detail")
    sections = await network.configuration(routers_on(walks))
    settings = {seen.record.device: seen for seen in sections if seen.record.section == "kernel settings"}
    for walk, back, router, port in _arrivals(walks):
        if not (seen := settings.get(router)):
            continue
        setting = f"net.ipv4.conf.{port}.forwarding" if version == 4 else "net.ipv6.conf.all.forwarding"
        if router in forwarders and f"{setting} = 0" in seen.record.lines:
            return _not_forwarding(router, setting, seen, "lines")
        is_strict = any(f"net.ipv4.conf.{each}.rp_filter = 1" in seen.record.lines for each in (port, "all"))
        route = back.best.get(router) if back and version == 4 and is_strict else None
        ways_back = {hop.interface for hop in route.record.next_hops or ()} if route else set()
        if route and ways_back and port not in ways_back:
            return blame(CauseKind.FIREWALL_DROP, [router]).because(
                f"Strict reverse-path filtering on {router} drops traffic to {walk.target}: "
                f"it arrives on {port}, and the way back is by another port.",
                [seen.shows(f"{router} has rp_filter set to strict.", "lines"), route_claim(route)],
                f"Make the paths symmetric or, on {router}: sysctl net.ipv4.conf.{port}.rp_filter=2",
                basis=CORROBORATED,
            )
    return None


def _arrivals(walks: Sequence[Walk]) -> Iterator[tuple[Walk, Walk | None, str, str]]:
    for walk, back in zip(walks, reversed(walks), strict=True):
        for _, far in (link for path in walk.paths for link in path.links):
            yield walk, back if back is not walk else None, *key_of(far)


async def lossy_queue(network: RoutedNetwork, link: Link) -> Finding | None:
    """On a link that loses packets, or cannot be pinged across. Its counter may be old."""
    sections: list[Seen[ConfigSection]] = await network.configuration(ends_of(link))
    found = [
        (end, seen, queue[1])
        for end in link
        for seen in sections
        if (seen.record.device, seen.record.section) == (end.record.device, "kernel queues")
        for line in seen.record.lines
        if (queue := re.match(rf"dev {re.escape(str(end.record.port))} qdisc (\w+)", line))
    ]
    for end, seen, kind in found[:1]:
        router = end.record.device
        return blame(CauseKind.PACKET_LOSS, [each.record.device for each, _, _ in found]).because(
            f"The {kind} queue on {port_name(end)} drops packets.",
            [seen.shows(f"{router} has a {kind} queue there.", "lines")],
            f"On {router}: tc -s qdisc show dev {end.record.port}",
            basis=inferred("The queue's drops were not tied to this traffic."),
        )
    return None
