"""The tools of the `snmp` preset."""

from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from netops_fleet.kit import device_queries as queries
from netops_fleet.kit.driver import Driver, online
from netops_fleet.kit.environment import Environment
from netops_fleet.kit.getters import NotRunning, UnreadPart, getter
from netops_fleet.kit.queries import OfDevices, RouterQuery
from netops_fleet.snmp import access, bridge, neighbors, optics, peers, ports, routes, sensors, system
from netops_fleet.snmp.agent import KnownProfiles, SnmpAgent
from netops_fleet.snmp.channel import Channel, community_channel
from netops_fleet.snmp.session import SnmpSession
from netops_inventory.records import InventoryDevice, SnmpLogin
from netops_types.access_facts import Onu, RadioLink, SpanningTree
from netops_types.facts import Device, DeviceKind, Port
from netops_types.host_facts import Sensor
from netops_types.router_facts import Host, Neighbor, Peer, RouteEntry

if TYPE_CHECKING:
    from netops_fleet.snmp.usm import UsmUser

Record = TypeVar("Record")
# Shares of a device's time: for each try of a request, and after which no new one is sent. Three tries fit in the rest.
_FOR_A_TRY, _FOR_READING = 0.1, 0.65


class OnuQuery(OfDevices):
    containing: str | None = None
    """Part of an ONU's port, label, serial or MAC."""


def _onus(onus: Iterable[Onu], query: OnuQuery) -> list[Onu]:
    wanted = (query.containing or "").casefold()
    return [
        onu
        for onu in onus
        if any(
            wanted in (each or "").casefold() for each in (onu.port, onu.onu, onu.label, onu.serial, onu.mac)
        )
    ]


class Snmp(Driver):
    id = "snmp"
    platforms: ClassVar[tuple[str, ...]] = ("snmp",)
    kind: ClassVar[DeviceKind] = "other"

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._known = defaultdict[str, KnownProfiles](KnownProfiles)
        self._users: dict[tuple[object, ...], UsmUser] = {}

    async def aclose(self) -> None:
        for user in self._users.values():
            user.close()

    @asynccontextmanager
    async def _channel(self, host: str, settings: SnmpLogin, wait_s: float) -> AsyncIterator[Channel]:
        if settings.version != "3":
            community = self.secret(settings.community_env, "community") or ""
            async with community_channel(host, settings.port, settings.version, community, wait_s) as channel:
                yield channel
            return
        from netops_fleet.snmp.usm import UsmUser

        phrases = [self.secret(name, "passphrase") for name in (settings.auth_env, settings.priv_env)]
        if (login := (settings.username, settings.auth, settings.priv, *phrases)) not in self._users:
            self._users[login] = UsmUser(settings, *phrases)
        yield await self._users[login].channel(host, settings, wait_s)

    async def _read(
        self, device: InventoryDevice, reader: Callable[[SnmpAgent], Awaitable[Iterable[Record]]]
    ) -> list[Record | UnreadPart]:
        assert device.snmp
        seconds = min(self.environment.timeout_s, self.environment.call_timeout_s * 0.8)
        secrets = filter(None, map(self.environment.variable, device.secrets_for(self.platforms)))
        async with self._channel(device.host, device.snmp, seconds * _FOR_A_TRY) as channel:
            has_bulk = device.snmp.version != "1"
            session = SnmpSession(channel, has_bulk=has_bulk, seconds=seconds * _FOR_READING, secrets=secrets)
            await session.get(
                system.UPTIME
            )  # a small question first, so that silence means that it is not there
            found: list[Any] = list(await reader(SnmpAgent(device.name, session, self._known[device.name])))
        if session.gaps:  # then what was not found may be running all the same
            found = [each for each in found if not isinstance(each, NotRunning)]
        return [*found, *map(UnreadPart, list(dict.fromkeys(session.gaps))[:3])]

    @getter()
    async def list_devices(self, device: InventoryDevice, _: RouterQuery) -> Iterable[Device | UnreadPart]:
        """The devices that answer, with their kind (such as switch, radio, olt or power), model and uptime."""

        async def read(agent: SnmpAgent) -> list[Device]:
            return [online(device, **await system.identity(agent))]

        return await self._read(device, read)

    @getter()
    async def list_ports(self, device: InventoryDevice, _: queries.PortQuery) -> Iterable[Port | UnreadPart]:
        """Interfaces with their link, errors, addresses, PoE, light, and why a bridge blocks them.

        Those in use but down come first.
        """
        return await self._read(device, ports.ports)

    @getter()
    async def list_optics(self, device: InventoryDevice, _: queries.PortQuery) -> Iterable[Port | UnreadPart]:
        return await self._read(device, optics.modules)

    @getter()
    async def list_sensors(self, device: InventoryDevice, _: OfDevices) -> Iterable[Sensor | UnreadPart]:
        """Gauges, with those nearest their limit first: CPU, memory, temperature, voltage, light, radio signal
        and noise, and a battery's charge and runtime. "on battery" is critical while the mains are off.
        """
        return await self._read(device, sensors.sensors)

    @getter()
    async def list_neighbors(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[Neighbor | NotRunning | UnreadPart]:
        """What LLDP, or else CDP, hears on each port."""

        async def read(agent: SnmpAgent) -> Iterable[Neighbor | NotRunning]:
            found = await neighbors.neighbors(agent)
            is_running = found or await agent.session.present([neighbors.LLDP, neighbors.CDP])
            return found if is_running else [NotRunning("LLDP")]

        return await self._read(device, read)

    @getter()
    async def list_hosts(self, device: InventoryDevice, _: queries.HostQuery) -> Iterable[Host | UnreadPart]:
        """ARP entries and the MAC table: whether, and on which port, an address has been heard."""

        async def read(agent: SnmpAgent) -> list[Host]:
            return [*await neighbors.arp(agent), *await bridge.learnt(agent)]

        return await self._read(device, read)

    @getter()
    async def list_routes(
        self, device: InventoryDevice, query: queries.RouteQuery
    ) -> Iterable[RouteEntry | NotRunning | UnreadPart]:
        async def read(agent: SnmpAgent) -> Iterable[RouteEntry | NotRunning]:
            found = await routes.routes(agent, query.destination)
            return [NotRunning("a MIB of routes")] if found is None else found

        return await self._read(device, read)

    @getter()
    async def list_peers(
        self, device: InventoryDevice, query: queries.PeerQuery
    ) -> Iterable[Peer | NotRunning | UnreadPart]:
        async def read(agent: SnmpAgent) -> list[Peer | NotRunning]:
            found: list[Peer | NotRunning] = []
            if query.protocol in (None, "bgp"):
                found += await peers.bgp(agent) or [NotRunning("BGP")]
            if query.protocol in (None, "ospf"):
                found += await peers.ospf(agent)
                found += [] if await agent.session.present([peers.OSPF]) else [NotRunning("OSPF")]
            if query.protocol in ("ospf6", "isis"):
                agent.session.gaps.append(f"{query.protocol} is not read over SNMP.")
            return found

        return await self._read(device, read)

    @getter(order=lambda link: (link.up is not False, link.signal_dbm or 0))
    async def list_radio_links(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[RadioLink | UnreadPart]:
        """Backhauls and a sector's stations, with signal, noise and capacity. Down and weakest come first."""
        return await self._read(device, access.radio_links)

    @getter(
        choose=_onus,
        order=lambda onu: (onu.state in ("online", "disabled", None), onu.rx_dbm or 0),
        count=lambda onu: onu.state or "unknown",
    )
    async def list_onus(self, device: InventoryDevice, _: OnuQuery) -> Iterable[Onu | UnreadPart]:
        """An OLT's ONUs, with their PON port, state and light. Those that are down, then the darkest, come first."""
        return await self._read(device, access.onus)

    @getter(order=lambda tree: (tree.last_change_s is None, tree.last_change_s))
    async def list_spanning_tree(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[SpanningTree | NotRunning | UnreadPart]:
        """Each bridge's root, root port and topology changes, with the latest change first."""

        async def read(agent: SnmpAgent) -> list[SpanningTree | NotRunning]:
            return [await bridge.spanning_tree(agent) or NotRunning("spanning tree")]

        return await self._read(device, read)
