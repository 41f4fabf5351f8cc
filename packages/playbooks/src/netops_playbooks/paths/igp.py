"""Comparing the two ends of each link, setting by setting, in a protocol that has no module of its own."""

from collections import Counter

from netops_network.routed import Link, ends_of, key_of
from netops_network.tables import Seen
from netops_playbooks.checks.ports import port_name
from netops_playbooks.confidence import CORROBORATED, OBSERVED, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths import firewall, links
from netops_playbooks.paths.links import LinkFault
from netops_playbooks.paths.routers import RoutedNetwork
from netops_types import CauseKind, Claim
from netops_types.capabilities import PROTOCOL_PORTS
from netops_types.host_facts import ProtocolPort

Side = Seen[ProtocolPort]
_MATTER_WHEN_UP = ("network_type", "area_password", "domain_password", "metric_style")
# Each protocol's name and daemon, and the one family that it carries.
_PROTOCOLS = {"isis": ("IS-IS", "isisd", None), "ospf6": ("OSPFv3", "ospf6d", 6)}


async def faults(network: RoutedNetwork, version: int | None) -> list[LinkFault]:
    daemons = {name for seen in network.devices for name in (seen.record.detail or {}).get("daemons") or ()}
    wanted = [
        id
        for id, (_, daemon, only) in _PROTOCOLS.items()
        if daemon in daemons and (only or version) == (version or only)
    ]
    every = await network.of_all(PROTOCOL_PORTS()) if wanted else []
    found = []
    for protocol in wanted:
        sides = {
            (seen.record.device, seen.record.port): seen for seen in every if seen.record.protocol == protocol
        }
        live = (link for link in network.map.links if not links.dead_ports(link))
        causes = (
            _fault_on(network, link, [sides.get(key_of(end)) for end in link], [*sides.values()])
            for link in live
        )
        found += [LinkFault(cause, "isis" if protocol == "isis" else "ospf") for cause in causes if cause]
    return found


def _waiting(side: Side) -> Claim:
    own = side.record
    return side.shows(
        f"{own.device} has {own.neighbors} {own.protocol} neighbours on {own.port}.", "neighbors"
    )


def _fault_on(
    network: RoutedNetwork, link: Link, sides: list[Side | None], every: list[Side]
) -> Finding | None:
    active, ends = [side for side in sides if side and not side.record.passive], ends_of(link)
    if not active or all(side.record.neighbors for side in active):
        return (_differs(link, active, every) or _drained(link, active)) if len(active) == 2 else None
    name, daemon, _ = _PROTOCOLS[active[0].record.protocol]
    waiting = _waiting(active[0])
    if len(active) == 1:
        port, side = next(pair for pair in zip(link, sides, strict=True) if pair[1] is not active[0])
        router = port.record.device
        if network.has_ebgp_between(ends):
            return None  # between two autonomous systems, nobody was meant to answer
        kind = CauseKind.OSPF_PASSIVE if side and daemon == "ospf6d" else CauseKind.SETTING_MISMATCH
        return links.stopped_daemon(network, router, daemon, waiting, ends) or blame(
            kind, [router], between=ends
        ).because(
            f"{name} is {'passive' if side else 'not on'} at {port_name(port)}, and its neighbour runs it.",
            [
                side.shows(f"{port_name(port)} is passive.", "passive")
                if side
                else links.address_claim(port),
                waiting,
            ],
            f"Turn {name} on for {port_name(port)}.",
            basis=OBSERVED if side else inferred(f"Nothing shows that {name} is meant to run there."),
        )
    return (
        links.mtu_mismatch(link, network)
        or _differs(link, active, every)
        or links.subnet_mismatch(link)
        or firewall.blocking(network, ends, "ospf" if daemon == "ospf6d" else None, waiting)
        or blame(CauseKind.OSPF_ADJACENCY_DOWN if daemon == "ospf6d" else CauseKind.OTHER, ends).because(
            f"{name} between {' and '.join(ends)} is not up, and the reason is unknown.",
            map(_waiting, active),
            "Compare their keys, and ping across the link.",
            basis=inferred("Nothing shows why the adjacency is down."),
        )
    )


def _drained(link: Link, sides: list[Side]) -> Finding | None:
    for side in (each for each in sides if each.record.drained):
        router, name = side.record.device, _PROTOCOLS[side.record.protocol][0]
        return blame(CauseKind.ROUTE_NOT_ANNOUNCED, [router], between=ends_of(link), harmless=True).because(
            f"{router} is drained: it says in {name} that it carries no transit.",
            [side.shows(f"{router} has that setting.", "drained")],
            f"If the work on {router} is over, take away its overload bit or stub-router statement.",
            basis=inferred("It may be meant, and another way be at fault."),
        )
    return None


def _differs(link: Link, sides: list[Side], every: list[Side]) -> Finding | None:
    """Where the adjacency is up, only a few settings keep routes from crossing it."""
    near, far = (side.record.settings for side in sides)
    is_up, ends = all(side.record.neighbors for side in sides), ends_of(link)
    for setting in (each for each in near if far.get(each, near[each]) != near[each]):
        if is_up and setting not in _MATTER_WHEN_UP:
            continue
        values = [near[setting], far[setting]]
        everywhere = Counter[object](
            side.record.settings.get(setting) for side in every if not side.record.passive
        )
        what = f"{_PROTOCOLS[sides[0].record.protocol][0]} {setting.replace('_', ' ')}"
        rarer = [
            name
            for name, value in zip(ends, values, strict=True)
            if everywhere[value] == min(map(everywhere.__getitem__, values))
        ]
        return blame(CauseKind.SETTING_MISMATCH, rarer, between=ends).because(
            f"{' and '.join(ends)} disagree on the {what} of their link: {' and '.join(values)}.",
            [
                s.shows(f"{s.record.port} of {s.record.device} has {value}.")
                for s, value in zip(sides, values, strict=True)
            ],
            f"Give both ends the same {what}.",
            basis=CORROBORATED,
        )
    return None
