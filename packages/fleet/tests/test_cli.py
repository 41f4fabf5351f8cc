"""cli-mcp against stand-ins that give replies written from the documented forms."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from netops_lab.apis.samples import PLANTED
from support.agents import fields, in_process
from support.cisco import FakeCli, running
from support.cisco_replies import CODES, REPLIES, THEN

pytestmark = pytest.mark.anyio


@asynccontextmanager
async def device(home, platform, replies=None, **variables):
    fake = FakeCli(platform, REPLIES[platform] | (replies or {}))
    async with running(home, fake) as inventory, in_process("cli", inventory | variables) as call:
        yield fake, call
    assert fake.writes == []


def ways(answer):
    return {
        (route.get("table"), route["prefix"]): [tuple(hop.values()) for hop in route.get("next_hops", ())]
        for route in answer["items"]
    }


async def test_an_ios_switch_is_read_through_one_shell(home):
    async with device(home, "ios") as (fake, call):
        ports, hosts = await asyncio.gather(call("list_ports"), call("list_hosts", ip="10.0.10.9"))
        by_name = {port["port"].removeprefix("GigabitEthernet"): port for port in ports["items"]}
        assert "gaps" not in ports
        assert by_name["0/1"]["addresses"] == ["192.0.2.1/30", "2001:db8::1/64"]
        assert [by_name["0/1"][key] for key in ("errors", "packets", "drops", "speed_mbps")] == [
            8,
            100,
            4,
            1000,
        ]
        assert (by_name["0/2"]["blocked"], by_name["0/2"]["untagged_vlan"]) == ("err-disabled", 10)
        assert (by_name["0/3"]["blocked"], by_name["0/3"]["vlans"]) == ("blocking", [10, 11, 12, 20])
        assert (by_name["0/4"]["enabled"], by_name["Vlan10"]["vrf"]) == (False, "blue")
        assert fields(hosts, "source", "port") == [("arp", "Vlan10"), ("bridge", "GigabitEthernet0/3")]
        assert fields(await call("list_hosts", ip="192.0.2.2"), "reachable") == [False]
        assert fields(await call("list_devices"), "model", "firmware") == [("WS-C3750X-24", "15.2(4)E10")]
        assert fields(await call("list_vlans"), "vlan", "ports") == [(10, ["GigabitEthernet0/2"])]
        assert fields(await call("list_optics"), "port", "rx_dbm") == [("GigabitEthernet0/1", -27.5)]
        assert fields(await call("list_neighbors"), "peer", "peer_port") == [("sw2", "GigabitEthernet0/24")]
        assert fields(await call("list_sensors"), "kind", "value") == [("cpu", 93), ("memory", 25)]
        trees = fields(await call("list_spanning_trees"), "vlan", "root", "changes", "last_change_s")
        assert trees == [(10, "02:00:5e:00:00:99", 12, 65)]
        log = fields(await call("read_log"), "time", "kind", "severity")
        assert log == [(f"{THEN:%FT%T}Z", "lost_contact", "error")]
    assert len(fake.shells) == 1


async def test_ios_routes_lead_to_a_port_or_a_tunnel(home):
    async with device(home, "ios") as (_, call):
        found = ways(await call("list_routes"))
        assert found[None, "0.0.0.0/0"] == [("192.0.2.2", "GigabitEthernet0/1")]
        assert [via for via, _ in found[None, "198.51.100.0/25"]] == ["192.0.2.2", "192.0.2.6"]
        assert found["blue", "10.0.20.0/24"] == [("198.51.100.7", "main")]
        assert fields(await call("list_routes", destination="198.51.100.200"), "action") == [
            "drop",
            "forward",
        ]
        assert list(ways(await call("list_routes", destination="10.0.10.9", vrf="blue"))) == [
            ("blue", "10.0.10.0/24")
        ]
        assert "no VRF red" in await call("list_routes", vrf="red")
        six = ways(await call("list_routes", destination="2001:db8:9::1"))
        assert six == {(None, "::/0"): [("2001:db8::2", "GigabitEthernet0/1")]}


async def test_a_full_table_is_never_listed(home):
    def entry(prefix, source, path):
        return f'Routing entry for {prefix}\n  Known via "{source}", distance 20, metric 0\n  Routing Descriptor Blocks:\n  * {path}\n      Route metric is 0'

    replies = {
        "show ip route summary": "Route Source    Networks    Subnets\nTotal           300000      650000",
        "show ip route 203.0.113.9": entry(
            "203.0.113.0/24", "bgp 64500", "192.0.2.2, from 192.0.2.2, 1d02h ago"
        ),
        "show ip route 192.0.2.2": entry(
            "192.0.2.0/30", "connected", "directly connected, via GigabitEthernet0/1"
        ),
        "show ip route 0.0.0.0": "% Network not in table",
        "show ip route vrf blue *": "\nRouting Table: blue\n% Network not in table",
    }
    async with device(home, "ios", replies) as (fake, call):
        found = await call("list_routes", destination="203.0.113.9")
        assert ways(found) == {(None, "203.0.113.0/24"): [("192.0.2.2", "GigabitEthernet0/1")]}
        assert "gaps" not in found
        assert "950000 routes" in await call("list_routes")
    assert "show ip route" not in fake.heard


async def test_ios_protocols_and_access_lists(home):
    async with device(home, "ios") as (_, call):
        bgp, stuck, full = (await call("list_peers"))["items"]
        assert (bgp["shutdown"], bgp["local_as"], bgp["detail"]["policy_in"]) == (
            True,
            64500,
            ["route-map FROM-PROVIDER"],
        )
        assert (stuck["up"], stuck["vrf"], full["up"]) == (False, "blue", True)
        learnt = await call("list_bgp_routes", device="r1", peer="192.0.2.2", direction="accepted")
        assert fields(learnt, "prefix", "as_path", "active") == [
            ("0.0.0.0/0", "64501", True),
            ("203.0.113.0/24", "64501 64502", True),
            ("203.0.113.0/24", "64503", False),
        ]
        assert sorted(fields(await call("list_firewall_rules"), "rule", "enabled", "packets")) == [
            ("10 deny 10.9.0.0, wildcard bits 0.0.255.255; saddr 10.9.0.0/16", False, None),
            ('10 deny tcp any host 192.0.2.1 eq bgp; iifname "GigabitEthernet0/1" daddr 192.0.2.1/32 dport bgp', True, 12),
            ('20 permit udp 10.0.0.0 0.255.255.255 any range 5000 5010; iifname "GigabitEthernet0/1" saddr 10.0.0.0/8 dport 5000-5010', True, None),
            ('implicit deny; iifname "GigabitEthernet0/1"', True, None),
        ]  # fmt: skip


async def test_the_configuration_comes_without_its_secrets(home):
    async with device(home, "ios") as (_, call):
        answer = await call("get_configuration", limit=50)
    assert "router bgp 64500" in fields(answer, "section")
    assert [line for each in answer["items"] for line in each["lines"] if PLANTED in line] == []


@pytest.mark.parametrize("platform", ["ios", "nxos", "eos"])
async def test_ospf_settings_are_in_the_words_of_frr(platform, home):
    async with device(home, platform) as (_, call):
        found = fields(await call("list_ospf_interfaces"), "area", "network_type", "dead_s", "neighbors")
    assert found == [("0.0.0.0", "POINTOPOINT", 40, 1)]


async def test_nxos(home):
    async with device(home, "nxos") as (_, call):
        ports = fields(await call("list_ports"), "port", "vrf", "blocked")
        assert ports == [("Ethernet1/1", "blue", None), ("Ethernet1/2", None, "err-disabled")]
        assert ways(await call("list_routes")) == {
            ("blue", "192.0.2.0/31"): [("Ethernet1/1",)],
            ("blue", "10.1.0.0/16"): [("192.0.2.0", "Ethernet1/1")],
            ("blue", "10.2.0.0/16"): [("10.255.0.2", "main")],
        }
        peers = await call("list_peers")
        assert fields(peers, "interface", "vrf", "up") == [("Ethernet1/1", "blue", True)]
        assert ("BGP on r1" in peers["note"], peers.get("gaps")) == (True, None)
        assert fields(await call("list_sensors"), "value") == [25, 7]


async def test_iosxr(home):
    async with device(home, "iosxr") as (_, call):
        assert fields(await call("list_ports"), "vrf", "detail") == [("blue", {"ip_mtu": 1500})]
        found = ways(await call("list_routes"))
    assert found[None, "10.255.0.2/32"] == [("192.0.2.6", "Bundle-Ether1")]
    assert found["blue", "10.2.0.0/16"] == [("10.255.0.2", "main")]


async def test_eos(home):
    async with device(home, "eos") as (_, call):
        ports = fields(await call("list_ports"), "blocked", "untagged_vlan")
        assert ports == [(None, None), ("err-disabled", None), ("discarding", 10)]
        assert fields(await call("list_peers"), "up", "shutdown", "remote_as") == [
            (False, True, 65546),
            (True, None, None),
        ]
        assert fields(await call("list_spanning_trees"), "is_root") == [True]
        assert fields(await call("list_optics"), "rx_dbm") == [-40]
        hosts = await call("list_hosts")
    assert fields(hosts, "mac") == ["02:00:5e:00:00:02"]
    assert "refused `show mac address-table | json`" in hosts["gaps"][0]


@pytest.mark.parametrize(
    ("platform", "typed", "received"),
    [
        ("ios", "ping vrf blue 192.0.2.2 repeat 3 timeout 1 size 1500 df-bit", 3),
        ("iosxr", "ping vrf blue 192.0.2.2 count 3 timeout 1 size 1500 donotfrag", 0),
        ("nxos", "ping 192.0.2.2 count 3 timeout 1 packet-size 1472 df-bit vrf blue", 2),
        ("eos", "ping vrf blue 192.0.2.2 repeat 3 timeout 1 size 1500 df-bit", 3),
    ],
)
async def test_ping(platform, typed, received, home):
    async with device(home, platform) as (fake, call):
        answer = await call(
            "ping", device="r1", target="192.0.2.2", vrf="blue", size=1500, dont_fragment=True
        )
    assert (fake.heard[-1], fields(answer, "sent", "received")) == (typed, [(3, received)])


@pytest.mark.parametrize(("answered", "sent"), [(0, 5), (5, 20)])
async def test_many_pings_follow_only_an_answer(answered, sent, home):
    replies = {
        "ping 192.0.2.2 repeat 5 timeout 1": f"Success rate is 0 percent ({answered}/5)",
        "ping 192.0.2.2 repeat 15 timeout 1": "Success rate is 100 percent (15/15)",
    }
    async with device(home, "ios", replies) as (_, call):
        assert fields(await call("ping", device="r1", target="192.0.2.2", count=20), "sent") == [sent]


@pytest.mark.parametrize("vrf", ["a\nreload", "a | redirect flash:x", "a;reload", "a?", "-f", "a\n"])
async def test_a_value_can_add_no_command(vrf, home):
    async with device(home, "ios") as (fake, call):
        assert isinstance(await call("ping", device="r1", target="192.0.2.2", vrf=vrf), str)
    assert fake.heard == []


async def test_nor_can_a_name_that_the_device_gave(home):
    listed = REPLIES["ios"]["show vrf"].replace("blue", "a;b?")
    async with device(home, "ios", {"show vrf": listed}) as (fake, call):
        assert "not one plain word" in (await call("list_routes"))["gaps"][0]
    assert not [line for line in fake.heard if ";" in line]


@pytest.mark.parametrize("said", ["Command authorization failed.", "% Permission denied for the role"])
async def test_a_refusal_is_never_an_empty_list(said, home):
    async with device(home, "ios", {"show access-lists": said, "show ip ospf neighbor": said}) as (_, call):
        assert said in await call("list_firewall_rules")
        peers = await call("list_peers")
    assert (peers["total"], said in peers["gaps"][0]) == (1, True)


@pytest.mark.parametrize(
    ("tool", "command"),
    [
        ("list_neighbors", "show cdp neighbors detail"),
        ("list_optics", "show interfaces transceiver"),
        ("list_peers", "show ip bgp all neighbor"),
        ("list_peers", "show ip ospf neighbor"),
        ("list_routes", "show ip route vrf blue"),
        ("list_firewall_rules", "show access-lists"),
    ],
)
async def test_what_cannot_be_parsed_is_a_gap_with_its_text(tool, command, home):
    async with device(home, "ios", {command: "Something quite new"}) as (_, call):
        assert "Something quite new" in (await call(tool))["gaps"][0]


@pytest.mark.parametrize("said", ["", CODES + "X 10.1.0.0/16 goes by a new way"])
async def test_a_main_table_that_is_not_understood_is_not_an_empty_one(said, home):
    async with device(home, "ios", {"show ip route": said}) as (_, call):
        assert "no known form" in await call("list_routes")


async def test_a_shell_that_hangs_or_is_closed_is_replaced(home):
    async def hang(process):
        process.stdout.write("  1 192.0.2.2 4 msec\r\n  2 ")
        await process.wait_closed()
        return ""

    async with device(home, "ios", {"traceroute *": hang}, CLI_TIMEOUT_S="0.7") as (fake, call):
        assert (await call("list_sensors"))["total"] == 2
        assert fields(await call("traceroute", device="r1", target="192.0.2.2"), "address") == ["192.0.2.2"]
        assert (await call("list_sensors"))["total"] == 2
        fake.shells[-1].exit(0)
        assert (await call("list_sensors"))["total"] == 2
    assert len(fake.shells) == 3


async def test_a_pager_and_configuration_mode_are_named(home):
    async def page(process):
        process.stdout.write("a line\r\n --More-- ")
        await process.wait_closed()
        return ""

    async with device(home, "ios", {"show logging": page}) as (fake, call):
        assert "terminal length 0" in await call("read_log")
        fake.prompt = "r1(config)#"
        assert "configuration mode" in await call("list_ports")
    assert "show interfaces" not in fake.heard
