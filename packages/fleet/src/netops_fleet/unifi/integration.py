"""The Integration API, for an API key that opens nothing else. Its replies are put in the classic shape.

It has no site health, events, airtime, signal levels or switch port of an uplink.
"""

import asyncio
import re
from collections.abc import Iterable
from datetime import datetime

from netops_fleet.kit import FleetError, Route, StatusError
from netops_fleet.kit.paging import all_pages
from netops_fleet.kit.rows import Row, dig, iso_time, number, rows, table, text, whole
from netops_fleet.unifi import routes
from netops_fleet.unifi.classic import Api
from netops_types.facts import Site

_PAGE = 200
_STATES = {
    "OFFLINE": 0,
    "ONLINE": 1,
    "PENDING_ADOPTION": 2,
    "UPDATING": 4,
    "GETTING_READY": 5,
    "CONNECTION_INTERRUPTED": 6,
    "ADOPTING": 7,
    "DELETING": 8,
    "ISOLATED": 11,
}
_TYPES = {"accessPoint": "uap", "switching": "usw"}
# Gateways list only `switching` or `accessPoint` as features, so the model has to tell. UDM-B is an extender.
_GATEWAY_MODEL = re.compile(
    r"UDM(?!-?B\b)|UDR|UDW|UCG|UXG|USG|UGW|EFG|.*\b(?:Dream|Gateway)\b", re.IGNORECASE
)
_EXPRESS_MODEL = re.compile(r"UX(?!G)|UDMA69B|.*\bExpress\b", re.IGNORECASE)
_BANDS = {2.4: "ng", 5.0: "na", 6.0: "6e"}


class IntegrationApi(Api):
    async def sites(self) -> list[Site]:
        found = await self._list(routes.V1_SITES)
        return [Site(name=text(row.get("name")) or row["id"], id=row["id"]) for row in found]

    async def health(self, site: Site) -> list[Row]:
        raise _lacks("site health")

    async def events(self, site: Site, since: datetime, until: datetime) -> list[Row]:
        raise _lacks("event log")

    async def devices(self, site: Site) -> list[Row]:
        listed = await self._list(routes.V1_DEVICES, site=site.id)
        details, statistics = [
            await asyncio.gather(*(self._about(route, site, row) for row in listed))
            for route in (routes.V1_DEVICE, routes.V1_STATISTICS)
        ]
        found = [detail | row for detail, row in zip(details, listed, strict=True)]
        macs, gateways = _macs(listed, map(_uplink, found)), _gateways(found)
        return [
            _device(row, detail, counted, macs) | ({"type": "ugw"} if row in gateways else {})
            for row, detail, counted in zip(found, details, statistics, strict=True)
        ]

    async def clients(self, site: Site) -> list[Row]:
        devices = await self._list(routes.V1_DEVICES, site=site.id)
        found = await self._list(routes.V1_CLIENTS, site=site.id)
        macs = _macs(devices, (row.get("uplinkDeviceId") for row in found))
        return [
            {
                "name": row.get("name"),
                "mac": row.get("macAddress"),
                "ip": row.get("ipAddress"),
                "is_wired": {"WIRED": True, "WIRELESS": False}.get(row.get("type", "")),  # or by VPN
                "sw_mac" if row.get("type") == "WIRED" else "ap_mac": macs.get(row.get("uplinkDeviceId")),
            }
            for row in found
        ]

    async def networks(self, site: Site) -> list[Row]:
        found = await self._list(routes.V1_NETWORKS, site=site.id)
        return [row | {"_id": row.get("id"), "vlan": row.get("vlanId")} for row in found]

    async def wlans(self, site: Site) -> list[Row]:
        return [
            row
            | {
                "security": dig(row, "securityConfiguration", "type"),
                "networkconf_id": dig(row, "network", "networkId"),
            }
            for row in await self._list(routes.V1_WLANS, site=site.id)
        ]

    async def restart(self, site: Site, device: Row) -> None:
        values = {"site": site.id, "device": _id(device)}
        await self._json(routes.V1_DEVICE_ACTION, values, body={"action": "RESTART"})

    async def power_cycle(self, site: Site, device: Row, port: int) -> None:
        values: Row = {"site": site.id, "device": _id(device), "port": port}
        await self._json(routes.V1_PORT_ACTION, values, body={"action": "POWER_CYCLE"})

    async def _list(self, route: Route, **values: str) -> list[Row]:
        async def fetch(_page: int, offset: int) -> tuple[list[Row], bool]:
            reply = await self._json(route, values, query={"offset": offset, "limit": _PAGE})
            found = self._data(reply)
            return found, offset + len(found) < (whole(reply.get("totalCount")) or 0)

        return await all_pages(fetch)

    async def _about(self, route: Route, site: Site, device: Row) -> Row:
        if not device.get("id"):
            return {}
        try:
            return await self._json(route, {"site": site.id, "device": device["id"]})
        except StatusError as error:
            if error.status not in (400, 404):  # a device that is offline may have no details
                raise
            return {}


def _lacks(what: str) -> FleetError:
    return FleetError(
        f"This API key opens only the Integration API, which has no {what}. "
        "UNIFI_USERNAME and UNIFI_PASSWORD open it."
    )


def _id(device: Row) -> str:
    if not (id := text(device.get("_id"))):
        raise FleetError("The Integration API gives this device no id, so it cannot be told anything.")
    return id


def _uplink(device: Row) -> str | None:
    return text(dig(device, "uplink", "deviceId"))


def _macs(devices: list[Row], referred_to: Iterable[str | None]) -> dict[object, object]:
    """By id. A gateway may be listed without its own, which is then the one that belongs to no device."""
    macs: dict[object, object] = {row["id"]: row.get("macAddress") for row in devices if row.get("id")}
    unknown = {id for id in referred_to if id and id not in macs}
    lacking = [row for row in devices if not row.get("id")]
    if len(unknown) == len(lacking) == 1:
        macs[unknown.pop()] = lacking[0].get("macAddress")
    return macs


def _gateways(devices: list[Row]) -> list[Row]:
    """An Express is the gateway only at the top of a site that has no other. Elsewhere it is an access point."""
    sure, either = [], []
    for row in devices:
        model, features = text(row.get("model")) or "", row.get("features") or ()
        if _EXPRESS_MODEL.match(model):
            either += [] if _uplink(row) else [row]
        elif "gateway" in features or _GATEWAY_MODEL.match(model):
            sure += [] if "accessPoint" in features and _uplink(row) else [row]
    # One that is offline may only have forgotten its uplink, unless others hang from it or all are out.
    online = [row for row in devices if row.get("state") == "ONLINE"]
    if any(row in online for row in sure):
        sure = [row for row in sure if row in online or "accessPoint" not in (row.get("features") or ())]
    above = set(filter(None, map(_uplink, devices)))
    either = [row for row in either if row in online or row.get("id") in above or not online]
    return sure or sorted(either, key=lambda row: (row not in online, row.get("id") not in above))[:1]


def _device(row: Row, detail: Row, statistics: Row, macs: dict[object, object]) -> Row:
    # The list gives features and interfaces as words, and the detail gives them as objects.
    features, interfaces = row.get("features") or (), table(detail.get("interfaces"))
    heard = iso_time(statistics.get("lastHeartbeatAt"))
    retries = {
        number(radio.get("frequencyGHz")): radio.get("txRetriesPct")
        for radio in rows(table(statistics.get("interfaces")).get("radios"))
    }
    return {
        "_id": row.get("id"),
        "name": row.get("name"),
        "mac": row.get("macAddress"),
        "ip": row.get("ipAddress"),
        "model": row.get("model"),
        "version": row.get("firmwareVersion"),
        "type": next((kind for feature, kind in _TYPES.items() if feature in features), None),
        "state": _STATES.get(row.get("state", "")),
        "last_seen": heard and heard.timestamp(),
        "system-stats": {
            "cpu": statistics.get("cpuUtilizationPct"),
            "mem": statistics.get("memoryUtilizationPct"),
        },
        "last_uplink": {"uplink_mac": macs.get(_uplink(row))},
        "port_table": [
            {
                "port_idx": port.get("idx"),
                "up": {"UP": True, "DOWN": False}.get(port.get("state", "")),
                "speed": port.get("speedMbps"),
                "max_speed": port.get("maxSpeedMbps"),
                "port_poe": "poe" in port,
                "poe_mode": "auto" if table(port.get("poe")).get("enabled") else "off",
            }
            for port in rows(interfaces.get("ports"))
        ],
        "radio_table_stats": [
            {
                "radio": _BANDS.get(number(radio.get("frequencyGHz")) or 0),
                "channel": radio.get("channel"),
                "tx_retries_pct": retries.get(number(radio.get("frequencyGHz"))),
            }
            for radio in rows(interfaces.get("radios"))
        ],
    }
