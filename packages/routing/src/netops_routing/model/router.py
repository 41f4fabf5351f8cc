"""What one router's configuration says: its ports, its VRFs, and its policies and filters."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from netops_routing.addresses import Prefix, family_of, prefix_of
from netops_routing.model.dialects import Dialect
from netops_routing.model.protocols import Bgp, Isis, Ospf, Static
from netops_routing.model.route_maps import Clause, Lists, route_map
from netops_routing.model.rules import RuleSet
from netops_routing.model.settings import Rejected, Source, Statements, Unmodelled, quoted

IN_VRF = " vrf "
"""Between a router's name and its VRF's, in the name of a Vrf."""
_LOGICAL = (
    *(
        "vlan",
        "port-channel",
        "tunnel",
        "bvi",
        "bdi",
        "bond",
        "br",
        "vxlan",
        "gre",
        "wg",
        "bundle",
        "nve",
    ),
    *(
        "ae",
        "irb",
        "reth",
        "gr-",
        "ip-",
        "lt-",
        "st0",
        "dialer",
        "virtual",
    ),
)
Stage = Literal["arrive", "local", "forward", "own", "leave"]
"""Before routing; for the router itself; passing through; from the router itself; and after either of those two."""


class PortAddress(NamedTuple):
    ip: int
    subnet: Prefix
    """On a point-to-point link it may be the far end's address alone."""
    source: Source
    is_secondary: bool = False


@dataclass(slots=True, eq=False)
class PortConfig:
    name: str
    source: Source
    addresses: list[PortAddress] = field(default_factory=list)
    settings: Statements = field(default_factory=Statements)

    @property
    def is_loopback(self) -> bool:
        return self.name == "lo" or self.name.startswith(("Loopback", "lo0.")) or "loopback" in self.settings

    @property
    def is_physical(self) -> bool:
        is_carried = (
            "." in self.name.removesuffix(".0") or "tag" in self.settings or "logical" in self.settings
        )
        return not (is_carried or self.is_loopback or self.name.lower().startswith(_LOGICAL))

    @property
    def is_unnumbered(self) -> bool:
        """No subnet shows who is at its far end."""
        return not self.is_loopback and all(each.subnet == prefix_of(each.ip) for each in self.addresses)

    @property
    def is_shut(self) -> bool:
        return "shutdown" in self.settings

    @property
    def table(self) -> str:
        return str(self.settings["vrf"][0]) if "vrf" in self.settings else ""

    @property
    def description(self) -> str | None:
        return str(self.settings.value("description", "")) or None

    def address_in(self, family: int) -> PortAddress | None:
        return next((address for address in self.addresses if family_of(address.ip) == family), None)


class Hook(NamedTuple):
    """Where a filter meets packets."""

    stage: Stage
    rules: RuleSet
    port: str | None = None
    family: int | None = None


class AddressPool(NamedTuple):
    """Addresses that the router hands out."""

    name: str
    first: int
    last: int
    source: Source
    is_ppp: bool
    """Each one in use has a route of its own. A DHCP pool may instead serve a far subnet, by a relay."""


@dataclass(eq=False)
class Vrf:
    """One routing table, with the ports and protocols that fill it. The global table's name is empty."""

    config: "RouterConfig"
    table: str
    name: str = ""
    """The router's, followed by the VRF's if it has one."""
    settings: Statements = field(default_factory=Statements)
    statics: dict[Prefix, list[Static]] = field(default_factory=dict)
    generated: Statements = field(default_factory=Statements)
    leaks: Statements = field(default_factory=Statements)
    """By (family, the VRF that they come from)."""
    pools: Statements = field(default_factory=Statements)
    bgp: Bgp | None = None
    ospf: dict[int, Ospf] = field(default_factory=dict)
    """By family."""
    isis: Isis | None = None
    _facing: dict[int, list[tuple[PortConfig, PortAddress]]] = field(default_factory=dict)

    @cached_property
    def ports(self) -> dict[str, PortConfig]:
        return {name: port for name, port in self.config.ports.items() if port.table == self.table}

    @cached_property
    def subnets(self) -> dict[Prefix, list[tuple[PortConfig, PortAddress]]]:
        """Shut or not."""
        found: dict[Prefix, list[tuple[PortConfig, PortAddress]]] = {}
        for port in self.ports.values():
            for address in port.addresses:
                found.setdefault(address.subnet, []).append((port, address))
        return found

    @cached_property
    def _owned(self) -> dict[int, PortConfig]:
        """An address that several ports share is the loopback's."""
        ports = sorted(self.ports.values(), key=lambda port: (not port.is_shut, port.is_loopback))
        return {address.ip: port for port in ports for address in port.addresses}

    @cached_property
    def _sizes(self) -> list[tuple[int, int]]:
        return sorted({(subnet.family, subnet.length) for subnet in self.subnets}, reverse=True)

    def facing(self, ip: int) -> list[tuple[PortConfig, PortAddress]]:
        """Its ports whose subnets hold an address, the narrowest first."""
        if (found := self._facing.get(ip)) is None:
            subnets = (prefix_of(ip, length) for family, length in self._sizes if family == family_of(ip))
            found = [each for subnet in subnets for each in self.subnets.get(subnet, ())]
            if found:
                self._facing[ip] = found
        return found

    def port_with(self, ip: int) -> PortConfig | None:
        return self._owned.get(ip)

    def address_on(self, port: PortConfig, family: int) -> PortAddress | None:
        """Its own, or the one that it borrows."""
        lender = self.config.ports.get(port.settings.value("unnumbered"), port)
        return port.address_in(family) or lender.address_in(family)

    def router_id(self, process: Bgp | Ospf | None) -> int:
        stated = (process.settings if process else self.settings).value("router-id")
        if (stated := stated or self.settings.value("router-id")) is not None:
            return int(stated)
        own = [(port.is_loopback, ip) for ip, port in self._owned.items() if ip < 2**32 and not port.is_shut]
        return max(own, default=(False, 0))[1]

    @cached_property
    def bgp_id(self) -> int:
        return self.router_id(self.bgp)

    @property
    def takes_leaks(self) -> bool:
        return bool(self.leaks) or any(key[1] in ("import target", "import policy") for key in self.settings)

    def notes(self, about: Hashable) -> Sequence[Unmodelled]:
        if not self.config.unmodelled:
            return ()
        found = self.config.notes_by_subject.get(about, [])
        if isinstance(about, Prefix):
            found = found + [each for wide, each in self.config.notes_of_ranges if wide.covers(about)]
        return [each for each in found if each.table in (None, self.table)]


@dataclass(eq=False)
class RouterConfig:
    name: str
    dialect: Dialect
    settings: Statements = field(default_factory=Statements)
    ports: dict[str, PortConfig] = field(default_factory=dict)
    vrfs: dict[str, Vrf] = field(default_factory=dict)
    lists: Lists = field(default_factory=dict)
    highest_rules: dict[tuple[str, str], int] = field(default_factory=dict)
    route_maps: dict[str, dict[int, Clause]] = field(default_factory=dict)
    policies: dict[str, RuleSet] = field(default_factory=dict)
    chains: dict[str, RuleSet] = field(default_factory=dict)
    """Packet filters that others call by name."""
    hooks: list[Hook] = field(default_factory=list)
    """In the order in which a packet meets them."""
    unmodelled: list[Unmodelled] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    passed_over: dict[str, Source] = field(default_factory=dict)
    """Saved statements that are taken to do no harm, until a change touches one. They may hold secrets."""

    def __post_init__(self) -> None:
        self.main = self.vrf("")

    def vrf(self, table: str) -> Vrf:
        """An empty one is made if there is none."""
        if table not in self.vrfs:
            self.vrfs[table] = Vrf(self, table, self.name + (IN_VRF + table if table else ""))
        return self.vrfs[table]

    def rename(self, name: str) -> None:
        self.name = name
        for table, vrf in self.vrfs.items():
            vrf.name = name + (IN_VRF + table if table else "")

    def discard(self) -> None:
        """It and its VRFs refer to each other, and would otherwise wait for the collector."""
        self.vrfs.clear()
        del self.main

    def port(self, name: str, source: Source) -> PortConfig:
        return self.ports.get(name) or self.ports.setdefault(name, PortConfig(name, source))

    def note(self, text: str, source: Source, about: Hashable = "traffic", table: str | None = None) -> None:
        self.unmodelled.append(Unmodelled(quoted(text), source, about, table))

    def pass_over(self, text: str, source: Source, about: Hashable = "traffic") -> None:
        if source.is_typed:
            self.note(text, source, about)
        else:
            self.passed_over[text] = source

    def note_vpn(self, kind: str, source: Source, table: str | None = None) -> None:
        text = f"{kind} is not modelled, and may bring this VRF other routes"
        if all((each.text, each.table) != (text, table) for each in self.unmodelled):
            self.note(text, source, "vpn", table)

    def parent_of(self, port: PortConfig) -> PortConfig:
        """What carries a subinterface. Any other port is its own."""
        return self.ports.get(port.settings.value("parent") or port.name.partition(".")[0], port)

    def members_of(self, bundle: PortConfig) -> Sequence[PortConfig]:
        return self.members.get(bundle.name, ())

    @cached_property
    def members(self) -> dict[str, list[PortConfig]]:
        found: dict[str, list[PortConfig]] = {}
        for port in self.ports.values():
            if "bundle" in port.settings:
                found.setdefault(port.settings.value("bundle"), []).append(port)
        return found

    def policy(self, name: str) -> RuleSet | None:
        if name not in self.policies and (clauses := self.route_maps.get(name)):
            self.policies[name] = route_map(self.lists, self.dialect, name, clauses)
        return self.policies.get(name)

    @cached_property
    def notes_of_ranges(self) -> list[tuple[Prefix, Unmodelled]]:
        return [
            (each.about[1], each)
            for each in self.unmodelled
            if isinstance(each.about, tuple) and each.about[0] == "inside"
        ]

    @cached_property
    def notes_by_subject(self) -> dict[Hashable, list[Unmodelled]]:
        found: dict[Hashable, list[Unmodelled]] = {}
        for each in self.unmodelled:
            found.setdefault(each.about, []).append(each)
        return found
