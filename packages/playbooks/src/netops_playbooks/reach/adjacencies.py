"""Comparing the two ends of every link and peering. These findings say nothing yet of whose traffic suffers."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from netops_playbooks.findings import Finding, finding
from netops_playbooks.reach.network import Link, Network
from netops_playbooks.records import Seen, cite, claim
from netops_types import CauseKind, Claim
from netops_types.facts import Device
from netops_types.router_facts import FirewallRule, OspfInterface, Peer


@dataclass(frozen=True)
class State:
    routers: Sequence[Seen[Device]]
    peers: Sequence[Seen[Peer]]
    ospf: Sequence[Seen[OspfInterface]]
    firewall: Sequence[Seen[FirewallRule]]

    def stopped(self, router: str, daemon: str) -> Seen[Device] | None:
        running = (
            (seen, (seen.record.detail or {}).get("daemons"))
            for seen in self.routers
            if seen.record.name == router
        )
        return next((seen for seen, daemons in running if daemons and daemon not in daemons), None)


def broken_adjacencies(network: Network, state: State) -> list[Finding]:
    on_links = [
        found for link in network.links if (found := _dead_link(link) or _ospf_fault(link, network, state))
    ]
    dead = {
        found.devices for found in on_links if found.kind in (CauseKind.LINK_DOWN, CauseKind.PORT_DISABLED)
    }
    return on_links + [found for found in _bgp_faults(network, state) if found.devices not in dead]


def odd_end(link: Link, values: Sequence[object], everywhere: Counter[object]) -> list[str]:
    """The end whose value no other port has. If that does not decide, both."""
    routers = [end.record.device for end in link]
    odd = [router for router, value in zip(routers, values, strict=True) if everywhere[value] == 1]
    return odd if len(odd) == 1 else routers


def mtu_mismatch(link: Link, network: Network) -> Finding | None:
    near, far = (end.record for end in link)
    if not (near.mtu and far.mtu and near.mtu != far.mtu):
        return None
    everywhere = Counter[object](end.record.mtu for each in network.links for end in each)
    return finding(
        CauseKind.MTU_MISMATCH,
        odd_end(link, [near.mtu, far.mtu], everywhere),
        f"The link between {near.device} and {far.device} has two MTUs: {near.mtu} and {far.mtu}.",
        [
            claim(
                f"{end.record.port} of {end.record.device} has an MTU of {end.record.mtu}.", cite(end, "mtu")
            )
            for end in link
        ],
        f"Give {near.port} of {near.device} and {far.port} of {far.device} the same MTU.",
        between=[near.device, far.device],
    )


def _dead_link(link: Link) -> Finding | None:
    ends = [end.record.device for end in link]
    for end in (end for end in link if end.record.enabled is False):
        where = f"{end.record.port} of {end.record.device}"
        proof = [claim(f"{where} is disabled.", cite(end, "enabled"))]
        step = f"Find out why {where} was shut down, then enable it."
        return finding(
            CauseKind.PORT_DISABLED, [end.record.device], f"{where} is shut down.", proof, step, between=ends
        )
    if down := [end for end in link if end.record.up is False]:
        proof = [claim(f"{end.record.port} of {end.record.device} is down.", cite(end, "up")) for end in down]
        return finding(
            CauseKind.LINK_DOWN,
            ends,
            f"The link between {' and '.join(ends)} is down.",
            proof,
            "Check its cable and optics.",
        )
    return None


def _ospf_fault(link: Link, network: Network, state: State) -> Finding | None:
    ends = [end.record.device for end in link]
    by_port = {(seen.record.device, seen.record.interface): seen for seen in state.ospf}
    sides = [by_port.get((end.record.device, str(end.record.port))) for end in link]
    active = [side for side in sides if side and not side.record.passive]
    heard = [
        s
        for s in state.peers
        if s.record.protocol == "ospf" and {s.record.device, network.owner(s.record.peer)} == set(ends)
    ]
    if not active or (len(heard) > 1 and all(seen.record.up for seen in heard)):
        return _network_type(link, sides, state) if active else None

    waiting = claim(
        f"{active[0].record.device} runs OSPF on {active[0].record.interface}, "
        f"with {active[0].record.neighbors} neighbours there.",
        cite(active[0], "neighbors"),
    )
    for end, side in zip(link, sides, strict=True):
        router, port = end.record.device, end.record.port
        if side and side.record.passive:
            proof = [claim(f"{port} of {router} is passive.", cite(side, "passive")), waiting]
            return finding(
                CauseKind.OSPF_PASSIVE,
                [router],
                f"{port} of {router} is passive, so OSPF forms no adjacency there.",
                proof,
                f"On {router}, under interface {port}: no ip ospf passive",
                between=ends,
            )
        if side is None:
            if stopped := _stopped(state, router, "ospfd", waiting, ends):
                return stopped
            proof = [waiting, claim(f"{port} of {router} faces it.", cite(end, "addresses"))]
            # Routers often run OSPF towards a neighbour that was never meant to answer.
            return finding(
                CauseKind.OSPF_ADJACENCY_DOWN,
                [router],
                f"{router} does not run OSPF on {port}, and its neighbour does.",
                proof,
                f"On {router}: show ip ospf interface {port}",
                confidence="medium",
                between=ends,
            )

    differences = (
        _differs(link, active, state, CauseKind.OSPF_AREA_MISMATCH, "area", "area", lambda side: side.area),
        _differs(
            link,
            active,
            state,
            CauseKind.OSPF_TIMER_MISMATCH,
            "hello and dead timers",
            "dead_s",
            lambda side: f"{side.hello_s:g} and {side.dead_s:g} s",
        ),
        mtu_mismatch(link, network),
        _blocked(state, ends, ("ospf", "protocol 89", "l4proto 89", "224.0.0.5"), waiting),
    )
    return next(filter(None, differences), None) or finding(
        CauseKind.OSPF_ADJACENCY_DOWN,
        ends,
        f"OSPF between {' and '.join(ends)} is not up, and the reason is unknown.",
        [
            waiting,
            claim(
                f"{active[-1].record.device} runs it on {active[-1].record.interface}.",
                cite(active[-1], "area"),
            ),
        ],
        f"Compare authentication and router ids. On {ends[0]}: debug ospf packet hello",
        confidence="medium",
    )


def _network_type(link: Link, sides: Sequence[Seen[OspfInterface] | None], state: State) -> Finding | None:
    """The adjacency comes up, and no route crosses it."""
    known = [side for side in sides if side]
    return _differs(
        link,
        known,
        state,
        CauseKind.OSPF_ADJACENCY_DOWN,
        "network type",
        "network_type",
        lambda side: side.network_type,
    )


def _differs(
    link: Link,
    sides: Sequence[Seen[OspfInterface]],
    state: State,
    kind: CauseKind,
    what: str,
    field: str,
    read: Callable[[OspfInterface], object],
) -> Finding | None:
    def known(seen: Seen[OspfInterface]) -> bool:
        return getattr(seen.record, field) is not None and seen.record.network_type != "LOOPBACK"

    values, ends = [read(side.record) for side in sides if known(side)], [end.record.device for end in link]
    if len(set(values)) < 2:
        return None
    return finding(
        kind,
        odd_end(link, values, Counter(read(seen.record) for seen in state.ospf if known(seen))),
        f"{' and '.join(ends)} disagree on the OSPF {what} of their link.",
        [
            claim(
                f"{s.record.interface} of {s.record.device} has the {what} {read(s.record)}.", cite(s, field)
            )
            for s in sides
        ],
        f"Give both ends the same {what}.",
        between=ends,
    )


def _stopped(state: State, router: str, daemon: str, symptom: Claim, ends: Sequence[str]) -> Finding | None:
    seen = state.stopped(router, daemon)
    proof = (
        [claim(f"{daemon} is not among the daemons of {router}.", cite(seen, "detail")), symptom]
        if seen
        else []
    )
    step = f"On {router}, read FRR's log for a crash, then: systemctl restart frr"
    return (
        finding(
            CauseKind.DAEMON_DOWN,
            [router],
            f"{daemon} is not running on {router}.",
            proof,
            step,
            between=ends,
        )
        if seen
        else None
    )


def _blocked(state: State, ends: Sequence[str], signs: Sequence[str], symptom: Claim) -> Finding | None:
    for seen in state.firewall:
        rule = seen.record
        if (
            rule.device in ends
            and rule.action in ("drop", "reject")
            and rule.packets != 0
            and any(sign in f"{rule.rule} " for sign in signs)
        ):
            proof = [
                claim(f"{rule.device} has a rule that drops it.", cite(seen, "packets", "action")),
                symptom,
            ]
            headline = f"A firewall rule on {rule.device} blocks routing between {' and '.join(ends)}."
            step = f"On {rule.device}, review the rule '{rule.rule}' in chain {rule.chain}."
            return finding(
                CauseKind.FIREWALL_DROP,
                [rule.device],
                headline,
                proof,
                step,
                confidence="high" if rule.packets else "medium",
                between=ends,
            )
    return None


def _bgp_faults(network: Network, state: State) -> Iterator[Finding]:
    sessions = [seen for seen in state.peers if seen.record.protocol == "bgp" and not seen.record.vrf]
    done = set()
    for seen in (seen for seen in sessions if seen.record.up is False):
        here, there = seen.record.device, network.owner(seen.record.peer)
        ends = [here, there] if there else [here]
        if (key := frozenset([here, there or seen.record.peer])) not in done:
            done.add(key)
            back = next(
                (s for s in sessions if s.record.device == there and network.owner(s.record.peer) == here),
                None,
            )
            own_as = {s.record.device: s for s in sessions if s.record.local_as}
            yield _bgp_fault([seen, back] if back else [seen], ends, own_as, network, state)


def _bgp_fault(
    sides: list[Seen[Peer]], ends: list[str], own_as: dict[str, Seen[Peer]], network: Network, state: State
) -> Finding:
    first = sides[0].record
    down = claim(
        f"The BGP session from {first.device} to {first.peer} is {first.state}.",
        cite(sides[0], "up", "last_error"),
    )
    for side in sides:
        peer, router = side.record, side.record.device
        under = f"On {router}, under router bgp {peer.local_as}:"
        if peer.shutdown:
            proof = [claim(f"{router} has shut down its peer {peer.peer}.", cite(side, "shutdown"))]
            return finding(
                CauseKind.BGP_SHUTDOWN,
                [router],
                f"{router} has shut down its BGP session to {peer.peer}.",
                proof,
                f"Find out why. {under} no neighbor {peer.peer} shutdown",
                between=ends,
            )
        other = own_as.get(network.owner(peer.peer) or "")
        if other and peer.remote_as and peer.remote_as != other.record.local_as:
            real = other.record
            proof = [
                claim(f"{router} expects AS {peer.remote_as} at {peer.peer}.", cite(side, "remote_as")),
                claim(f"{real.device} is in AS {real.local_as}.", cite(other, "local_as")),
            ]
            headline = f"{router} has the wrong AS number for its BGP peer {real.device}."
            return finding(
                CauseKind.BGP_AS_MISMATCH,
                [router],
                headline,
                proof,
                f"{under} neighbor {peer.peer} remote-as {real.local_as}",
                between=ends,
            )
    known = _blocked(state, ends, ("179 ", "bgp "), down) or _stopped(state, ends[-1], "bgpd", down, ends)
    said = f": {first.last_error}" if first.last_error else ""
    return known or finding(
        CauseKind.BGP_SESSION_DOWN,
        ends,
        f"The BGP session between {first.device} and {ends[-1] if len(ends) > 1 else first.peer} is down{said}.",
        [down, *(claim(f"So is the one from {s.record.device}.", cite(s, "up")) for s in sides[1:])],
        f"Compare both ends' passwords and addresses. On {first.device}: show bgp neighbors {first.peer}",
        confidence="medium",
    )
