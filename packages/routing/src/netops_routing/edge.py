"""Where a route that the snapshot lacks could come from: neighbours outside it, and protocols that are not modelled."""

from collections.abc import Iterator, Mapping

from netops_routing.addresses import Prefix, prefix_of
from netops_routing.bgp.exchange import refusal_of_any_path
from netops_routing.bgp.sessions import BgpSession
from netops_routing.forwarding import Handling, Visit
from netops_routing.leaks import leak_sources
from netops_routing.model.router import PortConfig, Vrf
from netops_routing.ribs import Ribs, is_unbeatable, unknown_sources
from netops_routing.routes import Caveat
from netops_text.plain import some_of

_MAX_ROUTERS = 200


def beyond_the_edge(ribs: Ribs, steps: Mapping[Visit, Handling]) -> Iterator[Caveat]:
    """For traffic that is not delivered."""
    destination = list(steps)[-1].probe.destination
    on_the_way = [ribs.snapshot.vrf(visit.vrf) for visit in steps]
    for vrf in on_the_way:
        notes = (note for about in (*unknown_sources(vrf), "outside") for note in vrf.notes(about))
        yield from (Caveat(vrf.config.name, each.text, each.source) for each in notes)
    yield from _in_a_pool(ribs, destination, on_the_way)
    shortest = min(
        _shortest_that_would_win(vrf, step) for vrf, step in zip(on_the_way, steps.values(), strict=True)
    )
    better = [prefix_of(destination.start, length) for length in range(shortest, destination.length + 1)]
    for vrf in joined_to(ribs, on_the_way, destination.family) if better else ():
        if ribs.snapshot.external is None:
            yield from _outside_bgp(ribs, vrf, better)
        yield from _outside_igp(ribs, vrf, destination.family)


def _shortest_that_would_win(vrf: Vrf, step: Handling) -> int:
    return step.route.prefix.length + is_unbeatable(vrf, step.route) if step.route else 0


def _in_a_pool(ribs: Ribs, destination: Prefix, on_the_way: list[Vrf]) -> Iterator[Caveat]:
    for name, pool in (each for index in ribs.snapshot.indexes for each in index.pools):
        vrf = ribs.snapshot.vrf(name)
        is_there = pool.is_ppp and any(each == pool for each, _ in vrf.pools.values())
        if is_there and pool.first <= destination.start <= pool.last and vrf not in on_the_way:
            text = f"the address is in its pool {pool.name}, so it may announce a route while a subscriber holds it"
            yield Caveat(vrf.config.name, text, pool.source)


def joined_to(ribs: Ribs, start: list[Vrf], family: int) -> list[Vrf]:
    """The VRFs from which routes could come to some others, the nearest first."""
    found = list(dict.fromkeys(start))
    seen = set(found)
    for vrf in found:
        if len(found) >= _MAX_ROUTERS:
            break
        sessions = (
            ribs.bgp.session(peer, sender)
            for peer, sender in ribs.bgp.neighbours(vrf)
            if peer.carries(family)
        )
        others = [
            *(each.far.vrf for each in sessions if isinstance(each, BgpSession) and ribs.bgp.is_up(each)),
            *(far.vrf for _, far in ribs.ospf[family].graph.adjacent(vrf)),
            *ribs.isis[family].graph.neighbours(vrf),
            *leak_sources(vrf, family),
        ]
        found += (fresh := [each for each in dict.fromkeys(others) if each not in seen])
        seen.update(fresh)
    return found


def _outside_bgp(ribs: Ribs, vrf: Vrf, better: list[Prefix]) -> Iterator[Caveat]:
    """Those whose filters would let in a route that wins."""
    able = []
    for peer in ribs.bgp.outsiders(vrf):
        facing = peer.facing() if peer.address is None else None
        if facing and (uncabled := ribs.links.uncabled(vrf, facing[0], "BGP")):
            yield uncabled
        elif ribs.bgp.can_reach(peer) and not all(
            refusal_of_any_path(peer, "in", peer.kind, each) for each in better
        ):
            able.append(peer)
    if able:
        who = f"neighbours {some_of(map(str, able), 3)} are" if able[1:] else f"neighbour {able[0]} is"
        text = f"its BGP {who} outside the snapshot, and may announce a route (see --external)"
        yield Caveat(vrf.config.name, text, able[0].source)


def _outside_igp(ribs: Ribs, vrf: Vrf, family: int) -> Iterator[Caveat]:
    ospf = ((each.port, "OSPF") for each in ribs.ospf[family].graph.interfaces(vrf) if not each.is_passive)
    isis = (
        (port, "IS-IS") for port, each in ribs.isis[family].graph.circuits(vrf).items() if not each.is_passive
    )
    for port, protocol in (*ospf, *isis):
        if uncabled := ribs.links.uncabled(vrf, port, protocol):
            yield uncabled
        elif _leads_to_one_router(port) and not port.is_shut and not ribs.links.attached(vrf, port):
            text = f"{port.name} runs {protocol} towards a router that is not in the snapshot"
            yield Caveat(vrf.config.name, text, port.source)


def _leads_to_one_router(port: PortConfig) -> bool:
    return any(each.subnet.free_bits <= 2 for each in port.addresses)
