"""What a ticket is about in every system, and the way to ask them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, Unpack

from netops_network.identity import find_port
from netops_network.tables import Answer, Seen, System, ask_every, items
from netops_playbooks.findings import Survey
from netops_playbooks.scope import Scope, search_text
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import PING, ROUTER_PORTS, ROUTERS, SITES, Capability, Question
from netops_types.facts import Device, Port, Record, Site
from netops_types.queries import PingOptions
from netops_types.router_facts import Probe
from netops_types.subscriber_facts import Service, Session, Subscriber
from netops_types.ticket import Ticket

_MAX_PORTS = 200


@dataclass(frozen=True)
class Router:
    system: System
    device: Device

    @property
    def name(self) -> str:
        return self.device.name

    async def ask(self, question: Question[Record]) -> Answer[Record] | None:
        if not self.system.has(question.capability):
            return None
        return await self.system.ask(question.of_devices([self.name]))

    async def ports(self) -> dict[str, Seen[Port]]:
        """Empty if it does not answer."""
        return {str(seen.record.port): seen for seen in items(await self.ask(ROUTER_PORTS(limit=_MAX_PORTS)))}

    async def port(self, name: str) -> Seen[Port] | None:
        """The port that another system calls by this name."""
        answer = await self.ask(ROUTER_PORTS(ports=[name]))
        if answer is None:
            return None
        return answer.items[0] if answer.items else find_port(name, await self.ports())

    async def ping(self, target: str, count: int, **options: Unpack[PingOptions]) -> Seen[Probe] | None:
        answer = await self.system.ask(PING(device=self.name, target=target, count=count, **options))
        return next((seen for seen in items(answer) if seen.record.received is not None), None)


@dataclass
class Account:
    """A subscriber, as far as the systems know them."""

    subscriber: Seen[Subscriber] | None = None
    service: Seen[Service] | None = None
    username: str | None = None
    session: Seen[Session] | None = None

    @property
    def label(self) -> str:
        """What to blame. Never the person's name."""
        known = self.subscriber.record if self.subscriber else None
        return (known and known.account) or self.username or (known.id if known else "")

    @property
    def macs(self) -> set[str]:
        on_record = self.service.record.macs if self.service else None
        return set(filter(None, [self.session and self.session.record.mac, *(on_record or ())]))


@dataclass
class Case:
    ticket: Ticket
    systems: list[System]
    site: str | None = None
    """None when the ticket is about no site, or several."""
    scopes: list[Scope] = field(default_factory=list)
    """The sites as each controller has them."""
    planned_scopes: list[Scope] = field(default_factory=list)
    """The site as each source of truth has it."""
    routers: list[Router] = field(default_factory=list)
    router_doubt: str | None = None
    """Set if the site has several, since a fault on one of them may be on a spare."""
    account: Account | None = None
    doubts: list[str] = field(default_factory=list)
    """Why the subscriber may not be the one that the ticket means."""
    questions: list[str] = field(default_factory=list)
    """What the ticket names, and no system could settle."""

    @property
    def planned_site(self) -> Site | None:
        return self.planned_scopes[0].site if self.planned_scopes else None

    def providers(self, capability: Capability[..., Any]) -> list[System]:
        return [system for system in self.systems if system.has(capability)]

    @property
    def has_silent_controller(self) -> bool:
        return any(system.is_silent for system in self.providers(SITES))

    async def ask(
        self, question: Question[Record], *, fallback: Question[Record] | None = None
    ) -> Answer[Record] | None:
        """From every system that has the capability. `fallback` is for those that cannot answer."""
        return await ask_every(
            ((system, question) for system in self.providers(question.capability)), fallback
        )

    async def ask_about(self, seen: Seen[Any], question: Question[Record]) -> Answer[Record] | None:
        """From the system that gave this record, since in any other its ids mean something else."""
        able = self.providers(question.capability)
        own = [system for system in able if system.server == seen.server]
        return await ask_every((system, question) for system in own or able)

    async def ask_records(self, question: Question[Record]) -> Answer[Record] | None:
        """About the site, from each source of truth that has it."""
        able = (scope for scope in self.planned_scopes if scope.system.has(question.capability))
        return await ask_every((scope.system, question.at_site(scope.site.id)) for scope in able)

    async def ask_controllers(self, question: Question[Record]) -> list[Answer[Record] | None]:
        """About the site, or with none about everything, from each controller that has the capability."""
        if self.scopes or self.site:
            asked = [(s.system, s.site.id) for s in self.scopes if s.system.has(question.capability)]
        else:
            asked = [(system, "") for system in self.providers(question.capability)]
        return await asyncio.gather(*(system.ask(question.at_site(site)) for system, site in asked))

    async def find_routers(self, text: str) -> list[Router]:
        """Those that the text names, then those of the sites that it names. None is contacted."""
        able = self.providers(ROUTERS)
        answers = await asyncio.gather(*(system.ask(ROUTERS(text=search_text(text))) for system in able))
        found = [
            Router(system, seen.record)
            for system, answer in zip(able, answers, strict=True)
            for seen in items(answer)
        ]
        return sorted(found, key=lambda router: router.device.match != "exact")


Examine = Callable[[Case], Awaitable[Survey | None]]
# The steps of an examination. "network" is for "everything is green, and there is no internet".
Stage = Literal["subscriber", "devices", "network", "speed", "audit"]


@dataclass(frozen=True)
class Check:
    run: Examine
    """Gives None when the case offers it nothing to look at."""
    about: str
    needs: tuple[Capability[..., Any], ...]
    """Capabilities, of which it must have one."""
    reads: tuple[Capability[..., Any], ...]
    """The others that it uses."""
    stage: Stage | None
    topics: tuple[IncidentClass, ...]
    """A ticket that speaks of one of these asks for it, whatever anybody suffers."""
    looks_behind: frozenset[CauseKind]
    """It may find the cause of another check's finding of these kinds."""
    at_each_router: bool
    """It runs once for each of the case's routers, and sees only that one."""


def check(
    about: str,
    *,
    needs: Iterable[Capability[..., Any]],
    reads: Iterable[Capability[..., Any]] = (),
    stage: Stage | None = None,
    topics: Iterable[IncidentClass] = (),
    looks_behind: Iterable[CauseKind] = (),
    at_each_router: bool = False,
) -> Callable[[Examine], Check]:
    """Declare a check, and when it runs. `catalogue` finds every one in `checks/`."""
    return partial(
        Check,
        about=about,
        needs=tuple(needs),
        reads=tuple(reads),
        stage=stage,
        topics=tuple(topics),
        looks_behind=frozenset(looks_behind),
        at_each_router=at_each_router,
    )
