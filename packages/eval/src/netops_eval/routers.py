"""The agent against faults on real FRR routers. It gets the inventory and the ticket, and nothing else."""

import asyncio
import time
from dataclasses import dataclass

from netops_agent_build import build_agent
from netops_config.settings import McpSettings, Settings
from netops_eval.scoring import Score, Truth, score
from netops_lab.frr.cases import router_case
from netops_types import Diagnosis

_FOR_MODELS = ("ANTHROPIC_", "OPENAI_")


@dataclass(frozen=True)
class Result:
    seed: int
    fault: str | None
    truth: Truth
    diagnosis: Diagnosis
    score: Score
    seconds: float


def run_case(settings: Settings, seed: int, fault: str | None) -> Result:
    with router_case(seed, fault) as case:
        # None of the operator's own systems, whatever is configured.
        variables = {
            name: value for name, value in settings.variables.items() if name.startswith(_FOR_MODELS)
        }
        confined = settings.with_sources(variables | case.variables, settings.file)
        confined.mcp = McpSettings(enable=["frr"])
        started = time.monotonic()
        diagnosis = asyncio.run(_diagnose(confined, case.ticket))
        seconds = time.monotonic() - started
    truth = Truth(case.cause, case.culprit, case.other_end)
    return Result(seed, fault, truth, diagnosis, score(truth, diagnosis), seconds)


async def _diagnose(settings: Settings, ticket: str) -> Diagnosis:
    async with build_agent(settings) as agent:
        return await agent.diagnose(ticket)
