"""The part of the network that a picture shows: from the users, past the culprit, to the internet."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from netops_report.records import Fields
from netops_report.topology import Pair, SeenTopology
from netops_text.names import name_key, named_in
from netops_types import CauseKind, Diagnosis
from netops_types.causes import CAUSES

_OF_THE_UPLINK = (CauseKind.WAN_DOWN, CauseKind.BACKHAUL_FULL)
_MAX_DETOURS = 5


@dataclass(frozen=True)
class DrawnPath:
    network: SeenTopology
    levels: dict[str, int]
    """The devices to draw, each with its distance from the far end."""
    on_the_way: set[str]
    culprits: set[str]
    bad_links: set[Pair]
    is_the_uplink_bad: bool
    """It leads from a culprit to a device that no record shows."""
    is_the_site_at_fault: bool
    leads_out: bool
    """The far end is the internet, and no device that the ticket names."""
    serving: set[str]
    """The devices that the affected users are attached to."""


def path_of(diagnosis: Diagnosis, cited: Sequence[Fields]) -> DrawnPath | None:
    """`cited` are the records that its claims quote. None if what it blames is nothing that can be drawn."""
    network, cause = SeenTopology(diagnosis), diagnosis.root_cause
    named = network.mentioned(diagnosis.question)
    entities = cause.entities if cause else []
    blamed = [key for each in entities for key in _devices_in(each, network)]
    is_the_site = bool(network.site and network.site in map(name_key, entities) and not blamed)
    site = sorted(key for key in network.at_the_site if network.neighbours[key])
    starts = blamed or (site if is_the_site else [] if cause else named)
    if not starts:
        return None
    joined = network.distances(starts[:1])
    ends = [key for key in named if key in joined]
    is_between_two = len(ends) > 1 and network.above.keys().isdisjoint(ends)
    ways_out = (
        [] if is_between_two else list({k: 0 for key in starts[:_MAX_DETOURS] for k in network.ways_out(key)})
    )
    far = ends[1:2] if is_between_two else ways_out or starts[:1]
    depth = network.distances(far)
    starts = [key for key in starts if key in depth]

    links = _links(diagnosis, blamed, cited, network, depth)
    is_a_link_alone = len(blamed) > 1 and set(blamed) <= {key for link in links for key in link}
    culprits = set() if is_a_link_alone else set(blamed) & depth.keys()
    cut: set[str | Pair] = {*links} or {*culprits}
    behind = depth.keys() - network.distances(far, cut).keys() if ways_out else set[str]()
    sources = {*starts, *behind, *ends[:1], *(key for link in links for key in link)}
    on_the_way = _upwards(sources, depth, network)
    drawn = on_the_way | _detours(far, on_the_way, depth, network)
    if not (
        ways_out or is_between_two
    ):  # nothing says where the path runs, so its neighbours give it a place
        drawn |= {key for start in starts for key in network.neighbours[start]}
    levels = network.distances(far, network.names.keys() - drawn)
    is_uplink = bool(cause and cause.kind in _OF_THE_UPLINK and not links and culprits & set(ways_out))
    lowest = behind or set(starts)
    serving = {
        key
        for key in lowest & levels.keys()
        if ways_out and network.kinds.get(key) != "host" and not _has_any_below(key, lowest, levels, network)
    }
    return DrawnPath(
        network, levels, on_the_way, culprits, links, is_uplink, is_the_site, bool(ways_out), serving
    )


def _devices_in(entity: str, network: SeenTopology) -> list[str]:
    """A model may write a port beside its device."""
    if name_key(entity) in network.names:
        return [name_key(entity)]
    return (
        [] if name_key(entity) == network.site else [*map(name_key, named_in(entity, network.names.values()))]
    )


def _links(
    diagnosis: Diagnosis,
    blamed: list[str],
    cited: Sequence[Fields],
    network: SeenTopology,
    depth: dict[str, int],
) -> set[Pair]:
    """Those at fault: between two blamed devices, at a cited port of one, or its way out."""
    if not ((cause := diagnosis.root_cause) and CAUSES[cause.kind].layer == "link"):
        return set()
    near = {pair: edge for pair, edge in network.edges.items() if pair & set(blamed) and pair <= depth.keys()}
    if cause.kind in _OF_THE_UPLINK:
        return {
            pair
            for pair in near
            if max(pair, key=depth.__getitem__) in blamed and len({depth[k] for k in pair}) > 1
        }
    ports = {(name_key(str(row.get("device"))), str(row["port"])) for row in cited if "port" in row}
    at_a_port = {
        pair
        for pair, edge in near.items()
        if edge and ports & {(edge.device, edge.port), (edge.peer, edge.peer_port)}
    }
    between = {pair for pair in near if pair <= set(blamed)}
    return (between & at_a_port) or between or at_a_port


def _upwards(sources: Iterable[str], depth: dict[str, int], network: SeenTopology) -> set[str]:
    """Every shortest way from them to the far end."""
    found = {key for key in sources if key in depth}
    for here in (waiting := list(found)):
        nearer = {
            key for key in network.neighbours[here] - found if depth.get(key, depth[here]) < depth[here]
        }
        found |= nearer
        waiting += nearer
    return found


def _detours(far: list[str], on_the_way: set[str], depth: dict[str, int], network: SeenTopology) -> set[str]:
    """The other way round each ring that the path crosses."""
    found: set[str] = set()
    forks = [
        key
        for key in sorted(on_the_way, key=lambda key: (-depth[key], key))
        if network.neighbours[key] - on_the_way
    ]
    for fork in forks[:_MAX_DETOURS]:
        taken: set[str | Pair] = {
            frozenset((fork, key))
            for key in network.neighbours[fork] & on_the_way
            if depth[key] < depth[fork]
        }
        # A host carries nobody else's traffic.
        hosts = {key for key in depth.keys() - on_the_way if network.kinds.get(key) == "host"}
        if taken and fork in (around := network.distances(far, taken | hosts)):
            here = fork
            while around[here]:
                here = min(
                    key
                    for key in network.neighbours[here]
                    if around.get(key) == around[here] - 1 and frozenset((here, key)) not in taken
                )
                found.add(here)
    return found


def _has_any_below(key: str, among: Collection[str], levels: dict[str, int], network: SeenTopology) -> bool:
    return any(levels.get(other, 0) > levels[key] for other in network.neighbours[key] if other in among)
