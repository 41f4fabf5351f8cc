"""Whether a rule, in nftables' or iptables' words, may match a flow."""

import pytest

from netops_routing.running.firewall import Packet, is_catch_all, may_match, singles_out, translated_to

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


@pytest.mark.parametrize(
    ("rule", "is_aimed"),
    [
        ("ip saddr 10.1.0.0/24 tcp dport 80 drop", True),
        ("-A FORWARD -p tcp -m tcp --dport 80 -j DROP", True),
        ("numgen random mod 100 < 2 drop", True),
        ("-A FORWARD -m set --match-set blocklist src -j DROP", False),
        ("ip saddr @blocklist tcp dport 80 drop", False),
        ("-A FORWARD -m conntrack --ctstate NEW -j DROP", False),
        ('-A FORWARD -m comment --comment "deny tcp" -j DROP', False),
        ("-A FORWARD ! -s 10.0.0.0/8 -j DROP", False),
    ],
)
def test_only_a_rule_that_names_the_flow_is_convicted_by_its_counter(rule, is_aimed):
    assert singles_out(rule, Packet("tcp", 80, ("10.2.0.9", "10.1.0.5"))) == is_aimed


def test_iptables_negations_are_read():
    packet = Packet("tcp", 80, ("10.2.0.9", "10.1.0.5"))
    assert not may_match("-A FORWARD ! -s 10.0.0.0/8 -j DROP", packet)
    assert not may_match("-A FORWARD -p tcp ! --dport 80 -j DROP", packet)
    assert may_match("-A FORWARD -p tcp ! --dport 22 -j DROP", packet)
