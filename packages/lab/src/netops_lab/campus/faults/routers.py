"""Faults of forwarding and of the routing protocols."""

from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import (
    CANNOT_OPEN,
    CANNOT_REACH,
    NO_NETWORK,
    SOMETIMES,
)


@fault([SOMETIMES], "forwarding-disabled", "inside ipv6")
def one_core_not_forwarding(campus: Campus, scene: Scene) -> Blame:
    core = scene.rng.choice(scene.plan.cores)
    setting = "net.ipv6.conf.all.forwarding" if ":" in scene.site.address else "net.ipv4.ip_forward"
    campus.run(core, f"sysctl -qw {setting}=0", undo=f"sysctl -qw {setting}=1")
    return blame(core)


@fault([CANNOT_OPEN, CANNOT_REACH], "blackhole-route wrong-route")
def blackhole_route(campus: Campus, scene: Scene) -> Blame:
    route = f"ip route {scene.site.address}/32 blackhole"
    campus.configure(scene.plan.gateway, [route], undo=[f"no {route}"])
    return blame(scene.plan.gateway)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route", "inside")
def static_route_loops(campus: Campus, scene: Scene) -> Blame:
    router, core = scene.plan.server_gateway, scene.rng.choice(scene.plan.cores)
    route = f"ip route {scene.site.address}/32 {scene.plan.port(core, router).ip}"
    campus.configure(router, [route], undo=[f"no {route}"])
    return blame(router, also=[core])


@fault([CANNOT_OPEN, CANNOT_REACH, NO_NETWORK], "blackhole-route wrong-route")
def policy_route_discards_pc(campus: Campus, scene: Scene) -> Blame:
    """The main table, and so FRR, shows nothing."""
    rule, route = f"from {campus.address_of(scene.pc)} lookup 77", "blackhole default table 77"
    campus.run(
        scene.plan.gateway,
        f"ip route add {route}; ip rule add {rule}",
        undo=f"ip rule delete {rule}; ip route delete {route}",
    )
    return blame(scene.plan.gateway)


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch ospf-adjacency-down", "outside")
def igp_password_on_one_side(campus: Campus, scene: Scene) -> Blame:
    plan, lines = scene.plan, []
    for port in plan.uplinks(plan.edge):
        lines += [f"interface {port.name}"]
        if plan.igp == "ospf":
            lines += ["ip ospf authentication message-digest", "ip ospf message-digest-key 1 md5 campus-key"]
        else:
            lines += ["isis password md5 campus-key"]
    campus.configure(plan.edge, lines)
    return blame(plan.edge, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "route-not-announced", "inside")
def lan_left_out_of_igp(campus: Campus, scene: Scene) -> Blame:
    plan, lan = scene.plan, scene.rng.choice([scene.lan, scene.plan.server_lan])
    leave = ["no ip ospf area 0"] if plan.igp == "ospf" else ["no ip router isis 1", "no ipv6 router isis 1"]
    campus.configure(lan.router, [f"interface {plan.port(lan.router, lan.switch).name}", *leave])
    return blame(lan.router)


@fault([CANNOT_OPEN, CANNOT_REACH], "daemon-down", "ipv6")
def igp_daemon_down(campus: Campus, scene: Scene) -> Blame:
    """With OSPF, only that of IPv6."""
    router = scene.plan.server_gateway
    campus.run(router, f"kill $(</run/frr/{'ospf6d' if scene.plan.igp == 'ospf' else 'isisd'}.pid)")
    campus.is_reusable = False
    return blame(router)


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-as-mismatch", "outside")
def bgp_wrong_remote_as(campus: Campus, scene: Scene) -> Blame:
    plan = scene.plan
    peer = plan.port(plan.provider, plan.edge).ip
    campus.configure(plan.edge, ["router bgp", f"neighbor {peer} remote-as {plan.provider_asn + 100}"])
    return blame(plan.edge, also=[plan.provider])


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-session-down table-full", "outside")
def bgp_prefix_limit(campus: Campus, scene: Scene) -> Blame:
    plan = scene.plan
    limit = f"neighbor {plan.port(plan.provider, plan.edge).ip} maximum-prefix 2"
    campus.configure(plan.edge, ["router bgp", "address-family ipv4 unicast", limit])
    return blame(plan.edge, also=[plan.provider])


@fault([CANNOT_OPEN, CANNOT_REACH], "route-filter route-not-announced", "outside")
def provider_filters_our_prefix(campus: Campus, scene: Scene) -> Blame:
    plan = scene.plan
    allowed = "ip prefix-list CUSTOMER seq 5 permit 198.18.0.0/24"
    bgp, peer = ["router bgp", "address-family ipv4 unicast"], plan.port(plan.edge, plan.provider).ip
    applied, refresh = f"neighbor {peer} prefix-list CUSTOMER in", f"do clear bgp ipv4 {peer} soft in"
    campus.configure(
        plan.provider,
        [allowed, *bgp, applied, refresh],
        undo=[*bgp, f"no {applied}", refresh, "exit", "exit", f"no {allowed}"],
    )
    return blame(plan.provider, also=[plan.edge])
