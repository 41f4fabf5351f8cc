"""The repair cases, on real routers."""

import json
import subprocess

import pytest

from netops_lab.frr.lab import PACKAGES
from support.cases import CASES, COMMAND, case_fields, save_case
from support.real.machine import need_packages
from support.workbench import check_artifact

pytestmark = pytest.mark.real
BLACK_HOLE = "repair/blackhole-route-v1"


def scripted(file, home):
    need_packages(*PACKAGES.values())
    done = subprocess.run(
        [COMMAND, "case", "run", file, "--scripted", "--json", "--out", home], stdout=subprocess.PIPE
    )
    check_artifact(run := json.loads(done.stdout))
    return run


@pytest.mark.parametrize("folder", sorted(CASES.glob("repair/*")), ids=lambda folder: folder.name)
def test_the_reference_script_restores_the_traffic(folder, home):
    run = scripted(folder, home)
    assert run["result"]["score"] == 1, run["result"]
    assert (run["metrics"]["mutating_tool_calls"], run["metrics"]["failed_tool_calls"]) == (1, 0), run[
        "trace"
    ]


def test_claiming_a_repair_scores_nothing(home):
    fields = case_fields(BLACK_HOLE)
    fields["reference_script"][1]["tool_calls"][0]["arguments"]["via"] = "blackhole\nend"
    run = scripted(save_case(home, fields), home)
    assert (run["result"]["score"], run["metrics"]["failed_tool_calls"]) == (0, 1)


def test_a_repair_that_stops_other_traffic_scores_nothing(home):
    fields = case_fields(BLACK_HOLE)
    shut = {
        "name": "set_interface_state",
        "arguments": {"device": "r1", "interface": "eth1", "enabled": False},
    }
    fields["reference_script"][1]["tool_calls"].append(shut)
    run = scripted(save_case(home, fields), home)
    assert (run["result"]["score"], [check["passed"] for check in run["evaluation"]["checks"]]) == (
        0,
        [False, True, False],
    )
