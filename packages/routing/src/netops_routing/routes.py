"""What routers hold and tell each other."""

from typing import NamedTuple

from netops_routing.addresses import Prefix, family_of
from netops_routing.model.router import PortConfig, Vrf
from netops_routing.model.settings import Source

AsPath = tuple[int | frozenset[int], ...]
"""A set counts as one."""
Through = frozenset[tuple[str, Prefix]]
"""The routes by which a next hop was found, each with its VRF's name."""


class RibHop(NamedTuple):
    port: str
    """Empty for a look-up in another VRF of the same router."""
    router: str | None = None
    """The name of a Vrf. None if no router in the snapshot is there."""
    gateway: int | None = None
    far_port: str | None = None


class Learnt(NamedTuple):
    """The session over which a path came."""

    sender: str
    kind: str
    """It is "ebgp", "ibgp" or "confederation"."""
    router_id: int
    address: int
    """0 for a neighbour that is known by its port."""
    remote_as: int
    local_as: int
    hides_local_as: bool
    is_client: bool
    source: Source


class BgpPath(NamedTuple):
    """A route as BGP and policies see it."""

    origin_source: Source
    as_path: AsPath = ()
    weight: int = 0
    local_preference: int = 100
    origin: int = 0
    metric: int | None = None
    metric_type: int = 2
    tag: int = 0
    communities: frozenset[str] = frozenset()
    """Extended and large ones begin with their kind, as in "target:1:1"."""
    next_hop: int | None = None
    """None for the router that sent it."""
    learnt: Learnt | None = None
    """None for a router's own."""
    is_aggregate: bool = False
    originator: int | None = None
    clusters: tuple[int, ...] = ()
    sources: tuple[tuple[str, Source], ...] = ()
    """What policy set on the way in, and where."""
    members: tuple[int, ...] = ()
    """The ASes of its confederation that it has crossed."""
    protocols: frozenset[str] = frozenset({"bgp"})
    """Where the router has it from, and as what kind of route."""
    ports: frozenset[str] = frozenset()
    distance: int | None = None
    """If a policy set it."""
    discards: bool = False
    leaked_from: str | None = None


class RibRoute(NamedTuple):
    """With no hops, it discards."""

    prefix: Prefix
    protocol: str
    distance: int
    hops: frozenset[RibHop]
    why: str
    sources: tuple[Source, ...]
    metric: int = 0
    tag: int = 0
    kind: str = ""
    """Such as "internal", "external 1", "level 2" or "ibgp"."""
    through: Through = frozenset()
    tie: str | None = None
    next_hop: int | None = None
    """As it was given, before it was resolved."""
    communities: frozenset[str] = frozenset()
    leaked_from: str | None = None

    @property
    def gateway(self) -> int | None:
        """The next hop that goes with it into another protocol."""
        given = [hop.gateway for hop in self.hops] if self.next_hop is None else [self.next_hop]
        return min((each for each in given if each and family_of(each) == self.prefix.family), default=None)

    def as_path(self, source: Source) -> BgpPath:
        """As a policy sees it."""
        return BgpPath(
            source,
            metric=self.metric,
            tag=self.tag,
            communities=self.communities,
            next_hop=None if self.leaked_from else self.gateway,
            protocols=frozenset({self.protocol, self.kind}),
            ports=frozenset(hop.port for hop in self.hops),
        )


class RibEntry(NamedTuple):
    """All that one VRF has for one prefix."""

    route: RibRoute | None = None
    bgp: BgpPath | None = None
    """The path that it passes on."""
    bgp_all: tuple[BgpPath, ...] = ()
    into_ospf: BgpPath | None = None
    """Its next hop is the forwarding address."""
    into_isis: tuple[tuple[int, BgpPath], ...] = ()
    """Each with its level."""


class Refusal(NamedTuple):
    why: str
    source: Source | None = None

    def __str__(self) -> str:
        return f"{self.why} ({self.source})" if self.source else self.why


class Caveat(NamedTuple):
    """Something that the engine had to assume."""

    router: str
    text: str
    source: Source | None = None
    is_warning: bool = False


def shut_port(vrf: Vrf, port: PortConfig) -> Refusal:
    state = port.settings.value("no carrier", "shut")
    return Refusal(f"{vrf.config.name}'s port {port.name} is {state}", port.settings.source("shutdown"))


def as_path_text(path: BgpPath) -> str:
    def part(each: int | frozenset[int]) -> str:
        return str(each) if isinstance(each, int) else "{" + ",".join(map(str, sorted(each))) + "}"

    members = [f"({' '.join(map(str, path.members))})"] if path.members else []
    return " ".join([*members, *map(part, path.as_path)])
