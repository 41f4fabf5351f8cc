"""The HTTP application: its routes behind the guard, and what each error becomes."""

import asyncio
from importlib.metadata import version

import structlog
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from netops_service.archive import NoResultError, UnknownError
from netops_service.errors import StoreError
from netops_service.guard import CHALLENGE, Guard, Proxies
from netops_service.intake import BadFieldError, QueueFullError
from netops_service.metrics import Metrics
from netops_service.pages import OPEN_PATHS, Pages
from netops_service.routes import MAX_BODY_BYTES, Problem, api_routes
from netops_service.service import RunningService
from netops_service.sessions import Sessions
from netops_text.plain import one_line, printable

_MAX_PROBLEMS = 20
_HEADERS_OF = {401: CHALLENGE, 429: {"Retry-After": "30"}, 503: {"Retry-After": "10"}}

log = structlog.get_logger()


def create_app(service: RunningService, token: str | None) -> ASGIApp:
    app = FastAPI(
        title="netops-agent",
        version=version("netops-agent"),
        docs_url=None,  # both pages load their scripts from a CDN
        redoc_url=None,
        max_body_size=MAX_BODY_BYTES,
        strict_content_type=True,  # the guard relies on it
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    metrics = Metrics(service.database, service.readiness)
    pages, sessions = Pages(service), Sessions(service.database, token)

    @app.get("/healthz")
    async def healthz() -> dict[str, str]:
        """The process answers."""
        return {"status": "ok"}

    @app.get("/readyz", responses={503: {"model": Problem}})
    def readyz() -> dict[str, str]:
        """The database takes a write."""
        service.readiness.check()
        return {"status": "ok"}

    @app.get("/metrics", include_in_schema=False)
    async def prometheus() -> Response:
        return Response(await asyncio.to_thread(metrics.as_text), media_type=CONTENT_TYPE_LATEST)

    def refuse(
        request: Request, status: int, detail: object, headers: dict[str, str] | None = None
    ) -> Response:
        metrics.count_refusal(status)
        headers = (headers or {}) | _HEADERS_OF.get(status, {})
        return pages.refusal(request, status, detail) or JSONResponse({"detail": detail}, status, headers)

    async def refuse_for(request: Request, error: Exception) -> Response:
        return refuse(request, *_refusal(request, error))

    app.include_router(api_routes(service, metrics))
    app.include_router(pages.routes(token, sessions))
    expected = (
        BadFieldError,
        HTTPException,
        NoResultError,
        QueueFullError,
        RequestValidationError,
        StoreError,
    )
    for kind in (*expected, UnknownError, Exception):
        app.add_exception_handler(kind, refuse_for)
    own = service.settings.service
    return Guard(
        app,
        token,
        public_url=own.public_url,
        proxies=Proxies(own.user_header, own.trusted_proxies) if own.user_header else None,
        sessions=sessions,
        open_paths=OPEN_PATHS | {"/healthz", "/readyz"},
        refuse=refuse,
    )


def _refusal(request: Request, error: Exception) -> tuple[int, object, dict[str, str]]:
    def invalid(*location: object, message: str, kind: str = "value_error") -> dict[str, object]:
        parts = [part if isinstance(part, int) else printable(one_line(str(part), 80)) for part in location]
        return {"loc": parts, "msg": printable(message), "type": kind}

    match error:
        case RequestValidationError() if isinstance(error.body, bytes) and error.body:
            return 422, [invalid("body", message="Send JSON, with Content-Type: application/json.")], {}
        case RequestValidationError():  # the values are left out, since they may be secrets
            problems = error.errors()[:_MAX_PROBLEMS]
            return (
                422,
                [invalid(*each["loc"], message=each["msg"], kind=each["type"]) for each in problems],
                {},
            )
        case BadFieldError():
            return 422, [invalid(*error.location, message=str(error))], {}
        case HTTPException(status_code=400):
            return 422, [invalid("body", message="It is not JSON in UTF-8, or is nested too deeply.")], {}
        case HTTPException():
            return error.status_code, error.detail, dict(error.headers or {})
        case UnknownError():
            return 404, str(error), {}
        case NoResultError():
            return 409, str(error), {}
        case QueueFullError():
            return 429, str(error), {}
        case StoreError():
            log.warning("service.store_unavailable", reason=str(error), effect="a request got 503")
            return 503, StoreError.advice, {}
    log.error("service.request_crashed", route=request.url.path, error=type(error).__name__)
    return 500, "An internal error, which is a bug.", {}
