"""`serve` and `worker`, from settings to the last signal."""

import asyncio

import structlog

from netops_config.settings import Settings
from netops_service.app import create_app
from netops_service.guard import api_token
from netops_service.listening import bind, listen, stop_on_signals
from netops_service.outbox import targets_of
from netops_service.service import RunningService, until_one_ends
from netops_types import UsageError

log = structlog.get_logger()


async def serve(settings: Settings, host: str, port: int) -> None:
    """Raises UsageError and StoreError."""
    token, targets = api_token(settings), targets_of(settings)
    with bind(host, port, has_token=token is not None) as bound:
        async with RunningService(settings) as service:
            stop = _started(service)
            await until_one_ends(
                listen(create_app(service, token), bound, stop),
                service.lead_when_free(targets),
                service.prune(),
            )


async def work(settings: Settings) -> None:
    """Raises UsageError, StoreError and TemporalError."""
    from netops_service import temporal

    if not settings.temporal.address:
        raise UsageError(
            f"{settings.file}: set temporal.address. Without Temporal, serve does the work itself."
        )
    async with RunningService(settings) as service:
        stop = _started(service)
        await until_one_ends(
            temporal.work(service.investigator, service.jobs, settings, stop),
            service.prune(),
        )


def _started(service: RunningService) -> asyncio.Event:
    for notice in service.agent.notices:
        log.info("service.notice", text=notice)
    return stop_on_signals()
