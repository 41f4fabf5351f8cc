"""The devices that Nautobot, NetBox and LibreNMS give to the inventory."""

from importlib import import_module

import pytest

from netops_fleet.kit import Environment, FleetError
from netops_lab.apis.librenms import LibreNmsApi, librenms_tables
from netops_lab.apis.nautobot import NautobotApi
from netops_lab.apis.netbox import NetBoxApi, netbox_tables
from netops_lab.apis.samples import PLANTED, nautobot_tables
from netops_lab.loopback import Response
from support.agents import NOW

pytestmark = pytest.mark.anyio


def nautobot(count):
    tables = nautobot_tables(count, NOW)
    first, second, *_ = tables["dcim/devices"]
    first["status"] = {"id": "p", "name": "Planned"}
    second["primary_ip6"] = {"id": "a", "host": "2001:db8::1"}
    second["platform"] = {"id": "o", "name": "Cisco IOS", "network_driver": "cisco_ios"}
    return NautobotApi(tables)


def netbox(count):
    api = NetBoxApi(netbox_tables(count, NOW))
    api.tables["dcim/devices"][0]["status"] = {"value": "planned", "label": "Planned"}
    api.max_page_size = count // 3
    return api


def librenms(count):
    tables = librenms_tables(count, NOW)
    first, second, *_ = tables["devices"]
    first["disabled"] = 1
    second |= {"hostname": "ap-1.example.net", "display": "ap-1", "ip": None, "status": 0}
    return LibreNmsApi(tables)


async def every_device(system, variables):
    id = system.__name__
    return await import_module(f"netops_fleet.{id}.estate").every_device(Environment(id, variables))


@pytest.mark.parametrize(
    ("system", "ip", "platform"),
    [
        (nautobot, "2001:db8::1", "cisco_ios"),
        (netbox, "10.0.1.1", "openwrt"),
        (librenms, "ap-1.example.net", "routeros"),
    ],
)
@pytest.mark.parametrize("count", [20, pytest.param(3000, marks=pytest.mark.slow)])
async def test_all_that_are_in_service_come_with_no_secret(system, ip, platform, count):
    with system(count) as api:
        found = await every_device(system, api.variables)
    assert [device.name for device in found] == [f"ap-{n}" for n in range(1, count)]
    assert (found[0].ip, found[0].site, found[0].detail) == (ip, "Site 0", {"platform": platform})
    assert PLANTED not in repr(found)


@pytest.mark.parametrize("system", [nautobot, netbox, librenms])
@pytest.mark.parametrize(
    ("response", "expected"),
    [
        (Response(200, {}), "no list of data"),
        (Response(200, {"results": [{"x": PLANTED}], "devices": [{"x": PLANTED}]}), "unknown form"),
        (Response(401, {}), "refused the login"),
    ],
)
async def test_a_bad_reply_is_an_error_and_never_an_empty_estate(system, response, expected):
    with system(10) as api:
        api.intercept = lambda _: response
        with pytest.raises(FleetError, match=expected):
            await every_device(system, api.variables)
