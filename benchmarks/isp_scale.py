"""The calls that a ticket about one site costs, in an ISP of 20 sites and in one of 2,000.

Each class's demo is diagnosed at both sizes, through the real servers. Exits 1 if the calls differ, or an
answer is wrong.

Then tickets that name no site are diagnosed among 2,000, each by an agent in a new process. Exits 1 if that
process or its evidence outgrows the target, or an answer is wrong.
"""

import argparse
import asyncio
import multiprocessing
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

from netops_agent_build import build_agent, load_settings
from netops_agent_build.confinement import confined, forgetful
from netops_eval.isp import truth_of
from netops_eval.scoring import score
from netops_lab.isp.catalogue import FAULTS
from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.incidents import staged_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_types import Diagnosis

SIZES = (20, 2000)
MAX_MEBIBYTES, MAX_EVIDENCE_BYTES = 400, 100_000
WITH_NO_SITE = (
    ("customers have no internet", "cut-fibre"),
    ("customers have no internet", "radius-down"),
    ("DNS is down", "dead-resolvers"),
)


async def measure(sites: int) -> dict[str, tuple[int, bool, float]]:
    """For each class: the calls, whether the answer is right, and the seconds."""
    settings, found = load_settings(overrides={"llm": {"backend": "playbook"}}), {}
    with RunningIsp(healthy_isp(0, sites, datetime.now(UTC))) as running:
        async with build_agent(confined(settings, SYSTEMS, running.variables)) as agent:
            for name, faults in FAULTS.items():
                incident = staged_incident(next(iter(faults)), datetime.now(UTC), sites=sites)
                running.load(incident.isp)
                started = time.monotonic()
                diagnosis = await agent.diagnose(incident.ticket)
                is_right = score(truth_of(incident), diagnosis).right
                found[name] = len(diagnosis.evidence), is_right, time.monotonic() - started
    return found


def diagnose_alone(ticket: str, variables: dict[str, str]) -> tuple[Diagnosis, float]:
    """With this process's peak memory, in MiB. The servers and the simulator have processes of their own."""

    async def diagnose() -> Diagnosis:
        settings = forgetful(load_settings(overrides={"llm": {"backend": "playbook"}}))
        async with build_agent(confined(settings, SYSTEMS, variables)) as agent:
            return await agent.diagnose(ticket)

    diagnosis = asyncio.run(diagnose())
    # The peak that getrusage gives starts at the parent's.
    (kibibytes,) = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
    return diagnosis, int(kibibytes) / 1024


def holds_with_no_site(ticket: str, fault: str) -> bool:
    incident = staged_incident(fault, datetime.now(UTC), sites=SIZES[-1])
    with (
        RunningIsp(incident.isp) as running,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
    ):
        started = time.monotonic()
        diagnosis, mebibytes = process.submit(diagnose_alone, ticket, running.variables).result()
        seconds = time.monotonic() - started
    size = sum(len(item.output.encode()) for item in diagnosis.evidence)
    is_right = score(truth_of(incident), diagnosis).right
    print(
        f"{ticket!r}, {fault}: {mebibytes:.0f} MiB (at most {MAX_MEBIBYTES}), "
        f"{size:,} bytes of evidence (at most {MAX_EVIDENCE_BYTES:,}), {len(diagnosis.evidence)} calls, "
        f"{'right' if is_right else f'WRONG ({diagnosis.status})'}, {seconds:.1f} s",
        flush=True,
    )
    return is_right and mebibytes <= MAX_MEBIBYTES and size <= MAX_EVIDENCE_BYTES


def costs_the_same_at_any_size() -> bool:
    small, large = (asyncio.run(measure(sites)) for sites in SIZES)
    print(f"{'sites':<22}" + "".join(f"{sites:>24}" for sites in SIZES))
    for name in FAULTS:
        cells = (
            f"{calls} calls, {'right' if right else 'WRONG'}, {s:.1f} s"
            for calls, right, s in (small[name], large[name])
        )
        print(f"{name:<22}" + "".join(f"{cell:>24}" for cell in cells))
    return all(small[name][:2] == large[name][:2] and small[name][1] for name in FAULTS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-site", action="store_true", help="only the tickets that name no site")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        held = [options.no_site or costs_the_same_at_any_size()]
        held += [holds_with_no_site(ticket, fault) for ticket, fault in WITH_NO_SITE]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
