"""Finding what a ticket is about, however it is written."""

from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest

from netops_eval.bundled import BundledTools
from netops_fleet.mikrotik.records import session_of
from netops_lab import scenarios
from netops_lab.isp.catalogue import FAULTS
from netops_lab.isp.incidents import seeded_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.rewording import in_a_thread
from netops_lab.unifi.render import render_world
from netops_text.names import find_addresses, is_mac, meant_in
from support.agents import NOW, diagnose, diagnose_sites
from support.isp import diagnose_isp, outcome, staged
from support.sites import SmallSite, verdict

pytestmark = pytest.mark.anyio


def test_an_ipv6_address_with_five_colons_is_no_mac():
    for address in ("2001:db8:10:20::1", "2001:db8::10:20:30", "2001:db8:10:20:30:40:50:60"):
        assert [is_mac(normal) for _, normal in find_addresses(f"cannot reach {address}")] == [False]
        assert session_of("r1", {"caller-id": address}).mac is None
    assert session_of("r1", {"caller-id": "F0:9F:11:22:33:44"}).mac == "f0:9f:11:22:33:44"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("is sw-core up?", ["sw-core"]),
        ("EDGE_ROUTER lost BGP", ["edge-router"]),
        ("the main switch is dead", ["Main Switch"]),
        ("the switch, an access point and the default gateway", []),
    ],
)
def test_a_name_of_common_words_is_still_a_name(text, meant):
    names = ["sw-core", "edge-router", "Main Switch", "Switch", "Access Point", "Default Gateway"]
    assert meant_in(text, names) == meant


async def test_a_device_is_found_in_a_question_and_in_a_log_line():
    assert await verdict(SmallSite(), "is sw-core OK?") == "no_fault_found"
    assert "sw-core" in verdict.diagnosis.summary
    sites = [SmallSite().kill("sw-2").data(), SmallSite("Elm Mill", {"gw-9": None}).data()]
    line = f"{NOW:%b %d %T} sw-core daemon.notice switch: TRAPMGR: Link Down: 0/2"
    assert (await verdict(sites, line))[:2] == ("switch-down", ["sw-2"])


@pytest.mark.parametrize("wording", ["cust {} no svc, sez paid", "{} has no internet"])
async def test_an_account_is_found_by_its_number_alone(wording):
    incident = staged("paid-but-suspended")
    account = incident.cause.culprits[0]
    diagnosis = await diagnose_isp(incident.isp, wording.format(account.removeprefix("AC-")))
    assert outcome(diagnosis)[:2] == ("paid-but-suspended", [account])


@pytest.mark.parametrize("others", [[], ["Birch Lofts"]])
@pytest.mark.parametrize(
    ("ticket", "place"),
    [
        ("Alder Tower is down", "Alder Tower"),
        ("alder tower is down", "alder tower"),
        ("ALDER HILL IS DOWN", "ALDER HILL"),
        ("No wifi at Elder Mill", "Elder Mill"),
        ("Alder Bridge has no internet", "Alder Bridge"),
        ("ap-gym at Alder Tower is down", "Alder Tower"),
        ("Alder Tower is down, but Alder Mill is fine", "Alder Tower"),
        ("Alder Tower is down.\nRegards, Pat at Alder Mill", "Alder Tower"),
    ],
)
async def test_an_unknown_place_gets_the_nearest_name_and_not_its_answer(ticket, place, others):
    sites = [SmallSite("Alder Mill").kill("ap-gym"), *(SmallSite(name, {"gw-9": None}) for name in others)]
    assert await verdict([site.data() for site in sites], ticket) == "inconclusive"
    assert f"There is no site '{place}'. Did you mean 'Alder Mill'?" in verdict.diagnosis.summary


@pytest.mark.parametrize("place", ["Maple Court", "maple court", "Riverside"])
async def test_the_only_site_does_not_stand_in_for_another(place):
    assert (
        await verdict(SmallSite("Linden Court").kill("sw-2"), f"Wi-Fi is down at {place}") == "inconclusive"
    )
    assert "Did you mean 'Linden Court'?" in verdict.diagnosis.summary


@pytest.mark.parametrize("enabled", [["mikrotik"], SYSTEMS])
async def test_nor_does_the_only_router(enabled):
    incident = staged(next(iter(FAULTS["no-internet"])))
    site, router = incident.isp.places[0].site.name, incident.cause.culprits[0]
    with RunningIsp(incident.isp) as running:
        inventory = Path(running.variables["NETOPS_INVENTORY"])
        (entry,) = [each for each in inventory.read_text().split("[[device]]") if f'"{router}"' in each]
        inventory.write_text(f"[[device]]{entry}")
        async with BundledTools(enabled, running.variables) as tools:
            assert (await diagnose(f"No internet at {site}", tools=tools)).status == "diagnosed"
            diagnosis = await diagnose("No internet at Linden Quay", tools=tools)
    assert diagnosis.status == "inconclusive"
    assert "There is no site 'Linden Quay'." in diagnosis.summary


@pytest.mark.parametrize("others", [[], ["Maple Heights"]])
@pytest.mark.parametrize("name", ["Mapel Cort", "maple ct", "MapleCort"])
async def test_a_misspelt_site_is_found_with_a_doubt(name, others):
    sites = [SmallSite("Maple Court").kill("sw-2"), *map(SmallSite, others)]
    assert await verdict([site.data() for site in sites], f"no wifi at {name}") == (
        "switch-down",
        ["sw-2"],
        "medium",
    )
    assert "Maple Court was examined as the nearest" in verdict.diagnosis.doubts[0]


@pytest.mark.parametrize(
    "where",
    [
        "in the gym",
        "at Reception",
        "at the Tennis Court",
        "in the North Tower",
        "at Boathouse",
        "AT ALL",
        "at Night",
    ],
)
async def test_a_room_is_no_unknown_place(where):
    site = SmallSite().kill("ap-gym")
    site["ap-gym"].name = "ap-gym-boathouse"
    assert (await verdict(site, f"No wifi {where}"))[:2] == ("ap-down", ["ap-gym-boathouse"])


async def test_a_site_that_nobody_has_named_may_be_any_place():
    assert (await verdict(SmallSite("Default").kill("sw-2"), "No wifi at Maple Court"))[0] == "switch-down"


async def test_a_subscriber_may_be_named_only_as_the_sender():
    incident = staged("paid-but-suspended")
    (who,) = [each for each in incident.isp.places[0].subscribers if each.account in incident.cause.culprits]
    mail = f"From: {who.first_name} {who.last_name} <home@mail.example>\nSubject: Help\n\nI am cut off."
    assert outcome(await diagnose_isp(incident.isp, mail))[:2] == ("paid-but-suspended", [who.account])


@pytest.mark.parametrize("name", ["oak court", "Oak Cuort"])
async def test_a_site_that_only_a_look_up_finds_ends_the_thread(name):
    sites = [SmallSite().kill("sw-2").data(), SmallSite("Cedar Quay").kill("ap-gym").data()]
    mail = f"lots of calls about {name}\n\nOn 3 Dec, Pat wrote:\n> ap-gym at Cedar Quay is down"
    assert (await verdict(sites, mail))[:2] == ("switch-down", ["sw-2"])


def cause(diagnosis):
    return diagnosis.status, diagnosis.root_cause and (
        diagnosis.root_cause.kind,
        diagnosis.root_cause.entities,
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
async def test_a_mail_thread_changes_no_answer_at_a_site(seed):
    incident, rng = scenarios.seeded_incident(seed, NOW), Random(seed)
    world = [*render_world(incident.world), SmallSite("Cedar Quay").kill("sw-1").data()]
    mail = in_a_thread(rng, incident.ticket, SmallSite("Cedar Quay").site)
    assert cause(await diagnose_sites(world, mail)) == cause(await diagnose_sites(world, incident.ticket)), (
        mail
    )


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
async def test_a_mail_thread_changes_no_answer_in_the_isp(seed):
    incident, rng = seeded_incident(seed, datetime.now(UTC)), Random(seed)
    mail = in_a_thread(rng, incident.ticket, rng.choice(incident.isp.places).site)
    plain = await diagnose_isp(incident.isp, incident.ticket)
    assert cause(await diagnose_isp(incident.isp, mail)) == cause(plain), mail
