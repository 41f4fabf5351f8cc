"""A sweep, and a later diagnosis against it."""

import pytest

from netops_agent_build import build_agent, load_settings
from netops_eval.bundled import agent_in_process
from netops_eval.isp import truth_of
from netops_eval.scoring import score
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.loopback import Response
from netops_lab.unifi.server import UnifiController
from support.agents import InProcess, diagnose_sites, unifi_toolbox
from support.isp import staged
from support.sites import TREE, SmallSite

pytestmark = pytest.mark.anyio


async def sweep(*sites, site=None, intercept=lambda _: None):
    with UnifiController([each.data() for each in sites]) as controller:
        controller.intercept = intercept
        toolbox = unifi_toolbox(controller.variables)
        async with build_agent(load_settings(), tools=InProcess(toolbox)) as agent:
            diagnosis = await agent.sweep(site)
        await toolbox.aclose()
    assert all(claim.verified for claim in diagnosis.claims)
    return diagnosis


async def test_faults_are_grouped_by_cause_and_the_widest_is_first():
    sites = SmallSite("Ash Row").kill("ap-gym"), SmallSite("Elm Yard"), SmallSite().kill("sw-2")
    diagnosis = await sweep(*sites)
    assert [row[:4] for row in diagnosis.tables[0].rows] == [
        ["switch-down", "sw-2", "Oak Court", 5],
        ["ap-down", "ap-gym", "Ash Row", 1],
    ]
    assert (await sweep(*sites, site="elm yard")).status == "no_fault_found"
    assert "no site 'Nowhere'" in (await sweep(*sites, site="Nowhere")).summary


async def test_its_budget_grows_with_the_network():
    diagnosis = await sweep(*(SmallSite(f"Site {letter * 3}") for letter in "abcdefghijkl"))
    assert (diagnosis.status, diagnosis.terminated_by) == ("no_fault_found", "natural_stop")
    assert len(diagnosis.evidence) > load_settings().budget.max_tool_calls


async def test_a_site_that_cannot_be_read_is_no_all_clear():
    def refuse(request):
        return Response(500, b"") if "elmyard" in request.path else None

    diagnosis = await sweep(SmallSite(), SmallSite("Elm Yard"), intercept=refuse)
    assert diagnosis.status == "inconclusive"


async def test_what_differs_from_the_sweep_is_named_with_both_readings():
    await sweep(SmallSite())
    moved = SmallSite(tree=TREE | {"ap-gym": "sw-2"})
    moved["ap-gym"].firmware = "7.0.1"
    diagnosis = await diagnose_sites([moved.data()], "People keep getting kicked off ap-gym")
    said = " ".join([diagnosis.summary, *diagnosis.notes])
    assert "ap-gym has firmware 7.0.1 on its device, where it had 6.6.77.15402" in said
    assert all(claim.verified for claim in diagnosis.claims)


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["cut-fibre", "radius-down"])
async def test_a_sweep_of_an_isp_puts_its_outage_first(fault):
    incident = staged(fault)
    with RunningIsp(incident.isp) as running:
        async with agent_in_process(load_settings(), SYSTEMS, running.variables) as agent:
            diagnosis = await agent.sweep()
        assert not [request for api in running.apis.values() for request in api.writes]
    assert score(truth_of(incident), diagnosis).right
