"""Tickets that name little, on a small network of another design than the campus: fixed addresses, and no DNS."""

import asyncio
import shlex
from contextlib import contextmanager

import pytest

from netops_agent_build import load_settings
from netops_eval.bundled import diagnose_in_process
from netops_eval.campus import SYSTEMS
from netops_lab.campus.network import within
from netops_lab.campus.nodes import PACKAGES, NodeLab
from support.real.machine import need_packages

pytestmark = pytest.mark.real

ROUTERS = ["r1", "r2", "r3"]
HOSTS = {"pc_1": "r1", "pc_2": "r1", "web_a": "r2", "web_b": "r2"}
CABLES = [*((router, host) for host, router in HOSTS.items()), ("r1", "r2"), ("r1", "r3")]
"""The nth has the network 10.0.n.0/24, with .1 at its first end."""
VAGUE = "Users report that some hosts are unreachable."
NGINX = (
    "pid /var/lib/nginx/pid; error_log stderr; events {} http { access_log off; server { return 200 ok; } }"
)
FLOOD = "for n in 1 2 3 4; do setsid ping -nq -s 1400 -i 0.01 10.0.3.2 &>/dev/null & done"


def bgp(router):
    lines = [f"router bgp 6500{router[1]}", "no bgp ebgp-requires-policy", "no bgp network import-check"]
    for n, ends in enumerate(CABLES):
        if router in ends and ends[1] in ROUTERS:
            far = 1 - ends.index(router)
            peer = f"neighbor 10.0.{n}.{far + 1}"
            lines += [f"{peer} remote-as 6500{ends[far][1]}", f"{peer} timers connect 1"]
    return [*lines, "address-family ipv4 unicast", "redistribute connected"]


def rip(_):
    return ["router rip", "timers basic 5 10 5", "network 10.0.4.0/23", "redistribute connected"]


class Network:
    def __init__(self, lab):
        self.lab = lab

    def run(self, node, script):
        self.lab.shell(self.lab.on(node, script))

    def serves(self):
        return not self.lab.attempt(self.lab.on("pc_1", "curl -sm 1 10.0.2.2"))[0]

    def ask(self, ticket):
        settings = load_settings(overrides={"llm": {"backend": "playbook"}})
        diagnosis = asyncio.run(diagnose_in_process(settings, ticket, SYSTEMS, self.lab.variables))
        assert all(claim.verified for claim in diagnosis.claims)
        return diagnosis

    def cause(self, ticket):
        diagnosis = self.ask(ticket)
        assert diagnosis.root_cause, diagnosis.summary
        return diagnosis.root_cause.kind, *sorted(diagnosis.root_cause.entities)


@contextmanager
def running(protocol=bgp):
    need_packages(*PACKAGES.values())
    with NodeLab(ROUTERS, HOSTS) as lab:
        network = Network(lab)
        for n, (near, far) in enumerate(CABLES):
            lab.shell(f"ip link add to_{far} netns {near} type veth peer to_{near} netns {far}")
            for node, other, own in ((near, far, 1), (far, near, 2)):
                up = f"ip link set lo up; ip link set to_{other} up"
                network.run(node, f"{up}; ip address add 10.0.{n}.{own}/24 dev to_{other}")
            if far in HOSTS:
                network.run(far, f"ip route add default via 10.0.{n}.1")
        lab.start({name: protocol(name) for name in ROUTERS}, ("zebra", "staticd", f"{protocol.__name__}d"))
        for server in ("web_a", "web_b"):
            network.run(server, f"echo {shlex.quote(NGINX)} >/etc/nginx/nginx.conf; nginx &>/dev/null")
        network.run("r1", "tc qdisc add dev to_r2 root tbf rate 2mbit burst 64kb latency 50ms")
        assert within(30, network.serves)
        lab.shell("truncate -s 0 /run/lab/*/frr.log")
        yield network


def test_no_all_clear_passes_over_dropped_pings():
    with running() as network:
        assert network.ask(VAGUE).status == "no_fault_found"
        network.run("pc_2", "nft 'table ip f { chain i { type filter hook input priority 0; }; }'")
        network.run("pc_2", "nft add rule f i ip protocol icmp counter drop")
        assert network.cause(VAGUE) == ("firewall-drop", "pc_2")
        assert network.ask("Web pages do not open").status == "inconclusive"


def test_a_flood_is_laid_to_its_sender_and_not_to_the_shaper():
    with running() as network:
        network.run("pc_2", FLOOD)
        assert network.cause("Downloads from web_a are slow on pc_1") == ("backhaul-full", "pc_2", "r1")


def test_a_route_that_its_announcer_lacks_and_ports_that_are_gone():
    with running() as network:
        ticket = "pc_1 cannot reach web_a"
        network.lab.configure("r3", "router bgp 65003", "address-family ipv4 unicast", "network 10.0.2.0/25")
        assert within(10, lambda: not network.serves())
        assert network.cause(ticket) == ("wrong-route", "r3")
        network.lab.configure(
            "r3", "router bgp 65003", "address-family ipv4 unicast", "no network 10.0.2.0/25"
        )
        assert within(10, network.serves)
        network.run("r1", "ip link delete to_r2")
        assert network.cause(ticket) == ("link-down", "r1", "r2")
        network.run("pc_1", "ip link delete to_r1")
        assert network.cause(ticket) == ("link-down", "pc_1")


def test_rip_that_a_rule_blocks():
    with running(rip) as network:
        network.run("r1", "iptables -A INPUT -i to_r2 -p udp --dport 520 -j DROP")
        assert within(30, lambda: not network.serves())
        assert network.cause("pc_1 cannot reach web_a") == ("firewall-drop", "r1")
