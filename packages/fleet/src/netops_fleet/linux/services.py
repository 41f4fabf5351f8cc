"""The tools that read DHCP and DNS on a Linux device, as a client and as a server."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from netops_fleet.kit import FleetError
from netops_fleet.kit.device_queries import HostQuery
from netops_fleet.kit.errors import MISREAD
from netops_fleet.kit.getters import UnreadPart, getter
from netops_fleet.kit.logs import holds
from netops_fleet.kit.queries import OfDevices
from netops_fleet.linux import bind, commands, dhcpd, dnsmasq, held_leases, kea, links, names, nginx, unbound
from netops_fleet.linux.daemons import Daemon, running
from netops_fleet.linux.queries import RecordQuery
from netops_fleet.linux.shell import Parts, Shell
from netops_inventory.records import InventoryDevice
from netops_types.host_facts import NameRecord
from netops_types.router_facts import Lease, Pool, Resolver

Answer = TypeVar("Answer")
_DHCP = {"dnsmasq": dnsmasq.service, "kea-dhcp4": kea.service, "dhcpd": dhcpd.service}
_RECORDS = {
    "dnsmasq": dnsmasq.records,
    "unbound": unbound.records,
    "named": bind.records,
    "nginx": nginx.sites,
}
_FORWARDERS = {"dnsmasq": dnsmasq.forwarders, "unbound": unbound.forwarders, "named": bind.forwarders}


def _containing(records: Sequence[NameRecord], query: RecordQuery) -> list[NameRecord]:
    return [record for record in records if holds(f"{record.name} {record.value}", query.containing)]


class Services(Shell):
    @getter(commands.RESOLVERS, commands.FILES)
    async def list_resolvers(self, device: InventoryDevice, _: OfDevices) -> Iterable[Resolver | UnreadPart]:
        """The DNS servers that a device uses. For one that it runs, a second record has its forwarders."""
        parts = await self.parts(device, commands.RESOLVERS)
        found, gaps = await self._of_daemons(device, parts, _FORWARDERS)
        served = (
            Resolver(device=device.name, servers=each, serves_clients=True)
            for each in found
            if each is not None
        )
        return Resolver(device=device.name, servers=names.own_resolvers(parts)), *served, *gaps

    @getter(commands.NAMES, commands.FILES, choose=_containing)
    async def list_name_records(
        self, device: InventoryDevice, _: RecordQuery
    ) -> Iterable[NameRecord | UnreadPart]:
        """Names in a device's hosts file, the records of its dnsmasq, Unbound or BIND, and its nginx's sites."""
        parts = await self.parts(device, commands.NAMES)
        found, gaps = await self._of_daemons(device, parts, _RECORDS)
        entries = names.hosts_entries(parts.said("file /etc/hosts"))
        own = (names.record(device.name, name, address, None, "/etc/hosts") for name, address in entries)
        return *own, *(record for records in found for record in records), *gaps

    @getter(commands.LEASES, commands.FILES)
    async def list_leases(self, device: InventoryDevice, _: HostQuery) -> Iterable[Lease | UnreadPart]:
        """The DHCP lease that a device holds, with who gave it, and those that its dnsmasq, Kea or dhcpd gave."""
        parts = await self.parts(device, commands.LEASES)
        given = (each for each in await self._dhcp(device, parts) if not isinstance(each, Pool))
        return *held_leases.held(device.name, parts), *given

    @getter(commands.POOLS, commands.FILES)
    async def list_pools(self, device: InventoryDevice, _: OfDevices) -> Iterable[Pool | UnreadPart]:
        """The IPv4 pools of dnsmasq, Kea or dhcpd, fullest first, with the gateway and resolvers handed out."""
        found = await self._dhcp(device, await self.parts(device, commands.POOLS))
        return (each for each in found if not isinstance(each, Lease))

    async def _dhcp(self, device: InventoryDevice, parts: Parts) -> list[Pool | Lease | UnreadPart]:
        own = links.addresses_of(parts.rows("addresses"))
        readers = {program: partial(read, own=own) for program, read in _DHCP.items()}
        found, gaps = await self._of_daemons(device, parts, readers)
        return [*(each for service in found for each in service), *gaps]

    async def _of_daemons(
        self,
        device: InventoryDevice,
        parts: Parts,
        readers: Mapping[str, Callable[[Daemon], Awaitable[Answer]]],
    ) -> tuple[list[Answer], list[UnreadPart]]:
        answers, gaps = [], []
        for program, pid, arguments in running(parts):
            if read := readers.get(program):
                fetch = partial(self.parts, device, commands.FILES, pid)
                try:
                    answers.append(await read(Daemon(device.name, program, arguments, fetch)))
                except FleetError as error:
                    gaps.append(UnreadPart(f"{program} was not read. {error}"))
                except MISREAD as error:
                    gaps.append(
                        UnreadPart(
                            f"the files of {program} are not in a known form ({type(error).__name__})."
                        )
                    )
        return answers, gaps
