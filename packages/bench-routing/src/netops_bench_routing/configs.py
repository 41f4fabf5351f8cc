"""A router of the fabric as an IOS configuration."""

from collections.abc import Iterator
from dataclasses import dataclass
from ipaddress import ip_network

from netops_bench_routing.fabric import Fabric, FabricRouter, Layer, port_name

# These lines route nothing. They stay because a model has to read past them, and pays for them in tokens.
_PREAMBLE = """\
!
version 15.2
service timestamps debug datetime msec
service timestamps log datetime msec
!
hostname {name}
!
boot-start-marker
boot-end-marker
!
no aaa new-model
no ip icmp rate-limit unreachable
ip cef
!
no ip domain lookup
ip domain name lab.local
{ipv6}
!
multilink bundle-name authenticated
!
ip tcp synwait-time 5
!"""
_TERMINAL = " exec-timeout 0 0\n privilege level 15\n logging synchronous\n stopbits 1"
_TRAILER = f"""\
ip forward-protocol nd
ip bgp-community new-format
!
no ip http server
no ip http secure-server
!
control-plane
!
line con 0
{_TERMINAL}
line aux 0
{_TERMINAL}
line vty 0 4
 login
!"""


@dataclass(frozen=True)
class _Export:
    prefix_list: str
    route_map: str | None = None
    towards: Layer | None = None
    community: str | None = None


def inbound_map(name: str, setting: str, as_number: int, peer: str) -> list[str]:
    """The lines that apply one `set` to every route from a peer."""
    return [
        f"route-map {name} permit 10",
        f" set {setting}",
        f"route-map {name} permit 20",
        *under_bgp(as_number, f"neighbor {peer} route-map {name} in"),
    ]


def under_bgp(as_number: int, *statements: str) -> list[str]:
    return ["!", f"router bgp {as_number}", " address-family ipv4", *(f"  {each}" for each in statements)]


def with_mask(prefix: str, separator: str = " ") -> str:
    network = ip_network(prefix)
    return prefix if network.version == 6 else f"{network.network_address}{separator}{network.netmask}"


def configuration(fabric: Fabric, router: FabricRouter, *, pinned: bool) -> str:
    """Pinned, the network has one path between any two edges: no multipath, and each edge prefers agg 0."""
    export = _export(fabric, router)
    parts = [
        _PREAMBLE.format(name=router.name, ipv6="ipv6 unicast-routing" if fabric.ipv6 else "no ipv6 cef"),
        *_interfaces(fabric, router),
        *(_policy(fabric, router, export) if export else ()),
        *_bgp(fabric, router, export, multipath=not (pinned or fabric.is_crossdc)),
        _TRAILER,
    ]
    if pinned and router.layer == "edge":
        first_agg = router.ports[0].peer_address
        parts += [*inbound_map("RM_PIN", "local-preference 200", router.as_number, first_agg), "!"]
    return "\n".join([*parts, "end\n"])


def _export(fabric: Fabric, router: FabricRouter) -> _Export | None:
    d, (group, index) = router.dc, router.place
    at = f"{group}_{index}"
    match router.layer, fabric.is_crossdc:
        case "edge", False:
            return _Export(f"PL_EDGE_{at}", f"RM_EDGE_TO_AGG_{at}", "agg", f"{65000 + group}:{index}")
        case "agg", False:
            return _Export(f"PL_POD_{group}", f"RM_AGG_TO_CORE_{at}", "core", f"{66000 + group}:{index}")
        case "core", False:
            return _Export("PL_ALL_PODS", f"RM_CORE_OUT_{at}", "agg", f"{67000 + group}:{index}")
        case "edge", True:
            return _Export(f"PL_E_{d}_{at}", f"RM_E_{d}_{at}", "agg")
        case "agg", True:
            return _Export(f"PL_P_{d}_{group}", f"RM_A_{d}_{at}", "core")
        case "core", True:
            return _Export("PL_ALL")
    return None


def _interfaces(fabric: Fabric, router: FabricRouter) -> Iterator[str]:
    command = "ipv6 address" if fabric.ipv6 else "ip address"
    host, link, subnet = (
        ("/128", "/127", "/64") if fabric.ipv6 else (" 255.255.255.255", " 255.255.255.254", " 255.255.255.0")
    )
    yield f"interface Loopback0\n {command} {router.loopback}{host}\n!"
    servers = fabric.half if router.layer == "edge" else 0
    if servers:
        vlan = fabric.vlan(router.dc, *router.place)
        address = fabric.subnet_address(router.dc, *router.place, 1)
        yield f"interface Vlan{vlan}\n description Servers\n {command} {address}{subnet}\n no shutdown\n!"
        for n in range(servers):
            yield (
                f"interface {port_name(n)}\n description Link to {fabric.server(router.dc, *router.place, n)}\n"
                f" switchport mode access\n switchport access vlan {vlan}\n spanning-tree portfast\n"
                " no shutdown\n!"
            )
    names_peers = fabric.is_crossdc
    for index, port in enumerate(router.ports, servers):
        yield (
            f"interface {port_name(index)}\n description Link to {port.peer if names_peers else port.peer_layer}\n"
            f" {command} {port.address}{link}\n speed 1000\n duplex full\n negotiation auto\n!"
        )


def _policy(fabric: Fabric, router: FabricRouter, export: _Export) -> Iterator[str]:
    ip, longest = ("ipv6", "/64") if fabric.ipv6 else ("ip", "/24")
    more_specific = "" if str(router.aggregate).endswith(longest) else f" le {longest[1:]}"
    yield f"{ip} prefix-list {export.prefix_list} seq 5 permit {router.aggregate}{more_specific}\n!"
    if export.route_map:
        yield f"route-map {export.route_map} permit 10\n match {ip} address prefix-list {export.prefix_list}"
        yield f" set community {export.community} additive\n!" if export.community else "!"


def _bgp(fabric: Fabric, router: FabricRouter, export: _Export | None, *, multipath: bool) -> Iterator[str]:
    yield f"router bgp {router.as_number}\n bgp router-id {fabric.router_id(router)}"
    yield f" bgp log-neighbor-changes\n !\n address-family {'ipv6' if fabric.ipv6 else 'ipv4'}"
    yield "  redistribute connected"
    for port in router.ports:
        yield f"  neighbor {port.peer_address} remote-as {port.peer_as}\n  neighbor {port.peer_address} activate"
        if export and port.peer_layer == export.towards:
            yield f"  neighbor {port.peer_address} route-map {export.route_map} out"
    if router.aggregate:
        yield f"  aggregate-address {with_mask(router.aggregate)} as-set summary-only"
    if multipath:
        yield "  maximum-paths 8"
    yield " exit-address-family\n!"
