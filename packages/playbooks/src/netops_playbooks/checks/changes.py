"""What changed just before, from every system that keeps changes."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, final

from netops_network.tables import Seen, items
from netops_playbooks.case import Case, Router, check
from netops_playbooks.checks.equipment import devices_on_the_path, log_of
from netops_playbooks.checks.history import around
from netops_playbooks.findings import Survey, clock
from netops_text.names import named_in
from netops_text.plain import one_line
from netops_types import Claim
from netops_types.capabilities import (
    ACCOUNT_CHANGES,
    COMMANDS,
    COMMITS,
    MAINTENANCE,
    RECORD_CHANGES,
    ROUTER_LOG,
)
from netops_types.ops_facts import Change, Maintenance

_JUST_BEFORE = timedelta(hours=1)
_MAX_NOTES = 3


@final
@dataclass(frozen=True)
class Changed:
    time: datetime
    what: str
    seen: Seen[Any]
    is_commit: bool = False
    """It does not say which part of the configuration it touched."""

    @property
    def text(self) -> str:
        return f"At {clock(self.time)}: {one_line(self.what, 160)}"

    @property
    def claim(self) -> Claim:
        return self.seen.shows(f"At {clock(self.time)}: {one_line(self.what)}")


def _described(changes: Iterable[Seen[Change]], *, is_commit: bool = False) -> list[Changed]:
    def told(c: Change) -> str:
        return " ".join(
            filter(None, [c.action, c.target, c.by and f"by {c.by}", c.summary and f"({c.summary})"])
        )

    return [Changed(s.record.time, told(s.record), s, is_commit) for s in changes if s.record.time]


def is_booked_for(work: Maintenance, names: list[str]) -> bool:
    return bool(named_in(" , ".join([work.name, *(work.devices or ()), *(work.groups or ())]), names))


async def router_changes(case: Case, router: Router, lead: timedelta) -> list[Changed]:
    window = around(case.ticket.window, lead)
    log = await log_of(case, router, ROUTER_LOG(limit=40, **window))
    made = [seen for seen in log if seen.record.kind == "change"]
    logged = [Changed(s.record.time, f"{router.name}: {s.record.message}", s) for s in made if s.record.time]
    own = items(await router.ask(COMMITS(**window))) if await router.ports() else []
    saved = await case.ask_archives(COMMITS(**window), [router.name])
    return logged + _described(own + saved, is_commit=True)


async def record_changes(case: Case, names: list[str], lead: timedelta) -> list[Changed]:
    found = items(await case.ask(RECORD_CHANGES(limit=50, **around(case.ticket.window, lead))))
    return _described(seen for seen in found if named_in(seen.record.target or "", names))


@check("recent changes", needs=[ROUTER_LOG, COMMITS, RECORD_CHANGES, COMMANDS, ACCOUNT_CHANGES, MAINTENANCE])
async def check_changes(case: Case) -> Survey:
    """What changed from an hour before the window, in every system that keeps changes, is given as notes.

    `recent-change`: something differs from [the last good sweep](questions.md#against-the-last-sweep).
    """
    window = around(case.ticket.window, _JUST_BEFORE)
    devices = [device.name for scope in case.scopes for device in scope.named]
    names = [*devices, *(router.name for router in case.routers), *filter(None, [case.site])]
    logs = await asyncio.gather(*(router_changes(case, router, _JUST_BEFORE) for router in case.routers))
    changes = [change for log in logs for change in log]
    others = await devices_on_the_path(case) if case.archives(COMMITS) else []
    changes += _described(await case.ask_archives(COMMITS(**window), others), is_commit=True)
    changes += await record_changes(case, names, _JUST_BEFORE) if names else []
    for answer in await case.ask_controllers(COMMANDS(**window)) if case.scopes else ():
        changes += _described(items(answer))
    if case.account and (owner := case.account.subscriber):
        answer = await case.ask_about(owner, ACCOUNT_CHANGES(subscriber=owner.record.id, **window))
        changes += _described(items(answer))
    notes = [each.text for each in sorted(changes, key=lambda each: each.time, reverse=True)[:_MAX_NOTES]]
    for seen in items(await case.ask(MAINTENANCE(**window))):
        work = seen.record
        if not work.recurring and is_booked_for(work, names):
            notes.append(f"Maintenance is booked for this time: {work.name}.")
    return Survey(notes=notes)
