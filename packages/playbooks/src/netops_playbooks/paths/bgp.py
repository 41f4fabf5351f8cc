"""Comparing the two ends of each BGP session that is down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from netops_network.routed import Link, ends_of, key_of
from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, OBSERVED, Basis, corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.notifications import stated_reason
from netops_playbooks.paths import firewall, links
from netops_playbooks.paths.links import LinkFault
from netops_playbooks.paths.routers import RoutedNetwork
from netops_types import CauseKind, Claim
from netops_types.facts import Port
from netops_types.router_facts import Peer

Session = Seen[Peer]
_COMPARE = "Compare both ends' passwords and addresses."


def detail(side: Session, key: str) -> Any:
    return (side.record.detail or {}).get(key)


def _stanza(peer: Peer) -> str:
    return f"router bgp {peer.local_as or ''}".strip() + (f", in VRF {peer.vrf}" if peer.vrf else "")


def port_of(network: RoutedNetwork, side: Session) -> Seen[Port] | None:
    """None for a peer that is several hops away."""
    peer = side.record
    if peer.interface or (peer.peer[:1].isalpha() and ":" not in peer.peer):
        return network.map.ports.get((peer.device, peer.interface or peer.peer))
    port = network.map.port_towards(peer.peer, peer.device, peer.vrf) if peer.peer[:1].isalnum() else None
    return port if port and port.record.vrf == peer.vrf else None


def way_back(network: RoutedNetwork, side: Session) -> Session | None:
    """The same session as its other end has it. Two routers may have several."""
    here, there, port = side.record.device, network.map.far_end(side.record), port_of(network, side)
    across = [key_of(far) for far in network.map.facing(*key_of(port))] if port else []

    def unlikeness(other: Session) -> tuple[bool, ...]:
        its = port_of(network, other)
        is_same_way = key_of(its) in across if its else not port
        is_same_family = (":" in other.record.peer) == (":" in side.record.peer)
        return (
            not is_same_family,
            not is_same_way,
            other.record.vrf != side.record.vrf,
            other.record.up != side.record.up,
        )

    back = [s for s in network.sessions if s.record.device == there and network.map.far_end(s.record) == here]
    return min(back, key=unlikeness, default=None)


def session_faults(network: RoutedNetwork) -> Iterator[LinkFault]:
    done: list[Session] = []
    for side in network.sessions:
        if side.record.up is False and side not in done:
            back = way_back(network, side)
            sides = [side, back] if back and not back.record.up else [side]
            done += sides
            fault = _fault(network, sides, is_spare=bool(back and back.record.up))
            yield replace(fault, vrfs=frozenset((each.record.device, each.record.vrf) for each in sides))


def _fault(network: RoutedNetwork, sides: list[Session], *, is_spare: bool) -> LinkFault:
    first, port = sides[0].record, port_of(network, sides[0])
    there = network.map.far_end(first)
    ends = [first.device, there] if there else [first.device]
    states = [
        f"The BGP session from {s.record.device} to {s.record.peer} is {s.record.state}." for s in sides
    ]
    down = [side.shows(state, "up", "last_error") for side, state in zip(sides, states, strict=True)]
    across = network.map.facing(*key_of(port)) if port else []
    link: Link | None = next(((port, far) for far in across if port and far.record.device == there), None)
    known = (
        (port and links.dead_ports(link or [port]))
        or _misconfigured(network, sides, ends, down)
        or firewall.blocking(network, ends, "bgp", down[0], *(side.record.peer for side in sides))
        or (there and links.stopped_daemon(network, there, "bgpd", down[0], ends))
        or (link and links.wrong_neighbour_entry(link, network))
        or (port and not there and _lost_address(network, sides[0], port, down[0]))
    )
    if known:
        return LinkFault(known, "bgp")
    teller = next((side.record for side in sides if stated_reason(side.record.last_error)), first)
    said = f" {teller.device} last said: {teller.last_error}." if teller.last_error else ""
    kind, why, step = CauseKind.BGP_SESSION_DOWN, ", and the reason is unknown", _COMPARE
    unsure = "Nothing shows why the session is down."
    if there and len(sides) == 1 and not is_spare and not network.blind_spots:
        why = f", and {there} has no such session"
    elif reason := stated_reason(teller.last_error):
        # Where both ends were read, their settings have shown that an old error about those no longer holds.
        kind, why, step = kind if sides[1:] else reason.kind, f": {reason.meaning}", reason.step
        unsure = "That is why it last closed. Something else may keep it down."
    found = blame(kind, ends_of(link) if link else ends).because(
        f"The BGP session between {first.device} and {there or first.peer} is down{why}.{said}",
        [*down, *(links.address_claim(far) for far in network.map.ports_with(first.peer)[:1])],
        f"{step} On {first.device}: show bgp neighbors {first.peer}",
        basis=inferred(unsure),
    )
    return LinkFault(found, "bgp", unexplained=sides[0])


def _misconfigured(
    network: RoutedNetwork, sides: Sequence[Session], ends: list[str], down: list[Claim]
) -> Finding | None:
    def fault(blamed: list[str], headline: str, step: str, basis: Basis = CORROBORATED) -> Finding:
        proof = [side.shows(f"These are the settings of {side.record.device}.", "detail") for side in sides]
        return blame(CauseKind.BGP_SESSION_DOWN, blamed, between=ends).because(
            headline, [*down, *proof], step, basis=basis
        )

    for side in sides:
        peer, router = side.record, side.record.device
        under = f"On {router}, under {_stanza(peer)}:"
        if peer.shutdown:
            return blame(CauseKind.BGP_SHUTDOWN, [router], between=ends).because(
                f"{router} has shut down its BGP session to {peer.peer}.",
                [side.shows(f"{router} has shut down its peer {peer.peer}.", "shutdown")],
                f"Find out why. {under} no neighbor {peer.peer} shutdown",
                basis=OBSERVED,
            )
        if detail(side, "over_prefix_limit"):
            headline = f"{router} closed its BGP session to {peer.peer}, which went over its prefix limit."
            step = f"Look for a leak, or raise the limit. Then: clear bgp {peer.peer}"
            return fault([router, *ends], headline, step)
        if detail(side, "no_address_family"):
            headline = f"{router} has no address family turned on for its BGP peer {peer.peer}."
            return fault([router], headline, f"{under} neighbor {peer.peer} activate, in the address family")
    for side, other in zip(sides, reversed(sides), strict=True):
        if found := _wrong_as(network, side, other if other is not side else None, ends):
            return found
    if len(sides) < 2 or not all(side.record.detail for side in sides):
        return None
    if {detail(side, "signed") for side in sides} == {True, None}:
        signer = next(side.record.device for side in sides if detail(side, "signed"))
        headline = f"Of {' and '.join(ends)}, only {signer} has a password on their BGP session."
        return fault([signer, *ends], headline, "Give both ends the same password.")
    if (shared := detail(sides[0], "local_router_id")) and shared == detail(sides[1], "local_router_id"):
        borrowers = [name for name in ends if name not in network.map.owners(shared)]
        headline = f"{' and '.join(ends)} have the same BGP router id, {shared}."
        unsure = inferred("Routers of two ASes may share an id.")
        return fault(borrowers or ends, headline, "Give each its own id.", unsure)
    for side in sides:
        peer = side.record
        if detail(side, "max_hops") == 1 and peer.local_as != peer.remote_as and not port_of(network, side):
            headline = f"{peer.device} allows one hop to its BGP peer {peer.peer}, which is further away."
            unsure = inferred("Nothing shows that the hop limit is all that is wrong.")
            return fault([peer.device], headline, "Correct the address, or set ebgp-multihop.", unsure)
    return None


def _wrong_as(network: RoutedNetwork, side: Session, back: Session | None, ends: list[str]) -> Finding | None:
    peer, there = side.record, network.map.far_end(side.record)
    theirs = [seen for seen in network.sessions if seen.record.device == there]
    other = back or next(iter(theirs), None)
    if not (other and peer.remote_as and other.record.local_as not in (None, peer.remote_as)):
        return None
    real = other.record
    # If no neighbour of its own accepts its number, the number itself may be what was mistyped.
    is_accepted = any(seen.record.up and seen.record.local_as == real.local_as for seen in theirs)
    blamed = [peer.device] if is_accepted else [peer.device, real.device]
    expected = side.shows(f"{peer.device} expects AS {peer.remote_as} at {peer.peer}.", "remote_as")
    return blame(CauseKind.BGP_AS_MISMATCH, blamed, between=ends).because(
        f"{peer.device} expects AS {peer.remote_as} of its BGP peer {real.device}, which is in AS {real.local_as}.",
        [expected, other.shows(f"{real.device} is in AS {real.local_as}.", "local_as")],
        f"If {real.local_as} is right, on {peer.device}, under {_stanza(peer)}: "
        f"neighbor {peer.peer} remote-as {real.local_as}",
        basis=corroborated_if(back, "The other end has no session back to it."),
    )


def _lost_address(network: RoutedNetwork, side: Session, port: Seen[Port], down: Claim) -> Finding | None:
    """Nobody has the peer's address, and another router is calling this very port."""
    here = side.record.device
    for other in network.sessions:
        if not other.record.up and port in network.map.ports_with(other.record.peer):
            there, is_near = other.record.device, port_of(network, other)
            wrong = f"{here} calls it at {side.record.peer}, which it does not have"
            wrong = wrong if is_near else "has no address on their link's network"
            kind, blamed = (
                (CauseKind.BGP_SESSION_DOWN, [here, there]) if is_near else (CauseKind.OTHER, [there])
            )
            calling = other.shows(f"{there} has the peer {other.record.peer}.", "up")
            return blame(kind, blamed, between=[here, there]).because(
                f"{there} expects a BGP session with {here}, and {wrong}.",
                [down, calling, links.address_claim(port)],
                f"Compare the addresses of {there} with what {here} expects.",
                basis=inferred("Nothing shows which of the two addresses is right."),
            )
    return None
