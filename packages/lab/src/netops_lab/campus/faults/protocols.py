"""Faults of the routing protocols."""

from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH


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


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route blackhole-route prefix-overlap", "inside")
def edge_leaks_host_route(campus: Campus, scene: Scene) -> Blame:
    """An old discard route is redistributed, and beats the server LAN's own prefix."""
    plan = scene.plan
    if plan.igp == "ospf":
        leak = ["router ospf", "redistribute static"]
    else:
        leak = ["router isis 1", "redistribute ipv4 static level-2"]
    campus.configure(plan.edge, [f"ip route {scene.site.address}/32 blackhole", *leak])
    return blame(plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch ospf-area-mismatch ospf-adjacency-down", "ipv6")
def igp_disagrees_on_ipv6(campus: Campus, scene: Scene) -> Blame:
    """Another OSPFv3 instance, or an IS-IS topology that no other router has. IPv4 is well."""
    plan, router = scene.plan, scene.plan.server_gateway
    lines = ["router isis 1", "topology ipv6-unicast"]
    if plan.igp == "ospf":
        ports = plan.uplinks(router)
        lines = [line for port in ports for line in (f"interface {port.name}", "ipv6 ospf6 instance-id 1")]
    campus.configure(router, lines)
    return blame(router, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "route-not-announced", "outside")
def bgp_network_loses_its_route(campus: Campus, scene: Scene) -> Blame:
    """The discard route was tidied away, and BGP announces only what is in the table."""
    route = f"ip route {scene.plan.public_prefix} blackhole"
    campus.configure(scene.plan.edge, [f"no {route}"], undo=[route])
    return blame(scene.plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route route-filter no-default-route", "outside")
def bgp_next_hop_unreachable(campus: Campus, scene: Scene) -> Blame:
    """The session is up and its routes are received, but none can be used."""
    plan = scene.plan
    peer = plan.port(plan.provider, plan.edge).ip
    lines = ["route-map UPSTREAM permit 10", "set ip next-hop 198.18.3.1", "exit"]
    lines += ["router bgp", "address-family ipv4 unicast", f"neighbor {peer} route-map UPSTREAM in"]
    campus.configure(plan.edge, [*lines, f"do clear bgp ipv4 {peer} soft in"])
    # While a new route map is being taken in, it denies everything, which is another fault.
    if not within(20, lambda: "198.18.3.1" in str(campus.lab.show(plan.edge, "bgpd", "bgp ipv4 unicast"))):
        raise RuntimeError(f"{plan.edge} did not apply its route map.")
    return blame(plan.edge)
