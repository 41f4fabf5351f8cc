"""What a ticket is about in every system, and the way to ask them."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Unpack

from netops_context.devices import search_text
from netops_network.identity import find_port
from netops_network.tables import Answer, Provider, Seen, ask_every, items
from netops_playbooks.findings import Survey, Unsettled
from netops_playbooks.scope import Scope, Subject
from netops_text.names import is_mac
from netops_types import CauseKind, IncidentClass
from netops_types.capabilities import (
    PEERS,
    PING,
    PLANNED_SITES,
    POOLS,
    RADIO_LINKS,
    ROUTER_PORTS,
    ROUTERS,
    SITES,
    SOCKETS,
    Capability,
    CapabilityQuery,
)
from netops_types.facts import Device, Port, Record, Site
from netops_types.queries import PingOptions
from netops_types.records import PastSweep
from netops_types.router_facts import Probe
from netops_types.subscriber_facts import Service, Session, Subscriber
from netops_types.ticket import Ticket
from netops_types.tools import DEVICES_AT_ONCE

_MAX_PORTS = 200


@dataclass(frozen=True)
class Router:
    system: Provider
    device: Device
    doubt: str | None = None
    """Set if its site has several, since a fault on it may be on a spare."""

    @property
    def name(self) -> str:
        return self.device.name

    @property
    def is_a_site_gateway(self) -> bool:
        """Its platform hands out leases, and is not Linux, which may be anything."""
        return self.system.has(POOLS) and not self.system.has(SOCKETS)

    @property
    def is_only_polled(self) -> bool:
        """The inventory does not say what it is: a radio, an OLT, a UPS, a switch or a router."""
        return self.system.has(RADIO_LINKS) and not self.system.has(PING)

    async def ask(self, question: CapabilityQuery[Record]) -> Answer[Record] | None:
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

    def step(self, advice: str, action: str, **values: object) -> str:
        """The advice, with its platform's command. A name that would need quoting is never put into one."""
        tool = self.system.tool(ROUTERS)
        template = tool and tool.commands.get(action)
        if not (template and all(re.fullmatch(r"\w[\w./:-]*", str(value)) for value in values.values())):
            return advice
        return f"{advice} On {self.name}: {template.format(**values)}"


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
    systems: list[Provider]
    is_a_guess: bool = False
    """The ticket does not name this site. It gets a quick look, which earns no all-clear."""
    is_one_of_many: bool = False
    site: str | None = None
    other_sites: list[Scope] = field(default_factory=list)
    """If the ticket names several. Each is then a case of its own."""
    unplaced: Unsettled | None = None
    """Why no site was found."""
    subject: Subject = field(default_factory=Subject)
    now: datetime | None = None
    """By the site's controller."""
    scopes: list[Scope] = field(default_factory=list)
    """The site as each controller has them."""
    planned_scopes: list[Scope] = field(default_factory=list)
    """The site as each source of truth has it."""
    routers: list[Router] = field(default_factory=list)
    named_routers: list[Router] = field(default_factory=list)
    equipment: list[Router] = field(default_factory=list)
    """What is only polled, at the site or by name. None is taken for the site's gateway."""
    account: Account | None = None
    doubts: list[str] = field(default_factory=list)
    """Why the site or the subscriber may not be the one that the ticket means."""
    questions: list[str] = field(default_factory=list)
    """What the ticket names, and no system could settle."""
    sweeps: Sequence[PastSweep] = ()
    """Newest first."""
    presets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Those that offer each capability, enabled or not."""

    @property
    def planned_site(self) -> Site | None:
        return self.planned_scopes[0].site if self.planned_scopes else None

    @property
    def ends(self) -> int:
        """How many routers and IP addresses the ticket names."""
        return len(self.named_routers) + sum(not is_mac(address) for address in self.ticket.addresses)

    @property
    def serves_clients(self) -> bool:
        """A router that serves no site has only paths through it."""
        has_pools = self.ends < 2 and any(router.is_a_site_gateway for router in self.routers)
        return bool(self.scopes or self.account or has_pools or (self.site and not self.named_routers))

    @property
    def is_about_hosts(self) -> bool:
        """It names a host of the inventory, or a name that one can try; or there is nothing else to be about."""
        hosts = [system for system in self.providers(SOCKETS) if not system.has(PEERS)]
        if any(each.system in hosts for each in self.named_routers):
            return True
        if self.account or self.subject.named:
            return False
        can_try = hosts or (self.providers(SOCKETS) and not self.scopes)
        return bool((self.ticket.path.services and can_try) or (hosts and not self.with_sites))

    @property
    def with_sites(self) -> list[Provider]:
        return self.providers(SITES) + self.providers(PLANNED_SITES)

    def providers(self, capability: Capability[..., Any]) -> list[Provider]:
        return [system for system in self.systems if system.has(capability)]

    def archives(self, capability: Capability[..., Any]) -> list[Provider]:
        """Those that only keep the history of devices, such as a log collector, and reach none themselves."""
        return [each for each in self.providers(capability) if not (each.has(ROUTERS) or each.has(SITES))]

    async def ask_archives(self, question: CapabilityQuery[Record], devices: list[str]) -> list[Seen[Record]]:
        """An archive need not know the devices."""
        able = self.archives(question.capability) if devices else []
        asked = (each.ask(question.of_devices(devices), has_fallback=True) for each in able)
        return items(*await asyncio.gather(*asked))

    @property
    def has_silent_controller(self) -> bool:
        return any(system.is_silent for system in self.providers(SITES))

    async def ask(
        self, question: CapabilityQuery[Record], *, fallback: CapabilityQuery[Record] | None = None
    ) -> Answer[Record] | None:
        """From every system that has the capability. `fallback` is for those that cannot answer."""
        return await ask_every(((each, question) for each in self.providers(question.capability)), fallback)

    async def ask_about(self, seen: Seen[Any], question: CapabilityQuery[Record]) -> Answer[Record] | None:
        """From the system that gave this record, since in any other its ids mean something else."""
        able = self.providers(question.capability)
        own = [system for system in able if system.server == seen.server]
        return await ask_every((system, question) for system in own or able)

    async def ask_records(self, question: CapabilityQuery[Record]) -> Answer[Record] | None:
        """About the site, from each source of truth that has it."""
        able = (scope for scope in self.planned_scopes if scope.system.has(question.capability))
        return await ask_every((scope.system, question.at_site(scope.site.id)) for scope in able)

    async def ask_controllers(self, question: CapabilityQuery[Record]) -> list[Answer[Record] | None]:
        """About the site, or with none about everything, from each controller that has the capability."""
        if self.scopes or self.site:
            asked = [(s.system, s.site.id) for s in self.scopes if s.system.has(question.capability)]
        else:
            asked = [(system, "") for system in self.providers(question.capability)]
        return await asyncio.gather(*(system.ask(question.at_site(site)) for system, site in asked))

    async def find_routers(self, text: str, limit: int = 0) -> list[Router]:
        """Those that the text names, then those of the sites that it names. None is contacted."""
        able = self.providers(ROUTERS)
        answers = await asyncio.gather(
            *(system.ask(ROUTERS(text=search_text(text), limit=limit)) for system in able)
        )
        found = [Router(each, s.record) for each, a in zip(able, answers, strict=True) for s in items(a)]
        # Two servers may share one inventory, and a login tells more than polling does.
        found.sort(key=lambda router: not router.is_only_polled)
        distinct = {(router.name, router.device.site): router for router in found}
        return sorted(distinct.values(), key=lambda router: router.device.match != "exact")

    async def routers_named(self, text: str) -> list[Router]:
        return [router for router in await self.find_routers(text) if router.device.match == "exact"]

    async def can_read_every_router(self) -> bool:
        question = ROUTERS(text=search_text(self.ticket.complaint))
        found = [await system.ask(question) for system in self.providers(ROUTERS)]
        return all((a.listing.counts or {}).get("in_inventory", 0) <= DEVICES_AT_ONCE for a in found if a)


Examine = Callable[[Case], Awaitable[Survey | None]]
# The steps of an examination, in order. "network" is for "everything is green, and there is no internet".
Stage = Literal[
    "subscriber",
    "devices",
    "access",
    "controller",
    "network",
    "upstream",
    "quality",
    "equipment",
    "path",
    "audit",
]
# What a complaint may depend on. An all-clear needs a check that saw each to be well.
Part = Literal["devices", "internet", "load", "account", "client", "logins", "controller", "path"]


@dataclass(frozen=True, eq=False)
class Check:
    run: Examine
    """Gives None when the case offers it nothing to look at."""
    about: str
    needs: Sequence[Capability[..., Any]]
    """It must have one of these."""
    stage: Stage | None
    covers: Sequence[Part]
    topics: Sequence[IncidentClass]
    """A ticket that speaks of one of these has it run first, whatever anybody suffers."""
    looks_behind: Collection[CauseKind]
    """It may find the cause of another check's finding of these kinds."""
    at_each_router: bool
    """It runs once for each of the case's routers, and sees only that one."""


def check(
    about: str,
    *,
    needs: Sequence[Capability[..., Any]],
    stage: Stage | None = None,
    covers: Sequence[Part] = (),
    topics: Sequence[IncidentClass] = (),
    looks_behind: Collection[CauseKind] = (),
    at_each_router: bool = False,
) -> Callable[[Examine], Check]:
    """Declare a check, and when it runs. `catalogue` finds every one in `checks/`."""
    return lambda run: Check(run, about, needs, stage, covers, topics, looks_behind, at_each_router)
