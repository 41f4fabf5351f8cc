"""Who has which address, and which ports face each other."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from ipaddress import IPv4Interface, IPv6Address, IPv6Interface, ip_address, ip_interface
from itertools import combinations

from netops_network.tables import Seen
from netops_types.facts import Device, Port
from netops_types.router_facts import Host, NextHop, OspfInterface, Peer

Link = tuple[Seen[Port], Seen[Port]]
Address = IPv4Interface | IPv6Interface
_parsed = lru_cache(maxsize=4096)(ip_interface)


def addresses_of(port: Seen[Port]) -> list[Address]:
    return [_parsed(text) for text in port.record.addresses or ()]


def subnets_of(port: Seen[Port]) -> list[Address]:
    """The addresses that leave room for a neighbour."""
    return [own for own in addresses_of(port) if own.network.num_addresses > 1 and port.record.port != "lo"]


def key_of(port: Seen[Port]) -> tuple[str, str]:
    return port.record.device, str(port.record.port)


def ends_of(link: Link) -> list[str]:
    return [end.record.device for end in link]


def _link_local(mac: str) -> str:
    """The address that Linux derives from a MAC, by RFC 4291."""
    raw = bytes.fromhex(mac.replace(":", ""))
    return str(IPv6Address(b"\xfe\x80" + bytes(6) + bytes([raw[0] ^ 2]) + raw[1:3] + b"\xff\xfe" + raw[3:]))


class Topology:
    def __init__(
        self,
        ports: Sequence[Seen[Port]],
        devices: Sequence[Seen[Device]],
        peers: Sequence[Seen[Peer]],
        ospf: Sequence[Seen[OspfInterface]],
        hosts: Sequence[Seen[Host]],
    ) -> None:
        self.ports = {key_of(port): port for port in ports}
        self._peers = [seen.record for seen in peers if not seen.record.vrf]
        self._holding: defaultdict[str, list[Seen[Port]]] = defaultdict(list)
        for port in ports:
            for own in addresses_of(port):
                self._holding[str(own.ip)].append(port)
            if port.record.mac:
                self._holding[_link_local(port.record.mac)].append(port)
        self._with_id: defaultdict[str | None, set[str]] = defaultdict(set)
        for peer in self._peers:
            self._with_id[(peer.detail or {}).get("local_router_id")].add(peer.device)
        for side in ospf:
            self._with_id[side.record.router_id].add(side.record.device)

        self._management = self._management_ports(devices, ospf)
        found = [*self._by_subnet(), *self._by_peering(), *self._by_neighbour_table(hosts)]
        self.links = self._distinct(found)
        self.links = self._distinct([*self.links, *self._by_overlap()])
        self._neighbours: defaultdict[str, set[str]] = defaultdict(set)
        for one, other in map(ends_of, self.links):
            self._neighbours[one].add(other)
            self._neighbours[other].add(one)

    def ports_with(self, address: str | None) -> list[Seen[Port]]:
        return self._holding.get(address or "", [])

    def owners(self, address: str | None) -> list[str]:
        return list(dict.fromkeys(port.record.device for port in self.ports_with(address)))

    def owner(self, address: str | None) -> str | None:
        return next(iter(self.owners(address)), None)

    def port_towards(self, address: str, router: str | None = None) -> Seen[Port] | None:
        """The port that has the address, or is on its network: the smallest, and one that is up."""
        near = [
            (own.network.num_addresses if str(own.ip) != address else 0, port.record.up is False, key)
            for key, port in self.ports.items()
            for own in addresses_of(port)
            if ip_address(address) in own.network and router in (None, key[0])
        ]
        return self.ports[min(near)[2]] if near else None

    def attached_to(self, address: str) -> str | None:
        port = self.port_towards(address)
        return port.record.device if port else None

    def address_of(self, router: str, version: int | None = None) -> str | None:
        """One that it alone has: its loopback, else one on a network of hosts, else any."""
        linked = {key_of(end) for link in self.links for end in link}
        ranked = [
            (
                key in self._management,
                own.version,
                key[1] != "lo" and own.network.num_addresses > 1,
                router not in self._with_id.get(str(own.ip), ()),
                len(self.owners(str(own.ip))) > 1,
                key in linked or own.network.num_addresses in (2, 4),
                port.record.up is False,
                str(own.ip),
            )
            for key, port in self.ports.items()
            for own in addresses_of(port)
            if key[0] == router and version in (None, own.version)
        ]
        return min(ranked)[-1] if ranked else None

    def gateway_address(self, router: str, version: int | None) -> str | None:
        """Its own, on a network that holds only hosts."""
        peers = [
            ip_address(peer.peer) for peer in self._peers if not peer.interface and peer.peer[:1].isdigit()
        ]
        own = (
            each for port in self.lonely_ports() if port.record.device == router for each in subnets_of(port)
        )
        return next(
            (
                str(each.ip)
                for each in own
                if each.version == (version or 4)
                and each.network.num_addresses > 4
                and self.owners(str(each.ip)) == [router]
                and not any(peer in each.network for peer in peers)
            ),
            None,
        )

    def unlinked_ports(self) -> list[Seen[Port]]:
        linked = {key_of(end) for link in self.links for end in link} | self._management
        return [port for key, port in self.ports.items() if key not in linked]

    def lonely_ports(self) -> list[Seen[Port]]:
        """Those with a network on which no other router is known."""
        return list(filter(subnets_of, self.unlinked_ports()))

    def facing(self, router: str, port: str | None) -> list[Seen[Port]]:
        return [far for near, far in self.both_ways() if key_of(near) == (router, port)]

    def both_ways(self) -> Iterator[Link]:
        for near, far in self.links:
            yield near, far
            yield far, near

    def next_port(self, router: str, hop: NextHop, destination: str) -> Seen[Port] | None:
        """Where a packet arrives. None if that is outside the inventory."""
        across = self.facing(router, hop.interface)
        holding = [port for port in self.ports_with(hop.via or destination) if port.record.device != router]
        keys = set(map(key_of, across))
        if found := [port for port in holding if key_of(port) in keys] or holding * bool(hop.via):
            return found[0]
        # A link-local next hop, or a route that names only its port, can lead nowhere else.
        is_unnumbered = (
            ip_address(hop.via).is_link_local if hop.via else not self.port_towards(destination, router)
        )
        return across[0] if is_unnumbered and len(across) == 1 else None

    def far_end(self, peer: Peer) -> str | None:
        """The router at the other end of a session or adjacency."""
        owners = [name for name in self.owners(peer.peer) if name != peer.device]
        if owners or not peer.interface:
            return next(iter(owners), None)
        named = self._with_id.get(peer.router_id or "", set()) - {peer.device}
        if len(named) == 1:
            return next(iter(named))
        across = self.facing(peer.device, peer.interface)
        return across[0].record.device if len(across) == 1 else None

    def distances(self, starts: Iterable[str], within: Collection[str] | None = None) -> dict[str, int]:
        """In links, whether or not they work."""
        found = dict.fromkeys(starts, 0)
        waiting = list(found)
        for here in waiting:
            for name in sorted(self._neighbours[here] - set(found)):
                if within is None or name in within:
                    found[name] = found[here] + 1
                    waiting.append(name)
        return found

    def _management_ports(
        self, devices: Sequence[Seen[Device]], ospf: Sequence[Seen[OspfInterface]]
    ) -> set[tuple[str, str]]:
        """Where we log in and nothing is routed. Every router may be there, and it is no path."""
        routed = {(seen.record.device, seen.record.interface) for seen in ospf}
        routed |= {key_of(port) for peer in self._peers for port in self.ports_with(peer.peer)}
        logins = (port for seen in devices for port in self.ports_with(seen.record.ip))
        large = (port for port in logins if any(own.network.num_addresses > 4 for own in subnets_of(port)))
        return set(map(key_of, large)) - routed

    def _distinct(self, links: Iterable[Link]) -> list[Link]:
        found: dict[frozenset[tuple[str, str]], Link] = {}
        for link in links:
            keys = frozenset(map(key_of, link))
            if len(set(ends_of(link))) == 2 and not keys & self._management:
                found.setdefault(keys, link)
        return list(found.values())

    def _by_subnet(self) -> Iterator[Link]:
        subnets = defaultdict(list)
        for port in self.ports.values():
            for own in subnets_of(port):
                subnets[own.network].append((own, port))
        for members in subnets.values():
            # One address on both is a private bridge that each router has, such as Docker's.
            yield from ((near, far) for (one, near), (other, far) in combinations(members, 2) if one != other)

    def _by_peering(self) -> Iterator[Link]:
        """Unnumbered links: each end names the other's router id."""
        towards = defaultdict(list)
        for peer in self._peers:
            port = self.ports.get((peer.device, peer.interface or ""))
            for far in self._with_id.get(peer.router_id or "", ()) if port else ():
                towards[peer.protocol, peer.device, far].append(port)
        for (protocol, near, far), ports in towards.items():
            back = towards.get((protocol, far, near), [])
            if len(ports) == len(back) == 1 and ports[0] and back[0]:
                yield ports[0], back[0]

    def _by_neighbour_table(self, hosts: Sequence[Seen[Host]]) -> Iterator[Link]:
        for host in (seen.record for seen in hosts):
            near = self.ports.get((host.device, host.port or ""))
            far = self.ports_with(_link_local(host.mac)) if host.mac else []
            if near and len(far) == 1:  # VLANs and bridges share their MACs
                yield near, far[0]

    def _by_overlap(self) -> Iterator[Link]:
        """Two ends with different masks."""
        for near, far in combinations(self.lonely_ports(), 2):
            pairs = ((one, other) for one in subnets_of(near) for other in subnets_of(far))
            if any(a.ip != b.ip and (a.ip in b.network or b.ip in a.network) for a, b in pairs):
                yield near, far
