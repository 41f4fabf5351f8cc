"""The routers of every platform as one network: what they said, and what could not be read."""

import asyncio
import copy
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self, Unpack

from netops_network.routed import RoutedGraph, vrf_of
from netops_network.tables import Answer, Provider, Seen, items
from netops_playbooks.case import Case
from netops_types import Claim
from netops_types.capabilities import (
    BGP_ROUTES,
    CONFIGURATION,
    FIREWALL,
    HOSTS,
    KERNEL_ROUTES,
    NEIGHBORS,
    OSPF_INTERFACES,
    PEERS,
    PING,
    ROUTER_PORTS,
    ROUTERS,
    ROUTES,
    Capability,
    CapabilityQuery,
)
from netops_types.facts import Device, Port, Record
from netops_types.queries import PingOptions
from netops_types.router_facts import ConfigSection, Probe, RouteEntry

_MAX_RECORDS = 500
# Of a run's 100. The rest are left for other playbooks, and for a model.
_MAX_CALLS = 76


def in_vrf(question: CapabilityQuery[Record], vrf: str | None) -> CapabilityQuery[Record]:
    """Only a server whose ports have VRFs is ever asked about one, so the others need not take the argument."""
    return replace(question, arguments={**question.arguments, "vrf": vrf}) if vrf else question


class RoutedNetwork:
    def __init__(self, case: Case) -> None:
        self._case = case
        # It reads counters before and after its probes, so nothing may be remembered for it.
        self._systems = [Provider(each.tools, each.server, each.gaps) for each in case.providers(ROUTERS)]
        # Of a device that two systems reach, the one that can log in is believed.
        self._systems.sort(key=lambda system: not system.has(PING))
        self._is_partial = False
        self._system_of: dict[str, Provider] = {}
        self._routes: dict[str, asyncio.Future[list[Answer[RouteEntry]]]] = {}
        self._sections: dict[str, list[Seen[ConfigSection]]] = {}
        self._unread: dict[str, set[str]] = {}
        self._calls = list(range(min(_MAX_CALLS, case.systems[0].tools.calls_left)))
        self._protocols_unread: set[str] = set()
        self.leaves: list[str] = []
        """Hosts and bridges. Only the view `with_hosts` has them among its routers."""
        self.pings_sent = 0
        self.walked: set[str] = set()
        self.blind_spots: list[str] = []
        self.silent: dict[str, Claim] = {}
        """The routers of the inventory that did not answer, with the proof."""
        self.not_asked: list[str] = []
        """Those that there was no time for. They may be well."""

    async def discover(self, *, only_its_own: bool = False) -> Self:
        """Of every router, or only of the case's own."""
        self._is_partial = only_its_own
        asked = (self._ports(system) for system in self._systems)
        ports: list[Seen[Port]] = []
        for system, answers in zip(self._systems, await asyncio.gather(*asked), strict=True):
            for answer in answers:
                new = [seen for seen in answer.items if seen.record.device not in self._system_of]
                ports += new
                self._system_of |= {seen.record.device: system for seen in new}
                for name in answer.listing.no_answer or ():
                    if name not in self._system_of:
                        proof = answer.header.shows(f"{name} could not be read.", "gaps", "no_answer")
                        self.silent[name] = proof
                self.not_asked += answer.listing.not_asked or ()
        self.silent = {name: proof for name, proof in self.silent.items() if name not in self._system_of}
        self.not_asked = [n for n in self.not_asked if n not in self._system_of and n not in self.silent]
        self.devices, self.peers, self.ospf, self.firewall, hosts = await asyncio.gather(
            self.of_all(ROUTERS()),
            self.of_all(PEERS()),
            self.of_all(OSPF_INTERFACES()),
            self.of_all(FIREWALL()),
            self.of_all(HOSTS()),
        )
        # A session in a VRF can be placed only if the VRF's ports are known.
        known = set(map(vrf_of, ports))
        placed = (s for s in self.peers if not s.record.vrf or (s.record.device, s.record.vrf) in known)
        self.sessions = [seen for seen in placed if seen.record.protocol == "bgp"]
        self.neighbours, self._every_port = hosts, ports
        self.leaves = [seen.record.name for seen in self.devices if self._is_a_leaf(seen.record, ports)]
        self.hosts = [seen for seen in hosts if seen.record.ip and seen.record.device not in self.leaves]
        ports = [port for port in ports if port.record.device not in self.leaves]
        self.map = RoutedGraph(ports, self.devices, self.peers, self.ospf, self.hosts)
        if len(self.map.distances(self.routers[:1])) < len(self.routers):  # addresses do not join them all
            able = [system for system in self._answering if system.has(NEIGHBORS) and self._spend_call()]
            asked_too = (NEIGHBORS(devices=self._routers_of(system), limit=_MAX_RECORDS) for system in able)
            heard = [
                await each.ask(question, has_fallback=True)
                for each, question in zip(able, asked_too, strict=True)
            ]
            self.map.add_neighbours(items(*heard))
        return self

    def _is_a_leaf(self, device: Device, ports: Sequence[Seen[Port]]) -> bool:
        """A switch or a radio with one address and no neighbour in any protocol routes for nobody."""
        if device.name not in self._system_of or device.kind in ("router", "gateway"):
            return False
        addressed = sum(seen.record.device == device.name and bool(seen.record.addresses) for seen in ports)
        has_peers = any(seen.record.device == device.name for seen in self.peers)
        return not self.has(device.name, PEERS) or (addressed < 2 and not has_peers)

    def _own(self, system: Provider, answer: Answer[Record] | None) -> Answer[Record] | None:
        """Without the rows of devices that another system reads."""

        def is_own(seen: Seen[Record]) -> bool:
            name = str(seen.fields.get("device") or seen.fields.get("name"))
            return self._system_of.get(name, system) is system

        return answer and replace(answer, items=list(filter(is_own, answer.items)))

    @property
    def routers(self) -> list[str]:
        return [name for name in self._system_of if name not in self.leaves]

    @property
    def calls_left(self) -> int:
        return len(self._calls)

    def with_hosts(self) -> Self:
        """The same network, tables and calls, with a graph in which a host is a router like any other."""
        whole = copy.copy(self)
        whole.leaves, whole.map = [], RoutedGraph(self._every_port, [], self.peers, self.ospf, self.hosts)
        return whole

    def has(self, device: str, capability: Capability[..., Any]) -> bool:
        return self._system_of[device].has(capability)

    def has_read_protocols(self, router: str) -> bool:
        """Only then does it mean anything that none of its sessions or adjacencies is at fault."""
        return router not in self._protocols_unread

    async def of_some(self, devices: Sequence[str], question: CapabilityQuery[Record]) -> list[Seen[Record]]:
        """In one call for each platform that has it."""
        able = (system for system in self._answering if system.has(question.capability))
        own = [(system, [name for name in devices if self._system_of.get(name) is system]) for system in able]
        answers = await asyncio.gather(
            *(self._ask(s, question.of_devices(names)) for s, names in own if names)
        )
        return [seen for answer in answers if answer for seen in answer.items]

    @property
    def unseen(self) -> list[str]:
        return [*self.silent, *self.not_asked]

    def has_ebgp_between(self, ends: Sequence[str]) -> bool:
        sessions = (seen.record for seen in self.sessions)
        return any(
            s.local_as != s.remote_as and {s.device, self.map.far_end(s)} == set(ends) for s in sessions
        )

    def stopped(self, router: str, daemon: str) -> Seen[Device] | None:
        for seen in self.devices:
            daemons = (seen.record.detail or {}).get("daemons")
            if seen.record.name == router and daemons is not None and daemon not in daemons:
                return seen
        return None

    async def of_all(self, question: CapabilityQuery[Record]) -> list[Seen[Record]]:
        """From every platform that has it."""
        able = [system for system in self._answering if system.has(question.capability)]
        answers = await asyncio.gather(*(self._ask(system, question) for system in able))
        return [seen for answer in answers if answer for seen in answer.items]

    async def of_one(self, router: str, question: CapabilityQuery[Record]) -> list[Seen[Record]] | None:
        system = self._system_of[router]
        if not (system.has(question.capability) and self._spend_call()):
            return None
        answer = await system.ask(question)
        if answer is None and question.capability is BGP_ROUTES:
            self._protocols_unread.add(router)
        return answer.items if answer else None

    async def ping(
        self,
        router: str,
        target: str,
        count: int = 3,
        *,
        vrf: str | None = None,
        **options: Unpack[PingOptions],
    ) -> Seen[Probe] | None:
        self.pings_sent += count
        question = PING(device=router, target=target, count=count, **options)
        found = await self.of_one(router, in_vrf(question, vrf))
        return found[0] if found and found[0].record.received is not None else None

    async def forwarding(self, destination: str) -> tuple[list[Answer[RouteEntry]], set[str]]:
        """What really forwards, and the routers whose tables could not be read."""

        async def read(system: Provider) -> Answer[RouteEntry] | None:
            capability = KERNEL_ROUTES if system.has(KERNEL_ROUTES) else ROUTES
            return await self._ask(system, capability(destination=destination))

        async def read_all() -> list[Answer[RouteEntry]]:
            answers = await asyncio.gather(*map(read, self._answering))
            for system, answer in zip(self._answering, answers, strict=True):
                own = self._routers_of(system)
                if answer is None:
                    unread.update(own)
                    continue
                for gap in answer.gaps:
                    if gap.kind == "omitted":
                        unread.update(set(own) - {seen.record.device for seen in answer.items[:-1]})
                    elif gap.device:
                        unread.add(gap.device)
                    elif gap.kind == "bad_row":  # it may be any router's
                        unread.update(own)
            return [answer for answer in answers if answer]

        unread = self._unread.setdefault(destination, set())
        if destination not in self._routes:
            self._routes[destination] = asyncio.ensure_future(read_all())
        return await self._routes[destination], unread

    async def configuration(self, routers: Iterable[str]) -> list[Seen[ConfigSection]]:
        """Only of routers with a kernel table, whose configuration is in FRR's words."""
        wanted = [name for name in dict.fromkeys(routers) if name in self._system_of]
        for system in (system for system in self._answering if system.has(KERNEL_ROUTES)):
            new = [name for name in wanted if self._system_of[name] is system and name not in self._sections]
            answer = await self._ask(system, CONFIGURATION(devices=new)) if new else None
            for seen in items(answer):
                self._sections.setdefault(seen.record.device, []).append(seen)
        return [seen for name in wanted for seen in self._sections.get(name, ())]

    async def _ports(self, system: Provider) -> list[Answer[Port]]:
        """In a large inventory, the case's own routers must not wait behind the others."""
        routers = self._case.named_routers or self._case.routers
        own = [each.name for each in routers if each.system.server == system.server]
        asked = [] if self._is_partial else [self._ask(system, ROUTER_PORTS())]
        if own and (self._is_partial or not await self._case.can_read_every_router()) and self._spend_call():
            # If none of them answers, the question to all says so.
            asked.insert(0, system.ask(ROUTER_PORTS(devices=own, limit=_MAX_RECORDS), has_fallback=True))
        return [answer for answer in await asyncio.gather(*asked) if answer]

    @property
    def _answering(self) -> list[Provider]:
        return [system for system in self._systems if self._routers_of(system)]

    def _routers_of(self, system: Provider) -> list[str]:
        return [name for name, its in self._system_of.items() if its is system]

    def _spend_call(self) -> bool:
        if not self.calls_left:
            self.blind_spots.append("all that it would have, for lack of tool calls")
            return False
        self._calls.pop()
        return True

    async def _ask(self, system: Provider, question: CapabilityQuery[Record]) -> Answer[Record] | None:
        if not self._spend_call():
            return None
        if self.unseen or self._is_partial:  # each would cost its timeout again
            question = question.of_devices(self._routers_of(system))
        answer = self._own(system, await system.ask(question.at_most(_MAX_RECORDS)))
        is_partial = answer is None or not answer.is_whole
        if is_partial and question.capability in (PEERS, OSPF_INTERFACES):
            named = [gap.device for gap in answer.gaps if gap.device] if answer else []
            self._protocols_unread.update(named or self._routers_of(system))
        if is_partial and question.capability is not HOSTS:  # no conclusion rests on an entry's absence
            self.blind_spots.append(f"all of {system.server}'s {question.capability.name.replace('_', ' ')}")
        return answer
