"""Asking an evaluator for the assessment that a scenario file describes."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import httpx2
from pydantic import AnyHttpUrl, BaseModel, ValidationError

from netops_bench_netheal.tasks import Config, Participant
from netops_formats.toml import read_toml
from netops_text.plain import one_line
from netops_types import UsageError

# An evaluator that was started at the same moment gets half a minute.
_CONNECT_RETRIES = 6


class _Evaluator(BaseModel):
    endpoint: AnyHttpUrl


class _Config(Config, extra="forbid"):
    """In a file, an unknown key is a mistyped one."""


class ScenarioFile(BaseModel):
    green_agent: _Evaluator
    participants: list[Participant]
    config: _Config = _Config()


def read_scenario(file: Path) -> ScenarioFile:
    try:
        return ScenarioFile.model_validate(read_toml(file))
    except ValidationError as error:
        first = error.errors()[0]
        raise UsageError(f"{file}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None


def assess(scenario: ScenarioFile, tell: Callable[[str], None]) -> dict[str, Any]:
    """Gives the task's result. Raises RuntimeError."""
    participants = {each.role: each.model_dump(mode="json") for each in scenario.participants}
    body, url = (
        {"participants": participants, "config": scenario.config.model_dump(mode="json")},
        str(scenario.green_agent.endpoint),
    )
    transport, timeout = httpx2.HTTPTransport(retries=_CONNECT_RETRIES), httpx2.Timeout(30, read=None)
    try:
        with httpx2.Client(base_url=url, transport=transport, timeout=timeout, trust_env=False) as client:
            if not (reply := client.post("/tasks", json=body)).is_success:
                raise RuntimeError(
                    f"the evaluator refused the task: {reply.status_code} {one_line(reply.text, 300)}"
                )
            with client.stream("GET", f"/tasks/{reply.json()['task_id']}/stream") as events:
                for line in events.iter_lines():
                    data = json.loads(line.removeprefix("data:")) if line.startswith("data:") else {}
                    if "status" in data:
                        return dict(data)
                    if data:
                        tell(data["message"])
    except (httpx2.HTTPError, ValueError, LookupError) as error:
        raise RuntimeError(
            f"the evaluator at {scenario.green_agent.endpoint.host} failed: {type(error).__name__}"
        ) from None
    raise RuntimeError("the evaluator stopped before the task had ended")
