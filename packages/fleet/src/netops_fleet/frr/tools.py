"""The tools that only read."""

import asyncio
import re
from typing import Annotated, Literal

from pydantic import AfterValidator, TypeAdapter

from netops_fleet.frr import commands, linux, protocols
from netops_fleet.frr.router import Frr
from netops_fleet.kit import Arguments, FleetError, listing, tool
from netops_fleet.kit import router_tools as shared
from netops_fleet.kit.listing import with_gaps
from netops_fleet.kit.logs import chosen_events, newest_first, unread_part
from netops_fleet.kit.queries import Few, Ip, IpOrPrefix, LogQuery, OfDevices, RouterQuery
from netops_fleet.kit.rows import Row, dig, present, rows, whole
from netops_fleet.kit.ssh import Command
from netops_types.facts import Device, Event, Listing, PolicyRule, Port
from netops_types.inventory import InventoryDevice
from netops_types.router_facts import (
    ConfigSection,
    FirewallRule,
    Hop,
    Host,
    OspfInterface,
    Peer,
    Probe,
    Route,
)

_MAX_RULES = 40
_BGP_LISTS = {"accepted": "routes", "received": "received-routes", "advertised": "advertised-routes"}


def _peer(text: str) -> str:
    is_interface = re.fullmatch(r"[A-Za-z][A-Za-z0-9_.-]{0,14}", text)
    return text if is_interface else TypeAdapter[str](Ip).validate_python(text)


class BgpRouteQuery(Few):
    device: str
    peer: Annotated[str, AfterValidator(_peer)]
    """Its address or, if it is unnumbered, its interface."""
    direction: Literal["accepted", "received", "advertised"]
    """`received` is before policy, and needs soft-reconfiguration inbound."""
    destination: IpOrPrefix | None = None


class TraceQuery(Arguments):
    device: str
    target: Ip
    source: Ip | None = None


@tool(commands.VERSION, commands.KERNEL_STATE)
async def list_devices(frr: Frr, query: RouterQuery) -> Listing[Device]:
    """The routers that answer: version, uptime, load, running daemons, and whether they forward."""
    if query.text is not None:
        return frr.search(query.text, query.limit)

    async def ask(device: InventoryDevice) -> list[Device]:
        said, kernel = await asyncio.gather(
            frr.text(device, commands.VERSION), frr.text(device, commands.KERNEL_STATE)
        )
        uptime, load, forwarding = (line.split()[0] for line in kernel.splitlines())
        version = re.search(r"FRRouting (\S+)", said)
        daemons = said.splitlines()[-1].split()
        detail = present(
            forwarding=forwarding == "1", daemons=daemons, uptime_s=whole(uptime), load=float(load)
        )
        return [
            Device(
                name=device.name,
                state="online",
                kind="router",
                site=device.site,
                ip=device.host,
                firmware=version and version[1],
                detail=detail,
            )
        ]

    return await frr.survey(query, ask)


@tool(commands.ADDRESSES)
async def list_ports(frr: Frr, query: shared.PortQuery) -> Listing[Port]:
    """Interfaces with their link state, addresses, MTU and errors. Those in use but down come first."""

    async def ask(device: InventoryDevice) -> list[Port]:
        found = rows(await frr.json(device, commands.ADDRESSES))
        return shared.chosen_ports((linux.port_of(device.name, row) for row in found), query)

    return await frr.survey(query, ask, shared.worst_port_first, shared.count_ports)


@tool(commands.NEIGHBOURS)
async def list_hosts(frr: Frr, query: shared.HostQuery) -> Listing[Host]:
    """ARP and IPv6 neighbour entries: whether a host on an attached network answers."""

    async def ask(device: InventoryDevice) -> list[Host]:
        found = rows(await frr.json(device, commands.NEIGHBOURS))
        return shared.chosen_hosts((linux.host_of(device.name, row) for row in found), query)

    return await frr.survey(query, ask, lambda host: host.reachable is not False)


@tool(commands.BGP_PEERS, commands.OSPF_PEERS)
async def list_peers(frr: Frr, query: shared.PeerQuery) -> Listing[Peer]:
    """BGP sessions and OSPF adjacencies, with those that are down first, and why.
    An OSPF neighbour that is not heard at all is absent: see list_ospf_interfaces."""
    idle: list[str] = []

    async def ask(device: InventoryDevice) -> list[Peer]:
        bgp, ospf = await asyncio.gather(
            frr.json(device, commands.BGP_PEERS), frr.json(device, commands.OSPF_PEERS)
        )
        idle.extend(f"{name} on {device.name}" for name, said in (("BGP", bgp), ("OSPF", ospf)) if not said)
        peers = *protocols.bgp_peers(device.name, bgp), *protocols.ospf_peers(device.name, ospf)
        return shared.chosen_peers(peers, query)

    answer = await frr.survey(query, ask, shared.worst_peer_first, shared.count_peers)
    return shared.noting_idle(answer, idle)


@tool(commands.OSPF_INTERFACES)
async def list_ospf_interfaces(frr: Frr, query: OfDevices) -> Listing[OspfInterface]:
    """Each OSPF interface's area, timers and network type, which both ends of a link must share."""

    async def ask(device: InventoryDevice) -> list[OspfInterface]:
        return list(protocols.ospf_interfaces(device.name, await frr.json(device, commands.OSPF_INTERFACES)))

    return await frr.survey(
        query, ask, lambda found: bool(found.neighbors) or found.network_type == "LOOPBACK"
    )


@tool(commands.BGP_PEERS, commands.BGP_ROUTES)
async def list_bgp_routes(frr: Frr, query: BgpRouteQuery) -> Listing[Route]:
    """The routes that a router takes from one BGP peer, or gives to it."""
    device, family = frr.device(query.device), "ipv6" if ":" in (query.destination or query.peer) else "ipv4"
    is_advertised = query.direction == "advertised"
    peers = dig(await frr.json(device, commands.BGP_PEERS), "default")
    counts = dig(peers, query.peer, "addressFamilyInfo", f"{family}Unicast")
    shared.refuse_full_table(
        whole(dig(counts, "sentPrefixCounter" if is_advertised else "acceptedPrefixCounter")),
        "Ask list_routes for one destination.",
    )
    reply = await frr.json(
        device, commands.BGP_ROUTES, family=family, peer=query.peer, which=_BGP_LISTS[query.direction]
    )
    if "malformedAddressOrName" in reply:
        raise FleetError(f"{device.name} has no BGP peer {query.peer}.")
    if not reply or "warning" in reply:
        raise FleetError(f"{device.name} said: {reply.get('warning', 'BGP is not running')}.")
    routes = protocols.exchanged_routes(device.name, reply, is_advertised=is_advertised)
    return listing(shared.covering(routes, query.destination), query.limit)


async def _refuse_full_tables(frr: Frr, device: InventoryDevice) -> None:
    shared.refuse_full_table(whole((await frr.json(device, commands.ROUTE_COUNT)).get("routesTotal")))


@tool(commands.ROUTE_COUNT, commands.ROUTES, commands.ROUTES_TO)
async def list_routes(frr: Frr, query: shared.RouteQuery) -> Listing[Route]:
    """FRR's routing table: what each protocol offers for a destination, and which won."""

    async def ask(device: InventoryDevice) -> list[Route]:
        if query.destination is None:
            await _refuse_full_tables(frr, device)
            return list(protocols.rib_routes(device.name, await frr.json(device, commands.ROUTES)))
        family, address = "ipv6" if ":" in query.destination else "ip", query.destination.partition("/")[0]
        reply = await frr.json(device, commands.ROUTES_TO, family=family, address=address)
        if address != query.destination and query.destination not in reply:
            # The longest match for a prefix's first address may be only a part of that prefix.
            reply = (
                await frr.json(device, commands.ROUTES_TO, family=family, address=query.destination) or reply
            )
        return shared.covering(protocols.rib_routes(device.name, reply), address)

    return await frr.survey(query, ask)


@tool(commands.ROUTE_COUNT, commands.KERNEL_ROUTES, commands.KERNEL_ROUTES_TO, commands.KERNEL_RULES)
async def list_kernel_routes(frr: Frr, query: shared.RouteQuery) -> Listing[Route]:
    """The kernel's routes, which are what really forwards. Any policy rules come with them."""
    rules: list[PolicyRule] = []
    is_v6 = ":" in (query.destination or "")
    family = "-6" if is_v6 else "-4"

    async def ask(device: InventoryDevice) -> list[Route]:
        if query.destination is None:
            await _refuse_full_tables(frr, device)
            asking = frr.json(device, commands.KERNEL_ROUTES)
        else:
            asking = frr.json(device, commands.KERNEL_ROUTES_TO, family=family, destination=query.destination)
        found, policy = await asyncio.gather(asking, frr.json(device, commands.KERNEL_RULES, family=family))
        rules.extend(linux.policy_rules(device.name, rows(policy)))
        return shared.covering(
            (linux.kernel_route(device.name, row, is_v6=is_v6) for row in rows(found)), query.destination
        )

    answer = await frr.survey(query, ask)
    answer.policy_rules = sorted(rules, key=lambda rule: (rule.device, rule.priority))[:_MAX_RULES] or None
    return with_gaps(answer, [f"Only {_MAX_RULES} policy rules are shown."] * (len(rules) > _MAX_RULES))


@tool(commands.FIREWALL)
async def list_firewall_rules(frr: Frr, query: OfDevices) -> Listing[FirewallRule]:
    """nftables rules with their counters. Those that drop come first."""

    async def ask(device: InventoryDevice) -> list[FirewallRule]:
        return list(linux.firewall_rules(device.name, await frr.text(device, commands.FIREWALL)))

    return await frr.survey(query, ask, shared.dropping_first, shared.count_rules)


@tool(commands.LOGGING, commands.LOG_FILE, commands.JOURNAL)
async def read_log(frr: Frr, query: LogQuery) -> Listing[Event]:
    """FRR's log for a window of time, newest first, from its last 2,000 lines."""
    gaps: list[str] = []

    async def ask(device: InventoryDevice) -> list[Event]:
        file = re.search(r"File logging: .*filename (/\S+)", await frr.text(device, commands.LOGGING))
        log = await (
            frr.text(device, commands.LOG_FILE, path=file[1]) if file else frr.text(device, commands.JOURNAL)
        )
        events = list(linux.log_events(device, log))
        gaps.extend(unread_part(device.name, events, query, is_cut=log.count("\n") >= commands.LOG_LINES))
        return chosen_events(events, query, query.containing)

    return with_gaps(await frr.survey(query, ask, newest_first), gaps)


@tool(commands.CONFIGURATION, commands.KERNEL_SETTINGS, commands.QUEUES)
async def get_configuration(frr: Frr, query: shared.ConfigQuery) -> Listing[ConfigSection]:
    """The running configuration, by section, with its secrets masked.
    Two more, `kernel settings` and `kernel queues`, hold the sysctls and qdiscs that drop packets."""

    async def of_kernel(device: InventoryDevice, command: Command) -> list[Row]:
        try:
            return rows(await frr.json(device, command))
        except FleetError:  # no tc, or an ip too old for JSON, is no reason to withhold the rest
            return []

    async def ask(device: InventoryDevice) -> list[ConfigSection]:
        configuration, settings, queues = await asyncio.gather(
            frr.text(device, commands.CONFIGURATION),
            of_kernel(device, commands.KERNEL_SETTINGS),
            of_kernel(device, commands.QUEUES),
        )
        kernel = {
            "kernel settings": list(linux.kernel_settings(settings)),
            "kernel queues": list(linux.lossy_queues(queues)),
        }
        sections = [*protocols.config_sections(configuration), *(each for each in kernel.items() if each[1])]
        return shared.chosen_sections(device.name, sections, query)

    return await frr.survey(query, ask)


@tool(commands.PING)
async def ping(frr: Frr, query: shared.PingQuery) -> Listing[Probe]:
    """Ping an address from a router. A size with dont_fragment finds an MTU fault."""
    options = [
        "-c",
        str(query.count),
        "-s",
        str(query.payload_bytes),
        "-M",
        "do" if query.dont_fragment else "dont",
    ]
    device, source = frr.device(query.device), ["-I", query.source] if query.source else []
    output = await frr.run(device, commands.PING, options=[*options, *source], target=query.target)
    # Having no route is a finding. Not being able to run ping is a failure.
    if "transmitted" not in output.text and not output.errors.startswith("ping: connect:"):
        output.checked("ping")
    return listing([linux.probe_of(device.name, query, output.text + output.errors)], 1)


@tool(commands.TRACEROUTE)
async def traceroute(frr: Frr, query: TraceQuery) -> Listing[Hop]:
    """The hops from a router to an address."""
    device, options = frr.device(query.device), ["-s", query.source] if query.source else []
    output = await frr.run(device, commands.TRACEROUTE, options=options, target=query.target)
    if refusal := re.search(r"connect: (.+)", output.errors):
        return listing([Hop(device=device.name, hop=0, error=refusal[1])], 1)
    return listing(linux.hops_of(device.name, output.checked("traceroute")), 20)


READ_TOOLS = (
    list_devices,
    list_ports,
    list_hosts,
    list_peers,
    list_ospf_interfaces,
    list_bgp_routes,
    list_routes,
    list_kernel_routes,
    list_firewall_rules,
    read_log,
    get_configuration,
    ping,
    traceroute,
)
