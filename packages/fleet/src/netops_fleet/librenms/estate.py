"""LibreNMS as a source of the inventory."""

from netops_fleet.kit import Environment
from netops_fleet.kit.estate import reading
from netops_fleet.kit.rows import dig
from netops_fleet.librenms.api import DEVICES, LibreNms
from netops_fleet.librenms.hosts import monitored
from netops_types.facts import Device


async def every_device(environment: Environment) -> list[Device]:
    """Those that are not disabled, whether up or down. Raises FleetError."""
    async with reading(LibreNms(environment), DEVICES) as librenms:
        return [
            host.model_copy(update={"detail": {"platform": dig(host.detail, "platform")}})
            for host in (await monitored(librenms)).hosts.values()
            if host.state != "disabled"
        ]
