"""Finding the answer in a model's reply, and marking it."""

import json
import re
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError

from netops_bench_routing.cases import PathCase

_FENCED = re.compile(r"```(?:json)?(.*?)```", re.DOTALL | re.IGNORECASE)
_OPENING = re.compile(r"(?:\[\s*)?\{\s*\"")


class PathAnswer(BaseModel):
    before_path: list[str]
    after_path: list[str]
    decisive_evidence: Any = ""
    """It is kept, and not marked."""


def json_in(reply: str) -> Any:
    """The whole reply, else a fenced block, else the first balanced object or list of them. None if none."""
    for text in (reply, *_FENCED.findall(reply)):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    for opening in _OPENING.finditer(reply):
        with suppress(ValueError, RecursionError):
            return json.JSONDecoder().raw_decode(reply, opening.start())[0]
    return None


def answer_in(found: object) -> PathAnswer | None:
    try:
        return PathAnswer.model_validate(found)
    except ValidationError:
        return None


def marks(answer: PathAnswer | None, case: PathCase) -> tuple[bool, bool]:
    """Whether the path before is right, and the path after. A case counts only if both are."""
    if answer is None:
        return False, False
    return _routers(answer.before_path) == case.before_path, _routers(answer.after_path) == case.after_path


def _routers(path: list[str]) -> list[str]:
    return [name for name in path if "server" not in name]
