"""Connected and static routes, links, and what an answer says of itself."""

import json

import pytest

from netops_routing import cables
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import trace
from netops_routing.walk import MAX_PATHS
from netops_types import UsageError
from support.routers import network, paths, typed, write_network

TO_C = "ip route 9.9.9.3 255.255.255.255"
FLOATING = {"a": f"{TO_C} 10.0.3.2;{TO_C} 10.0.1.2 200", "b": f"{TO_C} 10.0.2.2"}


@pytest.fixture
def triangle(home):
    return network(home / "net", "a-b b-c a-c", **FLOATING)


@pytest.mark.parametrize(
    ("change", "outcome", "expected"),
    [
        ({}, "delivered", ["ac"]),
        ({"a": "int gi0/3;shut"}, "delivered", ["abc"]),
        ({"c": "interface Gi0/3; shutdown"}, "delivered", ["abc"]),  # the far end dies with it
        ({"a": f"no {TO_C} 10.0.3.2"}, "delivered", ["abc"]),
        ({"a": f"{TO_C} 10.0.1.2"}, "delivered", ["abc", "ac"]),
        ({"a": f"no {TO_C}"}, "no_route", ["a"]),
        ({"a": f"no {TO_C};ip route 9.0.0.0 255.0.0.0 Null 0"}, "blackhole", ["a"]),
        ({"a": "ip route 9.0.0.0 255.0.0.0 Null0"}, "delivered", ["ac"]),  # length comes before distance
        ({"a": f"no {TO_C} 10.0.3.2", "b": f"no {TO_C};{TO_C} 10.0.1.1"}, "loop", ["aba"]),
        ({"a": f"no {TO_C};{TO_C} 9.9.9.2;ip route 9.9.9.2 255.255.255.255 Gi0/1"}, "delivered", ["abc"]),
        ({"a": f"no {TO_C};{TO_C} 9.9.9.2;ip route 9.9.9.2 255.255.255.255 9.9.9.3"}, "no_route", ["a"]),
        ({"a": f"{TO_C} 10.0.1.2", "b": f"no {TO_C}"}, "no_route", ["ab", "ac"]),
    ],
)
def test_static_routes(triangle, change, outcome, expected):
    found = trace(typed(triangle, **change), "a", "9.9.9.3")
    assert (found.outcome, paths(found)) == (outcome, expected)
    assert paths(trace(triangle, "a", "c")) == ["ac"]


def test_each_hop_cites_its_line(triangle, home):
    found = trace(typed(triangle, a="int gi0/3;shut", b=f"!;{TO_C} 10.0.2.2"), "A", "9.9.9.3")
    first, second, last = (reason.sources for reason in found.reasons)
    assert second == ["change 2:2"]
    for (source,), words in ((first, "10.0.1.2 200"), (last, "9.9.9.3 255")):
        file, line = source.split(":")
        assert words in (home / "net" / file).read_text().splitlines()[int(line) - 1]


def test_an_address_on_a_link_is_delivered_to_its_router(triangle):
    assert paths(trace(triangle, "a", "10.0.1.2")) == ["ab"]
    assert paths(trace(triangle, "a", "10.0.1.0/30")) == ["a"]
    assert (
        "b's port GigabitEthernet0/1 is shut"
        in trace(typed(triangle, b="int g0/1;shut"), "a", "10.0.1.2").missing[0]
    )


def test_a_next_hop_outside_the_snapshot_is_not_called_a_fault(triangle):
    lines = "int g0/9;ip add 192.0.2.1 255.255.255.0;ip route 0.0.0.0 0.0.0.0 192.0.2.9"
    found = trace(typed(triangle, a=lines), "a", "8.8.8.8")
    assert (found.outcome, found.not_modelled) == ("exits", [])
    assert found.summary.endswith("leaves the snapshot at a, towards 192.0.2.9.")


def test_a_wide_destination_names_the_longer_prefixes_in_it(triangle):
    assert "9.9.9.1/32" in trace(triangle, "a", "9.0.0.0/8").warnings[0]


def test_ipv6(triangle):
    changed = typed(
        triangle,
        a="int g0/3;ipv6 address 2001:DB8:0:3::1/64;ipv6 route 2001:db8:c::/48 Gi0/3 FE80::1",
        c="int g0/3;ipv6 address 2001:db8:0:3::2/64;int vlan 5;ipv6 address 2001:db8:c::1/64",
    )
    found = trace(changed, "a", "2001:db8:c::99")
    assert (paths(found), "unicast-routing is not set" in found.not_modelled[0]) == (["ac"], True)
    assert trace(changed, "a", "::9.9.9.3").outcome == "no_route"


def test_many_equal_paths_are_counted_and_not_all_listed(home):
    layers = ["a", "bcd", "efg", "hij", "klm", "z"]
    links = [(x, y) for near, far in zip(layers, layers[1:], strict=False) for x in near for y in far]  # noqa: RUF007
    lines = {}
    for number, (name, _) in enumerate(links, 1):
        lines[name] = lines.get(name, "") + f"ip route 0.0.0.0 0.0.0.0 10.0.{number}.2;"
    found = trace(network(home / "net", " ".join(map("-".join, links)), **lines), "a", "z")
    assert (found.outcome, found.path_count, len(found.paths)) == ("delivered", 81, MAX_PATHS)


def test_a_wide_subnet_with_a_shut_end_is_a_guess_unless_hosts_share_it(triangle):
    lan = typed(
        triangle, a="int g0/3;ip add 10.0.3.1 255.255.255.0", c="int g0/3;ip add 10.0.3.2 255.255.255.0;shut"
    )
    guessed, shared = (
        trace(each, "a", "c") for each in (lan, typed(lan, a="int g0/3;standby 1 ip 10.0.3.9"))
    )
    assert (paths(guessed), "as if cabled" in guessed.warnings[0]) == (["abc"], True)
    assert (shared.outcome, "is shut" in shared.reasons[0].why) == ("blackhole", True)


def topology(*cables):
    ends = [[{"hostname": name, "interfaceName": port} for name, port in cable] for cable in cables]
    return json.dumps({"edges": [{"node1": near, "node2": far} for near, far in ends]}, indent=2)


@pytest.mark.parametrize("in_pieces", [False, True])
@pytest.mark.parametrize(
    ("more", "outcome"),
    [
        ([[("a", "Gi0/3"), ("C", "GigabitEthernet0/3")]], "delivered"),
        ([[("a", "Gi0/3"), ("switch", "1")], [("switch", "2"), ("c", "Gi0/3")]], "delivered"),
        ([], "delivered"),  # such files often leave cables out
        ([[("a", "Gi0/3"), ("b", "Gi0/2")]], "blackhole"),
    ],
)
def test_a_topology_file_says_what_is_cabled(home, monkeypatch, in_pieces, more, outcome):
    if in_pieces:
        monkeypatch.setattr(cables, "_READ_WHOLE_BYTES", 0)
        monkeypatch.setattr(cables, "_PIECE_BYTES", 100)
    write_network(home / "configs", "a-b b-c a-c", **FLOATING)
    usual = [[("a", "Gi0/1"), ("b", "Gi0/1")]]
    (home / "layer1_topology.json").write_text(topology(*usual, *more))
    found = trace(load_snapshot(home), "a", "c")
    assert (found.outcome, any("no cable" in each for each in found.warnings)) == (
        outcome,
        outcome == "blackhole",
    )


@pytest.mark.parametrize(("text", "words"), [("{", "not valid JSON"), ('{"edges": [1]}', "not a topology")])
def test_a_damaged_topology_is_named(home, text, words):
    write_network(home / "configs", "a-b")
    (home / "layer1_topology.json").write_text(text)
    with pytest.raises(UsageError, match=f"layer1_topology.json: is {words}"):
        load_snapshot(home)


def test_frr_peers_by_port_over_the_topology(home):
    peer = "router bgp {}; no bgp ebgp-requires-policy; neighbor swp1 interface remote-as external; redistribute connected"
    write_network(home / "configs", "", frr=True, a=peer.format(1), b=peer.format(2))
    assert (
        "no topology file says what it is cabled to" in trace(load_snapshot(home), "a", "b").not_modelled[0]
    )
    (home / "topology.json").write_text(topology([("a", "swp1"), ("b", "swp1")]))
    assert paths(trace(load_snapshot(home), "a", "b")) == ["ab"]


def test_a_static_routes_name_may_hold_anything(triangle):
    assert paths(trace(typed(triangle, a=f'{TO_C} 10.0.3.2 name "ISP 250 Mb"'), "a", "c")) == ["ac"]


@pytest.mark.parametrize(
    ("port", "lines", "expected"),
    [
        ("g0/3.10", "int g0/3;shut", "abc"),
        ("po1", "int g0/3;shut", "ac"),
        ("po1", "int g0/3;shut;int g0/4;shut", "abc"),
    ],
)
@pytest.mark.parametrize("where", "ac")
def test_a_port_dies_with_what_carries_it(triangle, port, lines, expected, where):
    moved = "int g0/3;no ip address;channel-group 1 mode on;int g0/4;channel-group 1;int {};ip add 10.0.3.{} 255.255.255.252"
    changed = typed(triangle, a=moved.format(port, 1), c=moved.format(port, 2))
    assert paths(trace(typed(changed, **{where: lines}), "a", "c")) == [expected]


def test_a_virtual_next_hop_goes_to_the_router_with_the_highest_priority(triangle):
    lan = "int vlan 5;ip add 10.5.0.{} 255.255.255.0;"
    shared = "standby 1 ip 10.5.0.254;"
    changed = typed(
        triangle,
        a=f"{lan.format(1)}no {TO_C};{TO_C} 10.5.0.254",
        b=f"{lan.format(2)}{shared}standby 1 priority 110",
        c=lan.format(3) + shared,
    )
    found = trace(changed, "a", "c")
    assert (paths(found), found.not_modelled) == (["abc"], [])
    level = trace(typed(changed, b="int vlan 5;no standby 1 priority"), "a", "c")
    assert (paths(level), "has the same priority" in level.not_modelled[0]) == (["ac"], True)
