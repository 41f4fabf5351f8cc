"""Faults of the routing protocols."""

import time

from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, DROPS_OUT, SOMETIMES


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch ospf-adjacency-down", "outside")
def igp_password_on_one_side(campus: Campus, scene: CampusScene) -> ExpectedBlame:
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
def lan_left_out_of_igp(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan, lan = scene.plan, scene.rng.choice([scene.lan, scene.plan.server_lan])
    leave = ["no ip ospf area 0"] if plan.igp == "ospf" else ["no ip router isis 1", "no ipv6 router isis 1"]
    campus.configure(lan.router, [f"interface {plan.port(lan.router, lan.switch).name}", *leave])
    return blame(lan.router)


@fault([CANNOT_OPEN, CANNOT_REACH], "daemon-down", "ipv6")
def igp_daemon_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """With OSPF, only that of IPv6."""
    router = scene.plan.server_gateway
    campus.run(router, f"kill $(</run/frr/{'ospf6d' if scene.plan.igp == 'ospf' else 'isisd'}.pid)")
    campus.is_reusable = False
    return blame(router)


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-as-mismatch", "outside")
def bgp_wrong_remote_as(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan = scene.plan
    peer = plan.port(plan.provider, plan.edge).ip
    campus.configure(plan.edge, ["router bgp", f"neighbor {peer} remote-as {plan.provider_asn + 100}"])
    return blame(plan.edge, also=[plan.provider])


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-session-down table-full", "outside")
def bgp_prefix_limit(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan = scene.plan
    limit = f"neighbor {plan.port(plan.provider, plan.edge).ip} maximum-prefix 2"
    campus.configure(plan.edge, ["router bgp", "address-family ipv4 unicast", limit])
    return blame(plan.edge, also=[plan.provider])


@fault([CANNOT_OPEN, CANNOT_REACH], "route-filter route-not-announced", "outside")
def provider_filters_our_prefix(campus: Campus, scene: CampusScene) -> ExpectedBlame:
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
def edge_leaks_host_route(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """An old discard route is redistributed, and beats the server LAN's own prefix."""
    plan = scene.plan
    if plan.igp == "ospf":
        leak = ["router ospf", "redistribute static"]
    else:
        leak = ["router isis 1", "redistribute ipv4 static level-2"]
    campus.configure(plan.edge, [f"ip route {scene.site.address}/32 blackhole", *leak])
    return blame(plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch ospf-area-mismatch ospf-adjacency-down", "ipv6")
def igp_disagrees_on_ipv6(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Another OSPFv3 instance, or an IS-IS topology that no other router has. IPv4 is well."""
    plan, router = scene.plan, scene.plan.server_gateway
    lines = ["router isis 1", "topology ipv6-unicast"]
    if plan.igp == "ospf":
        ports = plan.uplinks(router)
        lines = [line for port in ports for line in (f"interface {port.name}", "ipv6 ospf6 instance-id 1")]
    campus.configure(router, lines)
    return blame(router, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "route-not-announced", "outside")
def bgp_network_loses_its_route(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The discard route was tidied away, and BGP announces only what is in the table."""
    route = f"ip route {scene.plan.public_prefix} blackhole"
    campus.configure(scene.plan.edge, [f"no {route}"], undo=[route])
    return blame(scene.plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route route-filter no-default-route", "outside")
def bgp_next_hop_unreachable(campus: Campus, scene: CampusScene) -> ExpectedBlame:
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


@fault([CANNOT_OPEN, CANNOT_REACH], "mtu-mismatch ospf-adjacency-down", "outside")
def jumbo_frames_on_one_side(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """OSPF sticks in ExStart. IS-IS pads its hellos, which then do not fit."""
    plan = scene.plan
    for port in plan.uplinks(plan.edge):
        campus.run(plan.edge, f"ip link set {port.name} down mtu 9000; sleep 0.5; ip link set {port.name} up")
    campus.is_reusable = False
    return blame(plan.edge, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "ospf-passive ospf-adjacency-down setting-mismatch")
def igp_uplinks_made_passive(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A template for access ports was put on every port."""
    plan, router = scene.plan, scene.rng.choice([scene.plan.gateway, scene.plan.server_gateway])
    passive = "ip ospf passive" if plan.igp == "ospf" else "isis passive"
    lines = [line for port in plan.uplinks(router) for line in (f"interface {port.name}", passive)]
    campus.configure(router, lines)
    return blame(router, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route blackhole-route", "outside")
def second_router_originates_default(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It has no way out, and its default route has the better metric."""
    plan, router = scene.plan, scene.plan.server_gateway
    if plan.igp == "ospf":
        campus.configure(router, ["router ospf", "default-information originate always metric-type 1"])
    else:
        # The edge's own has a metric of 0, which nothing could beat.
        originate = "default-information originate ipv4 level-2 always"
        campus.configure(plan.edge, ["router isis 1", f"{originate} metric 100"])
        campus.configure(router, ["router isis 1", originate])
    return blame(router, also=[plan.edge])


@fault([CANNOT_OPEN, CANNOT_REACH], "route-filter route-not-announced no-default-route", "outside")
def bgp_requires_missing_policy(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """An upgrade brought the default of RFC 8212: a session with no policy is up, and carries no route."""
    required, refresh = "bgp ebgp-requires-policy", "do clear bgp * soft"
    campus.configure(
        scene.plan.edge, ["router bgp", required, refresh], undo=["router bgp", f"no {required}", refresh]
    )
    return blame(scene.plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-session-down setting-mismatch", "outside")
def bgp_password_rotated_on_one_side(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The kernel drops each segment, so neither side gets a notification."""
    plan = scene.plan
    for router, far, key in (
        (plan.provider, plan.edge, "spring-key"),
        (plan.edge, plan.provider, "autumn-key"),
    ):
        campus.configure(router, ["router bgp", f"neighbor {plan.port(far, router).ip} password {key}"])
    return blame(plan.edge, plan.provider)


@fault([CANNOT_OPEN, CANNOT_REACH], "blackhole-route wrong-route", "outside")
def blackhole_community_left_on(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """After an attack, the edge still asks the provider to discard all that goes to the NAT address."""
    plan, family = scene.plan, "address-family ipv4 unicast"
    customer, host = plan.port(plan.edge, plan.provider).ip, f"{plan.public_address}/32"
    offer = ["ip route 198.18.0.66/32 blackhole", "bgp community-list standard RTBH permit 65535:666"]
    offer += ["route-map CUSTOMER permit 10", "match community RTBH", "set ip next-hop 198.18.0.66", "exit"]
    offer += ["route-map CUSTOMER permit 20", "exit", "router bgp", "bgp disable-ebgp-connected-route-check"]
    campus.configure(plan.provider, [*offer, family, f"neighbor {customer} route-map CUSTOMER in"])
    tag = ["route-map DDOS permit 10", "set community 65535:666", "exit"]
    campus.configure(plan.edge, [*tag, "router bgp", family, f"network {host} route-map DDOS"])
    if not within(30, lambda: campus.run(plan.provider, f"ip route show {host} type blackhole")):
        raise RuntimeError(f"{plan.provider} did not discard {host}.")
    return blame(plan.edge, also=[plan.provider])


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch ospf-adjacency-down", "inside")
def igp_network_type_mismatch(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """One end takes its uplinks for broadcast networks, and the cores for point-to-point links."""
    plan, router = scene.plan, scene.plan.server_gateway
    broadcast = "ip ospf network broadcast" if plan.igp == "ospf" else "no isis network point-to-point"
    lines = [line for port in plan.uplinks(router) for line in (f"interface {port.name}", broadcast)]
    campus.configure(router, lines)
    return blame(router, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-shutdown bgp-session-down", "outside")
def bgp_left_shut_after_maintenance(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan = scene.plan
    customer = plan.port(plan.edge, plan.provider).ip
    campus.configure(plan.provider, ["router bgp", f"neighbor {customer} shutdown"])
    return blame(plan.provider, also=[plan.edge])


@fault([CANNOT_OPEN, CANNOT_REACH], "route-filter route-not-announced bgp-as-mismatch", "outside")
def bgp_prepends_providers_as(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The edge prepends the wrong number, and the provider discards the route as a loop."""
    plan = scene.plan
    peer, path = plan.port(plan.provider, plan.edge).ip, f"{plan.provider_asn} {plan.provider_asn}"
    lines = ["route-map PREPEND permit 10", f"set as-path prepend {path}", "exit"]
    lines += ["router bgp", "address-family ipv4 unicast", f"neighbor {peer} route-map PREPEND out"]
    campus.configure(plan.edge, lines)
    # While a new route map is being taken in, it denies everything, which is another fault.
    sent = f"bgp ipv4 unicast neighbors {peer} advertised-routes"
    if not within(20, lambda: path in str(campus.lab.show(plan.edge, "bgpd", sent))):
        raise RuntimeError(f"{plan.edge} did not apply its route map.")
    return blame(plan.edge, also=[plan.provider])


@fault([CANNOT_OPEN, CANNOT_REACH], "no-default-route route-not-announced", "outside")
def edge_stops_originating_default(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The edge itself still reaches the outside."""
    plan, originate = scene.plan, "default-information originate"
    router = "router ospf"
    if plan.igp == "isis":
        router, originate = "router isis 1", f"{originate} ipv4 level-2 always"
    campus.configure(plan.edge, [router, f"no {originate}"], undo=[router, originate])
    return blame(plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "ospf-area-mismatch setting-mismatch ospf-adjacency-down")
def igp_uplinks_in_wrong_area(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A branch's template was used: another OSPF area, or IS-IS level 1 against the cores' level 2."""
    plan = scene.plan
    # FRR refuses level 1 on the edge, which originates its default route at level 2.
    on_the_way_out = plan.edge if plan.igp == "ospf" else plan.gateway
    router = on_the_way_out if scene.site in plan.sites["outside"] else plan.server_gateway
    lines = ["router isis 1", "is-type level-1"]
    if plan.igp == "ospf":
        move = ("no ip ospf area 0", "ip ospf area 10")
        lines = [line for port in plan.uplinks(router) for line in (f"interface {port.name}", *move)]
    campus.configure(router, lines)
    return blame(router, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-session-down route-not-announced setting-mismatch", "outside")
def bgp_neighbour_not_activated(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The neighbour was typed in again, in no address family. That of IPv6 is well."""
    plan = scene.plan
    activate = f"neighbor {plan.port(plan.provider, plan.edge).ip} activate"
    campus.configure(plan.edge, ["router bgp", "address-family ipv4 unicast", f"no {activate}"])
    return blame(plan.edge, also=[plan.provider])


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-session-down setting-mismatch", "outside")
def bgp_ttl_security_on_one_side(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The provider now wants a TTL of 255, and the edge still sends 1."""
    plan = scene.plan
    customer = plan.port(plan.edge, plan.provider).ip
    secured = f"neighbor {customer} ttl-security hops 1"
    campus.configure(plan.provider, ["router bgp", secured, f"do clear bgp {customer}"])
    return blame(plan.provider, plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "duplicate-address setting-mismatch ospf-adjacency-down", "outside")
def igp_identity_copied_from_core(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The edge has one core's router ID or system ID, and its link to the other is shut for repair."""
    plan = scene.plan
    core, other = scene.rng.sample(plan.cores, 2)
    if plan.igp == "ospf":
        lines = ["router ospf", f"ospf router-id {plan.loopbacks[core]}", "do clear ip ospf process"]
    else:
        own, copied = (f"net 49.0001.0000.0000.{plan.routers.index(n) + 1:04}.00" for n in (plan.edge, core))
        lines = ["router isis 1", f"no {own}", copied]
    campus.run(plan.edge, f"ip link set {plan.port(plan.edge, other).name} down")
    campus.configure(plan.edge, lines)
    return blame(plan.edge, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-session-down setting-mismatch", "outside")
def bgp_hold_time_below_providers_floor(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The provider now refuses fast timers, and answers each OPEN with a notification."""
    plan = scene.plan
    lines = ["router bgp", "timers bgp 30 90", "bgp minimum-holdtime 30", "do clear bgp *"]
    campus.configure(plan.provider, lines)
    return blame(plan.provider, plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "route-filter flapping route-not-announced", "outside")
def provider_damps_our_prefix(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It flapped during some work. It is steady now, and the provider still suppresses it."""
    plan, bgp = scene.plan, ["router bgp", "address-family ipv4 unicast"]
    campus.configure(plan.provider, [*bgp, "bgp dampening 15 750 2000 60"])
    network, route = f"network {plan.public_prefix}", f"ip route show {plan.public_prefix}"
    for _flap in range(4):
        for line in (f"no {network}", network):
            campus.configure(plan.edge, [*bgp, line])
            time.sleep(1)
    if campus.run(plan.provider, route):
        raise RuntimeError(f"{plan.provider} did not suppress {plan.public_prefix}.")
    return blame(plan.provider, plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "route-not-announced config-drift setting-mismatch wrong-route", "ipv6")
def both_cores_left_drained(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """One was never put back after its upgrade, and now the other says too that it carries no transit."""
    plan = scene.plan
    lines = ["router isis 1", "set-overload-bit"]
    if plan.igp == "ospf":
        lines = ["router ospf6", "stub-router administrative"]
    for core in plan.cores:
        campus.configure(core, lines)
    return blame(*plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route prefix-overlap route-filter", "outside")
def provider_leaks_route_to_our_lan(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It uses the same private prefix. The edge has no filter, and prefers eBGP to its IGP for the replies."""
    plan, prefix = scene.plan, scene.lan.prefix
    lines = [
        f"ip route {prefix} blackhole",
        "router bgp",
        "address-family ipv4 unicast",
        "redistribute static",
    ]
    campus.configure(plan.provider, lines)
    return blame(plan.provider, plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch ospf-timer-mismatch ospf-adjacency-down", "inside")
def igp_restored_from_old_backup(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It is from before the campus moved to fast OSPF hellos, or to wide IS-IS metrics."""
    plan, router = scene.plan, scene.plan.server_gateway
    lines = ["router isis 1", "metric-style narrow"]
    if plan.igp == "ospf":
        timers = ("ip ospf hello-interval 10", "ip ospf dead-interval 40")
        lines = [line for port in plan.uplinks(router) for line in (f"interface {port.name}", *timers)]
    campus.configure(router, lines)
    return blame(router, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-session-down setting-mismatch", "outside")
def bgp_both_ends_passive(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Since the last reset, each waits for the other to call."""
    plan = scene.plan
    for router, far in ((plan.provider, plan.edge), (plan.edge, plan.provider)):
        peer = plan.port(far, router).ip
        campus.configure(router, ["router bgp", f"neighbor {peer} passive", f"do clear bgp {peer}"])
    return blame(plan.edge, plan.provider)


@fault([CANNOT_OPEN, CANNOT_REACH], "route-not-announced route-filter", "outside")
def bgp_advertisement_tracks_retired_route(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The edge announces the campus only while it has a certain route, which was of a service that is gone."""
    plan, lines = scene.plan, []
    for name, prefix in (("PUBLIC", plan.public_prefix), ("ALIVE", "10.255.255.1/32")):
        lines += [f"ip prefix-list {name} seq 5 permit {prefix}", f"route-map {name} permit 10"]
        lines += [f"match ip address prefix-list {name}", "exit"]
    condition = f"neighbor {plan.port(plan.provider, plan.edge).ip} advertise-map PUBLIC exist-map ALIVE"
    lines += ["router bgp", "bgp conditional-advertisement timer 5", "address-family ipv4 unicast", condition]
    campus.configure(plan.edge, lines)
    return blame(plan.edge, also=[plan.provider])


@fault([CANNOT_OPEN, CANNOT_REACH], "daemon-down ospf-adjacency-down service-down", "inside")
def igp_daemon_hangs(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The process is there and its routes stay in the kernel. It sends no hellos, so the cores give it up."""
    router = scene.plan.server_gateway
    campus.run(router, f"kill -STOP $(</run/frr/{scene.plan.igp}d.pid)")
    campus.is_reusable = False
    return blame(router)


@fault([DROPS_OUT], "flapping bgp-session-down packet-loss setting-mismatch", "outside")
def bfd_too_eager_for_circuit(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The circuit pauses for a tenth of a second now and then, and BFD makes each pause an outage of BGP."""
    plan = scene.plan
    ends = plan.edge, plan.provider
    for router, far in (ends, ends[::-1]):
        peer = f"neighbor {plan.port(far, router).ip}"
        campus.run(None, campus.lab.daemon_command(router, "bfdd"))
        lines = ["bfd", "profile fast", "receive-interval 30", "transmit-interval 30", "detect-multiplier 2"]
        campus.configure(
            router, [*lines, "exit", "exit", "router bgp", f"{peer} bfd", f"{peer} bfd profile fast"]
        )
    port = f"bridge link set dev {campus.circuit(*ends)}a state"
    campus.repeat(f"sleep 5; {port} 0; sleep 0.1; {port} 3")
    return blame(*ends)


@fault([CANNOT_OPEN, CANNOT_REACH], "bgp-session-down setting-mismatch", "outside")
def bgp_roles_disagree(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The edge was given its neighbour's role of RFC 9234, and not its own, so both claim to be the provider."""
    plan = scene.plan
    for router, far in ((plan.provider, plan.edge), (plan.edge, plan.provider)):
        peer = plan.port(far, router).ip
        campus.configure(
            router, ["router bgp", f"neighbor {peer} local-role provider", f"do clear bgp {peer}"]
        )
    return blame(plan.edge, also=[plan.provider])


@fault([SOMETIMES], "wrong-route link-down setting-mismatch config-drift port-disabled", "inside")
def spf_hold_keeps_path_to_cut_off_core(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A core's onward links were shut for work. The gateway knows, and waits minutes before it computes new routes."""
    plan, core = scene.plan, scene.rng.choice(scene.plan.cores)
    if plan.igp == "ospf":
        campus.configure(plan.gateway, ["router ospf", "timers throttle spf 600000 600000 600000"])
    else:
        # IS-IS counts its interval from the last run, which a new metric brings about.
        campus.configure(plan.gateway, ["interface lo", "isis metric 11"])
        time.sleep(3)
        campus.configure(plan.gateway, ["router isis 1", "spf-interval 120"])
    for far in (plan.server_gateway, plan.edge):
        campus.run(core, f"ip link set {plan.port(core, far).name} down")
    time.sleep(3)  # the other routers go round it
    return blame(plan.gateway, core)
