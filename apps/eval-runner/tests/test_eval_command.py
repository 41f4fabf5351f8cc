"""What every command of netops-eval has in common."""

from importlib.metadata import version

import pytest
from typer.main import get_command

from netops_bench_netheal import serving
from netops_bench_netheal.hint_choice import provider_for
from netops_eval_runner.cli import app, main
from support.command import command_fixture
from support.model_apis import OpenAIApi

command = command_fixture("netops-eval", main)


def leaves(group):
    for each in group.commands.values():
        yield from leaves(each) if hasattr(each, "commands") else [each]


def test_every_command_takes_a_back_end_and_a_model():
    flags = [
        (each.name, {flag for one in each.params for flag in one.opts}) for each in leaves(get_command(app))
    ]
    assert len(flags) > 20
    assert [name for name, own in flags if not {"--backend", "--model"} <= own] == []


def test_a_command_that_asks_no_model_checks_the_flags_and_says_so(command):
    spec = "case", "mcp-spec"
    assert command(*spec, "--backend", "playbook")[::2] == (0, "")
    status, _, errors = command(*spec, "--backend", "openai", "--model", "m")
    assert (status, errors.count("changes nothing")) == (0, 2)
    status, _, errors = command(*spec, "--backend", "opnai")
    assert (status, "'openai'" in errors) == (2, True)


@pytest.mark.parametrize("server", ["serve", "web"])
def test_netheals_servers_take_their_hints_from_the_chosen_model(command, monkeypatch, server):
    monkeypatch.setattr(serving, "run_server", lambda *_: None)
    with OpenAIApi("Nothing loads.") as api:
        env = api.variables | {"LLM_PROVIDER": "anthropic", "LLM_MODEL": "other"}
        assert command("netheal", server, "--backend", "openai", "--model", "m", env=env)[0] == 0
        assert provider_for("auto").generate_hint({}) == "Nothing loads."
        assert command("netheal", server, "--backend", "playbook")[0] == 0
        assert "office Wi-Fi" in provider_for("auto").generate_hint({})
    assert [request["model"] for request in api.requests] == ["m"]


def test_it_gives_its_version(command):
    assert command("--version") == (0, f"netops-eval {version('netops-agent')}\n", "")


def test_a_shell_can_complete_it(command):
    env = {
        "_NETOPS_EVAL_COMPLETE": "complete_bash",
        "COMP_WORDS": "netops-eval routing sw",
        "COMP_CWORD": "2",
    }
    assert command(env=env)[:2] == (0, "sweep\n")
