"""The evaluator as an A2A 0.3 agent: JSON-RPC at the root."""

import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any
from uuid import uuid4

from fastapi import FastAPI, HTTPException, Request
from pydantic import ValidationError
from starlette.responses import JSONResponse, Response

from netops_bench_netheal.admission import Assessments
from netops_bench_netheal.serving import event_stream, now
from netops_bench_netheal.tasks import AssessmentTask, TaskRequest
from netops_text.plain import well_formed

_STATES = {"pending": "submitted", "running": "working", "cancelled": "canceled"}
_NOT_JSON, _NOT_A_REQUEST, _NO_METHOD, _BAD_PARAMS, _NO_TASK, _HAS_ENDED = (
    -32700,
    -32600,
    -32601,
    -32602,
    -32001,
    -32002,
)


class _RpcError(Exception):
    """Its arguments are the code and the message."""


def add_a2a(app: FastAPI, tasks: Assessments) -> None:
    @app.post("/")
    async def rpc(request: Request) -> Response:
        id = None
        try:
            call = await _read(request)
            id = call.get("id")
            task, is_streamed = await _act(tasks, call["method"], call.get("params") or {})
        except _RpcError as error:
            code, message = error.args
            return JSONResponse(
                {"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": well_formed(message)}}
            )
        if is_streamed:
            return event_stream(
                (None, {"jsonrpc": "2.0", "id": id, "result": each}) async for each in _events(task)
            )
        return JSONResponse({"jsonrpc": "2.0", "id": id, "result": _described(task)})


async def _read(request: Request) -> dict[str, Any]:
    # A page of another site can send any other type without asking.
    if not request.headers.get("content-type", "").startswith("application/json"):
        raise _RpcError(_NOT_A_REQUEST, "Send Content-Type: application/json.")
    try:
        call = json.loads(await request.body())
    except (ValueError, RecursionError):
        raise _RpcError(_NOT_JSON, "The body is not JSON.") from None
    is_call = isinstance(call, dict) and isinstance(call.get("method"), str)
    if not (is_call and isinstance(call.get("id"), str | int | None) and str(call.get("id")).isprintable()):
        raise _RpcError(_NOT_A_REQUEST, "This is not a JSON-RPC request.")
    return dict(call)


async def _act(tasks: Assessments, method: str, params: Any) -> tuple[AssessmentTask, bool]:
    if method not in ("message/send", "message/stream", "tasks/get", "tasks/cancel", "tasks/resubscribe"):
        raise _RpcError(_NO_METHOD, "There is no such method.")
    try:
        task = await tasks.start(_asked(params)) if method.startswith("message") else tasks.find(params["id"])
    except HTTPException as error:
        raise _RpcError(_NO_TASK if error.status_code == 404 else _BAD_PARAMS, error.detail) from None
    except ValidationError as error:
        first = error.errors()[0]
        raise _RpcError(_BAD_PARAMS, f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except (LookupError, TypeError, AttributeError):
        raise _RpcError(_BAD_PARAMS, f"These are not the params of {method}.") from None
    if method == "message/send":
        async for _ in task.follow():
            pass
    elif method == "tasks/cancel":
        if task.completed_at:
            raise _RpcError(_HAS_ENDED, "The task has ended.")
        await tasks.cancel(task)
    return task, method in ("message/stream", "tasks/resubscribe")


def _asked(params: dict[str, Any]) -> TaskRequest:
    message, merged = params["message"], dict[str, Any]()
    found = [params.get("metadata"), message.get("metadata")]
    for part in message.get("parts") or ():
        with suppress(ValueError, RecursionError):  # text that is no JSON is only talk
            found.append(part["data"] if "data" in part else json.loads(part.get("text", "")))
    for each in (each for each in found if isinstance(each, dict)):
        merged |= each.get("assessment_request", each)
    given = merged.get("participants") or {}
    named = given.items() if isinstance(given, dict) else ((each["role"], each) for each in given)
    participants = {
        role: {
            "role": role,
            "endpoint": (own if isinstance(own, str) else own.get("endpoint")) or f"http://{role}:9009",
        }
        for role, own in named
    }
    return TaskRequest.model_validate(merged | {"participants": participants})


def _status(state: str, text: str | None = None) -> dict[str, Any]:
    message = {
        "kind": "message",
        "role": "agent",
        "messageId": uuid4().hex,
        "parts": [{"kind": "text", "text": text}],
    }
    return {"state": _STATES.get(state, state), "timestamp": now()} | ({"message": message} if text else {})


def _artifact(task: AssessmentTask) -> dict[str, Any]:
    return {
        "artifactId": task.id,
        "name": "assessment_results",
        "parts": [{"kind": "data", "data": task.result}],
    }


def _described(task: AssessmentTask) -> dict[str, Any]:
    found = {"kind": "task", "id": task.id, "contextId": task.id, "status": _status(task.status)}
    return found | ({"artifacts": [_artifact(task)]} if task.result else {})


async def _events(task: AssessmentTask) -> AsyncIterator[dict[str, Any]]:
    ids = {"taskId": task.id, "contextId": task.id}
    yield _described(task)
    async for update in task.follow():
        yield {
            "kind": "status-update",
            **ids,
            "status": _status("running", update["message"]),
            "final": False,
        }
    if task.result:
        yield {"kind": "artifact-update", **ids, "artifact": _artifact(task), "lastChunk": True}
    yield {"kind": "status-update", **ids, "status": _status(task.status), "final": True}
