"""Faults of DNS."""

from netops_lab.campus import services
from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import CANNOT_OPEN, NO_NETWORK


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


@fault([CANNOT_OPEN, NO_NETWORK], "dns-failure firewall-drop")
def dns_serves_only_its_own_lan(campus: Campus, scene: Scene) -> Blame:
    plan, server = scene.plan, services.dns_server(scene.plan)
    if plan.dns_software == "dnsmasq":
        campus.serve(server.edited("no-hosts", "no-hosts\nlocal-service"))
    else:
        campus.serve(server.edited("10.0.0.0/8", plan.server_lan.prefix))
    return blame(plan.dns)


@fault([CANNOT_OPEN], "wrong-nat wrong-resolver dns-failure", "inside")
def router_diverts_dns(campus: Campus, scene: Scene) -> Blame:
    """A rule meant for guests. The provider answers in the name of the campus's resolver."""
    plan = scene.plan
    rule = f"ip saddr {scene.lan.prefix} udp dport 53 counter dnat to {plan.provider_resolver}"
    campus.filter(plan.gateway, "prerouting", rule, "ip", "nat")
    return blame(plan.gateway)
