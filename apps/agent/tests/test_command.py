"""The command as a user meets it, in a process of its own."""

import json
import re
import signal
import socket
import subprocess
import time

import pytest

from netops_lab.unifi.server import UnifiController
from support import cli
from support.agents import records, state_dir, submit
from support.model_apis import AnthropicApi
from support.servers import as_toml, block, is_gone, tool


def test_the_demo_fits_a_terminal_and_ignores_the_operators_systems(home):
    (home / "config.toml").write_text(as_toml(block(tool("a"), options={"pid_file": str(home / "started")})))
    with UnifiController([]) as real:
        terminal = cli.Terminal(
            "demo", "--config", str(home / "config.toml"), env=real.variables | {"NO_COLOR": "1"}
        )
        shown = terminal.read_until()
    answer = shown[shown.index("> ") :]
    assert terminal.process.returncode == 0
    assert re.search(r"E1 +unifi list_sites, .* s, \$0 so far", shown)
    assert "2 of 2 verified" in answer
    assert "\x1b" not in shown
    assert len(answer.splitlines()) < 24
    assert max(map(len, shown.splitlines())) <= 80
    assert not real.requests
    assert not (home / "started").exists()


def test_a_budget_stop_exits_3_with_what_was_found():
    done = cli.run("demo", "--max-tool-calls", "2", "--json", "--incident-class", "ap-unreachable")
    assert done.returncode == 3
    assert json.loads(done.stdout)["root_cause"]["entities"][0].startswith("sw-")
    assert {record["incident_class"] for record in records()} == {"ap-unreachable"}


def test_a_dead_controller_exits_1_and_is_not_healthy():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        env = {"UNIFI_URL": f"https://127.0.0.1:{unused.getsockname()[1]}", "UNIFI_API_KEY": "some-key"}
        done = cli.run("diagnose", "Is all well?", "--enable", "unifi", env=env)
    assert done.returncode == 1
    assert "INCONCLUSIVE" in done.stdout
    assert re.search(r"Not checked\n  - unifi: .*connection refused", done.stdout)


@pytest.mark.slow
def test_row_33_brackets_are_printed_literally_and_controls_are_not_obeyed(home):
    output = "[edit interfaces] sw-2 \x1b[2J down"
    (home / "config.toml").write_text(as_toml(block(tool("get", output))))
    answer = submit(("[bold]sw-2[/bold] is down\x07 :smile:", "E1", output))
    with AnthropicApi([("fake__get", {})], [answer], [answer]) as api:
        ticket = "[/ip address] \x1b]0;title\x07 fails".encode("utf-16")
        done = cli.run(
            "diagnose", "-", "--config", str(home / "config.toml"), env=api.variables, stdin=ticket
        )
    assert done.returncode == 0
    assert all(
        text in done.stdout for text in ("[/ip address]", "[edit interfaces]", "[bold]sw-2[/bold]", ":smile:")
    )
    assert not re.search("[\x07\x1b]", done.stdout + done.stderr)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.slow
def test_row_13_a_signal_leaves_no_process_and_the_run_is_stored(home, number):
    server = block(
        tool("look", "port 3 is down"),
        tool("slow", do="hang"),
        options={"pid_file": str(home / "pid"), "log": str(home / "calls")},
    )
    wrapped = ["-c", "trap '' TERM; exec 3<&0; \"$@\" <&3 & wait", "-", server["command"], *server["args"]]
    (home / "config.toml").write_text(as_toml(server | {"command": "sh", "args": wrapped}))
    with AnthropicApi([("fake__look", {})], [("fake__slow", {})]) as api:
        command = [*cli.COMMAND, "diagnose", "What is wrong?", "--config", str(home / "config.toml")]
        agent = subprocess.Popen(
            command, env=cli.os.environ | api.variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        while not ((home / "calls").exists() and "slow" in (home / "calls").read_text()):
            assert agent.poll() is None
            time.sleep(0.05)
        agent.send_signal(number)
        agent.send_signal(number)  # people press it twice
        _, errors = agent.communicate(timeout=60)
    assert is_gone(int((home / "pid").read_text()))
    assert b"Traceback" not in errors
    if number != signal.SIGKILL:
        assert agent.returncode == 130
        assert records()[-1]["error"] == "interrupted"
        assert "port 3 is down" in next((state_dir() / "runs").iterdir()).read_text()
