"""Cabling and addressing a plan, and the harmless clutter that every real network has."""

import shlex
from collections.abc import Iterable

from netops_lab.campus import routing
from netops_lab.campus.nodes import NodeLab
from netops_lab.campus.plan import CampusPlan, CampusPort
from netops_lab.campus.services import CampusDaemon

_FIREWALL = """table inet filter {{
    chain input {{ type filter hook input priority 0; tcp dport 23 counter drop; {input} }}
    chain forward {{
        type filter hook forward priority 0
        ip daddr 100.64.0.0/10 counter drop
        tcp dport {{ 23, 135, 445 }} counter drop
        {forward}
    }}
}}
"""


def build(plan: CampusPlan, lab: NodeLab) -> None:
    nodes = [*plan.routers, *plan.switches, *plan.servers, *plan.pcs]
    script = [_batch(None, _cables(plan))]
    script += [_batch(switch, ["link add br0 up type bridge mcast_snooping 0"]) for switch in plan.switches]
    script += [addressing(plan, node) for node in nodes]
    lab.shell("\n".join(script + _policies(plan, lab)))
    lab.start(
        {router: routing.configuration(plan, router) for router in plan.routers},
        {router: routing.daemons(plan, router) for router in plan.routers},
    )
    for server in plan.server_lan.hosts:
        lab.file(server, "/etc/resolv.conf").write_text(f"nameserver {plan.resolver}\n")


def _batch(node: str | None, lines: Iterable[str]) -> str:
    return f"ip {f'-n {node} ' if node else ''}-batch - <<<" + shlex.quote("\n".join(lines))


def _end(port: CampusPort) -> str:
    # One segment at a time: a veth would carry 64 kB as one packet, past any MTU or count of packets.
    return f"name {port.name} netns {port.node} address {port.mac} gso_max_segs 1"


def _cables(plan: CampusPlan) -> list[str]:
    lines = []
    for near, far in plan.cables:
        if bridge := plan.circuits.get(frozenset((near.node, far.node))):
            lines += [
                f"link add {bridge} type bridge mcast_snooping 0",
                f"link set {bridge} up",
            ]
            for port, side in ((near, "a"), (far, "b")):
                lines += [f"link add {_end(port)} type veth peer name {bridge}{side}"]
                lines += [f"link set {bridge}{side} master {bridge} up"]
        else:
            lines += [f"link add {_end(near)} type veth peer {_end(far)}"]
    for n, node in enumerate((*plan.switches, *plan.cores)):
        lines += [f"link add name eth{len(plan.ports(node))} netns {node} type veth peer name spare{n}"]
    return lines


def addressing(plan: CampusPlan, node: str) -> str:
    """A script that also puts right a node whose ports, addresses or default routes were changed."""
    lines, ports = ["link set lo up"], plan.ports(node)
    for port in ports:
        lines += [
            f"link set {port.name} address {port.mac} mtu 1500 up" + " master br0" * (node in plan.switches)
        ]
        lines += [f"address replace {each} dev {port.name}" for each in (port.address, port.address6) if each]
    if node in plan.switches:
        # An empty socket, which unlike a core's spare port is not shut down.
        lines += [f"link set eth{len(ports)} master br0 up"]
    if node in plan.routers:
        lines += [f"address replace {plan.loopbacks[node]}/32 dev lo"]
    if node == plan.edge:
        lines += [f"address replace {plan.public_address}/32 dev lo"]
    if node in plan.servers:
        lan = plan.server_lan
        router = plan.port(lan.router, lan.switch) if node in lan.hosts else plan.port(plan.provider, node)
        lines += [f"route replace default via {each}" for each in (router.ip, router.ip6)]
    return _batch(node, lines)


def nat_rule(plan: CampusPlan, sources: str = "10.0.0.0/8", address: str | None = None) -> str:
    """A script for the edge, which replaces its one NAT rule."""
    wan = plan.port(plan.edge, plan.provider).name
    rule = f"oifname {wan} ip saddr {sources} counter snat to {address or plan.public_address}"
    return f"nft 'flush chain ip nat postrouting; add rule ip nat postrouting {rule}'"


def _policies(plan: CampusPlan, lab: NodeLab) -> list[str]:
    wan = plan.port(plan.edge, plan.provider).name
    edge = _FIREWALL.format(
        input=f"iifname {wan} ip saddr 203.0.113.0/24 icmp type echo-request counter drop;",
        forward=f"iifname {wan} ct state new counter drop",
    )
    edge += "table ip nat { chain postrouting { type nat hook postrouting priority 100; }; }"
    firewalls = {plan.edge: edge} | dict.fromkeys(
        (plan.server_gateway, plan.sites["inside"][0].server), _FIREWALL.format(input="", forward="")
    )
    return [
        *(lab.on(node, f"nft -f - <<<{shlex.quote(rules)}") for node, rules in firewalls.items()),
        lab.on(plan.edge, nat_rule(plan)),
        f"tc -n {plan.edge} qdisc add dev {wan} root tbf rate 1gbit burst 1mb latency 50ms",
    ]


def noise(plan: CampusPlan) -> list[CampusDaemon]:
    """Traffic that nobody misses, which keeps the counters of the ordinary drop rules running."""
    return [
        CampusDaemon(plan.sites["outside"][0].server, "scanner", f"ping -nq {plan.public_address}"),
        CampusDaemon(plan.dhcp, "old-monitor", "ping -nq 100.64.0.9"),
    ]
