import copy
import json

import pytest

from netops_lab.loopback import Response
from support.agents import InProcess, diagnose, fields, in_process, toolbox_of
from support.shared import recording
from support.systems import system_behind

pytestmark = pytest.mark.anyio
SERIAL, AP = "02005e000001", {"devices": ["ap-1"]}


@pytest.fixture
async def cloud(home):
    async with (
        system_behind("openwifi", home) as (api, variables),
        in_process("openwifi", variables | {"OPENWIFI_CACHE_S": "0"}) as call,
    ):
        yield api, call


def report(api, *states):
    api.data.history[SERIAL, "statistics"] = [
        {"recorded": at, "data": state} for at, state in enumerate(states)
    ]


@pytest.mark.parametrize(
    ("name", "radios", "uplink"),
    [
        ("bridge2", [("2.4 GHz", 1, 1), ("5 GHz", 36, 8)], (True, 1000, True)),
        ("bridge", [("2.4 GHz", 11, 2), ("5 GHz", 36, 8)], (None, None, None)),
        ("nat", [("2.4 GHz", 1, 0), ("5 GHz", 157, 0)], (None, None, None)),
    ],
)
async def test_recorded_states(cloud, name, radios, uplink):
    api, call = cloud
    report(api, json.loads(recording(f"openwifi/state-{name}_stats.json")))
    found = await call("list_radios", **AP)
    assert sorted(fields(found, "band", "channel", "clients")) == radios
    assert fields(found, "airtime_pct") == [None, None]  # one sample of a running total says nothing of now
    assert fields(await call("list_uplinks", **AP), "up", "speed_mbps", "full_duplex") == [uplink]
    assert (await call("list_clients", **AP))["total"] == sum(clients for *_, clients in radios)


async def test_airtime_is_what_grew_between_two_samples(cloud):
    api, call = cloud
    earlier = json.loads(recording("openwifi/state-bridge2_stats.json"))
    later = copy.deepcopy(earlier)
    for key, grown in {"active_ms": 60_000, "busy_ms": 54_000, "transmit_ms": 6000}.items():
        later["radios"][0][key] += grown
    report(api, earlier, json.dumps(later))
    assert fields(await call("list_radios", **AP), "airtime_pct", "own_airtime_pct")[0] == (90, 10)
    report(api, later, earlier)  # it restarted
    assert fields(await call("list_radios", **AP), "airtime_pct") == [None, None]
    client = await call("list_clients", **AP, text="1C-12-B0-97-F2-57 is slow")
    assert fields(client, "signal_dbm", "ssid", "channel") == [(-80, "petunia", 36)]


async def test_a_recorded_configuration_and_one_that_differs(cloud):
    api, call = cloud
    text = recording("openwifi/config-dual-ssid-nat.json")
    for device in api.data.devices:
        device["configuration"] = json.loads(text)
    api.data.devices[1]["configuration"]["interfaces"][1]["ssids"][1]["encryption"]["key"] = "the old key"
    found = await call("list_networks", site="Site 0")
    assert [(name, detail["devices"]) for name, detail in fields(found, "name", "detail")] == [
        ("OpenWifi_2GHz", 10),
        ("OpenWifi_5GHz", 9),
        ("OpenWifi_5GHz", 1),
    ]
    first, second, third = fields(found, "secret")
    assert first == second != third


async def test_what_is_planned_and_what_is_seen(cloud):
    api, call = cloud
    del api.data.devices[2], api.data.inventory[3]
    assert fields(await call("list_devices", site="Site 0", state="not_online"), "name", "state") == [
        ("ap-7", "disconnected"),
        ("ap-2", "unadopted"),
    ]
    assert fields(await call("find_devices", text="02:00:5E:00:00:03"), "detail") == [
        {"not_in_inventory": True}
    ]
    assert fields(await call("list_firmware", **AP), "days_behind", "latest") == [(90, "v4.1")]
    assert fields(await call("list_health", **AP), "status", "detail") == [
        ("warning", {"sanity": 60, "failed": ["up0v0 dhcp"]})
    ]
    assert fields(await call("list_commands", **AP), "action", "failed") == [("configure", True)]
    assert (await call("list_certificates", **AP))["counts"] == {"unknown": 1}
    assert "no statistics" in (await call("list_radios"))["gaps"][0]


async def test_an_expired_login_is_renewed_once(cloud):
    api, call = cloud
    await call("list_venues")
    api.expire_logins()
    assert (await call("list_venues"))["total"] == 2
    api.intercept = lambda request: (
        Response(403, {"ErrorCode": 9}) if request.path.endswith("/venue") else None
    )
    assert "403" in await call("list_venues")
    assert sum(request.path.endswith("/oauth2") for request in api.requests) == 3


async def test_the_token_does_not_follow_a_discovered_address_to_another_host(cloud):
    api, call = cloud
    elsewhere = {"endpoints": [{"type": "owprov", "uri": f"http://localhost:{api.port}"}]}
    api.intercept = lambda request: Response(200, elsewhere) if "Endpoints" in request.path else None
    assert "OPENWIFI_OWPROV_URL" in await call("list_venues")
    assert len(api.requests) == 2


async def test_the_playbooks_need_no_new_check_for_it(cloud):
    toolbox = toolbox_of("openwifi", cloud[0].variables)
    diagnosis = await diagnose("An AP is down at Site 0", tools=InProcess(toolbox, "openwifi"))
    await toolbox.aclose()
    assert (diagnosis.root_cause.entities, diagnosis.confidence) == (["ap-7"], "medium")
