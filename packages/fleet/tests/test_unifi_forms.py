"""What newer consoles and the Integration API say, of which there is no recording."""

from datetime import timedelta

import pytest

from netops_lab.unifi.server import UnifiController
from support.agents import NOW, fields, in_process
from support.sites import SmallSite, row, verdict

pytestmark = pytest.mark.anyio


async def by_key(data, tool="list_devices", **arguments):
    with UnifiController([data]) as controller:
        controller.key_opens_own_api = False
        variables = {
            "UNIFI_URL": controller.url,
            "UNIFI_API_KEY": controller.api_key,
            "UNIFI_READONLY": "false",
        }
        async with in_process("unifi", variables) as call:
            answer = await call(tool, **arguments)
    assert controller.writes == []
    return answer


def gateways(devices):
    return [name for name, kind in fields(devices, "name", "kind") if kind == "gateway"]


async def test_a_dead_console_that_serves_as_an_access_point_is_no_gateway():
    site, plain = SmallSite().kill("ap-gym"), SmallSite().kill("ap-gym")
    site["ap-gym"].is_express = site["gw-1"].is_express = True
    found = await verdict(site, "APs are down")
    assert (found, found[1]) == (await verdict(plain, "APs are down"), ["ap-gym"])
    with UnifiController([site.data()]) as controller:
        async with in_process("unifi", controller.variables) as call:
            assert gateways(await call("list_devices")) == ["gw-1"]


@pytest.mark.parametrize(
    "model",
    [
        "UCG Fiber",
        "UDM Pro",
        "UniFi Dream Machine PRO SE",
        "UDR7",
        "UXG-Lite",
        "EFG",
        "Gateway Max",
        "UX7",
        "UDM-Beast",
    ],
)
async def test_a_gateway_is_known_by_its_model_in_the_integration_api(model):
    site = SmallSite()
    site["ap-gym"].is_express = True
    data = site.data()
    row(data, "gw-1")["model"], row(data, "ap-pool")["model"] = model, "UDM-B"
    devices = await by_key(data)
    assert gateways(devices) == ["gw-1"]
    assert dict(fields(devices, "name", "kind"))["ap-gym"] == "access_point"


async def test_an_offline_express_that_forgot_its_uplink_is_not_taken_for_the_gateway():
    site = SmallSite().kill("ap-gym")
    site["ap-gym"].is_express = site["gw-1"].is_express = True
    data = site.data()
    data.devices.reverse()
    row(data, "ap-gym")["last_uplink"] = {}
    assert gateways(await by_key(data)) == ["gw-1"]
    data.devices.remove(row(data, "gw-1"))  # as if it were another vendor's
    assert gateways(await by_key(data)) == []


async def test_an_offline_dream_router_beside_a_working_gateway_is_an_access_point():
    data = SmallSite().kill("ap-gym").data()
    row(data, "ap-gym").update(model="UDR7", last_uplink={})
    assert gateways(await by_key(data)) == ["gw-1"]


async def test_a_gateway_with_no_id_keeps_its_place_and_takes_no_command():
    data = SmallSite().kill("gw-1").data()
    del row(data, "gw-1")["_id"]
    devices = await by_key(data)
    assert fields(devices, "name", "kind", "behind_disconnected")[0] == ("gw-1", "gateway", 11)
    assert "gives this device no id" in await by_key(data, "restart_device", device="gw-1")
    row(data, "gw-1")["mac"] = ""
    devices = await by_key(data)
    assert (devices["total"], gateways(devices)) == (12, ["gw-1"])


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("DEVICE_RECONNECTED_SEVERAL_TIMES", ("flapping", ["sw-2"], "medium")),
        ("DEVICE_RECONNECTED", "no_fault_found"),
    ],
)
async def test_the_controllers_own_notice_of_flapping(key, expected):
    site = SmallSite()
    data = site.data()
    data.system_log = [
        {
            "key": key,
            "timestamp": int((NOW - timedelta(minutes=10)).timestamp() * 1000),
            "message_raw": "{DEVICE} is back.",
            "parameters": {"DEVICE": {"id": site["sw-2"].mac, "name": "sw-2"}},
        }
    ]
    assert await verdict(data, "wifi keeps dropping") == expected
