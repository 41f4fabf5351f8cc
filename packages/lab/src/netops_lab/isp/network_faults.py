"""Faults in a site's devices, its router, its uplink, and the services that it depends on."""

from collections.abc import Callable
from datetime import timedelta

from netops_lab import faults
from netops_lab.isp.model import LAN_PORT, MANAGEMENT_VLAN, RADIUS_SERVER, RESOLVERS, Alarm, Light
from netops_lab.isp.scene import Scene, TrueCause, blame

Inject = Callable[[Scene], TrueCause]


def at_devices(name: str) -> Inject:
    """One of the faults of a site alone."""

    def inject(scene: Scene) -> TrueCause:
        fault = faults.FAULTS[name](scene.place.site, scene.rng, scene.start)
        scene.victim = fault.victim
        return blame(
            fault.kind, fault.culprits[0], others=tuple(device.name for device in fault.culprits[1:])
        )

    return inject


def _log(scene: Scene, message: str) -> None:
    scene.place.router.log += [(scene.isp.ago(minutes=minutes), message) for minutes in range(4)]


def broken_cable(scene: Scene) -> TrueCause:
    victim = scene.victim
    assert victim.parent
    victim.dead_since, victim.cable.is_broken = scene.start, True
    return blame("cable-fault", victim, others=(victim.parent.name,))


def no_lease(scene: Scene) -> TrueCause:
    scene.victim.mute_since = scene.start
    scene.place.router.without_lease.append(scene.victim)
    return blame("no-lease", scene.victim)


def full_backhaul(scene: Scene) -> TrueCause:
    router = scene.place.router
    router.load_mbps = router.circuit_mbps * scene.rng.uniform(0.95, 1)
    return blame("backhaul-full", scene.place.gateway)


def _cut_off(scene: Scene, link: Light) -> None:
    scene.place.gateway.dead_since, scene.place.router.link = scene.start, link


def power_cut(scene: Scene) -> TrueCause:
    place = scene.place
    _cut_off(scene, "dark")
    place.alarms.append(
        Alarm(place.ups, "UPS is on battery", scene.start - timedelta(minutes=scene.rng.randint(10, 90)))
    )
    return blame("power-failure", place.site.name)


def cut_fibre(scene: Scene) -> TrueCause:
    _cut_off(scene, "dark")
    return blame("link-down", scene.place.gateway, others=(scene.place.hub,))


def dirty_fibre(scene: Scene) -> TrueCause:
    _cut_off(scene, "dim")
    return blame("optics", scene.place.gateway, others=(scene.place.hub,))


def hung_router(scene: Scene) -> TrueCause:
    _cut_off(scene, "up")
    scene.place.router.is_hung = True
    return blame("gateway-down", scene.place.gateway)


def session_shut(scene: Scene) -> TrueCause:
    _cut_off(scene, "up")
    scene.place.router.session_shut_at_hub = True
    return blame("bgp-shutdown", scene.place.hub)


def dead_core_switch(scene: Scene) -> TrueCause:
    core = scene.place.gateway.children[0]
    core.dead_since = scene.start
    return blame("switch-down", core)


def lost_by_controller(scene: Scene) -> TrueCause:
    for device in scene.place.site.devices[1:]:
        device.mute_since = scene.start
    return blame("not-reporting", scene.place.site.name)


def radius_down(scene: Scene) -> TrueCause:
    scene.isp.radius_down_since = scene.start
    _log(scene, f"{scene.subscriber.username} (100.64.0.9): login failed: RADIUS server is not responding")
    return blame("radius-down", RADIUS_SERVER, others=("RADIUS",))


def wrong_radius_secret(scene: Scene) -> TrueCause:
    line = f"Error: Received packet from {scene.place.wan_address} with invalid Message-Authenticator!"
    line += "  (Shared secret is incorrect.)"
    scene.isp.radius_log += [(scene.isp.ago(minutes=minutes), line) for minutes in range(4)]
    _log(scene, f"user {scene.subscriber.username} authentication failed - radius timeout")
    return blame("radius-secret", scene.place.gateway)


def full_pool(scene: Scene) -> TrueCause:
    scene.place.router.pool_is_full = True
    _log(scene, "users: failed to give out IP address: pool <residents> is empty")
    return blame("dhcp-pool-exhausted", scene.place.gateway)


def rogue_dhcp(scene: Scene) -> TrueCause:
    mac = scene.place.router.rogue_dhcp = f"0a:3c:{scene.rng.randbytes(4).hex(':')}"
    return blame("rogue-dhcp", mac)


def dead_resolvers(scene: Scene) -> TrueCause:
    scene.isp.resolvers_answer = False
    return blame("dns-failure", *RESOLVERS)


def mtu_black_hole(scene: Scene) -> TrueCause:
    scene.place.router.path_mtu = scene.rng.choice([1400, 1460, 1492])
    return blame("mtu-black-hole", scene.place.gateway)


def no_nat(scene: Scene) -> TrueCause:
    scene.place.router.has_nat = False
    scene.place.router.log.append(
        (scene.start, "nat rule changed by ssh:noc1@192.0.2.77 (/ip firewall nat set *1 disabled=yes)")
    )
    return blame("nat-missing", scene.place.gateway)


def no_default_route(scene: Scene) -> TrueCause:
    scene.place.router.has_default_route = False
    return blame("no-default-route", scene.place.gateway)


def loop(scene: Scene) -> TrueCause:
    _log(
        scene,
        f"{LAN_PORT}: bridge port received packet with own address as source address "
        f"({scene.place.gateway.mac}), probably loop",
    )
    return blame("switching-loop", scene.place.gateway)


def vlan_off_the_trunk(scene: Scene) -> TrueCause:
    scene.place.router.trunk_vlans = (MANAGEMENT_VLAN,)
    return blame("vlan-missing", scene.place.gateway)
