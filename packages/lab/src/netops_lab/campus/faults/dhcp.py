"""Faults of DHCP."""

from dataclasses import replace

from netops_lab.campus import services
from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import (
    CANNOT_OPEN,
    CANNOT_REACH,
    NO_NETWORK,
)


def _take_new_lease(campus: Campus, pc: str) -> None:
    campus.renew(pc)
    if not within(15, campus.lab.file(pc, "/etc/resolv.conf").read_text):
        raise RuntimeError(f"{pc} got no lease.")


def _fail_to_get_lease(campus: Campus, pc: str) -> None:
    """Wait for a second request: until then, the PC is only starting."""
    log = campus.lab.file(pc, "/var/log/syslog")
    before = log.read_text().count("DHCPDISCOVER")
    campus.renew(pc)
    if not within(15, lambda: log.read_text().count("DHCPDISCOVER") >= before + 2):
        raise RuntimeError(f"{pc} did not have to ask twice for a lease.")


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure service-down daemon-down")
def dhcp_server_down(campus: Campus, scene: Scene) -> Blame:
    campus.stop(scene.plan.dhcp, "dhcp")
    _fail_to_get_lease(campus, scene.pc)
    return blame(scene.plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure service-down daemon-down")
def dhcp_relay_down(campus: Campus, scene: Scene) -> Blame:
    campus.stop(scene.plan.gateway, "relay")
    _fail_to_get_lease(campus, scene.pc)
    return blame(scene.plan.gateway)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-pool-exhausted")
def dhcp_pool_exhausted(campus: Campus, scene: Scene) -> Blame:
    plan, pool = scene.plan, services.pool_of(scene.plan, scene.lan)
    taken = {
        f"{pool.stem}.{n}": f"02:{scene.rng.randbytes(5).hex(':')}" for n in range(pool.first, pool.last + 1)
    }
    taken |= {campus.address_of(pc): plan.ports(pc)[0].mac for pc in plan.pcs if pc != scene.pc}
    campus.serve(services.dhcp_server(plan, taken=taken))
    campus.is_reusable = False  # the leases stay
    _fail_to_get_lease(campus, scene.pc)
    return blame(plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN, CANNOT_REACH], "wrong-dhcp-option wrong-gateway")
def dhcp_wrong_gateway(campus: Campus, scene: Scene) -> Blame:
    pool = replace(services.pool_of(scene.plan, scene.lan), gateway=scene.unused(scene.lan))
    campus.serve(services.dhcp_server(scene.plan, pool))
    _take_new_lease(campus, scene.pc)
    return blame(scene.plan.dhcp)


@fault([CANNOT_OPEN], "wrong-dhcp-option wrong-resolver", "inside")
def dhcp_gives_outside_resolver(campus: Campus, scene: Scene) -> Blame:
    """It answers, but does not know the campus's zone."""
    pool = replace(services.pool_of(scene.plan, scene.lan), resolver=scene.plan.provider_resolver)
    campus.serve(services.dhcp_server(scene.plan, pool))
    _take_new_lease(campus, scene.pc)
    return blame(scene.plan.dhcp)


@fault([NO_NETWORK, CANNOT_OPEN], "rogue-dhcp")
def rogue_dhcp_server(campus: Campus, scene: Scene) -> Blame:
    plan, rogue = scene.plan, scene.neighbour
    own = campus.address_of(rogue)
    campus.serve(services.dnsmasq_dhcp(rogue, [services.Pool(scene.lan.stem, own, own, 200, 240)]))
    # The real server loses the race, as a far one does.
    relay = f"-- -$(</run/lab/{plan.gateway}/relay.pid)"
    campus.run(plan.gateway, f"kill -STOP {relay}")
    _take_new_lease(campus, scene.pc)
    campus.run(plan.gateway, f"kill -CONT {relay}")
    return blame(rogue)


@fault([NO_NETWORK, CANNOT_OPEN], "dhcp-failure wrong-address")
def dhcp_relay_points_at_old_server(campus: Campus, scene: Scene) -> Blame:
    campus.serve(services.dhcp_relay(scene.plan, scene.unused(scene.plan.server_lan)))
    _fail_to_get_lease(campus, scene.pc)
    return blame(scene.plan.gateway)


@fault([NO_NETWORK, CANNOT_OPEN], "firewall-drop dhcp-failure port-blocked")
def dhcp_snooping_distrusts_uplink(campus: Campus, scene: Scene) -> Blame:
    switch = scene.lan.switch
    uplink = scene.plan.port(switch, scene.lan.router).name
    campus.filter(switch, "forward", f"iifname {uplink} udp sport 67 counter drop", "bridge")
    _fail_to_get_lease(campus, scene.pc)
    return blame(switch)
