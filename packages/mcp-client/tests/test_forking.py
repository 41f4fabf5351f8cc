"""Bundled servers are forks of one parent, and each is still as apart as a program of its own."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from netops_mcp_client.fleet import Fleet
from netops_types.tools import ServerSpec
from support.servers import is_gone

pytestmark = [pytest.mark.anyio, pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")]

ENTRY = "netops_fleet.template.server:main"
COMMAND = (sys.executable, "-P", "-m", "netops_fleet.template.server")


def bundled(id, entry=ENTRY, **env):
    return ServerSpec(id=id, command=COMMAND, entry=entry, env=env)


def named(id, under=None):
    (found,) = (each for each in psutil.Process(under).children(recursive=True) if each.name() == f"{id}-mcp")
    return found


def holds(process, secret):
    with Path(f"/proc/{process.pid}/mem").open("rb", 0) as memory:
        for line in Path(f"/proc/{process.pid}/maps").read_text().splitlines():
            span, rights, *_ = line.split()
            start, end = (int(each, 16) for each in span.split("-"))
            if rights.startswith("rw") and secret.encode() in os.pread(memory.fileno(), end - start, start):
                return True
    return False


async def test_no_process_but_its_own_ever_holds_a_servers_secret(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "of-the-agent-91f3")
    async with Fleet([bundled("first", TEMPLATE_TOKEN="of-the-first-5c1e")]) as one:
        await one.catalogue()
        async with Fleet([bundled("second", TEMPLATE_TOKEN="of-the-second-77ab")]) as other:
            await other.catalogue()
            first, second = named("first"), named("second")
            parent = first.parent()
            assert (second.parent(), parent.num_threads()) == (parent, 1)
            secrets = ("of-the-agent-91f3", "of-the-first-5c1e", "of-the-second-77ab")
            assert [[holds(process, each) for each in secrets] for process in (parent, first, second)] == [
                [False, False, False],
                [False, True, False],
                [False, False, True],
            ]
            pipes = [
                {str(each.readlink()) for each in Path(f"/proc/{process.pid}/fd").iterdir()}
                for process in (parent, first, second)
            ]
            assert not {
                each for each in pipes[2] & (pipes[0] | pipes[1]) if each.startswith(("pipe", "socket"))
            }
        assert is_gone(second.pid)
        assert first.is_running()
    assert is_gone(first.pid)
    assert is_gone(parent.pid)


async def test_a_server_starts_again_after_it_and_the_parent_were_killed():
    async with Fleet([bundled("one")]) as fleet:
        tool = (await fleet.catalogue()).tools[0]
        as_usual = await fleet.call(tool, {})
        for process in (named("one").parent(), named("one")):
            process.kill()
            assert is_gone(process.pid)
        await asyncio.sleep(0.05)
        assert await fleet.call(tool, {}) == as_usual


async def test_a_parent_that_is_frozen_costs_one_start_and_no_running_server():
    async with Fleet([bundled("one")]) as running:
        tool = (await running.catalogue()).tools[0]
        as_usual = await running.call(tool, {})
        (frozen := named("one").parent()).send_signal(signal.SIGSTOP)
        async with Fleet([replace(bundled("late"), start_timeout_s=0.1)]) as fleet:
            assert "timed out" in (await fleet.catalogue()).gaps[0].reason
        assert is_gone(frozen.pid)
        async with Fleet([bundled("next")]) as fleet:
            assert (await fleet.catalogue()).tools
        assert await running.call(tool, {}) == as_usual


async def test_a_fork_that_fails_says_why_and_the_others_start():
    async with Fleet([bundled("broken", "no_such_module:main"), bundled("fine")]) as fleet:
        catalogue = await fleet.catalogue()
    assert {tool.server for tool in catalogue.tools} == {"fine"}
    assert "status 1: ModuleNotFoundError: No module named 'no_such_module'" in catalogue.gaps[0].reason


async def test_a_setting_of_the_interpreter_gets_an_interpreter_of_its_own():
    async with Fleet([bundled("own", "no_such_module:main", PYTHONUTF8="1")]) as fleet:
        assert (await fleet.catalogue()).tools


AGENT = """
import asyncio, json, sys
from netops_mcp_client.fleet import Fleet
from netops_types.tools import ServerSpec
async def main():
    async with Fleet([ServerSpec(id="one", command=("unused",), entry=sys.argv[1])]) as fleet:
        print(json.dumps(len((await fleet.catalogue()).tools)), flush=True)
        await asyncio.sleep(600)
asyncio.run(main())
"""


def test_even_a_frozen_server_dies_with_an_agent_that_is_killed():
    with subprocess.Popen([sys.executable, "-c", AGENT, ENTRY], stdout=subprocess.PIPE) as agent:
        try:
            assert json.loads(agent.stdout.readline())
            started = psutil.Process(agent.pid).children(recursive=True)
            named("one", agent.pid).send_signal(signal.SIGSTOP)
        finally:
            agent.kill()
    assert all(is_gone(process.pid) for process in started)
