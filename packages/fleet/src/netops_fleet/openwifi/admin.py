"""openwifi-mcp-admin: the read tools and, only when OPENWIFI_READONLY is false, one that writes."""

from netops_fleet.kit import FleetError, Write, serve, tool
from netops_fleet.kit.queries import AtSite
from netops_fleet.openwifi.cloud import REBOOT, Cloud
from netops_fleet.openwifi.estate import PERMITS, estate
from netops_fleet.openwifi.records import has_failed, outcome_of
from netops_fleet.openwifi.tools import READ_TOOLS
from netops_text.plain import plural


class OfAccessPoint(AtSite):
    device: str
    """Its name, MAC or serial."""


@tool(*PERMITS, REBOOT)
async def reboot_device(openwifi: Cloud, target: OfAccessPoint) -> Write:
    """Reboot an access point that is online."""
    (device,) = (await estate(openwifi, target)).select([target.device])
    if device.state != "online":
        raise FleetError(f"{device.name} is {device.state}, so it cannot be rebooted from here.")
    serial = device.serial or ""

    async def apply() -> None:
        command = await openwifi.send(REBOOT, body={"serialNumber": serial, "when": 0}, serial=serial)
        openwifi.cache.clear()
        if has_failed(command):  # which comes with status 200
            raise FleetError(f"{device.name} did not confirm the reboot ({outcome_of(command)}).")

    return Write(
        f"Reboot {device.name} ({serial}) at {device.site}, which has {plural(device.clients or 0, 'client')}.",
        apply,
    )


ALL_TOOLS = (*READ_TOOLS, reboot_device)


def main() -> None:
    serve("openwifi", ALL_TOOLS, Cloud)


if __name__ == "__main__":
    main()
