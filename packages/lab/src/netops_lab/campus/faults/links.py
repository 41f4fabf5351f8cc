"""Faults of ports and cables."""

from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import (
    CANNOT_OPEN,
    CANNOT_REACH,
    DROPS_OUT,
    HANGS,
    LOSSY,
    NO_NETWORK,
    SOMETIMES,
)


@fault([NO_NETWORK, CANNOT_OPEN], "port-disabled link-down")
def switch_port_shut(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    switch = scene.lan.switch
    port = scene.plan.port(switch, scene.pc).name
    campus.run(switch, f"ip link set {port} down", undo=f"ip link set {port} up")
    return blame(switch, also=[scene.pc])


@fault([CANNOT_OPEN, CANNOT_REACH], "device-unreachable link-down power-failure", "inside")
def server_powered_off(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.power_off(scene.site.server)
    return blame(scene.site.server, also=[scene.plan.server_lan.switch])


@fault([NO_NETWORK, CANNOT_OPEN], "switch-down device-unreachable link-down power-failure")
def switch_powered_off(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.power_off(scene.lan.switch)
    return blame(scene.lan.switch)


@fault([DROPS_OUT], "flapping cable-fault", "inside")
def server_port_flapping(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    switch, server = scene.plan.server_lan.switch, scene.site.server
    port = f"ip -n {switch} link set {scene.plan.port(switch, server).name}"
    campus.repeat(f"{port} down; sleep 0.8; {port} up; sleep 2")
    return blame(switch, server)


def _single_circuit(scene: CampusScene) -> tuple[str, str]:
    """The ends of the circuit that all traffic to the site crosses."""
    plan = scene.plan
    is_outside = scene.site in plan.sites["outside"]
    return (plan.edge, plan.provider) if is_outside else (plan.server_gateway, plan.server_lan.switch)


def _drop_on_circuit(campus: Campus, ends: tuple[str, str], match: str) -> ExpectedBlame:
    """No setting or counter of any node shows it."""
    campus.filter(None, "forward", f'iifname "{campus.circuit(*ends)}*" {match} drop', "bridge")
    return blame(*ends)


@fault([LOSSY], "packet-loss cable-fault port-errors")
def circuit_loses_a_few(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    # Each way, so that a round trip loses 2 to 5 %.
    share = f"numgen random mod 1000 < {scene.rng.randint(12, 25)}"
    return _drop_on_circuit(campus, _single_circuit(scene), share)


@fault([HANGS], "mtu-black-hole mtu-mismatch")
def circuit_drops_large_frames(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    size = scene.rng.choice([1000, 1300, 1420])
    return _drop_on_circuit(campus, _single_circuit(scene), f"meta length > {size}")


@fault([SOMETIMES], "packet-loss cable-fault link-down", "inside")
def one_equal_path_drops_all(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    # The IGP's own packets pass, so the path stays in use.
    ends = scene.plan.gateway, scene.rng.choice(scene.plan.cores)
    return _drop_on_circuit(campus, ends, "ip protocol != ospf")


@fault([DROPS_OUT], "packet-loss flapping cable-fault")
def circuit_drops_out(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    ends = _single_circuit(scene)
    port = f"bridge link set dev {campus.circuit(*ends)}a state"
    campus.repeat(f"{port} 0; sleep 0.8; {port} 3; sleep 1.6")
    return blame(*ends)


@fault([LOSSY], "port-errors cable-fault packet-loss")
def circuit_corrupts_headers(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The frames arrive, and their receiver throws them away."""
    ends = _single_circuit(scene)
    share = f"numgen random mod 100 < {scene.rng.randint(3, 6)}"
    rule = f'iifname "{campus.circuit(*ends)}*" ether type ip {share} @nh,80,16 set 0xdead'
    campus.filter(None, "forward", rule, "bridge")
    campus.is_reusable = False  # the errors stay counted
    return blame(*ends)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "vlan-missing not-cabled cable-fault wrong-address")
def lan_cables_swapped(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Each switch is patched into the gateway's port for the other LAN."""
    plan = scene.plan
    one, two = (lan.switch for lan in plan.lans)
    first, second = (plan.port(switch, plan.gateway).name for switch in (one, two))
    campus.run(
        None,
        f"ip -n {one} link set {first} down; ip -n {one} link set {first} name loose\n"
        f"ip -n {one} link set loose netns {two}\n"
        f"ip -n {two} link set {second} netns {one} name {first}; ip -n {two} link set loose name {second}\n"
        f"ip -n {one} link set {first} master br0 up; ip -n {two} link set {second} master br0 up",
    )
    campus.is_reusable = False
    return blame(plan.gateway, one, two)


@fault([CANNOT_OPEN, CANNOT_REACH], "cable-fault packet-loss link-down optics")
def circuit_passes_one_way(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """One strand is broken, and both ends keep their link."""
    ends = _single_circuit(scene)
    campus.filter(None, "forward", f"iifname {campus.circuit(*ends)}{scene.rng.choice('ab')} drop", "bridge")
    if scene.plan.edge in ends:
        campus.is_reusable = False  # BGP remembers its last reset
    return blame(*ends)


@fault([CANNOT_OPEN, CANNOT_REACH], "link-down wan-down cable-fault", "outside")
def wan_circuit_cut(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Both ends lose their link, and neither is shut down."""
    ends = scene.plan.edge, scene.plan.provider
    for side in "ab":
        campus.run(None, f"ip link set {campus.circuit(*ends)}{side} down")
    campus.is_reusable = False  # BGP remembers its last reset
    return blame(*ends)


@fault([HANGS], "mtu-mismatch mtu-black-hole")
def switch_port_mtu_too_small(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A switch sends no ICMP about the frames that do not fit."""
    switch, far = scene.lan.switch, scene.rng.choice([scene.pc, scene.lan.router])
    campus.run(switch, f"ip link set {scene.plan.port(switch, far).name} mtu 1400")
    campus.is_reusable = False  # the drops stay counted
    return blame(switch, also=[far])


@fault([SOMETIMES], "packet-loss cable-fault link-down")
def carrier_bundle_member_dead(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The carrier hashes flows over four links, and one is dead. Pings, DNS and BGP are on good ones."""
    member = "tcp sport != 179 tcp dport != 179 jhash tcp sport . tcp dport mod 4 seed 0x1 == 0"
    return _drop_on_circuit(campus, _single_circuit(scene), member)


@fault([CANNOT_OPEN, CANNOT_REACH], "cable-fault wan-down link-down packet-loss switching-loop", "outside")
def circuit_left_in_loopback(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The carrier's test is over, and each end still gets its own frames back."""
    ends = scene.plan.edge, scene.plan.provider
    for side in "ab":
        port = f"dev {campus.circuit(*ends)}{side}"
        campus.run(
            None,
            f"tc qdisc add {port} ingress\n"
            f"tc filter add {port} ingress protocol all u32 match u32 0 0 action mirred egress redirect {port}",
        )
    campus.is_reusable = False  # BGP remembers its last reset
    return blame(*ends)


@fault([CANNOT_OPEN, CANNOT_REACH], "packet-loss table-full port-blocked cable-fault", "inside")
def carrier_limits_macs(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The circuit was sold for four MACs, and the last server to speak is the fifth."""
    plan, lan = scene.plan, scene.plan.server_lan
    nodes = [node for node in (lan.router, *lan.hosts) if node != scene.site.server]
    learnt = ", ".join(plan.port(node, lan.switch).mac for node in nodes)
    ends = _drop_on_circuit(campus, (lan.router, lan.switch), f"ether saddr != {{ {learnt} }}")
    return blame(*ends.culprits, also=[scene.site.server])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "link-down not-cabled cable-fault not-addressed")
def lan_cable_put_back_in_wrong_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The switch has its link, to a port of the gateway with no settings. The right port is empty."""
    router = scene.lan.router
    port, unused = scene.plan.port(router, scene.lan.switch), f"eth{len(scene.plan.ports(router))}"
    mac = f"02:{scene.rng.randbytes(5).hex(':')}"
    campus.run(
        router,
        f"ip link set {port.name} down; ip address flush dev {port.name}\n"
        f"ip link set {port.name} name {unused} address {mac}; ip link set {unused} up",
    )
    campus.run(None, f"ip link add name {port.name} netns {router} address {port.mac} type veth peer empty")
    addresses = "".join(f"ip address add {each} dev {port.name}; " for each in (port.address, port.address6))
    campus.run(router, f"{addresses}ip link set {port.name} up")
    campus.is_reusable = False
    return blame(router, also=[scene.lan.switch])


@fault([SOMETIMES], "packet-loss cable-fault port-errors optics low-light")
def dirty_fibre_loses_long_frames(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A bit error is likelier in a long frame, so downloads stall while most pings pass."""
    # Each 300 bytes of a frame are one more chance to lose it.
    bands = " ; ".join(
        f'iifname "{campus.circuit(*_single_circuit(scene))}*" meta length > {length} '
        "numgen random mod 100 < 6 drop"
        for length in range(200, 1500, 300)
    )
    campus.filter(None, "forward", bands, "bridge")
    return blame(*_single_circuit(scene))


@fault([DROPS_OUT], "flapping crash-loop power-failure hardware-fault switch-down device-unreachable")
def switch_keeps_restarting(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its power supply is failing. All its ports go at once, and it takes no login until it is back."""
    switch = scene.lan.switch
    down, up = (
        "; ".join(f"ip -n {switch} link set {port.name} {state}" for port in scene.plan.ports(switch))
        for state in ("down", "up")
    )
    off, started = f"/run/lab/{switch}/off", campus.lab.on(switch, "logger -t init 'System cold start'")
    campus.repeat(f": >{off}; {down}; sleep 3; {up}; rm {off}; {started}; sleep 6")
    return blame(switch)


@fault([HANGS], "cable-fault packet-loss port-errors hardware-fault optics")
def circuit_fails_on_bit_pattern(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A line card loses each frame with a long run of one byte, which the page has. Pings of any size pass."""
    return _drop_on_circuit(campus, _single_circuit(scene), f"@nh,800,128 0x{'2e' * 16}")


@fault([CANNOT_OPEN], "packet-loss queue-mismatch firewall-drop rate-limit setting-mismatch")
def carrier_drops_unbought_class(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The gateway now marks web traffic as priority, and the circuit was bought with no such class."""
    router = scene.plan.gateway
    campus.filter(router, "forward", "tcp dport 80 counter ip dscp set af41", "ip")
    ends = _drop_on_circuit(campus, _single_circuit(scene), "ip dscp af41")
    return blame(*ends.culprits, router)


@fault([CANNOT_OPEN, CANNOT_REACH], "packet-loss firewall-drop port-blocked cable-fault", "ipv6")
def circuit_carries_only_ipv4(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The carrier's new equipment passes only the EtherTypes of its default profile."""
    return _drop_on_circuit(campus, _single_circuit(scene), "ether type != { ip, arp }")


@fault([CANNOT_OPEN, CANNOT_REACH], "packet-loss port-blocked cable-fault wrong-arp-entry", "inside")
def carrier_stops_flooding_broadcasts(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Unicast passes, and so does IPv6. Each IPv4 host is lost once it has to be found by ARP."""
    lan = scene.plan.server_lan
    ends = _drop_on_circuit(campus, (lan.router, lan.switch), "ether daddr ff:ff:ff:ff:ff:ff")
    # As when the entries have aged out.
    for node in (scene.site.server, lan.router):
        campus.run(node, "ip -4 neigh flush all")
    return blame(*ends.culprits, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "packet-loss cable-fault port-blocked hardware-fault", "inside ipv6")
def pseudowire_misreads_new_mac(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The server's new card has a MAC that starts with 4, which a carrier with no control word takes for IPv4."""
    server, lan = scene.site.server, scene.plan.server_lan
    campus.restore_later(server)
    campus.run(server, f"ip link set eth0 address 42:{scene.rng.randbytes(5).hex(':')}")
    ends = _drop_on_circuit(campus, (lan.router, lan.switch), "@ll,0,4 4")
    campus.run(lan.router, f"ip neigh flush to {scene.site.address}")
    return blame(*ends.culprits, also=[server])


@fault([CANNOT_OPEN, CANNOT_REACH], "cable-fault not-cabled wan-down link-down packet-loss", "outside")
def carrier_crosses_two_circuits(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Every port has its link. The edge now hears a core, and the gateway hears the provider."""
    plan, core = scene.plan, scene.rng.choice(scene.plan.cores)
    wan, uplink = campus.circuit(plan.edge, plan.provider), campus.circuit(plan.gateway, core)
    campus.run(None, f"ip link set {wan}b master {uplink}; ip link set {uplink}b master {wan}")
    campus.is_reusable = False  # BGP remembers its last reset
    return blame(plan.edge, plan.provider, also=[plan.gateway, core])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "cable-fault not-cabled ospf-adjacency-down packet-loss")
def uplink_strands_crossed(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Two fibre pairs were split at the panel. Each uplink has light, sends to one core and hears the other."""
    plan = scene.plan
    circuits = [campus.circuit(plan.gateway, core) for core in plan.cores]
    for own, other in zip(circuits, reversed(circuits), strict=True):
        campus.run(
            None,
            f"tc qdisc add dev {own}a ingress\n"
            f"tc filter add dev {own}a ingress protocol all u32 match u32 0 0 "
            f"action mirred egress redirect dev {other}b",
        )
    campus.is_reusable = False  # the lost adjacencies stay counted
    return blame(plan.gateway, also=plan.cores)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "link-down cable-fault site-unreachable")
def both_uplinks_share_cut_duct(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The two circuits were sold as diverse. Every router is well, and no port is shut down."""
    plan = scene.plan
    for core in plan.cores:
        for side in "ab":
            campus.run(None, f"ip link set {campus.circuit(plan.gateway, core)}{side} down")
    campus.is_reusable = False  # the lost links stay counted
    return blame(plan.gateway, also=plan.cores)


@fault([CANNOT_OPEN, CANNOT_REACH], "packet-loss cable-fault port-errors port-blocked", "inside")
def carrier_drops_unpadded_frames(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It strips a tag, does not pad what is left, and then discards it as a runt. ARP is that short."""
    lan = scene.plan.server_lan
    ends = _drop_on_circuit(campus, (lan.router, lan.switch), "meta length < 46")
    # As when the entries have aged out.
    for node in (scene.site.server, lan.router):
        campus.run(node, "ip -4 neigh flush all")
    return blame(*ends.culprits, also=[scene.site.server])


@fault([SOMETIMES], "rate-limit packet-loss plan-rate-limit queue-mismatch", "outside")
def carrier_polices_bursts(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Both ends send at the speed of their ports, and the carrier queues nothing above the rate that was bought."""
    policer = "limit rate over 250 kbytes/second"
    return _drop_on_circuit(campus, (scene.plan.edge, scene.plan.provider), policer)


@fault([CANNOT_OPEN], "firewall-drop packet-loss other")
def inline_appliance_forges_resets(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A box in the circuit, with no address, resets each web request in the server's name. The handshake passes."""
    ends, table = _single_circuit(scene), "table netdev appliance"
    rule = f"ip daddr {scene.site.address} tcp dport 80 tcp flags psh reject with tcp reset"
    chain = (
        f'chain inspect {{ type filter hook ingress device "{campus.circuit(*ends)}a" priority 0; {rule}; }}'
    )
    campus.run(None, f"nft '{table} {{ {chain}; }}'", undo=f"nft delete {table}")
    return blame(*ends, also=[scene.site.server])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "ospf-adjacency-down packet-loss cable-fault port-blocked")
def carrier_swallows_igp_hellos(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its upgrade stopped multicast on both uplinks. Each core still answers pings, and the settings agree."""
    plan = scene.plan
    multicast = "ether daddr != ff:ff:ff:ff:ff:ff @ll,7,1 1"
    rules = (f'iifname "{campus.circuit(plan.gateway, core)}*" {multicast} drop' for core in plan.cores)
    campus.filter(None, "forward", "; ".join(rules), "bridge")
    campus.is_reusable = False  # the lost adjacencies stay counted
    return blame(plan.gateway, also=plan.cores)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "power-failure device-unreachable gateway-down link-down")
def both_cores_share_tripped_breaker(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The pair was fed from one strip. Every other router is well, and has lost both uplinks."""
    for core in scene.plan.cores:
        campus.power_off(core)
    campus.is_reusable = False  # the lost links stay counted
    return blame(*scene.plan.cores)
