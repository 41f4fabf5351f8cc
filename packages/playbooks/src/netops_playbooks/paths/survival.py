"""Which routers and hosts keep their service when some go down. A spare link counts only if routing would use it."""

from collections.abc import Collection
from dataclasses import dataclass, field

from netops_network.reach import Onward, Outage, left_with_one_way, reaching
from netops_network.routed import Link, ends_of, key_of
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.segment import bridge_ports_between
from netops_playbooks.paths.links import address_claim
from netops_types import Claim


@dataclass
class Survival:
    lost: set[str] = field(default_factory=set)
    exposed: set[str] = field(default_factory=set)
    """They lose only redundancy."""
    unplaced: set[str] = field(default_factory=set)
    """Switches, radios and the like that go down, and whose traffic no table shows."""
    seen_from: str = ""
    """What service is measured against."""
    doubts: list[str] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)


class Routing:
    """The links that carry traffic or would, and the sessions that carry routes."""

    def __init__(self, estate: Estate) -> None:
        self.estate, self.graph = estate, estate.map
        self.exits: set[str] = set()
        self.ways: list[Onward] = []
        self.unsure: list[Onward] = []
        """Links that only static routes can use, of which another could do the job."""
        self.sessions: list[Onward] = []
        self._inner: list[Onward] = []
        self._system: dict[str, int | None] = {}
        self._meshed: set[str] = set()

    def _way(self, link: Link, *, is_both_ways: bool = True) -> Onward:
        ports = (*link, *bridge_ports_between(self.estate, link))
        return Onward(
            link[0].record.device, link[1].record.device, frozenset(map(key_of, ports)), is_both_ways
        )

    async def read(self) -> "Routing":
        graph, leaves = self.graph, self.estate.routed.leaves
        links = [link for link in graph.links if all(end.record.up is not False for end in link)]
        self._add_protocols(links)
        defaults, _ = await self.estate.network.forwarding("0.0.0.0/0")
        by_default = []
        for route in (
            seen.record for answer in defaults for seen in answer.items if seen.record.action == "forward"
        ):
            for hop in route.next_hops or ():
                far = graph.next_port(route.device, hop, "0.0.0.0")
                near = graph.ports.get((route.device, hop.interface or "")) or (
                    graph.port_towards(hop.via, route.device) if hop.via else None
                )
                if near and far:
                    by_default.append((near, far))
                elif route.device not in leaves and route.active is not False:
                    self.exits.add(route.device)
        ends = {ends_of(link)[1] for link in by_default} - {ends_of(link)[0] for link in by_default}
        # With no way out in the inventory, service comes from the one router to which default routes lead.
        self.exits = self.exits or (ends if len(ends) == 1 else set())
        self.ways += [self._way(link, is_both_ways=not self.exits) for link in by_default]
        # What joins parts that nothing else does must be carrying their traffic.
        plain = [link for link in links if not set(ends_of(link)) & set(leaves)]
        known = [way._replace(is_both_ways=True) for way in self.ways]
        for way in map(self._way, plain):
            if way.peer not in reaching([way.device], known):
                known.append(way)
                self.ways.append(way)
            elif not any(way.needs == each.needs for each in known):
                self.unsure.append(way)
        return self

    def _add_protocols(self, links: list[Link]) -> None:
        graph, peers = self.graph, [seen.record for seen in self.estate.network.peers if not seen.record.vrf]
        for peer in (each for each in peers if each.up):
            far = graph.far_end(peer)
            if peer.protocol == "bgp":
                self._system[peer.device] = peer.local_as
            if far is None:
                is_upstream = peer.protocol == "bgp" and (peer.prefixes_accepted or 0) > 1000
                self.exits |= {peer.device} if is_upstream else set()
                continue
            between = [link for link in links if set(ends_of(link)) == {peer.device, far}]
            ports = {(peer.device, peer.interface or peer.peer), *map(key_of, graph.ports_with(peer.peer))}
            own = [self._way(link) for link in between if ports & set(map(key_of, link))]
            is_inner = (
                peer.protocol == "bgp" and peer.local_as is not None and peer.local_as == peer.remote_as
            )
            # An eBGP session between loopbacks runs over every link between its ends.
            ways = own or ([] if is_inner else list(map(self._way, between)))
            self.ways += [way for way in ways if way not in self.ways]
            if peer.protocol != "bgp":
                self._inner += ways
            elif is_inner and not own:
                self._meshed.add(peer.device)
                self.sessions.append(Onward(peer.device, far))
            else:
                self.sessions += ways

    def served(self, roots: Collection[str], outage: Outage) -> set[str]:
        def alive(ways: list[Onward]) -> list[Onward]:
            return [way for way in ways if not outage.cuts(way)]

        roots = set(roots) - outage.devices
        connected, inner = reaching(roots, alive(self.ways)), alive(self._inner)
        if not self._meshed:
            return connected
        # An iBGP session needs its IGP. A router that has iBGP gets its outside routes from nothing else.
        sessions = [
            way for way in alive(self.sessions) if way.needs or way.peer in reaching([way.device], inner)
        ]
        others = [
            way
            for way in alive(self.ways)
            if not {way.device, way.peer} <= self._meshed and way not in self.sessions
        ]
        return connected & (reaching(roots, sessions + others) | reaching(roots, inner))

    def without(self, outage: Outage) -> Survival:
        everyone = {end for way in self.ways for end in way[:2]} | self.exits
        if self.exits:
            roots, seen_from = self.exits, f"the way out through {' or '.join(sorted(self.exits))}"
        else:  # the largest part is the network
            survivors = sorted(everyone - outage.devices - set(self.estate.routed.leaves))
            roots = set(sorted(survivors, key=lambda name: -len(self.served([name], outage)))[:1])
            seen_from = f"{min(roots)}, in the largest part that is left" if roots else ""
        before, after = self.served(roots, Outage()), self.served(roots, outage)
        lost = before - after - outage.devices
        left = [way for way in self.ways if not outage.cuts(way)]
        exposed = left_with_one_way(roots - outage.devices, self.ways, left) & after
        spare = reaching(roots - outage.devices, left + [way for way in self.unsure if not outage.cuts(way)])
        doubts = (
            ["A link that runs no routing protocol may carry a static route round it."]
            if lost & (spare - reaching(roots - outage.devices, left))
            else []
        )
        neighbours = (
            (name, edge.peer) for name in lost & set(self.estate.hosts) for edge in self.graph.at(name)
        )
        if any(
            peer in after and peer in self.estate.routed.routers for _, peer in neighbours
        ) and outage.devices & set(self.estate.routed.routers):
            doubts.append("Another router on the hosts' network may take over their gateway's address.")
        used = {port for way in self.ways if outage.cuts(way) for port in way.needs}
        ports = [port for key, port in self.graph.ports.items() if key in used and port.record.addresses]
        carriers = set(self.estate.routed.leaves) - {
            s.record.name for s in self.estate.network.devices if s.record.kind == "host"
        }
        bridging = {name for way in self.ways for name, _ in way.needs if name not in way[:2]}
        unplaced = (outage.devices | {name for name, _ in outage.ports}) & carriers - bridging
        return Survival(lost, exposed, set(unplaced), seen_from, doubts, list(map(address_claim, ports[:4])))
