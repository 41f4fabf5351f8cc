"""Comparing the two ends of each OSPF link."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from netops_network.routed import Link, ends_of, key_of
from netops_network.tables import Seen
from netops_playbooks.checks.ports import port_name
from netops_playbooks.confidence import CORROBORATED, OBSERVED, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths import firewall, links
from netops_playbooks.paths.routers import RoutedNetwork
from netops_routing.running.statements import ospf_authentication
from netops_types import CauseKind, Claim
from netops_types.capabilities import PEERS
from netops_types.facts import Port
from netops_types.router_facts import ConfigSection, OspfInterface

Side = Seen[OspfInterface]
# What both ends must agree on, by its last field.
_SETTINGS: dict[str, tuple[CauseKind, str, Callable[[OspfInterface], object]]] = {
    "network_type": (CauseKind.OSPF_ADJACENCY_DOWN, "network type", lambda side: side.network_type),
    "area": (CauseKind.OSPF_AREA_MISMATCH, "area", lambda side: side.area),
    "dead_s": (CauseKind.OSPF_TIMER_MISMATCH, "timers", lambda s: f"{s.hello_s or 0:g} and {s.dead_s:g} s"),
}


def side_of(network: RoutedNetwork, port: Seen[Port]) -> Side | None:
    return next((s for s in network.ospf if (s.record.device, s.record.interface) == key_of(port)), None)


def is_adjacent(network: RoutedNetwork, link: Link) -> bool:
    def hears(near: Seen[Port], far: Seen[Port]) -> bool:
        peers = (seen.record for seen in network.peers if seen.record.protocol == "ospf" and seen.record.up)
        there = (each for each in peers if (each.device, each.interface or key_of(near)[1]) == key_of(near))
        return any(network.map.far_end(each) == far.record.device for each in there)

    return hears(*link) and hears(*link[::-1])


def waiting_claim(side: Side) -> Claim:
    own = side.record
    text = f"{own.device} runs OSPF on {own.interface}, with {own.neighbors} neighbours."
    return side.shows(text, "neighbors")


async def fault_on(link: Link, network: RoutedNetwork) -> Finding | None:
    sides, ends = [side_of(network, end) for end in link], ends_of(link)
    active = [side for side in sides if side and not side.record.passive]
    if not active:
        return None
    # With two types the adjacency may come up, and no route crosses it.
    types = _differs(link, active, network, "network_type")
    if is_adjacent(network, link):
        return types
    heard = {seen.record.device for seen in network.peers if seen.record.protocol == "ospf"}
    if network.blind_spots and any(
        side.record.neighbors and side.record.device not in heard for side in active
    ):
        return None  # it has neighbours, and their list could not be read
    waiting = waiting_claim(active[0])
    if len(active) == 1:
        return _one_sided(link, sides, network, waiting)
    area = _differs(link, active, network, "area")
    return (
        # An area may rightly have one link, so being alone in it proves nothing.
        (area and replace(area, entities=tuple(dict.fromkeys([*area.entities, *ends]))))
        or _differs(link, active, network, "dead_s")
        or next((found for found in duplicate_ids(network) if found.affects == set(ends)), None)
        or firewall.blocking(network, ends, "ospf", waiting)
        or _authentication(link, active, await network.configuration(ends))
        or links.mtu_mismatch(link, network)
        or links.subnet_mismatch(link)
        or types
        or links.wrong_neighbour_entry(link, network)
        or firewall.blocking(network, ends, None, waiting)
        or blame(CauseKind.OSPF_ADJACENCY_DOWN, ends).because(
            f"OSPF between {' and '.join(ends)} is not up, and the reason is unknown.",
            map(waiting_claim, active),
            f"Compare their keys, and ping across the link. On {ends[0]}: debug ospf packet hello",
            basis=inferred("Nothing shows why the adjacency is down."),
        )
    )


def _one_sided(
    link: Link, sides: Sequence[Side | None], network: RoutedNetwork, waiting: Claim
) -> Finding | None:
    ends = ends_of(link)
    port, side = next(pair for pair in zip(link, sides, strict=True) if not pair[1] or pair[1].record.passive)
    router, where = port.record.device, port_name(port)
    if network.has_ebgp_between(ends) or not network.has(router, PEERS):
        return None  # of another autonomous system, or with no routing software, it was not meant to answer
    if side:
        return blame(CauseKind.OSPF_PASSIVE, [router], between=ends).because(
            f"{where} is passive, so OSPF forms no adjacency there.",
            [side.shows(f"{where} is passive.", "passive"), waiting],
            f"On {router}, under interface {port.record.port}: no ip ospf passive",
            basis=OBSERVED,
        )
    peers = (seen.record for seen in network.peers)
    adjacent = (each for each in peers if each.protocol == "ospf" and each.up and each.device == router)
    if network.blind_spots or any(network.map.far_end(each) in ends for each in adjacent):
        return None  # a platform that lists its neighbours, and not its interfaces
    known = links.stopped_daemon(network, router, "ospfd", waiting, ends) or links.subnet_mismatch(link)
    return known or blame(CauseKind.OSPF_ADJACENCY_DOWN, [router], between=ends).because(
        f"{router} shows no OSPF on {port.record.port}, and its neighbour runs it.",
        [waiting, port.shows(f"{where} faces it.", "addresses")],
        f"On {router}: show ip ospf interface {port.record.port}",
        basis=inferred("Nothing shows that OSPF is meant to run there."),
    )


def _differs(link: Link, sides: Sequence[Side], network: RoutedNetwork, field: str) -> Finding | None:
    kind, what, read = _SETTINGS[field]

    def known(seen: Side) -> bool:
        own = seen.record
        return getattr(own, field) is not None and own.network_type != "LOOPBACK" and not own.passive

    values, ends = [read(side.record) for side in sides if known(side)], ends_of(link)
    if len(set(values)) < 2:
        return None
    blamed = links.odd_end(link, values, Counter(read(seen.record) for seen in network.ospf if known(seen)))
    texts = [f"{s.record.interface} of {s.record.device} has the {what} {read(s.record)}." for s in sides]
    return blame(kind, blamed, between=ends).because(
        f"{' and '.join(ends)} disagree on the OSPF {what} of their link.",
        [side.shows(text, field) for side, text in zip(sides, texts, strict=True)],
        f"Give both ends the same {what}.",
        basis=CORROBORATED,
    )


def _authentication(
    link: Link, sides: Sequence[Side], sections: Sequence[Seen[ConfigSection]]
) -> Finding | None:
    """Keys are masked, so only the method can be compared."""
    records, ends = [seen.record for seen in sections], ends_of(link)
    methods = [ospf_authentication(side.record, records) for side in sides]
    setting = [seen for seen in sections if any(seen.record is section for _, section in methods)]
    if methods[0][0] == methods[1][0] or {seen.record.device for seen in sections} != set(ends):
        return None
    claims = [seen.shows(f"{seen.record.device} sets a method.", "section") for seen in setting]
    return blame(CauseKind.OSPF_ADJACENCY_DOWN, ends).because(
        f"{' and '.join(ends)} do not authenticate OSPF in the same way on their link.",
        [*claims, *map(waiting_claim, sides)],
        f"Give {' and '.join(map(port_name, link))} the same method and key.",
        basis=CORROBORATED,
    )


def duplicate_ids(network: RoutedNetwork) -> Iterator[Finding]:
    users: defaultdict[str, dict[str, Side]] = defaultdict(dict)
    for side in network.ospf:
        if side.record.router_id not in (None, "0.0.0.0"):
            users[str(side.record.router_id)][side.record.device] = side
    for router_id, sides in users.items():
        if len(sides) > 1:
            borrowers = [name for name in sides if name not in network.map.owners(router_id)]
            yield blame(CauseKind.OSPF_ADJACENCY_DOWN, borrowers or sides, between=sides).because(
                f"{' and '.join(sides)} have the same OSPF router id, {router_id}.",
                [side.shows(f"{name} has the id {router_id}.", "router_id") for name, side in sides.items()],
                "Give each its own id, then: clear ip ospf process",
                basis=CORROBORATED,
            )
