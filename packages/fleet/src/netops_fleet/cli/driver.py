"""Cisco and Arista, over SSH."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from netops_fleet.cli import acls, commands, eos, ports, probes, protocols, routes, switching, system
from netops_fleet.cli.commands import CliCommand, CommandRefusedError, family_words, in_vrf
from netops_fleet.cli.layout import LAYOUT, Layout
from netops_fleet.cli.shell import UnreadError
from netops_fleet.cli.text import vrf_name
from netops_fleet.kit import device_queries as queries
from netops_fleet.kit.device_tools import covering, refuse_full_table
from netops_fleet.kit.driver import online
from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.getters import NotRunning, Truncated, UnreadPart, getter
from netops_fleet.kit.queries import Ip, LogQuery, OfDevices, RouterQuery
from netops_inventory.records import InventoryDevice
from netops_types import router_facts as facts
from netops_types.access_facts import SpanningTree
from netops_types.facts import Device, Event, Port
from netops_types.host_facts import Sensor

Item = TypeVar("Item")
AtPort = TypeVar("AtPort", Port, facts.Host, facts.Neighbor)
_BGP = (*LAYOUT, commands.BGP_PEERS, commands.BGP_VRF_PEERS, commands.FEATURES)
_BGP_LISTS = {"accepted": "routes", "received": "received-routes", "advertised": "advertised-routes"}
_FIRST_PINGS = 5
_MANAGEMENT_VRFS = {"management", "mgmt", "mgmt-intf", "mgmt-vrf"}


class RouteQuery(queries.RouteQuery):
    vrf: probes.Vrf | None = None
    """Only this one, or `default`. Without it, every table."""


class BgpRouteQuery(queries.BgpRouteQuery):
    peer: Ip
    vrf: probes.Vrf | None = None


async def _extra(gaps: list[UnreadPart], part: Awaitable[list[Item]]) -> list[Item]:
    """What only adds to an answer. If it is refused, the rest stands."""
    try:
        return await part
    except CommandRefusedError as error:
        gaps.append(UnreadPart(str(error)))
        return []


async def _parts(*parts: Callable[[], Awaitable[Iterable[Item]]]) -> list[Item | UnreadPart]:
    """One that is refused is a gap. If all are, it is an error, so that nobody takes it for an empty list."""
    found: list[Item | UnreadPart] = []
    errors = []
    for part in parts:
        try:
            found += await part()
        except CommandRefusedError as error:
            errors.append(error)
    if len(errors) == len(parts) and not any(isinstance(error, UnreadError) for error in errors):
        raise CommandRefusedError(" ".join(map(str, errors)))
    return [*found, *(UnreadPart(str(error)) for error in errors)]


class Cli(Layout):
    id = "cli"
    platforms = ("ios", "iosxr", "nxos", "eos")

    @getter(commands.VERSION)
    async def list_devices(self, device: InventoryDevice, _: RouterQuery) -> Iterable[Device | UnreadPart]:
        gaps: list[UnreadPart] = []
        said = await _extra(
            gaps, self.read(device, commands.VERSION, partial(system.version, device.platform))
        )
        return online(device, **(said[0] if said else {})), *gaps

    @getter(*LAYOUT, commands.IPV6_INTERFACES, commands.SWITCHPORTS, commands.SPANNING_TREE)
    async def list_ports(self, device: InventoryDevice, _: queries.PortQuery) -> Iterable[Port | UnreadPart]:
        """Interfaces with their link state, addresses, VRF, VLANs, MTU and errors, and whether they are
        err-disabled or blocked by spanning tree. Those in use but down come first."""
        found, gaps = await self.fresh_ports(device), list[UnreadPart]()
        spell = await self.speller(device)
        more: dict[str, dict[str, Any]] = {str(port.port): port.model_dump() for port in found}

        def fields(name: str) -> dict[str, Any]:
            return more.get(spell(name), {})

        for vrf, name in await _extra(gaps, self.vrf_members(device)):
            fields(name or "")["vrf"] = vrf
        for port in more.values() if gaps else ():  # none must pass for a port of the global table
            port["detail"] = (port["detail"] or {}) | {"vrf_unknown": True}
        if commands.IPV6_INTERFACES.on(device.platform):
            listed = self.read(device, commands.IPV6_INTERFACES, ports.ipv6_addresses)
            for name, address in await _extra(gaps, listed):
                fields(name)["addresses"] = [*(fields(name).get("addresses") or ()), address]
        if await self.is_a_switch(device):
            modes = self.either(device, commands.SWITCHPORTS, switching.switchports, eos.switchports)
            for name, vlans in await _extra(gaps, modes):
                fields(name).update(vlans)
            for name, state in switching.blocked_ports(await _extra(gaps, self._trees(device))).items():
                fields(name)["blocked"] = fields(name).get("blocked") or state
        return *map(Port.model_validate, more.values()), *gaps

    @getter(commands.INTERFACES, commands.OPTICS)
    async def list_optics(self, device: InventoryDevice, _: queries.PortQuery) -> Iterable[Port | UnreadPart]:
        async def light() -> list[Port]:
            of_cisco = partial(ports.optics, device.name, device.platform)
            found = await self.either(device, commands.OPTICS, of_cisco, partial(eos.optics, device.name))
            return await self._spelt(device, found)

        return await _parts(light)

    @getter(commands.CPU, commands.MEMORY)
    async def list_sensors(self, device: InventoryDevice, _: OfDevices) -> Iterable[Sensor | UnreadPart]:
        """The use of CPU and memory, with the fullest first."""
        return await _parts(
            partial(self.read, device, commands.CPU, partial(system.cpu, device)),
            partial(self.read, device, commands.MEMORY, partial(system.memory, device)),
        )

    @getter(commands.INTERFACES, commands.LLDP, commands.CDP, commands.FEATURES)
    async def list_neighbors(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.Neighbor | UnreadPart]:
        """What LLDP, or else CDP, hears on each port."""
        heard: set[str | None] = set()

        async def by(protocol: str, command: CliCommand) -> list[facts.Neighbor]:
            of_cisco = partial(ports.neighbours, device.name, device.platform, protocol)
            found = await self.either(device, command, of_cisco, partial(eos.neighbours, device.name))
            new = [each for each in await self._spelt(device, found) if each.port not in heard]
            heard.update(each.port for each in new if each.port)
            return new

        spoken = {"lldp": commands.LLDP, "cdp": commands.CDP}
        return await _parts(*(partial(by, *pair) for pair in spoken.items() if pair[1].on(device.platform)))

    @getter(*LAYOUT, commands.ARP, commands.MACS)
    async def list_hosts(
        self, device: InventoryDevice, _: queries.ArpQuery
    ) -> Iterable[facts.Host | UnreadPart]:
        """ARP entries of every VRF, and a switch's MAC table: whether, and on which port, a host has been heard."""

        async def arp(vrf: str | None) -> list[facts.Host]:
            readers = partial(ports.arp, device.name, device.platform), partial(eos.arp, device.name)
            found = await self.either(device, commands.ARP, *readers, vrf=in_vrf(vrf))
            return await self._spelt(device, found)

        async def macs() -> list[facts.Host]:
            readers = partial(switching.macs, device.name, device.platform), partial(eos.macs, device.name)
            return await self._spelt(device, await self.either(device, commands.MACS, *readers))

        gaps: list[UnreadPart] = []
        vrfs = await _extra(gaps, self.vrfs(device)) if device.platform in ("ios", "iosxr") else []
        tables = [partial(arp, vrf) for vrf in (None, *vrfs)]
        return *await _parts(*tables, *([macs] if await self.is_a_switch(device) else [])), *gaps

    @getter(commands.INTERFACES, commands.VLANS)
    async def list_vlans(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[switching.Vlan | NotRunning | UnreadPart]:
        """A switch's VLANs, and their ports. IOS leaves out trunks: list_ports has what those allow."""
        if not await self.is_a_switch(device):
            return [NotRunning("switching")]

        async def vlans() -> list[switching.Vlan]:
            readers = partial(switching.vlans, device.name, device.platform), partial(eos.vlans, device.name)
            found, spell = await self.either(device, commands.VLANS, *readers), await self.speller(device)
            return [v.model_copy(update={"ports": v.ports and list(map(spell, v.ports))}) for v in found]

        return await _parts(vlans)

    @getter(commands.INTERFACES, commands.SPANNING_TREE)
    async def list_spanning_trees(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[SpanningTree | NotRunning | UnreadPart]:
        """Each spanning tree's root, and how often it has changed. list_ports says which ports it blocks."""

        async def trees() -> list[SpanningTree | NotRunning]:
            found = await self._trees(device) if await self.is_a_switch(device) else []
            return [tree.record for tree in found] or [NotRunning("spanning tree")]

        return await _parts(trees)

    @getter(*LAYOUT)
    async def list_routes(
        self, device: InventoryDevice, query: RouteQuery
    ) -> Iterable[facts.RouteEntry | UnreadPart]:
        """The routing tables, or the routes that cover a destination. `table` is a route's VRF.
        A next hop with a table of its own is the far end of a VXLAN or MPLS tunnel."""
        size = await self.size_of_table(device, query.destination)
        if query.destination is None:
            refuse_full_table(size)
        found = await self.routes_to(device, query.destination, size)
        every = [each for each in found if isinstance(each, facts.RouteEntry)]
        gaps = [each for each in found if isinstance(each, UnreadPart)]
        wanted = [route for route in every if not query.vrf or route.table == vrf_name(query.vrf)]
        if vrf_name(query.vrf) and not (wanted or gaps or query.vrf in await self.vrfs(device)):
            raise FleetError(f"It has no VRF {query.vrf}.")
        return *map(routes.Tables(every).resolved, covering(wanted, query.destination)), *gaps

    @getter(*_BGP, commands.BGP_SUMMARY, commands.OSPF_PEERS, commands.OSPF_VRF_PEERS)
    async def list_peers(
        self, device: InventoryDevice, query: queries.PeerQuery
    ) -> Iterable[facts.Peer | NotRunning | UnreadPart]:
        """BGP sessions and OSPF adjacencies in every VRF, with those that are down first, and why."""

        if query.protocol not in (None, "bgp", "ospf"):
            raise FleetError("Only BGP and OSPFv2 are read on this platform.")
        parts: list[Callable[[], Awaitable[Iterable[facts.Peer | NotRunning | UnreadPart]]]] = []
        parts += [partial(self._bgp, device)] if query.protocol != "ospf" else []
        parts += [partial(self._ospf, device)] if query.protocol != "bgp" else []
        return await _parts(*parts)

    @getter(*list_peers.permits, commands.OSPF_INTERFACES, commands.OSPF_VRF_INTERFACES)
    async def list_ospf_interfaces(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.OspfInterface | UnreadPart]:
        async def interfaces() -> list[facts.OspfInterface | UnreadPart]:
            found, gaps = await self._in_every_vrf(
                device,
                commands.OSPF_INTERFACES,
                commands.OSPF_VRF_INTERFACES,
                partial(protocols.ospf_interfaces, device.name),
                partial(eos.ospf_interfaces, device.name),
            )
            if device.platform == "eos" and found:
                heard = [each.interface for each in await self._ospf(device) if isinstance(each, facts.Peer)]
                for side in found:
                    side.neighbors = heard.count(side.interface)
            return [*found, *gaps]

        return await _parts(interfaces)

    @getter(*_BGP, commands.BGP_ROUTES)
    async def list_bgp_routes(
        self, device: InventoryDevice, query: BgpRouteQuery
    ) -> Iterable[facts.RouteEntry]:
        vrf, (sessions, _) = vrf_name(query.vrf), await self._bgp_peers(device)
        if not (
            peer := next((each for each in sessions if (each.peer, each.vrf) == (query.peer, vrf)), None)
        ):
            raise FleetError(f"{device.name} has no BGP peer {query.peer} in VRF {vrf or 'default'}.")
        taken = peer.prefixes_accepted or peer.prefixes_received
        size = peer.prefixes_sent if query.direction == "advertised" else taken
        refuse_full_table(size, "Ask list_routes for one destination.")
        address, which = query.destination or query.peer, _BGP_LISTS[query.direction]
        family = ("vpn" if vrf and device.platform == "ios" else "ip") + ("v6" if ":" in address else "v4")
        is_accepted = query.direction == "accepted"
        return await self.either(
            device,
            commands.BGP_ROUTES,
            partial(protocols.bgp_routes, device.name, vrf, is_accepted),
            partial(eos.bgp_routes, device.name, is_accepted),
            family=family,
            vrf=in_vrf(vrf),
            peer=query.peer,
            which=["received", "routes"]
            if (device.platform, query.direction) == ("iosxr", "received")
            else which,
            **family_words(address),
        )

    @getter(commands.ACLS, commands.CONFIGURATION)
    async def list_firewall_rules(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.FirewallRule | UnreadPart]:
        """Access lists with their counters, once for each port that applies them. Entries that deny come first."""

        async def rules() -> Iterable[facts.FirewallRule]:
            lists = await self.read(device, commands.ACLS, acls.access_lists)
            return acls.rules(device.name, lists, await self._configuration(device) if lists else [])

        return await _parts(rules)

    @getter(commands.LOG)
    async def read_log(self, device: InventoryDevice, _: LogQuery) -> Iterable[Event | Truncated]:
        return *await self.read(device, commands.LOG, partial(system.events, device)), Truncated()

    @getter(commands.CONFIGURATION)
    async def get_configuration(
        self, device: InventoryDevice, _: queries.ConfigQuery
    ) -> Iterable[facts.ConfigSection]:
        return await self._configuration(device)

    @getter(*list_hosts.permits, commands.PING)
    async def ping(self, device: InventoryDevice, query: probes.PingQuery) -> Iterable[facts.Probe]:
        async def send(count: int) -> facts.Probe:
            (probe,) = await self.read(
                device,
                commands.PING,
                partial(probes.ping, device.name, query),
                vrf=in_vrf(query.vrf),
                target=query.target,
                count=count,
                options=probes.ping_options(device.platform, query),
                **family_words(query.target),
            )
            return probe

        # Each ping that is lost holds the only shell for a second, so the rest follow only an answer.
        probe = await send(min(query.count, _FIRST_PINGS))
        if probe.received and query.count > _FIRST_PINGS:
            probe = probes.together(probe, await send(query.count - _FIRST_PINGS))
        return [probe]

    @getter(*list_hosts.permits, commands.TRACEROUTE)
    async def traceroute(self, device: InventoryDevice, query: probes.TraceQuery) -> Iterable[facts.Hop]:
        return await self.read(
            device,
            commands.TRACEROUTE,
            partial(probes.hops, device.name),
            vrf=in_vrf(query.vrf),
            target=query.target,
            source=["source", query.source] if query.source else [],
            **family_words(query.target),
        )

    async def _spelt(self, device: InventoryDevice, records: list[AtPort]) -> list[AtPort]:
        """With their ports' names in full, as list_ports has them."""
        spell = await self.speller(device) if records else str
        for record in records:
            if record.port:
                record.port = spell(str(record.port))
        return records

    async def _trees(self, device: InventoryDevice) -> list[switching.Tree]:
        readers = partial(switching.trees, device.name), partial(eos.trees, device.name)
        return await self.either(device, commands.SPANNING_TREE, *readers)

    async def _configuration(self, device: InventoryDevice) -> list[facts.ConfigSection]:
        if not (found := system.sections(device.name, await self.show(device, commands.CONFIGURATION))):
            raise CommandRefusedError("it showed no configuration. The account may lack the privilege.")
        return found

    async def _bgp(self, device: InventoryDevice) -> list[facts.Peer | NotRunning | UnreadPart]:
        found, gaps = await self._bgp_peers(device)
        if device.platform == "eos" and any(peer.state == "Idle" for peer in found):
            shut = await _extra(gaps, self.read(device, commands.BGP_SUMMARY, eos.shut_down))
            for peer in found:
                peer.shutdown = (peer.vrf, peer.peer) in shut or None
        # IOS and NX-OS name their own AS only for iBGP.
        elif any(peer.local_as is None for peer in found):
            own = [peer.local_as for peer in found if peer.local_as and peer.local_as == peer.remote_as]
            own = own or await _extra(gaps, self.read(device, commands.BGP_SUMMARY, protocols.local_as))
            for peer in found:
                peer.local_as = peer.local_as or next(iter(own), None)
        return [*found, *gaps] or [NotRunning("BGP")]

    async def _ospf(self, device: InventoryDevice) -> list[facts.Peer | UnreadPart]:
        readers = partial(protocols.ospf_peers, device.name), partial(eos.ospf_peers, device.name)
        found, gaps = await self._in_every_vrf(device, commands.OSPF_PEERS, commands.OSPF_VRF_PEERS, *readers)
        spell = await self.speller(device) if found else str
        vrfs = {spell(port or ""): vrf for vrf, port in await _extra(gaps, self.vrf_members(device))}
        for peer in found:
            peer.interface = spell(str(peer.interface))
            peer.vrf = vrfs.get(peer.interface)
        return [*{(peer.interface, peer.peer): peer for peer in found}.values(), *gaps]

    async def _bgp_peers(self, device: InventoryDevice) -> tuple[list[facts.Peer], list[UnreadPart]]:
        readers = partial(protocols.bgp_peers, device.name), partial(eos.bgp_peers, device.name)
        found, gaps = await self._in_every_vrf(device, commands.BGP_PEERS, commands.BGP_VRF_PEERS, *readers)
        for peer in found:
            peer.interface = peer.interface and (await self.speller(device))(peer.interface)
        return protocols.merged(found), gaps

    async def _in_every_vrf(
        self,
        device: InventoryDevice,
        command: CliCommand,
        for_vrfs: CliCommand,
        of_cisco: Callable[[str], Iterable[Item]],
        of_eos: Callable[[str], Iterable[Item]],
    ) -> tuple[list[Item], list[UnreadPart]]:
        """Some platforms need a second command for their VRFs."""
        found, gaps = await self.either(device, command, of_cisco, of_eos), list[UnreadPart]()
        vrfs = await _extra(gaps, self.vrfs(device)) if for_vrfs.on(device.platform) else []
        if {vrf.lower() for vrf in vrfs} - _MANAGEMENT_VRFS:
            found += await _extra(gaps, self.either(device, for_vrfs, of_cisco, of_eos))
        return found, gaps
