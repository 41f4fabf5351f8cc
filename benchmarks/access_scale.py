"""A ticket about one site must ask the same devices among 30 and among 3,000. Exits 1 if it does not.

The agent counts who is asked, so a device counts even if its answer is not used.
"""

import asyncio
import sys
import time
from itertools import accumulate

from netops_agent_build import load_settings
from netops_eval.access import SYSTEMS
from netops_eval.bundled import diagnose_in_process
from netops_lab.access.cases import access_case
from netops_lab.access.generate import generate
from netops_lab.access.running import running_access

SEED, SIZES, KINDS = 1, (30, 3000), ("noisy-sector", "onu-without-light")


def sites_for(devices: int) -> int:
    """The fewest that have so many devices. An even number, so that each fibre site has its tower."""
    totals = accumulate(len(site.devices) for site in generate(SEED, 600))
    return next(count for count, total in enumerate(totals, 1) if total >= devices and count % 2 == 0)


def asked_among(devices: int, kind: str) -> set[str]:
    settings = load_settings(overrides={"llm": {"backend": "playbook"}})
    case = access_case(SEED, kind, max(4, sites_for(devices)))
    with running_access(case.sites) as running:
        started = time.monotonic()
        asyncio.run(diagnose_in_process(settings, case.ticket, SYSTEMS, running.variables))
        print(
            f"{kind}: asked {len(running.asked):,} of {len(running.names):,} devices,"
            f" with {len(running.agent.asked):,} requests, in {time.monotonic() - started:.1f} s",
            flush=True,
        )
        return running.asked


def main() -> int:
    is_missed = False
    for kind in KINDS:
        few, many = (asked_among(size, kind) for size in SIZES)
        is_same = bool(few) and few == many
        print("  the same devices" if is_same else f"  missed: {len(few ^ many):,} were asked in only one")
        is_missed |= not is_same
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
