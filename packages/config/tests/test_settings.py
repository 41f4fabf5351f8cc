import re

import pytest
from structlog.testing import capture_logs

from netops_config.load import load_settings
from netops_config.paths import config_dir
from netops_config.servers import plan_fleet
from netops_types import UsageError

UNIFI = 'UNIFI_URL = "https://unifi.example"\nUNIFI_API_KEY = "some-key"\n'


def write(text, name="config.toml", encoding="utf-8", mode=0o600):
    config_dir().mkdir(parents=True, exist_ok=True)
    (config_dir() / name).write_bytes(text.encode(encoding))
    (config_dir() / name).chmod(mode)


def test_a_flag_beats_the_environment_which_beats_a_file(monkeypatch):
    write("[budget]\nmax_iterations = 1\nmax_tool_calls = 1\nmax_input_tokens = 1")
    monkeypatch.setenv("NETOPS_BUDGET__MAX_ITERATIONS", "2")
    monkeypatch.setenv("NETOPS_BUDGET__MAX_TOOL_CALLS", "2")
    budget = load_settings(overrides={"budget": {"max_iterations": 3}}).budget
    assert (budget.max_iterations, budget.max_tool_calls, budget.max_input_tokens) == (3, 2, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_an_editor_saves_it(encoding):
    write('[llm]\r\nmodel = "caf\u00e9"\r\n', encoding=encoding)
    assert load_settings().llm.model == "caf\u00e9"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[llm]\nbackned = "openai"', "llm.backned: no such setting. Did you mean 'backend'?"),
        ("[lmm]", "Did you mean 'llm'?"),
        ("max_iterations = 3", "It belongs under [budget]."),
        ('[budget]\nmax_cost_usd = "lots"', "budget.max_cost_usd: must be a valid number"),
        ("[llm]\nbackend = \u201copenai\u201d", "curly quotes"),
        ('[mcp.server]\nid = "x"', "two pairs of brackets"),
        (
            '[[mcp.server]]\nid = "x"\ncomand = "y"',
            "mcp.server[1].comand: no such setting. Did you mean 'command'?",
        ),
        ('[[mcp.server]]\nid = "unify"', "Did you mean 'unifi'?"),
        ('[[mcp.server]]\nid = "x"\ncommand = "y"\nenv = { A = "${NOT_SET}" }', "${NOT_SET}"),
    ],
)
def test_a_mistake_names_its_file_and_key(text, expected):
    write(text)
    with pytest.raises(UsageError, match=f"config.toml: .*{re.escape(expected)}"):
        plan_fleet(load_settings())


def test_secrets_are_not_printed_and_a_readable_file_is_warned_of():
    write(UNIFI, "secrets.toml", mode=0o644)
    with capture_logs() as logs:
        settings = load_settings(overrides={"mcp": {"enable": ["unifi"]}})
    assert "some-key" not in repr(settings) + repr(plan_fleet(settings))
    assert logs[0]["event"] == "config.secrets_readable_by_others"


@pytest.mark.readonly_contract
@pytest.mark.parametrize(
    ("mcp", "allow_writes", "expected"),
    [
        ({"enable": ["unifi"]}, False, ("server", "true")),
        ({"enable_all_readonly": True}, True, ("server", "true")),
        ({"enable": ["unifi"]}, True, ("admin", "false")),
        ({"server": [{"id": "unifi", "env": {"UNIFI_READONLY": False}}]}, False, ("server", "false")),
    ],
)
def test_the_shell_never_opens_the_read_only_switch(monkeypatch, mcp, allow_writes, expected):
    write(UNIFI, "secrets.toml")
    monkeypatch.setenv("UNIFI_READONLY", "false")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "other-key")
    (server,) = plan_fleet(load_settings(overrides={"mcp": mcp}), allow_writes=allow_writes).servers
    assert (server.command[-1].rpartition(".")[2], server.env["UNIFI_READONLY"]) == expected
    assert set(server.env) == {"UNIFI_URL", "UNIFI_API_KEY", "UNIFI_READONLY"}
