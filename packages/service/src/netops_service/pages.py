"""The web page. Jinja escapes every value, and the scripts put text into the page only as text."""

import re
from datetime import UTC, datetime
from importlib.resources import files
from typing import Annotated, Any, get_args

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import HTMLResponse
from markdown_it import MarkdownIt
from pydantic import model_validator

from netops_agent_build.verification import as_it_stands
from netops_report.cause_names import by_layer
from netops_report.html import environment, report_values
from netops_service.archive import UnknownError
from netops_service.guard import CHALLENGE, caller_of
from netops_service.routes import Empty
from netops_service.service import RunningService
from netops_service.sessions import COOKIE, COOKIE_AGE_S, Sessions, session_cookie
from netops_service.views import Filters, Overview, Source, State
from netops_text.plain import plural, printable, some_of
from netops_types import IncidentClass, UsageError
from netops_types.diagnosis import Confidence, Status

ASSETS = {"/app.css": "text/css"} | {
    f"/{name}.js": "text/javascript" for name in ("app", "service", "forms", "live")
}
OPEN_PATHS = frozenset({"/sign-out", *ASSETS})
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
    "status": get_args(Status),
    "confidence": get_args(Confidence),
    "verdict": ("right", "wrong"),
    "state": get_args(State),
    "source": get_args(Source),
    "incident_class": [each.value for each in IncidentClass],
}
_RUN_ID = re.compile(r"\b(\d{8}-\d{6}-[0-9a-f]{8})\b")
_WEB = files(__package__).joinpath("web")
_TEMPLATES = environment(_WEB)
_TEMPLATES.globals |= {
    "kinds": by_layer(),
    "around_run_ids": _RUN_ID.split,
    "plural": plural,
    "some_of": some_of,
}
# A runbook's own HTML stays text, and it loads no image.
_MARKDOWN = MarkdownIt("js-default").disable("image")


def _where_it_was_found(turns: list[Overview]) -> Overview | None:
    """The first turn that gave the conversation's latest cause. Its ticket is the one to look into again."""
    causes = [((turn.fault.kind, turn.fault.entities), turn) for turn in turns if turn.fault]
    return next((turn for cause, turn in causes if cause == causes[-1][0]), None)


class FormFilters(Filters):
    @model_validator(mode="before")
    @classmethod
    def _blank_is_any(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in given.items() if value != ""}


class Pages:
    def __init__(self, service: RunningService) -> None:
        self._service = service

    def refusal(self, request: Request, status: int, detail: object) -> Response | None:
        """None unless a page was asked for."""
        path = request.scope["path"]
        is_a_page = path in ("/", "/accuracy") or path.startswith(("/investigations/", "/runbooks/"))
        if request.method != "GET" or not is_a_page:
            return None
        if status == 401:
            return self._page(request, "sign_in.html", 401)
        problems = (
            [f"{each['loc'][-1]}: {each['msg']}" for each in detail] if isinstance(detail, list) else [detail]
        )
        return self._page(request, "error.html", status, problems=problems)

    def routes(self, token: str | None, sessions: Sessions) -> APIRouter:
        router = APIRouter(include_in_schema=False)
        router.get("/")(self._index)
        router.get("/accuracy")(self._accuracy)
        router.get("/investigations/{id}")(self._investigation)
        router.get("/runbooks/{path:path}")(self._runbook)
        for path in ASSETS:
            router.get(path)(_asset)

        @router.post("/sign-in", status_code=204)
        def sign_in(request: Request, response: Response) -> None:
            # Only the token itself buys a session. A cookie cannot renew itself, nor a user step around the proxy.
            if token and (caller := caller_of(request)) and caller.admitted_by == "token":
                is_https = request.headers.get("origin", "").startswith("https:")
                response.set_cookie(
                    COOKIE,
                    session_cookie(token),
                    COOKIE_AGE_S,
                    secure=is_https,
                    httponly=True,
                    samesite="lax",
                )

        @router.post("/sign-out", status_code=204)
        def sign_out(request: Request, response: Response, _body: Empty) -> None:
            sessions.end(request.cookies.get(COOKIE, ""))
            response.delete_cookie(COOKIE)

        return router

    def _page(self, request: Request, name: str, status: int = 200, /, **values: Any) -> HTMLResponse:
        # Every link is relative, so a proxy may put the service under a path.
        root = "../" * (request.scope["path"].count("/") - 1) or "./"
        shared = {
            "root": root,
            "policy": _POLICY,
            "user": caller_of(request),
            "is_demo": self._service.is_demo,
        }
        text = _TEMPLATES.get_template(name).render(shared, settings=self._service.settings.service, **values)
        return HTMLResponse(text, status, _HEADERS | (CHALLENGE if status == 401 else {}))

    def _index(self, request: Request, filters: Annotated[FormFilters, Query()]) -> Response:
        given = filters.model_dump(mode="json", exclude_defaults=True, exclude={"before", "after"})
        is_a_search = bool(given or filters.before or filters.after)
        return self._page(
            request,
            "index.html",
            now=None if is_a_search else self._service.now.situation(),
            read_at=datetime.now(UTC),
            listed=self._service.listing.page(filters),
            given=given,
            choices=_CHOICES,
        )

    def _accuracy(self, request: Request) -> Response:
        return self._page(request, "accuracy.html", accuracy=self._service.feedback.accuracy())

    def _investigation(self, request: Request, id: str) -> Response:
        try:
            found, run = self._service.archive.whole(id)
        except UnknownError:
            if page := self._run_of_a_command(request, id):
                return page
            raise
        turns = self._service.archive.conversation(id)
        at = next((at for at, turn in enumerate(turns) if turn.id == id), 0)
        values: dict[str, Any] = {"found": found, "earlier": turns[:at], "later": turns[at + 1 :]}
        values["origin"] = _where_it_was_found([*turns[:at], found])
        if run is None:
            return self._page(request, "pending.html", **values)
        values["standing"] = run.feedback
        return self._page(request, "finished.html", **values, **report_values(as_it_stands(run)))

    def _run_of_a_command(self, request: Request, id: str) -> Response | None:
        """An answer may name an earlier run that `diagnose` made on this machine."""
        try:
            run = self._service.runs.load(id) if _RUN_ID.fullmatch(id) else None
        except UsageError:
            return None
        if run is None or run.diagnosis.demo != self._service.is_demo:
            return None
        return self._page(request, "stored.html", **report_values(as_it_stands(run)))

    def _runbook(self, request: Request, path: str) -> Response:
        if (runbook := self._service.runbooks.linked(path)) is None:
            raise HTTPException(404, "This machine has no such runbook.")
        title, text = map(self._service.masking.in_a_document, (runbook.title, "\n\n".join(runbook.sections)))
        html = _MARKDOWN.render(printable(text)).replace("<pre>", '<pre tabindex="0">')
        return self._page(request, "runbook.html", title=title, path=path, html=html)


def _asset(request: Request) -> Response:
    path = request.scope["path"]
    return Response(_WEB.joinpath(path[1:]).read_bytes(), headers=_HEADERS, media_type=ASSETS[path])
