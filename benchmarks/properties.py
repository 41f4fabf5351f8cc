"""Changes that should not matter, made to seeded incidents. Prints each violation, and exits 1 if there is one.

systems: another healthy, empty or duplicate system never worsens an answer.
words:   other words, another language or a mail thread never give another cause or an all-clear.
input:   nor does a tool that fails, an empty system or an invalid row.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from collections import Counter, defaultdict

from netops_agent_build import load_settings
from netops_agent_build.logs import start_logging
from netops_eval.properties.judging import AnswerChange
from netops_eval.properties.running import PROPERTIES, compare
from netops_eval.properties.trials import LABS
from netops_eval.scoring import score
from netops_types import UsageError


async def measure(labs: list[str], seeds: range, properties: list[str]) -> int:
    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    start_logging(settings)
    changes = defaultdict[tuple[str, str, str], Counter[AnswerChange]](Counter)
    violations, was_right = Counter[tuple[str, str]](), defaultdict[str, dict[int, bool]](dict)
    for lab in labs:
        for seed in seeds:
            async for each in compare(settings, lab, seed, properties):
                changes[each.property, lab, each.variation.kind][each.change] += 1
                violations[each.property, lab] += each.is_violation
                was_right[lab][seed] = score(each.trial.truth, each.before).right
                if each.is_violation:
                    print(each, flush=True)
    for lab, right in was_right.items():
        print(f"{lab}: {sum(right.values())} of {len(right)} were right before any change")
    for (name, lab), count in sorted(violations.items()):
        own = {key[2]: counts for key, counts in changes.items() if key[:2] == (name, lab)}
        print(f"{name}, {lab}: {count} violations in {sum(counts.total() for counts in own.values())}")
        for kind, counts in own.items():
            print(
                f"  {kind:<26}" + ", ".join(f"{counts[each]} {each}" for each in AnswerChange if counts[each])
            )
    return violations.total()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("first_seed", nargs="?", type=int, default=0)
    parser.add_argument("count", nargs="?", type=int, default=100)
    parser.add_argument(
        "--labs", nargs="+", choices=LABS, default=["isp", "sites"], help="frr and mixed need root"
    )
    parser.add_argument("--properties", nargs="+", choices=PROPERTIES, default=list(PROPERTIES))
    options = parser.parse_args()
    if options.count < 1:
        parser.error("count: it takes at least one seed.")
    seeds = range(options.first_seed, options.first_seed + options.count)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        try:
            return int(asyncio.run(measure(options.labs, seeds, options.properties)) > 0)
        except UsageError as error:
            parser.error(str(error))


if __name__ == "__main__":
    sys.exit(main())
