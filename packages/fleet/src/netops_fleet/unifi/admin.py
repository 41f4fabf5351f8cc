"""unifi-mcp-admin: the read tools and, only when UNIFI_READONLY is false, two that write."""

from netops_fleet.kit import FleetError, Write, serve, tool
from netops_fleet.kit.queries import AtSite
from netops_fleet.unifi import routes
from netops_fleet.unifi.controller import Controller
from netops_fleet.unifi.tools import READ_TOOLS
from netops_fleet.unifi.wiring import ports_of
from netops_text.plain import plural


class DeviceTarget(AtSite):
    device: str
    """Its name, MAC or address."""


class PoePortTarget(DeviceTarget):
    port: int


@tool(*routes.FOR_DEVICES, routes.COMMAND, routes.V1_DEVICE_ACTION)
async def restart_device(unifi: Controller, target: DeviceTarget) -> Write:
    """Restart a device that is online. Everything behind it is cut off for some minutes."""
    site = await unifi.inventory(await unifi.site(target.site))
    device = site.device(target.device)

    async def apply() -> None:
        await (await unifi.api()).restart(site.site, site.rows[device.name])
        unifi.forget()

    affected = (
        f"{plural(device.clients or 0, 'client')} and {plural(device.behind_online or 0, 'device')} behind it"
    )
    return Write(f"Restart {device.name} ({device.mac}) at {site.site.name}, which has {affected}.", apply)


@tool(*routes.FOR_DEVICES, routes.COMMAND, routes.V1_PORT_ACTION)
async def power_cycle_port(unifi: Controller, target: PoePortTarget) -> Write:
    """Turn PoE off and on again on one port. `device` is the switch, not what is plugged into it."""
    site = await unifi.inventory(await unifi.site(target.site))
    switch = site.device(target.device)
    port = next((port for port in ports_of(switch, site) if port.port == target.port and port.poe_on), None)
    if port is None:
        raise FleetError(f"{switch.name} is not giving power on a port {target.port}. Check with list_ports.")

    async def apply() -> None:
        await (await unifi.api()).power_cycle(site.site, site.rows[switch.name], target.port)
        unifi.forget()

    fed = port.peer or port.label or "an unknown device"
    return Write(
        f"Power-cycle port {port.port} of {switch.name} at {site.site.name}, which feeds {fed}.", apply
    )


ALL_TOOLS = (*READ_TOOLS, restart_device, power_cycle_port)


def main() -> None:
    serve("unifi", ALL_TOOLS, Controller)


if __name__ == "__main__":
    main()
