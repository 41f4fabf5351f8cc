"""Tickets and worlds that the simulated ISP does not draw by itself."""

from datetime import UTC, datetime
from random import Random

import pytest

from netops_lab.isp import network_faults, render_routers, render_subscribers, subscriber_faults
from netops_lab.isp.model import Alarm
from netops_lab.isp.running import SYSTEMS
from netops_lab.isp.scene import Scene
from netops_lab.isp.staging import stage
from support.isp import diagnose_isp, outcome, staged

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


def scene_of(incident, subscriber=None):
    """For a second fault at the first site."""
    place = incident.isp.places[0]
    subscriber = subscriber or place.subscribers[0]
    return Scene(
        incident.isp, place, Random(0), incident.isp.ago(minutes=9), subscriber.access_point, subscriber
    )


def blamed_subscriber(incident):
    everyone = (each for place in incident.isp.places for each in place.subscribers)
    return next(each for each in everyone if each.account in incident.cause.culprits)


def change(monkeypatch, module, name, edit):
    """Alter what the simulator renders."""
    render = getattr(module, name)

    def edited(*arguments):
        rendered = render(*arguments)
        edit(rendered, *arguments)
        return rendered

    monkeypatch.setattr(module, name, edited)


@pytest.mark.parametrize(
    ("who", "confidence"),
    [
        ("{0.username}", "high"),
        ("{0.account}", "high"),
        ("{0.client.mac}", "high"),
        ("caller on {0.phone}", "high"),
        ("{0.last_name}", "medium"),
        ("{0.client.ip}", "medium"),
    ],
)
async def test_a_subscriber_is_found_by_any_bare_handle(who, confidence):
    incident = staged("in-debt")
    subscriber = blamed_subscriber(incident)
    diagnosis = await diagnose_isp(incident.isp, f"{who.format(subscriber)} can't connect")
    assert outcome(diagnosis) == ("suspended-for-debt", [subscriber.account], confidence)


async def test_of_several_services_the_named_one_is_examined(monkeypatch):
    incident = staged("wrong-radius-rate")
    subscriber = blamed_subscriber(incident)
    shop = {"id": 900, "clientId": subscriber.id, "status": 3, "suspensionReasonId": 1}
    change(monkeypatch, render_subscribers, "uisp_tables", lambda t, _: t["clients/services"].append(shop))
    named = await diagnose_isp(incident.isp, f"{subscriber.username} is slow")
    assert outcome(named)[::2] == ("radius-rate-mismatch", "high")
    assert (await diagnose_isp(incident.isp, f"Account {subscriber.account} is slow")).confidence != "high"


async def test_whoever_passes_a_complaint_on_is_not_its_cause():
    incident = staged("dead-ap")
    place = incident.isp.places[0]
    reporter = next(s for s in place.subscribers if s.access_point.name not in incident.cause.culprits)
    subscriber_faults.in_debt(scene_of(incident, reporter))
    name = f"{reporter.first_name} {reporter.last_name}"
    assert outcome(await diagnose_isp(incident.isp, f"{name} says a neighbour has no wifi"))[0] == "ap-down"
    unsure = await diagnose_isp(incident.isp, f"{name} rang: no wifi at {place.site.name}")
    assert unsure.confidence == "medium"


@pytest.mark.parametrize(
    ("name", "own"), [("power-cut", subscriber_faults.in_debt), ("no-nat", subscriber_faults.wrong_queue)]
)
async def test_an_outage_of_the_site_comes_before_a_fault_of_the_account(name, own):
    incident = staged(name)
    scene = scene_of(incident)
    own(scene)
    diagnosis = await diagnose_isp(incident.isp, f"Account {scene.subscriber.account} can't load anything")
    assert diagnosis.root_cause.kind == incident.cause.kind


async def test_a_suspension_that_radius_does_not_enforce_is_no_sure_cause():
    incident = staged("never-barred")
    diagnosis = await diagnose_isp(incident.isp, f"Account {incident.cause.culprits[0]} was not disconnected")
    assert diagnosis.confidence == "medium"


@pytest.mark.parametrize(
    ("name", "only", "ticket"),
    [
        ("power-cut", ["andrena", "aaa"], "Account AC-10001 has no internet"),
        ("power-cut", ["nautobot"], "{site} is down. A VLAN thing?"),
        ("power-cut", ["kubectl"], "{site} is down. Is the controller crashing?"),
        ("interference", ["mikrotik"], "Slow wifi at {site}"),
        ("dead-switch", ["mikrotik"], "No wifi at {site}"),
        ("duplicate-alerts", ["zabbix"], "Alert storm at {site}"),
    ],
)
async def test_systems_that_cannot_see_the_fault_give_no_all_clear(name, only, ticket):
    incident = staged(name)
    text = ticket.format(site=incident.isp.places[0].site.name)
    assert outcome(await diagnose_isp(incident.isp, text, without=set(SYSTEMS) - set(only))) == "inconclusive"


@pytest.mark.parametrize(
    "name", ["old-serial", "not-cabled", "behind-peers", "mtu-by-hand", "duplicate-vlan"]
)
async def test_a_request_in_unknown_words_gets_every_audit(name):
    incident = staged(name)
    diagnosis = await diagnose_isp(incident.isp, f"Give {incident.isp.places[0].site.name} a once-over")
    assert diagnosis.root_cause.kind == incident.cause.kind
    assert diagnosis.confidence != "high"


async def test_a_router_alone_sees_that_its_lan_is_down():
    incident = staged("dead-core-switch")
    diagnosis = await diagnose_isp(incident.isp, incident.ticket, without=set(SYSTEMS) - {"mikrotik"})
    assert outcome(diagnosis)[::2] == ("link-down", "medium")


async def test_trouble_at_every_site_leads_to_the_controller():
    ticket = "Devices dropped off at every site"
    assert outcome(await diagnose_isp(staged("expired-on-controller").isp, ticket))[0] == "cert-expired"
    healthy = staged("in-debt").isp
    assert outcome(await diagnose_isp(healthy, "The UniFi controller is down")) == "no_fault_found"


async def test_an_invoice_without_a_date_is_not_a_paid_one(monkeypatch):
    change(monkeypatch, render_subscribers, "uisp_tables", lambda t, _: t["invoices"][0].pop("dueDate"))
    incident = staged("in-debt")
    assert outcome(await diagnose_isp(incident.isp, incident.ticket))[::2] == ("service-not-active", "medium")


async def test_an_untidy_record_is_no_answer_to_a_complaint():
    incident = staged("duplicate-vlan")
    diagnosis = await diagnose_isp(incident.isp, f"Nothing loads at {incident.isp.places[0].site.name}")
    assert diagnosis.status == "no_fault_found"


async def test_a_lost_device_may_have_been_replaced():
    incident = staged("new-unit-not-adopted")
    diagnosis = await diagnose_isp(incident.isp, f"{incident.cause.others[0]} is offline")
    assert diagnosis.root_cause.kind == "not-adopted"


async def test_a_misfiled_unit_is_found_by_its_name_alone():
    incident = staged("wrong-venue")
    diagnosis = await diagnose_isp(incident.isp, f"We swapped {incident.cause.culprits[0]}, please verify")
    assert diagnosis.root_cause.kind == "wrong-site"


async def test_the_records_place_a_router_whose_inventory_entry_has_no_site(monkeypatch):
    change(monkeypatch, render_routers, "router_names", lambda names, _: names.update(dict.fromkeys(names)))
    incident = staged("no-nat")
    assert outcome(await diagnose_isp(incident.isp, incident.ticket))[::2] == ("nat-missing", "high")


async def test_every_router_of_a_site_is_read(monkeypatch):
    incident = staged("full-pool")
    first, second = incident.isp.places[:2]
    first.router.pool_is_full, second.router.pool_is_full = False, True
    moved = {second.gateway.name: first.site.name}
    change(monkeypatch, render_routers, "router_names", lambda names, _: names.update(moved))
    diagnosis = await diagnose_isp(incident.isp, incident.ticket)
    assert outcome(diagnosis) == ("dhcp-pool-exhausted", [second.gateway.name], "medium")


async def test_blocked_pings_are_not_a_dead_uplink(monkeypatch):
    monkeypatch.setattr(render_routers, "_answers", lambda *_: False)
    incident = staged("full-pool")
    assert outcome(await diagnose_isp(incident.isp, incident.ticket))[::2] == ("dhcp-pool-exhausted", "high")


async def test_silent_resolvers_rank_below_a_fault_that_was_seen():
    incident = staged("full-pool")
    network_faults.dead_resolvers(scene_of(incident))
    assert outcome(await diagnose_isp(incident.isp, incident.ticket))[0] == "dhcp-pool-exhausted"


async def test_a_router_with_a_live_session_has_not_hung(monkeypatch):
    incident = staged("hung-router")
    session = {"remote.address": incident.isp.places[0].wan_address, "established": "true"}
    session["name"] = f"{incident.isp.places[0].code}-1"
    change(monkeypatch, render_routers, "_hub", lambda menus, _: menus["routing/bgp/session"].append(session))
    assert outcome(await diagnose_isp(incident.isp, incident.ticket))[::2] == ("site-unreachable", "medium")


async def test_a_failed_power_supply_is_not_a_power_cut():
    incident = staged("cut-fibre")
    place = incident.isp.places[0]
    place.alarms.append(Alarm(place.ups, "Power supply failure", datetime.now(UTC)))
    assert outcome(await diagnose_isp(incident.isp, incident.ticket))[0] == "link-down"


@pytest.mark.parametrize("row", [{"tagged": render_routers.LAN_PORT}, {"vlan-ids": "1-50"}])
async def test_a_bridge_vlan_that_lacks_its_ids_or_its_ports_may_be_the_missing_one(monkeypatch, row):
    change(monkeypatch, render_routers, "_site", lambda menus, *_: menus["interface/bridge/vlan"].append(row))
    incident = staged("vlan-off-the-trunk")
    diagnosis = await diagnose_isp(incident.isp, incident.ticket)
    assert diagnosis.root_cause is None
    assert any("VLANs on trunks" in gap.reason for gap in diagnosis.not_checked)


@pytest.mark.parametrize("rtt_ms", [250, 650])
async def test_a_site_that_is_far_from_its_resolvers_is_healthy(rtt_ms):
    scene, _ = stage([], datetime.now(UTC), seed=0)
    scene.place.router.resolvers_rtt_ms = rtt_ms
    diagnosis = await diagnose_isp(scene.isp, f"No internet at {scene.place.site.name}")
    assert outcome(diagnosis) == "no_fault_found"
    assert any(f'"rtt_ms":{rtt_ms}' in item.output for item in diagnosis.evidence)
