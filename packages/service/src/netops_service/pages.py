"""The web page. Jinja escapes every value, and the one script puts text into the page only as text."""

from importlib.resources import files
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import model_validator

from netops_agent_build.verification import as_it_stands
from netops_report.html import environment, report_values
from netops_service.guard import CHALLENGE, COOKIE, COOKIE_AGE_S, session_cookie
from netops_service.service import Service
from netops_service.views import Filters, Source, State
from netops_types import CauseKind, IncidentClass
from netops_types.diagnosis import Status

ASSETS = {"/app.js": "text/javascript", "/app.css": "text/css"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; "
    "img-src data:; form-action 'self'; base-uri 'none'"
)
_HEADERS = {
    "Content-Security-Policy": f"{_POLICY}; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_CHOICES = {
    "state": get_args(State),
    "status": get_args(Status),
    "source": get_args(Source),
    "incident_class": [each.value for each in IncidentClass],
    "verdict": ("right", "wrong"),
}
_WEB = files(__package__).joinpath("web")
_TEMPLATES = environment(_WEB)


class FormFilters(Filters):
    @model_validator(mode="before")
    @classmethod
    def _blank_is_any(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != ""}


def _page(request: Request, name: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    # Every link is relative, so a proxy may put the service under a path.
    root = "../" * (request.scope["path"].count("/") - 1) or "./"
    text = _TEMPLATES.get_template(name).render(root=root, policy=_POLICY, **values)
    return HTMLResponse(text, status, _HEADERS | (CHALLENGE if status == 401 else {}))


def _is_for_a_page(request: Request) -> bool:
    path = request.scope["path"]
    return request.method == "GET" and (path == "/" or path.startswith("/investigations/"))


def sign_in_page(request: Request) -> Response | None:
    return _page(request, "sign_in.html", 401) if _is_for_a_page(request) else None


def error_page(request: Request, status: int, detail: object) -> Response | None:
    problems = (
        [f"{each['loc'][-1]}: {each['msg']}" for each in detail] if isinstance(detail, list) else [detail]
    )
    return _page(request, "error.html", status, problems=problems) if _is_for_a_page(request) else None


def page_routes(service: Service, token: str | None) -> APIRouter:
    router = APIRouter(include_in_schema=False)

    @router.get("/")
    def index(request: Request, filters: Annotated[FormFilters, Query()]) -> Response:
        items = service.archive.newest(filters)
        given = filters.model_dump(mode="json", exclude_defaults=True, exclude={"before"})
        older = given | {"before": items[-1].id} if len(items) == filters.limit else None
        values = {"items": items, "given": given, "choices": _CHOICES, "older": older}
        return _page(request, "index.html", is_demo=service.is_demo, **values)

    @router.get("/investigations/{id}")
    def investigation(request: Request, id: str) -> Response:
        found, run = service.archive.whole(id)
        if run is None:
            return _page(request, "pending.html", found=found)
        kinds = sorted(kind.value for kind in CauseKind)
        return _page(request, "finished.html", found=found, kinds=kinds, **report_values(as_it_stands(run)))

    @router.post("/sign-in", status_code=204)
    def sign_in(request: Request, response: Response) -> None:
        # Only the token itself buys a session, so that a cookie cannot renew itself for ever.
        if token and "authorization" in request.headers:
            is_https = request.headers.get("origin", "").startswith("https:")
            response.set_cookie(
                COOKIE, session_cookie(token), COOKIE_AGE_S, secure=is_https, httponly=True, samesite="lax"
            )

    def asset(request: Request) -> Response:
        path = request.scope["path"]
        return Response(_WEB.joinpath(path[1:]).read_bytes(), headers=_HEADERS, media_type=ASSETS[path])

    for path in ASSETS:
        router.get(path)(asset)
    return router
