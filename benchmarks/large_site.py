"""Evidence size, time and memory for a site of 1,000 access points.

Memory is the peak of the summed resident sizes of netops-agent and all its children. The simulated
controller stands for another machine, and is not counted. Exits 1 if a target is missed.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from random import Random

import psutil

from netops_lab.faults import FAULTS
from netops_lab.generate import healthy_site
from netops_lab.loopback import Row
from netops_lab.unifi.render import render_site
from netops_lab.unifi.server import UnifiController

MAX_EVIDENCE_BYTES = 60_000
MAX_MEMORY_MIB = 400
CASES = {
    "dead-switch": "which APs at site Big Campus are disconnected",
    "dead-gateway": "Big Campus is completely down",
    "failed-poe": "Something is wrong at Big Campus",
    "crowded-airtime": "Wi-Fi is slow at Big Campus",
    "healthy": "Is anything wrong at Big Campus?",
}


def full_size(row: Row, size: int) -> Row:
    """Real replies are mostly counters: about 20 kB for a device, and 2 kB for a client."""
    return row | {"stat": {f"user-wifi{at % 2}-ath{at}-rx_bytes": 10**9 + at for at in range(size // 42)}}


def run(question: str, variables: dict[str, str]) -> tuple[str, int, float, float]:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output:
        env = {"PATH": os.environ["PATH"], "HOME": home} | variables
        command = [sys.executable, "-m", "netops_agent", "diagnose", question, "--enable", "unifi", "--json"]
        started, peak = time.monotonic(), 0
        agent = psutil.Popen(command, env=env, stdout=output, stderr=subprocess.DEVNULL)
        while agent.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in [agent, *agent.children(recursive=True)]))
            time.sleep(0.01)
        seconds = time.monotonic() - started
        output.seek(0)
        diagnosis = json.load(output)
    evidence = sum(len(item["output"].encode()) for item in diagnosis["evidence"])
    return (diagnosis["root_cause"] or {}).get("kind", diagnosis["status"]), evidence, peak / 2**20, seconds


def main() -> int:
    missed = False
    for case, question in CASES.items():
        rng, now = Random(1), datetime.now(UTC)
        site = healthy_site(rng, "Big Campus", 1000)
        truth = (
            FAULTS[case](site, rng, now - timedelta(minutes=10)).kind if case in FAULTS else "no_fault_found"
        )
        data = render_site(site, now)
        data.devices = [full_size(row, 20_000) for row in data.devices]
        data.clients = [full_size(row, 2_000) for row in data.clients]
        with UnifiController([data]) as controller:
            answer, evidence, memory, seconds = run(question, controller.variables)
        print(f"{case:16} {answer:20} {evidence / 1000:5.1f} kB {memory:4.0f} MiB {seconds:4.1f} s")
        missed |= answer != truth or evidence >= MAX_EVIDENCE_BYTES or memory >= MAX_MEMORY_MIB
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
