"""What one router's configuration says."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from netops_routing.addresses import Prefix, family_of, prefix_of


class Source(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def is_typed(self) -> bool:
        """In a change, and not in a file."""
        return self.file.removeprefix("change ").isdecimal() and " " in self.file


class Settings(dict[Any, tuple[Any, Source]]):
    """Statements that replace each other share a key, and `no` removes it."""

    __slots__ = ()

    def value(self, key: object, default: Any = None) -> Any:
        return self[key][0] if key in self else default

    def source(self, key: object) -> Source:
        return self[key][1]


class Address(NamedTuple):
    ip: int
    subnet: Prefix
    source: Source
    is_secondary: bool = False


@dataclass(slots=True, eq=False)
class Port:
    name: str
    source: Source
    addresses: list[Address] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)

    @property
    def is_loopback(self) -> bool:
        return self.name == "lo" or self.name.startswith("Loopback")

    @property
    def is_shut(self) -> bool:
        return "shutdown" in self.settings

    @property
    def description(self) -> str | None:
        return str(self.settings.value("description", "")) or None

    def address_in(self, family: int) -> Address | None:
        return next((address for address in self.addresses if family_of(address.ip) == family), None)


class Static(NamedTuple):
    """With neither a gateway nor a port, it discards."""

    gateway: int | None
    port: str | None
    distance: int
    tag: int
    source: Source


class PrefixRule(NamedTuple):
    permits: bool
    prefix: Prefix
    shortest: int
    longest: int


class ListRule(NamedTuple):
    """A line of a community list or an AS path list."""

    permits: bool
    wanted: frozenset[str] | str
    """Communities that must all be there, or a regular expression."""


@dataclass(slots=True)
class Clause:
    permits: bool
    source: Source
    matches: Settings = field(default_factory=Settings)
    sets: Settings = field(default_factory=Settings)


class Redistribution(NamedTuple):
    route_map: str | None = None
    metric: int | None = None
    metric_type: int = 2
    tag: int | None = None
    words: frozenset[str] = frozenset()
    """Those that stand alone, such as "always"."""


class Aggregate(NamedTuple):
    as_set: bool
    summary_only: bool


@dataclass
class Bgp:
    asn: int
    source: Source
    settings: Settings = field(default_factory=Settings)
    neighbors: dict[int | str, Settings] = field(default_factory=dict)
    """By address, port or peer group. A key of one address family is (family, word)."""
    networks: Settings = field(default_factory=Settings)
    aggregates: Settings = field(default_factory=Settings)
    redistributes: Settings = field(default_factory=Settings)
    """By (family, protocol)."""


@dataclass
class Ospf:
    process: str
    source: Source
    settings: Settings = field(default_factory=Settings)
    networks: Settings = field(default_factory=Settings)
    """From (address, wildcard) to an area."""
    redistributes: Settings = field(default_factory=Settings)
    """By protocol, and "default"."""


class Unmodelled(NamedTuple):
    text: str
    block: str
    source: Source
    reaches_far: bool
    """It can change other routers' routes. The others matter only where the traffic passes."""


class Rejected(NamedTuple):
    """A line that a router would refuse."""

    kind: str
    why: str
    source: Source


@dataclass(eq=False)
class Router:
    name: str
    is_frr: bool
    settings: Settings = field(default_factory=Settings)
    ports: dict[str, Port] = field(default_factory=dict)
    statics: dict[Prefix, list[Static]] = field(default_factory=dict)
    lists: dict[tuple[str, str], Settings] = field(default_factory=dict)
    """By kind ("ip", "ipv6", "community" or "as-path") and name; then each rule by its number."""
    highest_rules: dict[tuple[str, str], int] = field(default_factory=dict)
    route_maps: dict[str, dict[int, Clause]] = field(default_factory=dict)
    bgp: Bgp | None = None
    ospf: dict[int, Ospf] = field(default_factory=dict)
    """By family."""
    unmodelled: list[Unmodelled] = field(default_factory=list)
    rejected: list[Rejected] = field(default_factory=list)
    _facing: dict[int, list[tuple[Port, Address]]] = field(default_factory=dict)

    @property
    def has_datacenter_defaults(self) -> bool:
        return bool(self.settings.value("defaults") == "datacenter")

    @cached_property
    def subnets(self) -> dict[Prefix, list[tuple[Port, Address]]]:
        """Of the global table, shut or not."""
        found: dict[Prefix, list[tuple[Port, Address]]] = {}
        for port in self.ports.values():
            for address in port.addresses if "vrf" not in port.settings else ():
                found.setdefault(address.subnet, []).append((port, address))
        return found

    @cached_property
    def _sizes(self) -> list[tuple[int, int]]:
        return sorted({(subnet.family, subnet.length) for subnet in self.subnets}, reverse=True)

    def facing(self, ip: int) -> list[tuple[Port, Address]]:
        """Its ports whose subnets hold an address, the narrowest first."""
        if (found := self._facing.get(ip)) is None:
            subnets = (prefix_of(ip, length) for family, length in self._sizes if family == family_of(ip))
            found = [each for subnet in subnets for each in self.subnets.get(subnet, ())]
            if found:
                self._facing[ip] = found
        return found

    def members_of(self, bundle: Port) -> list[Port]:
        if not bundle.name.startswith("Port-channel"):
            return []
        number = bundle.name.removeprefix("Port-channel")
        return [port for port in self.ports.values() if port.settings.value("channel-group") == number]

    def port_with(self, ip: int) -> Port | None:
        return next((port for port, address in self.facing(ip) if address.ip == ip), None)

    @cached_property
    def bgp_id(self) -> int:
        stated = (self.bgp.settings if self.bgp else self.settings).value(
            "router-id", self.settings.value("router-id")
        )
        if stated is not None:
            return int(stated)
        up = (each for found in self.subnets.values() for each in found if not each[0].is_shut)
        own = [(port.is_loopback, address.ip) for port, address in up if family_of(address.ip) == 4]
        return max(own, default=(False, 0))[1]
