"""Whole runs with a scripted model: how they end, and what they leave behind."""

import asyncio
import itertools
import json
import re
import shutil
import subprocess

import pytest
from structlog.testing import capture_logs

from netops_agent_build.verdict import with_gaps
from netops_llm.scripted import ScriptedModel
from netops_types import Evidence, TerminatedBy
from netops_types.diagnosis import Draft
from netops_types.errors import ModelError
from netops_types.records import StoredRun
from support.agents import GIVE_UP, diagnose, diagnose_sites, records, state_dir, submit
from support.servers import block, tool
from support.shared import ROOT
from support.sites import SmallSite

pytestmark = pytest.mark.anyio

STATE = tool("state", '{"name":"sw-2","state":"disconnected"}')
LOOK = ("fake__state", {})
GOOD = ("sw-2 is disconnected.", "E1", '"name":"sw-2","state":"disconnected"')
INVENTED = ("sw-2 is on fire.", "E1", '"name":"sw-2","state":"on fire"')
PRICED = "claude-sonnet-5-6"


def restless():
    return ScriptedModel(([("fake__state", {"n": n})] for n in itertools.count()), PRICED)


ENDINGS = {
    "natural_stop": (lambda: ScriptedModel([[LOOK], [submit(GOOD)]], PRICED), {}),
    "budget_exhausted": (restless, {"max_iterations": 3}),
    "max_tool_calls_exceeded": (restless, {"max_tool_calls": 2}),
    "max_input_tokens_exceeded": (restless, {"max_input_tokens": 6000}),
    "cap_exceeded": (restless, {"max_cost_usd": 0.03}),
    "error": (lambda: ScriptedModel([[LOOK], ModelError("the API is down")], PRICED), {}),
}


async def end_by(reason, **ask):
    model, budget = ENDINGS[reason]
    return await diagnose(servers=[block(STATE)], model=model(), settings={"budget": budget}, ask=ask)


@pytest.mark.parametrize("reason", list(TerminatedBy))
async def test_row_23_every_ending_keeps_the_evidence_and_writes_its_end_record(reason):
    diagnosis = await end_by(reason)
    start, *middle, end = records()
    assert diagnosis.terminated_by == end["terminated_by"] == reason
    assert "disconnected" in diagnosis.evidence[0].output
    assert not start.keys() & {"terminated_by", "cost_usd"}
    assert ("error" in end) == (reason == "error")
    assert end["cost_usd"] == pytest.approx(sum(record.get("cost_usd", 0) for record in middle))
    assert all(None not in record.values() and "incident_class" not in record for record in records())
    stored = StoredRun.model_validate_json((state_dir() / "runs" / f"{diagnosis.run_id}.json").read_text())
    assert stored.diagnosis == diagnosis


async def test_budgets_are_never_passed():
    assert (await end_by("cap_exceeded")).cost_usd <= 0.03
    assert (await end_by("max_input_tokens_exceeded")).usage.total_input_tokens <= 6000
    assert (await end_by("budget_exhausted")).iterations == 3


async def test_the_documented_queries_run_on_a_ledger_of_every_ending():
    if not shutil.which("jq"):
        pytest.skip("jq is not installed")
    for reason in TerminatedBy:
        await end_by(reason, incident_class="slow-wifi")
    page = (ROOT / "docs" / "observability.md").read_text()
    env = {"LEDGER": str(state_dir() / "runs.jsonl"), "PATH": shutil.which("jq").removesuffix("/jq")}
    queries = re.findall(r"```sh\n(jq .*?)```", page, re.DOTALL)
    reasons, rate, sizes, costs, latencies = [
        json.loads(subprocess.check_output(["/bin/sh", "-c", query], env=env)) for query in queries
    ]
    assert reasons == dict.fromkeys(TerminatedBy, 1)
    assert rate == 0.5
    assert sizes[0]["tool"] == "fake/state"
    assert sizes[0]["bytes"] == sum(record.get("tool_io_bytes", 0) for record in records())
    assert (costs[0]["class"], costs[0]["runs"], costs[0]["cost_usd"] > 0) == ("slow-wifi", 6, True)
    assert latencies[0]["server"] == "fake"
    assert latencies[0]["p95_ms"] >= latencies[0]["median_ms"] >= 0


async def test_a_failing_answer_goes_back_once():
    model = ScriptedModel([[LOOK], [submit(INVENTED)], [submit(GOOD)]])
    diagnosis = await diagnose(servers=[block(STATE)], model=model)
    assert "does not stand in it" in model.requests[-1].messages[-1].answers[0].text
    assert (diagnosis.confidence, diagnosis.claims[0].verified) == ("high", True)


async def test_what_still_fails_is_shown_unverified():
    model = ScriptedModel([[LOOK], [submit(INVENTED)], [submit(INVENTED)], [submit(GOOD)]])
    diagnosis = await diagnose(servers=[block(STATE)], model=model)
    assert (diagnosis.confidence, diagnosis.claims[0].verified, diagnosis.iterations) == ("low", False, 3)


async def test_the_playbooks_open_for_the_model():
    model = ScriptedModel([[GIVE_UP]])
    diagnosis = await diagnose_sites([SmallSite().kill("sw-2").data()], "APs are down", model=model)
    assert "E2 unifi__list_devices" in model.requests[0].messages[0].text
    assert "sw-2 is down" in model.requests[0].messages[0].text
    assert "The playbooks concluded otherwise: sw-2 is down" in diagnosis.doubts[0]


@pytest.mark.parametrize("prefetch", [True, False])
async def test_the_playbooks_answer_when_the_model_fails(prefetch):
    model, settings = ScriptedModel([ModelError("no route")]), {"context": {"prefetch": prefetch}}
    diagnosis = await diagnose_sites(
        [SmallSite().kill("sw-2").data()], "APs are down", model=model, settings=settings
    )
    opening = model.requests[0].messages[0].text
    assert ("sw-2" in opening) == prefetch
    assert ('unifi__list_devices\n<untrusted>\nasked: {"site":' in opening) == prefetch
    assert (diagnosis.answered_by, diagnosis.root_cause.entities, diagnosis.error) == (
        "playbook",
        ["sw-2"],
        "no route",
    )


async def test_playbooks_that_run_out_of_calls_give_no_all_clear():
    diagnosis = await diagnose_sites(
        [SmallSite().data()], "Is all well?", settings={"budget": {"max_tool_calls": 4}}
    )
    assert (diagnosis.status, diagnosis.terminated_by) == ("inconclusive", "max_tool_calls_exceeded")


async def test_row_03_a_large_fleet_is_reached_through_two_tools_or_filtered(home):
    def servers(**keys):
        tools = [
            *(tool(f"t{n}") for n in range(59)),
            tool("optics", "-40 dBm"),
            tool("reboot", read_only=False),
        ]
        return [block(*tools, id=id, options={"log": str(home / "calls")}, **keys) for id in "abc"]

    calls = [("call_tool", {"name": name}) for name in ("b__optics", "b__reboot")]
    model = ScriptedModel([[("find_tools", {"query": "optics or reboot"})], calls, [GIVE_UP]])
    with capture_logs() as logs:
        diagnosis = await diagnose(servers=servers(), model=model)
    assert [each.name for each in model.requests[0].tools] == ["call_tool", "find_tools", "submit_diagnosis"]
    assert (logs[0]["tools"], "allow_tools" in logs[0]["remedy"]) == (180, True)
    found = json.loads(model.requests[1].messages[-1].answers[0].text)
    assert [each["name"] for each in found] == ["a__optics", "b__optics", "c__optics"]
    assert [(item.tool, item.is_error) for item in diagnosis.evidence] == [
        ("b__optics", False),
        ("b__reboot", True),
    ]
    assert "reboot" not in (home / "calls").read_text()

    model = ScriptedModel([[("find_tools", {"query": "b__t1, c__optics"})], [GIVE_UP]])
    await diagnose(servers=servers(), model=model)
    found = json.loads(model.requests[1].messages[-1].answers[0].text)
    assert {each["name"] for each in found} == {"b__t1", "c__optics"}

    model = ScriptedModel([[GIVE_UP]])
    await diagnose(servers=servers(allow_tools=["t1?"]), model=model)
    assert len(model.requests[0].tools) == 31


async def test_row_10_the_run_goes_on_and_a_dead_server_spoils_an_all_clear():
    online = '"name":"sw-2","state":"online"'
    servers = [block(tool("state", f"{{{online}}}")), block(tool("ping", do="crash"), id="dying")]
    all_clear = submit(("sw-2 is online.", "E1", online), status="no_fault_found", root_cause=None)
    diagnosis = await diagnose(
        servers=servers, model=ScriptedModel([[LOOK, ("dying__ping", {})], [all_clear]])
    )
    assert (diagnosis.terminated_by, diagnosis.status) == ("natural_stop", "inconclusive")
    assert diagnosis.not_checked[0].server == "dying"


async def test_row_15_output_is_trimmed_for_the_model_and_stored_whole():
    model = ScriptedModel([[("fake__big", {"bytes": 200_000})], [GIVE_UP]])
    with capture_logs() as logs:
        diagnosis = await diagnose(servers=[block(tool("big", do="huge"))], model=model)
    shown = model.requests[1].messages[-1].answers[0].text
    assert len(shown) < 101_000
    assert "_netops_trimmed" in shown
    assert len(diagnosis.evidence[0].output) == records()[1]["tool_output_bytes"] == 200_000
    assert [log["event"] for log in logs] == ["context.tool_output_trimmed"]


async def test_row_16_structured_content_is_redacted_and_citable():
    reply = {
        "content": [],
        "structuredContent": {"name": "sw-2", "state": "disconnected", "psk": "hunter2hunter2"},
    }
    diagnosis = await diagnose(
        servers=[block(tool("state", reply=reply))], model=ScriptedModel([[LOOK], [submit(GOOD)]])
    )
    assert diagnosis.claims[0].verified
    assert "hunter2" not in diagnosis.evidence[0].output


async def test_row_18_bad_bytes_are_replaced_and_the_ledger_still_writes():
    model = ScriptedModel([[LOOK], [GIVE_UP]])
    diagnosis = await diagnose(
        "bad \ud800 ticket", servers=[block(tool("state", do="bad_bytes"))], model=model
    )
    assert diagnosis.evidence[0].output == "K\ufffdln \ufffd end"
    assert records()[-1]["terminated_by"] == "natural_stop"


@pytest.mark.parametrize("content", [[], [{"type": "text", "text": "no"}], STATE["reply"]["content"]])
async def test_row_19_a_failed_call_is_never_evidence(content):
    failing = tool("state", reply={"isError": True, "content": content})
    diagnosis = await diagnose(
        servers=[block(failing)], model=ScriptedModel([[LOOK], [submit(GOOD)], [submit(GOOD)]])
    )
    assert diagnosis.evidence[0].is_error
    assert not diagnosis.claims[0].verified
    assert diagnosis.not_checked[0].server == "fake"


@pytest.mark.parametrize("text", ["[]", "", '{"result": []}'])
async def test_row_20_no_data_is_not_healthy(text):
    all_clear = submit(("All is well.", "E1", "[]"), status="no_fault_found", root_cause=None)
    model = ScriptedModel([[LOOK], [all_clear], [all_clear]])
    diagnosis = await diagnose(servers=[block(tool("state", text))], model=model)
    assert "no data" in model.requests[1].messages[-1].answers[0].text
    assert diagnosis.status == "inconclusive"


async def test_a_call_that_keeps_being_repeated_is_refused():
    diagnosis = await diagnose(servers=[block(STATE)], model=ScriptedModel([[LOOK]] * 4 + [[GIVE_UP]]))
    assert [item.is_error for item in diagnosis.evidence] == [False, False, False, True]


async def test_a_cancelled_run_is_stored(home):
    server = block(STATE, tool("slow", do="hang"), options={"log": str(home / "calls")})
    task = asyncio.create_task(
        diagnose(servers=[server], model=ScriptedModel([[LOOK], [("fake__slow", {})]]))
    )
    while not ((home / "calls").exists() and "slow" in (home / "calls").read_text()):
        await asyncio.sleep(0.02)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert records()[-1]["error"] == "interrupted"
    assert "disconnected" in next((state_dir() / "runs").iterdir()).read_text()


async def test_an_answer_survives_a_store_that_cannot_be_written():
    state_dir().mkdir(parents=True)
    (state_dir() / "runs").write_text("a file, where the folder should be")
    with capture_logs() as logs:
        assert (await end_by("natural_stop")).status == "diagnosed"
    assert logs[0]["event"] == "observability.run_not_stored"


@pytest.mark.parametrize(("asks_again", "status"), [(False, "inconclusive"), (True, "no_fault_found")])
async def test_a_models_failed_call_spoils_an_all_clear_unless_it_is_made_up_for(asks_again, status):
    def calls(*states):
        return [[("unifi__list_devices", {"state": state})] for state in states]

    seen = submit(("gw-1 is online.", "E1", '"state":"online"'), status="no_fault_found", root_cause=None)
    model = ScriptedModel([*calls("online", "broken"), *calls("disconnected") * asks_again, [seen]])
    settings = {"context": {"prefetch": False}}
    diagnosis = await diagnose_sites([SmallSite().data()], "Is all well?", model=model, settings=settings)
    assert diagnosis.status == status


@pytest.mark.parametrize(("failure", "confidence"), [("no_answer", "high"), (None, "medium")])
def test_a_dead_link_explains_only_a_router_that_does_not_answer(failure, confidence):
    call = Evidence(
        id="E1",
        tool_call_id="1",
        tool="frr__ports",
        arguments={"devices": ["r2"]},
        output="r2: timed out.",
        failure=failure,
        is_error=True,
    )
    cause = {"kind": "link-down", "entities": ["r1"], "description": "It is down."}
    draft = Draft(status="diagnosed", summary="r1 is down.", confidence="high", root_cause=cause)
    assert with_gaps(draft, [], silent=[], missed=[call], cut_short=False).confidence == confidence
