"""A question that follows a stored run."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from netops_observability.store import RunStore
from netops_types import Diagnosis, IncidentClass, UsageError
from netops_types.records import StoredRun
from netops_types.ticket import Ticket, Window

_MAX_TURNS = 20


@dataclass(frozen=True)
class Thread:
    last: StoredRun
    diagnoses: list[Diagnosis]
    """Oldest first."""
    pseudonyms: dict[str, str]


def thread_of(store: RunStore, name: str) -> Thread:
    """Raises UsageError."""
    runs = [store.load(store.resolve(name))]
    while runs[0].follows and len(runs) < _MAX_TURNS:
        try:
            runs.insert(0, store.load(runs[0].follows))
        except UsageError:  # pruned or damaged; its evidence was carried on
            break
    return Thread(runs[-1], [run.diagnosis for run in runs], store.pseudonyms(runs[-1].diagnosis.run_id))


def in_hand(ticket: Ticket, earlier: Ticket, thread: Thread, restore: Callable[[Any], Any]) -> Ticket:
    """The new question, with what it leaves unsaid taken from the last one that said anything."""
    run = thread.last
    site, subscriber = restore([run.diagnosis.site, run.diagnosis.subscriber])
    ticket = replace(ticket, site_in_hand=site, subscriber_in_hand=subscriber)
    if not ticket.window.stated:
        ticket = replace(ticket, window=Window(run.since, ticket.window.until, earlier.window.stated))
    if says_what_is_wrong(ticket):
        return ticket
    return replace(
        ticket,
        complaint_in_hand=earlier.complaint,
        incident_class=earlier.incident_class,
        symptom=earlier.symptom,
        topics=earlier.topics,
        complains=earlier.complains,
    )


def says_what_is_wrong(ticket: Ticket) -> bool:
    return bool(
        ticket.topics - {IncidentClass.OTHER} or ticket.symptom != IncidentClass.OTHER or ticket.asks_for_list
    )
