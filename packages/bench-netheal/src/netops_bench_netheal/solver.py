"""A policy as a server that an evaluator can call."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import httpx2
import structlog
from fastapi import FastAPI
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from pydantic import AnyHttpUrl, BaseModel, Field

from netops_agent_build.logs import passing_redactor
from netops_bench_netheal.policies import Policy
from netops_bench_netheal.serving import add_card, new_app
from netops_bench_netheal.table import Reply
from netops_bench_netheal.task_table import TaskTable, add_task_routes
from netops_bench_netheal.tasks import AssessmentTask, TaskId
from netops_text.plain import one_line

MAX_RUNNING = 64
_CALL_TIMEOUT_S = 60

log = structlog.get_logger()


class Extra(BaseModel):
    mcp_url: AnyHttpUrl | None = None
    strict: bool = False


class EpisodeStart(BaseModel):
    """Upstream's evaluator also sends the seed, which no policy gets."""

    mcp_server_url: AnyHttpUrl
    episode_index: int = 0
    hint: str | None = Field(default=None, max_length=10_000)
    network_size: int | None = None
    max_steps: int = Field(default=100, ge=1)
    extra: Extra = Field(default_factory=Extra)


class Invitation(BaseModel):
    task_id: TaskId
    episode_start: EpisodeStart


async def _solve(task: AssessmentTask, start: EpisodeStart, policy: Policy) -> None:
    url, task.status = str(start.extra.mcp_url or f"{str(start.mcp_server_url).rstrip('/')}/mcp"), "running"

    async def call(tool: str, arguments: Mapping[str, Any]) -> Reply:
        result = await client.call_tool(tool, dict(arguments))
        text = getattr(result.content[0], "text", "")
        reply: Reply = {"error": {"message": text}} if result.is_error else json.loads(text)
        task.tell(tool, **arguments)
        if reply.get("terminated"):
            task.result = {**arguments, "reward": reply["reward"]}
        return reply

    try:
        async with (
            httpx2.AsyncClient(
                timeout=_CALL_TIMEOUT_S, trust_env=False, verify=url.startswith("https")
            ) as http,
            Client(streamable_http_client(url, http_client=http, terminate_on_close=False)) as client,
        ):
            await policy(start.model_dump(exclude={"mcp_server_url": True, "extra": {"mcp_url"}}), call)
    except Exception as error:  # noqa: BLE001 (one episode must not end the server)
        if task.result is None:  # or the evaluator has merely closed its port
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            said = one_line(passing_redactor().redact(f"{type(error).__name__}: {error}"), 300)
            log.warning("netheal.episode_failed", task=task.id, error=said)
            task.result = {"error": said}
            task.end("failed")
    task.end("completed")


def _stop(task: AssessmentTask) -> None:
    task.end("cancelled")
    if task.work:
        task.work.cancel()


def create_solver(policy: Policy, url: str | None = None) -> FastAPI:
    tasks = TaskTable(MAX_RUNNING, "episodes")

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        for task in tasks.known.values():
            _stop(task)

    app = new_app("NetHeal solver", lifespan)
    add_card(app, "netops-agent-netheal-solver", "Finds the fault in a NetHeal episode.", url)
    add_task_routes(
        app,
        tasks,
        lambda task: ("complete", {"task_id": task.id, "status": task.status, "result": task.result}),
    )

    @app.post("/tasks")
    async def create(invitation: Invitation) -> dict[str, str]:
        if earlier := tasks.known.pop(invitation.task_id, None):  # a retry has the same id, and a new port
            _stop(earlier)
        task = tasks.add(AssessmentTask(invitation.task_id))
        task.work = asyncio.create_task(_solve(task, invitation.episode_start, policy))
        return {"task_id": task.id, "status": task.status, "message": "The episode is being played."}

    return app
