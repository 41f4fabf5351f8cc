"""The files of a corpus. One that cannot be a runbook is skipped, with a warning that names it."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

import structlog

from netops_formats.files import MIB, read_text
from netops_rag.runbook import Runbook, parse_runbook
from netops_text.nesting import MAX_DEPTH
from netops_text.plain import well_formed
from netops_types import UsageError

STARTER_ROOT = Path(__file__).with_name("starter")
MAX_BYTES = MIB
_ENDINGS = (".md", ".markdown")

log = structlog.get_logger()


def skip(path: str, reason: str) -> None:
    log.warning("runbooks.skipped", path=well_formed(path), reason=reason)


def scan(root: Path) -> dict[str, os.stat_result]:
    """Every runbook's path from the root, in order."""
    real = root.resolve()
    return dict(sorted(_walk(real, "", real, (real,))))


def _walk(
    folder: Path, prefix: str, root: Path, above: tuple[Path, ...]
) -> Iterator[tuple[str, os.stat_result]]:
    try:
        entries = [entry for entry in os.scandir(folder) if not entry.name.startswith(".")]
    except OSError as error:
        return skip(prefix or str(folder), error.strerror or "it cannot be listed")
    for entry in entries:
        path = prefix + entry.name
        try:
            status = entry.stat()
        except OSError as error:
            skip(path, error.strerror or "it cannot be read")
            continue
        is_folder = stat.S_ISDIR(status.st_mode)
        if not is_folder and not entry.name.lower().endswith(_ENDINGS):
            continue
        target = Path(os.path.realpath(entry)) if entry.is_symlink() else None
        if target and any(each.is_relative_to(target) for each in above):
            skip(path, "it is a link that loops")
        elif target and not target.is_relative_to(
            root
        ):  # a repository could point at any file on this machine
            skip(path, "it is a link that leads out of the corpus")
        elif is_folder and len(above) > MAX_DEPTH:
            skip(path, f"it is nested deeper than {MAX_DEPTH} folders")
        elif is_folder:
            inner = target or folder / entry.name
            yield from _walk(inner, f"{path}/", root, (*above, inner))
        elif not stat.S_ISREG(status.st_mode):
            skip(path, "it is not a regular file")
        elif status.st_size > MAX_BYTES:
            skip(path, "it is larger than 1 MiB")
        else:
            yield path, status


def read(root: Path, path: str) -> Runbook | None:
    try:
        text = read_text(root / path, MAX_BYTES)
    except UsageError as error:
        skip(path, str(error).removeprefix(f"{root / path}: ").rstrip("."))
        return None
    if "\0" in text or sum(map(text.count, "\x01\x02\x03\x04\ufffd")) * 100 > len(text):
        skip(path, "it is binary")
        return None
    return parse_runbook(well_formed(path), text)


def read_all(root: Path) -> list[Runbook]:
    return [runbook for path in scan(root) if (runbook := read(root, path))]
