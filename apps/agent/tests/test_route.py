"""`route`, and the same engine as routing-mcp."""

import json

import pytest

from support import cli
from support.agents import in_process
from support.routers import write_network

TO_C = "ip route 9.9.9.3 255.255.255.255"
SHUT = [{"device": "a", "add_lines": ["int gi0/3", " shut"]}]
KEY = "Zq7secretKey"


@pytest.fixture
def folder(home):
    odd = f"interface Gi0/1; crypto isakmp key {KEY} address 192.0.2.1; strange \x07[red]line"
    lines = {"a": f"{TO_C} 10.0.3.2;{TO_C} 10.0.1.2 200", "b": f"{TO_C} 10.0.2.2;{odd}"}
    (home / "change.json").write_text(json.dumps(SHUT))
    return write_network(home / "configs", "a-b b-c a-c", **lines)


def test_a_path_before_and_after_a_change(folder, home):
    arguments = ("route", str(home), "a", "9.9.9.3", "--change", str(home / "change.json"))
    text, as_json = cli.run(*arguments).stdout, cli.run(*arguments, "--json").stdout
    found = json.loads(as_json)
    assert [(each["outcome"], each["paths"]) for each in found.values()] == [
        ("delivered", [["a", "c"]]),
        ("delivered", [["a", "b", "c"]]),
    ]
    assert "After: Traffic from a to 9.9.9.3 is delivered by a > b > c." in text
    assert "b: interface GigabitEthernet0/1: crypto isakmp key" in text
    assert r"strange \x07[red]line" in text
    assert KEY not in text + as_json


def test_an_unknown_router_is_a_usage_error(folder):
    done = cli.run("route", str(folder), "aa", "9.9.9.3")
    assert (done.returncode, "Did you mean 'a'?" in done.stderr) == (2, True)


@pytest.mark.anyio
async def test_the_server_tries_a_change_and_notices_an_edited_file(folder):
    async with in_process("routing", {"ROUTING_SNAPSHOT": str(folder)}) as call:
        both = await call("compare_paths", source="a", destination="c", change=SHUT)
        assert (both["before"]["paths"], both["after"]["paths"]) == ([["a", "c"]], [["a", "b", "c"]])
        assert KEY not in json.dumps([both, await call("get_configuration", router="b")])
        assert "ROUTING_CHANGE is not set" in await call("compare_paths", source="a", destination="c")
        (folder / "a.cfg").write_text((folder / "a.cfg").read_text().replace(TO_C, "! "))
        assert (
            "does not announce it" in (await call("explain_route", router="a", destination="c"))["missing"][0]
        )


@pytest.mark.anyio
async def test_a_dialect_that_is_not_read_is_named_by_the_command_and_the_server(folder, home):
    (folder / "d.cfg").write_text("ASA Version 9.8\nhostname d\n")
    (home / "change.json").write_text(json.dumps([{"device": "a", "add_lines": ["!"]}]))
    named = "cannot read Cisco ASA (d.cfg)"
    done = cli.run("route", str(home), "d", "a", "--change", str(home / "change.json"))
    assert (done.returncode, named in done.stdout, "does not move" in done.stdout) == (0, True, False)
    async with in_process("routing", {"ROUTING_SNAPSHOT": str(folder)}) as call:
        assert named in (await call("trace_path", source="d", destination="a"))["summary"]
        assert named in await call("get_bgp_neighbors", device="d")
        assert named in (await call("list_routers"))["gaps"][0]
        assert named in (await call("get_topology_adjacency", device="a"))["gaps"][0]


@pytest.mark.anyio
async def test_the_server_refuses_an_unknown_key_in_a_change(folder):
    change = [{"device": "a", "add_lines": [], "remove_lines": [TO_C]}]
    async with in_process("routing", {"ROUTING_SNAPSHOT": str(folder)}) as call:
        refusal = await call("compare_paths", source="a", destination="c", change=change)
    assert refusal.startswith("Wrong arguments") and "remove_lines" in refusal


@pytest.mark.slow
def test_a_change_alone_lists_what_it_alters_and_fails_if_reachability_is_lost(folder, home):
    (lines := home / "lines.txt").write_text(f"a(config)#no {TO_C}\r\n", encoding="utf-16")
    lost = cli.run("route", str(folder), "--change", str(lines), "--device", "a")
    assert lost.returncode == 1
    assert "a to 9.9.9.3/32: was delivered (a > c); now no_route (a)" in lost.stdout
    one, other = (
        write_network(home / hop, "a-b b-c a-c", a=f"{TO_C} {hop}", b=f"{TO_C} 10.0.2.2")
        for hop in ("10.0.3.2", "10.0.1.2")
    )
    moved = cli.run("route", str(one), "--change", str(other), "--json")
    (pair,) = json.loads(moved.stdout)["changed"]
    assert (moved.returncode, pair["source"], pair["after"]["paths"]) == (0, "a", [["a", "b", "c"]])
    lines.write_text("interface Gi0/1\n strange line\n")
    unsure = cli.run("route", str(folder), "--change", str(lines), "--device", "a")
    assert unsure.returncode == 3 and "cannot tell whether reachability is lost" in unsure.stdout


@pytest.mark.slow
def test_a_packet_in_a_vrf_with_routes_from_outside(home):
    lines = (
        "int g0/9; vrf forwarding V; ip address 192.0.2.1 255.255.255.252; ip access-group 101 out;"
        "access-list 101 permit udp host 10.7.0.1 any eq domain;"
        "router bgp 1; address-family ipv4 vrf V;  neighbor 192.0.2.2 remote-as 2"
    )
    asked = (
        "route",
        str(write_network(home / "net", "", a=lines)),
        "a",
        "8.8.8.8",
        "--vrf",
        "V",
        "--external",
        "default",
    )
    packet = ("--from", "10.7.0.1", "--protocol", "udp", "--port")
    assert "leaves the snapshot at a vrf V, towards 192.0.2.2." in cli.run(*asked, *packet, "53").stdout
    assert "is dropped by a filter on a vrf V." in cli.run(*asked, *packet, "54").stdout
