"""What every platform stands on: its devices in the inventory, and its server. A tool can name no other host."""

from typing import Any, ClassVar

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.late_imports import FOR_FILES, import_now
from netops_fleet.kit.listing import listing
from netops_fleet.kit.permits import System
from netops_fleet.kit.server import serve
from netops_fleet.kit.tools import Tool
from netops_formats.files import user_path
from netops_inventory.copies import STATE_VARIABLE
from netops_inventory.reading import read_inventory
from netops_inventory.records import InventoryDevice, no_device_of
from netops_text.names import meant_in, name_key, named_in
from netops_text.plain import suggest
from netops_types import UsageError
from netops_types.facts import Device, DeviceKind, Listing

import_now(FOR_FILES)


def online(device: InventoryDevice, **facts: Any) -> Device:
    """For list_devices: the record of a device that has answered."""
    return Device(
        name=device.name, state="online", site=device.site, ip=device.host, **{"kind": "router"} | facts
    )


class Driver(System):
    """A subclass adds a transport, and its getters. Its tools are those that it has or inherits."""

    id: ClassVar[str]
    """Its preset's id, with which its variables begin."""
    platforms: ClassVar[tuple[str, ...]] = ()
    """Those of its devices in the inventory. With none, it reaches every device."""
    kind: ClassVar[DeviceKind] = "router"
    """What its devices are taken for until they answer."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        if not (given := environment.variable("NETOPS_INVENTORY")):
            raise FleetError("NETOPS_INVENTORY is not set.")
        file = user_path(given)
        try:
            inventory = read_inventory(file, variables=environment.matching(STATE_VARIABLE))
        except UsageError as error:
            raise FleetError(f"NETOPS_INVENTORY: {error}") from None
        self.inventory = inventory
        self.known_hosts = inventory.known_hosts
        self._inventory = {device.name.casefold(): device for device in inventory.devices}
        self._devices = {
            key: device
            for key, device in self._inventory.items()
            if not self.platforms or device.is_of(self.platforms)
        }
        if not self._devices:
            raise FleetError(no_device_of(self.platforms, file, inventory.skipped))

    @classmethod
    def tools(cls, *, writes: bool = False) -> list[Tool]:
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        return [each for each in members.values() if isinstance(each, Tool) and (writes or not each.writes)]

    @classmethod
    def serve(cls) -> None:
        """`<id>-mcp`. It is given no tool that writes, whatever `<ID>_READONLY` says."""
        serve(cls.id, cls.tools(), cls)

    @classmethod
    def serve_admin(cls) -> None:
        """`<id>-mcp-admin`. It offers the writes only when `<ID>_READONLY` is false."""
        serve(cls.id, cls.tools(writes=True), cls)

    def device(self, name: str) -> InventoryDevice:
        key = name.strip().casefold()
        if key not in self._devices:
            other, names = self._inventory.get(key), (device.name for device in self._devices.values())
            hint = f'It has platform = "{other.platform}".' if other else suggest(name, names)
            hint = next((each for each in self.inventory.skipped if f"'{key}'" in each.casefold()), hint)
            raise FleetError(f"'{name}' is not among this server's devices in the inventory. {hint}")
        return self._devices[key]

    def devices(self, names: list[str] | None) -> dict[str, InventoryDevice]:
        """These in their order, or else all of its own."""
        return {
            device.name: device for device in (map(self.device, names) if names else self._devices.values())
        }

    def secret(self, variable: str | None, what: str) -> str | None:
        return self.environment.secret(variable, what)

    def password(self, device: InventoryDevice) -> str | None:
        return self.secret(device.password_env, "password")

    def search(self, text: str, limit: int) -> Listing[Device]:
        """`exact` is a router that is named itself. `counts` says how many the inventory has."""
        devices = list(self._devices.values())
        named = set(meant_in(text, [device.name for device in devices]))
        sites = set(map(name_key, named_in(text, {device.site for device in devices if device.site})))
        found = [
            Device(name=d.name, kind=self.kind, site=d.site, match="exact" if d.name in named else "partial")
            for d in devices
            if d.name in named or (d.site and name_key(d.site) in sites) or len(devices) == 1
        ]
        found.sort(key=lambda device: device.match != "exact")
        return listing(found, limit, counts={"in_inventory": len(devices)})
