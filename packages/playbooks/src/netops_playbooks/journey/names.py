"""A name that does not resolve, or resolves wrongly, followed from the host through each resolver to its record."""

import asyncio
from dataclasses import replace
from ipaddress import ip_address

from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, corroborated_if, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey.claims import name_claim, resolver_claim, socket_claim
from netops_playbooks.journey.estate import Estate, is_loopback
from netops_playbooks.journey.flow import DNS_PORT, SSH_PORT, Flow
from netops_playbooks.journey.frozen import frozen_on
from netops_playbooks.journey.leases import from_its_lease
from netops_playbooks.journey.nat import FORWARDS
from netops_playbooks.journey.reach import diverted, lost_by_its_server, renumbered, why_unreachable
from netops_playbooks.paths.links import address_claim
from netops_text.names import name_key
from netops_types import CauseKind, Claim
from netops_types.capabilities import NAME_RECORDS, RESOLVERS, SOCKETS
from netops_types.host_facts import NameProbe, NameRecord
from netops_types.router_facts import Resolver

SILENCE = ("timeout", "unreachable")
_MAX_FORWARDS, _MORE_LOOK_UPS = 3, 6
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
        estate, answer, version, _MAX_FORWARDS
    )


async def _not_over_tcp(estate: Estate, answer: Seen[NameProbe]) -> Finding | None:
    flow = Flow(answer.record.device, str(answer.record.resolver), "tcp", DNS_PORT)
    if is_loopback(flow.address) or await estate.gets_through(flow) != [False]:
        return None
    found, why = (
        await why_unreachable(estate, flow),
        f"The answer for {answer.record.name} is too long for UDP.",
    )
    return found and _with(replace(found, headline=f"{why} {found.headline}"), answer.shows(why, "truncated"))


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


def _version(probe: NameProbe) -> int:
    return 6 if probe.type == "AAAA" else 4


async def is_quick_now(estate: Estate, slow: Seen[NameProbe]) -> bool:
    """A first question fills the resolver's cache."""
    again = await estate.resolve(slow.record.device, slow.record.name, version=_version(slow.record))
    return bool(again and not keeps_waiting(again))


async def asked_again(estate: Estate, answer: Seen[NameProbe]) -> Seen[NameProbe] | None:
    """The first that fails. One answer says little of a resolver that rations its answers, or of several in turn."""
    probe = answer.record
    again = (estate.resolve(probe.device, probe.name, version=_version(probe)) for _ in range(_MORE_LOOK_UPS))
    return next((seen for seen in await asyncio.gather(*again) if seen and not seen.record.addresses), None)


async def why_not_always(estate: Estate, failed: Seen[NameProbe]) -> Finding | None:
    """With nothing amiss at any of the host's resolvers or on the way to them, the first is the suspect."""
    host, name, version = failed.record.device, failed.record.name, _version(failed.record)
    own = await own_resolver(estate, host)
    servers = own.record.servers if own else []
    for answer in await asyncio.gather(*(estate.resolve(host, name, each, version) for each in servers)):
        if own and answer and not _is_good(answer):
            return await _of_nobody(estate, own, answer) or await _at_the_resolver(
                estate, answer, version, _MAX_FORWARDS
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
        return _with(found, name_claim(answer))
    listens = server and (is_loopback(address) or (await estate.listener(server, flow))[0])
    # Silence may be the server's own wait for its forwarder, so the forwarder is tried before the path.
    if server and listens and (found := await _beyond(estate, server, answer, version, left)):
        return found
    if is_silent and not is_loopback(address):
        found = await why_unreachable(estate, flow, is_refused=probe.result == "unreachable")
        if found and (found.kind != CauseKind.OTHER or found.entities != (server,)):
            return _with(found, name_claim(answer))
    if not server:
        return None
    if is_silent and (found := frozen_on(estate, [server], CauseKind.DNS_FAILURE)):
        return _with(found, name_claim(answer))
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
                return _with(way_out, name_claim(further))
            return blame(CauseKind.DNS_FAILURE, [server]).because(
                f"{server} forwards its questions to {forwarder}, which does not answer.",
                [name_claim(answer), resolver_claim(seen), name_claim(further)],
                f"Check that {forwarder} is the right forwarder, and give {server} a second one.",
                basis=inferred("The forwarder may be right, and down."),
            )
        found = await _at_the_resolver(estate, further, version, left - 1)
        return found and _with(found, name_claim(answer))
    return None


def _with(found: Finding, proof: Claim) -> Finding:
    return replace(found, claims=(*found.claims, proof))


async def wrong_address(
    estate: Estate, flow: Flow, answer: Seen[NameProbe], *, fails: bool
) -> Finding | None:
    """Whether the name led to the right machine. If not, whoever holds that record is at fault."""
    name, owner = str(flow.name), estate.map.owner(flow.address)
    records = await estate.read(
        NAME_RECORDS, estate.network.routers if fails else [flow.source, *estate.hosts]
    )
    own = [
        seen
        for seen in records
        if (seen.record.name, seen.record.type) == (name, "AAAA" if flow.version == 6 else "A")
    ]
    in_dns = [seen for seen in own if seen.record.program]
    local = next((s for s in own if s.record.device == flow.source and not s.record.program), None)
    if local and in_dns and flow.address not in {seen.record.value for seen in in_dns}:
        why = f"while DNS has {in_dns[0].record.value}"
        return _record_finding(
            local, f"The hosts file of {flow.source}", why, [_record_claim(in_dns[0])], is_sure=True
        )
    record = local or next((seen for seen in in_dns if seen.record.value == flow.address), None)
    if record is None:
        found = await _rewritten(estate, answer, flow.version) if in_dns or owner else None
        found = found or (await _stale(estate, answer, flow.version) if fails else None)
        return found or await _of_another_site(estate, flow, answer, None)
    holder = f"The hosts file of {flow.source}" if local else record.record.device
    proof = [name_claim(answer)]
    agreeing = {seen.record.device for seen in own if seen.record.value == flow.address}
    if rival := next((seen for seen in in_dns if seen.record.device not in agreeing), None):
        why = f"while {rival.record.device} has {rival.record.value}"
        return _record_finding(record, holder, why, [*proof, _record_claim(rival)], is_sure=fails)
    if flow.version == 6 and owner:
        ipv4 = [seen for seen in records if (seen.record.name, seen.record.type) == (name, "A")]
        others = {estate.map.owner(seen.record.value) for seen in ipv4}
        if others and others.isdisjoint({owner, None}):
            why = f"which is {owner}, while its IPv4 address is that of {others.pop()}"
            return _record_finding(record, holder, why, [*proof, _record_claim(ipv4[0])], is_sure=False)
    if found := await _of_another_site(estate, flow, answer, record):
        return found
    if estate.network.silent:
        return None
    if fails and not owner and (estate.routed.map.attached_to(flow.address) or estate.hosts):
        if found := await lost_by_its_server(estate, flow):
            return _with(found, _record_claim(record))
        orphan = await _named_by_no_record(estate, flow, records)
        is_ours = estate.routed.map.attached_to(flow.address)
        if found := renumbered(estate, flow):
            return _with(found, _record_claim(record))
        if orphan or is_ours:
            return _record_finding(
                record, holder, "which no device has", [*proof, *orphan[1:]], is_sure=False
            )
    if owner and name_key(owner) != name_key(name.partition(".")[0]):
        ports = {seen.record.port for seen in await estate.read(SOCKETS, [owner])}
        has_another_job = ports - {SSH_PORT} or owner in estate.routed.routers
        of_its_family = [seen for seen in records if (":" in seen.record.value) == (flow.version == 6)]
        # One that listens on that port at another address is the right machine.
        is_mute = fails and flow.port and flow.port not in ports and not _forwards_ports(estate, owner)
        orphan = await _named_by_no_record(
            estate, flow, of_its_family if is_mute and has_another_job else records
        )
        has_another_name = any(s.record.value == flow.address and s.record.name != name for s in records)
        if orphan and (is_mute or has_another_name):
            why = f"which is {owner}, while no name leads to {orphan[0]}"
            return _record_finding(record, holder, why, [*proof, *orphan[1:]], is_sure=False)
    return None


async def _of_another_site(
    estate: Estate, flow: Flow, answer: Seen[NameProbe], record: Seen[NameRecord] | None
) -> Finding | None:
    """The web server at that address has sites of other names, and another host has one of this name."""
    owner, own = (
        estate.map.owner(flow.address),
        await own_resolver(estate, flow.source) if not record else None,
    )
    sites = [seen for seen in await estate.read(NAME_RECORDS, estate.hosts) if seen.record.type == "site"]
    served = {seen.record.name for seen in sites if seen.record.device == owner}
    right = next((seen for seen in sites if seen.record.name == flow.name), None)
    giver = record.record.device if record else own and estate.map.owner(next(iter(own.record.servers), None))
    if not (right and giver and flow.scheme and served) or not served.isdisjoint({flow.name, "*"}):
        return None
    return blame(CauseKind.WRONG_DNS_RECORD, [giver]).because(
        f"{giver} gives {flow.name} as {flow.address}, which is {owner}, while it is {right.record.device} "
        "that has a site of that name.",
        [
            record and _record_claim(record),
            name_claim(answer),
            right.shows(f"{right.record.device} serves {flow.name}.", "name", "type"),
        ],
        f"On {giver}, correct the record, or the wildcard that covers it.",
        basis=inferred(f"{owner} may be a proxy in front of it."),
    )


def _forwards_ports(estate: Estate, device: str) -> bool:
    return any(
        seen.record.device == device and seen.record.action in FORWARDS for seen in estate.network.firewall
    )


async def leads_nowhere(estate: Estate, answer: Seen[NameProbe]) -> Finding | None:
    """An address such as 0.0.0.0 is how a name is blocked. It is laid to the last server in turn that gives it."""
    host, name, given = answer.record.device, answer.record.name, answer.record.addresses or []
    is_its_own = name_key(name.partition(".")[0]) in ("localhost", name_key(host))
    if is_its_own or not given or not all(is_loopback(a) or ip_address(a).is_unspecified for a in given):
        return None
    records = [s for s in await estate.read(NAME_RECORDS, estate.network.routers) if s.record.name == name]
    held = [s for s in records if s.record.value in given and (s.record.program or s.record.device == host)]
    for seen in sorted(held, key=lambda each: each.record.device != host)[:1]:
        holder = seen.record.device if seen.record.program else f"The hosts file of {host}"
        return _record_finding(seen, holder, "which leads to no server", [name_claim(answer)], is_sure=True)
    giver, proof = host, [name_claim(answer)]
    for _ in range(_MAX_FORWARDS):
        own = await estate.read(RESOLVERS, [giver])
        asked = [
            each for s in own if bool(s.record.serves_clients) == (giver != host) for each in s.record.servers
        ]
        further = await estate.resolve(giver, name, asked[0], _version(answer.record)) if asked else None
        if not further or set(given).isdisjoint(further.record.addresses or ()):
            break
        giver = estate.map.owner(asked[0]) or asked[0]
        proof += [name_claim(further), *map(address_claim, estate.map.ports_with(asked[0])[:1])]
    return blame(CauseKind.WRONG_DNS_RECORD, [giver]).because(
        f"{giver} gives {name} as {given[0]}, which leads to no server.",
        proof,
        f"On {giver}, look for a block list or a local override.",
        basis=inferred("The record itself was not read."),
    )


async def _rewritten(estate: Estate, answer: Seen[NameProbe], version: int) -> Finding | None:
    """The host's programs got an address that no record of the name has, and its resolver gives another."""
    host, name = answer.record.device, answer.record.name
    own = await own_resolver(estate, host)
    direct = (
        await estate.resolve(host, name, own.record.servers[0], version)
        if own and own.record.servers
        else None
    )
    theirs = set((direct and direct.record.addresses) or ())
    if not (own and direct and theirs and theirs.isdisjoint(answer.record.addresses or ())):
        return None
    return blame(CauseKind.WRONG_RESOLVER, [host]).because(
        f"The programs of {host} get another address for {name} than its resolver gives.",
        [name_claim(answer), name_claim(direct), resolver_claim(own)],
        f"On {host}, read /etc/nsswitch.conf, and the options and search list of /etc/resolv.conf.",
        basis=inferred("A cache may have kept an old answer."),
    )


async def _stale(estate: Estate, answer: Seen[NameProbe], version: int) -> Finding | None:
    """The host's resolver gives an address that its own forwarder no longer does."""
    own = await own_resolver(estate, answer.record.device)
    server = next(filter(None, map(estate.map.owner, own.record.servers[:1] if own else ())), None)
    serving = [s for s in await estate.read(RESOLVERS, filter(None, [server])) if s.record.serves_clients]
    for forwarder in [each for seen in serving for each in seen.record.servers][:1]:
        further = await estate.resolve(str(server), answer.record.name, forwarder, version)
        theirs = set((further and further.record.addresses) or ())
        if further and theirs and theirs.isdisjoint(answer.record.addresses or ()):
            # The addresses of a large site differ from one answer to the next, and then both would fail alike.
            tried = Flow(answer.record.device, min(theirs))
            if await estate.gets_through(tried) == [True]:
                return blame(CauseKind.WRONG_DNS_RECORD, [str(server)]).because(
                    f"{server} gives a dead address for {answer.record.name}, and its forwarder gives another.",
                    [name_claim(answer), name_claim(further)],
                    f"On {server}, flush that name from the cache, and look for a local override.",
                    basis=inferred("A large site may have many addresses, of which one is down."),
                )
    return None


async def _named_by_no_record(
    estate: Estate, flow: Flow, records: list[Seen[NameRecord]]
) -> tuple[str, Claim] | tuple[()]:
    """A host that offers the service, or is called by the name, and to which no record points."""
    named = {seen.record.value for seen in records if seen.record.program}
    label = name_key(str(flow.name).partition(".")[0])
    for seen in await estate.read(SOCKETS, estate.hosts):
        host = seen.record.device
        addresses = {str(own.ip) for version in (4, 6) for own in estate.addresses(host, version)}
        is_unnamed = addresses.isdisjoint(named) or name_key(host) == label
        if (
            (seen.record.protocol, seen.record.port) == (flow.protocol, flow.port)
            and flow.address not in addresses
            and is_unnamed
        ):
            return host, socket_claim(seen)
    return ()


def _record_claim(seen: Seen[NameRecord]) -> Claim:
    return seen.shows(f"{seen.record.device} has {seen.record.name} at {seen.record.value}.", "value")


def _record_finding(
    seen: Seen[NameRecord], holder: str, why: str, proof: list[Claim], *, is_sure: bool
) -> Finding:
    record = seen.record
    return blame(CauseKind.WRONG_DNS_RECORD, [record.device]).because(
        f"{holder} gives {record.name} as {record.value}, {why}.",
        [_record_claim(seen), *proof],
        f"On {record.device}, correct the record" + (f" in {record.file}." if record.file else "."),
        basis=CORROBORATED if is_sure else inferred("Nothing says which address the name should have."),
    )
