"""From a ticket's two ends to an answer."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from netops_playbooks.findings import Finding
from netops_playbooks.reach import data_plane, missing_route
from netops_playbooks.reach.adjacencies import State, broken_adjacencies
from netops_playbooks.reach.network import Network
from netops_playbooks.reach.walk import Walk, walk
from netops_playbooks.records import Seen, System, cite, claim
from netops_types import Claim, NotChecked, RootCause
from netops_types.diagnosis import Confidence, Draft, at_most
from netops_types.facts import Device
from netops_types.names import find_addresses, named_in
from netops_types.router_facts import FirewallRule, OspfInterface, Peer, Probe, Route
from netops_types.text import some_of
from netops_types.ticket import Ticket

ABOUT_A_PATH = re.compile(
    r"reach|\bping|connectivity|packet loss|\b(?:bgp|ospf|rout(?:e|es|ing)|traceroute|mtu)\b", re.IGNORECASE
)
# Enough that one packet in five lost is missed about once in a hundred runs.
_PROBES = 20
_UNTESTED = NotChecked(
    server=None, reason="only ICMP was sent: TCP and UDP ports, DNS and the hosts themselves were not tested"
)


@dataclass(frozen=True)
class End:
    router: str | None
    address: str


async def investigate_path(ticket: Ticket, systems: Sequence[System]) -> Draft:
    network = Network(systems)
    await network.discover()
    ends = _ends(ticket, network)
    source = next((end for end in ends if end.router), None)
    target = next((end for end in ends if end is not source), None)
    if not (source and source.router and target):
        summary = (
            "The ticket does not name both ends of the path." if network.routers else "No router answered."
        )
        step = "Ask again with a router and an address, or two routers. "
        step += f"The routers are: {some_of(network.routers, 20) or 'none'}."
        return Draft(status="inconclusive", summary=summary, confidence="low", next_steps=[step])
    # A host's address cannot be borrowed, so its router speaks for it.
    own = (
        source.address
        if network.owner(source.address)
        else network.address_of(source.router) or source.address
    )

    routers, peers, ospf, firewall, there, back = await asyncio.gather(
        network.of_all("routers", Device),
        network.of_all("peers", Peer),
        network.of_all("ospf_interfaces", OspfInterface),
        network.of_all("firewall", FirewallRule),
        network.forwarding(Route, target.address),
        network.forwarding(Route, source.address),
    )
    state = State(routers, peers, ospf, firewall)
    walks = [walk(network, there, source.router, target.address)]
    walks += [walk(network, back, target.router, source.address)] if target.router else []
    faults, broken = broken_adjacencies(network, state), next((each for each in walks if each.broken), None)

    async def ping(**options: object) -> Seen[Probe] | None:
        assert source.router
        found = await network.of_one(
            source.router, "ping", Probe, device=source.router, target=target.address, source=own, **options
        )
        return found[0] if found else None

    if broken and broken.broken and broken.broken.outcome == "no_route" and not network.has_every_route:
        return _no_cause(
            network, "inconclusive", "Some routing tables on the way could not be read.", [], faults
        )
    if broken and broken.broken:
        probe, cause = await asyncio.gather(
            ping(count=2), missing_route.explain(network, state, broken, broken.broken, faults)
        )
        cause = replace(cause, explanation=_story(broken))
        is_contradicted = not probe or (
            probe.record.received == probe.record.sent != 0 and own == source.address
        )
        return _answer(network, cause, probe, faults, ceiling="medium" if is_contradicted else "high")
    small, large = await asyncio.gather(
        ping(count=_PROBES), ping(size=data_plane.FULL_PACKET, dont_fragment=True)
    )
    return await _probed(network, state, walks, small, large, faults)


def _ends(ticket: Ticket, network: Network) -> list[End]:
    """In the ticket's order, but for "B is unreachable from A". A router beside its own address is one end."""
    text = ticket.complaint
    addresses = [
        (text.find(written), End(network.attached_to(normal), normal))
        for written, normal in find_addresses(text)
        if normal.count(":") != 5
    ]
    with_address = {end.router for _, end in addresses}
    routers = [
        (text.casefold().find(name.casefold()), End(name, address))
        for name in named_in(text, network.routers)
        if name not in with_address and (address := network.address_of(name))
    ]
    ordered = sorted(
        addresses + routers, key=lambda pair: (not text[: pair[0]].lower().endswith("from "), pair[0])
    )
    return list(dict.fromkeys(end for _, end in ordered))


def _story(broken: Walk) -> str:
    assert broken.broken
    how = {
        "no_route": "has no route",
        "drop": "drops it",
        "unresolved": "has no working next hop",
        "loop": "has seen it before",
    }
    routers = broken.broken.routers
    way = f"goes {' > '.join(routers)}, which" if len(routers) > 1 else f"starts at {routers[0]}, which"
    return f"Traffic to {broken.destination} {way} {how[broken.broken.outcome]}."


def _probe_claim(seen: Seen[Probe]) -> Claim:
    probe = seen.record
    what = f"{probe.size}-byte pings" if probe.size else "pings"
    return claim(
        f"{probe.device} got {probe.received} answers to {probe.sent} {what} to {probe.target}.",
        cite(seen, "received", "size", "error"),
    )


async def _probed(
    network: Network,
    state: State,
    walks: Sequence[Walk],
    small: Seen[Probe] | None,
    large: Seen[Probe] | None,
    faults: Sequence[Finding],
) -> Draft:
    """Every table leads there, so the probes decide."""
    route = " > ".join(walks[0].paths[0].routers) if walks[0].paths else "nowhere"
    if small is None or small.record.received is None:
        return _no_cause(
            network, "inconclusive", f"The tables lead along {route}, but no probe could be sent.", [], faults
        )
    sent, received = small.record.sent or _PROBES, small.record.received
    is_too_big = received == sent and large is not None and large.record.received == 0
    if received == sent and not is_too_big:
        proof = [_probe_claim(probe) for probe in (small, large) if probe]
        return _no_cause(
            network, "no_fault_found", f"Traffic gets through along {route}, and back.", proof, faults
        )

    failing = large if is_too_big and large else small
    cause = data_plane.small_mtu(network, walks) if is_too_big else data_plane.not_forwarding(state, walks)
    if cause is None:
        after, lost = (
            await network.of_all("firewall", FirewallRule),
            max(1, (failing.record.sent or 0) - (failing.record.received or 0)),
        )
        cause = data_plane.dropped_by_rule(
            state.firewall, after, walks, lost, is_partial=bool(failing.record.received)
        )
    leaves = any(path.outcome == "left" for path in walks[0].paths) or not network.owner(walks[0].destination)
    if cause is None and not is_too_big and not leaves:
        cause = await data_plane.where_it_dies(network, walks, small)
    if cause is None:
        beyond = " The path goes on beyond these routers, so look there too." if leaves else ""
        summary = f"Packets are lost along {route}, and nothing shows at which router.{beyond}"
        return _no_cause(network, "inconclusive", summary, [_probe_claim(failing)], faults)
    return _answer(
        network, replace(cause, explanation=f"The tables lead along {route}, and back."), failing, faults
    )


def _gaps(network: Network) -> list[NotChecked]:
    return [
        NotChecked(server=None, reason=f"could not see {spot}") for spot in dict.fromkeys(network.blind_spots)
    ]


def _answer(
    network: Network,
    cause: Finding,
    probe: Seen[Probe] | None,
    faults: Sequence[Finding],
    ceiling: Confidence = "high",
) -> Draft:
    others = [found.headline for found in faults if found.headline != cause.headline]
    return Draft(
        status="diagnosed",
        summary=cause.headline,
        root_cause=RootCause(kind=cause.kind, entities=list(cause.entities), description=cause.explanation),
        confidence=at_most(cause.confidence, "medium" if network.blind_spots else ceiling),
        claims=[*cause.claims, *([_probe_claim(probe)] if probe else [])],
        next_steps=list(cause.next_steps),
        notes=[f"Also seen: {headline}" for headline in others[:3]] + list(dict.fromkeys(network.notes)),
        not_checked=_gaps(network),
    )


def _no_cause(
    network: Network, status: str, summary: str, claims: list[Claim], faults: Sequence[Finding]
) -> Draft:
    return Draft.model_validate(
        {
            "status": status,
            "summary": summary,
            "confidence": "medium" if status == "no_fault_found" else "low",
            "claims": claims,
            "next_steps": ["Ask which port and protocol fail, and capture at both ends."],
            "notes": [f"Also seen: {found.headline}" for found in faults[:3]],
            "not_checked": [*_gaps(network), _UNTESTED],
        }
    )
