"""The tools that only read."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

from netops_fleet.kit import FleetError, listing, tool
from netops_fleet.kit.logs import chosen_events, newest_first, varied_first
from netops_fleet.kit.many import ask_each
from netops_fleet.kit.queries import (
    AtDevices,
    ClientQuery,
    DeviceQuery,
    DeviceSearch,
    LogQuery,
    SiteQuery,
    Windowed,
)
from netops_fleet.kit.rows import Row, moment, table, text, whole
from netops_fleet.kit.search import devices_in_text
from netops_fleet.kit.sites import (
    client_listing,
    device_listing,
    link_listing,
    radio_listing,
    silent_note,
    site_listing,
)
from netops_fleet.openwifi import cloud, records, state
from netops_fleet.openwifi.cloud import Cloud
from netops_fleet.openwifi.estate import PERMITS, estate, venues
from netops_network.symptoms import worst_sensor_first
from netops_types.facts import (
    Client,
    ConfiguredNetwork,
    Device,
    Event,
    Health,
    Link,
    Listing,
    Radio,
    Record,
    Site,
)
from netops_types.host_facts import Sensor
from netops_types.ops_facts import Certificate, Change, Firmware

# State, logs and commands take a request for each access point.
_MAX_ASKED = 150
_MAX_CARRIERS = 20


class DeviceLogQuery(AtDevices, LogQuery):
    pass


class CommandQuery(AtDevices, Windowed):
    pass


async def _ask_devices(
    openwifi: Cloud,
    query: AtDevices,
    ask: Callable[[Device], Awaitable[Iterable[Record]]],
    *,
    online_only: bool,
) -> tuple[list[Record], dict[str, Any]]:
    """What the query's access points gave, and the listing's header."""
    found = await estate(openwifi, query)
    selected = found.select(query.devices)
    devices = [
        d for d in selected if d.state == "online" or (not online_only and d.serial in found.gateway_rows)
    ]
    devices.sort(key=lambda device: (device.state == "online", -(device.clients or 0)))
    answers, missing = await ask_each({d.name: d for d in devices[:_MAX_ASKED]}, ask, openwifi.environment)
    if len(devices) > _MAX_ASKED:
        missing["gaps"] = [
            *(missing["gaps"] or []),
            f"Only {_MAX_ASKED} of {len(devices)} devices were asked. Name a site or devices.",
        ]
    note = silent_note(len(selected) - len(devices))
    return answers, {"site": found.site, "as_of": found.as_of, "note": note, **missing}


async def _states(openwifi: Cloud, device: Device) -> list[Row]:
    """The last two state messages, newest first."""

    async def read() -> list[Row]:
        found = await openwifi.some(
            cloud.STATISTICS, {"newest": "true", "limit": 2}, serial=device.serial or ""
        )
        found.sort(key=lambda row: -(whole(row.get("recorded")) or 0))
        if not found:
            raise FleetError("It has sent no statistics.")
        return [state.document(row.get("data")) for row in found]

    openwifi.check(cloud.STATISTICS)
    return await openwifi.cache.get(("states", device.serial), read)


@tool(cloud.VENUES)
async def list_venues(openwifi: Cloud, query: SiteQuery) -> Listing[Site]:
    """The venues, which other tools call sites."""
    return site_listing(await venues(openwifi), query)


@tool(*PERMITS)
async def list_devices(openwifi: Cloud, query: DeviceQuery) -> Listing[Device]:
    """Access points, with lost ones first. `unadopted` is in the inventory but has never connected.
    "disconnected" only means that the gateway lost it. With no site, `counts` covers every venue."""
    found = await estate(openwifi, query)
    return device_listing(found.devices, query, found.site, found.as_of)


@tool(*PERMITS)
async def find_devices(openwifi: Cloud, query: DeviceSearch) -> Listing[Device]:
    """The access points that a text names by name, MAC or serial, and their venues."""
    found = await estate(openwifi, query)
    sites = {device.site for device in found.devices if device.site}
    return listing(devices_in_text(query.text, found.devices, sites), query.limit)


@tool(*PERMITS, cloud.STATISTICS)
async def list_radios(openwifi: Cloud, query: AtDevices) -> Listing[Radio]:
    """Each radio's airtime between its last two reports, retries and clients' signal. Unwell ones come first."""

    async def ask(device: Device) -> Iterable[Radio]:
        latest, *earlier = await _states(openwifi, device)
        return state.radios_of(device.name, latest, earlier[0] if earlier else None)

    radios, header = await _ask_devices(openwifi, query, ask, online_only=True)
    return radio_listing(radios, query.limit, **header)


@tool(*PERMITS, cloud.STATISTICS)
async def list_uplinks(openwifi: Cloud, query: AtDevices) -> Listing[Link]:
    """The speed and duplex of each access point's wired port. Unwell ones come first."""

    async def ask(device: Device) -> Iterable[Link]:
        return state.uplink_of(device.name, (await _states(openwifi, device))[0])

    links, header = await _ask_devices(openwifi, query, ask, online_only=True)
    return link_listing(links, query.limit, **header)


@tool(*PERMITS, cloud.STATISTICS)
async def list_clients(openwifi: Cloud, query: ClientQuery) -> Listing[Client]:
    """Connected clients, weakest signal first."""

    async def ask(device: Device) -> Iterable[Client]:
        return state.clients_of(device.name, (await _states(openwifi, device))[0])

    clients, header = await _ask_devices(openwifi, query, ask, online_only=True)
    return client_listing(clients, query, **header)


@tool(*PERMITS, cloud.STATISTICS)
async def list_sensors(openwifi: Cloud, query: AtDevices) -> Listing[Sensor]:
    """Each access point's CPU and memory, fullest first."""

    async def ask(device: Device) -> Iterable[Sensor]:
        return state.sensors_of(device.name, (await _states(openwifi, device))[0])

    sensors, header = await _ask_devices(openwifi, query, ask, online_only=True)
    return listing(sorted(sensors, key=worst_sensor_first), query.limit, **header)


@tool(*PERMITS, cloud.HEALTH_CHECKS)
async def list_health(openwifi: Cloud, query: AtDevices) -> Listing[Health]:
    """Each access point's latest self-test, from 0 (dead) to 100, with what failed: DHCP, DNS, a radio."""

    async def ask(device: Device) -> list[Health]:
        checks = await openwifi.some(
            cloud.HEALTH_CHECKS, {"newest": "true", "limit": 1}, serial=device.serial or ""
        )
        latest = max(checks, key=lambda row: whole(row.get("recorded")) or 0, default={})
        return [state.health_of(device.name, latest)]

    parts, header = await _ask_devices(openwifi, query, ask, online_only=True)
    parts.sort(key=lambda part: (part.status == "ok", part.status != "error"))
    return listing(parts, query.limit, counts=Counter(part.status or "unknown" for part in parts), **header)


@tool(*PERMITS, cloud.LOGS)
async def read_log(openwifi: Cloud, query: DeviceLogQuery) -> Listing[Event]:
    """Access points' logs for a window of time, newest first."""
    since, until = query.window()

    async def ask(device: Device) -> list[Event]:
        window = {"startDate": int(since.timestamp()), "endDate": int(until.timestamp())}
        return [
            records.event_of(device.name, row)
            for kind in records.LOG_TYPES
            for row in await openwifi.every(
                cloud.LOGS, window | {"logType": kind}, serial=device.serial or ""
            )
        ]

    events, header = await _ask_devices(openwifi, query, ask, online_only=False)
    chosen = chosen_events(events, query, query.containing)
    return listing(varied_first(chosen, query.limit), query.limit, **header)


@tool(*PERMITS, cloud.COMMANDS)
async def list_commands(openwifi: Cloud, query: CommandQuery) -> Listing[Change]:
    """Who pushed a configuration, an upgrade or a reboot, and whether it failed. By default for the last day."""
    since, until = query.window(timedelta(days=1))

    async def ask(device: Device) -> list[Change]:
        where = {
            "serialNumber": device.serial,
            "startDate": int(since.timestamp()),
            "endDate": int(until.timestamp()),
        }
        return [records.change_of(device.name, row) for row in await openwifi.every(cloud.COMMANDS, where)]

    changes, header = await _ask_devices(openwifi, query, ask, online_only=False)
    changes.sort(key=lambda change: (not change.failed, newest_first(change)))
    return listing(
        changes, query.limit, counts=Counter("failed" if c.failed else "other" for c in changes), **header
    )


@tool(*PERMITS, cloud.FIRMWARE_AGE)
async def list_firmware(openwifi: Cloud, query: AtDevices) -> Listing[Firmware]:
    """How far each access point is behind the latest firmware for its model, furthest first. `counts` is by version."""
    found = await estate(openwifi, query)
    devices = found.select(query.devices)
    kinds = list({(device.model, device.firmware) for device in devices if device.firmware})
    asked = (
        openwifi.send(cloud.FIRMWARE_AGE, {"deviceType": model, "revision": revision})
        for model, revision in kinds
    )
    ages = dict(zip(kinds, await asyncio.gather(*asked, return_exceptions=True), strict=True))
    firmware = [
        records.firmware_of(
            device,
            found.gateway_rows.get(device.serial, {}),
            table(ages.get((device.model, device.firmware or ""))),
        )
        for device in devices
    ]
    # One of unknown age that is behind is older than any that the service still lists.
    firmware.sort(
        key=lambda each: (each.is_latest is not False, each.days_behind is not None, -(each.days_behind or 0))
    )
    gaps = list(
        {f"The latest firmware is unknown. {age}" for age in ages.values() if isinstance(age, Exception)}
    )[:1]
    versions = dict(Counter(device.firmware or "unknown" for device in devices).most_common(10))
    return listing(firmware, query.limit, counts=versions, site=found.site, gaps=gaps or None)


@tool(*PERMITS)
async def list_certificates(openwifi: Cloud, query: AtDevices) -> Listing[Certificate]:
    """When each access point's certificate expires, soonest first. One that has expired cannot connect."""
    found, now = await estate(openwifi, query), datetime.now(UTC)
    certificates = []
    for device in found.select(query.devices):
        row = found.gateway_rows.get(device.serial, {})
        expires, check = (
            moment(row.get("certificateExpiryDate") or row.get("certificateDate")),
            text(row.get("verifiedCertificate")),
        )
        problem = (
            check if check in ("NO_CERTIFICATE", "MISMATCH_SERIAL") and device.state == "online" else None
        )
        certificates.append(
            Certificate(
                name=device.name, expires=expires, days_left=expires and (expires - now).days, problem=problem
            )
        )
    certificates.sort(key=lambda certificate: (certificate.days_left is None, certificate.days_left))
    counts = Counter(
        "unknown"
        if (days := c.days_left) is None
        else "expired"
        if days < 0
        else "within_30_days"
        if days < 30
        else "later"
        for c in certificates
    )
    return listing(certificates, query.limit, counts=counts, site=found.site)


@tool(*PERMITS)
async def list_networks(openwifi: Cloud, query: AtDevices) -> Listing[ConfiguredNetwork]:
    """The SSIDs that access points are configured with. Those with a different key or VLAN are listed apart."""
    found = await estate(openwifi, query)
    carriers: defaultdict[str, list[str]] = defaultdict(list)
    for device in found.select(query.devices):
        configuration = state.document(found.gateway_rows.get(device.serial, {}).get("configuration"))
        for variant in {network.model_dump_json() for network in state.ssids_of(configuration)}:
            carriers[variant].append(device.name)
    networks = []
    for variant, names in sorted(carriers.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        network = ConfiguredNetwork.model_validate_json(variant)
        network.devices = names[:_MAX_CARRIERS]
        network.detail = {"devices": len(names)} | (network.detail or {})
        networks.append(network)
    return listing(networks, query.limit, site=found.site)


READ_TOOLS = (
    list_venues,
    list_devices,
    find_devices,
    list_radios,
    list_uplinks,
    list_clients,
    list_sensors,
    list_health,
    read_log,
    list_commands,
    list_firmware,
    list_certificates,
    list_networks,
)
