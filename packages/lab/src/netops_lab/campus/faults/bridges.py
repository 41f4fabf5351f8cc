"""Faults of layer 2."""

from netops_lab.campus import services
from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, DROPS_OUT, LOSSY, NO_NETWORK


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "port-blocked vlan-missing port-disabled")
def bridge_port_not_forwarding(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    switch = scene.lan.switch
    state = f"bridge link set dev {scene.plan.port(switch, scene.pc).name} state"
    campus.run(switch, f"{state} 0", undo=f"{state} 3")
    return blame(switch, also=[scene.pc])


@fault([CANNOT_OPEN, CANNOT_REACH], "vlan-missing port-blocked", "inside")
def port_in_wrong_bridge(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    switch = scene.plan.server_lan.switch
    move = f"ip link set {scene.plan.port(switch, scene.site.server).name} master"
    campus.run(switch, f"ip link add br1 up type bridge; {move} br1", undo=f"{move} br0; ip link delete br1")
    return blame(switch, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "duplicate-mac", "inside")
def duplicate_mac(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The clone's port holds the MAC fast, as port security does, so the server gets none of its frames."""
    plan, server, switch = scene.plan, scene.site.server, scene.plan.server_lan.switch
    clone = next(site.server for site in plan.sites["inside"] if site.server != server)
    mac = plan.ports(server)[0].mac
    entry = f"{mac} dev {plan.port(switch, clone).name} master"
    campus.restore_later(clone)
    campus.run(clone, f"ip link set eth0 address {mac}")
    campus.run(switch, f"bridge fdb replace {entry} static sticky", undo=f"bridge fdb del {entry}")
    return blame(clone, server, switch)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "port-blocked vlan-missing")
def uplink_isolated_like_access_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Isolated ports reach only those that are not, and the uplink was in the range."""
    switch = scene.lan.switch
    for far in (scene.pc, scene.lan.router):
        port = f"bridge link set dev {scene.plan.port(switch, far).name} isolated"
        campus.run(switch, f"{port} on", undo=f"{port} off")
    return blame(switch)


@fault([CANNOT_OPEN, CANNOT_REACH], "port-blocked firewall-drop other", "inside")
def mirror_steals_frames(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A capture was set to redirect the server's frames, and not to copy them."""
    plan, switch = scene.plan, scene.plan.server_lan.switch
    port, spare = plan.port(switch, scene.site.server).name, f"eth{len(plan.ports(switch))}"
    campus.run(
        switch,
        f"tc qdisc add dev {port} ingress\n"
        f"tc filter add dev {port} ingress protocol ip u32 match u32 0 0 "
        f"action mirred egress redirect dev {spare}",
        undo=f"tc qdisc delete dev {port} ingress",
    )
    return blame(switch, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-gateway rogue-dhcp wrong-route", "ipv6")
def rogue_router_advertisements(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A PC that shares its connection offers itself as the better router, and forwards nothing."""
    rogue = scene.neighbour
    # Or else its neighbour advertisements would say that it is no router, and end the fault.
    campus.run(rogue, "sysctl -qw net.ipv6.conf.eth0.{accept_ra=2,forwarding=1}")
    lines = ["port=0", "user=root", "pid-file=", "enable-ra", "ra-param=eth0,high,4,1800"]
    text = "\n".join([*lines, f"dhcp-range={scene.lan.stem6}::,ra-only", ""])
    command = "dnsmasq --keep-in-foreground --conf-file=/etc/sharing.conf"
    campus.serve(services.CampusDaemon(rogue, "sharing", command, {"/etc/sharing.conf": text}))
    campus.is_reusable = False  # the route outlives its sender
    return blame(rogue)


@fault([NO_NETWORK, CANNOT_OPEN], "switching-loop")
def patch_cable_loops_switch(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Two sockets are joined, and there is no spanning tree."""
    plan, switch = scene.plan, scene.lan.switch
    ports = [f"eth{len(plan.ports(switch)) + n}" for n in (1, 2)]
    # The cable is slow, or else the storm would take all of the machine's CPU.
    campus.run(None, "ip link add loop up type bridge mcast_snooping 0")
    for port in ports:
        campus.run(
            None,
            f"ip link add name {port} netns {switch} type veth peer name loop{port}\n"
            f"tc qdisc add dev loop{port} root tbf rate 256kbit burst 1600 limit 30000\n"
            f"ip link set loop{port} master loop up; ip -n {switch} link set {port} master br0 up",
        )
    campus.is_reusable = False  # the storm stays counted
    # As when the entries have aged out. Each ARP request then circles for ever.
    for node, far in ((scene.lan.router, campus.address_of(scene.pc)), (scene.pc, scene.lan.gateway)):
        campus.run(node, f"ip neigh flush to {far}; ping -nq -c1 -W0.2 {far} || true")
    return blame(switch)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "port-blocked port-disabled")
def port_locked_to_old_mac(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Port security still holds the MAC of the last PC at that desk."""
    switch = scene.lan.switch
    port = f"dev {scene.plan.port(switch, scene.pc).name}"
    old = f"02:{scene.rng.randbytes(5).hex(':')} {port} master"
    campus.run(
        switch,
        f"bridge link set {port} locked on learning off\n"
        f"ip link set {port} type bridge_slave fdb_flush; bridge fdb add {old} static",
        undo=f"bridge fdb del {old}; bridge link set {port} locked off learning on",
    )
    return blame(switch, also=[scene.pc])


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop port-blocked wrong-arp-entry", "inside")
def arp_inspection_lacks_binding(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The bindings of the static addresses were typed in, and one server was missed."""
    plan, lan = scene.plan, scene.plan.server_lan
    ports = [plan.port(node, lan.switch) for node in (lan.router, *lan.hosts) if node != scene.site.server]
    bindings = ", ".join(f"{port.ip} . {port.mac}" for port in ports)
    rule = f"arp saddr ip . arp saddr ether {{ {bindings} }} accept; ether type arp counter drop"
    campus.filter(lan.switch, "forward", rule, "bridge")
    # As when the entries have aged out.
    for node in (scene.site.server, lan.router):
        campus.run(node, "ip -4 neigh flush all")
    return blame(lan.switch, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "port-blocked setting-mismatch other", "ipv6")
def switch_blocks_unknown_multicast(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """ARP is broadcast and passes. Neighbour solicitations do not."""
    lan = scene.plan.server_lan
    for host in lan.hosts:
        flood = f"bridge link set dev {scene.plan.port(lan.switch, host).name} mcast_flood"
        campus.run(lan.switch, f"{flood} off", undo=f"{flood} on")
    # As when the entries have aged out.
    for node in (scene.site.server, lan.router):
        campus.run(node, "ip -6 neigh flush all")
    return blame(lan.switch)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "port-disabled vlan-missing port-blocked switch-down")
def vlan_shut_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Every port keeps its link, and the bridge that joins them is shut."""
    campus.run(scene.lan.switch, "ip link set br0 down", undo="ip link set br0 up")
    return blame(scene.lan.switch)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "port-blocked port-disabled")
def bpdu_guard_trips(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The user made a bridge for virtual machines, and it speaks spanning tree."""
    switch, address = scene.lan.switch, campus.address_of(scene.pc)
    port = f"dev {scene.plan.port(switch, scene.pc).name}"
    campus.run(switch, f"bridge link set {port} guard on; ip link set br0 type bridge stp_state 1")
    campus.run(
        scene.pc,
        "ip link add virbr0 type bridge stp_state 1 forward_delay 200 hello_time 100 priority 4096\n"
        "ip -4 address flush dev eth0; ip link set eth0 master virbr0; ip link set virbr0 up\n"
        f"ip address add {address}/24 dev virbr0; ip route add default via {scene.lan.gateway}",
    )
    campus.is_reusable = False
    if not within(15, lambda: "state disabled" in campus.run(switch, f"bridge link show {port}")):
        raise RuntimeError(f"{switch} did not disable the port of {scene.pc}.")
    return blame(switch, scene.pc)


@fault([DROPS_OUT], "mac-flapping switching-loop duplicate-mac")
def dock_reflects_broadcasts(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Another desk sends the gateway's ARP requests back, so the switch learns the gateway's MAC there."""
    dock, monitor = scene.neighbour, scene.plan.dhcp
    campus.run(
        dock,
        "tc qdisc add dev eth0 ingress\n"
        "tc filter add dev eth0 ingress protocol arp u32 match ether dst ff:ff:ff:ff:ff:ff "
        "action mirred egress mirror dev eth0",
        undo="tc qdisc delete dev eth0 ingress",
    )
    # The LAN's everyday traffic: each broadcast moves the MAC away, and each unicast brings it back.
    for name, address in (
        ("poll-printer", scene.unused(scene.lan)),
        ("poll-pc", campus.address_of(scene.pc)),
    ):
        campus.serve(services.CampusDaemon(monitor, name, f"ping -nq -i 0.7 {address}"))
    return blame(dock, scene.lan.switch)


@fault([CANNOT_OPEN, CANNOT_REACH], "port-blocked wrong-arp-entry config-drift other", "inside ipv6")
def static_mac_points_at_old_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The server moved to another socket, and the switch still sends its frames to the empty one."""
    plan, switch = scene.plan, scene.plan.server_lan.switch
    entry = f"{plan.ports(scene.site.server)[0].mac} dev eth{len(plan.ports(switch))} master"
    campus.run(switch, f"bridge fdb replace {entry} static sticky", undo=f"bridge fdb del {entry}")
    return blame(switch, also=[scene.site.server])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "port-blocked rate-limit firewall-drop")
def storm_control_blocks_chatty_pc(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A discovery tool floods broadcasts, and the switch blocks the port for as long as that lasts."""
    switch, table = scene.lan.switch, "table bridge storm-control"
    blocked = "set blocked { type ifname; flags dynamic, timeout; timeout 30s; }"
    storm = "ether daddr ff:ff:ff:ff:ff:ff limit rate over 20/second burst 20 packets"
    rules = "".join(
        f"iifname {scene.plan.port(switch, pc).name} {storm} update @blocked {{ iifname }}; "
        for pc in scene.lan.hosts
    )
    chain = f"chain ports {{ type filter hook prerouting priority 0; {rules}iifname @blocked counter drop; }}"
    campus.run(switch, f"nft '{table} {{ {blocked}; {chain}; }}'", undo=f"nft delete {table}")
    script = f"while :; do ping -bnq -i 0.01 -c 100 -w 2 {scene.lan.stem}.255; done\n"
    files = {"/var/tmp/discover": script}
    campus.serve(services.CampusDaemon(scene.pc, "discover", "bash /var/tmp/discover", files))
    return blame(switch, scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop port-blocked no-default-route", "ipv6")
def ra_guard_distrusts_uplink(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """No port was marked as the router's, so the gateway's own advertisements are dropped."""
    campus.filter(scene.lan.switch, "forward", "icmpv6 type nd-router-advert counter drop", "bridge")
    # As when the routes have aged out.
    for pc in scene.lan.hosts:
        campus.run(pc, "ip -6 route flush default")
    return blame(scene.lan.switch)


@fault([DROPS_OUT], "flapping port-blocked cable-fault")
def spanning_tree_holds_desk_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The PC's link blinks to save power. Its port is no edge port, so each blink costs seconds of learning."""
    switch = scene.lan.switch
    campus.run(switch, "ip link set br0 type bridge forward_delay 200 stp_state 1")
    link = f"ip -n {switch} link set {scene.plan.port(switch, scene.pc).name}"
    campus.repeat(f"{link} down; sleep 0.05; {link} up; sleep 9")
    return blame(switch, scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "port-blocked setting-mismatch config-drift", "inside")
def switch_forgets_macs_and_will_not_flood(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """An ageing time of 0 was meant as "never", and the server's port blocks unknown unicast."""
    switch = scene.plan.server_lan.switch
    flood = f"bridge link set dev {scene.plan.port(switch, scene.site.server).name} flood"
    ageing = "ip link set br0 type bridge ageing_time"
    campus.run(switch, f"{flood} off; {ageing} 0", undo=f"{flood} on; {ageing} 30000")
    return blame(switch, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-arp-entry", "inside")
def arp_suppression_answers_with_old_mac(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The switch answers ARP for the server, from a binding that outlived the server's last card."""
    plan, lan, server = scene.plan, scene.plan.server_lan, scene.site.server
    port, old = plan.port(lan.switch, server).name, f"02:{scene.rng.randbytes(5).hex(':')}"
    binding, entry = f"{scene.site.address} dev br0", f"{old} dev {port} master"
    suppress = f"bridge link set dev {port} neigh_suppress"
    campus.run(
        lan.switch,
        f"{suppress} on; bridge fdb add {entry} static; ip neigh replace {binding} lladdr {old} nud noarp",
        undo=f"ip neigh del {binding}; bridge fdb del {entry}; {suppress} off",
    )
    # As when the entries have aged out.
    for node in (server, lan.router):
        campus.run(node, "ip -4 neigh flush all")
    return blame(lan.switch, also=[server, lan.router])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "firewall-drop port-blocked")
def source_guard_keeps_old_lease(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The switch missed the PC's last lease, so it takes the PC's packets for spoofed. ARP and DHCP pass."""
    switch = scene.lan.switch
    leases = {scene.pc: scene.unused(scene.lan), scene.neighbour: campus.address_of(scene.neighbour)}
    rules = [
        f"iifname {scene.plan.port(switch, pc).name} ip saddr != {address} counter drop"
        for pc, address in leases.items()
    ]
    campus.filter(switch, "forward", "; ".join(["udp dport 67 accept", *rules]), "bridge")
    return blame(switch, also=[scene.pc])


@fault([DROPS_OUT], "duplicate-address wrong-arp-entry wrong-address")
def switch_managed_at_gateways_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its own address and its gateway were typed in each other's place. The PC believes whichever last asked."""
    lan, address = scene.lan, campus.address_of(scene.pc)
    campus.run(lan.switch, f"ip address add {lan.gateway}/24 dev br0")
    turns = (
        f"ip -n {node} neigh flush to {address}; ip netns exec {node} ping -nq -c1 -W0.2 {address} || true; sleep 1"
        for node in (lan.switch, lan.router)
    )
    campus.repeat("; ".join(turns))
    return blame(lan.switch, also=[lan.router])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "firewall-drop setting-mismatch port-blocked")
def bridged_frames_meet_ip_firewall(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The switch never routed, so its rule against that was harmless until bridged frames were sent through it."""
    switch, setting = scene.lan.switch, "sysctl -qw net.bridge.bridge-nf-call-iptables"
    campus.filter(switch, "forward", "policy drop; counter", "ip")
    campus.run(switch, f"{setting}=1", undo=f"{setting}=0")
    return blame(switch)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-arp-entry duplicate-address")
def neighbour_poisons_gateway_arp(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A monitoring tool keeps telling the PC that it is the gateway, and forwards nothing. It has no such address."""
    rogue, address = scene.neighbour, campus.address_of(scene.pc)
    campus.filter(rogue, "output", f"arp daddr ip {address} arp saddr ip set {scene.lan.gateway}", "arp")
    script = f"while :; do ip neigh flush to {address}; ping -nq -c1 -W0.2 {address}; sleep 0.1; done\n"
    campus.serve(
        services.CampusDaemon(rogue, "netwatch", "bash /var/tmp/netwatch", {"/var/tmp/netwatch": script})
    )
    return blame(rogue, also=[scene.pc, scene.lan.router])


@fault([LOSSY], "backhaul-full packet-loss setting-mismatch rate-limit uplink-speed config-drift")
def flooded_unicast_fills_slow_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The switch learns no MAC at the next desk, so that desk's stream goes to every port, the PC's slow one too."""
    plan, switch, source = scene.plan, scene.lan.switch, scene.plan.dhcp
    desk, slow = (f"dev {plan.port(switch, pc).name}" for pc in (scene.neighbour, scene.pc))
    campus.run(
        switch,
        f"bridge link set {desk} learning off; ip link set {desk} type bridge_slave fdb_flush\n"
        f"tc qdisc add {slow} root handle 1: tbf rate 2mbit burst 6kb latency 50ms\n"
        f"tc qdisc add {slow} parent 1:1 pfifo limit 10",
    )
    stream = f"ping -nq -s 1400 -i 0.004 {campus.address_of(scene.neighbour)}"
    campus.serve(services.CampusDaemon(source, "stream", stream))
    campus.is_reusable = False  # the drops stay counted
    return blame(switch, also=[scene.pc, scene.neighbour, source])


@fault([CANNOT_OPEN, CANNOT_REACH], "port-blocked new-root-bridge", "inside ipv6")
def root_guard_blocks_uplink(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The carrier's new switch claims to be the root, and the uplink is guarded as the servers' ports are."""
    lan = scene.plan.server_lan
    timers = "type bridge forward_delay 400 hello_time 100"
    for port in scene.plan.ports(lan.switch):
        campus.run(lan.switch, f"bridge link set dev {port.name} root_block on")
    campus.run(lan.switch, f"ip link set br0 {timers} stp_state 1")
    campus.run(None, f"ip link set {campus.circuit(lan.router, lan.switch)} {timers} priority 0 stp_state 1")
    campus.is_reusable = False
    return blame(lan.switch, also=[lan.router])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "duplicate-mac")
def switch_owns_gateways_mac(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It was the LAN's router once, and kept the MAC that moved. It takes the gateway's frames for its own."""
    lan = scene.lan
    campus.run(lan.switch, f"ip link set br0 address {scene.plan.port(lan.router, lan.switch).mac}")
    campus.is_reusable = False  # a bridge keeps a MAC that was set
    return blame(lan.switch, also=[lan.router])
