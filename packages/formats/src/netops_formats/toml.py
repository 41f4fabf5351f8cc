"""Reading TOML that a person wrote."""

import re
import tomllib
from pathlib import Path
from typing import Any

from netops_formats.files import MIB, decode_text, odd_character, read_bytes, too_deep
from netops_text.nesting import MAX_DEPTH, is_deeper_than
from netops_types.errors import UsageError

MAX_TOML_BYTES = MIB
# tomllib needs memory by the square of the parts in a dotted key.
_ENDLESS_KEY = rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}"""


def read_toml(file: Path, limit: int = MAX_TOML_BYTES) -> dict[str, Any]:
    """Raises UsageError."""
    return parse_toml(read_bytes(file, limit), file)


def parse_toml(data: bytes, file: Path) -> dict[str, Any]:
    """Raises UsageError."""
    text = decode_text(data)
    if text.count(".") >= MAX_DEPTH and re.search(_ENDLESS_KEY, text):
        raise too_deep(file)
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise too_deep(file) from None
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file}: is not valid TOML: {error}.{_likely_cause(text, str(error))}") from None
    except ValueError:
        raise UsageError(f"{file}: has a number with too many digits.") from None
    if is_deeper_than(document):
        raise too_deep(file)
    return document


def _likely_cause(text: str, error: str) -> str:
    number = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
    return odd_character(line) or (" Text needs quotes around it." if "Invalid value" in error else "")
