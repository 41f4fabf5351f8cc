"""The tools that only read. Zabbix sends every number as a string."""

import asyncio
from collections import Counter
from statistics import fmean
from typing import get_args

from netops_fleet.kit import FleetError, listing, tool
from netops_fleet.kit.queries import Windowed
from netops_fleet.kit.rows import Row, moment, number, present, rows, text, whole
from netops_fleet.zabbix.hosts import GROUPS, HOSTS, OfHosts, host_ids
from netops_fleet.zabbix.maintenance import MAINTENANCE, covered, periods
from netops_fleet.zabbix.rpc import Method, Zabbix
from netops_text.plain import one_line
from netops_types.facts import Device, DeviceState, Listing
from netops_types.ops_facts import Alert, Maintenance, Metric, Severity, Trigger

PROBLEMS, EVENTS, TRIGGERS, ITEMS, HISTORY = (
    Method(f"{name}.get") for name in ("problem", "event", "trigger", "item", "history")
)
_SEVERITIES: tuple[Severity, ...] = get_args(Severity)
_MAX_ROWS = 20_000
_MAX_HISTORIES = 10
_MAX_NAMED = 20
_PROBLEM = ["eventid", "objectid", "name", "clock", "severity", "acknowledged", "r_eventid"]


class EventQuery(OfHosts, Windowed):
    pass


class MetricQuery(OfHosts):
    devices: list[str]


class HistoryQuery(MetricQuery, Windowed):
    pass


def _search(query: OfHosts, field: str = "name") -> Row | None:
    return {field: query.containing} if query.containing else None


def _severity(code: object) -> Severity | None:
    return dict(enumerate(_SEVERITIES, 1)).get(whole(code) or 0)


def _host(row: Row) -> str | None:
    return next((text(host.get("name")) for host in rows(row.get("hosts"))), None)


def _alert(row: Row, device: str | None, *, was_covered: bool = False) -> Alert:
    # From 6.2, a person can suppress a problem too. That has no maintenance's id.
    is_covered = any(whole(each.get("maintenanceid")) for each in rows(row.get("suppression_data")))
    return Alert(
        name=row["name"],
        device=device,
        active=row.get("r_eventid") == "0",
        started=moment(row.get("clock")),
        in_maintenance=is_covered or was_covered or None,
        severity=_severity(row.get("severity")),
        acknowledged=row.get("acknowledged") == "1",
        id=row["eventid"],
    )


def _cut(found: list[Row]) -> list[str] | None:
    return [f"Only the newest {_MAX_ROWS} were read."] if len(found) >= _MAX_ROWS else None


@tool(GROUPS, HOSTS, PROBLEMS, TRIGGERS)
async def list_problems(zabbix: Zabbix, query: OfHosts) -> Listing[Alert]:
    """Problems that are open now, gravest and newest first."""
    hosts = await host_ids(zabbix, query)
    found, triggers = await asyncio.gather(
        zabbix.get(
            PROBLEMS,
            output=_PROBLEM,
            selectSuppressionData=["maintenanceid"],
            hostids=hosts,
            search=_search(query),
            sortfield="eventid",
            sortorder="DESC",
            limit=_MAX_ROWS,
        ),
        # A problem does not name its host, and stays open for ever once its trigger or host is disabled.
        zabbix.get(
            TRIGGERS,
            output=["triggerid"],
            selectHosts=["name"],
            hostids=hosts,
            monitored=True,
            filter={"value": 1},
        ),
    )
    names = {row["triggerid"]: _host(row) for row in triggers}
    live = sorted(
        (row for row in found if row["objectid"] in names), key=lambda row: -(whole(row.get("severity")) or 0)
    )
    counts = Counter(_severity(row.get("severity")) or "unclassified" for row in live)
    alerts = [_alert(row, names[row["objectid"]]) for row in live[: query.limit]]
    return listing(alerts, query.limit, len(live), counts=counts, gaps=_cut(found))


@tool(GROUPS, HOSTS, EVENTS, MAINTENANCE)
async def list_events(zabbix: Zabbix, query: EventQuery) -> Listing[Alert]:
    """Problems that began in a window, also those since resolved. Each trigger comes once, the most repeated first."""
    since, until = query.window()
    found = await zabbix.get(
        EVENTS,
        output=_PROBLEM,
        selectHosts=["hostid", "name"],
        selectSuppressionData=["maintenanceid"],
        hostids=await host_ids(zabbix, query),
        search=_search(query),
        value=1,
        time_from=int(since.timestamp()),
        time_till=int(until.timestamp()),
        sortfield=["clock", "eventid"],
        sortorder="DESC",
        limit=_MAX_ROWS,
    )
    repeats, latest = (
        Counter(row["objectid"] for row in found),
        {row["objectid"]: row for row in reversed(found)},
    )
    shown, gaps = [latest[trigger] for trigger, _ in repeats.most_common(query.limit)], _cut(found) or []
    try:
        quiet = await covered(zabbix, shown, since, until) if shown else set()
    except FleetError as error:
        quiet, gaps = set(), [*gaps, f"Which problems began in maintenance is unknown. {error}"]
    alerts = [_alert(row, _host(row), was_covered=row["eventid"] in quiet) for row in shown]
    for alert, row in zip(alerts, shown, strict=True):
        alert.repeats = count if (count := repeats[row["objectid"]]) > 1 else None
    return listing(alerts, query.limit, len(repeats), counts={"events": len(found)}, gaps=gaps or None)


@tool(GROUPS, HOSTS)
async def list_hosts(zabbix: Zabbix, query: OfHosts) -> Listing[Device]:
    """Monitored hosts, with those whose agent or SNMP does not answer first. One that is only pinged is `unknown`."""
    found = await zabbix.get(
        HOSTS,
        output=["name", "status", "maintenance_status", "active_available"],
        selectInterfaces=["ip", "available", "error"],  # its details hold the SNMP secrets
        hostids=await host_ids(zabbix, query),
        search=_search(query),
    )
    devices = []
    for row in found:
        interfaces = rows(row.get("interfaces"))
        # An active agent has no interface. Releases before 6.2 say nothing of it.
        answers = {row.get("active_available"), *(interface.get("available") for interface in interfaces)}
        state: DeviceState = "online" if "1" in answers else "disconnected" if "2" in answers else "unknown"
        error = next((each["error"] for each in interfaces if each.get("error")), None)
        devices.append(
            Device(
                name=row["name"],
                state="disabled" if row.get("status") == "1" else state,
                ip=next((text(each.get("ip")) for each in interfaces), None),
                detail=present(error=error, in_maintenance=row.get("maintenance_status") == "1" or None),
            )
        )
    devices.sort(
        key=lambda device: (device.state != "disconnected", "error" not in (device.detail or {}), device.name)
    )
    return listing(devices, query.limit, counts=Counter(device.state for device in devices))


async def _items(zabbix: Zabbix, query: MetricQuery) -> list[Row]:
    output = ["itemid", "name", "lastvalue", "lastclock", "units", "value_type", "error"]
    return await zabbix.get(
        ITEMS,
        output=output,
        selectHosts=["name"],
        hostids=await host_ids(zabbix, query),
        search=_search(query),
        monitored=True,
        webitems=True,  # or the items of web scenarios are left out
        sortfield="name",
    )


def _metric(row: Row) -> Metric:
    time, value = moment(row.get("lastclock")), row.get("lastvalue")
    return Metric(
        device=_host(row) or "unknown",
        name=row["name"],
        # An item that has no value yet says "0".
        last=None
        if time is None
        else number(value)
        if row.get("value_type") in ("0", "3")
        else one_line(text(value) or "", 300),
        units=text(row.get("units")),
        time=time,
        error=text(row.get("error")),
    )


@tool(GROUPS, HOSTS, ITEMS)
async def list_metrics(zabbix: Zabbix, query: MetricQuery) -> Listing[Metric]:
    """The latest values of a host's items."""
    return listing(list(map(_metric, await _items(zabbix, query))), query.limit)


@tool(GROUPS, HOSTS, ITEMS, HISTORY)
async def get_history(zabbix: Zabbix, query: HistoryQuery) -> Listing[Metric]:
    """The lowest, mean and highest values of a host's numeric items over a window."""
    since, until = query.window()
    numeric = [row for row in await _items(zabbix, query) if row.get("value_type") in ("0", "3")]

    async def summary(item: Row) -> Metric:
        found = await zabbix.get(
            HISTORY,
            output=["clock", "value"],
            history=int(item["value_type"]),  # any other type gives an empty list
            itemids=[item["itemid"]],
            time_from=int(since.timestamp()),
            time_till=int(until.timestamp()),
            sortfield="clock",
            sortorder="DESC",
            limit=_MAX_ROWS,
        )
        values = [float(row["value"]) for row in found]
        spread = {"low": min(values), "mean": round(fmean(values), 3), "high": max(values)} if values else {}
        latest = (
            {"last": values[0], "time": moment(found[0]["clock"])} if values else {"last": None, "time": None}
        )
        return _metric(item).model_copy(
            update=spread
            | latest
            | {"samples": len(values)}
            | ({"error": cut[0]} if (cut := _cut(found)) else {})
        )

    return listing(
        await asyncio.gather(*map(summary, numeric[: min(query.limit, _MAX_HISTORIES)])),
        query.limit,
        len(numeric),
    )


@tool(GROUPS, HOSTS, TRIGGERS)
async def list_triggers(zabbix: Zabbix, query: MetricQuery) -> Listing[Trigger]:
    """A host's triggers: their conditions, what they depend on, and any that cannot be evaluated."""
    found = await zabbix.get(
        TRIGGERS,
        output=["description", "expression", "priority", "value", "state", "status", "error"],
        selectHosts=["name"],
        selectDependencies=["description"],
        selectFunctions="extend",  # expandExpression would fill in macros, secrets too
        hostids=await host_ids(zabbix, query),
        search=_search(query, "description"),
    )
    triggers = []
    for row in found:
        expression = str(row.get("expression"))
        for function in rows(row.get("functions")):
            expression = expression.replace(
                f"{{{function['functionid']}}}", f"{function['function']}({function['parameter']})"
            )
        triggers.append(
            Trigger(
                name=row["description"],
                device=_host(row),
                state="disabled"
                if row.get("status") == "1"
                else "unknown"
                if row.get("state") != "0"
                else "problem"
                if row.get("value") == "1"
                else "ok",
                severity=_severity(row.get("priority")),
                expression=expression,
                depends_on=[each["description"] for each in rows(row.get("dependencies"))] or None,
                error=text(row.get("error")),
            )
        )
    triggers.sort(key=lambda trigger: ("problem", "unknown", "disabled", "ok").index(trigger.state))
    return listing(triggers, query.limit, counts=Counter(trigger.state for trigger in triggers))


@tool(MAINTENANCE)
async def list_maintenance(zabbix: Zabbix, query: Windowed) -> Listing[Maintenance]:
    """Maintenance that overlaps a window, with its hosts and groups."""
    found = await periods(zabbix, *query.window())
    windows = [
        Maintenance(
            name=period.name,
            since=moment(period.start),
            until=moment(period.end),
            recurring=period.recurs or None,
            devices=period.hosts[:_MAX_NAMED] or None,
            groups=period.groups[:_MAX_NAMED] or None,
        )
        for period in found
    ]
    is_cut = any(len(names) > _MAX_NAMED for period in found for names in (period.hosts, period.groups))
    note = f"Each names at most {_MAX_NAMED} of its hosts and of its groups." if is_cut else None
    return listing(windows, query.limit, note=note)


READ_TOOLS = (
    list_problems,
    list_events,
    list_hosts,
    list_metrics,
    get_history,
    list_triggers,
    list_maintenance,
)
