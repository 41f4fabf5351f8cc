"""Why the tables do not lead there: following the route back, to where it stopped on its way from its origin."""

from collections.abc import Awaitable, Callable, Sequence
from itertools import pairwise, product

from netops_network.graph import is_point_to_point
from netops_network.routed import key_of
from netops_network.tables import Seen
from netops_playbooks.checks.ports import port_name
from netops_playbooks.confidence import Doubt, doubts_if, guessed, inferred
from netops_playbooks.findings import Finding, blame
from netops_playbooks.paths import firewall, links, ospf
from netops_playbooks.paths.adjacencies import lost_router, ports_missing_a_neighbour, session_with_no_link
from netops_playbooks.paths.bad_route import bad_route, falsely_announced
from netops_playbooks.paths.links import LinkFault
from netops_playbooks.paths.not_advertised import not_advertised, refused_at_the_border
from netops_playbooks.paths.routers import RoutedNetwork
from netops_playbooks.paths.walk import Walk, WalkedPath, length_of, route_claim
from netops_types import CauseKind
from netops_types.capabilities import ROUTES
from netops_types.router_facts import RouteEntry

Deepen = Callable[[Sequence[LinkFault]], Awaitable[list[Finding]]]
"""Gives the causes of some faults, with what lies below a session in the place of the session."""
# Their neighbours are not read, so only a daemon that one end lacks can show.
_WITH_NO_SESSIONS = ("ripd", "ripngd", "babeld")
_IGPS = ("ospf", "ospf6", "isis", "eigrp")
_SURENESS = {"high": 0, "medium": 1, "low": 2}


def likeliest(found: Sequence[Finding]) -> Finding | None:
    """With a rival that blames other routers, it is not sure: one of the two may have been so for years."""
    if not found:
        return None
    best = min(found, key=lambda each: _SURENESS[each.confidence])
    has_rival = any(each.confidence != "low" and not set(best.entities) <= each.affects for each in found)
    return best.doubted(*doubts_if((has_rival, "A second fault, at other routers, would explain it too.")))


async def explain(
    walk: Walk, path: WalkedPath, faults: Sequence[LinkFault], deepen: Deepen
) -> Finding | None:
    by_hand, stands = await bad_route(walk, path)
    if stands:
        return by_hand
    if dead := _dead_at_home(walk):
        return dead

    ends_here = path.routers[-1:] if path.outcome == "no_route" else ()
    if not by_hand and (unused := await _not_installed(walk, ends_here) or falsely_announced(walk, path)):
        return unused

    holders, lacking = _sides(walk, path)
    faults = [each for each in faults if all(walk.vrfs.get(name) == vrf for name, vrf in each.vrfs)]
    across = [each for each in faults if each.finding.affects & holders and each.finding.affects & lacking]
    if by_hand and by_hand.confidence != "low" and not across:
        return by_hand
    exits = [s for name, s in walk.best.items() if walk.by_default(name) and s.record.protocol not in _IGPS]
    if not across and (found_default := _false_default(walk, path, exits)):
        return found_default
    kept_back = await not_advertised(walk, holders, lacking)
    if _has_an_unread_session(walk, holders, lacking):
        # That session may be the way that was meant. One that only one end has is no known way at all.
        across = [each for each in across if each.layer != "bgp" or len(each.vrfs) > 1]
    found = await deepen(across)
    # Beside a broken link, it is no news that some session does not carry the route.
    found += [each for each in kept_back if not found or each.kind == CauseKind.ROUTE_FILTER]
    if by_hand and found:
        found.append(by_hand)
    best = likeliest(found)
    if best and best.confidence != "low":
        return best
    if walk.is_in_a_vrf:  # VRFs are there to keep routes apart, so a missing one need be no fault
        return None

    guess = (
        await _further_off(walk, faults, deepen, holders, lacking if best else set())
        or best
        or (None if holders else await refused_at_the_border(walk))
        or _false_default(walk, path, [seen for seen in walk.best.values() if seen.record.protocol == "bgp"])
        or await _not_installed(walk, [name for name in path.routers if name in lacking - {*ends_here}])
        or _stops_here(walk, path, holders, lacking)
        or by_hand
    )
    return guess and guess.doubted(Doubt("No link, session or policy shows why the route is missing."))


async def _not_installed(walk: Walk, routers: Sequence[str]) -> Finding | None:
    """One of these routers has learnt a route, and its kernel lacks it."""
    network = walk.network
    asked = [] if walk.is_in_a_vrf else list(filter(network.has_read_protocols, routers))
    for seen in await network.of_some(asked, ROUTES(destination=walk.target.address)):
        router, used = seen.record.device, walk.best.get(seen.record.device)
        if (
            seen.record.protocol not in _IGPS
            or seen.record.table
            or (used and length_of(used) >= length_of(seen))
        ):
            continue
        return blame(CauseKind.ROUTE_FILTER, [router]).because(
            f"{router} has learnt a route to {walk.target}, and does not install it.",
            [
                seen.shows(
                    f"{router} has {seen.record.prefix} from {seen.record.protocol}.", "prefix", "protocol"
                )
            ],
            f"On {router}, look for 'ip protocol {seen.record.protocol} route-map', and for a distance of 255.",
            basis=inferred("The two tables were not read at the same moment."),
        )
    return None


def _has_an_unread_session(walk: Walk, holders: set[str], lacking: set[str]) -> bool:
    """One that is up between the two sides, and of which we do not know what it carries."""
    network = walk.network
    up = (seen.record for seen in network.sessions if seen.record.up and seen.record.device in holders)
    return any(network.map.far_end(s) in lacking and not network.has_read_protocols(s.device) for s in up)


def _false_default(walk: Walk, path: WalkedPath, exits: list[Seen[RouteEntry]]) -> Finding | None:
    """An IGP's default route leads away from the routers that have a way out, to a dead end or round a loop."""
    distance = walk.network.map.distances(seen.record.device for seen in exits)
    away = [
        (walk.best[here], ahead)
        for here, ahead in pairwise(path.routers)
        if walk.by_default(here) and walk.best[here].record.protocol in _IGPS
        if distance.get(ahead, 0) > distance.get(here, 0)
    ]
    if not away or path.outcome not in ("no_route", "loop"):
        return None
    drawn, last = away[-1]
    return blame(CauseKind.WRONG_ROUTE, [last]).because(
        f"{last} draws the default route to itself, and has no way out. {exits[0].record.device} has one.",
        map(route_claim, (drawn, exits[0])),
        f"On {last}, look for 'default-information originate always'.",
        basis=inferred(f"{last} may be meant to have a way out, and have lost it."),
    )


def _dead_at_home(walk: Walk) -> Finding | None:
    """The link on which the target itself lies."""
    home = walk.network.map.port_towards(walk.target.address, vrf=walk.target.vrf)
    if home is None:
        return None
    return links.dead_ports([home, *walk.network.map.facing(home.record.device, str(home.record.port))[:1]])


def _sides(walk: Walk, path: WalkedPath) -> tuple[set[str], set[str]]:
    """The routers that have the route, and those around the path that lack it."""
    network = walk.network
    holders = {n for n in walk.served - walk.unread if not (walk.target.router and walk.by_default(n))}
    others = set(network.routers) - holders
    stuck = [name for name in path.routers if name in others]
    # A router that we cannot read hides the links on either side of it.
    return holders, others if network.unseen else set(network.map.distances(stuck, within=others))


async def _further_off(
    walk: Walk, faults: Sequence[LinkFault], deepen: Deepen, holders: set[str], suspects: set[str]
) -> Finding | None:
    """A fault that does not lie between the two sides, and may still keep the route from crossing."""
    network = walk.network
    outer = [fault for fault in faults if len(fault.finding.affects) == 1 and (not holders or network.unseen)]
    # An IGP fault among the routers that lack the route can take away their way to its next hop.
    inner = [fault for fault in faults if len(fault.finding.affects) > 1 and fault.finding.affects & suspects]
    found = likeliest(list(ospf.duplicate_ids(network))) or lost_router(network)
    return found or likeliest(await deepen(outer or inner))


def _stops_here(walk: Walk, path: WalkedPath, holders: set[str], lacking: set[str]) -> Finding | None:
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
    ends = [advertiser, receiver]
    for daemon, (router, other) in product(_WITH_NO_SESSIONS, (ends, ends[::-1])):
        if _runs(network, other, daemon) and (
            found := links.stopped_daemon(network, router, daemon, proof[0], ends)
        ):
            return found.doubted(Doubt(f"{other} runs it, and nothing shows that {router} is meant to."))
    is_rip = all(_runs(network, name, "ripd") for name in ends)
    if is_rip and (found := firewall.blocking(network, ends, "rip", proof[0])):
        return found
    if not all(map(network.has_read_protocols, (advertiser, receiver))):
        return None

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
    has_peers = any(seen.record.device == receiver for seen in network.peers) or any(
        _runs(network, receiver, daemon) for daemon in _WITH_NO_SESSIONS
    )
    is_static = not has_peers and (has_statics or network.stopped(receiver, "ospfd"))
    # If none of several neighbours hears it, it is the advertiser that differs.
    neighbours = {edge.peer for edge in network.map.at(advertiser)}
    is_unheard = len(neighbours) > 1 and neighbours.isdisjoint(holders) and not is_static
    return blame(CauseKind.OTHER, [advertiser if is_unheard else receiver]).because(
        f"{receiver} has no OSPF, IS-IS or BGP neighbour, and no route that leads to {target}."
        if is_static
        else f"The route to {target} gets as far as {advertiser}, and not to {receiver}. The reason is unknown.",
        proof,
        f"On {receiver}: show ip{'v6' * (target.version == 6)} route {target}",
        basis=inferred("Nothing shows why the route stops there."),
    )


def _runs(network: RoutedNetwork, router: str, daemon: str) -> bool:
    return any(
        s.record.name == router and daemon in (s.record.detail or {}).get("daemons", ())
        for s in network.devices
    )


def _cut_off(walk: Walk, path: WalkedPath, holders: set[str], lacking: set[str]) -> Finding | None:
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
        return session_with_no_link(network, lacking, holders)
    return links.dead_ports(ports) or blame(CauseKind.OTHER, [port.record.device for port in ports]).because(
        f"The route to {walk.target} does not get to {path.routers[-1]}, and no known router faces "
        f"{' or '.join(map(port_name, ports))}. The reason is unknown.",
        map(links.address_claim, ports),
        "Check the addresses there, and whatever lies between.",
        basis=(inferred if len(ports) > 1 else guessed)("Nothing shows what lies beyond that port."),
    )
