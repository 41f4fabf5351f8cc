"""The agent against faults in the campus lab. It gets the inventory and the ticket, and nothing else."""

import asyncio
import logging
import time
from collections.abc import Iterable, Iterator, Sequence

from netops_config.settings import Settings
from netops_eval.bundled import diagnose_in_process
from netops_eval.scoring import Result, Truth, score
from netops_lab.access.cases import AccessCase
from netops_lab.campus.cases import CampusCase, Campuses, HurtsNobodyError
from netops_lab.campus.faults import FAULTS
from netops_text.names import name_key
from netops_types import Diagnosis

SYSTEMS = ("frr", "linux")


def run_campus(
    settings: Settings,
    seeds: Iterable[int],
    only: Sequence[str] = (),
    *,
    healthy: bool = False,
    routers_only: bool = False,
) -> Iterator[Result]:
    """The seeds take the kinds in turn. With `healthy`, each kind's ticket is a false alarm."""
    kinds, systems = only or list(FAULTS), ["frr"] if routers_only else SYSTEMS
    with Campuses() as campuses:
        for seed in seeds:
            kind = kinds[seed % len(kinds)]
            try:
                with campuses.case(seed, kind, healthy=healthy, routers_only=routers_only) as case:
                    started = time.monotonic()
                    diagnosis = asyncio.run(
                        diagnose_in_process(settings, case.ticket, systems, case.variables)
                    )
                    seconds = time.monotonic() - started
            except HurtsNobodyError as error:
                logging.getLogger(__name__).warning("Not counted: %s", error)
                continue
            truth = nearest_truth(case, diagnosis)
            yield Result(seed, "campus", kind, truth, diagnosis, score(truth, diagnosis), seconds)


def nearest_truth(case: CampusCase | AccessCase, diagnosis: Diagnosis) -> Truth:
    """Of the culprits and kinds that are each a right answer, those that the diagnosis chose."""
    if not case.causes:
        return Truth()
    said = diagnosis.root_cause
    blamed = set(map(name_key, said.entities if said else ()))
    culprit = next((each for each in case.culprits if name_key(each) in blamed), case.culprits[0])
    others = tuple(each for each in (*case.culprits, *case.others) if each != culprit)
    return Truth(said.kind if said and said.kind in case.causes else case.causes[0], (culprit,), others)
