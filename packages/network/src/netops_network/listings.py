"""The records in a run's evidence."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from netops_types.diagnosis import Evidence


class Found(NamedTuple):
    evidence: Evidence
    site: str | None
    record: dict[str, Any]

    @property
    def subject(self) -> str:
        return str(self.record.get("device") or self.record.get("target") or self.record.get("name") or "")


def records_in(evidence: Iterable[Evidence]) -> Iterator[Found]:
    """Any server's output may be here, in any shape."""
    for item in evidence:
        try:
            listing = json.loads(item.output)
        except (ValueError, RecursionError):
            continue
        records = listing.get("items") if isinstance(listing, dict) and not item.is_error else None
        for record in records if isinstance(records, list) else ():
            if isinstance(record, dict):
                site = record.get("site") or listing.get("site")
                yield Found(item, site if isinstance(site, str) else None, record)
