"""`impact` against a real takedown, and configuration faults against an earlier sweep.

It needs root. Exits 1 if any forecast differs, or if under nine in ten faults are placed with their line.
"""

import argparse
import os
import sys
import tempfile

from netops_agent_build import load_settings
from netops_config.settings import Settings
from netops_eval.forecasts import after_a_sweep, forecast
from netops_lab.frr.unlisted import UNLISTED


def impact_holds(settings: Settings, seeds: range) -> bool:
    right = with_a_loss = 0
    for seed in seeds:
        found = forecast(settings, seed)
        right, with_a_loss = right + found.is_right, with_a_loss + bool(found.lost)
        print(f"{seed} {' '.join(found.targets)}: {'right' if found.is_right else 'WRONG'}", flush=True)
        if not found.is_right:
            print(f"  lost: {sorted(found.lost)}\n  answer: {found.diagnosis.summary}")
    print(f"{right} of {len(seeds)} are equal; in {with_a_loss}, another router stopped answering")
    return right == len(seeds)


def sweeps_hold(settings: Settings, seeds: range) -> bool:
    right = alone = 0
    for seed in seeds:
        found = after_a_sweep(settings, seed, list(UNLISTED)[seed % len(UNLISTED)])
        right += (is_right := found.is_right(found.diagnosis))
        alone += found.is_right(found.without_the_sweep)
        print(f"{seed} {found.words} on {found.culprit}: {'right' if is_right else 'WRONG'}")
        for each in (found.diagnosis, found.without_the_sweep):
            print(f"  {each.confidence}: {each.summary}", flush=True)
    print(f"{right} of {len(seeds)} are placed with their line; {alone} without the sweep")
    return right >= 0.9 * len(seeds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["impact", "sweep"])
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        settings = load_settings(overrides={"llm": {"backend": "playbook"}})
        holds = impact_holds if options.what == "impact" else sweeps_hold
        return int(not holds(settings, range(options.first_seed, options.first_seed + options.count)))


if __name__ == "__main__":
    sys.exit(main())
