"""From pydantic's errors to one sentence that names the key and its nearest right spelling."""

import re
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from netops_config.settings import Settings
from netops_text.plain import suggest

Location = tuple[int | str, ...]


def first_problem(error: ValidationError, root: type[BaseModel] = Settings) -> tuple[Location, str]:
    # A misspelt key also shows as a missing one; the misspelling is the cause.
    problem = min(error.errors(), key=lambda item: item["type"] != "extra_forbidden")
    location, kind = problem["loc"], problem["type"]
    if kind == "extra_forbidden":
        return (
            location,
            f"no such {'setting' if root is Settings else 'field'}. {_nearest_key(location, root)}",
        )
    if kind in ("literal_error", "enum") and "'" in problem["ctx"]["expected"]:
        choices = re.findall("'([^']+)'", problem["ctx"]["expected"])
        return location, f"'{problem['input']}' is not allowed. {suggest(str(problem['input']), choices)}"
    if kind == "list_type" and location in (("mcp", "server"), ("service", "notify")):
        return location, f"write [[{dotted(location)}]], with two pairs of brackets."
    if kind in ("model_type", "dict_type"):
        return location, "must be a table."
    # The value itself is left out: it may be a secret.
    message = problem["msg"].removeprefix("Value error, ").replace("Input should", "must")
    return location, f"{'is missing' if kind == 'missing' else message}."


def dotted(location: Location) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def _nearest_key(location: Location, root: type[BaseModel]) -> str:
    key, section = str(location[-1]), _section_at(location[:-1], root)
    for name in Settings.model_fields if root is Settings else ():
        if name != "prices" and key in _section_at((name,), root).model_fields:
            return f"It belongs under [{name}]."
    return suggest(key, section.model_fields)


def _section_at(location: Location, section: type[BaseModel]) -> type[BaseModel]:
    for part in location:
        if isinstance(part, str) and part in section.model_fields:
            section = _model_in(section.model_fields[part].annotation) or section
    return section


def _model_in(annotation: Any) -> type[BaseModel] | None:
    candidates = (annotation, *get_args(annotation))
    return next((kind for kind in candidates if isinstance(kind, type) and issubclass(kind, BaseModel)), None)
