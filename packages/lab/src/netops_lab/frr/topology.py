"""Networks drawn from a seed: autonomous systems in a row, each a chain or a ring, in one of five designs."""

from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import Literal

Design = Literal["mesh", "reflectors", "redistribution", "fabric", "static"]
"""The first three run OSPF inside each system. In a fabric, each router is a system."""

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
class LabRouter:
    name: str
    loopback: str
    asn: int
    ports: list["LabPort"] = field(default_factory=list)

    @property
    def is_border(self) -> bool:
        return any(port.is_external for port in self.ports)


@dataclass(eq=False)
class LabPort:
    router: LabRouter
    name: str
    address: str | None
    """None if it is unnumbered."""
    area: int = 0
    far: "LabPort" = field(init=False, repr=False)

    @property
    def is_external(self) -> bool:
        return self.router.asn != self.far.router.asn

    @property
    def peer(self) -> str:
        """What BGP calls the other end."""
        return self.far.address or self.name


@dataclass
class Topology:
    routers: list[LabRouter]
    design: Design
    mask: int

    def system_of(self, router: LabRouter) -> list[LabRouter]:
        return [other for other in self.routers if other.asn == router.asn]

    def reflector_of(self, router: LabRouter) -> LabRouter | None:
        own = self.system_of(router)
        return own[len(own) // 2] if self.design == "reflectors" else None

    def ibgp_peers(self, router: LabRouter) -> list[LabRouter]:
        own, reflector = self.system_of(router), self.reflector_of(router)
        if self.design not in ("mesh", "reflectors") or own == self.routers:
            return []
        return [other for other in own if other is not router and reflector in (None, router, other)]

    def leads_to(self, port: LabPort, goal: LabRouter) -> bool:
        here, there, at = (self.routers.index(router) for router in (port.router, port.far.router, goal))
        return abs(at - there) < abs(at - here)

    def has_a_way_round(self, port: LabPort) -> bool:
        own = self.system_of(port.router)
        inside = sum(not each.is_external for router in own for each in router.ports)
        return not port.is_external and inside == 2 * len(own)


def draw_topology(rng: Random, routers_wanted: int | None = None) -> Topology:
    drawn, naming = rng.randint(4, 12), rng.choice(_NAMINGS)
    count = routers_wanted or drawn
    cities, numbers, block = (
        [
            *rng.sample(_CITIES, min(count, len(_CITIES))),
            *(f"pop{at}x" for at in range(count - len(_CITIES))),
        ],
        rng.sample(range(1, 99), count),
        rng.randrange(16, 250),
    )
    designs: list[Design] = ["mesh", "mesh", "reflectors", "reflectors", "redistribution", "redistribution"]
    design = rng.choice([*designs, "fabric", "static"])
    # With three systems, redistribution would have to carry routes across the middle one.
    systems = rng.choice({"static": [1], "fabric": [count], "redistribution": [1, 2, 2]}.get(design, [2, 3]))
    cuts, asns = sorted(rng.sample(range(1, count), systems - 1)), rng.sample(range(64512, 65500), systems)
    routers = [
        LabRouter(
            naming.format(city=city, number=number),
            f"10.255.{block}.{number}",
            asns[sum(at >= cut for cut in cuts)],
        )
        for at, (city, number) in enumerate(zip(cities, numbers, strict=True))
    ]
    pairs = list(pairwise(routers))
    for members in ([router for router in routers if router.asn == asn] for asn in asns):
        if len(members) > 2 and design != "static" and rng.random() < 0.4:
            pairs.append((members[0], members[-1]))
    port_naming, mask = rng.choice(["eth{}", "swp{}", "ens{}f0"]), rng.choice([30, 31])
    is_unnumbered = rng.random() < (0.7 if design == "fabric" else 0.2)
    for subnet, pair in zip(rng.sample(range(250), len(pairs)), pairs, strict=True):
        is_bare = is_unnumbered and pair[0].asn != pair[1].asn
        near, far = (
            LabPort(
                router,
                port_naming.format(len(router.ports) + 1),
                None if is_bare else f"10.{block}.{subnet}.{host}",
            )
            for host, router in enumerate(pair, 31 - mask)
        )
        near.far, far.far = far, near
        near.router.ports.append(near)
        far.router.ports.append(far)
    for area, edge in enumerate((routers[0], routers[-1]), 1):
        if len(edge.ports) == 1 and rng.random() < 0.4:
            edge.ports[0].area = edge.ports[0].far.area = area
    return Topology(routers, design, mask)
