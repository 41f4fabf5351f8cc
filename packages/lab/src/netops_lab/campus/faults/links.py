"""Faults of ports and cables."""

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


@fault([LOSSY], "port-errors cable-fault packet-loss")
def circuit_corrupts_headers(campus: Campus, scene: Scene) -> Blame:
    """The frames arrive, and their receiver throws them away."""
    ends = _single_circuit(scene)
    share = f"numgen random mod 100 < {scene.rng.randint(3, 6)}"
    rule = f'iifname "{campus.circuit(*ends)}*" ether type ip {share} @nh,80,16 set 0xdead'
    campus.filter(None, "forward", rule, "bridge")
    campus.is_reusable = False  # the errors stay counted
    return blame(*ends)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "vlan-missing not-cabled cable-fault wrong-address")
def lan_cables_swapped(campus: Campus, scene: Scene) -> Blame:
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
