"""A host with no address, followed from its wire to the DHCP server: bridge, filters, server, pool, relay, path."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import takewhile

from netops_network.graph import addresses_of
from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, Basis, doubts_if, inferred
from netops_playbooks.findings import Finding, age_order, blame
from netops_playbooks.journey.claims import socket_claim
from netops_playbooks.journey.estate import Estate, is_loopback
from netops_playbooks.journey.filters import altering_finding, alters
from netops_playbooks.journey.flow import Flow
from netops_playbooks.journey.frozen import frozen_on
from netops_playbooks.journey.leases import serves
from netops_playbooks.journey.segment import gateways_beside, in_the_bridges
from netops_playbooks.paths.firewall import rule_finding
from netops_playbooks.paths.links import address_claim
from netops_routing.running import firewall as words
from netops_text.plain import one_line
from netops_types import CauseKind
from netops_types.capabilities import LEASES, POOLS, SOCKETS
from netops_types.facts import Event, Port
from netops_types.host_facts import Socket
from netops_types.router_facts import Pool

Explain = Callable[[Flow], Awaitable[Finding | None]]
"""Gives the reason why a flow does not get through."""
_SERVER_PORT, _CLIENT_PORT = 67, 68
# A client with no lease asks again about so often, so an older line is of a lease that it once had.
_RETRY = timedelta(seconds=20)
# The second of each is Kea's.
_OFFER, _ACK = re.compile("OFFER|LEASE_ADVERT|LEASE_OFFER"), re.compile(r"DHCPACK|LEASE_ALLOC\b")
_UNPROVED = inferred("No lease was asked for, to prove it.")


@dataclass(frozen=True)
class _Dhcp:
    """What there is between one host and its lease."""

    host: str
    gateways: list[Seen[Port]]
    listening: dict[str, Seen[Socket]]
    """Servers and relays."""
    servers: list[str]
    """Those that have a pool, or gave another host its lease."""
    pools: list[Seen[Pool]]

    @property
    def routers(self) -> list[str]:
        return [port.record.device for port in self.gateways]

    @property
    def gateway_addresses(self) -> list[str]:
        return [str(own.ip) for port in self.gateways for own in addresses_of(port) if own.version == 4]

    @property
    def own_pools(self) -> list[Seen[Pool]]:
        return [seen for seen in self.pools if any(serves(seen.record, a) for a in self.gateway_addresses)]

    @property
    def server(self) -> str | None:
        return next((seen.record.device for seen in self.own_pools), next(iter(self.servers), None))

    def failure(self, device: str, headline: str, step: str, basis: Basis = CORROBORATED) -> Finding:
        proof = [socket_claim(self.listening[name]) for name in self.servers if name in self.listening]
        return blame(CauseKind.DHCP_FAILURE, [device], between=[device, self.host]).because(
            f"{self.host} has no address. {headline}", proof, step, basis=basis
        )


async def no_lease(estate: Estate, port: Seen[Port], explain: Explain) -> Finding:
    gateways = gateways_beside(estate, port)
    found = next(in_the_bridges(estate, (port, gateways[0]) if gateways else (port,)), None)
    found = found or _filtered(estate, port) or await _of_the_service(estate, port, gateways, explain)
    return replace(found, claims=(*found.claims, address_claim(port)))


def _filtered(estate: Estate, port: Seen[Port]) -> Finding | None:
    """A rule against DHCP's ports or the host's MAC, unless it is known never to have matched."""
    for seen in (each for each in estate.network.firewall if each.record.packets != 0):
        rule = seen.record.rule
        is_of_dhcp = "tcp" not in rule and not {_SERVER_PORT, _CLIENT_PORT}.isdisjoint(
            words.ports(rule.replace("sport", "dport")) or ()
        )
        if is_of_dhcp and alters(seen.record):
            return altering_finding(seen, f"the DHCP traffic of {port.record.device}")
        if words.drops(seen.record) and (is_of_dhcp or port.record.mac in words.macs(rule)):
            return rule_finding(seen, f"drops the DHCP traffic of {port.record.device}", is_sure=False)
    return None


async def _of_the_service(
    estate: Estate, port: Seen[Port], gateways: list[Seen[Port]], explain: Explain
) -> Finding:
    host, devices = port.record.device, estate.network.routers
    sockets = [seen for seen in await estate.read(SOCKETS, devices) if seen.record.protocol == "udp"]
    pools = await estate.read(POOLS, devices)
    held = [seen.record for seen in await estate.read(LEASES, estate.hosts) if seen.record.status == "held"]
    servers = {seen.record.device for seen in pools} | {estate.map.owner(lease.server) for lease in held}
    heard = (
        seen
        for seen in sockets
        if not (is_loopback(seen.record.address) or seen.record.address.endswith("%lo"))
    )
    listening = {seen.record.device: seen for seen in heard if seen.record.port == _SERVER_PORT}
    dhcp = _Dhcp(host, gateways, listening, sorted(filter(None, servers)), pools)
    asks = any((seen.record.device, seen.record.port) == (host, _CLIENT_PORT) for seen in sockets)
    # A network with no pool, and a host with no client, go together: its addresses are set by hand.
    is_static = not asks and bool(pools) and not dhcp.own_pools
    if not is_static and (found := _server_or_pool(estate, dhcp) or _no_relay(estate, dhcp)):
        return found.doubted(*doubts_if((not asks, f"No DHCP client was seen to run on {host}.")))
    for flow in (Flow(dhcp.server, address) for address in dhcp.gateway_addresses[:1] if dhcp.server):
        if await estate.gets_through(flow) == [False] and (found := await explain(flow)):
            return found
    for lease in (
        seen for seen in await estate.read(LEASES, [host]) if seen.record.status == "held" and asks
    ):
        if not await _is_asking(estate, host):
            return blame(CauseKind.WRONG_ADDRESS, [host]).because(
                f"{host} has no address, though it holds a lease of {lease.record.ip} and asks for no other.",
                [lease.shows(f"{host} holds a lease from {lease.record.server}.", "server", "ip")],
                f"On {host}, look for what removes the address, such as a second network manager.",
                basis=inferred("Its client may be asking, and log nothing."),
            )
    if dhcp.server and asks:
        return await _unanswered(estate, port, dhcp, dhcp.server)
    return blame(CauseKind.WRONG_ADDRESS, [host]).because(
        f"{host} has no address, and no DHCP client runs on it.",
        [],
        f"Give {host} its address, or start its DHCP client.",
        basis=inferred("A DHCP client may have given up.") if dhcp.servers else CORROBORATED,
    )


def _shut_in(estate: Estate, server: str, hook: str) -> Finding | None:
    """The server's own firewall drops all that it does not name, and names no DHCP port."""
    own = [s for s in estate.network.firewall if s.record.device == server and words.hook(s.record) == hook]
    if any(_SERVER_PORT in (words.ports(s.record.rule.replace("sport", "dport")) or ()) for s in own):
        return None
    for seen in (s for s in own if words.drops(s.record) and words.is_catch_all(s.record.rule)):
        if seen.record.packets != 0:
            return rule_finding(seen, f"probably drops the DHCP traffic of {server}", is_sure=False)
    return None


async def _is_asking(estate: Estate, host: str) -> bool:
    lines = _lately(estate, await estate.log_lines([host]))
    return any(word in seen.record.message for seen in lines for word in ("DISCOVER", "DECLINE"))


def _lately(estate: Estate, lines: list[Seen[Event]]) -> list[Seen[Event]]:
    """Newest first, back to the last lease that was given."""
    since = estate.ticket.window.until - _RETRY
    timed = [seen for seen in lines if seen.record.time and seen.record.time >= since]
    timed.sort(
        key=lambda seen: (
            -age_order(seen.record.time),
            "DECLINE" not in seen.record.message,
            not _ACK.search(seen.record.message),
        )
    )
    return list(takewhile(lambda seen: not _ACK.search(seen.record.message), timed))


def _server_or_pool(estate: Estate, dhcp: _Dhcp) -> Finding | None:
    server, pools = dhcp.server, dhcp.own_pools
    if server in estate.hosts and server and server not in dhcp.listening:
        return dhcp.failure(
            server, f"No DHCP server is listening on {server}.", "Read its log, and start it."
        )
    if server and dhcp.pools and dhcp.gateway_addresses and not pools:
        return dhcp.failure(server, f"{server} has no pool for its network.", f"Add one on {server}.")
    if not pools or any(seen.record.free != 0 for seen in pools):
        return None
    pool = pools[0].record
    return blame(CauseKind.DHCP_POOL_EXHAUSTED, [pool.device]).because(
        f"{dhcp.host} has no address, and the pool {pool.name} on {pool.device} has none left.",
        [pools[0].shows(f"The pool {pool.name} has 0 addresses free.", "free")],
        "Widen the pool or shorten its leases, and look for one client that takes many.",
        basis=CORROBORATED,
    )


def _no_relay(estate: Estate, dhcp: _Dhcp) -> Finding | None:
    on_the_wire = (estate.map.facing(port.record.device, str(port.record.port)) for port in dhcp.gateways)
    near = {*dhcp.routers, *(port.record.device for ports in on_the_wire for port in ports)}
    if not (dhcp.servers and dhcp.routers) or near & dhcp.listening.keys():
        return None
    router = dhcp.routers[0]
    return dhcp.failure(router, f"{router} relays no DHCP requests.", f"Start the DHCP relay on {router}.")


async def _unanswered(estate: Estate, port: Seen[Port], dhcp: _Dhcp, server: str) -> Finding:
    """The server's log says whether the requests arrive, and the host's whether the offers do."""
    if found := frozen_on(estate, [server, *dhcp.routers, dhcp.host], CauseKind.DHCP_FAILURE):
        return replace(found, headline=f"{dhcp.host} has no address. {found.headline}")
    own = await estate.log_lines([dhcp.host])
    for seen in [each for each in _lately(estate, own) if "DECLINE" in each.record.message][:1]:
        step = f"See who answers ARP for that address, and whether a hook of the DHCP client on {dhcp.host} fails."
        found = dhcp.failure(dhcp.host, "It is given one, and declines it as being in use.", step, _UNPROVED)
        return replace(found, claims=(*found.claims, seen.shows(f"{dhcp.host} logged it.", "message")))
    lines = await estate.log_lines([server], port.record.mac) if port.record.mac else []
    recent = _lately(estate, lines)
    offered, heard = [seen for seen in recent if _OFFER.search(seen.record.message)][:1], recent[:1]
    is_refused = any(word in seen.record.message for seen in recent for word in ("NAK", "DECLINE"))
    got = _lately(estate, own) if offered and not is_refused else []
    if got and any(
        "DHCPREQUEST" in seen.record.message for seen in got
    ):  # it took the offer, and got no more
        offered, got = [], []
    for seen in [each for each in got if _OFFER.search(each.record.message)][:1]:
        step = f"Read the configuration of the DHCP client on {dhcp.host}."
        said = one_line(seen.record.message, 200)
        found = dhcp.failure(dhcp.host, f'It gets an offer, and does not take it: "{said}".', step, _UNPROVED)
        return replace(found, claims=(*found.claims, seen.shows(f"{dhcp.host} logged it.", "message")))
    if (offered or not heard) and (found := _shut_in(estate, server, "output" if offered else "input")):
        return found
    if offered and not is_refused and dhcp.routers and server not in dhcp.routers:
        relay = dhcp.routers[0]
        step = f"Check on which ports {relay} relays, and what filters the replies."
        found = dhcp.failure(
            relay, f"{server} offers it one, which does not get back through {relay}.", step, _UNPROVED
        )
        return replace(found, claims=(*found.claims, offered[0].shows(f"{server} logged it.", "message")))
    if heard or not dhcp.routers or server in dhcp.routers:
        said = "".join(f' It logs "{one_line(seen.record.message, 200)}".' for seen in heard)
        step = f"Read the configuration and the log of the DHCP server on {server}."
        found = dhcp.failure(server, f"{server} gives it no lease.{said}", step, _UNPROVED)
        return replace(
            found, claims=(*found.claims, *(s.shows(f"{server} logged it.", "message") for s in heard))
        )
    relay = dhcp.routers[0]
    step = f"Check to which server, and from which ports, {relay} relays."
    return dhcp.failure(relay, f"Its requests do not get from {relay} to {server}.", step, _UNPROVED)
