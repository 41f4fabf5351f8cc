"""The playbooks on real routers. `netops-eval lab` runs many more."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from netops_config.load import load_settings
from netops_eval.forecasts import after_a_sweep, forecast
from netops_eval.routers import run_case
from netops_lab.frr.lab import PACKAGES
from support.real.machine import need_packages

pytestmark = pytest.mark.real


@pytest.mark.parametrize("fault", ["wrong-remote-as", "inbound-filter", "ospf-area", "mtu", "firewall"])
def test_the_culprit_and_the_cause_are_named(fault):
    need_packages(*PACKAGES.values())
    result = run_case(load_settings(), 0, fault)
    assert (result.score.located, result.score.kind_is_right, result.score.unverified_claims) == (
        True,
        True,
        0,
    )
    assert result.diagnosis.confidence == "high"


def test_the_command_finds_a_healthy_network_healthy_and_leaves_nothing_behind(home):
    need_packages(*PACKAGES.values())

    def daemons():
        """Those of a lab that another test is running still descend from pytest."""
        found = set()
        for process in psutil.process_iter(["name"]):
            with suppress(psutil.NoSuchProcess):
                is_a_daemon = process.info["name"] in ("zebra", "sshd")
                if is_a_daemon and os.getppid() not in {parent.pid for parent in process.parents()}:
                    found.add(process.pid)
        return found

    (home / "tmp").mkdir()
    before, command = (
        daemons(),
        [Path(sys.executable).with_name("netops-eval"), "lab", "--faults", "0", "--healthy", "1", "--json"],
    )
    assert (
        json.loads(subprocess.check_output(command, env=os.environ | {"TMPDIR": str(home / "tmp")}))[
            "healthy"
        ]["count"]
        == 1
    )
    assert daemons() <= before
    assert not list((home / "tmp").iterdir())


@pytest.mark.parametrize("seed", [3, 6])
def test_impact_is_what_stops_answering(seed):
    need_packages(*PACKAGES.values())
    found = forecast(load_settings(), seed)
    assert found.is_right, (found.lost, found.diagnosis.summary)


def test_a_line_that_no_check_knows_is_quoted_from_the_sweep():
    need_packages(*PACKAGES.values())
    found = after_a_sweep(load_settings(), 0, "distance 255")
    assert (found.is_right(found.diagnosis), found.is_right(found.without_the_sweep)) == (True, False)
    cited = {each.evidence for claim in found.diagnosis.claims if claim.verified for each in claim.citations}
    tools = {item.tool for item in found.diagnosis.evidence if item.id in cited}
    assert {"frr__get_configuration", "sweep__frr__get_configuration"} <= tools
