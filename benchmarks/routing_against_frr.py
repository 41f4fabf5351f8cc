"""The routing engine against real FRR, on seeded random networks, before and after a random change.

Every router's next hops must be equal for every prefix. It needs root, except with --replay. Exits 1 on any
difference, and on any network that FRR did not settle.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from netops_lab.frr.random_networks.network import draw_network
from netops_lab.frr.random_networks.observe import observe
from netops_routing.changes import read_changes
from netops_routing.snapshot import load_snapshot
from netops_routing.trace import routing_tables

# A network spends most of its time waiting for timers.
AT_ONCE = 3
SHOWN_FOR_EACH = 8
MOMENTS = ("before", "after")
Compared = tuple[str, list[Any] | None, list[Any] | None]
"""What is compared, what the real routers gave, and what the engine gives."""


def record(seed: int, folder: Path) -> None:
    network = draw_network(seed)
    network.save(folder)
    for moment, tables in zip(MOMENTS, observe(network), strict=True):
        (folder / f"{moment}.json").write_text(json.dumps(tables, indent=1))


def routes(folder: Path) -> Iterator[Compared]:
    """Each route that either side has: where it is, FRR's next hops and the engine's."""
    before = load_snapshot(folder / "configs")
    after = before.changed(read_changes(folder / "change.json"))
    for moment, snapshot in zip(MOMENTS, (before, after), strict=True):
        tables = routing_tables(snapshot)
        for router, real in json.loads((folder / f"{moment}.json").read_text()).items():
            computed = tables[router]
            for prefix in sorted(real.keys() | computed.keys()):
                yield f"{moment} {router} {prefix}", real.get(prefix), computed.get(prefix)


def compare(folder: Path, routes: Callable[[Path], Iterator[Compared]]) -> Counter[str]:
    if not (folder / "after.json").exists():
        print(f"seed {folder.name}: FRR's tables were not recorded", flush=True)
        return Counter(networks=1)
    compared = list(routes(folder))
    different = [(where, real, computed) for where, real, computed in compared if real != computed]
    print(f"seed {folder.name}: {len(different)} of {len(compared)} differ", flush=True)
    for where, real, computed in different[:SHOWN_FOR_EACH]:
        print(f"  {where}: FRR {real}, engine {computed}")
    kinds = Counter(
        where.partition(":")[0] if where.startswith("packet") else "route" for where, _, _ in compared
    )
    return kinds + Counter(networks=1, equal=int(not different), different=len(different))


def run(
    description: str | None,
    record: Callable[[int, Path], None],
    routes: Callable[[Path], Iterator[Compared]],
    at_once: int = AT_ONCE,
) -> int:
    """The command line of each benchmark against FRR. A network's `record` writes after.json last."""

    def recorded(seed: int, root: Path) -> Path:
        (folder := root / str(seed)).mkdir(parents=True, exist_ok=True)
        (folder / "after.json").unlink(missing_ok=True)
        try:
            record(seed, folder)
        except (TimeoutError, RuntimeError) as error:
            print(f"seed {seed}: {error}", flush=True)
        return folder

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("first_seed", nargs="?", type=int, default=0)
    parser.add_argument("count", nargs="?", type=int, default=50)
    place = parser.add_mutually_exclusive_group()
    place.add_argument("--keep", type=Path, metavar="DIR", help="save each network and FRR's tables")
    place.add_argument(
        "--replay", type=Path, metavar="DIR", help="compare with those of the seeds saved here"
    )
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.count)
    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(at_once) as pool:
        if options.replay:
            folders = (folder for seed in seeds if (folder := options.replay / str(seed)).is_dir())
        else:
            folders = pool.map(lambda seed: recorded(seed, options.keep or Path(scratch)), seeds)
        for folder in folders:
            totals += compare(folder, routes)
    if not totals:
        parser.error("there is no network to compare among these seeds")
    counts = ", ".join(
        f"{kind} {count}" for kind, count in sorted(totals.items()) if kind.startswith(("route", "packet"))
    )
    print(
        f"{totals['equal']} of {totals['networks']} networks are equal; {totals['different']} differ among: {counts}"
    )
    return int(totals["equal"] < totals["networks"])


if __name__ == "__main__":
    sys.exit(run(__doc__, record, routes))
