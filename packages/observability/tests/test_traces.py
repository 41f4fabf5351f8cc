"""Spans from the real exporter, decoded on loopback, against the ledger of the same runs."""

import asyncio
import gc
import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import Span, TracerProvider
from opentelemetry.semconv._incubating.attributes import gen_ai_attributes
from opentelemetry.semconv.attributes import error_attributes

from netops_agent_build import build_agent, load_settings
from netops_agent_build.agent import run_whole
from netops_agent_build.backends import PROVIDERS
from netops_observability.otlp import OtlpSink
from netops_types.records import SessionEnd, SessionStart
from support.agents import GIVE_UP, diagnose, diagnose_sites, records, submit
from support.collector import Collector
from support.model_apis import AnthropicApi, ModelApi, use
from support.servers import block, tool
from support.sites import SmallSite

pytestmark = pytest.mark.anyio

PAGE = Path(__file__).parents[3] / "docs" / "observability.md"
STATE = tool("state", '{"name":"sw-2","state":"canary-output"}')
BROKEN = tool("broken", reply={"isError": True, "content": [{"type": "text", "text": "canary-failure"}]})
ANSWER = submit(("sw-2 is canary-claim.", "E1", '"state":"canary-output"'))
LOOK = [("fake__state", {"site": "canary-argument"}), ("fake__broken", {})]
UNSET, ERROR = 0, 2


@pytest.fixture
def collector():
    with Collector() as collector:
        yield collector


def to(collector):
    return {"observability": {"otlp": {"endpoint": collector.url}}}


def ledger_of(kind):
    return [line for line in records() if line["span_kind"] == kind and "latency_ms" in line]


def assert_agrees_with_the_ledger(collector):
    (root,) = collector.of("invoke_agent")
    assert len(collector.spans) == len(records()) - 1  # the run's two records are one span
    for operation, kind in ("invoke_agent", "session"), ("chat", "iteration"), ("execute_tool", "tool_call"):
        for got, line in zip(collector.of(operation), ledger_of(kind), strict=True):
            own = {k.removeprefix("netops."): v for k, v in got.attributes.items() if k.startswith("netops.")}
            assert own == {name: line[name] for name in own} and own["run_id"]
            assert got.ms == line["latency_ms"]
            assert got.span.trace_id == root.span.trace_id
            assert got.span.parent_span_id == (b"" if got is root else root.span.span_id)
            assert got.span.start_time_unix_nano >= root.span.start_time_unix_nano - 1e6  # rounding
            assert (got.span.status.code == ERROR) == bool(line.get("is_error") or line.get("error"))
            assert (got.scope, got.resource["service.name"]) == ("netops-agent", "netops-agent")
            if kind == "tool_call":
                assert got.span.name == f"execute_tool {line['tool_name']}"


async def model_run(collector, monkeypatch, *turns, **ask):
    with AnthropicApi(*turns) as api:
        settings = use(api, monkeypatch) | to(collector)
        return await diagnose("canary-ticket", servers=[block(STATE, BROKEN)], settings=settings, ask=ask)


async def test_a_playbook_run_agrees_with_the_ledger(collector):
    await diagnose_sites([SmallSite().site], "Wi-Fi is slow at Oak Court", settings=to(collector))
    assert_agrees_with_the_ledger(collector)
    assert len(collector.of("execute_tool")) == records()[-1]["tool_calls"] > 2
    assert not [name for each in collector.spans for name in each.attributes if ".usage." in name]
    assert b"Oak" not in collector.heard


async def test_a_model_run_agrees_with_the_ledger_and_holds_no_content(collector, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_OPEN_TELEMETRY_TRACES_CONTENT_MODE", "content")
    await model_run(collector, monkeypatch, LOOK, [ANSWER])
    assert_agrees_with_the_ledger(collector)
    (root,), (first, second), calls = map(collector.of, ["invoke_agent", "chat", "execute_tool"])
    assert (root.span.name, first.span.name) == ("invoke_agent netops-agent", "chat claude-sonnet-5-6")
    assert (root.span.kind, first.span.kind) == (root.span.SPAN_KIND_INTERNAL, root.span.SPAN_KIND_CLIENT)
    kinds = "input_tokens", "cache_read.input_tokens", "cache_creation.input_tokens", "output_tokens"
    assert [first.attributes[f"gen_ai.usage.{kind}"] for kind in kinds] == [1300, 1000, 200, 50]
    assert [root.attributes[f"gen_ai.usage.{kind}"] for kind in kinds] == [2600, 2000, 400, 100]
    assert first.span.end_time_unix_nano == min(call.span.start_time_unix_nano for call in calls)
    assert second.span.end_time_unix_nano > max(call.span.end_time_unix_nano for call in calls)
    assert b"canary" not in collector.heard
    assert isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider)


async def test_the_page_lists_every_attribute_with_its_standing_and_spans(collector, monkeypatch):
    monkeypatch.setenv("NETOPS_OBSERVABILITY__LABEL", "demo:dead-switch")
    await model_run(collector, monkeypatch, LOOK, [GIVE_UP], incident_class="slow-wifi")
    await model_run(collector, monkeypatch, ModelApi.error(400, "no"))
    sent = defaultdict(set)
    for each in collector.spans:
        for name in each.attributes:
            sent[name].add(each.attributes["gen_ai.operation.name"])
    rows = re.findall(r"^\| `(\S+)` \| (stable|experimental|our own) \| (.+?) \|", PAGE.read_text(), re.M)
    assert {name: set(re.findall(r"\w+", spans)) for name, _, spans in rows} == sent
    known = {"stable": error_attributes, "experimental": gen_ai_attributes}
    for name, standing, _ in rows:
        assert name.startswith("netops.") if standing == "our own" else name in vars(known[standing]).values()


async def test_a_failed_run_is_sent_without_the_errors_text(collector, monkeypatch):
    await model_run(collector, monkeypatch, LOOK, ModelApi.error(400, "cannot read canary-output"))
    assert "canary-output" in records()[-1]["error"]
    assert_agrees_with_the_ledger(collector)
    assert collector.of("invoke_agent")[0].attributes["error.type"] == "_OTHER"
    assert b"canary" not in collector.heard


async def test_a_cancelled_run_is_sent(collector, monkeypatch):
    def cancel(record):
        if record.span_kind == "iteration":
            run.cancel()

    run = asyncio.create_task(model_run(collector, monkeypatch, LOOK, LOOK, LOOK, progress=cancel))
    with pytest.raises(asyncio.CancelledError):
        await run
    assert_agrees_with_the_ledger(collector)
    assert collector.of("invoke_agent")[0].attributes["error.type"] == "interrupted"


async def test_runs_at_once_under_one_id_are_traces_of_their_own_and_leave_nothing(collector, monkeypatch):
    def turn(request):
        return LOOK if len(request["messages"]) == 1 else [GIVE_UP]

    callers = TracerProvider(shutdown_on_exit=False).get_tracer("the calling program")
    with AnthropicApi(*[turn] * 8) as api, callers.start_as_current_span("a request"):
        settings = use(api, monkeypatch) | to(collector) | {"mcp": {"server": [block(STATE, BROKEN)]}}
        async with build_agent(load_settings(overrides=settings)) as agent:
            await asyncio.gather(*(run_whole(agent, "Why?", run_id="twice") for _ in range(4)))
            gc.collect()
            kept = [each for each in gc.get_objects() if issubclass(type(each), Span)]
            assert [each.name for each in kept] == ["a request"]
    roots = collector.of("invoke_agent")
    assert [root.span.parent_span_id for root in roots] == [b""] * 4
    children = Counter((e.span.trace_id, e.span.parent_span_id) for e in collector.spans if e not in roots)
    assert children == {(root.span.trace_id, root.span.span_id): 4 for root in roots}
    assert len({root.span.trace_id for root in roots}) == 4


def test_each_back_end_has_a_provider_of_the_conventions_and_a_spent_budget_is_no_error(collector):
    sink = OtlpSink(f"{collector.url}/v1/traces", "noc", {})
    counts = {name: 1 for name, field in SessionEnd.model_fields.items() if field.annotation is int}
    ending = {"terminated_by": "cap_exceeded", "status": "inconclusive", "cost_usd": 0.5, **counts}
    absent = dict.fromkeys(["error", "inferred_class"])
    for backend in [*PROVIDERS, "claude-cli"]:
        record = sink.trace("run", None)
        record(SessionStart(backend=backend, model="m"))
        record(SessionEnd(backend=backend, model="m", **ending, **absent))
    sink.close()
    assert len(collector.spans) == len(PROVIDERS) + 1
    for each in collector.spans:
        assert each.attributes["gen_ai.provider.name"] in [
            *(p.value for p in gen_ai_attributes.GenAiProviderNameValues)
        ]
        assert each.span.status.code == UNSET and "netops.inferred_class" not in each.attributes
