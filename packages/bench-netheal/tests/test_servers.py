"""The evaluator, the solver and the page's API."""

import asyncio
import json
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import pytest
from mcp import Client

from netops_bench_netheal import NetworkTroubleshootingEnv
from netops_bench_netheal.assessment import Venue
from netops_bench_netheal.evaluator import create_evaluator
from netops_bench_netheal.playground import create_playground
from netops_bench_netheal.policies import by_playbook
from netops_bench_netheal.solver import create_solver
from netops_service.listening import bind, listen
from support.real.machine import daemon, eventually, free_port, listens, run
from support.shared import ROOT

pytestmark = pytest.mark.anyio
NETHEAL = [Path(sys.executable).with_name("netops-eval"), "netheal"]


@asynccontextmanager
async def served(app):
    stop = asyncio.Event()
    with bind("127.0.0.1", 0, has_token=False) as bound:
        bound.listen()
        url, serving = (
            f"http://127.0.0.1:{bound.getsockname()[1]}",
            asyncio.create_task(listen(app, bound, stop)),
        )
        try:
            async with httpx2.AsyncClient(base_url=url, timeout=60) as client:
                yield client
        finally:
            stop.set()
            await serving


@pytest.fixture
async def evaluator(home):
    async with served(create_evaluator(Venue(output=home / "out"))) as client:
        yield client


async def begin(evaluator, solver=None, **config):
    participants = {"purple": {"role": "solver", "endpoint": str(solver)}} if solver else {}
    reply = await evaluator.post(
        "/tasks", json={"participants": participants, "config": {"num_episodes": 1} | config}
    )
    return f"/tasks/{reply.raise_for_status().json()['task_id']}"


async def events(client, path, method="GET", **options):
    text = (await client.request(method, path, **options)).text
    return [json.loads(line[6:]) for line in text.splitlines() if line.startswith("data: ")]


async def episode_urls(evaluator, task):
    async def ask():
        updates = (await evaluator.get(task)).json()["updates"]
        return [each["payload"]["mcp_server_url"] for each in updates if "mcp_server_url" in each["payload"]]

    return await eventually(ask, bool)


async def test_an_episode_by_mcp_and_rest_shows_no_truth_and_closes_its_port(evaluator, home):
    task = await begin(evaluator, seed=918273, topology_types=["star"])
    (url,) = await episode_urls(evaluator, task)
    async with Client(f"{url}mcp") as mcp:
        assert len((await mcp.list_tools()).tools) == 8
        scan = await mcp.call_tool("scan_network", {})
        assert json.loads(scan.content[0].text) == scan.structured_content["result"]
        assert (await mcp.call_tool("ping", {"source": "center"})).is_error
    assert (await evaluator.post(f"{url}tools/check_status?device=center")).json()["info"]["step_count"] == 2
    assert (await evaluator.get(f"{url}tools", headers={"Host": "evil.example"})).status_code == 403
    assert (await evaluator.post(f"{task}_ep0/solver_event", json={"type": "thinking"})).json()[
        "status"
    ] == "received"
    running = (await evaluator.get(task)).text
    assert not any(word in running for word in ("918273", "_failure", "misconfiguration", "degradation"))

    await evaluator.post(
        f"{url}tools/submit_diagnosis", json={"fault_type": "device_failure", "location": "center"}
    )
    *updates, result = await events(evaluator, f"{task}/stream")
    assert updates == (await evaluator.get(task)).json()["updates"]  # each once, though we came late
    assert (result["status"], result["artifacts"][0]["data"]["results"][0]["steps"]) == ("completed", 3)
    assert json.loads((home / "out" / "assessment_results.json").read_text()) == result
    assert not listens(urlsplit(url).port)


async def test_a_solver_learns_no_seed_between_its_episodes_or_by_cancelling(evaluator):
    task = await begin(evaluator, seed=918273, num_episodes=2, topology_types=["star"])
    (url,) = await episode_urls(evaluator, task)
    guess = {"fault_type": "device_failure", "location": "center"}
    shown = [(await evaluator.post(f"{url}tools/submit_diagnosis", json=guess)).text]
    await eventually(lambda: episode_urls(evaluator, task), lambda urls: len(urls) == 2)
    for method in ("tasks/get", "tasks/cancel"):
        call = rpc(method, id=task.rpartition("/")[2])
        shown += [(await evaluator.get(task)).text, (await evaluator.post("/", json=call)).text]
    shown += [(await evaluator.get(path)).text for path in (task, f"{task}/stream")]
    assert '"cancelled"' in shown[-1]
    assert not re.search(r"91827[34]|seed|ground_truth|fingerprint", " ".join(shown))


@pytest.mark.parametrize(("limits", "status"), [({}, "failed"), ({"max_timeouts": 2}, "completed")])
@pytest.mark.slow
async def test_an_absent_solver_costs_each_episode_once(evaluator, limits, status):
    with bind("127.0.0.1", 0, has_token=False) as deaf:
        absent = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        options = {
            "num_episodes": 2,
            "episode_concurrency": 2,
            "episode_retry_limit": 1,
            "timeout_seconds": 0.1,
        }
        task = await begin(evaluator, absent, **options, **limits)
        result = (await events(evaluator, f"{task}/stream"))[-1]
    summary = result["summary"]
    assert (
        result["status"],
        summary["timeouts"],
        summary["retries_used"],
        summary["episodes"]["episodes"],
    ) == (status, 2, 2, 2)
    assert not any(listens(urlsplit(url).port) for url in await episode_urls(evaluator, task))


@pytest.mark.slow
async def test_a_solver_that_crashed_takes_the_retry(evaluator):
    briefings = []

    async def flaky(briefing, call):
        briefings.append(briefing)
        await by_playbook(briefing, call if briefings[1:] else None)

    async with served(create_solver(flaky)) as solver:
        task = await begin(evaluator, solver.base_url, timeout_seconds=4, episode_retry_limit=1, seed=0)
        summary = (await events(evaluator, f"{task}/stream"))[-1]["summary"]
        assert (await events(solver, f"{task}_ep0/stream"))[-1]["status"] == "completed"
    assert (summary["timeouts"], summary["retries_used"], summary["episodes"]["diagnosis_success_rate"]) == (
        0,
        1,
        1,
    )
    assert "seed" not in briefings[0]


@pytest.mark.slow
async def test_a_strict_retry_keeps_the_steps_that_were_spent(evaluator):
    task = await begin(evaluator, strict=True, timeout_seconds=1, episode_retry_limit=1)
    (url, *_) = await episode_urls(evaluator, task)
    await evaluator.post(f"{url}tools/scan_network")
    assert len((await evaluator.get(f"{url}actions")).text) < 1000
    summary = (await events(evaluator, f"{task}/stream"))[-1]["summary"]
    assert (summary["retries_used"], summary["episodes"]["avg_steps"]) == (1, 1)


async def test_snapshots_in_play_cannot_be_read_through_a_second_task(evaluator, home):
    env = NetworkTroubleshootingEnv()
    env.reset(seed=0)
    (home / "one.json").write_text(json.dumps(env.snapshot()))
    body = {"config": {"use_snapshots": True, "snapshot_path": str(home / "one.json")}}
    assert [(await evaluator.post("/tasks", json=body)).status_code for _ in "12"] == [200, 409]


async def test_bad_tasks(evaluator):
    for body, words in [
        ({"config": {"num_episodes": 10**6}}, "num_episodes"),
        ({"config": {"min_devices": 9, "max_devices": 8}}, "min_devices must"),
        ({"config": {"extra_env_options": {"colour": 1}}}, "colour"),
        ({"config": {"extra_env_options": {"max_devices": 99}}}, "cannot carry max_devices"),
        ({"config": {"use_snapshots": True, "snapshot_path": "absent.json"}}, "absent.json"),
        ({"participants": {"purple": {"endpoint": "file:///etc"}}}, "endpoint"),
    ]:
        reply = await evaluator.post("/tasks", json=body)
        assert (reply.status_code, words in reply.text) == (422, True)
    assert [(await evaluator.post("/tasks", json={"task_id": "one"})).status_code for _ in "12"] == [200, 409]
    assert (await evaluator.post("/tasks", json={"metadata": {"a": "a" * 2**20}})).status_code == 413
    lone = {"content": rb'{"metadata": {"a": "\ud800"}}', "headers": {"Content-Type": "application/json"}}
    assert (await evaluator.post("/tasks", **lone)).status_code == 422
    assert (await evaluator.get("/tasks/absent")).status_code == 404


def rpc(method, **params):
    return {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}


async def test_a2a(evaluator):
    async def answer(method, **params):
        reply = (await evaluator.post("/", json=rpc(method, **params))).json()
        return reply["error"]["code"] if "error" in reply else reply["result"]["status"]["state"]

    def message(**request):
        return {"parts": [{"kind": "text", "text": "Hello"}, {"kind": "text", "text": json.dumps(request)}]}

    assert (await evaluator.get("/.well-known/agent-card.json")).json()["name"] == "netheal-green-agent"
    async with served(create_solver(by_playbook)) as solver:
        asked = message(participants={"solver": str(solver.base_url)}, config={"num_episodes": 1, "seed": 1})
        found = [
            each["result"]
            for each in await events(evaluator, "/", "POST", json=rpc("message/stream", message=asked))
        ]
    assert [found[0]["kind"], found[-2]["artifact"]["name"], found[-1]["final"]] == [
        "task",
        "assessment_results",
        True,
    ]
    assert found[-2]["artifact"]["parts"][0]["data"]["summary"]["episodes"]["diagnosis_success_rate"] == 1
    assert await answer("tasks/get", id=found[0]["id"]) == "completed"
    assert (
        await answer("message/send", message=message(config={"num_episodes": 1, "timeout_seconds": 0.01}))
        == "failed"
    )

    task = await begin(evaluator)
    (url,) = await episode_urls(evaluator, task)
    assert [await answer("tasks/cancel", id=task[7:]) for _ in "12"] == ["canceled", -32002]
    assert not listens(urlsplit(url).port)
    assert await answer("message/send", message=message(config={"num_episodes": 0})) == -32602
    assert [await answer("tasks/get", id="absent"), await answer("tasks/get"), await answer("dance")] == [
        -32001,
        -32602,
        -32601,
    ]


@pytest.mark.slow
def test_two_processes_score_fifty_episodes_as_one_does(home):
    ports = [free_port(), free_port()]
    scenario = (ROOT / "eval" / "netheal" / "scenario.toml").read_text() + "seed = 300\n"
    (home / "scenario.toml").write_text(
        scenario.replace("9020", str(ports[0])).replace("9030", str(ports[1]))
    )
    with (
        daemon(*NETHEAL, "serve", "--port", ports[0], port=ports[0]),
        daemon(*NETHEAL, "solver", "--port", ports[1], port=ports[1]),
    ):
        apart = json.loads(run(*NETHEAL, "assess", home / "scenario.toml", "--json"))["artifacts"][0]["data"]
    together = json.loads(run(*NETHEAL, "run", "--episodes", 50, "--seed", 300, "--strict", "--json"))
    first, second = (
        [each | {"time_used": 0} for each in payload["results"]] for payload in (apart, together)
    )
    assert len(first) == 50 and first == second


async def test_the_pages_api():
    async with served(create_playground()) as web:

        async def post(path, **body):
            return (await web.post(f"/api/env/{path}", json=body)).json()

        assert (await web.post("/api/env/step", json={"action_id": 0})).status_code == 400
        state = await post("reset", seed=1, max_devices=8)
        state = await post("step", action_id=state["valid_actions"][0])
        assert "device_2->device_3" not in json.dumps([state["info"], state["final_outcome"]])
        saved = (await web.get("/api/env/export")).json()
        await post("reset", strict=True)
        assert (await web.get("/api/env/export")).status_code == 409
        assert (await post("import", scenario_data=saved))["observation"] == state["observation"]
        reversed_ = next(
            each
            for each in state["valid_action_specs"]
            if each["description"] == "link_failure device_3->device_2"
        )
        outcome = (await post("step", action_id=reversed_["id"]))["final_outcome"]
        assert (outcome["correct"], outcome["total_reward"]) == (True, pytest.approx(13.8))
        assert "ended" in (await post("step", action_id=0))["detail"]
        assert (await web.post("/api/env/import", json={"scenario_data": {}})).status_code == 422


async def test_named_episodes_are_apart_and_a_stale_step_is_not_spent(monkeypatch):
    monkeypatch.setattr("netops_bench_netheal.playground.MAX_EPISODES", 3)
    async with served(create_playground()) as web:

        async def post(path, episode, **body):
            return await web.post(f"/api/env/{path}", params={"episode": episode}, json=body)

        scan = (await post("reset", "a", seed=1)).json()["valid_actions"][0]
        await post("reset", "b", seed=2)
        await post("reset", "", seed=3)
        replies = [await post("step", "a", action_id=scan, step_count=0) for _ in "12"]
        assert [reply.status_code for reply in replies] == [200, 409]
        await post("reset", "c", seed=str(2**70))
        states = [(await web.get(f"/api/env/state?episode={name}")).json() for name in ("a", "", "c", "b")]
        assert [(each["settings"]["seed"], each["info"]["step_count"]) for each in states[:3]] == [
            ("1", 1),
            ("3", 0),
            (str(2**70), 0),
        ]
        assert "no longer has this episode" in states[3]["detail"]
        assert (await post("reset", "a", seed="monday")).status_code == 422
