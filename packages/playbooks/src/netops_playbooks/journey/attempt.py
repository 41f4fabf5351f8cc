"""One errand, step by step: the name, the connection, the page, and how well each goes."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from netops_network.routed import ends_of
from netops_network.tables import Seen
from netops_playbooks.confidence import Doubt
from netops_playbooks.findings import FIX_THE_GAPS, Finding, Survey, Unsettled
from netops_playbooks.journey import (
    closer_look,
    counting,
    filters,
    host,
    names,
    quality,
    reach,
    records,
    segment,
    service,
    sessions,
    vantage,
)
from netops_playbooks.journey.claims import fetch_claim, name_claim
from netops_playbooks.journey.equipment import in_its_own_words, warnings_on
from netops_playbooks.journey.estate import Estate, is_loopback
from netops_playbooks.journey.flow import SCHEMES, SSH_PORT, Flow
from netops_playbooks.journey.frozen import frozen_on
from netops_playbooks.journey.stand_ins import offers
from netops_playbooks.journey.way import Way, trace
from netops_playbooks.paths.locate import lost_of
from netops_text.names import find_addresses
from netops_types import CauseKind, Claim, IncidentClass
from netops_types.capabilities import SOCKETS
from netops_types.host_facts import HttpProbe, NameProbe
from netops_types.ticket import NamedService

_MAX_ADDRESSES, _MORE_TRIES = 4, 3


def _outcome(found: Finding | None, failure: str, *proof: Claim) -> Survey:
    if found is None:
        step = "Capture at both ends while you try again."
        return Survey(unsettled=[Unsettled(f"{failure} Nothing shows why.", step, proof)])
    claims = {claim.text: claim for claim in (*found.claims, *proof[:1])}
    return Survey(findings=[replace(found, claims=tuple(claims.values()))])


def _untested(what: str) -> Survey:
    return Survey(unsettled=[Unsettled(f"{what} could not be tried.", FIX_THE_GAPS)])


async def attempt(estate: Estate, source: str, wanted: NamedService) -> Survey:
    survey = await _attempt(estate, source, wanted)
    is_assumed = not (
        estate.ticket.path.ports
        or "://" in estate.ticket.complaint
        or f":{wanted.port}" in estate.ticket.complaint
    )
    for found in [each for each in survey.findings[:1] if is_assumed and each.kind == CauseKind.SERVICE_DOWN]:
        # Nothing listens on the usual port. The user may well go to the one that the server does offer.
        for port in (await offers(estate, list(found.entities))).values():
            other = await _attempt(estate, source, NamedService(wanted.host, port, SCHEMES.get(port)))
            survey = other if other.findings else survey
    if survey.checked and wanted.has_path:
        step = "Open that page from there, and read the web server's log."
        return _not_proved(
            survey, "A probe asks only for the front page, and the ticket names another.", step
        )
    return survey


def _not_proved(survey: Survey, why: str, step: str) -> Survey:
    """What was tried works, and may not be what the user did."""
    return Survey(unsettled=[Unsettled(f"{survey.checked[0]} {why}", step, survey.all_clear)])


async def _attempt(estate: Estate, source: str, wanted: NamedService) -> Survey:
    if literal := find_addresses(wanted.host):
        return await _each(
            estate, [(flow, None) for flow in await _flows(estate, source, wanted, literal[0][1])]
        )
    asked = estate.ticket.path.ip_version
    versions = [asked] if asked else [4, *([6] if estate.addresses(source, 6) else [])]
    answers = await asyncio.gather(*(estate.resolve(source, wanted.host, version=each) for each in versions))
    if (
        versions == [4]
        and not asked
        and answers[0]
        and answers[0].record.result in ("no_data", "no_such_name")
    ):
        answers.append(await estate.resolve(source, wanted.host, version=6))  # it may have only that
    if None in answers:
        return _untested(f"Looking up {wanted.host} on {source}")
    # The name may have failed only because the whole path has bad spells, and then its address shows more.
    missed = None
    for _ in range(
        _MORE_TRIES
        if estate.ticket.path.is_intermittent or estate.ticket.symptom == IncidentClass.SLOW_WIFI
        else 0
    ):
        if answers[0] and answers[0].record.result in (*names.SILENCE, "server_failure"):
            missed = answers[0]
            answers[0] = await estate.resolve(source, wanted.host, version=versions[0]) or missed
    first, *_ = found_at = [seen for seen in answers if seen and seen.record.addresses] or list(
        filter(None, answers)
    )
    # A client asks for both families, and waits for the later answer.
    for other in (seen for seen in answers if seen and seen is not first and names.keeps_waiting(seen)):
        is_well = first.record.addresses and not names.keeps_waiting(first)
        if is_well and estate.ticket.path.is_intermittent:
            missed = missed or other
        elif is_well and not await names.is_quick_now(estate, other):
            first = other
    if not first.record.addresses or names.keeps_waiting(first):
        found = await host.not_on_the_network(estate, source, 4, partial(reach.why_unreachable, estate))
        found = found or await names.why_no_answer(
            estate, source, wanted.host, 6 if first.record.type == "AAAA" else 4
        )
        does = "is slow to resolve" if first.record.addresses else "cannot resolve"
        is_over = first.record.addresses and await names.is_quick_now(estate, first)
        if not (found or is_over):
            found = await names.why_not_always(estate, first)
        if found or not is_over:
            found = await _unless_on_the_way(estate, source, found)
            return _outcome(found, f"{source} {does} {wanted.host}.", name_claim(first))
    if found := await records.leads_nowhere(estate, first):
        return Survey(findings=[found])
    # A client tries either family, and any address of a name.
    addresses = [
        (seen, address) for seen in found_at for address in (seen.record.addresses or [])[:_MAX_ADDRESSES]
    ]
    flows = [(flow, seen) for seen, each in addresses for flow in await _flows(estate, source, wanted, each)]
    survey = await _each(estate, flows)
    if survey.checked and (failed := missed or await names.asked_again(estate, first)):
        found = await _unless_on_the_way(estate, source, await names.why_not_always(estate, failed))
        return _outcome(found, f"{source} does not always resolve {wanted.host}.", name_claim(failed))
    return survey


async def _unless_on_the_way(estate: Estate, source: str, found: Finding | None) -> Finding | None:
    """A resolver that is silent or late may only be behind a link that is lossy, full or unsteady."""
    own = await names.own_resolver(estate, source)
    if (
        estate.ticket.path.is_intermittent
        and (found is None or found.all_doubts)
        and (session := await sessions.unsteady(estate, 4))
    ):
        return session
    is_unsure = found is None or (found.kind in (CauseKind.DNS_FAILURE, CauseKind.OTHER) and found.all_doubts)
    if is_unsure and (frozen := frozen_on(estate, estate.routed.routers)):
        return frozen
    if not (is_unsure and own and own.record.servers and estate.map.owner(own.record.servers[0])):
        return found
    flow = Flow(source, own.record.servers[0])
    if not (own_address := await estate.source_address(flow)):
        return found
    way, tried = await asyncio.gather(trace(estate, flow, own_address), quality.sample(estate, flow))
    if tried.is_pingable and (tried.loses or tried.is_slow):
        return await _under_a_tunnel(way, await _how_well(way, tried, None)) or found
    return await quality.flapping(way, only_now=True) or found


async def _flows(estate: Estate, source: str, wanted: NamedService, address: str) -> list[Flow]:
    """Where the ticket gives no port, that of the service which the server offers. A ping proves little."""
    name = None if find_addresses(wanted.host) else wanted.host
    flow = Flow(source, address, "tcp" if wanted.port else "icmp", wanted.port, name, wanted.scheme)
    server = estate.map.owner(address)
    if wanted.port or (server and server not in estate.hosts):
        return [flow]
    sockets = [seen.record for seen in await estate.read(SOCKETS, filter(None, [server]))]
    offered = {each.port for each in sockets if each.protocol == "tcp" and not is_loopback(each.address)}
    is_a_client = server and estate.has_a_lease(server)
    words = estate.ticket.path
    is_of_a_service = bool(name and not (words.is_about_pings or is_a_client))
    is_of_a_page = words.is_about_a_page or (is_of_a_service and not offered - {SSH_PORT})
    port = min(offered & SCHEMES.keys() or ({80} if is_of_a_page else offered), default=None)
    if port is None:
        return [flow]
    is_guessed = is_of_a_service and port not in SCHEMES
    service = replace(flow, protocol="tcp", port=port, scheme=SCHEMES.get(port), is_guessed=is_guessed)
    return [service] if name and not words.is_about_pings else [service, flow]


async def _each(estate: Estate, flows: Sequence[tuple[Flow, Seen[NameProbe] | None]]) -> Survey:
    """The first in full, and another only if a short probe fails."""
    survey = Survey()
    for at, (flow, answer) in enumerate(flows):
        if at and await _works(estate, flow):
            if answer and (found := await records.wrong_address(estate, flow, answer, fails=False)):
                return Survey(findings=[found])
            continue
        result = await _try(estate, flow, answer)
        if result.findings or result.unsettled:
            return result
        survey += result
    return survey


async def _works(estate: Estate, flow: Flow) -> bool:
    if not flow.scheme:
        return await estate.gets_through(flow) == [True]
    page = await estate.fetch(flow)
    return bool(page and 0 < (page.record.status or 0) < 400 and not service.is_slow(page.record))


async def _try(estate: Estate, flow: Flow, answer: Seen[NameProbe] | None = None) -> Survey:
    async def page() -> Seen[HttpProbe] | None:
        return await estate.fetch(flow) if flow.scheme else None

    async def wrong_name(*, fails: bool) -> Finding | None:
        return await records.wrong_address(estate, flow, answer, fails=fails) if answer else None

    own_address = await estate.source_address(flow)
    failure = f"{flow.source} does not get through to {flow}."
    if own_address is None:
        return _outcome(await reach.why_unreachable(estate, flow), failure)
    # The page comes first, so that our own pings do not fill a narrow link before it.
    fetched, way = await asyncio.gather(page(), trace(estate, flow, own_address))
    tried = await quality.sample(estate, flow)
    if not (tried.connections or (tried.small and flow.protocol == "icmp")) or (flow.scheme and not fetched):
        return _untested(f"Reaching {flow} from {flow.source}")
    has_page = bool(fetched and fetched.record.status)
    if tried.is_dead and not has_page:
        is_refused = bool(tried.connections and tried.connections.record.error == "refused")
        found = await wrong_name(fails=True) or await reach.why_unreachable(
            estate, flow, is_refused=is_refused
        )
        if found and found.kind == CauseKind.OTHER:  # a link that has just come back has no routes yet
            found = await quality.flapping(way, at=found.affects) or found
        elif not found and estate.ticket.path.is_intermittent:
            found = await quality.flapping(way)
        found = await closer_look.explained(way, found)
        return _outcome(
            await _under_a_tunnel(way, await in_its_own_words(way, found)), failure, *tried.claims
        )

    tried = await quality.as_it_bears_on(way, tried, fetched and fetched.record)
    found = await wrong_name(fails=False) or await _wrong_machine(way)
    found = found or await _under_a_tunnel(way, await _behind_it(way, await _how_well(way, tried, fetched)))
    if found or tried.loses or tried.loses_large:
        return _outcome(found, f"{flow.source} loses packets on the way to {flow}.", *tried.claims)
    if tried.is_slow and estate.ticket.may_be_slowness and tried.small:
        return _outcome(None, f"Pings from {flow.source} to {flow} are slow.", *tried.claims)
    proof = [
        *map(name_claim, filter(None, [answer])),
        *map(fetch_claim, filter(None, [fetched])),
        *tried.claims,
    ]
    did = "opens" if fetched else "connects to" if flow.port else "reaches"
    pings = (
        f", and lost none of {tried.small.record.sent} pings"
        if tried.small and not lost_of(tried.small)
        else ""
    )
    survey = Survey(checked=[f"{flow.source} {did} {flow}, along {way}{pings}."], all_clear=proof)
    if warnings := [*await warnings_on(way), *sessions.came_back(way)]:
        return Survey(unsettled=[warnings[0]._replace(summary=f"{survey.checked[0]} {warnings[0].summary}")])
    if flow.is_guessed:
        return _not_proved(survey, "The ticket does not say which service fails.", "Ask again with its port.")
    if fetched and fetched.record.status in service.ASKS_FOR_A_LOGIN:
        why = "It asks for a login, and a probe sends no credentials."
        return _not_proved(survey, why, "Log in from there, and read the web server's log.")
    if fetched and 300 <= (fetched.record.status or 0) < 400:
        why = f"It answers with status {fetched.record.status}, and a probe follows no redirect."
        return _not_proved(survey, why, "Ask again with the address at which the browser ends.")
    return survey


async def _wrong_machine(way: Way) -> Finding | None:
    """Something answered, but another device has the same address, or a rule sent the flow elsewhere."""
    if found := await reach.diverted(way.estate, way.flow):
        return found
    twins = (segment.duplicate(way.estate, end) for link in way.links for end in link)
    # Routers share the address of a gateway that either may be.
    routers = set(way.estate.routed.routers)
    return next((found for found in twins if found and not found.affects <= routers), None)


async def _how_well(way: Way, tried: quality.Sample, page: Seen[HttpProbe] | None) -> Finding | None:
    is_slow = bool(page and service.is_slow(page.record))
    if found := await quality.why_poor(way, tried, page.record if page and is_slow else None):
        return found
    if tried.loses and tried.connections and tried.connections.record.connected < quality.CONNECTIONS * 0.9:
        # One of several equal paths may be dead, and pings take only one of them.
        found = await service.not_listening(way)
        if not found and any(walk.paths[1:] for walk in way.walks):
            found = await reach.why_unreachable(way.estate, way.flow, places=False)
    if not found and (tried.loses or tried.loses_large or (tried.is_slow and way.estate.ticket.complains)):
        placed = await vantage.where_it_worsens(way, tried) or await vantage.where_connections_fail(
            way, tried
        )
        found = placed and (
            filters.altering(way, placed) or await filters.at_its_place(way, placed) or placed
        )
    if not found and page and not (tried.loses or tried.loses_large):
        found = await service.not_listening(way) if is_slow else None
        found = found or await _of_the_page(way, page)
    fails = tried.loses or tried.loses_large
    found = await closer_look.explained(way, found) if found or fails else None
    if found := await in_its_own_words(way, found, fails=fails):
        return found
    if way.estate.ticket.path.is_intermittent and (
        found := await sessions.unsteady(way.estate, way.flow.version, way)
    ):
        return found
    # Nothing fails now, but what is abnormal on the way may do so at other times.
    queues, flaps, discards = await asyncio.gather(
        filters.queues_on(way), quality.flapping(way), counting.often_discards(way)
    )
    ticket = way.estate.ticket
    narrow = filters.slowing(queues) if ticket.symptom == IncidentClass.SLOW_WIFI else None
    narrow = narrow or (
        filters.overflowing(queues) if ticket.may_be_slowness or ticket.path.is_intermittent else None
    )
    return flaps or discards or (narrow and narrow.doubted(Doubt("Our own probes were not slow.")))


async def _of_the_page(way: Way, page: Seen[HttpProbe]) -> Finding | None:
    found, probe = service.bad_answer(way, page), page.record
    if found and service.is_slow(probe):
        if flaps := await quality.flapping(way, only_now=not way.estate.ticket.path.is_intermittent):
            return flaps  # it was over before the pings began
        placed = await vantage.where_the_page_worsens(way, found)
        return filters.altering(way, placed) or placed
    found = found or await service.asked_again(way)
    found = found or await service.redirected_to_nobody(way, page)
    if not found and (onward := service.redirected(way.flow, probe)):
        if onward == way.flow:
            return service.redirect_loop(way, page)
        # Only a connection, to the same address: a probe never asks for the page that a redirect names.
        if (tried := await way.estate.connect(onward, 3)) and not tried.record.connected:
            why = await reach.why_unreachable(way.estate, onward, is_refused=tried.record.error == "refused")
            sent = f"{way.flow} redirects to {probe.redirect}."
            return why and replace(
                why, headline=f"{sent} {why.headline}", claims=(*why.claims, fetch_claim(page))
            )
    return found


async def _behind_it(way: Way, found: Finding | None) -> Finding | None:
    """A proxy is only as good as the servers that it asks, so what it does to them is tried in turn."""
    estate, front = way.estate, way.server
    if not (found and front and found.entities == (front,) and found.kind in service.BAD_ANSWERS):
        return found
    flows = [] if way.flow.is_for_another else await service.back_ends(way, front)
    for flow, works in zip(
        flows, await asyncio.gather(*(_works(estate, each) for each in flows)), strict=True
    ):
        for cause in [] if works else (await _try(estate, flow)).findings[:1]:
            doubt = Doubt(f"The configuration of {front} was not read, so it may not use {flow.address}.")
            claims = (*cause.claims, *found.claims)
            if not estate.map.owner(flow.address):  # it may be one that was taken away
                cause = replace(cause, kind=found.kind, entities=(front,), affects=cause.affects | {front})
            return replace(cause, explanation=f"{found.headline} It is a proxy.", claims=claims).doubted(
                doubt
            )
    return found


async def _under_a_tunnel(way: Way, found: Finding | None) -> Finding | None:
    """What was only placed at a tunnel's ends may lie anywhere on the way between them."""
    for link in way.links if found and found.all_doubts and not way.flow.is_for_another else ():
        remote = (link[0].record.detail or {}).get("tunnel_to")
        if found and remote and set(found.entities) <= set(ends_of(link)):
            outer = Flow(link[0].record.device, remote, is_for_another=True)
            for cause in (await _try(way.estate, outer)).findings[:1]:
                return replace(cause, explanation=f"{found.headline} That link is a tunnel.")
    return found
