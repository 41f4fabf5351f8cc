from datetime import timedelta

import pytest

from netops_lab.world import PastOutage
from support.agents import NOW
from support.sites import TREE, SmallSite, row, verdict

pytestmark = pytest.mark.anyio
DOWN = "APs are down at Oak Court"


async def test_forty_dark_access_points_are_one_finding_about_their_switch():
    site = SmallSite(tree=TREE | {f"ap-3{n:02}": "sw-2" for n in range(36)}).kill("sw-2")
    assert await verdict(site, DOWN) == ("switch-down", ["sw-2"], "high")
    assert await verdict(site, "ap-335 is down") == ("switch-down", ["sw-2"], "high")
    assert not [note for note in verdict.diagnosis.notes if note.startswith("Also")]


async def test_the_failure_furthest_upstream_wins():
    assert await verdict(SmallSite().kill("sw-core", "sw-2"), DOWN) == ("switch-down", ["sw-core"], "high")


async def test_not_reporting_is_not_down():
    assert await verdict(SmallSite().kill("ap-gym"), DOWN) == ("ap-down", ["ap-gym"], "high")
    assert await verdict(SmallSite().mute("ap-gym"), DOWN) == ("not-reporting", ["ap-gym"], "medium")
    assert await verdict(SmallSite().mute("sw-1"), DOWN) == ("not-reporting", ["sw-1"], "high")


async def test_a_silent_switch_is_not_blamed_for_one_dead_access_point():
    site = SmallSite().mute("sw-1").kill("ap-gym")
    assert await verdict(site, DOWN) == ("device-unreachable", ["ap-gym"], "medium")


async def test_with_no_second_witness_confidence_is_not_high():
    data = SmallSite().kill("ap-gym").data()
    row(data, "sw-1")["port_table"] = []
    assert await verdict(data, DOWN) == ("device-unreachable", ["ap-gym"], "medium")


async def test_a_port_that_another_device_keeps_up_is_no_witness():
    site = SmallSite().mute("ap-gym")
    site["ap-gym"].cable.port = 1
    assert await verdict(site, DOWN) == ("device-unreachable", ["ap-gym"], "medium")


async def test_devices_that_share_a_dead_port_point_at_it():
    site = SmallSite().kill("ap-lobby", "ap-gym")
    site["ap-gym"].cable.port = 1
    assert await verdict(site, DOWN) == ("link-down", ["sw-1"], "medium")


async def test_a_disabled_port():
    site = SmallSite().kill("ap-gym")
    site["ap-gym"].cable.port_enabled = False
    assert await verdict(site, DOWN) == ("port-disabled", ["ap-gym", "sw-1"], "high")


async def test_poe_has_failed_only_if_the_switchs_other_ports_have_none():
    site = SmallSite().kill("ap-lobby", "ap-gym", "ap-101")
    assert await verdict(site, DOWN) == ("ap-down", ["ap-101", "ap-gym", "ap-lobby"], "medium")
    assert await verdict(site.kill("ap-102"), DOWN) == ("poe-failure", ["sw-1"], "high")


async def test_a_whole_site_that_is_dark_could_be_only_its_path_to_the_controller():
    assert await verdict(SmallSite().kill("gw-1"), "Oak Court is down") == (
        "site-unreachable",
        ["gw-1"],
        "medium",
    )


async def test_a_dead_gateway_seen_from_a_controller_on_the_site():
    data = SmallSite().mute("gw-1").data()
    row(data, "sw-core")["uplink"]["up"] = False
    assert await verdict(data, "No internet at Oak Court") == ("gateway-down", ["gw-1"], "high")


async def test_a_dead_wan():
    data = SmallSite().data()
    data.health[2]["status"] = "error"
    assert await verdict(data, "No internet at Oak Court") == ("wan-down", ["gw-1"], "medium")
    row(data, "gw-1")["uplink"]["up"] = False
    assert await verdict(data, "ap-gym has no internet") == ("wan-down", ["gw-1"], "high")


async def test_an_upgrading_switch_is_not_dead():
    data = SmallSite().kill("sw-2").data()
    row(data, "sw-2")["state"] = 4
    assert await verdict(data, DOWN) == ("device-busy", ["sw-2"], "medium")


async def test_a_flapping_switch_is_blamed_rather_than_its_access_points():
    site = SmallSite()
    for minutes in (10, 20, 30):
        start = NOW - timedelta(minutes=minutes)
        site.site.past_outages += [
            PastOutage(d, start, start + timedelta(minutes=2)) for d in (site["sw-2"], *site["sw-2"].below())
        ]
    assert await verdict(site, "wifi keeps dropping") == ("flapping", ["sw-2"], "medium")


async def test_a_device_retired_long_ago_counts_only_when_asked_about():
    site = SmallSite().kill("ap-gym", days=90)
    assert await verdict(site, DOWN) == "no_fault_found"
    assert "ap-gym" in verdict.diagnosis.notes[0]
    assert (await verdict(site, "ap-gym is down"))[1] == ["ap-gym"]
    assert (await verdict(site, "which APs are disconnected?"))[1] == ["ap-gym"]
    assert await verdict(site.kill("ap-pool"), DOWN) == ("ap-down", ["ap-pool"], "high")


async def test_the_tickets_time_chooses_between_faults():
    site = SmallSite().kill("ap-gym", hours=9).kill("ap-pool", minutes=10)
    assert await verdict(site, f"{DOWN} for the last 15 minutes") == ("ap-down", ["ap-pool"], "high")
    assert await verdict(site, DOWN, since="10h", until="8h") == ("ap-down", ["ap-gym"], "high")
    assert await verdict(site, DOWN) == ("ap-down", ["ap-pool"], "medium")


async def test_a_question_for_a_list_gets_every_device():
    site = SmallSite().kill("ap-gym", hours=3).kill("ap-pool")
    assert await verdict(site, "which APs are disconnected") == ("ap-down", ["ap-pool", "ap-gym"], "high")


async def test_devices_of_unknown_state_and_an_empty_site_are_not_healthy():
    data = SmallSite().data()
    del row(data, "ap-gym")["state"]
    assert await verdict(data, DOWN) == "inconclusive"
    data.devices = []
    assert await verdict(data, DOWN) == "inconclusive"


async def test_a_firmware_audit_that_could_not_read_every_device_is_no_all_clear():
    site = SmallSite(tree=TREE | {f"ap-3{n:03}": "sw-2" for n in range(150)})
    assert await verdict(site, "Is the firmware up to date?") == "inconclusive"
    assert "the firmware of 12 more devices" in verdict.diagnosis.summary


@pytest.mark.slow
async def test_a_request_for_every_audit_says_which_devices_were_beyond_them():
    site = SmallSite(tree=TREE | {f"ap-3{n:03}": "sw-2" for n in range(150)})
    await verdict(site, "Give Oak Court a once-over")
    assert verdict.diagnosis.confidence != "high"
    reasons = [gap.reason for gap in verdict.diagnosis.not_checked]
    assert {f"could not see the {what} of 12 more devices" for what in ("firmware", "serials")} <= set(
        reasons
    )


async def test_a_loss_with_no_date_is_no_sure_cause_of_a_vague_complaint():
    data = SmallSite().kill("ap-gym").data()
    for field in ("last_seen", "disconnected_at"):
        row(data, "ap-gym").pop(field, None)
    assert await verdict(data, "An AP is down at Oak Court") == ("ap-down", ["ap-gym"], "medium")
