"""The agent against faults on real FRR routers. It gets the inventory and the ticket, and nothing else."""

import asyncio
import time

from netops_agent_build import build_agent
from netops_agent_build.confinement import confined, forgetful
from netops_config.settings import Settings
from netops_eval.scoring import Result, Truth, score
from netops_lab.frr.cases import router_case
from netops_types import Diagnosis


def run_case(settings: Settings, seed: int, fault: str | None) -> Result:
    with router_case(seed, fault) as case:
        started = time.monotonic()
        diagnosis = asyncio.run(
            _diagnose(confined(forgetful(settings), ["frr"], case.variables), case.ticket)
        )
        seconds = time.monotonic() - started
    truth = Truth(case.cause, tuple(filter(None, [case.culprit])), tuple(filter(None, [case.other_end])))
    return Result(seed, "reachability", fault, truth, diagnosis, score(truth, diagnosis), seconds)


async def _diagnose(settings: Settings, ticket: str) -> Diagnosis:
    async with build_agent(settings) as agent:
        return await agent.diagnose(ticket)
