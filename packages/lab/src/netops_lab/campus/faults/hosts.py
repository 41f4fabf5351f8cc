"""Faults in the settings of a PC or a server."""

from netops_lab.campus import services
from netops_lab.campus.faults.kind import CampusScene, ExpectedBlame, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, DROPS_OUT, HANGS, NO_NETWORK, SOMETIMES


@fault([NO_NETWORK, CANNOT_OPEN], "port-disabled link-down")
def pc_port_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.restore_later(scene.pc)
    campus.run(scene.pc, "ip link set eth0 down")
    return blame(scene.pc, also=[scene.lan.switch])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-address wrong-gateway")
def pc_keeps_address_of_other_lan(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    other = next(lan for lan in scene.plan.lans if lan != scene.lan)
    campus.restore_later(scene.pc)
    campus.run(
        scene.pc,
        f"ip -4 address flush dev eth0; ip address add {scene.unused(other)}/24 dev eth0\n"
        f"ip route add default via {other.gateway}",
    )
    return blame(scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-address wrong-route", "inside")
def server_mask_too_wide(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    server, flush = scene.site.server, "ip -4 address flush dev eth0"
    campus.restore_later(server)
    campus.run(
        server,
        f"{flush}; ip address add {scene.site.address}/16 dev eth0\n"
        f"ip route add default via {scene.plan.server_lan.gateway}",
        undo=flush,
    )
    return blame(server)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-gateway wrong-route")
def pc_wrong_gateway(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    route = "ip route replace default via"
    campus.run(scene.pc, f"{route} {scene.unused(scene.lan)}", undo=f"{route} {scene.lan.gateway}")
    return blame(scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "no-default-route wrong-gateway", "inside ipv6")
def server_no_default_route(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.restore_later(scene.site.server)
    campus.run(scene.site.server, f"ip -{6 if ':' in scene.site.address else 4} route delete default")
    return blame(scene.site.server)


@fault([CANNOT_OPEN, NO_NETWORK], "wrong-resolver")
def pc_wrong_resolver(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.write(scene.pc, "/etc/resolv.conf", f"nameserver {scene.unused(scene.plan.server_lan)}\n")
    return blame(scene.pc)


@fault([CANNOT_OPEN], "wrong-dns-record wrong-resolver")
def pc_stale_hosts_entry(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    hosts = campus.lab.file(scene.pc, "/etc/hosts").read_text()
    campus.write(scene.pc, "/etc/hosts", f"{hosts}{scene.unused(scene.plan.server_lan)} {scene.site.name}\n")
    return blame(scene.pc)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-arp-entry")
def pc_wrong_static_arp(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    entry, mac = f"{scene.lan.gateway} dev eth0", f"02:{scene.rng.randbytes(5).hex(':')}"
    campus.run(scene.pc, f"ip neigh replace {entry} lladdr {mac} nud permanent", undo=f"ip neigh del {entry}")
    return blame(scene.pc)


@fault([CANNOT_OPEN], "duplicate-address", "inside")
def server_address_taken(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    plan, address = scene.plan, scene.site.address
    lan, intruder = plan.server_lan, plan.dhcp
    extra = f"{address}/24 dev eth0"
    campus.run(intruder, f"ip address add {extra}", undo=f"ip address delete {extra}")
    # As if the intruder had answered ARP first. It then answers each check of the entry.
    entry = f"{address} dev {plan.port(lan.router, lan.switch).name} lladdr {plan.ports(intruder)[0].mac}"
    campus.run(lan.router, f"ip neigh replace {entry} nud reachable")
    return blame(intruder, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "prefix-overlap wrong-route wrong-address", "inside")
def container_bridge_overlaps_pc_lan(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The server's replies to that LAN go to its own containers."""
    server = scene.site.server
    campus.run(
        server,
        f"ip link add docker0 up type bridge; ip address add {scene.unused(scene.lan)}/24 dev docker0",
        undo="ip link delete docker0",
    )
    return blame(server)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop blackhole-route wrong-route other")
def pc_keeps_ipsec_policy(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A VPN client has gone, and its policy still asks for the tunnel."""
    policy = f"dst {scene.site.address}/32 dir out"
    tunnel = f"tmpl src {campus.address_of(scene.pc)} dst 198.51.100.77 proto esp mode tunnel"
    campus.run(scene.pc, f"ip xfrm policy add {policy} {tunnel}", undo=f"ip xfrm policy delete {policy}")
    return blame(scene.pc)


@fault([CANNOT_OPEN, NO_NETWORK], "wrong-resolver dns-failure")
def pc_never_asks_dns(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    campus.write(scene.pc, "/etc/nsswitch.conf", "hosts: files\n")
    return blame(scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch config-drift other", "inside")
def server_ttl_too_low(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    setting = "sysctl -qw net.ipv4.ip_default_ttl"
    campus.run(scene.site.server, f"{setting}={scene.rng.choice([2, 3])}", undo=f"{setting}=64")
    return blame(scene.site.server)


@fault([SOMETIMES], "table-full setting-mismatch config-drift other")
def pc_short_of_source_ports(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    setting = "net.ipv4.ip_local_port_range"
    before = campus.run(scene.pc, f"sysctl -n {setting}").strip()
    campus.run(scene.pc, f"sysctl -qw {setting}='61000 61005'", undo=f"sysctl -qw {setting}='{before}'")
    return blame(scene.pc)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-route blackhole-route wrong-gateway")
def pc_routes_into_dead_vpn(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The tunnel's two halves of the address space beat the default route, which is still right."""
    # A node has no /dev/net/tun.
    campus.run(None, f"ip -n {scene.pc} tuntap add tun0 mode tun")
    campus.run(
        scene.pc,
        "ip address add 172.27.0.6/24 dev tun0; ip link set tun0 up\n"
        "for half in 0.0.0.0/1 128.0.0.0/1; do ip route add $half via 172.27.0.1; done",
        undo="ip link delete tun0",
    )
    return blame(scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "no-default-route setting-mismatch config-drift", "ipv6")
def pc_forwarding_ignores_advertisements(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A container runtime turned forwarding on, and a host that forwards takes no default route from a router."""
    setting = "sysctl -qw net.ipv6.conf.all.forwarding"
    campus.run(scene.pc, f"{setting}=1", undo=f"{setting}=0")
    return blame(scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "duplicate-address wrong-address not-addressed", "ipv6")
def server_address_failed_dad(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its clone was up for a moment as it started. The clone has gone, and the address is never tried again."""
    server, clone = scene.site.server, scene.plan.dhcp
    address, setting = f"{scene.site.address}/64 dev eth0", "sysctl -qw net.ipv6.conf.eth0.accept_dad"
    campus.restore_later(server)
    campus.run(clone, f"ip address add {address} nodad")
    campus.run(
        server,
        f"{setting}=1; ip address delete {address}; ip address add {address}",
        undo=f"{setting}=0; ip address delete {address}",
    )
    if not within(15, lambda: campus.run(server, "ip -6 address show dadfailed")):
        raise RuntimeError(f"{server} did not find that its address was taken.")
    campus.run(clone, f"ip address delete {address}")
    return blame(server)


@fault([CANNOT_OPEN, CANNOT_REACH], "not-addressed wrong-address config-drift", "inside ipv6")
def server_port_renamed_by_upgrade(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The port has its link, and the addresses were set for its old name."""
    server = scene.site.server
    campus.restore_later(server)
    campus.run(
        server,
        "ip link set eth0 down; ip address flush dev eth0; ip link set eth0 name ens3; ip link set ens3 up",
        undo="ip link set ens3 down; ip link set ens3 name eth0",
    )
    return blame(server)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-address not-addressed setting-mismatch config-drift", "inside")
def server_address_left_on_bridge_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its port joined a bridge for virtual machines, which now gets the port's ARP replies."""
    server = scene.site.server
    campus.restore_later(server)
    campus.run(
        server,
        "ip link add vmbr0 up type bridge; ip link set eth0 master vmbr0; ip -4 neigh flush all",
        undo="ip link delete vmbr0",
    )
    return blame(server)


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch wrong-arp-entry config-drift other", "inside")
def server_never_answers_arp(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A setting meant to hide a load balancer's shared address hides its own too."""
    server, setting = scene.site.server, "sysctl -qw net.ipv4.conf.eth0.arp_ignore"
    campus.run(server, f"{setting}=8", undo=f"{setting}=0")
    # As when the entries have aged out.
    for node in (server, scene.plan.server_gateway):
        campus.run(node, "ip -4 neigh flush all")
    return blame(server)


@fault([CANNOT_OPEN, CANNOT_REACH], "not-addressed setting-mismatch config-drift wrong-address", "ipv6")
def hardening_turns_off_ipv6(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    server, setting = scene.site.server, "sysctl -qw net.ipv6.conf.eth0.disable_ipv6"
    campus.restore_later(server)
    campus.run(server, f"{setting}=1", undo=f"{setting}=0")
    return blame(server)


@fault([NO_NETWORK, CANNOT_OPEN], "no-lease not-addressed daemon-down dhcp-failure service-down")
def pc_lease_runs_out_with_no_client(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its DHCP client died, so nothing asked to renew. The server is well."""
    pc, address = scene.pc, campus.address_of(scene.pc)
    campus.restore_later(pc)
    campus.run(
        pc,
        f"kill -KILL -- -$(</run/lab/{pc}/dhclient.pid); rm /run/lab/{pc}/dhclient.pid\n"
        f"ip address change {address}/24 dev eth0 valid_lft 1 preferred_lft 1",
    )
    if not within(15, lambda: not campus.address_of(pc)):
        raise RuntimeError(f"{pc} kept its address.")
    return blame(pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route wrong-gateway blackhole-route", "inside")
def server_keeps_route_to_retired_router(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its default route is right, and serves every other LAN."""
    server, route = scene.site.server, f"{scene.lan.prefix} via {scene.unused(scene.plan.server_lan)}"
    campus.run(server, f"ip route add {route}", undo=f"ip route delete {route}")
    return blame(server)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-arp-entry duplicate-address prefix-overlap", "inside")
def vpn_host_proxy_arps_for_server(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its pool for clients has the server's address in it. No port but the server's has that address."""
    plan, address = scene.plan, scene.site.address
    lan, proxy = plan.server_lan, plan.dhcp
    settings = "sysctl -qw net.ipv4.conf.eth0.{proxy_arp,forwarding}"
    # A node has no /dev/net/tun.
    campus.run(None, f"ip -n {proxy} tuntap add tun0 mode tun")
    campus.run(
        proxy,
        f"ip link set tun0 up; ip route add {address}/32 dev tun0; {settings}=1",
        undo=f"{settings}=0; ip link delete tun0",
    )
    # As if the proxy had answered ARP first. It then answers each check of the entry.
    campus.run(scene.site.server, "ip -4 neigh flush all")
    entry = f"{address} dev {plan.port(lan.router, lan.switch).name} lladdr {plan.ports(proxy)[0].mac}"
    campus.run(lan.router, f"ip neigh replace {entry} nud reachable")
    return blame(proxy, also=[scene.site.server, lan.router])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-address", "ipv6")
def pc_sends_from_retired_ipv6_prefix(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It has the right address too, but the old one is the nearer match to the server's, so it is the source."""
    net, _, number = scene.plan.server_lan.stem6.rpartition(":")
    old = f"{net}:{int(number, 16) ^ 1:x}::99/64 dev eth0"
    campus.run(scene.pc, f"ip address add {old}", undo=f"ip address delete {old}")
    return blame(scene.pc)


@fault([SOMETIMES], "wrong-gateway wrong-route", "inside")
def server_shares_replies_with_dead_gateway(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its default route has two next hops, and one of the routers was retired."""
    server, lan = scene.site.server, scene.plan.server_lan
    campus.restore_later(server)
    campus.run(server, f"ip route replace default nexthop via {lan.gateway} nexthop via {scene.unused(lan)}")
    return blame(server)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-address wrong-dns-record not-addressed config-drift", "inside")
def server_restarts_with_other_address(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Provisioning ran again. The server is well, at an address that nobody asks for."""
    server, lan, flush = scene.site.server, scene.plan.server_lan, "ip -4 address flush dev eth0"
    campus.restore_later(server)
    campus.run(
        server,
        f"{flush}; ip address add {scene.unused(lan)}/24 dev eth0; ip route add default via {lan.gateway}",
        undo=flush,
    )
    return blame(server, also=[scene.plan.dns])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route wrong-gateway")
def pc_remembers_icmp_redirect(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """The gateway had a wrong route for a moment. Only the PC's cache still has it, for five minutes."""
    pc, router, address = scene.pc, scene.lan.router, scene.site.address
    wrong = campus.address_of(scene.neighbour)
    campus.run(pc, f"ping -nq -c1 -W1 {wrong}")  # a redirect is taken only to a known neighbour
    campus.run(router, f"ip route add {address}/32 via {wrong}")
    ask = f"ping -nq -c1 -W0.3 {address} >/dev/null; ip route get {address}"
    is_redirected = within(15, lambda: "redirected" in campus.run(pc, f"set +e; {ask}"))
    campus.run(router, f"ip route delete {address}/32 via {wrong}")
    if not is_redirected:
        raise RuntimeError(f"{pc} took no redirect.")
    campus.is_reusable = False  # the redirects stay counted
    return blame(pc, also=[router, scene.neighbour])


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route link-down prefix-overlap not-cabled", "inside")
def server_replies_by_unplugged_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Its second port is set up for the same LAN, and keeps the better default route with no cable in it."""
    server, lan = scene.site.server, scene.plan.server_lan
    campus.restore_later(server)
    campus.run(None, f"ip link add name eth1 netns {server} type veth peer name unplugged")
    campus.run(
        server,
        f"ip address add {scene.unused(lan)}/24 dev eth1; ip link set eth1 up\n"
        f"ip route replace default via {lan.gateway} dev eth1\n"
        f"ip route add default via {lan.gateway} dev eth0 metric 100",
        undo="ip link delete eth1; ip route delete default metric 100",
    )
    return blame(server)


@fault([CANNOT_OPEN], "port-disabled link-down service-error config-drift", "inside")
def server_loopback_left_down(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """A script restarted its ports and missed one. The proxy and its backend both listen, and cannot meet."""
    server = services.web_server(
        scene.plan, scene.site.server, "location / { proxy_pass http://127.0.0.1:8081; }"
    )
    campus.serve(server.edited("http {", "http {\n  server { listen 127.0.0.1:8081; root /var/www; }"))
    campus.run(server.node, "ip link set lo down", undo="ip link set lo up")
    return blame(server.node)


@fault([CANNOT_OPEN], "wrong-arp-entry setting-mismatch config-drift", "inside")
def server_answers_arp_with_cluster_mac(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """It left a cluster, and still gives the cluster's multicast MAC. TCP takes no frame that is sent to that."""
    server = scene.site.server
    mac = f"03:bf:{bytes(map(int, scene.site.address.split('.'))).hex(':')}"
    campus.filter(server, "output", f"arp saddr ether set {mac}", "arp")
    # As when the entries have aged out.
    for node in (server, scene.plan.server_gateway):
        campus.run(node, "ip -4 neigh flush all")
    return blame(server, also=[scene.plan.server_gateway])


@fault([HANGS], "mtu-mismatch mtu-black-hole", "inside")
def hosts_agree_on_jumbo_frames(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """Both were tuned for storage and the network was not. Each offers the other segments that no switch takes."""
    for host in (scene.pc, scene.site.server):
        campus.run(host, "ip link set eth0 mtu 9000")
    campus.is_reusable = False  # the drops stay counted
    switches = [scene.plan.server_lan.switch, scene.lan.switch]
    return blame(scene.site.server, scene.pc, also=switches)


@fault([CANNOT_OPEN, CANNOT_REACH], "duplicate-address wrong-address wrong-route", "inside")
def server_takes_pc_for_itself(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """An old service address on its loopback is now the PC's lease, so it discards that one PC's packets as forged."""
    server, old = scene.site.server, f"{campus.address_of(scene.pc)}/32 dev lo"
    campus.run(server, f"ip address add {old}", undo=f"ip address delete {old}")
    return blame(server, also=[scene.pc])


@fault([DROPS_OUT], "flapping not-addressed config-drift no-default-route wrong-address", "inside")
def network_managers_fight_over_port(campus: Campus, scene: CampusScene) -> ExpectedBlame:
    """One keeps clearing the server's port to try DHCP, and the other puts the address back. The link stays up."""
    server, gateway = scene.site.server, scene.plan.server_lan.gateway
    script = (
        "while :; do logger -t NetworkManager 'device (eth0): state change: failed -> ip-config'\n"
        "ip -4 address flush dev eth0; sleep 1.5\n"
        f"ip address add {scene.site.address}/24 dev eth0; ip route add default via {gateway}\n"
        "logger -t systemd-networkd 'eth0: Configured'; sleep 3; done\n"
    )
    campus.restore_later(server)
    campus.serve(
        services.CampusDaemon(server, "netconf", "bash /var/tmp/netconf", {"/var/tmp/netconf": script})
    )
    return blame(server)
