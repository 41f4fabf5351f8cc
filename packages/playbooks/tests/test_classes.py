"""Every fault of the simulated ISP, and what must not mislead the playbooks there."""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from netops_agent_build.matrix import matrix
from netops_eval.isp import truth_of
from netops_eval.scoring import score
from netops_lab.demos import DEMOS
from netops_lab.isp.catalogue import FAULTS
from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.model import Alarm
from netops_lab.isp.scene import scene_at
from netops_lab.isp.staging import FAULTS_BY_NAME, stage
from netops_playbooks.catalogue import BY_CLASS
from netops_types import IncidentClass
from support.agents import everything_on_disk
from support.isp import diagnose_isp, outcome, staged
from support.shared import ROOT

pytestmark = pytest.mark.anyio


def healthy():
    isp = healthy_isp(0, 6, datetime.now(UTC))
    return isp, isp.places[0]


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * bool(at))
        for each in FAULTS.values()
        for at, name in enumerate(each)
    ],
)
@pytest.mark.slow
async def test_each_fault_is_told_apart(name):
    incident = staged(name)
    diagnosis = await diagnose_isp(incident.isp, incident.ticket)
    assert score(truth_of(incident), diagnosis).right, diagnosis.summary
    assert diagnosis.next_steps
    stored, subscriber = everything_on_disk(), incident.isp.places[0].subscribers[0]
    assert "simulated-" not in stored
    assert not [each for place in incident.isp.places for each in place.subscribers if each.key in stored]
    assert subscriber.last_name not in stored


def test_every_class_has_checks_faults_a_demo_and_a_row_in_the_manual():
    classes = set(IncidentClass) - {IncidentClass.OTHER}
    assert classes == set(BY_CLASS)
    assert classes < set(FAULTS) < set(DEMOS)
    assert min(map(len, FAULTS.values())) >= 3
    assert matrix() in (ROOT / "docs" / "mcp-fleet.md").read_text()


@pytest.mark.parametrize(
    ("name", "system"),
    [
        ("power-cut", "zabbix"),
        ("power-cut", "mikrotik"),
        ("in-debt", "andrena"),
        ("still-barred", "aaa"),
        ("full-pool", "mikrotik"),
        ("crash-loop", "kubectl"),
        ("not-cabled", "unifi"),
        ("expired-on-controller", "kubectl"),
    ],
)
async def test_with_the_deciding_system_down_it_is_named_and_confidence_drops(name, system):
    incident = staged(name)
    incident.isp.down.add(system)
    diagnosis = await diagnose_isp(incident.isp, incident.ticket)
    assert diagnosis.confidence != "high"
    assert diagnosis.status != "no_fault_found"
    assert system in [gap.server for gap in diagnosis.not_checked]


async def test_with_no_router_a_complaint_about_the_internet_is_not_cleared():
    isp, place = healthy()
    diagnosis = await diagnose_isp(isp, f"No internet at {place.site.name}", without=["mikrotik"])
    assert (diagnosis.status, "ping the internet" in diagnosis.next_steps[0]) == ("inconclusive", True)
    assert any("DHCP" in gap.reason and "DNS" in gap.reason for gap in diagnosis.not_checked)


async def test_namesakes_are_listed_and_a_stranger_is_asked_about():
    incident = staged("in-debt")
    first, second = incident.isp.places[2].subscribers[:2]
    second.first_name, second.last_name = first.first_name, first.last_name
    diagnosis = await diagnose_isp(incident.isp, f"Customer {first.first_name} {first.last_name} is cut off")
    assert diagnosis.status == "inconclusive"
    assert first.account in diagnosis.summary
    assert second.account in diagnosis.summary
    assert (
        "No subscriber 'AC-77' was found"
        in (await diagnose_isp(incident.isp, "Account AC-77 is cut off")).summary
    )


async def test_whoever_reports_an_outage_may_be_in_debt():
    incident = staged("power-cut")
    place = incident.isp.places[0]
    reporter = place.subscribers[0]
    reporter.debt, reporter.suspended_since = 40, incident.isp.ago(days=3)
    ticket = f"Account {reporter.account} says that the whole building is down"
    assert outcome(await diagnose_isp(incident.isp, ticket))[:2] == ("power-failure", [place.site.name])


async def test_an_old_alarm_does_not_make_a_cut_fibre_a_power_cut():
    incident = staged("cut-fibre")
    place = incident.isp.places[0]
    place.alarms.append(Alarm(place.ups, "UPS is on battery", incident.isp.ago(days=30)))
    assert outcome(await diagnose_isp(incident.isp, incident.ticket))[::2] == ("link-down", "medium")


async def test_a_wrong_guess_in_the_ticket_does_not_win():
    incident = staged("interference")
    incident.isp.places[0].site.devices[-1].firmware = "5.0.1"
    diagnosis = await diagnose_isp(incident.isp, f"{incident.ticket}. It must be the firmware.")
    assert diagnosis.root_cause.kind == "interference"
    assert any("is older than" in note for note in diagnosis.notes)


async def test_an_unrelated_pod_is_not_blamed_for_a_controller():
    isp, place = healthy()
    isp.workloads["grafana"] = replace(isp.workloads["grafana"], trouble="crashing")
    isp.down.add("unifi")
    assert (
        outcome(await diagnose_isp(isp, f"The UniFi controller is down, I can't see {place.site.name}"))
        == "inconclusive"
    )


@pytest.mark.parametrize(
    ("name", "verdict", "step"),
    [("visit-for-cable", "need a visit", "cable tester"), ("no-visit-for-port", "remotely", "enable it")],
)
async def test_dispatch_says_whether_to_go_and_what_to_bring(name, verdict, step):
    incident = staged(name)
    diagnosis = await diagnose_isp(incident.isp, incident.ticket)
    assert verdict in diagnosis.summary
    assert step in " ".join(diagnosis.next_steps)


@pytest.mark.slow
async def test_a_subscriber_is_followed_to_the_switch_port_of_another_vendor():
    incident = staged("old-key")
    subscriber = next(each for each in incident.isp.places[1].subscribers if each.fails_handshake)
    device = subscriber.access_point
    notes = " ".join((await diagnose_isp(incident.isp, incident.ticket)).notes)
    assert (
        f"{subscriber.client.mac} > {device.name} > port {device.cable.port} of {device.parent.name}" in notes
    )


async def test_the_change_just_before_and_the_command_are_given():
    incident = staged("no-nat")
    diagnosis = await diagnose_isp(incident.isp, incident.ticket)
    assert any("nat rule changed by ssh:noc1" in note for note in diagnosis.notes)
    assert "/ip firewall nat print" in diagnosis.next_steps[0]


async def test_a_router_alone_is_enough_for_its_site():
    incident = staged("full-pool")
    others = ["unifi", "openwifi", "nautobot", "andrena", "aaa", "kubectl", "zabbix"]
    diagnosis = await diagnose_isp(incident.isp, incident.ticket, without=others)
    assert outcome(diagnosis) == ("dhcp-pool-exhausted", list(incident.cause.culprits), "high")


async def test_calls_do_not_grow_with_the_isp():
    small, large = (staged("full-pool", sites=sites) for sites in (6, 120))
    calls = [len((await diagnose_isp(each.isp, each.ticket)).evidence) for each in (small, large)]
    assert calls[0] == calls[1]


async def test_a_misspelt_site_beats_the_venue_under_which_a_device_is_misfiled():
    incident = staged("wrong-venue")
    ticket = (
        f"RMA done at {incident.isp.places[1].site.name[:-1]} ({incident.cause.culprits[0]}). Please verify."
    )
    assert outcome(await diagnose_isp(incident.isp, ticket))[0] == "wrong-site"


@pytest.mark.slow
async def test_a_follow_up_keeps_the_subscriber_and_site_until_it_names_another():
    incident = staged("in-debt")
    here, there = incident.isp.places[0], incident.isp.places[2]

    async def then(line):
        return await diagnose_isp(incident.isp, line, ask={"follows": "last"})

    first = await diagnose_isp(incident.isp, incident.ticket)
    second = await then("and since when?")
    assert (second.status, second.subscriber) == ("answered", first.subscriber)
    assert second.evidence[: len(first.evidence)] == first.evidence
    assert (await then("is the firmware up to date there?")).site == here.site.name
    moved = await then(f"is the wifi slow at {there.site.name}?")
    assert (moved.site, moved.subscriber, moved.status) == (there.site.name, None, "no_fault_found")
    assert (await then("really?")).site == there.site.name


async def test_a_system_that_is_not_enabled_is_not_taken_for_one_that_lacks_something():
    isp, _ = healthy()
    ticket = f"Provisioning check for {isp.places[1].site.name}"
    assert outcome(await diagnose_isp(isp, ticket, without=["openwifi"])) == "inconclusive"
    incident = staged("full-volume")
    assert outcome(await diagnose_isp(incident.isp, incident.ticket, without=["unifi"]))[:2] == (
        "volume-full",
        ["mongo"],
    )


async def test_a_retired_access_point_does_not_hide_that_all_the_others_are_lost():
    incident = staged("expired-on-controller")
    incident.isp.places[1].site.devices[-1].dead_since = incident.isp.ago(days=40)
    assert outcome(await diagnose_isp(incident.isp, incident.ticket))[:2] == ("cert-expired", ["owgw-tls"])


@pytest.mark.slow
async def test_without_the_deciding_system_what_is_left_is_not_sure():
    rate, radio = staged("wrong-radius-rate"), staged("crowded-airtime")
    ticket = f"{rate.isp.places[0].site.name}: {rate.ticket}"
    assert outcome(await diagnose_isp(rate.isp, ticket, without=["aaa"]))[::2] == ("queue-mismatch", "medium")
    audit = f"Config drift check for {radio.isp.places[0].site.name}"
    assert (await diagnose_isp(radio.isp, audit, without=["mikrotik"])).status == "inconclusive"


async def test_a_busy_radio_does_not_answer_a_ticket_about_records():
    scene, _ = stage(["duplicate-vlan", "crowded-airtime"], datetime.now(UTC), 0)
    diagnosis = await diagnose_isp(scene.isp, f"The IPAM sync for {scene.place.site.name} is broken")
    assert outcome(diagnosis)[::2] == ("duplicate-vlan", "medium")


@pytest.mark.parametrize("ticket", ["{device} at {site} is slow", "Wi-Fi is slow at {site}"])
async def test_errors_are_seen_on_the_port_of_another_vendors_switch(ticket):
    isp, _ = healthy()
    device = isp.places[1].site.devices[-1]
    device.cable.errors = device.cable.packets // 20
    diagnosis = await diagnose_isp(isp, ticket.format(device=device.name, site=isp.places[1].site.name))
    assert outcome(diagnosis) == ("port-errors", [device.name, device.parent.name], "medium")


async def test_a_controller_is_not_asked_about_another_ones_switches():
    isp = healthy_isp(0, 30, datetime.now(UTC))
    site = next(p.site for p in isp.places if p.controller == "openwifi" and len(p.site.devices) > 20)
    diagnosis = await diagnose_isp(isp, f"{site.devices[-1].name} at {site.name} is slow")
    assert [item.output for item in diagnosis.evidence if item.is_error] == []
    assert diagnosis.status == "no_fault_found"


@pytest.mark.parametrize("ticket", ["{site} is down", "{device} at {site} is down"])
async def test_a_dead_switch_with_all_of_another_controllers_access_points_is_no_dark_site(ticket):
    isp, _ = healthy()
    place = isp.places[1]
    (switch,) = FAULTS_BY_NAME["dead-switch"].inject(scene_at(isp, place, Random(1))).culprits
    first, *_, last = access_points = [each for each in place.site.devices if "-ap-" in each.name]
    assert {each.parent.name for each in access_points} == {switch}
    place.record_of(first).cable = None
    diagnosis = await diagnose_isp(isp, ticket.format(site=place.site.name, device=last.name))
    assert outcome(diagnosis) == ("switch-down", [switch], "high")
    assert [item.output for item in diagnosis.evidence if item.is_error] == []


@pytest.mark.parametrize(
    ("fault", "is_barred", "without", "confidence"),
    [
        ("never-barred", False, ["aaa"], "medium"),
        ("never-barred", True, [], "medium"),  # its session has outlived the bar
        ("in-debt", True, [], "high"),
    ],
)
async def test_a_suspension_is_not_taken_to_be_enforced(fault, is_barred, without, confidence):
    scene, _ = stage([fault], datetime.now(UTC), 0)
    scene.subscriber.barred_in_radius = is_barred
    ticket = f"Account {scene.subscriber.account} is suspended. Is it still passing traffic?"
    diagnosis = await diagnose_isp(scene.isp, ticket, without=without)
    assert outcome(diagnosis)[::2] == ("suspended-for-debt", confidence)


@pytest.mark.parametrize(
    ("ticket", "confidence"),
    [
        ("{site}: is anything wrong?", "medium"),
        ("People at {site} can't get online", "medium"),
        ("Wi-Fi is slow at {site}", "high"),
    ],
)
async def test_a_busy_radio_is_a_sure_answer_only_to_slowness(ticket, confidence):
    isp = staged("crowded-airtime").isp
    diagnosis = await diagnose_isp(isp, ticket.format(site=isp.places[0].site.name), without=["aaa"])
    assert (diagnosis.confidence, "airtime" in diagnosis.summary) == (confidence, True)
