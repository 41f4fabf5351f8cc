"""Which devices are joined to which, with the record that says so. It may hold rings and parallel links."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Set
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Interface, IPv6Interface, ip_interface
from itertools import combinations, pairwise
from typing import Any, Literal, NamedTuple

from netops_network.listings import records_in
from netops_network.tables import Seen
from netops_text.names import name_key
from netops_types import Claim, Evidence
from netops_types.facts import Device, Port

Address = IPv4Interface | IPv6Interface
_parsed = lru_cache(maxsize=4096)(ip_interface)


class Edge(NamedTuple):
    kind: Literal["uplink", "downlink", "cable", "subnet", "session"]
    """With "uplink", the peer is above the device. A cable is on record, or heard by LLDP."""
    device: str
    port: str | None
    peer: str
    peer_port: str | None
    seen: Seen[Any]

    @property
    def turned(self) -> "Edge":
        kind = "downlink" if self.kind == "uplink" else "uplink" if self.kind == "downlink" else self.kind
        return Edge(kind, self.peer, self.peer_port, self.device, self.port, self.seen)


class Graph:
    def __init__(self, edges: Iterable[Edge]) -> None:
        """Of two edges between the same ports, the first stands."""
        distinct: dict[frozenset[tuple[str, str | None]], Edge] = {}
        for edge in edges:
            near, far = name_key(edge.device), name_key(edge.peer)
            if near != far:
                distinct.setdefault(frozenset({(near, edge.port), (far, edge.peer_port)}), edge)
        self.edges = list(distinct.values())
        self._at: defaultdict[str, list[Edge]] = defaultdict(list)
        for edge in self.edges + [each.turned for each in self.edges]:
            self._at[name_key(edge.device)].append(edge)

    def at(self, device: str) -> list[Edge]:
        """Each edge as it is seen from that device, however its system spells the name."""
        return self._at.get(name_key(device), [])

    def one_for_each_pair(self) -> list[Edge]:
        """The one that says most: which end is above, and on what port."""
        ordered = sorted(self.edges, key=lambda e: (e.kind != "uplink", not (e.port or e.peer_port)))
        best = {frozenset(map(name_key, (edge.device, edge.peer))): edge for edge in reversed(ordered)}
        return [edge for edge in ordered if edge is best[frozenset(map(name_key, (edge.device, edge.peer)))]]

    def distances(
        self, starts: Iterable[str], within: Collection[str] | None = None, cut: Collection[Set[str]] = ()
    ) -> dict[str, int]:
        """In links, whether or not they work. No path crosses between a pair of devices that is `cut`."""
        found = dict.fromkeys(starts, 0)
        waiting = list(found)
        for here in waiting:
            for name in sorted({edge.peer for edge in self.at(here)} - set(found)):
                if (within is None or name in within) and {here, name} not in cut:
                    found[name] = found[here] + 1
                    waiting.append(name)
        return found


def addresses_of(port: Seen[Port]) -> list[Address]:
    return [_parsed(text) for text in port.record.addresses or ()]


def subnets_of(port: Seen[Port]) -> list[Address]:
    """The addresses that leave room for a neighbour."""
    return [own for own in addresses_of(port) if own.network.num_addresses > 1 and port.record.port != "lo"]


def is_point_to_point(port: Seen[Port]) -> bool:
    return any(own.network.num_addresses <= 4 for own in subnets_of(port))


def cable_claim(cable: Edge) -> Claim:
    return cable.seen.shows(f"{cable.device} is cabled to {cable.peer_port} of {cable.peer}.", "peer_port")


def joining(near: Seen[Port], far: Seen[Port], kind: Literal["subnet", "session"] = "subnet") -> Edge:
    one, other = near.record, far.record
    return Edge(kind, one.device, str(one.port), other.device, str(other.port), near)


def by_subnet(ports: Iterable[Seen[Port]]) -> Iterator[Edge]:
    subnets = defaultdict(list)
    for port in ports:
        for own in subnets_of(port):
            subnets[own.network].append((own, port))
    for members in subnets.values():
        # One address on both is a private bridge that each router has, such as Docker's.
        pairs = combinations(members, 2)
        yield from (joining(near, far) for (one, near), (other, far) in pairs if one != other)


def as_stated(rows: Iterable[Seen[Any]]) -> Iterator[Edge]:
    """From records that name what is at the other end: uplinks, LLDP neighbours and cables."""
    for seen in rows:
        row = seen.fields
        name = str(row.get("device") or row.get("name") or "")
        if name and isinstance(above := row.get("upstream"), list):
            for lower, upper in pairwise([name, *map(str, above)]):
                port = _text(row.get("upstream_port")) if lower == name else None
                yield Edge("uplink", lower, None, upper, port, seen)
        elif name and isinstance(peer := row.get("peer"), str) and "port" in row:
            yield Edge("cable", name, _text(row["port"]), peer, _text(row.get("peer_port")), seen)


def graph_of(evidence: Iterable[Evidence]) -> Graph:
    """All that a run has seen. Each edge's record has its site, where that is known."""
    found = records_in(evidence)
    rows = [Seen(Device(name=each.subject, site=each.site), each.evidence.id, each.record) for each in found]
    ports = []
    for row in (row for row in rows if row.fields.get("addresses")):
        with suppress(ValueError):  # any server's output may be here
            port = Seen(Port.model_validate(row.fields), row.evidence, row.fields)
            ports += [port] if subnets_of(port) else []
    return Graph([*as_stated(rows), *by_subnet(ports)])


def _text(port: object) -> str | None:
    return None if port is None else str(port)
