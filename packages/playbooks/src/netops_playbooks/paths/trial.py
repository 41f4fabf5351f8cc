"""Testing one path, there and back, and finding why it fails."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from netops_network.graph import addresses_of
from netops_network.routed import key_of
from netops_network.tables import Seen
from netops_playbooks.checks.ports import port_name
from netops_playbooks.confidence import CORROBORATED, doubts_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths import bgp, data_plane, firewall, links, locate, missing_route
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.links import LinkFault
from netops_playbooks.paths.locate import lost_of
from netops_playbooks.paths.routers import RoutedNetwork
from netops_playbooks.paths.walk import Walk, WalkedPath, walk_to
from netops_routing.running.firewall import NAT_ACTIONS, interfaces, names
from netops_types import CauseKind
from netops_types.router_facts import Probe

_MAX_SESSIONS_TRIED = 2
ENDINGS = {
    "no_route": "has no route",
    "drop": "drops it",
    "unresolved": "has no working next hop",
    "loop": "has seen it before",
    "left": "sends it out of the network",
}


@dataclass(frozen=True)
class Trial:
    walks: list[Walk]
    """There and, if a router of ours is at the far end, back."""
    small: Seen[Probe] | None = None
    large: Seen[Probe] | None = None

    @property
    def broken(self) -> tuple[Walk, WalkedPath] | None:
        is_lost = bool(self.small and not self.small.record.received)
        found = [(each, each.broken) for each in self.walks]
        found += [(each, each.strayed) for each in self.walks if is_lost]
        return next((path.below or (each, path) for each, path in found if path), None)

    @property
    def failed_probe(self) -> Seen[Probe] | None:
        if self.small and lost_of(self.small):
            return self.small
        return self.large if self.small and self.large and not self.large.record.received else None

    @property
    def fails(self) -> bool:
        return bool(self.broken or self.failed_probe)

    @property
    def may_be_translated(self) -> bool:
        """Only the way back is broken, and behind NAT none is needed."""
        there = self.walks[0]
        translators = {s.record.device for s in there.network.firewall if s.record.action in NAT_ACTIONS}
        return not (there.broken or there.strayed) and bool(translators & set(data_plane.routers_on([there])))

    @property
    def is_unread(self) -> bool:
        return any(path.outcome == "unread" for each in self.walks for path in each.paths)

    @property
    def route(self) -> str:
        return " > ".join(self.walks[0].paths[0].routers) if self.walks[0].paths else "nowhere"

    @property
    def story(self) -> str:
        if not self.broken:
            return f"The tables lead along {self.route}."
        (each, path), routers = self.broken, self.broken[1].routers
        way = f"goes {' > '.join(routers)}" if len(routers) > 1 else f"starts at {routers[0]}"
        where = f" in VRF {vrf}" if (vrf := path.lookups[-1][1]) else ""
        what = (
            f"Traffic to {each.target}"
            if any(each is own for own in self.walks)
            else f"The tunnel to {each.target}"
        )
        return f"{what} {way}, which {ENDINGS[path.outcome]}{where}."


async def try_path(network: RoutedNetwork, source: End, target: End, count: int = locate.PROBES) -> Trial:
    router = source.router
    assert router
    asked = [walk_to(network, router, target, source.address, source.vrf)]
    asked += [walk_to(network, target.router, source, target.address, target.vrf)] if target.router else []
    trial = Trial(list(await asyncio.gather(*asked)))
    if not target.can_answer:
        return trial
    # A host's address cannot be borrowed, so its router speaks for it, from the same network.
    vrf = trial.walks[0].vrf
    port = network.map.port_towards(source.address, router, vrf)
    own = [each for each in (addresses_of(port) if port else []) if each.version == source.version]
    is_its_own = router in network.map.owners(source.address)
    speaker = source.address if is_its_own else str(own[0].ip) if own else None
    if trial.broken:
        trial = replace(trial, small=await network.ping(router, target.address, 2, source=speaker, vrf=vrf))
        if not trial.may_be_translated or (trial.failed_probe and not _is_translated(trial.walks[0])):
            return trial
        trial = Trial(trial.walks[:1])
    small, large = await asyncio.gather(
        network.ping(router, target.address, count, source=speaker, vrf=vrf),
        network.ping(
            router, target.address, source=speaker, vrf=vrf, size=data_plane.FULL_PACKET, dont_fragment=True
        ),
    )
    return replace(trial, small=small, large=large)


def _is_translated(there: Walk) -> bool:
    """A NAT rule names this source and a port by which it leaves, so nobody beyond needs a route back."""
    leaves_by = {key_of(near) for near, _ in data_plane.links_on([there])}
    rules = (seen.record for seen in there.network.firewall if seen.record.action in NAT_ACTIONS)
    return any(
        (rule.device, port) in leaves_by and names(rule.rule, [there.source], as_source=True) is not False
        for rule in rules
        for port in interfaces(rule.rule)
        if there.source
    )


async def cause_of(
    network: RoutedNetwork, trial: Trial, faults: Sequence[LinkFault], *, is_below: bool = False
) -> Finding | None:
    """Of a trial that fails. `is_below` is for the path under a session, which must not lead back to sessions."""

    async def deepen(chosen: Sequence[LinkFault]) -> list[Finding]:
        return [fault.finding for fault in chosen] if is_below else await root_causes(network, chosen, faults)

    if trial.broken:
        found = await missing_route.explain(*trial.broken, faults, deepen)
        is_confirmed = trial.failed_probe or not trial.walks[0].target.can_answer
        doubts = doubts_if(
            (trial.may_be_translated, "Only the way back is broken, and a router on the way does NAT."),
            (not is_confirmed, "No probe failed, though the tables say that it should."),
        )
        found = found and found.doubted(*doubts)
    else:
        found = await _in_the_data_plane(network, trial)
    return found and replace(found, explanation=trial.story)


async def root_causes(
    network: RoutedNetwork, chosen: Sequence[LinkFault], faults: Sequence[LinkFault]
) -> list[Finding]:
    """A session that is down for no reason of its own may be a victim of the path between its addresses."""
    found = [fault.finding for fault in chosen if not fault.unexplained]
    victims = [fault for fault in chosen if fault.unexplained]
    if any(fault.layer != "bgp" for fault in chosen):
        return found + [f.finding for f in victims if f.unexplained and bgp.port_of(network, f.unexplained)]
    for fault in victims[:_MAX_SESSIONS_TRIED]:
        assert fault.unexplained
        if below := await _below(network, fault.unexplained, [f for f in faults if not f.unexplained]):
            return [*found, replace(below, claims=(*below.claims, fault.finding.claims[0]))]
    return found + [fault.finding for fault in victims]


async def _below(network: RoutedNetwork, session: bgp.Session, faults: Sequence[LinkFault]) -> Finding | None:
    peer, back = session.record, bgp.way_back(network, session)
    there = network.map.owner(peer.peer)
    if not (there and back and network.map.owners(back.record.peer)):
        return None
    trial = await try_path(
        network, End(peer.device, back.record.peer, vrf=peer.vrf), End(there, peer.peer, vrf=back.record.vrf)
    )
    if (trial.fails and trial.failed_probe is not trial.large) or trial.broken:
        return await cause_of(network, trial, faults, is_below=True)
    return firewall.missed_by_probes(network, trial.walks, [179])


async def _in_the_data_plane(network: RoutedNetwork, trial: Trial) -> Finding | None:
    probe, walks = trial.failed_probe, trial.walks
    assert probe
    is_too_big, is_partial = probe is trial.large, bool(probe.record.received)
    if is_too_big and (found := data_plane.small_mtu(network, walks)):
        return found
    lost = lost_of(probe)
    witnessed, suspected = await firewall.dropping_probes(network, walks, lost, is_partial=is_partial)
    if witnessed:
        return witnessed
    if not (is_too_big or is_partial):
        entries = (links.wrong_neighbour_entry(link, network) for link in data_plane.links_on(walks))
        if found := await data_plane.kernel_setting(network, walks) or next(filter(None, entries), None):
            return found
    placed = await locate.lossy_link(network, walks, probe)
    if not (placed or is_too_big or is_partial):
        placed = await locate.last_to_answer(network, walks[0], probe)
        placed = placed or await locate.beyond_the_last_router(network, walks[0])
    # A rule with no counter is believed only where the packets were seen to die.
    return suspected if suspected and (not placed or suspected.affects <= placed.affects) else placed


async def hidden_cause(network: RoutedNetwork, trial: Trial, ports: Collection[int]) -> Finding | None:
    """The probes got through, but they take one of the equal paths, and are neither a host's nor TCP."""
    walks = trial.walks
    found = _answered_by_another(network, walks[0]) or firewall.missed_by_probes(network, walks, ports)
    has_other_ways = any(len(each.paths) > 1 or not network.map.owners(each.target.address) for each in walks)
    if not found and has_other_ways:
        entries = (links.wrong_neighbour_entry(link, network) for link in data_plane.links_on(walks))
        found = await data_plane.kernel_setting(network, walks) or next(filter(None, entries), None)
    unsure = inferred("The probes got through, so this may not be what was reported.")
    return found and replace(found, basis=unsure, explanation=trial.story)


def _answered_by_another(network: RoutedNetwork, there: Walk) -> Finding | None:
    target, ports = there.target, network.map.ports_with(there.target.address)
    reached = {path.routers[-1] for path in there.paths if path.outcome == "delivered"}
    others = [port for port in ports if port.record.device in reached - {target.router}]
    ids = {seen.record.router_id for seen in network.ospf if seen.record.device == target.router}
    ids |= {bgp.detail(s, "local_router_id") for s in network.sessions if s.record.device == target.router}
    # Several routers may share an anycast address, but not the one that a router is known by.
    if not (others and target.address in ids):
        return None
    return blame(CauseKind.DUPLICATE_ADDRESS, [others[0].record.device]).because(
        f"{others[0].record.device} has the address of {target.router}, {target.address}, and answers in its place.",
        map(links.address_claim, ports),
        f"Remove the address from {port_name(others[0])}.",
        basis=CORROBORATED,
    )
