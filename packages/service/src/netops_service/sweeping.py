"""Scheduled sweeps. They send no probes, notify nobody and stand in no list. The page's Now shows the last."""

import asyncio
from datetime import UTC, datetime

import structlog

from netops_agent_build import Agent
from netops_agent_build.agent import sweep_whole
from netops_service.last_sweep import LastSweep
from netops_service.waiting import patiently

# A service that is restarted again and again must not sweep each time, nor before it is ready.
_SETTLE_S = 60

log = structlog.get_logger()


async def sweep_on_schedule(agent: Agent, last_sweep: LastSweep, every_s: float, *, is_demo: bool) -> None:
    """Until it is cancelled. One that outlasts its turn is stopped, and kept as far as it got."""
    if not every_s:
        await asyncio.Event().wait()
    if not is_demo:  # whose last sweep may have been of another scenario
        last = await patiently(last_sweep.read)
        age_s = (datetime.now(UTC) - last.began).total_seconds() if last else every_s
        await asyncio.sleep(max(min(_SETTLE_S, every_s), min(every_s, every_s - age_s)))
    loop = asyncio.get_running_loop()
    while True:
        stop, began = asyncio.Event(), loop.time()
        deadline = loop.call_later(max(every_s, _SETTLE_S * 10), stop.set)
        try:
            run = await sweep_whole(agent, is_scheduled=True, stop=stop)
            await patiently(last_sweep.keep, run)
            diagnosis = run.diagnosis
            log.info(
                "service.swept", id=diagnosis.run_id, status=diagnosis.status, calls=len(diagnosis.evidence)
            )
        except Exception as error:  # noqa: BLE001 - one sweep must not end the service
            log.error("service.sweep_crashed", reason=type(error).__name__)
            await patiently(last_sweep.note_a_failure, datetime.now(UTC))
        finally:
            deadline.cancel()
        await asyncio.sleep(max(every_s - (loop.time() - began), every_s / 10))
