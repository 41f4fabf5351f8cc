"""The evaluator's server, and its REST routes."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from pydantic import BaseModel, Field

from netops_bench_netheal.a2a import add_a2a
from netops_bench_netheal.admission import Assessments
from netops_bench_netheal.assessment import Venue
from netops_bench_netheal.serving import add_card, new_app
from netops_bench_netheal.task_table import add_task_routes
from netops_bench_netheal.tasks import TaskRequest
from netops_text.plain import compact_json, one_line

_MAX_EVENT_CHARACTERS = 2000


class SolverEvent(BaseModel, extra="allow"):
    type: str = Field(max_length=100)


def create_evaluator(venue: Venue, url: str | None = None) -> FastAPI:
    tasks = Assessments(venue)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await tasks.cancel(*tasks.known.values())

    app = new_app("NetHeal evaluator", lifespan)
    add_card(
        app, "netheal-green-agent", "Assesses an agent at finding the fault in a simulated network.", url
    )
    add_a2a(app, tasks)
    add_task_routes(
        app, tasks, lambda task: ("result", task.result or {"task_id": task.id, "status": task.status})
    )

    @app.post("/tasks")
    async def create(request: TaskRequest) -> dict[str, str]:
        return {"task_id": (await tasks.start(request)).id, "status": "pending"}

    @app.post("/tasks/{id}/solver_event")
    async def solver_event(id: str, event: SolverEvent) -> dict[str, str]:
        task = tasks.known.get(id) or tasks.known.get(re.sub(r"_ep\d+$", "", id))
        if task is None or task.completed_at:
            return {"status": "ignored"}
        trace = one_line(compact_json(event.model_extra), _MAX_EVENT_CHARACTERS)
        task.tell(f"The solver reports: {event.type}", type=event.type, trace=trace)
        return {"status": "received"}

    return app
