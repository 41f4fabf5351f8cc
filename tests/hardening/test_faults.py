"""A few seeds of benchmarks/fault_injection.py, proof that its checks can fail, and each fault that it found."""

import fcntl
import itertools
import json
import os
import re
import resource
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from netops_agent_build import build_agent, load_settings
from netops_eval.bundled import BundledTools
from netops_eval.scoring import Truth
from netops_lab.isp.running import SYSTEMS, RunningIsp
from netops_observability import jsonl
from netops_types.diagnosis import Table
from netops_types.tools import ToolResult
from support import cli
from support.agents import diagnose, diagnose_sites, state_dir
from support.estate import running_estate
from support.faults import checks, kinds, models
from support.faults.disk import can_mount
from support.faults.trial import run_trial, starter
from support.isp import staged
from support.model_apis import AnthropicApi, OpenAIApi, use
from support.servers import as_toml, block, tool
from support.sites import SmallSite

pytestmark = pytest.mark.anyio


@pytest.mark.slow
async def test_a_few_seeds():
    seeds = [
        seed for seed in (400_000, 43, 64) if can_mount() or kinds.fault_of(seed) not in kinds.NEED_A_MOUNT
    ]
    async with starter() as processes:
        outcomes = {seed: await run_trial(seed, kinds.fault_of(seed), processes) for seed in seeds}
    assert {seed: outcome.failures for seed, outcome in outcomes.items() if outcome.failures} == {}
    assert all(outcome.struck for outcome in outcomes.values())


@pytest.mark.slow
async def test_with_no_fault_the_relays_of_the_newer_servers_give_the_usual_answer(monkeypatch):
    async def no_fault(each):
        assert (each.job, each.network.systems[0], each.usual.status) == ("question", "snmp", "answered")
        return await each.run()

    monkeypatch.setattr("support.faults.trial.OF_SERVERS", [no_fault])
    async with starter() as processes:
        outcome = await run_trial(400_000, no_fault, processes)
    assert (outcome.right, outcome.failures) == (1, [])


def test_any_hundred_seeds_have_every_fault():
    assert set(map(kinds.fault_of, range(1234, 1334))) == set(kinds.FAULTS)


async def test_each_check_can_fail(home):
    diagnosis = await diagnose_sites([SmallSite().kill("sw-2").data()], "The access points are down")
    ended, ledger = checks.Ended(0, diagnosis.model_dump_json(), ""), state_dir() / "runs.jsonl"
    good, lines = checks.Aftermath(Truth("switch-down", ("sw-2",)), state_dir(), [ended]), ledger.read_text()

    def failing(**changes):
        return {check for check, _ in checks.failures(replace(good, **changes))}

    assert failing() == set()
    assert failing(hung=True) == {"hung"}
    with subprocess.Popen(["sleep", "60"], cwd=home, start_new_session=True):
        assert failing(left=checks.end_survivors(home.resolve(), patience_s=0)) == {"child_left"}
    assert failing(truth=Truth("switch-down", ("sw-1",))) == {"confidently_wrong"}
    all_clear = diagnosis.model_copy(update={"status": "no_fault_found", "confidence": "medium"})
    assert failing(processes=[replace(ended, stdout=all_clear.model_dump_json())]) == {"confidently_wrong"}
    table = Table(title="Ports", columns=["name"], rows=[["eth0"]], evidence=["E1"])
    usual = diagnosis.model_copy(update={"status": "answered", "root_cause": None, "tables": [table]})
    for rows, confidence, expected in (
        (table.rows, "high", set()),
        (table.rows * 2, "high", {"confidently_wrong"}),
        ([], "low", {"false_none"}),
    ):
        update = {"tables": [table.model_copy(update={"rows": rows})], "confidence": confidence}
        printed = replace(ended, stdout=usual.model_copy(update=update).model_dump_json())
        assert (
            failing(truth=None, usual=usual, state=home / "empty", processes=[printed], could_write=False)
            == expected
        )
    for change in ({"stdout": ""}, {"status": 120}, {"stderr": "Traceback"}):
        assert failing(processes=[replace(ended, **change)]) == {"crashed"}
    ledger.write_text(lines + lines[:30])
    assert failing() == {"torn"}
    ledger.write_text("".join(lines.splitlines(keepends=True)[:-1]))
    assert (failing(), failing(could_write=False)) == ({"no_end_record"}, set())


class WithOneBadTool(BundledTools):
    def __init__(self, variables, name, result, systems=SYSTEMS):
        super().__init__(systems, variables)
        self._name, self._result = name, result

    async def call(self, tool, arguments):
        return self._result if tool.name == self._name else await super().call(tool, arguments)


@pytest.mark.parametrize(
    ("fault", "name", "result", "expected"),
    [
        ("stuck-in-upgrade", "openwifi__list_commands", ToolResult("<html>"), ("diagnosed", "medium")),
        ("not-in-radius", "aaa__list_nas", ToolResult("It died.", is_error=True), ("inconclusive", "low")),
        # The router that has no power fails its calls, and that is no reason for doubt.
        ("power-cut", None, None, ("diagnosed", "high")),
    ],
)
async def test_one_lost_call_may_hide_the_cause(fault, name, result, expected):
    incident = staged(fault)
    with RunningIsp(incident.isp) as running:
        async with WithOneBadTool(running.variables, name, result) as tools:
            diagnosis = await diagnose(incident.ticket, tools=tools)
    assert (diagnosis.status, diagnosis.confidence) == expected
    assert not name or name in str([diagnosis.summary, diagnosis.doubts, diagnosis.not_checked])


@pytest.mark.parametrize(
    ("result", "status"),
    [
        (ToolResult("It died.", is_error=True), "inconclusive"),
        (ToolResult("<html>"), "inconclusive"),
        (ToolResult("It has no such device.", is_error=True, failure="not_found"), "answered"),
    ],
)
async def test_what_a_lost_call_may_have_held_is_never_answered_with_none(result, status, home):
    async with (
        running_estate([], home) as estate,
        WithOneBadTool(
            estate.variables, "oxidized__list_changes", result, ["oxidized", "netbox", "cli"]
        ) as tools,
    ):
        answer = await diagnose("what changed on r1?", tools=tools)
    assert (answer.status, "There are no changes" in answer.summary) == (status, status == "answered")
    assert "oxidized" in str([answer.summary, answer.doubts])


def append(stream):
    return stream.append({"text": "x" * 100}, run_id="r", incident_class=None)


def test_a_line_that_does_not_fit_is_taken_back(home):
    stream, limits = jsonl.RecordStream(home / "ledger"), resource.getrlimit(resource.RLIMIT_FSIZE)
    append(stream)
    before = stream.path.read_bytes()
    stream._warned = True  # the limit would hold for the captured log too
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 50, limits[1]))
    try:
        is_written = append(stream)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (is_written, stream.path.read_bytes()) == (False, before)


def test_a_lock_that_is_never_let_go_stops_no_record(home, monkeypatch):
    monkeypatch.setattr(jsonl, "_LOCK_WAIT_S", 0.01)
    stream = jsonl.RecordStream(home / "ledger")
    with stream.path.open("ab") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert append(stream) and append(stream)
    assert len(list(stream.oldest_first())) == 2


def test_a_kill_just_as_a_server_starts_leaves_none(home):
    script = """if True:
        import asyncio, os
        from netops_mcp_client.process import spawn
        from netops_types.tools import ServerSpec

        async def main():
            asyncio.get_running_loop().call_soon(os.kill, os.getpid(), 9)
            async with spawn(ServerSpec(id="deaf", command=("sleep", "60"))):
                await asyncio.sleep(60)

        asyncio.run(main())
    """
    assert subprocess.run([sys.executable, "-c", script], cwd=home).returncode == -signal.SIGKILL
    assert checks.end_survivors(home.resolve()) == []


@pytest.mark.slow
def test_a_log_that_cannot_be_written_costs_no_answer_and_a_full_output_is_named(home):
    if not os.access("/dev/full", os.W_OK):
        pytest.skip("there is no /dev/full")
    (home / "config.toml").write_text(as_toml(block(tool("get"))))
    command = [*cli.COMMAND, "diagnose", "Down?", "--json", "--config", str(home / "config.toml")]
    with open("/dev/full", "w") as full:  # noqa: PTH123
        no_log = subprocess.run(command, stdout=subprocess.PIPE, stderr=full)
        no_output = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (no_log.returncode, json.loads(no_log.stdout)["status"]) == (0, "inconclusive")
    assert no_output.returncode == 1
    assert no_output.stderr.endswith("the output: cannot be written: No space left on device.\n")


@pytest.mark.slow
@pytest.mark.parametrize("api_class", [AnthropicApi, OpenAIApi])
async def test_every_bad_reply_of_a_model_ends_the_run_with_an_error_that_names_it(api_class, monkeypatch):
    with api_class() as api:
        settings = {"llm": use(api, monkeypatch)["llm"] | {"max_retries": 0}}
        async with build_agent(load_settings(overrides=settings)) as agent:
            for reply in models.ERRORS + models.CUTS:
                if not callable(reply):  # that one only waits
                    api.turns = itertools.repeat(reply)
                    diagnosis = await agent.diagnose("Down?")
                    assert diagnosis.answered_by is None
                    assert re.search("model|API", diagnosis.error), reply
