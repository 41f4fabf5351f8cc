"""A host's ticket on the campus, against a path between two of its routers; and the size of a model's opening.

Each diagnosis is cold, with servers of its own, under the same fault. It needs root. Exits 1 if a target is missed.
"""

import asyncio
import os
import sys
import tempfile
import time
from statistics import median

from netops_agent_build import build_agent, load_settings
from netops_lab.campus.cases import SEEDS_A_PLAN, Campuses
from netops_lab.campus.faults import FAULTS
from netops_llm.scripted import ScriptedModel
from netops_types.errors import ModelError

MAX_RATIO, MAX_OPENING_BYTES = 3, 12_000


async def measure(ticket: str, systems: list[str]) -> tuple[float, int]:
    model = ScriptedModel([ModelError("only its opening is wanted")])
    started = time.monotonic()
    async with build_agent(load_settings(overrides={"mcp": {"enable": systems}}), model=model) as agent:
        await agent.diagnose(ticket)
        return time.monotonic() - started, len(model.requests[0].messages[0].text.encode())


def main() -> int:
    kinds = list(FAULTS)[:: len(FAULTS) // SEEDS_A_PLAN][:SEEDS_A_PLAN]
    journeys, paths, openings = [], [], []
    with tempfile.TemporaryDirectory() as home, Campuses() as campuses:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        for seed, kind in enumerate(kinds):
            with campuses.case(seed, kind) as case:
                os.environ |= case.variables
                plan = case.campus.plan
                seconds, opening = asyncio.run(measure(case.ticket, ["frr", "linux"]))
                path, _ = asyncio.run(measure(f"{plan.gateway} cannot reach {plan.server_gateway}", ["frr"]))
            print(
                f"{kind}: {seconds:.1f} s, the path {path:.1f} s; an opening of {opening:,} bytes", flush=True
            )
            journeys, paths, openings = [*journeys, seconds], [*paths, path], [*openings, opening]
    ratio = median(journeys) / median(paths)
    print(f"median {median(journeys):.1f} s against {median(paths):.1f} s: {ratio:.2f} times")
    print(f"openings of {min(openings):,} to {max(openings):,} bytes")
    return int(ratio > MAX_RATIO or max(openings) >= MAX_OPENING_BYTES)


if __name__ == "__main__":
    sys.exit(main())
