"""Towers, fibre and switches over real SNMP. `benchmarks/access_faults.py` draws many more."""

import asyncio

import pytest

from netops_agent_build import load_settings
from netops_eval.access import SYSTEMS
from netops_eval.bundled import agent_in_process, diagnose_in_process
from netops_lab.access.cases import access_case
from netops_lab.access.faults import FAULTS
from netops_lab.access.generate import generate
from netops_lab.access.running import running_access
from netops_playbooks.checks import switching


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(switching, "BETWEEN_READINGS_S", 0)


def answer(sites, ticket):
    with running_access(sites) as running:
        diagnosis = asyncio.run(diagnose_in_process(load_settings(), ticket, SYSTEMS, running.variables))
        assert not running.agent.writes
        answer.asked = running.asked
    assert all(claim.verified for claim in diagnosis.claims)
    return diagnosis


# The others need time to pass, or a timeout.
@pytest.mark.parametrize("kind", sorted(FAULTS.keys() - {"rising-errors", "flapping-mac", "silent-sector"}))
@pytest.mark.slow
def test_each_fault_is_found(kind):
    case = access_case(1, kind, 4)
    cause = answer(case.sites, case.ticket).root_cause
    assert cause.kind in case.causes
    assert cause.entities[0] in case.culprits


def test_another_subscribers_fault_is_no_answer_and_only_the_site_is_asked():
    sites = generate(3, 4)
    site = next(each for each in sites if each.olt)
    dark, well = [onu for onu in site.olt.onus if onu.state == "online" and onu.rx_dbm > -25][:2]
    dark.state = "no_light"
    assert (
        answer(sites, f"Customer {dark.serial} at {site.name} has no internet").root_cause.kind
        == "onu-no-light"
    )
    assert answer(sites, f"Customer {well.serial} at {site.name} has no internet").root_cause is None
    assert {name.partition("-")[0] for name in answer.asked} == {site.olt.name.partition("-")[0]}


@pytest.mark.parametrize(("state", "kind"), [("power_off", "customer-power"), ("no_light", "pon-down")])
def test_what_most_onus_share_is_the_olts(state, kind):
    sites = generate(3, 4)
    site = next(each for each in sites if each.olt)
    for at, onu in enumerate(site.olt.onus):
        onu.state = state if at % 4 else onu.state
    cause = answer(sites, f"Several subscribers at {site.name} went offline at once").root_cause
    assert (cause.kind, cause.entities) == (kind, [site.olt.name])


def test_a_sweep_lists_a_site_on_battery_with_its_minutes():
    case = access_case(1, "on-battery", 4)

    async def sweep(variables):
        async with agent_in_process(load_settings(), SYSTEMS, variables) as agent:
            return await agent.sweep()

    with running_access(case.sites) as running:
        diagnosis = asyncio.run(sweep(running.variables))
    assert (diagnosis.root_cause.kind, diagnosis.root_cause.entities) == ("on-battery", [*case.culprits])
    assert "minutes left" in diagnosis.summary


@pytest.mark.slow
def test_packet_loss_is_what_a_noisy_sector_causes():
    case = access_case(1, "noisy-sector", 4)
    (site,) = (each.name for each in case.sites if each.name in case.ticket)
    assert answer(case.sites, f"Packet loss reported by customers at {site}").root_cause.kind in case.causes


def test_rebooting_a_towers_switch_is_never_said_to_harm_nothing():
    sites = generate(3, 4)
    diagnosis = answer(sites, f"what happens if I reboot {sites[-1].switches[0].name}?")
    assert diagnosis.status == "inconclusive"
    assert "Its neighbours" in diagnosis.summary
