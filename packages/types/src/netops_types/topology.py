"""The records in a run's evidence, and the links between devices that they show."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from ipaddress import ip_interface
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from netops_types.diagnosis import Evidence


class Found(NamedTuple):
    evidence: Evidence
    site: str | None
    record: dict[str, Any]

    @property
    def subject(self) -> str:
        return str(self.record.get("device") or self.record.get("target") or self.record.get("name") or "")


class Edge(NamedTuple):
    upper: str
    lower: str
    port: str | None = None
    """Of the upper end."""
    is_uplink: bool = True
    """False where neither end is known to be above the other."""
    site: str | None = None


def records_in(evidence: Iterable[Evidence]) -> Iterator[Found]:
    """Any server's output may be here, in any shape."""
    for item in evidence:
        try:
            listing = json.loads(item.output)
        except (ValueError, RecursionError):
            continue
        records = listing.get("items") if isinstance(listing, dict) and not item.is_error else None
        for record in records if isinstance(records, list) else ():
            if isinstance(record, dict):
                site = record.get("site") or listing.get("site")
                yield Found(item, site if isinstance(site, str) else None, record)


def edges_in(evidence: Iterable[Evidence]) -> list[Edge]:
    edges: list[Edge] = []
    subnets: defaultdict[object, list[Found]] = defaultdict(list)
    for found in (found for found in records_in(evidence) if found.subject):
        record, name = found.record, found.subject
        if isinstance(above := record.get("upstream"), list):
            port = record.get("upstream_port")
            edges += [
                Edge(str(upper), str(lower), str(port) if port and lower == name else None, site=found.site)
                for lower, upper in pairwise([name, *above])
            ]
        elif isinstance(peer := record.get("peer"), str) and "port" in record:
            edges.append(Edge(name, peer, str(record["port"]), is_uplink=False, site=found.site))
        for address in addresses if isinstance(addresses := record.get("addresses"), list) else ():
            try:
                subnets[ip_interface(address).network].append(found)
            except ValueError:
                continue
    for near, far in (pair for ports in subnets.values() for pair in combinations(ports[:8], 2)):
        edges.append(Edge(near.subject, far.subject, str(near.record.get("port")), is_uplink=False))

    best: dict[frozenset[str], Edge] = {}
    for edge in sorted(edges, key=lambda edge: (not edge.is_uplink, edge.port is None)):
        best.setdefault(frozenset({edge.upper.casefold(), edge.lower.casefold()}), edge)
    return [edge for ends, edge in best.items() if len(ends) == 2]
