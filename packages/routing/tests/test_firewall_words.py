"""Whether a rule, in nftables' or iptables' words, may match a flow."""

import pytest

from netops_routing.running.firewall import Packet, is_catch_all, may_match, translated_to

WEB = Packet("tcp", 80, ("192.0.2.80", "10.0.0.5"))


@pytest.mark.parametrize(
    ("rule", "matches"),
    [
        ("tcp dport 80 drop", True),
        ("tcp sport { 22, 70-90 } drop", True),
        ("tcp dport != 80 drop", False),
        ("udp dport 80 drop", False),
        ("ip saddr 10.0.0.0/24 reject with icmp port-unreachable", True),
        ("ip saddr 10.9.0.0/24 drop", False),
        ("ip6 saddr 2001:db8::/32 drop", False),
        ("ct state invalid drop", False),
        ("meta length > 1400 drop", True),
        ("-s 10.0.0.5/32 -p tcp -m tcp --dport 80 -j DROP", True),
        ("-p tcp -m multiport --dports 23,445 -j DROP", False),
    ],
)
def test_a_rule_matches_unless_a_term_rules_the_flow_out(rule, matches):
    assert may_match(rule, WEB) is matches


def test_a_rule_that_tests_only_a_port_singles_nobody_out():
    rules = ["policy drop", 'iifname "eth0" ct state new drop', "-j DROP", "tcp dport 80 drop"]
    assert list(map(is_catch_all, rules)) == [True, True, True, False]


@pytest.mark.parametrize(
    ("rule", "to"),
    [
        ("tcp dport 80 dnat to 10.0.0.9:8080", ("10.0.0.9", 8080)),
        ("dnat ip6 to [2001:db8::9]:80", ("2001:db8::9", 80)),
        ("tcp dport 80 redirect to :3128", (None, 3128)),
        ("-j SNAT --to-source 192.0.2.1", ("192.0.2.1", None)),
        ("masquerade", (None, None)),
    ],
)
def test_a_nat_rule_gives_its_address_and_port(rule, to):
    assert translated_to(rule) == to
