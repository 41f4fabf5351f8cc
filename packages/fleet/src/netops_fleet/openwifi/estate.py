"""Access points: what provisioning intends, joined by serial to what the gateway sees."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from netops_fleet.kit.queries import AtSite
from netops_fleet.kit.rows import Row, flag, mac, moment, present, text, total
from netops_fleet.kit.search import devices_called, unique_name
from netops_fleet.kit.sites import latest_report, site_called
from netops_fleet.openwifi import cloud
from netops_fleet.openwifi.cloud import Cloud
from netops_types.facts import Device, DeviceState, Site

PERMITS = (cloud.VENUES, cloud.INVENTORY, cloud.DEVICES)
_SERIALS_A_REQUEST = 60


@dataclass(frozen=True)
class VenueDevices:
    site: str | None
    devices: list[Device]
    gateway_rows: dict[str | None, Row]
    """By serial."""

    @property
    def as_of(self) -> datetime | None:
        return latest_report(self.devices)

    def select(self, wanted: list[str] | None) -> list[Device]:
        return devices_called(wanted, self.devices)


async def _venue_rows(openwifi: Cloud) -> list[Row]:
    openwifi.check(cloud.VENUES)
    return await openwifi.cache.directory("venues", lambda: openwifi.every(cloud.VENUES, {}))


async def venues(openwifi: Cloud) -> list[Site]:
    async def read() -> list[Site]:
        return [
            Site(name=text(row.get("name")) or row["id"], id=row["id"]) for row in await _venue_rows(openwifi)
        ]

    openwifi.check(cloud.VENUES)
    return await openwifi.cache.directory("sites", read)


async def _tags(openwifi: Cloud, site: Site | None) -> list[Row]:
    """Venues nest, as floors do in a building, and the inventory's filter does not look inside them."""
    if site is None:
        return await openwifi.every(cloud.INVENTORY, {})
    every, inside = await _venue_rows(openwifi), [site.id]
    for id in inside:
        inside += [row["id"] for row in every if row.get("parent") == id and row["id"] not in inside]
    found = await asyncio.gather(*(openwifi.every(cloud.INVENTORY, {"venue": id}) for id in inside))
    return [tag for tags in found for tag in tags]


async def estate(openwifi: Cloud, query: AtSite) -> VenueDevices:
    """One venue's, or with no site everything, also what only the gateway knows."""
    sites = await venues(openwifi)
    site = site_called(query.site, sites) if query.site else None

    async def read() -> VenueDevices:
        tags = await _tags(openwifi, site)
        seen = {row["serialNumber"]: row for row in await _gateway_rows(openwifi, tags if site else None)}
        planned = {tag["serialNumber"]: tag for tag in tags}
        labels = {serial: text(planned.get(serial, {}).get("name")) or serial for serial in planned | seen}
        uses, names = Counter(labels.values()), {venue.id: venue.name for venue in sites}
        devices = [
            _device(
                unique_name(label, mac(serial) or serial, uses[label] > 1),
                serial,
                planned.get(serial),
                seen.get(serial),
                names,
            )
            for serial, label in labels.items()
        ]
        return VenueDevices(site.name if site else None, devices, seen)

    openwifi.check(cloud.DEVICES)
    return await openwifi.cache.get(("estate", site and site.id), read)


async def _gateway_rows(openwifi: Cloud, tags: list[Row] | None) -> list[Row]:
    if tags is None:
        return await openwifi.every(cloud.DEVICES, {"deviceWithStatus": "true"})
    serials = [tag["serialNumber"] for tag in tags]
    groups = (
        ",".join(serials[at : at + _SERIALS_A_REQUEST]) for at in range(0, len(serials), _SERIALS_A_REQUEST)
    )
    asked = (openwifi.some(cloud.DEVICES, {"deviceWithStatus": "true", "select": group}) for group in groups)
    return [row for found in await asyncio.gather(*asked) for row in found]


def _device(name: str, serial: str, tag: Row | None, row: Row | None, venues: dict[str, str]) -> Device:
    states: dict[bool | None, DeviceState] = {True: "online", False: "disconnected", None: "unknown"}
    state = (
        "unadopted"
        if row is None
        else "disabled"
        if row.get("blackListed")
        else states[flag(row.get("connected"))]
    )
    row = row or {}
    return Device(
        name=name,
        state=state,
        last_seen=moment(row.get("lastContact")) or moment(row.get("lastRecordedContact")),
        kind="switch"
        if "SWITCH" in (str(row.get("deviceType")).upper(), (tag or {}).get("platform"))
        else "access_point",
        site=venues.get((tag or {}).get("venue", "")),
        mac=mac(row.get("macAddress") or serial),
        model=text(row.get("compatible") or (tag or {}).get("deviceType")),
        serial=serial,
        firmware=text(row.get("firmware")),
        clients=total(row, "associations_2G", "associations_5G", "associations_6G")
        if state == "online"
        else None,
        detail=present(
            not_in_inventory=tag is None or None,
            never_connected=not row or None,
            sanity=row.get("sanity") if state == "online" and row.get("sanity") != 100 else None,
            configuration_pending=bool(row.get("pendingConfiguration")) or None,
        ),
    )
