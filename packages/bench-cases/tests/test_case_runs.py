import asyncio
import json
import re
import sys
from contextlib import nullcontext
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from netops_bench_cases.artifact import slug
from netops_bench_cases.library import find_case
from netops_bench_cases.players import Player
from netops_bench_cases.replay import ReplayTools
from netops_bench_cases.runner import assignment_of, run
from netops_config.load import load_settings
from netops_eval_runner.cli import app
from netops_llm.scripted import ScriptedModel
from netops_types import UsageError
from netops_types.errors import ModelError
from netops_types.tools import ToolResult
from support.cases import CASES, OSPF, ThinkingApi, case_fields, live_case, save_case
from support.model_apis import KEY, AnthropicApi, OpenAIApi
from support.shared import ROOT
from support.workbench import check_artifact

NEIGHBOURS, CONFIG = ("show_ip_ospf_neighbor", {"device": "r1"}), ("show_running_config", {"device": "R2"})
RIGHT = [[NEIGHBOURS, CONFIG], "The Hello and DEAD timers differ."]


@pytest.fixture
def command(home, monkeypatch):
    monkeypatch.chdir(home)

    def invoke(*arguments, **variables):
        env = {"NETAGENT_CASES_ROOT": str(CASES)} | variables
        return CliRunner().invoke(app, ["case", *map(str, arguments)], env=env)

    return invoke


def stored(home):
    (file,) = home.rglob("run.json")
    check_artifact(artifact := json.loads(file.read_text()))
    return artifact


def play(home, *turns, tools=None, **changes):
    settings, model = load_settings(), ScriptedModel(turns)
    case = find_case(OSPF, CASES)
    assignment = replace(assignment_of(case, settings), **changes)
    if tools:
        assignment = replace(assignment, tools=nullcontext(tools(case.replay)))
    asyncio.run(run(assignment, Player(model, "scripted"), settings, home))
    return stored(home), model


@pytest.mark.parametrize("folder", sorted(CASES.glob("replay/*")), ids=lambda folder: folder.name)
def test_a_reference_script_scores_one_within_workbenchs_fewest_turns(command, home, folder):
    done = command("run", folder, "--scripted", "--output", home / "out", NETAGENT_MAX_TURNS="7")
    artifact = stored(home / "out")
    assert (done.exit_code, artifact["result"]["score"], artifact["metrics"]["failed_tool_calls"]) == (
        0,
        1,
        0,
    )
    assert artifact["agent"] == {
        "provider": "scripted",
        "model": "case-reference",
        "reasoning_mode": "DISABLED",
    }
    fields = case_fields(f"replay/{folder.name}")  # redaction must leave the clues whole
    shown = {each["result"] for step in artifact["trace"]["steps"] for each in step["tool_results"]}
    assert shown <= {each["result"] for each in fields["replay"]["responses"]}
    assert artifact["result"]["final_answer"] == fields["reference_script"][-1]["content"]


def test_the_artifact_of_a_run(home):
    artifact, model = play(home, *RIGHT)
    assert re.fullmatch(r"\d{8}T\d{6}Z-[0-9a-f]{8}", artifact["run_id"])
    folder = f"{artifact['run_id']}-replay-ospf-adjacency-down-v1"
    assert artifact["artifacts"]["run_log_path"] == str(home / folder / "run.json")
    assert [check["name"] for check in artifact["evaluation"]["checks"] if check["passed"]] == [
        "tool_call:show_ip_ospf_neighbor",
        "tool_call:show_running_config",
        "answer_mentions:hello",
        "answer_mentions:dead",
    ]
    assert [(step["step"], step["finish_reason"]) for step in artifact["trace"]["steps"]] == [
        (0, "tool_calls"),
        (1, "stop"),
    ]
    assert artifact["metrics"]["total_tokens"] == 2200
    first, fields = model.requests[0], case_fields()
    assert [tool.name for tool in first.tools] == sorted(fields["allowed_tools"])
    assert [message.text for message in first.messages] == [fields["task"]]
    assert OSPF not in repr(model.requests) and fields["title"] not in repr(model.requests)


def test_denied_and_unrecorded_calls_fail_and_earn_nothing(home):
    calls = [
        ("configure_device", {}),
        ("show_running_config", {"device": "R9"}),
        ("other", {}),
        *[NEIGHBOURS] * 5,
    ]
    artifact, model = play(home, calls, "It is the hello timer.")
    audit = artifact["trace"]["tool_audit"]
    assert [(each["success"], each["policy_denied"], each["mutating"]) for each in audit] == [
        (False, True, True),
        (False, False, False),
        (False, True, False),
        *[(True, False, False)] * 5,
    ]
    assert (artifact["result"]["score"], artifact["evaluation"]["passed"]) == (0.5, False)
    assert artifact["trace"]["tool_audit_summary"]["failed_calls"] == 3
    told = [answer.text for answer in model.requests[1].messages[-1].answers]
    assert told[0].startswith("Error: PolicyDenied: ") and told[1].startswith("Error: ToolError: No reply")


def test_calls_run_in_order_and_an_exception_is_an_answer(home):
    order = []

    class Slow(ReplayTools):
        async def call(self, tool, arguments):
            await asyncio.sleep(0.02 if arguments["device"] == "r1" else 0)
            order.append(arguments["device"])
            raise KeyError("gone")

    artifact, model = play(home, *RIGHT, tools=Slow)
    assert (order, artifact["result"]["status"]) == (["r1", "R2"], "completed")
    assert model.requests[1].messages[-1].answers[0].text == "Error: KeyError: 'gone'"


def test_the_turn_limit_completes_with_a_placeholder(home, monkeypatch):
    monkeypatch.setenv("NETAGENT_MAX_TURNS", "2")
    artifact, _ = play(home, [NEIGHBOURS], [CONFIG], "never asked")
    assert (artifact["result"]["status"], artifact["result"]["score"]) == ("completed", 0.5)
    assert artifact["result"]["final_answer"].startswith("[")


def test_a_failed_run_keeps_its_trace(home):
    artifact, _ = play(home, [NEIGHBOURS], ModelError("it broke " * 1000))
    assert (artifact["result"]["status"], artifact["result"]["score"], artifact["evaluation"]) == (
        "failed",
        None,
        None,
    )
    assert (artifact["metrics"]["tool_calls"], artifact["metrics"]["total_tokens"]) == (1, 1100)


def test_an_interrupted_run_shows_the_call_that_was_under_way(home):
    class Interrupted(ReplayTools):
        async def call(self, tool, arguments):
            raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        play(home, [CONFIG], tools=Interrupted)
    artifact = stored(home)
    assert artifact["result"]["status"] == "failed"
    assert artifact["trace"]["tool_audit"][0]["error"].startswith("Unanswered")


def test_secrets_are_dropped_by_key_and_masked_by_value(home, monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", KEY)

    class Leaky(ReplayTools):
        async def call(self, tool, arguments):
            return ToolResult("username admin password 0 Tr0ub4dor-9")

    keys = {
        "API_KEY": "a",
        "deep": [{"my_secret": "b", "token_x": "c", "max_tokens": 5}],
        "accessToken": "zq81-Kd02x",
    }
    task = "Log in with password: hunter2-x9"
    artifact, model = play(
        home, [(CONFIG[0], keys)], f"Tr0ub4dor-9 and {KEY}", tools=Leaky, task=task, case_id=None
    )
    arguments = artifact["trace"]["tool_audit"][0]["arguments"]
    assert (set(arguments), arguments["deep"]) == ({"deep", "accessToken"}, [{"max_tokens": 5}])
    assert not re.search(f"Tr0ub4dor|hunter2|zq81|{KEY}", json.dumps(artifact))
    assert not re.search("Tr0ub4dor|hunter2", repr(model.requests))


@pytest.mark.parametrize(
    ("text", "folder"), [(" Why, R1?! ", "why-r1"), ("网络", "run"), ("a" * 47 + " b", "a" * 47)]
)
def test_slugs(text, folder):
    assert slug(text) == folder


@pytest.mark.parametrize(
    ("mode", "thinking", "effort"),
    [("", "disabled", None), ("HIGH", "enabled", "high"), ("max", "enabled", "max")],
)
def test_deepseek_is_the_default_and_thinks_as_told(command, home, mode, thinking, effort):
    with ThinkingApi(*RIGHT) as api:
        done = command("run", OSPF, "--json", NETAGENT_REASONING_MODE=mode, **api.variables)
    assert json.loads(done.stdout) == stored(home / "experiments" / "runs")
    assert stored(home)["result"]["score"] == 1
    assert list(stored(home)["agent"].values()) == [
        "deepseek",
        "deepseek-v4-flash",
        mode.upper() or "DISABLED",
    ]
    assert {(body["thinking"]["type"], body.get("reasoning_effort")) for body in api.requests} == {
        (thinking, effort)
    }


@pytest.mark.parametrize("kind", [OpenAIApi, AnthropicApi])
def test_a_flag_beats_the_variables(command, home, kind):
    with kind(*RIGHT) as api:
        command(
            "run",
            OSPF,
            "--backend",
            api.backend,
            "--model",
            "m",
            LLM_PROVIDER="deepseek",
            LLM_MODEL="x",
            **api.variables,
        )
    assert (stored(home)["result"]["score"], stored(home)["agent"]["provider"]) == (1, api.backend)
    assert [(body["model"], "thinking" in body) for body in api.requests] == [("m", False)] * 2


def test_an_unknown_provider_uses_deepseeks_variables_without_its_dialect(command, home):
    with ThinkingApi("Hello.") as api:
        command("smoke", "llm", LLM_PROVIDER="local", LLM_MODEL="m", **api.variables)
    assert (stored(home)["agent"]["provider"], "thinking" in api.requests[0]) == ("local", False)


def test_arguments_that_are_not_json_become_none(command, home):
    def broken(body):
        reply = api.reply(body, "", [("c1", "get_cml_labs", {})], False)
        reply["choices"][0]["message"]["tool_calls"][0]["function"]["arguments"] = "{oops"
        return replace(api.error(200, ""), body=reply)

    with OpenAIApi(broken, "One lab.") as api:
        command("smoke", "llm", LLM_PROVIDER="openai", **api.variables)
    (entry,) = stored(home)["trace"]["tool_audit"]
    assert (entry["arguments"], entry["success"]) == ({}, True)


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({}, "set DEEPSEEK_API_KEY"),
        ({"LLM_PROVIDER": "openai", "NETAGENT_REASONING_MODE": "HIGH"}, "is for deepseek, not openai"),
        ({"NETAGENT_REASONING_MODE": "HIHG"}, "Did you mean 'HIGH'"),
        ({"LLM_PROVIDER": "playbook"}, "--scripted"),
        (
            {"DEEPSEEK_API_KEY": KEY, "DEEPSEEK_BASE_URL": "http://127.0.0.1:1", "NETAGENT_MAX_TURNS": "0"},
            "NETAGENT_MAX_TURNS",
        ),
    ],
)
def test_bad_settings_are_refused_before_a_run(command, home, variables, said):
    error = command("run", OSPF, **variables).exception
    assert isinstance(error, UsageError) and said in str(error)
    assert not (home / "experiments").exists()


@pytest.mark.parametrize(("kind", "calls"), [("loop", 1), ("artifact", 0)])
def test_the_offline_smoke_checks(command, home, kind, calls):
    assert command("smoke", kind, "try", "it", NETAGENT_RUNS_ROOT=str(home / "runs")).exit_code == 0
    artifact = stored(home / "runs")
    assert (artifact["task"]["description"], artifact["task"]["mode"]) == ("try it", "agent-run")
    assert artifact["metrics"]["tool_calls"] == calls


@pytest.fixture
def cml(home):
    """The variables for a stand-in MCP server, which logs its calls to calls.log."""
    hints = {"get_cml_labs": None, "get_cml_information": True, "start_cml_lab": False, "wipe_cml_lab": True}
    tools = [
        {"name": name, "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": hint}}
        for name, hint in hints.items()
    ]
    options = json.dumps({"tools": tools, "log": str(home / "calls.log")})
    (home / "cml.sh").write_text(f"exec '{sys.executable}' '{ROOT}/tests/support/fake_server.py' '{options}'")
    return {
        "NETAGENT_CML_MCP_COMMAND": "sh",
        "NETAGENT_CML_MCP_ARGS": f"-e,{home / 'cml.sh'}",
        "CML_PASSWORD": "pw-81723",
    }


def sent(home):
    return [json.loads(line)["name"] for line in (home / "calls.log").read_text().splitlines()]


@pytest.mark.readonly_contract
def test_a_free_form_run_only_reads(command, home, cml):
    with ThinkingApi([("start_cml_lab", {}), ("wipe_cml_lab", {}), ("get_cml_labs", {})], "Done.") as api:
        assert command("ask", "Start", "the", "lab", **cml, **api.variables).exit_code == 0
    assert sent(home) == ["get_cml_labs"]
    assert [entry["policy_denied"] for entry in stored(home)["trace"]["tool_audit"]] == [True, True, False]


@pytest.mark.readonly_contract
def test_a_live_case_writes_only_what_it_lists_and_only_with_the_flag(command, home, cml):
    fields = live_case(["start_cml_lab"], ["start_cml_lab"])
    fields["reference_script"][0]["tool_calls"].append({"name": "wipe_cml_lab"})
    file = save_case(home, fields)
    assert "--allow-writes" in str(command("run", file, "--scripted", **cml).exception)
    command("run", file, "--scripted", "--allow-writes", **cml)
    assert (sent(home), stored(home)["result"]["score"]) == (["start_cml_lab"], 1)


def test_doctor_tools_and_the_spec(command, cml):
    assert command("tools", **cml).stdout.split() == ["get_cml_information", "get_cml_labs"]
    done = command("doctor", **cml)
    assert (done.exit_code, re.findall(r"^(\w+) +(\w+):", done.stdout, re.M)) == (
        1,
        [("FAILED", "model"), ("ok", "cml")],
    )
    spec = command("mcp-spec", CML_PASSWORD="pw-81723", NETAGENT_MCP_TIMEOUT_SECONDS="7").stdout
    assert "cml-mcp@" in spec and "7 s" in spec and "CML_PASSWORD" in spec and "pw-81723" not in spec


def test_a_server_that_does_not_start_leaves_a_failed_run(command, home):
    with ThinkingApi() as api:
        done = command("ask", "List the labs", NETAGENT_CML_MCP_COMMAND=str(home / "absent"), **api.variables)
    assert "did not start" in stored(home)["result"]["error_message"]
    assert (done.exit_code, stored(home)["metrics"]["total_tokens"], api.requests) == (1, None, [])
