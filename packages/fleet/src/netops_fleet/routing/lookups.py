"""The tools that look up text and wiring. None of them computes a route."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field, RootModel

from netops_fleet.kit import Arguments, tool
from netops_fleet.routing.system import READ, Configurations, computed
from netops_routing import lookup
from netops_routing.caveats import left_out

Found = RootModel[dict[str, Any]]


class InPhase(Arguments):
    phase: Literal["before", "after"] = "before"
    """Of the change under review."""


class OfDevice(InPhase):
    device: str


class LineSearch(OfDevice):
    regex: str
    """Matched against each line, whatever its case. No look-around or back-references."""
    context_lines: int = Field(default=2, ge=0, le=20)


class Block(OfDevice):
    block_type: Literal["route-map", "prefix-list", "community-list", "router bgp"]
    name: str = ""
    """Without it, all of that type."""


class OfInterface(OfDevice):
    intf: str


class Layer(InPhase):
    layer: str
    """A word in routers' names, such as core."""
    scope: str | None = None
    """More such words, such as dc1-p3."""


class Ends(InPhase):
    src: str
    dst: str
    max_paths: int = Field(default=200, ge=1, le=500)


class Symbol(OfDevice):
    symbol: str


class OfRouteMap(OfDevice):
    route_map: str


async def _look_up(
    system: Configurations, find: Callable[..., lookup.Found], query: InPhase, **more: object
) -> Found:
    snapshot = await system.snapshot_in(query.phase)
    found = await computed(find, snapshot, **query.model_dump(exclude={"phase"}), **more)
    return Found(found | ({"gaps": left_out(snapshot)} if snapshot.unread else {}))


@tool(READ)
async def search_config(system: Configurations, query: LineSearch) -> Found:
    """The lines of a router's configuration that match a pattern."""
    return await _look_up(system, lookup.search_config, query, mask=system.masked)


@tool(READ)
async def read_config_block(system: Configurations, query: Block) -> Found:
    """A router's blocks of one type and name, as written."""
    return await _look_up(system, lookup.read_config_block, query, mask=system.masked)


@tool(READ)
async def get_bgp_neighbors(system: Configurations, query: OfDevice) -> Found:
    """A router's configured BGP peers, and the policy on each."""
    return await _look_up(system, lookup.get_bgp_neighbors, query)


@tool(READ)
async def get_interface_config(system: Configurations, query: OfInterface) -> Found:
    """An interface's addresses and description, and whether it is shut."""
    return await _look_up(system, lookup.get_interface_config, query)


@tool(READ)
async def get_topology_adjacency(system: Configurations, query: OfDevice) -> Found:
    """The routers that one is wired to, and the port at each end, shut or not."""
    return await _look_up(system, lookup.get_topology_adjacency, query)


@tool(READ)
async def get_layer_devices(system: Configurations, query: Layer) -> Found:
    """The routers whose names hold some words."""
    return await _look_up(system, lookup.get_layer_devices, query)


@tool(READ)
async def get_topology_paths(system: Configurations, query: Ends) -> Found:
    """The shortest wired paths between two routers. It ignores routing and shut ports: see trace_path."""
    return await _look_up(system, lookup.get_topology_paths, query)


@tool(READ)
async def find_references(system: Configurations, query: Symbol) -> Found:
    """The lines of a router's configuration that hold exactly this text."""
    return await _look_up(system, lookup.find_references, query, mask=system.masked)


@tool(READ)
async def extract_match_set_clauses(system: Configurations, query: OfRouteMap) -> Found:
    """A route-map's clauses, with repeated blocks merged."""
    return await _look_up(system, lookup.extract_match_set_clauses, query, mask=system.masked)


LOOKUP_TOOLS = (
    search_config,
    read_config_block,
    get_bgp_neighbors,
    get_interface_config,
    get_topology_adjacency,
    get_layer_devices,
    get_topology_paths,
    find_references,
    extract_match_set_clauses,
)
