"""Seeded diagnoses, questions and sweeps under injected faults. docs/threat-model.md gives the method.

Prints the counts by fault. Exits 1 if any check fails, a seed is skipped, or a kind of fault never strikes.
"""

import argparse
import asyncio
import sys
from collections import Counter, defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.faults.checks import CHECKS
from support.faults.disk import can_mount
from support.faults.kinds import FAULTS, NEED_A_MOUNT, fault_of
from support.faults.trial import run_trial, starter

BY_NAME = {fault.__name__: fault for fault in FAULTS}
FAILURES = [check.__name__ for check in CHECKS]
COLUMNS = ["seeds", "complaint", "question", "sweep", "struck", "answers", "right", *FAILURES]


async def measure(seeds: range, only: list[str]) -> dict[str, Counter[str]]:
    tally: dict[str, Counter[str]] = defaultdict(Counter)
    async with starter() as processes:
        for seed in seeds:
            fault = BY_NAME[only[seed % len(only)]] if only else fault_of(seed)
            if fault in NEED_A_MOUNT and not can_mount():
                print(f"seed {seed}: {fault.__name__} is skipped: no mount namespace can be made here")
                continue
            outcome = await run_trial(seed, fault, processes)
            counts = tally[fault.__name__]
            counts.update(seeds=1, struck=int(outcome.struck), answers=outcome.answers, right=outcome.right)
            counts.update({outcome.job, *(check for check, _ in outcome.failures)})
            for check, detail in outcome.failures:
                print(f"seed {seed}: {fault.__name__}: {check}: {detail!r}", flush=True)
            if sys.stderr.isatty():
                print(f"seed {seed}", end="\r", file=sys.stderr)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int, nargs="?", default=0)
    parser.add_argument("count", type=int, nargs="?", default=500)
    parser.add_argument("--only", nargs="+", default=[], choices=BY_NAME, help="these faults, in turn")
    options = parser.parse_args()
    tally = asyncio.run(measure(range(options.first_seed, options.first_seed + options.count), options.only))
    total = sum(tally.values(), Counter[str]())
    print(f"{'':<32}", *COLUMNS)
    for name, counts in [*sorted(tally.items()), ("all", total)]:
        print(f"{name:<32}", *(f"{counts[column]:>{len(column)}}" for column in COLUMNS))
    is_whole = total["seeds"] == options.count and all(counts["struck"] for counts in tally.values())
    return int(not is_whole or any(total[name] for name in FAILURES))


if __name__ == "__main__":
    sys.exit(main())
