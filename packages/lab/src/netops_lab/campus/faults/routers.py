"""Faults of forwarding."""

from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, HANGS, NO_NETWORK, SOMETIMES


@fault([SOMETIMES], "forwarding-disabled", "inside ipv6")
def one_core_not_forwarding(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    core = scene.rng.choice(scene.plan.cores)
    setting = "net.ipv6.conf.all.forwarding" if ":" in scene.site.address else "net.ipv4.ip_forward"
    campus.run(core, f"sysctl -qw {setting}=0", undo=f"sysctl -qw {setting}=1")
    return blame(core)


@fault([CANNOT_OPEN, CANNOT_REACH], "blackhole-route wrong-route")
def blackhole_route(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    route = f"ip route {scene.site.address}/32 blackhole"
    campus.configure(scene.plan.gateway, [route], undo=[f"no {route}"])
    return blame(scene.plan.gateway)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route", "inside")
def static_route_loops(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    router, core = scene.plan.server_gateway, scene.rng.choice(scene.plan.cores)
    route = f"ip route {scene.site.address}/32 {scene.plan.port(core, router).ip}"
    campus.configure(router, [route], undo=[f"no {route}"])
    return blame(router, also=[core])


@fault([CANNOT_OPEN, CANNOT_REACH, NO_NETWORK], "blackhole-route wrong-route")
def policy_route_discards_pc(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The main table, and so FRR, shows nothing."""
    rule, route = f"from {campus.address_of(scene.pc)} lookup 77", "blackhole default table 77"
    campus.run(
        scene.plan.gateway,
        f"ip route add {route}; ip rule add {rule}",
        undo=f"ip rule delete {rule}; ip route delete {route}",
    )
    return blame(scene.plan.gateway)


@fault([SOMETIMES], "firewall-drop wrong-route setting-mismatch", "inside")
def strict_rpf_on_asymmetric_path(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Replies are pinned to one core, so requests that come by the other look spoofed."""
    router, core = scene.plan.server_gateway, scene.rng.choice(scene.plan.cores)
    route = f"ip route {scene.lan.prefix} {scene.plan.port(core, router).ip}"
    campus.configure(router, [route], undo=[f"no {route}"])
    setting = "sysctl -qw net.ipv4.conf.all.rp_filter"
    campus.run(router, f"{setting}=1", undo=f"{setting}=0")
    return blame(router)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-address wrong-route route-not-announced")
def gateway_mask_too_narrow(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The PCs still reach their gateway's port, and it has no route back to them."""
    router = scene.lan.router
    port = scene.plan.port(router, scene.lan.switch)
    right, wrong = (f"{port.ip}/{length} dev {port.name}" for length in (24, 28))
    campus.run(
        router,
        f"ip address delete {right}; ip address add {wrong}",
        undo=f"ip address delete {wrong}; ip address add {right}",
    )
    return blame(router)


@fault([SOMETIMES], "wrong-route blackhole-route", "inside")
def core_fib_disagrees_with_rib(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """FRR shows the right next hop, and the kernel forwards to an old one."""
    plan, core = scene.plan, scene.rng.choice(scene.plan.cores)
    route = f"ip route replace {plan.server_lan.prefix} proto {plan.igp} metric 20 via"
    campus.run(core, f"{route} {plan.port(plan.gateway, core).ip}")
    campus.is_reusable = False  # zebra does not know that there is anything to put right
    return blame(core)


@fault([CANNOT_OPEN, CANNOT_REACH], "no-default-route wrong-gateway setting-mismatch config-drift", "ipv6")
def gateway_advertises_zero_lifetime(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The PCs keep their IPv6 addresses, and lose their default route."""
    router = scene.lan.router
    port = f"interface {scene.plan.port(router, scene.lan.switch).name}"
    campus.configure(router, [port, "ipv6 nd ra-lifetime 0"], undo=[port, "ipv6 nd ra-lifetime 1800"])
    return blame(router)


@fault([CANNOT_OPEN], "duplicate-address wrong-address wrong-route", "inside")
def router_loopback_has_server_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It was left from a migration. The router answers the pings itself, and the IGP draws the traffic to it."""
    router, address = (
        scene.rng.choice([scene.plan.gateway, scene.plan.edge]),
        f"{scene.site.address}/32 dev lo",
    )
    campus.run(router, f"ip address add {address}", undo=f"ip address delete {address}")
    return blame(router, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "route-filter no-default-route", "outside")
def fib_filter_denies_default(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The IGP has the route, and a list that forgot 0.0.0.0/0 keeps it out of the kernel."""
    router = scene.plan.gateway
    lines = ["ip prefix-list CAMPUS seq 5 permit 10.0.0.0/8 le 32", "route-map TO-FIB permit 10"]
    lines += ["match ip address prefix-list CAMPUS", "exit", f"ip protocol {scene.plan.igp} route-map TO-FIB"]
    campus.configure(router, lines)
    if not within(20, lambda: not campus.run(router, "ip route show default")):
        raise RuntimeError(f"{router} did not apply its route map.")
    return blame(router)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route wrong-gateway blackhole-route", "outside")
def backup_default_lacks_its_distance(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The route was meant to float. It beats the IGP's, and its modem has no service."""
    router = scene.plan.gateway
    campus.run(
        None,
        f"ip link add name wwan0 netns {router} type veth peer name modem; ip link set modem up\n"
        f"ip -n {router} address add 192.168.8.2/24 dev wwan0; ip -n {router} link set wwan0 up",
    )
    campus.configure(router, ["ip route 0.0.0.0/0 192.168.8.1"])
    return blame(router)


@fault([CANNOT_OPEN, CANNOT_REACH], "not-addressed setting-mismatch config-drift wrong-address", "ipv6")
def gateway_turns_off_autoconfiguration(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It was half of a move to DHCPv6. The PCs keep their default route, and make no address."""
    router = scene.lan.router
    port = f"interface {scene.plan.port(router, scene.lan.switch).name}"
    prefix = f"ipv6 nd prefix {scene.lan.stem6}::/64"
    campus.configure(router, [port, f"{prefix} no-autoconfig"], undo=[port, prefix])
    # As when the addresses have aged out.
    for pc in scene.lan.hosts:
        campus.run(pc, "ip -6 address flush dev eth0 scope global")
    return blame(router)


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch config-drift other", "ipv6")
def gateway_advertises_low_hop_limit(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The PCs take it for their own, and their packets expire on the way."""
    router = scene.lan.router
    port = f"interface {scene.plan.port(router, scene.lan.switch).name}"
    campus.configure(router, [port, "ipv6 nd ra-hop-limit 2"])
    return blame(router, also=[scene.pc])


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch wrong-route link-down blackhole-route", "inside")
def tunnel_ends_disagree_on_vni(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The site was moved onto an overlay. Both ends are up, and neither takes the other's packets."""
    plan = scene.plan
    ends = plan.gateway, plan.server_gateway
    for n, (router, far, vni) in enumerate(zip(ends, reversed(ends), (1020, 1002), strict=True), 1):
        underlay = f"local {plan.loopbacks[router]} remote {plan.loopbacks[far]} dstport 4789"
        campus.run(
            router,
            f"ip link add vxlan0 mtu 1450 up type vxlan id {vni} {underlay}\n"
            f"ip address add 172.31.0.{n}/30 dev vxlan0",
        )
    campus.configure(plan.gateway, [f"ip route {scene.site.address}/32 172.31.0.2"])
    return blame(*ends)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route prefix-overlap wrong-address setting-mismatch", "ipv6")
def gateway_advertises_campus_as_on_link(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The whole /48 went into the advertisements, so the PCs look for the server on their own LAN."""
    router = scene.lan.router
    port = f"interface {scene.plan.port(router, scene.lan.switch).name}"
    campus.configure(router, [port, f"ipv6 nd prefix {scene.plan.prefix6} no-autoconfig"])
    return blame(router, also=[scene.pc])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route prefix-overlap duplicate-address", "outside")
def provider_assigns_our_block_twice(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Half of it is now on a new customer's port, which beats the route that the edge still announces."""
    plan = scene.plan
    stem, _, last = plan.public_address.rpartition(".")
    port = f"eth{len(plan.ports(plan.provider))}"
    campus.run(
        None,
        f"ip link add name {port} netns {plan.provider} type veth peer customer; ip link set customer up",
    )
    campus.run(plan.provider, f"ip address add {stem}.{int(last) + 5}/29 dev {port}; ip link set {port} up")
    campus.is_reusable = False
    return blame(plan.provider, also=[plan.edge])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route cable-fault packet-loss link-down ospf-adjacency-down")
def static_route_outlives_its_circuit(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The circuit died and kept its link. The IGP goes round it, and a static route that tracks nothing does not."""
    router, core = scene.plan.gateway, scene.rng.choice(scene.plan.cores)
    hop = scene.plan.port(core, router).ip
    campus.configure(router, [f"ip route {scene.site.address}/32 {hop}"])
    campus.run(None, f"bridge link set dev {campus.circuit(router, core)}a state 0")
    resolver = f"ip route show match {scene.plan.resolver}"
    if not within(30, lambda: f"via {hop} " not in campus.run(router, resolver)):
        raise RuntimeError(f"{router} did not go round {core}.")
    return blame(router, also=[core])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route wrong-gateway setting-mismatch", "inside")
def interface_route_needs_proxy_arp(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The route names a port and no next hop. It worked for as long as the core answered ARP for everyone."""
    router, core = scene.plan.gateway, scene.rng.choice(scene.plan.cores)
    route = f"ip route {scene.site.address}/32 {scene.plan.port(router, core).name}"
    campus.configure(router, [route], undo=[f"no {route}"])
    return blame(router, also=[core])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-route blackhole-route config-drift no-default-route")
def router_loses_rule_for_main_table(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A network manager cleared the rules that it did not know. Every route is there, and none is looked up."""
    router = scene.plan.gateway
    # Until it has had a rule of the operator's, the kernel does not read its rules at all.
    campus.run(router, "ip rule add pref 100 fwmark 1 lookup 100; ip rule flush")
    campus.is_reusable = False  # the IGP may lose its neighbours
    return blame(router)


def _join_gateways_by_tunnel(campus: Campus, scene: CampusScene, mtu: int) -> None:
    """The traffic between the PC's LAN and the site takes it, both ways."""
    plan = scene.plan
    ends, prefixes = (plan.gateway, plan.server_gateway), (f"{scene.site.address}/32", scene.lan.prefix)
    for n, (router, far, prefix) in enumerate(zip(ends, reversed(ends), prefixes, strict=True), 1):
        underlay = f"local {plan.loopbacks[router]} remote {plan.loopbacks[far]} dstport 4789"
        campus.run(
            router,
            f"ip link add vxlan0 mtu {mtu} up type vxlan id 1020 {underlay}\n"
            f"ip address add 172.31.0.{n}/30 dev vxlan0",
        )
        campus.configure(router, [f"ip route {prefix} 172.31.0.{3 - n}"])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route blackhole-route", "inside")
def tunnel_endpoint_routed_into_tunnel(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The far router's loopback was moved onto the overlay too, and it is where the overlay ends."""
    plan = scene.plan
    _join_gateways_by_tunnel(campus, scene, 1450)
    campus.configure(plan.gateway, [f"ip route {plan.loopbacks[plan.server_gateway]}/32 172.31.0.2"])
    return blame(plan.gateway, also=[plan.server_gateway])


@fault([HANGS], "mtu-black-hole firewall-drop mtu-mismatch", "inside")
def tunnel_fragments_meet_filter(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The tunnel has a full MTU and fragments what it wraps, and the cores now drop fragments."""
    plan = scene.plan
    _join_gateways_by_tunnel(campus, scene, 1500)
    for core in plan.cores:
        campus.filter(core, "forward", "ip frag-off & 0x1fff != 0 counter drop", "ip")
    return blame(*plan.cores, plan.server_gateway, plan.gateway)


@fault([CANNOT_OPEN], "wrong-route blackhole-route setting-mismatch")
def qos_mark_collides_with_vpn_rule(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Web traffic is marked for a queue, with a bit that also selects the VPN's table. Pings take the right path."""
    router, rule = scene.plan.gateway, "fwmark 0x10/0x10 lookup 51"
    # A node has no /dev/net/tun.
    campus.run(None, f"ip -n {router} tuntap add tun0 mode tun")
    campus.run(
        router,
        f"ip link set tun0 up; ip route add default dev tun0 table 51; ip rule add {rule}",
        undo=f"ip rule delete {rule}; ip link delete tun0",
    )
    campus.filter(router, "prerouting", "tcp dport { 80, 443 } counter meta mark set 0x14", "ip")
    return blame(router)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-address setting-mismatch bgp-session-down", "outside")
def provider_renumbers_link_early(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its end has the new /30 a night before the edge's. The link is up, and IPv6 is well."""
    plan = scene.plan
    port, customer = plan.port(plan.provider, plan.edge), plan.port(plan.edge, plan.provider).ip
    campus.run(
        plan.provider,
        f"ip address delete {port.address} dev {port.name}; ip address add 198.51.100.9/30 dev {port.name}",
    )
    lines = ["router bgp", f"no neighbor {customer}", f"neighbor 198.51.100.10 remote-as {plan.asn}"]
    lines += ["address-family ipv4 unicast", "neighbor 198.51.100.10 activate"]
    campus.configure(plan.provider, [*lines, "neighbor 198.51.100.10 default-originate"])
    return blame(plan.provider, plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-address prefix-overlap setting-mismatch config-drift", "ipv6")
def gateway_advertises_other_lans_prefix(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A port's settings were pasted from the next. The PCs make addresses whose replies go to the other LAN."""
    router, other = scene.lan.router, next(lan for lan in scene.plan.lans if lan != scene.lan)
    port = f"interface {scene.plan.port(router, scene.lan.switch).name}"
    own, pasted = (f"ipv6 nd prefix {lan.stem6}::/64" for lan in (scene.lan, other))
    campus.configure(router, [port, f"{own} 2592000 0", pasted])
    if not within(20, lambda: f"{other.stem6}:" in campus.run(scene.pc, "ip -6 address show dev eth0")):
        raise RuntimeError(f"{scene.pc} made no address in {other.stem6}::/64.")
    return blame(router, also=[scene.pc])
