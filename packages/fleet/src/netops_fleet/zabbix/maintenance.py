"""Maintenance, and the problems that it covered. Zabbix forgets those once the maintenance has ended."""

from dataclasses import dataclass
from datetime import datetime

from netops_fleet.kit.rows import Row, rows
from netops_fleet.zabbix.hosts import HOSTS, with_groups
from netops_fleet.zabbix.rpc import Method, Zabbix

MAINTENANCE = Method("maintenance.get")


@dataclass(frozen=True, kw_only=True)
class MaintenancePeriod:
    name: str
    start: int
    end: int
    recurs: bool
    """If so, it is in force only at some times between the two."""
    has_tags: bool
    """If so, it covers only some of a host's problems."""
    hosts: list[str]
    groups: list[str]

    def holds(self, host: str, groups: list[str]) -> bool:
        """A group takes in those that are nested in it."""
        return host in self.hosts or any(
            f"{group}/".startswith(f"{own}/") for group in groups for own in self.groups
        )


async def periods(zabbix: Zabbix, since: datetime, until: datetime) -> list[MaintenancePeriod]:
    """Those that overlap the window."""
    found = await with_groups(
        zabbix,
        MAINTENANCE,
        output=["name", "active_since", "active_till"],
        selectHosts=["name"],
        selectTags=["tag"],
        selectTimeperiods=["timeperiod_type", "start_date", "period"],
    )
    every = [_period(row, period) for row in found for period in rows(row.get("timeperiods"))]
    return [each for each in every if max(each.start, since.timestamp()) <= min(each.end, until.timestamp())]


def _period(row: Row, period: Row) -> MaintenancePeriod:
    start, end, recurs = (
        int(row["active_since"]),
        int(row["active_till"]),
        period.get("timeperiod_type") != "0",
    )
    if not recurs:
        begins = int(period["start_date"])
        start, end = max(start, begins), min(end, begins + int(period["period"]))
    return MaintenancePeriod(
        name=row["name"],
        start=start,
        end=end,
        recurs=recurs,
        has_tags=bool(row.get("tags")),
        hosts=[host["name"] for host in rows(row.get("hosts"))],
        groups=row["groups"],
    )


async def covered(zabbix: Zabbix, events: list[Row], since: datetime, until: datetime) -> set[str]:
    """The ids of the events that began while a one-time maintenance held their host."""
    once = [each for each in await periods(zabbix, since, until) if not each.recurs and not each.has_tags]
    groups: dict[str, list[str]] = {}
    if any(period.groups for period in once):
        ids = sorted({host["hostid"] for event in events for host in rows(event.get("hosts"))})
        groups = {
            host["name"]: host["groups"]
            for host in await with_groups(zabbix, HOSTS, output=["name"], hostids=ids)
        }
    return {
        event["eventid"]
        for event in events
        for host in rows(event.get("hosts"))
        for period in once
        if period.start <= int(event["clock"]) < period.end
        and period.holds(host["name"], groups.get(host["name"], []))
    }
