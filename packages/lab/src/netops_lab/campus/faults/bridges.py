"""Faults of layer 2."""

from netops_lab.campus import services
from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, NO_NETWORK


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "port-blocked vlan-missing port-disabled")
def bridge_port_not_forwarding(campus: Campus, scene: Scene) -> Blame:
    switch = scene.lan.switch
    state = f"bridge link set dev {scene.plan.port(switch, scene.pc).name} state"
    campus.run(switch, f"{state} 0", undo=f"{state} 3")
    return blame(switch, also=[scene.pc])


@fault([CANNOT_OPEN, CANNOT_REACH], "vlan-missing port-blocked", "inside")
def port_in_wrong_bridge(campus: Campus, scene: Scene) -> Blame:
    switch = scene.plan.server_lan.switch
    move = f"ip link set {scene.plan.port(switch, scene.site.server).name} master"
    campus.run(switch, f"ip link add br1 up type bridge; {move} br1", undo=f"{move} br0; ip link delete br1")
    return blame(switch, also=[scene.site.server])


@fault([CANNOT_OPEN, CANNOT_REACH], "duplicate-mac", "inside")
def duplicate_mac(campus: Campus, scene: Scene) -> Blame:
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
def uplink_isolated_like_access_port(campus: Campus, scene: Scene) -> Blame:
    """Isolated ports reach only those that are not, and the uplink was in the range."""
    switch = scene.lan.switch
    for far in (scene.pc, scene.lan.router):
        port = f"bridge link set dev {scene.plan.port(switch, far).name} isolated"
        campus.run(switch, f"{port} on", undo=f"{port} off")
    return blame(switch)


@fault([CANNOT_OPEN, CANNOT_REACH], "port-blocked firewall-drop other", "inside")
def mirror_steals_frames(campus: Campus, scene: Scene) -> Blame:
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
def rogue_router_advertisements(campus: Campus, scene: Scene) -> Blame:
    """A PC that shares its connection offers itself as the better router, and forwards nothing."""
    rogue = scene.neighbour
    # Or else its neighbour advertisements would say that it is no router, and end the fault.
    campus.run(rogue, "sysctl -qw net.ipv6.conf.eth0.{accept_ra=2,forwarding=1}")
    lines = ["port=0", "user=root", "pid-file=", "enable-ra", "ra-param=eth0,high,4,1800"]
    text = "\n".join([*lines, f"dhcp-range={scene.lan.stem6}::,ra-only", ""])
    command = "dnsmasq --keep-in-foreground --conf-file=/etc/sharing.conf"
    campus.serve(services.Service(rogue, "sharing", command, {"/etc/sharing.conf": text}))
    campus.is_reusable = False  # the route outlives its sender
    return blame(rogue)
