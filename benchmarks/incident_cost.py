"""An estimate of an incident's cost on the default model. Exits 1 if a typical one passes the target.

No model runs. The requests are real: the agent makes them through Anthropic's SDK, for seeded incidents of the
simulated ISP with all eight systems on, and for faults among 16 real FRR routers, which need root.
 A loopback API plays a script, and bills each request by its size and
cache marks. docs/cost-model.md gives the assumptions.
"""

import asyncio
import os
import re
import statistics
import sys
import tempfile
from collections import defaultdict
from datetime import UTC, datetime

from measuring import holds

from netops_agent_build import build_agent, load_settings
from netops_agent_build.confinement import confined
from netops_agent_build.logs import start_logging
from netops_agent_core.meter import BYTES_PER_TOKEN, size_of_tools
from netops_config.servers import plan_fleet
from netops_lab.frr.cases import RouterCase, router_case
from netops_lab.isp.incidents import seeded_incident
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_mcp_client.fleet import Fleet
from netops_text.plain import compact_json
from netops_types import Diagnosis
from support.model_apis import AnthropicApi

SEEDS, THINKING_TOKENS, TARGET_USD = range(90_000, 90_048), 300, 0.04
ROUTER_FAULTS = ("black-hole", "peer-shut-down", "wrong-remote-as")
# From a name to its turns of two further calls, and whether a run in the last five minutes left the prompt cached.
SCRIPTS = {
    "agrees at once": (0, False),
    "typical": (1, False),
    "typical, prompt cached": (1, True),
    "six rounds of calls": (6, False),
}


def tokens(value: object) -> int:
    """A model reads a text, and not the backslashes that carry it in a request."""
    return round(len(re.sub(r"\\(.)", r"\1", compact_json(value)).encode()) / BYTES_PER_TOKEN)


class BillingApi(AnthropicApi):
    """The longest start of a request that an earlier one marked is read. The rest is written, up to its last mark."""

    def __init__(self) -> None:
        super().__init__()
        self.cached: set[str] = set()

    def reply(self, body: dict, text: str, calls: list, is_cut: bool) -> dict:
        parts = [body["tools"], body["system"], *body["messages"]]
        sizes = [tokens(part) + THINKING_TOKENS * (at % 2 and at > 2) for at, part in enumerate(parts)]
        starts = {end: compact_json(parts[:end]) for end in range(1, len(parts) + 1)}
        marks = [2] * ("cache_control" in body["system"][-1]) + [len(parts)] * ("cache_control" in body)
        read = max((end for end, start in starts.items() if start in self.cached), default=0)
        written = max([read, *marks])
        self.cached |= {starts[end] for end in marks}
        usage = {
            "cache_read_input_tokens": sum(sizes[:read]),
            "cache_creation_input_tokens": sum(sizes[read:written]),
            "input_tokens": sum(sizes[written:]),
            "output_tokens": tokens(calls) + THINKING_TOKENS,
        }
        return super().reply(body, text, calls, is_cut) | {"usage": usage}


def script(draft: Diagnosis, rounds: int) -> list[object]:
    """It looks its tools up, makes calls like the playbooks' own, and submits their answer."""
    made = [("call_tool", {"name": item.tool, "arguments": item.arguments}) for item in draft.evidence]
    turns = [[made[(2 * turn + at) * 7 % len(made)] for at in (1, 2)] for turn in range(rounds)]
    names = " ".join(call[1]["name"] for turn in turns for call in turn)
    # An answer that the check sends back is given once more, and that request is billed too.
    return [*[[("find_tools", {"query": names})]] * bool(turns), *turns, *[agree(draft)] * 2]


def agree(draft: Diagnosis) -> list[tuple[str, dict]]:
    """It keeps the draft's claims, and adds one of its own."""
    answer = draft.model_dump(
        mode="json", include={"status", "summary", "root_cause", "confidence", "next_steps"}
    )
    own = {"text": "This accounts for what the ticket reports.", "inference": True, "citations": []}
    return [("submit_diagnosis", answer | {"keep_draft_claims": True, "claims": [own]})]


async def among_routers(api: BillingApi, case: RouterCase) -> Diagnosis:
    by_rules, by_model = (
        confined(load_settings(overrides={"llm": {"backend": name}}), ["frr"], case.variables)
        for name in ("playbook", "anthropic")
    )
    async with build_agent(by_rules) as playbooks, build_agent(by_model) as agent:
        api.cached, api.turns = set(), iter(script(await playbooks.diagnose(case.ticket), 1))
        run = await agent.diagnose(case.ticket)
    assert run.terminated_by == "natural_stop", api.requests[-1]["messages"][-1]
    return run


async def measure(api: BillingApi) -> tuple[dict[str, list[Diagnosis]], dict[str, list[int]]]:
    """The runs of each script, and the tokens of each server's tools."""
    incidents, runs = [seeded_incident(seed, datetime.now(UTC)) for seed in SEEDS], defaultdict(list)
    with RunningIsp(incidents[0].isp) as running:
        by_rules, by_model = (
            confined(load_settings(overrides={"llm": {"backend": name}}), SYSTEMS, running.variables)
            for name in ("playbook", "anthropic")
        )
        async with (
            Fleet(plan_fleet(by_rules).servers) as fleet,
            build_agent(by_rules, tools=fleet) as playbooks,
            build_agent(by_model, tools=fleet) as agent,
        ):
            for incident in incidents:
                running.load(incident.isp)
                draft = await playbooks.diagnose(incident.ticket)
                for name, (rounds, is_cached) in SCRIPTS.items():
                    # Only the tools and the prompt are shared with another incident.
                    api.cached = {min(api.cached, key=len)} if is_cached else set()
                    api.turns = iter(script(draft, rounds))
                    runs[name].append(run := await agent.diagnose(incident.ticket))
                    assert run.terminated_by == "natural_stop", api.requests[-1]["messages"][-1]
                    api.requests.clear()
            tools = (await fleet.catalogue()).tools
    return runs, {
        id: [round(size_of_tools([t]) / BYTES_PER_TOKEN) for t in tools if t.server == id] for id in SYSTEMS
    }


def main() -> int:
    with tempfile.TemporaryDirectory() as home, BillingApi() as api:
        os.environ |= {f"XDG_{name}_HOME": home for name in ("CONFIG", "STATE", "CACHE")} | api.variables
        start_logging(load_settings(overrides={"observability": {"log_level": "error"}}))
        runs, declared = asyncio.run(measure(api))
        for seed, fault in enumerate(ROUTER_FAULTS):
            with router_case(seed, fault, routers=16) as case:
                runs["typical, on 16 routers"].append(asyncio.run(among_routers(api, case)))
    print(
        f"{runs['typical'][0].model}: median tokens written, read and output; median, mean and worst dollars"
    )
    for name, made in runs.items():
        fields = ("cache_write_tokens", "cache_read_tokens", "output_tokens")
        counts = (statistics.median(getattr(run.usage, field) for run in made) for field in fields)
        dollars = (how(run.cost_usd for run in made) for how in (statistics.median, statistics.mean, max))
        print(f"{name:<24}", *(f"{count:8.0f}" for count in counts), *(f"{each:7.3f}" for each in dollars))
    print(
        "\ntools, the tokens to declare them, calls an incident, and the median and largest result's tokens"
    )
    evidence = [item for run in runs["agrees at once"] for item in run.evidence]
    for id, sizes in declared.items():
        results = [tokens(item.output) for item in evidence if item.tool.startswith(f"{id}__")] or [0]
        cells = len(sizes), sum(sizes), len(results) / len(SEEDS), statistics.median(results), max(results)
        print(f"{id:<10}", *(f"{cell:8.6g}" for cell in map(round, cells, (0, 0, 1, 0, 0))))
    held = [
        holds(f"{name}, estimated", statistics.median(run.cost_usd for run in runs[name]), TARGET_USD, 1, "$")
        for name in ("typical", "typical, on 16 routers")
    ]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main())
