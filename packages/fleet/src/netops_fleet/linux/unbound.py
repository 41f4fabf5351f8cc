"""Unbound. Its control program can also flush and reset, so only its files are read."""

import re
from collections.abc import Iterator
from posixpath import join

from netops_fleet.linux import names, zones
from netops_fleet.linux.daemons import Daemon
from netops_types.host_facts import NameRecord

_SETTING = re.compile(r"""#.*|([a-z][\w-]*):[ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|(?![a-z][\w-]*:\s)([^\s#]+))?""")


def _settings(text: str) -> Iterator[tuple[str, str]]:
    """A clause's heading has no value."""
    return ((key, "".join(values)) for key, *values in _SETTING.findall(text) if key)


async def _files(daemon: Daemon) -> dict[str, str]:
    main, text = await daemon.configuration("/etc/unbound/unbound.conf", flag="-c")
    return await daemon.with_includes(
        {main: text}, lambda text: [value for key, value in _settings(text) if key.startswith("include")]
    )


def _clauses(files: dict[str, str], heading: str) -> list[dict[str, list[str]]]:
    found: list[tuple[str, dict[str, list[str]]]] = [("", {})]
    for key, value in _settings("\n".join(files.values())):
        if key == "server" or (key.endswith("-zone") and not value):
            found.append((key, {}))
        found[-1][1].setdefault(key, []).append(value)
    return [settings for name, settings in found if name == heading]


async def forwarders(daemon: Daemon) -> list[str] | None:
    for_all = (zone for zone in _clauses(await _files(daemon), "forward-zone") if zone.get("name") == ["."])
    return [re.split("[@#]", server)[0] for zone in for_all for server in zone.get("forward-addr", ())]


async def records(daemon: Daemon) -> list[NameRecord]:
    files = await _files(daemon)
    found = [
        (*entry, file)
        for file, text in files.items()
        for key, value in _settings(text)
        if key == "local-data"
        for entry in zones.entries(value.strip(), ".")
    ]
    folder = next((each["directory"][-1] for each in _clauses(files, "server") if "directory" in each), "")
    origins = {
        join(folder, z["zonefile"][0]): z["name"][0] for z in _clauses(files, "auth-zone") if "zonefile" in z
    }
    for file, text in (await daemon.read(*origins)).items():
        found += [(*entry, file) for entry in zones.entries(text, origins[file])]
    return [names.record(daemon.device, name, value, daemon.program, file) for name, value, file in found]
