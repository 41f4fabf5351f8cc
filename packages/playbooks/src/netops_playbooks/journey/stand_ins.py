"""The hosts and services to try where a ticket names none: one of each sort, and the odd ones first."""

import asyncio
from collections import defaultdict
from itertools import cycle, islice, zip_longest

from netops_network.tables import Seen
from netops_playbooks.journey import names, segment
from netops_playbooks.journey.estate import Estate, is_loopback
from netops_playbooks.journey.flow import DNS_PORT, SCHEMES, SSH_PORT, Flow
from netops_playbooks.journey.service import idle_servers, is_slow
from netops_playbooks.paths.locate import lost_of
from netops_text.names import find_addresses, words
from netops_types.capabilities import NAME_RECORDS, RESOLVERS, SOCKETS
from netops_types.router_facts import Probe
from netops_types.ticket import NamedService

_MAX_VANTAGES, _MAX_SERVICES = 6, 5
# So many show a loss of 5 % in 96 runs of 100.
_PINGS = 100


async def offers(estate: Estate, hosts: list[str]) -> dict[str, int]:
    """Of those that serve anything over TCP, the port that a user would want: a web server's first."""
    sockets = (seen.record for seen in await estate.read(SOCKETS, hosts))
    served = [
        s
        for s in sockets
        if s.protocol == "tcp" and s.port not in (SSH_PORT, DNS_PORT) and not is_loopback(s.address)
    ]
    served.sort(key=lambda each: (each.port not in SCHEMES, each.port), reverse=True)
    return {each.device: each.port for each in served}


async def clients(estate: Estate, but: str | None) -> list[str]:
    """Hosts with one network, switch, gateway and resolver should fare alike. With no hosts, their routers."""
    hosts = [name for name in estate.hosts if name != but]
    if not hosts:
        routers = estate.routed.routers
        return [name for name in routers if estate.routed.map.gateway_address(name, 4)][:_MAX_VANTAGES]
    servers = {*await offers(estate, hosts), *await idle_servers(estate)}
    resolvers = await estate.read(RESOLVERS, hosts)
    defaults, _ = await estate.network.forwarding("0.0.0.0/0")
    routes = [seen.record for answer in defaults for seen in answer.items]
    leased = [name for name in hosts if estate.has_a_lease(name) or not estate.addresses(name, 4)]
    alike = defaultdict(list)
    for name in leased or [name for name in hosts if name not in servers] or hosts:
        network = next((own.network for own in estate.addresses(name, 4)), name)
        bridges = frozenset(seen.record.device for seen in segment.learnt(estate, *estate.ports_of(name)))
        gateways = tuple(hop.via for each in routes if each.device == name for hop in each.next_hops or ())
        asks = tuple(each for seen in resolvers if seen.record.device == name for each in seen.record.servers)
        alike[network, bridges, gateways, asks].append(name)
    # One of each sort, then a second: a host may have a fault of its own that no table shows.
    in_turn = zip_longest(*sorted(alike.values(), key=len))
    return [name for each in in_turn for name in each if name][:_MAX_VANTAGES]


async def services_for(estate: Estate, source: str) -> list[NamedService]:
    """What a user of that host would try: each server by its name, the farthest first."""
    others = [name for name in estate.hosts if name != source]
    records = await estate.read(NAME_RECORDS, estate.network.routers)
    named = {seen.record.value: seen.record.name for seen in reversed(records) if seen.record.program}
    # "The shop is down" means shop.corp.test, whether or not its server answers us.
    said = set(words(estate.ticket.complaint)) - set(map(str.lower, estate.network.routers))
    if meant := [name for name in dict.fromkeys(named.values()) if name.partition(".")[0] in said]:
        return [NamedService(name, None) for name in meant[:_MAX_SERVICES]]
    version, distance = estate.ticket.path.ip_version or 4, estate.map.distances([source])
    ports, services = await offers(estate, others), []
    for name in sorted(
        ports or others or estate.routed.routers, key=lambda each: -distance.get(each, len(distance))
    ):
        if address := estate.address_of(name, version):
            port = ports.get(name)
            host = named.get(address, address) if port else address
            services.append(NamedService(host, port, SCHEMES.get(port or 0)))
    own = await names.own_resolver(estate, source)
    return services[:_MAX_SERVICES] or [
        NamedService(each) for each in (own.record.servers[:1] if own else [])
    ]


async def not_offered(estate: Estate, source: str) -> list[NamedService]:
    """A service that is down listens nowhere. It shows as an idle server, or as a name that leads to no device."""
    records = await estate.read(NAME_RECORDS, estate.network.routers)
    named = {
        s.record.value: s.record.name for s in reversed(records) if s.record.program and s.record.type == "A"
    }
    idle = [address for name, address in (await idle_servers(estate)).items() if name != source]
    serving = {
        estate.address_of(name, 4)
        for name, port in (await offers(estate, estate.hosts)).items()
        if port in SCHEMES
    }
    # Old records are common, so one counts only beside a web server that no name leads to.
    lost = [each for each in named if not estate.map.owner(each)]
    addresses = idle + (lost if serving - named.keys() else [])
    return [NamedService(named.get(each, each), 80, "http") for each in addresses[:_MAX_SERVICES]]


async def lost_pings(estate: Estate, sources: list[str]) -> list[Seen[Probe]]:
    """Each of these hosts pings a server, and each server is pinged. Those that lost more than one, the worst first."""
    version = estate.ticket.path.ip_version or 4
    serving = [name for name in await offers(estate, estate.hosts) if name not in sources]
    servers = [address for name in serving if (address := estate.address_of(name, version))][:_MAX_SERVICES]
    pairs = islice(zip(cycle(sources), cycle(servers)), max(len(sources), len(servers)))
    answers = await asyncio.gather(*(estate.network.ping(*pair, _PINGS) for pair in pairs))
    return sorted((seen for seen in answers if seen and lost_of(seen) > 1), key=lost_of, reverse=True)


async def works(estate: Estate, source: str, service: NamedService) -> bool:
    version = estate.ticket.path.ip_version or 4
    if service.scheme and version == 4:  # the probe looks the name up itself
        page = await estate.open(source, service)
        return bool(page and 0 < (page.record.status or 0) < 500 and not is_slow(page.record))
    literal = [normal for _, normal in find_addresses(service.host)]
    answer = None if literal else await estate.resolve(source, service.host, version=version)
    addresses = literal or (answer and answer.record.addresses) or []
    flows = [
        Flow(source, address, "tcp" if service.port else "icmp", service.port) for address in addresses[:1]
    ]
    return await estate.gets_through(*flows) == [True]
