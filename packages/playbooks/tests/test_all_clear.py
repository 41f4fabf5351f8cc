"""Subjects choose the checks, and an all-clear is earned."""

from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from netops_eval.bundled import BundledTools
from netops_lab.apis.routeros import RouterOsApi
from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.incidents import seeded_incident
from netops_lab.isp.model import Alarm
from netops_lab.isp.scene import scene_at
from netops_lab.isp.staging import FAULTS_BY_NAME
from netops_lab.unifi.render import render_site
from netops_lab.unifi.server import UnifiController
from netops_lab.world import PastOutage
from support.agents import NOW, diagnose, diagnose_sites
from support.isp import diagnose_isp, outcome, staged
from support.sites import SmallSite, row
from support.systems import routeros_variables

pytestmark = pytest.mark.anyio
TREES = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch"]


def isp_with(fault, *at):
    isp = healthy_isp(0, 6, datetime.now(UTC))
    for number in at:
        FAULTS_BY_NAME[fault].inject(scene_at(isp, isp.places[number], Random(number)))
    return isp


@pytest.mark.parametrize("has_its_own_fault", [False, True])
async def test_a_controller_does_not_hide_a_routers_fault(home, has_its_own_fault):
    menus = {
        "system/resource": [{}],
        "interface": [{"name": "e1", "running": "true", "disabled": "false"}],
        "ip/address": [{"interface": "e1", "address": "10.0.0.1/30"}],
        "routing/bgp/connection": [
            {
                "name": "up",
                "remote.address": "10.0.0.2",
                "remote.as": "65002",
                "as": "65001",
                "disabled": "true",
            }
        ],
    }
    site = SmallSite().kill(*["ap-gym"] * has_its_own_fault)
    async with AsyncExitStack() as stack:
        variables = routeros_variables(home, stack.enter_context(RouterOsApi("r1", menus, lambda _: [])))
        variables |= stack.enter_context(UnifiController([site.data()])).variables
        answers = []
        for ids in (["mikrotik"], ["mikrotik", "unifi"]):
            tools = await stack.enter_async_context(BundledTools(ids, variables))
            answers.append(outcome(await diagnose("BGP is down on r1", tools=tools)))
    assert answers == [("bgp-shutdown", ["r1"], "high")] * 2


@pytest.mark.parametrize(
    ("ticket", "fault", "at", "kind"),
    [
        ("customers at all sites cannot get online", "radius-down", 0, "radius-down"),
        pytest.param("DNS is down", "dead-resolvers", 2, "dns-failure", marks=pytest.mark.slow),
        pytest.param("customers have no internet", "power-cut", 4, "power-failure", marks=pytest.mark.slow),
    ],
)
async def test_with_no_site_it_looks_across_the_network(ticket, fault, at, kind):
    diagnosis = await diagnose_isp(isp_with(fault, at), ticket)
    assert (diagnosis.root_cause.kind, diagnosis.confidence, diagnosis.terminated_by) == (
        kind,
        "medium",
        "natural_stop",
    )


@pytest.mark.slow
async def test_a_look_across_a_large_network_keeps_to_its_calls_and_clears_nothing():
    diagnosis = await diagnose_isp(
        healthy_isp(0, 40, datetime.now(UTC)), "customers at all sites cannot get online"
    )
    assert (diagnosis.status, diagnosis.terminated_by) == ("inconclusive", "natural_stop")
    assert any("sites, for lack of calls" in gap.reason for gap in diagnosis.not_checked)


async def test_the_last_of_six_named_sites_is_examined():
    sites = [SmallSite(f"{tree} Court") for tree in TREES]
    sites[-1].kill("gw-1")
    ticket = f"Outage at {', '.join(site.site.name for site in sites)}"
    diagnosis = await diagnose_sites([site.data() for site in sites], ticket)
    assert (diagnosis.status, diagnosis.site) == ("diagnosed", "Larch Court")


async def test_a_switch_that_died_days_ago_still_explains_an_outage():
    diagnosis = await diagnose_sites(
        [SmallSite().kill("sw-2", days=3).data()], "Part of the building has no Wi-Fi"
    )
    assert outcome(diagnosis) == ("switch-down", ["sw-2"], "medium")
    assert abs(NOW - timedelta(days=3) - diagnosis.started_at) < timedelta(minutes=5)


async def test_an_outage_that_is_over_is_given_with_its_start_and_end():
    site, start = SmallSite(), NOW - timedelta(hours=5)
    site.site.past_outages.append(PastOutage(site["sw-2"], start, start + timedelta(minutes=20)))
    diagnosis = await diagnose_sites([site.data()], f"why did sw-2 go down at {start:%H:%M} UTC?")
    assert (diagnosis.root_cause.entities, diagnosis.recovered_at) == (
        ["sw-2"],
        start + timedelta(minutes=20),
    )
    assert abs(diagnosis.started_at - start) < timedelta(minutes=5)
    assert all(claim.verified for claim in diagnosis.claims)


@pytest.mark.parametrize(
    ("trouble", "words"),
    [
        ({"rejected_for": "Outside allowed timespan"}, "Outside allowed timespan"),
        ({"dropped_sessions": 14}, "14 times"),
    ],
)
async def test_what_radius_has_seen_is_a_lead(trouble, words):
    isp = isp_with(None)
    subscriber = isp.places[0].subscribers[0]
    vars(subscriber).update(trouble)
    diagnosis = await diagnose_isp(isp, f"Account {subscriber.account} cannot get online")
    assert (diagnosis.root_cause.entities, diagnosis.confidence) == ([subscriber.account], "medium")
    assert words in diagnosis.summary


async def test_a_controller_that_disagrees_with_itself_or_is_hours_behind_clears_nothing():
    miscounted, stale = SmallSite().data(), render_site(SmallSite().site, NOW - timedelta(hours=6))
    miscounted.health[0]["num_disconnected"] = 3
    for data, why in ((miscounted, "health page counts 3"), (stale, "last heard from Oak Court")):
        diagnosis = await diagnose_sites([data], "APs are down")
        assert (diagnosis.status, why in diagnosis.summary) == ("inconclusive", True)


async def test_what_no_system_shows_is_not_cleared():
    diagnosis = await diagnose_sites([SmallSite().data()], "The ONT at Oak Court has a red LOS light")
    assert (diagnosis.status, "OLT" in diagnosis.next_steps[0]) == ("inconclusive", True)


@pytest.mark.parametrize(
    "complaint", ["the printer is offline", pytest.param("no IPv6", marks=pytest.mark.slow)]
)
async def test_a_full_backhaul_is_only_mentioned_for_a_symptom_that_it_cannot_cause(complaint):
    diagnosis = await diagnose_isp(staged("full-backhaul").isp, f"Juniper Commons: {complaint}")
    assert diagnosis.status == "inconclusive"
    assert "uplink" in diagnosis.notes[0]


@pytest.mark.slow
async def test_a_hubs_dead_port_is_explained_by_the_site_behind_it():
    diagnosis = await diagnose_isp(staged("power-cut").isp, "hub-1 sfp-sfpplus1 link down")
    assert outcome(diagnosis)[:2] == ("power-failure", ["Juniper Commons"])


async def test_an_unknown_name_is_not_answered_with_another_sites_fault():
    sites = [SmallSite().kill("sw-2").data(), SmallSite("Elm Wharf").data()]
    assert (await diagnose_sites(sites, "Riverside is down")).status == "inconclusive"
    assert (await diagnose_sites(sites, "Everything is down")).site == "Oak Court"


@pytest.mark.parametrize(("hours_old", "status"), [(0.1, "inconclusive"), (400, "no_fault_found")])
async def test_an_alert_that_no_check_knows_bars_an_all_clear_if_it_began_with_the_trouble(hours_old, status):
    isp = isp_with(None)
    place = isp.places[0]
    place.alarms = [Alarm(place.gateway.name, "Fan 2 has stopped", isp.ago(hours=hours_old))]
    diagnosis = await diagnose_isp(isp, f"{place.site.name} has no internet")
    assert (diagnosis.status, "Fan 2" in diagnosis.summary) == (status, status == "inconclusive")


@pytest.mark.parametrize(
    ("ticket", "lacking", "missing"),
    [
        ("Wi-Fi is slow at {site}", ["zabbix"], "the load on the uplink"),
        ("Account {account} cannot get online", ["aaa"], "at which site"),
        pytest.param("{site} has no internet", ["unifi", "openwifi"], "devices", marks=pytest.mark.slow),
    ],
)
@pytest.mark.slow
async def test_a_part_that_the_complaint_depends_on_must_be_seen(ticket, lacking, missing):
    isp = isp_with(None)
    ticket = ticket.format(site=isp.places[0].site.name, account=isp.places[0].subscribers[0].account)
    assert (await diagnose_isp(isp, ticket)).status == "no_fault_found"
    blind = await diagnose_isp(isp, ticket, without=lacking)
    assert (blind.status, missing in blind.summary) == ("inconclusive", True), blind.summary


async def test_not_checked_names_only_the_presets_that_bear_on_an_unsure_answer():
    def advised(diagnosis):
        return {gap.server for gap in diagnosis.not_checked if gap.server}

    assert advised(await diagnose_sites([SmallSite().kill("sw-2").data()], "APs are down")) == set()
    unsure = advised(await diagnose_sites([SmallSite().data()], "Wi-Fi is slow"))
    assert "zabbix" in unsure
    assert unsure.isdisjoint({"kubectl", "routing"})


@pytest.mark.parametrize(
    ("fault", "seed", "lacking"),
    [
        ("duplicate-alerts", 620030, "unifi"),
        ("address-by-hand", 620031, "unifi"),
        ("wrong-selector", 620055, "openwifi"),
        ("vlan-off-the-trunk", 640056, "nautobot"),
        ("full-backhaul", 640256, "nautobot"),
        ("port-errors", 640272, "nautobot"),
        ("old-key", 640054, "aaa"),
        ("in-debt", 670164, "andrena"),
        ("not-in-radius", 720281, "mikrotik"),
        ("not-in-radius", 640089, "aaa"),
        ("wrong-queue", 640091, "mikrotik"),
        ("mtu-by-hand", 300095, "mikrotik"),
    ],
)
@pytest.mark.slow
async def test_a_fault_that_only_a_missing_system_shows_is_not_cleared(fault, seed, lacking):
    incident = seeded_incident(seed, datetime.now(UTC))
    assert incident.fault == fault
    assert (await diagnose_isp(incident.isp, incident.ticket, without=[lacking])).status != "no_fault_found"


@pytest.mark.slow
async def test_a_controller_is_not_asked_about_anothers_switches():
    incident = seeded_incident(900203, datetime.now(UTC))
    assert (await diagnose_isp(incident.isp, incident.ticket)).status == "no_fault_found"


@pytest.mark.slow
async def test_the_port_of_anothers_switch_is_read_whichever_check_runs_first():
    incident = seeded_incident(1000080, datetime.now(UTC))
    assert (await diagnose_isp(incident.isp, incident.ticket)).root_cause.kind == "port-errors"


@pytest.mark.parametrize("ticket", ["An AP is down at Oak Court", "no wifi in room 201"])
async def test_an_access_point_that_died_days_ago_is_not_cleared(ticket):
    diagnosis = await diagnose_sites([SmallSite().kill("ap-201", days=3).data()], ticket)
    assert outcome(diagnosis) == ("ap-down", ["ap-201"], "medium")


@pytest.mark.parametrize(
    "ticket",
    [
        "Oak Court lost wifi at {:%H:%M} UTC, why?",
        "Warum war sw-2 um {:%H:%M} UTC weg?",
        "why did sw-2 go down?",
    ],
)
async def test_an_outage_that_is_over_is_found_without_its_device_or_its_time(ticket):
    site, start = SmallSite(), NOW - timedelta(hours=5)
    site.site.past_outages.append(PastOutage(site["sw-2"], start, start + timedelta(minutes=20)))
    assert (await diagnose_sites([site.data()], ticket.format(start))).root_cause.entities == ["sw-2"]


@pytest.mark.slow
@pytest.mark.parametrize("ticket", ["Alder Mill cannot get online", "AC-10031 cannot log in"])
async def test_a_radius_server_that_has_gone_quiet_clears_no_site(ticket):
    assert (await diagnose_isp(isp_with(None), ticket)).status == "no_fault_found"
    diagnosis = await diagnose_isp(isp_with("radius-down", 0), ticket)
    assert (diagnosis.status, "no login from anywhere" in diagnosis.summary) == ("inconclusive", True)


@pytest.mark.slow
@pytest.mark.parametrize("ticket", ["customers at all sites cannot get online", "Nadie puede conectarse"])
async def test_with_no_site_a_router_that_logs_a_fault_is_looked_at_first(ticket):
    assert (await diagnose_isp(isp_with("radius-down", 5), ticket)).root_cause.kind == "radius-down"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "complaint", "lacking"),
    [("no-default-route", "no wifi", "mikrotik"), ("full-backhaul", "internet muy lento", "zabbix")],
)
async def test_other_words_do_not_lessen_what_must_be_seen(fault, complaint, lacking):
    isp, ticket = isp_with(fault, 0), f"Juniper Commons: {complaint}"
    assert (await diagnose_isp(isp, ticket)).status == "diagnosed"
    assert (await diagnose_isp(isp, ticket, without=[lacking])).status == "inconclusive"


@pytest.mark.parametrize(
    "ticket", ["APs are down in Springfield", "wifi down at riverside", "Riverside is down"]
)
async def test_the_only_site_stands_in_for_an_unknown_word_only_with_a_doubt(ticket):
    assert (await diagnose_sites([SmallSite().data()], ticket)).status == "inconclusive"
    assert (await diagnose_sites([SmallSite().kill("sw-2").data()], ticket)).confidence == "medium"


async def test_no_site_of_a_list_is_dropped():
    sites = [SmallSite("Fir Court").kill("gw-1").data(), SmallSite("Elm Court").data()]
    assert (await diagnose_sites(sites, "Outage at Fir and Elm Court")).site == "Fir Court"
    diagnosis = await diagnose_sites(sites, "Elm Court and Riverside Tower are down")
    assert (diagnosis.status, "Riverside Tower" in diagnosis.summary) == ("inconclusive", True)


@pytest.mark.parametrize(
    "complaint", ["the printer is offline", "the VPN is down", "192.0.2.77 is unreachable"]
)
async def test_what_no_system_has_found_is_not_cleared(complaint):
    assert (await diagnose_sites([SmallSite().data()], f"Oak Court: {complaint}")).status == "inconclusive"


async def test_a_row_that_is_no_object_is_a_gap_and_one_wrong_clock_ages_nothing():
    spoilt, ahead = SmallSite().data(), SmallSite().kill("sw-2").data()
    spoilt.devices.append(None)
    row(ahead, "ap-gym")["last_seen"] = int((NOW + timedelta(days=10)).timestamp())
    assert (await diagnose_sites([spoilt], "APs are down")).status == "inconclusive"
    assert outcome(await diagnose_sites([ahead], "APs are down")) == ("switch-down", ["sw-2"], "high")


@pytest.mark.slow
async def test_a_complaint_that_may_be_of_slowness_has_every_switch_port_read():
    incident = seeded_incident(650496, datetime.now(UTC))
    ticket = f"{incident.isp.places[10].site.name}: Videoanrufe ruckeln"
    assert (await diagnose_isp(incident.isp, ticket)).root_cause.kind == "port-errors"


@pytest.mark.slow
async def test_an_address_in_a_script_without_spaces_finds_its_subscriber_and_is_hidden():
    incident = staged("paid-but-suspended")
    address = next(
        f"{each.username}@mail.example" for each in incident.place.subscribers if each.suspended_since
    )
    diagnosis = await diagnose_isp(incident.isp, f"Juniper Commonsの{address}様がネットにつながりません。")
    assert (diagnosis.root_cause.kind, address in diagnosis.question) == ("paid-but-suspended", False)
