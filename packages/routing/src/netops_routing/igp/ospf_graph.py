"""OSPF's interfaces, adjacencies and shortest paths inside an area."""

from collections.abc import Iterator
from typing import NamedTuple

from netops_routing.addresses import Prefix, family_of, parse_destination, prefix_of
from netops_routing.igp.speeds import speed_of
from netops_routing.igp.spf import SpfTree, shortest_paths
from netops_routing.keys import keys_may_match
from netops_routing.links import Links
from netops_routing.model.protocols import AreaKind, Ospf
from netops_routing.model.router import PortAddress, PortConfig, Vrf
from netops_routing.model.settings import Source
from netops_routing.packets import SamplePacket, drop_on_arrival
from netops_routing.routes import Caveat, Refusal, RibHop, shut_port

BACKBONE = 0
_HIGHEST_COST, _OSPF = 65535, 89
_ALL_ROUTERS = parse_destination("224.0.0.5")
_NORMAL = AreaKind()


class OspfPort(NamedTuple):
    vrf: Vrf
    port: PortConfig
    address: PortAddress | None
    area: int
    cost: int
    source: Source
    """Where its cost is set, or else where it is put into OSPF."""
    is_passive: bool

    def is_broadcast(self, family: int) -> bool:
        usual = (
            "point-to-point" if self.port.name.startswith(("Serial", "Tunnel", "POS", "so-", "gr-")) else ""
        )
        return bool(self.port.settings.value((family, "network"), usual) != "point-to-point")

    @property
    def announced(self) -> Prefix | None:
        if self.address is None or self.port.is_unnumbered:
            return None
        is_host = self.port.is_loopback and self.is_broadcast(self.address.subnet.family)
        return prefix_of(self.address.ip) if is_host else self.address.subnet


class OspfGraph:
    def __init__(self, links: Links, family: int) -> None:
        self._links, self._family = links, family
        self._interfaces: dict[Vrf, list[OspfPort]] = {}
        self._adjacent: dict[Vrf, list[tuple[OspfPort, OspfPort]]] = {}
        self._areas: dict[Vrf, set[int]] = {}
        self._trees: dict[tuple[Vrf, int], SpfTree] = {}
        self._caveats: dict[Vrf, list[Caveat]] = {}

    def interfaces(self, vrf: Vrf) -> list[OspfPort]:
        if vrf not in self._interfaces:
            ospf = vrf.ospf.get(self._family)
            is_on = ospf and not ospf.settings.value("shutdown")
            ports = vrf.ports.values() if is_on else ()
            self._interfaces[vrf] = [
                each for port in ports if ospf for each in self._of_port(vrf, ospf, port)
            ]
        return self._interfaces[vrf]

    def areas(self, vrf: Vrf) -> set[int]:
        if vrf not in self._areas:
            self._areas[vrf] = {
                each.area for each in self.interfaces(vrf) if self._links.is_up(vrf, each.port)
            }
        return self._areas[vrf]

    def kind(self, vrf: Vrf, area: int) -> AreaKind:
        found: AreaKind = vrf.ospf[self._family].areas.value(area, _NORMAL)
        return found

    def is_border(self, vrf: Vrf) -> bool:
        return len(areas := self.areas(vrf)) > 1 and BACKBONE in areas

    def _of_port(self, vrf: Vrf, ospf: Ospf, port: PortConfig) -> Iterator[OspfPort]:
        family, settings = self._family, port.settings
        if settings.value((family, "process"), ospf.process) != ospf.process or settings.value(
            (family, "off")
        ):
            return
        addresses: list[PortAddress | None] = [
            each for each in port.addresses if family_of(each.ip) == family
        ]
        if not addresses and ((borrowed := vrf.address_on(port, family)) or family == 6):
            addresses = [borrowed]
        by_default = ospf.settings.value(("passive", port.name), ospf.settings.value("passive", False))
        is_passive = port.is_loopback or settings.value((family, "passive"), by_default)
        for address in addresses:
            ranges = (key for key in ospf.networks if address and address.ip & ~key[1] == key[0])
            narrowest = min(ranges, key=lambda key: key[1], default=None)
            if placed := settings.get((family, "area")) or ospf.networks.get(narrowest):
                cost, source = settings.get((family, "cost")) or (_usual_cost(vrf, ospf, port), placed[1])
                is_silent = is_passive or bool(address and address.is_secondary)
                yield OspfPort(vrf, port, address, placed[0], cost, source, is_silent)

    def facing(self, vrf: Vrf) -> Iterator[tuple[OspfPort, OspfPort]]:
        """Each of its interfaces, with each other router's on the same link."""
        for near in self.interfaces(vrf):
            for end in self._links.attached(vrf, near.port):
                for far in self.interfaces(end.vrf):
                    if far.port is end.port and (self._family == 6 or _share_a_subnet(near, far)):
                        yield near, far

    def mismatch(self, near: OspfPort, far: OspfPort) -> Refusal | None:
        """Why the two are not adjacent."""
        both = (near, far)
        for end in both:
            if end.port.is_shut:
                return shut_port(end.vrf, end.port)
            if end.is_passive:
                return Refusal(f"{end.vrf.name}'s port {end.port.name} is passive", end.source)
        if near.area != far.area:
            return Refusal("their areas differ", near.source)
        ours, theirs = map(self._what_must_agree, both)
        for word, (first, source) in ours.items():
            if word in theirs and first != (second := theirs[word][0]):
                return Refusal(f"their {word} differs: {first} and {second}", source or theirs[word][1])
        mode = ours["authentication"][0]
        own, other = (
            {key: each[0] for key, each in end.port.settings.items() if key[0] == mode} for end in both
        )
        if own and other and not any(keys_may_match(key, other.get(id)) for id, key in own.items()):
            return Refusal("they share no key", near.source)
        if drop := self._dropped(near, far) or self._dropped(far, near):
            return Refusal("a filter drops their OSPF", drop.source)
        return None

    def _dropped(self, near: OspfPort, far: OspfPort) -> Refusal | None:
        """Of hellos, which a neighbour may also be told to send to one address."""
        if self._family != 4 or not (near.vrf.config.hooks and near.address and far.address):
            return None
        to_all, to_one = (
            drop_on_arrival(near.vrf, near.port.name, SamplePacket(goal, far.address.ip, _OSPF))
            for goal in (_ALL_ROUTERS, prefix_of(near.address.ip))
        )
        return to_one and to_all

    def _what_must_agree(self, end: OspfPort) -> dict[str, tuple[object, Source | None]]:
        family, settings, config = self._family, end.port.settings, end.vrf.config
        ospf, hello = end.vrf.ospf[family], settings.get((family, "hello-interval"), (10, None))
        dead = 4 * hello[0] if config.dialect.dead_follows_hello else 40
        of_area = ospf.settings.get(("authentication", end.area), ("null", None))
        found: dict[str, tuple[object, Source | None]] = {
            "hello-interval": hello,
            "dead-interval": settings.get((family, "dead-interval"), (dead, None)),
            "network": (
                "broadcast" if end.is_broadcast(family) and not end.port.is_unnumbered else "point-to-point",
                settings.get((family, "network"), (None, None))[1],
            ),
            "kind of area": (self.kind(end.vrf, end.area).name, ospf.areas.get(end.area, (None, None))[1]),
            "authentication": settings.get((family, "authentication"), of_area),
        }
        parent = config.parent_of(end.port).settings
        stated = settings.get("ip mtu") or settings.get("mtu") or parent.get("mtu")
        if (stated or config.dialect.knows_its_mtu) and (family, "mtu-ignore") not in settings:
            found["mtu"] = stated or (config.settings.value("mtu", 1500), None)
        return found

    def adjacent(self, vrf: Vrf) -> list[tuple[OspfPort, OspfPort]]:
        if vrf not in self._adjacent:
            self._adjacent[vrf] = [pair for pair in self.facing(vrf) if not self.mismatch(*pair)]
        return self._adjacent[vrf]

    def tree(self, root: Vrf, area: int) -> SpfTree:
        """The cheapest ways from a router to every other in an area."""
        if (root, area) in self._trees:
            return self._trees[root, area]
        family = self._family
        # FRR crosses a LAN of its own directly, even if a way round to that LAN costs the same.
        lans = [
            pair
            for pair in self.adjacent(root)
            if root.config.dialect.is_frr and pair[0].is_broadcast(family)
        ]
        own_lans = {(far.port, near.cost) for near, far in lans}

        def edges(vrf: Vrf, so_far: int) -> Iterator[tuple[Vrf, int, RibHop]]:
            is_drained = vrf.ospf[family].settings.value("max-metric")
            for near, far in self.adjacent(vrf):
                cost = _HIGHEST_COST if is_drained else near.cost
                if near.area == area and (vrf is root or (far.port, so_far + cost) not in own_lans):
                    gateway = far.address.ip if far.address and family == 4 else None  # or link-local
                    yield far.vrf, cost, RibHop(near.port.name, far.vrf.name, gateway, far.port.name)

        return self._trees.setdefault((root, area), shortest_paths(root, edges))

    def caveats(self, root: Vrf) -> list[Caveat]:
        """What is assumed of the routers that it is joined to."""
        if root not in self._caveats:
            domain, found = [root], list[Caveat]()
            seen = {root}
            for vrf in domain:
                found += self._caveats_at(vrf)
                domain += (
                    fresh := list(
                        dict.fromkeys(far.vrf for _, far in self.adjacent(vrf) if far.vrf not in seen)
                    )
                )
                seen.update(fresh)
            self._caveats |= dict.fromkeys(domain, found)
        return self._caveats[root]

    def _caveats_at(self, vrf: Vrf) -> Iterator[Caveat]:
        name = vrf.config.name
        yield from (Caveat(name, each.text, each.source) for each in vrf.notes("ospf"))
        speaking = (each.port for each in self.interfaces(vrf) if not each.is_passive)
        yield from filter(None, (self._links.uncabled(vrf, port, "OSPF") for port in speaking))
        for near, far in self.facing(vrf) if self._family == 4 else ():
            if near.is_passive or far.is_passive or near.port.is_shut or far.port.is_shut:
                continue
            if drop := self._dropped(near, far) or self._dropped(far, near):
                text = f"a filter drops OSPF between it and {far.vrf.name}, so they are taken to be no neighbours"
                yield Caveat(name, text, drop.source)
                continue
            probe = SamplePacket(_ALL_ROUTERS, far.address.ip if far.address else None, _OSPF)
            if drop := drop_on_arrival(vrf, near.port.name, probe):
                text = f"a filter drops OSPF from {far.vrf.name}, which is taken to be its neighbour all the same"
                yield Caveat(name, text, drop.source)


def _share_a_subnet(near: OspfPort, far: OspfPort) -> bool:
    ours, theirs = near.announced, far.announced
    return ours == theirs or not any(each and each.free_bits for each in (ours, theirs))


def _usual_cost(vrf: Vrf, ospf: Ospf, port: PortConfig) -> int:
    dialect = vrf.config.dialect
    if port.is_loopback:
        return dialect.ospf_loopback_cost
    if (reference := ospf.settings.value("reference", dialect.ospf_reference)) is None:
        return dialect.ospf_cost
    cost = reference / speed_of(vrf.config, port) + 0.5 * dialect.is_frr  # the others round down
    return min(_HIGHEST_COST, max(1, int(cost)))
