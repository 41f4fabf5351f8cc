"""The tools that only read."""

import asyncio
from collections import Counter
from typing import Literal, get_args

from netops_fleet.kit import Route as HttpRoute
from netops_fleet.kit import listing, tool
from netops_fleet.kit import router_tools as shared
from netops_fleet.kit.listing import with_gaps
from netops_fleet.kit.logs import chosen_events, newest_first, unread_part
from netops_fleet.kit.queries import LogQuery, OfDevices, RouterQuery
from netops_fleet.kit.rows import Row, text, whole
from netops_fleet.mikrotik import records, routing
from netops_fleet.mikrotik.configuration import line_of
from netops_fleet.mikrotik.rest import Mikrotik, menu
from netops_fleet.mikrotik.values import pool_size, seconds, yes
from netops_types.facts import Device, Event, Listing, Port
from netops_types.inventory import InventoryDevice
from netops_types.router_facts import (
    ConfigSection,
    FirewallRule,
    Host,
    Lease,
    Neighbor,
    Peer,
    Pool,
    Probe,
    Queue,
    Resolver,
    Route,
)
from netops_types.subscriber_facts import Session

RESOURCE, SENSORS = menu("system/resource"), menu("system/health")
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
MONITOR, PING = HttpRoute("POST", "/rest/interface/ethernet/monitor"), HttpRoute("POST", "/rest/ping")
PRINT_ROUTES, PRINT_ROUTES_V6 = (
    HttpRoute("POST", f"/rest/{family}/route/print") for family in ("ip", "ipv6")
)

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


class QueueQuery(OfDevices):
    containing: str | None = None
    """Part of a queue's name or target, such as a username or an address."""


class SectionQuery(shared.ConfigQuery):
    sections: list[Section] | None = None


def _upper(mac: str | None) -> str | None:
    return mac and mac.upper()


@tool(RESOURCE, SENSORS)
async def list_devices(routers: Mikrotik, query: RouterQuery) -> Listing[Device]:
    """The routers that answer: model, version, uptime, CPU, memory, temperature and power."""
    if query.text is not None:
        return routers.search(query.text, query.limit)

    async def ask(device: InventoryDevice) -> list[Device]:
        (resource,) = await routers.read(device, RESOURCE)
        return [records.device_of(device, resource, await routers.read_if_there(device, SENSORS))]

    return await routers.survey(query, ask)


@tool(INTERFACES, ADDRESSES, VLAN_PORTS, BRIDGE_VLANS, MONITOR)
async def list_ports(routers: Mikrotik, query: shared.PortQuery) -> Listing[Port]:
    """Interfaces: link, speed, duplex, light, MTU, addresses, VLANs and errors. Those in use but down come first."""

    async def ask(device: InventoryDevice) -> list[Port]:
        found, addresses, vlan_ports, bridge_vlans = await asyncio.gather(
            *(routers.read(device, route) for route in (INTERFACES, ADDRESSES)),
            *(routers.read_if_there(device, route) for route in (VLAN_PORTS, BRIDGE_VLANS)),
        )
        # Each PPP session is a dynamic interface; list_sessions has those.
        found = [
            row
            for row in found
            if (row.get("name") in query.ports if query.ports else not yes(row.get("dynamic")))
        ]
        ethernet = ",".join(row.get(".id") or row["name"] for row in found if row.get("type") == "ether")
        monitored = await routers.run(device, MONITOR, {"numbers": ethernet, "once": ""}) if ethernet else []
        by_name = {row.get("name"): row for row in monitored}
        ports = [records.port_of(device, row, by_name.get(row.get("name"), {}), addresses) for row in found]
        vlans = records.vlans_by_port(vlan_ports, bridge_vlans)
        return [port.model_copy(update={"vlans": vlans.get(str(port.port))}) for port in ports]

    return await routers.survey(query, ask, shared.worst_port_first, shared.count_ports)


@tool(NEIGHBORS)
async def list_neighbors(routers: Mikrotik, query: OfDevices) -> Listing[Neighbor]:
    """What LLDP, CDP and MNDP hear on each port."""

    async def ask(device: InventoryDevice) -> list[Neighbor]:
        return [records.neighbor_of(device.name, row) for row in await routers.read(device, NEIGHBORS)]

    return await routers.survey(query, ask)


@tool(ARP, BRIDGE_HOSTS)
async def list_hosts(routers: Mikrotik, query: shared.HostQuery) -> Listing[Host]:
    """ARP entries and bridge hosts: whether an address or MAC is heard, and on which port."""
    shared.refuse_ipv6(query)

    async def ask(device: InventoryDevice) -> list[Host]:
        arp = await routers.read(device, ARP, {"address": query.ip, "mac-address": _upper(query.mac)})
        hosts = shared.chosen_hosts((records.arp_host(device.name, row) for row in arp), query)
        mac = query.mac or (hosts[0].mac if query.ip and hosts else None)
        if query.ip and not mac:
            return hosts
        bridged = await routers.read(device, BRIDGE_HOSTS, {"mac-address": _upper(mac)})
        learnt = [records.bridge_host(device.name, row) for row in bridged if not yes(row.get("local"))]
        return hosts + [host for host in learnt if mac in (None, host.mac)]

    return await routers.survey(query, ask, lambda host: host.reachable is not False)


@tool(LEASES)
async def list_leases(routers: Mikrotik, query: shared.HostQuery) -> Listing[Lease]:
    """DHCP leases, with those that are not bound first."""

    async def ask(device: InventoryDevice) -> list[Lease]:
        found = await routers.read(device, LEASES, {"address": query.ip, "mac-address": _upper(query.mac)})
        return shared.chosen_hosts((records.lease_of(device.name, row) for row in found), query)

    return await routers.survey(
        query,
        ask,
        lambda lease: lease.status == "bound",
        lambda leases: Counter(lease.status or "unknown" for lease in leases),
    )


@tool(POOLS, POOL_USE, DHCP_SERVERS, DHCP_ALERTS)
async def list_pools(routers: Mikrotik, query: OfDevices) -> Listing[Pool]:
    """Address pools, fullest first, with their DHCP servers and any rogue server heard beside one."""

    async def ask(device: InventoryDevice) -> list[Pool]:
        pools, taken, servers, alerts = await asyncio.gather(
            *(routers.read(device, route) for route in (POOLS, POOL_USE, DHCP_SERVERS)),
            routers.read_if_there(device, DHCP_ALERTS),
        )
        used = Counter(row.get("pool") for row in taken)
        rogues = {
            row.get("interface"): row["unknown-server"].split(",")
            for row in alerts
            if row.get("unknown-server")
        }

        def pool_of(row: Row) -> Pool:
            server = next((server for server in servers if server.get("address-pool") == row["name"]), {})
            size = pool_size(row.get("ranges", ""))
            return Pool(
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

        return list(map(pool_of, pools))

    return await routers.survey(
        query, ask, lambda pool: (not pool.rogue_servers, (pool.free or 0) / (pool.size or 1))
    )


@tool(PPP)
async def list_sessions(routers: Mikrotik, query: SubscriberQuery) -> Listing[Session]:
    """PPP and PPPoE sessions that are up, newest first."""

    async def ask(device: InventoryDevice) -> list[Session]:
        return [
            records.session_of(device.name, row)
            for row in await routers.read(device, PPP, {"name": query.username})
        ]

    return await routers.survey(
        query, ask, lambda session: -session.started.timestamp() if session.started else 0
    )


@tool(ROUTES, PRINT_ROUTES, PRINT_ROUTES_V6)
async def list_routes(routers: Mikrotik, query: shared.RouteQuery) -> Listing[Route]:
    """The routing table, or the routes that cover a destination."""

    async def ask(device: InventoryDevice) -> list[Route]:
        if query.destination is None:
            counted = await routers.run(device, PRINT_ROUTES, {"count-only": ""})
            shared.refuse_full_table(whole(counted[0].get("ret")) if counted else None)
            found = await routers.read(device, ROUTES)
        else:
            # REST cannot match the longest prefix, and runs a user's requests in turn: one asks for any length.
            words = [f"dst-address={prefix}" for prefix in shared.supernets(query.destination)]
            words += ["#" + "|" * (len(words) - 1)] if len(words) > 1 else []
            route = PRINT_ROUTES_V6 if ":" in query.destination else PRINT_ROUTES
            found = await routers.run(device, route, {".query": words})
        routes = [
            routing.route_of(device.name, row)
            for row in found
            if "dst-address" in row and not yes(row.get("disabled"))
        ]
        return shared.covering(routes, query.destination)

    return await routers.survey(query, ask)


@tool(BGP_CONNECTIONS, BGP_SESSIONS, OSPF)
async def list_peers(routers: Mikrotik, query: shared.PeerQuery) -> Listing[Peer]:
    """BGP sessions and OSPF adjacencies, with those that are down first."""

    async def ask(device: InventoryDevice) -> list[Peer]:
        connections, sessions, ospf = await asyncio.gather(
            *(routers.read_if_there(device, route) for route in (BGP_CONNECTIONS, BGP_SESSIONS, OSPF))
        )
        peers = (
            *routing.bgp_peers(device.name, connections, sessions),
            *(routing.ospf_peer(device.name, row) for row in ospf),
        )
        return shared.chosen_peers(peers, query)

    return await routers.survey(query, ask, shared.worst_peer_first, shared.count_peers)


@tool(QUEUES)
async def list_queues(routers: Mikrotik, query: QueueQuery) -> Listing[Queue]:
    """Simple queues: their limits and present rates, with the fullest first."""

    async def ask(device: InventoryDevice) -> list[Queue]:
        queues = (records.queue_of(device.name, row) for row in await routers.read(device, QUEUES))
        return [
            queue
            for queue in queues
            if (query.containing or "").casefold() in f"{queue.name} {queue.target}".casefold()
        ]

    return await routers.survey(
        query, ask, lambda queue: -(queue.rate_down_mbps or 0) / (queue.limit_down_mbps or 1e9)
    )


@tool(*FIREWALL.values())
async def list_firewall_rules(routers: Mikrotik, query: OfDevices) -> Listing[FirewallRule]:
    """Filter, NAT, raw and mangle rules with their counters. Those that drop come first."""

    async def ask(device: InventoryDevice) -> list[FirewallRule]:
        tables = await asyncio.gather(*(routers.read(device, route) for route in FIREWALL.values()))
        return [
            records.rule_of(device.name, name, row)
            for name, rows in zip(FIREWALL, tables, strict=True)
            for row in rows
        ]

    return await routers.survey(query, ask, shared.dropping_first, shared.count_rules)


@tool(DNS, DHCP_NETWORKS)
async def list_resolvers(routers: Mikrotik, query: OfDevices) -> Listing[Resolver]:
    """The DNS servers that a router uses, and those that it hands to DHCP clients."""

    def split(rows: list[Row], *keys: str) -> list[str]:
        return list(
            dict.fromkeys(
                server for row in rows for key in keys for server in row.get(key, "").split(",") if server
            )
        )

    async def ask(device: InventoryDevice) -> list[Resolver]:
        dns, networks = await asyncio.gather(routers.read(device, DNS), routers.read(device, DHCP_NETWORKS))
        return [
            Resolver(
                device=device.name,
                servers=split(dns, "servers", "dynamic-servers"),
                serves_clients=yes(dns[0].get("allow-remote-requests")),
                handed_out=split(networks, "dns-server") or None,
            )
        ]

    return await routers.survey(query, ask)


@tool(LOG)
async def read_log(routers: Mikrotik, query: LogQuery) -> Listing[Event]:
    """The log for a window of time, newest first. It shows who changed what."""
    gaps: list[str] = []

    async def ask(device: InventoryDevice) -> list[Event]:
        events = [records.event_of(device, row) for row in await routers.read(device, LOG)]
        gaps.extend(
            unread_part(device.name, events, query, is_cut=True)
        )  # it is a ring, and a restart empties it
        return chosen_events(events, query, query.containing)

    return with_gaps(await routers.survey(query, ask, newest_first), gaps)


@tool(*SECTIONS.values())
async def get_configuration(routers: Mikrotik, query: SectionQuery) -> Listing[ConfigSection]:
    """Configured rows of the main menus, with their secrets masked."""

    async def ask(device: InventoryDevice) -> list[ConfigSection]:
        async def section(name: str) -> tuple[str, list[str]]:
            found = await routers.read(
                device, SECTIONS[name], {"dynamic": "false" if name == "ip/route" else None}
            )
            return f"/{name}", [line_of(row, name) for row in found if not yes(row.get("dynamic"))]

        sections = await asyncio.gather(*map(section, query.sections or SECTIONS))
        return shared.chosen_sections(device.name, (found for found in sections if found[1]), query)

    return await routers.survey(query, ask)


@tool(PING)
async def ping(routers: Mikrotik, query: shared.PingQuery) -> Listing[Probe]:
    """Ping an address from a router. A size with dont_fragment finds an MTU fault."""
    device = routers.device(query.device)
    # RouterOS has no timeout: a reply is lost once the next request is due. A satellite's takes 600 ms.
    body = {"address": query.target, "count": str(query.count), "interval": "1s"}
    body |= {"size": str(query.size)} if query.size else {}  # RouterOS counts the whole packet too
    body |= {"src-address": query.source} if query.source else {}
    body |= {"do-not-fragment": ""} if query.dont_fragment else {}
    replies = await routers.run(device, PING, body, takes_s=query.count)
    last, average = replies[-1], seconds(replies[-1].get("avg-rtt"))
    probe = shared.probe(
        device.name,
        query,
        sent=whole(last.get("sent")),
        received=whole(last.get("received")),
        rtt_ms=average and round(average * 1000, 3),
        error=next((row["status"] for row in replies if row.get("status")), None),
    )
    return listing([probe], 1)


READ_TOOLS = (
    list_devices,
    list_ports,
    list_neighbors,
    list_hosts,
    list_leases,
    list_pools,
    list_sessions,
    list_routes,
    list_peers,
    list_queues,
    list_firewall_rules,
    list_resolvers,
    read_log,
    get_configuration,
    ping,
)
