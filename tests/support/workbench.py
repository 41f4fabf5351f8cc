"""Workbench on loopback. It refuses what the protocol says that the real one refuses."""

import re
import secrets
import threading
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from netops_lab.loopback import Loopback, Response

BASE = "/api/v1/benchmark-jobs"
ACTIVE = ("RUNNING", "CANCEL_REQUESTED")


class HttpError(Exception):
    pass


def require(condition, why, status=400):
    if not condition:
        raise HttpError(status, why)


def is_text(value, limit):
    return isinstance(value, str) and value.strip() and len(value.encode("utf-16-le")) <= 2 * limit


def is_within(value, low, high):
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


def check_artifact(run):
    task, agent, result, metrics = (run[part] for part in ("task", "agent", "result", "metrics"))
    require(run["schema_version"] in ("1.1", "1.2"), "schema_version")
    require(re.fullmatch(r"[A-Za-z0-9._-]{1,120}", run["run_id"]), "run_id")
    require(datetime.fromisoformat(run["timestamp"]).tzinfo == UTC, "timestamp")
    require(is_text(task["description"], 2000) and is_text(task["case_id"], 200), "task")
    require(task["mode"] in ("case-run", "agent-run"), "task.mode")
    require(is_text(agent["provider"], 80) and is_text(agent["model"], 160), "agent")
    require(agent["reasoning_mode"] in ("DISABLED", "HIGH", "MAX"), "agent.reasoning_mode")
    require(result["status"] in ("completed", "failed"), "result.status")
    require(result["score"] is None or is_within(result["score"], 0, 1), "result.score")
    require(result["error_message"] is None or is_text(result["error_message"], 2000), "error_message")
    require(is_within(metrics["duration_seconds"], 0, 86400), "duration_seconds")
    for count in ("tool_calls", "mutating_tool_calls", "failed_tool_calls"):
        require(is_within(metrics[count], 0, metrics["tool_calls"]), count)
    tokens = [metrics[f"{kind}_tokens"] for kind in ("prompt", "completion", "total")]
    require(None in tokens or tokens[0] + tokens[1] == tokens[2], "total_tokens")
    if (task["mode"], result["status"]) == ("case-run", "completed"):
        evaluation = run["evaluation"]
        require(is_text(evaluation["evaluator"], 80) and isinstance(evaluation["checks"], list), "evaluation")
        require(
            is_within(evaluation["score"], 0, 1) and evaluation["score"] == result["score"], "scores differ"
        )


@dataclass
class Job:
    id: int
    orders: dict
    status: str = "QUEUED"
    worker: str | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(16))
    claimed: float = 0
    renewed: float = 0
    heartbeats: int = 0
    error: str | None = None
    run: dict | None = None


class Workbench(Loopback):
    def __init__(self):
        super().__init__()
        self.jobs, self.run_ids, self.refusals = [], set(), []
        self.lease_s, self.skew_s = 30, 0
        """`skew_s` moves its clock on."""
        self._lock = threading.Lock()

    @property
    def routes(self):
        return [request.path.rpartition("/")[2] for request in self.requests]

    def submit(self, case_id, **orders):
        defaults = {"provider": "scripted", "model": "case-reference", "reasoningMode": "DISABLED"}
        limits = {"caseId": case_id, "maxTurns": 20, "timeoutSeconds": 300}
        self.jobs.append(Job(len(self.jobs) + 1, defaults | limits | orders))
        return self.jobs[-1]

    def cancel(self, job):
        job.status = {"QUEUED": "CANCELLED", "RUNNING": "CANCEL_REQUESTED"}.get(job.status, job.status)

    def respond(self, request):
        try:
            with self._lock:
                self._sweep()
                return self._route(request)
        except (HttpError, KeyError, TypeError, ValueError) as error:
            status, why = error.args if isinstance(error, HttpError) else (400, repr(error))
            self.refusals.append(why)
            body = {"status": status, "error": "Refused", "message": why, "path": request.path, "details": []}
            return Response(status, {"timestamp": datetime.now(UTC).isoformat(), **body})

    def _now(self):
        return time.monotonic() + self.skew_s

    def _sweep(self):
        for job in (job for job in self.jobs if job.status in ACTIVE):
            is_late = self._now() - job.claimed > job.orders["timeoutSeconds"]
            if is_late or self._now() - job.renewed > self.lease_s:
                job.status = "CANCELLED" if job.status != "RUNNING" else "TIMED_OUT" if is_late else "FAILED"

    def _route(self, request):
        require(request.method == "POST", "only POST", 405)
        require(request.body is None or request.headers["content-type"] == "application/json", "JSON", 415)
        if request.path == f"{BASE}/claim":
            return self._claim(request.body["workerId"])
        found = re.fullmatch(rf"{BASE}/(\d+)/(heartbeat|complete|fail|cancelled)", request.path)
        job = found and next((job for job in self.jobs if job.id == int(found[1])), None)
        require(job, "no such job", 404)
        owner = request.headers["x-netagent-worker-id"], request.headers["x-netagent-claim-token"]
        require(owner == (job.worker, job.token), "another worker holds the job", 409)
        getattr(self, f"_{found[2]}")(job, request.body)
        if found[2] == "heartbeat":
            return Response(
                200, {"status": job.status, "cancellationRequested": job.status == "CANCEL_REQUESTED"}
            )
        return Response(
            200, {"id": job.id, "status": job.status, "workerId": job.worker, "errorMessage": job.error}
        )

    def _claim(self, worker):
        require(is_text(worker, 160), "workerId")
        job = next((job for job in self.jobs if job.status == "QUEUED"), None)
        if job is None:
            return Response(204, b"")
        job.status, job.worker, job.claimed, job.renewed = "RUNNING", worker, self._now(), self._now()
        return Response(200, {"jobId": job.id, "claimToken": job.token, **job.orders})

    def _heartbeat(self, job, body):
        require(body is None, "a heartbeat has no body")
        job.renewed, job.heartbeats = self._now(), job.heartbeats + 1

    def _complete(self, job, run):
        if job.status == "CANCEL_REQUESTED":
            job.status = "CANCELLED"
        elif job.status == "RUNNING":
            check_artifact(run)
            require(run["run_id"] not in self.run_ids, "already imported", 409)
            claimed = [
                "case-run",
                *(job.orders[key] for key in ("caseId", "provider", "model", "reasoningMode")),
            ]
            agent = [run["agent"][key] for key in ("provider", "model", "reasoning_mode")]
            require(
                [run["task"]["mode"], run["task"]["case_id"], *agent] == claimed, "not the claimed run", 409
            )
            self.run_ids.add(run["run_id"])
            job.run, job.status = run, "SUCCEEDED" if run["result"]["status"] == "completed" else "FAILED"

    def _fail(self, job, body):
        require(is_text(body["message"], 2000) and isinstance(body["timedOut"], bool), "message or timedOut")
        if job.status == "CANCEL_REQUESTED":
            job.status = "CANCELLED"
        elif job.status == "RUNNING":
            job.status, job.error = "TIMED_OUT" if body["timedOut"] else "FAILED", body["message"]

    def _cancelled(self, job, body):
        require(job.status in ("CANCEL_REQUESTED", "CANCELLED"), "no cancel was requested", 409)
        job.status = "CANCELLED"
