"""Which hosts a query means. Zabbix seldom spells a name as the other systems do."""

import asyncio

from netops_fleet.kit import FleetError
from netops_fleet.kit.queries import Few
from netops_fleet.kit.rows import Row, rows
from netops_fleet.zabbix.rpc import Method, Zabbix
from netops_text.names import name_key, words
from netops_text.plain import some_of

HOSTS, GROUPS = Method("host.get"), Method("hostgroup.get")
_NAMES = ("host", "name")


class OfHosts(Few):
    site: str | None = None
    """Only hosts in the host group of this name, or else with it in their own."""
    devices: list[str] | None = None
    """Only these hosts, by name."""
    containing: str | None = None
    """Part of the name of what is listed."""


async def host_ids(zabbix: Zabbix, query: OfHosts) -> list[str] | None:
    """Raises FleetError for what Zabbix does not know, which would otherwise read as having no problems."""
    if query.devices:
        found = await _called(zabbix, query.devices)
    elif query.site:
        found = await _at(zabbix, query.site)
    else:
        return None
    return sorted({row["hostid"] for row in found})


async def _called(zabbix: Zabbix, names: list[str]) -> list[Row]:
    asked = (zabbix.get(HOSTS, output=["hostid", *_NAMES], filter={key: names}) for key in _NAMES)
    found, unknown = [row for hosts in await asyncio.gather(*asked) for row in hosts], []
    known = {row[key] for row in found for key in _NAMES}
    for name in (name for name in names if name not in known):
        alike = await _like(zabbix, HOSTS, name, ["hostid", *_NAMES])
        same = [row for row in alike if name_key(name) in (name_key(row[key]) for key in _NAMES)]
        found += same
        unknown += [name] * (len(same) != 1)
    if unknown:
        raise FleetError(
            f"Zabbix has no host {some_of(unknown, 5)} that this account may see. Try list_hosts.",
            "not_found",
        )
    return found


async def _at(zabbix: Zabbix, site: str) -> list[Row]:
    groups = [
        row["groupid"]
        for row in await _like(zabbix, GROUPS, site, ["groupid", "name"])
        if name_key(site) in map(name_key, row["name"].split("/"))  # groups nest by slashes
    ]
    if groups:
        found = await zabbix.get(HOSTS, output=["hostid"], groupids=groups)
    else:
        alike = await _like(zabbix, HOSTS, site, ["hostid", "name"])
        found = [row for row in alike if f" {' '.join(words(site))} " in f" {' '.join(words(row['name']))} "]
    if not found:
        raise FleetError(f"Zabbix has no host group or host called after {site}. Give devices.", "not_found")
    return found


async def _like(zabbix: Zabbix, method: Method, name: str, output: list[str]) -> list[Row]:
    pattern = f"*{'*'.join(words(name))}*"
    return await zabbix.get(method, output=output, search={"name": pattern}, searchWildcardsEnabled=True)


async def with_groups(zabbix: Zabbix, method: Method, **params: object) -> list[Row]:
    """Rows with the names of their host groups as `groups`. 6.2 renamed the option, and 7.2 dropped the old one."""
    is_new = await zabbix.version() >= (6, 2)
    select, key = ("selectHostGroups", "hostgroups") if is_new else ("selectGroups", "groups")
    found = await zabbix.get(method, **params, **{select: ["name"]})
    return [row | {"groups": [group["name"] for group in rows(row.get(key))]} for row in found]
