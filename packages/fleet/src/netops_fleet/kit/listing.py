"""Cutting a list of records to size, and saying what was cut."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from netops_types.facts import Listing, Record
from netops_types.queries import MAX_ROWS

Limit = Annotated[int, Field(ge=1, le=MAX_ROWS)]


def with_gaps(answer: Listing[Record], gaps: Sequence[str]) -> Listing[Record]:
    return answer.model_copy(update={"gaps": [*(answer.gaps or []), *sorted(gaps)[:10]] or None})


def listing(
    records: Sequence[Record], limit: int, total: int | None = None, **header: Any
) -> Listing[Record]:
    """Sort the records that matter most to the front first. Give `total` if the system has more than these."""
    items, total = list(records[:limit]), max(total or 0, len(records))
    return Listing(total=total, omitted=total - len(items), items=items, **header)
