"""From a ticket that names two ends of a path, one or none, to an answer."""

import asyncio
from collections.abc import Mapping, Sequence

from netops_network.tables import System, probe_claim
from netops_playbooks.confidence import Doubt, doubts_if
from netops_playbooks.findings import Finding
from netops_playbooks.reach import firewall
from netops_playbooks.reach.adjacencies import broken_adjacencies, lost_router
from netops_playbooks.reach.answer import Writer
from netops_playbooks.reach.bad_route import with_origin
from netops_playbooks.reach.ends import End, Named, end_at, read_ends
from netops_playbooks.reach.expected import compare_with_snapshot
from netops_playbooks.reach.links import Fault
from netops_playbooks.reach.missing_route import likeliest
from netops_playbooks.reach.network import Network
from netops_playbooks.reach.trial import Trial, cause_of, hidden_cause, root_causes, try_path
from netops_playbooks.reach.walk import route_claim, walk_to
from netops_playbooks.reach.wording import ABOUT_AN_ADJACENCY, ABOUT_TRAFFIC
from netops_types import CauseKind
from netops_types.diagnosis import Draft
from netops_types.text import some_of
from netops_types.ticket import Ticket

_MAX_ENDS = 3
_MAX_SOURCES = 5
_MAX_EXPLAINED = 2
_ASK_FOR_PORT = "Ask which addresses, port and protocol fail, and capture at both ends."


async def investigate_path(
    ticket: Ticket, systems: Sequence[System], snapshot: System | None, first: Mapping[str, list[str]]
) -> Draft:
    network = Network(systems)
    await network.discover(first)
    if not network.routers:
        summary = "No router answered."
        if network.not_asked:
            summary = f"No router that was asked answered. {_not_asked(network.not_asked)}"
        return Writer(network, []).no_cause("inconclusive", summary, "Mend what is named under not checked.")
    named = read_ends(ticket, network)
    writer = Writer(network, await broken_adjacencies(network))
    if named.candidates:
        writer.notes.append(f"A name in the ticket may mean any of: {some_of(named.candidates, 20)}.")
    if named.unknown:
        writer.notes.append(f"Not among the routers: {some_of(named.unknown, 5)}.")
    if named.silent:
        return _of_a_silent_router(writer, named.silent[0])
    if named.not_asked:
        step = f"Ask again, and name {named.not_asked[0]} in full, so that it is asked first."
        return writer.no_cause("inconclusive", _not_asked(named.not_asked), step)
    if not named.ends:
        return await _with_no_end(writer, named)
    return await _between_ends(ticket, writer, named, snapshot)


def _not_asked(names: Sequence[str]) -> str:
    return f"There was no time to ask {some_of(names, 5)}."


def _source_and_target(ends: Sequence[End]) -> tuple[End, End] | None:
    """The first end that can send probes, and another of its address family."""
    source = next((end for end in ends if end.router and end.can_answer), None)
    if source is None:
        return None
    return next(((source, end) for end in ends if end is not source and end.version == source.version), None)


async def _between_ends(ticket: Ticket, writer: Writer, named: Named, snapshot: System | None) -> Draft:
    network = writer.network
    is_unsure = named.is_guessed or named.candidates or named.unknown
    doubts = doubts_if((is_unsure, "Not every name in the ticket could be matched to one router."))
    ends = [await with_origin(network, end) for end in named.ends[:_MAX_ENDS]]
    pair = _source_and_target(ends)
    own = _at_the_ends(ticket, writer.faults, pair or ends[:1])

    async def own_cause() -> Finding | None:
        return likeliest(await root_causes(network, own, writer.faults))

    is_about_one = ABOUT_AN_ADJACENCY.search(ticket.complaint)
    is_about_traffic = pair and ABOUT_TRAFFIC.search(ticket.complaint)
    if is_about_one and not is_about_traffic and (found := await own_cause()):
        return writer.diagnosed(found, doubts=doubts)

    trials = [await try_path(network, *pair)] if pair else await _from_everywhere(network, ends[-1])
    found, trial = await _first_cause(writer, trials, firewall.ports_in(ticket.complaint))
    if found and trial:
        # With one end, only a fault at that end is surely the one that was meant.
        is_meant = pair or any(fault.finding.headline == found.headline for fault in own)
        probe = trial.failed_probe or trial.small
        doubts += doubts_if((not is_meant, "The ticket names one end, and the fault is not at that end."))
        draft = writer.diagnosed(found, [probe_claim(probe)] if probe else [], doubts)
    elif (is_about_one or not pair) and (found := await own_cause()):
        draft = writer.diagnosed(found, doubts=[Doubt("No path was seen to fail because of it.")])
    elif named.candidates or named.unknown:
        return _ask_for_ends(writer, named)
    else:
        draft = _nothing_found(writer, trials, ends[-1])
    if snapshot:
        await compare_with_snapshot(draft, [trial] if trial else trials, snapshot)
    return draft


def _at_the_ends(ticket: Ticket, faults: Sequence[Fault], ends: Sequence[End]) -> list[Fault]:
    """Those of the routers that it names, in the protocol that it names."""
    routers = {end.router for end in ends if end.router}
    layers = {layer for layer in ("bgp", "ospf") if layer in ticket.complaint.lower()}
    own = [
        f
        for f in faults
        if routers and routers <= f.finding.devices and (not layers or f.layer in {"link", *layers})
    ]
    stated = [end.address for end in ends if end.is_stated]
    return [
        f for f in own if any(f" {address} " in c.text for address in stated for c in f.finding.claims)
    ] or own


async def _from_everywhere(network: Network, target: End) -> list[Trial]:
    """From routers whose tables fail, and then from the farthest, whose paths pass the others."""
    tables = await walk_to(network, None, target)
    paths = {name: tables.paths_from(name) for name in network.routers if name != target.router}
    distance = network.map.distances(filter(None, [target.router]))
    order = sorted(paths, key=lambda name: (name in tables.served, -distance.get(name, -1)))
    sources: list[End] = []
    passed: set[str] = set()
    for name in order:
        if (
            name not in passed
            and len(sources) < _MAX_SOURCES
            and (end := end_at(network, name, target.version))
        ):
            sources.append(end)
            passed |= {router for path in paths[name] for router in path.routers}
            if name not in tables.served:  # its neighbours in the dark would tell the same story
                passed |= set(network.map.distances([name], within=set(paths) - tables.served))
    if not sources and target.router and (end := end_at(network, target.router, target.version)):
        sources = [end] * (end.address != target.address)
    return list(await asyncio.gather(*(try_path(network, source, target) for source in sources)))


async def _first_cause(
    writer: Writer, trials: Sequence[Trial], ports: set[int]
) -> tuple[Finding | None, Trial | None]:
    network, found = writer.network, []
    failing = [trial for trial in trials if trial.fails]
    for trial in failing[:_MAX_EXPLAINED]:
        if cause := await cause_of(network, trial, writer.faults):
            found.append((cause, trial))
            if cause.confidence == "high":
                return cause, trial
    for trial in trials if not failing else ():
        if cause := await hidden_cause(network, trial, ports):
            return cause, trial
    return min(
        found,
        key=lambda pair: (pair[0].confidence == "low", pair[0].kind == CauseKind.OTHER),
        default=(None, None),
    )


def _nothing_found(writer: Writer, trials: Sequence[Trial], target: End) -> Draft:
    for trial in (trial for trial in trials if trial.fails):
        probe = trial.failed_probe or trial.small
        if trial.broken:
            summary = f"{trial.story} Nothing shows why."
            step = f"Find out who should announce {trial.broken[0].target}, and ask again with that router."
        else:
            leaves = not writer.network.map.owners(trial.walks[0].target.address)
            summary = f"Packets are lost along {trial.route}, and nothing shows at which router."
            step = "The path goes on beyond these routers, so look there too." if leaves else _ASK_FOR_PORT
        return writer.no_cause("inconclusive", summary, step, [probe_claim(probe)] if probe else [])
    if not trials or any(trial.is_unread for trial in trials):
        summary = (
            "Some routing tables on the way could not be read." if trials else f"No router can test {target}."
        )
        return writer.no_cause(
            "inconclusive", summary, "Mend what is named under not checked, and ask again."
        )
    if not all(trial.small for trial in trials):
        there = trials[0].walks[0]
        return writer.no_cause(
            "inconclusive",
            f"The tables lead along {trials[0].route}, but no probe could be sent.",
            "Ask again with an address that should answer.",
            [route_claim(there.best[there.start])] if there.start in there.best else [],
        )
    return writer.no_cause(
        "no_fault_found",
        f"Traffic gets through along {' and along '.join(trial.route for trial in trials)}, and back.",
        _ASK_FOR_PORT,
        [probe_claim(probe) for trial in trials for probe in (trial.small, trial.large) if probe],
    )


async def _with_no_end(writer: Writer, named: Named) -> Draft:
    """Whatever is broken may not be what was meant, so nothing here is sure."""
    network = writer.network
    if named.candidates or named.unknown:
        return _ask_for_ends(writer, named)
    if lost := lost_router(network):
        return writer.diagnosed(lost)
    # A session to an outsider that has been down for years is common, so those between our routers come first.
    inner = [fault for fault in writer.faults if len(fault.finding.devices) > 1]
    found = likeliest(await root_causes(network, inner, writer.faults))
    distance = network.map.distances(network.routers[:1])
    if not found and (edge := end_at(network, max(distance, key=distance.__getitem__))):
        found, _ = await _first_cause(writer, await _from_everywhere(network, edge), set())
    found = found or likeliest([fault.finding for fault in writer.faults])
    if not found:
        return _ask_for_ends(writer, named)
    doubt = Doubt("The ticket names no router or address, so this may not be the fault that it means.")
    return writer.diagnosed(found, doubts=[doubt])


def _ask_for_ends(writer: Writer, named: Named) -> Draft:
    if named.candidates:
        summary = f"The ticket may mean any of these routers: {some_of(named.candidates, 20)}."
    elif named.unknown:
        summary = f"No router is called {named.unknown[0]}."
    else:
        summary = "The ticket names no router or address, and no link or session is seen to be broken."
        summary += f" {_not_asked(writer.network.not_asked)}" if writer.network.not_asked else ""
    routers = some_of(named.candidates or writer.network.routers, 20)
    return writer.no_cause(
        "inconclusive", summary, f"Ask again with a router and an address, or two routers, of: {routers}."
    )


def _of_a_silent_router(writer: Writer, name: str) -> Draft:
    """Only its neighbours can tell a dead router from a login that fails."""
    if found := lost_router(writer.network, name):
        return writer.diagnosed(found)
    return writer.no_cause(
        "inconclusive",
        f"{name} could not be read, so its addresses are unknown. No other router has lost a neighbour.",
        f"Mend the login to {name}, or ask again with its address.",
        [writer.network.silent[name]],
    )
