"""Faults to put into real routers. Each is made at one port, or at that port's router."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from netops_lab.frr.lab import FrrLab
from netops_lab.frr.topology import Port, Router

Inject = Callable[[FrrLab, Port, Router, Router], object]
"""Takes the port, and the routers between which traffic should suffer."""


@dataclass(frozen=True)
class RouterFault:
    cause: str
    where: Literal["ebgp", "ospf", "link", "transit"]
    inject: Inject
    is_of_a_link: bool = False
    """Then the router at the other end may be named too."""


def _bgp(*lines: str) -> Inject:
    def inject(lab: FrrLab, port: Port, source: Router, target: Router) -> None:
        peer = port.far.address
        filled = (line.format(peer=peer, target=target.loopback) for line in lines)
        lab.configure(
            port.router.name, *(line.replace("ROUTER", f"router bgp {port.router.asn}") for line in filled)
        )
        lab.attempt(f"vtysh -N {port.router.name} -c 'clear bgp {peer}'")

    return inject


def _interface(*lines: str) -> Inject:
    return lambda lab, port, source, target: lab.configure(port.router.name, f"interface {port.name}", *lines)


def _shell(script: str) -> Inject:
    def inject(lab: FrrLab, port: Port, source: Router, target: Router) -> None:
        filled = script.format(
            port=port.name,
            router=port.router.name,
            target=target.loopback,
            source=source.loopback,
            peer=port.far.address,
        )
        lab.shell(f'ip netns exec {port.router.name} sh -ec "{filled}"')

    return inject


def _rule(hook: str, rule: str) -> Inject:
    chain = f"add chain inet edge {hook} {{{{ type filter hook {hook} priority 0; }}}}"
    return _shell(f"nft 'add table inet edge; {chain}; add rule inet edge {hook} {rule}'")


def _filter(direction: str) -> Inject:
    lists = "ip prefix-list EDGE seq 5 deny {target}/32", "ip prefix-list EDGE seq 10 permit any"
    return _bgp(
        *lists, "ROUTER", "address-family ipv4 unicast", f"neighbor {{peer}} prefix-list EDGE {direction}"
    )


def _static(way: str) -> Inject:
    return _shell(f"vtysh -N {{router}} -c configure -c 'ip route {{target}}/32 {way}'")


FAULTS = {
    "wrong-remote-as": RouterFault(
        "bgp-as-mismatch", "ebgp", _bgp("ROUTER", "neighbor {peer} remote-as 65534"), True
    ),
    "peer-shut-down": RouterFault("bgp-shutdown", "ebgp", _bgp("ROUTER", "neighbor {peer} shutdown"), True),
    "bgp-password": RouterFault(
        "bgp-session-down", "ebgp", _bgp("ROUTER", "neighbor {peer} password one-sided"), True
    ),
    "bgp-blocked": RouterFault(
        "firewall-drop",
        "ebgp",
        _rule(
            "input",
            "ip saddr {peer} tcp dport 179 counter drop; "
            "add rule inet edge input ip saddr {peer} tcp sport 179 counter drop",
        ),
    ),
    "inbound-filter": RouterFault("route-filter", "ebgp", _filter("in")),
    "outbound-filter": RouterFault("route-filter", "ebgp", _filter("out")),
    "ospf-timers": RouterFault("ospf-timer-mismatch", "ospf", _interface("ip ospf hello-interval 2"), True),
    "ospf-area": RouterFault(
        "ospf-area-mismatch", "ospf", _interface("no ip ospf area", "ip ospf area 7"), True
    ),
    "ospf-passive": RouterFault("ospf-passive", "ospf", _interface("ip ospf passive"), True),
    "mtu": RouterFault("mtu-mismatch", "link", _shell("ip link set {port} mtu 1300"), True),
    "port-down": RouterFault("port-disabled", "link", _shell("ip link set {port} down"), True),
    "black-hole": RouterFault("blackhole-route", "transit", _static("blackhole")),
    "static-loop": RouterFault("wrong-route", "transit", _static("{peer}")),
    "firewall": RouterFault("firewall-drop", "transit", _rule("forward", "ip daddr {target} counter drop")),
    "packet-loss": RouterFault(
        "packet-loss", "transit", _rule("forward", "numgen random mod 100 < 40 counter drop")
    ),
    "no-forwarding": RouterFault(
        "forwarding-disabled", "transit", _shell("sysctl -qw net.ipv4.ip_forward=0")
    ),
}
# The playbooks have no check for these. They measure whether the walk alone finds the place.
UNFORESEEN = {
    "prefix-limit": RouterFault(
        "bgp-session-down",
        "ebgp",
        _bgp("ROUTER", "address-family ipv4 unicast", "neighbor {peer} maximum-prefix 1"),
        True,
    ),
    "family-off": RouterFault(
        "bgp-session-down",
        "ebgp",
        _bgp("ROUTER", "address-family ipv4 unicast", "no neighbor {peer} activate"),
        True,
    ),
    "ospf-key": RouterFault(
        "ospf-adjacency-down",
        "ospf",
        _interface("ip ospf authentication message-digest", "ip ospf message-digest-key 1 md5 one-sided"),
        True,
    ),
    "wrong-address": RouterFault(
        "other", "link", _shell("ip addr flush dev {port}; ip addr add 192.168.77.1/30 dev {port}"), True
    ),
    "stale-arp": RouterFault(
        "other",
        "link",
        _shell("ip neigh replace {peer} lladdr 02:00:00:00:00:99 dev {port} nud permanent"),
        True,
    ),
}
FAULTS |= UNFORESEEN
