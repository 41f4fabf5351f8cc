"""Alerts. LibreNMS has one for each rule and device, and raises none during maintenance."""

import asyncio
from collections import Counter
from datetime import datetime

from netops_fleet.kit import listing, tool
from netops_fleet.kit.queries import AtDevices
from netops_fleet.kit.rows import Row, text, whole
from netops_fleet.librenms import api
from netops_fleet.librenms.api import LibreNms
from netops_fleet.librenms.hosts import Hosts, having, monitored, unpolled
from netops_fleet.librenms.logs import SiteLogQuery, lines_of
from netops_types.facts import Listing
from netops_types.ops_facts import Alert, Severity

_RAISED, _ACKNOWLEDGED = 1, 2
# Unasked, it lists only the first of these, and not those that are acknowledged, worse, better or changed.
_OPEN = "1,2,3,4,5"
# The gravest first.
_SEVERITIES: dict[str, Severity] = {"critical": "high", "warning": "warning", "ok": "info"}
_LINES_SEARCHED = 200
Key = tuple[int, int]


class AlertQuery(AtDevices):
    containing: str | None = None
    """Part of the rule's name."""


def _key(row: Row) -> Key:
    return int(row["device_id"]), int(row["rule_id"])


async def _rules_and_open(librenms: LibreNms, hosts: Hosts) -> tuple[dict[int, Row], dict[Key, Row]]:
    """An alert may stay open in the table after its rule or its device has been disabled."""
    (listed, _), (alerts, _) = await asyncio.gather(
        librenms.rows(api.RULES, "rules"), librenms.rows(api.ALERTS, "alerts", {"state": _OPEN})
    )
    rules, watched = (
        {int(row["id"]): row for row in listed},
        having(hosts, "online", "disconnected", "unknown"),
    )
    disabled = {id for id, rule in rules.items() if whole(rule.get("disabled"))}
    keyed = ((_key(row), row) for row in alerts)
    return rules, {
        (host, rule): row for (host, rule), row in keyed if host in watched and rule not in disabled
    }


def _alert(row: Row, hosts: Hosts, rules: dict[int, Row], started: datetime | None, now: Row | None) -> Alert:
    """`now` is its row among the open alerts."""
    host, id = _key(row)
    rule = rules.get(id, {})
    return Alert(
        name=text(rule.get("name")) or f"Rule {id}",
        device=hosts[host].name,
        active=now is not None,
        started=started,
        severity=_SEVERITIES.get(str(rule.get("severity"))),
        acknowledged=whole(now.get("state")) == _ACKNOWLEDGED if now else None,
        id=text(now["id"]) if now else None,
    )


def _is_wanted(alert: Alert, query: AlertQuery | SiteLogQuery) -> bool:
    return (query.containing or "").casefold() in alert.name.casefold()


async def _last_raised(librenms: LibreNms, hosts: set[int]) -> dict[Key, datetime | None]:
    where = {"limit": str(_LINES_SEARCHED), "sortorder": "DESC"}
    answers = await asyncio.gather(*(librenms.rows(api.ALERT_LOG[0], "logs", where, id) for id in hosts))
    raised = (row for found, _ in answers for row in found if whole(row.get("state")) == _RAISED)
    return {
        _key(row): librenms.time(row.get("time_logged"))
        for row in sorted(raised, key=lambda row: int(row["id"]))
    }


@tool(api.DEVICES, api.RULES, api.ALERTS, api.ALERT_LOG[0])
async def list_alerts(librenms: LibreNms, query: AlertQuery) -> Listing[Alert]:
    """Alerts that are open now, also those that are acknowledged, gravest and newest first."""
    hosts = (await monitored(librenms)).meant_by(query)
    rules, are_open = await _rules_and_open(librenms, hosts)
    every = (
        (row, _alert(row, hosts, rules, librenms.time(row.get("timestamp")), row))
        for row in are_open.values()
    )
    found, grades = [pair for pair in every if _is_wanted(pair[1], query)], [*_SEVERITIES.values(), None]
    found.sort(key=lambda pair: grades.index(pair[1].severity))  # they come newest first
    # An alert's own time is that of its last change of state. Last week's would pass for new.
    changed = [
        (_key(row), alert) for row, alert in found[: query.limit] if whole(row.get("state")) != _RAISED
    ]
    raised = await _last_raised(librenms, {host for (host, _), _ in changed})
    for key, alert in changed:
        alert.started = raised.get(key)
    counts = Counter(alert.severity or "unclassified" for _, alert in found)
    return listing([alert for _, alert in found], query.limit, counts=counts, gaps=unpolled(hosts) or None)


@tool(api.DEVICES, api.RULES, api.ALERTS, *api.ALERT_LOG)
async def list_alert_history(librenms: LibreNms, query: SiteLogQuery) -> Listing[Alert]:
    """Alerts that began in a window, also those since cleared. Each comes once, the most repeated first."""
    hosts = (await monitored(librenms)).meant_by(query)
    (rules, are_open), (lines, gaps) = await asyncio.gather(
        _rules_and_open(librenms, hosts), lines_of(librenms, api.ALERT_LOG, hosts, query)
    )
    raised = sorted(
        (row for row in lines if whole(row.get("state")) == _RAISED), key=lambda row: -int(row["id"])
    )
    latest, found = {_key(row): row for row in reversed(raised)}, []
    for key, count in Counter(map(_key, raised)).most_common():
        alert = _alert(
            latest[key], hosts, rules, librenms.time(latest[key].get("time_logged")), are_open.get(key)
        )
        alert.repeats = count if count > 1 else None
        if _is_wanted(alert, query):
            found.append(alert)
    counts = {"events": sum(alert.repeats or 1 for alert in found)}
    return listing(found, query.limit, counts=counts, gaps=gaps + unpolled(hosts) or None)
