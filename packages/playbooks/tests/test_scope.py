import pytest

from netops_lab.loopback import Response
from netops_lab.scenarios import SCENARIOS, scenario_incident, seeded_incident
from netops_lab.unifi.render import render_world
from netops_observability.store import RunStore
from support.agents import NOW, diagnose_sites, state_dir
from support.sites import SmallSite, verdict

pytestmark = pytest.mark.anyio


def sites():
    other = SmallSite("12 Mill Road", {"gw-9": None, "sw-9": "gw-9", "ap-attic": "sw-9"}).kill("ap-attic")
    return [SmallSite().kill("ap-gym").data(), other.data(), SmallSite("Default").data()]


@pytest.mark.parametrize(
    ("ticket", "culprit", "confidence"),
    [
        ("an AP is down at OAK COURT", "ap-gym", "high"),
        ("Site: oak-court\nAn AP is down, and its default gateway too", "ap-gym", "high"),
        ("an AP is down at 12 Mill Road", "ap-attic", "high"),
        ("Customer: Oak Court\nAPs are down", "ap-gym", "high"),
        ("an AP is down at Oak Court III", "ap-gym", "medium"),
        ("Oak Cort has an AP down", "ap-gym", "medium"),
        ("ap-attic is down", "ap-attic", "high"),
        ("an AP at site Oak Cuort is down", "ap-gym", "medium"),
        ("an AP at site Oak is down", "ap-gym", "medium"),
        ("an AP at site Oak Court 2 is down", "ap-gym", "medium"),
    ],
)
async def test_the_site_is_found(ticket, culprit, confidence):
    assert await verdict(sites(), ticket) == ("ap-down", [culprit], confidence)


@pytest.mark.parametrize("ticket", ["which APs at site Oak Grove are down", "can somebody have a look?"])
async def test_an_unknown_or_unclear_site_gets_the_list(ticket):
    assert await verdict(sites(), ticket) == "inconclusive"
    assert "12 Mill Road, Default, Oak Court" in verdict.diagnosis.summary


async def test_a_name_that_fits_several_sites_gets_the_candidates():
    assert await verdict(sites(), "ap-gym is down") == "inconclusive"
    assert verdict.diagnosis.summary == "ap-gym could be at Default, Oak Court."
    assert (
        await verdict([*sites(), SmallSite("Oak Lodge").data()], "an AP at site Oak is down")
        == "inconclusive"
    )
    assert verdict.diagnosis.summary.endswith("sites: Oak Court, Oak Lodge.")


async def test_the_only_site_is_not_taken_for_one_that_does_not_exist():
    assert await verdict(SmallSite(), "which APs at site Atlantis are disconnected") == "inconclusive"


async def test_a_fault_elsewhere_is_not_the_answer_for_the_tickets_device():
    site = SmallSite().kill("ap-pool")
    assert await verdict(site, "ap-gym is down") == "inconclusive"
    assert await verdict(site, "ap-999 is down") == "inconclusive"
    assert "ap-pool" in verdict.diagnosis.notes[0]


@pytest.mark.parametrize(
    "ticket",
    [
        "No wifi upstairs. Works fine in the Leasing Office.",
        "ap-gym, ap-101 are up but one AP is dead",
        "One AP is offline. Regards, the Leasing Office",
        "Leasing Office reports that a resident has no wifi",
        "An AP is offline. Already rebooted sw-1, no change",
        "We lost an AP 101 minutes ago",
        "One of the UAP-AC-Pro units is offline",
    ],
)
async def test_a_device_that_is_only_mentioned_is_not_the_subject(ticket):
    site = SmallSite().kill("ap-pool").crowd("ap-lobby")
    site["ap-lobby"].name = "Leasing Office"
    assert (await verdict(site, ticket))[:2] == ("ap-down", ["ap-pool"])


@pytest.mark.parametrize(
    ("path", "ticket"), [("health", "No internet"), ("sta", "It is slow"), ("device", "Help")]
)
async def test_a_failed_read_is_named_and_is_no_all_clear(path, ticket):
    def failing(request):
        return Response(500, {}) if request.path.endswith(f"stat/{path}") else None

    diagnosis = await diagnose_sites([SmallSite().data()], ticket, intercept=failing)
    assert diagnosis.status == "inconclusive"
    assert [gap.server for gap in diagnosis.not_checked if "HTTP 500" in gap.reason] == ["unifi"]


async def test_a_class_with_no_playbook_gets_no_all_clear():
    assert await verdict(SmallSite(), "My account is suspended but I paid") == "inconclusive"


@pytest.mark.parametrize("name", [*SCENARIOS, *range(20)])
async def test_the_demos_scenarios_and_some_seeded_ones(name):
    incident = scenario_incident(name, NOW) if name in SCENARIOS else seeded_incident(name, NOW)
    found, fault = await verdict(render_world(incident.world), incident.ticket), incident.fault
    assert (
        found[:2] == (fault.kind, [device.name for device in fault.culprits])
        if fault
        else found == "no_fault_found"
    )


async def test_a_name_at_the_end_of_a_line_does_not_run_into_the_next():
    ticket = "Customer: Kalo Mirven\nThe access points at Oak\nCourt are down"
    assert await verdict(SmallSite().kill("sw-2"), ticket) == ("switch-down", ["sw-2"], "high")
    assert list(RunStore(state_dir()).pseudonyms(verdict.diagnosis.run_id).values()) == ["Kalo Mirven"]
