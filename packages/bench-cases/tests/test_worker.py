import json
import os
import signal
import subprocess
import threading
import time

import psutil
import pytest
from typer.testing import CliRunner

from netops_bench_cases.workbench import RefusedError, WorkbenchDownError
from netops_bench_cases.worker import Pace, Worker
from netops_config.load import load_settings
from netops_eval_runner.cli import app
from netops_lab.loopback import Response
from support.cases import CASES, COMMAND, OSPF, ThinkingApi, live_case, save_case
from support.model_apis import KEY
from support.workbench import Workbench

# It ignores SIGTERM, and has a child of its own.
HANGS = "trap '' TERM; sleep 600 & echo $$ $! >pids.tmp; mv pids.tmp pids; wait"


@pytest.fixture
def bench(home, monkeypatch):
    with Workbench() as workbench:
        for name, value in {
            "WORKBENCH_URL": workbench.url,
            "NETAGENT_CASES_ROOT": CASES,
            "NETAGENT_WORKER_STAGING_ROOT": home / "staging",
            "DEEPSEEK_API_KEY": KEY,
            "DEEPSEEK_BASE_URL": workbench.url,
        }.items():
            monkeypatch.setenv(name, str(value))
        yield workbench
        assert KEY not in repr(workbench.requests)


@pytest.fixture
def finishes(home):
    """A script that leaves a real run's artifact."""
    CliRunner().invoke(app, ["case", "run", str(CASES / OSPF), "--scripted", "--out", str(home / "made")])
    return f"cp -r '{home}'/made/* ."


def work(script, lease_s=30):
    pace = Pace(poll_s=0.01, heartbeat_s=0.02, lease_s=lease_s, grace_s=0.05)
    Worker(settings=load_settings(), command=["sh", "-c", script], say=print, pace=pace).work(once=True)


def once_it_hangs(bench, home, act):
    bench.intercept = lambda request: act() if list(home.glob("staging/*/pids")) else None


def assert_all_stopped(home):
    (file,) = home.glob("staging/*/pids")
    for pid in map(int, file.read_text().split()):
        try:
            deadline = time.monotonic() + 30
            while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.01)
        except psutil.NoSuchProcess:
            pass


def test_an_empty_queue_is_asked_once(bench):
    work("false")
    assert bench.routes == ["claim"]


def test_the_oldest_job_is_run_and_its_artifact_uploaded_unchanged(bench, home, finishes):
    first, second = bench.submit(OSPF), bench.submit(OSPF)
    work(finishes)
    (file,) = home.glob("staging/job-1-*/*/run.json")
    assert (first.status, first.run, second.status) == ("SUCCEEDED", json.loads(file.read_text()), "QUEUED")
    assert int(bench.requests[-1].headers["content-length"]) == file.stat().st_size
    work(finishes)
    assert second.status == "FAILED" and "already imported" in second.error


def test_heartbeats_hold_the_lease_of_a_long_run(bench, home, finishes):
    job = bench.submit(OSPF)

    def pass_ten_seconds(request):
        bench.skew_s += 10 * (job.heartbeats < 8)
        if job.heartbeats == 8:
            (home / "go").touch()

    bench.intercept = pass_ten_seconds
    work(f"until [ -e '{home}/go' ]; do sleep 0.02; done; {finishes}")
    assert job.status == "SUCCEEDED" and bench.skew_s > 2 * bench.lease_s


def test_a_cancellation_stops_the_run(bench, home):
    job = bench.submit(OSPF)
    once_it_hangs(bench, home, lambda: bench.cancel(job))
    work(HANGS)
    assert (job.status, bench.routes[-1], bench.refusals) == ("CANCELLED", "cancelled", [])
    assert_all_stopped(home)


def test_a_cancellation_that_crosses_the_upload_discards_it(bench, finishes):
    job = bench.submit(OSPF)
    bench.intercept = lambda request: bench.cancel(job) if request.path.endswith("complete") else None
    work(finishes)
    assert (job.status, job.run, bench.refusals) == ("CANCELLED", None, [])


@pytest.mark.parametrize(("seconds", "status"), [(31, "FAILED"), (301, "TIMED_OUT")])
def test_a_job_that_the_server_ended_is_stopped_and_sends_nothing(bench, home, seconds, status):
    job = bench.submit(OSPF)
    once_it_hangs(bench, home, lambda: setattr(bench, "skew_s", seconds))
    work(HANGS)
    assert (job.status, set(bench.routes)) == (status, {"claim", "heartbeat"})
    assert_all_stopped(home)


def test_a_job_that_passed_to_another_worker_is_stopped(bench, home):
    job = bench.submit(OSPF)
    once_it_hangs(bench, home, lambda: setattr(job, "token", "another"))
    with pytest.raises(RefusedError, match="lost its lease"):
        work(HANGS)
    assert_all_stopped(home)


def test_a_run_is_stopped_when_workbench_is_down_for_a_whole_lease(bench, home):
    bench.submit(OSPF)
    once_it_hangs(bench, home, lambda: Response(503))
    with pytest.raises(WorkbenchDownError, match="lost its lease"):
        work(HANGS, lease_s=0.2)
    assert_all_stopped(home)


def test_a_short_outage_loses_no_result(bench, finishes):
    job = bench.submit(OSPF)
    bench.intercept = lambda _: (
        Response(503) if bench.routes[-1] != "claim" and bench.routes.count("complete") < 3 else None
    )
    work(finishes)
    assert job.status == "SUCCEEDED"


def test_the_worker_keeps_the_deadline_itself(bench):
    job = bench.submit(OSPF, timeoutSeconds=0.3)
    bench.intercept = lambda _: setattr(job, "claimed", float("inf"))  # or the server's sweep might win
    work(HANGS)
    assert (job.status, bench.requests[-1].body["timedOut"]) == ("TIMED_OUT", True)


def test_a_crash_is_reported_without_the_key(bench):
    job = bench.submit(OSPF)
    work('yes | head -9000 >&2; echo "it broke near $DEEPSEEK_API_KEY" >&2; exit 3')
    assert job.status == "FAILED" and "status 3" in job.error and "it broke near" in job.error


@pytest.mark.parametrize(
    ("orders", "said"),
    [
        ({"caseId": f"../cases/{OSPF}"}, "caseId"),
        ({"caseId": "replay/absent"}, "There is no case"),
        ({"provider": "claude-cli"}, "provider"),
        ({"provider": "openai", "reasoningMode": "MAX"}, "is for deepseek"),
        ({"reasoningMode": "LOW"}, "reasoningMode"),
        ({"model": "other"}, "case-reference"),
    ],
)
def test_orders_that_cannot_be_followed_fail_the_job_and_start_nothing(bench, home, orders, said):
    job = bench.submit(OSPF, **orders)
    work("true")
    assert job.status == "FAILED" and said in job.error
    assert not list((home / "staging").iterdir())


@pytest.mark.readonly_contract
def test_a_job_cannot_reach_cml(bench, home, monkeypatch):
    save_case(home / "cases", live_case(["get_cml_labs"]))
    monkeypatch.setenv("NETAGENT_CASES_ROOT", str(home / "cases"))
    job = bench.submit("live/start-v1")
    work("true")
    assert "never runs" in job.error


@pytest.mark.slow
def test_the_command_with_real_children(bench, home):
    """One worker takes a scripted job, a model's, a failing one and a cancelled one, and then is stopped."""
    call, release = [("show_running_config", {"device": "R2"})], threading.Event()

    def cancel_and_hang(body):
        bench.cancel(jobs[3])
        release.wait(300)
        return "Too late."

    deepseek = {"provider": "deepseek", "model": "deepseek-v4-pro", "reasoningMode": "MAX"}
    jobs = [bench.submit(OSPF, maxTurns=7), *(bench.submit(OSPF, **deepseek) for _ in range(3))]
    with ThinkingApi(
        call, "hello, dead", call, ThinkingApi.error(400, f"bad {KEY}"), call, cancel_and_hang
    ) as api:
        worker = subprocess.Popen([COMMAND, "worker"], env=os.environ | api.variables, cwd=home)
        try:
            while jobs[3].status in ("QUEUED", "RUNNING", "CANCEL_REQUESTED") and worker.poll() is None:
                time.sleep(0.1)
        finally:
            refusals = [*bench.refusals]  # the stop may cut its next claim off before the body
            worker.send_signal(signal.SIGTERM)
            release.set()
        assert worker.wait(60) == 130
    assert [job.status for job in jobs] == ["SUCCEEDED", "SUCCEEDED", "FAILED", "CANCELLED"]
    assert [job.run["result"]["score"] for job in jobs[:3]] == [1, 0.75, None]
    assert (api.requests[0]["reasoning_effort"], refusals) == ("max", [])
    (cancelled,) = home.glob("staging/job-4-*/*/run.json")
    assert json.loads(cancelled.read_text())["metrics"]["tool_calls"] == 1
    assert subprocess.run([COMMAND, "worker", "--once"], cwd=home).returncode == 0
