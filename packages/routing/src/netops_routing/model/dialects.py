"""What each dialect does when its configuration says nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

_DISTANCES = {"static": 1, "ebgp": 20, "ibgp": 200, "aggregate": 200, "ospf": 110, "ospf external": 110}
_DISTANCES |= dict.fromkeys(("isis 1", "isis 2", "isis 1 external", "isis 2 external"), 115)
ALL_PATHS = 256


@dataclass(frozen=True, eq=False)
class Dialect:
    """Most defaults are those of IOS."""

    name: str
    distances: Mapping[str, int] = field(default_factory=lambda: _DISTANCES)
    highest_distance: int = 254
    resolves_by_default: bool = True
    """A next hop may be reached by the default route."""
    policy_word: str = "route map"
    missing_policy_permits: bool = False
    missing_list_permits: bool = True
    knows_its_mtu: bool = True

    bgp_paths: int = 1
    multipath_needs: Literal["same path", "same AS", "same length"] = "same path"
    activates: Literal["own family", "ipv4", "nothing"] = "own family"
    ebgp_needs_policy: bool = False
    sends_communities: tuple[str, ...] = ()
    """The kinds of session that carry them unasked."""
    own_weight: int = 32768
    """Below 0, a route of its own keeps out no other, and is announced only while it is in use."""
    exports_its_table: bool = False
    """Each neighbour's policy picks from the routing table, and there are no network statements."""
    advertises_inactive: bool = True
    """Its best BGP path is passed on, even if another protocol's route is the one in use."""
    checks_peer_as: bool = False
    """A route is not sent to the AS that it came from."""
    rewrites_reflected: bool = False
    """An outbound policy may change what a reflector passes on."""
    prepends_in_front: bool = False
    """What an outbound policy prepends comes before the router's own AS."""
    local_as_is_a_border: bool = False
    """With local-as, a path gains both AS numbers only if it crosses from one to the other."""
    deterministic_med: bool = False
    receives_added_paths: bool = False
    network_needs_route: bool = True
    network_copies_igp: bool = True
    """A network statement takes the route's metric and next hop."""
    redistributes_everything: bool = False
    """Also the default route and OSPF's externals into BGP, and iBGP's routes out of it."""
    ospf_into_bgp_is_internal: bool = True
    redistributed_as_igp: tuple[str, ...] = ()
    """The protocols whose routes enter BGP with the origin IGP, and not as incomplete."""
    redistributes_igp_links: bool = True
    """Redistributing an IGP takes along the connected subnets on which it runs."""
    export_map_filters: bool = True
    """A route that a VRF's export map denies is not exported. Otherwise it only keeps the usual targets."""
    aggregates_any_route: bool = False
    """A route that is not in BGP brings an aggregate to life."""

    igp_paths: int = 4
    ethernet_mbps: int = 10
    """Of a port whose name does not tell."""
    ospf_reference: int | None = 100
    """Mbit/s. With none, a port costs `ospf_cost` at any speed."""
    ospf_cost: int = 10
    dead_follows_hello: bool = True
    ospf_loopback_cost: int = 1
    ospf_metrics: tuple[int, int, int] = (20, 1, 1)
    """Of what is redistributed, of what comes from BGP, and of a default route."""
    rfc1583: bool = True
    isis_metric: int = 10
    isis_passive_metric: int | None = 0
    isis_loopback_metric: int | None = None
    isis_leaks_up: bool = True
    """Level 1 routes are passed into level 2."""

    @property
    def is_frr(self) -> bool:
        return self.name == "FRR"

    @property
    def is_linux(self) -> bool:
        return self.name in ("FRR", "RouterOS")


_EVERY_SESSION = ("ebgp", "ibgp", "confederation")

IOS = Dialect("Cisco IOS", export_map_filters=False)
IOS_XR = Dialect(
    "Cisco IOS-XR",
    resolves_by_default=False,
    policy_word="route policy",
    missing_list_permits=False,
    activates="nothing",
    ebgp_needs_policy=True,
    sends_communities=("ibgp", "confederation"),
    checks_peer_as=True,
    deterministic_med=True,
    ospf_into_bgp_is_internal=False,
    igp_paths=16,
)
NX_OS = Dialect(
    "Cisco NX-OS",
    distances=_DISTANCES | {"aggregate": 220},
    activates="nothing",
    checks_peer_as=True,
    deterministic_med=True,
    network_copies_igp=False,
    ospf_into_bgp_is_internal=False,
    export_map_filters=False,
    igp_paths=8,
    ethernet_mbps=10_000,
    ospf_reference=40_000,
    ospf_metrics=(20, 20, 1),
    rfc1583=False,
    isis_metric=40,
    isis_passive_metric=None,
    isis_loopback_metric=1,
)
EOS = Dialect(
    "Arista EOS",
    distances=_DISTANCES | {"ebgp": 200},
    missing_policy_permits=True,
    multipath_needs="same length",
    activates="ipv4",
    own_weight=0,
    receives_added_paths=True,
    advertises_inactive=False,
    rewrites_reflected=True,
    deterministic_med=True,
    network_copies_igp=False,
    redistributes_everything=True,
    redistributes_igp_links=False,
    redistributed_as_igp=("connected",),
    aggregates_any_route=True,
    igp_paths=128,
    ethernet_mbps=10_000,
    ospf_reference=None,
    dead_follows_hello=False,
    ospf_loopback_cost=10,
    ospf_metrics=(1, 1, 1),
    rfc1583=False,
    isis_passive_metric=None,
)
EOS_MULTI_AGENT = replace(EOS, aggregates_any_route=False)
FRR = Dialect(
    "FRR",
    resolves_by_default=False,
    missing_list_permits=False,
    knows_its_mtu=False,
    bgp_paths=ALL_PATHS,
    receives_added_paths=True,
    multipath_needs="same AS",
    activates="ipv4",
    ebgp_needs_policy=True,
    sends_communities=_EVERY_SESSION,
    network_copies_igp=False,
    redistributes_everything=True,
    redistributes_igp_links=False,
    igp_paths=ALL_PATHS,
    ospf_reference=100_000,
    dead_follows_hello=False,
    ethernet_mbps=10_000,
    ospf_loopback_cost=0,
    ospf_metrics=(20, 20, 10),
    rfc1583=False,
    isis_passive_metric=None,
    isis_leaks_up=False,
)
JUNOS = Dialect(
    "Junos",
    distances={"static": 5, "ospf": 10, "isis 1": 15, "isis 2": 18, "aggregate": 130, "ospf external": 150}
    | {"isis 1 external": 160, "isis 2 external": 165, "ebgp": 170, "ibgp": 170},
    highest_distance=2**32 - 1,
    policy_word="policy",
    multipath_needs="same AS",
    sends_communities=_EVERY_SESSION,
    exports_its_table=True,
    advertises_inactive=False,
    checks_peer_as=True,
    rewrites_reflected=True,
    prepends_in_front=True,
    local_as_is_a_border=True,
    deterministic_med=True,
    redistributes_everything=True,
    redistributes_igp_links=False,
    igp_paths=16,
    ospf_loopback_cost=0,
    ospf_metrics=(0, 0, 0),
    isis_passive_metric=None,
    isis_loopback_metric=0,
)
ROUTEROS_6 = Dialect(
    "RouterOS",
    resolves_by_default=False,
    policy_word="filter chain",
    missing_policy_permits=True,
    activates="ipv4",
    sends_communities=_EVERY_SESSION,
    own_weight=-1,
    advertises_inactive=False,
    network_copies_igp=False,
    redistributes_everything=True,
    redistributes_igp_links=False,
    igp_paths=ALL_PATHS,
    ospf_reference=None,
    dead_follows_hello=False,
    ospf_loopback_cost=10,
    ospf_metrics=(20, 20, 1),
    rfc1583=False,
)
ROUTEROS_7 = replace(
    ROUTEROS_6,
    missing_policy_permits=False,
    exports_its_table=True,
    ospf_cost=1,
    ospf_loopback_cost=1,
    ospf_metrics=(1, 1, 1),
)


@cache
def frr_release(version: tuple[int, int], profile: str) -> Dialect:
    is_datacenter, is_old = profile == "datacenter", version < (7, 4)
    return replace(
        FRR,
        ebgp_needs_policy=not (is_datacenter or is_old),
        deterministic_med=is_datacenter,
        network_needs_route=is_datacenter or not is_old,
        resolves_by_default=version >= (9, 1) and not is_datacenter,
    )
