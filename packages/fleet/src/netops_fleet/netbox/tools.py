"""The tools, which only read. They answer as Nautobot's do."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta

from netops_fleet.kit import FleetError, listing, tool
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
from netops_fleet.netbox import api, conflicts, records, scopes
from netops_fleet.netbox.api import NetBox, NetboxTable
from netops_text.plain import some_of
from netops_types.facts import ConfiguredNetwork, Device, Listing, Port, Record, Site
from netops_types.ops_facts import Address, Change, Circuit, Conflict, Subnet
from netops_types.router_facts import Neighbor


async def _sites(netbox: NetBox) -> list[Site]:
    return list(map(records.site_of, await netbox.every(api.SITES, {})))


async def _site_id(netbox: NetBox, query: AtSite) -> int | None:
    if query.site is None:
        return None
    found = await netbox.every(api.SITES, {"slug": query.site}) or await netbox.every(api.SITES, {})
    slug = site_called(query.site, list(map(records.site_of, found))).id
    return next(int(row["id"]) for row in found if row["slug"] == slug)


async def _device_ids(netbox: NetBox, query: OfDevices) -> tuple[list[int] | None, str | None]:
    """With a note of the names that it lacks. One such name would make NetBox refuse the whole question."""
    if not query.devices:
        return None, None
    found = await netbox.with_any(api.DEVICES, "name__ie", query.devices)
    known = {str(row["name"]).casefold() for row in found}
    unknown = [name for name in query.devices if name.casefold() not in known]
    note = f"NetBox has no device spelt {some_of(unknown, 5)}." if unknown else None
    if not found:
        raise FleetError(f"{note} Try list_devices.", "not_found")
    return [row["id"] for row in found], note


async def _some(
    netbox: NetBox,
    route: NetboxTable,
    read: Callable[[Row], Record],
    query: Few,
    where: Query,
    note: str | None = None,
) -> Listing[Record]:
    found, count = await netbox.page(route, query.limit, where)
    return listing(list(map(read, found)), query.limit, count, note=note)


def _once_each(*lists: list[Row]) -> list[Row]:
    return list({row["id"]: row for found in lists for row in found}.values())


@tool(api.SITES)
async def list_sites(netbox: NetBox, query: SiteQuery) -> Listing[Site]:
    """The sites on record, and whether each is planned or active."""
    return site_listing(await _sites(netbox), query)


@tool(api.SITES, api.DEVICES)
async def list_devices(netbox: NetBox, query: DeviceQuery) -> Listing[Device]:
    """Devices on record: role, model, serial, address. `status` is what is intended, not whether it is up."""
    where = {
        "site_id": await _site_id(netbox, query),
        "name__ie": query.devices,
        "status": query.status.lower() if query.status else None,
    }
    if not query.containing:
        return await _some(netbox, api.DEVICES, records.device_of, query, where)
    # NetBox's own search also reads comments, and so could spell out a secret in one.
    searches = (
        netbox.every(api.DEVICES, {**where, key: query.containing}) for key in ("name__ic", "serial__ic")
    )
    return listing(list(map(records.device_of, _once_each(*await asyncio.gather(*searches)))), query.limit)


@tool(api.SITES, api.DEVICES, api.INTERFACES, api.ADDRESSES)
async def list_interfaces(netbox: NetBox, query: PortQuery) -> Listing[Port]:
    """Interfaces as they should be: enabled, MTU, VLANs, addresses, and whether a cable is on record."""
    devices, note = await _device_ids(netbox, query)
    where = {"site_id": await _site_id(netbox, query), "device_id": devices, "name": query.ports}
    found, count = await netbox.page(api.INTERFACES, query.limit, where)
    addressed = (row["id"] for row in found if row.get("count_ipaddresses"))
    addresses: defaultdict[int, list[str]] = defaultdict(list)
    for row in await netbox.with_any(api.ADDRESSES, "interface_id", addressed):
        addresses[dig(row, "assigned_object", "id")].append(row["address"])
    return listing(
        [records.port_of(row, addresses[row["id"]]) for row in found], query.limit, count, note=note
    )


@tool(api.SITES, api.DEVICES, api.CABLES)
async def list_cables(netbox: NetBox, query: AtDevices) -> Listing[Neighbor]:
    """Which port is cabled to which, and whether the cable is connected or only planned."""
    devices, note = await _device_ids(netbox, query)
    where = {"site_id": await _site_id(netbox, query), "device_id": devices}
    return await _some(netbox, api.CABLES, records.cable_of, query, where, note)


@tool(api.SITES, api.CIRCUITS)
async def list_circuits(netbox: NetBox, query: InSite) -> Listing[Circuit]:
    """The circuits that feed a site: provider, id and committed rate."""
    return await _some(
        netbox, api.CIRCUITS, records.circuit_of, query, {"site_id": await _site_id(netbox, query)}
    )


@tool(api.SITES, api.LOCATIONS, api.PREFIXES)
async def list_prefixes(netbox: NetBox, query: PrefixQuery) -> Listing[Subnet]:
    """A site's prefixes, or those that contain an address, with their VLANs."""
    where = {"site_id": await _site_id(netbox, query), "contains": query.containing}
    found, count = await netbox.page(api.PREFIXES, query.limit, where)
    sites = await scopes.scope_sites(netbox, found)
    return listing([records.subnet_of(row, sites.get(row["id"])) for row in found], query.limit, count)


@tool(api.DEVICES, api.ADDRESSES)
async def list_addresses(netbox: NetBox, query: AddressQuery) -> Listing[Address]:
    """Whose an address is, or which addresses a device or a prefix has."""
    devices, note = await _device_ids(netbox, query)
    where = {"address": query.address, "parent": query.within, "device_id": devices}
    return await _some(netbox, api.ADDRESSES, records.address_of, query, where, note)


@tool(api.SITES, api.LOCATIONS, api.VLANS, api.VLAN_GROUPS)
async def list_vlans(netbox: NetBox, query: VlanQuery) -> Listing[ConfiguredNetwork]:
    """A site's VLANs, or the uses of one VLAN id."""
    site, groups = await _site_id(netbox, query), await scopes.group_sites(netbox)
    if site is None:
        found, count = await netbox.page(api.VLANS, query.limit, {"vid": query.vlan})
    else:
        own_groups = (id for id, place in groups.items() if place["id"] == site)
        there = _once_each(
            await netbox.every(api.VLANS, {"site_id": site}),
            await netbox.with_any(api.VLANS, "group_id", own_groups),
        )
        found = sorted((row for row in there if query.vlan in (None, row["vid"])), key=lambda row: row["vid"])
        count = len(found)
    return listing([records.vlan_of(row, scopes.vlan_site(row, groups)) for row in found], query.limit, count)


@tool(
    api.SITES,
    api.LOCATIONS,
    api.PREFIXES,
    api.VLANS,
    api.VLAN_GROUPS,
    api.BARE_ADDRESSES,
    api.ADDRESSES,
    api.DEVICES,
)
async def find_overlaps(netbox: NetBox, query: InSite) -> Listing[Conflict]:
    """Prefixes that overlap, addresses on two devices, and VLAN ids used twice at one site."""
    sites = await _sites(netbox)
    here = None if query.site is None else {site_called(query.site, sites).id}
    addresses, prefixes, vlans = await asyncio.gather(
        conflicts.duplicate_addresses(netbox),
        conflicts.overlapping_prefixes(netbox),
        conflicts.duplicate_vlans(netbox),
    )
    return conflict_listing(addresses + prefixes + vlans, sites, here, query)


@tool(api.CHANGES)
async def list_changes(netbox: NetBox, query: ChangeQuery) -> Listing[Change]:
    """Who changed which record, and how, newest first. The window is by default the last day."""
    since, until = query.window(timedelta(days=1))
    where = {"time_after": since.isoformat(), "time_before": until.isoformat(), "q": query.containing or None}
    return await _some(netbox, api.CHANGES, records.change_of, query, where)


READ_TOOLS = (
    list_sites,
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
