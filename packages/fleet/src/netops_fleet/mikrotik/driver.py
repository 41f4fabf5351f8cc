"""RouterOS 7."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_network
from typing import Literal, get_args

from pydantic import Field

from netops_fleet.kit import FleetError, Route
from netops_fleet.kit import device_queries as queries
from netops_fleet.kit.actions import action
from netops_fleet.kit.device_tools import refuse_full_table, with_address
from netops_fleet.kit.getters import Truncated, getter
from netops_fleet.kit.queries import LogQuery, OfDevices, RouterQuery
from netops_fleet.kit.rows import Row, text, whole
from netops_fleet.mikrotik import records, routing, sensors
from netops_fleet.mikrotik.configuration import line_of
from netops_fleet.mikrotik.rest import Rest, menu
from netops_fleet.mikrotik.values import pool_size, seconds, yes
from netops_inventory.records import InventoryDevice
from netops_network.symptoms import is_at_its_limit
from netops_types import router_facts as facts
from netops_types.facts import Device, Event, Port
from netops_types.host_facts import Sensor
from netops_types.subscriber_facts import Session

RESOURCE, SENSORS = menu("system/resource"), menu("system/health")
CORES, TRACKING = menu("system/resource/cpu"), menu("ip/firewall/connection/tracking")
DIALERS, PROFILES = menu("interface/pppoe-client"), menu("ppp/profile")
INTERFACES, ADDRESSES = menu("interface"), menu("ip/address")
VLAN_PORTS, BRIDGE_VLANS = menu("interface/vlan"), menu("interface/bridge/vlan")
NEIGHBORS = menu("ip/neighbor")
ARP, BRIDGE_HOSTS = menu("ip/arp", "address", "mac-address"), menu("interface/bridge/host", "mac-address")
LEASES = menu("ip/dhcp-server/lease", "address", "mac-address")
POOLS, POOL_USE = menu("ip/pool"), menu("ip/pool/used")
DHCP_SERVERS, DHCP_NETWORKS, DHCP_ALERTS = (
    menu(f"ip/dhcp-server{end}") for end in ("", "/network", "/alert")
)
PPP = menu("ppp/active", "name")
ROUTES = menu("ip/route")
BGP_CONNECTIONS, BGP_SESSIONS = menu("routing/bgp/connection"), menu("routing/bgp/session")
OSPF = menu("routing/ospf/neighbor")
QUEUES = menu("queue/simple")
FIREWALL = {table: menu(f"ip/firewall/{table}") for table in ("filter", "nat", "raw", "mangle")}
DNS, LOG = menu("ip/dns"), menu("log")
# These only look. Without `once` or `count` they would run for a minute.
MONITOR, PING = Route("POST", "/rest/interface/ethernet/monitor"), Route("POST", "/rest/ping")
PROFILER, TRACEROUTE = (Route("POST", f"/rest/tool/{name}") for name in ("profile", "traceroute"))
PRINT_ROUTES, PRINT_ROUTES_V6 = (Route("POST", f"/rest/{family}/route/print") for family in ("ip", "ipv6"))
DISABLE, ENABLE = (Route("POST", f"/rest/interface/{verb}", writes=True) for verb in ("disable", "enable"))
_ETHERNET_MTU, _MAX_HOPS = 1500, 16

Section = Literal[
    "ip/address",
    "ip/route",
    "ip/dhcp-server",
    "ip/dhcp-server/network",
    "ip/dhcp-client",
    "ip/service",
    "interface/vlan",
    "interface/bridge",
    "interface/bridge/port",
    "interface/bridge/vlan",
    "interface/pppoe-server/server",
    "ppp/profile",
    "radius",
    "routing/bgp/connection",
    "routing/filter/rule",
    "routing/ospf/interface-template",
]
SECTIONS = {section: menu(section, "dynamic") for section in get_args(Section)}


class SubscriberQuery(OfDevices):
    username: str | None = None


class TraceQuery(queries.TraceQuery):
    size: int | None = Field(default=None, ge=64, le=9216)
    dscp: int | None = Field(default=None, ge=0, le=63)
    protocol: Literal["icmp", "udp"] = "icmp"
    port: int | None = Field(default=None, ge=1, le=65_535)
    """With udp."""


class SectionQuery(queries.ConfigQuery):
    sections: list[Section] | None = None


def _upper(mac: str | None) -> str | None:
    return mac and mac.upper()


def _servers(rows: list[Row], *keys: str) -> list[str]:
    found = (server for row in rows for key in keys for server in row.get(key, "").split(","))
    return list(dict.fromkeys(filter(None, found)))


class Mikrotik(Rest):
    id = "mikrotik"
    platforms = ("mikrotik",)

    @getter(RESOURCE, SENSORS)
    async def list_devices(self, device: InventoryDevice, _: RouterQuery) -> Iterable[Device]:
        """The routers that answer: model, version, uptime, CPU, memory, temperature and power."""
        (resource,) = await self.read(device, RESOURCE)
        return [records.device_of(device, resource, await self.read_if_there(device, SENSORS))]

    @getter(RESOURCE, CORES, SENSORS, TRACKING, PROFILER)
    async def list_sensors(self, device: InventoryDevice, _: OfDevices) -> Iterable[Sensor]:
        """CPU, memory, disk, connection tracking, temperature and power, with those nearest their limit first.
        A CPU that is saturated comes with what uses most of it."""
        (resource,), cores, health, tracking = await asyncio.gather(
            self.read(device, RESOURCE),
            *(self.read_if_there(device, route) for route in (CORES, SENSORS, TRACKING)),
        )
        name = device.name
        found = [*sensors.resources(name, resource), *sensors.cores(name, cores)]
        if saturated := [each for each in found if each.kind == "cpu" and is_at_its_limit(each)]:
            with suppress(FleetError):  # the load is worth knowing without it
                profile = await self.run(device, PROFILER, {"duration": "2s"}, takes_s=2)
                for each in saturated:
                    each.busiest = sensors.busiest(profile)
        return *found, *sensors.tables(name, tracking), *sensors.health(name, health)

    @getter(INTERFACES, ADDRESSES, VLAN_PORTS, BRIDGE_VLANS, MONITOR, DIALERS, PROFILES)
    async def list_ports(self, device: InventoryDevice, query: queries.PortQuery) -> Iterable[Port]:
        """Interfaces: link, speed, duplex, light, MTU, addresses, VLANs and errors.
        Those in use but down come first."""
        found, addresses, vlan_ports, bridge_vlans = await asyncio.gather(
            *(self.read(device, route) for route in (INTERFACES, ADDRESSES)),
            *(self.read_if_there(device, route) for route in (VLAN_PORTS, BRIDGE_VLANS)),
        )
        # Each PPP session is a dynamic interface; list_sessions has those.
        found = [
            row
            for row in found
            if (row.get("name") in query.ports if query.ports else not yes(row.get("dynamic")))
        ]
        ethernet = ",".join(row.get(".id") or row["name"] for row in found if row.get("type") == "ether")
        monitored = await self.run(device, MONITOR, {"numbers": ethernet, "once": ""}) if ethernet else []
        by_name = {row.get("name"): row for row in monitored}
        ports = [records.port_of(device, row, by_name.get(row.get("name"), {}), addresses) for row in found]
        narrow = [(p, row) for p, row in zip(ports, found, strict=True) if p.mtu and p.mtu < _ETHERNET_MTU]
        dialers, profiles = [
            await self.read_if_there(device, r) if narrow else [] for r in (DIALERS, PROFILES)
        ]
        for port, row in narrow:
            port.clamps_mss = records.clamps_mss(row, dialers, profiles)
        vlans = records.vlans_by_port(vlan_ports, bridge_vlans)
        return [port.model_copy(update={"vlans": vlans.get(str(port.port))}) for port in ports]

    @getter(NEIGHBORS)
    async def list_neighbors(self, device: InventoryDevice, _: OfDevices) -> Iterable[facts.Neighbor]:
        """What LLDP, CDP and MNDP hear on each port."""
        return (records.neighbor_of(device.name, row) for row in await self.read(device, NEIGHBORS))

    @getter(ARP, BRIDGE_HOSTS)
    async def list_hosts(self, device: InventoryDevice, query: queries.ArpQuery) -> Iterable[facts.Host]:
        """ARP entries and bridge hosts: whether an address or MAC is heard, and on which port."""
        arp = await self.read(device, ARP, {"address": query.ip, "mac-address": _upper(query.mac)})
        hosts = with_address((records.arp_host(device.name, row) for row in arp), query)
        mac = query.mac or (hosts[0].mac if query.ip and hosts else None)
        if query.ip and not mac:
            return hosts
        bridged = await self.read(device, BRIDGE_HOSTS, {"mac-address": _upper(mac)})
        return hosts + [records.bridge_host(device.name, row) for row in bridged if not yes(row.get("local"))]

    @getter(LEASES)
    async def list_leases(self, device: InventoryDevice, query: queries.HostQuery) -> Iterable[facts.Lease]:
        found = await self.read(device, LEASES, {"address": query.ip, "mac-address": _upper(query.mac)})
        return (records.lease_of(device.name, row) for row in found)

    @getter(POOLS, POOL_USE, DHCP_SERVERS, DHCP_ALERTS)
    async def list_pools(self, device: InventoryDevice, _: OfDevices) -> Iterable[facts.Pool]:
        pools, taken, servers, alerts = await asyncio.gather(
            *(self.read(device, route) for route in (POOLS, POOL_USE, DHCP_SERVERS)),
            self.read_if_there(device, DHCP_ALERTS),
        )
        used = Counter(row.get("pool") for row in taken)
        rogues = {
            row.get("interface"): row["unknown-server"].split(",")
            for row in alerts
            if row.get("unknown-server")
        }

        def pool_of(row: Row) -> facts.Pool:
            server = next((server for server in servers if server.get("address-pool") == row["name"]), {})
            size = pool_size(row.get("ranges", ""))
            return facts.Pool(
                device=device.name,
                name=row["name"],
                size=size,
                used=used[row["name"]],
                free=size and max(0, size - used[row["name"]]),
                ranges=text(row.get("ranges")),
                dhcp_enabled=not yes(server.get("disabled")) and not yes(server.get("invalid"))
                if server
                else None,
                interface=text(server.get("interface")),
                rogue_servers=rogues.get(server.get("interface")),
                overflows_to=None if row.get("next-pool") == "none" else text(row.get("next-pool")),
            )

        return map(pool_of, pools)

    @getter(PPP, order=lambda session: -session.started.timestamp() if session.started else 0)
    async def list_sessions(self, device: InventoryDevice, query: SubscriberQuery) -> Iterable[Session]:
        """PPP and PPPoE sessions that are up, newest first."""
        found = await self.read(device, PPP, {"name": query.username})
        return (records.session_of(device.name, row) for row in found)

    @getter(ROUTES, PRINT_ROUTES, PRINT_ROUTES_V6)
    async def list_routes(
        self, device: InventoryDevice, query: queries.RouteQuery
    ) -> Iterable[facts.RouteEntry]:
        if query.destination is None:
            counted = await self.run(device, PRINT_ROUTES, {"count-only": ""})
            refuse_full_table(whole(counted[0].get("ret")) if counted else None)
            found = await self.read(device, ROUTES)
        else:
            # REST cannot match the longest prefix, and runs a user's requests in turn: one asks for any length.
            wanted = ip_network(query.destination)
            words = [
                f"dst-address={wanted.supernet(new_prefix=bits)}" for bits in range(wanted.prefixlen + 1)
            ]
            words += ["#" + "|" * (len(words) - 1)] if len(words) > 1 else []
            route = PRINT_ROUTES_V6 if ":" in query.destination else PRINT_ROUTES
            found = await self.run(device, route, {".query": words})
        enabled = (row for row in found if "dst-address" in row and not yes(row.get("disabled")))
        return (routing.route_of(device.name, row) for row in enabled)

    @getter(BGP_CONNECTIONS, BGP_SESSIONS, OSPF)
    async def list_peers(self, device: InventoryDevice, _: queries.PeerQuery) -> Iterable[facts.Peer]:
        connections, sessions, ospf = await asyncio.gather(
            *(self.read_if_there(device, route) for route in (BGP_CONNECTIONS, BGP_SESSIONS, OSPF))
        )
        adjacencies = (routing.ospf_peer(device.name, row) for row in ospf)
        return *routing.bgp_peers(device.name, connections, sessions), *adjacencies

    @getter(QUEUES)
    async def list_queues(self, device: InventoryDevice, _: queries.QueueQuery) -> Iterable[facts.Queue]:
        return (records.queue_of(device.name, row) for row in await self.read(device, QUEUES))

    @getter(*FIREWALL.values())
    async def list_firewall_rules(
        self, device: InventoryDevice, _: OfDevices
    ) -> Iterable[facts.FirewallRule]:
        """Filter, NAT, raw and mangle rules with their counters. Those that drop come first."""
        tables = await asyncio.gather(*(self.read(device, route) for route in FIREWALL.values()))
        named = zip(FIREWALL, tables, strict=True)
        return (records.rule_of(device.name, name, row) for name, rows in named for row in rows)

    @getter(DNS, DHCP_NETWORKS)
    async def list_resolvers(self, device: InventoryDevice, _: OfDevices) -> Iterable[facts.Resolver]:
        dns, networks = await asyncio.gather(self.read(device, DNS), self.read(device, DHCP_NETWORKS))
        return [
            facts.Resolver(
                device=device.name,
                servers=_servers(dns, "servers", "dynamic-servers"),
                serves_clients=yes(dns[0].get("allow-remote-requests")),
                handed_out=_servers(networks, "dns-server") or None,
            )
        ]

    @getter(LOG)
    async def read_log(self, device: InventoryDevice, _: LogQuery) -> Iterable[Event | Truncated]:
        """The log for a window of time, newest first. It shows who changed what."""
        events = (records.event_of(device, row) for row in await self.read(device, LOG))
        return *events, Truncated()  # it is a ring, and a restart empties it

    @getter(*SECTIONS.values())
    async def get_configuration(
        self, device: InventoryDevice, query: SectionQuery
    ) -> Iterable[facts.ConfigSection]:
        """Configured rows of the main menus, with their secrets masked."""

        async def section(name: str) -> facts.ConfigSection:
            found = await self.read(
                device, SECTIONS[name], {"dynamic": "false" if name == "ip/route" else None}
            )
            lines = [line_of(row, name) for row in found if not yes(row.get("dynamic"))]
            return facts.ConfigSection(device=device.name, section=f"/{name}", lines=lines)

        sections = await asyncio.gather(*map(section, query.sections or SECTIONS))
        return (found for found in sections if found.lines)

    @getter(PING)
    async def ping(self, device: InventoryDevice, query: queries.PingQuery) -> Iterable[facts.Probe]:
        # RouterOS has no timeout: a reply is lost once the next request is due. A satellite's takes 600 ms.
        body = {"address": query.target, "count": str(query.count), "interval": "1s"}
        body |= {"size": str(query.size)} if query.size else {}  # RouterOS counts the whole packet too
        body |= {"src-address": query.source} if query.source else {}
        body |= {"dscp": str(query.dscp)} if query.dscp else {}
        body |= {"do-not-fragment": ""} if query.dont_fragment else {}
        replies = await self.run(device, PING, body, takes_s=query.count)
        sent, received = whole(replies[-1].get("sent")), whole(replies[-1].get("received"))
        average = seconds(replies[-1].get("avg-rtt"))
        error = next((row["status"] for row in replies if row.get("status")), None)
        rtt_ms = average and round(average * 1000, 3)
        return [query.probe(device.name, sent=sent, received=received, rtt_ms=rtt_ms, error=error)]

    @getter(TRACEROUTE)
    async def traceroute(self, device: InventoryDevice, query: TraceQuery) -> Iterable[facts.Hop]:
        body = {"address": query.target, "count": "1", "max-hops": str(_MAX_HOPS), "timeout": "1s"}
        options: Row = {"src-address": query.source, "size": query.size, "dscp": query.dscp}
        options |= {"protocol": query.protocol, "port": query.port}
        body |= {key: str(value) for key, value in options.items() if value}
        return records.hops_of(device.name, await self.run(device, TRACEROUTE, body, takes_s=_MAX_HOPS))

    @action(
        *list_ports.permits,
        DISABLE,
        ENABLE,
        warning="If the router is reached over this port, it STAYS DOWN.",
    )
    async def bounce_port(self, device: InventoryDevice, target: queries.PortTarget) -> None:
        (row,) = (row for row in await self.read(device, INTERFACES) if row["name"] == target.port)
        port = {"numbers": text(row.get(".id")) or target.port}
        try:
            await self.run(device, DISABLE, port)
            await asyncio.sleep(1)
        finally:  # also when the first request's reply was lost, or the run is interrupted
            try:
                await asyncio.shield(self.run(device, ENABLE, port))
            except FleetError as error:
                raise FleetError(f"{target.port} of {device.name} MAY STILL BE DISABLED. {error}") from None
