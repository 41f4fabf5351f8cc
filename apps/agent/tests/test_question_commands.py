"""sweep, impact, call, and the formats for other readers."""

import json

import pytest

from support.cli import run
from support.service import OUTAGE, dead_switch_variables

pytestmark = pytest.mark.slow


@pytest.fixture
def ask():
    with dead_switch_variables() as variables:
        yield lambda *arguments: run(*arguments, env=variables | {"NETOPS_LLM__BACKEND": "playbook"})


def test_a_sweep_is_a_stored_run_that_verifies(ask):
    assert json.loads(ask("sweep", "--json").stdout)["root_cause"]["entities"] == ["sw-2"]
    assert "What is wrong now" in ask("show", "last").stdout
    assert ask("verify", "last").returncode == 0


def test_impact_takes_a_port(ask):
    impact = json.loads(ask("impact", "sw-core:1", "--json").stdout)["impact"]
    assert (sorted(impact["devices"]), impact["clients"]) == (
        ["ap-101", "ap-102", "ap-gym", "ap-lobby", "sw-1"],
        16,
    )


def test_call_prints_a_table_or_the_tools_json_and_never_writes(ask):
    arguments = "call", "unifi__list_devices", "site=Oak Court", "devices=sw-1,sw-2"
    assert ask(*arguments).stdout.splitlines()[2].split()[:2] == ["sw-2", "disconnected"]
    assert json.loads(ask(*arguments, "--json").stdout)["total"] == 2
    for wrong, said in (
        (["unifi__restart_device"], "for reading"),
        (["unifi__list_sites", "x"], "KEY=VALUE"),
    ):
        done = ask("call", *wrong)
        assert (done.returncode, said in done.stderr) == (2, True)


def test_a_customer_gets_no_internal_name_and_a_postmortem_its_timeline(ask):
    ask("diagnose", OUTAGE)
    update = ask("show", "last", "--format", "customer").stdout
    assert update.startswith("Service at Oak Court is interrupted")
    assert not [name for name in ("sw-", "ap-", "10.0.0.", "unifi") if name in update]
    postmortem = ask("show", "last", "--format", "postmortem").stdout
    assert all(part in postmortem for part in ("switch-down (sw-2)", "5 devices", "### Timeline"))
    assert "### Timeline" in ask("show", "last", "--format", "markdown").stdout
