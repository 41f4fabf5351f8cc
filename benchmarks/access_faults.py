"""The playbooks against faults of simulated towers, fibre and switches, read over real SNMP.

Usage: access_faults.py FIRST_SEED COUNT. Exits 1 if a target is missed.
"""

import argparse
import sys

from netops_agent_build import load_settings
from netops_eval.access import run_access
from netops_eval.scoring import Result
from netops_lab.access.cases import AccessCase

MIN_RIGHT = 0.9


def print_miss(case: AccessCase, result: Result) -> None:
    diagnosis, cause = result.diagnosis, result.diagnosis.root_cause
    truth = f"{' or '.join(case.causes)} on {' or '.join(case.culprits)}" if case.causes else "healthy"
    answer = f"{cause.kind} on {', '.join(cause.entities)}" if cause else diagnosis.status
    print(f"seed {result.seed}, {result.fault or 'false alarm'}\n  ticket: {case.ticket}\n  truth:  {truth}")
    print(f"  answer: {answer} ({diagnosis.confidence}): {diagnosis.summary}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    given = parser.parse_args()
    if given.count < 1:
        parser.error("count must be at least 1")
    settings, results = load_settings(overrides={"llm": {"backend": "playbook"}}), []
    for case, result in run_access(settings, range(given.first_seed, given.first_seed + given.count)):
        results.append(result)
        if not result.score.right:
            print_miss(case, result)
    faulty = [each.score for each in results if each.score.is_faulty]
    healthy = [each.diagnosis for each in results if not each.score.is_faulty]
    right, all_clears = sum(each.right for each in faulty), sum(each.false_all_clear for each in faulty)
    wrong_at_high = sum(each.score.confidently_wrong for each in results)
    print(f"right (blamed and kind): {right} of {len(faulty)}")
    print(f"wrong at high: {wrong_at_high} of {len(results)}")
    print(f"false all-clears: {all_clears} of {len(faulty)}")
    print(f"healthy blamed: {sum(each.root_cause is not None for each in healthy)} of {len(healthy)}")
    return int(right < MIN_RIGHT * len(faulty) or wrong_at_high > 0 or all_clears > 0)


if __name__ == "__main__":
    sys.exit(main())
