"""The worker's side of Workbench's job protocol."""

from typing import Any, Literal

import httpx2
from pydantic import BaseModel, Field, ValidationError
from pydantic.alias_generators import to_camel

from netops_bench_cases.case import CaseId
from netops_bench_cases.library import first_problem
from netops_text.plain import one_line

_TIMEOUT_S = 10


class WorkbenchDownError(RuntimeError):
    """It may pass."""


class RefusedError(RuntimeError):
    """Asking again would not help."""


class ClaimedJob(BaseModel, alias_generator=to_camel, extra="allow"):
    """Enough to answer for a job, even one whose orders cannot be followed."""

    job_id: int
    claim_token: str = Field(pattern="^[!-~]+$", repr=False)


class Orders(BaseModel, alias_generator=to_camel):
    case_id: CaseId
    provider: Literal["scripted", "deepseek", "openai"]
    model: str = Field(pattern="^[ -~]{1,160}$")
    reasoning_mode: Literal["DISABLED", "HIGH", "MAX"]
    max_turns: int = Field(ge=1)
    timeout_seconds: float = Field(gt=0)


class Workbench:
    def __init__(self, url: str, worker_id: str) -> None:
        self._worker_id = worker_id
        self._client = httpx2.Client(base_url=f"{url.rstrip('/')}/api/v1/benchmark-jobs", timeout=_TIMEOUT_S)

    def close(self) -> None:
        self._client.close()

    def claim(self) -> ClaimedJob | None:
        reply = self._post("/claim", json={"workerId": self._worker_id})
        try:
            return None if reply.status_code == 204 else ClaimedJob.model_validate(_body(reply))
        except ValidationError as error:
            raise RefusedError(
                f"WORKBENCH_URL answered, but not with a job: {first_problem(error)}"
            ) from None

    def tell(self, claim: ClaimedJob, route: str, body: bytes | None = None) -> str:
        """The job's status afterwards."""
        headers = {"X-Netagent-Worker-Id": self._worker_id, "X-Netagent-Claim-Token": claim.claim_token}
        if body:
            headers["Content-Type"] = "application/json"
        job = _body(self._post(f"/{claim.job_id}/{route}", content=body, headers=headers))
        if not isinstance(status := job.get("status"), str):
            raise WorkbenchDownError(f"Workbench's answer to {route} has no status.")
        return "CANCEL_REQUESTED" if status == "RUNNING" and job.get("cancellationRequested") else status

    def _post(self, path: str, **options: Any) -> httpx2.Response:
        try:
            reply = self._client.post(path, **options)
        except httpx2.HTTPError as error:
            where = f"{self._client.base_url.netloc.decode()} (WORKBENCH_URL)"
            raise WorkbenchDownError(f"Cannot reach Workbench at {where}: {error}") from None
        if not reply.is_success:
            may_pass = reply.status_code >= 500 or reply.status_code in (408, 429)
            said = one_line(str(_body(reply).get("message") or reply.reason_phrase), 500)
            raise (WorkbenchDownError if may_pass else RefusedError)(
                f"Workbench answered {path} with HTTP {reply.status_code}: {said}"
            )
        return reply


def _body(reply: httpx2.Response) -> dict[str, Any]:
    try:
        body = reply.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
