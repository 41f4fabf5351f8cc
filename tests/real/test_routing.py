"""The routing engine against real FRR. The same benchmarks run many more networks."""

import json
import subprocess
import sys

import pytest

from netops_lab.frr.lab import PACKAGES
from support.real.machine import need_packages
from support.shared import ROOT

pytestmark = pytest.mark.real


def benchmark(*arguments, name="against_frr"):
    command = [sys.executable, ROOT / "benchmarks" / f"routing_{name}.py", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_next_hops_equal_frrs_before_and_after_a_change_and_a_difference_would_be_seen(tmp_path):
    need_packages(*PACKAGES.values())
    done = benchmark(0, 3, "--keep", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "3 of 3 networks are equal" in done.stdout
    assert any(
        (each / "before.json").read_text() != (each / "after.json").read_text() for each in tmp_path.iterdir()
    )

    recording = tmp_path / "1" / "after.json"
    tables = json.loads(recording.read_text())
    tables["r1"]["192.0.2.0/24"] = ["r2"]
    recording.write_text(json.dumps(tables))
    replayed = benchmark("--replay", tmp_path)
    assert replayed.returncode == 1
    assert "after r1 192.0.2.0/24: FRR ['r2'], engine None" in replayed.stdout


def test_isis_filters_and_nat_equal_frrs_and_nftables_and_a_difference_would_be_seen(tmp_path):
    need_packages(*PACKAGES.values())
    done = benchmark(2000, 2, "--keep", tmp_path, name="packets")
    assert "2 of 2 networks are equal" in done.stdout, done.stdout + done.stderr

    for rules in tmp_path.glob("*/configs/*/nftables.conf"):
        rules.unlink()
    replayed = benchmark(2000, 2, "--replay", tmp_path, name="packets")
    assert (replayed.returncode, "\n  packet" in replayed.stdout) == (1, True)


def test_a_network_written_for_routeros_has_frrs_next_hops():
    need_packages(*PACKAGES.values())
    done = benchmark(320000, 2, name="routeros")
    assert "2 of 2 networks are equal" in done.stdout, done.stdout + done.stderr
