"""Delivering results, at least once each. Every target has its own loop, so a dead one delays no other."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

import httpx2
import structlog
from sqlalchemy import ColumnElement, and_, select

from netops_config.servers import expand
from netops_config.settings import Settings
from netops_config.variables import check_url
from netops_service.archive import Archive
from netops_service.clock import has_come
from netops_service.database import Database
from netops_service.intake import digest
from netops_service.messages import message
from netops_service.tables import investigations, outbox
from netops_service.views import UNFINISHED, Investigation
from netops_service.waiting import Bell, patiently, wait_for
from netops_types import UsageError

GIVE_UP_AFTER_S = 24 * 3600
_TIMEOUT_S, _LONGEST_WAIT_S = 15, 300

log = structlog.get_logger()


@dataclass(frozen=True)
class Recipient:
    name: str
    kind: str
    url: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)


def targets_of(settings: Settings) -> list[Recipient]:
    """Raises UsageError."""
    targets = []
    for given in settings.service.notify:
        name = given.name or given.kind
        user = f"service.notify '{name}'"
        url = expand(given.url, user, settings).strip()
        check_url(url, f"{settings.file}: the url of {user}")
        headers = {header: expand(value, user, settings).strip() for header, value in given.headers.items()}
        if not all(text.isascii() and text.isprintable() for text in (url, *headers, *headers.values())):
            raise UsageError(
                f"{settings.file}: {user} has a character that no URL or header has. Copy it again."
            )
        targets.append(Recipient(name, given.kind, url, headers))
    return targets


class Outbox:
    def __init__(self, database: Database, archive: Archive, bell: Bell, public_url: str | None) -> None:
        self._database, self._archive, self._bell, self._public_url = database, archive, bell, public_url

    async def deliver_to(self, target: Recipient) -> None:
        """Until it is cancelled."""
        async with httpx2.AsyncClient(headers=target.headers, timeout=None) as client:
            while True:
                news = self._bell.next_ring
                if due := await patiently(self._next, target.name):
                    await self._deliver(client, target, due)
                else:
                    await wait_for(news)

    def drop_the_old(self, targets: list[Recipient]) -> None:
        """Also what is for a target that the configuration no longer has."""
        ended = select(investigations.c.finished_at).where(investigations.c.id == outbox.c.investigation_id)
        # Each is tried at least once, however long the service was down.
        old = (ended.scalar_subquery() < time.time() - GIVE_UP_AFTER_S) & (
            (outbox.c.attempts > 0) | outbox.c.target.not_in([target.name for target in targets])
        )
        with self._database.writing() as connection:
            for row in connection.execute(outbox.delete().where(old).returning(outbox)).all():
                log.error("service.delivery_abandoned", id=row.investigation_id, target=row.target)

    async def _deliver(self, client: httpx2.AsyncClient, target: Recipient, due: Any) -> None:
        id, was_the_last = due.investigation_id, False
        try:
            found = await patiently(self._archive.get, id)
            was_the_last = found.state not in UNFINISHED
            problem, pause_s = await self._send(client, target, found)
        except Exception as error:  # noqa: BLE001 - one result that cannot be read must not end the service
            problem, pause_s = type(error).__name__, 0  # its text may hold the URL, which is a secret
        if problem is None:
            await (patiently(self._forget, due) if was_the_last else patiently(self._reschedule, due, None))
            return
        wait_s = max(pause_s, min(2 ** min(due.attempts, 10), _LONGEST_WAIT_S))
        log.warning("service.delivery_failed", id=id, target=target.name, reason=problem, retry_in_s=wait_s)
        await patiently(self._reschedule, due, time.time() + wait_s)
        await asyncio.sleep(pause_s)  # a rate limit is the target's, and not this message's

    async def _send(
        self, client: httpx2.AsyncClient, target: Recipient, found: Investigation
    ) -> tuple[str | None, int]:
        """Why it was refused, if it was, and the seconds that the target asks us to wait."""
        if target.kind != "webhook" and found.superseded_by and found.status != "diagnosed":
            return None, 0  # in a chat, the last message passes for the latest word
        link = self._public_url and f"{self._public_url.rstrip('/')}/investigations/{found.id}"
        # A receiver that drops repeats must not drop the update.
        key = f"{found.id}-preliminary-{digest(found.summary)[:8]}" if found.preliminary else found.id
        body = message(target.kind, found, link)
        # Streamed, so that the reply's body is never read.
        request = client.stream("POST", target.url, json=body, headers={"Idempotency-Key": key})
        async with asyncio.timeout(_TIMEOUT_S), request as reply:
            if reply.is_success:
                return None, 0
            asked = reply.headers.get("retry-after", "")
            return f"HTTP {reply.status_code}", min(int(asked), _LONGEST_WAIT_S) if asked.isdecimal() else 0

    def _next(self, target: str) -> Any:
        is_fresh = (outbox.c.attempts == 0) & outbox.c.due_at.is_not(None)
        is_due = is_fresh | has_come(outbox.c.due_at, _LONGEST_WAIT_S)
        query = outbox.select().where(outbox.c.target == target, is_due)
        with self._database.reading() as connection:
            # Fresh results go before those that keep being refused.
            return connection.execute(query.order_by(outbox.c.attempts, outbox.c.due_at).limit(1)).first()

    def _reschedule(self, due: Any, due_at: float | None) -> None:
        """Unless a newer answer has come meanwhile, which is due at once."""
        unchanged = outbox.update().where(_row_of(due), outbox.c.due_at == due.due_at)
        with self._database.writing() as connection:
            connection.execute(unchanged.values(due_at=due_at, attempts=outbox.c.attempts + 1))

    def _forget(self, due: Any) -> None:
        with self._database.writing() as connection:
            connection.execute(outbox.delete().where(_row_of(due)))


def _row_of(due: Any) -> ColumnElement[bool]:
    return and_(outbox.c.investigation_id == due.investigation_id, outbox.c.target == due.target)
