"""Runs the incidents of eval/outcomes again, and prints each outcome that differs. Exits 1 if one does."""

import argparse
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

from netops_agent_build import load_settings
from netops_agent_build.logs import start_logging
from netops_eval.frozen import read_frozen, run_again, write_frozen

SIMULATED = Path(__file__).parents[1] / "eval/outcomes/simulated.csv"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file", nargs="?", type=Path, default=SIMULATED, help="frr.csv and mixed.csv need root"
    )
    parser.add_argument("--only", default="", metavar="TEXT", help="incidents whose name holds this")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="one incident in N")
    parser.add_argument("--record", action="store_true", help="write today's outcomes to the file")
    options = parser.parse_args()
    rows = read_frozen(options.file)
    chosen = [at for at, row in enumerate(rows) if options.only in row.name][:: options.every]
    if not chosen:
        parser.error(f"--only: no incident's name holds '{options.only}'.")

    differences = 0
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        settings = load_settings(overrides={"llm": {"backend": "playbook"}})
        start_logging(settings)
        for at in chosen:
            before = rows[at]
            rows[at], diagnosis = run_again(before, settings)
            if rows[at] != before:
                differences += 1
                print(f"{rows[at].name}\n  was: {before.outcome}\n  now: {rows[at].outcome}")
                print(f"  ticket: {diagnosis.question!r}\n  answer: {diagnosis.summary}", flush=True)

    verdicts = Counter(rows[at].verdict for at in chosen)
    print(
        f"{differences} of {len(chosen)} differ. Now: " + ", ".join(f"{n} {v}" for v, n in verdicts.items())
    )
    if options.record:
        write_frozen(options.file, rows)
    return int(differences > 0 and not options.record)


if __name__ == "__main__":
    sys.exit(main())
