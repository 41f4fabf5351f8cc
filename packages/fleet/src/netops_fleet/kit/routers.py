"""The inventory's devices of one platform. A tool can name no other host."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.listing import listing
from netops_fleet.kit.many import ask_each
from netops_fleet.kit.permits import System
from netops_fleet.kit.queries import OfDevices
from netops_types import UsageError
from netops_types.facts import Device, Listing, Record
from netops_types.files import user_path
from netops_types.inventory import InventoryDevice, read_inventory
from netops_types.names import meant_in, name_key, named_in
from netops_types.text import suggest


class Routers(System):
    def __init__(self, environment: Environment, platform: str | None) -> None:
        super().__init__(environment)
        if not (given := environment.variable("NETOPS_INVENTORY")):
            raise FleetError("NETOPS_INVENTORY is not set.")
        file = user_path(given)
        try:
            inventory = read_inventory(file)
        except UsageError as error:
            raise FleetError(f"NETOPS_INVENTORY: {error}") from None
        self.known_hosts = inventory.known_hosts
        self._devices = {d.name.casefold(): d for d in inventory.devices if platform in (None, d.platform)}
        if not self._devices:
            raise FleetError(f'{file} has no device with platform = "{platform}".')

    def device(self, name: str) -> InventoryDevice:
        found = self._devices.get(name.strip().casefold())
        if found is None:
            names = (device.name for device in self._devices.values())
            raise FleetError(
                f"'{name}' is not among this server's devices in the inventory. {suggest(name, names)}"
            )
        return found

    def password(self, device: InventoryDevice) -> str | None:
        if device.password_env and not self.environment.variable(device.password_env):
            raise FleetError(f"{device.password_env}, which should hold its password, is not set.")
        return device.password_env and self.environment.variable(device.password_env)

    async def survey(
        self,
        query: OfDevices,
        ask: Callable[[InventoryDevice], Awaitable[Iterable[Record]]],
        order: Callable[[Record], Any] | None = None,
        count: Callable[[Sequence[Record]], dict[str, int]] | None = None,
    ) -> Listing[Record]:
        """Ask the query's devices in its order, or else all of them."""
        chosen = [self.device(name) for name in query.devices] if query.devices else self._devices.values()
        found, missing = await ask_each({device.name: device for device in chosen}, ask, self.environment)
        records = sorted(found, key=order) if order else found
        return listing(records, query.limit, counts=count(records) if count else None, **missing)

    def search(self, text: str, limit: int) -> Listing[Device]:
        """`exact` is a router that is named itself. `counts` says how many the inventory has."""
        devices = list(self._devices.values())
        named = set(meant_in(text, [device.name for device in devices]))
        sites = set(map(name_key, named_in(text, {device.site for device in devices if device.site})))
        found = [
            Device(name=d.name, kind="router", site=d.site, match="exact" if d.name in named else "partial")
            for d in devices
            if d.name in named or (d.site and name_key(d.site) in sites) or len(devices) == 1
        ]
        found.sort(key=lambda device: device.match != "exact")
        return listing(found, limit, counts={"in_inventory": len(devices)})
