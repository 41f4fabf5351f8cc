"""Gauges, logs and probes of RouterOS, Junos and the controllers."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from netops_fleet.openwifi.state import sensors_of as openwifi_sensors
from netops_fleet.unifi.classic import slim
from netops_fleet.unifi.sensors import sensors_of as unifi_sensors
from netops_lab.apis.routeros import RouterOsApi
from support.agents import fields, in_process
from support.shared import recording
from support.ssh import FakeRouter
from support.systems import routeros_variables

pytestmark = pytest.mark.anyio
DENIED = "<rpc-error><error-severity>error</error-severity><error-message>permission denied</error-message></rpc-error>"


def test_a_recorded_switch_has_its_gauges():
    row = json.loads(recording("unifi/device-usw.json"), object_hook=slim)
    found = {each.kind: (each.value, each.limit) for each in unifi_sensors("sw", row.get("data", [row])[0])}
    assert (found["cpu"], found["memory"], found["temperature"]) == ((59.3, None), (50.1, None), (43, None))
    assert found["power"][1] == 222


def test_an_access_points_caches_count_as_free():
    state = json.loads(recording("openwifi/state-nat_stats.json"))
    assert [(each.kind, each.value) for each in openwifi_sensors("ap", state)] == [("memory", 42.6)]


@pytest.mark.slow
async def test_a_recorded_junos_router_has_its_gauges(home):
    names = "route-engine", "environment", "interface-optics-diagnostics"
    replies = {f"get-{n}-information": recording(f"junos/get-{n}-information.normal.xml") for n in names}
    replies["get-system-storage"] = "".join(
        f"<filesystem><used-percent>{used}</used-percent><mounted-on>{place}</mounted-on></filesystem>"
        for used, place in ((100, "/dev"), (104, "/var"))
    )
    async with (
        FakeRouter(replies).running(home, "junos") as variables,
        in_process("junos", variables) as call,
    ):
        found = fields(await call("list_sensors", limit=100), "name", "value")
    assert found[:3] == [
        ("disk /var", 104),
        ("routing engine's memory", 55),
        ("routing engine's processor", 3),
    ]
    assert {("FPC 0 CPU", 36), ("light on xe-0/0/0", -3.42)} <= set(found)


@pytest.mark.slow
async def test_junos_reads_its_log_and_the_reason_for_a_closed_session_if_it_may(home):
    time = f"{datetime.now(UTC) - timedelta(minutes=5):%b %e %T}"
    router = FakeRouter(
        {
            "get-bgp-neighbor-information": "<bgp-peer><peer-address>192.0.2.2</peer-address>"
            "<peer-state>Idle</peer-state><last-error>Cease</last-error></bgp-peer>",
            "get-log": f"""<file-content>
{time}  r1 mgd[7]: UI_CMDLINE_READ_LINE: User 'a', command 'set snmp community hunter2'
{time}  r1 rpd[9]: %DAEMON-4: NOTIFICATION received from 192.0.2.2 (External AS 2): code 6 (Cease) subcode 1 (x)
</file-content>""",
        }
    )
    async with router.running(home, "junos") as variables, in_process("junos", variables) as call:
        assert fields(await call("read_log"), "severity") == ["warning"]
        said = "Notification received: Cease/Maximum Number of Prefixes Reached"
        assert fields(await call("list_peers"), "last_error") == [said]
        router.replies["get-log"] = DENIED
        assert fields(await call("list_peers"), "last_error") == ["Cease"]
        refused = await call("read_log")
    assert "a log that this account may read on r1" in refused["note"]
    assert "gaps" not in refused


@pytest.mark.slow
async def test_junos_probes_carry_their_dscp(home):
    hops = "<hop><probe-result><ip-address>192.0.2.1</ip-address><rtt>1500</rtt></probe-result></hop><hop/>"
    router, asked = FakeRouter({"traceroute": hops}), {"device": "r1", "target": "192.0.2.9", "dscp": 46}
    async with router.running(home, "junos") as variables, in_process("junos", variables) as call:
        found = fields(await call("traceroute", **asked), "hop", "address", "rtt_ms")
        await call("ping", **asked)
    assert found == [(1, "192.0.2.1", 1.5), (2, None, None)]
    assert sum("<tos>184</tos>" in request for request in router.heard) == 2


async def test_routeros_traces_by_size_and_dscp_and_gives_the_last_table(home):
    first = {"address": "192.0.2.1", "last": "0.4"}
    table = [first | {".section": "0"}, first | {".section": "1"}, {".section": "1", "last": "timeout"}]
    with RouterOsApi("r1", {"tool/traceroute": table}, lambda _: []) as api:
        async with in_process("mikrotik", routeros_variables(home, api)) as call:
            hops = await call("traceroute", device="r1", target="192.0.2.9", size=1400, dscp=46)
    assert fields(hops, "hop", "address", "rtt_ms") == [(1, "192.0.2.1", 0.4), (2, None, None)]
    assert api.requests[-1].body.items() >= {"size": "1400", "dscp": "46", "count": "1"}.items()


@pytest.mark.parametrize(("load", "busiest"), [("40", None), ("100", "dns")])
async def test_routeros_runs_its_profiler_only_for_a_saturated_core(home, load, busiest):
    menus = {
        "system/resource": [json.loads(recording("mikrotik/rest-system_resource_hap_ax2.json"))],
        "system/resource/cpu": [{"cpu": "cpu0", "load": "2"}, {"cpu": "cpu1", "load": load}],
        "tool/profile": [{"name": "total", "usage": "99"}, {"name": "dns", "usage": "71"}],
    }
    with RouterOsApi("r1", menus, lambda _: []) as api:
        async with in_process("mikrotik", routeros_variables(home, api)) as call:
            found = fields(await call("list_sensors"), "name", "value", "busiest")
    assert found == [
        ("processor core cpu1", float(load), busiest),
        ("memory", 34.3, None),
        ("disk", 30.7, None),
        ("processor", 7, None),
    ]
    assert any(request.method == "POST" for request in api.requests) == bool(busiest)
