"""What the evaluator's, the solver's and the page's servers share."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.types import ASGIApp

from netops_service.guard import Guard, is_loopback
from netops_service.listening import bind, listen, stop_on_signals
from netops_text.plain import well_formed

MAX_BODY_BYTES = 2**20


def now() -> str:
    return datetime.now(UTC).isoformat()


async def _refuse_what_json_cannot_carry_back(request: Request) -> None:
    try:
        found = json.loads(await request.body())
    except (ValueError, RecursionError):
        return  # the route says what it wanted
    try:
        json.dumps(found, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        raise HTTPException(422, "The body holds a lone surrogate, or a number that is not finite.") from None


def new_app(
    title: str, lifespan: Callable[[FastAPI], AbstractAsyncContextManager[None]] | None = None
) -> FastAPI:
    app = FastAPI(
        title=title,
        docs_url=None,
        redoc_url=None,
        max_body_size=MAX_BODY_BYTES,
        lifespan=lifespan,
        dependencies=[Depends(_refuse_what_json_cannot_carry_back)],
    )

    @app.exception_handler(RequestValidationError)
    async def refuse(_: Request, error: RequestValidationError) -> Response:
        """Without the input, which JSON may be unable to carry back."""
        found = [
            {"loc": [well_formed(str(part)) for part in each["loc"]], "msg": well_formed(each["msg"])}
            for each in error.errors()
        ]
        return JSONResponse({"detail": found}, 422)

    return app


def add_card(app: FastAPI, name: str, description: str, url: str | None) -> None:
    @app.get("/.well-known/agent.json")
    @app.get("/.well-known/agent-card.json")
    def card(request: Request) -> dict[str, Any]:
        skill = {"id": name, "name": name, "description": description, "tags": ["network", "troubleshooting"]}
        return {
            "name": name,
            "description": description,
            "version": version("netops-agent"),
            "url": url or str(request.base_url),
            "protocolVersion": "0.3.0",
            "preferredTransport": "JSONRPC",
            "capabilities": {"streaming": True, "pushNotifications": False, "stateTransitionHistory": True},
            "skills": [skill | {"examples": ['{"config": {"num_episodes": 5}}']}],
            "defaultInputModes": ["text", "application/json"],
            "defaultOutputModes": ["text", "application/json"],
        }


def event_stream(events: AsyncIterator[tuple[str | None, object]]) -> Response:
    async def lines() -> AsyncIterator[str]:
        async for name, data in events:
            yield (f"event: {name}\n" if name else "") + f"data: {json.dumps(data)}\n\n"

    return StreamingResponse(lines(), media_type="text/event-stream", headers={"Cache-Control": "no-store"})


def run_server(app: ASGIApp, host: str, port: int, url: str | None = None) -> None:
    """The protocol has no login. On loopback, other sites' pages are kept out by the Host header."""

    async def serve() -> None:
        with bind(host, port, has_token=True) as bound:
            await listen(
                Guard(app, None, public_url=url) if is_loopback(host) else app, bound, stop_on_signals()
            )

    asyncio.run(serve())
