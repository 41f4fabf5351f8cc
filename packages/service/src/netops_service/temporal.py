"""Past one machine: the leader hands ids to Temporal, and workers run them."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import timedelta

import structlog
from temporalio import activity
from temporalio.client import Client
from temporalio.common import WorkflowIDConflictPolicy
from temporalio.exceptions import ApplicationError
from temporalio.service import RPCError
from temporalio.worker import Worker

from netops_config.settings import Settings
from netops_service.dispatcher import GRACE_S
from netops_service.errors import StoreError, TemporalError
from netops_service.investigator import CrashError, Investigator
from netops_service.jobs import Jobs
from netops_service.waiting import Bell, patiently, wait_for
from netops_service.workflow import INVESTIGATE, InvestigationWorkflow, Order
from netops_text.plain import one_line

# Starting a workflow that runs changes nothing, and one that Temporal has lost is started anew.
_HAND_OVER_AGAIN_S = 300
_RPC_TIMEOUT = timedelta(seconds=10)

log = structlog.get_logger()


async def connect(settings: Settings) -> Client:
    """Raises TemporalError."""
    temporal = settings.temporal
    try:
        async with asyncio.timeout(_RPC_TIMEOUT.seconds):
            return await Client.connect(
                temporal.address or "",
                namespace=temporal.namespace,
                api_key=settings.variables.get("TEMPORAL_API_KEY"),
                tls=temporal.tls,
            )
    except (RuntimeError, TimeoutError, ValueError) as error:
        said = one_line(str(error), 300) or "it does not answer"
        raise TemporalError(f"cannot reach {temporal.address}: {said}") from None


async def hand_over(jobs: Jobs, bell: Bell, settings: Settings) -> None:
    """Until it is cancelled. While Temporal is down, investigations wait in the database."""
    client, has_warned, handed = None, False, dict[str, float]()
    while True:
        news, ids = bell.next_ring, [row.id for row in await patiently(jobs.unfinished)]
        handed = {
            id: handed[id] for id in ids if time.monotonic() - handed.get(id, -1e9) < _HAND_OVER_AGAIN_S
        }
        try:
            client = client or await connect(settings)
            for id in (id for id in ids if id not in handed):
                await client.start_workflow(
                    InvestigationWorkflow.run,
                    Order(id, settings.temporal.heartbeat_timeout_s),
                    id=f"investigation-{id}",
                    task_queue=settings.temporal.task_queue,
                    id_conflict_policy=WorkflowIDConflictPolicy.USE_EXISTING,
                    rpc_timeout=_RPC_TIMEOUT,
                )
                handed[id], has_warned = time.monotonic(), False
        except (RPCError, TemporalError) as error:
            if not has_warned:
                log.warning("service.temporal_unavailable", reason=str(error), effect="work waits for it")
            has_warned = True
            await asyncio.sleep(1)
        await wait_for(news)


async def work(investigator: Investigator, jobs: Jobs, settings: Settings, stop: asyncio.Event) -> None:
    """Raises TemporalError."""

    @activity.defn(name=INVESTIGATE)
    async def investigate(id: str) -> None:
        async with _heartbeats():
            if await patiently(jobs.attempts, id) >= settings.service.max_attempts and await patiently(
                jobs.fail, id
            ):
                raise ApplicationError("Its attempts are spent.", non_retryable=True)
            try:
                await investigator.attempt(id)
            except CrashError as error:
                await patiently(jobs.put_back, id, str(error))
                # Its text could quote evidence, so only the database gets it.
                raise ApplicationError("The attempt crashed. The investigation says why.") from None
            except asyncio.CancelledError:
                if stop.is_set():  # otherwise Temporal has given it to another worker
                    with suppress(StoreError):
                        await asyncio.to_thread(jobs.put_back, id, None, is_blameless=True)
                raise

    worker = Worker(
        await connect(settings),
        task_queue=settings.temporal.task_queue,
        workflows=[InvestigationWorkflow],
        activities=[investigate],
        max_concurrent_activities=settings.service.concurrency,
        # With no cache, no workflow is tied to a worker that may have died.
        max_cached_workflows=0,
        graceful_shutdown_timeout=timedelta(seconds=GRACE_S),
    )
    running, stopping = asyncio.create_task(worker.run()), asyncio.create_task(stop.wait())
    looking_ahead = asyncio.create_task(investigator.look_ahead())
    log.info("service.worker_started", task_queue=settings.temporal.task_queue)
    await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    looking_ahead.cancel()
    await asyncio.wait([looking_ahead])
    try:
        if not running.done():
            await worker.shutdown()
        await running
    except RuntimeError as error:
        raise TemporalError(f"it refuses this worker: {one_line(str(error), 300)}") from None


@asynccontextmanager
async def _heartbeats() -> AsyncIterator[None]:
    async def beat() -> None:
        while True:
            activity.heartbeat()
            await asyncio.sleep((activity.info().heartbeat_timeout or _RPC_TIMEOUT).total_seconds() / 4)

    beating = asyncio.create_task(beat())
    try:
        yield
    finally:
        beating.cancel()
