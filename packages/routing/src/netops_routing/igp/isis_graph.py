"""IS-IS circuits, adjacencies and shortest paths at each level."""

from collections.abc import Iterator
from typing import NamedTuple

from netops_routing.igp.speeds import speed_of
from netops_routing.igp.spf import SpfTree, shortest_paths
from netops_routing.links import Links
from netops_routing.model.protocols import Isis
from netops_routing.model.router import PortConfig, Vrf
from netops_routing.model.settings import Source
from netops_routing.routes import Caveat, Refusal, RibHop, shut_port

_HIGHEST_NARROW_METRIC, _UNUSABLE_METRIC = 63, 2**24 - 1


class IsisCircuit(NamedTuple):
    vrf: Vrf
    isis: Isis
    port: PortConfig
    levels: frozenset[int]
    is_passive: bool
    source: Source


class IsisGraph:
    def __init__(self, links: Links, family: int) -> None:
        self._links, self._family = links, family
        self._circuits: dict[Vrf, dict[PortConfig, IsisCircuit]] = {}
        self._adjacent: dict[tuple[Vrf, int], list[tuple[IsisCircuit, IsisCircuit]]] = {}
        self._trees: dict[tuple[Vrf, int], SpfTree] = {}
        self._caveats: dict[Vrf, list[Caveat]] = {}

    def circuits(self, vrf: Vrf) -> dict[PortConfig, IsisCircuit]:
        if vrf not in self._circuits:
            isis = vrf.isis
            is_on = isis and isis.areas and not isis.settings.value("shutdown")
            found = (self._circuit(vrf, isis, port) for port in vrf.ports.values() if isis and is_on)
            self._circuits[vrf] = {each.port: each for each in found if each}
        return self._circuits[vrf]

    def _circuit(self, vrf: Vrf, isis: Isis, port: PortConfig) -> IsisCircuit | None:
        settings = port.settings
        # On IOS, making a port passive is what puts it into IS-IS.
        by_name = isis.settings.get(("passive", port.name)) or isis.settings.get("passive")
        enabled = settings.get((self._family, "isis")) or (by_name if by_name and by_name[0] else None)
        if not enabled or settings.value("isis off"):
            return None
        is_passive = port.is_loopback or settings.value("isis passive", bool(by_name and by_name[0]))
        levels = isis.levels & frozenset(settings.value("isis levels", (1, 2)))
        return IsisCircuit(vrf, isis, port, levels, is_passive, enabled[1])

    def metric(self, circuit: IsisCircuit, level: int) -> int:
        settings, process, config = circuit.port.settings, circuit.isis.settings, circuit.vrf.config
        dialect, reference = config.dialect, process.value("reference")
        found = settings.value(
            (self._family, "isis metric", level), settings.value((4, "isis metric", level))
        )
        if found is None and circuit.port.is_loopback:
            found = dialect.isis_loopback_metric
        if found is None and (
            settings.value("isis passive") or process.value(("passive", circuit.port.name))
        ):
            found = dialect.isis_passive_metric
        if found is None and reference:
            found = max(1, int(reference / speed_of(config, circuit.port)))
        if found is None:
            found = process.value(("metric", level), dialect.isis_metric)
        return min(found, _HIGHEST_NARROW_METRIC) if process.value(("narrow", level)) else int(found)

    def facing(self, vrf: Vrf) -> Iterator[tuple[IsisCircuit, IsisCircuit]]:
        for port, near in self.circuits(vrf).items():
            for end in self._links.attached(vrf, port):
                if far := self.circuits(end.vrf).get(end.port):
                    yield near, far

    def shared_levels(self, near: IsisCircuit, far: IsisCircuit) -> frozenset[int] | Refusal:
        """The levels at which the two are adjacent, or why there is none."""
        for end in (near, far):
            if end.port.is_shut:
                return shut_port(end.vrf, end.port)
            if end.is_passive:
                return Refusal(f"{end.vrf.name}'s port {end.port.name} is passive", end.source)
        first, second = (end.port.settings.value("isis network", "broadcast") for end in (near, far))
        if first != second:
            return Refusal(f"their network differs: {first} and {second}", near.source)
        if not near.levels & far.levels:
            return Refusal("they share no level", near.source)
        possible = frozenset({2} if near.isis.areas.keys().isdisjoint(far.isis.areas) else {1, 2})
        if not possible & near.levels & far.levels:
            return Refusal("their areas differ, and they share only level 1", near.source)
        levels = possible & near.levels & far.levels
        refusals = {level: _disagreement(near, far, level) for level in sorted(levels)}
        usable = frozenset(level for level, refusal in refusals.items() if refusal is None)
        return usable or next(filter(None, refusals.values()))

    def adjacent(self, vrf: Vrf, level: int) -> list[tuple[IsisCircuit, IsisCircuit]]:
        if (vrf, level) not in self._adjacent:
            shared = ((pair, self.shared_levels(*pair)) for pair in self.facing(vrf))
            self._adjacent[vrf, level] = [
                pair for pair, levels in shared if isinstance(levels, frozenset) and level in levels
            ]
        return self._adjacent[vrf, level]

    def tree(self, root: Vrf, level: int) -> SpfTree:
        def edges(vrf: Vrf, _: int) -> Iterator[tuple[Vrf, int, RibHop]]:
            is_transit = vrf is root or not (vrf.isis and vrf.isis.settings.value("overload"))
            for near, far in self.adjacent(vrf, level) if is_transit else ():
                address = far.vrf.address_on(far.port, 4) if self._family == 4 else None  # or link-local
                hop = RibHop(near.port.name, far.vrf.name, address.ip if address else None, far.port.name)
                if (metric := self.metric(near, level)) < _UNUSABLE_METRIC:
                    is_drained = vrf is not root and "high metrics" in near.isis.settings
                    yield far.vrf, _highest_metric(near, level) if is_drained else metric, hop

        if (root, level) not in self._trees:
            self._trees[root, level] = shortest_paths(root, edges)
        return self._trees[root, level]

    def neighbours(self, vrf: Vrf) -> list[Vrf]:
        return list(dict.fromkeys(far.vrf for level in (1, 2) for _, far in self.adjacent(vrf, level)))

    def caveats(self, root: Vrf) -> list[Caveat]:
        """What is assumed of the routers that it is joined to."""
        if root not in self._caveats:
            domain, seen, found = [root], {root}, list[Caveat]()
            for vrf in domain:
                found += (Caveat(vrf.config.name, each.text, each.source) for each in vrf.notes("isis"))
                speaking = (port for port, each in self.circuits(vrf).items() if not each.is_passive)
                found += filter(None, (self._links.uncabled(vrf, port, "IS-IS") for port in speaking))
                found += self._doubtful_keys(vrf)
                found += self._frr_quirks(vrf) if vrf.config.dialect.is_frr else ()
                domain += (fresh := [each for each in self.neighbours(vrf) if each not in seen])
                seen.update(fresh)
            self._caveats |= dict.fromkeys(domain, found)
        return self._caveats[root]

    def _doubtful_keys(self, vrf: Vrf) -> Iterator[Caveat]:
        """A collector may have taken the key out of one file, and not out of the other."""
        for near, far in self.facing(vrf):
            if not (near.is_passive or far.is_passive) and any(
                _keys_differ(near, far, level) for level in near.levels & far.levels
            ):
                text = f"only one end of its link to {far.vrf.name} shows an IS-IS key, so it is taken to be unused"
                yield Caveat(vrf.config.name, text, near.source)

    def _frr_quirks(self, vrf: Vrf) -> Iterator[Caveat]:
        for near, far in self.facing(vrf):
            if "isis network" in near.port.settings and (near.isis.levels - near.levels) & far.levels:
                text = f"{near.port.name} lacks a level that its far end has, and FRR may use that level all the same"
                yield Caveat(vrf.config.name, text, near.port.settings.source("isis levels"))
        metrics: dict[tuple[Vrf, int], int] = {}
        for level in (1, 2):
            for near, far in self.adjacent(vrf, level):
                metric = self.metric(near, level)
                if metrics.setdefault((far.vrf, level), metric) != metric:
                    links = f"{vrf.name}'s IS-IS links to {far.vrf.name}"
                    text = f"{links} have unequal metrics, and FRR at times takes the dearer"
                    yield Caveat(vrf.config.name, text, near.source, is_warning=True)


def _highest_metric(end: IsisCircuit, level: int) -> int:
    return _HIGHEST_NARROW_METRIC if end.isis.settings.value(("narrow", level)) else _UNUSABLE_METRIC - 1


def _disagreement(near: IsisCircuit, far: IsisCircuit, level: int) -> Refusal | None:
    """Why no routes cross a link at a level that both ends run."""
    for end, other in ((near, far), (far, near)):
        if passive := end.port.settings.get(("isis passive", level)):
            return Refusal(f"{end.vrf.name}'s port {end.port.name} is passive at level {level}", passive[1])
        if _style(end, level) == "narrow" and _style(other, level) == "wide":
            why = f"{end.vrf.name} reads only narrow metrics, and {other.vrf.name} sends only wide ones"
            return Refusal(why, end.isis.settings.source(("narrow", level)))
    return Refusal("only one of them has a key", near.source) if _keys_differ(near, far, level) else None


def _style(end: IsisCircuit, level: int) -> str:
    settings = end.isis.settings
    if settings.value(("transition", level)):
        return "both"
    return "narrow" if settings.value(("narrow", level)) else "wide"


def _keys_differ(near: IsisCircuit, far: IsisCircuit, level: int) -> bool:
    """Only whether there is one can be told, since one key is stored in many ways."""
    if not all(end.isis.settings.value("checks keys") for end in (near, far)):
        return False
    of_levels = {("key", level) in end.isis.settings for end in (near, far)}
    of_hellos = {("isis key", level) in end.port.settings for end in (near, far)}
    return len(of_levels) > 1 or (len(of_hellos) > 1 and of_levels == {False})
