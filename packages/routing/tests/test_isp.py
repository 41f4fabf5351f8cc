"""What an ISP runs, as IOS says it: VRFs, IS-IS, OSPF's kinds of area, confederations, MPLS and pools."""

import pytest

from netops_routing.external import read_external
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from netops_types import UsageError
from support.routers import bgp, network, paths, plainly, typed

OSPF = "router ospf 1; network 0.0.0.0 255.255.255.255 area 0;!;"
D = "network 9.9.9.4 mask 255.255.255.255"


def isis(area, kind, *ports, more=""):
    enabled = "".join(f"int {port};ip router isis;" for port in ("lo0", *(f"g0/{n}" for n in ports)))
    return f"{enabled}router isis;net 49.000{area}.0000.0000.000{ports[0]}.00;is-type {kind};metric-style wide;{more}"


@pytest.fixture
def chain(home):
    return network(home / "net", "a-b b-c c-d")


@pytest.mark.parametrize("second", [10, 30])
def test_frr_is_not_trusted_with_parallel_isis_links_of_unequal_metrics(home, second):
    (folder := home / "net").mkdir()
    for n, name in enumerate("ab", 1):
        ports = "".join(
            f"interface eth{link}\n ip address 10.0.{link}.{n}/30\n ip router isis core\n isis metric {metric}\n"
            for link, metric in enumerate([10, second])
        )
        (folder / f"{name}.conf").write_text(
            f"frr version 8.4\nhostname {name}\ninterface lo\n ip address 9.9.9.{n}/32\n ip router isis core\n"
            f"{ports}router isis core\n net 49.0001.0000.0000.000{n}.00\n"
        )
    answer = trace(load_snapshot(folder), "a", "9.9.9.2")
    assert answer.outcome == "delivered"
    assert any("takes the dearer" in each for each in answer.warnings) == (second == 30)


def test_isis_between_levels(chain):
    both = typed(
        chain,
        a=isis(1, "level-1", 1),
        b=isis(1, "level-1-2", 1, 2),
        c=isis(2, "level-2-only", 2, 3),
        d=isis(2, "level-2-only", 3),
    )
    down, up = trace(both, "d", "a"), trace(both, "a", "d")
    assert (plainly(down), down.reasons[0].why) == (
        ("delivered", "dcba"),
        "the lowest IS-IS metric, 40, at level 2",
    )
    assert (plainly(up), up.reasons[0].prefix) == (("delivered", "abcd"), "0.0.0.0/0")
    leaked = typed(both, b="route-map M;router isis;redistribute isis ip level-2 into level-1 route-map M")
    assert trace(leaked, "a", "d").reasons[0].prefix == "9.9.9.4/32"
    assert (
        trace(typed(both, b="router isis;summary-address 9.9.0.0 255.255.0.0"), "d", "a").reasons[0].prefix
        == "9.9.0.0/16"
    )
    assert trace(typed(both, c="router isis;set-overload-bit"), "d", "a").outcome == "no_route"
    assert (
        "they share no level"
        in trace(typed(both, b="int g0/2;isis circuit-type level-1"), "c", "a").missing[0]
    )


@pytest.fixture
def areas(chain):
    """a is in area 1, which b joins to the backbone. d has an external route."""
    inside = "int g0/1;ip ospf 1 area 1;"
    external = "ip route 192.0.2.0 255.255.255.0 Null0;router ospf 1;redistribute static subnets"
    return typed(
        chain, a=f"{OSPF}{inside}int lo0;ip ospf 1 area 1", b=OSPF + inside, c=OSPF, d=OSPF + external
    )


@pytest.mark.parametrize(
    ("kind", "to_a_router", "to_an_external"),
    [
        ("stub", "9.9.9.4/32", "0.0.0.0/0"),
        ("stub no-summary", "0.0.0.0/0", "0.0.0.0/0"),
        ("nssa", "9.9.9.4/32", None),
        ("nssa default-information-originate", "9.9.9.4/32", "0.0.0.0/0"),
    ],
)
def test_what_enters_a_stub_area(areas, kind, to_a_router, to_an_external):
    changed = typed(areas, a=f"router ospf 1;area 1 {kind.split()[0]}", b=f"router ospf 1;area 1 {kind}")
    assert [trace(changed, "a", each).reasons[0].prefix for each in ("d", "192.0.2.1")] == [
        to_a_router,
        to_an_external,
    ]
    assert (
        "kind of area differs" in trace(typed(areas, b=f"router ospf 1;area 1 {kind}"), "a", "d").missing[0]
    )


def test_what_leaves_an_area(areas):
    own = "ip route 198.51.100.0 255.255.255.0 Null0;router ospf 1;redistribute static subnets;area 1 "
    for kind, expected in (("nssa", ("blackhole", "dcba")), ("stub", ("no_route", "d"))):
        assert (
            plainly(trace(typed(areas, a=own + kind, b=f"router ospf 1;area 1 {kind}"), "d", "198.51.100.1"))
            == expected
        )
    ranged = typed(areas, b="router ospf 1;area 1 range 9.9.0.0 255.255.0.0")
    assert trace(ranged, "d", "a").reasons[0].prefix == "9.9.0.0/16"
    assert plainly(trace(ranged, "d", "9.9.1.1")) == ("blackhole", "dcb")
    assert (
        trace(
            typed(areas, b="router ospf 1;area 1 range 9.9.0.0 255.255.0.0 not-advertise"), "d", "a"
        ).outcome
        == "no_route"
    )


def test_frr_compares_three_externals_by_the_last_ones_border(home):
    """The RFC prefers b's. FRR sees d's far one in between, and then takes c's for the nearer kind."""

    def router(*areas, metric=None):
        lines = "".join(
            f"interface eth{port};ip ospf area {area};ip ospf network point-to-point;" for port, area in areas
        )
        return f"{lines}router ospf;" + (
            f"redistribute static metric {metric} metric-type 1;ip route 192.0.2.0/24 Null0" if metric else ""
        )

    snapshot = network(
        home / "net",
        "a-b a-d d-c",
        frr=True,
        a=router((1, 1), (2, 1)),
        b=router((1, 1), metric=1),
        d=router((2, 1), (3, 0), metric=30),
        c=router((3, 0), metric=30),
    )
    found = trace(snapshot, "a", "192.0.2.1")
    assert (paths(found), "RFC 2328 prefers the external from b" in found.ties[0]) == (["ad"], True)


def test_a_confederation_is_one_as_from_outside(chain):
    member = "bgp confederation identifier 100", "bgp confederation peers 65001 65002"
    linked = typed(
        chain,
        a=bgp(1, n1_2=100),
        b=bgp(65001, *member, n1_1=1, n2_2=65002),
        c=bgp(65002, *member, n2_1=65001, n3_2=4),
        d=bgp(4, D, n3_1=100),
    )
    assert "no route to its next hop 10.0.3.2" in trace(linked, "a", "d").missing[0]
    only = "ip as-path access-list 1 permit ^100_4$;router bgp 1;neighbor 10.0.1.2 filter-list 1 in"
    assert plainly(
        trace(typed(linked, a=only, c="router bgp 65002;neighbor 10.0.2.1 next-hop-self"), "a", "d")
    ) == ("delivered", "abcd")


@pytest.mark.parametrize(("words", "path"), [("", "7_3_4"), (" no-prepend replace-as", "7_4")])
def test_local_as(chain, words, path):
    only = f"ip as-path access-list 1 permit ^{path}$;" + bgp(2, "neighbor 10.0.2.2 filter-list 1 in", n2_2=7)
    changed = typed(
        chain, b=only, c=bgp(3, f"neighbor 10.0.2.1 local-as 7{words}", n2_1=2, n3_2=4), d=bgp(4, D, n3_1=3)
    )
    assert plainly(trace(changed, "b", "d")) == ("delivered", "bcd")


@pytest.mark.parametrize(
    ("rule", "outcome"),
    [
        ("1 permit 9.9.9.0 0.0.0.255", "delivered"),
        ("1 permit 9.9.8.0 0.0.0.255", "no_route"),
        ("100 permit ip any host 255.255.255.255", "delivered"),
        ("100 permit ip any host 255.255.255.0", "no_route"),
    ],
)
def test_an_access_list_in_a_route_map(chain, rule, outcome):
    policy = f"access-list {rule};route-map M;match ip address {rule.split()[0]};"
    changed = typed(chain, c=policy + bgp(3, "neighbor 10.0.3.2 route-map M in", n3_2=4), d=bgp(4, D, n3_1=3))
    assert trace(changed, "c", "d").outcome == outcome


def test_a_default_route_on_a_condition(chain):
    policy = "ip prefix-list P permit 10.0.2.0/30;route-map M;match ip address prefix-list P;"
    linked = typed(
        chain, a=bgp(1, n1_2=2), b=policy + bgp(2, "neighbor 10.0.1.1 default-originate route-map M", n1_1=1)
    )
    assert plainly(trace(linked, "a", "8.8.8.8")) == ("no_route", "ab")
    assert (
        "its condition for a default route"
        in trace(typed(linked, c="int g0/2;shut"), "a", "8.8.8.8").missing[0]
    )


def test_a_core_with_no_bgp_needs_mpls(chain):
    edge = "ip route 192.0.2.0 255.255.255.0 Null0;" + bgp(1, "redistribute static", a=1)
    plain = typed(chain, a=OSPF + bgp(1, d=1), b=OSPF, c=OSPF, d=OSPF + edge)
    assert plainly(trace(plain, "a", "192.0.2.1")) == ("no_route", "ab")
    switched = typed(plain, **dict.fromkeys("abc", "router ospf 1;mpls ldp autoconfig"))
    assert plainly(trace(switched, "a", "192.0.2.1")) == ("blackhole", "abcd")


VRFS = (
    "vrf definition R;route-target export 1:1;vrf definition G;route-target import 1:1;exit;"
    "int g0/1;vrf forwarding R;ip address 10.0.1.2 255.255.255.252;int lo9;vrf forwarding G;ip address 7.7.7.7 255.255.255.255;"
    "ip route vrf R 9.9.9.1 255.255.255.255 10.0.1.1;router bgp 2;address-family ipv4 vrf R;redistribute static"
)


def test_vrfs_are_apart_but_for_what_is_leaked(chain):
    changed = typed(chain, b=VRFS)
    assert [trace(changed, "b", "a", vrf=each).outcome for each in ("R", "G", None)] == [
        "delivered",
        "delivered",
        "no_route",
    ]
    assert "leaked from VRF R" in trace(changed, "b", "a", vrf="G").reasons[0].why
    assert "it is not leaked from there" in trace(changed, "b", "7.7.7.7", vrf="R").missing[0]
    refused = typed(changed, b="route-map M deny 10;vrf definition G;import map M")
    assert trace(refused, "b", "a", vrf="G").outcome == "no_route"
    by_static = typed(changed, b="ip route vrf G 9.9.9.3 255.255.255.255 10.0.2.2 global")
    assert plainly(trace(by_static, "b", "c", vrf="G")) == ("delivered", "bc")
    with pytest.raises(UsageError, match="b has no VRF 'RR'"):
        trace(changed, "b", "a", vrf="RR")


def test_an_mpls_vpn_is_named_in_the_summary_of_a_vrfs_answer_alone(home):
    vpn = ";exit-address-family;neighbor 9.9.9.3 remote-as 2;address-family vpnv4;neighbor 9.9.9.3 activate"
    snapshot = network(home / "net", "a-b b-c", b=VRFS + vpn)
    assert "an MPLS VPN is not modelled" in trace(snapshot, "b", "8.8.8.8", vrf="G").summary
    assert "MPLS" not in trace(snapshot, "b", "8.8.8.8").summary


def test_an_address_in_a_pool_is_delivered_though_a_summary_discards_the_rest(chain):
    lines = "ip local pool P 100.64.0.2 100.64.0.200;ip route 100.64.0.0 255.255.0.0 Null0"
    changed = typed(chain, a="ip route 100.64.0.0 255.255.0.0 10.0.1.2", b=lines)
    assert [plainly(trace(changed, "a", f"100.64.0.{host}")) for host in (200, 201)] == [
        ("delivered", "ab"),
        ("blackhole", "ab"),
    ]
    assert "in its pool P" in trace(changed, "c", "100.64.0.9").summary


UPSTREAM = "int g0/9;ip address 192.0.2.1 255.255.255.252;ip prefix-list P permit 8.0.0.0/8 le 24;router bgp 2;neighbor 192.0.2.2 remote-as 9"


def test_an_outside_neighbour_is_named_where_its_routes_could_matter(chain, home):
    edge = typed(
        typed(chain, a=bgp(1, n1_2=2), b=bgp(2, "network 9.9.9.2 mask 255.255.255.255", n1_1=1)), b=UPSTREAM
    )
    assert "b: its BGP neighbour 192.0.2.2 is outside the snapshot" in trace(edge, "a", "8.8.8.8").summary
    assert plainly(trace(edge, "a", "b")) == ("delivered", "ab")
    assert plainly(trace(edge.with_external(read_external("default")), "a", "8.8.8.8")) == ("exits", "ab")
    filtered = typed(edge, b="router bgp 2;neighbor 192.0.2.2 prefix-list P in")
    assert [bool(trace(filtered, "a", each).not_modelled) for each in ("8.8.8.8", "7.7.7.7")] == [True, False]
    for name, text in {
        "routes.txt": "# from the looking glass\n8.8.8.0/24 192.0.2.2 9 15169\n8.8.4.0/24 192.0.2.2 9 1",
        "routes.json": '[{"prefix": "8.8.8.0/24"}]',
        "batfish.json": '{"Announcements": [{"network": "8.8.8.0/24", "srcIp": "192.0.2.2", "asPath": [[9]]}]}',
    }.items():
        (home / name).write_text(text)
        told = filtered.with_external(read_external(str(home / name)))
        assert [plainly(trace(told, "a", each))[0] for each in ("8.8.8.8", "8.8.4.4")] == [
            "exits",
            "no_route",
        ]
    (home / "routes.txt").write_text("8.8.8.0/24\n8.8.8.0/33")
    with pytest.raises(UsageError, match=r"routes.txt:2: '8.8.8.0/33' is not a possible address"):
        read_external(str(home / "routes.txt"))


def test_the_reason_for_a_missing_route_is_true(chain):
    joined = typed(
        chain,
        a=OSPF,
        b=OSPF + "router ospf 1;default-information originate",
        c="ip route 7.0.0.0 255.0.0.0 Null0",
    )
    assert "only while it has one, and it has none" in trace(joined, "a", "8.8.8.8").missing[0]
    apart = typed(chain, c=bgp(3, n3_2=4), d=bgp(4, D, n3_1=3))
    assert (
        "no chain of working BGP sessions or IGP neighbours leads from a to d"
        in trace(apart, "a", "d").missing[0]
    )
