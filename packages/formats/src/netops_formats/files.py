"""The one reader of files that users name, and the one writer. docs/limits.md lists the limits."""

import json
import logging
import os
import tempfile
from pathlib import Path
from typing import Any

from netops_text.nesting import MAX_DEPTH, is_deeper_than
from netops_types.errors import UsageError

MIB = 2**20

logging.getLogger("bs4.dammit").disabled = True  # it warns of an empty file


def user_path(given: Path | str) -> Path:
    """With its "~" spelt out. One that names no user stays as it is, as in a shell."""
    try:
        return Path(given).expanduser()
    except (RuntimeError, ValueError):
        return Path(given)


def read_bytes(file: Path | str, limit: int) -> bytes:
    """Raises UsageError, for a file of more than `limit` bytes too."""
    pieces = []
    try:
        with open(file, "rb", buffering=0) as stream:  # noqa: PTH123 (a Path costs as much as the reading)
            stated, size = os.fstat(stream.fileno()).st_size, 0
            # A pipe or a device states no size, and may never end.
            while max(stated, size) <= limit and (piece := stream.read(max(stated - size, 2**16))):
                pieces.append(piece)
                size += len(piece)
    except OSError as error:
        raise UsageError(f"{file}: cannot be read: {error.strerror}.") from None
    if max(stated, size) > limit:
        raise UsageError(f"{file}: is larger than {limit // MIB:,} MiB.")
    return b"".join(pieces)


def write_whole(path: Path, content: str | bytes) -> None:
    """The file appears complete or not at all, with mode 0600."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".tmp", delete=False) as file:
        try:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)


def decode_text(data: bytes) -> str:
    """Text as editors save it: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    from bs4 import UnicodeDammit  # slow to import, and many commands read no file of the user's

    text = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252"]).unicode_markup or ""
    # A tool that keeps a byte-order mark as text may add another.
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(file: Path | str, limit: int) -> str:
    """Raises UsageError."""
    return decode_text(read_bytes(file, limit))


def read_json(file: Path, limit: int) -> Any:
    """Raises UsageError."""
    return parse_json(read_text(file, limit), file)


def parse_json(text: str, file: Path) -> Any:
    """Raises UsageError, which names the file."""
    try:
        document = json.loads(text, object_pairs_hook=_object, parse_constant=_no_constant)
    except RecursionError:
        raise too_deep(file) from None
    except ValueError as error:
        raise UsageError(f"{file}: is not JSON: {error}.{_likely_cause(error)}") from None
    if is_deeper_than(document):
        raise too_deep(file)
    return document


def too_deep(file: Path) -> UsageError:
    return UsageError(f"{file}: is nested deeper than {MAX_DEPTH} levels.")


def _likely_cause(error: ValueError) -> str:
    return (
        odd_character(error.doc[error.pos : error.pos + 1]) if isinstance(error, json.JSONDecodeError) else ""
    )


def odd_character(line: str) -> str:
    """What a word processor or a web page left in a line, as the end of an error message."""
    if line.startswith("`"):
        return " Remove Markdown's ``` lines."
    if any(quote in line for quote in "\u201c\u201d\u2018\u2019"):
        return " The line has curly quotes; use straight ones."
    return " The line has a non-breaking space; use a plain one." if "\u00a0" in line else ""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for key, value in pairs:
        if key in fields:  # json would keep the last, and lose the other in silence
            raise ValueError(f"the field '{key}' stands twice in one object")
        fields[key] = value
    return fields


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")
