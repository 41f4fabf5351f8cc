import subprocess
import sys
from pathlib import Path

import pytest

from netops_eval.frozen import HEALTHY, read_frozen, write_frozen
from netops_lab.frr.faults import FAULTS
from netops_lab.isp.running import SYSTEMS
from netops_lab.isp.staging import FAULTS_BY_NAME

ROOT = Path(__file__).parents[3]
SIMULATED = ROOT / "eval/outcomes/simulated.csv"


def benchmark(*arguments):
    command = [sys.executable, ROOT / "benchmarks/frozen_outcomes.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_every_fault_and_every_missing_system_is_frozen():
    rows = [row for row in read_frozen(SIMULATED) if row.lab == "isp"]
    assert {row.fault for row in rows} == {*FAULTS_BY_NAME, HEALTHY}
    assert {row.down for row in rows} == {row.without for row in rows} == {*SYSTEMS, ""}
    assert {row.fault for row in read_frozen(SIMULATED.with_name("frr.csv"))} == {*FAULTS, HEALTHY}


@pytest.mark.slow
def test_a_sample_of_the_outcomes_is_as_it_was_frozen():
    done = benchmark("--every", "9")
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
def test_a_difference_is_printed_and_can_be_recorded(tmp_path):
    file, row = tmp_path / "outcomes.csv", read_frozen(SIMULATED)[-1]
    write_frozen(file, [row.model_copy(update={"entities": "another-switch"})])
    done = benchmark(file)
    assert done.returncode == 1
    assert f"now: {row.outcome}" in done.stdout and "[another-switch]" in done.stdout
    assert benchmark(file, "--record").returncode == 0
    assert read_frozen(file) == [row]
