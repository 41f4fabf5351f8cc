"""Networks drawn from a seed: one to three autonomous systems, each a chain or a ring, joined in a row."""

from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from netops_lab.frr.lab import FrrLab

_CITIES = (
    "ams",
    "ber",
    "cph",
    "dub",
    "edi",
    "fra",
    "gva",
    "hel",
    "lis",
    "mad",
    "osl",
    "prg",
    "rom",
    "vie",
    "waw",
)
_NAMINGS = ("{city}{number}", "{city}-rtr-{number}", "core-{city}", "r{number}")


@dataclass(eq=False)
class Router:
    name: str
    loopback: str
    asn: int
    ports: list["Port"] = field(default_factory=list)


@dataclass(eq=False)
class Port:
    router: Router
    name: str
    address: str
    far: "Port" = field(init=False, repr=False)

    @property
    def is_external(self) -> bool:
        return self.router.asn != self.far.router.asn


@dataclass
class Topology:
    routers: list[Router]
    uses_ibgp: bool
    """Otherwise border routers redistribute between OSPF and BGP."""

    def build(self, lab: FrrLab) -> None:
        script = [f"ip -n {router.name} addr add {router.loopback}/32 dev lo" for router in self.routers]
        ports = [port for router in self.routers for port in router.ports]
        script += [
            f"ip link add {p.name} netns {p.router.name} type veth peer {p.far.name} netns {p.far.router.name}"
            for p in ports
            if p.address < p.far.address
        ]
        script += [
            f"ip -n {p.router.name} addr add {p.address}/30 dev {p.name}; ip -n {p.router.name} link set {p.name} up"
            for p in ports
        ]
        lab.shell("\n".join(script))
        lab.start({router.name: self._ospf(router) + self._bgp(router) for router in self.routers})

    def _ospf(self, router: Router) -> list[str]:
        inside = [port for port in router.ports if not port.is_external]
        lines = ["interface lo", " ip ospf area 0"]
        for port in inside:
            lines += [f"interface {port.name}", " ip ospf area 0", " ip ospf network point-to-point"]
            lines += [" ip ospf hello-interval 1", " ip ospf dead-interval 3"]
        lines += ["router ospf", f" ospf router-id {router.loopback}", " timers throttle spf 0 50 200"]
        lines += [" timers throttle lsa all 0", " timers lsa min-arrival 0"]
        return (
            (lines + [" redistribute bgp"] * (not self.uses_ibgp and len(inside) < len(router.ports)))
            if inside
            else []
        )

    def _bgp(self, router: Router) -> list[str]:
        own = [other for other in self.routers if other.asn == router.asn]
        outside = [(port.far.address, port.far.router.asn) for port in router.ports if port.is_external]
        inside = [(other.loopback, other.asn) for other in own if other is not router and self.uses_ibgp]
        if not outside and not (inside and len(own) < len(self.routers)):
            return []
        lines = [
            f"router bgp {router.asn}",
            f" bgp router-id {router.loopback}",
            " no bgp ebgp-requires-policy",
        ]
        lines += [" timers bgp 1 3", " coalesce-time 0", " bgp log-neighbor-changes"]
        for address, asn in outside + inside:
            lines += [f" neighbor {address} remote-as {asn}", f" neighbor {address} timers connect 1"]
        lines += [f" neighbor {address} update-source lo" for address, _ in inside]
        lines += [
            " address-family ipv4 unicast",
            *(f"  neighbor {address} next-hop-self" for address, _ in inside),
        ]
        # Only border routers announce: a loopback that is its own next hop never settles.
        return lines + [f"  network {other.loopback}/32" for other in own if outside]


def draw_topology(rng: Random) -> Topology:
    count, naming = rng.randint(4, 12), rng.choice(_NAMINGS)
    cities, numbers, block = (
        rng.sample(_CITIES, count),
        rng.sample(range(1, 99), count),
        rng.randrange(16, 250),
    )
    systems = rng.choice([1, 2, 2, 3, 3])
    cuts, asns = sorted(rng.sample(range(1, count), systems - 1)), rng.sample(range(64512, 65500), systems)
    routers = [
        Router(
            naming.format(city=city, number=number),
            f"10.255.{block}.{number}",
            asns[sum(at >= cut for cut in cuts)],
        )
        for at, (city, number) in enumerate(zip(cities, numbers, strict=True))
    ]
    pairs = list(pairwise(routers))
    for members in ([router for router in routers if router.asn == asn] for asn in asns):
        if len(members) > 2 and rng.random() < 0.4:
            pairs.append((members[0], members[-1]))
    port_naming = rng.choice(["eth{}", "swp{}", "ens{}f0"])
    for subnet, pair in zip(rng.sample(range(250), len(pairs)), pairs, strict=True):
        near, far = (
            Port(router, port_naming.format(len(router.ports) + 1), f"10.{block}.{subnet}.{host}")
            for host, router in enumerate(pair, 1)
        )
        near.far, far.far = far, near
        near.router.ports.append(near)
        far.router.ports.append(far)
    # With three systems, redistribution would have to carry routes across the middle one.
    return Topology(routers, uses_ibgp=systems == 3 or rng.random() < 0.5)
