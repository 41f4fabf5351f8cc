"""LibreNMS, against a stand-in that is written from its docs and source."""

from datetime import UTC, datetime, timedelta

import pytest

from netops_lab.apis.librenms import LibreNmsApi, librenms_device, librenms_tables, librenms_time
from netops_lab.apis.samples import PLANTED
from netops_lab.loopback import Response
from support.agents import fields, in_process

pytestmark = pytest.mark.anyio
TOOLS = (
    *("list_devices", "list_ports", "list_links", "list_sensors"),
    *("list_alerts", "list_alert_history", "list_events", "read_syslog"),
)


def ago(**span):
    return datetime.now(UTC).replace(microsecond=0) - timedelta(**span)


@pytest.fixture
def api():
    with LibreNmsApi(librenms_tables(40, ago(minutes=5))) as api:
        yield api


@pytest.fixture
async def call(api):
    async with in_process("librenms", api.variables | {"LIBRENMS_CACHE_S": "0"}) as call:
        yield call


def ap_1(api):
    """The device that has a row in every table."""
    return api.tables["devices"][1]


@pytest.mark.parametrize("tool", TOOLS)
async def test_a_device_or_a_site_gets_only_its_own_rows_and_an_unknown_one_none(api, call, tool):
    assert "has no device discover" in await call(tool, devices=["discover"])
    assert "no location called Site" in await call(tool, site="Site")
    assert {request.path for request in api.requests} == {"/api/v0/devices"}
    key = "name" if tool == "list_devices" else "device"
    assert fields(await call(tool, devices=["AP-1"]), key) == ["ap-1"]
    assert "ap-1" in fields(await call(tool), key)
    assert "ap-1" not in fields(await call(tool, site="site 1"), key)


async def test_a_device_has_its_plainest_name_that_is_its_own(api, call):
    api.tables["devices"] = [
        librenms_device(
            1, "192.0.2.1", "Oak Court, rack 2 [51.5, -0.1]", ago(), sysName="sw-1", display="{{ $ip }}"
        ),
        librenms_device(2, "sw-2.example.net", "Oak Court", ago()),
        librenms_device(3, "192.0.2.3", "Oak Court Annex", ago(), sysName="mikrotik"),
        librenms_device(4, "192.0.2.4", "", ago(), sysName="mikrotik"),
    ]
    assert fields(await call("list_devices", site="oak court"), "name", "site") == [
        ("sw-1", "Oak Court, rack 2"),
        ("sw-2.example.net", "Oak Court"),
    ]
    assert fields(await call("list_devices", devices=["sw-2", "192.0.2.1"]), "name") == [
        "sw-1",
        "sw-2.example.net",
    ]
    assert "could be 192.0.2.3, 192.0.2.4" in await call("list_ports", devices=["MikroTik"])


@pytest.mark.parametrize(
    ("row", "state", "gap"),
    [
        ({"status": 0}, "disconnected", "as down or disabled"),
        ({"disabled": "1"}, "disabled", "as down or disabled"),
        ({"last_polled": "2020-01-01 00:00:00"}, "unknown", "has not polled ap-1 lately"),
        ({"last_polled": None}, "unknown", "has not polled ap-1 lately"),
    ],
)
async def test_old_readings_are_a_gap_and_not_health(api, call, row, state, gap):
    ap_1(api).update(row)
    assert fields(await call("list_devices", devices=["ap-1"]), "state") == [state]
    for tool in ("list_ports", "list_sensors"):
        answer = await call(tool, devices=["ap-1"])
        assert (answer["total"], gap in answer["gaps"][0]) == (0, True)


async def test_times_are_in_its_own_zone_and_a_wrong_one_shows(api):
    async with in_process("librenms", api.variables | {"LIBRENMS_TIMEZONE": "Asia/Tokyo"}) as call:
        assert "LIBRENMS_TIMEZONE" in (await call("list_alerts"))["gaps"][0]
        api.tables["syslog"][0]["timestamp"] = "2026-03-01 09:30:00"
        lines = await call("read_syslog", since="2026-03-01T00:00Z", until="2026-03-01T01:00Z")
        assert fields(lines, "time", "severity") == [("2026-03-01T00:30:00Z", "warning")]
    async with in_process("librenms", api.variables | {"LIBRENMS_TIMEZONE": "Tokyo"}) as call:
        assert "is no time zone" in await call("list_alerts")


async def test_ports_and_their_links(api, call):
    down = {"ifOperStatus": "lowerLayerDown", "ifAdminStatus": "up", "device_id": 2}
    api.tables["ports"] += [
        down
        | {"port_id": 2, "ifDescr": "Gi0/2", "ifAlias": "tower", "ifSpeed": "1000000000", "ifInErrors": "7"},
        down | {"port_id": 3, "ifName": "Gi0/3", "disabled": 1},
    ]
    assert fields(
        await call("list_ports", devices=["ap-1"]), "port", "up", "label", "speed_mbps", "errors"
    ) == [
        ("Gi0/2", False, "tower", 1000, 7),
        ("eth0", True, None, None, None),
        ("Gi0/3", None, None, None, None),
    ]
    assert fields(await call("list_ports", ports=["eth0"]), "port") == ["eth0"]
    assert fields(await call("list_links"), "device", "port", "peer", "peer_port") == [
        ("ap-1", "eth0", "ap-0", "eth1")
    ]


async def test_only_its_own_404_is_an_empty_list(api, call):
    api.tables["sensors"] = []
    assert (await call("list_sensors"))["total"] == 0
    api.intercept = lambda request: Response(404, b"Not Found") if "sensors" in request.path else None
    assert "HTTP 404" in await call("list_sensors")


async def test_sensors_past_a_limit_come_first(api, call):
    def sensor(group, value, **limits):
        return {"device_id": 2, "sensor_class": group, "sensor_descr": "A", "sensor_current": value, **limits}

    api.tables["sensors"] += [
        sensor("state", 3),
        sensor("dbm", "-22", sensor_limit=2, sensor_limit_low_warn=-20, sensor_limit_low=-25),
        sensor("fanspeed", 0, sensor_limit=9000, sensor_limit_low=800),
        sensor("voltage", 0, sensor_limit_low=44, sensor_deleted=1),
    ]
    assert fields(await call("list_sensors"), "kind", "name", "value", "limit", "state") == [
        ("state", "A (fanspeed)", 0, 800, "critical"),
        ("light", "A", -22, -25, "warning"),
        ("temperature", "Board", 41, 60, "ok"),
        ("state", "A (state)", 3, None, None),
    ]


async def test_an_acknowledged_alert_is_open_and_began_when_it_was_raised(api, call):
    began, key = ago(days=6), {"device_id": 3, "rule_id": 2}
    api.tables["rules"] += [
        {"id": 2, "name": "Device Down", "severity": "critical"},
        {"id": 3, "disabled": 1},
    ]
    now = {"timestamp": librenms_time(ago(hours=1))}
    api.tables["alerts"] += [
        {"id": 2, "state": 2, **key, **now},
        {"id": 3, "state": 1, "device_id": 3, "rule_id": 3, **now},
        {"id": 4, "state": 0, "device_id": 4, "rule_id": 2, **now},
    ]
    api.tables["alertlog"] += [
        {"id": id, "state": state, "time_logged": librenms_time(time), **key}
        for id, state, time in [(2, 1, ago(days=9)), (3, 0, ago(days=8)), (4, 1, began), (5, 3, ago(days=2))]
    ]
    alerts = await call("list_alerts")
    assert fields(alerts, "name", "severity", "acknowledged") == [
        ("Device Down", "high", True),
        ("Port errors", "warning", False),
    ]
    assert datetime.fromisoformat(alerts["items"][0]["started"]) == began
    assert fields(await call("list_alerts", containing="errors"), "device") == ["ap-1"]
    api.tables["alerts"][0]["state"] = 0
    history = await call("list_alert_history", since=ago(days=10).isoformat())
    assert fields(history, "name", "active", "repeats") == [
        ("Device Down", True, 2),
        ("Port errors", False, None),
    ]


async def test_events_have_kinds_and_a_log_that_is_cut_says_so(api, call):
    def event(type, message, minutes):
        return {
            "device_id": 2,
            "type": type,
            "message": message,
            "datetime": librenms_time(ago(minutes=minutes)),
        }

    api.tables["eventlog"] = [
        event("down", "Device status changed to Down from icmp check.", 1),
        event("interface", "ifOperStatus: up -> down", 2),
        event("interface", "ifAdminStatus: up -> down", 3),
    ]
    assert fields(await call("list_events"), "kind") == ["lost_contact", "other", "change"]
    api.tables["eventlog"] += [event("system", "noise", 9)] * 2000
    cut = await call("list_events", kinds=["lost_contact"])
    assert (cut["total"], cut["gaps"][0][:12]) == (1, "3 more lines")


async def test_a_community_in_a_log_is_neither_shown_nor_found(call):
    assert fields(await call("read_syslog", containing="refused"), "message") == ["refused [hidden]"]
    assert fields(await call("list_events"), "message") == ["Tried [hidden]"]
    assert (await call("read_syslog", containing=PLANTED[:4]))["total"] == 0
