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
from netops_playbooks.journey.flow import Flow
from netops_playbooks.journey.leases import to_its_supplier
from netops_playbooks.journey.nat import is_private
from netops_playbooks.journey.service import idle_servers
from netops_playbooks.journey.stand_ins import clients, lost_pings, not_offered, offers, services_for, works
from netops_playbooks.paths.links import address_claim
from netops_text.names import find_addresses
from netops_text.plain import plural
from netops_types import CauseKind, IncidentClass
from netops_types.ticket import NamedService


async def examine_errand(estate: Estate, errand: Errand) -> Survey:
    errand = await _from_the_users_end(estate, errand)
    survey = await _examine(estate, errand)
    for reading in (*errand.others, *await _as_servers(estate, errand)):
        if not survey.findings:
            other = await _examine(estate, reading, is_brief=True)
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
    findings = [polled.at_a_switch(estate, await to_its_supplier(estate, found)) for found in survey.findings]
    return replace(survey, findings=[_with_its_port(estate, found) for found in findings])


async def _as_servers(estate: Estate, errand: Errand) -> list[Errand]:
    """With no far end in the ticket, a server that it names may be what fails for others."""
    alone = [
        each.source for each in (errand, *errand.others) if each.source in estate.hosts and not each.service
    ]
    if not alone:
        return []
    servers = {*await offers(estate, estate.hosts), *await idle_servers(estate)}
    version, port = estate.ticket.path.ip_version or 4, min(estate.ticket.path.ports, default=None)
    return [
        Errand(None, NamedService(address, port), name)
        for name in alone
        if name and name in servers and (address := estate.address_of(name, version))
    ]


async def _from_the_users_end(estate: Estate, errand: Errand) -> Errand:
    """Where the ticket leaves it open, the end that offers a service is the server."""
    source, device = errand.source, errand.device
    if not (errand.may_be_reversed and errand.service and source in estate.hosts and device in estate.hosts):
        return errand
    offering = (await offers(estate, [str(source), str(device)])).keys()
    address = estate.address_of(str(source), estate.ticket.path.ip_version or 4)
    if set(offering) == {source} and address:
        return Errand(device, NamedService(address, errand.service.port), source)
    return replace(errand, may_be_reversed=set(offering) != {device})


def _with_its_port(estate: Estate, found: Finding) -> Finding:
    """A device that is blamed for what it lacks stands in no other record."""
    unnamed = [
        name
        for name in found.entities
        if not any(f'"{name}"' in c.quote for each in found.claims for c in each.citations)
    ]
    proof = [address_claim(port) for name in unnamed for port in estate.ports_of(name)[:1]]
    return replace(found, claims=(*found.claims, *proof))


async def _examine(estate: Estate, errand: Errand, *, is_brief: bool = False) -> Survey:
    """With `is_brief`, stand-ins for an open end get a full attempt only if a short probe fails."""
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
    sources = [errand.source] if errand.source else await clients(estate, errand.device)
    services = (
        [errand.service] if errand.service else await services_for(estate, sources[0]) if sources else []
    )
    if not (sources and services):
        summary = "The ticket does not say from which host, or to what, and the inventory does not show it."
        return Survey(
            unsettled=[Unsettled(summary, "Ask again with the host, and the name or address that fails.")]
        )
    pairs = [(source, services[0]) for source in sources] + [(sources[0], each) for each in services[1:]]
    results = await asyncio.gather(*(works(estate, *pair) for pair in pairs)) if pairs[1:] else [True]
    failing = [pair for pair, does in zip(pairs, results, strict=True) if not does]
    if is_brief and pairs[1:] and not failing:
        return Survey()
    survey = await attempt(estate, *(failing or pairs)[0])
    if not (survey.findings or errand.service) and (dead := segment.dead_neighbour(estate)):
        return survey_of(dead.doubted(Doubt("The ticket does not name it.")))
    if (
        survey.checked
        and not errand.service
        and (other := await _what_was_passed_over(estate, sources, survey))
    ):
        return other
    if survey.checked and pairs[1:]:
        tried = f"{plural(len(sources), 'host')} and {plural(len(services), 'service')}"
        survey.checked[0] += f" The ticket leaves an end open, so {tried} were tried."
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


async def _what_was_passed_over(estate: Estate, sources: list[str], survey: Survey) -> Survey | None:
    """Each server that listens gave one answer. The ticket may mean one that does not listen, or lost packets."""
    for service in await not_offered(estate, sources[0]):
        if not await works(estate, sources[0], service):
            other = await attempt(estate, sources[0], service)
            doubt = Doubt(f"The ticket does not name {service.host}, which may not be meant to serve a page.")
            return replace(other, findings=[found.doubted(doubt) for found in other.findings])
    for ping in (seen.record for seen in (await lost_pings(estate, sources))[:1]):
        flow = Flow(ping.device, ping.target)
        # Where pings are rationed, ours may have crowded each other out.
        if not ping.received and await estate.gets_through(flow) == [False]:
            return await _without_pings(estate, flow, survey)
        other = await attempt(estate, flow.source, NamedService(flow.address))
        return None if other.checked else other
    return None


async def _without_pings(estate: Estate, flow: Flow, survey: Survey) -> Survey:
    """Dropped pings make a host look unreachable, and break no page."""
    found, ticket = await reach.why_unreachable(estate, flow), estate.ticket
    if found and not (ticket.path.is_about_a_page or ticket.symptom == IncidentClass.SLOW_WIFI):
        return survey_of(found.doubted(Doubt("Only pings are lost, and they may be dropped on purpose.")))
    summary = f"{survey.checked[0]} But pings from {flow.source} to {flow} get no answer."
    summary += f" {found.headline}" if found else ""
    proof = [*survey.all_clear, *(found.claims if found else ())]
    return Survey(unsettled=[Unsettled(summary, "Ask again with what fails, and from where.", proof)])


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
