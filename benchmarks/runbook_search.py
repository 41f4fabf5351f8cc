"""`kb search` on 5,000 runbooks, cold and warm, and its accuracy on the retrieval set. Exits 1 if a target is missed.

Each search is a whole command. The runbooks are the retrieval set's, mixed, each with its own names and addresses.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from random import Random

from netops_rag.corpus import read_all
from netops_rag.search import search

RETRIEVAL = Path(__file__).parent.parent / "eval" / "retrieval"


def write_corpus(root: Path, count: int) -> None:
    rng, sources = Random(0), read_all(RETRIEVAL / "corpus")
    for number in range(count):
        first, *others = rng.sample(sources, 4)
        own = f"On sw-{number}, port xe-0/{number % 4}/{number % 48} serves 10.{number // 250}.{number % 250}.0/24."
        sections = [section for other in others for section in other.sections]
        (root / str(number % 40)).mkdir(parents=True, exist_ok=True)
        (root / str(number % 40) / f"{number}.md").write_text("\n\n".join([first.text, *sections, own]))


def timed_search(home: Path, query: str) -> float:
    env = os.environ | {
        "NETOPS_RAG_ROOT": str(home / "kb"),
        "XDG_CACHE_HOME": str(home),
        "XDG_CONFIG_HOME": str(home),
    }
    started = time.monotonic()
    subprocess.run(
        [sys.executable, "-m", "netops_agent", "kb", "search", query],
        env=env,
        check=True,
        capture_output=True,
    )
    return time.monotonic() - started


def main() -> int:
    queries = tomllib.loads((RETRIEVAL / "queries.toml").read_text())["query"]
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        found = [
            [hit.runbook.path for hit in search(RETRIEVAL / "corpus", home, q["text"], 3)] for q in queries
        ]
        write_corpus(home / "kb", 5000)
        cold, *warm = (timed_search(home, query["text"]) for query in queries[:6])
    first, three = (
        sum(bool(set(paths[:n]) & set(q["relevant"])) for paths, q in zip(found, queries, strict=True))
        for n in (1, 3)
    )
    median, peak_mib = sorted(warm)[2], resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(
        f"of {len(queries)} queries, the right runbook is first for {first}, and among the first three for {three}"
    )
    print(f"cold {cold:.2f} s, warm {median:.2f} s, ratio {median / cold:.2f}, peak {peak_mib:.0f} MiB")
    return int(three < 0.9 * len(queries) or median / cold >= 0.2 or peak_mib >= 500)


if __name__ == "__main__":
    sys.exit(main())
