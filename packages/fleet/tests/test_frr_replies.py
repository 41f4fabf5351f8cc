"""Replies in the forms that the source of FRR 7.5, 8.4 and 10.3 gives them."""

import json

import pytest

from netops_fleet.frr import protocols
from support.agents import fields, in_process
from support.ssh import FakeRouter, parts

pytestmark = pytest.mark.anyio
VIA = [{"ip": "192.0.2.2", "active": True}]


async def test_bgp_routes_and_the_route_to_a_prefix(home):
    default, one = {"bgpOriginatingDefaultNetwork": "0.0.0.0/0"}, {"10.1.0.0/16": {"nextHop": "192.0.2.1"}}
    full = {"addressFamilyInfo": {"ipv4Unicast": {"acceptedPrefixCounter": 950_000, "sentPrefixCounter": 1}}}
    replies = {
        "vrf all neighbors": {"default": {"192.0.2.2": full}},
        "eth9": {"malformedAddressOrName": "eth9"},
        "-routes": default | {"advertisedRoutes": one},  # 7.5 gives the received ones this name too
        "10.0.0.0/8": {"10.0.0.0/8": [{"nexthops": VIA}]},
        "10.0.0.0": {"10.0.0.0/24": [{"nexthops": VIA}]},
    }
    router = FakeRouter({part: json.dumps(reply) for part, reply in replies.items()})
    async with router.running(home, "frr") as variables, in_process("frr", variables) as call:

        async def routes(peer, direction):
            return await call("list_bgp_routes", device="r1", peer=peer, direction=direction)

        assert fields(await routes("192.0.2.2", "advertised"), "prefix") == ["0.0.0.0/0", "10.1.0.0/16"]
        assert fields(await routes("192.0.2.3", "received"), "prefix") == ["10.1.0.0/16"]
        assert "has no BGP peer eth9" in await routes("eth9", "advertised")
        assert "950000 routes" in await routes("192.0.2.2", "accepted")
        assert fields(await call("list_routes", destination="10.0.0.0/8"), "prefix") == ["10.0.0.0/8"]


def test_a_local_route_and_one_that_the_kernel_refused():
    reply = {
        "192.0.2.1/32": [{"protocol": "local", "selected": True, "nexthops": [{"active": True}]}],
        "10.1.0.0/16": [{"protocol": "bgp", "selected": True, "failed": True, "nexthops": VIA}],
    }
    assert [(route.action, route.active) for route in protocols.rib_routes("r1", reply)] == [
        ("local", True),
        ("forward", False),
    ]


@pytest.mark.parametrize(("state", "address"), [("state", "address"), ("nbrState", "ifaceAddress")])
def test_ospf_neighbours_in_the_old_and_the_new_words(state, address):
    neighbours = {
        "10.0.0.2": [{state: "Full/DR", address: "192.0.2.2"}],
        "neighbor": [{state: "Attempt/DROther", address: "192.0.2.3"}],
    }
    assert [(p.peer, p.up, p.router_id) for p in protocols.ospf_peers("r1", {"neighbors": neighbours})] == [
        ("192.0.2.2", True, "10.0.0.2"),
        ("192.0.2.3", False, None),
    ]


async def test_frr_10s_dotted_as_numbers_and_its_refusals_in_doubled_braces(home):
    peer = {"bgpState": "Established", "remoteAs": "2.20", "localAs": "0.65001"}
    replies = {
        "vrf all neighbors": json.dumps({"default": {"192.0.2.2": peer}}),
        "may_run": "",
        "received-routes": '{\n{ "warning": "Inbound soft reconfiguration not enabled" }\n}\n',
        "ipv6": '{\n{ "warning": "No such neighbor or address family" }\n}\n',
        "advertised-routes": json.dumps({"advertisedRoutes": {"10.1.0.0/16": {"path": "2.20 0.7 64500"}}}),
    }
    async with FakeRouter(replies).running(home, "frr") as variables, in_process("frr", variables) as call:

        async def routes(direction, **more):
            return await call("list_bgp_routes", device="r1", peer="192.0.2.2", direction=direction, **more)

        assert fields(await call("list_peers"), "remote_as", "local_as") == [(131092, 65001)]
        assert fields(await routes("advertised"), "as_path") == ["131092 7 64500"]
        assert await routes("received") == "r1 said: Inbound soft reconfiguration not enabled."
        assert (
            await routes("advertised", destination="::/0") == "r1 said: No such neighbor or address family."
        )


async def test_policy_rules_come_as_records(home):
    rules = [
        {"priority": 0, "src": "all", "table": "local"},
        {"priority": 100, "src": "10.1.0.0", "srclen": 16, "iif": "eth1", "table": "7"},
        {"priority": 90, "src": "all", "dst": "10.9.0.1", "action": "blackhole"},
        {"priority": 110, "src": "all", "fwmark": "0x1", "table": "7"},
    ]
    router = FakeRouter({"rule": parts({"routes": "[]", "rules": json.dumps(rules)})})
    async with router.running(home, "frr") as variables, in_process("frr", variables) as call:
        found = (await call("list_kernel_routes", destination="10.9.0.1"))["policy_rules"]
    assert found[1].pop("rule") == "priority 100 from 10.1.0.0/16 iif eth1 lookup 7"
    assert found[1] == {
        "device": "r1",
        "priority": 100,
        "source": "10.1.0.0/16",
        "arrives_on": "eth1",
        "table": "7",
    }
    assert (found[0]["destination"], found[0].keys() & {"source", "table", "has_other_terms"}) == (
        "10.9.0.1",
        set(),
    )
    assert found[2]["has_other_terms"]
