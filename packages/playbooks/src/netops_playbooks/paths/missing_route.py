"""Why the tables do not lead there: following the route back, to where it stopped on its way from its origin."""

from collections.abc import Awaitable, Callable, Sequence

from netops_network.graph import is_point_to_point
from netops_network.routed import key_of
from netops_playbooks.checks.ports import port_name
from netops_playbooks.confidence import Doubt, doubts_if, guessed, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths import links, ospf
from netops_playbooks.paths.adjacencies import lost_router, ports_missing_a_neighbour
from netops_playbooks.paths.bad_route import bad_route
from netops_playbooks.paths.links import Fault
from netops_playbooks.paths.not_advertised import not_advertised, refused_at_the_border
from netops_playbooks.paths.walk import Path, Walk, route_claim
from netops_types import CauseKind

Deepen = Callable[[Sequence[Fault]], Awaitable[list[Finding]]]
"""Gives the causes of some faults, with what lies below a session in the place of the session."""
_IGPS = ("ospf", "ospf6", "isis")
_SURENESS = {"high": 0, "medium": 1, "low": 2}


def likeliest(found: Sequence[Finding]) -> Finding | None:
    """With a rival that blames other routers, it is not sure: one of the two may have been so for years."""
    if not found:
        return None
    best = min(found, key=lambda each: _SURENESS[each.confidence])
    has_rival = any(each.confidence != "low" and not set(best.entities) <= each.affects for each in found)
    return best.doubted(*doubts_if((has_rival, "A second fault, at other routers, would explain it too.")))


async def explain(walk: Walk, path: Path, faults: Sequence[Fault], deepen: Deepen) -> Finding | None:
    by_hand, stands = await bad_route(walk, path)
    if stands:
        return by_hand
    if dead := _dead_at_home(walk):
        return dead

    holders, lacking = _sides(walk, path)
    across = [each for each in faults if each.finding.affects & holders and each.finding.affects & lacking]
    if by_hand and by_hand.confidence != "low" and not across:
        return by_hand
    found = await deepen(across)
    kept_back = await not_advertised(walk, holders, lacking)
    # Beside a broken link, it is no news that some session does not carry the route.
    found += [each for each in kept_back if not found or each.kind == CauseKind.ROUTE_FILTER]
    if by_hand and found:
        found.append(by_hand)
    best = likeliest(found)
    if best and best.confidence != "low":
        return best

    guess = (
        await _further_off(walk, faults, deepen, holders, lacking if best else set())
        or best
        or (None if holders else await refused_at_the_border(walk))
        or _stops_here(walk, path, holders, lacking)
        or by_hand
    )
    return guess and guess.doubted(Doubt("No link, session or policy shows why the route is missing."))


def _dead_at_home(walk: Walk) -> Finding | None:
    """The link on which the target itself lies."""
    home = walk.network.map.port_towards(walk.target.address)
    if home is None:
        return None
    return links.dead_ports([home, *walk.network.map.facing(home.record.device, str(home.record.port))[:1]])


def _sides(walk: Walk, path: Path) -> tuple[set[str], set[str]]:
    """The routers that have the route, and those around the path that lack it."""
    network = walk.network
    holders = {n for n in walk.served - walk.unread if not (walk.target.router and walk.by_default(n))}
    others = set(network.routers) - holders
    stuck = [name for name in path.routers if name in others]
    # A router that we cannot read hides the links on either side of it.
    return holders, others if network.unseen else set(network.map.distances(stuck, within=others))


async def _further_off(
    walk: Walk, faults: Sequence[Fault], deepen: Deepen, holders: set[str], suspects: set[str]
) -> Finding | None:
    """A fault that does not lie between the two sides, and may still keep the route from crossing."""
    network = walk.network
    outer = [fault for fault in faults if len(fault.finding.affects) == 1 and (not holders or network.unseen)]
    # An IGP fault among the routers that lack the route can take away their way to its next hop.
    inner = [fault for fault in faults if len(fault.finding.affects) > 1 and fault.finding.affects & suspects]
    found = likeliest(list(ospf.duplicate_ids(network))) or lost_router(network)
    return found or likeliest(await deepen(outer or inner))


def _stops_here(walk: Walk, path: Path, holders: set[str], lacking: set[str]) -> Finding | None:
    """Nothing is broken between those that have the route and those that lack it."""
    network, target = walk.network, walk.target
    edges = [
        (a, b)
        for a, b in network.map.both_ways()
        if a.record.device in holders and b.record.device in lacking
    ]
    # The router that the traffic gets to last should have passed it on.
    rank = {name: at for at, name in enumerate(dict.fromkeys(path.routers))}
    edges.sort(key=lambda link: -rank.get(link[1].record.device, -1))
    if not edges:
        return _cut_off(walk, path, holders, lacking)
    near, far = edges[0]
    advertiser, receiver, own = near.record.device, far.record.device, walk.best.get(near.record.device)
    faces = far.shows(f"{receiver} faces it on {far.record.port}.", "up")
    proof = [route_claim(own) if own else links.address_claim(near), faces]
    if found := links.stopped_daemon(
        network, receiver, "zebra", proof[0], [receiver]
    ) or links.subnet_mismatch(edges[0]):
        return found

    areas = {side.record.area for side in network.ospf if side.record.device == advertiser}
    theirs = [seen for name, seen in walk.best.items() if name in lacking and not walk.by_default(name)]
    passed_on = any(seen.record.protocol in _IGPS for seen in theirs)
    peers = (
        seen.record for seen in network.peers if seen.record.up and seen.record.protocol in ("isis", "ospf6")
    )
    has_another_igp = any((each.device, each.interface) == key_of(near) for each in peers)
    if (ospf.is_adjacent(network, edges[0]) or has_another_igp) and not passed_on:
        is_outside = not own or own.record.protocol not in _IGPS
        if is_outside or len(areas) > 1:
            where = "into its IGP" if is_outside else "across its area border"
            what = "network and redistribute statements" if is_outside else "area types, ranges and filters"
            return blame(CauseKind.ROUTE_NOT_ANNOUNCED, [advertiser]).because(
                f"{advertiser} has a route to {target}, and does not announce it {where}.",
                proof,
                f"On {advertiser}, check the {what}.",
                basis=inferred("Nothing shows that the route is meant to be announced."),
            )
    has_statics = any(seen.record.protocol in ("static", "manual") for seen in walk.best.values())
    has_peers = any(seen.record.device == receiver for seen in network.peers)
    is_static = not has_peers and (has_statics or network.stopped(receiver, "ospfd"))
    return blame(CauseKind.OTHER, [receiver]).because(
        f"{receiver} has no routing neighbours, and no static route that leads to {target}."
        if is_static
        else f"The route to {target} gets as far as {advertiser}, and not to {receiver}. The reason is unknown.",
        proof,
        f"On {receiver}: show ip{'v6' * (target.version == 6)} route {target}",
        basis=inferred("Nothing shows why the route stops there."),
    )


def _cut_off(walk: Walk, path: Path, holders: set[str], lacking: set[str]) -> Finding | None:
    """No known link joins the two sides, so the ports that face nobody are the suspects."""
    if not holders:
        return None
    network = walk.network
    waiting = ports_missing_a_neighbour(network)
    small = list(filter(is_point_to_point, network.map.ports_with_no_neighbour()))
    sides = (
        [port for port in (*waiting, *small) if port.record.device in side] for side in (lacking, holders)
    )
    ports = [side[0] for side in sides if side]
    if not ports:
        return None
    return links.dead_ports(ports) or blame(CauseKind.OTHER, [port.record.device for port in ports]).because(
        f"The route to {walk.target} does not get to {path.routers[-1]}, and no known router faces "
        f"{' or '.join(map(port_name, ports))}. The reason is unknown.",
        map(links.address_claim, ports),
        "Check the addresses there, and whatever lies between.",
        basis=(inferred if len(ports) > 1 else guessed)("Nothing shows what lies beyond that port."),
    )
