"""One run's evidence and budgets, and the corridor that every tool call takes."""

import itertools
import re
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from netops_agent_core.known_hosts import KnownHosts
from netops_agent_core.meter import Meter
from netops_agent_core.probes import PROBES_OFF, BadProbeError, ProbeBudget
from netops_text.plain import compact_json, one_line, suggest
from netops_types import Evidence, IterationBudget, NotChecked, ToolCallId
from netops_types.capabilities import OF_A_SNAPSHOT, PROBES
from netops_types.messages import Message
from netops_types.ports import Policy, Redactor, Tariff, ToolSource
from netops_types.records import LedgerRecord, ToolCallRecord
from netops_types.tools import ToolCall, ToolResult, ToolSpec


def milliseconds_since(start: float) -> int:
    return round((time.monotonic() - start) * 1000)


class Investigation:
    def __init__(
        self,
        *,
        source: ToolSource,
        policy: Policy,
        redactor: Redactor,
        budget: IterationBudget,
        tariff: Tariff,
        record: Callable[[LedgerRecord], None],
        earlier: Iterable[Evidence] = (),
        ticket: str = "",
        may_probe: bool = True,
    ) -> None:
        """`earlier` is the evidence of the run that this one follows. Its ids stay valid.

        A model may probe the names in `ticket`, and those that the evidence comes to show.
        """
        self.meter = Meter(budget, tariff)
        self.record = record
        self.transcript: list[Message] = []
        self.gaps: list[NotChecked] = []
        self.tool_calls = 0
        self.tool_io_bytes = 0
        self.out_of_calls = False
        """True once a call has been refused for the budget."""
        self.probes_refused: str | None = None
        """Why a probe that was wanted was not sent."""
        self._may_probe = may_probe
        self._probe_budget = ProbeBudget()
        self._source = source
        self._policy = policy
        self._redactor = redactor
        self._max_tool_calls = budget.max_tool_calls
        self._tools: dict[str, ToolSpec] = {}
        self._providers: dict[str | None, list[ToolSpec]] = {}
        self._evidence = {int(item.id[1:]): item for item in earlier if re.fullmatch(r"E\d+", item.id)}
        self._known_hosts = KnownHosts(ticket, self.evidence)
        self._numbers = itertools.count(max(self._evidence, default=0) + 1)
        self._own_calls = itertools.count(len(self._evidence) + 1)
        self._noted: set[tuple[str | None, str]] = set()
        self._unsent: set[ToolCallId] = set()
        self._answering: set[str] = set()
        self._failing: set[str] = set()
        self._missed: list[tuple[ToolSpec, Evidence]] = []
        self._last_failed: dict[str, tuple[ToolSpec, Evidence]] = {}

    async def load_tools(self) -> None:
        catalogue = await self._source.catalogue()
        self._tools = {tool.name: tool for tool in catalogue.tools}
        self._providers = {}
        for tool in (each for each in self._permitted if each.read_only):
            self._providers.setdefault(tool.capability, []).append(tool)
        for gap in catalogue.gaps:
            self.gaps.append(NotChecked(server=gap.server, reason=self._redactor.redact(gap.reason)))
            self._failing |= {gap.server} if gap.server else set()

    @property
    def tools(self) -> list[ToolSpec]:
        """The tools on offer, in a stable order."""
        return [tool for tool in self._permitted if not self._is_off(tool)]

    @property
    def _permitted(self) -> list[ToolSpec]:
        return [tool for _, tool in sorted(self._tools.items()) if self._policy.offers(tool)]

    @property
    def evidence(self) -> list[Evidence]:
        return [item for _, item in sorted(self._evidence.items())]

    @property
    def silent_servers(self) -> list[str]:
        """The servers that failed, and never once answered. A snapshot's silence hides no fault."""
        snapshots = {tool.server for tool in self._tools.values() if tool.capability in OF_A_SNAPSHOT}
        return sorted(self._failing - self._answering - snapshots)

    @property
    def missed(self) -> list[Evidence]:
        """The calls that gave nothing and were not made up for, from servers that were not silent."""
        silent, calls = self.silent_servers, [*self._missed, *self._last_failed.values()]
        return [
            item for tool, item in calls if tool.server not in silent and tool.capability not in OF_A_SNAPSHOT
        ]

    @property
    def nothing_answered(self) -> bool:
        return bool(self._failing) and not self._answering

    @property
    def calls_left(self) -> int:
        return self._max_tool_calls - self.tool_calls

    def providers(self, capability: str) -> list[ToolSpec]:
        """With the probes that are off, so that a playbook's need of one is seen, and stated as a gap."""
        return self._providers.get(capability, [])

    async def ask(
        self, tool: ToolSpec, arguments: Mapping[str, Any], *, is_optional: bool = False
    ) -> Evidence:
        """Make a call that no model asked for."""
        id = ToolCallId(f"playbook_{next(self._own_calls)}")
        call = ToolCall(id=id, name=tool.name, arguments=dict(arguments))
        if not self._is_off(tool):
            return await self.call(call, by_model=False, is_optional=is_optional)
        # It is no call, so it takes no id and no budget.
        refusal = ToolResult(self._probe_refusal(call, tool, by_model=False) or "", is_error=True)
        unsent = self._redacted("", call, refusal)
        self._note_failure(tool.server, unsent)
        return unsent

    def allow(self, calls: int) -> None:
        self._max_tool_calls += calls

    def quote(self, tool: str, arguments: Mapping[str, Any], output: str) -> Evidence:
        call = ToolCall(
            id=ToolCallId(f"playbook_{next(self._own_calls)}"), name=tool, arguments=dict(arguments)
        )
        return self._store(next(self._numbers), call, ToolResult(output))

    def could_not_use(self, tool: ToolSpec, evidence: Evidence) -> None:
        if evidence.failure == "not_found":
            self._note_failure(tool.server, evidence)
        if not (evidence.is_error and (self.out_of_calls or evidence.tool_call_id in self._unsent)):
            self._missed.append((tool, evidence))

    async def call(self, call: ToolCall, *, by_model: bool = True, is_optional: bool = False) -> Evidence:
        """The corridor. Ids and the budget are settled before the first await, so they follow call order."""
        number = next(self._numbers)
        tool = self._tools.get(call.name)
        refusal = self._spend_call(call) or await self._policy.refusal(call, tool, by_model=by_model)
        if tool and tool.capability in PROBES and not refusal:
            refusal = self._probe_refusal(call, tool, by_model=by_model)
        if tool is None or refusal:
            text = refusal or f"There is no such tool. {suggest(call.name, (t.name for t in self.tools))}"
            evidence = self._store(number, call, ToolResult(text, is_error=True))
            self._note_failure(tool.server if tool else None, evidence)
            return evidence

        arguments = self._redactor.restore(call.arguments)
        self._known_hosts.sent(call.arguments)
        started = time.monotonic()
        result = await self._source.call(tool, arguments)
        latency_ms = milliseconds_since(started)
        self._policy.sent(call, tool, result)
        evidence = self._store(number, call, result)
        self._known_hosts.received(evidence)
        # "I know no such host" is an answer. A playbook says whether it leaves a gap, by could_not_use.
        has_answered = not result.is_error or result.failure == "not_found"
        if not is_optional:
            (self._answering if has_answered else self._failing).add(tool.server)
        if result.is_error and not is_optional and (by_model or not has_answered):
            self._note_failure(tool.server, evidence)
        if by_model:  # it may correct its arguments, so only its last call of a tool counts
            self._last_failed.pop(tool.name, None)
            self._last_failed |= {tool.name: (tool, evidence)} if result.is_error and tool.read_only else {}
        self._account(evidence, tool, latency_ms, compact_json(arguments), result.text)
        return evidence

    def _spend_call(self, call: ToolCall) -> str | None:
        if self.tool_calls >= self._max_tool_calls:
            self.out_of_calls = True
            return f"Refused: the run's budget of {self._max_tool_calls} tool calls is spent."
        self.tool_calls += 1
        return "Refused: the arguments were not a JSON object." if call.malformed else None

    def _is_off(self, tool: ToolSpec) -> bool:
        return tool.capability in PROBES and not self._may_probe

    def _probe_refusal(self, call: ToolCall, tool: ToolSpec, *, by_model: bool) -> str | None:
        try:
            if self._may_probe and by_model and (unknown := self._known_hosts.refusal(call.arguments)):
                return f"Refused, and nothing was sent: {unknown}."
            limit = self._probe_budget.spend(tool, call.arguments) if self._may_probe else PROBES_OFF
        except BadProbeError as error:
            return f"Refused, and nothing was sent: {error}."
        if limit:
            self.probes_refused = limit
            self._unsent.add(call.id)
        return limit and f"Refused, and nothing was sent: {limit}."

    def _store(self, number: int, call: ToolCall, result: ToolResult) -> Evidence:
        self._evidence[number] = self._redacted(f"E{number}", call, result)
        return self._evidence[number]

    def _redacted(self, id: str, call: ToolCall, result: ToolResult) -> Evidence:
        output = self._redactor.redact(result.text)
        return Evidence(
            id=id,
            tool_call_id=call.id,
            tool=self._redactor.redact(call.name),
            arguments=self._redactor.redact_value(call.arguments),
            output=output,
            is_error=result.is_error,
            failure=result.failure,
        )

    def _note_failure(self, server: str | None, call: Evidence) -> None:
        """One dead system fails every call in the same words, which are listed once."""
        words = one_line(call.output, 400) or "it failed without a message"
        if (server, words) not in self._noted:
            self._noted.add((server, words))
            self.gaps.append(NotChecked(server=server, reason=f"{call.tool}: {words}"))

    def _account(self, evidence: Evidence, tool: ToolSpec, latency_ms: int, sent: str, got: str) -> None:
        input_bytes, output_bytes = len(sent.encode()), len(got.encode())
        self.tool_io_bytes += input_bytes + output_bytes
        self.record(
            ToolCallRecord(
                evidence=evidence.id,
                mcp_server=tool.server,
                tool_name=tool.real_name,
                is_error=evidence.is_error,
                latency_ms=latency_ms,
                tool_input_bytes=input_bytes,
                tool_output_bytes=output_bytes,
                tool_io_bytes=input_bytes + output_bytes,
            )
        )
