"""Filters, policy routing and NAT. benchmarks/routing_packets.py holds them to real nftables."""

import pytest

from netops_routing.question import PacketOptions
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from netops_types import UsageError
from support.routers import bgp, network, paths, plainly, typed, write_network

TO_C = "ip route 9.9.9.3 255.255.255.255"
LINES = {"a": f"{TO_C} 10.0.1.2", "b": f"{TO_C} 10.0.2.2"}
WEB = PacketOptions("172.16.0.9", "tcp", 80)


@pytest.fixture
def triangle(home):
    return network(home / "net", "a-b b-c a-c", **LINES)


@pytest.mark.parametrize(
    ("rules", "passes"),
    [
        ("permit ip any any", True),
        ("deny tcp any any eq www;permit ip any any", False),
        ("deny tcp any any neq 80;deny udp any any;permit ip 172.16.0.0 0.0.0.255 host 9.9.9.3", True),
        ("permit tcp any any established", False),
        ("permit tcp any gt 1023 any range 79 81 log", True),
        ("permit tcp any eq 80 any", False),
        ("permit ip 172.0.0.1 0.255.0.254 any", True),
        ("20 permit ip any any;10 deny ip object-group G any", False),
        ("10 deny ip any any;20 permit ip any any;no 10", True),
    ],
)
@pytest.mark.parametrize("applied", ["int g0/1;ip access-group F in", "int g0/2;ip access-group F out"])
def test_an_access_list(triangle, rules, passes, applied):
    lines = f"object-group network G;172.16.0.0 255.255.0.0;ip access-list extended F;{rules};{applied}"
    assert plainly(trace(typed(triangle, b=lines), "a", "c", packet=WEB)) == (
        ("delivered", "abc") if passes else ("blackhole", "ab")
    )


def test_with_no_packet_only_a_certain_drop_counts_and_a_possible_one_is_named(triangle):
    applied = "int g0/1;ip access-group 101 in;access-list 101 "
    dropped = trace(typed(triangle, b=applied + "deny ip any any"), "a", "c")
    assert (dropped.summary, dropped.reasons[1].sources) == (
        "Traffic from a to 9.9.9.3 is dropped by a filter on b.",
        ["change 1:3"],
    )
    unsure = trace(typed(triangle, b=applied + "permit ip host 1.1.1.1 any"), "a", "c")
    assert (unsure.outcome, "may drop it, depending on its source" in unsure.summary) == ("delivered", True)
    assert plainly(trace(typed(triangle, b=applied + "permit ip any host 9.9.9.3"), "a", "c")) == (
        "delivered",
        "abc",
    )


def test_a_routers_own_traffic_passes_its_outbound_list(triangle):
    changed = typed(triangle, a="access-list 1 deny any;int g0/1;ip access-group 1 out")
    assert [
        trace(changed, "a", "c", packet=PacketOptions(each)).outcome for each in ("9.9.9.1", "7.7.7.7")
    ] == ["delivered", "blackhole"]


def test_a_filter_that_would_end_a_session_is_named(home):
    peers = {"a": bgp(1, n1_2=2), "b": bgp(2, "redistribute connected", n1_1=1)}
    changed = typed(
        network(home / "net", "a-b", **peers),
        a="access-list 101 permit icmp any any;int g0/1;ip access-group 101 in",
    )
    assert "a filter drops its BGP session" in trace(changed, "a", "b").summary


def test_policy_routing(triangle):
    lines = "access-list 101 permit tcp any any eq 80;route-map P;match ip address 101;set ip next-hop 10.0.3.2;int g0/9;"
    changed = typed(triangle, a=lines + "ip address 172.16.0.1 255.255.255.0;ip policy route-map P")
    assert [paths(trace(changed, "a", "c", packet=WEB._replace(port=port))) for port in (80, 22)] == [
        ["ac"],
        ["abc"],
    ]
    assert paths(trace(typed(changed, a="int g0/3;shut"), "a", "c", packet=WEB)) == ["abc"]


def test_nat(triangle):
    sides = "int g0/1;ip nat inside;int g0/2;ip nat outside;access-list 1 permit 172.16.0.0 0.0.255.255;"
    rules = "ip nat inside source list 1 interface g0/2 overload;ip nat inside source static tcp 10.0.1.1 22 10.0.2.1 2222"
    changed = typed(
        triangle, b=sides + rules, c="access-list 1 permit 10.0.2.1;int g0/2;ip access-group 1 in"
    )
    out, back = (
        trace(changed, "a", "c", packet=WEB),
        trace(changed, "c", "10.0.2.1", packet=PacketOptions("9.9.9.3", "tcp", 2222)),
    )
    assert (plainly(out), out.arrives_as) == (("delivered", "abc"), ["tcp from 10.0.2.1 to 9.9.9.3 port 80"])
    assert (plainly(back), back.arrives_as) == (
        ("delivered", "cba"),
        ["tcp from 9.9.9.3 to 10.0.1.1 port 22"],
    )


def test_nftables_beside_frr(home):
    folder = write_network(
        home / "net", "a-b b-c", frr=True, a="ip route 0.0.0.0/0 10.0.1.2", b="ip route 9.9.9.3/32 10.0.2.2"
    )
    (folder / "b.nft").write_text("""table inet t {
        chain in { type nat hook prerouting priority dstnat; ip daddr 9.9.9.2 tcp dport 80 dnat ip to 9.9.9.3:8080; }
        chain through {
            type filter hook forward priority 0; policy drop;
            ct state established,related accept
            iifname "eth*" tcp dport { 22,
                8080 } counter packets 1 bytes 2 accept # the web
            udp dport 53 limit rate 5/second accept
        }
    }""")
    snapshot = load_snapshot(folder)
    assert trace(snapshot, "a", "b", packet=WEB).arrives_as == ["tcp from 172.16.0.9 to 9.9.9.3 port 8080"]
    assert plainly(trace(snapshot, "a", "c", packet=WEB)) == ("blackhole", "ab")
    assert "limit rate" in trace(snapshot, "a", "c", packet=PacketOptions("172.16.0.9", "udp", 53)).summary


@pytest.mark.parametrize(
    ("packet", "words"),
    [
        (PacketOptions("a"), "'a' is not an address"),
        (PacketOptions("::1"), "an IPv6 address, and its destination is not"),
        (PacketOptions(None, "tpc"), "no protocol 'tpc'"),
        (PacketOptions(None, "icmp", 1), "has no ports"),
        (PacketOptions(None, None, 65536), "from 0 to 65535"),
    ],
)
def test_a_packet_that_cannot_be(triangle, packet, words):
    with pytest.raises(UsageError, match=words):
        trace(triangle, "a", "c", packet=packet)
