"""The routers of every platform as one network: who has which address, and which ports face each other."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence
from ipaddress import ip_address, ip_interface
from itertools import combinations
from typing import Any

from netops_playbooks.records import Seen, System
from netops_types.facts import Port, Record

_MAX_RECORDS = 500
Link = tuple[Seen[Port], Seen[Port]]


class Network:
    def __init__(self, systems: Sequence[System]) -> None:
        self._systems = systems
        self.blind_spots: list[str] = []
        self.notes: list[str] = []
        self.has_every_route = True
        self.ports: dict[tuple[str, str], Seen[Port]] = {}
        self.links: list[Link] = []
        self._owners: dict[str, Seen[Port]] = {}
        self._system_of: dict[str, System] = {}

    async def discover(self) -> None:
        subnets: defaultdict[object, list[Seen[Port]]] = defaultdict(list)
        answers = await asyncio.gather(*(self._ask(system, "router_ports", Port) for system in self._systems))
        for system, found in zip(self._systems, answers, strict=True):
            for seen in found:
                self.ports[seen.record.device, str(seen.record.port)] = seen
                self._system_of[seen.record.device] = system
                for address in map(ip_interface, seen.record.addresses or ()):
                    self._owners[str(address.ip)] = seen
                    subnets[address.network].append(seen)
        pairs = (pair for ports in subnets.values() for pair in combinations(ports, 2))
        self.links = [(near, far) for near, far in pairs if near.record.device != far.record.device]

    @property
    def routers(self) -> list[str]:
        return list(self._system_of)

    def port_with(self, address: str | None) -> Seen[Port] | None:
        return self._owners.get(address or "")

    def owner(self, address: str | None) -> str | None:
        port = self.port_with(address)
        return port.record.device if port else None

    def attached_to(self, address: str) -> str | None:
        """The router that has the address, or has a port on its network."""
        near = (
            seen.record.device
            for seen in self.ports.values()
            if any(ip_address(address) in ip_interface(own).network for own in seen.record.addresses or ())
        )
        return self.owner(address) or next(near, None)

    def address_of(self, router: str) -> str | None:
        """Its loopback, if it has one."""
        own = [
            ip_interface(a)
            for (name, _), seen in self.ports.items()
            if name == router
            for a in seen.record.addresses or ()
        ]
        own.sort(key=lambda address: (address.version, address.network.num_addresses))
        return str(own[0].ip) if own else None

    async def of_all(self, capability: str, kind: type[Record], **arguments: Any) -> list[Seen[Record]]:
        """From every platform that has it."""
        able = [system for system in self._systems if system.has(capability)]
        answers = await asyncio.gather(*(self._ask(system, capability, kind, **arguments) for system in able))
        return [seen for found in answers for seen in found]

    async def forwarding(self, kind: type[Record], destination: str) -> list[Seen[Record]]:
        """What really forwards: the kernel's routes, on a platform that keeps them apart."""
        asked = (
            self._ask(
                system,
                "kernel_routes" if system.has("kernel_routes") else "routes",
                kind,
                destination=destination,
            )
            for system in self._systems
        )
        routes = [seen for found in await asyncio.gather(*asked) for seen in found]
        self.has_every_route = not any(spot.endswith("routes") for spot in self.blind_spots)
        return routes

    async def of_one(
        self, router: str, capability: str, kind: type[Record], /, **arguments: Any
    ) -> list[Seen[Record]] | None:
        system = self._system_of[router]
        answer = await system.ask(capability, kind, **arguments) if system.has(capability) else None
        return answer.items if answer else None

    async def _ask(
        self, system: System, capability: str, kind: type[Record], **arguments: Any
    ) -> list[Seen[Record]]:
        answer = await system.ask(capability, kind, limit=_MAX_RECORDS, **arguments)
        if answer is None or answer.listing.gaps or answer.listing.omitted:
            self.blind_spots.append(f"all of {system.server}'s {capability.replace('_', ' ')}")
        if answer and answer.listing.note:
            self.notes.append(answer.listing.note)
        return answer.items if answer else []
