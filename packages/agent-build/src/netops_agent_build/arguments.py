"""KEY=VALUE from a command line, as the types that a tool declares."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from netops_text.plain import suggest
from netops_types import UsageError
from netops_types.tools import ToolSpec


def typed_arguments(tool: ToolSpec, given: Mapping[str, str]) -> dict[str, Any]:
    """A list's members are parted by commas. Raises UsageError."""
    declared = tool.input_schema.get("properties", {})
    if unknown := [key for key in given if key not in declared]:
        raise UsageError(f"{tool.name} takes no '{unknown[0]}'. {suggest(unknown[0], declared)}")
    return {key: _typed(text, declared[key]) for key, text in given.items()}


def _typed(text: str, schema: Mapping[str, Any]) -> Any:
    for form in schema.get("anyOf", [schema]):
        kinds = form.get("type", "string")
        if "array" in kinds and not text.startswith("["):
            return [_typed(each.strip(), form.get("items", {})) for each in text.split(",")]
        if "string" not in kinds and kinds != "null":
            with suppress(ValueError, RecursionError):  # the tool then says what it wants
                return json.loads(text)
    return text
