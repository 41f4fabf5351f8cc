"""The tools that compute."""

from pydantic import BaseModel

from netops_fleet.kit import Arguments, listing, tool
from netops_fleet.routing.lookups import LOOKUP_TOOLS
from netops_fleet.routing.system import READ, Configurations, computed
from netops_routing.answer import Comparison, Explanation, Trace
from netops_routing.caveats import left_out
from netops_routing.changes import Edit
from netops_routing.explain import explain
from netops_routing.trace import trace
from netops_types.facts import Listing


class Journey(Arguments):
    source: str
    """A router."""
    destination: str
    """An address, a prefix, or a router."""


class Trial(Journey):
    change: list[Edit] | None = None
    """Configuration lines to try, as typed on each device. By default, the change under review."""


class OfRouter(Arguments):
    router: str


class RouteQuery(OfRouter):
    destination: str


class SavedRouter(BaseModel):
    name: str
    file: str


class SavedConfiguration(BaseModel):
    router: str
    file: str
    lines: list[str]


@tool(READ)
async def trace_path(system: Configurations, query: Journey) -> Trace:
    """Where traffic should go by the saved configurations, and why at each hop. It is not the live state."""
    snapshot = await system.snapshot()
    return await computed(
        trace, snapshot, query.source, query.destination, ignore_as_set=system.ignore_as_set
    )


@tool(READ)
async def compare_paths(system: Configurations, query: Trial) -> Comparison:
    """The computed path before and after a change. No router is touched."""
    before, after = [
        await computed(trace, snapshot, query.source, query.destination, ignore_as_set=system.ignore_as_set)
        for snapshot in (await system.snapshot(), await system.changed(query.change))
    ]
    return Comparison(before=before, after=after)


@tool(READ)
async def explain_route(system: Configurations, query: RouteQuery) -> Explanation:
    """Why a router should choose the route that it does, what else it is offered, or why it has none."""
    snapshot = await system.snapshot()
    return await computed(
        explain, snapshot, query.router, query.destination, ignore_as_set=system.ignore_as_set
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
