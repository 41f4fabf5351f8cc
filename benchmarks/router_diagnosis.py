"""A diagnosis on ten real FRR routers, against reading the same state from them one after another.

Both sides use a warm frr-mcp, and each time is the best of three. It needs root. Exits 1 if the target is missed.
"""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path

from netops_agent_build import build_agent, load_settings
from netops_config.servers import plan_fleet
from netops_inventory.reading import read_inventory
from netops_lab.frr.cases import RouterCase, router_case
from netops_mcp_client.fleet import Fleet

MAX_RATIO = 3


async def measure(case: RouterCase) -> tuple[float, float]:
    os.environ |= case.variables
    settings = load_settings(overrides={"llm": {"backend": "playbook"}, "mcp": {"enable": ["frr"]}})
    inventory = Path(case.variables["NETOPS_INVENTORY"])
    routers = [device.name for device in read_inventory(inventory).devices]
    diagnosing, reading = [], []
    async with build_agent(settings) as agent, Fleet(plan_fleet(settings).servers) as fleet:
        tools = {tool.name: tool for tool in (await fleet.catalogue()).tools}
        for _ in range(3):
            started = time.monotonic()
            diagnosis = await agent.diagnose(case.ticket)
            diagnosing.append(time.monotonic() - started)
            started = time.monotonic()
            for call in diagnosis.evidence:
                for only in [{}] if "device" in call.arguments else [{"devices": [name]} for name in routers]:
                    await fleet.call(tools[call.tool], call.arguments | only)
            reading.append(time.monotonic() - started)
    return min(diagnosing), min(reading)


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        with router_case(0, "black-hole", routers=10) as case:
            diagnosing, reading = asyncio.run(measure(case))
    print(f"diagnosis {diagnosing:.2f} s; reading in turn {reading:.2f} s; {diagnosing / reading:.2f} times")
    return int(diagnosing > MAX_RATIO * reading)


if __name__ == "__main__":
    sys.exit(main())
