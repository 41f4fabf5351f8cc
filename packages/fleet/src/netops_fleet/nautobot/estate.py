"""Nautobot as a source of the inventory."""

from netops_fleet.kit import Environment
from netops_fleet.kit.estate import reading
from netops_fleet.kit.rows import Row, dig, text
from netops_fleet.nautobot.api import DEVICES, Nautobot
from netops_fleet.nautobot.records import device_of, name_of
from netops_types.facts import Device


async def every_device(environment: Environment) -> list[Device]:
    """Those that are Active. Raises FleetError."""
    async with reading(Nautobot(environment), DEVICES) as nautobot:
        return list(map(_entry, await nautobot.every(DEVICES, {"status": "Active", "sort": "id"})))


def _entry(row: Row) -> Device:
    device = device_of(row)
    device.ip = device.ip or text(dig(row, "primary_ip6", "host"))
    device.detail = {"platform": text(dig(row, "platform", "network_driver")) or name_of(row.get("platform"))}
    return device
