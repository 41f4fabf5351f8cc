"""The path between the two ends that a ticket names, or to its one end; with none, every link and session."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace

from netops_network.graph import addresses_of
from netops_network.tables import probe_claim
from netops_playbooks.case import Case
from netops_playbooks.confidence import Doubt, doubts_if
from netops_playbooks.findings import FIX_THE_GAPS, Finding, Survey, Unsettled
from netops_playbooks.journey.errand import Errand, read_errand
from netops_playbooks.journey.estate import Estate
from netops_playbooks.journey.examine import examine_errand
from netops_playbooks.journey.nat import is_private
from netops_playbooks.paths.adjacencies import broken_adjacencies, lost_router
from netops_playbooks.paths.bad_route import with_origin
from netops_playbooks.paths.ends import End, Named, end_at, read_ends
from netops_playbooks.paths.expected import with_snapshot
from netops_playbooks.paths.links import LinkFault
from netops_playbooks.paths.missing_route import likeliest
from netops_playbooks.paths.routers import RoutedNetwork
from netops_playbooks.paths.trial import Trial, cause_of, hidden_cause, root_causes, try_path
from netops_playbooks.paths.walk import route_claim, walk_to
from netops_routing.running.firewall import NAT_ACTIONS
from netops_text.names import named_in
from netops_text.plain import some_of
from netops_types import CauseKind, Claim
from netops_types.capabilities import EXPECTED_PATH
from netops_types.ticket import Ticket

_MAX_ENDS, _MAX_SOURCES, _MAX_EXPLAINED, _MAX_NOTES = 3, 5, 2, 5


async def examine_path(case: Case) -> Survey:
    network = await RoutedNetwork(case).discover()
    estate = Estate(case, network)
    if estate.network.routers and (errand := read_errand(estate)):
        survey = await examine_errand(estate, errand)
        if survey.checked and not network.calls_left:
            survey = _unsettled(f"{survey.checked[0]} The calls did not reach to every test.", FIX_THE_GAPS)
        return _of_a_path(network, survey)
    if not network.routers:
        late = f"No router that was asked answered. {_not_asked(network.not_asked)}"
        return _unsettled(late if network.not_asked else "No router answered.", FIX_THE_GAPS)
    named, faults = read_ends(case.ticket, network), await broken_adjacencies(network)
    if named.silent:
        survey = _of_a_silent_router(network, named.silent[0])
    elif named.not_asked:
        step = f"Ask again, and name {named.not_asked[0]} in full, so that it is asked first."
        survey = _unsettled(_not_asked(named.not_asked), step)
    elif named.ends:
        survey = await _between_ends(case, network, faults, named)
    else:
        survey = await _with_no_end(network, faults, named, has_a_site=case.serves_clients)
    # "Half of the office is offline" names a router only as a place, whose hosts may be cut off from it.
    if survey.all_clear and estate.hosts and not (named.ends[1:] or case.ticket.path.is_about_a_session):
        of_its_hosts = await examine_errand(estate, Errand(None, None))
        survey = of_its_hosts if of_its_hosts.findings else survey
    stranger = case.ticket.path.complainer
    if survey.all_clear and stranger and not named_in(case.ticket.complaint, network.routers):
        summary = (
            f"{survey.checked[0]} But {stranger} is not in the inventory, so nothing was tried from there."
        )
        survey = _unsettled(summary, f"Add {stranger} to the inventory, or try it there.", survey.all_clear)
    told = {found.headline for found in survey.findings}
    others = dict.fromkeys(fault.finding.headline for fault in faults if fault.finding.headline not in told)
    survey.notes += [f"Also seen: {headline}" for headline in list(others)[:_MAX_NOTES]]
    survey.notes += [f"Not among the routers: {some_of(named.unknown, 5)}."] if named.unknown else []
    untested = ["TCP and UDP ports and DNS, since only ICMP was sent"] if network.pings_sent else []
    return _of_a_path(network, survey + Survey(untested=untested))


async def every_fault(case: Case) -> Survey:
    """Of any link or session, and any router that does not answer."""
    network = await RoutedNetwork(case).discover()
    faults = await broken_adjacencies(network)
    lost = [found for name in network.silent if (found := lost_router(network, name))]
    causes = await root_causes(network, faults, faults)
    findings = list({found.headline: replace(found, extent="path") for found in (*lost, *causes)}.values())
    silent = [
        f"{name}, which does not answer"
        for name in network.unseen
        if all(name not in f.entities for f in findings)
    ]
    up = [
        seen.shows(f"{seen.record.device} has a session with {seen.record.peer}.", "up")
        for seen in network.peers
        if seen.record.up
    ]
    return Survey(findings=findings, blind_spots=silent, all_clear=up[:1])


def _of_a_path(network: RoutedNetwork, survey: Survey) -> Survey:
    unseen = doubts_if((network.blind_spots, "A device could not be read, and may hold another cause."))
    findings = [replace(found.doubted(*unseen), extent="path") for found in survey.findings]
    others = [name for name in (*network.routers, *network.leaves) if name not in network.walked]
    return replace(
        survey,
        findings=findings,
        unread=network.blind_spots,
        path=sorted(network.walked),
        beside_the_path=others,
    )


def _found(cause: Finding, *doubts: Doubt, proof: Iterable[Claim] = ()) -> Survey:
    return Survey(findings=[replace(cause.doubted(*doubts), claims=(*cause.claims, *proof))])


def _unsettled(summary: str, step: str, proof: Sequence[Claim] = ()) -> Survey:
    return Survey(unsettled=[Unsettled(summary, step, proof)])


def _not_asked(names: Sequence[str]) -> str:
    return f"There was no time to ask {some_of(names, 5)}."


def _source_and_target(ends: Sequence[End]) -> tuple[End, End] | None:
    """The first end that can send probes, and another of its address family."""
    source = next((end for end in ends if end.router and end.can_answer), None)
    if source is None:
        return None
    return next(((source, end) for end in ends if end is not source and end.version == source.version), None)


async def _between_ends(
    case: Case, network: RoutedNetwork, faults: Sequence[LinkFault], named: Named
) -> Survey:
    ticket = case.ticket
    is_unsure = named.is_guessed or named.candidates or named.unknown
    doubts = doubts_if((is_unsure, "Not every name in the ticket could be matched to one router."))
    ends = [await with_origin(network, end) for end in named.ends[:_MAX_ENDS]]
    pair = _source_and_target(ends)
    own = _at_the_ends(ticket, faults, pair or ends[:1])

    async def own_cause() -> Finding | None:
        return likeliest(await root_causes(network, own, faults))

    is_about_one = ticket.path.is_about_a_session
    is_about_traffic = pair and ticket.path.is_about_traffic
    if is_about_one and not is_about_traffic and (found := await own_cause()):
        return _found(found, *doubts)

    trials = [await try_path(network, *pair)] if pair else await _from_everywhere(network, ends[-1])
    found, trial = await _first_cause(network, faults, trials, ticket.path.ports)
    if found and trial:
        # With one end, only a fault at that end is surely the one that was meant.
        is_meant = pair or any(fault.finding.headline == found.headline for fault in own)
        probe = trial.failed_probe or trial.small
        doubts += doubts_if((not is_meant, "The ticket names one end, and the fault is not at that end."))
        survey = _found(found, *doubts, proof=[probe_claim(probe)] if probe else [])
    elif (is_about_one or not pair) and (found := await own_cause()):
        survey = _found(found, Doubt("No path was seen to fail because of it."))
    elif named.candidates or named.unknown:
        return _ask_for_ends(network, named)
    else:
        survey = _nothing_found(network, trials, ends[-1])
    for snapshot in case.providers(EXPECTED_PATH)[:1]:
        survey = await with_snapshot(survey, [trial] if trial else trials, snapshot)
    return survey


def _at_the_ends(ticket: Ticket, faults: Sequence[LinkFault], ends: Sequence[End]) -> list[LinkFault]:
    """Those of the routers that it names, in the protocol that it names, and at its port or address."""
    routers = {end.router for end in ends if end.router}
    layers = ticket.path.protocols
    own = [fault for fault in faults if routers and routers <= fault.finding.affects]
    own = [fault for fault in own if not layers or fault.layer in {"link", *layers}]
    stated = [end.address for end in ends if end.is_stated]
    at_the_port = [f for f in own if named_in(ticket.complaint, (port for _, port in f.finding.ports))]
    at_the_address = [f for f in own for c in f.finding.claims if any(f" {a} " in c.text for a in stated)]
    return at_the_port or at_the_address or own


async def _from_everywhere(network: RoutedNetwork, target: End) -> list[Trial]:
    """From routers whose tables fail, and then from the farthest, whose paths pass the others."""
    tables = await walk_to(network, None, target)
    able = [name for name in _may_reach(network, target) if name in tables.vrfs or not tables.is_in_a_vrf]
    paths = {name: tables.paths_from(name) for name in able if name != target.router}
    distance = network.map.distances(filter(None, [target.router]))
    order = sorted(paths, key=lambda name: (name in tables.served, -distance.get(name, -1)))
    sources: list[End] = []
    passed: set[str] = set()
    for name in order:
        end = (
            end_at(network, name, target.version, tables.vrfs.get(name))
            if len(sources) < _MAX_SOURCES
            else None
        )
        if end and name not in passed:
            sources.append(end)
            passed |= {router for path in paths[name] for router in path.routers}
            if name not in tables.served:  # its neighbours in the dark would tell the same story
                passed |= set(network.map.distances([name], within=set(paths) - tables.served))
    if not sources and target.router and (end := end_at(network, target.router, target.version, target.vrf)):
        sources = [end] if end.address != target.address else []
    return list(await asyncio.gather(*(try_path(network, source, target) for source in sources)))


def _may_reach(network: RoutedNetwork, target: End) -> list[str]:
    """Nobody beyond a NAT is meant to get in, to a private address or to the IPv6 beside it."""
    translators = {seen.record.device for seen in network.firewall if seen.record.action in NAT_ACTIONS}
    port = network.map.port_towards(target.address)
    own = [target.address, *(str(each.ip) for each in (addresses_of(port) if port else ()))]
    if not (translators and target.router and any(map(is_private, own))):
        return network.routers
    inside = network.map.distances([target.router], within=set(network.routers) - translators)
    return [name for name in network.routers if name in inside or name in translators]


async def _first_cause(
    network: RoutedNetwork, faults: Sequence[LinkFault], trials: Sequence[Trial], ports: frozenset[int]
) -> tuple[Finding | None, Trial | None]:
    found = []
    failing = [trial for trial in trials if trial.fails]
    for trial in failing[:_MAX_EXPLAINED]:
        if cause := await cause_of(network, trial, faults):
            found.append((cause, trial))
            if cause.confidence == "high":
                return cause, trial
    for trial in trials if not failing else ():
        if cause := await hidden_cause(network, trial, ports):
            return cause, trial
    found.sort(key=lambda pair: (pair[0].confidence == "low", pair[0].kind == CauseKind.OTHER))
    return found[0] if found else (None, None)


def _nothing_found(network: RoutedNetwork, trials: Sequence[Trial], target: End) -> Survey:
    for trial in (trial for trial in trials if trial.fails):
        probe = trial.failed_probe or trial.small
        if trial.broken:
            summary = f"{trial.story} Nothing shows why."
            step = f"Find out who should announce {trial.broken[0].target}, and ask again with that router."
        else:
            is_ours = network.map.owners(trial.walks[0].target.address)
            summary = f"Packets are lost along {trial.route}, and nothing shows at which router."
            step = (
                "Capture at both ends." if is_ours else "The path goes on beyond these routers: look there."
            )
        return _unsettled(summary, step, [probe_claim(probe)] if probe else [])
    if not trials or any(trial.is_unread for trial in trials):
        unread = "Some routing tables on the way could not be read."
        return _unsettled(unread if trials else f"No router can test {target}.", FIX_THE_GAPS)
    if not all(trial.small for trial in trials):
        there = trials[0].walks[0]
        summary = f"The tables lead along {trials[0].route}, but no probe could be sent."
        proof = [route_claim(there.best[there.start])] if there.start in there.best else []
        return _unsettled(summary, "Ask again with an address that should answer.", proof)
    routes = " and along ".join(trial.route for trial in trials)
    probes = [probe_claim(probe) for trial in trials for probe in (trial.small, trial.large) if probe]
    return Survey(checked=[f"Traffic gets through along {routes}, and back."], all_clear=probes)


async def _with_no_end(
    network: RoutedNetwork, faults: Sequence[LinkFault], named: Named, *, has_a_site: bool
) -> Survey:
    """Whatever is broken may not be what was meant, so nothing here is sure."""
    if named.candidates or named.unknown:
        return _ask_for_ends(network, named)
    # A session to an outsider that has been down for years is common, so those between our routers come first.
    inner = [fault for fault in faults if len(fault.finding.affects) > 1]
    found = lost_router(network) or likeliest(await root_causes(network, inner, faults))
    distance = network.map.distances(network.routers[:1])
    if not found and (edge := end_at(network, max(distance, key=distance.__getitem__))):
        found, _ = await _first_cause(network, faults, await _from_everywhere(network, edge), frozenset())
    if found := found or likeliest([fault.finding for fault in faults]):
        return _found(found, Doubt("The ticket names no router or address, so it may mean another fault."))
    return Survey() if has_a_site else _ask_for_ends(network, named)


def _ask_for_ends(network: RoutedNetwork, named: Named) -> Survey:
    if named.candidates:
        summary = f"The ticket may mean any of these routers: {some_of(named.candidates, 20)}."
    elif named.unknown:
        summary = f"No router is called {named.unknown[0]}."
    else:
        summary = "The ticket names no router or address, and no link or session is seen to be broken."
        summary += f" {_not_asked(network.not_asked)}" if network.not_asked else ""
    routers = some_of(named.candidates or network.routers, 20)
    return _unsettled(summary, f"Ask again with a router and an address, or two routers, of: {routers}.")


def _of_a_silent_router(network: RoutedNetwork, name: str) -> Survey:
    """Only its neighbours can tell a dead router from a login that fails."""
    if found := lost_router(network, name):
        return _found(found)
    summary = f"{name} could not be read, so its addresses are unknown. No other router has lost a neighbour."
    return _unsettled(summary, f"Fix the login to {name}, or ask with its address.", [network.silent[name]])
