"""The tools that only read. Nautobot filters and counts, so a lookup costs the same at any size."""

import asyncio
from collections.abc import Callable
from datetime import timedelta

from netops_fleet.kit import FleetError, Route, listing, tool
from netops_fleet.kit.conflicts import conflict_listing
from netops_fleet.kit.http import Query
from netops_fleet.kit.queries import AtDevices, AtSite, Few, OfDevices, SiteQuery
from netops_fleet.kit.rows import Row, dig
from netops_fleet.kit.sites import site_called, site_listing
from netops_fleet.kit.source_of_truth import (
    AddressQuery,
    ChangeQuery,
    DeviceQuery,
    InSite,
    PortQuery,
    PrefixQuery,
    VlanQuery,
)
from netops_fleet.nautobot import api, conflicts, records
from netops_fleet.nautobot.api import Nautobot
from netops_text.plain import some_of
from netops_types.facts import ConfiguredNetwork, Device, Listing, Port, Record, Site
from netops_types.ops_facts import Address, Change, Circuit, Conflict, Subnet
from netops_types.router_facts import Neighbor

_MAX_DIFFERENCES = 10


async def locations(nautobot: Nautobot, depth: int = 0) -> list[Site]:
    return list(map(records.site_of, await nautobot.every(api.LOCATIONS, {}, depth=depth)))


async def _location(nautobot: Nautobot, query: AtSite) -> str | None:
    if query.site is None:
        return None
    found, count = await nautobot.page(api.LOCATIONS, 2, {"name__ie": query.site}, depth=0)
    if count == 1:
        return str(found[0]["id"])
    return site_called(
        query.site, await nautobot.cache.directory("locations", lambda: locations(nautobot))
    ).id


async def _inside(nautobot: Nautobot, query: AtSite) -> list[Row] | None:
    """The site and the locations in it. Not every filter looks inside a location by itself."""
    id = await _location(nautobot, query)
    return await nautobot.every(api.LOCATIONS, {"subtree": id}, depth=0) if id else None


async def _with_devices(nautobot: Nautobot, query: AtSite) -> list[str] | None:
    """The ids of those that hold a device. Never an empty list, which would filter nothing."""
    inside = await _inside(nautobot, query)
    if inside is None:
        return None
    return [row["id"] for row in inside if row.get("device_count") != 0] or [inside[0]["id"]]


async def _check_names(nautobot: Nautobot, query: OfDevices, answer: Listing[Record]) -> Listing[Record]:
    """These filters take a misspelt name, and find nothing."""
    if query.devices and not answer.total:
        known = {row["name"] for row in await nautobot.every(api.DEVICES, {"name": query.devices}, depth=0)}
        if unknown := [name for name in query.devices if name not in known]:
            raise FleetError(
                f"Nautobot has no device spelt {some_of(unknown, 5)}. Try list_devices.", "not_found"
            )
    return answer


async def _some(
    nautobot: Nautobot, route: Route, read: Callable[[Row], Record], query: Few, where: Query, depth: int = 1
) -> Listing[Record]:
    found, count = await nautobot.page(route, query.limit, where, depth=depth)
    return listing(list(map(read, found)), query.limit, count)


@tool(api.LOCATIONS)
async def list_locations(nautobot: Nautobot, query: SiteQuery) -> Listing[Site]:
    """The sites on record, and whether each is planned or active."""
    return site_listing(await locations(nautobot, depth=1), query)


@tool(api.LOCATIONS, api.DEVICES)
async def list_devices(nautobot: Nautobot, query: DeviceQuery) -> Listing[Device]:
    """Devices on record: role, model, serial, address. `status` is what is intended, not whether it is up."""
    where = {
        "location": await _location(nautobot, query),
        "name__ie": query.devices,
        "q": query.containing,
        "status": query.status,
    }
    return await _some(nautobot, api.DEVICES, records.device_of, query, where)


@tool(api.LOCATIONS, api.INTERFACES)
async def list_interfaces(nautobot: Nautobot, query: PortQuery) -> Listing[Port]:
    """Interfaces as they should be: enabled, MTU, VLANs, addresses, and whether a cable is on record."""
    where = {"location": await _with_devices(nautobot, query), "device": query.devices, "name": query.ports}
    asked = query.devices[0] if query.devices and len(query.devices) == 1 else None
    return await _some(nautobot, api.INTERFACES, lambda row: records.port_of(row, asked), query, where)


@tool(api.LOCATIONS, api.CABLES, api.DEVICES)
async def list_cables(nautobot: Nautobot, query: AtDevices) -> Listing[Neighbor]:
    """Which port is cabled to which, and whether the cable is connected or only planned."""
    where = {"location_id": await _with_devices(nautobot, query), "device": query.devices}
    cables = await _some(nautobot, api.CABLES, records.cable_of, query, where, depth=2)
    return await _check_names(nautobot, query, cables)


@tool(api.LOCATIONS, api.CIRCUITS)
async def list_circuits(nautobot: Nautobot, query: InSite) -> Listing[Circuit]:
    """The circuits that feed a site: provider, id and committed rate."""
    return await _some(
        nautobot,
        api.CIRCUITS,
        records.circuit_of,
        query,
        {"location": await _location(nautobot, query)},
        depth=2,
    )


@tool(api.LOCATIONS, api.PREFIXES)
async def list_prefixes(nautobot: Nautobot, query: PrefixQuery) -> Listing[Subnet]:
    """A site's prefixes, or those that contain an address, with their VLANs."""
    where = {"locations": await _location(nautobot, query), "contains": query.containing}
    return await _some(nautobot, api.PREFIXES, records.subnet_of, query, where)


@tool(api.ADDRESSES, api.DEVICES)
async def list_addresses(nautobot: Nautobot, query: AddressQuery) -> Listing[Address]:
    """Whose an address is, or which addresses a device or a prefix has."""
    where = {"address": query.address, "prefix": query.within, "device": query.devices}
    addresses = await _some(nautobot, api.ADDRESSES, records.address_of, query, where, depth=2)
    return await _check_names(nautobot, query, addresses)


@tool(api.LOCATIONS, api.VLANS)
async def list_vlans(nautobot: Nautobot, query: VlanQuery) -> Listing[ConfiguredNetwork]:
    """A site's VLANs, or the uses of one VLAN id."""
    where = {"locations": await _location(nautobot, query), "vid": query.vlan}
    return await _some(nautobot, api.VLANS, records.vlan_of, query, where)


@tool(api.LOCATIONS, api.PREFIXES, api.VLANS, api.ASSIGNMENTS, api.ADDRESSES)
async def find_overlaps(nautobot: Nautobot, query: InSite) -> Listing[Conflict]:
    """Prefixes that overlap, addresses on two devices, and VLAN ids used twice at one site."""
    sites, inside = await locations(nautobot), await _inside(nautobot, query)
    # Their own order has ties, so pages could repeat a row, which would then conflict with itself.
    prefixes, vlans, assignments = await asyncio.gather(
        *(
            nautobot.every(route, {"sort": "id"}, depth=0)
            for route in (api.PREFIXES, api.VLANS, api.ASSIGNMENTS)
        )
    )
    shared = await nautobot.with_ids(api.ADDRESSES, conflicts.shared_addresses(assignments), depth=2)
    found = [
        *filter(None, map(conflicts.duplicate_address, shared)),
        *conflicts.overlapping_prefixes(prefixes),
        *conflicts.duplicate_vlans(vlans),
    ]
    here = None if inside is None else {row["id"] for row in inside}
    return conflict_listing(found, sites, here, query)


@tool(api.CHANGES, api.DEVICES)
async def list_changes(nautobot: Nautobot, query: ChangeQuery) -> Listing[Change]:
    """Who changed which record, and how, newest first. The first ten show old and new values.
    The window is by default the last day."""
    since, until = query.window(timedelta(days=1))
    where = {"time__gte": since.isoformat(), "time__lte": until.isoformat(), "q": query.containing}
    found, count = await nautobot.page(api.CHANGES, query.limit, where, depth=0)

    async def earlier(row: Row, at: int) -> Row | None:
        if dig(row, "action", "value") != "update" or at >= _MAX_DIFFERENCES:
            return None
        where = {"changed_object_id": row["changed_object_id"], "time__lt": row["time"]}
        return next(iter((await nautobot.page(api.CHANGES, 1, where, depth=0))[0]), None)

    before = await asyncio.gather(*(earlier(row, at) for at, row in enumerate(found)))
    ids = sorted(
        {row["related_object_id"] for row in found if row.get("related_object_type") == "dcim.device"}
    )
    owners = {row["id"]: row.get("name") for row in await nautobot.with_ids(api.DEVICES, ids, depth=0)}
    changes = [
        records.change_of(row, old, owners.get(row.get("related_object_id")))
        for row, old in zip(found, before, strict=True)
    ]
    return listing(changes, query.limit, count)


READ_TOOLS = (
    list_locations,
    list_devices,
    list_interfaces,
    list_cables,
    list_circuits,
    list_prefixes,
    list_addresses,
    list_vlans,
    find_overlaps,
    list_changes,
)
