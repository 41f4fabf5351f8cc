"""LibreNMS's REST API. Some of its GETs act, such as `devices/ID/discover`, and none of those is listed here.

A device is only ever named by its id: for a host name that it does not know, LibreNMS gives everybody's rows.
"""

import asyncio
from collections.abc import Collection
from datetime import datetime
from zoneinfo import ZoneInfo

from netops_fleet.kit import Environment, FleetError, Http, Route, StatusError
from netops_fleet.kit.cache import BriefCache
from netops_fleet.kit.http import Query, url_without
from netops_fleet.kit.rows import Row, data_rows, iso_time, table, whole

# For more devices than these, one request for everybody's rows is cheaper than one for each.
_MAX_ASKED_SINGLY = 30


def _route(path: str, *query: str) -> Route:
    return Route("GET", f"/api/v0/{path}", query)


def _log(name: str) -> tuple[Route, Route]:
    keys = ("from", "to", "limit", "sortorder")
    return _route(f"logs/{name}/{{id}}", *keys), _route(f"logs/{name}", *keys)


DEVICES, SENSORS, ALERTS, RULES = (
    _route("devices"),
    _route("resources/sensors"),
    _route("alerts", "state"),
    _route("rules"),
)
# For one device, and for all.
PORTS = _route("devices/{id}/ports", "columns"), _route("ports", "columns")
LINKS = _route("devices/{id}/links"), _route("resources/links")
EVENT_LOG, SYSLOG, ALERT_LOG = map(_log, ("eventlog", "syslog", "alertlog"))


class LibreNms(Http):
    def __init__(self, environment: Environment) -> None:
        zone = environment.get("TIMEZONE")
        try:
            self._zone = ZoneInfo(zone.strip()) if zone else None
        except (KeyError, OSError, ValueError):
            raise FleetError("LIBRENMS_TIMEZONE is no time zone. Write it as Europe/Berlin.") from None
        self.cache = BriefCache(environment.seconds("CACHE_S", default=5))
        self.stale_s = environment.seconds("STALE_S", default=900)
        headers = {"X-Auth-Token": environment.require("TOKEN").strip(), "Accept": "application/json"}
        super().__init__(
            environment,
            url=url_without(environment, "/api/v0"),
            headers=headers,
            credentials="LIBRENMS_TOKEN",
        )

    def time(self, value: object) -> datetime | None:
        """Most of its times are local, and name no zone."""
        return iso_time(value, self._zone)

    def local(self, time: datetime) -> str:
        return f"{time.astimezone(self._zone):%Y-%m-%d %H:%M:%S}"

    async def rows(
        self, route: Route, key: str, query: Query | None = None, id: int | None = None
    ) -> tuple[list[Row], int]:
        """The list under that key, and how many more rows a log has."""
        try:
            reply = table((await self.send(route, {"id": id} if id else None, query=query)).json())
        except StatusError as error:
            if error.status == 404 and f"{key} do not exist" in error.body.lower():  # its empty list
                return [], 0
            raise
        found = data_rows(reply.get(key), self.url)
        return found, max(0, (whole(reply.get("total")) or 0) - len(found))

    async def rows_of(
        self, ids: Collection[int], routes: tuple[Route, Route], key: str, query: Query | None = None
    ) -> tuple[list[Row], int]:
        """As `rows`, for these devices. Others' rows may come with them."""
        of_one, of_all = routes
        if len(ids) > _MAX_ASKED_SINGLY:
            return await self.rows(of_all, key, query)
        answers = await asyncio.gather(*(self.rows(of_one, key, query, id) for id in ids))
        return [row for found, _ in answers for row in found], sum(unread for _, unread in answers)
