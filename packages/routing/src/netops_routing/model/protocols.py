"""What a VRF's static routes and routing protocols are told to do."""

from dataclasses import dataclass, field
from typing import NamedTuple

from netops_routing.addresses import Prefix
from netops_routing.model.settings import Source, Statements

NeighborKey = int | str | Prefix
"""An address; a port, group or template; or a range from which anyone may call."""
ANY_KEY = "any key"
"""For a password that the saved file leaves out, if there is one."""
NOT_EXPORTED = "no-readvertise"
"""Among a static route's communities, it keeps the route out of every protocol."""


class Static(NamedTuple):
    """With no gateway, port or table, it discards."""

    gateway: int | None
    port: str | None
    distance: int
    tag: int
    source: Source
    table: str | None = None
    """The VRF in which its gateway, or else the destination, is looked up."""
    is_recursive: bool = True
    metric: int = 0
    communities: frozenset[str] = frozenset()


class Redistribution(NamedTuple):
    policy: str | None = None
    metric: int | None = None
    metric_type: int = 2
    tag: int | None = None
    words: frozenset[str] = frozenset()
    """Those that stand alone, such as "always" and "level-1"."""


class Aggregate(NamedTuple):
    as_set: bool = False
    summary_only: bool = False
    attributes: str | None = None
    """The policy that sets them."""
    is_installed: bool = True


class Generated(NamedTuple):
    """A route that exists while a longer one does."""

    distance: int
    policy: str | None = None
    """Which routes count."""
    discards: bool = True
    """Or it goes where the first of those routes goes."""
    tag: int = 0
    communities: frozenset[str] = frozenset()


class Leak(NamedTuple):
    """Routes that one VRF takes from another of the same router."""

    policy: str | None = None
    through_bgp: bool = False


class LocalAs(NamedTuple):
    asn: int
    no_prepend: bool = False
    """It is not added to what is received."""
    replace_as: bool = False
    """The real AS is not added to what is sent."""


class AreaKind(NamedTuple):
    name: str = "normal"
    """Or "stub", or "nssa"."""
    no_summary: bool = False
    default: str | None = None
    """How its borders announce a default route: as a "summary", or as an "external"."""


class Summary(NamedTuple):
    is_hidden: bool = False
    cost: int | None = None


@dataclass(eq=False)
class Bgp:
    asn: int
    source: Source
    settings: Statements = field(default_factory=Statements)
    neighbors: dict[NeighborKey, Statements] = field(default_factory=dict)
    """A key of one address family is (family, word)."""
    networks: Statements = field(default_factory=Statements)
    aggregates: Statements = field(default_factory=Statements)
    redistributes: Statements = field(default_factory=Statements)
    """By (family, protocol)."""


@dataclass(eq=False)
class Ospf:
    process: str
    source: Source
    settings: Statements = field(default_factory=Statements)
    networks: Statements = field(default_factory=Statements)
    """From (address, wildcard) to an area."""
    areas: Statements = field(default_factory=Statements)
    """The AreaKind of each that is not normal."""
    summaries: Statements = field(default_factory=Statements)
    """By (area, prefix). Those of external routes have no area."""
    redistributes: Statements = field(default_factory=Statements)
    """By protocol; or "default"; or "any", whose policy picks from the whole table."""


@dataclass(eq=False)
class Isis:
    process: str
    source: Source
    settings: Statements = field(default_factory=Statements)
    areas: Statements = field(default_factory=Statements)
    summaries: Statements = field(default_factory=Statements)
    """From a prefix to its levels."""
    redistributes: Statements = field(default_factory=Statements)
    """By (family, protocol, level), with protocols as for OSPF."""

    @property
    def levels(self) -> frozenset[int]:
        return frozenset(self.settings.value("levels", (1, 2)))
