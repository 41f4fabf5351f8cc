"""Faults of forwarding."""

from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, NO_NETWORK, SOMETIMES


@fault([SOMETIMES], "forwarding-disabled", "inside ipv6")
def one_core_not_forwarding(campus: Campus, scene: Scene) -> Blame:
    core = scene.rng.choice(scene.plan.cores)
    setting = "net.ipv6.conf.all.forwarding" if ":" in scene.site.address else "net.ipv4.ip_forward"
    campus.run(core, f"sysctl -qw {setting}=0", undo=f"sysctl -qw {setting}=1")
    return blame(core)


@fault([CANNOT_OPEN, CANNOT_REACH], "blackhole-route wrong-route")
def blackhole_route(campus: Campus, scene: Scene) -> Blame:
    route = f"ip route {scene.site.address}/32 blackhole"
    campus.configure(scene.plan.gateway, [route], undo=[f"no {route}"])
    return blame(scene.plan.gateway)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-route", "inside")
def static_route_loops(campus: Campus, scene: Scene) -> Blame:
    router, core = scene.plan.server_gateway, scene.rng.choice(scene.plan.cores)
    route = f"ip route {scene.site.address}/32 {scene.plan.port(core, router).ip}"
    campus.configure(router, [route], undo=[f"no {route}"])
    return blame(router, also=[core])


@fault([CANNOT_OPEN, CANNOT_REACH, NO_NETWORK], "blackhole-route wrong-route")
def policy_route_discards_pc(campus: Campus, scene: Scene) -> Blame:
    """The main table, and so FRR, shows nothing."""
    rule, route = f"from {campus.address_of(scene.pc)} lookup 77", "blackhole default table 77"
    campus.run(
        scene.plan.gateway,
        f"ip route add {route}; ip rule add {rule}",
        undo=f"ip rule delete {rule}; ip route delete {route}",
    )
    return blame(scene.plan.gateway)


@fault([SOMETIMES], "firewall-drop wrong-route setting-mismatch", "inside")
def strict_rpf_on_asymmetric_path(campus: Campus, scene: Scene) -> Blame:
    """Replies are pinned to one core, so requests that come by the other look spoofed."""
    router, core = scene.plan.server_gateway, scene.rng.choice(scene.plan.cores)
    route = f"ip route {scene.lan.prefix} {scene.plan.port(core, router).ip}"
    campus.configure(router, [route], undo=[f"no {route}"])
    setting = "sysctl -qw net.ipv4.conf.all.rp_filter"
    campus.run(router, f"{setting}=1", undo=f"{setting}=0")
    return blame(router)
