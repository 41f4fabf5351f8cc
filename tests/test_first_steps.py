"""Every command of the README and the quickstart, taken from those pages, and run in a fresh copy of the checkout."""

import json
import os
import re
import shlex
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest

from netops_lab.scenarios import scenario_incident
from netops_lab.unifi.render import render_world
from netops_lab.unifi.server import UnifiController
from support import cli, service
from support.agents import GIVE_UP
from support.checkout import PINS, fresh_checkout
from support.manual import commands_on
from support.model_apis import KEY, AnthropicApi, OpenAIApi
from support.routers import write_network
from support.shared import ROOT

PAGES = ROOT / "README.md", ROOT / "docs" / "quickstart.md"
DEAD_SWITCH = "sw-2 is down, and has cut off 8 devices."
ASK = 'netops-agent diagnose "which APs at Maple Court are disconnected"'

# From each command to how it is run, which is a method of Newcomer, and what it must then show.
STEPS = {
    "scripts/run": ("run_and_compare_with_the_picture", DEAD_SWITCH),
    "scripts/test": ("leave_to_ci", "scripts/test --slow"),
    "uv tool install '.[serve]'": ("install", "netops-agent"),
    "netops-agent init": ("answer", "Next, run: netops-agent doctor"),
    "netops-agent doctor": ("run", "11 read-only tools"),
    "netops-agent sweep": ("run", DEAD_SWITCH),
    ASK: ("run", DEAD_SWITCH),
    "netops-agent serve --demo dead-switch": ("open_the_page", "</form>"),
    "netops-agent route configs/ edge1 192.0.2.7 --change change.json": ("run", "After: Traffic from edge1"),
    "scripts/run demo --list": ("run", "crowded-airtime"),
    "scripts/run demo crowded-airtime": ("run", "DIAGNOSED"),
    "netops-agent --version": ("run", "netops-agent 0."),
    "netops-agent --install-completion": ("run", "bash completion installed"),
    "netops-agent tools": ("run", "unifi__list_devices"),
    "netops-agent init --force --enable unifi --set UNIFI_URL=https://192.0.2.1 --set UNIFI_API_KEY": (
        "run_with_the_api_key",
        "Wrote",
    ),
    'netops-agent diagnose "Wi-Fi is slow in the gym at Maple Court since 03:10"': ("run", "sw-2"),
    "netops-agent diagnose - --json < ticket.txt": ("run", f'"summary": "{DEAD_SWITCH}"'),
    "netops-agent show last": ("run", DEAD_SWITCH),
    "netops-agent verify last": ("run", "2 of 2 claims verified"),
    "export ANTHROPIC_API_KEY=...": ("export_the_key", "ANTHROPIC_API_KEY"),
    'OPENAI_BASE_URL=http://127.0.0.1:8000/v1 netops-agent diagnose "is the gym\'s AP well?" --backend openai --model my-local-model': (
        "run",
        "my-local-model",
    ),
}


def test_the_pages_have_just_the_commands_that_are_run():
    assert {command for page in PAGES for command in commands_on(page)} == STEPS.keys()


def test_the_picture_needs_nothing_from_the_network():
    assert re.findall(r"\w+://[\w.]+|@import|@font-face", (ROOT / "docs" / "demo.svg").read_text()) == [
        "http://www.w3.org"  # its namespace
    ]


class Newcomer:
    """At a bash prompt. The pages' addresses become those of the stand-ins."""

    def __init__(self, home, monkeypatch, controller, anthropic, openai):
        self.controller, self.anthropic, self.monkeypatch = controller, anthropic, monkeypatch
        self.addresses = {"https://192.0.2.1": controller.url, "http://127.0.0.1:8000": openai.url}
        # Only installers get the machine's variables, which say where its package index is.
        own = ("ANTHROPIC_", "NETOPS_")
        self.installer = {name: value for name, value in os.environ.items() if not name.startswith(own)}
        for name in [name for name in os.environ if not name.startswith(("PATH", "PYTEST_", "XDG_"))]:
            monkeypatch.delenv(name)
        folders = home / "bin", os.environ["PATH"], home / "checkout" / ".tools" / "bin"
        path = os.pathsep.join(map(str, folders))
        for name, value in {"HOME": str(home), "PATH": path, "OPENAI_API_KEY": KEY}.items():
            monkeypatch.setenv(name, value)
        tools = {"UV_TOOL_DIR": str(home / "tools"), "UV_TOOL_BIN_DIR": str(home / "bin")}
        self.installer |= tools | {"PATH": path, "UV_CONSTRAINT": str(PINS)}
        for module in (cli, service):
            monkeypatch.setattr(module, "COMMAND", ["bash", "-c"])

    def run(self, command, env=None):
        for shown, real in self.addresses.items():
            command = command.replace(shown, real)
        # A line that follows keeps bash as the command's parent, which is how completion finds the shell.
        done = cli.run(f"{command}\nexit $?", env=env, timeout=600)
        assert done.returncode == 0, done.stderr
        return done.stdout + done.stderr

    def install(self, command):
        return self.run(command, self.installer)

    def run_and_compare_with_the_picture(self, command):
        shown = self.run(command, {k: v for k, v in self.installer.items() if k != "UV_CONSTRAINT"})
        picture = ElementTree.parse(ROOT / "docs" / "demo.svg")
        drawn = [text.replace("\xa0", " ").strip() for text in picture.getroot().itertext()]
        lines = [line for line in drawn if line.startswith(("DEMO", "sw-2 is down", "Claims", "Its uplink"))]
        assert [line in shown for line in lines] == [True] * 4, "run scripts/draw_demo.py"
        return shown

    def leave_to_ci(self, _):
        """It cannot run inside itself."""
        return (ROOT / ".ci" / "run").read_text()

    def answer(self, command):
        terminal = cli.Terminal(command)
        answers = {
            "zabbix-community)": "unifi",
            "UNIFI_URL": self.controller.url,
            "UNIFI_API_KEY": "",
            "UNIFI_USERNAME": self.controller.username,
            "UNIFI_PASSWORD": self.controller.password,
            "no model)": "",
        }
        for prompt, answer in answers.items():
            terminal.read_until(f"{prompt}: ")
            terminal.type(answer)
        shown = terminal.read_until()
        assert self.controller.password not in shown
        return shown

    def open_the_page(self, command):
        with service.Process(f"exec {command} --port 0", env={"NETOPS_API_TOKEN": ""}) as running:
            return running.http.get("/").text

    def run_with_the_api_key(self, command):
        return self.run(command, {"UNIFI_API_KEY": self.controller.api_key})

    def export_the_key(self, command):
        for name, value in self.anthropic.variables.items():
            self.monkeypatch.setenv(name, value)
        return self.run(f"{command.replace('...', shlex.quote(KEY))}; export -p")


def write_the_readers_files(folder):
    (folder / "ticket.txt").write_text("Part of Maple Court has no Wi-Fi.\n")
    configs = write_network(folder / "configs", "a-b", a="ip route 192.0.2.0 255.255.255.0 10.0.1.2")
    (configs / "a.cfg").write_text((configs / "a.cfg").read_text().replace("hostname a", "hostname edge1"))
    (folder / "change.json").write_text(
        json.dumps([{"device": "edge1", "add_lines": ["int gi0/1", " shut"]}])
    )


@pytest.mark.slow
@pytest.mark.installs
def test_each_command_does_what_its_page_says(home, monkeypatch):
    checkout = fresh_checkout(home)
    write_the_readers_files(home)
    world = scenario_incident("dead-switch", datetime.now(UTC)).world
    with (
        UnifiController(render_world(world)) as controller,
        AnthropicApi([GIVE_UP]) as anthropic,
        OpenAIApi([GIVE_UP]) as openai,
    ):
        newcomer, done = Newcomer(home, monkeypatch, controller, anthropic, openai), set()
        for command in (command for page in PAGES for command in commands_on(page)):
            how, expected = STEPS[command]
            has_a_key = "ANTHROPIC_API_KEY" in os.environ
            if (command, has_a_key) not in done:  # the pages share some
                done.add((command, has_a_key))
                # What is installed must work outside the checkout.
                monkeypatch.chdir(home if "netops-agent" in command else checkout)
                expected = "Back end: anthropic" if has_a_key and command == ASK else expected
                assert expected in getattr(newcomer, how)(command), command
    assert (len(anthropic.requests), len(openai.requests), controller.writes) == (1, 1, [])
    assert [file.name for file in home.glob(".bash_completions/*")] == ["netops-agent.sh"]
