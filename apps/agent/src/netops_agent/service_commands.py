"""The commands that keep running: serve, worker and mcp. What they need is imported only when they do."""

import asyncio
import sys
from collections.abc import Coroutine
from contextlib import ExitStack
from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from netops_agent.flags import AgentFlags, takes_flags
from netops_agent.in_the_lab import in_the_lab
from netops_agent.status import Exit
from netops_agent_build.logs import passing_redactor
from netops_config.extras import need_extra
from netops_config.paths import state_dir
from netops_config.settings import Settings, TemporalSettings
from netops_text.plain import printable

_HOST_HELP = "Any but loopback needs NETOPS_API_TOKEN."


@takes_flags
def serve(
    host: Annotated[str, typer.Option("--host", metavar="HOST", help=_HOST_HELP)] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")] = 8080,
    demo: Annotated[
        str | None, typer.Option(metavar="SCENARIO", help="Question the simulated ISP. See demo --list.")
    ] = None,
    *,
    flags: AgentFlags,
) -> None:
    settings = flags.settings()
    with ExitStack() as stack:
        if demo is not None:
            ticket, settings = stack.enter_context(in_the_lab(demo, _apart(settings), datetime.now(UTC)))
            print(f"Ask it this: {ticket}", file=sys.stderr)
        need_extra("temporal" if settings.temporal.address else "serve")
        from netops_service import commands

        _run(commands.serve(settings, host, port), settings)


def _apart(settings: Settings) -> Settings:
    """A simulator must never answer a real alert, or post to a real channel."""
    own: dict[str, Any] = {
        "database_url": f"sqlite:///{state_dir() / 'demo.db'}",
        "notify": [],
        "keep_days": None,
    }
    return settings.model_copy(
        update={"service": settings.service.model_copy(update=own), "temporal": TemporalSettings()}
    )


@takes_flags
def worker(*, flags: AgentFlags) -> None:
    settings = flags.settings()
    need_extra("temporal")
    from netops_service import commands

    _run(commands.work(settings), settings)


@takes_flags
def mcp(
    http: Annotated[bool, typer.Option("--http", help="Serve /mcp over HTTP instead of stdio.")] = False,
    host: Annotated[str | None, typer.Option("--host", metavar="HOST", help=_HOST_HELP)] = None,
    port: Annotated[int | None, typer.Option(min=0, max=65535, metavar="N", help="8081 by default.")] = None,
    *,
    flags: AgentFlags,
) -> None:
    from netops_service.mcp_server import serve_mcp

    is_http = http or host is not None or port is not None
    address = (host or "127.0.0.1", 8081 if port is None else port) if is_http else None
    asyncio.run(serve_mcp(flags.settings(), address))


def _run(work: Coroutine[Any, Any, None], settings: Settings) -> None:
    from netops_service.errors import UnavailableError

    try:
        asyncio.run(work)
    except UnavailableError as error:
        said = printable(passing_redactor(settings).redact(str(error)))
        print(f"netops-agent: {error.setting}: {said}", file=sys.stderr)
        raise typer.Exit(Exit.UPSTREAM_ERROR) from None
