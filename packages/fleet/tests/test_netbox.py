"""What needs no real NetBox. tests/real/test_netbox.py holds each filter and field to one."""

import pytest

from netops_lab.apis.netbox import NetBoxApi, netbox_tables
from support.agents import NOW, fields, in_process

pytestmark = pytest.mark.anyio


@pytest.fixture
async def records():
    with NetBoxApi(netbox_tables(20, NOW)) as api:
        async with in_process("netbox", api.variables) as call:
            yield api, call


async def test_a_blank_or_unknown_name_never_gives_everything(records):
    _, call = records
    for tool in ("list_devices", "list_interfaces", "list_cables", "list_addresses"):
        assert "blank" in await call(tool, devices=[" "])
    assert "no device spelt ap-99" in await call("list_interfaces", devices=["ap-99"])
    partly = await call("list_interfaces", devices=["AP-1", "ap-99"])
    assert (fields(partly, "device"), partly["note"]) == (["ap-1"], "NetBox has no device spelt ap-99.")


async def test_contexts_are_not_asked_for_searched_or_shown_in_a_change(records):
    api, call = records
    assert (await call("list_devices", containing="pl4nted"))["total"] == 0
    assert all("context" not in request.query["fields"] for request in api.requests)
    assert fields(await call("list_changes"), "summary") == ["status: planned -> active; local_context_data"]


async def test_a_site_holds_the_vlans_and_prefixes_of_its_locations(records):
    api, call = records
    site = api.tables["dcim/sites"][0]
    on_floor = {"scope_type": "dcim.location", "scope": {"id": 5, "name": "Floor 1", "site": site}}
    api.tables["dcim/locations"] = [on_floor["scope"]]
    api.tables["ipam/vlan-groups"] = [{"id": 3, **on_floor}]
    api.tables["ipam/prefixes"].append({"id": 2, "prefix": "10.0.0.0/25", **on_floor})
    api.tables["ipam/vlans"] = [
        {"id": 1, "vid": 20, "name": "Residents", "site": site},
        {"id": 2, "vid": 20, "name": "Cameras", "group": {"id": 3}},
    ]
    assert fields(await call("list_vlans", site="Site 0"), "name") == ["Residents", "Cameras"]
    assert fields(await call("find_overlaps", site="Site 0"), "kind", "sites") == [
        ("prefix-overlap", ["Site 0"]),
        ("duplicate-vlan", ["Site 0"]),
    ]
    assert (await call("list_vlans", site="Site 1"))["total"] == 0


async def test_a_release_that_is_too_old_is_refused(records):
    api, call = records
    api.version = "4.1"
    assert "is NetBox 4.1, and 4.2 or later is needed" in await call("list_prefixes")
