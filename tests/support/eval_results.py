"""A gate's folder with made-up scores and costs, written by the real gate and runner."""

import asyncio
from dataclasses import replace
from functools import partial

from netops_config.settings import Settings
from netops_eval.gate import run_gate
from netops_eval.incident import Anchor
from netops_eval.incident_jobs import incident_jobs
from netops_eval.results import Outcome
from netops_eval.runner import Limits, run_jobs
from netops_eval.scores import write_scores
from netops_eval.suite import load_incident
from support.shared import ROOT

SUITE = ROOT / "eval" / "incidents"


async def _scored(score, _dollars):
    answer = {
        "status": "diagnosed",
        "cause": "interference",
        "culprits": "ap-9",
        "reasons": "kind: 0" * (score < 1),
    }
    return Outcome(score=score, cost_usd=0.25, columns=answer)


def gate_folder(folder, scores):
    """`scores` has each attempt's score, by incident. Each costs $0.25, and each floor is 0.85."""
    left = {id: iter(own) for id, own in scores.items()}

    async def attempt(incidents, place):
        jobs = incident_jobs(incidents, Settings(), place, repeats=1, with_judge=False)
        jobs = [replace(job, work=partial(_scored, next(left[job.id]))) for job in jobs]
        outcomes = await run_jobs(jobs, place, Limits(at_once=1, case_usd=1), lambda _: None)
        write_scores(outcomes, place)
        return outcomes

    anchors = [
        (Anchor(id=id, expected_score_floor=0.85), load_incident(SUITE / f"{id}.yaml")) for id in scores
    ]
    asyncio.run(run_gate(anchors, folder, 2, attempt))
    return folder
