"""The tools that only read."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from datetime import timedelta

from netops_fleet.junos import configuration, records
from netops_fleet.junos.netconf import GET_CONFIG, Junos, Rpc
from netops_fleet.junos.xml import Element, attribute, child, find_all, value
from netops_fleet.kit import FleetError, listing, tool
from netops_fleet.kit import router_tools as shared
from netops_fleet.kit.logs import newest_first
from netops_fleet.kit.queries import IpOrPrefix, OfDevices, RouterQuery, Windowed
from netops_fleet.kit.rows import moment, number, present, whole
from netops_types.facts import Device, Health, Listing, Port, Record
from netops_types.inventory import InventoryDevice
from netops_types.ops_facts import Alert, Change
from netops_types.router_facts import ConfigSection, Host, Neighbor, Peer, Probe, Route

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
PING = Rpc("ping", ("host", "count", "size", "source", "do-not-fragment", "rapid", "no-resolve"))


class RouteQuery(OfDevices):
    destination: IpOrPrefix


class CommitQuery(OfDevices, Windowed):
    pass


def _reading(
    junos: Junos, rpc: Rpc, read: Callable[[str, Element], Iterable[Record]]
) -> Callable[[InventoryDevice], Awaitable[list[Record]]]:
    async def ask(device: InventoryDevice) -> list[Record]:
        return list(read(device.name, await junos.call(device, rpc)))

    return ask


def _physical(query: shared.PortQuery) -> shared.PortQuery:
    """Peers, routes and ARP name a unit, as in ge-0/0/0.100."""
    return query.model_copy(
        update={"ports": query.ports and [port.partition(".")[0] for port in query.ports]}
    )


async def _if_running(junos: Junos, device: InventoryDevice, rpc: Rpc) -> list[Element]:
    try:
        reply = await junos.call(device, rpc)
    except FleetError as error:
        if "not running" in str(error):
            return []
        raise
    # It can also say so as the command line does, with no error.
    return [] if any("not running" in (said.text or "") for said in find_all(reply, "output")) else [reply]


@tool(SOFTWARE, UPTIME, ENGINES)
async def list_devices(junos: Junos, query: RouterQuery) -> Listing[Device]:
    """The routers that answer: model, version, last boot and commit, CPU and memory."""
    if query.text is not None:
        return junos.search(query.text, query.limit)

    async def ask(device: InventoryDevice) -> list[Device]:
        software = next(find_all(await junos.call(device, SOFTWARE), "software-information"), None)
        uptime = next(find_all(await junos.call(device, UPTIME), "system-uptime-information"), None)
        engine = min(
            find_all(await junos.call(device, ENGINES), "route-engine"),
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
        return [
            Device(
                name=device.name,
                state="online",
                kind="router",
                site=device.site,
                ip=device.host,
                model=value(software, "product-model"),
                serial=value(engine, "serial-number"),
                firmware=value(software, "junos-version") or release or None,
                detail=detail,
            )
        ]

    return await junos.survey(query, ask)


@tool(ENVIRONMENT)
async def list_hardware(junos: Junos, query: OfDevices) -> Listing[Health]:
    """Power supplies, fans and temperatures, with any that are not well first."""
    return await junos.survey(
        query,
        _reading(junos, ENVIRONMENT, records.hardware),
        lambda part: (part.status != "error", part.status == "ok"),
        lambda parts: Counter(part.status or "unknown" for part in parts),
    )


@tool(INTERFACES)
async def list_ports(junos: Junos, query: shared.PortQuery) -> Listing[Port]:
    """Physical interfaces: link, speed, MTU, addresses, errors and last flap. Those in use but down come first."""
    query = _physical(query)

    async def ask(device: InventoryDevice) -> list[Port]:
        only = query.ports[0] if query.ports and len(query.ports) == 1 else None
        reply = await junos.call(device, INTERFACES, extensive=True, interface_name=only)
        return shared.chosen_ports(records.ports(device.name, reply), query)

    return await junos.survey(query, ask, shared.worst_port_first, shared.count_ports)


@tool(OPTICS)
async def list_optics(junos: Junos, query: shared.PortQuery) -> Listing[Port]:
    """Light levels and alarms of optical ports, darkest first. -40 dBm is no light."""
    query = _physical(query)
    ask = _reading(junos, OPTICS, lambda name, reply: shared.chosen_ports(records.optics(name, reply), query))
    return await junos.survey(query, ask, lambda port: port.rx_dbm or 0)


@tool(BGP, OSPF)
async def list_peers(junos: Junos, query: shared.PeerQuery) -> Listing[Peer]:
    """BGP sessions and OSPF adjacencies, with those that are down first. A BGP state of Active is down."""
    idle: list[str] = []

    async def ask(device: InventoryDevice) -> list[Peer]:
        peers: list[Peer] = []
        for protocol, rpc, read in (("bgp", BGP, records.bgp_peers), ("ospf", OSPF, records.ospf_peers)):
            if query.protocol in (None, protocol):
                replies = await _if_running(junos, device, rpc)
                idle.extend([] if replies else [f"{protocol.upper()} on {device.name}"])
                peers += [peer for reply in replies for peer in read(device.name, reply)]
        return shared.chosen_peers(peers, query)

    answer = await junos.survey(query, ask, shared.worst_peer_first, shared.count_peers)
    return shared.noting_idle(answer, idle)


@tool(ROUTES)
async def list_routes(junos: Junos, query: RouteQuery) -> Listing[Route]:
    """Every path to the most specific prefix that covers a destination, with the active one first."""

    async def ask(device: InventoryDevice) -> list[Route]:
        reply = await junos.call(device, ROUTES, destination=query.destination, best=True)
        return shared.covering(records.routes(device.name, reply), query.destination)

    return await junos.survey(query, ask)


@tool(LLDP)
async def list_neighbors(junos: Junos, query: OfDevices) -> Listing[Neighbor]:
    """What LLDP hears on each port."""
    return await junos.survey(query, _reading(junos, LLDP, records.neighbors))


@tool(ARP)
async def list_hosts(junos: Junos, query: shared.HostQuery) -> Listing[Host]:
    """ARP entries: whether, and on which interface, an address has been heard."""
    shared.refuse_ipv6(query)

    async def ask(device: InventoryDevice) -> list[Host]:
        return shared.chosen_hosts(
            records.hosts(device.name, await junos.call(device, ARP, no_resolve=True)), query
        )

    return await junos.survey(query, ask)


@tool(CHASSIS_ALARMS, SYSTEM_ALARMS)
async def list_alarms(junos: Junos, query: OfDevices) -> Listing[Alert]:
    """Active chassis and system alarms, major ones first."""

    async def ask(device: InventoryDevice) -> list[Alert]:
        replies = [await junos.call(device, rpc) for rpc in (CHASSIS_ALARMS, SYSTEM_ALARMS)]
        return list(
            {alarm.name: alarm for reply in replies for alarm in records.alarms(device.name, reply)}.values()
        )

    return await junos.survey(query, ask, lambda alarm: alarm.severity != "high")


@tool(COMMITS)
async def list_changes(junos: Junos, query: CommitQuery) -> Listing[Change]:
    """Who committed a configuration, and when. The window is by default the last day."""
    since, until = query.window(timedelta(days=1))

    def read(name: str, reply: Element) -> list[Change]:
        return [
            commit
            for commit in records.commits(name, reply)
            if not commit.time or since <= commit.time <= until
        ]

    return await junos.survey(query, _reading(junos, COMMITS, read), newest_first)


@tool(GET_CONFIG)
async def get_configuration(junos: Junos, query: shared.ConfigQuery) -> Listing[ConfigSection]:
    """The running configuration as set lines, by section, with its secrets masked."""
    ask = _reading(
        junos,
        GET_CONFIG,
        lambda name, reply: shared.chosen_sections(name, configuration.sections(reply), query),
    )
    return await junos.survey(query, ask)


@tool(PING)
async def ping(junos: Junos, query: shared.PingQuery) -> Listing[Probe]:
    """Ping an address from a router. A size with dont_fragment finds an MTU fault."""
    device = junos.device(query.device)
    reply = await junos.call(
        device,
        PING,
        host=query.target,
        count=query.count,
        size=query.payload_bytes,
        source=query.source,
        do_not_fragment=query.dont_fragment,
        rapid=True,
        no_resolve=True,
    )
    summary = next(find_all(reply, "probe-results-summary"), None)
    complaints = (*find_all(reply, "error-message"), *find_all(reply, "ping-error-message"))
    error = next((" ".join(said.text.split()) for said in complaints if said.text), None)
    if summary is None and (failure := value(next(find_all(reply, "ping-results"), None), "ping-failure")):
        raise FleetError(f"{device.name} sent no ping: {error or failure}.")
    microseconds = number(value(summary, "rtt-average"))
    probe = shared.probe(
        device.name,
        query,
        sent=whole(value(summary, "probes-sent")),
        received=whole(value(summary, "responses-received")),
        rtt_ms=microseconds and microseconds / 1000,
        error=error,
    )
    return listing([probe], 1)


READ_TOOLS = (
    list_devices,
    list_hardware,
    list_ports,
    list_optics,
    list_peers,
    list_routes,
    list_neighbors,
    list_hosts,
    list_alarms,
    list_changes,
    get_configuration,
    ping,
)
