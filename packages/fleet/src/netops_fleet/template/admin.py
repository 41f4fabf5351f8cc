"""template-mcp-admin: the read tools and, only when TEMPLATE_READONLY is false, one that writes."""

from netops_fleet.kit import Arguments, FleetError, Route, Write, serve, tool
from netops_fleet.template.tools import READ_TOOLS, UNITS, Ups

SELF_TEST = Route("POST", "/api/units/{name}/self-test", writes=True)


class Target(Arguments):
    name: str


@tool(UNITS, SELF_TEST)
async def start_self_test(ups: Ups, target: Target) -> Write:
    """Run a UPS on its battery for ten seconds."""
    # Only read here. The operator sees the Write's words, and its step runs once they have approved.
    unit = next((row for row in (await ups.send(UNITS)).json() if row["name"] == target.name), None)
    if unit is None:
        raise FleetError(f"There is no UPS '{target.name}'. See list_batteries.")
    change = f"Run {target.name} on its battery, which is {unit.get('charge')}% full, for ten seconds."
    return Write(change, lambda: ups.send(SELF_TEST, {"name": target.name}))


ALL_TOOLS = (*READ_TOOLS, start_self_test)


def main() -> None:
    serve("template", ALL_TOOLS, Ups)


if __name__ == "__main__":
    main()
