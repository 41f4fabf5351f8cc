import json
from datetime import timedelta

import pytest

from netops_fleet.unifi.tools import READ_TOOLS
from netops_lab.unifi.server import UnifiController
from support.agents import NOW, unifi_toolbox
from support.shared import recorded_site, unifi_rows
from support.sites import SmallSite, row

pytestmark = pytest.mark.anyio


async def call(sites, name, variables=None, **arguments):
    """The records, or the error's text."""
    with UnifiController(sites if isinstance(sites, list) else [sites]) as controller:
        toolbox = unifi_toolbox(controller.variables | (variables or {}))
        result = await toolbox.call(name, arguments)
        await toolbox.aclose()
    call.writes = [write.body for write in controller.writes]
    return result.text if result.is_error else json.loads(result.text)


def names(answer, key="name"):
    return [item.get(key) for item in answer["items"]]


async def test_causes_come_first_and_a_cut_list_says_so():
    site = SmallSite().kill("ap-gym", days=30).kill("sw-2").data()
    answer = await call(site, "list_devices", state="not_online", limit=2)
    assert (answer["total"], answer["omitted"], answer["counts"]["disconnected"]) == (6, 4, 6)
    assert names(answer) == ["sw-2", "ap-201"]
    assert names(answer, "cut_off_by") == [None, "sw-2"]


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        (
            "list_devices",
            {"site": "Oak Cort"},
            "There is no site 'Oak Cort'. The sites are: Oak Court, Elm Mill.",
        ),
        ("list_devices", {"devices": ["sw-core"]}, "Name a site."),
        ("list_devices", {"stat": "online"}, "no argument 'stat'. Did you mean 'state'?"),
        ("list_devices", {"site": "x\ny"}, "one line"),
        ("list_devices", {"limit": 0}, "limit"),
        ("list_ports", {"site": "oak-court", "device": "sw-cor"}, "Did you mean 'sw-core'?"),
    ],
)
async def test_a_wrong_argument_is_refused_with_the_right_one(tool, arguments, expected):
    assert expected in await call([SmallSite().data(), SmallSite("Elm Mill").data()], tool, **arguments)


async def test_what_a_lost_device_last_said_is_not_given_as_the_present():
    site = SmallSite().crowd("ap-gym").data()
    for name in ("ap-gym", "sw-2"):
        row(site, name)["state"] = 0
    assert "ap-gym" not in names(await call(site, "list_radios"), "device")
    assert set(names(await call(site, "list_ports", device="sw-2"), "up")) == {None}


async def test_a_switch_recalls_where_a_lost_device_was():
    site = SmallSite().kill("ap-gym").data()
    lost = row(site, "ap-gym")
    del lost["uplink"], lost["last_uplink"]
    row(site, "sw-1")["port_table"][1]["last_connection"] = {"mac": lost["mac"]}
    found = (await call(site, "list_devices", limit=1))["items"][0]
    assert (found["upstream"][0], found["upstream_port"]) == ("sw-1", 2)


async def test_namesakes_and_the_nameless_stay_apart():
    site = SmallSite().data()
    row(site, "ap-gym")["name"] = row(site, "ap-pool")["name"] = "U6 Lite"
    del row(site, "ap-lobby")["name"]
    found = names(await call(site, "find_devices", text="u6 lite and 0200.0000.0005"))
    assert found == ["02:00:00:00:00:05", "U6 Lite (02:00:00:00:00:06)", "U6 Lite (02:00:00:00:00:09)"]


@pytest.mark.parametrize("odd", [None, "", "n/a", [], {}, [None], -1, 1e300])
async def test_odd_values_in_any_field_break_no_tool(odd):
    site = SmallSite().kill("ap-gym").data()
    for rows in (site.devices[2:6], site.clients[:2], site.events, site.health, site.wlans):
        for each in rows:
            each |= dict.fromkeys(each.keys() - {"mac"}, odd)
    for port in row(site, "sw-core")["port_table"] + row(site, "ap-pool")["radio_table_stats"]:
        port |= dict.fromkeys(port, odd)
    with UnifiController([site]) as controller:
        toolbox = unifi_toolbox(controller.variables)
        needs = {"list_ports": {"device": "sw-core"}, "find_devices": {"text": "gym"}}
        results = [await toolbox.call(tool.name, needs.get(tool.name, {})) for tool in READ_TOOLS]
        await toolbox.aclose()
    assert [result.text for result in results if result.is_error] == []


async def test_the_system_log_is_read_in_pages_where_the_event_list_is_gone():
    site = SmallSite().data()
    device = {"DEVICE": {"id": row(site, "ap-gym")["mac"], "name": "ap-gym"}}
    entry = {"key": "DEVICE_UNREACHABLE", "message_raw": "{DEVICE} went offline.", "parameters": device}
    site.system_log = [entry | {"timestamp": (NOW.timestamp() - at) * 1000} for at in range(1, 701)]
    (event,) = (await call(site, "list_events", since=(NOW - timedelta(hours=1)).isoformat()))["items"]
    assert (event["kind"], event["repeats"], event["message"]) == (
        "lost_contact",
        700,
        "ap-gym went offline.",
    )
    assert call.writes == []


async def test_a_log_that_was_cut_short_of_the_window_is_a_gap():
    site = SmallSite().data()
    site.events = [{"key": "EVT_WU_Roam", "time": (NOW.timestamp() - at) * 1000} for at in range(3000)]
    since = NOW - timedelta(hours=1)
    oldest = f"{NOW - timedelta(seconds=2999):%H:%M:%S}"
    assert oldest in (await call(site, "list_events", since=since.isoformat()))["gaps"][0]


async def test_what_a_device_does_by_itself_is_no_change_and_a_cloud_gateway_is_a_gateway():
    site = SmallSite().data()
    keys = ["EVT_AP_Configured", "EVT_AP_ChannelChanged", "AP_CHANGED_CHANNELS", "EVT_SW_AutoReadopted"]
    site.events = [{"key": key, "time": NOW.timestamp() * 1000} for key in keys]
    found = await call(site, "list_events", since=(NOW - timedelta(hours=1)).isoformat())
    assert names(found, "kind") == ["change", "other", "other", "other"]
    site.devices[0]["type"] = "ucg"
    assert names(await call(site, "list_devices", kind="gateway")) == [site.devices[0]["name"]]


async def test_recorded_events_of_both_kinds():
    site = recorded_site()
    classic = await call(site, "list_events", since="2020-06-17T09:00", until="2020-06-17T10:00")
    assert names(classic, "kind") == ["client", "client"]
    site.system_log = unifi_rows("v2-system-log")
    messages = names(
        await call(site, "list_events", since="2026-08-01T00:00", until="2026-09-01T00:00"), "message"
    )
    assert "Lab-Phone has connected to Lab-AP." in messages
    assert "{MYSTERY_ROLE} did something to 198.51.100.7." in messages


async def test_the_recordings_traps():
    site = recorded_site()
    assert names(await call(site, "list_devices", devices=["switch"]), "upstream") == [None]  # its own uplink
    assert names(await call(site, "list_radios"), "retry_pct") == [None, 3.8]  # 108 retries of 183 packets
    assert names(await call(site, "list_ports", device="USG"), "port")[:2] == ["wan", "lan"]
    assert names(await call(site, "list_clients"), "signal_dbm") == [-61]  # not its rssi of 35
    idle = (await call(site, "list_ports", device="switch", ports=[2, 5]))["items"]
    assert [port["poe_on"] for port in idle] == [True, False]  # poe_enable is false on both


@pytest.mark.readonly_contract
async def test_only_the_admin_tools_write_and_only_with_the_switch_off():
    site, writable = SmallSite().data(), {"UNIFI_READONLY": "false"}
    assert not any(tool.writes for tool in READ_TOOLS)
    assert "no tool 'restart_device'" in await call(site, "restart_device", device="ap-gym")
    assert "no device 'gym'" in await call(site, "restart_device", writable, device="gym")
    assert "not giving power" in await call(site, "power_cycle_port", writable, device="ap-gym", port=1)
    assert call.writes == []
    await call(site, "restart_device", writable, device="10.0.0.6")
    assert call.writes == [{"cmd": "restart", "mac": "02:00:00:00:00:06", "reboot_type": "soft"}]
