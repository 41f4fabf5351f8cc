"""The routers' configurations."""

from netops_lab.campus.plan import CampusPlan

# Hellos are fast, so that the campus starts fast. Hold times are not, so that a busy machine drops no session.
_LINK = {
    "ospf": [
        f"{family} {setting}"
        for family in ("ip ospf", "ipv6 ospf6")
        for setting in (
            "network point-to-point",
            "hello-interval 1",
            "dead-interval 10",
            "retransmit-interval 3",
        )
    ],
    "isis": ["isis network point-to-point", "isis hello-interval 1", "isis hello-multiplier 10"],
}
_JOIN = {"ospf": ["ip ospf area 0", "ipv6 ospf6 area 0"], "isis": ["ip router isis 1", "ipv6 router isis 1"]}
_PASSIVE = {"ospf": ["ip ospf passive", "ipv6 ospf6 passive"], "isis": ["isis passive"]}


def daemons(plan: CampusPlan, router: str) -> list[str]:
    igp = ["ospfd", "ospf6d"] if plan.igp == "ospf" else ["isisd"]
    return ["zebra", "staticd", *igp * (router != plan.provider), *["bgpd"] * _speaks_bgp(plan, router)]


def configuration(plan: CampusPlan, router: str) -> list[str]:
    lines = [] if router == plan.provider else _igp(plan, router)
    if router == plan.gateway:
        for lan in plan.lans:
            lines += [f"interface {plan.port(router, lan.switch).name}", f"ipv6 nd prefix {lan.stem6}::/64"]
            lines += ["ipv6 nd ra-interval 5", "ipv6 nd ra-lifetime 1800", "no ipv6 nd suppress-ra", "exit"]
    return lines + (_bgp(plan, router) if _speaks_bgp(plan, router) else [])


def _speaks_bgp(plan: CampusPlan, router: str) -> bool:
    return router in (plan.edge, plan.provider)


def _igp(plan: CampusPlan, router: str) -> list[str]:
    loopback, is_edge = plan.loopbacks[router], router == plan.edge
    if plan.igp == "ospf":
        default = ["default-information originate"] * is_edge
        common = [
            "log-adjacency-changes",
            "timers throttle spf 0 50 200",
            "timers lsa min-arrival 0",
            *default,
        ]
        lines = ["router ospf", f"ospf router-id {loopback}", "timers throttle lsa all 0", *common, "exit"]
        lines += ["router ospf6", f"ospf6 router-id {loopback}", *common, "exit"]
    else:
        lines = ["router isis 1", "lsp-gen-interval 1", "spf-interval 1", "is-type level-2-only"]
        lines += [f"net 49.0001.0000.0000.{plan.routers.index(router) + 1:04}.00", "log-adjacency-changes"]
        lines += [f"default-information originate ipv{n} level-2 always" for n in (4, 6) if is_edge]
        lines += ["exit"]
    inside = {port.name: port.far in plan.routers for port in plan.ports(router) if port.far != plan.provider}
    for name, has_neighbour in ({"lo": False} | inside).items():
        lines += [
            f"interface {name}",
            *_JOIN[plan.igp],
            *(_LINK if has_neighbour else _PASSIVE)[plan.igp],
            "exit",
        ]
    return lines


def _bgp(plan: CampusPlan, router: str) -> list[str]:
    if router == plan.edge:
        asn, far_asn, peer = plan.asn, plan.provider_asn, plan.port(plan.provider, router)
        lines = [f"ip route {plan.public_prefix} blackhole", f"ipv6 route {plan.prefix6} blackhole"]
        announced = [f"network {plan.public_prefix}"], [f"network {plan.prefix6}"]
    else:
        asn, far_asn, peer, lines = plan.provider_asn, plan.asn, plan.port(plan.edge, router), []
        announced = (
            [f"neighbor {peer.ip} default-originate", "redistribute connected"],
            [f"neighbor {peer.ip6} default-originate"],
        )
    lines += [f"router bgp {asn}", f"bgp router-id {plan.loopbacks[router]}", "no bgp ebgp-requires-policy"]
    lines += ["no bgp default ipv4-unicast", "timers bgp 3 12", "coalesce-time 0", "bgp log-neighbor-changes"]
    for version, address, own in zip((4, 6), (peer.ip, peer.ip6), announced, strict=True):
        lines += [f"neighbor {address} remote-as {far_asn}", f"neighbor {address} timers connect 1"]
        lines += [f"address-family ipv{version} unicast", f"neighbor {address} activate", *own]
        lines += ["exit-address-family"]
    return lines
