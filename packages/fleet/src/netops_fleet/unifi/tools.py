"""The tools that only read. Each answers one question, worst first, and says how much it left out."""

import asyncio
from collections import Counter

from netops_fleet.kit import FleetError, tool
from netops_fleet.kit.listing import Limit, listing
from netops_fleet.kit.logs import newest_first, unread_part, varied_first
from netops_fleet.kit.queries import (
    AtDevices,
    AtSite,
    ClientQuery,
    DeviceQuery,
    DeviceSearch,
    EventQuery,
    SiteQuery,
)
from netops_fleet.kit.rows import present, text, whole
from netops_fleet.kit.search import devices_in_text
from netops_fleet.kit.sites import (
    client_listing,
    device_listing,
    link_listing,
    radio_listing,
    silent_note,
    site_listing,
)
from netops_fleet.kit.topology import worst_first
from netops_fleet.unifi import routes
from netops_fleet.unifi.classic import MAX_EVENTS
from netops_fleet.unifi.controller import Controller
from netops_fleet.unifi.events import event_of, telling_first
from netops_fleet.unifi.every_site import or_every_site
from netops_fleet.unifi.inventory import SiteDevices
from netops_fleet.unifi.overview import health_of, network_of
from netops_fleet.unifi.sensors import sensors_of
from netops_fleet.unifi.wireless import client_of, radios_of
from netops_fleet.unifi.wiring import links_of, ports_of
from netops_network.symptoms import worst_link_first, worst_radio_first, worst_sensor_first
from netops_types.facts import (
    Client,
    ConfiguredNetwork,
    Device,
    Event,
    Health,
    Link,
    Listing,
    Port,
    Radio,
    Site,
)
from netops_types.host_facts import Sensor

_MAX_SITES_SEARCHED = 25


class PortQuery(AtSite):
    device: str
    ports: list[int | str] | None = None
    limit: Limit = 60


async def _inventory(unifi: Controller, query: AtSite) -> SiteDevices:
    return await unifi.inventory(await unifi.site(query.site))


def _silent_note(site: SiteDevices, wanted: list[str] | None) -> str | None:
    return silent_note(sum(device.state != "online" for device in site.select(wanted)))


@tool(*routes.FOR_SITES)
async def list_sites(unifi: Controller, query: SiteQuery) -> Listing[Site]:
    """The controller's sites."""
    return site_listing(await unifi.sites(), query)


@tool(*routes.FOR_SITES, routes.HEALTH)
async def site_health(unifi: Controller, query: AtSite) -> Listing[Health]:
    """The controller's verdict on a site's internet, WAN, LAN and Wi-Fi.
    An error under vpn is common on healthy sites."""
    site = await unifi.site(query.site)
    parts = [health_of(row) for row in await (await unifi.api()).health(site)]
    return listing(parts, len(parts), site=site.name)


@tool(*routes.FOR_DEVICES)
@or_every_site(lambda device: worst_first(device, None))
async def list_devices(unifi: Controller, query: DeviceQuery) -> Listing[Device]:
    """Access points, switches and gateways, with the likeliest causes of an outage first.
    `counts` covers the whole site. `cut_off_by` names the device upstream that explains a loss.
    "disconnected" only means that the controller lost it: check its `upstream_port` with list_ports."""
    site = await _inventory(unifi, query)
    return device_listing(site.devices.values(), query, site.site.name, site.as_of)


@tool(*routes.FOR_DEVICES)
async def find_devices(unifi: Controller, query: DeviceSearch) -> Listing[Device]:
    """The devices that a text names by name, MAC, address or serial. With no site, it searches them all."""
    sites = [await unifi.site(query.site)] if query.site else await unifi.sites()
    if len(sites) > _MAX_SITES_SEARCHED:
        raise FleetError(f"There are {len(sites)} sites, too many to search. Name one.")
    devices = []
    for site in sites:  # one at a time, to spare the controller
        there = await unifi.inventory(site)
        for device in there.devices.values():
            uptime = whole(there.rows[device.name].get("uptime")) if device.state == "online" else None
            detail = present(**device.detail or {}, uptime_s=uptime)
            devices.append(device.model_copy(update={"site": site.name, "detail": detail}))
    found = devices_in_text(query.text, devices, [site.name for site in sites])
    found.sort(key=lambda device: (device.match != "exact", worst_first(device, None)))
    return listing(found, query.limit)


@tool(*routes.FOR_DEVICES)
async def list_ports(unifi: Controller, query: PortQuery) -> Listing[Port]:
    """A device's ports: link, PoE, speed, traffic, errors since boot, and the device on each."""
    site = await _inventory(unifi, query)
    device = site.device(query.device)
    ports = ports_of(device, site)
    wanted = {str(port) for port in query.ports or ()}
    found = [port for port in ports if not wanted or str(port.port) in wanted]
    note = None
    if device.state != "online":
        note = f"{device.name} is not online, so the state of its ports is unknown."
    elif missing := wanted - {str(port.port) for port in ports}:
        note = f"{device.name} reports no port {', '.join(sorted(missing))}."
    return listing(found, query.limit, note=note, **site.header)


@tool(*routes.FOR_DEVICES)
@or_every_site(worst_link_first)
async def list_uplinks(unifi: Controller, query: AtDevices) -> Listing[Link]:
    """The cable from each online device to the one above it: speed, duplex and errors at both ends.
    Unwell ones come first. `devices` matches either end."""
    site = await _inventory(unifi, query)
    names = {device.name for device in site.select(query.devices)}
    links = [link for link in links_of(site) if names & {link.device, *(link.upstream or [])[:1]}]
    return link_listing(links, query.limit, note=_silent_note(site, query.devices), **site.header)


@tool(*routes.FOR_DEVICES)
@or_every_site(worst_sensor_first)
async def list_sensors(unifi: Controller, query: AtDevices) -> Listing[Sensor]:
    """CPU, memory, storage, PoE budget and temperature, with those nearest their limit first."""
    site = await _inventory(unifi, query)
    names = [device.name for device in site.select(query.devices) if device.state == "online"]
    sensors = sorted((s for name in names for s in sensors_of(name, site.rows[name])), key=worst_sensor_first)
    return listing(sensors, query.limit, note=_silent_note(site, query.devices), **site.header)


@tool(*routes.FOR_CLIENTS)
@or_every_site(worst_radio_first)
async def list_radios(unifi: Controller, query: AtDevices) -> Listing[Radio]:
    """Each radio's airtime, retries and clients' signal, with unwell ones first.
    Airtime that is not the radio's own comes from neighbours or interference."""
    site = await _inventory(unifi, query)
    names = {device.name for device in site.select(query.devices)}
    try:
        clients, gaps = await unifi.clients(site.site), None
    except FleetError as error:
        clients, gaps = [], [f"Clients' signal is unknown. {error}"]
    radios = [radio for radio in radios_of(site, clients) if names & {radio.device, *(radio.upstream or [])}]
    return radio_listing(
        radios, query.limit, note=_silent_note(site, query.devices), gaps=gaps, **site.header
    )


@tool(*routes.FOR_CLIENTS)
@or_every_site(lambda client: client.signal_dbm or 0)
async def list_clients(unifi: Controller, query: ClientQuery) -> Listing[Client]:
    """Connected clients, weakest signal first."""
    site = await _inventory(unifi, query)
    clients = [client_of(row, site) for row in await unifi.clients(site.site)]
    if query.devices:
        names = {device.name for device in site.select(query.devices)}
        clients = [client for client in clients if client.device in names]
    return client_listing(clients, query, **site.header)


@tool(*routes.FOR_SITES, routes.NETWORKS, routes.WLANS, routes.V1_NETWORKS, routes.V1_WLANS)
async def list_networks(unifi: Controller, query: AtSite) -> Listing[ConfiguredNetwork]:
    """A site's SSIDs, and its wired networks with their VLANs and subnets. Never their keys."""
    site, api = await unifi.site(query.site), await unifi.api()
    wlans, wired = await asyncio.gather(api.wlans(site), api.networks(site))
    by_id = {id: row for row in wired if (id := text(row.get("_id")))}
    networks = [network_of(row, "wireless", by_id.get(str(row.get("networkconf_id")), row)) for row in wlans]
    networks += [network_of(row, "wired", row) for row in wired]
    return listing(networks, 200, site=site.name)


@tool(*routes.FOR_DEVICES, routes.EVENTS, routes.SYSTEM_LOG)
@or_every_site(newest_first)
async def list_events(unifi: Controller, query: EventQuery) -> Listing[Event]:
    """What happened in a window of time: changes, losses, restarts, other notices, then clients coming and going."""
    since, until = query.window()
    site = await _inventory(unifi, query)
    names = {device.name for device in site.select(query.devices)} if query.devices else None
    read = [event_of(row, site) for row in await (await unifi.api()).events(site.site, since, until)]
    events = [
        event
        for event in read
        if event.time
        and since <= event.time <= until
        and (names is None or event.device in names)
        and (not query.kinds or event.kind in query.kinds)
    ]
    gaps = unread_part(site.site.name, read, query, is_cut=True) if len(read) >= MAX_EVENTS else None
    counts = Counter(event.kind for event in events)
    told = telling_first(events, site)
    told = varied_first(told, query.limit) if query.kinds == ["other"] else told
    return listing(told, query.limit, counts=counts, gaps=gaps or None, **site.header)


READ_TOOLS = (
    list_sites,
    site_health,
    list_devices,
    find_devices,
    list_ports,
    list_uplinks,
    list_sensors,
    list_radios,
    list_clients,
    list_networks,
    list_events,
)
