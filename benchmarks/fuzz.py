"""`benchmarks/fuzz.py TARGET... SECONDS`: atheris against our parsers, each in turn. Exits 1 if it finds anything.

SECONDS is processor time, for each. tests/support/invariants.py has the targets, their seeds and what must hold.
atheris is no dependency of the project: install it first.
"""

import logging
import os
import re
import shutil
import sys
import tempfile
import time
import traceback
from pathlib import Path
from random import Random

import atheris
import structlog

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
with atheris.instrument_imports(
    include=[
        f"netops_{name}"
        for name in (
            "config",
            "context",
            "fleet",
            "formats",
            "inventory",
            "rag",
            "routing",
            "security",
            "text",
            "types",
        )
    ],
    # It looks each word up in twenty languages, so tracing it costs most of the time and shows nothing new.
    exclude=["netops_context.vocabulary"],
):
    from netops_formats.files import decode_text
    from support.invariants import TARGETS

LONGEST_BYTES = 2000
SLOWEST_SECONDS = 2


def fuzz(name: str, seconds: float) -> None:
    check, seeds = TARGETS[name]
    folder = Path(tempfile.mkdtemp())
    corpus, scratch = folder / "corpus", folder / "scratch"
    corpus.mkdir()
    scratch.mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_text(seed)
    pieces = [piece for seed in seeds for piece in re.findall(rb"\w+|\W", seed.encode())]
    lines = [line for seed in seeds for line in seed.encode().splitlines(keepends=True)]
    os.environ.clear()  # no setting or secret of whoever runs it
    os.environ["HOME"] = str(scratch)
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))
    check(seeds[0], scratch)  # what it imports and builds once is not its time
    deadline, executions, findings = time.process_time() + seconds, 0, set[str]()

    def mutate(data: bytes, longest: int, seed: int) -> bytes:
        """Coverage does not see into a regular expression, so whole words and lines are moved too."""
        rng = Random(seed)
        if rng.random() < 0.4:
            return atheris.Mutate(data, longest)
        parts, spare = rng.choice([(re.findall(rb"\w+|\W", data), pieces), (data.splitlines(True), lines)])
        at = rng.randint(0, len(parts))
        parts[at : at + rng.randint(0, 2)] = rng.choices(spare, k=rng.randint(0, 2))
        return b"".join(parts)[:longest]

    def execute(data: bytes) -> None:
        nonlocal executions
        executions += 1
        text, began = decode_text(data), time.process_time()
        try:
            check(text, scratch)
            assert time.process_time() - began < SLOWEST_SECONDS, "it is slow"
        except Exception as error:  # noqa: BLE001 - one finding must not hide the next
            if (place := traceback.format_tb(error.__traceback__)[-1]) not in findings:
                findings.add(place)
                print(f"{error!r:.300}\n{place}{text!a}\n", flush=True)
        if time.process_time() > deadline:
            print(f"{name}: {executions:,} executions, {len(findings)} findings", flush=True)
            shutil.rmtree(folder)
            os._exit(bool(findings))  # libFuzzer never returns

    options = [f"-max_len={LONGEST_BYTES}", "-len_control=0", "-verbosity=0", "-timeout=60"]
    atheris.Setup([sys.argv[0], str(corpus), *options], execute, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    names, seconds = sys.argv[1:-1], sys.argv[-1]
    if not (names and TARGETS.keys() >= set(names) and seconds.isdigit()):
        sys.exit(f"usage: benchmarks/fuzz.py {{{','.join(TARGETS)}}}... SECONDS")
    statuses = []
    for name in names:  # instrumenting is slow, so each is a fork of this process
        if not (child := os.fork()):
            fuzz(name, int(seconds))
        statuses.append(os.waitpid(child, 0)[1])
    sys.exit(any(statuses))
