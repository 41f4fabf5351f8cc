"""The tasks that the evaluator or a solver remembers, and the routes that show one."""

from collections.abc import AsyncIterator, Callable
from typing import Any

from fastapi import FastAPI, HTTPException
from starlette.responses import Response

from netops_bench_netheal.serving import event_stream
from netops_bench_netheal.tasks import AssessmentTask

MAX_TASKS = 1000


class TaskTable:
    """Its methods raise HTTPException."""

    def __init__(self, max_running: int, called: str) -> None:
        self.known: dict[str, AssessmentTask] = {}
        self._max_running, self._called = max_running, called

    def find(self, id: str) -> AssessmentTask:
        if id not in self.known:
            raise HTTPException(404, "There is no such task.")
        return self.known[id]

    def add(self, task: AssessmentTask) -> AssessmentTask:
        """The oldest finished one makes room."""
        finished = [id for id, each in self.known.items() if each.completed_at]
        if len(self.known) - len(finished) >= self._max_running:
            raise HTTPException(
                429, f"{self._max_running} {self._called} are running.", {"Retry-After": "10"}
            )
        if len(self.known) >= MAX_TASKS:
            del self.known[finished[0]]
        self.known[task.id] = task
        return task


def add_task_routes(
    app: FastAPI, tasks: TaskTable, last_event: Callable[[AssessmentTask], tuple[str, object]]
) -> None:
    @app.get("/tasks/{id}")
    async def read(id: str) -> dict[str, Any]:
        return tasks.find(id).as_dict()

    @app.get("/tasks/{id}/stream")
    async def stream(id: str) -> Response:
        task = tasks.find(id)

        async def events() -> AsyncIterator[tuple[str, object]]:
            async for update in task.follow():
                yield "update", update
            yield last_event(task)

        return event_stream(events())
