"""Comparing the two ends of each OSPF link."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, OBSERVED, inferred
from netops_playbooks.findings import Finding, finding
from netops_playbooks.reach import firewall, links
from netops_playbooks.reach.network import Network
from netops_playbooks.reach.topology import Link, ends_of, key_of
from netops_types import CauseKind, Claim
from netops_types.facts import Port
from netops_types.router_facts import ConfigSection, OspfInterface

Side = Seen[OspfInterface]
_PACKETS = r"ospf|(?:protocol|l4proto) 89\b|224\.0\.0\.[56]\b"


def side_of(network: Network, port: Seen[Port]) -> Side | None:
    return next((s for s in network.ospf if (s.record.device, s.record.interface) == key_of(port)), None)


def is_adjacent(network: Network, link: Link) -> bool:
    def hears(near: Seen[Port], far: Seen[Port]) -> bool:
        return any(
            peer.protocol == "ospf"
            and peer.up
            and (peer.device, peer.interface or key_of(near)[1]) == key_of(near)
            and network.map.far_end(peer) == far.record.device
            for peer in (seen.record for seen in network.peers)
        )

    return hears(*link) and hears(*link[::-1])


def waiting_claim(side: Side) -> Claim:
    own = side.record
    return side.shows(
        f"{own.device} runs OSPF on {own.interface}, with {own.neighbors} neighbours.", "neighbors"
    )


async def fault_on(link: Link, network: Network) -> Finding | None:
    sides, ends = [side_of(network, end) for end in link], ends_of(link)
    active = [side for side in sides if side and not side.record.passive]
    if not active:
        return None

    def differs(
        kind: CauseKind, what: str, field: str, read: Callable[[OspfInterface], object]
    ) -> Finding | None:
        return _differs(link, active, network, kind, what, field, read)

    # With two types the adjacency may come up, and no route crosses it.
    types = differs(
        CauseKind.OSPF_ADJACENCY_DOWN, "network type", "network_type", lambda side: side.network_type
    )
    if is_adjacent(network, link):
        return types
    waiting = waiting_claim(active[0])
    if len(active) == 1:
        return _one_sided(link, sides, network, waiting)
    area = differs(CauseKind.OSPF_AREA_MISMATCH, "area", "area", lambda side: side.area)
    return (
        # An area may rightly have one link, so being alone in it proves nothing.
        (area and replace(area, entities=tuple(dict.fromkeys([*area.entities, *ends]))))
        or differs(
            CauseKind.OSPF_TIMER_MISMATCH,
            "hello and dead timers",
            "dead_s",
            lambda side: f"{side.hello_s or 0:g} and {side.dead_s:g} s",
        )
        or next((found for found in duplicate_ids(network) if found.devices == set(ends)), None)
        or firewall.blocking(network, ends, _PACKETS, waiting)
        or _authentication(link, active, await network.configuration(ends))
        or links.mtu_mismatch(link, network)
        or links.subnet_mismatch(link)
        or types
        or links.wrong_neighbour_entry(link, network)
        or firewall.blocking(network, ends, None, waiting)
        or finding(
            CauseKind.OSPF_ADJACENCY_DOWN,
            ends,
            f"OSPF between {' and '.join(ends)} is not up, and the reason is unknown.",
            map(waiting_claim, active),
            f"Compare their keys, and ping across the link. On {ends[0]}: debug ospf packet hello",
            basis=inferred("Nothing shows why the adjacency is down."),
        )
    )


def _one_sided(link: Link, sides: Sequence[Side | None], network: Network, waiting: Claim) -> Finding | None:
    ends = ends_of(link)
    port, side = next(pair for pair in zip(link, sides, strict=True) if not pair[1] or pair[1].record.passive)
    router, where = port.record.device, links.port_name(port)
    sessions = (seen.record for seen in network.sessions)
    if any(s.local_as != s.remote_as and {s.device, network.map.far_end(s)} == set(ends) for s in sessions):
        return None  # between two autonomous systems, nobody was meant to answer
    if side:
        return finding(
            CauseKind.OSPF_PASSIVE,
            [router],
            f"{where} is passive, so OSPF forms no adjacency there.",
            [side.shows(f"{where} is passive.", "passive"), waiting],
            f"On {router}, under interface {port.record.port}: no ip ospf passive",
            between=ends,
            basis=OBSERVED,
        )
    peers = (seen.record for seen in network.peers)
    if any(
        p.protocol == "ospf" and p.up and p.device == router and network.map.far_end(p) in ends for p in peers
    ):
        return None  # a platform that lists its neighbours, and not its interfaces
    return (
        links.stopped_daemon(network, router, "ospfd", waiting, ends)
        or links.subnet_mismatch(link)
        or finding(
            CauseKind.OSPF_ADJACENCY_DOWN,
            [router],
            f"{router} shows no OSPF on {port.record.port}, and its neighbour runs it.",
            [waiting, port.shows(f"{where} faces it.", "addresses")],
            f"On {router}: show ip ospf interface {port.record.port}",
            basis=inferred("Nothing shows that OSPF is meant to run there."),
            between=ends,
        )
    )


def _differs(
    link: Link,
    sides: Sequence[Side],
    network: Network,
    kind: CauseKind,
    what: str,
    field: str,
    read: Callable[[OspfInterface], object],
) -> Finding | None:
    def known(seen: Side) -> bool:
        own = seen.record
        return getattr(own, field) is not None and own.network_type != "LOOPBACK" and not own.passive

    values, ends = [read(side.record) for side in sides if known(side)], ends_of(link)
    if len(set(values)) < 2:
        return None
    return finding(
        kind,
        links.odd_end(link, values, Counter(read(seen.record) for seen in network.ospf if known(seen))),
        f"{' and '.join(ends)} disagree on the OSPF {what} of their link.",
        [
            s.shows(f"{s.record.interface} of {s.record.device} has the {what} {read(s.record)}.", field)
            for s in sides
        ],
        f"Give both ends the same {what}.",
        between=ends,
        basis=CORROBORATED,
    )


def _authentication(
    link: Link, sides: Sequence[Side], sections: Sequence[Seen[ConfigSection]]
) -> Finding | None:
    """Keys are masked, so only the method can be compared."""

    def method(side: OspfInterface) -> tuple[str, Seen[ConfigSection] | None]:
        area = (side.area or "").split(" ")[0]
        settings = {
            f"interface {side.interface}": r"ip ospf authentication(?: (\S+)|$)",
            "router ospf": rf"area (?:{area}|{area.removeprefix('0.0.0.')}) authentication(?: (\S+)|$)",
        }
        for title, setting in settings.items():
            for seen in (s for s in sections if (s.record.device, s.record.section) == (side.device, title)):
                for found in filter(None, (re.match(setting, line) for line in seen.record.lines)):
                    return found[1] or "simple", seen
        return "null", None

    methods, ends = [method(side.record) for side in sides], ends_of(link)
    if methods[0][0] == methods[1][0] or {seen.record.device for seen in sections} != set(ends):
        return None
    return finding(
        CauseKind.OSPF_ADJACENCY_DOWN,
        ends,
        f"{' and '.join(ends)} do not authenticate OSPF in the same way on their link.",
        [
            *(seen.shows(f"{seen.record.device} sets a method.", "section") for _, seen in methods if seen),
            *map(waiting_claim, sides),
        ],
        f"Give {' and '.join(map(links.port_name, link))} the same method and key.",
        basis=CORROBORATED,
    )


def duplicate_ids(network: Network) -> Iterator[Finding]:
    users: defaultdict[str, dict[str, Side]] = defaultdict(dict)
    for side in network.ospf:
        if side.record.router_id not in (None, "0.0.0.0"):
            users[str(side.record.router_id)][side.record.device] = side
    for router_id, sides in users.items():
        if len(sides) > 1:
            borrowers = [name for name in sides if name not in network.map.owners(router_id)]
            yield finding(
                CauseKind.OSPF_ADJACENCY_DOWN,
                borrowers or sides,
                f"{' and '.join(sides)} have the same OSPF router id, {router_id}.",
                [side.shows(f"{name} has the id {router_id}.", "router_id") for name, side in sides.items()],
                "Give each its own id, then: clear ip ospf process",
                between=sides,
                basis=CORROBORATED,
            )
