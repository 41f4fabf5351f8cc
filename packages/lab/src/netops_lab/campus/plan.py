"""What a seed makes of the campus: its names, addresses, cables and software.

    PCs - switch -+            +- core -+- server gateway - switch - DHCP, DNS, two web servers
                  +- gateway --+        |
    PCs - switch -+            +- core -+- edge (NAT) - provider (resolver) - outside web server

The gateway, the server gateway and the edge are each cabled to both cores.
"""

from dataclasses import dataclass, field
from random import Random
from typing import Literal

_NAMES = (
    "dist1 dist2 core1 core2 edge1 isp1 sw1 sw2 sw3 dhcp1 dns1 web1 web2 ext1 pc1 pc2 pc3 pc4",
    "r1 r2 r3 r4 r5 r6 s1 s2 s3 srv1 srv2 srv3 srv4 srv5 h1 h2 h3 h4",
    "agg-a agg-b spine-a spine-b border transit floor1 floor2 rack1 ash birch cedar elm oak "
    "desk11 desk12 desk21 desk22",
)


@dataclass(frozen=True)
class CampusPort:
    node: str
    name: str
    far: str
    """The node at the other end."""
    mac: str
    address: str = ""
    """With its length, as is `address6`. A bridge's port has none, and a PC is given its own."""
    address6: str = ""

    @property
    def ip(self) -> str:
        return self.address.partition("/")[0]

    @property
    def ip6(self) -> str:
        return self.address6.partition("/")[0]


@dataclass(frozen=True)
class Lan:
    switch: str
    router: str
    hosts: tuple[str, ...]
    stem: str
    """The first three octets of its /24."""
    stem6: str
    router_octet: int

    @property
    def prefix(self) -> str:
        return f"{self.stem}.0/24"

    @property
    def gateway(self) -> str:
        return f"{self.stem}.{self.router_octet}"


@dataclass(frozen=True)
class WebSite:
    """A web site. Its name has one address, so a browser cannot get round a fault by the other family."""

    name: str
    server: str
    address: str


@dataclass
class CampusPlan:
    gateway: str
    server_gateway: str
    cores: tuple[str, str]
    edge: str
    provider: str
    dhcp: str
    dns: str
    lans: tuple[Lan, Lan]
    server_lan: Lan
    igp: Literal["ospf", "isis"]
    dhcp_software: Literal["dnsmasq", "kea"]
    dns_software: Literal["dnsmasq", "unbound"]
    zone: str
    asn: int
    provider_asn: int
    prefix6: str
    public_prefix: str
    public_address: str
    provider_resolver: str
    loopbacks: dict[str, str] = field(default_factory=dict)
    cables: list[tuple[CampusPort, CampusPort]] = field(default_factory=list)
    circuits: dict[frozenset[str], str] = field(default_factory=dict)
    """The cables that cross equipment which nobody can log in to, each with the name of its hidden bridge."""
    sites: dict[str, list[WebSite]] = field(default_factory=dict)
    """Those that are "inside", "outside", and inside on "ipv6"."""

    @property
    def routers(self) -> list[str]:
        return [self.gateway, self.server_gateway, *self.cores, self.edge, self.provider]

    @property
    def switches(self) -> list[str]:
        return [lan.switch for lan in (*self.lans, self.server_lan)]

    @property
    def pcs(self) -> list[str]:
        return [pc for lan in self.lans for pc in lan.hosts]

    @property
    def servers(self) -> list[str]:
        return [*self.server_lan.hosts, self.sites["outside"][0].server]

    @property
    def resolver(self) -> str:
        return self.ports(self.dns)[0].ip

    def ports(self, node: str) -> list[CampusPort]:
        return [port for cable in self.cables for port in cable if port.node == node]

    def port(self, node: str, far: str) -> CampusPort:
        return next(port for port in self.ports(node) if port.far == far)

    def uplinks(self, router: str) -> list[CampusPort]:
        return [self.port(router, core) for core in self.cores]


def draw_plan(seed: int) -> CampusPlan:
    rng = Random(f"campus:{seed}")
    gateway, server_gateway, core1, core2, edge, provider, *names = rng.choice(_NAMES).split()
    switches, servers, outside, pcs = names[:3], names[3:7], names[7], names[8:]
    net, net6 = f"10.{rng.randrange(1, 250)}", f"2001:db8:{rng.randrange(0x10, 0xF00):x}"
    router_octet, public = rng.choice([1, 254]), rng.randrange(16) * 16
    first, second, server_lan = (
        Lan(switch, router, tuple(hosts), f"{net}.{number}", f"{net6}:{number}", router_octet)
        for switch, router, hosts, number in zip(
            switches,
            (gateway, gateway, server_gateway),
            (pcs[:2], pcs[2:], servers),
            rng.sample(range(10, 200), 3),
            strict=True,
        )
    )
    plan = CampusPlan(
        gateway=gateway,
        server_gateway=server_gateway,
        cores=(core1, core2),
        edge=edge,
        provider=provider,
        dhcp=servers[0],
        dns=servers[1],
        lans=(first, second),
        server_lan=server_lan,
        igp=rng.choice(["ospf", "isis"]),
        dhcp_software=rng.choice(["dnsmasq", "kea"]),
        dns_software=rng.choice(["dnsmasq", "unbound"]),
        zone=rng.choice(["corp.test", "campus.test", "office.test"]),
        asn=rng.randrange(64512, 65000),
        provider_asn=rng.randrange(64496, 64512),
        prefix6=f"{net6}::/48",
        public_prefix=f"192.0.2.{public}/28",
        public_address=f"192.0.2.{public + 1}",
        provider_resolver=f"198.51.100.{rng.randrange(50, 60)}",
    )
    plan.loopbacks = {router: f"{net}.255.{n}" for n, router in enumerate(plan.routers[:-1], 1)}
    plan.loopbacks[provider] = plan.provider_resolver

    def cable(*ends: tuple[str, ...]) -> None:
        # IPv6's equal paths are sorted by MAC. With the cores in one order everywhere, a reply returns by
        # its request's core; in opposite orders, one bad core would break every flow.
        vendor = f"02:{len(plan.cables):02x}"
        near, far = (
            CampusPort(
                node,
                f"eth{len(plan.ports(node))}",
                other[0],
                f"{vendor}:{rng.randbytes(4).hex(':')}",
                *addresses,
            )
            for (node, *addresses), other in zip(ends, reversed(ends), strict=True)
        )
        plan.cables.append((near, far))

    pairs = [(router, core) for router in (gateway, server_gateway, edge) for core in plan.cores]
    for n, (router, core) in enumerate(pairs):
        cable(
            (router, f"{net}.0.{4 * n + 1}/30", f"{net6}:f{n}::1/64"),
            (core, f"{net}.0.{4 * n + 2}/30", f"{net6}:f{n}::2/64"),
        )
    for lan in (first, second, server_lan):
        cable((lan.router, f"{lan.gateway}/24", f"{lan.stem6}::1/64"), (lan.switch,))
        for host, n in zip(lan.hosts, rng.sample(range(10, 90), len(lan.hosts)), strict=True):
            addresses = (f"{lan.stem}.{n}/24", f"{lan.stem6}::{n}/64") if lan is server_lan else ()
            cable((host, *addresses), (lan.switch,))
    cable(
        (edge, "198.51.100.2/30", "2001:db8:ffff::2/64"), (provider, "198.51.100.1/30", "2001:db8:ffff::1/64")
    )
    n = rng.randrange(10, 90)
    cable(
        (outside, f"203.0.113.{n}/24", f"2001:db8:fffe::{n}/64"),
        (provider, "203.0.113.1/24", "2001:db8:fffe::1/64"),
    )
    leased = [(gateway, core1), (gateway, core2), (server_gateway, server_lan.switch), (edge, provider)]
    plan.circuits = {frozenset(ends): f"circuit{n}" for n, ends in enumerate(leased)}

    web1, web2, web3 = (plan.ports(server)[0] for server in (*servers[2:], outside))
    labels = [
        f"{each}.{plan.zone}" for each in rng.sample(["web", "wiki", "portal", "files", "hr", "crm"], 3)
    ]
    plan.sites = {
        "inside": [WebSite(labels[0], web1.node, web1.ip), WebSite(labels[1], web2.node, web2.ip)],
        "ipv6": [WebSite(labels[2], web2.node, web2.ip6)],
        "outside": [WebSite(f"{rng.choice(['www', 'shop', 'news'])}.example.test", outside, web3.ip)],
    }
    return plan
