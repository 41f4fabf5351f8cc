"""An ASGI application on a port, until a signal comes."""

import asyncio
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import structlog
import uvicorn
from starlette.types import ASGIApp

from netops_service.guard import TOKEN_VARIABLE, is_loopback
from netops_types import UsageError

log = structlog.get_logger()


def bind(host: str, port: int, *, has_token: bool) -> socket.socket:
    """Raises UsageError. Connections are refused until `listen` is ready for them."""
    try:
        family, kind, protocol, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        if not (has_token or is_loopback(str(address[0]))):
            raise UsageError(f"--host {host}: set {TOKEN_VARIABLE} to listen on anything but loopback.")
        bound = socket.socket(family, kind, protocol)
        bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        bound.bind(address)
    except (OSError, UnicodeError) as error:
        reason = getattr(error, "strerror", None) or "it is no host name"
        raise UsageError(f"--host, --port: cannot listen on {host}:{port}: {reason}.") from None
    return bound


def stop_on_signals() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # uvicorn would raise the signal again as it ends, before the fleet is stopped


async def listen(app: ASGIApp, bound: socket.socket, stop: asyncio.Event) -> None:
    # A stream of progress never ends by itself, so the wait for open requests is short.
    server = _Server(
        uvicorn.Config(
            app,
            log_config=None,
            server_header=False,
            timeout_graceful_shutdown=2,
            ws="none",
            proxy_headers=False,  # or X-Forwarded-For would let a local peer pass for a trusted proxy
        )
    )

    async def end() -> None:
        await stop.wait()
        server.should_exit = True

    host, port = bound.getsockname()[:2]
    bound.listen()
    log.info("service.listening", url=f"http://{f'[{host}]' if ':' in host else host}:{port}")
    ending = asyncio.create_task(end())
    try:
        await server.serve([bound])
    finally:
        ending.cancel()
