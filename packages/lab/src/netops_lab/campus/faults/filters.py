"""Faults of firewalls and NAT."""

from netops_lab.campus import wiring
from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import (
    CANNOT_OPEN,
    CANNOT_REACH,
)


@fault([CANNOT_OPEN], "firewall-drop", "inside")
def router_drops_http(campus: Campus, scene: Scene) -> Blame:
    router = scene.rng.choice([scene.plan.gateway, scene.plan.server_gateway])
    campus.filter(router, "forward", f"ip saddr {scene.lan.prefix} tcp dport 80 counter drop")
    return blame(router)


@fault([CANNOT_OPEN], "firewall-drop")
def router_drops_dns(campus: Campus, scene: Scene) -> Blame:
    router = scene.rng.choice([scene.plan.gateway, scene.plan.server_gateway])
    campus.filter(router, "forward", f"ip daddr {scene.plan.resolver} udp dport 53 drop")
    return blame(router)


@fault([CANNOT_OPEN], "firewall-drop", "inside")
def server_rejects_lan(campus: Campus, scene: Scene) -> Blame:
    rule = f"ip saddr {scene.lan.prefix} tcp dport 80 counter reject with tcp reset"
    campus.filter(scene.site.server, "input", rule)
    return blame(scene.site.server)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop", "ipv6")
def router_drops_ipv6_replies(campus: Campus, scene: Scene) -> Blame:
    router = scene.rng.choice([scene.plan.gateway, scene.plan.server_gateway])
    campus.filter(router, "forward", f"ip6 daddr {scene.lan.stem6}::/64 counter drop")
    return blame(router)


@fault([CANNOT_OPEN, CANNOT_REACH], "nat-missing wrong-nat", "outside")
def nat_leaves_out_lan(campus: Campus, scene: Scene) -> Blame:
    plan = scene.plan
    kept = ", ".join(lan.prefix for lan in (*plan.lans, plan.server_lan) if lan != scene.lan)
    campus.run(plan.edge, wiring.nat_rule(plan, sources=f"{{ {kept} }}"), undo=wiring.nat_rule(plan))
    return blame(plan.edge)


@fault([CANNOT_OPEN, CANNOT_REACH], "wrong-nat nat-missing", "outside")
def nat_to_unrouted_address(campus: Campus, scene: Scene) -> Blame:
    plan = scene.plan
    campus.run(plan.edge, wiring.nat_rule(plan, address="198.18.7.1"), undo=wiring.nat_rule(plan))
    return blame(plan.edge)
