"""A controller, FreeRADIUS and FRR together: each fault is real, and each system shows its part of it."""

import asyncio

import pytest

from netops_agent_build import load_settings
from netops_eval.bundled import diagnose_in_process
from netops_eval.frozen import read_frozen
from netops_eval.isp import truth_of_cause
from netops_eval.scoring import score
from netops_lab.frr.lab import PACKAGES
from netops_lab.mixed import radius
from netops_lab.mixed.cases import CASES, mixed_case
from netops_lab.mixed.world import SYSTEMS, SiteReach
from support.agents import in_process
from support.real.machine import need_packages
from support.shared import ROOT

pytestmark = pytest.mark.real

WELL, NOTHING = SiteReach(True, True, True), SiteReach(False, False, False)
NO_LOGINS, NO_INTERNET = SiteReach(True, False, True), SiteReach(True, True, False)
# What works at each site; then the sites with lost devices, the users accepted, and the BGP peers that are down.
SIGNS = {
    "healthy-site": ([WELL, WELL], (0, 16, 0)),
    "healthy-bgp": ([WELL, WELL], (0, 16, 0)),
    "dead-switch": ([WELL, WELL], (1, 16, 0)),
    "radius-stopped": ([NO_LOGINS, NO_LOGINS], (0, 0, 0)),
    "wrong-radius-secret": ([NO_LOGINS, WELL], (0, 8, 0)),
    "bgp-down": ([NO_INTERNET, NO_INTERNET], (0, 16, 2)),
    "bgp-down-one-site": ([NO_INTERNET], (0, 8, 2)),
    "no-transit": ([NO_INTERNET, NO_INTERNET], (0, 16, 2)),
    "site-session-shut": ([NOTHING, WELL], (1, 8, 2)),
    "radius-blocked": ([NO_LOGINS, WELL], (0, 8, 0)),
    "controller-blocked": ([SiteReach(False, True, True), WELL], (1, 16, 0)),
    "services-port-shut": ([SiteReach(False, False, True)] * 2, (2, 0, 2)),
    "radius-black-holed": ([NO_LOGINS, NO_LOGINS], (0, 0, 0)),
    "lan-not-announced": ([SiteReach(False, True, False), WELL], (1, 16, 0)),
    "transit-bgpd-killed": ([NO_INTERNET, NO_INTERNET], (0, 16, 1)),
    "switch-taken-for-routing": ([WELL, WELL], (1, 16, 0)),
}
FROZEN = {row.fault: row for row in read_frozen(ROOT / "eval/outcomes/mixed.csv") if not row.without}


async def shown(variables):
    async with (
        in_process("unifi", variables) as unifi,
        in_process("aaa", variables) as aaa,
        in_process("frr", variables) as frr,
    ):
        sites = (await unifi("list_sites"))["items"]
        lost = [await unifi("list_devices", site=site["id"], state="not_online") for site in sites]
        logins, peers = await aaa("list_logins"), await frr("list_peers")
    return (
        sum(each["total"] > 0 for each in lost),
        logins["counts"].get("accepted_users", 0),
        peers["counts"].get("bgp_down", 0),
    )


@pytest.mark.parametrize("name", CASES)
def test_a_fault_shows_where_it_should_and_a_right_answer_stays_right(name):
    need_packages(*PACKAGES.values(), *radius.PACKAGES.values())
    frozen = FROZEN.get(name)
    with mixed_case(frozen.seed if frozen else 0, name) as case:
        assert (case.reach, asyncio.run(shown(case.variables))) == SIGNS[name]
        answer = asyncio.run(diagnose_in_process(load_settings(), case.ticket, SYSTEMS, case.variables))
    assert [claim for claim in answer.claims if not claim.verified] == []
    if frozen and frozen.verdict == "right":
        assert score(truth_of_cause(case.cause), answer).right, answer.summary
