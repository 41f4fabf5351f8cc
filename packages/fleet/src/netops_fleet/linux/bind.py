"""BIND, from its configuration and the files of the zones of which it is the primary."""

from posixpath import join

from netops_fleet.kit.targets import is_address
from netops_fleet.linux import braces, names, zones
from netops_fleet.linux.daemons import Daemon
from netops_types.host_facts import NameRecord


async def _configuration(daemon: Daemon) -> braces.BracedStatement:
    main, text = await daemon.configuration("/etc/bind/named.conf", "/etc/named.conf", flag="-c")
    return braces.parse("\n".join((await daemon.with_includes({main: text}, braces.includes)).values()))


async def forwarders(daemon: Daemon) -> list[str] | None:
    lists = (
        each
        for options in (await _configuration(daemon)).all("options")
        for each in options.all("forwarders")
    )
    return [word for each in lists for server in each.block for word in server.words[:1] if is_address(word)]


async def records(daemon: Daemon) -> list[NameRecord]:
    top = await _configuration(daemon)
    folder = "".join(word for options in top.all("options") for word in options.after("directory"))
    wanted = [
        (zone.words[1], join(folder, *zone.after("file")))
        for zone, *_ in top.walk()
        if zone.words[:1] == ["zone"] and zone.after("type") in (["master"], ["primary"])
        if zone.words[1] != "localhost" and not zone.words[1].rstrip(".").endswith(".arpa")
    ]
    files = await daemon.read(*dict.fromkeys(file for _, file in wanted))
    return [
        names.record(daemon.device, name, value, daemon.program, file)
        for origin, file in wanted
        for name, value in zones.entries(files.get(file, ""), origin)
    ]
