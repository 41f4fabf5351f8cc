"""The event log, syslog and the alert log, which LibreNMS serves alike."""

from collections.abc import Callable
from datetime import datetime

from netops_fleet.kit import Route, listing, tool
from netops_fleet.kit.logs import chosen_events, varied_first
from netops_fleet.kit.queries import AtDevices, EventQuery, LogQuery, Windowed
from netops_fleet.kit.rows import Row, text, whole
from netops_fleet.librenms import api, records
from netops_fleet.librenms.api import LibreNms
from netops_fleet.librenms.hosts import Hosts, monitored, unpolled
from netops_types.facts import Device, Event, Listing

_MAX_LINES = 2000


class SiteLogQuery(AtDevices, LogQuery):
    pass


async def lines_of(
    librenms: LibreNms, log: tuple[Route, Route], hosts: Hosts, query: Windowed
) -> tuple[list[Row], list[str]]:
    """These devices' lines in the window, and the gap if there were too many to read."""
    since, until = map(librenms.local, query.window())
    where = {"from": since, "to": until, "limit": str(_MAX_LINES), "sortorder": "DESC"}
    found, unread = await librenms.rows_of(hosts, log, "logs", where)
    gaps = [f"{unread} more lines of LibreNMS's log were not read. Name devices, or a shorter window."]
    return [row for row in found if whole(row.get("device_id")) in hosts], gaps if unread else []


async def _events(
    librenms: LibreNms,
    log: tuple[Route, Route],
    query: EventQuery | SiteLogQuery,
    columns: tuple[str, str],
    read: Callable[[Row, Device, datetime | None, str], Event],
) -> tuple[list[Event], list[str]]:
    """`columns` are those of the time and of the message."""
    known, (time, message) = await monitored(librenms), columns
    hosts = known.meant_by(query)
    found, gaps = await lines_of(librenms, log, hosts, query)
    events = [
        read(
            row,
            hosts[int(row["device_id"])],
            librenms.time(row.get(time)),
            known.without_secrets(text(row.get(message)) or ""),
        )
        for row in found
    ]
    return events, gaps + unpolled(hosts)


@tool(api.DEVICES, *api.EVENT_LOG)
async def list_events(librenms: LibreNms, query: EventQuery) -> Listing[Event]:
    """What the poller noticed, newest first: devices that went down, came up or restarted, and ports that changed."""
    events, gaps = await _events(librenms, api.EVENT_LOG, query, ("datetime", "message"), records.event_of)
    chosen = chosen_events(
        (each for each in events if not query.kinds or each.kind in query.kinds), query, None
    )
    return listing(varied_first(chosen, query.limit), query.limit, gaps=gaps or None)


@tool(api.DEVICES, *api.SYSLOG)
async def read_syslog(librenms: LibreNms, query: SiteLogQuery) -> Listing[Event]:
    """The syslog that devices have sent to LibreNMS, newest first. It is empty if they send theirs elsewhere."""
    events, gaps = await _events(librenms, api.SYSLOG, query, ("timestamp", "msg"), records.log_line_of)
    chosen = chosen_events(events, query, query.containing)
    return listing(varied_first(chosen, query.limit), query.limit, gaps=gaps or None)
