"""The limits on YAML, which are checked before anything is built of it."""

from pathlib import Path
from typing import Any

import yaml

from netops_formats.files import too_deep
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
