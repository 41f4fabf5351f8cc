"""The standard writes to a device. The kit finds the target and describes the change, and a driver makes it."""

from collections.abc import Awaitable, Callable
from typing import Any

from netops_fleet.kit.device_queries import PeerTarget, PortTarget
from netops_fleet.kit.driver import Driver
from netops_fleet.kit.errors import FleetError
from netops_fleet.kit.getters import arguments_of
from netops_fleet.kit.permits import Permit
from netops_fleet.kit.tools import Tool, Write
from netops_inventory.records import InventoryDevice

Action = Callable[[Any, InventoryDevice, Any], Awaitable[object]]


async def _read(driver: Driver, name: str, device: str, **query: object) -> list[Any]:
    tool: Tool = getattr(driver, name)
    return list((await tool(driver, tool.parse({"devices": [device], **query}))).items)


async def _bounce_in_words(driver: Driver, target: PortTarget) -> str:
    if not (ports := await _read(driver, "list_ports", target.device, ports=[target.port])):
        raise FleetError(f"{target.device} has no port {target.port}.")
    port = ports[0]
    if port.enabled is False:
        raise FleetError(f"{port.port} of {port.device} is disabled, and bouncing it would enable it.")
    facts = ["up" if port.up else "down", *filter(None, [port.label]), *(port.addresses or [])]
    return f"Take {port.port} of {port.device} ({', '.join(facts)}) down for a second, and bring it up again."


async def _clearing_in_words(driver: Driver, target: PeerTarget) -> str:
    peers = await _read(driver, "list_peers", target.device, protocol="bgp", peer=target.peer)
    if (peer := next((peer for peer in peers if peer.vrf is None), None)) is None:
        raise FleetError(f"{target.device} has no BGP peer {target.peer} outside a VRF.")
    return (
        f"Reset the BGP session from {peer.device} to {peer.peer} (AS {peer.remote_as}, {peer.state}). "
        "Its routes are withdrawn until it is back."
    )


_STANDARD: dict[str, tuple[str, Callable[[Driver, Any], Awaitable[str]]]] = {
    "bounce_port": ("Take an interface down for a second, and bring it up again.", _bounce_in_words),
    "clear_bgp_peer": ("Reset one BGP session.", _clearing_in_words),
}


def action(*permits: Permit, warning: str = "") -> Callable[[Action], Tool]:
    """Make a Tool of `async def name(self, device, target: SomeTarget)`, which runs only once it is approved.

    `permits` must include those of the getter that finds the target: list_ports or list_peers.
    """

    def declare(act: Action) -> Tool:
        name = act.__name__
        description, in_words = _STANDARD[name]

        async def run(driver: Driver, target: PortTarget | PeerTarget) -> Write:
            change, device = await in_words(driver, target), driver.device(target.device)
            return Write(f"{change} {warning}".strip(), lambda: act(driver, device, target))

        return Tool(name=name, description=description, arguments=arguments_of(act), permits=permits, run=run)

    return declare
