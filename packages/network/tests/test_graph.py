"""One graph, from uplinks, LLDP and subnets. It holds rings and parallel links."""

import json

import pytest

from netops_network.graph import Graph, as_stated, graph_of
from netops_network.routed import RoutedGraph, ends_of
from netops_network.tables import Seen
from netops_types import Evidence
from netops_types.facts import Port
from netops_types.router_facts import Neighbor


def seen(kind, **fields):
    return Seen(kind(**fields), "E1", fields)


def heard(device, port, peer, peer_port):
    return seen(Neighbor, device=device, port=port, peer=peer, peer_port=peer_port)


RING = [heard(f"r{n}", "east", f"r{n % 4 + 1}", "west") for n in range(1, 5)]


@pytest.mark.parametrize(
    ("cut", "expected"),
    [
        ([], {"r1": 0, "r2": 1, "r3": 2, "r4": 1}),
        ([{"r1", "r2"}], {"r1": 0, "r2": 3, "r3": 2, "r4": 1}),
        ([{"r1", "r2"}, {"r3", "r4"}], {"r1": 0, "r4": 1}),
    ],
)
def test_a_ring_survives_one_break_and_not_two(cut, expected):
    assert Graph(as_stated(RING)).distances(["r1"], cut=cut) == expected


def test_a_cable_heard_from_both_ends_is_one_edge_and_a_second_cable_is_another():
    rows = [heard("sw-1", "1", "sw-2", "1"), heard("SW_2", "1", "sw-1", "1"), heard("sw-1", "2", "sw-2", "2")]
    graph = Graph(as_stated(rows))
    assert [(edge.port, edge.peer) for edge in graph.at("SW-02")] == [("1", "sw-1"), ("2", "sw-1")]
    assert len(graph.one_for_each_pair()) == 1


def test_a_runs_graph_joins_what_each_system_saw_and_cites_it():
    replies = [
        [{"name": "ap-1", "upstream": ["sw-1"], "upstream_port": 7}],
        [{"device": "sw-1", "port": "24", "peer": "r1", "peer_port": "ether2"}],
        [{"device": f"r{n}", "port": "ether1", "addresses": [f"10.0.0.{n}/30"]} for n in (1, 2)],
    ]
    call = {"tool_call_id": "1", "tool": "any__list", "arguments": {}, "is_error": False}
    graph = graph_of(
        Evidence(id=f"E{n}", output=json.dumps({"total": len(rows), "items": rows}), **call)
        for n, rows in enumerate(replies, 1)
    )
    assert [(edge.kind, edge.seen.evidence) for edge in graph.edges] == [
        ("uplink", "E1"),
        ("cable", "E2"),
        ("subnet", "E3"),
    ]
    assert graph.distances(["ap-1"])["r2"] == 3


def test_lldp_joins_two_routers_whose_addresses_do_not():
    ports = [
        seen(Port, device="r1", port="GigabitEthernet1/0/24", addresses=["10.0.0.1/30"]),
        seen(Port, device="r2", port="eth0", addresses=["10.9.9.2/30"]),
    ]
    graph = RoutedGraph(ports, [], [], [], [])
    assert graph.links == []
    graph.add_neighbours([heard("r2", "eth0", "R1", "Gi1/0/24")])
    assert [*map(ends_of, graph.links)] == [["r2", "r1"]]


@pytest.mark.parametrize(
    ("near", "far", "vrf", "is_joined"),
    [
        ("10.0.0.1/24", "10.0.0.130/30", None, True),
        ("10.0.0.130/30", "10.0.0.1/24", None, True),
        ("2001:db8::1/64", "2001:db8::6/126", None, True),
        ("10.0.0.1/24", "10.0.1.2/30", None, False),
        ("10.0.0.1/24", "10.0.0.1/30", None, False),
        ("10.0.0.1/24", "10.0.0.130/30", "blue", False),
        ("10.0.0.1/24", "2001:db8::6/126", None, False),
    ],
)
def test_two_ends_with_different_masks_are_joined_where_they_overlap(near, far, vrf, is_joined):
    ports = [
        seen(Port, device="r1", port="eth0", addresses=[near]),
        seen(Port, device="r2", port="eth0", addresses=[far], vrf=vrf),
    ]
    links = RoutedGraph(ports, [], [], [], []).links
    assert [(a.record.device, b.record.device) for a, b in links] == [("r1", "r2")] * is_joined
