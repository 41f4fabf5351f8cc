"""`python -m netops_fleet.errands NAME ARGUMENT`: what setting up needs of the systems. No model can call these.

Each prints one JSON object, with `result` or `error`.
"""

import asyncio
import json
import sys
import warnings
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from netops_fleet.kit.environment import Environment
from netops_fleet.kit.errors import FleetError
from netops_formats.files import user_path
from netops_inventory.platforms import platform_called
from netops_inventory.reading import read_inventory
from netops_inventory.records import Inventory, InventoryDevice

if TYPE_CHECKING:
    from netops_fleet.kit.ssh_login import Logins

# A jump host's sshd and the devices' own drop logins that come faster.
_AT_ONCE, _TIMEOUT_S = 8, 20
_NETCONF_PORT = 830
_WHO_ARE_YOU = ("show version", "command -v vtysh >/dev/null && echo frr || uname -s")


async def list_source(kind: str) -> list[dict[str, Any]]:
    devices = await import_module(f"netops_fleet.{kind}.estate").every_device(Environment(kind))
    return [
        {
            "name": each.name,
            "host": each.ip,
            "site": each.site,
            "platform": (each.detail or {}).get("platform"),
        }
        for each in devices
    ]


async def new_host_keys(file: str) -> list[dict[str, str]]:
    """Those behind a jump host show only once its own is known."""
    inventory = read_inventory(user_path(file))
    over_ssh = [each for each in inventory.devices if each.platform not in ("snmp", "mikrotik")]

    async def log_in(logins: "Logins", device: InventoryDevice) -> None:
        await logins.to(device, _NETCONF_PORT if device.platform == "junos" else None)

    logins = await _at_each(inventory, [*over_ssh, *inventory.unrecognised], log_in)
    return [
        {
            "host": host,
            "fingerprint": key.get_fingerprint(),
            "key": " ".join(key.export_public_key().decode().split()[:2]),
        }
        for host, key in sorted(logins.new_keys.items())
    ]


async def learn_platforms(file: str) -> dict[str, str]:
    inventory, found = read_inventory(user_path(file)), dict[str, str]()

    async def ask(logins: "Logins", device: InventoryDevice) -> None:
        for command in _WHO_ARE_YOU:
            connection = await logins.to(device)  # some close it after one command
            said = connection.get_extra_info("server_version", "").partition(" ")[0]
            async with connection.create_process(command, errors="replace") as process:
                said += f" {await process.stdout.read(1 << 16)}"
            if platform := platform_called(said):
                found[device.name] = platform
                return

    await _at_each(inventory, inventory.unrecognised, ask)
    return found


async def _at_each(
    inventory: Inventory,
    devices: list[InventoryDevice],
    do: Callable[["Logins", InventoryDevice], Awaitable[None]],
) -> "Logins":
    """One that fails is left to `doctor`, which says why."""
    with warnings.catch_warnings(action="ignore"):
        import asyncssh

    from netops_fleet.kit.ssh_login import Logins

    waiting = iter(devices)

    async def in_turn(logins: Logins) -> None:
        for device in waiting:
            with suppress(FleetError, OSError, asyncssh.Error):
                await asyncio.wait_for(do(logins, device), _TIMEOUT_S)
            logins.drop(device)

    with closing(Logins(inventory.known_hosts, Environment("ssh"))) as logins:
        await asyncio.gather(*(in_turn(logins) for _ in range(_AT_ONCE)))
    return logins


async def _run(name: str, argument: str) -> dict[str, Any]:
    errands: dict[str, Callable[[str], Awaitable[Any]]] = {
        "list_source": list_source,
        "new_host_keys": new_host_keys,
        "learn_platforms": learn_platforms,
    }
    try:
        return {"result": await errands[name](argument)}
    except FleetError as error:
        return {"error": str(error)}


if __name__ == "__main__":
    print(json.dumps(asyncio.run(_run(*sys.argv[1:]))))
