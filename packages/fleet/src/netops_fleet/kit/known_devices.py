"""The inventory as a list of names, for a system that knows devices by their addresses."""

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError
from netops_formats.files import user_path
from netops_inventory.copies import STATE_VARIABLE
from netops_inventory.reading import read_inventory
from netops_inventory.records import InventoryDevice
from netops_text.names import name_key
from netops_types import UsageError


class KnownDevices:
    """Empty when there is no inventory."""

    def __init__(self, environment: Environment) -> None:
        file = environment.variable("NETOPS_INVENTORY")
        try:
            devices = (
                read_inventory(user_path(file), variables=environment.matching(STATE_VARIABLE)).devices
                if file
                else []
            )
        except UsageError as error:
            raise FleetError(f"NETOPS_INVENTORY: {error}") from None
        self._by_name = {name_key(device.name): device for device in devices}
        self._by_host: dict[str, list[InventoryDevice]] = {}
        for device in devices:
            self._by_host.setdefault(device.host.casefold(), []).append(device)

    def find(self, name: str) -> InventoryDevice | None:
        """By name, address, or host name under any domain. An address that several share means none of them."""
        there, host = self._by_host.get(name.casefold(), []), name.partition(".")[0]
        return (
            self._by_name.get(name_key(name))
            or (there[0] if len(there) == 1 else None)
            or (None if host.isdigit() else self._by_name.get(name_key(host)))
        )

    def name(self, name: str) -> str:
        device = self.find(name)
        return device.name if device else name

    def key(self, name: str) -> str:
        """Equal for every way of naming one device."""
        return name_key(self.name(name))
