"""The controller's own API: the one that its web page uses, and the only one that tells everything."""

import math
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from netops_fleet.kit import FleetError, Http, Route, StatusError
from netops_fleet.kit.paging import all_pages
from netops_fleet.kit.rows import Row, table, text, whole
from netops_fleet.unifi import routes
from netops_fleet.unifi.session import UnifiSession
from netops_types.facts import Site

MAX_EVENTS = 3000
_LOG_PAGE = 500


# A device is 9 to 45 kB, secrets included. Dropping the rest while parsing keeps a large site small.
_KEPT = frozenset(
    """meta rc msg data _id name hostname mac ip model serial version type state adopted disabled last_seen
    disconnected_at num_sta upgrade_to_firmware uplink last_uplink uplink_mac uplink_remote_port
    downlink_table port_table last_connection port_idx ifname media up enable forward is_uplink speed
    max_speed full_duplex rx_errors tx_errors rx_packets tx_packets rx_bytes-r port_poe poe_mode poe_power
    radio_table_stats radio channel cu_total cu_self_rx cu_self_tx tx_retries tx_retries_pct
    device_mode_override is_wired ap_mac sw_mac sw_port essid signal vlan satisfaction inform_url
    system-stats cpu mem total_max_power general_temperature overheating temperatures value storage size used
    """.split()  # noqa: SIM905
)


def slim(row: Row) -> Row:
    return {key: value for key, value in row.items() if key in _KEPT}


class Api:
    """What both of the controller's APIs need: a login, one tool's routes, and JSON."""

    def __init__(self, session: UnifiSession, http: Http) -> None:
        self._session = session
        self._http = http

    async def _json(
        self,
        route: Route,
        values: Mapping[str, str | int],
        keep: Callable[[Row], Row] | None = None,
        **request: Any,
    ) -> Row:
        reply = await self._session.send(self._http, route, values, **request)
        return table(reply.json(keep)) if reply.content or not route.writes else {}

    def _data(self, reply: Row) -> list[Row]:
        meta = table(reply.get("meta"))
        if meta.get("rc") == "error":
            raise FleetError(
                f"The controller refused the request: {text(meta.get('msg')) or 'no reason given'}."
            )
        if not isinstance(reply.get("data"), list):
            raise FleetError(f"{self._http.url} sent no list of data. Is UNIFI_URL a UniFi controller?")
        return list(map(table, reply["data"]))  # what is no row then counts as one that says nothing


class ClassicApi(Api):
    async def sites(self) -> list[Site]:
        found = self._data(await self._json(routes.SITES, {}))
        return [Site(name=text(row.get("desc")) or row["name"], id=row["name"]) for row in found]

    async def health(self, site: Site) -> list[Row]:
        return self._data(await self._json(routes.HEALTH, {"site": site.id}))

    async def devices(self, site: Site) -> list[Row]:
        return self._data(await self._json(routes.DEVICES, {"site": site.id}, slim))

    async def clients(self, site: Site) -> list[Row]:
        return self._data(await self._json(routes.CLIENTS, {"site": site.id}, slim))

    async def networks(self, site: Site) -> list[Row]:
        return self._data(await self._json(routes.NETWORKS, {"site": site.id}))

    async def wlans(self, site: Site) -> list[Row]:
        return self._data(await self._json(routes.WLANS, {"site": site.id}))

    async def events(self, site: Site, since: datetime, until: datetime) -> list[Row]:
        """The newest MAX_EVENTS at most. Some may lie outside the window."""
        hours = max(1, math.ceil((datetime.now(UTC) - since).total_seconds() / 3600))
        query = {"within": hours, "_limit": MAX_EVENTS, "_sort": "-time"}
        try:
            return self._data(await self._json(routes.EVENTS, {"site": site.id}, query=query))
        except StatusError as error:
            if error.status not in (400, 404):  # Network 10 has only the system log
                raise

        async def fetch(page: int, offset: int) -> tuple[list[Row], bool]:
            window = {
                "timestampFrom": int(since.timestamp() * 1000),
                "timestampTo": int(until.timestamp() * 1000),
            }
            body = window | {"pageNumber": page, "pageSize": _LOG_PAGE}
            reply = await self._json(routes.SYSTEM_LOG, {"site": site.id}, body=body)
            found = self._data(reply)
            pages = whole(reply.get("total_page_count"))
            more = len(found) == _LOG_PAGE if pages is None else page + 1 < pages
            return found, more and offset + len(found) < MAX_EVENTS

        return await all_pages(fetch)

    async def restart(self, site: Site, device: Row) -> None:
        # A hard restart of a switch also cuts the power on its ports.
        await self._command(site, {"cmd": "restart", "mac": device["mac"], "reboot_type": "soft"})

    async def power_cycle(self, site: Site, device: Row, port: int) -> None:
        await self._command(site, {"cmd": "power-cycle", "mac": device["mac"], "port_idx": port})

    async def _command(self, site: Site, body: Row) -> None:
        self._data(await self._json(routes.COMMAND, {"site": site.id}, body=body))
