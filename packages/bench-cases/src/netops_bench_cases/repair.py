"""A repair case's routers: built for one run, broken, and probed afterwards."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack
from dataclasses import replace
from typing import Any, Self

from pydantic import ValidationError

from netops_agent_build.confinement import confined
from netops_bench_cases.case import BenchmarkCase, RepairProbe
from netops_bench_cases.evaluator import Evaluation, MarkedCheck, evaluation_of
from netops_bench_cases.library import first_problem
from netops_bench_cases.repair_tools import REPAIRS
from netops_bench_cases.servers import ServerTools
from netops_config.servers import plan_fleet
from netops_config.settings import Settings
from netops_lab.frr.lab import FrrLab
from netops_text.plain import suggest
from netops_types.tools import Catalogue, ToolResult, ToolSpec

_START_S, _CONVERGE_S = 90, 30
# A route can outlive the change that dooms it, and a session can come up only to fall again.
_STEADY_S = 5


class RepairLab:
    """Reads go through the real frr server, over SSH. Writes can reach only this lab."""

    def __init__(self, case: BenchmarkCase, settings: Settings) -> None:
        assert case.lab
        self._case, self._plan, self._settings = case, case.lab, settings
        self._probes = [*case.lab.restore, *case.lab.keep]

    async def __aenter__(self) -> Self:
        async with AsyncExitStack() as stack:
            self._lab = stack.enter_context(FrrLab(self._plan.routers))
            self._build()
            await self._require([True] * len(self._probes), "lab.routers: before the fault")
            for router, lines in self._plan.fault.items():
                self._lab.configure(router, *lines)
            await self._require([probe in self._plan.keep for probe in self._probes], "lab.fault: after it")
            (server,) = plan_fleet(confined(self._settings, ["frr"], self._lab.variables)).servers
            self._reads = await stack.enter_async_context(ServerTools(server))
            self._exits = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._exits.aclose()

    async def catalogue(self) -> Catalogue:
        reads = await self._reads.catalogue()
        writes = (
            ToolSpec(
                name=name,
                real_name=name,
                description=repair.__doc__ or name,
                input_schema=repair.model_json_schema(),
                server="lab",
                read_only=False,
            )
            for name, repair in REPAIRS.items()
        )
        return replace(reads, tools=(*reads.tools, *writes))

    async def call(self, tool: ToolSpec, arguments: Mapping[str, Any]) -> ToolResult:
        if tool.name not in REPAIRS:
            return await self._reads.call(tool, arguments)
        try:
            repair = REPAIRS[tool.name].model_validate(arguments)
        except ValidationError as error:
            return ToolResult(first_problem(error), is_error=True)
        if repair.device not in self._plan.routers:
            return ToolResult(f"There is no such router. {suggest(repair.device, self._plan.routers)}", True)
        self._lab.configure(repair.device, *repair.lines())
        return ToolResult(f"Applied on {repair.device}: {'; '.join(repair.lines())}")

    async def evaluate(self) -> Evaluation:
        """The share of the stopped traffic that flows again, or nothing if other traffic was stopped."""
        flows = await self._settled([True] * len(self._probes), _CONVERGE_S)
        broken = len(self._plan.restore)
        checks = [
            MarkedCheck(
                name=f"traffic_{'restored' if at < broken else 'kept'}:{_named(probe)}",
                passed=passed,
                detail="pings are answered" if passed else "pings are lost",
            )
            for at, (probe, passed) in enumerate(zip(self._probes, flows, strict=True))
        ]
        return evaluation_of(self._case, checks, sum(flows[:broken]) / broken if all(flows[broken:]) else 0)

    def _build(self) -> None:
        script = []
        for link in self._plan.links:
            (near, near_port), (far, far_port) = (end.split(":") for end in link)
            script += [
                f"ip link add name {near_port} netns {near} type veth peer name {far_port} netns {far}",
                f"ip -n {near} link set dev {near_port} up",
                f"ip -n {far} link set dev {far_port} up",
            ]
        self._lab.shell("\n".join(script))
        self._lab.start(self._plan.routers)

    async def _require(self, wanted: list[bool], when: str) -> None:
        """A case whose fault does nothing would score 1.0 for doing nothing."""
        for probe, want, flows in zip(
            self._probes, wanted, await self._settled(wanted, _START_S), strict=True
        ):
            if want != flows:
                raise RuntimeError(f"{when}, {_named(probe)} should {'flow' if want else 'be stopped'}")

    async def _settled(self, wanted: list[bool], patience_s: float) -> list[bool]:
        """Which probes are answered, once they are steadily as wanted or patience has run out."""
        began = steady_since = time.monotonic()
        while True:
            flows, now = self._ping(), time.monotonic()
            if flows != wanted:
                steady_since = now
            if now - steady_since >= _STEADY_S or (flows != wanted and now - began >= patience_s):
                return flows
            await asyncio.sleep(0.5)

    def _ping(self) -> list[bool]:
        pings = (
            f"(ip netns exec {probe.router} ping -qn -c2 -i0.2 -W1 -I {probe.source} {probe.target} "
            f">/dev/null 2>&1 && echo {at}) &"
            for at, probe in enumerate(self._probes)
        )
        answered = self._lab.shell("\n".join([*pings, "wait"])).split()
        return [str(at) in answered for at in range(len(self._probes))]


def _named(probe: RepairProbe) -> str:
    return f"{probe.router}:{probe.source}->{probe.target}"
