"""A server that the flow reaches: whether it listens, answers in time, and answers well."""

import asyncio
import re
from dataclasses import replace
from urllib.parse import urlsplit

from netops_network.tables import Seen
from netops_playbooks.confidence import OBSERVED, corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey import nat
from netops_playbooks.journey.claims import fetch_claim, name_claim, socket_claim
from netops_playbooks.journey.estate import Estate, is_loopback
from netops_playbooks.journey.flow import DNS_PORT, SSH_PORT, Flow
from netops_playbooks.journey.way import Way
from netops_playbooks.paths import links
from netops_text.names import find_addresses, name_key
from netops_types import CauseKind
from netops_types.capabilities import NAME_RECORDS, SOCKETS
from netops_types.host_facts import HttpProbe

# People notice a wait of about so long.
SLOW_MS = 500
ASKS_FOR_A_LOGIN = (401, 407)
BAD_ANSWERS = (CauseKind.SERVICE_SLOW, CauseKind.SERVICE_ERROR)
_MORE_PAGES, _MAX_BACK_ENDS = 4, 4
_PROXIES = ("nginx", "haproxy", "envoy", "traefik", "caddy", "varnishd", "squid", "apache2", "httpd")
_WEB_PORTS = (80, 8080, 8000, 3000, 5000)
_A_WEB_SERVER = re.compile(r"(?i)web|www|http|proxy|balanc")
_UPSTREAM = re.compile(r"upstream: .http://([\d.]+):(\d{1,5})")


async def not_listening(way: Way) -> Finding | None:
    """Or listening, and accepting nothing."""
    flow, server, estate = way.flow, way.server, way.estate
    if not (server and flow.port and estate.network.has(server, SOCKETS)):
        return None
    if nat.is_published(way):
        return None
    spots = len(estate.network.blind_spots)
    listener, sockets = await estate.listener(server, flow)
    if listener and (listener.record.waiting or 0) > (listener.record.backlog or 1):
        return blame(CauseKind.SERVICE_SLOW, [server]).because(
            f"{listener.record.program or 'The service'} on {server} has stopped accepting connections.",
            [listener.shows(f"{server} has {listener.record.waiting} connections waiting.", "backlog")],
            f"On {server}, see whether the process has hung or is stopped, and restart it.",
            basis=OBSERVED,
        )
    if listener or len(estate.network.blind_spots) > spots:
        return None
    elsewhere = [
        seen for seen in sockets if (seen.record.protocol, seen.record.port) == (flow.protocol, flow.port)
    ]
    where = f"only at {elsewhere[0].record.address}" if elsewhere else None
    kind = CauseKind.DNS_FAILURE if flow.port == DNS_PORT else CauseKind.SERVICE_DOWN
    is_another_server = (
        flow.protocol == "tcp" and flow.name and any(seen.record.port != SSH_PORT for seen in sockets)
    )
    others = [seen for seen in sockets if seen.record.protocol == flow.protocol]
    return blame(kind, [server]).because(
        f"{server} listens on port {flow.port} {where}."
        if where
        else f"Nothing listens on port {flow.port} of {server}.",
        [
            *map(links.address_claim, estate.map.ports_with(flow.address)[:1]),
            *map(socket_claim, (elsewhere or others)[:2]),
        ],
        f"On {server}, read the service's log, check its address and port, and start it: ss -lntup",
        basis=corroborated_if(
            elsewhere or not is_another_server,
            "It offers other services, so the name may lead to the wrong machine.",
        ),
    )


def is_slow(probe: HttpProbe) -> bool:
    phases = probe.connect_ms, probe.tls_ms, probe.first_byte_ms, probe.transfer_ms
    return sum(filter(None, phases)) > SLOW_MS or probe.failed_at not in (None, "tls")


def only_waits(probe: HttpProbe) -> bool:
    """All its time went in waiting for the first byte."""
    return (
        probe.failed_at in (None, "first_byte")
        and (probe.connect_ms or 0) + (probe.transfer_ms or 0) < SLOW_MS
    )


def bad_answer(way: Way, page: Seen[HttpProbe]) -> Finding | None:
    """Of a server whose network was found to be well."""
    probe, server = page.record, way.server or way.flow.address
    has_it = list(map(links.address_claim, way.estate.map.ports_with(way.flow.address)[:1]))
    waited = (probe.first_byte_ms or 0) + (probe.tls_ms or 0)
    if probe.failed_at == "tls":
        return blame(CauseKind.SERVICE_ERROR, [server]).because(
            f"TLS with {server} fails: {probe.error or 'it does not say why'}.",
            [fetch_claim(page), *has_it],
            f"Check the certificate and the TLS settings on {server}.",
            basis=inferred("The fault may be in the client's clock, or in whom it trusts."),
        )
    # An error that comes late is still an error: a proxy first waits for its back ends.
    is_late = (probe.status or 0) < 500 and (waited > SLOW_MS or (probe.transfer_ms or 0) > SLOW_MS * 2)
    if probe.failed_at or is_late:
        is_hung = probe.failed_at and "time" in (probe.error or "time").lower()
        kind = CauseKind.SERVICE_ERROR if probe.failed_at and not is_hung else CauseKind.SERVICE_SLOW
        took = f"takes {(waited + (probe.transfer_ms or 0)) / 1000:.1f} s to answer"
        does = "does not answer" if is_hung else "breaks off its answer" if probe.failed_at else took
        return blame(kind, [server]).because(
            f"{server} accepts the connection, and then {does}.",
            [page.shows(f"{probe.device} asked {probe.target} for its page."), *has_it],
            f"On {server}, read the service's log, and see what it waits for.",
            explanation="The network between them loses and delays nothing.",
            basis=inferred("Only the timing points to the server."),
        )
    is_empty = probe.status in (200, 204) and not probe.bytes
    if is_empty or ((probe.status or 0) >= 400 and probe.status not in ASKS_FOR_A_LOGIN):
        return blame(
            CauseKind.RATE_LIMIT if probe.status == 429 else CauseKind.SERVICE_ERROR, [server]
        ).because(
            f"{server} answers with status {probe.status}{', and an empty page' if is_empty else ''}.",
            [fetch_claim(page), *has_it],
            f"On {server}, read the web server's error log.",
            basis=inferred("That status is a proxy's, so the fault may lie behind it.")
            if probe.status in (502, 504) or (probe.status == 503 and waited > SLOW_MS)
            else OBSERVED
            if (probe.status or 0) >= 500
            else inferred("Only the front page was asked for."),
        )
    return None


async def asked_again(way: Way) -> Finding | None:
    """One good page says little of a server that limits its requests, or has one bad back end of several."""
    pages = await asyncio.gather(*(way.estate.fetch(way.flow) for _ in range(_MORE_PAGES)))
    return next(filter(None, (bad_answer(way, page) for page in pages if page)), None)


def redirected(flow: Flow, probe: HttpProbe) -> Flow | None:
    """The flow that a browser would try next, if that is to another port of the same host or to the same page."""
    url = urlsplit(probe.redirect or "")
    if not 300 <= (probe.status or 0) < 400 or url.hostname != probe.target.lower():
        return None
    onward = replace(flow, port=url.port, scheme=url.scheme)
    return onward if onward != flow or url.path == "/" else None


async def redirected_to_nobody(way: Way, page: Seen[HttpProbe]) -> Finding | None:
    """The name to which it redirects is only looked up. Nothing is sent to it."""
    probe, server = page.record, way.server or way.flow.address
    name = urlsplit(probe.redirect or "").hostname
    if not name or name == probe.target.lower():
        return None
    estate, literal = way.estate, [normal for _, normal in find_addresses(name)]
    answer = None if literal else await estate.resolve(probe.device, name, version=way.flow.version)
    addresses = literal or (answer and answer.record.addresses) or []
    if answer and answer.record.result == "no_such_name":
        why = "and there is no such name"
    elif addresses and all(map(is_loopback, addresses)):
        why = "which is the user's own machine"
    elif addresses and all(estate.routed.map.attached_to(a) and not estate.map.owner(a) for a in addresses):
        why = "which no device of the inventory has"
    else:
        return None
    has_it = map(links.address_claim, estate.map.ports_with(way.flow.address)[:1])
    return blame(CauseKind.SERVICE_ERROR, [server]).because(
        f"{server} redirects to {name}, {why}.",
        [fetch_claim(page), answer and name_claim(answer), *has_it],
        f"On {server}, review the web server's redirects.",
        basis=inferred("The redirect may be right, and what it points to at fault."),
    )


def redirect_loop(way: Way, page: Seen[HttpProbe]) -> Finding:
    server = way.server or way.flow.address
    return blame(CauseKind.SERVICE_ERROR, [server]).because(
        f"{server} redirects its front page to itself.",
        [fetch_claim(page), *map(links.address_claim, way.estate.map.ports_with(way.flow.address)[:1])],
        f"On {server}, review the web server's redirects, and what a proxy in front of it tells it of the scheme.",
        basis=inferred("It may set a cookie, and answer a browser that sends it back."),
    )


async def idle_servers(estate: Estate) -> dict[str, str]:
    """With their addresses: hosts that listen for nothing, though their name or an alias says that they serve."""
    fixed = [
        name for name in estate.hosts if not estate.has_a_lease(name) and estate.network.has(name, SOCKETS)
    ]
    spots = len(estate.network.blind_spots)
    sockets = [seen.record for seen in await estate.read(SOCKETS, fixed)]
    busy = {each.device for each in sockets if each.port != SSH_PORT and not is_loopback(each.address)}
    idle = {name: address for name in fixed if name not in busy and (address := estate.address_of(name, 4))}
    if not idle or len(estate.network.blind_spots) > spots:
        return {}
    records = [
        seen.record for seen in await estate.read(NAME_RECORDS, estate.network.routers) if seen.record.program
    ]

    def serves(host: str) -> bool:
        labels = {name_key(each.name.partition(".")[0]) for each in records if each.value == idle[host]}
        return bool(_A_WEB_SERVER.search(host) or labels - {name_key(host)})

    return {name: address for name, address in idle.items() if serves(name)}


async def back_ends(way: Way, front: str) -> list[Flow]:
    """Those that a proxy's log complains of, servers that serve nothing, and the other web servers, nearest first."""
    estate = way.estate
    listener, _ = await estate.listener(front, way.flow)
    if not (listener and listener.record.program in _PROXIES):
        return []
    logged = (_UPSTREAM.search(seen.record.message) for seen in await estate.logged_of_our_probes(front))
    places = [(found[1], int(found[2])) for found in logged if found and not is_loopback(found[1])]
    places += [(address, 80) for address in (await idle_servers(estate)).values()]
    distance = estate.map.distances([front])
    others = sorted(
        set(estate.hosts) - {front, way.flow.source}, key=lambda name: (distance.get(name, 99), name)
    )
    for socket in (seen.record for seen in await estate.read(SOCKETS, others)):
        address = estate.address_of(socket.device, 4)
        if (
            address
            and socket.protocol == "tcp"
            and socket.port in _WEB_PORTS
            and not is_loopback(socket.address)
        ):
            places += (
                [(address, socket.port)]
                if nat.is_private(address) == nat.is_private(way.flow.address)
                else []
            )
    unique = list(dict.fromkeys(places))[:_MAX_BACK_ENDS]
    return [Flow(front, address, "tcp", port, scheme="http", is_for_another=True) for address, port in unique]
