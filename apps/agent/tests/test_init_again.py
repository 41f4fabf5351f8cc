"""`init` on files that are already there changes only what it was asked to."""

import tomllib

import pytest
from typer import Typer
from typer.testing import CliRunner

from netops_agent.init_command import init
from netops_config.paths import config_dir
from netops_types import UsageError

KEPT = """\
# Ask the NOC before you edit this.
[llm]
backend = "openai"   # the box in rack 4
model = 'qwen3'
base_url = "http://192.0.2.8/v1"

[mcp]
enable = [
  "uisp",  # billing
]

[[service.notify]]
url = "https://hooks.example/noc"

[[mcp.server]]
id = "ours"
command = "ours-mcp"
"""
SECRETS = '# From the vault.\nUNIFI_VERIFY_TLS = false\nUNIFI_CA_FILE = "~/ca.pem"  # renewed in May\n'


def run(*flags):
    app = Typer()
    app.command()(init)
    return CliRunner().invoke(app, ["--force", *map(str, flags)], catch_exceptions=False).output


@pytest.fixture
def config(home):
    config_dir().mkdir(parents=True, exist_ok=True)
    (config_dir() / "config.toml").write_text(KEPT)
    return config_dir() / "config.toml"


def test_two_runs_keep_everything_else_and_every_backup(config):
    config.with_name("config.toml.bak").write_text("# last year's")
    run("--enable", "zabbix")
    between = config.read_text()
    run("--enable", "unifi,andrena")
    assert config.read_text() == KEPT.replace("billing\n", 'billing\n  "zabbix",\n  "unifi",\n')
    backups = [config.with_name(f"config.toml.bak{end}").read_text() for end in (".1", ".2", "")]
    assert backups == ["# last year's", KEPT, between]


def test_a_variable_changes_only_its_own_line(config):
    secrets = config.with_name("secrets.toml")
    secrets.write_text(SECRETS)
    run("--set", "ZABBIX_TOKEN=abc", "--set", "UNIFI_VERIFY_TLS=false")
    assert secrets.read_text() == SECRETS + 'ZABBIX_TOKEN = "abc"\n'
    assert secrets.stat().st_mode & 0o777 == 0o600
    assert (config.read_text(), list(config.parent.glob("*.bak*"))) == (KEPT, [])


@pytest.mark.parametrize("old", ["'old'", '"old"', "'''old'''", "7"])
def test_a_new_value_fits_whatever_quotes_the_old_one_had(config, old):
    secrets, new = config.with_name("secrets.toml"), "it's \\ \"new\"\nand '''long"
    secrets.write_text(f"PASSWORD = {old}\n")
    run("--set", f"PASSWORD={new}")
    assert tomllib.loads(secrets.read_text()) == {"PASSWORD": new}


def test_a_system_is_taken_out_by_either_of_its_names(config):
    run("--disable", "andrena", "--enable", "unifi")
    assert tomllib.loads(config.read_text())["mcp"]["enable"] == ["unifi"]


def test_a_new_back_end_does_not_get_the_old_ones_address(config):
    run("--model", "qwen4")
    assert config.read_text() == KEPT.replace("qwen3", "qwen4")
    assert "Took out llm.base_url" in run("--backend", "anthropic", "--model", "m")
    assert tomllib.loads(config.read_text())["llm"] == {"backend": "anthropic", "model": "m"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# only a comment",
        '[[mcp.server]]\nid = "a"\n',
        '[[mcp.server]]\nid = "a"\n[service]\nport = 1\n[[mcp.server]]\nid = "b"',
        '[[mcp.server]]\nid = "a"\n[llm.headers]\nX = "1"\n[mcp]\nenable = []\n[llm]\nmax_tokens = 5\n',
        "mcp.max_calls_per_s = 5\nllm.max_tokens = 5\nllm.max_retries = 1\n[service]\nport = 1\n",
        'mcp.enable = []\nmcp.max_calls_per_s = 5\n[[mcp.server]]\nid = "a"\n',
        'mcp = { server = [{ id = "a" }] }\nllm = { max_tokens = 5 }\n',
    ],
)
def test_every_way_to_write_a_table(config, text):
    config.write_text(text)
    run("--enable", "unifi", "--model", "m")
    expected = tomllib.loads(text)
    expected.setdefault("mcp", {})["enable"] = ["unifi"]
    expected.setdefault("llm", {})["model"] = "m"
    assert tomllib.loads(config.read_text()) == expected


def test_a_link_a_mode_and_line_ends_stay(config, home):
    real, saved = home / "dotfiles.toml", KEPT.replace("\n", "\r\n").encode()
    real.write_bytes(saved)
    real.chmod(0o640)
    config.unlink()
    config.symlink_to(real)
    run("--model", "qwen4")
    assert real.read_bytes() == saved.replace(b"qwen3", b"qwen4")
    assert (config.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert config.with_name("config.toml.bak").read_bytes() == saved


@pytest.mark.parametrize(
    ("text", "words"),
    [("[llm", "is not valid TOML"), ("llm = 3", "must be a table"), ('mcp.enable = "a"', "must be a list")],
)
def test_a_file_that_cannot_be_edited_is_left_alone(config, text, words):
    config.write_text(text)
    with pytest.raises(UsageError, match=words):
        run("--enable", "unifi", "--set", "A=b")
    assert (config.read_text(), list(config.parent.iterdir())) == (text, [config])


def test_no_new_file_hides_the_secrets_that_a_configuration_uses(config, home):
    config.with_name("secrets.toml").write_text(SECRETS)
    (other := home / "other.toml").write_text(KEPT)
    run("--config", other, "--enable", "zabbix")
    with pytest.raises(UsageError, match="would hide"):
        run("--config", other, "--set", "A=b")
    assert not other.with_name("secrets.toml").exists()
