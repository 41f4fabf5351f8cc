"""The agent against the simulated ISP, through the fleet's real servers."""

import time
from collections.abc import AsyncIterator, Collection, Iterable
from datetime import UTC, datetime
from itertools import groupby

from netops_agent_build import build_agent
from netops_agent_build.confinement import confined, forgetful
from netops_config.settings import Settings
from netops_eval.scoring import Result, Truth, score
from netops_lab.isp.generate import healthy_isp
from netops_lab.isp.incidents import SEEDS_TO_AN_ISP, IspIncident, seeded_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_lab.isp.scene import TrueCause


def truth_of(incident: IspIncident) -> Truth:
    return truth_of_cause(incident.cause)


def truth_of_cause(cause: TrueCause | None) -> Truth:
    return Truth(cause.kind, cause.culprits, cause.others, needs_kind=True) if cause else Truth()


async def run_incidents(
    settings: Settings,
    seeds: Iterable[int],
    sites: int,
    *,
    down: Collection[str] = (),
    without: Collection[str] = (),
) -> AsyncIterator[Result]:
    """The systems that are `down` never answer. Those that it goes `without` are not enabled."""
    settings = forgetful(settings)
    enabled = [id for id in SYSTEMS if id not in without]
    for number, group in groupby(seeds, lambda seed: seed // SEEDS_TO_AN_ISP):
        with RunningIsp(healthy_isp(number, sites, datetime.now(UTC))) as running:
            async with build_agent(confined(settings, enabled, running.variables)) as agent:
                for seed in group:
                    incident = seeded_incident(seed, datetime.now(UTC), sites)
                    incident.isp.down.update(down)
                    running.load(incident.isp)
                    started = time.monotonic()
                    diagnosis, truth = await agent.diagnose(incident.ticket), truth_of(incident)
                    seconds = time.monotonic() - started
                    yield Result(
                        seed,
                        incident.incident_class,
                        incident.fault,
                        truth,
                        diagnosis,
                        score(truth, diagnosis),
                        seconds,
                    )
