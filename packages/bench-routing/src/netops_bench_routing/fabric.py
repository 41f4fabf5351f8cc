"""The benchmark's networks by formula: names, wiring, addresses and AS numbers."""

from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_network
from itertools import product
from typing import Literal, NamedTuple

from netops_types import UsageError

Family = Literal["fattree", "crossdc", "compound"]
Layer = Literal["edge", "agg", "core", "gateway"]
FAMILIES: tuple[Family, ...] = ("fattree", "crossdc", "compound")
SMALLEST_K, LARGEST_K = 4, 200


class FabricPort(NamedTuple):
    """One end of a link between routers."""

    address: str
    peer: str
    peer_layer: Layer
    peer_address: str
    peer_as: int


@dataclass(frozen=True, kw_only=True)
class FabricRouter:
    name: str
    layer: Layer
    dc: int
    place: tuple[int, int]
    """Its pod or core group, and its index there."""
    as_number: int
    loopback: str
    ports: list[FabricPort]
    aggregate: str | None = None


def port_name(index: int) -> str:
    return f"GigabitEthernet{index // 48 + 1}/0/{index % 48 + 1}"


@dataclass(frozen=True)
class Fabric:
    """In every method, d is a data centre, p a pod, g a core group, and e, a, c, w, n are indices."""

    family: Family
    k: int
    ipv6: bool = False

    def __post_init__(self) -> None:
        if self.k % 2 or not SMALLEST_K <= self.k <= LARGEST_K:
            raise UsageError(f"--k: {self.k} is not an even number from {SMALLEST_K} to {LARGEST_K}.")
        if self.ipv6 and self.family != "fattree":
            raise UsageError(f"--ipv6: only fattree has an IPv6 base, and {self.family} has none.")

    @property
    def half(self) -> int:
        return self.k // 2

    @property
    def is_crossdc(self) -> bool:
        return self.family == "crossdc"

    @property
    def dcs(self) -> range:
        return range(2 if self.is_crossdc else 1)

    @property
    def router_count(self) -> int:
        return 5 * self.k**2 // 2 + 2 * self.k if self.is_crossdc else 5 * self.k**2 // 4

    @property
    def folder(self) -> str:
        family = "fattree_v6" if self.ipv6 else self.family
        return f"{family}/{family}k{self.k:03}"

    def _named(self, d: int, name: str) -> str:
        return f"dc{d}-{name}" if self.is_crossdc else name

    def edge(self, d: int, p: int, e: int) -> str:
        return self._named(d, f"edge-p{p}-e{e}")

    def agg(self, d: int, p: int, a: int) -> str:
        return self._named(d, f"agg-p{p}-a{a}")

    def core(self, d: int, g: int, c: int) -> str:
        return self._named(d, f"core-g{g}-c{c}")

    def gateway(self, d: int, w: int) -> str:
        return f"dc{d}-gw{w}"

    def server(self, d: int, p: int, e: int, n: int) -> str:
        return self._named(d, f"server-p{p}-e{e}-h{n}")

    def edge_as(self, d: int, p: int, e: int) -> int:
        return 100_000 + 10_000 * d + p * self.half + e

    def agg_as(self, d: int, p: int) -> int:
        return 20_000 + 1000 * d + p

    def vlan(self, d: int, p: int, e: int) -> int:
        return 1000 + (100 * d + p) * self.half + e

    def subnet_address(self, d: int, p: int, e: int, host: int) -> str:
        return f"2001:db8:1:{p:x}:{e:x}::{host:x}" if self.ipv6 else f"{1 + 8 * d}.{p}.{e}.{host}"

    def subnet(self, d: int, p: int, e: int) -> str:
        return str(ip_network((self.subnet_address(d, p, e, 0), 64 if self.ipv6 else 24), strict=False))

    def edge_agg_link(self, d: int, p: int, e: int, a: int) -> tuple[str, str]:
        if self.ipv6:
            return (net := f"2001:db8:2:{p:x}:{a:x}:{e:x}::"), f"{net}1"
        return f"{2 + 4 * d}.{p}.{a}.{2 * e}", f"{2 + 4 * d}.{p}.{a}.{2 * e + 1}"

    def agg_core_link(self, d: int, p: int, a: int, c: int) -> tuple[str, str]:
        if self.ipv6:
            return (net := f"2001:db8:3:{p:x}:{c:x}:{a:x}::"), f"{net}1"
        return f"{3 + 4 * d}.{p}.{c}.{2 * a}", f"{3 + 4 * d}.{p}.{c}.{2 * a + 1}"

    def core_gateway_link(self, d: int, g: int, c: int, w: int) -> tuple[str, str]:
        """The last octet passes 255 from k = 24, as the benchmark's does."""
        last = 2 * (g * self.half + c)
        return f"{4 + 4 * d}.0.{w}.{last}", f"{4 + 4 * d}.0.{w}.{last + 1}"

    def core_reaches_gateways(self, g: int, c: int) -> bool:
        return 2 * (g * self.half + c) + 1 <= 255

    def router_id(self, router: FabricRouter) -> str:
        return str(IPv4Address(router.as_number)) if self.ipv6 else router.loopback

    def routers(self) -> Iterator[FabricRouter]:
        pods, half = range(self.k), range(self.half)
        for d in self.dcs:
            yield from (self._edge_router(d, p, e) for p, e in product(pods, half))
            yield from (self._agg_router(d, p, a) for p, a in product(pods, half))
            yield from (self._core_router(d, g, c) for g, c in product(half, half))
            yield from (self._gateway_router(d, w) for w in self._gateways)

    def servers(self) -> Iterator[tuple[int, ...]]:
        return product(self.dcs, range(self.k), range(self.half), range(self.half))

    def links(self) -> Iterator[tuple[str, str, str, str]]:
        """Each is a device and its port, and then the far device and its port."""
        k, h = self.k, self.half
        pods, half, ports = range(k), range(h), [port_name(index) for index in range(h * h + 2 * k)]
        server_port = ports[0] if self.is_crossdc else "eth0"
        for d in self.dcs:
            for p, e, n in product(pods, half, half):
                yield self.edge(d, p, e), ports[n], self.server(d, p, e, n), server_port
            for p, e, a in product(pods, half, half):
                yield self.edge(d, p, e), ports[h + a], self.agg(d, p, a), ports[e]
            for p, a, c in product(pods, half, half):
                yield self.agg(d, p, a), ports[h + c], self.core(d, a, c), ports[p]
            for w, g, c in product(self._gateways, half, half):
                yield self.core(d, g, c), ports[k + w], self.gateway(d, w), ports[g * h + c]
        for near, far in product(self._gateways, self._gateways):
            yield self.gateway(0, near), ports[h * h + far], self.gateway(1, far), ports[h * h + near]

    @property
    def _gateways(self) -> range:
        return range(self.k if self.is_crossdc else 0)

    def _edge_router(self, d: int, p: int, e: int) -> FabricRouter:
        ports = []
        for a in range(self.half):
            own, far = self.edge_agg_link(d, p, e, a)
            ports.append(FabricPort(own, self.agg(d, p, a), "agg", far, self.agg_as(d, p)))
        return FabricRouter(
            name=self.edge(d, p, e),
            layer="edge",
            dc=d,
            place=(p, e),
            as_number=self.edge_as(d, p, e),
            loopback=f"2001:db8:fffe:{p:x}:{e:x}::1" if self.ipv6 else f"10.{p}.{2 * d}.{e}",
            ports=ports,
            aggregate=self.subnet(d, p, e),
        )

    def _agg_router(self, d: int, p: int, a: int) -> FabricRouter:
        ports = []
        for e in range(self.half):
            far, own = self.edge_agg_link(d, p, e, a)
            ports.append(FabricPort(own, self.edge(d, p, e), "edge", far, self.edge_as(d, p, e)))
        for c in range(self.half):
            own, far = self.agg_core_link(d, p, a, c)
            ports.append(FabricPort(own, self.core(d, a, c), "core", far, 30_000 + d))
        return FabricRouter(
            name=self.agg(d, p, a),
            layer="agg",
            dc=d,
            place=(p, a),
            as_number=self.agg_as(d, p),
            loopback=f"2001:db8:ffff:{p:x}:{a:x}::1" if self.ipv6 else f"10.{p}.{2 * d + 1}.{a}",
            ports=ports,
            aggregate=f"2001:db8:1:{p:x}::/64" if self.ipv6 else f"{1 + 8 * d}.{p}.0.0/16",
        )

    def _core_router(self, d: int, g: int, c: int) -> FabricRouter:
        ports = []
        for p in range(self.k):
            far, own = self.agg_core_link(d, p, g, c)
            ports.append(FabricPort(own, self.agg(d, p, g), "agg", far, self.agg_as(d, p)))
        for w in self._gateways:
            own, far = self.core_gateway_link(d, g, c, w)
            ports.append(FabricPort(own, self.gateway(d, w), "gateway", far, 40_000 + 1000 * d + w))
        second_octet = 200 + d if self.is_crossdc else 255
        return FabricRouter(
            name=self.core(d, g, c),
            layer="core",
            dc=d,
            place=(g, c),
            as_number=30_000 + d,
            loopback=f"2001:db8:cccc:{g:x}:{c:x}::1" if self.ipv6 else f"10.{second_octet}.{g}.{c}",
            ports=ports,
            aggregate="2001:db8:1::/48" if self.ipv6 else f"{1 + 8 * d}.0.0.0/8",
        )

    def _gateway_router(self, d: int, w: int) -> FabricRouter:
        ports = []
        for g, c in product(range(self.half), repeat=2):
            far, own = self.core_gateway_link(d, g, c, w)
            ports.append(FabricPort(own, self.core(d, g, c), "core", far, 30_000 + d))
        for other in self._gateways:
            net = f"5.{other}.{w}" if d else f"5.{w}.{other}"
            peer, peer_as = self.gateway(1 - d, other), 41_000 - 1000 * d + other
            ports.append(FabricPort(f"{net}.{d}", peer, "gateway", f"{net}.{1 - d}", peer_as))
        return FabricRouter(
            name=self.gateway(d, w),
            layer="gateway",
            dc=d,
            place=(0, w),
            as_number=40_000 + 1000 * d + w,
            loopback=f"10.{250 + d}.0.{w}",
            ports=ports,
        )
