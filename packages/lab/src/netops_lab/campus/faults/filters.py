"""Faults of firewalls."""

from netops_lab.campus.faults.kind import Blame, Scene, blame, fault
from netops_lab.campus.network import Campus
from netops_lab.campus.symptoms import CANNOT_OPEN, CANNOT_REACH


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


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop", "ipv6")
def server_drops_neighbour_discovery(campus: Campus, scene: Scene) -> Blame:
    """ICMPv6 was shut out as ICMP had been."""
    campus.filter(scene.site.server, "input", "meta l4proto ipv6-icmp drop")
    # As when the entries have aged out.
    for node in (scene.site.server, scene.plan.server_gateway):
        campus.run(node, "ip -6 neigh flush all")
    return blame(scene.site.server)


@fault([CANNOT_OPEN, CANNOT_REACH], "firewall-drop rate-limit plan-rate-limit", "outside")
def pc_quota_used_up(campus: Campus, scene: Scene) -> Blame:
    rule = f"ip saddr {campus.address_of(scene.pc)} quota over 500 mbytes used 500 mbytes drop"
    campus.filter(scene.plan.edge, "forward", rule)
    return blame(scene.plan.edge)
