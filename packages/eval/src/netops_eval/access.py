"""The agent against faults of towers, fibre and switches. It gets the inventory and the ticket, and nothing else."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace

from netops_config.settings import Settings
from netops_eval.bundled import diagnose_in_process
from netops_eval.campus import nearest_truth
from netops_eval.scoring import Result, score
from netops_lab.access.cases import AccessCase, draw_case
from netops_lab.access.running import running_access

SYSTEMS = ("snmp",)


def run_access(settings: Settings, seeds: Iterable[int]) -> Iterator[tuple[AccessCase, Result]]:
    """An answer is right only with both the culprit and the kind."""
    for seed in seeds:
        case = draw_case(seed)
        with running_access(case.sites) as running:
            started = time.monotonic()
            diagnosis = asyncio.run(diagnose_in_process(settings, case.ticket, SYSTEMS, running.variables))
            seconds = time.monotonic() - started
        truth = replace(nearest_truth(case, diagnosis), needs_kind=True)
        fault = case.kind if case.causes else None
        yield case, Result(seed, "access", fault, truth, diagnosis, score(truth, diagnosis), seconds)
