"""What several tools need of a device: its ports, its VRFs and its routing tables."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from ipaddress import ip_interface
from typing import TypeVar

from netops_fleet.cli import commands, eos, ports, routes
from netops_fleet.cli.commands import CliCommand, CommandRefusedError, Value, family_words, in_vrf
from netops_fleet.cli.shell import CliShell
from netops_fleet.cli.text import count, first, full_name
from netops_fleet.kit.cache import BriefCache
from netops_fleet.kit.environment import Environment
from netops_fleet.kit.getters import UnreadPart
from netops_inventory.records import InventoryDevice
from netops_types.facts import Port
from netops_types.router_facts import NextHop, RouteEntry

Item = TypeVar("Item")
LAYOUT = (commands.INTERFACES, commands.VRFS, commands.ROUTE_COUNT, commands.ROUTES)
# Listing a larger table loads the router, so each address is looked up.
_SMALL_TABLE = 2000
_LAYOUT_S, _LOOKUP_ROUNDS = 30, 3


class Layout(CliShell):
    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        self._recent = BriefCache(_LAYOUT_S)

    async def either(
        self,
        device: InventoryDevice,
        command: CliCommand,
        of_cisco: Callable[[str], Iterable[Item]],
        of_eos: Callable[[str], Iterable[Item]],
        **values: Value,
    ) -> list[Item]:
        return await self.read(device, command, of_eos if device.platform == "eos" else of_cisco, **values)

    async def _interfaces(self, device: InventoryDevice) -> list[Port]:
        of_cisco = partial(ports.interfaces, device.name, device.platform)
        return await self.either(device, commands.INTERFACES, of_cisco, partial(eos.interfaces, device.name))

    async def known_ports(self, device: InventoryDevice) -> list[Port]:
        """For their names and kinds, which seldom change. Their states may be old."""
        return await self._recent.get((device.name, "ports"), partial(self._interfaces, device))

    async def fresh_ports(self, device: InventoryDevice) -> list[Port]:
        found = await self._interfaces(device)

        async def these() -> list[Port]:
            return found

        await self._recent.get((device.name, "ports"), these)  # spares the next tool the command
        return found

    async def speller(self, device: InventoryDevice) -> Callable[[str], str]:
        return partial(full_name, ports={str(port.port) for port in await self.known_ports(device)})

    async def is_a_switch(self, device: InventoryDevice) -> bool:
        return any("switched" in (port.detail or {}) for port in await self.known_ports(device))

    async def vrf_members(self, device: InventoryDevice) -> list[tuple[str | None, str | None]]:
        """Each VRF with one of its ports, or with none."""
        return await self._recent.get((device.name, "vrfs"), partial(self._vrf_members, device))

    async def vrfs(self, device: InventoryDevice) -> list[str]:
        """IOS-XR stars those that it keeps for itself."""
        names = (vrf for vrf, _ in await self.vrf_members(device))
        return list(dict.fromkeys(vrf for vrf in names if vrf and not vrf.startswith("*")))

    async def _vrf_members(self, device: InventoryDevice) -> list[tuple[str | None, str | None]]:
        try:
            of_cisco = partial(ports.vrf_members, device.platform)
            return await self.either(device, commands.VRFS, of_cisco, eos.vrf_members)
        except CommandRefusedError:
            if device.platform == "ios" or await self.size_of_table(device, None) > _SMALL_TABLE:
                raise
        # The tables say it too, of the ports that are up.
        found = await self._table(device, "all", None, [])
        own = (route for route in found if route.protocol in ("connected", "local"))
        return [(route.table, hop.interface) for route in own for hop in route.next_hops or ()]

    async def size_of_table(self, device: InventoryDevice, destination: str | None) -> int:
        """0 if it does not say. The limit on an answer's length then holds."""
        with suppress(CommandRefusedError):
            said = await self.show(device, commands.ROUTE_COUNT, **family_words(destination))
            totals = count(r"^ *Total(?: number of routes:| Routes)? +(\d+)", said) or 0
            # IOS counts subnets in a second column.
            return totals + (count(r"^Total +\d+ +(\d+)", said) or 0)
        return 0

    async def routes_to(
        self, device: InventoryDevice, destination: str | None, size: int
    ) -> list[RouteEntry | UnreadPart]:
        """In every table, with the routes that lead to their next hops. The main table is read, or all fails."""
        if size <= _SMALL_TABLE or destination is None:
            return await self._tables(device, destination, [])
        found: list[RouteEntry | UnreadPart] = []
        asked, wanted = (
            set[str](),
            {destination.partition("/")[0], "::/0" if ":" in destination else "0.0.0.0"},
        )
        for _ in range(_LOOKUP_ROUNDS):
            for address in sorted(wanted - asked):
                found += [
                    each for each in await self._tables(device, address, [address]) if each not in found
                ]
            asked |= wanted
            wanted = routes.without_a_port(each for each in found if isinstance(each, RouteEntry))
        return found

    async def _tables(
        self, device: InventoryDevice, family: str | None, address: list[str]
    ) -> list[RouteEntry | UnreadPart]:
        found: list[RouteEntry | UnreadPart] = [*await self._table(device, None, family, address)]
        try:
            others = (
                await self.vrfs(device)
                if device.platform == "ios"
                else ["all"] * (device.platform == "iosxr")
            )
        except CommandRefusedError as error:
            return [*found, UnreadPart(str(error))]
        for vrf in others:
            try:
                found += await self._table(device, vrf, family, address)
            except CommandRefusedError as error:
                found.append(UnreadPart(str(error)))
        return found

    async def _table(
        self, device: InventoryDevice, vrf: str | None, family: str | None, address: list[str]
    ) -> list[RouteEntry]:
        """NX-OS and EOS give every VRF's at once."""
        known = await self.known_ports(device) if device.platform in ("ios", "nxos") else []
        names = {str(port.port) for port in known}

        def parse(said: str) -> Iterable[RouteEntry]:
            if not (said or vrf or address or ":" in (family or "")):
                raise ValueError("even an empty table has a heading")
            if device.platform == "eos":
                return eos.routes(device.name, said)
            if device.platform == "nxos":
                return routes.nxos_routes(device.name, said)
            if said.startswith("Default gateway is"):
                return _of_a_plain_switch(device.name, known, first(r"gateway is ([\d.]+)", said))
            return routes.ios_routes(device.name, vrf, said)

        words = family_words(family)
        found = await self.read(device, commands.ROUTES, parse, vrf=in_vrf(vrf), address=address, **words)
        for hop in (hop for route in found for hop in route.next_hops or ()):
            hop.interface = hop.interface and full_name(hop.interface, names)
        return found


def _of_a_plain_switch(device: str, known: list[Port], gateway: str | None) -> list[RouteEntry]:
    """With routing off, IOS prints no table."""
    ways = [
        (str(ip_interface(address).network), "connected", NextHop(interface=str(port.port)))
        for port in known
        for address in port.addresses or ()
        if port.up
    ]
    ways += [("0.0.0.0/0", "static", NextHop(via=gateway))] if gateway else []
    return [
        RouteEntry(device=device, prefix=prefix, protocol=protocol, active=True, next_hops=[hop])
        for prefix, protocol, hop in ways
    ]
