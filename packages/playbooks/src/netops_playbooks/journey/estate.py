"""Every host, bridge and router: their tables, each read once, and probes from them."""

import asyncio
from collections.abc import Iterable
from datetime import timedelta
from ipaddress import ip_address
from typing import Any

from netops_network.graph import Address, addresses_of
from netops_network.tables import Seen
from netops_playbooks.case import Case
from netops_playbooks.checks.history import around
from netops_playbooks.journey.flow import Flow
from netops_playbooks.paths.ends import End
from netops_playbooks.paths.routers import RoutedNetwork
from netops_playbooks.paths.walk import walk_to
from netops_types.capabilities import (
    CONNECT,
    FETCH,
    RESOLVE,
    ROUTER_LOG,
    SOCKETS,
    Capability,
    CapabilityQuery,
)
from netops_types.facts import Event, Port, Record
from netops_types.host_facts import HttpProbe, NameProbe, Socket, TcpProbe
from netops_types.ticket import NamedService


class Estate:
    def __init__(self, case: Case, routed: RoutedNetwork) -> None:
        self.ticket, self.routed, self.network = case.ticket, routed, routed.with_hosts()
        self.map = self.network.map
        self._tables: dict[tuple[str, str], list[Seen[Any]]] = {}
        bridged = {port.record.device for port in self.map.ports.values() if port.record.bridge}
        self.hosts = [name for name in routed.leaves if name not in bridged or self._is_a_host(name)]

    def _is_a_host(self, name: str) -> bool:
        return any(seen.record.name == name and seen.record.kind == "host" for seen in self.network.devices)

    async def read(self, capability: Capability[..., Record], devices: Iterable[str]) -> list[Seen[Record]]:
        wanted = [name for name in dict.fromkeys(devices) if name in self.network.routers]
        new = [name for name in wanted if (capability.name, name) not in self._tables]
        found = await self.network.of_some(new, capability())
        for name in new:
            self._tables[capability.name, name] = [seen for seen in found if seen.fields["device"] == name]
        return [seen for name in wanted for seen in self._tables[capability.name, name]]

    def ports_of(self, device: str) -> list[Seen[Port]]:
        """Those that may carry its traffic. The one by which we log in does only if there is no other."""
        own = [p for (name, _), p in self.map.ports.items() if name == device and p.record.port != "lo"]
        own = [port for port in own if not port.record.bridge and (port.record.mac or port.record.addresses)]
        login = {seen.record.ip for seen in self.network.devices if seen.record.name == device}
        others = [port for port in own if login.isdisjoint(str(each.ip) for each in addresses_of(port))]
        used = [port for port in others if port.record.addresses or port.record.packets]
        return sorted(used or own, key=lambda port: (not port.record.addresses, -(port.record.packets or 0)))

    def addresses(self, device: str, version: int) -> list[Address]:
        every = (own for port in self.ports_of(device) for own in addresses_of(port))
        return [own for own in every if own.version == version and not own.ip.is_link_local]

    def has_a_lease(self, host: str) -> bool:
        return any("." in address for port in self.ports_of(host) for address in port.record.leased or ())

    def address_of(self, device: str, version: int) -> str | None:
        if device not in self.routed.leaves:
            return self.routed.map.address_of(device, version)
        return next((str(own.ip) for own in self.addresses(device, version)), None)

    async def source_address(self, flow: Flow) -> str | None:
        """Of a host with several ports, that on the port by which it sends."""
        if flow.source in self.routed.leaves and len(self.addresses(flow.source, flow.version)) > 1:
            route = (await walk_to(self.network, None, End(None, flow.address))).best.get(flow.source)
            used = {hop.interface for hop in (route and route.record.next_hops) or ()}
            ports = (port for port in self.ports_of(flow.source) if port.record.port in used)
            for own in (own for port in ports for own in addresses_of(port) if own.version == flow.version):
                return str(own.ip)
        return self.address_of(flow.source, flow.version)

    def neighbours_of(self, host: str) -> list[str]:
        """The other hosts, those of its own network first."""
        near = {edge.peer for edge in self.map.at(host)}
        return sorted((name for name in self.hosts if name != host), key=lambda name: name not in near)

    async def listener(self, device: str, flow: Flow) -> tuple[Seen[Socket] | None, list[Seen[Socket]]]:
        """The socket that would take the flow, and all that the device has."""
        sockets = await self.read(SOCKETS, [device])

        # A program that has a socket of its own for IPv4 takes none on that for IPv6.
        has_ipv4 = any("." in seen.record.address for seen in sockets if seen.record.port == flow.port)
        wildcards = ("*", "::") if flow.version == 6 else ("*", "0.0.0.0", *([] if has_ipv4 else ["::"]))

        def takes(socket: Socket) -> bool:
            is_any = socket.address in wildcards
            is_its_port = (socket.protocol, socket.port) == (flow.protocol, flow.port)
            return is_its_port and (is_any or socket.address.partition("%")[0] == flow.address)

        return next((seen for seen in sockets if takes(seen.record)), None), sockets

    async def log_lines(self, devices: list[str], containing: str | None = None) -> list[Seen[Event]]:
        question = ROUTER_LOG(containing=containing, **around(self.ticket.window, timedelta(0)))
        return await self.network.of_some(devices, question)

    async def logged_of_our_probes(self, device: str) -> list[Seen[Event]]:
        """They come after the ticket's window."""
        now = self.ticket.received_at
        since, until = ((now + timedelta(minutes=each)).isoformat(timespec="seconds") for each in (-5, 5))
        return await self.network.of_some([device], ROUTER_LOG(since=since, until=until))

    async def resolve(
        self, device: str, name: str, resolver: str | None = None, version: int = 4
    ) -> Seen[NameProbe] | None:
        question = RESOLVE(device=device, name=name, resolver=resolver, type="A" if version == 4 else "AAAA")
        return await self._probe(device, question)

    async def connect(self, flow: Flow, count: int) -> Seen[TcpProbe] | None:
        question = CONNECT(device=flow.source, target=flow.address, port=flow.port or 0, count=count)
        return await self._probe(flow.source, question)

    async def fetch(self, flow: Flow) -> Seen[HttpProbe] | None:
        target, pinned = (flow.name, flow.address) if flow.name else (flow.address, None)
        is_tls = flow.scheme == "https"
        question = FETCH(device=flow.source, target=target, port=flow.port or 80, tls=is_tls, address=pinned)
        return await self._probe(flow.source, question)

    async def open(self, source: str, service: NamedService) -> Seen[HttpProbe] | None:
        is_tls = service.scheme == "https"
        return await self._probe(
            source, FETCH(device=source, target=service.host, port=service.port or 80, tls=is_tls)
        )

    async def gets_through(self, *flows: Flow) -> list[bool | None]:
        """By a short probe of each flow's own kind. None where none could be sent."""

        async def attempt(flow: Flow) -> bool | None:
            if flow.protocol == "tcp":
                connection = await self.connect(flow, 3)
                return connection and connection.record.connected > 0
            if flow.protocol == "udp" and flow.name:
                answer = await self.resolve(flow.source, flow.name, flow.address)
                return answer and answer.record.result not in ("timeout", "unreachable")
            ping = await self.network.ping(flow.source, flow.address)
            return ping and bool(ping.record.received)

        return list(await asyncio.gather(*map(attempt, flows)))

    async def _probe(self, device: str, question: CapabilityQuery[Record]) -> Seen[Record] | None:
        found = await self.network.of_one(device, question)
        if not found:
            self.network.blind_spots.append(f"what {device} gets from a {question.capability.name} probe")
        return found[0] if found else None


def is_loopback(address: str) -> bool:
    return address != "*" and ip_address(address.partition("%")[0]).is_loopback
