"""A question that follows a stored run."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from netops_observability.store import RunStore
from netops_security.tokens import MASK_TOKEN
from netops_types import Diagnosis, IncidentClass, UsageError
from netops_types.records import StoredRun
from netops_types.ticket import Ticket, Window

_MAX_TURNS = 20
_FRESH = timedelta(minutes=15)


@dataclass(frozen=True)
class Thread:
    last: StoredRun
    diagnoses: list[Diagnosis]
    """Oldest first."""
    pseudonyms: dict[str, str]
    began: datetime

    @property
    def masks(self) -> set[str]:
        """Of the secrets that its runs came upon."""
        return {mask for each in self.diagnoses for mask in MASK_TOKEN.findall(each.model_dump_json())}

    def staleness(self, cited: Collection[str], now: datetime) -> str | None:
        """A note, if an answer rests on what was seen too long ago to pass for the present."""
        old = [item.id for item in self.last.diagnosis.evidence if item.id in cited and not item.is_runbook]
        if not old or now - self.began < _FRESH:
            return None
        return (
            f"This rests on earlier evidence ({', '.join(old)}), from as long ago as "
            f"{self.began:%Y-%m-%d %H:%M %z}. The network may have changed."
        )


def thread_of(store: RunStore, name: str, *, is_demo: bool) -> Thread:
    """Raises UsageError."""
    runs = [store.load(store.resolve(name))]
    if (last := runs[0].diagnosis).demo != is_demo:
        raise UsageError(
            f"RUN: {last.run_id} is a demo, whose simulated evidence says nothing of a real network."
            if last.demo
            else f"RUN: {last.run_id} is of a real network, so a demo cannot follow it."
        )
    while runs[0].follows and len(runs) < _MAX_TURNS:
        try:
            runs.insert(0, store.load(runs[0].follows))
        except UsageError:  # pruned or damaged; its evidence was carried on
            break
    pseudonyms = store.pseudonyms(runs[-1].diagnosis.run_id)
    return Thread(runs[-1], [run.diagnosis for run in runs], pseudonyms, runs[0].started_at.astimezone())


def in_hand(ticket: Ticket, earlier: Ticket, thread: Thread, restore: Callable[[Any], Any]) -> Ticket:
    """The new question, with what it leaves unsaid taken from the last one that said anything."""
    run = thread.last
    site, subscriber = restore([run.diagnosis.site, run.diagnosis.subscriber])
    answer = next((each for each in reversed(thread.diagnoses) if each.root_cause), run.diagnosis)
    ticket = replace(ticket, earlier_site=site, earlier_subscriber=subscriber, follows=(earlier, answer))
    if not ticket.window.stated:
        ticket = replace(ticket, window=Window(run.since, ticket.window.until, earlier.window.stated))
    if says_what_is_wrong(ticket):
        return ticket
    return replace(
        ticket,
        earlier_complaint=earlier.complaint,
        incident_class=earlier.incident_class,
        symptom=earlier.symptom,
        topics=earlier.topics,
        complains=earlier.complains,
    )


def says_what_is_wrong(ticket: Ticket) -> bool:
    return bool(
        ticket.topics - {IncidentClass.OTHER} or ticket.symptom != IncidentClass.OTHER or ticket.asks_for_list
    )
