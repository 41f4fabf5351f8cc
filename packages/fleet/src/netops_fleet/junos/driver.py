"""Junos."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from pydantic import Field, field_validator

from netops_fleet.junos import configuration, log, records, sensors
from netops_fleet.junos.netconf import GET_CONFIG, Netconf, Rpc, RpcRefusedError
from netops_fleet.junos.xml import Element, attribute, child, find_all, value
from netops_fleet.kit import FleetError
from netops_fleet.kit import device_queries as queries
from netops_fleet.kit.actions import action
from netops_fleet.kit.driver import online
from netops_fleet.kit.getters import NotRunning, Truncated, getter
from netops_fleet.kit.queries import IpOrPrefix, LogQuery, OfDevices, RouterQuery
from netops_fleet.kit.rows import moment, number, present, whole
from netops_inventory.records import InventoryDevice
from netops_types.facts import Device, Event, Health, Port
from netops_types.host_facts import Sensor
from netops_types.ops_facts import Alert, Change
from netops_types.router_facts import ConfigSection, Hop, Host, Neighbor, Peer, Probe, RouteEntry

SOFTWARE = Rpc("get-software-information")
UPTIME = Rpc("get-system-uptime-information")
ENGINES = Rpc("get-route-engine-information")
ENVIRONMENT = Rpc("get-environment-information")
INTERFACES = Rpc("get-interface-information", ("extensive", "interface-name"))
OPTICS = Rpc("get-interface-optics-diagnostics-information")
BGP = Rpc("get-bgp-neighbor-information")
OSPF = Rpc("get-ospf-neighbor-information")
ROUTES = Rpc("get-route-information", ("destination", "best"))
LLDP = Rpc("get-lldp-neighbors-information")
ARP = Rpc("get-arp-table-information", ("no-resolve",))
CHASSIS_ALARMS = Rpc("get-alarm-information")
SYSTEM_ALARMS = Rpc("get-system-alarm-information")
COMMITS = Rpc("get-commit-information")
STORAGE = Rpc("get-system-storage")
LOG = Rpc("get-log", ("filename",))
PING = Rpc("ping", ("host", "count", "size", "source", "tos", "do-not-fragment", "rapid", "no-resolve"))
TRACEROUTE = Rpc("traceroute", ("host", "source", "tos", "ttl", "wait", "no-resolve"))
CLEAR = Rpc("clear-bgp-neighbor", ("neighbor",), writes=True)
# Each silent hop takes three seconds, and the reply comes only at the end.
_MAX_HOPS = 6


class RouteQuery(OfDevices):
    destination: IpOrPrefix


class TraceQuery(queries.TraceQuery):
    dscp: int | None = Field(default=None, ge=0, le=63)
    protocol: Literal["udp"] = "udp"
    size: None = None
    """Junos lets neither the size nor the port be chosen."""
    port: None = None


class PortQuery(queries.PortQuery):
    @field_validator("ports")
    @classmethod
    def _physical(cls, ports: list[str]) -> list[str]:
        """Peers, routes and ARP name a unit, as in ge-0/0/0.100."""
        return [port.partition(".")[0] for port in ports]


class Junos(Netconf):
    id = "junos"
    platforms = ("junos",)

    @getter(SOFTWARE, UPTIME, ENGINES)
    async def list_devices(self, device: InventoryDevice, _: RouterQuery) -> Iterable[Device]:
        """The routers that answer: model, version, last boot and commit, CPU and memory."""
        software = next(find_all(await self.call(device, SOFTWARE), "software-information"), None)
        uptime = next(find_all(await self.call(device, UPTIME), "system-uptime-information"), None)
        engine = min(
            find_all(await self.call(device, ENGINES), "route-engine"),
            key=lambda each: value(each, "mastership-state") != "master",
            default=None,
        )
        release = (value(software, "package-information", "comment") or "").partition("[")[2].rstrip("]")
        booted, configured = (
            moment(attribute(child(uptime, name, "date-time"), "seconds"))
            for name in ("system-booted-time", "last-configured-time")
        )
        idle = whole(value(engine, "cpu-idle"))
        # An SRX has the first, and other routers the second.
        memory = value(engine, "memory-system-total-util") or value(engine, "memory-buffer-utilization")
        detail = present(
            booted=booted,
            last_reboot=value(engine, "last-reboot-reason"),
            last_commit=configured,
            cpu_pct=None if idle is None else 100 - idle,
            memory_pct=whole(memory),
        )
        model, serial = value(software, "product-model"), value(engine, "serial-number")
        firmware = value(software, "junos-version") or release or None
        return [online(device, model=model, serial=serial, firmware=firmware, detail=detail)]

    @getter(
        ENVIRONMENT,
        order=lambda part: (part.status != "error", part.status == "ok"),
        count=lambda part: part.status or "unknown",
    )
    async def list_hardware(self, device: InventoryDevice, _: OfDevices) -> Iterable[Health]:
        """Power supplies, fans and temperatures, with any that are not well first."""
        return records.hardware(device.name, await self.call(device, ENVIRONMENT))

    @getter(ENGINES, STORAGE, ENVIRONMENT, OPTICS)
    async def list_sensors(self, device: InventoryDevice, _: OfDevices) -> Iterable[Sensor]:
        """CPU, memory, disks, temperatures, fans, power supplies and light. Those nearest their limit come first."""
        found = list(sensors.engines(device.name, await self.call(device, ENGINES)))
        for rpc, read in ((STORAGE, sensors.disks), (ENVIRONMENT, sensors.parts), (OPTICS, sensors.light)):
            with suppress(RpcRefusedError):  # a virtual router has no hardware
                found += read(device.name, await self.call(device, rpc))
        return found

    @getter(LOG)
    async def read_log(
        self, device: InventoryDevice, _: LogQuery
    ) -> Iterable[Event | Truncated | NotRunning]:
        events = await self._messages(device)
        return [*events, Truncated()] if events else [NotRunning("a log that this account may read")]

    @getter(INTERFACES)
    async def list_ports(self, device: InventoryDevice, query: PortQuery) -> Iterable[Port]:
        """Physical interfaces: link, speed, MTU, addresses, errors and last flap. Those in use but down come first."""
        only = query.ports[0] if query.ports and len(query.ports) == 1 else None
        return records.ports(
            device.name, await self.call(device, INTERFACES, extensive=True, interface_name=only)
        )

    @getter(OPTICS)
    async def list_optics(self, device: InventoryDevice, _: PortQuery) -> Iterable[Port]:
        return records.optics(device.name, await self.call(device, OPTICS))

    @getter(BGP, OSPF, LOG)
    async def list_peers(
        self, device: InventoryDevice, query: queries.PeerQuery
    ) -> Iterable[Peer | NotRunning]:
        """BGP sessions and OSPF adjacencies, with those that are down first. A BGP state of Active is down."""
        found: list[Peer | NotRunning] = []
        for protocol, rpc, read in (("bgp", BGP, records.bgp_peers), ("ospf", OSPF, records.ospf_peers)):
            if query.protocol in (None, protocol):
                reply = await self._if_running(device, rpc)
                found += [NotRunning(protocol.upper())] if reply is None else read(device.name, reply)
        closed = [peer for peer in found if isinstance(peer, Peer) and peer.last_error]
        events = await self._messages(device) if closed else []
        for peer in closed:
            peer.last_error = log.last_notification(events, peer.peer) or peer.last_error
        return found

    @getter(ROUTES)
    async def list_routes(self, device: InventoryDevice, query: RouteQuery) -> Iterable[RouteEntry]:
        """Every path to the most specific prefix that covers a destination, with the active one first."""
        reply = await self.call(device, ROUTES, destination=query.destination, best=True)
        return records.routes(device.name, reply)

    @getter(LLDP)
    async def list_neighbors(self, device: InventoryDevice, _: OfDevices) -> Iterable[Neighbor]:
        return records.neighbors(device.name, await self.call(device, LLDP))

    @getter(ARP)
    async def list_hosts(self, device: InventoryDevice, _: queries.ArpQuery) -> Iterable[Host]:
        return records.hosts(device.name, await self.call(device, ARP, no_resolve=True))

    @getter(CHASSIS_ALARMS, SYSTEM_ALARMS, order=lambda alarm: alarm.severity != "high")
    async def list_alarms(self, device: InventoryDevice, _: OfDevices) -> Iterable[Alert]:
        """Active chassis and system alarms, major ones first."""
        replies = [await self.call(device, rpc) for rpc in (CHASSIS_ALARMS, SYSTEM_ALARMS)]
        return {alarm.name: alarm for each in replies for alarm in records.alarms(device.name, each)}.values()

    @getter(COMMITS)
    async def list_changes(self, device: InventoryDevice, _: queries.ChangeQuery) -> Iterable[Change]:
        return records.commits(device.name, await self.call(device, COMMITS))

    @getter(GET_CONFIG)
    async def get_configuration(
        self, device: InventoryDevice, _: queries.ConfigQuery
    ) -> Iterable[ConfigSection]:
        """The running configuration as set lines, by section, with its secrets masked."""
        sections = configuration.sections(await self.call(device, GET_CONFIG))
        return (ConfigSection(device=device.name, section=name, lines=lines) for name, lines in sections)

    @getter(PING)
    async def ping(self, device: InventoryDevice, query: queries.PingQuery) -> Iterable[Probe]:
        reply = await self.call(
            device,
            PING,
            host=query.target,
            count=query.count,
            size=query.payload_bytes,
            source=query.source,
            tos=query.dscp << 2 if query.dscp else None,
            do_not_fragment=query.dont_fragment,
            rapid=True,
            no_resolve=True,
        )
        summary = next(find_all(reply, "probe-results-summary"), None)
        complaints = (*find_all(reply, "error-message"), *find_all(reply, "ping-error-message"))
        error = next((" ".join(said.text.split()) for said in complaints if said.text), None)
        if summary is None and (
            failure := value(next(find_all(reply, "ping-results"), None), "ping-failure")
        ):
            raise FleetError(f"{device.name} sent no ping: {error or failure}.")
        microseconds = number(value(summary, "rtt-average"))
        sent, received = whole(value(summary, "probes-sent")), whole(value(summary, "responses-received"))
        rtt_ms = microseconds and microseconds / 1000
        return [query.probe(device.name, sent=sent, received=received, rtt_ms=rtt_ms, error=error)]

    @getter(TRACEROUTE)
    async def traceroute(self, device: InventoryDevice, query: TraceQuery) -> Iterable[Hop]:
        """The first six hops from a router to an address."""
        tos = query.dscp << 2 if query.dscp else None
        reply = await self.call(
            device,
            TRACEROUTE,
            host=query.target,
            source=query.source,
            tos=tos,
            ttl=_MAX_HOPS,
            wait="1",
            no_resolve=True,
        )
        return records.hops(device.name, reply)

    # Bouncing a port would take two commits, which is more than an on-call approval should cover.
    @action(BGP, CLEAR)
    async def clear_bgp_peer(self, device: InventoryDevice, target: queries.PeerTarget) -> None:
        await self.call(device, CLEAR, neighbor=target.peer)

    async def _messages(self, device: InventoryDevice) -> list[Event]:
        """It takes the `trace` permission, which an account need not have."""
        with suppress(RpcRefusedError):
            reply = await self.call(device, LOG, filename="messages")
            return [
                e for file in find_all(reply, "file-content") for e in log.events(device, file.text or "")
            ]
        return []

    async def _if_running(self, device: InventoryDevice, rpc: Rpc) -> Element | None:
        try:
            reply = await self.call(device, rpc)
        except FleetError as error:
            if "not running" in str(error):
                return None
            raise
        # It can also say so as the command line does, with no error.
        return (
            None if any("not running" in (said.text or "") for said in find_all(reply, "output")) else reply
        )
