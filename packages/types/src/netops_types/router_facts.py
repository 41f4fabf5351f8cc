"""Vendor-neutral records of routers and what they forward. The rules of `facts` hold."""

from typing import Any, Literal

from netops_types.facts import Fact


class Peer(Fact):
    """A BGP session, or an adjacency."""

    device: str
    protocol: Literal["bgp", "ospf", "ospf6", "isis"]
    peer: str
    """The other end's address."""
    state: str | None = None
    up: bool | None = None
    shutdown: bool | None = None
    remote_as: int | None = None
    local_as: int | None = None
    last_error: str | None = None
    prefixes_received: int | None = None
    prefixes_accepted: int | None = None
    prefixes_sent: int | None = None
    uptime_s: int | None = None
    flaps: int | None = None
    interface: str | None = None
    router_id: str | None = None
    local_address: str | None = None
    vrf: str | None = None
    description: str | None = None
    detail: dict[str, Any] | None = None


class OspfInterface(Fact):
    device: str
    interface: str
    area: str | None = None
    passive: bool | None = None
    hello_s: float | None = None
    dead_s: float | None = None
    network_type: str | None = None
    neighbors: int | None = None
    cost: int | None = None
    address: str | None = None
    router_id: str | None = None


class NextHop(Fact):
    via: str | None = None
    interface: str | None = None
    table: str | None = None
    """Another of the router's tables, in which the destination is looked up again."""


class RouteEntry(Fact):
    device: str
    prefix: str
    protocol: str | None = None
    action: Literal["forward", "local", "drop", "unresolved"] = "forward"
    active: bool | None = None
    next_hops: list[NextHop] | None = None
    distance: int | None = None
    metric: int | None = None
    as_path: str | None = None
    table: str | None = None
    age_s: int | None = None
    limits: dict[str, int] | None = None
    """What it sets low for the packets that take it, such as `mtu` or `hoplimit`."""


class Neighbor(Fact):
    """What is at the other end of a port: heard by LLDP, or on record as a cable."""

    device: str
    port: str | None = None
    peer: str | None = None
    peer_port: str | None = None
    status: str | None = None
    mac: str | None = None
    ip: str | None = None


class Host(Fact):
    """An ARP entry, or a MAC that a bridge has learnt."""

    device: str
    ip: str | None = None
    mac: str | None = None
    reachable: bool | None = None
    port: str | None = None
    vlan: int | None = None
    source: Literal["arp", "bridge"] = "arp"
    state: str | None = None
    """In the device's own word."""
    static: bool | None = None


class Lease(Fact):
    device: str
    ip: str | None = None
    mac: str | None = None
    status: str | None = None
    hostname: str | None = None
    server: str | None = None
    last_seen_s_ago: int | None = None
    expires_in_s: int | None = None
    gateway: str | None = None
    """With the next two, of a lease that the device itself holds: its `status` is `held`, its `server` an address."""
    resolvers: list[str] | None = None
    mtu: int | None = None
    next_hops: list[str] | None = None
    """Of the static routes that came with it."""


class Pool(Fact):
    device: str
    name: str
    size: int | None = None
    used: int | None = None
    free: int | None = None
    ranges: str | None = None
    dhcp_enabled: bool | None = None
    interface: str | None = None
    rogue_servers: list[str] | None = None
    """Other DHCP servers heard on that interface."""
    overflows_to: str | None = None
    subnet: str | None = None
    """With the mask that it hands out."""
    gateway: str | None = None
    resolvers: list[str] | None = None
    program: str | None = None


class Queue(Fact):
    device: str
    name: str
    target: str | None = None
    limit_down_mbps: float | None = None
    limit_up_mbps: float | None = None
    rate_down_mbps: float | None = None
    rate_up_mbps: float | None = None
    dropped: int | None = None
    enabled: bool | None = None
    rule: str | None = None
    """Of a Linux queue or filter, whose `target` is its port: its settings, in tc's words."""
    packets: int | None = None


class FirewallRule(Fact):
    device: str
    table: str
    chain: str
    rule: str
    action: str | None = None
    enabled: bool | None = None
    packets: int | None = None
    """Since the counter was last reset."""
    hook: str | None = None
    mss: int | None = None
    """The size to which it clamps TCP, if that is a number."""


class Resolver(Fact):
    device: str
    servers: list[str]
    serves_clients: bool | None = None
    handed_out: list[str] | None = None
    """The resolvers that its DHCP server gives to clients."""


class Probe(Fact):
    device: str
    target: str
    sent: int | None = None
    received: int | None = None
    size: int | None = None
    """Of the whole IP packet."""
    dont_fragment: bool | None = None
    error: str | None = None
    source: str | None = None
    rtt_ms: float | None = None
    least_rtt_ms: float | None = None
    dscp: int | None = None
    address: str | None = None
    """Of a target that is a name."""


class Hop(Fact):
    device: str
    hop: int
    address: str | None = None
    """None when nothing answered."""
    error: str | None = None
    rtt_ms: float | None = None


class ConfigSection(Fact):
    device: str
    section: str
    lines: list[str]
    lines_omitted: int | None = None
