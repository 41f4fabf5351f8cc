"""Faults in the settings of a PC or a server."""

from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, NO_NETWORK, SOMETIMES


@fault([NO_NETWORK, CANNOT_OPEN], "port-disabled link-down")
def pc_port_down(campus: Campus, scene: Scene) -> Blame:
    campus.restore_later(scene.pc)
    campus.run(scene.pc, "ip link set eth0 down")
    return blame(scene.pc, also=[scene.lan.switch])


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-address wrong-gateway")
def pc_keeps_address_of_other_lan(campus: Campus, scene: Scene) -> Blame:
    other = next(lan for lan in scene.plan.lans if lan != scene.lan)
    campus.restore_later(scene.pc)
    campus.run(
        scene.pc,
        f"ip -4 address flush dev eth0; ip address add {scene.unused(other)}/24 dev eth0\n"
        f"ip route add default via {other.gateway}",
    )
    return blame(scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-address wrong-route", "inside")
def server_mask_too_wide(campus: Campus, scene: Scene) -> Blame:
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
def pc_wrong_gateway(campus: Campus, scene: Scene) -> Blame:
    route = "ip route replace default via"
    campus.run(scene.pc, f"{route} {scene.unused(scene.lan)}", undo=f"{route} {scene.lan.gateway}")
    return blame(scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "no-default-route wrong-gateway", "inside ipv6")
def server_no_default_route(campus: Campus, scene: Scene) -> Blame:
    campus.restore_later(scene.site.server)
    campus.run(scene.site.server, f"ip -{6 if ':' in scene.site.address else 4} route delete default")
    return blame(scene.site.server)


@fault([CANNOT_OPEN, NO_NETWORK], "wrong-resolver")
def pc_wrong_resolver(campus: Campus, scene: Scene) -> Blame:
    campus.write(scene.pc, "/etc/resolv.conf", f"nameserver {scene.unused(scene.plan.server_lan)}\n")
    return blame(scene.pc)


@fault([CANNOT_OPEN], "wrong-dns-record wrong-resolver")
def pc_stale_hosts_entry(campus: Campus, scene: Scene) -> Blame:
    hosts = campus.lab.file(scene.pc, "/etc/hosts").read_text()
    campus.write(scene.pc, "/etc/hosts", f"{hosts}{scene.unused(scene.plan.server_lan)} {scene.site.name}\n")
    return blame(scene.pc)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-arp-entry")
def pc_wrong_static_arp(campus: Campus, scene: Scene) -> Blame:
    entry, mac = f"{scene.lan.gateway} dev eth0", f"02:{scene.rng.randbytes(5).hex(':')}"
    campus.run(scene.pc, f"ip neigh replace {entry} lladdr {mac} nud permanent", undo=f"ip neigh del {entry}")
    return blame(scene.pc)


@fault([CANNOT_OPEN], "duplicate-address", "inside")
def server_address_taken(campus: Campus, scene: Scene) -> Blame:
    plan, address = scene.plan, scene.site.address
    lan, intruder = plan.server_lan, plan.dhcp
    extra = f"{address}/24 dev eth0"
    campus.run(intruder, f"ip address add {extra}", undo=f"ip address delete {extra}")
    # As if the intruder had answered ARP first. It then answers each check of the entry.
    entry = f"{address} dev {plan.port(lan.router, lan.switch).name} lladdr {plan.ports(intruder)[0].mac}"
    campus.run(lan.router, f"ip neigh replace {entry} nud reachable")
    return blame(intruder, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "prefix-overlap wrong-route wrong-address", "inside")
def container_bridge_overlaps_pc_lan(campus: Campus, scene: Scene) -> Blame:
    """The server's replies to that LAN go to its own containers."""
    server = scene.site.server
    campus.run(
        server,
        f"ip link add docker0 up type bridge; ip address add {scene.unused(scene.lan)}/24 dev docker0",
        undo="ip link delete docker0",
    )
    return blame(server)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop blackhole-route wrong-route other")
def pc_keeps_ipsec_policy(campus: Campus, scene: Scene) -> Blame:
    """A VPN client has gone, and its policy still asks for the tunnel."""
    policy = f"dst {scene.site.address}/32 dir out"
    tunnel = f"tmpl src {campus.address_of(scene.pc)} dst 198.51.100.77 proto esp mode tunnel"
    campus.run(scene.pc, f"ip xfrm policy add {policy} {tunnel}", undo=f"ip xfrm policy delete {policy}")
    return blame(scene.pc)


@fault([CANNOT_OPEN, NO_NETWORK], "wrong-resolver dns-failure")
def pc_never_asks_dns(campus: Campus, scene: Scene) -> Blame:
    campus.write(scene.pc, "/etc/nsswitch.conf", "hosts: files\n")
    return blame(scene.pc)


@fault([CANNOT_OPEN, CANNOT_REACH], "setting-mismatch config-drift other", "inside")
def server_ttl_too_low(campus: Campus, scene: Scene) -> Blame:
    setting = "sysctl -qw net.ipv4.ip_default_ttl"
    campus.run(scene.site.server, f"{setting}={scene.rng.choice([2, 3])}", undo=f"{setting}=64")
    return blame(scene.site.server)


@fault([SOMETIMES], "table-full setting-mismatch config-drift other")
def pc_short_of_source_ports(campus: Campus, scene: Scene) -> Blame:
    setting = "net.ipv4.ip_local_port_range"
    before = campus.run(scene.pc, f"sysctl -n {setting}").strip()
    campus.run(scene.pc, f"sysctl -qw {setting}='61000 61005'", undo=f"sysctl -qw {setting}='{before}'")
    return blame(scene.pc)
