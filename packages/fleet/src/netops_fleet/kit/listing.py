"""Cutting a list of records to size, and saying what was cut."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from netops_types.facts import Listing, Record

Limit = Annotated[int, Field(ge=1, le=500)]


def listing(records: Sequence[Record], limit: int, **header: Any) -> Listing[Record]:
    """Sort the records that matter most to the front before calling this."""
    omitted = max(0, len(records) - limit)
    return Listing(total=len(records), omitted=omitted, items=list(records[:limit]), **header)
