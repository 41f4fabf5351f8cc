"""mikrotik-mcp-admin: the read tools and, only when MIKROTIK_READONLY is false, one that writes."""

import asyncio

from netops_fleet.kit import FleetError, Route, Write, serve, tool
from netops_fleet.kit import router_tools as shared
from netops_fleet.kit.rows import text
from netops_fleet.mikrotik.rest import Mikrotik
from netops_fleet.mikrotik.tools import INTERFACES, READ_TOOLS, list_ports

DISABLE, ENABLE = (Route("POST", f"/rest/interface/{verb}", writes=True) for verb in ("disable", "enable"))


@tool(*list_ports.permits, DISABLE, ENABLE)
async def bounce_port(routers: Mikrotik, target: shared.PortTarget) -> Write:
    """Disable an interface for a second, and enable it again."""
    ports = await list_ports(routers, shared.PortQuery(devices=[target.device], ports=[target.port]))
    change, device = shared.bounce_in_words(ports, target), routers.device(target.device)
    (id,) = (
        text(row.get(".id")) for row in await routers.read(device, INTERFACES) if row["name"] == target.port
    )

    async def apply() -> None:
        port = {"numbers": id or target.port}
        try:
            await routers.run(device, DISABLE, port)
            await asyncio.sleep(1)
        finally:  # also when the first request's reply was lost, or the run is interrupted
            try:
                await asyncio.shield(routers.run(device, ENABLE, port))
            except FleetError as error:
                raise FleetError(f"{target.port} of {device.name} MAY STILL BE DISABLED. {error}") from None

    return Write(f"{change} If the router is reached over this port, it STAYS DOWN.", apply)


ALL_TOOLS = (*READ_TOOLS, bounce_port)


def main() -> None:
    serve("mikrotik", ALL_TOOLS, Mikrotik)


if __name__ == "__main__":
    main()
