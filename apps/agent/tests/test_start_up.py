"""What a command imports, since that is most of its time, and what the shell is told about it."""

import subprocess
import sys

import httpx2
import pytest

from support import cli
from support.agents import diagnose_sites
from support.sites import SmallSite


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", *cli.COMMAND[1:], *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.split("|")[-1].strip().split(".")[0] for line in lines if line.startswith("import time:")}


def test_help_imports_no_command():
    imported = imported_by("--help")
    assert {name for name in imported if name.startswith("netops")} == {
        "netops_agent",
        "netops_mcp_client",
        "netops_report",
    }
    assert not imported & {"asyncio", "pydantic", "rich"}


@pytest.mark.slow
def test_the_demo_imports_no_model_sdk_no_service_and_no_benchmark():
    imported = imported_by("demo")
    assert "netops_playbooks" in imported
    assert not imported & {"anthropic", "openai", "netops_llm", "netops_service", "netops_eval", "numpy"}
    assert "netutils" not in imported
    assert not [name for name in imported if name.startswith("netops_bench")]


@pytest.mark.parametrize(("typed", "offered"), [("do", "doctor"), ("diagnose --dry", "--dry-run")])
def test_the_shell_completes_commands_and_flags(command, typed, offered):
    asking = {"COMP_WORDS": f"netops-agent {typed}", "COMP_CWORD": str(len(typed.split()))}
    _, output, _ = command(env=asking | {"_NETOPS_AGENT_COMPLETE": "complete_bash"})
    assert output.split() == [offered]


@pytest.mark.parametrize("closed", [">&-", "2>&-"])
def test_a_closed_stream_is_no_error(closed):
    done = subprocess.run(["sh", "-c", f'"$@" {closed}', "-", *cli.COMMAND, "--version"], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.anyio
@pytest.mark.parametrize("prefetch", [True, False])
async def test_the_playbooks_answer_when_the_models_client_cannot_be_set_up(monkeypatch, prefetch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    monkeypatch.setattr(
        "netops_llm.connection.Connection.client_options", lambda _: httpx2.URL("http://a:port")
    )
    settings = {"llm": {"backend": "openai"}, "context": {"prefetch": prefetch}}
    diagnosis = await diagnose_sites([SmallSite().kill("sw-2").data()], "APs are down", settings=settings)
    assert (diagnosis.answered_by, diagnosis.root_cause.entities) == ("playbook", ["sw-2"])
    assert "openai client could not be set up" in diagnosis.error
