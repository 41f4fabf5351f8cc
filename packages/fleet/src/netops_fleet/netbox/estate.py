"""NetBox as a source of the inventory."""

from netops_fleet.kit import Environment
from netops_fleet.kit.estate import reading
from netops_fleet.kit.rows import dig, text
from netops_fleet.netbox.api import DEVICES, NetBox
from netops_fleet.netbox.records import device_of
from netops_types.facts import Device


async def every_device(environment: Environment) -> list[Device]:
    """Those that are active. Raises FleetError."""
    async with reading(NetBox(environment), DEVICES) as netbox:
        return [
            device_of(row).model_copy(update={"detail": {"platform": text(dig(row, "platform", "slug"))}})
            for row in await netbox.every(DEVICES, {"status": "active"})
        ]
