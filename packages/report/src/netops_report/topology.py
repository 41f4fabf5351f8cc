"""The network as a run saw it: its devices, what joins them, and which of them lead out."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from netops_network.graph import Edge, graph_of
from netops_network.listings import Found, records_in
from netops_text.names import find_addresses, name_key, named_in
from netops_types import Diagnosis
from netops_types.facts import Device

Pair = frozenset[str]
OF_A_SWEEP = "sweep__"
_DEFAULT_ROUTES = ("0.0.0.0/0", "::/0")


class SeenTopology:
    """Devices are known by their names' keys."""

    def __init__(self, diagnosis: Diagnosis) -> None:
        self.site_name = diagnosis.site or next(iter(diagnosis.impact.sites or ()), "")
        self.site = name_key(self.site_name)
        self.names: dict[str, str] = {}
        self.kinds: dict[str, str] = {}
        self.edges: dict[Pair, Edge | None] = {}
        """None for a way that must be there, though no record shows its links."""
        self.neighbours: defaultdict[str, set[str]] = defaultdict(set)
        self.above: dict[str, str] = {}
        self.at_the_site: set[str] = set()
        self.disconnected: set[str] = set()
        self._to_a_provider: set[str] = set()
        self._owners: dict[str, str] = {}
        self._resolved: dict[str, str] = {}
        self._next_hops: defaultdict[str, set[str]] = defaultdict(set)
        self._default_hops: defaultdict[str, set[str]] = defaultdict(set)

        # A sweep's rows are of the past.
        evidence = [item for item in diagnosis.evidence if not item.tool.startswith(OF_A_SWEEP)]
        records = list(records_in(evidence))
        for found in filter(self._may_be_here, records):
            self._note_a_device(found)
            self._note_addresses(name_key(found.subject), found.record)
        # Every site may have a sw-1, so of other sites only the routers count, such as a hub.
        for found in (each for each in records if each.record.get("kind") == "router"):
            self.names.setdefault(name_key(found.subject), found.subject)
            self.kinds.setdefault(name_key(found.subject), "router")
        ours = {found.evidence.id for found in records if self._may_be_here(found)}
        edges = graph_of(item for item in evidence if item.id in ours).one_for_each_pair()
        self._add_the_graph(
            [edge for edge in edges if edge.kind != "uplink" or self._may_be_here(edge.seen.record)]
        )
        self._bridge_the_gaps()

    def _may_be_here(self, record: Found | Device) -> bool:
        return not self.site or name_key(record.site or "") in (self.site, "")

    def _note_a_device(self, found: Found) -> None:
        """Later evidence wins, since a follow-up also holds what was seen before."""
        record, key = found.record, name_key(found.subject)
        self._to_a_provider |= {key} if record.get("to_provider") else set()
        if "device" in record or not {"name", "state"} <= record.keys():
            return
        is_live = record["state"] != "unknown"  # a source of truth has its own spelling, and no state
        if is_live or key not in self.names:
            self.names[key], self.kinds[key] = found.subject, str(record.get("kind", "other"))
        if is_live:
            (self.disconnected.add if record["state"] == "disconnected" else self.disconnected.discard)(key)
        self.at_the_site |= {key} if found.site else set()

    def _note_addresses(self, key: str, record: dict[str, Any]) -> None:
        for address in map(str, _listed(record.get("addresses"))):
            if "port" in record:
                self._owners[address.partition("/")[0]] = key
            else:  # the answer to a look-up
                self._resolved.setdefault(str(record.get("name")), address)
        hops = {str(hop.get("via")) for hop in _listed(record.get("next_hops")) if isinstance(hop, dict)}
        if hops and record.get("active") is not False:
            self.names.setdefault(key, str(record.get("device")))
            self._next_hops[key] |= hops
            if record.get("prefix") in _DEFAULT_ROUTES:
                self._default_hops[key] |= hops
        elif "protocol" in record and "peer" in record:
            self._next_hops[key] |= {str(record["peer"])}

    def _add_the_graph(self, edges: list[Edge]) -> None:
        for edge in edges:
            self.names.setdefault(name_key(edge.device), edge.device)
            self.names.setdefault(name_key(edge.peer), edge.peer)
        edges = [edge._replace(device=name_key(edge.device), peer=name_key(edge.peer)) for edge in edges]
        routed = {e.device for each in edges for e in (each, each.turned) if self._is_a_router(e.peer)}
        leaves = {key for key in routed if self.kinds.get(key) in ("host", "switch")}
        for edge in edges:
            # The hosts of a subnet are all each other's neighbours. Only their router leads anywhere.
            if not (edge.kind == "subnet" and {edge.device, edge.peer} <= leaves):
                self._join(edge.device, edge.peer, edge)
            if edge.kind == "uplink":
                self.above.setdefault(edge.device, edge.peer)
                self.at_the_site |= {edge.device, edge.peer}

    def _bridge_the_gaps(self) -> None:
        """Routes and sessions cross unnumbered links, and a controller does not know a router of another make."""
        for device, hops in sorted(self._next_hops.items()):
            peers = {self._owners[hop] for hop in hops & self._owners.keys()} & self.names.keys()
            for peer in sorted(peers - self.neighbours[device]) if device in self.names else ():
                if peer not in self.distances([device]):
                    self._join(device, peer, None)
        routers = self._routers(self.at_the_site) if self.site else []
        for top in self._tops() if len(routers) <= 2 else ():
            if self.distances([top]).keys().isdisjoint(routers):
                for router in routers:
                    self._join(top, router, None)

    def _join(self, one: str, other: str, edge: Edge | None) -> None:
        self.edges[frozenset((one, other))] = edge
        self.neighbours[one].add(other)
        self.neighbours[other].add(one)

    def _is_a_router(self, key: str) -> bool:
        return self.kinds.get(key) in ("gateway", "router")

    def _routers(self, among: Iterable[str]) -> list[str]:
        return sorted(filter(self._is_a_router, among))

    def _tops(self) -> list[str]:
        return sorted(set(self.above.values()) - self.above.keys())

    def mentioned(self, text: str) -> list[str]:
        """The devices that it names, in its own order, and then those whose addresses or host names it gives."""
        addresses = [ip for _, ip in find_addresses(text)]
        addresses += [self._resolved[name] for name in named_in(text, self._resolved)]
        owners = [self._owners[ip] for ip in addresses if ip in self._owners]
        return list(dict.fromkeys([*map(name_key, named_in(text, self.names.values())), *owners]))

    def ways_out(self, start: str) -> list[str]:
        """The devices nearest to the internet that are joined to that one, by the best evidence that there is."""
        joined = self.distances([start]).keys()
        own = self._routers(joined & self.at_the_site) if self.site else []
        unlisted = set(self._owners.values()) - self.kinds.keys()  # they have addresses, so they may route
        beside = {key for router in own for key in self.neighbours[router]} - self.at_the_site
        hubs = [key for key in beside if self._is_a_router(key) or key in unlisted]
        # A host's gateway may be wrong, so only a router's default route counts.
        defaults = {key: hops for key, hops in self._default_hops.items() if self.kinds.get(key) != "host"}
        leaving = {key for key, hops in defaults.items() if hops - self._owners.keys()}
        last = {self._owners.get(hop) for hops in defaults.values() for hop in hops} - defaults.keys()
        gateways = {key for key, kind in self.kinds.items() if kind == "gateway"} | self._to_a_provider
        choices = (leaving - set(own), last, hubs, leaving, gateways, own, self._tops())
        return next((found for keys in choices if (found := sorted(joined & set(keys)))), [])

    def distances(self, starts: Iterable[str], without: Collection[str | Pair] = ()) -> dict[str, int]:
        """In links, and `without` those devices and links."""
        found = {key: 0 for key in starts if key not in without}
        for here in (waiting := list(found)):
            for there in sorted(self.neighbours[here] - found.keys()):
                if there not in without and frozenset((here, there)) not in without:
                    found[there] = found[here] + 1
                    waiting.append(there)
        return found


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
