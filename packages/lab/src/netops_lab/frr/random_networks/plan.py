"""A random network's routers, cables and addresses."""

from dataclasses import dataclass, field
from itertools import combinations
from random import Random


@dataclass(frozen=True)
class Family:
    """IPv4 or IPv6. Lengths are given as IPv4's, so that one design serves both."""

    version: int

    @property
    def ip(self) -> str:
        return "ip" if self.version == 4 else "ipv6"

    def pick(self, ipv4: str, ipv6: str) -> str:
        return ipv4 if self.version == 4 else ipv6

    def length(self, ipv4_length: int) -> int:
        return ipv4_length if self.version == 4 else ipv4_length + 24

    def public(self, block: int, subnet: int, length: int, host: int = 0) -> str:
        """Each AS owns one /16 block. Only these and the anycast address ever enter BGP."""
        address = self.pick(f"10.{block}.{subnet}.{host}", f"2001:db8:{block * 256 + subnet:x}::{host or ''}")
        return f"{address}/{self.length(length)}"

    def host_route(self, address: str) -> str:
        return f"{address}/{self.pick('32', '128')}"


IPV4, IPV6 = Family(4), Family(6)


@dataclass(eq=False)
class AutonomousSystem:
    """An autonomous system. Its routers outside `backbone` are in OSPF area 1."""

    block: int
    asn: int
    is_transit: bool
    # An AS that prepends to its own prefixes gives them no MED, for together they can oscillate (RFC 3345).
    prepends: bool
    routers: list["PlannedRouter"] = field(default_factory=list)
    backbone: list["PlannedRouter"] = field(default_factory=list)


@dataclass(eq=False)
class PlannedRouter:
    name: str
    number: int
    system: AutonomousSystem
    ports: list["PlannedPort"] = field(default_factory=list)

    def loopback(self, family: Family) -> str:
        return family.pick(f"192.168.255.{self.number}", f"fd00:ff::{self.number}")

    @property
    def subnet(self) -> int:
        """The first of this router's sixteen /24s. Its customers are on that one."""
        return 16 * (self.system.routers.index(self) + 1)

    def customers(self, family: Family, length: int = 24, host: int = 0) -> str:
        return family.public(self.system.block, self.subnet, length, host)

    @property
    def area(self) -> int:
        return int(self not in self.system.backbone)


@dataclass(eq=False)
class PlannedLink:
    """A cable, or with three ports a shared LAN."""

    number: int
    mask: int
    ports: list["PlannedPort"] = field(default_factory=list)

    @property
    def is_lan(self) -> bool:
        return len(self.ports) > 2

    @property
    def is_internal(self) -> bool:
        return len({port.router.system for port in self.ports}) == 1

    @property
    def area(self) -> int:
        return max(port.router.area for port in self.ports)


@dataclass(eq=False)
class PlannedPort:
    name: str
    router: PlannedRouter
    link: PlannedLink

    def address(self, family: Family) -> str:
        host = self.link.ports.index(self) + (self.link.mask != 31)
        return family.pick(f"172.16.{self.link.number}.{host}", f"fd00:{self.link.number}::{host + 1}")

    @property
    def mac(self) -> str:
        return f"02:00:00:00:{self.link.number:02x}:{self.router.number:02x}"

    @property
    def link_local(self) -> str:
        return f"fe80::ff:fe00:{self.link.number * 256 + self.router.number:x}"

    @property
    def others(self) -> list["PlannedPort"]:
        return [port for port in self.link.ports if port is not self]


@dataclass
class NetworkPlan:
    families: list[Family]
    systems: list[AutonomousSystem]
    links: list[PlannedLink] = field(default_factory=list)

    @property
    def routers(self) -> list[PlannedRouter]:
        return [router for system in self.systems for router in system.routers]


def draw_plan(random: Random) -> NetworkPlan:
    count = random.randint(5, 10)
    systems = [
        AutonomousSystem(block, asn, is_transit=random.random() < 0.75, prepends=random.random() < 0.5)
        for block, asn in enumerate(random.sample(range(64512, 65500), random.randint(2, min(5, count - 2))))
    ]
    plan = NetworkPlan([IPV4, IPV6][: random.randint(1, 2)], systems)
    # The first AS is the likeliest, so that some are large enough for areas and reflectors.
    homes = systems + random.choices([*systems, systems[0], systems[0]], k=count - len(systems))
    # Router ids of one to three digits: as numbers and as text they sort differently.
    for index, (number, system) in enumerate(zip(random.sample(range(1, 130), count), homes, strict=True), 1):
        system.routers.append(PlannedRouter(f"r{index}", number, system))
    for system in systems:
        _cable_inside(random, plan, system)
    _cable_between(random, plan)
    return plan


def _cable_inside(random: Random, plan: NetworkPlan, system: AutonomousSystem) -> None:
    routers = system.routers
    has_areas = len(routers) > 2 and random.random() < 0.5
    system.backbone = routers[: random.randint(2, len(routers) - 1)] if has_areas else routers
    # The backbone's routers come first, so this tree also holds the backbone together.
    for index in range(1, len(routers)):
        _cable(random, plan, [routers[index], random.choice(routers[:index])])
    for _ in range(random.randint(len(routers) // 2, len(routers) - 1) if len(routers) > 1 else 0):
        _cable(random, plan, random.sample(routers, 2))
    if len(routers) > 2 and random.random() < 0.3:
        _cable(random, plan, random.sample(routers, 3))


def _cable_between(random: Random, plan: NetworkPlan) -> None:
    systems = plan.systems
    pairs = [(systems[index], random.choice(systems[:index])) for index in range(1, len(systems))]
    pairs += random.choices(list(combinations(systems, 2)), k=random.randint(2, len(systems) + 1))
    for pair in pairs:
        ends = [random.choice(system.routers) for system in pair]
        for _ in range(2 if random.random() < 0.15 else 1):
            _cable(random, plan, ends)
    if len(systems) > 2 and random.random() < 0.25:
        _cable(random, plan, [random.choice(system.routers) for system in random.sample(systems, 3)])


def _cable(random: Random, plan: NetworkPlan, routers: list[PlannedRouter]) -> None:
    link = PlannedLink(len(plan.links) + 1, random.choice([24, 29] if len(routers) > 2 else [24, 30, 30, 31]))
    plan.links.append(link)
    for router in routers:
        port = PlannedPort(f"eth{len(router.ports)}", router, link)
        router.ports.append(port)
        link.ports.append(port)
