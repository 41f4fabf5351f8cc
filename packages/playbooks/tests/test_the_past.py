"""What is over, from a collector and a backup that reach no router. tests/real/test_prometheus.py adds metrics."""

from datetime import UTC, datetime, timedelta

import pytest

from netops_eval.bundled import BundledTools
from netops_lab.isp.running import SYSTEMS, RunningIsp
from support.agents import diagnose
from support.histories import (
    collector_with,
    commit,
    diagnose_routers,
    new_repository,
    site_router,
    two_routers,
)
from support.isp import outcome, staged

pytestmark = [pytest.mark.anyio, pytest.mark.slow]
THEN = datetime.now(UTC) - timedelta(hours=10)
LAST_NIGHT = "Mill Road had no internet last night."
LOOP = "ether2: bridge port received packet with own address as source address, probably loop"
FLAP = "%SW_MATM-4-MACFLAP_NOTIF: Host 0011.2233.4455 in vlan 1 is flapping between port Gi0/1 and port Gi0/2"


async def test_what_a_restart_wiped_is_heard_from_the_collector_and_nothing_twice(home):
    syslog = collector_with(home, [(THEN, "mill-gw", f"interface,warning {LOOP}"), (THEN, "other-gw", FLAP)])
    assert outcome(await diagnose_routers(LAST_NIGHT, [site_router("mill-gw")], home)) == "no_fault_found"
    found = await diagnose_routers(LAST_NIGHT, [site_router("mill-gw")], home, syslog=syslog)
    assert outcome(found) == ("switching-loop", ["mill-gw"], "medium")
    remembering = site_router("mill-gw", (THEN, "interface,warning", LOOP))
    both = await diagnose_routers(LAST_NIGHT, [remembering], home, syslog=syslog)
    assert both.root_cause.kind == "switching-loop"
    assert not [note for note in both.notes if "probably loop" in note or "other-gw" in note]


async def test_a_path_that_works_now_is_no_answer_about_an_earlier_time(home):
    syslog = collector_with(
        home, [(THEN, "r2", "9: %OSPF-5-ADJCHG: Process 1, Nbr 10.0.0.1 on e1 from FULL to DOWN")]
    )
    ticket = f"we lost packets from r1 to r2 around {THEN:%H:%M} UTC"
    assert outcome(await diagnose_routers(ticket, two_routers(), home)) == "no_fault_found"
    found = await diagnose_routers(ticket, two_routers(), home, syslog=syslog)
    assert outcome(found) == ("ospf-adjacency-down", ["r2"], "medium")
    (home / "remote.log").write_text("in no known form")
    found = await diagnose_routers(ticket, two_routers(), home, syslog=syslog)
    assert (found.status, "collected log" in found.summary) == ("inconclusive", True)


async def test_a_saved_change_is_told_with_its_lines_and_answers_a_question(home):
    repository = new_repository(home / "backups")
    for time, rate in ((THEN - timedelta(days=30), 500), (THEN, 5)):
        commit(
            repository, {"sites/mill-gw": f"/queue simple\nadd name=all max-limit={rate}M\n"}, time, by="noc"
        )
    oxidized = {"OXIDIZED_REPO": str(repository)}
    found = await diagnose_routers(LAST_NIGHT, [site_router("mill-gw")], home, oxidized=oxidized)
    assert [note for note in found.notes if "mill-gw by noc" in note and "max-limit=5M" in note]
    found = await diagnose_routers(
        "What changed on mill-gw today?", [site_router("mill-gw")], home, oxidized=oxidized
    )
    assert "max-limit=5M" in str(found.tables[0].rows)


async def test_the_switches_of_a_site_are_heard_and_those_of_another_are_not(home):
    incident = staged("full-backhaul")
    incident.place.router.load_mbps = 1
    other = next(place for place in incident.isp.places if place is not incident.place)
    own, foreign = (place.site.having("switch")[0].name for place in (incident.place, other))
    site = incident.place.site.name
    with RunningIsp(incident.isp) as running:
        variables = running.variables | collector_with(home, [(THEN, own, FLAP), (THEN, foreign, FLAP)])
        async with BundledTools([*SYSTEMS, "syslog"], variables) as tools:
            found = await diagnose(f"{site} was slow last night", tools=tools)
            listed = await diagnose(f"Show the events at {site} today", tools=tools)
    assert outcome(found) == ("mac-flapping", [own], "medium")
    assert foreign not in str(found.notes)
    assert [row[1] for row in listed.tables[0].rows] == [own]
