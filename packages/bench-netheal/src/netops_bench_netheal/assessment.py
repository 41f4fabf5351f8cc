"""Putting episodes to a solver over the network."""

import asyncio
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2

from netops_bench_netheal.episode_server import episode_server
from netops_bench_netheal.metrics import CompetitionEvaluator, EpisodeMetrics, MetricsCollectorWrapper
from netops_bench_netheal.payload import build_aaa_payload
from netops_bench_netheal.snapshots import EpisodeSnapshot
from netops_bench_netheal.table import GameTable, Reply
from netops_bench_netheal.tasks import AssessmentTask, TaskRequest
from netops_formats.files import write_whole
from netops_types import UsageError

_POST_TIMEOUT_S = 30
_EPISODE_TROUBLE = (OSError, UsageError, ValueError)


@dataclass(frozen=True, kw_only=True)
class Venue:
    host: str = "127.0.0.1"
    advertised_host: str = "127.0.0.1"
    output: Path | None = None


@dataclass
class _Played:
    metrics: EpisodeMetrics | None = None
    timed_out: bool = False
    error: str | None = None
    retries: int = 0


class Assessment:
    def __init__(
        self, task: AssessmentTask, request: TaskRequest, snapshots: list[EpisodeSnapshot], venue: Venue
    ) -> None:
        self._task, self._request, self._snapshots, self._venue = task, request, snapshots, venue
        self._config = config = request.config
        self._solvers = [
            str(each.endpoint).rstrip("/") for key, each in request.participants.items() if key != "green"
        ]
        most = len(snapshots) or config.num_episodes
        self._count = most if config.auto_detect_num_episodes else min(most, config.num_episodes)

    async def run(self) -> None:
        task, played, waiting = self._task, dict[int, _Played](), iter(range(self._count))
        task.status = "running"
        task.tell(f"Starting {self._count} episodes.")

        async def lane(client: httpx2.AsyncClient) -> None:
            for index in waiting:
                env = None
                for retries in range(self._config.episode_retry_limit + 1):
                    last, env = await self._episode(client, index, env)
                    played[index], last.retries = last, retries
                    if not (last.timed_out or last.error):
                        break
                if env:  # only the last try is scored
                    env.finish()
                    last.metrics = env.last_episode_metrics

        async with (
            httpx2.AsyncClient(timeout=_POST_TIMEOUT_S, trust_env=False) as client,
            asyncio.TaskGroup() as group,
        ):
            for _ in range(self._config.episode_concurrency):
                group.create_task(lane(client))
        self._conclude([played[index] for index in range(self._count)])

    async def _episode(
        self, client: httpx2.AsyncClient, index: int, earlier: MetricsCollectorWrapper | None
    ) -> tuple[_Played, MetricsCollectorWrapper | None]:
        task, seed, ended, timed_out = self._task, self._config.seed, asyncio.Event(), False
        # A strict retry goes on with the steps already spent, or a first try would be a free look.
        env = earlier if earlier and earlier.game.strict else MetricsCollectorWrapper(self._config.new_env())
        table, options = GameTable(env), {"snapshot": self._snapshots[index]} if self._snapshots else None

        def call(tool: str, arguments: Mapping[str, Any]) -> Reply:
            reply = table.call(tool, arguments)
            if env.game.is_done:
                ended.set()
            return reply

        try:
            if env is not earlier:
                env.game.skip_turns(index)
                await asyncio.to_thread(
                    env.reset, seed=None if seed is None else seed + index, options=options
                )
            async with episode_server(call, self._venue.host, self._venue.advertised_host) as url:
                task.tell(f"Episode {index} has begun.", episode_index=index, mcp_server_url=url)
                start: dict[str, Any] = table.briefing() | {
                    "episode_index": index,
                    "total_episodes": self._count,
                    "mcp_server_url": url,
                }
                start["extra"] |= {
                    "http_helper_url": url,
                    "tools_endpoint": f"{url}tools",
                    "mcp_url": f"{url}mcp",
                }
                body = {"task_id": f"{task.id}_ep{index}", "episode_start": start}
                invitations = [
                    asyncio.create_task(self._invite(client, each, body)) for each in self._solvers
                ]
                try:
                    await asyncio.wait_for(ended.wait(), self._config.timeout_seconds)
                except TimeoutError:
                    timed_out = not env.game.is_done
                finally:
                    for each in invitations:
                        each.cancel()
        except _EPISODE_TROUBLE as error:
            task.tell(f"Episode {index} failed: {error}", "error", episode_index=index)
            return _Played(error=str(error)), None
        said = f"Episode {index} has {'timed out' if timed_out else 'ended'}."
        task.tell(said, "warning" if timed_out else "info", episode_index=index, steps=env.game.step_count)
        return _Played(timed_out=timed_out), env

    async def _invite(self, client: httpx2.AsyncClient, solver: str, body: dict[str, Any]) -> None:
        try:
            async with client.stream(
                "POST", f"{solver}/tasks", json=body
            ) as reply:  # its body may be of any size
                reply.raise_for_status()
        except httpx2.HTTPError as error:
            why = (
                error.response.status_code
                if isinstance(error, httpx2.HTTPStatusError)
                else type(error).__name__
            )
            self._task.tell(f"The solver did not take {body['task_id']}: {why}.", "warning")

    def _conclude(self, played: list[_Played]) -> None:
        task, config = self._task, self._config
        scores = CompetitionEvaluator([each.metrics for each in played if each.metrics])

        def place(index: int) -> dict[str, Any]:
            return {
                "index": index,
                "snapshot_id": self._snapshots[index].snapshot_id if self._snapshots else None,
            }

        late = [place(index) for index, each in enumerate(played) if each.timed_out]
        broken = [place(index) | {"error": each.error} for index, each in enumerate(played) if each.error]
        has_failed = any(
            len(found) > most if most is not None else found and fails
            for found, most, fails in (
                (late, config.max_timeouts, config.fail_on_timeout),
                (broken, config.max_errors, config.fail_on_error),
            )
        )
        about = {"task_id": task.id, "config": config.model_dump(mode="json")}
        payload = build_aaa_payload(
            scores, next(iter(self._solvers), "unknown"), "netheal_green_mcp_v1", about
        )
        task.result = {
            "task_id": task.id,
            "status": "failed" if has_failed else "completed",
            "summary": {
                "episodes": payload["metrics"],
                "timeouts": len(late),
                "timed_out_episodes": late,
                "errors": [each["error"] for each in broken],
                "error_episodes": broken,
                "retries_used": sum(each.retries for each in played),
                "episodes_retried": sum(bool(each.retries) for each in played),
            },
            "artifacts": [{"label": "aaa_metrics", "mime_type": "application/json", "data": payload}],
            "metadata": {"participants": list(self._request.participants)},
        }
        if folder := self._venue.output:
            try:
                write_whole(folder / "assessment_results.json", json.dumps(task.result, indent=2))
                write_whole(folder / "metrics.json", json.dumps(payload, indent=2))
            except OSError as error:
                task.tell(f"The results were not saved: {error.strerror}.", "error")
        task.end("failed" if has_failed else "completed")
