"""Which VRFs an address or a prefix may belong to. It may name too many, and never too few."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

from netops_routing.addresses import Prefix, prefix_of
from netops_routing.glance import Glance
from netops_routing.model.router import AddressPool, RouterConfig, Vrf
from netops_routing.outline import NARROWEST_INDEXED, may_announce_anything, prefixes_of


class PrefixIndex:
    def __init__(self) -> None:
        self.owners: dict[int, tuple[str, ...]] = {}
        self.origins: dict[Prefix, list[str]] = {}
        self.announcers: dict[Prefix, list[str]] = {}
        self.ospf_borders: list[str] = []
        self.isis_borders: list[str] = []
        self.announcers_of_anything: list[str] = []
        self.pools: list[tuple[str, AddressPool]] = []

    def add(self, skimmed: RouterConfig | Glance, plain: list[int]) -> None:
        """`plain` are the addresses of the ports that were not parsed."""
        if isinstance(skimmed, Glance):
            announced = {*skimmed.aggregates, *(skimmed.subnets if skimmed.announces_subnets else ())}
            self._add_addresses(skimmed.name, plain + skimmed.addresses)
            self._add_prefixes(skimmed.name, announced.union(skimmed.subnets), announced)
            return
        for vrf in skimmed.vrfs.values():
            addresses = [
                each.ip
                for port in skimmed.ports.values()
                if port.table == vrf.table
                for each in port.addresses
            ]
            self._add_addresses(vrf.name, addresses if vrf.table else plain + addresses)
            self._add_routes(vrf)

    def _add_addresses(self, name: str, addresses: list[int]) -> None:
        found, owners = dict.fromkeys(addresses, (name,)), self.owners
        if not owners.keys().isdisjoint(found):
            found_too = {ip: (*owners[ip], name) for ip in found if ip in owners}
            owners.update(found | found_too)
        else:
            owners.update(found)

    def _add_prefixes(self, name: str, own: set[Prefix], announced: set[Prefix]) -> None:
        for prefix in own:
            self.origins.setdefault(prefix, []).append(name)
        for prefix in announced:
            self.announcers.setdefault(prefix, []).append(name)

    def _add_routes(self, vrf: Vrf) -> None:
        self._add_prefixes(name := vrf.name, *prefixes_of(vrf))
        if vrf.ospf and any(ospf.redistributes or ospf.areas for ospf in vrf.ospf.values()):
            self.ospf_borders.append(name)
        if vrf.isis and vrf.isis.redistributes:
            self.isis_borders.append(name)
        if may_announce_anything(vrf):
            self.announcers_of_anything.append(name)
        if vrf.pools:
            self.pools += ((name, pool) for pool, _ in vrf.pools.values())

    def drop_owners_known_to(self, earlier: "PrefixIndex") -> None:
        """Indexes are read together, so that of a change needs only the addresses that are new."""
        known = earlier.owners
        self.owners = {ip: own for ip, own in self.owners.items() if not {*own} <= {*known.get(ip, ())}}

    def with_a_plain_port_in(self, prefix: Prefix) -> Sequence[str]:
        if not (NARROWEST_INDEXED < prefix.length < 32 and prefix.family == 4):
            return ()
        return [name for ip in range(prefix.start, prefix.end) for name in self.owners.get(ip, ())]

    @cached_property
    def _prefixes(self) -> list[Prefix]:
        return sorted(self.origins)

    @cached_property
    def _addresses(self) -> list[int]:
        return sorted(self.owners)

    def inside(self, wide: Prefix) -> list[Prefix]:
        """But for those of plain ports."""
        known = self._prefixes
        return known[bisect_left(known, (wide.start, wide.length + 1)) : bisect_left(known, (wide.end, 0))]

    def addresses_inside(self, wide: Prefix) -> list[int]:
        return self._addresses[
            bisect_left(self._addresses, wide.start) : bisect_left(self._addresses, wide.end)
        ]

    def links_inside(self, wide: Prefix) -> set[Prefix]:
        lengths = range(max(NARROWEST_INDEXED, wide.length) + 1, 32) if wide.family == 4 else ()
        return {prefix_of(ip, length) for length in lengths for ip in self.addresses_inside(wide)}
