"""The size of a model's opening, for three tickets on the largest network of real FRR routers that the lab draws.

It needs root. Exits 1 if the target is missed.
"""

import asyncio
import os
import sys
import tempfile
from itertools import count
from random import Random

from netops_agent_build import build_agent, load_settings
from netops_lab.frr.cases import router_case
from netops_lab.frr.topology import draw_topology
from netops_llm.scripted import ScriptedModel
from netops_types.errors import ModelError

MAX_BYTES = 12_000
ROUTERS = 12


async def measure(ticket: str) -> int:
    model = ScriptedModel([ModelError("only its opening is wanted")])
    async with build_agent(load_settings(overrides={"mcp": {"enable": ["frr"]}}), model=model) as agent:
        diagnosis = await agent.diagnose(ticket)
    opening = len(model.requests[0].messages[0].text.encode())
    evidence = sum(len(item.output.encode()) for item in diagnosis.evidence)
    print(f"{ticket} {len(diagnosis.evidence)} calls gave {evidence:,} bytes; the opening has {opening:,}")
    return opening


def main() -> int:
    seeds = (seed for seed in count() if len(draw_topology(Random(f"{seed}:0")).routers) == ROUTERS)
    with tempfile.TemporaryDirectory() as home, router_case(next(seeds), "black-hole") as case:
        os.environ |= case.variables | {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        print(f"{case.routers} routers")
        sizes = [asyncio.run(measure(each)) for each in (case.ticket, "Routing is broken.", "It is slow.")]
    return int(max(sizes) >= MAX_BYTES)


if __name__ == "__main__":
    sys.exit(main())
