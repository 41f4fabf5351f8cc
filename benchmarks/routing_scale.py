"""The routing engine's cost on RoutingBench's fat trees. Exits 1 if a target is missed, or an answer is wrong.

    benchmarks/routing_scale.py [--data DIR] [K ...]

Each sample is a new process, and times are its processor's. The files are in the page cache.
"""

import argparse
import multiprocessing
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from netops_bench_routing.cases import PathCase, read_cases
from netops_bench_routing.fabric import Fabric
from netops_routing.changes import read_changes
from netops_routing.snapshot import Snapshot, load_snapshot
from netops_routing.trace import trace

QUERIES = 12
# By the largest k that takes so many. A short sample varies most.
SAMPLES = {20: 15, 80: 3}


class Sample(NamedTuple):
    read_s: float
    load_s: float
    """With the first answer."""
    query_s: float
    """The mean, each for a pair that is new."""
    change_s: float
    """The same pair again, after a change."""
    gibibytes: float
    megabytes: float


def seconds_to_answer(snapshot: Snapshot, case: PathCase, *, after: bool = False) -> float:
    began = time.process_time()
    snapshot = snapshot.changed(read_changes(case.change_file)) if after else snapshot
    found = trace(snapshot, case.source, case.prefix, ignore_as_set=True)
    assert found.paths == [case.after_path if after else case.before_path], case
    return time.process_time() - began


def measure(data: Path, k: int) -> Sample:
    fabric = Fabric("fattree", k)
    folder, cases = data / fabric.folder / "before", read_cases(data, fabric)
    kinds = list(dict.fromkeys(case.change_type for case in cases))
    first, *others = [
        next(case for case in cases if (case.pair_id, case.change_type) == (pair, kinds[pair % len(kinds)]))
        for pair in range(QUERIES + 1)
    ]
    files = [file for file in folder.rglob("*") if file.is_file() and file.parent.name != "hosts"]
    for _ in range(2):  # the first fills the page cache
        began = time.process_time()
        size = sum(len(file.read_text()) for file in files)
        read = time.process_time()
    snapshot = load_snapshot(folder)
    seconds_to_answer(snapshot, first)
    loaded = time.process_time()
    times = [[seconds_to_answer(snapshot, case, after=after) for after in (False, True)] for case in others]
    query_s, change_s = map(statistics.mean, zip(*times, strict=True))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Sample(read - began, loaded - read, query_s, change_s, peak / 2**20, size / 1e6)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scales", nargs="*", type=int, default=[20, 80, 200], metavar="K")
    parser.add_argument("--data", type=Path, metavar="DIR", help="keep the networks here, for the next run")
    options, met, per_megabyte = parser.parse_args(), [], {}
    with tempfile.TemporaryDirectory() as scratch:
        data = options.data or Path(scratch)
        for k in options.scales:
            if not (data / Fabric("fattree", k).folder).exists():
                command = [f"{sys.prefix}/bin/netops-eval", "routing", "generate", "--lean"]
                subprocess.run([*command, "--k", str(k), "--out", data], check=True, capture_output=True)
            count = next((count for most, count in SAMPLES.items() if k <= most), 1)
            # Only now: a worker that is forked while the generator runs holds its pipe open for ever.
            with multiprocessing.Pool(1, maxtasksperchild=1) as pool:
                samples = [pool.apply(measure, (data, k)) for _ in range(count)]
            found = Sample(*map(statistics.median, zip(*samples, strict=True)))
            load = found.load_s / found.read_s
            query, change = found.query_s / found.load_s, found.change_s / found.load_s
            per_megabyte[k] = found.load_s / found.megabytes
            print(
                f"k={k}: {found.megabytes:.0f} MB; load {found.load_s:.2f} s, {load:.1f} times reading (15 at most); "
                f"query {found.query_s:.3f} s, with a change {found.change_s:.3f} s, "
                f"{query:.3f} and {change:.3f} of the load (under 0.1); {found.gibibytes:.2f} GiB (8)",
                flush=True,
            )
            met += [load <= 15, query < 0.1, change < 0.1, found.gibibytes <= 8]
    if {20, 80} <= per_megabyte.keys():
        growth = per_megabyte[80] / per_megabyte[20]
        print(f"time for each byte at k=80 is {growth:.2f} of that at k=20 (1 at most)")
        met.append(growth <= 1)
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
