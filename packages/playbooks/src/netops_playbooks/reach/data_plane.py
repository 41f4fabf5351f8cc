"""Why packets die although every table leads there."""

import re
from collections.abc import Sequence
from ipaddress import ip_address, ip_network
from itertools import pairwise

from netops_playbooks.findings import Finding, finding
from netops_playbooks.reach.adjacencies import State, mtu_mismatch
from netops_playbooks.reach.network import Link, Network
from netops_playbooks.reach.walk import Walk
from netops_playbooks.records import Seen, cite, claim
from netops_types import CauseKind
from netops_types.router_facts import FirewallRule, Hop, Probe

FULL_PACKET = 1500


def _paths(walks: Sequence[Walk]) -> list[tuple[str, ...]]:
    return [path.routers for walk in walks for path in walk.paths]


def _links_on(network: Network, walks: Sequence[Walk]) -> list[Link]:
    steps = {frozenset(step) for routers in _paths(walks) for step in pairwise(routers)}
    return [link for link in network.links if frozenset(end.record.device for end in link) in steps]


def small_mtu(network: Network, walks: Sequence[Walk]) -> Finding | None:
    for link in _links_on(network, walks):
        if small := [end for end in link if (end.record.mtu or FULL_PACKET) < FULL_PACKET]:
            ends = [end.record.device for end in link]
            proof = [
                claim(
                    f"{end.record.port} of {end.record.device} has an MTU of {end.record.mtu}.",
                    cite(end, "mtu"),
                )
                for end in small
            ]
            headline = f"The link between {' and '.join(ends)} cannot carry full-size packets."
            step = "Raise its MTU, or clamp TCP's segment size there."
            return mtu_mismatch(link, network) or finding(
                CauseKind.MTU_MISMATCH, ends, headline, proof, step, confidence="medium"
            )
    return None


def not_forwarding(state: State, walks: Sequence[Walk]) -> Finding | None:
    transit = {router for routers in _paths(walks) for router in routers[1:-1]}
    for seen in state.routers:
        name = seen.record.name
        if name in transit and (seen.record.detail or {}).get("forwarding") is False:
            proof = [claim(f"{name} has IP forwarding turned off.", cite(seen, "detail"))]
            return finding(
                CauseKind.FORWARDING_DISABLED,
                [name],
                f"{name} does not forward packets.",
                proof,
                f"On {name}: sysctl net.ipv4.ip_forward=1",
            )
    return None


def dropped_by_rule(
    before: Sequence[Seen[FirewallRule]],
    after: Sequence[Seen[FirewallRule]],
    walks: Sequence[Walk],
    lost: int,
    *,
    is_partial: bool,
) -> Finding | None:
    """A counter that grew while the probes were lost is a witness. A rule that only looks as if it matches is less."""

    def key(rule: FirewallRule) -> tuple[str, ...]:
        return rule.device, rule.table, rule.chain, rule.rule

    counted = {key(seen.record): seen.record.packets or 0 for seen in before}
    on_path = {router for routers in _paths(walks) for router in routers}
    addresses = [walk.destination for walk in walks]
    suspects = [
        (seen, (seen.record.packets or 0) - counted.get(key(seen.record), 0) >= lost)
        for seen in after
        if seen.record.device in on_path
        and seen.record.action in ("drop", "reject")
        and seen.record.enabled is not False
        and _could_match(seen.record.rule, addresses)
    ]
    suspects = [(seen, grew) for seen, grew in suspects if grew] or [
        pair for pair in suspects if pair[0].record.packets is None
    ]
    if not suspects:
        return None
    seen, grew = suspects[0]
    rule = seen.record
    return finding(
        CauseKind.PACKET_LOSS if is_partial else CauseKind.FIREWALL_DROP,
        [rule.device],
        f"A firewall rule on {rule.device} drops {'some of ' * is_partial}the traffic.",
        [
            claim(
                f"{rule.device} has a rule that drops packets{', and its counter rose with the probes' * grew}.",
                cite(seen, "action", "packets"),
            )
        ],
        f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
        confidence="high" if grew and len({each.record.device for each, _ in suspects}) == 1 else "medium",
    )


def dropping_in_transit(network: Network, state: State, session: Finding) -> Finding | None:
    """A session between distant routers dies of what a router between them drops."""
    addresses = [address for router in session.devices if (address := network.address_of(router))]
    for seen in state.firewall:
        rule = seen.record
        is_dropping = (
            rule.action in ("drop", "reject") and rule.packets and _could_match(rule.rule, addresses)
        )
        if is_dropping and rule.device not in session.devices and (rule.hook or rule.chain) == "forward":
            return finding(
                CauseKind.PACKET_LOSS if "random" in rule.rule else CauseKind.FIREWALL_DROP,
                [rule.device],
                f"A firewall rule on {rule.device} drops traffic, and probably the BGP session with it.",
                [
                    claim(f"{rule.device} has a rule that has dropped packets.", cite(seen, "packets")),
                    *session.claims[:1],
                ],
                f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}.",
                confidence="medium",
            )
    return None


def _could_match(rule: str, addresses: Sequence[str]) -> bool:
    """Whether it could drop a ping between the addresses."""
    if re.search(r"\b(?:tcp|udp|invalid)\b", rule):
        return False
    named = re.findall(r"\d+\.\d+\.\d+\.\d+(?:/\d+)?", rule)
    return (
        not named
        or "!=" in rule
        or any(ip_address(own) in ip_network(net, strict=False) for net in named for own in addresses)
    )


async def where_it_dies(network: Network, walks: Sequence[Walk], probe: Seen[Probe]) -> Finding | None:
    """No check knows why. A router answers a traceroute before it forwards, so the last to answer is the suspect."""
    sent = probe.record
    hops = await network.of_one(
        sent.device, "traceroute", Hop, device=sent.device, target=sent.target, source=sent.source
    )
    answered = [seen for seen in hops or () if network.owner(seen.record.address)]
    if not hops or sent.received:
        return None
    last = answered[-1] if answered else None
    router = network.owner(last.record.address) if last else sent.device
    assert router
    port = network.port_with(last.record.address if last else sent.source)
    proof = (
        [claim(f"{last.record.address} is the last hop that answers.", cite(last, "address"))] if last else []
    )
    proof += [claim(f"{router} has that address.", cite(port, "addresses"))] if port and last else []
    following = next(
        (routers[routers.index(router) + 1] for routers in _paths(walks[:1]) if router in routers[:-1]), None
    )
    # A rule that sends packets past the main table is on record, but not what it does to them.
    ruled = [
        name
        for name in (router, following)
        if name
        and any(
            note.startswith(f"{name} has the rule") or f" {name} has the rule" in note
            for note in network.notes
        )
    ]
    blamed = ruled[:1] or [name for name in (router, following) if name]
    shown = [
        claim(f"{name} is on the path.", cite(walks[0].best[name], "action"))
        for name in blamed
        if name in walks[0].best and name != router
    ]
    return finding(
        CauseKind.OTHER,
        blamed,
        f"The tables lead there, but packets die at {' or just after it, at '.join(blamed)}. The reason is unknown.",
        proof + shown,
        f"Capture on {blamed[0]}, and read its policy rules and traffic control: ip rule; tc filter show",
        confidence="medium",
    )
