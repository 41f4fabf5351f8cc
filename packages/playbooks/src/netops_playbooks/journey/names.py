"""A name that does not resolve, followed from the host through each resolver in turn."""

import asyncio
from dataclasses import replace

from netops_network.tables import Seen
from netops_playbooks.confidence import corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.claims import name_claim, resolver_claim
from netops_playbooks.journey.estate import Estate, is_loopback
from netops_playbooks.journey.flow import DNS_PORT, Flow
from netops_playbooks.journey.frozen import frozen_on
from netops_playbooks.journey.leases import from_its_lease
from netops_playbooks.journey.reach import diverted, lost_by_its_server, why_unreachable
from netops_types import CauseKind, Claim
from netops_types.capabilities import NAME_RECORDS, RESOLVERS
from netops_types.host_facts import NameProbe
from netops_types.router_facts import Resolver

SILENCE = ("timeout", "unreachable")
MAX_FORWARDS, _MORE_LOOK_UPS = 3, 6
# A resolver that is near answers far sooner.
_SLOW_NAME_MS = 400


async def own_resolver(estate: Estate, host: str) -> Seen[Resolver] | None:
    own = (seen for seen in await estate.read(RESOLVERS, [*estate.hosts, host]) if seen.record.device == host)
    return next((seen for seen in own if not seen.record.serves_clients), None)


async def why_no_answer(estate: Estate, host: str, name: str, version: int) -> Finding | None:
    """Also for one that comes late."""
    own = await own_resolver(estate, host)
    servers = own.record.servers if own else []
    others = [
        seen
        for seen in await estate.read(RESOLVERS, estate.neighbours_of(host))
        if not seen.record.serves_clients
    ]
    usual = [(seen, each) for seen in others for each in seen.record.servers[:1] if not is_loopback(each)]
    answer = await estate.resolve(host, name, servers[0], version) if servers else None
    if answer and answer.record.truncated and (found := await _not_over_tcp(estate, answer)):
        return found
    if own and answer and _is_good(answer):
        return await _not_this_time(estate, own, answer, version)
    # The healthy neighbour: would the resolver that the others use have answered?
    peer, theirs = next((pair for pair in usual if pair[1] not in servers[:1]), (None, None))
    instead = await estate.resolve(host, name, theirs, version) if theirs else None
    is_shared = bool(servers) and any(each == servers[0] for _, each in usual)
    if peer and instead:
        found = blame(CauseKind.WRONG_RESOLVER, [host]).because(
            f"{host} asks {servers[0] if servers else 'no server'} for names, while its neighbours ask {theirs}.",
            [own and resolver_claim(own), answer and name_claim(answer), name_claim(instead)],
            f"Give {host} the resolver {theirs}.",
            basis=corroborated_if(not is_shared, "Other hosts have the same resolver."),
        )
        found = await from_its_lease(estate, found, servers[0] if servers else None)
        # One that others use too may be the right one, and down.
        may_be_right = is_shared and (estate.map.owner(servers[0]) or estate.network.silent)
        if (_is_good(instead) and not may_be_right) or found.kind == CauseKind.ROGUE_DHCP:
            return found
    if not (own and answer):
        return None
    return await _of_nobody(estate, own, answer) or await _at_the_resolver(
        estate, answer, version, MAX_FORWARDS
    )


async def _not_over_tcp(estate: Estate, answer: Seen[NameProbe]) -> Finding | None:
    flow = Flow(answer.record.device, str(answer.record.resolver), "tcp", DNS_PORT)
    if is_loopback(flow.address) or await estate.gets_through(flow) != [False]:
        return None
    found, why = (
        await why_unreachable(estate, flow),
        f"The answer for {answer.record.name} is too long for UDP.",
    )
    return found and with_proof(
        replace(found, headline=f"{why} {found.headline}"), answer.shows(why, "truncated")
    )


async def _of_nobody(estate: Estate, own: Seen[Resolver], answer: Seen[NameProbe]) -> Finding | None:
    """A silent resolver on one of our networks, at an address that no device has, is the fault of whoever named it."""
    host, address = own.record.device, str(answer.record.resolver)
    is_ours = estate.routed.map.attached_to(address) and answer.record.result in SILENCE
    if not is_ours or estate.map.owner(address) or estate.network.silent:
        return None
    if found := await lost_by_its_server(estate, Flow(host, address)):
        return found
    found = blame(CauseKind.WRONG_RESOLVER, [host]).because(
        f"{host} asks {address} for names, which does not answer, and which no device has.",
        [resolver_claim(own), name_claim(answer)],
        f"Take {address} out of the resolvers of {host}.",
        basis=inferred("It may be a resolver that is not in the inventory, and is down."),
    )
    return await from_its_lease(estate, found, address)


async def _not_this_time(
    estate: Estate, own: Seen[Resolver], answer: Seen[NameProbe], version: int
) -> Finding | None:
    """Its resolver has now answered. Either the way there fails only at times, or the host does not ask it."""
    host, name = answer.record.device, answer.record.name
    flow = Flow(host, str(answer.record.resolver), "udp", DNS_PORT, name)
    if not is_loopback(flow.address) and (found := await why_unreachable(estate, flow, places=False)):
        return found
    again = await estate.resolve(host, name, version=version)
    if again is None or _is_good(again):
        return None
    return blame(CauseKind.WRONG_RESOLVER, [host]).because(
        f"The programs of {host} do not get {name}, though its resolver has it.",
        [name_claim(again), name_claim(answer), resolver_claim(own)],
        f"On {host}, read /etc/nsswitch.conf, and the options and search list of /etc/resolv.conf.",
        basis=inferred("The resolver may answer only at times."),
    )


def keeps_waiting(answer: Seen[NameProbe]) -> bool:
    return answer.record.result == "timeout" or (answer.record.ms or 0) > _SLOW_NAME_MS


def version_of(probe: NameProbe) -> int:
    return 6 if probe.type == "AAAA" else 4


async def is_quick_now(estate: Estate, slow: Seen[NameProbe]) -> bool:
    """A first question fills the resolver's cache."""
    again = await estate.resolve(slow.record.device, slow.record.name, version=version_of(slow.record))
    return bool(again and not keeps_waiting(again))


async def asked_again(estate: Estate, answer: Seen[NameProbe]) -> Seen[NameProbe] | None:
    """The first that fails. One answer says little of a resolver that rations its answers, or of several in turn."""
    probe = answer.record
    again = (
        estate.resolve(probe.device, probe.name, version=version_of(probe)) for _ in range(_MORE_LOOK_UPS)
    )
    return next((seen for seen in await asyncio.gather(*again) if seen and not seen.record.addresses), None)


async def why_not_always(estate: Estate, failed: Seen[NameProbe]) -> Finding | None:
    """With nothing amiss at any of the host's resolvers or on the way to them, the first is the suspect."""
    host, name, version = failed.record.device, failed.record.name, version_of(failed.record)
    own = await own_resolver(estate, host)
    servers = own.record.servers if own else []
    for answer in await asyncio.gather(*(estate.resolve(host, name, each, version) for each in servers)):
        # Many names have no IPv6 address.
        is_empty = answer and (answer.record.type, answer.record.result) == ("AAAA", "no_data")
        if own and answer and not (_is_good(answer) or (is_empty and not keeps_waiting(answer))):
            return await _of_nobody(estate, own, answer) or await _at_the_resolver(
                estate, answer, version, MAX_FORWARDS
            )
    if not (own and servers and (server := estate.map.owner(servers[0]))):
        return None
    found = await why_unreachable(estate, Flow(host, servers[0], "udp", DNS_PORT, name), places=False)
    return found or blame(CauseKind.DNS_FAILURE, [server]).because(
        f"The resolver on {server} answers {host} only at times.",
        [resolver_claim(own)],
        f"On {server}, look for a rate limit, and check each forwarder.",
        basis=inferred("The questions may be lost on their way."),
    )


def _is_good(answer: Seen[NameProbe]) -> bool:
    return answer.record.result == "answer" and (answer.record.ms or 0) < _SLOW_NAME_MS


async def _at_the_resolver(
    estate: Estate, answer: Seen[NameProbe], version: int, left: int
) -> Finding | None:
    probe = answer.record
    address = str(probe.resolver)
    flow = Flow(probe.device, address, "udp", DNS_PORT, probe.name)
    server = probe.device if is_loopback(address) else estate.map.owner(address)
    is_silent = probe.result in SILENCE
    if not is_loopback(address) and (found := await diverted(estate, flow)):
        return with_proof(found, name_claim(answer))
    listens = server and (is_loopback(address) or (await estate.listener(server, flow))[0])
    # Silence may be the server's own wait for its forwarder, so the forwarder is tried before the path.
    if server and listens and (found := await _beyond(estate, server, answer, version, left)):
        return found
    if is_silent and not is_loopback(address):
        found = await why_unreachable(estate, flow, is_refused=probe.result == "unreachable")
        if found and (found.kind != CauseKind.OTHER or found.entities != (server,)):
            return with_proof(found, name_claim(answer))
    if not server:
        return None
    if is_silent and (found := frozen_on(estate, [server], CauseKind.DNS_FAILURE)):
        return with_proof(found, name_claim(answer))
    is_missing = probe.result in ("no_such_name", "no_data")
    does = {"refused": f"refuses to answer {probe.device}", "answer": "is slow to answer"}.get(probe.result)
    does = does or ("does not answer in time" if probe.result == "timeout" else None)
    does = does or (f"has no record of {probe.name}" if is_missing else f"fails to resolve {probe.name}")
    return blame(CauseKind.WRONG_DNS_RECORD if is_missing else CauseKind.DNS_FAILURE, [server]).because(
        f"The resolver on {server} {does}.",
        [
            name_claim(answer),
            *(p.shows(f"{server} has {address}.", "addresses") for p in estate.map.ports_with(address)[:1]),
        ],
        f"On {server}, check the zone, the access list and the forwarders, and read the resolver's log.",
        basis=inferred("The name may be misspelt in the ticket.")
        if is_missing
        else corroborated_if(
            not (is_silent or keeps_waiting(answer)),
            "The question or its answer may be lost or held up on the way.",
        ),
    )


async def _beyond(
    estate: Estate, server: str, answer: Seen[NameProbe], version: int, left: int
) -> Finding | None:
    """The fault of a forwarder, or of the way to it, for a name that the server does not hold itself."""
    name = answer.record.name
    zone = name.partition(".")[2]
    records = await estate.read(NAME_RECORDS, [server])
    if not left or any(seen.record.program and seen.record.name.endswith(f".{zone}") for seen in records):
        return None
    serving = [seen for seen in await estate.read(RESOLVERS, [server]) if seen.record.serves_clients]
    for seen in (each for each in serving if each.record.servers):
        forwarder = seen.record.servers[0]
        further = await estate.resolve(server, name, forwarder, version)
        if further and further.record.truncated and (found := await _not_over_tcp(estate, further)):
            return found
        if further is None or _is_good(further):
            return None
        if keeps_waiting(answer) and further.record.result == "no_data" and not keeps_waiting(further):
            return None  # a prompt "no such address" does not explain a wait
        if not estate.map.owner(forwarder) and not estate.network.silent and further.record.result in SILENCE:
            way_out = await why_unreachable(estate, Flow(server, forwarder, "udp", DNS_PORT, name))
            if way_out and way_out.confidence == "high" and way_out.kind != CauseKind.BLACKHOLE_ROUTE:
                return with_proof(way_out, name_claim(further))
            return blame(CauseKind.DNS_FAILURE, [server]).because(
                f"{server} forwards its questions to {forwarder}, which does not answer.",
                [name_claim(answer), resolver_claim(seen), name_claim(further)],
                f"Check that {forwarder} is the right forwarder, and give {server} a second one.",
                basis=inferred("The forwarder may be right, and down."),
            )
        found = await _at_the_resolver(estate, further, version, left - 1)
        return found and with_proof(found, name_claim(answer))
    return None


def with_proof(found: Finding, proof: Claim) -> Finding:
    return replace(found, claims=(*found.claims, proof))
