"""A poll is older than a live reading. Beside the live systems, a LibreNMS that is behind changes no answer."""

import pytest

from netops_eval.bundled import BundledTools
from netops_lab.apis.librenms import LibreNmsApi, librenms_device, librenms_time
from netops_lab.isp.running import SYSTEMS, RunningIsp
from support.agents import diagnose
from support.isp import outcome, staged

pytestmark = pytest.mark.anyio


def last_poll(isp, *, is_up):
    """Of every device and one port of each, whatever they do now."""
    named = [(device.name, place.site.name) for place in isp.places for device in place.site.devices]
    devices = [
        librenms_device(id, f"10.9.{id // 256}.{id % 256}", site, isp.now, display=name, status=int(is_up))
        for id, (name, site) in enumerate(named, 1)
    ]
    port = {"ifName": "ether1", "ifAdminStatus": "up", "ifOperStatus": "up" if is_up else "down"}
    return {
        "devices": devices,
        "ports": [{"device_id": each["device_id"], "port_id": 1, **port} for each in devices],
    }


async def answers(isp, tables, question, *fleets):
    with RunningIsp(isp) as running, LibreNmsApi(tables) as api:
        found = []
        for ids in fleets:
            async with BundledTools(ids, running.variables | api.variables) as tools:
                found.append(await diagnose(question, tools=tools))
    return found


@pytest.mark.slow
@pytest.mark.parametrize("is_up", [True, False])
@pytest.mark.parametrize("question", [None, "what is down right now anywhere", "show ports on {gateway}"])
async def test_a_poll_that_is_behind_changes_no_answer(question, is_up):
    incident = staged("dead-switch")
    text = question.format(gateway=incident.place.gateway.name) if question else incident.ticket
    tables = last_poll(incident.isp, is_up=is_up)
    alone, both = await answers(incident.isp, tables, text, SYSTEMS, [*SYSTEMS, "librenms"])
    assert (outcome(both), both.summary, both.confidence) == (outcome(alone), alone.summary, "high")


@pytest.mark.slow
async def test_its_polls_earn_no_all_clear():
    incident = staged("dead-switch")
    tables = last_poll(incident.isp, is_up=True)
    (found,) = await answers(incident.isp, tables, incident.ticket, ["nautobot", "librenms"])
    assert found.status == "inconclusive"


@pytest.mark.slow
async def test_its_alert_from_a_ups_tells_a_power_cut_from_a_cut_cable():
    incident = staged("power-cut")
    tables, ups = last_poll(incident.isp, is_up=True), 9000
    tables["devices"].append(
        librenms_device(ups, incident.place.ups, incident.place.site.name, incident.isp.now)
    )
    tables["rules"] = [{"id": 1, "name": "UPS on battery", "severity": "critical"}]
    raised = librenms_time(incident.isp.ago(hours=1))
    tables["alerts"] = [{"id": 1, "device_id": ups, "rule_id": 1, "state": 1, "timestamp": raised}]
    live = [id for id in SYSTEMS if id != "zabbix"]
    alone, both = await answers(incident.isp, tables, incident.ticket, live, [*live, "librenms"])
    assert (alone.root_cause.kind, both.root_cause.kind) == ("link-down", "power-failure")
