"""The other ways to a model. The `claude` here is a stand-in, alone on the PATH."""

import json
import sys

import pytest

from netops_llm.anthropic_model import AnthropicModel
from netops_llm.connection import Connection
from netops_llm.openai_model import OpenAIModel
from netops_types import UsageError
from netops_types.errors import ModelError
from netops_types.messages import ModelRequest, UserMessage
from support.agents import GIVE_UP, diagnose, diagnose_sites
from support.model_apis import KEY, AnthropicApi, OpenAIApi
from support.sites import SmallSite

pytestmark = pytest.mark.anyio
LOOK = ("unifi__list_sites", {})
STAND_IN = """
import json, os, sys
from pathlib import Path
folder = Path(sys.argv[0]).parent
system = Path(sys.argv[sys.argv.index("--system-prompt-file") + 1]).read_text()
call = {"argv": sys.argv[1:], "env": dict(os.environ), "files": os.listdir(), "stdin": sys.stdin.read(), "system": system}
with (folder / "calls").open("a") as calls:
    print(json.dumps(call), file=calls)
status, output = json.loads((folder / "script").read_text())[len((folder / "calls").read_text().splitlines()) - 1]
print(output if isinstance(output, str) else json.dumps(output))
sys.exit(status)
"""


def lenient(api_class, *turns):
    """It records the path and headers, which differ from the vendor's own."""

    class Api(api_class):
        def answer(self, path, headers, body):
            self.seen = path, headers
            return super().answer(self.path, {"authorization": f"Bearer {KEY}"}, body)

        def check(self, headers, body):
            pass

    return Api(*turns)


async def run(llm):
    return await diagnose_sites([SmallSite().kill("sw-2").data()], "APs are down", settings={"llm": llm})


@pytest.mark.parametrize(
    ("llm", "variables", "path", "header"),
    [
        (
            {"backend": "azure", "model": "noc"},
            {"AZURE_OPENAI_API_KEY": KEY, "AZURE_OPENAI_ENDPOINT": "URL", "OPENAI_API_VERSION": "2024-10-21"},
            "/openai/deployments/noc/chat/completions?api-version=2024-10-21",
            ("api-key", KEY),
        ),
        (
            {"backend": "deepseek"},
            {"DEEPSEEK_API_KEY": KEY, "DEEPSEEK_BASE_URL": "URL"},
            "/chat/completions",
            ("authorization", f"Bearer {KEY}"),
        ),
        (
            {"backend": "openai", "model": "local", "headers": {"X-Team-Token": "${TEAM}"}},
            {"OPENAI_BASE_URL": "URL", "TEAM": "noc-1"},
            "/chat/completions",
            ("x-team-token", "noc-1"),
        ),
        (
            {"backend": "bedrock", "model": "sonnet"},
            {"AWS_BEARER_TOKEN_BEDROCK": KEY, "AWS_REGION": "eu-west-1", "ANTHROPIC_BEDROCK_BASE_URL": "URL"},
            "/model/sonnet/invoke",
            ("authorization", f"Bearer {KEY}"),
        ),
        (
            {"backend": "bedrock", "model": "sonnet"},
            {
                "AWS_ACCESS_KEY_ID": "AKID",
                "AWS_SECRET_ACCESS_KEY": KEY,
                "AWS_REGION": "eu-west-1",
                "ANTHROPIC_BEDROCK_BASE_URL": "URL",
            },
            "/model/sonnet/invoke",
            ("authorization", "AWS4-HMAC-SHA256 Credential=AKID/"),
        ),
    ],
)
async def test_each_provider_is_reached_in_its_own_way(llm, variables, path, header, monkeypatch):
    with lenient(AnthropicApi if llm["backend"] == "bedrock" else OpenAIApi, [LOOK], [GIVE_UP]) as api:
        for name, value in variables.items():
            monkeypatch.setenv(name, value.replace("URL", api.url))
        diagnosis = await run(llm)
    assert (diagnosis.backend, diagnosis.answered_by, diagnosis.iterations) == (llm["backend"], "model", 2)
    assert api.seen[0] == path
    assert api.seen[1][header[0]].startswith(header[1])
    assert api.requests[0].get("thinking") == ({"type": "disabled"} if llm["backend"] == "deepseek" else None)


async def greet(model_class, backend, url, model="noc", api_key=KEY, **options):
    model = model_class(
        Connection(
            backend=backend, model=model, api_key=api_key, key_variable="KEY", base_url=url, options=options
        )
    )
    try:
        return await model.complete(ModelRequest("Be brief.", (), (UserMessage(text="Hello"),), 100))
    finally:
        await model.aclose()


@pytest.mark.parametrize("suffix", ["/", "/openai/v1/"])
async def test_azure_with_no_dated_version_is_its_v1_api(suffix):
    with lenient(OpenAIApi, "Hello") as api:
        await greet(OpenAIModel, "azure", api.url + suffix)
    assert (api.seen[0], api.requests[0]["model"]) == ("/openai/v1/chat/completions", "noc")


@pytest.mark.parametrize(
    ("model", "is_old"),
    [
        ("us.anthropic.claude-haiku-4-5-20251001-v1:0", True),
        ("eu.anthropic.claude-sonnet-4-20250514-v1:0", True),
        ("global.anthropic.claude-sonnet-4-6", True),
        ("us.anthropic.claude-opus-4-7", False),
        ("us.anthropic.claude-sonnet-5-5", False),
    ],
)
async def test_bedrock_gets_an_api_version_that_the_model_takes(model, is_old):
    with lenient(AnthropicApi, "Hello") as api:
        await greet(AnthropicModel, "bedrock", api.url, model, aws_region="eu-west-1")
    assert (api.requests[0]["anthropic_version"] == "bedrock-2023-05-31") == is_old


async def test_an_aws_profile_that_does_not_exist_is_named(home):
    with AnthropicApi() as api, pytest.raises(ModelError, match=r"could not be signed.*no-such"):
        await greet(
            AnthropicModel, "bedrock", api.url, api_key=None, aws_region="eu-west-1", aws_profile="no-such"
        )


@pytest.mark.parametrize(
    ("llm", "said"),
    [
        ({"backend": "azure"}, "AZURE_OPENAI_API_KEY"),
        ({"backend": "bedrock"}, "--model"),
        ({"backend": "bedrock", "model": "m"}, "AWS_REGION"),
        ({"backend": "openai", "reasoning": "MAX"}, "only for --backend deepseek"),
        ({"backend": "claude-cli", "command": "no-such-program"}, "no program 'no-such-program'"),
    ],
)
async def test_what_is_missing_is_named(llm, said):
    with pytest.raises(UsageError, match=said):
        await diagnose(settings={"llm": llm})


@pytest.fixture
def claude(home, monkeypatch):
    folder = home / "bin"
    folder.mkdir()
    (folder / "claude").write_text(f"#!{sys.executable}{STAND_IN}")
    (folder / "claude").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("ZABBIX_TOKEN", KEY)

    async def play(*script):
        (folder / "script").write_text(json.dumps(script))
        diagnosis = await run({"backend": "claude-cli"})
        return diagnosis, [json.loads(line) for line in (folder / "calls").read_text().splitlines()]

    return play


def turn(call):
    return {"tool_calls": [{"name": call[0], "arguments": call[1]}]}


async def test_the_claude_program_is_only_a_model(claude):
    done = {
        "type": "result",
        "subtype": "success",
        "modelUsage": {"m": {"inputTokens": 7, "outputTokens": 3}},
    }
    diagnosis, (first, second) = await claude(
        (0, done | {"structured_output": turn(LOOK)}),
        (0, done | {"result": f"```json\n{json.dumps(turn(GIVE_UP))}\n```"}),
    )
    assert (diagnosis.answered_by, diagnosis.usage.input_tokens) == ("model", 14)
    assert first["argv"][first["argv"].index("--tools") + 1] == ""
    assert {"-p", "--safe-mode", "--strict-mcp-config", "--no-session-persistence"} <= set(first["argv"])
    assert first["files"] == []
    assert first["env"]["CLAUDE_CODE_DISABLE_ATTACHMENTS"] == "1"
    assert KEY not in str(first)
    assert "unifi__list_sites" in first["system"]
    assert f"{diagnosis.evidence[-1].id} unifi__list_sites" in second["stdin"].splitlines()[-1]


@pytest.mark.parametrize(
    ("status", "output", "said"),
    [
        (1, {"subtype": "success", "is_error": True, "result": "Not logged in"}, "Not logged in"),
        (0, {"subtype": "error_max_turns", "errors": ["too many turns"]}, "too many turns"),
        (1, {"subtype": "success", "is_error": True, "api_error_status": 529}, "got HTTP 529"),
        (0, {"subtype": "success", "result": "sw-2 is", "stop_reason": "max_tokens"}, "cut off"),
        (2, "unknown option", "status 2"),
    ],
)
async def test_when_the_program_fails_the_playbooks_answer(claude, status, output, said):
    diagnosis, _ = await claude((status, output))
    assert said in diagnosis.error
    assert (diagnosis.answered_by, diagnosis.root_cause.entities) == ("playbook", ["sw-2"])
