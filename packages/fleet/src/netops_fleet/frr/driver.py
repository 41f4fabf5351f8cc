"""FRR on Linux."""

import asyncio
import json
import re
from collections.abc import Iterable

from netops_fleet.frr import adjacencies, commands, protocols
from netops_fleet.frr.shell import FrrShell, answer_in
from netops_fleet.kit import FleetError
from netops_fleet.kit import device_queries as queries
from netops_fleet.kit.actions import action
from netops_fleet.kit.device_tools import covering, refuse_full_table
from netops_fleet.kit.driver import online
from netops_fleet.kit.getters import NotRunning, ReadBackTo, UnreadPart, getter
from netops_fleet.kit.queries import LogQuery, OfDevices, RouterQuery
from netops_fleet.kit.rows import dig, whole
from netops_fleet.linux import logs
from netops_fleet.linux.driver import identity, kernel_sections
from netops_fleet.linux.shell import Parts
from netops_inventory.records import InventoryDevice
from netops_types import router_facts as facts
from netops_types.facts import Device, Event
from netops_types.host_facts import ProtocolPort

_BGP_LISTS = {"accepted": "routes", "received": "received-routes", "advertised": "advertised-routes"}


def _for_first_address(routes: list[facts.RouteEntry], query: queries.RouteQuery) -> list[facts.RouteEntry]:
    """FRR gives only the longest match. Dropping one that is a part of the prefix would read as no route."""
    return covering(routes, query.destination and query.destination.partition("/")[0])


def _adjacent(device: str, parts: Parts) -> list[facts.Peer]:
    ospf6 = adjacencies.ospf6_peers(device, json.loads(answer_in(parts, "ospf6") or "{}"))
    return [*adjacencies.isis_peers(device, answer_in(parts, "isis")), *ospf6]


def _stopped(parts: Parts) -> list[NotRunning]:
    names = {"isis": "IS-IS", "ospf6": "OSPFv3"}
    return [NotRunning(names[part]) for part in names if part in parts and not answer_in(parts, part)]


class Frr(FrrShell):
    id = "frr"
    platforms = ("frr",)
    kind = "router"

    @getter(commands.DEVICE)
    async def list_devices(self, device: InventoryDevice, _: RouterQuery) -> Iterable[Device]:
        """The routers that answer: version, uptime, load, running daemons, and whether they forward."""
        parts = await self.parts(device, commands.DEVICE)
        detail = identity(device, parts).detail or {}
        if "version" not in parts:
            return [online(device, detail=detail)]
        # It says the same to a user who may not open the daemons' sockets.
        is_stopped = "failed to connect to any daemons" in parts["version"].errors and "running" not in parts
        said = "" if is_stopped else parts.text("version", "vtysh")
        version, daemons = re.search(r"FRRouting (\S+)", said), said.rstrip().rpartition("\n")[2].split()
        return [online(device, firmware=version and version[1], detail={"daemons": daemons, **detail})]

    @getter(commands.BGP_PEERS, commands.OSPF_PEERS, commands.ADJACENCIES)
    async def list_peers(
        self, device: InventoryDevice, _: queries.PeerQuery
    ) -> Iterable[facts.Peer | NotRunning]:
        """BGP sessions, and OSPF, OSPFv3 and IS-IS adjacencies, with those that are down first, and why.
        A neighbour that is not heard at all is absent: see list_ospf_interfaces and list_protocol_ports."""
        bgp, ospf, others = await asyncio.gather(
            self.json(device, commands.BGP_PEERS),
            self.json(device, commands.OSPF_PEERS),
            self.parts(device, commands.ADJACENCIES),
        )
        idle = (NotRunning(name) for name, said in (("BGP", bgp), ("OSPF", ospf)) if not said)
        peers = (*protocols.bgp_peers(device.name, bgp), *protocols.ospf_peers(device.name, ospf))
        return *peers, *_adjacent(device.name, others), *idle, *_stopped(others)

    @getter(commands.PROTOCOL_PORTS, order=lambda port: bool(port.neighbors or port.passive))
    async def list_protocol_ports(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[ProtocolPort | NotRunning]:
        """IS-IS and OSPFv3 on each port, with the settings that both ends of a link must agree on."""
        if not (parts := await self.parts(device, commands.PROTOCOL_PORTS)):
            return []
        peers, sections = (
            _adjacent(device.name, parts),
            dict(protocols.config_sections(parts.text("frr", "vtysh"))),
        )
        mtus = {link["ifname"]: link["mtu"] for link in parts.rows("links")} if "links" in parts else {}
        ospf6 = json.loads(answer_in(parts, "interfaces") or "{}")
        return (
            *adjacencies.isis_ports(device.name, answer_in(parts, "circuits"), sections, mtus, peers),
            *adjacencies.ospf6_ports(device.name, ospf6, sections, peers),
            *_stopped(parts),
        )

    @getter(commands.OSPF_INTERFACES)
    async def list_ospf_interfaces(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.OspfInterface]:
        return protocols.ospf_interfaces(device.name, await self.json(device, commands.OSPF_INTERFACES))

    @getter(commands.BGP_PEERS, commands.BGP_ROUTES)
    async def list_bgp_routes(
        self, device: InventoryDevice, query: queries.BgpRouteQuery
    ) -> Iterable[facts.RouteEntry]:
        family = "ipv6" if ":" in (query.destination or query.peer) else "ipv4"
        is_advertised = query.direction == "advertised"
        peers = dig(await self.json(device, commands.BGP_PEERS), "default")
        counts = dig(peers, query.peer, "addressFamilyInfo", f"{family}Unicast")
        refuse_full_table(
            whole(dig(counts, "sentPrefixCounter" if is_advertised else "acceptedPrefixCounter")),
            "Ask list_routes for one destination.",
        )
        reply = await self.json(
            device, commands.BGP_ROUTES, family=family, peer=query.peer, which=_BGP_LISTS[query.direction]
        )
        if "malformedAddressOrName" in reply:
            raise FleetError(f"{device.name} has no BGP peer {query.peer}.")
        if not reply or "warning" in reply:
            raise FleetError(f"{device.name} said: {reply.get('warning', 'BGP is not running')}.")
        return protocols.exchanged_routes(device.name, reply, is_advertised=is_advertised)

    @getter(commands.ROUTE_COUNT, commands.ROUTES, commands.ROUTES_TO, choose=_for_first_address)
    async def list_routes(
        self, device: InventoryDevice, query: queries.RouteQuery
    ) -> Iterable[facts.RouteEntry]:
        """FRR's routing table: what each protocol offers for a destination, and which won."""
        if query.destination is None:
            await self._refuse_full_tables(device)
            return protocols.rib_routes(device.name, await self.json(device, commands.ROUTES))
        family, address = "ipv6" if ":" in query.destination else "ip", query.destination.partition("/")[0]
        reply = await self.json(device, commands.ROUTES_TO, family=family, address=address)
        if address != query.destination and query.destination not in reply:
            # The longest match for a prefix's first address may be only a part of that prefix.
            reply = (
                await self.json(device, commands.ROUTES_TO, family=family, address=query.destination) or reply
            )
        return protocols.rib_routes(device.name, reply)

    @getter(commands.LOG)
    async def read_log(
        self, device: InventoryDevice, query: LogQuery
    ) -> Iterable[Event | ReadBackTo | UnreadPart]:
        """FRR's log, the system's and those of its network daemons, for a window of time, newest first."""
        found = logs.read(device, await self.parts(device, commands.LOG, *logs.window(query)))
        unlogged = UnreadPart("no line of its log could be read.")
        return (unlogged if isinstance(each, NotRunning) else each for each in found)

    @getter(commands.CONFIGURATION)
    async def get_configuration(
        self, device: InventoryDevice, _: queries.ConfigQuery
    ) -> Iterable[facts.ConfigSection]:
        """The running configuration, by section, with its secrets masked.
        Two more, `kernel settings` and `kernel queues`, hold the sysctls and qdiscs that drop packets."""
        parts = await self.parts(device, commands.CONFIGURATION)
        sections = protocols.config_sections(parts.text("frr", "vtysh"))
        own = (facts.ConfigSection(device=device.name, section=name, lines=lines) for name, lines in sections)
        return *own, *kernel_sections(device.name, parts)

    @action(*list_peers.permits, commands.CLEAR_PEER)
    async def clear_bgp_peer(self, device: InventoryDevice, target: queries.PeerTarget) -> None:
        await self.text(device, commands.CLEAR_PEER, peer=target.peer)

    async def _refuse_full_tables(self, device: InventoryDevice) -> None:
        refuse_full_table(whole((await self.json(device, commands.ROUTE_COUNT)).get("routesTotal")))
