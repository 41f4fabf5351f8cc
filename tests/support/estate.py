"""One network that is read through every server which the simulated ISP lacks.

Its towers and switches are the SNMP lab's. The other systems are the stand-ins of support.systems.
"""

import tomllib
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import tomli_w

from netops_lab.access.running import running_access
from support.systems import system_behind

SYSTEMS = ("snmp", "linux", "cli", "netbox", "librenms", "prometheus", "syslog", "oxidized")
_NAMES = {"linux": "srv-1", "cli": "r1"}


@asynccontextmanager
async def running_estate(sites, folder, more_devices=()):
    """Gives the `systems` by id, and the `variables` that reach them all through one inventory."""
    async with AsyncExitStack() as exits:
        access = exits.enter_context(running_access(sites))
        systems, variables, known_hosts = {"snmp": access.agent}, dict(access.variables), ""
        devices = [*devices_in(variables), *more_devices]
        for id in SYSTEMS[1:]:
            (own := folder / id).mkdir()
            systems[id], given = await exits.enter_async_context(system_behind(id, own))
            if id in _NAMES:
                devices.append(devices_in(given)[0] | {"name": _NAMES[id], "key_file": str(own / "key")})
                known_hosts += (own / "known_hosts").read_text()
            variables |= given
        (folder / "known_hosts").write_text(known_hosts)
        (folder / "estate.toml").write_text(tomli_w.dumps({"known_hosts": "known_hosts", "device": devices}))
        variables["NETOPS_INVENTORY"] = str(folder / "estate.toml")
        yield SimpleNamespace(systems=systems, variables=variables)


def devices_in(variables):
    return tomllib.loads(Path(variables["NETOPS_INVENTORY"]).read_text()).get("device", [])
