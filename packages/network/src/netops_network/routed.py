"""The graph of a routed network: who has which address, and which ports face each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from ipaddress import IPv6Address, ip_address, ip_network

from netops_network.graph import Edge, Graph, addresses_of, as_stated, by_subnet, joining, subnets_of
from netops_network.identity import same_port
from netops_network.tables import Seen
from netops_text.names import name_key
from netops_types.facts import Device, Port
from netops_types.router_facts import Host, Neighbor, NextHop, OspfInterface, Peer

Link = tuple[Seen[Port], Seen[Port]]


def key_of(port: Seen[Port]) -> tuple[str, str]:
    return port.record.device, str(port.record.port)


def ends_of(link: Link) -> list[str]:
    return [end.record.device for end in link]


def vrf_of(port: Seen[Port]) -> tuple[str, str | None]:
    return port.record.device, port.record.vrf


def _link_local(mac: str) -> str | None:
    """The address that Linux derives from a MAC, by RFC 4291."""
    if mac.count(":") != 5:  # a tunnel gives its address in that place
        return None
    raw = bytes.fromhex(mac.replace(":", ""))
    return str(IPv6Address(b"\xfe\x80" + bytes(6) + bytes([raw[0] ^ 2]) + raw[1:3] + b"\xff\xfe" + raw[3:]))


class RoutedGraph(Graph):
    def __init__(
        self,
        ports: Sequence[Seen[Port]],
        devices: Sequence[Seen[Device]],
        peers: Sequence[Seen[Peer]],
        ospf: Sequence[Seen[OspfInterface]],
        hosts: Sequence[Seen[Host]],
    ) -> None:
        self.ports = {key_of(port): port for port in ports}
        self.vrfs = {vrf_of(port) for port in ports if port.record.vrf}
        """Each router with each of its VRFs."""
        self._peers = [seen.record for seen in peers if not seen.record.vrf]
        self._holding: defaultdict[str, list[Seen[Port]]] = defaultdict(list)
        for port in ports:
            for own in addresses_of(port):
                self._holding[str(own.ip)].append(port)
            if port.record.mac and (link_local := _link_local(port.record.mac)):
                self._holding[link_local].append(port)
        self._with_id: defaultdict[str | None, set[str]] = defaultdict(set)
        for peer in self._peers:
            self._with_id[(peer.detail or {}).get("local_router_id")].add(peer.device)
        for side in ospf:
            self._with_id[side.record.router_id].add(side.record.device)

        self._management = self._management_ports(devices, ospf)
        self.edges = []
        self._add([*self._by_subnet(ports), *self._by_peering(), *self._by_neighbour_table(hosts)])
        self._add(list(self._by_overlap()))

    def add_neighbours(self, heard: Sequence[Seen[Neighbor]]) -> None:
        """LLDP joins ports whose addresses do not. Between routers that are joined, it hears their bridges."""
        unlinked = self.unlinked_ports()

        def port(device: str, name: str | None) -> Seen[Port] | None:
            own = (each for each in unlinked if name_key(each.record.device) == name_key(device))
            return next((each for each in own if same_port(str(each.record.port), name or "")), None)

        for edge in as_stated(heard):
            near, far = port(edge.device, edge.port), port(edge.peer, edge.peer_port)
            if near and far and all(each.peer != far.record.device for each in self.at(edge.device)):
                self._add([joining(near, far)._replace(kind="cable", seen=edge.seen)])

    def _add(self, edges: list[Edge]) -> None:
        def ends(edge: Edge) -> list[tuple[str, str]]:
            return [(edge.device, str(edge.port)), (edge.peer, str(edge.peer_port))]

        super().__init__(edge for edge in self.edges + edges if self._management.isdisjoint(ends(edge)))
        self.links = [(self.ports[near], self.ports[far]) for near, far in map(ends, self.edges)]

    def ports_with(self, address: str | None) -> list[Seen[Port]]:
        return self._holding.get(address or "", [])

    def owners(self, address: str | None) -> list[str]:
        return list(dict.fromkeys(port.record.device for port in self.ports_with(address)))

    def owner(self, address: str | None) -> str | None:
        return next(iter(self.owners(address)), None)

    def port_towards(
        self, address: str, router: str | None = None, vrf: str | None = None
    ) -> Seen[Port] | None:
        """The port that has the address, or is on its network: in that VRF, the smallest, and one that is up."""
        near = [
            (
                bool(vrf) and port.record.vrf != vrf,
                str(own.ip) != address,
                port.record.vrf != vrf,
                own.network.num_addresses if str(own.ip) != address else 0,
                port.record.up is False,
                key,
            )
            for key, port in self.ports.items()
            for own in addresses_of(port)
            if ip_address(address) in own.network and router in (None, key[0])
        ]
        return self.ports[min(near)[-1]] if near else None

    def attached_to(self, address: str) -> str | None:
        port = self.port_towards(address)
        return port.record.device if port else None

    def address_of(self, router: str, version: int | None = None, vrf: str | None = None) -> str | None:
        """One that it alone has, in that VRF if it can: its loopback, else one on a network of hosts, else any."""
        linked = {key_of(end) for link in self.links for end in link}
        ranked = [
            (
                port.record.vrf != vrf,
                key in self._management,
                bool(port.record.vrf),
                own.version,
                key[1] != "lo" and own.network.num_addresses > 1,
                router not in self._with_id.get(str(own.ip), ()),
                len(self.owners(str(own.ip))) > 1,
                key in linked or own.network.num_addresses in (2, 4),
                port.record.up is False,
                key[1].lower() != "loopback0",
                str(own.ip),
            )
            for key, port in self.ports.items()
            for own in addresses_of(port)
            if key[0] == router and version in (None, own.version)
        ]
        return min(ranked)[-1] if ranked else None

    def gateway_address(self, router: str, version: int | None) -> str | None:
        """Its own, on a network that holds only hosts."""
        peers = [ip_address(p.peer) for p in self._peers if not p.interface and p.peer[:1].isdigit()]
        ports = (port for port in self.ports_with_no_neighbour() if port.record.device == router)
        own = (each for port in ports for each in subnets_of(port) if each.version == (version or 4))
        large = (
            each for each in own if each.network.num_addresses > 4 and self.owners(str(each.ip)) == [router]
        )
        return next((str(each.ip) for each in large if not any(peer in each.network for peer in peers)), None)

    def unlinked_ports(self) -> list[Seen[Port]]:
        linked = {key_of(end) for link in self.links for end in link} | self._management
        return [port for key, port in self.ports.items() if key not in linked]

    def ports_with_no_neighbour(self) -> list[Seen[Port]]:
        """Those with a network on which no other router is known."""
        return list(filter(subnets_of, self.unlinked_ports()))

    def facing(self, router: str, port: str | None) -> list[Seen[Port]]:
        return [self.ports[edge.peer, str(edge.peer_port)] for edge in self.at(router) if edge.port == port]

    def both_ways(self) -> Iterator[Link]:
        for near, far in self.links:
            yield near, far
            yield far, near

    def next_port(self, router: str, hop: NextHop, destination: str) -> Seen[Port] | None:
        """Where a packet arrives. None if that is outside the inventory."""
        across = self.facing(router, hop.interface)
        out = self.ports.get((router, hop.interface or ""))
        vrf = out.record.vrf if out else None
        # A cable may join two VRFs of one router.
        holding = [port for port in self.ports_with(hop.via or destination) if vrf_of(port) != (router, vrf)]
        holding.sort(key=lambda port: (port.record.device == router, port.record.vrf != vrf))
        keys = set(map(key_of, across))
        if found := [port for port in holding if key_of(port) in keys] or (holding if hop.via else []):
            return found[0]
        # A link-local next hop, or a route that names only its port, can lead nowhere else.
        via = hop.via and ip_address(hop.via)
        is_unnumbered = via.is_link_local if via else not self.port_towards(destination, router)
        return across[0] if is_unnumbered and len(across) == 1 else None

    def far_end(self, peer: Peer) -> str | None:
        """The router at the other end of a session or adjacency."""
        holding = sorted(self.ports_with(peer.peer), key=lambda port: port.record.vrf != peer.vrf)
        owners = [port.record.device for port in holding if port.record.device != peer.device]
        if owners or not peer.interface:
            return next(iter(owners), None)
        named = self._with_id.get(peer.router_id or "", set()) - {peer.device}
        if len(named) == 1:
            return next(iter(named))
        across = self.facing(peer.device, peer.interface)
        return across[0].record.device if len(across) == 1 else None

    def _management_ports(
        self, devices: Sequence[Seen[Device]], ospf: Sequence[Seen[OspfInterface]]
    ) -> set[tuple[str, str]]:
        """Where we log in and nothing is routed. Every router may be there, and it is no path."""
        routed = {(seen.record.device, seen.record.interface) for seen in ospf}
        routed |= {key_of(port) for peer in self._peers for port in self.ports_with(peer.peer)}
        logins = (port for seen in devices for port in self.ports_with(seen.record.ip))
        large = (port for port in logins if any(own.network.num_addresses > 4 for own in subnets_of(port)))
        return set(map(key_of, large)) - routed

    def _by_subnet(self, ports: Sequence[Seen[Port]]) -> Iterator[Edge]:
        """A link may lead from a VRF into another, but not where a router has its subnet in both."""
        held = {(*vrf_of(port), own.network) for port in ports for own in subnets_of(port)}

        def has_a_twin(port: Seen[Port], vrf: str | None) -> bool:
            return any((port.record.device, vrf, own.network) in held for own in subnets_of(port))

        for edge in by_subnet(ports):
            near, far = self.ports[edge.device, str(edge.port)], self.ports[edge.peer, str(edge.peer_port)]
            one, other = near.record.vrf, far.record.vrf
            if one == other or not (has_a_twin(near, other) or has_a_twin(far, one)):
                yield edge

    def _by_peering(self) -> Iterator[Edge]:
        """Unnumbered links: each end names the other's router id."""
        towards = defaultdict(list)
        for peer in self._peers:
            port = self.ports.get((peer.device, peer.interface or ""))
            for far in self._with_id.get(peer.router_id or "", ()) if port else ():
                towards[peer.protocol, peer.device, far].append(port)
        for (protocol, near, far), ports in towards.items():
            back = towards.get((protocol, far, near), [])
            if len(ports) == len(back) == 1 and ports[0] and back[0]:
                yield joining(ports[0], back[0], "session")

    def _by_neighbour_table(self, hosts: Sequence[Seen[Host]]) -> Iterator[Edge]:
        for host in (seen.record for seen in hosts):
            near = self.ports.get((host.device, host.port or ""))
            far = self.ports_with(_link_local(host.mac)) if host.mac else []
            if near and len(far) == 1:  # VLANs and bridges share their MACs
                yield joining(near, far[0])

    def _by_overlap(self) -> Iterator[Edge]:
        """Two ends with different masks."""
        ports = list(self.ports_with_no_neighbour())
        subnets = [(at, port.record.vrf, own) for at, port in enumerate(ports) for own in subnets_of(port)]
        masks = {(own.version, own.network.prefixlen) for _, _, own in subnets}
        # Each address is looked up under each mask: every LAN is such a port, so pairs are too many to try.
        on_network = defaultdict(list)
        for at, vrf, own in subnets:
            on_network[vrf, own.network].append((at, own.ip))
        pairs = {
            (min(at, other), max(at, other))
            for at, vrf, own in subnets
            for version, length in masks
            if version == own.version
            for other, address in on_network.get((vrf, ip_network((own.ip, length), strict=False)), ())
            if other != at and address != own.ip
        }
        for near, far in sorted(pairs):
            yield joining(ports[near], ports[far])
