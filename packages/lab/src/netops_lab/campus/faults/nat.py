"""Faults of NAT."""

from netops_lab.campus import wiring
from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH, SOMETIMES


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


@fault([SOMETIMES], "wrong-nat nat-missing", "outside")
def nat_pool_has_dead_address(campus: Campus, scene: Scene) -> Blame:
    """Every other flow gets an address of the last provider."""
    plan = scene.plan
    pool = f"numgen inc mod 2 map {{ 0 : {plan.public_address}, 1 : 198.18.9.1 }}"
    rule = f"oifname {plan.port(plan.edge, plan.provider).name} ip saddr {scene.lan.prefix} snat to {pool}"
    campus.filter(plan.edge, "postrouting", rule, "ip", "nat")
    return blame(plan.edge)


@fault([CANNOT_OPEN], "wrong-nat", "inside")
def stale_port_forward(campus: Campus, scene: Scene) -> Blame:
    """The other web server answers, with its own page."""
    router = scene.plan.server_gateway
    other = next(site for site in scene.plan.sites["inside"] if site != scene.site)
    rule = f"ip daddr {scene.site.address} tcp dport 80 dnat to {other.address}"
    campus.filter(router, "prerouting", rule, "ip", "nat")
    return blame(router)
