"""Cleaning what a provider sent before anything stores it."""

import json
from typing import Any

from netops_types.text import compact_json


def well_formed_json(value: Any) -> Any:
    """A JSON escape can hold half a surrogate pair, which no file or later request can."""
    return json.loads(compact_json(value))
