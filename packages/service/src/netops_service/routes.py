"""The routes under /v1."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.security import HTTPBearer
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel

from netops_service.alerts import AlertmanagerWebhook, LibreNmsWebhook, ZabbixWebhook
from netops_service.archive import UnknownError
from netops_service.errors import StoreError
from netops_service.guard import caller_of
from netops_service.intake import Question
from netops_service.metrics import Metrics
from netops_service.reports import MEDIA_TYPES, Format, report_of
from netops_service.service import RunningService
from netops_service.views import UNFINISHED, Filters, Investigation, Overview
from netops_service.waiting import wait_for
from netops_types.records import Feedback

MAX_BODY_BYTES, MAX_ALERTS_BYTES = 1024 * 1024, 8 * 1024 * 1024
_SMALL_BATCH = 200


class Problem(BaseModel):
    detail: str


class Accepted(BaseModel):
    id: str


class AcceptedAlerts(BaseModel):
    ids: list[str]


class Empty(BaseModel):
    """`{}`, as JSON. A route that needs no body still asks for one, which another site's page cannot send."""


class Page(BaseModel):
    items: list[Overview]


def _may(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem} for status in statuses}


def _author(request: Request) -> str | None:
    caller = caller_of(request)
    return caller.name if caller else None


def api_routes(service: RunningService, metrics: Metrics) -> APIRouter:
    # The dependency only documents the token. The guard checks it, before the body is read.
    router = APIRouter(
        prefix="/v1", dependencies=[Depends(HTTPBearer(auto_error=False))], responses=_may(401, 503)
    )
    archive, one = service.archive, "/investigations/{id}"

    @router.post("/investigations", status_code=202, responses=_may(409, 413, 429))
    async def ask(
        question: Question,
        request: Request,
        response: Response,
        idempotency_key: Annotated[str | None, Header(max_length=255)] = None,
    ) -> Accepted:
        """The same Idempotency-Key with the same request gives the same id."""
        id = await asyncio.to_thread(service.intake.ask, question, idempotency_key, _author(request))
        service.bell.ring()
        response.headers["Location"] = f"/v1/investigations/{id}"
        return Accepted(id=id)

    # Each takes a thread for seconds. A few at once would leave none for other requests.
    large_batch = asyncio.Lock()

    async def take(webhook: AlertmanagerWebhook | ZabbixWebhook | LibreNmsWebhook) -> AcceptedAlerts:
        is_large = isinstance(webhook, AlertmanagerWebhook) and len(webhook.alerts) > _SMALL_BATCH
        async with large_batch if is_large else nullcontext():
            receipt = await asyncio.to_thread(
                lambda: service.storms.receive(webhook.read(service.settings.service))
            )
        service.bell.ring()
        for outcome, count in receipt.outcomes.items():
            metrics.alerts.labels(outcome).inc(count)
        if receipt.refusal:
            raise receipt.refusal
        return AcceptedAlerts(ids=list(receipt.ids))

    @router.post(
        "/alerts/alertmanager", status_code=202, responses=_may(413, 429), max_body_size=MAX_ALERTS_BYTES
    )
    async def alertmanager(webhook: AlertmanagerWebhook) -> AcceptedAlerts:
        """Gives the investigations that these alerts began, joined or left."""
        return await take(webhook)

    @router.post("/alerts/zabbix", status_code=202, responses=_may(413, 429))
    async def zabbix(webhook: ZabbixWebhook) -> AcceptedAlerts:
        return await take(webhook)

    @router.post("/alerts/librenms", status_code=202, responses=_may(413, 429))
    async def librenms(webhook: Annotated[LibreNmsWebhook, Query()], _body: Empty) -> AcceptedAlerts:
        return await take(webhook)

    @router.get("/investigations")
    def newest(filters: Annotated[Filters, Query()]) -> Page:
        """Newest first."""
        return Page(items=service.listing.page(filters).items)

    @router.get(one, responses=_may(404))
    def get(id: str) -> Investigation:
        return archive.get(id)

    texts: dict[int | str, dict[str, Any]] = {
        200: {"content": {media_type: {} for media_type in sorted(MEDIA_TYPES)}}
    }

    @router.get(f"{one}/report", response_class=HTMLResponse, responses=_may(404, 409) | texts)
    def report(id: str, format: Format = "html") -> Response:
        """As HTML, it is one file that needs no network."""
        return report_of(archive, id, format)

    @router.get(f"{one}/run", responses=_may(404, 409))
    def run(id: str) -> Response:
        """The stored run with its feedback, which netops-eval capture reads."""
        return Response(archive.run(id).model_dump_json(), media_type="application/json")

    @router.post(f"{one}/feedback", responses=_may(404, 409, 413))
    def feedback(id: str, given: Feedback, request: Request) -> Feedback:
        """It is added to the history, and becomes the latest."""
        return service.feedback.add(id, given, _author(request))

    def known(id: str) -> str:
        archive.progress(id)  # a stream that has begun can no longer be a 404
        return id

    @router.get(f"{one}/events", response_class=EventSourceResponse, responses=_may(404))
    async def events(known_id: Annotated[str, Depends(known)]) -> AsyncIterator[ServerSentEvent]:
        """Each ledger record as `progress`, each change as `state`, and an early answer as `preliminary`.

        It ends with the investigation.
        """
        told, attempt, sent, answered = None, 0, 0, None
        while told is None or told in UNFINISHED:
            news = service.bell.next_ring
            try:
                state, attempts, records, summary = await asyncio.to_thread(archive.progress, known_id)
            except (StoreError, UnknownError):
                return  # the client connects again
            change = [ServerSentEvent(event="state", data={"state": state})] if state != told else []
            new = [
                ServerSentEvent(event="progress", data=r)
                for r in records[sent if attempts == attempt else 0 :]
            ]
            for event in change + new if state in UNFINISHED else new + change:
                yield event
            if state in UNFINISHED and summary != answered:
                yield ServerSentEvent(event="preliminary", data={"summary": summary})
            told, attempt, sent, answered = state, attempts, len(records), summary
            if state in UNFINISHED:
                await wait_for(news)

    return router
