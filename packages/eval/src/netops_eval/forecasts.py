"""On real routers: `impact` against what really stops answering, and a diagnosis against an earlier sweep."""

import asyncio
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from netops_config.settings import Settings
from netops_eval.bundled import agent_in_process, diagnose_in_process
from netops_lab.frr.cases import router_case
from netops_lab.frr.takedown import takedown
from netops_types import Diagnosis


@dataclass(frozen=True)
class Forecast:
    targets: list[str]
    diagnosis: Diagnosis
    lost: set[str]
    """What stopped answering, from the largest part that was left."""

    @property
    def is_right(self) -> bool:
        return self.diagnosis.status == "answered" and set(self.diagnosis.impact.devices or ()) == self.lost


def forecast(settings: Settings, seed: int) -> Forecast:
    with takedown(seed) as planned:

        async def ask() -> Diagnosis:
            async with agent_in_process(settings, ["frr"], planned.lab.variables) as agent:
                return await agent.impact(*planned.targets)

        diagnosis, answering = asyncio.run(ask()), planned.carry_out()
    left = answering.keys() - set(planned.targets)
    most = max(len(answering[name]) for name in left)
    # Of two parts of one size, either may be called the network.
    readings = [left - answering[name] for name in sorted(left) if len(answering[name]) == most]
    said = set(diagnosis.impact.devices or ())
    return Forecast(planned.targets, diagnosis, said if said in readings else readings[0])


@dataclass(frozen=True)
class AfterASweep:
    culprit: str
    words: str
    """Of the new line."""
    diagnosis: Diagnosis
    without_the_sweep: Diagnosis

    def is_right(self, diagnosis: Diagnosis) -> bool:
        blamed = diagnosis.root_cause.entities if diagnosis.root_cause else []
        return blamed[:1] == [self.culprit] and self.words in diagnosis.summary


def after_a_sweep(settings: Settings, seed: int, fault: str) -> AfterASweep:
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder, "state")

        async def ask(variables: dict[str, str], ticket: str | None = None) -> Diagnosis:
            async with agent_in_process(settings, ["frr"], variables, state) as agent:
                return await (agent.diagnose(ticket) if ticket else agent.sweep())

        def sweep(variables: dict[str, str]) -> None:
            shutil.rmtree(state, ignore_errors=True)  # a network in which the fault hurt nobody came first
            asyncio.run(ask(variables))

        with router_case(seed, fault, sweep) as case:
            diagnosis = asyncio.run(ask(case.variables, case.ticket))
            alone = asyncio.run(diagnose_in_process(settings, case.ticket, ["frr"], case.variables))
    return AfterASweep(str(case.culprit), fault, diagnosis, alone)
