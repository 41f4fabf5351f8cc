"""A cause and its impact in a few fields, for lists that cannot afford to open every run."""

from datetime import datetime
from typing import Self

from pydantic import BaseModel

from netops_text.plain import plural
from netops_types import CauseKind
from netops_types.causes import CAUSES
from netops_types.diagnosis import Draft


class FaultSummary(BaseModel):
    kind: CauseKind
    entities: list[str]
    sites: list[str]
    devices: int | None = None
    clients: int | None = None
    subscribers: int | None = None
    started_at: datetime | None = None
    recovered_at: datetime | None = None

    @classmethod
    def of(cls, answer: Draft) -> Self | None:
        cause, impact = answer.root_cause, answer.impact
        if cause is None:
            return None
        return cls(
            kind=cause.kind,
            entities=cause.entities,
            sites=impact.sites or list(filter(None, [answer.site])),
            devices=len(impact.devices or ()) or None,
            clients=impact.clients,
            subscribers=impact.subscribers,
            started_at=answer.started_at,
            recovered_at=answer.recovered_at,
        )

    @property
    def is_an_outage(self) -> bool:
        cause = CAUSES[self.kind]
        return cause.effect in ("outage", "either") and cause.extent not in ("subscriber", "records")

    @property
    def impact(self) -> str:
        counts = {"device": self.devices, "client": self.clients, "subscriber": self.subscribers}
        return ", ".join(plural(count, noun) for noun, count in counts.items() if count)
