"""Faults of ports, cables and bridges."""

from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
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
def switch_port_shut(campus: Campus, scene: Scene) -> Blame:
    switch = scene.lan.switch
    port = scene.plan.port(switch, scene.pc).name
    campus.run(switch, f"ip link set {port} down", undo=f"ip link set {port} up")
    return blame(switch, also=[scene.pc])


@fault([CANNOT_OPEN, CANNOT_REACH], "device-unreachable link-down power-failure", "inside")
def server_powered_off(campus: Campus, scene: Scene) -> Blame:
    campus.power_off(scene.site.server)
    return blame(scene.site.server, also=[scene.plan.server_lan.switch])


@fault([NO_NETWORK, CANNOT_OPEN], "switch-down device-unreachable link-down power-failure")
def switch_powered_off(campus: Campus, scene: Scene) -> Blame:
    campus.power_off(scene.lan.switch)
    return blame(scene.lan.switch)


@fault([DROPS_OUT], "flapping cable-fault", "inside")
def server_port_flapping(campus: Campus, scene: Scene) -> Blame:
    switch, server = scene.plan.server_lan.switch, scene.site.server
    port = f"ip -n {switch} link set {scene.plan.port(switch, server).name}"
    campus.repeat(f"{port} down; sleep 0.8; {port} up; sleep 2")
    return blame(switch, server)


def _single_circuit(scene: Scene) -> tuple[str, str]:
    """The ends of the circuit that all traffic to the site crosses."""
    plan = scene.plan
    is_outside = scene.site in plan.sites["outside"]
    return (plan.edge, plan.provider) if is_outside else (plan.server_gateway, plan.server_lan.switch)


def _drop_on_circuit(campus: Campus, ends: tuple[str, str], match: str) -> Blame:
    """No setting or counter of any node shows it."""
    campus.filter(None, "forward", f'iifname "{campus.circuit(*ends)}*" {match} drop', "bridge")
    return blame(*ends)


@fault([LOSSY], "packet-loss cable-fault port-errors")
def circuit_loses_a_few(campus: Campus, scene: Scene) -> Blame:
    # Each way, so that a round trip loses 2 to 5 %.
    share = f"numgen random mod 1000 < {scene.rng.randint(12, 25)}"
    return _drop_on_circuit(campus, _single_circuit(scene), share)


@fault([HANGS], "mtu-black-hole mtu-mismatch")
def circuit_drops_large_frames(campus: Campus, scene: Scene) -> Blame:
    size = scene.rng.choice([1000, 1300, 1420])
    return _drop_on_circuit(campus, _single_circuit(scene), f"meta length > {size}")


@fault([SOMETIMES], "packet-loss cable-fault link-down", "inside")
def one_equal_path_drops_all(campus: Campus, scene: Scene) -> Blame:
    # The IGP's own packets pass, so the path stays in use.
    ends = scene.plan.gateway, scene.rng.choice(scene.plan.cores)
    return _drop_on_circuit(campus, ends, "ip protocol != ospf")


@fault([DROPS_OUT], "packet-loss flapping cable-fault")
def circuit_drops_out(campus: Campus, scene: Scene) -> Blame:
    ends = _single_circuit(scene)
    port = f"bridge link set dev {campus.circuit(*ends)}a state"
    campus.repeat(f"{port} 0; sleep 0.8; {port} 3; sleep 1.6")
    return blame(*ends)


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
