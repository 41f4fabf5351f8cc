"""Sites that share a hub, and a site that has two."""

from datetime import UTC, datetime

import pytest

from netops_eval.isp import truth_of_cause
from netops_eval.scoring import score
from netops_lab.isp.hub_faults import cut_both_uplinks, cut_one_of_two_uplinks, hub_incident
from netops_lab.isp.running import RunningIsp
from netops_lab.isp.staging import stage
from netops_text.names import name_key, named_in
from support.agents import fields, in_process
from support.isp import diagnose_isp, staged

pytestmark = pytest.mark.anyio

# A hub that does not answer may be dead, or only out of reach. A cut link is also a hub's WAN that is down.
KINDS = {"dead-hub": {"gateway-down", "device-unreachable"}, "upstream-cut": {"link-down", "wan-down"}}


async def sessions_down(isp, *routers):
    """And the routers that did not answer."""
    with RunningIsp(isp) as running:
        async with in_process("mikrotik", running.variables) as call:
            peers = await call("list_peers", devices=list(routers), limit=100)
    return [
        (device, peer) for device, peer, up in fields(peers, "device", "peer", "up") if not up
    ], peers.get("no_answer")


async def test_the_routers_show_each_fault():
    now = datetime.now(UTC)
    assert await sessions_down(hub_incident("dead-hub", now).isp, "hub-1", "hub-2") == ([], ["hub-2"])
    assert await sessions_down(hub_incident("upstream-cut", now).isp, "hub-1", "hub-2") == (
        [("hub-2", "198.19.64.5")],
        None,
    )

    scene, _ = stage([], now, seed=0)
    router = scene.place.gateway.name
    cut_one_of_two_uplinks(scene.place, first=False)
    down, silent = await sessions_down(scene.isp, "hub-1", "hub-101", router)
    assert (sorted(down), silent) == ([("hub-101", "198.19.128.2"), (router, "198.19.128.1")], None)
    cut_both_uplinks(scene)
    down, silent = await sessions_down(scene.isp, "hub-1", "hub-101", router)
    assert (sorted(down), silent) == ([("hub-1", "198.18.0.2"), ("hub-101", "198.19.128.2")], [router])


@pytest.mark.parametrize("fault", ["dead-hub", pytest.param("upstream-cut", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "ticket",
    ["{all} are all down", "Lots of customers have no internet", "{last} is completely down"],
    ids=["names-six", "names-none", "names-one"],
)
@pytest.mark.slow
async def test_six_sites_dark_behind_one_hub_have_one_cause(fault, ticket):
    incident = hub_incident(fault, datetime.now(UTC))
    sites = [place.site.name for place in incident.dark]
    assert len(sites) == 6
    found = await diagnose_isp(incident.isp, ticket.format(all=", ".join(sites), last=sites[-1]))
    assert score(truth_of_cause(incident.cause), found).located, found.summary
    assert found.root_cause.kind in KINDS[fault]
    assert found.other_causes == []
    assert sorted(map(name_key, found.impact.sites)) == sorted(map(name_key, sites))


async def test_with_both_uplinks_down_the_answer_names_both():
    scene, _ = stage([], datetime.now(UTC), seed=0)
    cause = cut_both_uplinks(scene)
    found = await diagnose_isp(scene.isp, f"{scene.place.site.name} is completely down")
    assert score(truth_of_cause(cause), found).right, found.summary
    said = " ".join([found.summary, found.root_cause.description, *found.root_cause.entities])
    assert len(cause.others) == 2
    assert set(named_in(said, cause.others)) == set(cause.others), said


@pytest.mark.parametrize("first", [True, False], ids=["first-down", "second-down"])
@pytest.mark.parametrize(
    "fault",
    [
        "full-pool",
        *(
            pytest.param(name, marks=pytest.mark.slow)
            for name in ("dead-core-switch", "dead-switch", "interference")
        ),
    ],
)
async def test_with_one_uplink_down_another_fault_is_the_cause(fault, first):
    incident = staged(fault)
    cut_one_of_two_uplinks(incident.place, first=first)
    found = await diagnose_isp(incident.isp, incident.ticket)
    assert score(truth_of_cause(incident.cause), found).right, found.summary
