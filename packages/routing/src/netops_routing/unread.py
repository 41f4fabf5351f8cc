"""Routers whose files are in a dialect that the engine cannot read, and how an answer says so."""

from collections.abc import Iterable
from typing import NamedTuple

from netops_text.plain import one_line, some_of

_FILES_NAMED = 3


class Unread(NamedTuple):
    name: str
    file: str
    dialect: str


def cannot_read(routers: Iterable[Unread]) -> str:
    """A sentence, without its full stop."""
    files: dict[str, list[str]] = {}
    for router in routers:
        files.setdefault(router.dialect, []).append(one_line(router.file, 80))
    listed = " or ".join(f"{dialect} ({some_of(names, _FILES_NAMED)})" for dialect, names in files.items())
    return f"The engine cannot read {listed}"
