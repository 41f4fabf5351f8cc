"""Faults of DHCP, DNS and the web servers."""

from dataclasses import replace

from netops_lab.campus import services
from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus, within
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, HANGS, NO_NETWORK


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


@fault([CANNOT_OPEN], "dns-failure service-down daemon-down")
def dns_server_down(campus: Campus, scene: Scene) -> Blame:
    campus.stop(scene.plan.dns, "dns")
    return blame(scene.plan.dns)


@fault([CANNOT_OPEN], "wrong-dns-record", "inside")
def dns_wrong_record(campus: Campus, scene: Scene) -> Blame:
    plan = scene.plan
    address = scene.rng.choice([scene.unused(plan.server_lan), plan.ports(plan.dhcp)[0].ip])
    campus.serve(services.dns_server(plan, {scene.site.name: address}))
    return blame(scene.plan.dns)


@fault([CANNOT_OPEN], "dns-failure wrong-resolver", "outside")
def dns_wrong_forwarder(campus: Campus, scene: Scene) -> Blame:
    campus.serve(services.dns_server(scene.plan, forwarder="198.51.100.99"))
    return blame(scene.plan.dns)


@fault([CANNOT_OPEN], "service-down daemon-down")
def web_server_down(campus: Campus, scene: Scene) -> Blame:
    campus.stop(scene.site.server, "web")
    return blame(scene.site.server)


@fault([HANGS], "service-down service-slow service-error", "inside")
def web_server_frozen(campus: Campus, scene: Scene) -> Blame:
    """The kernel still accepts its connections."""
    server = scene.site.server
    group = f"-- -$(</run/lab/{server}/web.pid)"
    campus.run(server, f"kill -STOP {group}", undo=f"kill -CONT {group}")
    return blame(server)


@fault([CANNOT_OPEN], "service-error service-down", "inside")
def web_backend_down(campus: Campus, scene: Scene) -> Blame:
    server = scene.site.server
    campus.serve(services.web_server(scene.plan, server, "location / { proxy_pass http://127.0.0.1:8080; }"))
    return blame(server)
