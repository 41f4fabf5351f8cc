"""Any Linux machine: a host, a server, a bridge or a router."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import ClassVar

from netops_fleet.kit import FleetError
from netops_fleet.kit import device_queries as queries
from netops_fleet.kit.actions import action
from netops_fleet.kit.device_tools import refuse_full_table
from netops_fleet.kit.driver import online
from netops_fleet.kit.getters import NotInstalled, NotRunning, ReadBackTo, UnreadPart, getter
from netops_fleet.kit.queries import LogQuery, OfDevices, RouterQuery
from netops_fleet.kit.rows import present, whole
from netops_fleet.linux import (
    commands,
    counts,
    firewall,
    links,
    logs,
    routes,
    sensors,
    settings,
    sockets,
    traffic_control,
)
from netops_fleet.linux.probes import Probes
from netops_fleet.linux.services import Services
from netops_fleet.linux.shell import Parts
from netops_inventory.records import InventoryDevice
from netops_types import router_facts as facts
from netops_types.facts import Device, DeviceKind, Event, PolicyRule, Port
from netops_types.host_facts import KernelSetting, PacketCount, Sensor, Socket


def identity(device: InventoryDevice, parts: Parts) -> Device:
    uptime, load, forwarding, kernel = (line.split()[0] for line in parts.text("state", "cat").splitlines())
    frozen = sorted(set(parts.said("frozen").splitlines()) - {""})
    detail = present(forwarding=forwarding == "1", uptime_s=whole(uptime), load=float(load), frozen=frozen)
    kind = links.kind_of(parts, device.host, forwards=forwarding == "1")
    return online(device, kind=kind, firmware=f"Linux {kernel}", detail=detail)


def kernel_sections(device: str, parts: Parts) -> Iterator[facts.ConfigSection]:
    readers = (
        ("kernel settings", "netconf", settings.section),
        ("kernel queues", "qdiscs", traffic_control.section),
    )
    for name, part, read in readers:
        # No tc, or an ip too old for JSON, is no reason to withhold the rest.
        if parts.said(part).startswith("[") and (lines := list(read(parts.rows(part)))):
            yield facts.ConfigSection(device=device, section=name, lines=lines)


class Linux(Services, Probes):
    id = "linux"
    platforms: ClassVar[tuple[str, ...]] = ("linux",)
    kind: ClassVar[DeviceKind] = "other"

    @getter(commands.DEVICE)
    async def list_devices(self, device: InventoryDevice, _: RouterQuery) -> Iterable[Device]:
        """The machines that answer: host, switch or router, with uptime, load, and whether they forward."""
        return [identity(device, await self.parts(device, commands.DEVICE))]

    @getter(commands.PORTS)
    async def list_ports(self, device: InventoryDevice, _: queries.PortQuery) -> Iterable[Port]:
        return links.ports(device.name, await self.parts(device, commands.PORTS))

    @getter(commands.LLDP)
    async def list_neighbors(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.Neighbor | NotRunning]:
        output = (await self.parts(device, commands.LLDP)).get("lldp")
        if not output or re.search(r"unable to connect.*(?:No such file|Connection refused)", output.errors):
            return [NotRunning("LLDP")]
        return links.neighbors(device.name, json.loads(output.checked("lldpctl")))

    @getter(commands.HOSTS)
    async def list_hosts(self, device: InventoryDevice, _: queries.HostQuery) -> Iterable[facts.Host]:
        """ARP and IPv6 neighbour entries with their state, and the MACs that bridges have learnt."""
        return links.hosts(device.name, await self.parts(device, commands.HOSTS))

    @getter(commands.ROUTES)
    async def list_kernel_routes(
        self, device: InventoryDevice, query: queries.RouteQuery
    ) -> Iterable[facts.RouteEntry | PolicyRule]:
        is_v6 = ":" in (query.destination or "")
        parts = await self.parts(device, commands.ROUTES, "-6" if is_v6 else "-4", query.destination or "")
        if len(parts.said("routes")) >= commands.MAX_FILE_BYTES:
            raise FleetError("It has too many routes to list. Give a destination.")
        found = parts.rows("routes")
        refuse_full_table(len(found))
        if parts.said("cached").startswith("["):  # with no route, it fails
            found += routes.redirects(parts.rows("cached"))
        policy = routes.policy_rules(device.name, parts.rows("rules"))
        return *(routes.kernel_route(device.name, row, is_v6=is_v6) for row in found), *policy

    @getter(commands.FIREWALL)
    async def list_firewall_rules(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.FirewallRule | NotInstalled]:
        """Filter and NAT rules of nftables and iptables, with their counters. Those that drop come first."""
        if not (parts := await self.parts(device, commands.FIREWALL)):
            return [NotInstalled("nft or iptables")]
        found = list(firewall.nft_rules(device.name, parts.text("nft", "nft"))) if "nft" in parts else []
        for family in ("ip", "ip6"):
            # iptables-save may be the legacy one itself.
            saved = (
                parts.text(name, "iptables-save") for name in (f"{family} legacy", family) if name in parts
            )
            for text in dict.fromkeys(re.sub(r"(?m)^#.*\n", "", each) for each in saved):
                found += firewall.iptables_rules(device.name, family, text)
        return found

    @getter(commands.QUEUES, order=lambda queue: -(queue.dropped or 0))
    async def list_queues(
        self, device: InventoryDevice, _: queries.QueueQuery
    ) -> Iterable[facts.Queue | NotInstalled]:
        """The queues, classes and filters of tc that shape, delay, redirect or drop."""
        parts = await self.parts(device, commands.QUEUES)
        return traffic_control.queues(device.name, parts) if parts else [NotInstalled("tc")]

    @getter(commands.SETTINGS)
    async def list_kernel_settings(self, device: InventoryDevice, _: OfDevices) -> Iterable[KernelSetting]:
        """The sysctls whose present value can drop or misdirect packets."""
        if not (said := (await self.parts(device, commands.SETTINGS)).said("settings")):
            raise FleetError("/proc/sys/net could not be read.")
        return settings.harmful(device.name, said)

    @getter(commands.COUNTS, order=lambda count: not count.reason)
    async def list_packet_counts(self, device: InventoryDevice, _: OfDevices) -> Iterable[PacketCount]:
        """What each port received and sent, and why the kernel threw packets away. Read it before and after a probe."""
        if not (said := (await self.parts(device, commands.COUNTS)).said("counts")):
            raise FleetError("/proc/net could not be read.")
        return counts.packet_counts(device.name, said)

    @getter(commands.SOCKETS)
    async def list_sockets(self, device: InventoryDevice, _: OfDevices) -> Iterable[Socket]:
        """The TCP and UDP ports that listen: on which address, by which program, and how many callers wait."""
        return sockets.listening(device.name, await self.parts(device, commands.SOCKETS))

    @getter(commands.SENSORS, order=lambda sensor: {"critical": 0, "warning": 1}.get(sensor.state, 2))
    async def list_sensors(self, device: InventoryDevice, _: OfDevices) -> Iterable[Sensor]:
        """Processor, memory, disks, kernel tables and temperatures, each against its limit, worst first."""
        return sensors.gauges(device.name, await self.parts(device, commands.SENSORS))

    @getter(commands.LOG)
    async def read_log(
        self, device: InventoryDevice, query: LogQuery
    ) -> Iterable[Event | ReadBackTo | NotRunning | UnreadPart]:
        """The system's log and those of its network daemons, for a window of time, newest first."""
        return logs.read(device, await self.parts(device, commands.LOG, *logs.window(query)))

    @getter(commands.CONFIGURATION)
    async def get_configuration(
        self, device: InventoryDevice, _: queries.ConfigQuery
    ) -> Iterable[facts.ConfigSection]:
        """Two sections, `kernel settings` and `kernel queues`, with the sysctls and qdiscs that drop packets."""
        return kernel_sections(device.name, await self.parts(device, commands.CONFIGURATION))

    @action(*list_ports.permits, commands.BOUNCE_PORT)
    async def bounce_port(self, device: InventoryDevice, target: queries.PortTarget) -> None:
        (await self.run(device, commands.BOUNCE_PORT, port=target.port)).checked("ip")
