"""YAML that a person wrote: its limits, and what may have spoilt it."""

from pathlib import Path
from typing import Any

import yaml

from netops_formats.files import odd_character, too_deep
from netops_text.nesting import MAX_DEPTH
from netops_types.errors import UsageError

FastLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def check_extent(text: str, file: Path, max_values: int) -> None:
    """Raises UsageError and YAMLError. libyaml's recursion can end the process, and aliases can multiply."""
    values, opened, sizes = 0, list[tuple[str | None, int]](), dict[str | None, int]()
    for event in yaml.parse(text, FastLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            sizes[event.anchor] = max_values  # an alias inside it would never end
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before
            continue
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MAX_DEPTH:
            raise too_deep(file)
        if values > max_values:
            raise UsageError(f"{file}: has more than {max_values:,} values, with its aliases spelt out.")


def likely_cause(text: str, error: Exception) -> str:
    """As the end of an error message. It quotes nothing."""
    if (mark := getattr(error, "problem_mark", None)) is None:
        return ""
    lines = text.split("\n")[max(0, mark.line - 1) : mark.line + 1]  # YAML often stumbles a line late
    if any(line.lstrip(" ").startswith("\t") for line in lines):
        return " Indent with spaces, not tabs."
    return next(filter(None, map(odd_character, lines)), "")
