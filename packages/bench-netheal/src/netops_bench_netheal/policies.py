"""The solvers that need no model. A policy sees its briefing and the tools' replies, and nothing else."""

from collections.abc import Awaitable, Callable, Mapping
from itertools import combinations
from random import Random
from typing import Any

from netops_bench_netheal.beliefs import Beliefs
from netops_bench_netheal.faults import FaultType
from netops_bench_netheal.table import TOOLS, Reply, data_of

Call = Callable[[str, Mapping[str, Any]], Awaitable[Reply]]
Policy = Callable[[Mapping[str, Any], Call], Awaitable[None]]
Findings = Mapping[tuple[str, ...], dict[str, Any]]
_SURE_ENOUGH = 0.999


async def _use(call: Call, tool: str, *values: str) -> Reply:
    return await call(tool, dict(zip(TOOLS[tool][0], values, strict=True)))


def _has_ended(reply: Reply) -> bool:
    return "error" in reply or reply["truncated"]


async def at_random(briefing: Mapping[str, Any], call: Call) -> None:
    """The baseline: a scan, two to five probes, and a guess."""
    rng = Random(f"{briefing.get('episode_index')} {briefing.get('network_size')}")
    if _has_ended(scan := await _use(call, "scan_network")):
        return
    devices = data_of(scan)["discovered_devices"]
    for tool in rng.choices(("ping", "traceroute", "check_status", "check_interfaces"), k=rng.randint(2, 5)):
        if _has_ended(await _use(call, tool, *rng.sample(devices, len(TOOLS[tool][0])))):
            return
    kind = rng.choice(list(FaultType))
    await _use(call, "submit_diagnosis", kind.value, "->".join(rng.sample(devices, 1 + kind.is_on_a_link)))


async def by_playbook(briefing: Mapping[str, Any], call: Call, earlier: Findings | None = None) -> None:
    """It reads no hint, and takes a link for shown if the scan shows either of its directions.

    `earlier` is what someone else's traceroutes and interface checks found. They are not made again.
    """
    if _has_ended(scan := await _use(call, "scan_network")):
        return
    devices, matrix = data_of(scan)["discovered_devices"], scan["observation"]["discovery_matrix"]
    links = [
        (devices[a], devices[b])
        for a, b in combinations(range(len(devices)), 2)
        if matrix[a][b] or matrix[b][a]
    ]
    beliefs = Beliefs(devices, links, shows_dead_links=bool((briefing.get("extra") or {}).get("strict")))
    for made, data in (earlier or {}).items():
        beliefs.learn(made, data)
    done = set(earlier or ())
    spare = (briefing.get("max_steps") or 100) - 2 + len(done)
    while beliefs.best()[1] < _SURE_ENOUGH and len(done) < spare and (probe := beliefs.next_probe(done)):
        if _has_ended(reply := await _use(call, *probe)):
            return
        done.add(probe)
        beliefs.learn(probe, data_of(reply))
    await _use(call, "submit_diagnosis", *beliefs.best()[0])
