"""The calls that a ticket about one site costs, in an ISP of 20 sites and in one of 2,000.

Each class's demo is diagnosed at both sizes, through the real servers. Exits 1 if the calls differ, or an
answer is wrong.
"""

import asyncio
import os
import sys
import tempfile
import time
from datetime import UTC, datetime

from netops_agent_build import build_agent, load_settings
from netops_agent_build.confinement import confined
from netops_eval.isp import truth_of
from netops_eval.scoring import score
from netops_lab.isp.catalogue import FAULTS
from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.incidents import staged_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp

SIZES = (20, 2000)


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


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        small, large = (asyncio.run(measure(sites)) for sites in SIZES)
    print(f"{'sites':<22}" + "".join(f"{sites:>24}" for sites in SIZES))
    for name in FAULTS:
        cells = (
            f"{calls} calls, {'right' if right else 'WRONG'}, {s:.1f} s"
            for calls, right, s in (small[name], large[name])
        )
        print(f"{name:<22}" + "".join(f"{cell:>24}" for cell in cells))
    return int(any(small[name][:2] != large[name][:2] or not small[name][1] for name in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
