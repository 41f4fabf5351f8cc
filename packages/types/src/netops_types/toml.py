"""Reading TOML that a person wrote."""

import re
import tomllib
from pathlib import Path
from typing import Any

from netops_types.errors import UsageError
from netops_types.text import decode_text


def parse_toml(data: bytes, file: Path) -> dict[str, Any]:
    """Raises UsageError."""
    text = decode_text(data)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise UsageError(f"{file}: is nested too deeply.") from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file}: is not valid TOML: {error}.{_likely_cause(text, str(error))}") from None


def _likely_cause(text: str, error: str) -> str:
    number = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        return " The line has curly quotes; use straight ones."
    if "\u00a0" in line:
        return " The line has a non-breaking space; use a plain one."
    return " Text needs quotes around it." if "Invalid value" in error else ""
