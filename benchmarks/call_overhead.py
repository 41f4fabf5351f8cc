"""Our own work on a 10 kB tool result, beside a round trip to a trivial server. Exits 1 if the target is missed.

A scripted model makes 40 calls, and each is answered at once with a different list of a real unifi-mcp's. The time
of a run with no call is taken off. So this counts policy, redaction, the ledger, and storing evidence and transcript.
"""

import asyncio
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from random import Random

from mcp import Client, StdioServerParameters
from measuring import ROOT, holds

from netops_agent_build import build_agent, load_settings
from netops_lab.generate import healthy_site
from netops_lab.unifi.render import render_site
from netops_lab.unifi.server import UnifiController
from netops_llm.scripted import ScriptedModel
from netops_types.tools import Catalogue, ToolResult, ToolSpec
from support.agents import GIVE_UP, unifi_toolbox

CALLS, ROUNDS, RESULT_BYTES = 40, 15, 10_000
TOOL = ToolSpec(
    name="mini__list", real_name="list", server="mini", description="", input_schema={}, read_only=True
)


class Instant:
    def __init__(self, results: list[str]) -> None:
        self._results = results

    async def catalogue(self) -> Catalogue:
        return Catalogue((TOOL,))

    async def call(self, tool: ToolSpec, arguments: Mapping[str, int]) -> ToolResult:
        return ToolResult(self._results[arguments["number"]])


async def device_lists() -> list[str]:
    """Each is the shortest list of its site that reaches the size."""
    sites = [render_site(healthy_site(Random(n), f"Site {n}", 80), datetime.now(UTC)) for n in range(CALLS)]
    with UnifiController(sites) as controller:
        toolbox, lists = unifi_toolbox(controller.variables), []
        for number in range(CALLS):
            for limit in range(20, 80):
                text = (await toolbox.call("list_devices", {"site": f"Site {number}", "limit": limit})).text
                if len(text) >= RESULT_BYTES:
                    lists.append(text)
                    break
        await toolbox.aclose()
    return lists


async def run_seconds(results: list[str]) -> float:
    calls = [(TOOL.name, {"number": number}) for number in range(len(results))]
    model = ScriptedModel([*[calls] * bool(calls), [GIVE_UP]])
    settings = load_settings(overrides={"llm": {"context_tokens": 10**6}, "budget": {"max_cost_usd": 100}})
    async with build_agent(settings, model=model, tools=Instant(results)) as agent:
        started = time.perf_counter()
        diagnosis = await agent.diagnose("What is wrong?")
        assert diagnosis.terminated_by == "natural_stop" and len(diagnosis.evidence) == len(results)
        return time.perf_counter() - started


async def measure() -> list[tuple[float, float]]:
    results, samples = await device_lists(), []
    server = StdioServerParameters(command=sys.executable, args=[str(ROOT / "benchmarks" / "mini_server.py")])
    async with Client(server) as client:
        for _ in range(ROUNDS):
            ours = await run_seconds(results) - await run_seconds([])
            started = time.perf_counter()
            for _ in range(CALLS):
                await client.call_tool("get_device", {"name": "sw-2"})
            samples.append((ours / CALLS, (time.perf_counter() - started) / CALLS))
    return samples


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")}
        ours, trip = map(statistics.median, zip(*asyncio.run(measure()), strict=True))
    return int(not holds("our work on 10 kB, to a round trip", ours * 1000, trip * 1000, 3, "ms"))


if __name__ == "__main__":
    sys.exit(main())
