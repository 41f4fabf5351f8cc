"""BGP as IOS does it. tests/real/test_routing.py holds the engine to real FRR."""

import pytest

from netops_routing.bgp import paths as engine
from netops_routing.explain import explain
from netops_routing.trace import trace
from support.routers import bgp, network, paths, typed

D = "network 9.9.9.4 mask 255.255.255.255"
OSPF = "router ospf 1; network 9.9.9.0 0.0.0.255 area 0; network 10.0.0.0 0.0.255.255 area 0;!;"


@pytest.fixture(params=[8, 0], ids=["asking all", "asking only those that can win"])
def diamond(home, request, monkeypatch):
    """a reaches d by b or by c, which share an AS."""
    monkeypatch.setattr(engine, "ASK_ALL_UP_TO", request.param)
    return network(
        home / "net",
        "a-b a-c b-d c-d",
        a=bgp(1, n1_2=2, n2_2=2),
        b=bgp(2, n1_1=1, n3_2=4),
        c=bgp(2, n2_1=1, n4_2=4),
        d=bgp(4, D, n3_1=2, n4_1=2),
    )


def inbound(line, peer="10.0.1.2"):
    return {"a": f"route-map M;{line};router bgp 1;neighbor {peer} route-map M in"}


def from_b(line, more=""):
    return {"b": f"route-map M;{line};router bgp 2;neighbor 10.0.1.1 route-map M out;{more}"}


TAGGED = {
    "a": "ip community-list standard L permit 2:7;route-map M deny 10;match community L;route-map M 20;"
}
TAGGED["a"] += "router bgp 1;neighbor 10.0.1.2 route-map M in"


@pytest.mark.parametrize(
    ("change", "expected", "words"),
    [
        ({}, ["abd"], "lowest router id (9.9.9.2, against 9.9.9.3"),
        ({"b": "router bgp 2;bgp router-id 10.0.0.1"}, ["acd"], "lowest router id"),  # as numbers, not text
        ({"a": "router bgp 1;neighbor 10.0.2.2 weight 5"}, ["acd"], ""),
        (inbound("set local-preference 99"), ["acd"], "local preference (100, against 99"),
        (inbound("set local-preference 101", "10.0.2.2"), ["acd"], ""),
        (from_b("set local-preference 1"), ["abd"], "router id"),  # it does not leave an AS
        (from_b("set as-path prepend 2"), ["acd"], "AS path (2, against 3"),
        (from_b("set origin incomplete"), ["acd"], "origin (igp, against incomplete"),
        (from_b("set metric 1"), ["acd"], "MED (0, against 1"),
        (TAGGED | from_b("set community 2:7"), ["abd"], ""),  # IOS sends none unless told to
        (TAGGED | from_b("set community 2:7", "neighbor 10.0.1.1 send-community"), ["acd"], ""),
        ({"b": "route-map M;set community no-export;router bgp 2;nei 10.0.3.2 route-map M in"}, ["acd"], ""),
        (inbound("match ip address prefix-list NONE"), ["abd"], ""),
        (inbound("match ip address prefix-list P;ip prefix-list P permit 9.0.0.0/8 le 31"), ["acd"], ""),
        (inbound("match ip address prefix-list P;ip prefix-list P permit 9.0.0.0/8 ge 32"), ["abd"], ""),
        (inbound("match as-path 1;ip as-path access-list 1 permit _4$"), ["abd"], ""),
        (inbound("match as-path 1;ip as-path access-list 1 permit ^4_"), ["acd"], ""),
        ({"a": "router bgp 1;neighbor 10.0.1.2 route-map ABSENT in"}, ["acd"], ""),
        ({"a": "router bgp 1;maximum-paths 2"}, ["abd", "acd"], "2 equal paths"),
        ({"a": "router bgp 1;no neighbor 10.0.1.2"}, ["acd"], ""),
        (
            {"a": "router bgp 1;neighbor G peer-group;neighbor G shutdown;neighbor 10.0.1.2 peer-group G"},
            ["acd"],
            "",
        ),
        ({"a": "ip route 9.9.9.4 255.255.255.255 10.0.2.2"}, ["acd"], "distance of 1 beats the 20 of bgp"),
        ({"a": "ip route 9.9.9.4 255.255.255.255 10.0.2.2 21"}, ["abd"], "20 beats the 21 of static"),
    ],
)
def test_the_choice(diamond, change, expected, words):
    found = trace(typed(diamond, **change), "a", "d")
    assert (paths(found), found.warnings, found.not_modelled) == (expected, [], [])
    assert words in found.reasons[0].why


def test_a_tie_that_age_would_settle_is_flagged(diamond):
    assert "oldest" in trace(diamond, "a", "d").ties[0]
    for line in ("bgp bestpath compare-routerid", "maximum-paths 2"):
        assert trace(typed(diamond, a=f"router bgp 1;{line}"), "a", "d").ties == []


def test_med_and_multipath_need_one_neighbouring_as(diamond):
    apart = typed(
        diamond,
        a="router bgp 1;neighbor 10.0.2.2 remote-as 3;maximum-paths 2",
        c="no router bgp 2;" + bgp(3, n2_1=1, n4_2=4),
        d="router bgp 4;neighbor 10.0.4.1 remote-as 3",
    )
    assert paths(trace(typed(apart, a="router bgp 1;bgp bestpath as-path multipath-relax"), "a", "d")) == [
        "abd",
        "acd",
    ]
    worse = typed(apart, **from_b("set metric 5"))
    assert paths(trace(worse, "a", "d")) == ["abd"]
    assert paths(trace(typed(worse, a="router bgp 1;bgp always-compare-med"), "a", "d")) == ["acd"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"d": f"router bgp 4;no {D}"}, "d has it as a connected route (d.cfg:5), and does not announce it"),
        ({"d": "int lo0;shut"}, "d has a network statement for it, but no route"),
        ({"a": "router bgp 1;neighbor 10.0.1.2 remote-as 7"}, "a expects AS 7, and b is AS 2"),
        ({"a": "router bgp 1;neighbor 10.0.1.2 password hunter2"}, "different passwords"),
        ({"b": "router bgp 2;no neighbor 10.0.1.1"}, "b has no neighbour that matches"),
        ({"b": "router bgp 2;no neighbor 10.0.1.1 activate"}, "b has not activated 10.0.1.1"),
        ({"b": "int g0/3;shut"}, "b's port GigabitEthernet0/3 is shut (change 1:2)"),
        (from_b("exit;route-map M deny 5"), "b's route map M denies it in clause 5"),
        (from_b("set as-path prepend 1"), "its own AS 1 is in the path"),
    ],
)
def test_a_missing_route_is_explained(diamond, change, words):
    chain = typed(diamond, c="no router bgp 2")
    found = trace(typed(chain, **change), "a", "9.9.9.4")
    assert found.outcome == "no_route"
    assert words in " ".join(found.missing)
    assert "hunter2" not in found.model_dump_json()


def test_aggregates(diamond):
    summary = "router bgp 2;aggregate-address 9.9.0.0 255.255.0.0 summary-only"
    one = typed(diamond, b=summary)
    assert paths(trace(one, "a", "d")) == ["acd"]
    assert (trace(one, "a", "9.9.1.1").outcome, paths(trace(one, "a", "9.9.1.1"))) == ("blackhole", ["ab"])
    assert trace(typed(one, d=f"router bgp 4;no {D}"), "a", "9.9.1.1").outcome == "no_route"
    assert paths(trace(typed(one, c=summary), "a", "d")) == ["abd"]


def test_an_aggregate_of_links_alone(diamond):
    changed = typed(
        diamond, d="router bgp 4;redistribute connected;aggregate-address 10.0.0.0 255.255.0.0 summary-only"
    )
    found = trace(changed, "a", "10.0.4.2")
    assert (paths(found), found.reasons[0].prefix) == (["abd"], "10.0.0.0/16")


def test_explain_lists_what_was_offered(diamond):
    found = explain(typed(diamond, **from_b("set metric 7")), "a", "d")
    assert found.chosen.next_hops == ["c"]
    assert [(each.offered_by[0], "MED 7" in each.outcome) for each in found.considered] == [
        ("b", True),
        ("c", False),
    ]


def test_ibgp_needs_a_reflector_and_a_next_hop(home):
    chain = network(
        home / "net",
        "a-b b-c c-d",
        a=OSPF + bgp(1, b=1),
        b=OSPF + bgp(1, a=1, c=1),
        c=OSPF.replace("0.0.255.255", "0.0.2.255") + bgp(1, b=1, n3_2=4),
        d=bgp(4, D, n3_1=1),
    )
    assert "b has no route to its next hop 10.0.3.2" in trace(chain, "a", "d").missing[0]
    chain = typed(chain, c="router bgp 1;neighbor 9.9.9.2 next-hop-self")
    assert "b learnt it by iBGP, and does not reflect it" in trace(chain, "a", "d").missing[0]
    chain = typed(chain, b="router bgp 1;neighbor 9.9.9.1 route-reflector-client")
    assert paths(trace(chain, "a", "d")) == ["abcd"]
    assert "cannot reach each other" in trace(typed(chain, a="no router ospf 1"), "a", "d").missing[0]


def test_frr_wants_a_policy_and_shares_the_load_by_default(home):
    snapshot = network(
        home / "net", "a-d a-d", frr=True, a=bgp(1, n1_2=4, n2_2=4), d=bgp(4, D, n1_1=1, n2_1=1)
    )
    assert "which FRR requires" in trace(snapshot, "a", "d").missing[0]
    free = typed(snapshot, **dict.fromkeys("ad", "router bgp;no bgp ebgp-requires-policy"))
    assert "2 equal paths" in trace(free, "a", "d").reasons[0].why


def test_a_policy_that_never_settles_is_reported(home):
    """Each of three prefers the way through its neighbour, but only while that is direct."""

    def eager(asn, liked, other, **peers):
        policy = (
            "ip as-path access-list 1 permit ^[0-9]+_4$;route-map M;match as-path 1;set local-preference 200;"
        )
        return policy + bgp(
            asn, f"neighbor {liked} route-map M in", f"neighbor {other} route-map NO in", **peers
        )

    gadget = network(
        home / "net",
        "a-b b-c c-a a-d b-d c-d",
        a=eager(1, "10.0.1.2", "10.0.3.1", n1_2=2, n3_1=3, n4_2=4),
        b=eager(2, "10.0.2.2", "10.0.1.1", n1_1=1, n2_2=3, n5_2=4),
        c=eager(3, "10.0.3.2", "10.0.2.1", n2_1=2, n3_2=1, n6_2=4),
        d=bgp(4, D, n4_1=1, n5_1=2, n6_1=3),
    )
    found = trace(gadget, "a", "d")
    assert (found.converged, "never settle" in found.summary, "9.9.9.4/32" in found.warnings[0]) == (
        False,
        True,
        True,
    )
    assert trace(typed(gadget, c="no route-map M"), "a", "d").converged


def test_a_long_chain_needs_no_deep_stack(home):
    home.joinpath("net").mkdir()
    for n in range(1, 241):
        ports = "".join(
            f"interface Gi0/{at}\n ip address 10.0.{n + at}.{2 - at} 255.255.255.252\n" for at in (0, 1)
        )
        peers = f" neighbor 10.0.{n}.1 remote-as {n - 1}\n neighbor 10.0.{n + 1}.2 remote-as {n + 1}\n"
        (home / "net" / f"r{n}").write_text(f"{ports}router bgp {n}\n{peers} redistribute connected\n")
    assert len(trace(network(home / "net", ""), "r1", "10.0.241.1").paths[0]) == 240


@pytest.mark.parametrize(
    ("lacking", "change"),
    [
        (" neighbor 10.0.2.2 remote-as 3;", {"b": "router bgp 2; neighbor 10.0.2.2 remote-as 3"}),
        (
            " network 9.9.9.1 mask 255.255.255.255;",
            {"a": "router bgp 1; network 9.9.9.1 mask 255.255.255.255"},
        ),
    ],
)
def test_what_one_question_worked_out_does_not_outlive_a_change(home, lacking, change):
    whole = {"a": bgp(1, "network 9.9.9.1 mask 255.255.255.255", n1_2=2), "b": bgp(2, n1_1=1, n2_2=3)}
    lines = {name: text.replace(lacking, "") for name, text in whole.items()}
    before = network(home, "a-b b-c", c=bgp(3, n2_1=2), **lines)
    outcomes = [trace(each, "c", "a").outcome for each in (before, typed(before, **change), before)]
    assert outcomes == ["no_route", "delivered", "no_route"]


def test_a_neighbour_that_was_outside_is_found_once_a_change_gives_a_router_its_address(home):
    first = bgp(1, "neighbor 10.0.1.2 remote-as 2")
    second = bgp(2, "network 9.9.9.2 mask 255.255.255.255", n1_1=1) + "interface Gi0/1; no ip address"
    before = network(home, "a-b", a=first, b=second)
    assert trace(before, "a", "b").outcome == "no_route"
    after = typed(before, b="interface Gi0/1; ip address 10.0.1.2 255.255.255.252")
    assert trace(after, "a", "b").outcome == "delivered"


OWN_ROUTE, ANNOUNCED = "ip route 8.8.8.8 255.255.255.255 Null0;", "network 8.8.8.8 mask 255.255.255.255"


def first_hop(snapshot):
    return paths(trace(snapshot, "a", "8.8.8.8"))[0][1]


@pytest.mark.parametrize(("peers_of_b", "expected"), [({}, "c"), ({"n3_2": 2}, "b")])
def test_a_router_of_the_announcing_as_has_a_short_path_only_by_ibgp(home, monkeypatch, peers_of_b, expected):
    """c and d announce. b is in c's AS and has the lowest id, so it wins if it hears c."""
    monkeypatch.setattr(engine, "ASK_ALL_UP_TO", 0)
    net = network(
        home / "net",
        "a-b a-c b-c a-d",
        a=bgp(1, n1_2=2, n2_2=2, n4_2=4),
        b=bgp(2, n1_1=1, **peers_of_b),
        c=OWN_ROUTE + bgp(2, ANNOUNCED, n2_1=1, n3_1=2),
        d=OWN_ROUTE + bgp(4, ANNOUNCED, n4_1=1),
    )
    assert first_hop(net) == expected


@pytest.mark.parametrize(
    ("ases", "expected"), [((3, 3, 3, 5), "c"), ((2, 3, 3, 2), "c"), ((2, 3, 3, 5), "b")]
)
def test_nobody_is_left_unasked_whose_med_would_put_a_winner_out(home, monkeypatch, ases, expected):
    """b has the lowest id and a high MED, so only a path from its own AS beats it."""
    monkeypatch.setattr(engine, "ASK_ALL_UP_TO", 0)
    spokes = {
        name: OWN_ROUTE + bgp(asn, f"bgp router-id 9.9.9.{n}", ANNOUNCED, **{f"n{n}_1": 1})
        for n, (name, asn) in enumerate(zip("bcde", ases, strict=True), 1)
    }
    hub = bgp(1, **{f"n{n}_2": asn for n, asn in enumerate(ases, 1)})
    net = network(home / "net", "a-b a-c a-d a-e", a=hub, **spokes)
    assert first_hop(typed(net, **inbound("set metric 1"))) == expected
