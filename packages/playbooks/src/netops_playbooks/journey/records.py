"""A name that leads to the wrong machine, or to none, laid to whoever holds that record."""

from ipaddress import ip_address

from netops_network.tables import Seen
from netops_playbooks.confidence import CORROBORATED, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.journey import filters
from netops_playbooks.journey.claims import name_claim, resolver_claim, socket_claim
from netops_playbooks.journey.estate import Estate, is_loopback
from netops_playbooks.journey.flow import DNS_PORT, SSH_PORT, Flow
from netops_playbooks.journey.names import MAX_FORWARDS, own_resolver, version_of, with_proof
from netops_playbooks.journey.nat import FORWARDS
from netops_playbooks.journey.reach import lost_by_its_server, renumbered
from netops_playbooks.paths.links import address_claim
from netops_routing.running import firewall as words
from netops_text.names import name_key
from netops_types import CauseKind, Claim
from netops_types.capabilities import NAME_RECORDS, RESOLVERS, SOCKETS
from netops_types.host_facts import NameProbe, NameRecord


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
        found = found or (_altered(estate, answer, in_dns[0]) if in_dns and fails else None)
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
            return with_proof(found, _record_claim(record))
        orphan = await _named_by_no_record(estate, flow, records)
        is_ours = estate.routed.map.attached_to(flow.address)
        if found := renumbered(estate, flow):
            return with_proof(found, _record_claim(record))
        if orphan or is_ours:
            return _record_finding(
                record, holder, "which no device has", [*proof, *orphan[1:]], is_sure=False
            )
    has_the_site = any(
        (s.record.device, s.record.name, s.record.type) == (owner, name, "site") for s in records
    )
    if owner and not has_the_site and name_key(owner) != name_key(name.partition(".")[0]):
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


def _altered(estate: Estate, answer: Seen[NameProbe], record: Seen[NameRecord]) -> Finding | None:
    """The answer is not what the record says, so something on its way may have changed it."""
    for seen in (each for each in estate.network.firewall if filters.alters(each.record)):
        if DNS_PORT in (words.ports(seen.record.rule.replace("sport", "dport")) or ()):
            found = filters.altering_finding(seen, f"the answers for {answer.record.name}")
            return with_proof(with_proof(found, name_claim(answer)), _record_claim(record))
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
    for _ in range(MAX_FORWARDS):
        own = await estate.read(RESOLVERS, [giver])
        asked = [
            each for s in own if bool(s.record.serves_clients) == (giver != host) for each in s.record.servers
        ]
        further = await estate.resolve(giver, name, asked[0], version_of(answer.record)) if asked else None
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
