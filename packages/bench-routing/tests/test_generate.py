import json
import re
from ipaddress import ip_address, ip_interface

import pytest

from netops_bench_routing.cases import read_cases
from netops_bench_routing.configs import configuration
from netops_bench_routing.fabric import FAMILIES, Fabric, port_name
from netops_bench_routing.generate import generate
from netops_bench_routing.pairs import EdgeRouter, Pair, draw_pairs, read_pairs
from netops_bench_routing.scenarios import PairTraffic, Turn, can_exist, change_types, variants
from netops_types import UsageError
from support.shared import ROOT

SAMPLE = ROOT.parent / "shared" / "data" / "routingbench"


def without_descriptions(value):
    if isinstance(value, dict):
        return {key: without_descriptions(each) for key, each in value.items() if "description" not in key}
    return [without_descriptions(each) for each in value] if isinstance(value, list) else value


def meaning(folder):
    found = {}
    for file in folder.rglob("*.json"):
        found[str(file.relative_to(folder))] = without_descriptions(json.loads(file.read_bytes()))
    for file in folder.rglob("*.cfg"):
        lines = file.read_text().splitlines()
        found[str(file.relative_to(folder))] = [
            each for each in lines if not re.match(" *!| description", each)
        ]
    return found


@pytest.mark.parametrize(("family", "count"), [("fattree", 36), ("crossdc", 36), ("compound", 24)])
def test_every_file_of_the_public_sample_comes_out_the_same(family, count, tmp_path):
    if not SAMPLE.exists():
        pytest.skip("the public sample is not in ../shared/data/routingbench")
    fabric = Fabric(family, 4)
    folder = generate(tmp_path, fabric, draw_pairs(fabric, 3, seed=42), changes=2)
    assert meaning(folder) == meaning(SAMPLE / fabric.folder)
    assert len(read_cases(tmp_path, fabric)) == len(read_cases(SAMPLE, fabric)) == count


@pytest.mark.parametrize(
    "fabric", [Fabric("fattree", 6), Fabric("crossdc", 6), Fabric("fattree", 6, ipv6=True)]
)
def test_the_two_ends_of_every_link_agree(fabric):
    routers = {router.name: router for router in fabric.routers()}
    ports = {
        (router.name, port_name(at)): port
        for router in routers.values()
        for at, port in enumerate(router.ports, 3 if router.layer == "edge" else 0)
    }
    links = list(fabric.links())
    assert len(routers) == fabric.router_count
    assert len(links) == (2 * 6**3 + 6**2 if fabric.is_crossdc else 3 * 6**3 // 4)
    assert len({port.address for port in ports.values()}) == len(ports)
    for near, near_port, far, far_port in (link for link in links if link[2] in routers):
        one, other = ports.pop((near, near_port)), ports.pop((far, far_port))
        assert (one.peer, one.peer_address, one.peer_as) == (far, other.address, routers[far].as_number)
        assert (other.peer, other.peer_address, other.peer_as) == (near, one.address, routers[near].as_number)
        assert ip_address(other.address) in ip_interface((one.address, 127 if fabric.ipv6 else 31)).network
    assert not ports


@pytest.mark.parametrize(
    ("family", "k", "distinct"),
    [("fattree", 4, 260), ("crossdc", 8, 460), ("compound", 4, 140), ("compound", 8, 360)],
)
def test_the_default_cases_repeat_as_often_as_the_benchmarks(family, k, distinct):
    assert 20 * sum(len(variants(name, k // 2)[:5]) for name in change_types(family)) == distinct


def has_impossible_address(text):
    return any(int(last) > 255 for last in re.findall(r"ip address \d+\.\d+\.\d+\.(\d+)", text))


def test_a_path_cannot_exist_where_its_core_has_impossible_addresses():
    fabric = Fabric("crossdc", 24)
    cores = [router for router in fabric.routers() if router.layer == "core" and router.dc == 0]
    broken = {
        core.place for core in cores if has_impossible_address(configuration(fabric, core, pinned=True))
    }
    assert len(broken) == 16
    assert {core.place for core in cores if not can_exist(fabric, Turn(*core.place))} == broken
    assert can_exist(Fabric("fattree", 24), Turn(11, 11))


def test_the_ipv6_base_has_no_cases(tmp_path):
    folder = generate(tmp_path, Fabric("fattree", 4, ipv6=True), [], 0)
    assert folder == tmp_path / "fattree_v6" / "fattree_v6k004"
    assert sorted(each.name for each in folder.iterdir()) == [
        "configs",
        "example_layer1_topology.json",
        "hosts",
    ]
    text = (folder / "configs" / "core-g1-c0.cfg").read_text()
    assert " bgp router-id 0.0.117.48\n" in text
    assert "  neighbor 2001:db8:3:2:0:1:: remote-as 20002\n" in text


def test_lean_leaves_out_only_what_no_method_reads_and_nothing_is_overwritten(tmp_path):
    fabric, pairs = Fabric("fattree", 4), [Pair(EdgeRouter(0, 0), EdgeRouter(1, 1))]
    full = meaning(generate(tmp_path / "full", fabric, pairs, 1))
    lean = meaning(generate(tmp_path / "lean", fabric, pairs, 1, lean=True))
    assert lean == {
        name: each for name, each in full.items() if not re.search("hosts/|^configs|^example", name)
    }
    with pytest.raises(UsageError, match="exists"):
        generate(tmp_path / "lean", fabric, pairs, 1)


@pytest.mark.parametrize("family", FAMILIES)
def test_pairs_at_the_largest_scale_follow_the_seed(family):
    fabric = Fabric(family, 200)
    pairs = draw_pairs(fabric, 5, seed=1)
    assert pairs == draw_pairs(fabric, 5, seed=1) != draw_pairs(fabric, 5, seed=2)
    assert len(set(pairs)) == 5
    assert fabric.is_crossdc or all(source.pod < destination.pod for source, destination in pairs)
    assert (
        PairTraffic(fabric, pairs[0])
        .edits(change_types(family)[-1], Turn(1, 0))[-1]["add_lines"][0]
        .endswith("3/0/5")
    )


@pytest.mark.parametrize(
    "content",
    [
        [[[0, 1], [2, 0]]],
        {"crossdc": [["dc0-edge-p0-e1", " DC1-Edge-p2-e0"]], "pairs": []},
        {"pairs": [{"S": [0, 0, 1], "D": [1, 2, 0]}]},
        {"query_pairs": [{"src": "edge-p0-e1", "dst_edge": [2, 0]}]},
    ],
)
def test_a_pairs_file_in_each_form(content, tmp_path):
    (tmp_path / "pairs.json").write_text(json.dumps(content), encoding="utf-16")
    assert read_pairs(tmp_path / "pairs.json", Fabric("crossdc", 4)) == [((0, 1), (2, 0))]


@pytest.mark.parametrize(
    ("family", "text", "cause"),
    [
        ("fattree", "[]", "has no pairs"),
        ("fattree", "[[", "is not JSON"),
        ("fattree", "[[[0,0],[1,0]], [[0,0],[4,0]]]", r"pair 2: \[4, 0\] is out of range"),
        ("fattree", "[[[0,0],[0,1]]]", "both edges are in pod 0"),
        ("fattree", '[["agg-p0-a0",[1,true]]]', "not an edge's name"),
        ("fattree", '[{"src": [0,0]}]', "dst_edge"),
        ("crossdc", "[[[1,0,0],[0,1,0]]]", "from DC 0 to DC 1"),
    ],
)
def test_a_bad_pairs_file_names_the_cause(family, text, cause, tmp_path):
    (tmp_path / "pairs.json").write_text(text)
    with pytest.raises(UsageError, match=cause):
        read_pairs(tmp_path / "pairs.json", Fabric(family, 4))


@pytest.mark.parametrize("k", [2, 5, 202])
def test_k_must_be_even_and_in_range(k):
    with pytest.raises(UsageError, match="even number from 4 to 200"):
        Fabric("fattree", k)
