"""The tools that compute."""

from pydantic import BaseModel

from netops_fleet.kit import Arguments, listing, tool
from netops_fleet.routing.lookups import LOOKUP_TOOLS
from netops_fleet.routing.system import READ, Configurations, computed
from netops_routing.answer import Comparison, Explanation, Trace
from netops_routing.caveats import left_out
from netops_routing.changes import Edit
from netops_routing.explain import explain
from netops_routing.question import PacketOptions
from netops_routing.snapshot import Snapshot
from netops_routing.trace import trace
from netops_types.facts import Listing
from netops_types.snapshot_facts import SavedConfiguration


class Journey(Arguments):
    source: str
    """A router."""
    destination: str
    """An address, a prefix, or a router."""
    vrf: str | None = None
    from_address: str | None = None
    """The packet's source. With it, a protocol and a port, filters and NAT are applied."""
    protocol: str | None = None
    port: int | None = None


class WithChange(Journey):
    change: list[Edit] | None = None
    """Configuration lines to try, as typed on each device. By default, the change under review."""


class OfRouter(Arguments):
    router: str


class RouteQuery(OfRouter):
    destination: str
    vrf: str | None = None


class SavedRouter(BaseModel):
    name: str
    file: str


async def _traced(system: Configurations, snapshot: Snapshot, query: Journey) -> Trace:
    packet = PacketOptions(query.from_address, query.protocol, query.port)
    return await computed(
        trace,
        snapshot,
        query.source,
        query.destination,
        vrf=query.vrf,
        packet=packet,
        ignore_as_set=system.ignore_as_set,
    )


@tool(READ)
async def trace_path(system: Configurations, query: Journey) -> Trace:
    """Where traffic should go by the saved configurations, and why at each hop. It is not the live state."""
    return await _traced(system, await system.snapshot(), query)


@tool(READ)
async def compare_paths(system: Configurations, query: WithChange) -> Comparison:
    """The computed path before and after a change. No router is touched."""
    before, after = await system.snapshot(), await system.changed(query.change)
    return Comparison(before=await _traced(system, before, query), after=await _traced(system, after, query))


@tool(READ)
async def explain_route(system: Configurations, query: RouteQuery) -> Explanation:
    """Why a router should choose the route that it does, what else it is offered, or why it has none."""
    snapshot = await system.snapshot()
    return await computed(
        explain, snapshot, query.router, query.destination, vrf=query.vrf, ignore_as_set=system.ignore_as_set
    )


@tool(READ)
async def list_routers(system: Configurations, _: Arguments) -> Listing[SavedRouter]:
    """The routers in the snapshot."""
    snapshot = await system.snapshot()
    routers = [SavedRouter(name=name, file=each.file) for name, each in snapshot.outlines.items()]
    return listing(routers, limit=50, gaps=left_out(snapshot) or None)


@tool(READ)
async def get_configuration(system: Configurations, query: OfRouter) -> SavedConfiguration:
    """A router's whole saved configuration, with its secrets masked."""
    snapshot = await system.snapshot()
    name = await computed(snapshot.find, query.router)
    lines = system.masked(snapshot.text(name)).splitlines()
    return SavedConfiguration(router=name, file=snapshot.outlines[name].file, lines=lines)


READ_TOOLS = (trace_path, compare_paths, explain_route, list_routers, get_configuration, *LOOKUP_TOOLS)
