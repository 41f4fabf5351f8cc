"""Admitting, starting and stopping the evaluator's tasks, for REST and A2A alike."""

import asyncio
from pathlib import Path

import structlog
from fastapi import HTTPException

from netops_bench_netheal.assessment import Assessment, Venue
from netops_bench_netheal.snapshots import read_snapshots
from netops_bench_netheal.task_table import TaskTable
from netops_bench_netheal.tasks import MAX_EPISODES, AssessmentTask, TaskRequest
from netops_text.plain import well_formed
from netops_types import UsageError

MAX_RUNNING = 16

log = structlog.get_logger()


class Assessments(TaskTable):
    def __init__(self, venue: Venue) -> None:
        super().__init__(MAX_RUNNING, "tasks")
        self._venue = venue

    async def start(self, request: TaskRequest) -> AssessmentTask:
        config = request.config
        try:
            path = Path(config.snapshot_path or "")
            snapshots = await asyncio.to_thread(read_snapshots, path) if config.use_snapshots else []
        except (UsageError, ValueError) as error:
            raise HTTPException(422, well_formed(f"config.snapshot_path: {error}")) from None
        if len(snapshots) > MAX_EPISODES:
            raise HTTPException(422, f"config.snapshot_path: holds more than {MAX_EPISODES} episodes.")
        if max((len(each.network.nodes) for each in snapshots), default=0) > config.new_env().snapshot_room:
            raise HTTPException(422, "config.max_devices: a snapshot has more devices.")
        networks = {each.model_dump_json(include={"network"}) for each in snapshots}
        if any(networks & task.networks for task in self.known.values()):
            raise HTTPException(
                409, "A running task plays these snapshots, and a result would give them away."
            )
        if request.task_id in self.known:
            raise HTTPException(409, "That task_id has been used.")
        task = self.add(AssessmentTask(request.task_id, networks=networks))
        task.work = asyncio.create_task(Assessment(task, request, snapshots, self._venue).run())
        task.work.add_done_callback(lambda work: _close(task, work))
        return task

    async def cancel(self, *tasks: AssessmentTask) -> None:
        for work in filter(None, (task.work for task in tasks)):
            work.cancel()
            await asyncio.wait([work])


def _close(task: AssessmentTask, work: asyncio.Task[None]) -> None:
    if not work.cancelled() and (error := work.exception()):
        log.error("netheal.task_crashed", task=task.id, error=repr(error))
        task.tell("The evaluator crashed, which is a bug. Its log says how.", "error")
    task.end("cancelled" if work.cancelled() else "failed")
