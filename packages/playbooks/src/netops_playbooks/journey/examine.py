"""A complaint of or about a host. Where the ticket leaves an end open, the likeliest are tried."""

import asyncio
from dataclasses import replace
from functools import partial

from netops_playbooks.confidence import Doubt
from netops_playbooks.findings import Finding, Survey, Unsettled, survey_of
from netops_playbooks.journey import host, names, polled, reach, segment
from netops_playbooks.journey.attempt import attempt
from netops_playbooks.journey.errand import Errand
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.flow import SCHEMES, Flow
from netops_playbooks.journey.nat import is_private
from netops_playbooks.paths.links import address_claim
from netops_text.names import find_addresses, words
from netops_types import CauseKind
from netops_types.capabilities import NAME_RECORDS, SOCKETS
from netops_types.ticket import NamedService

_MAX_VANTAGES, _MAX_SERVICES = 4, 4


async def examine_errand(estate: Estate, errand: Errand) -> Survey:
    survey = await _examine(estate, errand)
    for service in errand.others:
        if not survey.findings:
            other = await _examine(estate, replace(errand, service=service))
            survey = other if other.findings else other + survey
    if survey.checked and errand.source and errand.service and estate.ticket.path.makes_an_exception:
        other = await _examine(estate, Errand(errand.source, None))
        survey = other if other.findings else survey
    if errand.may_be_reversed:
        doubt = Doubt(
            f"The ticket does not say which end is the user's, and {errand.source} was taken for it."
        )
        is_its_service = (CauseKind.SERVICE_DOWN, CauseKind.SERVICE_ERROR)
        survey.findings = [
            each.doubted(doubt) if each.kind in is_its_service else each for each in survey.findings
        ]
    findings = [polled.at_a_switch(estate, found) for found in survey.findings]
    return replace(survey, findings=[_with_its_port(estate, found) for found in findings])


def _with_its_port(estate: Estate, found: Finding) -> Finding:
    """A device that is blamed for what it lacks stands in no other record."""
    unnamed = [
        name
        for name in found.entities
        if not any(f'"{name}"' in c.quote for each in found.claims for c in each.citations)
    ]
    proof = [address_claim(port) for name in unnamed for port in estate.ports_of(name)[:1]]
    return replace(found, claims=(*found.claims, *proof))


async def _examine(estate: Estate, errand: Errand) -> Survey:
    for name in {errand.source, errand.device} & estate.network.silent.keys():
        return survey_of(segment.dead_neighbour(estate, name))
    if late := {errand.source, errand.device} & set(estate.network.not_asked):
        return Survey(unsettled=[Unsettled(f"There was no time to ask {late.pop()}.", "Ask again.")])
    version, explain = estate.ticket.path.ip_version or 4, partial(reach.why_unreachable, estate)
    if errand.device and not errand.service:  # it has no address
        return survey_of(await host.not_on_the_network(estate, errand.device, version, explain))
    if errand.source and errand.service:
        return await attempt(estate, errand.source, errand.service)
    if errand.source and (found := await host.not_on_the_network(estate, errand.source, version, explain)):
        return survey_of(found)
    sources = [errand.source] if errand.source else _clients(estate, errand)
    services = [errand.service] if errand.service else await _services(estate, sources[0]) if sources else []
    if not (sources and services):
        summary = "The ticket does not say from which host, or to what, and the inventory does not show it."
        return Survey(
            unsettled=[Unsettled(summary, "Ask again with the host, and the name or address that fails.")]
        )
    pairs = [(source, service) for source in sources for service in services[: 1 if sources[1:] else None]]
    works = await asyncio.gather(*(_works(estate, *pair) for pair in pairs)) if pairs[1:] else [True]
    failing = [pair for pair, does in zip(pairs, works, strict=True) if not does]
    survey = await attempt(estate, *(failing or pairs)[0])
    is_by_address = not errand.service and all(find_addresses(each.host) for each in services)
    if survey.checked and is_by_address and (failed := await _without_names(estate, sources[0], survey)):
        return failed
    ours = (estate.address_of(name, 4) for name in estate.hosts)
    is_all_inside = not errand.service and all(is_private(address) for address in ours if address)
    if survey.checked and estate.ticket.path.is_about_the_internet and is_all_inside:
        summary = f"{survey.checked[0]} Nothing was tried on the internet."
        return Survey(unsettled=[Unsettled(summary, "Ask again with a site that fails.", survey.all_clear)])
    if errand.source:
        return survey
    if (stranger := estate.ticket.path.complainer) and not survey.findings:
        seen = [*survey.checked, *(each.summary for each in survey.unsettled)][:1]
        summary = " ".join([f"{stranger} is not in the inventory, so nothing was tried there.", *seen])
        step = f"Add {stranger} to the inventory, or try it there."
        return Survey(unsettled=[Unsettled(summary, step, survey.all_clear)])
    if len(failing) < len(pairs) or stranger:
        doubt = Doubt("The ticket names no host that we can read, so another was tried in its place.")
        return replace(survey, findings=[found.doubted(doubt) for found in survey.findings])
    return survey


async def _without_names(estate: Estate, source: str, survey: Survey) -> Survey | None:
    """Users go by name. No name may be known just because the server that holds them is down."""
    own = await names.own_resolver(estate, source)
    if not (own and own.record.servers):
        return None
    answer = await estate.resolve(source, source, own.record.servers[0])
    if answer and answer.record.result in ("answer", "no_such_name", "no_data"):
        return None
    is_silent = answer and answer.record.result in names.SILENCE
    if is_silent and (found := await names.why_no_answer(estate, source, source, 4)):
        return survey_of(found)
    summary = f"{survey.checked[0]} That was by its address, and its resolver was not seen to work."
    return Survey(unsettled=[Unsettled(summary, "Ask again with a name that fails.", survey.all_clear)])


def _clients(estate: Estate, errand: Errand) -> list[str]:
    """A host of each network and switch, leased or unaddressed if any is. With none, their routers."""
    hosts = [name for name in estate.hosts if name != errand.device]

    def is_a_client(name: str) -> bool:
        return estate.has_a_lease(name) or not estate.addresses(name, 4)

    by_network: dict[object, str] = {}
    for name in [each for each in hosts if is_a_client(each)] or hosts:
        network = next((own.network for own in estate.addresses(name, 4)), name)
        bridges = frozenset(seen.record.device for seen in segment.learnt(estate, *estate.ports_of(name)))
        by_network.setdefault((network, bridges), name)
    gateways = [name for name in estate.routed.routers if estate.routed.map.gateway_address(name, 4)]
    return (list(by_network.values()) or gateways)[:_MAX_VANTAGES]


async def _services(estate: Estate, source: str) -> list[NamedService]:
    """What a user of that host would try: each server by its name, the farthest first."""
    others = [name for name in estate.hosts if name != source]
    sockets, records = await asyncio.gather(
        estate.read(SOCKETS, others), estate.read(NAME_RECORDS, estate.network.routers)
    )
    version, distance = estate.ticket.path.ip_version or 4, estate.map.distances([source])
    named = {seen.record.value: seen.record.name for seen in reversed(records) if seen.record.program}
    # "The shop is down" means shop.corp.test, whether or not its server answers us.
    said = set(words(estate.ticket.complaint)) - set(map(str.lower, estate.network.routers))
    if meant := [name for name in dict.fromkeys(named.values()) if name.partition(".")[0] in said]:
        return [NamedService(name, None) for name in meant[:_MAX_SERVICES]]
    web = {
        s.record.device: s.record.port
        for s in sockets
        if s.record.protocol == "tcp" and s.record.port in SCHEMES
    }
    services = []
    for name in sorted(
        web or others or estate.routed.routers, key=lambda name: -distance.get(name, len(distance))
    ):
        if address := estate.address_of(name, version):
            port = web.get(name)
            services.append(NamedService(named.get(address, address), port, SCHEMES.get(port or 0)))
    own = await names.own_resolver(estate, source)
    return services[:_MAX_SERVICES] or [
        NamedService(each) for each in (own.record.servers[:1] if own else [])
    ]


async def _works(estate: Estate, source: str, service: NamedService) -> bool:
    version = estate.ticket.path.ip_version or 4
    literal = [normal for _, normal in find_addresses(service.host)]
    answer = None if literal else await estate.resolve(source, service.host, version=version)
    addresses = literal or (answer and answer.record.addresses) or []
    flows = [
        Flow(source, address, "tcp" if service.port else "icmp", service.port) for address in addresses[:1]
    ]
    return await estate.gets_through(*flows) == [True]
