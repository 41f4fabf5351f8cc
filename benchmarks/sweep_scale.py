"""What look-ups and sweeps cost. Exits 1 if a target is missed.

A sweep's tools run in its own process, with no limit on their rate, so its memory includes theirs.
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
from functools import partial
from pathlib import Path

from measuring import AGENT, holds, interleaved, run_command

from netops_agent_build import load_settings
from netops_eval.bundled import agent_in_process, diagnose_in_process
from netops_lab.demos import running_demo
from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.running import NO_CACHES, SYSTEMS, RunningIsp

PLAYBOOKS = {"llm": {"backend": "playbook"}}
LOOK_UPS = (
    "what firmware is jc1-sw-1 running?",
    "how many clients are on jc1-ap-103?",
    "which switch port is jc1-ap-103 on?",
    "is jc1.unit1 online?",
    "who has 100.64.0.52?",
    "where is 06:2b:00:00:00:2a?",
    "who had 100.64.0.52 an hour ago?",
    "are all BGP sessions up on hub-1?",
    "which alerts are open?",
)
MAX_CALLS, SWEEPS_A_WEEK = 5, 24 * 7


def look_ups_hold(home: Path) -> bool:
    settings, held = load_settings(overrides=PLAYBOOKS), []
    with running_demo("config-drift", datetime.now(UTC)) as (_, systems, variables):
        for question in LOOK_UPS:
            answer = asyncio.run(diagnose_in_process(settings, question, systems, variables))
            calls = len(answer.evidence)
            held.append(holds(question, calls, MAX_CALLS, 1, "calls") and answer.status == "answered")
    with running_demo("dead-switch", datetime.now(UTC)) as (_, _, variables):
        ask = [
            AGENT,
            "diagnose",
            "--backend",
            "playbook",
            "--enable",
            "unifi",
            "what firmware is sw-1 running?",
        ]
        commands = {"look-up": (ask, variables), "demo": ([AGENT, "demo", "--backend", "playbook"], {})}
        took = interleaved(
            {
                name: partial(lambda c, env: run_command(c, home, env).sample, *each)
                for name, each in commands.items()
            },
            7,
        )
    return holds(
        "a look-up, against the demo", took["look-up"].seconds, took["demo"].seconds, 1, "s"
    ) and all(held)


def sweep_alone(variables: dict[str, str], state: Path) -> tuple[float, float, int]:
    """Its seconds, its peak memory in MiB, and the bytes that are kept of it."""

    async def sweep() -> None:
        async with agent_in_process(load_settings(overrides=PLAYBOOKS), SYSTEMS, variables, state) as agent:
            diagnosis = await agent.sweep()
            print(f"{len(diagnosis.evidence):,} calls: {diagnosis.summary}", flush=True)

    started = time.monotonic()
    asyncio.run(sweep())
    seconds = time.monotonic() - started
    print(f"{seconds:.0f} s, of which {time.process_time():.0f} s were of the processor", flush=True)
    (kibibytes,) = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(kibibytes) / 1024, sum(file.stat().st_size for file in state.glob("sweeps/*"))


def sweeps_hold(home: Path, fewer: int) -> bool:
    measured = []
    for sites in (fewer, 10 * fewer):
        with (
            RunningIsp(healthy_isp(0, sites, datetime.now(UTC))) as running,
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
        ):
            variables = {name: value for name, value in running.variables.items() if name not in NO_CACHES}
            measured.append(process.submit(sweep_alone, variables, home / str(sites)).result())
    (small_s, _, kept), (large_s, mebibytes, _) = measured
    return all(
        [
            holds(f"a sweep of {10 * fewer:,} sites, against {fewer}", large_s, small_s, 12, "s"),
            holds("its memory", mebibytes, 1024, 1, "MiB"),
            holds(f"a week of hourly sweeps of {fewer} sites", kept * SWEEPS_A_WEEK / 1e6, 200, 1, "MB"),
        ]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["look-ups", "sweeps"])
    parser.add_argument("--sites", type=int, default=200, help="in the smaller sweep")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        held = [options.only == "sweeps" or look_ups_hold(Path(home))]
        held += [options.only == "look-ups" or sweeps_hold(Path(home), options.sites)]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
