"""unifi-mcp-admin: the read tools and, only when UNIFI_READONLY is false, two that write."""

from pydantic import BaseModel

from netops_fleet.kit import FleetError, serve, tool
from netops_fleet.unifi import routes
from netops_fleet.unifi.controller import Controller
from netops_fleet.unifi.tools import READ_TOOLS, AtSite
from netops_fleet.unifi.wiring import ports_of


class DeviceTarget(AtSite):
    device: str
    """Its name, MAC or address."""


class PortTarget(DeviceTarget):
    port: int


class Accepted(BaseModel):
    accepted: str
    site: str
    note: str = "The controller took the command. Read the device again to see whether it worked."


@tool(*routes.FOR_DEVICES, routes.COMMAND, routes.V1_DEVICE_ACTION)
async def restart_device(unifi: Controller, target: DeviceTarget) -> Accepted:
    """Restart a device that is online. Everything behind it is cut off for some minutes."""
    site = await unifi.inventory(await unifi.site(target.site))
    device = site.device(target.device)
    await (await unifi.api()).restart(site.site, site.rows[device.name])
    unifi.forget()
    return Accepted(accepted=f"restart {device.name}", site=site.site.name)


@tool(*routes.FOR_DEVICES, routes.COMMAND, routes.V1_PORT_ACTION)
async def power_cycle_port(unifi: Controller, target: PortTarget) -> Accepted:
    """Turn PoE off and on again on one port. `device` is the switch, not what is plugged into it."""
    site = await unifi.inventory(await unifi.site(target.site))
    switch = site.device(target.device)
    if not any(port.port == target.port and port.poe_on for port in ports_of(switch, site)):
        raise FleetError(f"{switch.name} is not giving power on a port {target.port}. Check with list_ports.")
    await (await unifi.api()).power_cycle(site.site, site.rows[switch.name], target.port)
    unifi.forget()
    return Accepted(accepted=f"power-cycle port {target.port} of {switch.name}", site=site.site.name)


ALL_TOOLS = (*READ_TOOLS, restart_device, power_cycle_port)


def main() -> None:
    serve("unifi", ALL_TOOLS, Controller)


if __name__ == "__main__":
    main()
