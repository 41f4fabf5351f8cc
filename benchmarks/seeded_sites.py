"""How often the playbooks blame the right device, on simulated sites drawn from seeds.

Each site is served in UniFi's format and read through a real unifi-mcp process.
Exits 1 if a target is missed.
"""

import argparse
import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime

from netops_agent_build import build_agent, load_settings
from netops_lab.scenarios import SiteIncident, seeded_incident
from netops_lab.unifi.render import render_world
from netops_lab.unifi.server import UnifiController
from netops_types import Diagnosis

TARGET = 0.95


def outcome(incident: SiteIncident, diagnosis: Diagnosis) -> str:
    blamed = set(diagnosis.root_cause.entities) if diagnosis.root_cause else set()
    if incident.fault is None:
        return "false alarm" if blamed else f"healthy, {diagnosis.status}"
    if blamed == {device.name for device in incident.fault.culprits}:
        return "right"
    return f"wrong, {diagnosis.confidence}" if blamed else "missed"


async def measure(seeds: range) -> tuple[Counter[str], list[float]]:
    tally, seconds = Counter[str](), []
    with UnifiController([]) as controller, tempfile.TemporaryDirectory() as home:
        os.environ |= controller.variables | {"UNIFI_CACHE_S": "0", "UNIFI_API_KEY": ""}
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        settings = load_settings(overrides={"llm": {"backend": "playbook"}, "mcp": {"enable": ["unifi"]}})
        async with build_agent(settings) as agent:
            for seed in seeds:
                incident = seeded_incident(seed, datetime.now(UTC))
                controller.sites = render_world(incident.world)
                started = time.monotonic()
                diagnosis = await agent.diagnose(incident.ticket)
                seconds.append(time.monotonic() - started)
                result, fault, cause = outcome(incident, diagnosis), incident.fault, diagnosis.root_cause
                tally.update([result, "faulty" if fault else "healthy"])
                tally["right kind too"] += bool(
                    result == "right" and fault and cause and cause.kind == fault.kind
                )
                tally["unverified claims"] += sum(not claim.verified for claim in diagnosis.claims)
                if result not in ("right", "healthy, no_fault_found"):
                    print(f"seed {seed}: {result}: {incident.ticket!r} -> {diagnosis.summary}")
    return tally, seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sites", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    tally, seconds = asyncio.run(measure(range(options.first_seed, options.first_seed + options.sites)))
    for name, count in sorted(tally.items()):
        print(f"{count:5} {name}")
    accuracy = tally["right"] / max(1, tally["faulty"])
    print(f"right device: {accuracy:.1%}; median time: {statistics.median(seconds):.2f} s")
    return int(
        accuracy < TARGET or any(tally[name] for name in ("wrong, high", "false alarm", "unverified claims"))
    )


if __name__ == "__main__":
    sys.exit(main())
