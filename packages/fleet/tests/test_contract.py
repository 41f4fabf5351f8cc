"""What holds for every bundled server."""

import sys
import time
from importlib.metadata import version

import pytest

from netops_config.presets import load_presets
from netops_lab.apis.samples import PLANTED
from netops_lab.loopback import Response
from netops_mcp_client.fleet import Fleet
from netops_types.tools import PREVIEW_TOOL, ServerSpec
from support.agents import DRIVERS, in_process, toolbox_of
from support.ssh import parts
from support.systems import EVERY, LOG_LINE, OVER_HTTP, system_behind

pytestmark = pytest.mark.anyio

USER = {"of": "user", "name": "unit1", "attribute": "Cleartext-Password"}
VALUES = {
    **dict.fromkeys(["target", "peer", "destination"], "192.0.2.2"),
    **dict.fromkeys(["first", "second"], USER),
    **dict.fromkeys(["device", "router", "source", "src"], "r1"),
    **dict.fromkeys(["regex", "symbol", "layer"], "r"),
    "dst": "b",
    "intf": "Gi0/1",
    "block_type": "router bgp",
    "route_map": "M",
    "devices": ["ap-1"],
    "text": "A1",
    "username": "unit1",
    "subscriber": 1,
    "namespace": "wifi",
    "pod": "owgw-1",
    "direction": "accepted",
    "name": "web.example",
    "port": 80,
}
WRITES = {
    "unifi": ("restart_device", {"device": "ap-gym"}, "Restart ap-gym"),
    "openwifi": ("reboot_device", {"device": "ap-1"}, "Reboot ap-1 (02005e000001) at Site 0"),
    "nautobot": (
        "nautobot_update",
        {"device": "ap-1", "field": "status", "to": "Failed"},
        "'Active' to 'Failed'",
    ),
    "andrena": (
        "lift_suspension",
        {"service": 1},
        "(Payments overdue) of service 1, Fibre 100, for subscriber 1, who owes 40",
    ),
    "zabbix": ("acknowledge_problem", {"problem": 1, "message": "On it"}, "'Unreachable' on ap-1"),
    "kubectl": (
        "restart_deployment",
        {"namespace": "wifi", "deployment": "owgw"},
        "wifi/owgw, of which 0 of 1",
    ),
    "mikrotik": ("bounce_port", {"device": "r1", "port": "ether1"}, "ether1 of r1 (up)"),
    "frr": ("clear_bgp_peer", {"device": "r1", "peer": "192.0.2.2"}, "from r1 to 192.0.2.2 (AS 2, Active)"),
    "linux": ("bounce_port", {"device": "r1", "port": "eth0"}, "eth0 of r1 (up)"),
    "junos": ("clear_bgp_peer", {"device": "r1", "peer": "192.0.2.2"}, "from r1 to 192.0.2.2"),
    "template": ("start_self_test", {"name": "ups-1"}, "40% full"),
}


def arguments_for(id, schema):
    arguments = {name: VALUES[name] for name in schema.get("required", [])}
    if id == "unifi" and "device" in arguments:
        arguments["device"] = "sw-1"
    if id == "openwifi" and "site" in schema["properties"]:
        arguments["site"] = "Site 0"
    return arguments | ({"text": "A1"} if id == "andrena" and "text" in schema["properties"] else {})


@pytest.mark.readonly_contract
@pytest.mark.parametrize("id", EVERY)
async def test_the_default_binary_causes_no_write_and_gives_away_no_secret(id, home):
    async with system_behind(id, home) as (system, variables):
        program, switch = f"{sys.prefix}/bin/{id}-mcp", {f"{id.upper()}_READONLY": "false"}
        async with Fleet(
            [ServerSpec(id=id, command=(program,), env=variables | switch, start_timeout_s=120)]
        ) as fleet:
            tools = (await fleet.catalogue()).tools
            results = {
                tool.real_name: await fleet.call(tool, arguments_for(id, tool.input_schema)) for tool in tools
            }
    assert {tool.read_only for tool in tools} == {True}
    assert id == "template" or sorted(results) == load_presets()[id].lock.tools
    assert {
        name: result.text for name, result in results.items() if result.is_error or PLANTED in result.text
    } == {}
    assert system.writes == []


@pytest.mark.readonly_contract
@pytest.mark.parametrize("id", WRITES)
async def test_a_write_needs_the_switch_and_describes_itself_without_happening(id, home):
    name, arguments, words = WRITES[id]
    async with system_behind(id, home) as (system, variables):
        async with in_process(id, variables | {f"{id.upper()}_READONLY": "true"}) as call:
            assert "There is no tool" in await call(name, **arguments)
        async with in_process(id, variables | {f"{id.upper()}_READONLY": "false"}) as call:
            preview = await call(PREVIEW_TOOL, tool=name, arguments=arguments)
            assert words in preview["would"]
            assert system.writes == []
            assert (await call(name, **arguments))["accepted"] == preview["would"]
        assert len(system.writes) == (2 if id == "mikrotik" else 1)


@pytest.mark.parametrize(
    "preset", [p for p in load_presets().values() if p.package], ids=lambda preset: preset.id
)
def test_the_lock_and_the_preset_are_true_and_need_no_settings(preset):
    tools = toolbox_of(preset.id, {preset.switch: "false"}).tools
    reads = sorted(name for name, tool in tools.items() if not tool.writes and name != PREVIEW_TOOL)
    assert (preset.lock.version, preset.lock.tools) == (version("netops-agent"), reads)
    assert preset.lock.write_tools == sorted(name for name, tool in tools.items() if tool.writes)
    assert 5 <= len(reads) <= (30 if preset.driver else 15)
    assert {*preset.probes, *preset.capabilities.values()} <= set(reads)


@pytest.mark.readonly_contract
@pytest.mark.parametrize("id", [id for id in DRIVERS if "ping" in load_presets()[id].capabilities])
@pytest.mark.parametrize(
    "arguments",
    [
        {"target": "192.0.2.2\nconfigure"},
        {"target": "example.net;id"},
        {"target": "-f"},
        {"target": "fe80::1%x;y"},
        {"source": "-f"},
        {"device": "192.0.2.7"},
    ],
)
@pytest.mark.slow
async def test_only_an_address_and_an_inventory_device_are_taken(id, arguments, home):
    async with system_behind(id, home) as (system, variables), in_process(id, variables) as call:
        assert isinstance(await call("ping", **{"device": "r1", "target": "192.0.2.2"} | arguments), str)
    assert not (system.requests if id == "mikrotik" else system.heard)


@pytest.mark.parametrize("id", [id for id in OVER_HTTP if id != "template"])
@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (Response(200, b"<html>Please sign in</html>"), "web page"),
        (Response(302, b"", {"Location": "/login"}), "redirect"),
        (Response(503, b""), "itself is failing"),
        (Response(401, {}), "refused the"),
    ],
)
async def test_a_system_in_trouble_gives_an_error_that_names_it(id, response, expected, home):
    async with system_behind(id, home) as (system, variables), in_process(id, variables) as call:
        system.intercept = lambda _: response
        said = await call(load_presets()[id].probes[0])
    assert system.url in said
    assert expected in said


@pytest.mark.parametrize(
    ("id", "tool"),
    [
        ("mikrotik", "get_configuration"),
        ("mikrotik", "read_log"),
        ("junos", "get_configuration"),
        ("cli", "get_configuration"),
        ("cli", "read_log"),
        ("frr", "get_configuration"),
        ("frr", "read_log"),
        ("linux", "read_log"),
        ("syslog", "read_log"),
    ],
)
async def test_a_search_cannot_spell_out_a_secret(id, tool, home):
    async with system_behind(id, home) as (_, variables), in_process(id, variables) as call:
        assert (await call(tool, containing="e"))["total"] > 0
        assert (await call(tool, containing=PLANTED[:4]))["total"] == 0


async def test_what_was_not_read_or_is_not_running_is_said(home):
    async with system_behind("frr", home) as (router, variables), in_process("frr", variables) as call:
        router.replies["journalctl"] = parts({"journal": LOG_LINE * 2000})
        router.replies["neighbors json"] = "bgpd is not running"
        ruleset = "table inet t {\nchain c {\njump {\naccept\n}\ntcp dport 179 drop\n}\n}"
        router.replies["eval"] = parts({"nft": ruleset})
        assert "read only back to" in (await call("read_log"))["gaps"][0]
        assert "BGP on r1" in (await call("list_peers"))["note"]
        assert (await call("list_firewall_rules"))["items"][0]["rule"] == "tcp dport 179 drop"


async def test_a_router_that_is_silent_is_told_from_one_that_refuses(home):
    async with system_behind("mikrotik", home) as (router, variables):
        server = ServerSpec(
            id="mikrotik",
            command=load_presets()["mikrotik"].command(),
            env=variables | {"MIKROTIK_TIMEOUT_S": "0.5"},
            start_timeout_s=120,
        )
        async with Fleet([server]) as fleet:
            tool = next(tool for tool in (await fleet.catalogue()).tools if tool.real_name == "list_ports")
            router.intercept = lambda _: Response(401, {"detail": "no answer, timed out"})
            refused = await fleet.call(tool, {"devices": ["r1"]})
            router.intercept = lambda _: time.sleep(1)
            silent = await fleet.call(tool, {"devices": ["r1"]})
    assert [(each.is_error, each.failure) for each in (refused, silent)] == [
        (True, None),
        (True, "no_answer"),
    ]
