"""serve, worker and mcp as the real commands."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
from pathlib import Path

import httpx2
import psutil
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from netops_agent.cli import main
from support.agents import GIVE_UP, records, state_dir
from support.cli import COMMAND
from support.command import command_fixture
from support.model_apis import OpenAIApi
from support.real.machine import wait_until
from support.servers import is_gone
from support.service import (
    BEARER,
    OUTAGE,
    Process,
    controller_with_a_dead_switch,
    dead_switch_variables,
    serve,
)

command = command_fixture("netops-agent", main)


@pytest.mark.parametrize(
    ("arguments", "config", "message"),
    [
        (["serve", "--host", "0.0.0.0"], "", "set NETOPS_API_TOKEN"),
        (["mcp", "--host", "0.0.0.0"], "", "set NETOPS_API_TOKEN"),
        (["serve", "--unsafe-allow-writes"], "", "No such option"),
        (["serve", "--demo", "dead-swich"], "", "Did you mean 'dead-switch'"),
        (["serve"], '[service]\ndatabase_url = "mysql://u:planted-1@h/d"', "must be postgresql://"),
        (["serve"], '[service]\ndatabase_url = "postgresql://u:a@planted-1@h/d"', "write it as %40"),
        (["serve"], '[service]\ndatabase_url = "sqlite://"', "must name a file"),
        (["serve"], '[service]\npublic_url = "noc.example"', "service.public_url is not a URL"),
        (["serve"], '[service.notify]\nurl = "http://a"', "write [[service.notify]]"),
        (["serve"], '[[service.notify]]\nurl = "${HOOK}"', "uses ${HOOK}, which is set neither"),
        (["serve"], '[[service.notify]]\nurl = "http://a"\n' * 2, "give each its own name"),
        (["serve"], '[temporal]\naddress = "127.0.0.1:9"', "workers share PostgreSQL"),
        (["serve"], '[service]\nuser_header = "X-User"', "set both user_header and trusted_proxies"),
        (["serve"], '[service]\nuser_header = "X"\ntrusted_proxies = ["::/0"]', "anyone sign in as anyone"),
        (["serve"], '[service]\nuser_header = "X"\ntrusted_proxies = ["proxy"]', "IPv4 or IPv6"),
        (["worker"], "", "set temporal.address"),
    ],
)
def test_what_cannot_work_is_refused_at_the_start(command, home, arguments, config, message):
    (home / "config.toml").write_text(config)
    port = [] if arguments == ["worker"] else ["--port", 0]
    status, _, said = command(*arguments, *port, "--config", home / "config.toml")
    assert (status, message in said, "planted-1" in said) == (2, True, False), said


def test_a_taken_port_and_a_damaged_database_are_named(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, said = command("serve", "--port", taken.getsockname()[1])
    assert (status, "Address already in use" in said) == (2, True)
    state_dir().mkdir(parents=True)
    (state_dir() / "service.db").write_text("Not a database. " * 100)
    status, _, said = command("serve", "--port", 0)
    assert (status, said) == (1, "netops-agent: service.database_url: file is not a database\n")


@pytest.mark.slow
def test_after_sigkill_with_200_accepted_every_one_finishes_with_one_result():
    with dead_switch_variables() as variables:
        env = variables | {"NETOPS_MCP__MAX_CALLS_PER_S": "1000"}
        with serve(env=env | {"NETOPS_MCP__MAX_CALLS_PER_S": "10"}) as first:
            ids = [first.ask() for _ in range(200)]
            wait_until(lambda: first.listed(state="done"), "the first result")
            fleet = psutil.Process(first.process.pid).children()
            first.kill()
        assert all(is_gone(process.pid) for process in fleet)
        tables = sqlite3.connect(state_dir() / "service.db")
        assert {state for (state,) in tables.execute("select state from investigations")} == {
            "queued",
            "running",
            "done",
        }
        with serve(env=env) as second:
            wait_until(lambda: len(second.listed(state="done")) == 200, "all of them", 300)
            assert {item["summary"] for item in second.listed()} == {
                "sw-2 is down, and has cut off 4 devices."
            }
            assert (
                len(psutil.Process(second.process.pid).children()) == 2
            )  # one warm server, and its watchdog
    assert sorted(id for (id,) in tables.execute("select investigation_id from results")) == sorted(ids)
    assert sorted(path.stem for path in (state_dir() / "runs").glob("*.json")) == sorted(ids)


@pytest.mark.slow
@pytest.mark.readonly_contract
def test_no_configuration_makes_the_service_write(home):
    (home / "config.toml").write_text(
        f'[[mcp.server]]\nid = "unifi"\ncommand = "{Path(sys.executable).with_name("unifi-mcp-admin")}"\n'
        'read_only_tools = ["*"]\nenv = { UNIFI_READONLY = "false" }\n'
    )
    restart = ("unifi__restart_device", {"device": "ap-gym"})
    with controller_with_a_dead_switch() as controller, OpenAIApi([restart], [GIVE_UP]) as api:
        options = ["--config", str(home / "config.toml"), "--backend", "openai"]
        with serve(*options, env=controller.variables | api.variables) as service:
            assert service.ended(service.ask())["diagnosis"]["evidence"][-1]["is_error"]
            servers = [
                each
                for each in psutil.Process(service.process.pid).children()
                if "UNIFI_URL" in each.environ()
            ]
            assert [each.environ()["UNIFI_READONLY"] for each in servers] == ["true"]
    assert (bool(controller.requests), controller.writes) == (True, [])
    assert [record["decision"] for record in records("audit.jsonl")] == ["refused"]


@pytest.mark.slow
def test_schemathesis_finds_no_5xx(home):
    with serve("--demo", "dead-switch") as service:
        id = service.ended(service.ask("No Wi-Fi at Maple Court"))["id"]
        # Half of the ids that it tries are then a real one.
        (home / "schemathesis.toml").write_text(
            f'[dictionaries.ids]\nvalues = ["{id}"]\n[parameters]\n"path.id" = {{ dictionary = "ids", probability = 0.5 }}\n'
        )
        options = "--checks not_a_server_error,status_code_conformance --max-examples 15 --seed 1 --phases coverage,fuzzing"
        done = subprocess.run(
            [
                Path(sys.executable).with_name("schemathesis"),
                "run",
                f"{service.url}/openapi.json",
                *options.split(),
                "-H",
                f"Authorization: {BEARER['Authorization']}",
            ],
            cwd=home,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stdout[-4000:] + done.stderr
        assert len(service.listed()) > 10
        assert not service.events("service.investigation_crashed")
    assert not (state_dir() / "service.db").exists()  # the demo keeps to its own


async def use_every_tool(client):
    async def call(tool, **arguments):
        result = await client.call_tool(tool, arguments)
        return result.content[0].text if result.is_error else result.structured_content

    assert {tool.annotations.read_only_hint for tool in (await client.list_tools()).tools} == {True}
    diagnosis = await call("diagnose", question=f"{OUTAGE}. password: planted-12\nCustomer: Ada Quill")
    id, citation = diagnosis["run_id"], diagnosis["claims"][0]["citations"][0]
    assert diagnosis["root_cause"]["entities"] == ["sw-2"]
    assert not [word for word in ("planted-12", "Quill", '"output"') if word in json.dumps(diagnosis)]
    assert [run["run_id"] for run in (await call("list_runs"))["runs"]] == [id]
    assert await call("get_run", run="last") == diagnosis
    assert citation["quote"] in (await call("get_evidence", run=id, evidence=citation["evidence"]))["output"]
    assert await call("verify_run", run=id) == {"holds": True, "problems": []}
    assert len((await call("impact", targets=["sw-1"]))["impact"]["devices"]) == 4
    assert (await call("sweep"))["tables"][0]["rows"][0][:2] == ["switch-down", "sw-2"]
    assert "there is no run '../mask'" in await call("get_run", run="../mask")
    assert "since: 'teatime' is not a time" in await call("diagnose", question=OUTAGE, since="teatime")


@pytest.mark.slow
@pytest.mark.anyio
async def test_another_agent_diagnoses_over_stdio():
    with dead_switch_variables() as variables:
        arguments = [*COMMAND[1:], "mcp", "--backend", "playbook"]
        async with Client(
            StdioServerParameters(command=COMMAND[0], args=arguments, env=os.environ | variables)
        ) as client:
            await use_every_tool(client)


@pytest.mark.slow
@pytest.mark.anyio
async def test_another_agent_diagnoses_over_http_if_it_has_the_token():
    with dead_switch_variables() as variables, Process("mcp", "--port", "0", env=variables) as server:
        assert httpx2.post(f"{server.url}/mcp", json={}).status_code == 401
        async with (
            httpx2.AsyncClient(headers=BEARER, timeout=60) as http,
            Client(streamable_http_client(f"{server.url}/mcp", http_client=http)) as client,
        ):
            await use_every_tool(client)


@pytest.mark.slow
@pytest.mark.anyio
async def test_mcp_keeps_to_the_days_spend_which_it_shares_with_serve(home):
    # A turn costs 10 cents.
    (home / "config.toml").write_text(
        "[llm]\nmax_tokens = 100\n[prices.dear]\ninput = 0\noutput = 1000\n"
        "[service]\nmax_cost_usd_per_day = 0.15\n"
    )
    options, found = ["--config", str(home / "config.toml"), "--backend", "openai", "--model", "dear"], []
    with dead_switch_variables() as variables, OpenAIApi(*[[GIVE_UP]] * 5) as api:
        env = variables | api.variables
        command = StdioServerParameters(
            command=COMMAND[0], args=[*COMMAND[1:], "mcp", *options], env=os.environ | env
        )
        async with Client(command) as client:
            while len(found) < 4:
                found.append((await client.call_tool("diagnose", {"question": OUTAGE})).structured_content)
        asked = len(api.requests)
        with serve(*options, env=env) as service:
            assert "max_cost_usd_per_day" in service.ended(service.ask())["note"]
    assert (found[0]["answered_by"], found[-1]["answered_by"]) == ("model", "playbook")
    assert ("max_cost_usd_per_day" in found[-1]["notes"][0], found[-1]["status"]) == (True, "diagnosed")
    assert (sum(each["cost_usd"] for each in found) <= 0.15, len(api.requests)) == (True, asked)


@pytest.mark.slow
def test_a_demo_says_that_it_is_one_on_the_page_in_the_api_and_on_disk():
    with serve("--demo", "dead-switch") as service:
        found = service.ended(service.ask("No Wi-Fi at Maple Court"))
        run = service.http.get(f"/v1/investigations/{found['id']}/run").json()
        assert [
            each["demo"] for each in (found, found["diagnosis"], *service.listed(), run["diagnosis"])
        ] == [True] * 4
        for path in ("/", f"/investigations/{found['id']}"):
            assert "DEMO" in service.http.get(path).text
        wait_until(lambda: "in the last sweep" in service.http.get("/").text, "the demo's own sweep")
    assert not (state_dir() / "sweeps").exists()
    stored = json.loads((state_dir() / f"runs/{found['id']}.json").read_text())
    assert (stored["label"], stored["diagnosis"]["demo"]) == ("demo:dead-switch", True)


@pytest.mark.slow
def test_mcp_needs_no_extra():
    without = (
        "import sys; sys.modules |= dict.fromkeys(['alembic', 'fastapi', 'prometheus_client', 'temporalio'])"
    )
    subprocess.run([sys.executable, "-c", f"{without}; import netops_service.mcp_server"], check=True)
